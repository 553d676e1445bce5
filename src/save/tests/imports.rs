//! Imports, an upgrade and exports, with each step on the disk failed in turn and their entries cut.

use super::failures::plans;
use super::seam::{Plan, under};
use super::*;
use crate::engine::command::quoted;
use crate::save::format;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/save/tests/inputs");
/// With one entry, as the first release wrote it.
const OLD: &str = "(format: 1, game: Orcs, title: \"Old\", seed: 1, entries: [\n\
    (at:\"2026-01-01T00:00:00Z\",said:\"note one\",log:[(text:\"one\",tone:Story)]),\n])\n";

fn current() -> String {
    let campaign = format::read(OLD.as_bytes()).unwrap().campaign;
    format::document(campaign.header(), &campaign.written().unwrap())
}

fn import(example: &str) -> String {
    format!("import {}", quoted(format!("{EXAMPLES}/{example}")))
}

/// All that the GM can read of it.
fn told(save: &Save) -> String {
    format!("{:?}", (said(save), save.campaign().contents().titles()))
}

fn fail_each_step(text: &str, line: &str) {
    let scratch = Scratch::holding(text);
    let (before, mut save) = (told(&scratch.open()), scratch.open());
    let steps = under(Plan::SOUND, || play(&mut save, line)).1;
    let after = told(&save);
    assert_ne!(before, after);
    let plans = || plans(&steps).filter(|plan| [1, usize::MAX].contains(&plan.count));
    for plan in plans() {
        let scratch = Scratch::holding(text);
        let mut save = scratch.open();
        let ran = under(plan, || save.run(line, DiceSupply::Program)).0;
        let on_disk = told(&scratch.open());
        assert_eq!(&told(&save), if ran.is_ok() { &after } else { &before }, "{plan:?}");
        assert!(on_disk == after || on_disk == before && ran.is_err(), "{plan:?}");
        let is_kept = scratch.bytes() == text.as_bytes() || scratch.backups().contains(&text.into());
        assert!(is_kept || text != OLD, "{plan:?}: the first release's file is gone");
    }
    println!("{} faults in {steps:?}", plans().count());
}

#[test]
fn a_failure_in_an_upgrade_loses_nothing() {
    fail_each_step(OLD, "journal write Inn Warm");
}

#[test]
fn a_failure_in_an_import_loses_nothing() {
    fail_each_step(&current(), &import("finds.csv"));
}

#[test]
#[ignore = "long: for the figures in docs/trust.md"]
fn a_failure_in_any_import_loses_nothing() {
    for (text, example) in
        itertools::iproduct!([OLD.to_owned(), current()], ["", "foundry.json", "maps.ron", "mill.dd2vtt"])
    {
        fail_each_step(&text, &import(example));
    }
}

#[test]
fn a_failure_in_an_export_or_a_next_table_leaves_a_whole_file_or_none() {
    for verb in ["export md", "export-scenario", "next-table"] {
        let run = |plan| {
            let scratch = Scratch::holding(current());
            let mut save = scratch.open();
            play(&mut save, "scene add Dock note Fog");
            let (before, path) = (scratch.files(), quoted(scratch.beside("out").display()));
            let line = if verb == "next-table" { verb.to_owned() } else { format!("{verb} {path}") };
            let (ran, steps) = under(plan, || save.run(line.as_str(), DiceSupply::Program));
            let mut files = scratch.files();
            assert!(
                before.iter().all(|(path, bytes)| files.remove(path).as_ref() == Some(bytes)),
                "{plan:?}"
            );
            // A new table's time differs, even in its length.
            let lines = |bytes: &Vec<u8>| bytes.split(|byte| *byte == b'\n').count();
            (ran.is_ok(), steps, files.values().map(lines).collect::<Vec<_>>())
        };
        let (_, steps, whole) = run(Plan::SOUND);
        assert_eq!(whole.len(), 1, "{verb}");
        for plan in plans(&steps).filter(|plan| plan.count == 1) {
            let (is_done, _, made) = run(plan);
            assert!(made == whole || made.is_empty() && !is_done, "{verb}, {plan:?}");
        }
        println!("{} faults in {steps:?}", 2 * steps.len());
    }
}

/// Gives the number of cuts.
fn cut(example: &str, apart: usize) -> usize {
    let scratch = Scratch::holding(current());
    play(&mut scratch.open(), &import(example));
    let text = scratch.bytes();
    let (start, end) =
        (current().len() - format::CLOSER.len(), text.len() - format::CLOSER.len() - ",\n".len());
    let lengths = (start..end).step_by(apart).chain(end..text.len());
    for length in lengths.clone() {
        let campaign = format::read_recovering(&text[..length]).unwrap().campaign;
        assert_eq!(campaign.standing(), if length < end { 1 } else { 2 }, "{example}, {length}");
    }
    lengths.count()
}

#[test]
fn an_import_that_is_cut_is_all_there_or_not_at_all() {
    cut("maps.ron", 61);
}

#[test]
#[ignore = "long: for the figures in docs/trust.md"]
fn an_import_that_is_cut_at_any_byte_is_all_there_or_not_at_all() {
    let cuts: usize =
        ["note.md", "foundry.json", "maps.ron", "mill.dd2vtt"].iter().map(|it| cut(it, 1)).sum();
    println!("{cuts} cuts");
}
