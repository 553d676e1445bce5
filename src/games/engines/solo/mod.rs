//! The solo mode: our house rules, in which Firebox is the GM and the descent can be lost.

mod commands;
mod deck;
mod ending;
mod gm;
mod map;
mod oracle;
mod routes;
pub mod screen;
mod tables;
mod twist;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use commands::GoSolo;
pub use commands::{Falter, TakeRoute, outside_solo, settings, verbs};
use deck::{Deck, DescentSeed};
pub use gm::Setback;
pub use routes::Direction;
pub use tables::HOUSE;
use tables::{Cue, Pursuer, STORY};
pub use twist::Effect;
use twist::Twist;

use super::commands::Parts;
use super::descent::narrate;
use super::engine::{Tally, one_engine};
use super::tables::TABLES;
use super::{Engines, Planned};
use crate::engine::add::Add;
use crate::engine::{Bounded, Done, Name, Phrase, Play, Stop, count, phrase, recorded, refuse, tell, words};

/// A solo descent has one Problem at each depth.
pub const DEPTHS: usize = 5;

pub type SoloTrain = Bounded<1, 4>;
/// How many Turns behind the pursuit is.
pub type Lead = Bounded<0, 99>;
pub type Stock = Bounded<0, 9>;

words! {
    pub enum Difficulty {
        Easy,
        Normal,
        Hard,
    }
}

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
    }
}

impl Solo {
    fn pursuer(&self) -> &'static Pursuer {
        Deck::Pursuers.card(self.seed, &STORY.pursuers, 0)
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
    Stop::Nonsense("No solo descent is under way. `solo` starts one in a new campaign.".to_owned())
}

impl Engines {
    /// The solo descent, while its rules hold.
    pub(super) fn running(&self) -> Option<&Solo> {
        self.solo.as_ref().filter(|solo| solo.fate.is_none())
    }

    fn running_mut(&mut self) -> Option<&mut Solo> {
        self.solo.as_mut().filter(|solo| solo.fate.is_none())
    }

    fn go_solo(&mut self, asked: &GoSolo, play: &mut Play<'_>) -> Done {
        let difficulty = asked.difficulty.unwrap_or(Difficulty::Normal);
        let made = self.rails.len() as i32;
        let engines = asked.engines.unwrap_or(SoloTrain::new(made));
        if made > engines.get() {
            refuse!(
                "{made} Engines are on the rails, and this descent takes {engines}. Bench or remove the rest."
            );
        }
        let seed = asked.seed.map_or_else(|| draw_seed(play), Ok)?;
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
        };
        tell!(play, None, Result(Chapter), Accent, "Solo descent: {terms}", terms = solo.terms());
        narrate(&solo.pursuer().start, play);
        tell!(
            play,
            None,
            Bookkeeping,
            Plain,
            "You lead by {lead} Turns. Each Turn costs 1, and each Problem overcome wins back {gain}, up to {most}",
            lead,
            gain,
            most = level.longest_lead
        );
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

fn draw_seed(play: &mut Play<'_>) -> Done<DescentSeed> {
    let thousand: Vec<i32> = (0..1000).collect();
    let mut half = || play.draw("the descent's seed", &thousand).copied();
    Ok(DescentSeed::new(half()? * 1000 + half()?))
}
