//! The saves and scripts that ship with Firebox must always load and run.

use std::fs;
use std::path::{Path, PathBuf};

use crate::home::{Home, SAVE, done};

fn files(folder: &str, kind: &str) -> Vec<PathBuf> {
    let listed = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = listed.map(|file| file.unwrap().path());
    let paths: Vec<PathBuf> = paths.filter(|path| path.extension().is_some_and(|its| its == kind)).collect();
    assert!(!paths.is_empty(), "{folder} has no .{kind} file");
    paths
}

fn opens_and_plays_on(path: &Path) {
    let home = Home::empty();
    fs::write(home.save(), fs::read(path).unwrap()).unwrap();
    let (text, shown) = (home.text(), home.run(&["show"]));
    assert!(shown.stderr.is_empty(), "{}: {shown:?}", path.display());
    done(&home.run(&["roll 2d6", "note more", "undo", "undo", "undo", "redo"]));
    assert_eq!(done(&home.run(&["show"])), done(&shown), "{}", path.display());
    let grown = home.text();
    assert!(grown.starts_with(text.trim_end().trim_end_matches("])")), "{}", path.display());
    assert_eq!(grown.lines().count(), text.lines().count() + 6);
}

#[test]
fn every_sample_opens_and_plays_on() {
    files("saves", "ron").iter().for_each(|path| opens_and_plays_on(path));
}

#[test]
fn every_script_runs_on_a_new_campaign_of_its_game() {
    for path in files("tests/scripts", "txt") {
        let (home, script) = (Home::empty(), fs::read_to_string(&path).unwrap());
        let comment = script.lines().next().unwrap();
        let after = |option| comment.split_once(option).unwrap().1;
        let seed = after("--seed ").split(|letter: char| !letter.is_ascii_digit()).next().unwrap();
        let options = ["--seed", seed, "--title", after("--title \"").split('"').next().unwrap()];
        let mut new = home.firebox(&["new", SAVE, "--game"]);
        done(&new.arg(path.file_stem().unwrap()).args(options).output().unwrap());
        let output = home.script(&script);
        assert!(output.status.success(), "{}: {}", path.display(), String::from_utf8_lossy(&output.stderr));
        opens_and_plays_on(&home.save());
    }
}
