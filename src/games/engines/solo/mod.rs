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

pub use commands::{outside_solo, settings, verbs};
use deck::{Deck, DescentSeed};
pub use gm::Setback;
pub use routes::Side;
pub use tables::HOUSE;
use tables::{Cue, Pursuer, STORY};
pub use twist::Effect;
use twist::Twist;

use super::engine::Tally;
use super::tables::TABLES;
use super::{Engines, Planned};
use crate::engine::text::counted;
use crate::engine::{Args, Bounded, Done, Name, Play, Stop, Value, recorded, refuse, tell, words};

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
pub struct Stage {
    pub route: Name,
    pub twist: Twist,
}

recorded! {
    pub struct Solo {
        pub seed: DescentSeed,
        pub difficulty: Difficulty,
        pub engines: SoloTrain,
        pub lead: Lead => fleeting,
        /// The lead that each Problem overcome wins back.
        pub gain: Lead,
        pub deeds: Stock,
        pub jacks: Stock,
        pub way: Vec<Stage> => fleeting,
        /// The spaces that Setbacks have added to this Track.
        pub added: Tally => fleeting,
        pub setbacks: Tally => fleeting,
        /// The place at which every table of prompts starts. Only saves without `given` have moved it.
        pub prompts: Tally => fleeting,
        /// How many of each table's prompts have been given, so that none comes twice before the rest.
        #[serde(default)]
        pub given: BTreeMap<Cue, Tally> => fleeting,
        /// The pursuit has come close during this Problem, and the GM has said so.
        pub warned: bool => fleeting,
        pub fate: Option<Fate> => fleeting,
    }
}

impl Solo {
    fn pursuer(&self) -> &'static Pursuer {
        Deck::Pursuers.card(self.seed, &STORY.pursuers, 0)
    }

    /// "normal, 1 Engine, seed 4471"
    fn terms(&self) -> String {
        format!("{}, {}, seed {}", self.difficulty, counted(self.engines, "Engine", "Engines"), self.seed)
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

    fn go_solo(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let difficulty = args.get("difficulty")?.unwrap_or(Difficulty::Normal);
        let (asked, made) = (args.get::<SoloTrain>("engines")?, self.rails.len() as i32);
        let engines = asked.unwrap_or(SoloTrain::new(made));
        if made > engines.get() {
            refuse!(
                "{made} Engines are on the rails, and this descent takes {engines}. Bench or remove the rest."
            );
        }
        let seed = args.get("seed")?.map_or_else(|| draw_seed(play), Ok)?;
        for place in self.rails.len()..engines.count() as usize {
            self.add(&self.seeded_engine(seed, place), play)?;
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
        tell!(play, None, Accent, "Solo descent: {}", solo.terms());
        tell!(play, None, Story, "{}", solo.pursuer().start);
        tell!(
            play,
            None,
            Plain,
            "You lead by {lead} Turns. Each Turn costs 1, and each Problem overcome wins back {gain}, up to {}",
            level.longest_lead
        );
        self.planned = Planned::new(DEPTHS as i32);
        self.solo = Some(solo);
        Ok(())
    }

    /// The values for `add`. A name that is taken is left out, and so is rolled.
    fn seeded_engine(&self, seed: DescentSeed, place: usize) -> Args {
        let beginning = Deck::Beginnings.card(seed, &TABLES.name_beginnings, place);
        let name = Name::ours(format!("{beginning}{}", Deck::Ends.card(seed, &TABLES.name_ends, place)));
        let mut args = Args::default();
        if self.roster.named(&name).is_none() {
            args.push("name", name);
        }
        args.push("type", Deck::Types.card(seed, &TABLES.types, place).show());
        args.push("colour", Deck::Colours.card(seed, &TABLES.colours, place).show());
        args
    }
}

fn draw_seed(play: &mut Play<'_>) -> Done<DescentSeed> {
    let thousand: Vec<i32> = (0..1000).collect();
    let mut half = || play.draw("the descent's seed", &thousand).copied();
    Ok(DescentSeed::new(half()? * 1000 + half()?))
}
