//! What is noted of each entry as it comes, so that no frame has to look through them all.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Kind};
use crate::campaign::reports::recap::Highlight;
use crate::engine::{Event, Game, Id, Mark};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::campaign) struct Index {
    /// There has been an undo or an override.
    pub is_assisted: bool,
    /// A digit for each entry, with a bit for each kind of highlight that it has.
    highlights: String,
    /// The number of the first entry that stands and tells of each character.
    first_told: BTreeMap<Id, usize>,
}

impl Index {
    pub fn record<G: Game>(&mut self, entry: &Entry<G>) {
        self.is_assisted |= entry.kind == Kind::Undo || entry.is_marked(Mark::Override);
        let kinds = entry.events.iter().filter_map(Highlight::of);
        self.highlights.push(kinds.fold(b'0', |digit, kind| digit | kind as u8).into());
    }

    pub fn stand(&mut self, number: usize, events: &[Event]) {
        for person in events.iter().flat_map(Event::concerns) {
            self.first_told.entry(person.0).or_insert(number);
        }
    }

    pub fn take_back(&mut self, number: usize, events: &[Event]) {
        for person in events.iter().flat_map(Event::concerns) {
            if self.first_told(person.0) == Some(number) {
                self.first_told.remove(&person.0);
            }
        }
    }

    pub fn first_told(&self, id: Id) -> Option<usize> {
        self.first_told.get(&id).copied()
    }

    /// The bits of the highlights in the entry at this place in the file, counted from 0.
    pub fn highlights(&self, index: usize) -> u8 {
        self.highlights.as_bytes().get(index).map_or(0, |digit| digit ^ b'0')
    }
}
