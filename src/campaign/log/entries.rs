//! Everything in a campaign's file, undos and redos included. Those that a checkpoint stands for are
//! read only when they are asked for.

use std::cell::{OnceCell, RefCell};

use jiff::Timestamp;

use super::checksum::Checksum;
use super::entry::{Entry, Shared};
use crate::engine::{Done, Game, Stop, asset};

/// Room is made for this many earlier entries at a time.
const GROUP: usize = 64;

/// Where the earlier entries come from.
pub trait EntryTexts: Send {
    /// Nothing, if it can no longer be had as it was.
    fn text(&self, index: usize) -> Option<String>;
}

type Group<G> = Vec<OnceCell<Entry<G>>>;

pub(super) struct Entries<G: Game> {
    earlier: usize,
    texts: Option<Box<dyn EntryTexts>>,
    groups: Vec<OnceCell<Group<G>>>,
    later: Vec<Entry<G>>,
    shared: RefCell<Shared>,
    /// It is made when an entry first cannot be read.
    stand_in: OnceCell<Entry<G>>,
}

impl<G: Game> Entries<G> {
    pub fn after(earlier: usize, texts: Option<Box<dyn EntryTexts>>) -> Self {
        let groups = (0..earlier.div_ceil(GROUP)).map(|_| OnceCell::new()).collect();
        let (later, shared, stand_in) = Default::default();
        Self { earlier, texts, groups, later, shared, stand_in }
    }

    pub fn len(&self) -> usize {
        self.earlier + self.later.len()
    }

    pub fn push(&mut self, mut entry: Entry<G>) {
        self.shared.get_mut().compact(&mut entry);
        self.later.push(entry);
    }

    /// One that cannot be read is blank, and [`Self::check`] fails from then on.
    pub fn at(&self, index: usize) -> &Entry<G> {
        let found = match index.checked_sub(self.earlier) {
            Some(index) => self.later.get(index),
            None => self.read(index),
        };
        found.unwrap_or_else(|| self.stand_in.get_or_init(|| Entry::blank(Timestamp::UNIX_EPOCH, UNREAD)))
    }

    /// Whether what has been made of the entries so far can be relied on.
    pub fn check(&self) -> Done {
        match self.stand_in.get() {
            None => Ok(()),
            Some(_) => Err(Stop::Unsaved(UNREAD.to_owned())),
        }
    }

    fn read(&self, index: usize) -> Option<&Entry<G>> {
        let group = self.groups.get(index / GROUP)?;
        let cell = group.get_or_init(|| (0..GROUP).map(|_| OnceCell::new()).collect()).get(index % GROUP)?;
        cell.get().or_else(|| {
            let text = self.texts.as_ref()?.text(index)?;
            let mut entry: Entry<G> = asset::read(&text).ok()?;
            entry.verify(Checksum::of_untouched(&text));
            self.shared.borrow_mut().compact(&mut entry);
            Some(cell.get_or_init(|| entry))
        })
    }
}

const UNREAD: &str = "The file changed as it was opened, so its entries cannot be read. Open it again.";
