//! Opening a long save without parsing all of it. docs/saves.md gives the promise.
//!
//! A snapshot says "a text that begins with these pages adds up to this". It is only ever made from a
//! text that has just been read, and never from the campaign in play, so it can be old but not wrong.

mod pages;
mod store;
mod texts;
mod upkeep;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

#[cfg(test)]
pub(super) use store::MOST;
pub use store::Snapshots;
pub use texts::Presumed;
pub use upkeep::Upkeep;

use super::file::SaveFile;
use super::format::{self, CLOSER, Opened, Resumed};
use super::seen::Stamp;
use super::{Fault, names};
use crate::campaign::{Campaign, Checkpoint};
use pages::Pages;
use texts::{Source, Texts};

#[derive(Serialize, Deserialize)]
struct Snapshot {
    /// That of the file when it held these pages and no more, if any later change must have changed it.
    stamp: Option<u64>,
    pages: Pages,
    altered: Vec<String>,
    checkpoint: Checkpoint,
}

impl Snapshot {
    /// `rest` is all that follows its pages. Any fault is left for a whole parse to name.
    fn resumed(&self, header: &[u8], rest: &[u8], source: Source) -> Option<Opened> {
        let resumed = Resumed { checkpoint: &self.checkpoint, texts: Texts::boxed(source) };
        let opened = format::read_after(&[header, rest].concat(), Some(resumed)).ok()?;
        Some(Opened { altered: [self.altered.as_slice(), &opened.altered].concat(), ..opened })
    }
}

/// All of a save's text, just read.
struct Reading<'a> {
    snapshots: &'a Snapshots,
    path: &'a Path,
    text: Arc<Vec<u8>>,
    stamp: Option<u64>,
}

impl Reading<'_> {
    fn opened(&self) -> Result<Opened, Fault> {
        self.resumed().map_or_else(|| self.parsed(), Ok)
    }

    fn parsed(&self) -> Result<Opened, Fault> {
        let opened = format::read_recovering(&self.text)?;
        self.take_snapshot(&opened, Pages::default());
        Ok(opened)
    }

    /// From its snapshot, which is brought up to date if that would spare the next opening anything.
    fn resumed(&self) -> Option<Opened> {
        let Self { snapshots, path, text, stamp } = self;
        let old = snapshots.load(path).filter(|old| old.pages.begin(text))?;
        let (header, rest) = (old.pages.cut_from(Pages::HEADER, text)?, text.get(old.pages.end()..)?);
        let opened = old.resumed(header, rest, Source::Checked(text.clone(), old.pages.clone()))?;
        let is_restamped = stamp.is_some() && *stamp != old.stamp;
        if is_restamped && rest == CLOSER.as_bytes() {
            drop(snapshots.keep(path, &Snapshot { stamp: *stamp, ..old }));
        } else if is_restamped || opened.campaign.recorded() >= old.checkpoint.entries() + snapshots.slack() {
            self.take_snapshot(&opened, old.pages);
        }
        Some(opened)
    }

    /// A save that the next write would rewrite gets none.
    fn take_snapshot(&self, opened: &Opened, known: Pages) -> Option<()> {
        let entries = opened.campaign.recorded();
        (opened.is_appendable && self.snapshots.are_for(entries)).then_some(())?;
        let (pages, checkpoint) = (known.extended(&self.text, entries)?, opened.campaign.checkpoint().ok()?);
        let snapshot = Snapshot { stamp: self.stamp, pages, altered: opened.altered.clone(), checkpoint };
        self.snapshots.keep(self.path, &snapshot).ok()
    }
}

impl Snapshots {
    /// Reads all of a save's bytes, and parses those that its snapshot does not match.
    pub(super) fn read(&self, path: &Path) -> Result<(SaveFile, Opened), Fault> {
        let began = SystemTime::now();
        let (file, text) = SaveFile::read(path)?;
        let opened = self.reading(&file, text, began).opened()?;
        Ok((file, opened))
    }

    fn reading<'a>(&'a self, file: &'a SaveFile, text: Vec<u8>, began: SystemTime) -> Reading<'a> {
        // Behind a byte-order mark, no page is where it is in the text.
        let stamp = file.stamp().filter(|it| it.was_settled_by(began) && it.length == text.len() as u64);
        Reading { snapshots: self, path: file.path(), text: Arc::new(text), stamp: stamp.map(Stamp::digest) }
    }

    /// Reads only the header and the last page, if the file has the stamp that its snapshot has.
    pub(super) fn presume(&self, path: &Path) -> Option<(SaveFile, Opened, Arc<Presumed>)> {
        let path = names::resolved(path).ok().filter(|path| path.is_file())?;
        let snapshot = self.load(&path)?;
        let file = File::open(&path).ok()?;
        let stamp = Stamp::of(&file).ok().filter(|stamp| Some(stamp.digest()) == snapshot.stamp)?;
        let presumed =
            Arc::new(Presumed::new(path.clone(), file, stamp, snapshot.pages.clone(), self.clone()));
        let header =
            presumed.page_on_disk(snapshot.pages.last()).and(presumed.page_on_disk(Pages::HEADER))?;
        let opened = snapshot.resumed(&header, CLOSER.as_bytes(), Source::Presumed(presumed.clone()))?;
        Some((SaveFile::unread(path), opened, presumed))
    }

    /// A long campaign for a list to show, if that takes next to no reading.
    pub fn glance(&self, path: &Path) -> Option<Box<dyn Campaign>> {
        self.presume(path).map(|(_, opened, _)| opened.campaign)
    }
}
