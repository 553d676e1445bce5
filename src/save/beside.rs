//! The other files of a campaign: content that is read, and exports that are written.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::{Fault, Save, SaveError, decoded, disk, file, format, names, new_path, notes_folder, typed_path};
use crate::campaign::{self, Content, Files, Folder, Header, ImportedMap};

pub(super) const LARGEST_CONTENT: u64 = 4 << 20;
/// Nearly all of such a file is an image, which is skipped.
const LARGEST_MAP: u64 = 200 << 20;

/// A pack, a scenario or a config file, as text.
pub fn read_text(path: &Path) -> Result<String, SaveError> {
    read_up_to(path, LARGEST_CONTENT)
}

fn read_up_to(path: &Path, largest: u64) -> Result<String, SaveError> {
    let read = || {
        match path.metadata()? {
            metadata if !metadata.is_file() => return Err(Fault::NotAFile),
            metadata if metadata.len() > largest => {
                return Err(io::Error::other(format!("it is larger than {} MB", largest >> 20)).into());
            }
            _ => {}
        }
        let mut text = String::new();
        decoded(File::open(path)?).read_to_string(&mut text).map_err(|fault| match fault.kind() {
            io::ErrorKind::InvalidData => {
                io::Error::other("it is not UTF-8 text. Save it as UTF-8, and a spreadsheet as \"CSV UTF-8\"")
            }
            _ => fault,
        })?;
        Ok(text)
    };
    read().map_err(|fault: Fault| fault.at(path))
}

pub fn read_content(path: &Path) -> Result<Content, SaveError> {
    if is_a_map(path) {
        let fault = "it is not a pack or a scenario. If it is a map, `import` brings it into a campaign";
        return Err(Fault::Io(io::Error::other(fault)).at(path));
    }
    Content::read(&read_text(path)?).map_err(|flaw| Fault::Io(io::Error::other(flaw)).at(path))
}

/// Whether a file means to be another program's map, sound or not.
pub fn is_a_map(path: &Path) -> bool {
    super::folder::start_of(path).is_ok_and(|start| ImportedMap::is_meant(path, &start))
}

pub fn read_map(path: &Path) -> Result<ImportedMap, SaveError> {
    ImportedMap::read(path, &read_up_to(path, LARGEST_MAP)?)
        .map_err(|fault| Fault::Io(io::Error::other(fault)).at(path))
}

/// Whether a file means to be a save, sound or not, and not content: only saves have a format, or backups.
pub fn is_a_save(path: &Path) -> bool {
    let has_a_format = super::folder::start_of(path).map_or(true, |start| {
        let lines = start.lines().filter(|line| !line.trim_start().starts_with("//"));
        let bare: String = lines.flat_map(str::split_whitespace).collect();
        // Every other piece between quotes is a string.
        bare.replace("\\\"", "").split('"').step_by(2).any(|code| code.contains("format:"))
    });
    has_a_format || !super::backup::backups(path).is_empty()
}

impl Save {
    /// A fresh campaign for a scenario. Nothing is written unless all of it can be taken in.
    pub fn create_for(path: &Path, scenario: &Content, header: Header) -> Result<Self, SaveError> {
        let mut campaign = campaign::begin(header);
        let entries =
            campaign.adopt(scenario, Timestamp::now(), &mut |_, _| Ok(())).and_then(|_| campaign.written());
        let entries = entries.map_err(|stop| Fault::Io(io::Error::other(stop)).at(path))?;
        Self::create_from(path, &format::document(campaign.header(), &entries))
    }
}

/// Paths are taken from the current folder, as a shell would take them.
pub struct Disk {
    /// The save's folder.
    home: PathBuf,
}

impl Disk {
    pub fn beside(save: &Path) -> Box<Self> {
        let folder = disk::folder_of(save);
        Box::new(Self { home: names::resolved(folder).unwrap_or_else(|_| folder.to_owned()) })
    }
}

impl Files for Disk {
    fn read(&self, path: &str) -> Result<String, String> {
        let path = typed_path(path);
        // JSON has a limit of its own, once its kind is known.
        let is_json = is_a_map(&path)
            || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"))
                && super::folder::start_of(&path).is_ok_and(|start| start.trim_start().starts_with('['));
        read_up_to(&path, if is_json { LARGEST_MAP } else { LARGEST_CONTENT })
            .map_err(|fault| fault.to_string())
    }

    fn plain(&self, path: &str) -> String {
        let path = typed_path(path);
        // The file keeps its own name, even if it is a link.
        let (folder, name) =
            if path.is_dir() { (&*path, None) } else { (disk::folder_of(&path), path.file_name()) };
        let mut full = names::resolved(folder).unwrap_or_else(|_| folder.to_owned());
        full.extend(name);
        let place = full.strip_prefix(&self.home).unwrap_or(&full);
        place.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    fn are_two(&self, one: &str, other: &str) -> bool {
        same_file::is_same_file(self.home.join(one), self.home.join(other)).is_ok_and(|is_same| !is_same)
    }

    fn read_folder(&self, path: &str, is_wanted: &dyn Fn(&str) -> bool) -> Option<Result<Folder, String>> {
        let path = Some(typed_path(path)).filter(|path| path.is_dir())?;
        Some(notes_folder::read(&path, is_wanted).map_err(|fault| fault.at(&path).to_string()))
    }

    fn write_folder(&self, path: &str, files: &[(String, String)]) -> Result<String, String> {
        let path = new_path(path);
        let full = std::path::absolute(&path).unwrap_or_else(|_| path.clone());
        notes_folder::write(&path, files).map_err(|fault| fault.at(&full).to_string())?;
        Ok(full.display().to_string())
    }

    fn write(&self, path: &str, text: &str) -> Result<String, String> {
        let path = new_path(path);
        let full = std::path::absolute(&path).unwrap_or_else(|_| path.clone());
        // As it was typed: Windows would turn `nul` into a device's full path before it is checked.
        file::create(&path, text).map_err(|fault| fault.at(&full).to_string())?;
        Ok(full.display().to_string())
    }
}
