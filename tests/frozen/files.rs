//! The frozen files, and the real binary run on copies of them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use tempfile::TempDir;

pub const SAVE: &str = "a.ron";

fn listed(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).sorted()
}

/// One folder for each format that has been frozen.
pub fn formats() -> Vec<PathBuf> {
    let all = listed(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen"));
    let formats = all.filter(|path| stem(path).starts_with("format-")).collect_vec();
    assert!(!formats.is_empty());
    formats
}

pub fn ending(folder: &Path, end: &str) -> Vec<PathBuf> {
    let found = listed(folder).filter(|path| path.to_string_lossy().ends_with(end)).collect_vec();
    assert!(!found.is_empty(), "{} has no {end} file", folder.display());
    found
}

pub fn in_every_format(folder: &str, end: &str) -> Vec<PathBuf> {
    formats().iter().flat_map(|format| ending(&format.join(folder), end)).collect()
}

/// A file's name up to its first dot.
pub fn stem(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap().split('.').next().unwrap()
}

pub fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|fault| panic!("{}: {fault}", path.display()))
}

pub struct Scratch(TempDir);

impl Scratch {
    pub fn empty() -> Self {
        // In memory where there is such a disk, since every undo is synced.
        Self(tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap())
    }

    pub fn with_campaign(game: &str) -> Self {
        let scratch = Self::empty();
        scratch.firebox(&["new", SAVE, "--game", game, "--seed", "1"]);
        scratch
    }

    pub fn with_copy(save: &Path) -> Self {
        let scratch = Self::empty();
        scratch.copy(save, SAVE);
        scratch
    }

    pub fn copy(&self, file: &Path, name: &str) {
        fs::copy(file, self.0.path().join(name)).unwrap();
    }

    /// What a call printed, which must have worked.
    #[track_caller]
    pub fn firebox(&self, args: &[&str]) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_firebox"));
        command.args(args).current_dir(self.0.path()).env("FIREBOX_HOME", self.0.path());
        let output = command.output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(
            output.status.success(),
            "{}after printing: {}",
            String::from_utf8_lossy(&output.stderr),
            printed.lines().tail(3).join("\n")
        );
        printed
    }

    #[track_caller]
    pub fn run(&self, lines: &[&str]) -> String {
        self.firebox(&[&["run", SAVE], lines].concat())
    }
}
