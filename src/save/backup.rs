//! Earlier copies of a save, numbered in `backups/NAME/` beside it.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::disk::{self, DraftFile};
use super::names;
use super::volume::retry_while_busy;
use crate::engine::Ordered;

/// Routine backups kept whatever their age.
const LATEST: usize = 3;
/// Of the older ones, the last of this many days, so that a burst of scripts cannot flush them all.
const DAYS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    pub path: PathBuf,
    /// When the campaign that it holds was last written to.
    pub modified: SystemTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// From before the first write after opening. These rotate.
    Routine,
    /// Of what a rewrite or a reopening would drop. Only the user removes these.
    Kept,
}

impl Kind {
    fn suffix(self) -> &'static str {
        match self {
            Self::Routine => ".ron",
            Self::Kept => "-kept.ron",
        }
    }
}

struct Numbered {
    number: u64,
    kind: Kind,
    backup: Backup,
}

/// Newest first. The save itself need not exist any more.
pub fn backups(path: &Path) -> Vec<Backup> {
    let save = names::resolved(path).unwrap_or_else(|_| path.to_owned());
    numbered(&prepared(&save)).into_iter().map(|one| one.backup).collect()
}

/// Copies the file byte for byte. The caller holds the save's lock.
pub(super) fn take(save: &Path, mut file: &File, kind: Kind) -> io::Result<()> {
    file.rewind()?;
    let copy = add(save, kind, file, file)?;
    // Failing these leaves a later date or a backup too many, and neither loses anything.
    drop(file.metadata().and_then(|metadata| copy.set_modified(metadata.modified()?)));
    drop(rotate(&prepared(save)));
    Ok(())
}

/// Sets aside a campaign that its file no longer holds. The caller holds the save's lock.
pub(super) fn keep(save: &Path, text: &str) -> io::Result<()> {
    add(save, Kind::Kept, &File::open(save)?, text.as_bytes()).map(drop)
}

fn add(save: &Path, kind: Kind, model: &File, content: impl Read) -> io::Result<File> {
    let prepared = prepared(save);
    let number = numbered(&prepared).first().map_or(1, |newest| newest.number.saturating_add(1));
    let path = |kind: Kind| prepared.join(format!("{number:04}{}", kind.suffix()));
    // A backup that was cut short had this same number.
    [Kind::Routine, Kind::Kept].into_iter().for_each(|kind| disk::sweep_drafts(&path(kind)));
    DraftFile::new(&path(kind))?.like(model)?.holding(content)?.publish()
}

/// Moves a save's backups after it.
pub(super) fn follow(from: &Path, to: &Path) -> io::Result<()> {
    if !prepared(from).exists() {
        return Ok(());
    }
    fs::create_dir_all(disk::folder_of(&prepared(to)))?;
    retry_while_busy(|| disk::rename(&prepared(from), &prepared(to)))
}

fn rotate(prepared: &Path) -> io::Result<()> {
    let routine = numbered(prepared).into_iter().filter(|one| one.kind == Kind::Routine);
    let older = routine.skip(LATEST).map(|one| one.backup).collect_vec();
    let day = |backup: &&Backup| {
        Timestamp::try_from(backup.modified).ok().map(|time| TimeZone::UTC.to_datetime(time).date())
    };
    let spared = older.iter().unique_by(day).take(DAYS).collect_vec();
    older.iter().filter(|backup| !spared.contains(backup)).try_for_each(|backup| disk::remove(&backup.path))
}

fn prepared(save: &Path) -> PathBuf {
    disk::folder_of(save).join("backups").join(save.file_name().unwrap_or_default())
}

/// Newest first, by number, since clocks can be wrong. Files with other names are not ours.
fn numbered(prepared: &Path) -> Vec<Numbered> {
    let read = |path: PathBuf| {
        let name = path.file_name()?.to_str()?;
        let (number, kind) = [Kind::Routine, Kind::Kept]
            .into_iter()
            .find_map(|kind| Some((name.strip_suffix(kind.suffix())?.parse().ok()?, kind)))?;
        let modified = path.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?;
        Some(Numbered { number, kind, backup: Backup { path, modified } })
    };
    let found = fs::read_dir(prepared).into_iter().flatten().flatten().filter_map(|entry| read(entry.path()));
    found.ordered_by(|one| Reverse(one.number)).collect()
}
