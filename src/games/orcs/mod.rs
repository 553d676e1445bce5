//! Cinders, from the forum game "Cinders of Shura'Dul": orcs with powder and steam.

mod attack;
mod chances;
mod checks;
mod commands;
mod conditions;
mod creation;
mod derived;
mod equipment;
mod explosives;
mod fields;
mod items;
mod mapped;
mod meter;
mod mounts;
mod orc;
mod outline;
mod picks;
mod plain_tactic;
mod run;
mod sayings;
mod tables;
mod tactics;
#[cfg(test)]
mod tests;
mod trade;
mod turn;
mod view;
mod wounds;
mod wrap_up;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use checks::Ties;
use commands::AddOptions;
use items::Item;
use orc::Orc;
use run::Raid;

use crate::engine::add::Add;
use crate::engine::fight::{self, Fights};
use crate::engine::map::{self, AnyMapped, Maps};
use crate::engine::sheet::{Fields, Outline};
use crate::engine::{
    About, Accent, Bounded, Character, Commands, Done, Focus, Game, Id, Name, Play, Rich, Roster, View,
    recorded,
};

recorded! {
    #[derive(Default)]
    pub struct Orcs {
        roster: Roster<Orc>,
        fights: Fights,
        #[serde(default)]
        maps: Maps,
        /// The campaign's own trinkets.
        trinkets: BTreeMap<Name, Item>,
        day: Bounded<1, 999_999>,
        ties: Ties,
        /// The limits that the first release did not enforce.
        #[serde(default)]
        book: bool,
        /// Each subrace's perk raises a level.
        #[serde(default)]
        perks: bool,
        #[serde(default)]
        dark: bool,
        #[serde(default)]
        raid: Raid,
    }
}

impl Game for Orcs {
    type Sheet = Orc;
    type AddOptions = AddOptions;

    const ABOUT: About = About {
        title: "Cinders",
        accent: Accent::Teal,
        sayings: sayings::SAYINGS,
        credit: "the forum game \"Cinders of Shura'Dul\", 2017",
        pitch: "Orcs with powder and steam come back for the world that banished them",
        solo: "A warband's raid, with powder running short and rank to win",
        rules: include_str!("../../../assets/orcs/rules.md"),
        sample: include_str!("../../../saves/orcs.ron"),
        tables: include_str!("../../../assets/orcs/random_tables.ron"),
    };

    fn commands() -> &'static Commands<Self> {
        static COMMANDS: LazyLock<Commands<Orcs>> = LazyLock::new(commands::table);
        &COMMANDS
    }

    fn roster(&self) -> &Roster<Orc> {
        &self.roster
    }

    fn roster_mut(&mut self) -> &mut Roster<Orc> {
        &mut self.roster
    }

    fn add(&mut self, add: &Add<AddOptions>, play: &mut Play<'_>) -> Done {
        self.create(add, play)
    }

    fn settle(&mut self, play: &mut Play<'_>) -> Done {
        let changed = self.roster.take_changed(play);
        self.count_powder(play);
        if changed.is_anyone() {
            self.roster.tidy(changed, Character::<Orc>::tidy);
            self.unseat_riders(play)?;
        }
        fight::settle_after(self, changed, play)?;
        map::settle(self, play)
    }

    fn active(&self) -> Option<Id> {
        fight::due_to_act(self).map(|one| one.id)
    }

    fn view(&self, focus: &Focus, _: Option<&Self>) -> View {
        view::view(self, focus)
    }

    fn sheet_outline(&self, character: &Character<Orc>, fields: &Fields) -> Outline {
        outline::outline(self, character, fields)
    }

    fn sheet_lines(&self, character: &Character<Orc>) -> Vec<Rich> {
        view::sheet_lines(character)
    }

    fn as_mapped(&self) -> Option<&dyn AnyMapped<Self>> {
        Some(self)
    }

    fn drop_secrets(&mut self) {
        map::drop_secrets(self);
    }

    fn pack_up(sheet: &mut Self::Sheet) {
        (sheet.spent, sheet.mount) = Default::default();
    }
}
