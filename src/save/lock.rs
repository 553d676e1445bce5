//! One writer at a time.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::Fault;
use super::volume::{self, Support, retry_while_busy};

/// Held on a sidecar, since editors replace the save, and on Windows a lock would shut readers
/// out. The system lets go of it when the process dies, so a sidecar left behind blocks nobody.
pub struct Lock {
    path: PathBuf,
    held: Handle,
    pub support: Support,
}

impl Lock {
    pub fn take(save: &Path) -> Result<Self, Fault> {
        const TRIES: usize = 5;
        let mut path = save.as_os_str().to_owned();
        path.push(".lock");
        for _ in 0..TRIES {
            let file = retry_while_busy(|| open_sidecar(path.as_ref()))?;
            let support = volume::lock(&file).map_err(|fault| match fault {
                TryLockError::WouldBlock => Fault::Locked,
                TryLockError::Error(fault) => fault.into(),
            })?;
            let lock = Self { path: path.clone().into(), held: Handle::from_file(file)?, support };
            // The last holder may have removed the sidecar between our opening and locking it.
            if lock.stands() {
                return Ok(lock);
            }
        }
        Err(Fault::Locked)
    }

    /// A sidecar that has been removed keeps nobody out.
    pub fn stands(&self) -> bool {
        Handle::from_path(&self.path).is_ok_and(|found| found == self.held)
    }
}

fn open_sidecar(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    // Nobody may remove it meanwhile: what becomes of the name then differs from disk to disk.
    #[cfg(windows)]
    {
        const SHARE_READ_AND_WRITE: u32 = 3;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, SHARE_READ_AND_WRITE);
    }
    options.create(true).truncate(false).write(true).open(path)
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Windows would refuse the name to the next writer while anyone has the old file open.
        if cfg!(unix) && self.stands() {
            drop(fs::remove_file(&self.path));
        }
    }
}
