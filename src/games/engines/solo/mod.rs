//! The solo mode: our house rules, in which Firebox is the GM and the descent can be lost.
//!
//! A descent takes the long line, which is a shared run, or the short line of five Problems. Both have the
//! pursuit, deeds, jacks and twists.

mod commands;
mod deck;
mod ending;
mod gm;
mod long_line;
mod map;
mod oracle;
mod routes;
mod rules;
pub mod screen;
mod signs;
mod tables;
mod twist;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use commands::{Falter, TakeRoute, outside_solo, settings, verbs};
use deck::{Deck, DescentSeed};
pub use gm::Setback;
use long_line::LongLine;
pub use long_line::{Layout, after_marks};
pub use routes::Direction;
pub use rules::{Deeds, Rule, Rules};
pub use signs::{Good, Pay};
use tables::{Cue, Pursuer, STORY};
pub use tables::{FIGURES, HOUSE};
use twist::Twist;

use super::advisor::Advice;
use super::commands::Parts;
use super::descent::Leg;
use super::engine::{Engine, Tally, one_engine};
use super::tables::TABLES;
use super::{Engines, Planned};
use crate::engine::add::Add;
use crate::engine::solo::{Difficulty, Terms};
use crate::engine::{Bounded, Done, Name, Phrase, Play, Stop, count, phrase, recorded, refuse, tell, words};

/// The short line has one Problem at each depth.
pub const DEPTHS: usize = 5;

pub type SoloTrain = Bounded<1, 4>;
/// How many Turns behind the pursuit is.
pub type Lead = Bounded<0, 99>;
pub type Stock = Bounded<0, 9>;

words! {
    pub enum Fate {
        Victory,
        Caught,
        Wrecked,
        Abandoned,
    }
}

/// A route that was taken, and the twist on the Problem that it led to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stretch {
    pub route: Name,
    pub twist: Twist,
}

recorded! {
    pub struct Solo {
        pub seed: DescentSeed,
        pub difficulty: Difficulty,
        pub engines: SoloTrain,
        pub lead: Lead,
        /// The lead that each Problem overcome wins back.
        pub gain: Lead,
        pub deeds: Stock,
        pub jacks: Stock,
        pub way: Vec<Stretch>,
        /// The spaces that Setbacks have added to this Track.
        pub added: Tally,
        pub setbacks: Tally,
        /// The place at which every table of prompts starts. Only saves without `given` have moved it.
        pub prompts: Tally,
        /// How many of each table's prompts have been given, so that none comes twice before the rest.
        #[serde(default)]
        pub given: BTreeMap<Cue, Tally>,
        /// The pursuit has come close during this Problem, and the GM has said so.
        pub warned: bool,
        pub fate: Option<Fate>,
        /// Until the short line is taken.
        #[serde(default)]
        pub long_line: Option<LongLine>,
    }
}

impl Solo {
    pub fn pursuer(&self) -> &'static Pursuer {
        Deck::Pursuers.card(self.seed, &STORY.pursuers, 0)
    }

    /// Gifts and Problems take the lead no higher, so that a lucky start does not end the chase.
    fn longest_lead(&self) -> i32 {
        match self.long_line {
            Some(_) => self.difficulty.of(FIGURES.longest_lead),
            None => HOUSE.level(self.difficulty).longest_lead,
        }
    }

    /// "normal, 1 Engine, seed 4471"
    fn terms(&self) -> Phrase {
        let engines = count(self.engines.get(), "Engine", "Engines");
        phrase!(
            "{difficulty}, {engines}, seed {seed}",
            difficulty = self.difficulty,
            engines,
            seed = self.seed
        )
    }
}

fn not_solo() -> Stop {
    Stop::Nonsense("No solo descent is under way. `solo` starts one.".to_owned())
}

impl Engines {
    /// The solo descent, while its rules hold.
    pub(super) fn running(&self) -> Option<&Solo> {
        self.solo.as_ref().filter(|solo| solo.fate.is_none())
    }

    fn running_mut(&mut self) -> Option<&mut Solo> {
        self.solo.as_mut().filter(|solo| solo.fate.is_none())
    }

    /// The Engines that stay are made new again.
    fn clear_the_last_descent(&mut self) -> Done {
        for id in self.rails.clone() {
            let engine = self.roster.sheet_mut(id)?;
            *engine = Engine::new(engine.kind, engine.colour);
        }
        (self.solo, self.problem, self.overcome, self.advice) =
            (None, None, Default::default(), Advice::Unasked);
        self.leg = Leg::Between;
        Ok(())
    }

    pub(super) fn go_solo(&mut self, engines: Option<SoloTrain>, terms: Terms, play: &mut Play<'_>) -> Done {
        if self.leg == Leg::Ended {
            self.clear_the_last_descent()?;
        }
        let (Terms { difficulty, seed }, made) = (terms, self.rails.len() as i32);
        let engines = engines.unwrap_or(SoloTrain::new(made));
        if made > engines.get() {
            refuse!(
                "{made} Engines are on the rails, and this descent takes {engines}. Bench or remove the rest."
            );
        }
        for place in self.rails.len()..engines.count() as usize {
            self.make_engines(&self.seeded_engine(seed, place), play)?;
        }
        let level = HOUSE.level(difficulty);
        let (lead, gain) = level.pursuit[engines.count() as usize - 1];
        let solo = Solo {
            seed,
            difficulty,
            engines,
            lead: lead.into(),
            gain: gain.into(),
            deeds: level.deeds.into(),
            jacks: level.jacks.into(),
            way: Vec::new(),
            added: Tally::MIN,
            setbacks: Tally::MIN,
            prompts: Tally::MIN,
            given: BTreeMap::new(),
            warned: false,
            fate: None,
            long_line: Some(LongLine::default()),
        };
        tell!(play, None, Bookkeeping, Plain, "You lead by {lead} Turns, and each Turn costs 1", lead);
        self.planned = Planned::new(DEPTHS as i32);
        self.solo = Some(solo);
        Ok(())
    }

    /// A name that is taken is left out, and so is rolled.
    fn seeded_engine(&self, seed: DescentSeed, place: usize) -> Add<Parts> {
        let beginning = Deck::Beginnings.card(seed, &TABLES.name_beginnings, place);
        let name = Name::ours(format!("{beginning}{}", Deck::Ends.card(seed, &TABLES.name_ends, place)));
        let kind = Some(*Deck::Types.card(seed, &TABLES.types, place));
        let colour = Some(*Deck::Colours.card(seed, &TABLES.colours, place));
        one_engine(self.roster.named(&name).is_none().then_some(name), Parts { kind, colour })
    }
}
