//! The text of the entries that a snapshot stands for.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use super::Snapshots;
use super::pages::{Pages, entries_in, place_of};
use crate::campaign::EntryTexts;
use crate::save::file;
use crate::save::format::CLOSER;
use crate::save::seen::{Seen, Stamp};

/// A save that is taken by its stamp to be what its snapshot covers, until its bytes have been read.
/// They are then kept, so that the campaign outlives its file.
pub struct Presumed {
    path: PathBuf,
    stamp: Stamp,
    pages: Pages,
    snapshots: Snapshots,
    /// It is open until it has been read, in case it is removed or replaced first.
    file: Mutex<Option<File>>,
    whole: OnceLock<Option<(Vec<u8>, Seen)>>,
}

impl Presumed {
    pub(super) fn new(path: PathBuf, file: File, stamp: Stamp, pages: Pages, snapshots: Snapshots) -> Self {
        Self { path, stamp, pages, snapshots, file: Mutex::new(Some(file)), whole: OnceLock::new() }
    }

    /// Reads and checks all of it, or waits for the thread that does. Nothing, if it is not as presumed.
    pub fn confirmed(&self) -> Option<&Seen> {
        self.whole().map(|(_, seen)| seen)
    }

    fn whole(&self) -> Option<&(Vec<u8>, Seen)> {
        let read = || {
            let bytes = file::first_bytes(&self.file.lock().ok()?.take()?, self.stamp.length).ok()?;
            let is_same =
                bytes.get(self.pages.end()..) == Some(CLOSER.as_bytes()) && self.pages.begin(&bytes);
            let seen = is_same.then(|| Seen::new(&bytes, Some(self.stamp)))?;
            Some((bytes, seen))
        };
        let read_or_discard = || {
            let whole = read();
            if whole.is_none() {
                self.snapshots.discard(&self.path);
            }
            whole
        };
        self.whole.get_or_init(read_or_discard).as_ref()
    }

    pub(super) fn page_on_disk(&self, page: usize) -> Option<Vec<u8>> {
        let span = self.pages.span(page).filter(|_| self.path.is_file())?;
        let (mut file, mut bytes) = (File::open(&self.path).ok()?, vec![0; span.len()]);
        file.seek(SeekFrom::Start(span.start as u64)).and_then(|_| file.read_exact(&mut bytes)).ok()?;
        self.pages.is(page, &bytes).then_some(bytes)
    }

    /// It waits for the whole only if the file has changed.
    fn page(&self, page: usize) -> Option<Cow<'_, [u8]>> {
        let is_in_memory = matches!(self.whole.get(), Some(Some(_)));
        let on_disk = if is_in_memory { None } else { self.page_on_disk(page) };
        on_disk.map(Cow::Owned).or_else(|| self.pages.cut_from(page, &self.whole()?.0).map(Cow::Borrowed))
    }
}

pub enum Source {
    /// A text that begins with these pages.
    Checked(Arc<Vec<u8>>, Pages),
    Presumed(Arc<Presumed>),
}

pub struct Texts {
    source: Source,
    /// The page that was last asked for, and its entries.
    latest: RefCell<Option<(usize, Vec<String>)>>,
}

impl Texts {
    pub fn boxed(source: Source) -> Box<dyn EntryTexts> {
        Box::new(Self { source, latest: RefCell::default() })
    }
}

impl EntryTexts for Texts {
    fn text(&self, index: usize) -> Option<String> {
        let ((page, place), mut latest) = (place_of(index), self.latest.borrow_mut());
        if latest.as_ref().is_none_or(|(held, _)| *held != page) {
            let bytes = match &self.source {
                Source::Checked(text, pages) => pages.cut_from(page, text)?.into(),
                Source::Presumed(presumed) => presumed.page(page)?,
            };
            *latest = Some((page, entries_in(&bytes)?));
        }
        latest.as_ref()?.1.get(place).cloned()
    }
}
