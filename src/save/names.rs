//! What Windows allows a file to be called, and how it writes a full path.

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use crate::engine::text::is_device;

/// The full path with its links followed, written as the user would write it.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Ok(full) if cfg!(windows) => Ok(without_prefix(&full).unwrap_or(full)),
        // The drives of some syncing services, and RAM disks, cannot say where a file really is.
        Err(_) if cfg!(windows) && path.exists() => std::path::absolute(path),
        resolved => resolved,
    }
}

/// Drops `\\?\`, unless the path would then mean another file. For a long path, std puts it back.
fn without_prefix(full: &Path) -> Option<PathBuf> {
    let rest = full.to_str()?.strip_prefix(r"\\?\")?;
    let plain = rest.strip_prefix(r"UNC\").map_or_else(|| rest.to_owned(), |share| format!(r"\\{share}"));
    std::path::absolute(&plain).ok().filter(|absolute| absolute.as_os_str() == plain.as_str())
}

/// On Windows, refuses a path that would write to a device or into a hidden stream of another file.
pub fn check_new(path: &Path) -> io::Result<()> {
    let names = path.components().filter(|part| cfg!(windows) && matches!(part, Component::Normal(_)));
    let mut faults = names.filter_map(|name| fault_on_windows(&name.as_os_str().to_string_lossy()));
    faults.next().map_or(Ok(()), |fault| Err(io::Error::new(ErrorKind::InvalidFilename, fault)))
}

fn fault_on_windows(name: &str) -> Option<String> {
    match name.chars().find(|letter| r#"<>:"|?*"#.contains(*letter)) {
        Some(letter) => Some(format!("Windows allows no {letter} in a file's name")),
        None if is_device(name) => Some(format!("Windows keeps the name {name} for a device")),
        None if name.ends_with(['.', ' ']) => Some("Windows allows no dot or space to end a name".to_owned()),
        None => None,
    }
}
