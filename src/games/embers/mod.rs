//! Trails of Embers: survival horror with d10 pools, wounds to stats and luck on credit.

mod camp;
mod check;
mod combat;
mod commands;
mod fields;
mod flight;
mod luck;
mod meter;
mod moon;
mod outline;
mod picks;
mod player;
mod points;
mod ratings;
mod run;
mod sayings;
mod scrapper;
mod scrapping;
mod supplies;
mod tables;
mod tactics;
#[cfg(test)]
mod tests;
mod view;
mod weighing;
mod wounds;
mod wrap_up;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use camp::{Camp, Clock};
use commands::AddOptions;
use luck::Session;
use moon::{Moon, Nights};
use run::Trip;
use scrapper::Sheet;
use scrapping::Tier;
use supplies::Supply;
use tables::HouseRules;

use crate::engine::add::Add;
use crate::engine::sheet::{Fields, Outline};
use crate::engine::{
    About, Accent, Character, Commands, Done, Focus, Game, Id, Name, Play, Rich, Roster, View, recorded,
};

recorded! {
    #[derive(Default)]
    pub struct Embers {
        roster: Roster<Sheet>,
        moon: Moon,
        /// How often the moon has risen.
        nights: Nights,
        tier: Tier,
        /// What the GM calls the area, if not by its tier's name.
        place: Option<Name>,
        /// Things that this campaign has added to the catalogue.
        supplies: BTreeMap<Name, Supply>,
        house: HouseRules,
        /// A copy of the campaign's play session, for the meter.
        session: Session,
        /// Counts every roll, to tell who has waited longest.
        rolls: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        clock: Option<Clock>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        camp: Option<Camp>,
        /// Who has searched in the hours that last went by.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        searched: Vec<Id>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        trip: Option<Trip>,
    }
}

impl Game for Embers {
    type Sheet = Sheet;
    type AddOptions = AddOptions;

    const ABOUT: About = About {
        title: "Trails of Embers",
        accent: Accent::Violet,
        sayings: sayings::SAYINGS,
        credit: "its student design team, 2024",
        pitch: "Survival horror under a red moon, with luck on credit",
        solo: "Scavenge what you can, and reach camp before the moon rises",
        rules: include_str!("../../../assets/embers/rules.md"),
        sample: include_str!("../../../saves/embers.ron"),
        tables: include_str!("../../../assets/embers/random_tables.ron"),
    };

    fn commands() -> &'static Commands<Self> {
        static COMMANDS: LazyLock<Commands<Embers>> = LazyLock::new(commands::table);
        &COMMANDS
    }

    fn roster(&self) -> &Roster<Sheet> {
        &self.roster
    }

    fn roster_mut(&mut self) -> &mut Roster<Sheet> {
        &mut self.roster
    }

    fn add(&mut self, add: &Add<AddOptions>, play: &mut Play<'_>) -> Done {
        self.create(add, play)
    }

    fn settle(&mut self, play: &mut Play<'_>) -> Done {
        self.renew_luck(play);
        self.follow_the_run(play)
    }

    fn active(&self) -> Option<Id> {
        view::due(self).map(|one| one.id)
    }

    fn view(&self, focus: &Focus, _: Option<&Self>) -> View {
        view::view(self, focus)
    }

    fn sheet_outline(&self, character: &Character<Sheet>, fields: &Fields) -> Outline {
        outline::outline(self, character, fields)
    }

    fn sheet_lines(&self, character: &Character<Sheet>) -> Vec<Rich> {
        view::sheet_lines(self, character)
    }

    fn pack_up(sheet: &mut Self::Sheet) {
        (sheet.latest, sheet.acted_at, sheet.luck_spent_in) = Default::default();
    }

    fn owed(&self) -> Vec<String> {
        let debts = self.roster.iter().flat_map(|one| {
            one.sheet.debts.iter().map(|debt| format!("{} owes {} of luck", one.name, luck::steps(debt)))
        });
        let hit = self.waiting().filter(|one| one.sheet.owed.get() > 0);
        let unpaid =
            hit.map(|one| format!("{} has {} to pay for", one.name, check::hits(one.sheet.owed.get())));
        debts.chain(unpaid).collect()
    }
}
