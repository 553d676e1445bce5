//! One line of the save.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use crate::dice::Dice;
use crate::engine::event::Wording;
use crate::engine::record::{Mismatch, Recorded, Way};
use crate::engine::{Common, Done, Event, EventKind, Game, Mark, Roll, Stop, Tone, asset, recorded};

recorded! {
    pub struct State<G> {
        pub game: G,
        pub common: Common,
    }
}

impl<G: Game> Default for State<G> {
    fn default() -> Self {
        Self { game: G::default(), common: Common::default() }
    }
}

impl<G: Game> State<G> {
    pub(in crate::campaign) fn walk(&mut self, entry: &Entry<G>, way: Way) -> Result<(), Mismatch> {
        match way {
            Way::Forward => entry.facts.iter().try_for_each(|fact| self.apply(fact, way)),
            Way::Back => entry.facts.iter().rev().try_for_each(|fact| self.apply(fact, way)),
        }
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
    pub(in crate::campaign) events: Vec<Event>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::campaign) rolls: Vec<Roll>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::campaign) facts: Vec<Fact<G>>,
    /// It covers the text of the other fields, so it is added to that.
    #[serde(default, skip_serializing)]
    pub(in crate::campaign) sum: Checksum,
}

impl<G: Game> Entry<G> {
    /// One that tells of nothing yet.
    pub fn of(at: Timestamp, said: String, kind: Kind, rolls: Vec<Roll>, facts: Vec<Fact<G>>) -> Self {
        Self { at, said, kind, events: Vec::new(), rolls, facts, sum: Checksum::Sound }
    }

    pub(in crate::campaign) fn blank(at: Timestamp, said: &str) -> Self {
        Self::of(at, said.to_owned(), Kind::Move, Vec::new(), Vec::new())
    }

    fn text_without_sum(&self) -> Done<String> {
        asset::written(self).map_err(|fault| {
            Stop::Unsaved(format!("The entry cannot be written: {}.", asset::in_plain_words(&fault)))
        })
    }

    pub(in crate::campaign) fn text(&self) -> Done<String> {
        Ok(self.sum.added_to(self.text_without_sum()?))
    }

    /// Reads back what [`Self::text`] has just written.
    pub(in crate::campaign) fn read(text: &str) -> Done<Self> {
        let entry = asset::read(text).map_err(|fault| {
            Stop::Nonsense(format!("That cannot be recorded: {}.", asset::in_plain_words(&fault.code)))
        })?;
        Ok(Self { sum: Checksum::Sound, ..entry })
    }

    /// Settles whether an entry from a file matches its sum. `untouched` is the sum of its line, if
    /// that is known to be as it was written.
    pub fn verify(&mut self, untouched: Option<u32>) -> Checksum {
        if let Checksum::Stated(sum) = self.sum
            && (untouched == Some(sum)
                || self.text_without_sum().is_ok_and(|text| Checksum::of(&text) == sum))
        {
            self.sum = Checksum::Sound;
        }
        self.sum
    }

    /// How it is named to someone who looks for it in the file, where it has this place.
    pub fn named(&self, place: usize) -> String {
        format!("entry {place}, `{}`", self.said)
    }

    pub(in crate::campaign) fn is_marked(&self, mark: Mark) -> bool {
        self.events.iter().any(|event| event.mark == Some(mark))
    }

    pub(in crate::campaign) fn is_replacement(&self) -> bool {
        self.kind == Kind::Replace
    }

    /// The command with the first thing that came of it, to say what an undo took back.
    pub(in crate::campaign) fn gist(&self) -> String {
        let is_news = |event: &&Event| event.kind != EventKind::Bookkeeping || event.mark.is_some();
        let is_prominent = |event: &&Event| event.tone != Tone::Faint;
        let events = || self.events.iter();
        let first = events().find(is_news).or_else(|| events().find(is_prominent)).or(self.events.first());
        first.map_or_else(|| format!("`{}`", self.said), |event| format!("`{}` ({event})", self.said))
    }
}

/// One copy of each wording and dice sum, since a long campaign repeats a few in every entry.
#[derive(Default)]
pub struct Shared {
    wordings: HashSet<Wording>,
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
        entry.events.iter_mut().for_each(|event| share(&mut self.wordings, &mut event.says));
        entry.rolls.iter_mut().for_each(|roll| share(&mut self.dice, &mut roll.dice));
        // The reader leaves room to grow in every list, down to those inside facts. A copy has none.
        *entry = entry.clone();
    }
}
