//! The folder that the home screen keeps campaigns in.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use directories::ProjectDirs;
use itertools::Itertools;

use super::volume::retry_while_busy;
use super::{Fault, Save, SaveError, backup, disk, file, format, is_a_save, with_home};
use crate::campaign::Header;
use crate::engine::{Name, Ordered};
use crate::games::GameId;

#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

/// A campaign as the home screen lists it, from its header alone.
#[derive(Debug)]
pub struct Listed {
    pub path: PathBuf,
    pub header: Result<Header, Fault>,
    pub modified: SystemTime,
}

const CONFIG: &str = "config.ron";

fn firebox_home() -> Option<PathBuf> {
    std::env::var_os("FIREBOX_HOME").filter(|home| !home.is_empty()).map(|home| with_home(home.into()))
}

fn user_folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "firebox")
}

/// Under `FIREBOX_HOME`, or in the user's config folder.
pub fn config_path() -> PathBuf {
    firebox_home().or_else(|| Some(user_folders()?.config_dir().to_owned())).unwrap_or_default().join(CONFIG)
}

/// Under `FIREBOX_HOME`, or the user's cache folder.
pub(super) fn cache_path() -> Option<PathBuf> {
    firebox_home().map(|home| home.join("cache")).or_else(|| Some(user_folders()?.cache_dir().to_owned()))
}

impl Folder {
    /// `FIREBOX_HOME`, or the user's data folder, or failing both the current one.
    pub fn usual() -> Self {
        Self(
            firebox_home()
                .or_else(|| Some(user_folders()?.data_dir().to_owned()))
                .unwrap_or_else(|| ".".into()),
        )
    }

    fn ron_files(&self) -> impl Iterator<Item = PathBuf> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            // On a stick or a share, macOS keeps what it knows of `x.ron` in `._x.ron`.
            name.ends_with(".ron") && !name.starts_with("._") && !path.ends_with(CONFIG) && path.is_file()
        })
    }

    /// The content files that lie beside the campaigns, such as a convention's own scenarios.
    pub fn content(&self) -> Vec<PathBuf> {
        self.ron_files().filter(|path| !is_a_save(path)).ordered().collect()
    }

    /// Moves a campaign into the folder `archive`, where the home screen does not list it.
    pub fn archive(&self, mut save: Save) -> Result<PathBuf, SaveError> {
        save.lock()?;
        let to = Self(self.0.join("archive")).path_for(&save.campaign().header().title);
        let moved = fs::create_dir_all(self.0.join("archive"))
            .and_then(|()| retry_while_busy(|| disk::rename(save.path(), &to)));
        // Left behind, its backups would be rotated away by the next campaign of that name.
        let moved = moved.and_then(|()| backup::follow(save.path(), &to));
        moved.map(|()| to).map_err(|fault| Fault::Io(fault).at(save.path()))
    }

    /// Latest first.
    pub fn list(&self) -> Vec<Listed> {
        let listed = self.ron_files().filter_map(|path| {
            let header = start_of(&path).and_then(|start| format::read_header(start.as_bytes()));
            let modified = path.metadata().and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
            (header.is_ok() || is_a_save(&path)).then_some(Listed { path, header, modified })
        });
        listed.ordered_by(|listed| Reverse(listed.modified)).collect()
    }

    /// The campaign that was played last.
    pub fn latest(&self) -> Option<PathBuf> {
        let modified = |path: &PathBuf| Reverse(path.metadata().and_then(|it| it.modified()).ok());
        let files = self.ron_files().map(|path| (modified(&path), path)).collect_vec();
        files.into_iter().filter(|(_, path)| is_a_save(path)).min().map(|(_, path)| path)
    }

    /// A path as it is, unless there is nothing there and it is the name or the title of a campaign here.
    pub fn meant(&self, typed: PathBuf) -> PathBuf {
        let Some(name) = typed.to_str().filter(|_| !typed.exists()) else { return typed };
        let all = self.list();
        let by_file = all.iter().find(|it| it.path.file_name() == Some(typed.as_os_str()));
        let by_stem = || all.iter().find(|it| it.path.file_stem() == Some(typed.as_os_str()));
        let by_title = || all.iter().find(|it| it.header.as_ref().is_ok_and(|header| header.title.is(name)));
        let found = by_file.or_else(by_stem).or_else(by_title).map(|it| it.path.clone());
        found.unwrap_or(typed)
    }

    pub fn create(&self, header: &Header) -> Result<Save, SaveError> {
        Save::create(&self.path_for(&header.title), header)
    }

    /// A fresh copy of a game's sample, to play on.
    pub fn sample(&self, game: GameId) -> Result<Save, SaveError> {
        Save::create_from(&self.path_for(&Name::ours(format!("{game} sample"))), game.about().sample)
    }

    /// An unused path in this folder. Only a title's letters and digits go into it.
    pub fn path_for(&self, title: &Name) -> PathBuf {
        let title: String = title.as_str().to_lowercase().chars().take(40).collect();
        let stem =
            title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).join("-");
        let stem = match stem.as_str() {
            "" => "campaign".to_owned(),
            // On every system, since the folder may be synced to Windows.
            device if crate::engine::text::is_device(device) => format!("{device}-campaign"),
            _ => stem,
        };
        let numbered = (2..u32::MAX).map(|number| self.0.join(format!("{stem}-{number}.ron")));
        let plain = self.0.join(format!("{stem}.ron"));
        [plain.clone()]
            .into_iter()
            .chain(numbered)
            .find(|path| !path.exists() && !path.ends_with(CONFIG))
            .unwrap_or(plain)
    }
}

/// Enough of a file to hold a header.
pub(super) fn start_of(path: &Path) -> Result<String, Fault> {
    const ENOUGH: u64 = 8 << 10;
    if !path.is_file() {
        return Err(Fault::NotAFile);
    }
    let mut start = Vec::new();
    file::decoded(File::open(path)?).take(ENOUGH).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start).into_owned())
}
