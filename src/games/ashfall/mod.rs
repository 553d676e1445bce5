//! Ashfall, by ByteSnap: d20 sci-fantasy in which every bonus has a cap.

mod advancement;
mod attack;
mod attributes;
mod bonus;
#[cfg(test)]
mod bot;
mod checks;
mod combat;
mod commands;
mod conditions;
mod creation;
mod d20;
mod downtime;
mod encounter;
mod exploration;
mod fields;
mod gear;
mod harm;
mod powers;
mod sheet;
mod tables;
mod tactics;
#[cfg(test)]
mod tests;
mod view;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use downtime::{Days, Project};
use exploration::Clock;
use gear::Item;
use sheet::{Person, Sheet};

use crate::engine::fight::{self, Fighting, Fights};
use crate::engine::{About, Commands, Done, Focus, Game, Name, Play, Rich, Roster, View, recorded, words};

words! {
    pub enum Mode {
        Combat,
        Exploration,
        Downtime,
    }
}

words! {
    #[derive(Default)]
    pub enum Lethality {
        Low,
        #[default]
        Standard,
        High,
    }
}

words! {
    /// What a critical hit doubles.
    #[derive(Default)]
    pub enum Critical {
        #[default]
        Total,
        Dice,
    }
}

recorded! {
    #[derive(Default)]
    pub struct Ashfall {
        roster: Roster<Sheet>,
        fights: Fights => fleeting,
        /// The campaign's own items.
        items: BTreeMap<Name, Item>,
        clock: Clock => fleeting,
        /// The last round whose seconds are on the clock.
        timed_round: i32 => fleeting,
        /// Days of downtime on end. None, in the other modes.
        downtime: Days => fleeting,
        projects: BTreeMap<Name, Project>,
        base: Vec<Name>,
        findings: Vec<Name>,
        lethality: Lethality,
        critical: Critical,
        foes_make_death_saves: bool,
        /// Only in the copy that the players' view is drawn from.
        #[serde(skip)]
        for_players: bool => fleeting,
    }
}

impl Ashfall {
    fn mode(&self) -> Mode {
        match self.fight() {
            Some(_) => Mode::Combat,
            None if self.downtime > Days::MIN => Mode::Downtime,
            None => Mode::Exploration,
        }
    }
}

impl Game for Ashfall {
    type Sheet = Sheet;

    const ABOUT: About = About {
        title: "Ashfall",
        credit: "ByteSnap",
        pitch: "Gritty d20 sci-fantasy among the ruins of a galaxy",
        rules: include_str!("../../../assets/ashfall/rules.md"),
        sample: include_str!("../../../saves/ashfall.ron"),
    };

    fn commands() -> &'static Commands<Self> {
        static COMMANDS: LazyLock<Commands<Ashfall>> = LazyLock::new(commands::commands);
        &COMMANDS
    }

    fn roster(&self) -> &Roster<Sheet> {
        &self.roster
    }

    fn roster_mut(&mut self) -> &mut Roster<Sheet> {
        &mut self.roster
    }

    fn settle(&mut self, play: &mut Play<'_>) -> Done {
        for who in self.roster.iter().map(Person::who).collect::<Vec<_>>() {
            self.put_away_lost_gear(&who)?;
            self.settle_health(&who, play)?;
        }
        fight::settle(self, play)
    }

    fn view(&self, focus: &Focus, next: Option<&Self>) -> View {
        view::view(self, focus, next)
    }

    fn sheet_lines(&self, character: &Person) -> Vec<Rich> {
        view::sheet_lines(self, character)
    }

    fn drop_secrets(&mut self) {
        self.for_players = true;
    }

    fn pack_up(sheet: &mut Self::Sheet) {
        (sheet.stims, sheet.rested, sheet.wakes, sheet.latest) = Default::default();
    }

    fn owed(&self) -> Vec<String> {
        view::owed(self)
    }

    #[cfg(test)]
    fn bot(&self, chance: &mut dyn rand::Rng) -> String {
        bot::line(self, chance)
    }
}
