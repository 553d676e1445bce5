//! The part of a campaign's state that is the same in every game.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::aliases::Aliases;
use super::record::Whole;
use crate::dice::{Expression, Position, Seed, Stream};
use crate::engine::journal::Journal;
use crate::engine::prepared::{Prepared, Scene, TimeSlot};
use crate::engine::solo::{PastRun, Run};
use crate::engine::{Bounded, Id, Name, Prose, Titled, Tone, recorded, words};

words! {
    /// How a roll turned out, from worst to best. A game uses the steps that it has.
    pub enum Verdict {
        CriticalFailure,
        Failure,
        Partial,
        Success,
        CriticalSuccess,
    }
}

impl Verdict {
    pub fn of(success: bool) -> Self {
        if success { Self::Success } else { Self::Failure }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::CriticalFailure | Self::Failure => Tone::Bad,
            Self::Partial => Tone::Warn,
            Self::Success | Self::CriticalSuccess => Tone::Good,
        }
    }
}

words! {
    /// Who rolls a person's dice.
    pub enum DiceSource {
        Real,
        Program,
    }
}

/// What is kept under a title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Kept {
    Scene,
    Page,
    Clock,
    Roll,
    Map,
    Table,
}

/// A solo run has taken the dice over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunDice {
    pub seed: Seed,
    /// Where the campaign's own public, secret and scene streams go on from afterwards.
    set_aside: (Position, Position, Position),
}

impl Whole for RunDice {}

pub type Seconds = Bounded<0, 3600>;

recorded! {
    #[derive(Default)]
    pub struct Common {
        pub public: Position,
        pub secret: Position,
        pub scene: Position,
        pub total: Option<i64>,
        pub outcome: Option<Verdict>,
        pub last_roll: Option<Expression>,
        pub last_roll_secret: bool,
        pub last_roll_by: Option<Id>,
        pub named_rolls: Titled<Expression>,
        pub dice_sources: BTreeMap<Id, DiceSource>,
        pub session: Bounded<1, 99_999>,
        pub between_sessions: bool,
        pub journal: Journal,
        pub prepared: Prepared,
        pub scene_now: Option<Name>,
        pub slot: Option<TimeSlot>,
        /// For each decision; none, when it is off.
        pub timer: Seconds,
        pub turns: BTreeMap<Id, u32>,
        /// The numbers of the entries that have been reversed.
        pub reversed: Vec<usize>,
        pub aliases: Aliases,
        /// The text of the latest draw on a table.
        pub drawn: Prose,
        /// The solo run that is under way, or the latest.
        pub run: Option<Run>,
        pub past_runs: Arc<Vec<PastRun>>,
        pub run_dice: Option<RunDice>,
    }
}

impl Common {
    pub fn position(&mut self, stream: Stream) -> &mut Position {
        match stream {
            Stream::Public => &mut self.public,
            Stream::Secret => &mut self.secret,
            Stream::Scene => &mut self.scene,
        }
    }

    /// The scene after the one being played.
    pub fn next_scene(&self) -> Option<&Scene> {
        self.prepared.scene_after(Some(self.scene_now.as_ref()?))
    }

    pub fn scene_at_hand(&self) -> Option<&Scene> {
        self.prepared.scenes.values().find(|scene| Some(&scene.title) == self.scene_now.as_ref())
    }

    /// It is a scenario, and none of its scenes has been started.
    pub fn is_unplayed(&self) -> bool {
        self.scene_now.is_none() && !self.prepared.pitch.is_empty()
    }

    /// Each place of a run has dice of its own, so that a shared seed gives the same there whatever
    /// came before. They change between commands, so that one seed accounts for all of an entry's rolls.
    pub fn follow_run_dice(&mut self) {
        let wanted = self.run.as_ref().and_then(Run::dice);
        if wanted != self.run_dice.map(|dice| dice.seed) {
            let set_aside =
                self.run_dice.map_or((self.public, self.secret, self.scene), |dice| dice.set_aside);
            (self.public, self.secret, self.scene) =
                if wanted.is_some() { Default::default() } else { set_aside };
            self.run_dice = wanted.map(|seed| RunDice { seed, set_aside });
        }
    }

    /// The seed that the program's dice follow from now, in a campaign with this one.
    pub fn seed_of_the_dice(&self, campaigns: Seed) -> Seed {
        self.run_dice.map_or(campaigns, |dice| dice.seed)
    }

    pub fn has_streams_of(&self, other: &Self) -> bool {
        (self.public, self.secret, self.scene, self.run_dice)
            == (other.public, other.secret, other.scene, other.run_dice)
    }

    /// Keeps dice that have been seen from being dealt again.
    pub fn keep_streams_of(&mut self, other: &Self) {
        (self.public, self.secret, self.scene) = (other.public, other.secret, other.scene);
        self.run_dice = other.run_dice;
    }

    /// The same, and who rolls real dice.
    pub fn keep_dice_of(&mut self, other: &Self) {
        self.keep_streams_of(other);
        self.dice_sources.clone_from(&other.dice_sources);
    }
}
