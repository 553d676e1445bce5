//! Plays every file in tests/scenarios against the real binary, one process for each line.
//!
//! `[game] title` starts a case in a fresh campaign. A question or a refusal leaves the save as it was.

#![cfg(test)]

#[path = "../src/campaign/testing/script.rs"]
mod script;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use rayon::prelude::*;

fn firebox(save: &Path, command: &str, rest: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_firebox"))
        .arg(command)
        .arg(save)
        .args(rest)
        .output()
        .expect("firebox runs")
}

fn run(save: &Path, line: &str) -> Result<String, String> {
    let before = fs::read(save).expect("the save exists");
    let got = firebox(save, "run", &[line]);
    if !got.status.success() || line.starts_with("get ") {
        assert_eq!(fs::read(save).expect("the save exists"), before, "`{line}` changed the save");
    }
    match got.status.code() {
        Some(0) => Ok(String::from_utf8_lossy(&got.stdout).into_owned()),
        Some(1) => Err(String::from_utf8_lossy(&got.stderr).into_owned()),
        _ => panic!("`{line}`: {got:?}"),
    }
}

fn faults_in(file: &Path) -> Vec<String> {
    let home = tempfile::tempdir().unwrap();
    let (mut cases, mut faults) = (0, Vec::new());
    for (number, line) in (1..).zip(fs::read_to_string(file).unwrap().lines()) {
        let header = line.strip_prefix('[').and_then(|header| header.split_once(']'));
        cases += usize::from(header.is_some());
        let save = home.path().join(format!("{cases}.ron"));
        if let Some((game, _)) = header {
            assert!(firebox(&save, "new", &["--game", game, "--seed", "1"]).status.success(), "{line}");
        } else if let Err(fault) = script::step(line, &mut |line| run(&save, line)) {
            faults.push(format!("{}:{number}: {fault}", file.display()));
        }
    }
    assert!(cases > 0, "{} holds no case", file.display());
    faults
}

#[test]
fn every_scenario_plays_as_written() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenarios")).unwrap();
    let files: Vec<_> = folder
        .map(Result::unwrap)
        .filter(|file| {
            cfg!(feature = "ashfall-book") || !file.file_name().to_string_lossy().starts_with("ashfall-book")
        })
        .collect();
    let faults: Vec<_> = files.par_iter().with_max_len(1).flat_map(|file| faults_in(&file.path())).collect();
    assert!(!files.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}
