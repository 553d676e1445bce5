//! Scenarios and characters that a release exported must still come in whole.

use std::path::Path;

use itertools::Itertools;

use crate::files::{SAVE, Scratch, in_every_format, read, stem};
use crate::transcripts::is_added;

fn imported(file: &Path) -> Scratch {
    let scratch = Scratch::with_campaign(stem(file));
    scratch.copy(file, "content.ron");
    scratch.run(&["import content.ron"]);
    scratch
}

#[test]
fn every_frozen_character_arrives_with_the_same_sheet() {
    for file in in_every_format("content", ".character.ron") {
        let transcript = read(&file.with_extension("txt"));
        let (line, sheet) = transcript.trim_start_matches("> ").split_once('\n').unwrap();
        let printed = imported(&file).run(&[line]);
        let kept = printed.lines().filter(|line| !is_added(line) || sheet.lines().contains(line));
        assert_eq!(kept.collect_vec(), sheet.lines().collect_vec(), "{}", file.display());
    }
}

#[test]
fn every_frozen_scenario_imports_and_its_scenes_start() {
    for file in in_every_format("content", ".scenario.ron") {
        let text = read(&file);
        let scenes = text.split_once("scenes: [").unwrap().1.lines();
        let titles =
            scenes.filter_map(|line| line.trim().strip_prefix("title: ")?.strip_suffix(',')).collect_vec();
        assert!(!titles.is_empty(), "{}", file.display());
        let listed = imported(&file).run(&["scene list"]);
        let scratch = Scratch::empty();
        scratch.copy(&file, "content.ron");
        scratch.firebox(&["new", SAVE, "--from", "content.ron"]);
        scratch.run(&["hero Ana"]);
        for title in titles {
            let title: String = ron::from_str(title).unwrap();
            assert!(listed.contains(&title), "{title}: {listed}");
            // Forced, since the scene before it has not been played out.
            let started = scratch.run(&[&format!("force scene start \"{title}\"")]);
            assert!(started.contains(&title), "{title}: {started}");
        }
    }
}
