//! The entries of one campaign, and the state that they add up to.

mod book;
pub mod checksum;
pub mod decide;
pub mod entry;
mod foes;
mod interface;
mod previews;
mod reactions;
mod replace;
mod requests;
mod reverse;
pub(super) mod sheets;

use std::cell::Cell;

use decide::Decision;
use entry::{Entry, Kind, Shared, State};

use crate::campaign::{Files, Header, Report, Store};
use crate::engine::record::{Mismatch, Way};
use crate::engine::{Done, Event, Game, Mark, Stop};

pub struct Log<G: Game> {
    pub(in crate::campaign) header: Header,
    pub(in crate::campaign) state: State<G>,
    /// Everything in the file, undos and redos included.
    entries: Vec<Entry<G>>,
    shared: Shared,
    /// Indexes of the entries that stand, oldest first.
    done: Vec<usize>,
    /// Indexes of those that `redo` would bring back, next one last, as each `undo` took them.
    undone: Vec<Vec<usize>>,
    pub(in crate::campaign) files: Option<Box<dyn Files>>,
    /// How many entries have been looked through for an undo or an override, and whether one was.
    assisted: Cell<(usize, bool)>,
}

impl<G: Game> Log<G> {
    pub fn new(header: Header) -> Self {
        Self {
            header,
            state: State::default(),
            entries: Vec::new(),
            shared: Shared::default(),
            done: Vec::new(),
            undone: Vec::new(),
            files: None,
            assisted: Cell::default(),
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
                taken.iter().rev().try_for_each(|index| self.state.walk(&self.entries[*index], Way::Back))?;
                self.undone.push(taken);
            }
            Kind::Redo => {
                let taken = self.undone.pop().ok_or(Mismatch)?;
                taken.iter().try_for_each(|index| self.state.walk(&self.entries[*index], Way::Forward))?;
                self.done.extend(taken);
            }
        }
        entry.events = tell(&self.state);
        self.shared.compact(&mut entry);
        self.entries.push(entry);
        Ok(())
    }

    /// The entries that stand, oldest first.
    pub(in crate::campaign) fn done(&self) -> impl DoubleEndedIterator<Item = &Entry<G>> + ExactSizeIterator {
        self.done.iter().map(|index| &self.entries[*index])
    }

    pub(in crate::campaign) fn numbered(&self, number: usize) -> Option<&Entry<G>> {
        self.entries.get(*self.done.get(number.checked_sub(1)?)?)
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
        self.entries.get(*self.undone.last()?.first()?)
    }

    pub(in crate::campaign) fn all(&self) -> &[Entry<G>] {
        &self.entries
    }

    fn commit(&mut self, decision: Decision<G>, store: Store<'_>) -> Done<Report> {
        match decision {
            Decision::Only(report) => Ok(report),
            Decision::Record(entry, report) => {
                // What is applied is what a later reading of the file will find. An entry that
                // would not read back is refused here, before it can spoil the save.
                let text = entry.text()?;
                let entry = Entry::read(&text)?;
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
