//! Every step that changes the disk. The tests fail each one in turn, so none may go around this.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use tempfile::{NamedTempFile, PersistError};

#[cfg(test)]
use super::tests::seam::attempt;
use super::volume::{self, retry_while_busy};

const DRAFT_SUFFIX: &str = ".draft";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskCall {
    Create,
    Write,
    Truncate,
    Sync,
    Rename,
    SyncFolder,
    Remove,
}

#[cfg(not(test))]
fn attempt<T>(_: DiskCall, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    work()
}

pub fn write_at(mut file: &File, at: u64, text: &str) -> io::Result<()> {
    file.seek(SeekFrom::Start(at))?;
    attempt(DiskCall::Write, || file.write_all(text.as_bytes()))?;
    attempt(DiskCall::Sync, || volume::sync(file, File::sync_data))
}

pub fn truncate(file: &File, length: u64) -> io::Result<()> {
    attempt(DiskCall::Truncate, || file.set_len(length))
}

pub fn remove(path: &Path) -> io::Result<()> {
    attempt(DiskCall::Remove, || fs::remove_file(path))
}

/// Not tempfile's, which on Windows knows no long paths and cannot replace a file that is being read.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to).map_err(|fault| match fault.kind() {
        // This is how Windows says that one of them is open.
        ErrorKind::PermissionDenied if cfg!(windows) => ErrorKind::ResourceBusy.into(),
        _ => fault,
    })
}

/// A file that is written under a hidden name, so that it appears at its own whole or not at all.
pub struct DraftFile<'a> {
    file: NamedTempFile,
    path: &'a Path,
}

impl<'a> DraftFile<'a> {
    pub fn new(path: &'a Path) -> io::Result<Self> {
        let folder = folder_of(path);
        make_folder(folder)?;
        // Not tempfile's own way of opening, which would make every save private to its owner.
        let open = |path: &Path| OpenOptions::new().read(true).write(true).create_new(true).open(path);
        let file = attempt(DiskCall::Create, || {
            tempfile::Builder::new().prefix(&draft_prefix(path)).suffix(DRAFT_SUFFIX).make_in(folder, open)
        })?;
        Ok(Self { file, path })
    }

    /// Takes the permissions of the file that it stands for, where the disk has such things.
    pub fn like(self, model: &File) -> io::Result<Self> {
        drop(self.file.as_file().set_permissions(model.metadata()?.permissions()));
        Ok(self)
    }

    pub fn holding(self, mut content: impl Read) -> io::Result<Self> {
        let mut file = self.file.as_file();
        attempt(DiskCall::Write, || io::copy(&mut content, &mut file))?;
        attempt(DiskCall::Sync, || volume::sync(file, File::sync_all))?;
        Ok(self)
    }

    /// Puts it in place of what is there. The caller syncs the folder.
    pub fn replace(&mut self) -> io::Result<()> {
        attempt(DiskCall::Rename, || rename(self.file.path(), self.path))?;
        self.file.disable_cleanup(true);
        Ok(())
    }

    /// Puts it in place, unless something is there.
    pub fn publish(self) -> io::Result<File> {
        let file = attempt(DiskCall::Rename, || match self.file.persist_noclobber(self.path) {
            // Some disks, such as exFAT sticks, can neither refuse to replace nor link.
            Err(PersistError { mut file, .. }) => {
                retry_while_busy(|| match self.path.symlink_metadata() {
                    Ok(_) => Err(ErrorKind::AlreadyExists.into()),
                    Err(_) => rename(file.path(), self.path),
                })?;
                file.disable_cleanup(true);
                Ok(file.into_file())
            }
            Ok(file) => Ok(file),
        })?;
        sync_folder_of(self.path).map(|()| file)
    }
}

/// Clears away what a killed process was writing. Only the holder of the save's lock may do this.
pub fn sweep_drafts(path: &Path) {
    let prefix = draft_prefix(path);
    for entry in fs::read_dir(folder_of(path)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.as_encoded_bytes();
        if name.starts_with(prefix.as_encoded_bytes()) && name.ends_with(DRAFT_SUFFIX.as_bytes()) {
            drop(remove(&entry.path()));
        }
    }
}

fn draft_prefix(path: &Path) -> OsString {
    [".".as_ref(), path.file_name().unwrap_or_default(), "~".as_ref()].into_iter().collect()
}

/// A new folder is only as safe as its entry in the one above.
fn make_folder(folder: &Path) -> io::Result<()> {
    let missing: Vec<&Path> =
        folder.ancestors().take_while(|one| !one.as_os_str().is_empty() && !one.exists()).collect();
    if !missing.is_empty() {
        attempt(DiskCall::Create, || fs::create_dir_all(folder))?;
    }
    missing.into_iter().try_for_each(sync_folder_of)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    attempt(DiskCall::SyncFolder, || sync_folder(folder_of(path)))
}

#[cfg(unix)]
fn sync_folder(folder: &Path) -> io::Result<()> {
    volume::sync(&File::open(folder)?, File::sync_all)
}

/// Windows does not promise that a folder can be synced, so a failure is no fault.
#[cfg(windows)]
fn sync_folder(folder: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
    let opened = OpenOptions::new().write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(folder);
    drop(opened.and_then(|folder| folder.sync_all()));
    Ok(())
}
