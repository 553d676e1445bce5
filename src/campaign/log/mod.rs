//! The entries of one campaign, and the state that they add up to.

mod book;
pub mod checkpoint;
pub mod checksum;
pub mod decide;
pub mod entries;
pub mod entry;
mod foes;
mod index;
mod interface;
mod previews;
mod reactions;
mod replace;
mod requests;
mod reverse;
pub(super) mod sheets;
mod steps;

use std::cell::RefCell;

use decide::Decision;
use entries::Entries;
use entry::{Entry, Kind, State};
use index::Index;

use crate::campaign::reports::unseen::Sightings;
use crate::campaign::{Files, Header, Report, Store};
use crate::engine::record::{Mismatch, Way};
use crate::engine::{Done, Event, Game, Mark, Stop};

pub struct Log<G: Game> {
    pub(in crate::campaign) header: Header,
    pub(in crate::campaign) state: State<G>,
    entries: Entries<G>,
    /// Indexes of the entries that stand, oldest first.
    done: Vec<usize>,
    /// Indexes of those that `redo` would bring back, next one last, as each `undo` took them.
    undone: Vec<Vec<usize>>,
    pub(in crate::campaign) files: Option<Box<dyn Files>>,
    index: Index,
    pub(in crate::campaign) sightings: RefCell<Sightings>,
}

impl<G: Game> Log<G> {
    pub fn new(header: Header) -> Self {
        Self {
            header,
            state: State::default(),
            entries: Entries::after(0, None),
            done: Vec::new(),
            undone: Vec::new(),
            files: None,
            index: Index::default(),
            sightings: RefCell::default(),
        }
    }

    pub fn state(&self) -> &State<G> {
        &self.state
    }

    /// Applies an entry, whether it is new or read from a save. No rule is run.
    pub fn push(&mut self, mut entry: Entry<G>) -> Result<(), Mismatch> {
        let events = std::mem::take(&mut entry.events);
        self.push_telling(entry, |_| events)
    }

    /// The same, for an entry whose events are worked out from the state that it leaves.
    pub fn push_telling(
        &mut self,
        mut entry: Entry<G>,
        tell: impl FnOnce(&State<G>) -> Vec<Event>,
    ) -> Result<(), Mismatch> {
        match entry.kind {
            Kind::Move | Kind::Replace => {
                self.state.walk(&entry, Way::Forward)?;
                self.done.push(self.entries.len());
                self.undone.clear();
            }
            Kind::Undo => {
                let taken = self.done.split_off(self.undo_reaches()? - 1);
                for (later, index) in taken.iter().enumerate().rev() {
                    let entry = self.entries.at(*index);
                    self.state.walk(entry, Way::Back)?;
                    self.index.take_back(self.done.len() + later + 1, &entry.events);
                }
                self.sightings.get_mut().forget_beyond(self.done.len());
                self.undone.push(taken);
            }
            Kind::Redo => {
                for index in self.undone.pop().ok_or(Mismatch)? {
                    let entry = self.entries.at(index);
                    self.state.walk(entry, Way::Forward)?;
                    self.done.push(index);
                    self.index.stand(self.done.len(), &entry.events);
                }
            }
        }
        entry.events = tell(&self.state);
        if matches!(entry.kind, Kind::Move | Kind::Replace) {
            self.index.stand(self.done.len(), &entry.events);
        }
        self.index.record(&entry);
        self.entries.push(entry);
        Ok(())
    }

    /// The entries that stand, oldest first. Each is read as it is reached, even to be skipped.
    pub(in crate::campaign) fn done(&self) -> impl DoubleEndedIterator<Item = &Entry<G>> + ExactSizeIterator {
        self.done.iter().map(|index| self.entries.at(*index))
    }

    /// Those after the first so many, with their numbers.
    pub(in crate::campaign) fn done_after(
        &self,
        skipped: usize,
    ) -> impl DoubleEndedIterator<Item = (usize, &Entry<G>)> {
        (skipped..self.done.len()).map(|at| (at + 1, self.entries.at(self.done[at])))
    }

    pub(in crate::campaign) fn numbered(&self, number: usize) -> Option<&Entry<G>> {
        Some(self.entries.at(*self.done.get(number.checked_sub(1)?)?))
    }

    /// The number of the latest entry before this one that has a highlight of any of these bits.
    pub(in crate::campaign) fn highlight_before(&self, number: usize, kinds: u8) -> Option<usize> {
        let before = self.done.get(..number.checked_sub(1)?)?;
        before.iter().rposition(|index| self.index.highlights(*index) & kinds != 0).map(|at| at + 1)
    }

    /// Whether what an entry tells no longer holds: it has been reversed, or its dice replaced.
    pub(in crate::campaign) fn is_struck(&self, number: usize) -> bool {
        let is_reversed = |number| self.state.common.reversed.contains(&number);
        let is_replacement = |number: &usize| self.numbered(*number).is_some_and(Entry::is_replacement);
        let command = (1..=number).rev().find(|number| !is_replacement(number)).unwrap_or(number);
        is_reversed(number)
            || is_reversed(command)
            || (number + 1..).take_while(is_replacement).any(|later| !is_reversed(later))
    }

    pub(in crate::campaign) fn next_undone(&self) -> Option<&Entry<G>> {
        Some(self.entries.at(*self.undone.last()?.first()?))
    }

    /// Everything in the file, undos and redos included.
    pub(in crate::campaign) fn all(&self) -> impl DoubleEndedIterator<Item = &Entry<G>> + ExactSizeIterator {
        (0..self.entries.len()).map(|index| self.entries.at(index))
    }

    /// An answer, unless an entry could not be read, which may have made it wrong.
    fn sound<T>(&self, answer: Done<T>) -> Done<T> {
        self.entries.check().and(answer)
    }

    fn commit(&mut self, decision: Decision<G>, store: Store<'_>) -> Done<Report> {
        match decision {
            Decision::Only(report) => Ok(report),
            Decision::Record(entry, report) => {
                // What is applied is what a later reading of the file will find. An entry that
                // would not read back is refused here, before it can spoil the save.
                let text = entry.text()?;
                let entry = Entry::read(&text)?;
                self.entries.check()?;
                store(self, &text)?;
                let ends_session = entry.is_marked(Mark::SessionEnd);
                self.push(entry)?;
                Ok(match report {
                    Report::Told(events) if ends_session => Report::Ended(events, self.recap()),
                    report => report,
                })
            }
        }
    }
}

impl From<Mismatch> for Stop {
    fn from(mismatch: Mismatch) -> Self {
        Self::Nonsense(format!("The log is out of step: {mismatch}."))
    }
}
