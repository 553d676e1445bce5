//! What a log's entries add up to, so that it can go on from there without reading them.

use std::cell::RefCell;

use itertools::Itertools;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::entries::{Entries, EntryTexts};
use super::entry::{Entry, State};
use super::index::Index;
use crate::campaign::reports::unseen::Sightings;
use crate::campaign::{Header, Log};
use crate::engine::record::{Recorded, Way};
use crate::engine::{Done, Game};

const STANDS: u8 = b'+';
const FALLEN: u8 = b'-';

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    /// The text of one entry that leads from nothing to the state.
    state: String,
    /// A sign for each entry: whether it stands.
    standing: String,
    undone: Vec<Vec<usize>>,
    index: Index,
    sightings: Sightings,
}

impl Checkpoint {
    pub fn entries(&self) -> usize {
        self.standing.len()
    }
}

impl<G: Game> Log<G> {
    pub(super) fn summed_up(&self) -> Done<Checkpoint> {
        let mut whole = Entry::<G>::blank(Timestamp::UNIX_EPOCH, "");
        State::default().facts(&self.state, &mut |fact| whole.facts.push(fact));
        let mut standing = vec![FALLEN; self.entries.len()];
        self.done.iter().for_each(|index| standing[*index] = STANDS);
        Ok(Checkpoint {
            state: whole.text()?,
            standing: standing.into_iter().map(char::from).collect(),
            undone: self.undone.clone(),
            index: self.index.clone(),
            sightings: self.sightings_now()?.clone(),
        })
    }

    pub fn resumed(header: Header, checkpoint: &Checkpoint, texts: Box<dyn EntryTexts>) -> Done<Self> {
        let mut state = State::default();
        state.walk(&Entry::read(&checkpoint.state)?, Way::Forward)?;
        let mut done = Vec::with_capacity(checkpoint.entries().next_power_of_two());
        done.extend(checkpoint.standing.bytes().positions(|sign| sign == STANDS));
        Ok(Self {
            header,
            state,
            entries: Entries::after(checkpoint.entries(), Some(texts)),
            done,
            undone: checkpoint.undone.clone(),
            index: checkpoint.index.clone(),
            sightings: RefCell::new(checkpoint.sightings.clone()),
            files: None,
        })
    }
}
