//! Ashfall Chronicles: Action Points paid from Stamina, armour piercing, and magic run on spices.

mod advantage;
mod aims;
mod areas;
mod arms;
mod attack;
mod bracing;
mod camp;
mod casting;
mod charges;
mod closing;
mod coins;
mod commands;
mod conditions;
mod crafts;
mod derived;
mod fields;
mod fire;
mod generic_actions;
mod harm;
mod hiding;
mod homebrew;
mod inventory;
mod items;
mod mapped;
mod means;
mod meter;
mod missions;
mod movement;
mod outline;
mod payment;
mod picks;
mod plain_tactic;
mod plans;
mod potential;
mod prepared;
mod pushing;
mod quick_odds;
mod reach;
mod remedies;
mod run;
mod sayings;
mod secrets;
mod sheet;
mod skills;
mod spells;
mod spotting;
mod stamina;
mod stats;
mod summons;
mod surroundings;
mod tables;
mod tactics;
mod teams;
#[cfg(test)]
mod tests;
mod traps;
mod view;
mod wrap_up;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use commands::AddOptions;
use fire::FireRule;
use harm::{Bandaging, OverPierce};
use items::Item;
use missions::Relation;
use potential::{Pool, School};
use sheet::Adventurer;
use spells::Spell;
use spotting::Spotting;
use stamina::TiredPay;
use surroundings::Surroundings;

use crate::engine::add::Add;
use crate::engine::fight::{self, Fights};
use crate::engine::map::{self, AnyMapped, Maps};
use crate::engine::sheet::{Fields, Outline};
use crate::engine::{
    About, Accent, Bounded, Character, Commands, Done, Focus, Game, Id, Name, Play, Prose, Rich, Roster,
    View, recorded,
};

type Day = Bounded<1, 99_999>;

recorded! {
    #[derive(Default)]
    pub struct Chronicles {
        roster: Roster<Adventurer>,
        fights: Fights,
        #[serde(default)]
        maps: Maps,
        /// A school that is not listed has none here.
        potential: BTreeMap<School, Pool>,
        day: Day,
        /// What the GM has added to the built-in items and spells.
        items: Arc<BTreeMap<Name, Item>>,
        spells: Arc<BTreeMap<Name, Spell>>,
        /// By player, so that they outlive a character.
        secrets: BTreeMap<Name, Vec<Prose>>,
        party_secrets: Vec<Prose>,
        tired_pay: TiredPay,
        over_pierce: OverPierce,
        #[serde(default)]
        bandaging: Bandaging,
        #[serde(default)]
        spotting: Spotting,
        #[serde(default)]
        fire: FireRule,
        /// The limits that the first release did not enforce.
        #[serde(default)]
        book: bool,
        #[serde(default)]
        surroundings: Surroundings,
        /// With people of the world, who need not be in the roster.
        #[serde(default)]
        relations: BTreeMap<Name, Relation>,
        /// How strong a solo run's foes are.
        #[serde(default)]
        run_scale: run::Scale,
    }
}

impl Game for Chronicles {
    type Sheet = Adventurer;
    type AddOptions = AddOptions;

    const ABOUT: About = About {
        title: "Ashfall Chronicles",
        accent: Accent::Rose,
        sayings: sayings::SAYINGS,
        credit: "an unnamed author",
        pitch: "Tactical turns: Action Points paid from Stamina, and spice magic",
        solo: "An expedition: fights on the map, camps, rations and spices",
        rules: include_str!("../../../assets/chronicles/rules.md"),
        sample: include_str!("../../../saves/chronicles.ron"),
        tables: include_str!("../../../assets/chronicles/random_tables.ron"),
    };

    fn commands() -> &'static Commands<Self> {
        static COMMANDS: LazyLock<Commands<Chronicles>> = LazyLock::new(commands::table);
        &COMMANDS
    }

    fn roster(&self) -> &Roster<Adventurer> {
        &self.roster
    }

    fn roster_mut(&mut self) -> &mut Roster<Adventurer> {
        &mut self.roster
    }

    fn add(&mut self, add: &Add<AddOptions>, play: &mut Play<'_>) -> Done {
        self.create(add, play)
    }

    fn settle(&mut self, play: &mut Play<'_>) -> Done {
        self.square_sheets(play);
        self.feel_the_fires(play);
        self.potential.values_mut().for_each(|pool| pool.now = pool.now.min(pool.natural));
        // Passing the turn can fade a summons, and its going can pass the turn.
        loop {
            fight::settle(self, play)?;
            if !self.dismiss_summons(play) {
                return map::settle(self, play);
            }
        }
    }

    fn view(&self, focus: &Focus, next: Option<&Self>) -> View {
        view::view(self, focus, next)
    }

    fn sheet_outline(&self, character: &Character<Adventurer>, fields: &Fields) -> Outline {
        outline::outline(self, character, fields)
    }

    fn sheet_lines(&self, character: &Character<Adventurer>) -> Vec<Rich> {
        view::sheet_lines(self, character)
    }

    fn active(&self) -> Option<Id> {
        fight::due_to_act(self).map(|one| one.id)
    }

    fn drop_secrets(&mut self) {
        map::drop_secrets(self);
        if !self.party_reads_potential() {
            self.potential.clear();
        }
    }

    fn as_mapped(&self) -> Option<&dyn AnyMapped<Self>> {
        Some(self)
    }

    fn pack_up(sheet: &mut Adventurer) {
        (sheet.turn, sheet.bond) = Default::default();
    }

    fn owed(&self) -> Vec<String> {
        view::owed(self)
    }
}
