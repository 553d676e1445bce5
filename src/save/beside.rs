//! The other files of a campaign: content that is read, and exports that are written.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use jiff::Timestamp;

use super::{Fault, Save, SaveError, decoded, file, format, new_path, typed_path};
use crate::campaign::{self, Content, Files, Header, ImportedMap};

const LARGEST_CONTENT: u64 = 4 << 20;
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
            io::ErrorKind::InvalidData => io::Error::other("it is not UTF-8 text"),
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
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Result<String, String> {
        let path = typed_path(path);
        read_up_to(&path, if is_a_map(&path) { LARGEST_MAP } else { LARGEST_CONTENT })
            .map_err(|fault| fault.to_string())
    }

    fn write(&self, path: &str, text: &str) -> Result<String, String> {
        let path = new_path(path);
        let full = std::path::absolute(&path).unwrap_or_else(|_| path.clone());
        // As it was typed: Windows would turn `nul` into a device's full path before it is checked.
        file::create(&path, text).map_err(|fault| fault.at(&full).to_string())?;
        Ok(full.display().to_string())
    }
}
