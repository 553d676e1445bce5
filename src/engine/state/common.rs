//! The part of a campaign's state that is the same in every game.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::dice::{Expression, Position, Stream};
use crate::engine::journal::Journal;
use crate::engine::prepared::{Prepared, Scene, TimeSlot};
use crate::engine::{Bounded, Id, Name, Tone, recorded, words};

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

pub type Seconds = Bounded<0, 3600>;

recorded! {
    #[derive(Default)]
    pub struct Common {
        public: Position => fleeting,
        secret: Position => fleeting,
        scene: Position => fleeting,
        pub total: Option<i64> => fleeting,
        pub outcome: Option<Verdict> => fleeting,
        pub last_roll: Option<Expression> => fleeting,
        pub last_roll_secret: bool => fleeting,
        #[serde(default)]
        pub last_roll_by: Option<Id> => fleeting,
        pub named_rolls: BTreeMap<Name, Expression>,
        pub habits: BTreeMap<Id, DiceSource> => fleeting,
        pub session: Bounded<1, 99_999> => fleeting,
        pub between_sessions: bool => fleeting,
        pub journal: Arc<Journal>,
        pub prepared as "shelf": Arc<Prepared>,
        pub scene_now: Option<Name> => fleeting,
        pub slot: Option<TimeSlot> => fleeting,
        /// For each decision; none, when it is off.
        pub timer: Seconds => fleeting,
        pub turns: BTreeMap<Id, u32> => fleeting,
        /// The numbers of the entries that have been reversed.
        pub reversed: Vec<usize> => fleeting,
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

    pub fn has_streams_of(&self, other: &Self) -> bool {
        (self.public, self.secret, self.scene) == (other.public, other.secret, other.scene)
    }

    /// Keeps dice that have been seen from being dealt again.
    pub fn keep_streams_of(&mut self, other: &Self) {
        (self.public, self.secret, self.scene) = (other.public, other.secret, other.scene);
    }
}
