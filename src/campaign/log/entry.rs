//! One line of the save.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::engine::record::Recorded;
use crate::engine::{Common, Done, Game, LogLine, Mark, Name, Roll, Stop, asset, recorded};

recorded! {
    pub struct State<G> {
        pub game: G,
        pub common as "desk": Common,
    }
}

pub type Fact<G> = <State<G> as Recorded>::Fact;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Move,
    /// A move that stands in for the one before it, with other dice.
    Replace,
    Undo,
    Redo,
}

impl Kind {
    fn is_move(&self) -> bool {
        *self == Self::Move
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct Entry<G: Game> {
    pub(in crate::campaign) at: Timestamp,
    pub(in crate::campaign) said: String,
    #[serde(default, skip_serializing_if = "Kind::is_move")]
    pub(in crate::campaign) kind: Kind,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::campaign) log: Vec<LogLine>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::campaign) rolls: Vec<Roll>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::campaign) facts: Vec<Fact<G>>,
}

impl<G: Game> Entry<G> {
    pub(in crate::campaign) fn blank(at: Timestamp, said: &str) -> Self {
        Self {
            at,
            said: said.to_owned(),
            kind: Kind::Move,
            log: Vec::new(),
            rolls: Vec::new(),
            facts: Vec::new(),
        }
    }

    pub(in crate::campaign) fn text(&self) -> Done<String> {
        asset::dialect()
            .to_string(self)
            .map_err(|fault| Stop::Unsaved(format!("The entry cannot be written: {fault}")))
    }

    pub(in crate::campaign) fn read(text: &str) -> Done<Self> {
        asset::dialect()
            .from_str(text)
            .map_err(|fault| Stop::Nonsense(format!("That cannot be recorded: {}", fault.code)))
    }

    pub(in crate::campaign) fn is_marked(&self, mark: Mark) -> bool {
        self.log.iter().any(|line| line.mark == Some(mark))
    }

    /// The command with the first thing that came of it, to say what an undo took back.
    pub(in crate::campaign) fn gist(&self) -> String {
        let telling =
            self.log.iter().find(|line| line.tone != crate::engine::Tone::Faint).or(self.log.first());
        telling.map_or_else(|| format!("`{}`", self.said), |line| format!("`{}` ({line})", self.said))
    }
}

/// One copy of each name and each dice sum, since a long campaign repeats a few in every entry.
#[derive(Default)]
pub struct Shared {
    names: HashSet<Name>,
    dice: HashSet<Arc<Dice>>,
}

impl Shared {
    /// Makes an entry as small as it can be, for keeping.
    pub fn compact<G: Game>(&mut self, entry: &mut Entry<G>) {
        fn share<T: Clone + Eq + Hash>(known: &mut HashSet<T>, value: &mut T) {
            match known.get(value) {
                Some(first) => value.clone_from(first),
                None => drop(known.insert(value.clone())),
            }
        }
        entry.log.iter_mut().flat_map(|line| &mut line.who).for_each(|who| share(&mut self.names, who));
        entry.rolls.iter_mut().for_each(|roll| share(&mut self.dice, &mut roll.dice));
        // The reader leaves room to grow in every list, down to those inside facts. A copy has none.
        *entry = entry.clone();
    }
}
