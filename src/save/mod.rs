//! Campaigns on disk: one RON file each, which only grows.

mod backup;
mod beside;
mod disk;
mod file;
mod folder;
mod format;
mod lock;
mod names;
mod notes_folder;
mod notice;
mod older;
mod parallel;
mod seen;
mod snapshot;
mod tables;
#[cfg(test)]
mod tests;
mod torn;
mod typed;
mod untouched;
mod volume;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::{RoundMode, Timestamp, TimestampRound, Unit};

pub use backup::backups;
#[cfg(test)]
pub use beside::Disk;
pub use beside::{is_a_map, is_a_save, read_content, read_map, read_text};
pub use file::decoded;
pub use folder::{Folder, Listed, config_path};
pub use snapshot::Snapshots;
pub use typed::{holds_a_path, last_word_start, new_path, path_completions, typed_path, with_home};

use crate::campaign::{Campaign, Header, Input, Report};
use crate::engine::verbs::campaign::NextTable;
use crate::engine::{DiceSupply, Done, Name, Stop};
use file::{Backed, SaveFile};
use format::{Format, Opened};
use snapshot::{Presumed, Upkeep};

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", .path.display())]
pub struct SaveError {
    pub path: PathBuf,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("there is no such file. `firebox new FILE --game ID` makes one.")]
    Missing,
    #[error("it exists already, and is left as it was.")]
    Exists,
    #[error("it is not an ordinary file.")]
    NotAFile,
    #[error("a save holds at most {} MB, and this is more.", file::LARGEST >> 20)]
    TooLarge,
    #[error("it is in save format {0}, and this Firebox reads up to format {known}. Upgrade to open it; it is untouched.", known = format::VERSION)]
    Newer(u64),
    #[error("line {line} is damaged, or this is not a Firebox save: {cause}. The file is untouched.")]
    Damaged { line: usize, cause: String },
    #[error("it is open in another Firebox. Close that one first.")]
    Locked,
    #[error(
        "it has been changed, moved or removed since it was opened. Open it again, or save it elsewhere."
    )]
    Changed,
    #[error("an earlier write failed and could not be taken back. Open it again, or save it elsewhere.")]
    Broken,
    #[error(
        "{}. The write could not be taken back, so the file may hold it. Open it again, or save it elsewhere.",
        in_words(.0)
    )]
    InDoubt(io::Error),
    #[error("it must be rewritten, and no copy could be put in the backups folder first: {}.", in_words(.0))]
    NoBackup(io::Error),
    #[error("it lacks moves made here, and no backup of them could be made: {}. Save them elsewhere.", in_words(.0))]
    NotKept(io::Error),
    #[error("{}.", in_words(.0))]
    Io(#[from] io::Error),
}

fn in_words(fault: &io::Error) -> String {
    match fault.kind() {
        _ if volume::is_busy(fault) => "another program has it open. Close that, and try again".to_owned(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".to_owned(),
        ErrorKind::FileTooLarge => "the system's limit on the size of a file is reached".to_owned(),
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only".to_owned(),
        ErrorKind::PermissionDenied => "permission is denied, for the file or its folder".to_owned(),
        _ => fault.to_string().trim_end_matches('.').to_owned(),
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Io(io::Error::other(stop))
    }
}

impl Fault {
    fn at(self, path: &Path) -> SaveError {
        SaveError { path: path.to_owned(), fault: self }
    }
}

/// The campaign as far as a damaged save can be read.
pub fn before_the_damage(path: &Path) -> Option<Box<dyn Campaign>> {
    let salvaged = SaveFile::read(path).and_then(|(_, text)| format::salvage(&text)).ok()?;
    Some(format::read(salvaged.as_bytes()).ok()?.campaign)
}

/// An open campaign. Reading takes no lock, and writes nothing but a snapshot.
pub struct Save {
    campaign: Box<dyn Campaign>,
    file: SaveFile,
    /// Of the file as it was opened.
    format: Format,
    torn: bool,
    altered: Vec<String>,
    read_only: bool,
    /// Until it is known that the file is what its snapshot stands for.
    presumed: Option<Arc<Presumed>>,
    /// After `file`, so that the lock is let go before its closing work.
    upkeep: Upkeep,
}

impl Save {
    /// Never overwrites.
    pub fn create(path: &Path, header: &Header) -> Result<Self, SaveError> {
        Self::create_from(path, &format::document(header, &[]))
    }

    fn create_from(path: &Path, text: &str) -> Result<Self, SaveError> {
        file::create(path, text).map_err(|fault| fault.at(path))?;
        Self::open(path)
    }

    /// Parses all of it, and has nothing to do with snapshots.
    pub fn open(path: &Path) -> Result<Self, SaveError> {
        Self::resume(path, &Snapshots::default())
    }

    /// The same campaign, sooner if it is long and has a snapshot that its bytes match.
    pub fn resume(path: &Path, snapshots: &Snapshots) -> Result<Self, SaveError> {
        let (file, opened) = snapshots.read(path).map_err(|fault| fault.at(path))?;
        Ok(Self::of(path, file, opened, snapshots))
    }

    /// The same for the full screen: if the file's stamp is unchanged, its bytes are matched on
    /// another thread. The first command waits for that.
    pub fn resume_at_once(path: &Path, snapshots: &Snapshots) -> Result<Self, SaveError> {
        let Some((file, opened, presumed)) = snapshots.presume(path) else {
            return Self::resume(path, snapshots);
        };
        let reader = presumed.clone();
        // With no thread to be had, the first command does the reading.
        drop(std::thread::Builder::new().spawn(move || reader.confirmed().is_some()));
        Ok(Self { presumed: Some(presumed), ..Self::of(path, file, opened, snapshots) })
    }

    fn of(path: &Path, mut file: SaveFile, opened: Opened, snapshots: &Snapshots) -> Self {
        let Opened { mut campaign, format, torn, altered, is_appendable } = opened;
        campaign.connect(beside::Disk::beside(path));
        file.appendable &= is_appendable;
        if campaign.recorded() == 0 {
            file.backed = Backed::Done;
        }
        let upkeep = Upkeep::new(snapshots, file.path(), campaign.recorded());
        Self { campaign, file, format, torn, altered, read_only: false, presumed: None, upkeep }
    }

    /// Nothing is written or answered on a snapshot's word alone.
    fn confirm(&mut self) -> Result<(), SaveError> {
        if let Some(presumed) = &self.presumed {
            let seen = presumed.confirmed().ok_or_else(|| Fault::Changed.at(self.path()))?;
            self.file.confirm(seen.clone());
        }
        self.presumed = None;
        Ok(())
    }

    /// Copies a backup to a new file, and opens that. Never overwrites.
    pub fn restore(backup: &Path, to: &Path) -> Result<Self, SaveError> {
        let backup = Self::open(backup)?;
        Self::create_from(to, &backup.text_under(backup.campaign.header())?)
    }

    /// Copies what precedes the damage to a new file, and opens that. Never overwrites.
    pub fn recover(damaged: &Path, to: &Path) -> Result<Self, SaveError> {
        let salvaged = SaveFile::read(damaged).and_then(|(_, text)| format::salvage(&text));
        Self::create_from(to, &salvaged.map_err(|fault| fault.at(damaged))?)
    }

    pub fn campaign(&self) -> &dyn Campaign {
        self.campaign.as_ref()
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Keeps other writers out from now on. The first write does this anyway, so a campaign in a
    /// read-only folder can still be looked at, and saved elsewhere.
    pub fn lock(&mut self) -> Result<(), SaveError> {
        let locked = self.file.lock();
        self.read_only = matches!(&locked, Err(Fault::Io(fault))
            if matches!(fault.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem));
        if self.read_only { Ok(()) } else { locked.map_err(|fault| fault.at(self.file.path())) }
    }

    /// Runs one command. When this returns a report, its entry is on disk.
    pub fn run(&mut self, input: impl Into<Input>, supply: DiceSupply) -> Done<Report> {
        let unsaved = |fault: SaveError| Stop::Unsaved(format!("Not saved, so not done. {fault}"));
        self.confirm().map_err(unsaved)?;
        let now = Timestamp::now();
        let now =
            now.round(TimestampRound::new().smallest(Unit::Second).mode(RoundMode::Floor)).unwrap_or(now);
        let input = self.with_paths_quoted(input.into());
        if let Some(asked) =
            input.draft(self.campaign()).ok().filter(|draft| draft.is::<NextTable>() && !draft.forced)
        {
            let next = self.next_table(&asked)?;
            return Ok(Report::Answer(format!(
                "{} is set in {}",
                next.campaign.header().title,
                next.path().display()
            )));
        }
        let (recorded, was_appendable) = (self.campaign.recorded(), self.file.appendable);
        let file = &mut self.file;
        let ran = self.campaign.run(&input, supply, now, &mut |campaign, entry| {
            let stored = if file.appendable {
                file.append(entry)
            } else {
                let mut entries = campaign.written()?;
                entries.push(entry.to_owned());
                file.rewrite(&format::document(campaign.header(), &entries))
            };
            stored.map_err(|fault| unsaved(fault.at(file.path())))
        });
        match self.campaign.recorded() {
            entries if entries == recorded => {}
            entries if was_appendable => self.upkeep.after_a_write(entries, self.file.length()),
            entries => self.upkeep.after_a_rewrite(entries, self.file.length()),
        }
        ran
    }

    /// A typed line, with a path that a shell would hold together as one word.
    pub fn with_paths_quoted(&self, input: Input) -> Input {
        match input {
            Input::Typed(line) => {
                Input::Typed(typed::with_paths_quoted(&line, self.campaign.as_ref()).into_owned())
            }
            built => built,
        }
    }

    /// Gives the campaign another title. The file keeps its name.
    pub fn rename(&mut self, title: Name) -> Result<(), SaveError> {
        if title == self.campaign.header().title {
            return Ok(());
        }
        self.confirm()?;
        let text = self.text_under(&Header { title, ..self.campaign.header().clone() })?;
        let renamed =
            format::read(text.as_bytes()).and_then(|read| self.file.rewrite(&text).map(|()| read.campaign));
        self.campaign = renamed.map_err(|fault| fault.at(self.path()))?;
        self.campaign.connect(beside::Disk::beside(self.file.path()));
        self.upkeep.after_a_rewrite(self.campaign.recorded(), self.file.length());
        Ok(())
    }

    /// Writes the campaign as it stands in memory to a new file, and goes on there.
    pub fn move_to(&mut self, path: &Path) -> Result<(), SaveError> {
        file::create(path, &self.text_under(self.campaign.header())?).map_err(|fault| fault.at(path))?;
        self.go_on_in(Self::resume(path, &self.upkeep.snapshots)?)
    }

    /// Reads the file again, as it is now. Moves that it has lost are kept as a backup first.
    pub fn reload(&mut self) -> Result<(), SaveError> {
        let now = Self::resume(self.path(), &self.upkeep.snapshots)?;
        // No move has been made in a campaign that was never confirmed.
        if self.confirm().is_err() {
            return self.go_on_in(now);
        }
        let header = self.campaign.header();
        let ours = self.text_under(header)?;
        if !now.text_under(header)?.starts_with(ours.trim_end_matches(format::CLOSER)) {
            self.file.keep(&ours).map_err(|fault| fault.at(self.path()))?;
        }
        self.go_on_in(now)
    }

    /// If the other cannot be locked, this one stays as it was.
    fn go_on_in(&mut self, mut other: Self) -> Result<(), SaveError> {
        other.file.take_lock_from(&mut self.file);
        other.lock()?;
        *self = other;
        Ok(())
    }

    fn text_under(&self, header: &Header) -> Result<String, SaveError> {
        let entries = self.campaign.written().map_err(|stop| Fault::from(stop).at(self.path()))?;
        Ok(format::document(header, &entries))
    }
}
