//! Keeping a save's snapshot fresh while it is played.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use super::{Reading, Snapshots};
use crate::save::file::{self, SaveFile};
use crate::save::format::CLOSER;
use crate::save::seen::Stamp;

pub struct Upkeep {
    pub snapshots: Snapshots,
    path: PathBuf,
    /// How many entries the save will have when the next one is taken. Never, once one has failed.
    due: Option<usize>,
    taking: Option<JoinHandle<bool>>,
    is_behind: bool,
}

impl Upkeep {
    /// `covered` is how many entries its snapshot should stand for by now.
    pub fn new(snapshots: &Snapshots, path: &Path, covered: usize) -> Self {
        let due = if snapshots.are_for(covered) { covered + snapshots.slack() } else { snapshots.long };
        Self {
            snapshots: snapshots.clone(),
            path: path.to_owned(),
            due: Some(due),
            taking: None,
            is_behind: false,
        }
    }

    /// Its snapshot may match no longer.
    pub fn after_a_rewrite(&mut self, entries: usize, length: u64) {
        self.due = Some(0);
        self.after_a_write(entries, length);
    }

    /// It never waits.
    pub fn after_a_write(&mut self, entries: usize, length: u64) {
        self.is_behind = self.snapshots.are_for(entries);
        if self.taking.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish();
        }
        if self.is_behind && self.taking.is_none() && self.due.is_some_and(|due| entries >= due) {
            let (snapshots, path) = (self.snapshots.clone(), self.path.clone());
            let take = move || take(&snapshots, &path, entries, length).is_some();
            self.taking = thread::Builder::new().spawn(take).ok();
            self.due = Some(entries + self.snapshots.slack());
        }
    }

    /// Waits for the one that is being taken.
    pub fn finish(&mut self) {
        if self.taking.take().is_some_and(|taking| !taking.join().unwrap_or_default()) {
            self.due = None;
        }
    }
}

/// Of the save as it was at this length. Appends change only its closer, so they may go on meanwhile.
fn take(snapshots: &Snapshots, path: &Path, entries: usize, length: u64) -> Option<()> {
    let file = path.is_file().then(|| File::open(path).ok())??;
    let mut bytes = file::first_bytes(&file, length).ok()?;
    drop(file);
    bytes.truncate(bytes.len().checked_sub(CLOSER.len())?);
    bytes.extend(CLOSER.as_bytes());
    Reading { snapshots, path, text: Arc::new(file::as_text(bytes).ok()?), stamp: None }.opened().ok()?;
    (snapshots.load(path)?.checkpoint.entries() + snapshots.slack() > entries).then_some(())
}

/// Closing gives the snapshot the file's stamp, if that can be trusted yet. It never parses the whole.
impl Drop for Upkeep {
    fn drop(&mut self) {
        let now = SystemTime::now();
        let stamp = || File::open(&self.path).and_then(|file| Stamp::of(&file));
        if self.is_behind
            && !thread::panicking()
            && self.path.is_file()
            && stamp().is_ok_and(|stamp| stamp.was_settled_by(now))
            && let Ok((file, text)) = SaveFile::read(&self.path)
        {
            self.snapshots.reading(&file, text, now).resumed();
        }
    }
}
