//! Telling whether a file still holds the bytes that we last read or wrote.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Read, Seek};
use std::time::{Duration, SystemTime};

use same_file::Handle;
use xxhash_rust::xxh64::Xxh64;

use super::format::CLOSER;

/// What the system says of a file. It keeps no handle, since Windows cannot replace an open file.
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Stamp {
    identity: Option<u64>,
    pub length: u64,
    modified: Option<SystemTime>,
    /// A syncing service can set the other time back, but not this one.
    #[cfg(unix)]
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(file: &File) -> io::Result<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let metadata = file.metadata()?;
        let handle = file.try_clone().and_then(Handle::from_file).ok();
        Ok(Self {
            identity: handle.map(|handle| BuildHasherDefault::<DefaultHasher>::default().hash_one(handle)),
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            changed: (metadata.ctime(), metadata.ctime_nsec()),
        })
    }

    pub fn digest(self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self)
    }

    /// Whether the disk's clock had ticked on by then, so that any later edit gives another stamp.
    pub fn was_settled_by(self, time: SystemTime) -> bool {
        const FINE_TICK: Duration = Duration::from_millis(50);
        /// FAT counts in twos of seconds.
        const COARSE_TICK: Duration = Duration::from_millis(2_050);
        let since_1970 = |time: SystemTime| time.duration_since(SystemTime::UNIX_EPOCH).ok();
        #[cfg(unix)]
        let changed = (self.changed.0.try_into().ok().zip(self.changed.1.try_into().ok()))
            .map(|(seconds, nanos)| Duration::from_secs(seconds) + Duration::from_nanos(nanos));
        #[cfg(not(unix))]
        let changed = self.modified.and_then(since_1970);
        changed.zip(since_1970(time)).is_some_and(|(changed, time)| {
            time.saturating_sub(changed) > if changed.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK }
        })
    }
}

/// A digest of the file's bytes. They are read again only when its stamp has changed.
#[derive(Clone)]
pub struct Seen {
    pub stamp: Option<Stamp>,
    length: u64,
    /// All but the end, which the next append writes over.
    body: Xxh64,
    end: Vec<u8>,
}

impl Seen {
    pub fn new(bytes: &[u8], stamp: Option<Stamp>) -> Self {
        let mut seen = Self { stamp, length: 0, body: Xxh64::new(0), end: Vec::new() };
        seen.write_over_end(bytes);
        seen
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn write_over_end(&mut self, bytes: &[u8]) {
        let (body, end) = bytes.split_at(bytes.len().saturating_sub(CLOSER.len()));
        self.body.update(body);
        self.length = self.length - self.end.len() as u64 + bytes.len() as u64;
        self.end = end.to_vec();
    }

    /// A file that was only touched, or replaced by a copy of itself, is the same save.
    pub fn matches(&mut self, file: &File) -> io::Result<bool> {
        let stamp = Stamp::of(file)?;
        if self.stamp != Some(stamp) {
            let mut whole = self.body.clone();
            whole.update(&self.end);
            if stamp.length != self.length || digest(file)? != whole.digest() {
                return Ok(false);
            }
            self.stamp = Some(stamp);
        }
        Ok(true)
    }
}

fn digest(mut file: &File) -> io::Result<u64> {
    let (mut digest, mut piece) = (Xxh64::new(0), Vec::new());
    file.rewind()?;
    while file.take(1 << 16).read_to_end(&mut piece)? > 0 {
        digest.update(&piece);
        piece.clear();
    }
    Ok(digest.digest())
}
