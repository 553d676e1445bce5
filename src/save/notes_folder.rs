//! Reading a folder of notes, and writing one.

use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

use super::beside::read_text;
use super::{Fault, disk, names};
use crate::campaign::Folder;

const MOST_NOTES: usize = 25_000;
/// Of all its notes together.
const LARGEST: u64 = 64 << 20;
/// Pictures and folders included. It stops a walk through a whole disk.
const MOST_ENTRIES: usize = 100_000;

fn too_much(what: String) -> Fault {
    io::Error::other(format!("it holds more than {what}. Import its folders one by one")).into()
}

/// Hidden files and folders, such as `.obsidian` and `.trash`, are passed over, and links to folders are not followed.
pub fn read(root: &Path, is_wanted: &dyn Fn(&str) -> bool) -> Result<Folder, Fault> {
    let (mut folder, mut wanted, mut size) = (Folder::default(), Vec::new(), 0);
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let within = |path: &Path| {
        let parts = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy());
        parts.collect::<Vec<_>>().join("/")
    };
    for (count, entry) in WalkDir::new(root).into_iter().filter_entry(is_shown).enumerate() {
        match entry {
            _ if count > MOST_ENTRIES => return Err(too_much(format!("{MOST_ENTRIES} files and folders"))),
            _ if wanted.len() > MOST_NOTES || size > LARGEST => break,
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if is_wanted(&within(entry.path())) => {
                size +=
                    entry.metadata().map_or(0, |metadata| metadata.len().min(super::beside::LARGEST_CONTENT));
                wanted.push(entry.into_path());
            }
            Ok(entry) => folder.others.push(within(entry.path())),
            Err(fault) if fault.depth() == 0 => return Err(io::Error::from(fault).into()),
            Err(fault) => folder
                .files
                .push((within(fault.path().unwrap_or(root)), Err("it cannot be read.".to_owned()))),
        }
    }
    if wanted.len() > MOST_NOTES {
        return Err(too_much(format!("{MOST_NOTES} notes")));
    } else if size > LARGEST {
        return Err(too_much(format!("{} MB of notes", LARGEST >> 20)));
    }
    // Notes nearer the top get the first pick of titles.
    let mut wanted: Vec<_> =
        wanted.into_iter().map(|path| (path.iter().count(), within(&path), path)).collect();
    wanted.sort_unstable();
    folder.files.extend(
        wanted
            .into_iter()
            .map(|(_, name, path)| (name, read_text(&path).map_err(|error| error.fault.to_string()))),
    );
    Ok(folder)
}

/// It appears whole or not at all, and takes the place of nothing but an empty folder.
pub fn write(root: &Path, files: &[(String, String)]) -> Result<(), Fault> {
    names::check_new(root)?;
    if root.symlink_metadata().is_ok() && !root.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Fault::Exists);
    }
    fs::create_dir_all(disk::folder_of(root))?;
    let beside = tempfile::Builder::new().prefix(".firebox-export").tempdir_in(disk::folder_of(root))?;
    // A temporary folder is private to its owner, and one made inside it is not.
    let draft = beside.path().join("notebook");
    for (path, text) in files {
        let path = path.split('/').fold(draft.clone(), |path, part| path.join(part));
        fs::create_dir_all(disk::folder_of(&path))?;
        fs::write(path, text)?;
    }
    if root.is_dir() {
        fs::remove_dir(root)?;
    }
    Ok(disk::rename(&draft, root)?)
}
