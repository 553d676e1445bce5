//! Making do with the disk at hand: shares that cannot lock or sync, and files that Windows holds.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::time::Duration;

#[cfg(test)]
use super::tests::seam::offered;

/// Something that a volume may not support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Lock,
    /// Through to the medium. On macOS this is more than `fsync`, and shares refuse it.
    FullSync,
    #[cfg(unix)]
    PlainSync,
}

#[cfg(not(test))]
fn offered(_: Feature) -> io::Result<()> {
    Ok(())
}

/// Which of our promises a volume lets us keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Support {
    locks: bool,
    syncs: bool,
}

impl Support {
    pub fn notice(self) -> Option<&'static str> {
        match (self.locks, self.syncs) {
            (true, true) => None,
            (false, true) => Some("This disk has no locks, so open the campaign in one Firebox at a time."),
            (true, false) => {
                Some("This disk cannot confirm writes, so a power cut may lose the latest moves.")
            }
            (false, false) => Some(
                "This disk has no locks and cannot confirm writes. Open the campaign in one Firebox at a \
                 time; a power cut may lose the latest moves.",
            ),
        }
    }
}

/// Locks the file if the volume can. It tries a sync too, so that all is known before the first move.
pub fn lock(file: &File) -> Result<Support, TryLockError> {
    let locks = match offered(Feature::Lock).map_err(TryLockError::Error).and_then(|()| file.try_lock()) {
        Ok(()) => true,
        Err(TryLockError::Error(fault)) if is_unsupported(&fault) => false,
        Err(fault) => return Err(fault),
    };
    let synced = offered(Feature::FullSync).and_then(|()| file.sync_data());
    Ok(Support { locks, syncs: !synced.is_err_and(|fault| is_unsupported(&fault)) })
}

/// Runs `full`, or the best sync on offer. A sync that is supported and fails is still a fault.
pub fn sync(file: &File, full: fn(&File) -> io::Result<()>) -> io::Result<()> {
    let synced = offered(Feature::FullSync).and_then(|()| full(file));
    #[cfg(unix)]
    let synced = synced.or_else(|fault| match is_unsupported(&fault) {
        true => offered(Feature::PlainSync).and_then(|()| Ok(rustix::fs::fsync(file)?)),
        false => Err(fault),
    });
    synced.or_else(|fault| if is_unsupported(&fault) { Ok(()) } else { Err(fault) })
}

/// The codes for "not on this volume" that std gives no kind. ENOTSUP has one on Linux alone.
#[cfg(unix)]
pub const UNSUPPORTED: [i32; 3] = {
    use rustix::io::Errno;
    [Errno::NOTSUP.raw_os_error(), Errno::NOLCK.raw_os_error(), Errno::NOTTY.raw_os_error()]
};
/// ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
#[cfg(windows)]
pub const UNSUPPORTED: [i32; 2] = [1, 50];

fn is_unsupported(fault: &io::Error) -> bool {
    matches!(fault.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || fault.raw_os_error().is_some_and(|code| UNSUPPORTED.contains(&code))
}

/// Whether another program has the file open in a way that keeps us out.
pub fn is_busy(fault: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    fault.kind() == ErrorKind::ResourceBusy
        || cfg!(windows) && matches!(fault.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION))
}

/// Tries for about two seconds while the file is busy: on Windows, virus scanners and syncing
/// services open each file for a moment after it changes.
pub fn retry_while_busy<T>(mut work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in [1, 4, 15, 30, 50, 100, 200, 200, 400, 500, 500] {
        match work() {
            Err(fault) if is_busy(&fault) => std::thread::sleep(Duration::from_millis(pause)),
            ended => return ended,
        }
    }
    work()
}
