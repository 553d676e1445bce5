//! Ashfall, by ByteSnap: d20 sci-fantasy in which every bonus has a cap.

mod activities;
mod advancement;
mod aims;
mod ammunition;
mod areas;
mod arms;
mod attack;
mod attributes;
mod augments;
mod bestiary;
mod bonus;
mod book;
mod building;
mod casting;
mod chances;
mod checks;
mod combat;
mod commands;
mod conditions;
mod creation;
mod d20;
mod derived;
mod downtime;
mod encounter;
mod exploration;
mod features;
mod fields;
mod gear;
mod harm;
mod hazards;
mod mapped;
mod measures;
mod medicine;
mod meter;
mod morale;
mod movement;
mod outline;
mod pages;
mod paying;
mod plain_tactic;
mod position;
mod powers;
mod run;
mod sayings;
mod sheet;
mod shoves;
mod sigils;
mod speed;
mod tables;
mod tactics;
#[cfg(test)]
mod tests;
mod view;
mod weapons;
mod wrap_up;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use activities::{Home, Journey};
use book::effect::Feature;
use commands::AddOptions;
use downtime::{Days, Project};
use exploration::GameTime;
use features::Company;
use gear::Item;
use measures::Diagonals;
use sheet::{Person, Sheet};
use smallvec::SmallVec;

use crate::engine::add::Add;
use crate::engine::book::Book;
use crate::engine::fight::{self, Fighting, Fights};
use crate::engine::map::{self, AnyMapped, Maps};
use crate::engine::offers::Paused;
use crate::engine::sheet::{Fields, Outline};
use crate::engine::{
    About, Accent, Commands, Done, Focus, Game, Id, Memoised, Name, Play, ReadyMade, Rich, Roster, View, Who,
    recorded, words,
};

type Ids = SmallVec<[Id; 16]>;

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
        roster: Memoised<Roster<Sheet>, Company>,
        fights: Fights,
        #[serde(default)]
        maps: Maps,
        /// The campaign's own items.
        items: BTreeMap<Name, Item>,
        /// The campaign's own features.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        homebrew: BTreeMap<Name, Feature>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        paused: Option<Paused>,
        clock: GameTime,
        /// The last round whose seconds are on the clock.
        timed_round: i32,
        /// Days of downtime on end. None, in the other modes.
        downtime: Days,
        projects: BTreeMap<Name, Project>,
        base: Vec<Name>,
        #[serde(default, skip_serializing_if = "Home::is_empty")]
        home: Home,
        findings: Vec<Name>,
        #[serde(default, skip_serializing_if = "Journey::is_empty")]
        journey: Journey,
        lethality: Lethality,
        critical: Critical,
        foes_make_death_saves: bool,
        #[serde(default)]
        diagonals: Diagonals,
        /// Whether the limits hold that would refuse a line which was once accepted.
        #[serde(default)]
        by_the_book: bool,
        /// Only in the copy that the players' view is drawn from.
        #[serde(skip)]
        for_players: bool,
    }
}

impl Ashfall {
    fn hold_to_the_book(&mut self, who: &Who) -> Done {
        if self.roster.sheet(who.id)?.by_the_book != self.by_the_book {
            self.roster.sheet_mut(who.id)?.by_the_book = self.by_the_book;
        }
        Ok(())
    }

    fn ids(&self) -> Ids {
        self.ids_of(|_| true)
    }

    #[inline]
    fn ids_of(&self, is_wanted: impl Fn(&Person) -> bool) -> Ids {
        let mut all = Ids::new();
        self.roster.iter().filter(|one| is_wanted(one)).for_each(|one| all.push(one.id));
        all
    }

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
    type AddOptions = AddOptions;

    const ABOUT: About = About {
        title: "Ashfall",
        accent: Accent::Sky,
        sayings: sayings::SAYINGS,
        credit: "ByteSnap",
        pitch: "Gritty d20 sci-fantasy among the ruins of a galaxy",
        solo: "A wasteland contract, with loot and levels",
        rules: include_str!("../../../assets/ashfall/rules.md"),
        sample: include_str!("../../../saves/ashfall.ron"),
        tables: include_str!("../../../assets/ashfall/random_tables.ron"),
    };

    const BOOK_LIMITS: Option<&'static str> =
        Some("Ammunition, reloading, spell slots and prerequisites are enforced");

    fn commands() -> &'static Commands<Self> {
        static COMMANDS: LazyLock<Commands<Ashfall>> = LazyLock::new(commands::table);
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
        self.spread_weather()?;
        self.settle_features(play)?;
        let changed = self.roster.keeping_memo().take_changed(play);
        if changed.is_anyone() {
            for id in self.ids_of(|one| changed.includes(one.id)) {
                let who = self.roster.who(id)?;
                self.put_away_lost_gear(&who)?;
                self.hold_to_the_book(&who)?;
                self.settle_health(&who, play)?;
                self.forget_past_fear(&who)?;
                self.forget_past_labour(&who)?;
            }
            self.retitle_training()?;
        }
        fight::settle_after(self, changed, play)?;
        let may_move = self.maps.waiting().is_some();
        map::settle(self, play)?;
        if changed.is_anyone() || may_move { self.settle_auras() } else { Ok(()) }
    }

    fn active(&self) -> Option<Id> {
        fight::due_to_act(self).map(|one| one.id)
    }

    fn view(&self, focus: &Focus, next: Option<&Self>) -> View {
        view::view(self, focus, next)
    }

    fn sheet_outline(&self, character: &Person, fields: &Fields) -> Outline {
        outline::outline(self, character, fields)
    }

    fn sheet_lines(&self, character: &Person) -> Vec<Rich> {
        view::sheet_lines(self, character)
    }

    fn bestiary() -> &'static [ReadyMade] {
        &bestiary::FOES
    }

    fn as_book(&self) -> Option<&dyn Book> {
        cfg!(feature = "ashfall-book").then_some(self)
    }

    fn as_mapped(&self) -> Option<&dyn AnyMapped<Self>> {
        Some(self)
    }

    fn pause(&mut self) -> Option<&mut Option<Paused>> {
        Some(&mut self.paused)
    }

    fn paused(&self) -> Option<&Paused> {
        self.paused.as_ref()
    }

    fn drop_secrets(&mut self) {
        self.paused = None;
        map::drop_secrets(self);
        self.for_players = true;
        // Training is titled after its trainee, and the hidden have left this roster.
        self.projects.retain(|_, project| project.trainee().is_none_or(|id| self.roster.get(id).is_ok()));
        // The latest roll may have been a secret one.
        for id in self.ids() {
            self.roster.sheet_mut(id).into_iter().for_each(|sheet| sheet.latest = None);
        }
    }

    fn pack_up(sheet: &mut Self::Sheet) {
        (sheet.stims, sheet.rested, sheet.wakes, sheet.latest, sheet.afraid_of) = Default::default();
        sheet.live.pack_up();
        sheet.labour = Default::default();
    }

    fn owed(&self) -> Vec<String> {
        view::owed(self)
    }
}
