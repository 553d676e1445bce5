//! Writing a save so that a fault at any moment leaves the old state or the new one.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::backup::{self, Kind};
use super::disk::{self, DraftFile};
use super::format::CLOSER;
use super::lock::Lock;
use super::seen::{Seen, Stamp};
use super::volume::retry_while_busy;
use super::{Fault, names};

pub const LARGEST: u64 = 1 << 30;

/// How the backup stands that goes before the first write after opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backed {
    Due,
    /// Taken, or there was nothing to take.
    Done,
    /// The file as it is now has a kept backup, so a second try at a rewrite needs no other.
    Kept,
    Failed,
}

/// The file is open only while it is read or written, so that Windows lets others replace it.
pub struct SaveFile {
    path: PathBuf,
    seen: Seen,
    lock: Option<Lock>,
    /// The file ends exactly in our closer. If not, the next write rewrites it.
    pub appendable: bool,
    pub backed: Backed,
    broken: bool,
}

/// Text as people save it: a byte-order mark is dropped, and one for UTF-16 is obeyed.
pub fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// A long save may not fit in memory, and that is a fault like any other.
pub fn first_bytes(file: &File, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize + 1)?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn as_text(bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    // No byte-order mark starts so, and a long save should not be in memory twice.
    if bytes.first().is_some_and(u8::is_ascii) {
        return Ok(bytes);
    }
    let mut text = Vec::new();
    decoded(bytes.as_slice()).read_to_end(&mut text)?;
    Ok(text)
}

impl SaveFile {
    /// A file that does not end in the closer may be in the middle of a write, so it is read again
    /// for as long as it keeps changing.
    pub fn read(path: &Path) -> Result<(Self, Vec<u8>), Fault> {
        const TRIES: usize = 50;
        const PAUSE: Duration = Duration::from_millis(2);
        for _ in 1..TRIES {
            let (file, text) = Self::read_once(path)?;
            if !file.appendable {
                std::thread::sleep(PAUSE);
            }
            if file.appendable || File::open(path).and_then(|now| Stamp::of(&now)).ok() == file.seen.stamp {
                return Ok((file, text));
            }
        }
        Self::read_once(path)
    }

    fn read_once(path: &Path) -> Result<(Self, Vec<u8>), Fault> {
        let path = names::resolved(path).map_err(|fault| match fault.kind() {
            io::ErrorKind::NotFound => Fault::Missing,
            _ => fault.into(),
        })?;
        // Before opening, which would wait for ever on a pipe.
        if !fs::metadata(&path)?.is_file() {
            return Err(Fault::NotAFile);
        }
        let file = retry_while_busy(|| File::open(&path))?;
        let stamp = Stamp::of(&file)?;
        if stamp.length > LARGEST {
            return Err(Fault::TooLarge);
        }
        let bytes = first_bytes(&file, stamp.length)?;
        // The bytes on disk are what an append goes over, and in UTF-16 they are not the text's.
        let (seen, is_closed) = (Seen::new(&bytes, Some(stamp)), bytes.ends_with(CLOSER.as_bytes()));
        let text = as_text(bytes)?;
        let appendable = is_closed && text.ends_with(CLOSER.as_bytes());
        Ok((Self { path, seen, lock: None, appendable, backed: Backed::Due, broken: false }, text))
    }

    /// Nothing is written to it until it is [confirmed](Self::confirm).
    pub fn unread(path: PathBuf) -> Self {
        Self {
            path,
            seen: Seen::new(&[], None),
            lock: None,
            appendable: true,
            backed: Backed::Due,
            broken: true,
        }
    }

    pub fn confirm(&mut self, seen: Seen) {
        (self.seen, self.broken) = (seen, false);
    }

    pub fn stamp(&self) -> Option<Stamp> {
        self.seen.stamp
    }

    pub fn length(&self) -> u64 {
        self.seen.length()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn lock(&mut self) -> Result<(), Fault> {
        if !self.lock.as_ref().is_some_and(Lock::stands) {
            // On a share a file's identity can change, and then our own old lock would refuse us.
            self.lock = None;
            self.lock = Some(Lock::take(&self.path)?);
        }
        Ok(())
    }

    /// What the disk cannot promise. It is known once the file is locked.
    pub fn disk_notice(&self) -> Option<&'static str> {
        self.lock.as_ref()?.support.notice()
    }

    /// So that no other writer slips in between two readings of one file.
    pub fn take_lock_from(&mut self, earlier: &mut Self) {
        self.lock = earlier.lock.take_if(|_| earlier.path == self.path);
    }

    /// The file, once it is locked and known to hold what we last saw.
    fn for_writing(&mut self) -> Result<File, Fault> {
        if self.broken {
            return Err(Fault::Broken);
        }
        if !self.path.is_file() {
            return Err(Fault::Changed);
        }
        self.lock()?;
        let file = retry_while_busy(|| OpenOptions::new().read(true).write(true).open(&self.path))?;
        if self.seen.matches(&file)? { Ok(file) } else { Err(Fault::Changed) }
    }

    pub fn append(&mut self, entry: &str) -> Result<(), Fault> {
        let (length, tail) = (self.seen.length(), format!("{entry},\n{CLOSER}"));
        let at = length.saturating_sub(CLOSER.len() as u64);
        if at + tail.len() as u64 > LARGEST {
            return Err(Fault::TooLarge);
        }
        let file = self.for_writing()?;
        // With no room for a copy there may still be room for the move, and the move comes first.
        self.backed = match self.backed {
            Backed::Due if backup::take(&self.path, &file, Kind::Routine).is_err() => Backed::Failed,
            Backed::Failed => Backed::Failed,
            _ => Backed::Done,
        };
        let written = disk::write_at(&file, at, &tail);
        let take_back = || disk::truncate(&file, length).and_then(|()| disk::write_at(&file, at, CLOSER));
        let in_doubt = written.is_err() && take_back().is_err();
        if written.is_ok() {
            self.seen.write_over_end(tail.as_bytes());
        }
        (self.broken, self.seen.stamp) = (in_doubt, Stamp::of(&file).ok());
        written.map_err(if in_doubt { Fault::InDoubt } else { Fault::Io })
    }

    /// Puts this text among the backups for good.
    pub fn keep(&mut self, text: &str) -> Result<(), Fault> {
        self.lock()?;
        backup::keep(&self.path, text).map_err(Fault::NotKept)
    }

    /// Replaces the file, after copying what it held (comments, a torn tail) to a backup.
    pub fn rewrite(&mut self, text: &str) -> Result<(), Fault> {
        if text.len() as u64 > LARGEST {
            return Err(Fault::TooLarge);
        }
        let old = self.for_writing()?;
        disk::sweep_drafts(&self.path);
        if self.backed != Backed::Kept {
            backup::take(&self.path, &old, Kind::Kept).map_err(Fault::NoBackup)?;
            self.backed = Backed::Kept;
        }
        let path = self.path.clone();
        let mut draft = DraftFile::new(&path)?.like(&old)?.holding(text.as_bytes())?;
        drop(old);
        // Copying and waiting take a while, and an editor may have saved meanwhile.
        retry_while_busy(|| match self.for_writing().map(drop) {
            Ok(()) => draft.replace().map(Ok),
            Err(fault) => Ok(Err(fault)),
        })??;
        // The new text is in the file from here on, so a fault must stop all further writing.
        (self.broken, self.seen) = (true, Seen::new(text.as_bytes(), None));
        disk::sync_folder_of(&path).map_err(Fault::InDoubt)?;
        (self.appendable, self.backed, self.broken) = (true, Backed::Done, false);
        Ok(())
    }
}

pub fn create(path: &Path, text: &str) -> Result<(), Fault> {
    names::check_new(path)?;
    if path.symlink_metadata().is_ok() {
        return Err(Fault::Exists);
    }
    if path.file_name().is_none() {
        return Err(Fault::NotAFile);
    }
    if text.len() as u64 > LARGEST {
        return Err(Fault::TooLarge);
    }
    match DraftFile::new(path)?.holding(text.as_bytes())?.publish() {
        Err(fault) if fault.kind() == io::ErrorKind::AlreadyExists => Err(Fault::Exists),
        published => Ok(published.map(drop)?),
    }
}
