//! The folder of snapshots. Any fault here only means that there is no snapshot.

use std::cmp::Reverse;
use std::fs::{self, DirBuilder};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh64::xxh64;

use super::Snapshot;
use crate::engine::Ordered;
use crate::save::{disk, file, folder};

pub(in crate::save) const MOST: usize = 32;
const SUFFIX: &str = ".snapshot";

/// Where snapshots are kept. By default, nowhere.
#[derive(Clone, Default)]
pub struct Snapshots {
    folder: Option<PathBuf>,
    /// It seeds each snapshot's checksum, so that no other build, which may read saves otherwise, takes it.
    pub(in crate::save) program: u64,
    /// A save with fewer entries has none.
    pub(in crate::save) long: usize,
}

impl Snapshots {
    /// The user's own, which no test may touch.
    pub fn usual() -> Self {
        folder::cache_path().filter(|_| !cfg!(test)).map(Self::within).unwrap_or_default()
    }

    pub fn within(folder: PathBuf) -> Self {
        const LONG: usize = 2_000;
        this_program().map(|program| Self { folder: Some(folder), program, long: LONG }).unwrap_or_default()
    }

    /// Whether a save of so many entries should have one.
    pub(super) fn are_for(&self, entries: usize) -> bool {
        self.folder.is_some() && entries >= self.long
    }

    /// How many entries a snapshot may fall behind by.
    pub(super) fn slack(&self) -> usize {
        self.long / 4
    }

    pub(in crate::save) fn path_for(&self, save: &Path) -> Option<PathBuf> {
        let name = xxh64(save.as_os_str().as_encoded_bytes(), 0);
        Some(self.folder.as_ref()?.join(format!("{name:016x}{SUFFIX}")))
    }

    pub(super) fn load(&self, save: &Path) -> Option<Snapshot> {
        let path = self.path_for(save)?;
        path.metadata().ok().filter(|found| found.is_file() && found.len() <= file::LARGEST)?;
        let bytes = fs::read(path).ok()?;
        let (sum, body) = bytes.split_first_chunk()?;
        (*sum == self.checksum(body)).then(|| serde_json::from_slice(body).ok())?
    }

    /// It is not synced: one that a power cut spoils fails its checksum.
    pub(super) fn keep(&self, save: &Path, snapshot: &Snapshot) -> io::Result<()> {
        let Some(path) = self.path_for(save) else { return Ok(()) };
        let (folder, body) = (disk::folder_of(&path), serde_json::to_vec(snapshot)?);
        // It holds the GM's secrets. A temporary file is private already.
        let mut private = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        private.recursive(true).create(folder)?;
        let mut draft = tempfile::Builder::new().suffix(SUFFIX).tempfile_in(folder)?;
        draft.write_all(&self.checksum(&body))?;
        draft.write_all(&body)?;
        disk::rename(draft.path(), &path)?;
        draft.disable_cleanup(true);
        remove_the_oldest(folder)
    }

    pub(super) fn discard(&self, save: &Path) {
        drop(self.path_for(save).map(fs::remove_file));
    }

    fn checksum(&self, body: &[u8]) -> [u8; 8] {
        xxh64(body, self.program).to_le_bytes()
    }
}

fn this_program() -> io::Result<u64> {
    let path = std::env::current_exe()?;
    let found = path.metadata()?;
    let build = (env!("CARGO_PKG_VERSION"), path, found.len(), found.modified()?);
    Ok(BuildHasherDefault::<DefaultHasher>::default().hash_one(build))
}

fn remove_the_oldest(folder: &Path) -> io::Result<()> {
    let ours =
        fs::read_dir(folder)?.flatten().filter(|it| it.file_name().to_string_lossy().ends_with(SUFFIX));
    let dated = ours.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path())));
    dated
        .ordered_by(|(written, _)| Reverse(*written))
        .skip(MOST)
        .try_for_each(|(_, path)| fs::remove_file(path))
}
