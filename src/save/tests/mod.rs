//! The save code on real files. What needs a process of its own is in tests/faults.

mod backups;
mod checksums;
mod cuts;
mod edits;
mod failures;
mod fuzz;
mod imports;
mod inputs;
mod long;
mod outsiders;
mod paths;
mod reading;
mod schema;
pub(super) mod seam;
mod snapshots;
mod upgrade;
mod volumes;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Fault, Save};
use crate::campaign::testing::header;
use crate::engine::DiceSupply;
use crate::games::GameId;

/// Three entries, on lines 3 to 5, with letters of every width and text that looks like our own.
const STORY: [&str; 3] =
    ["add Zoë type=steam colour=blue", "note 火 🔥 ]) (at:\"1Z\",said: http://x),", "roll 2d6"];

/// A folder with one campaign in it.
struct Scratch {
    folder: TempDir,
    path: PathBuf,
}

impl Scratch {
    fn holding(text: impl AsRef<[u8]>) -> Self {
        // In memory where there is such a disk: thousands of real syncs are slow, and show nothing here.
        let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
        let path = folder.path().join("a.ron");
        fs::write(&path, text).unwrap();
        Self { folder, path }
    }

    fn open(&self) -> Save {
        Save::open(&self.path).unwrap()
    }

    fn fault(&self) -> Fault {
        Save::open(&self.path).map(|save| said(&save)).unwrap_err().fault
    }

    fn beside(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(&self.path).unwrap()
    }

    /// Every file at any depth, with what it holds.
    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        fn within(path: &Path) -> Vec<(PathBuf, Vec<u8>)> {
            match fs::read_dir(path) {
                Ok(entries) => entries.flat_map(|entry| within(&entry.unwrap().path())).collect(),
                Err(_) => vec![(path.to_owned(), fs::read(path).unwrap())],
            }
        }
        within(self.folder.path()).into_iter().collect()
    }

    /// What each backup holds, newest first.
    fn backups(&self) -> Vec<Vec<u8>> {
        super::backups(&self.path).iter().map(|backup| fs::read(&backup.path).unwrap()).collect()
    }
}

/// The text of a save after these lines.
fn text_after(lines: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut save = Save::create(&folder.path().join("a.ron"), &header(GameId::Engines, 1)).unwrap();
    lines.iter().for_each(|line| play(&mut save, line));
    fs::read_to_string(save.path()).unwrap()
}

#[track_caller]
fn play(save: &mut Save, line: &str) {
    save.run(line, DiceSupply::Program).unwrap();
}

#[track_caller]
fn refusal(save: &mut Save, line: &str) -> String {
    save.run(line, DiceSupply::Program).unwrap_err().to_string()
}

/// The commands that stand.
fn said(save: &Save) -> Vec<String> {
    (1..).map_while(|number| save.campaign().entry(number)).map(|entry| entry.said.to_owned()).collect()
}

fn story_and(more: &[&'static str]) -> Vec<&'static str> {
    [&STORY, more].concat()
}

/// The text of each file in saves/.
fn samples() -> Vec<String> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/saves")).unwrap();
    let mut paths: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|kind| kind == "ron"));
    paths.sort();
    assert!(!paths.is_empty());
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}
