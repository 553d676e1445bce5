//! A frozen save must read as it did, all the way back to the empty campaign and forward again.
//!
//! A transcript begins with what `firebox check` printed. Then `> ` marks each line that was run.

use std::path::Path;

use itertools::Itertools;

use crate::files::{SAVE, Scratch, in_every_format, read};

/// Where a released line is wrong today: how it ended, and how it ends now. An undo or a redo names
/// the first thing that came of a command, and bookkeeping is no longer taken for that. Ashfall's hint
/// names the builder's key.
const CORRECTIONS: [(&str, &str); 3] = [
    ("press + to make your own `hero ...`", "press & to make your own `hero ...`"),
    ("`next` (Ana: is still Bleeding: 1d4 a turn; Medicine DC 12 stops it)", "`next` (Ana: Bleeding [2])"),
    ("by=Raider` (Raider: uses their reaction)", "by=Raider` (Raider: hits Ana: [16] +3 = 19 · DV 14)"),
];

/// How the lines that sheets have gained begin, for a character from before them, and the
/// choices that the end of a descent has gained.
const ADDITIONS: [&str; 12] = [
    "lit-torch: no",
    "kind-of-fire: fire",
    "coins: 0",
    "out-for: 0",
    "Perks  The hardy common stock",
    "subtype: none",
    "background: none",
    "free-skills: ",
    "Trees    ",
    "unfed: 0",
    "Read the story ",
    "Another descent ",
];

pub fn is_added(line: &str) -> bool {
    ADDITIONS.iter().any(|start| line.starts_with(start))
}

fn is_corrected(was: &str, is: &str) -> bool {
    CORRECTIONS
        .iter()
        .any(|(old, new)| was.strip_suffix(old).is_some_and(|start| is == [start, new].concat()))
}

fn first_difference(save: &Path) -> Option<String> {
    let (path, scratch) = (save.with_extension("transcript.txt"), Scratch::with_copy(save));
    let transcript = read(&path);
    let lines = transcript.lines().filter_map(|line| line.strip_prefix("> ")).collect_vec();
    assert!(lines.contains(&"undo"), "{}", path.display());
    let printed = scratch.firebox(&["check", SAVE]) + &scratch.run(&lines);
    let (mut printed, mut command) = (printed.lines(), "firebox check");
    let difference =
        |number, command, was, is| format!("{}:{number}, `{command}`\nwas: {was}\nnow: {is}", path.display());
    for (number, was) in (1..).zip(transcript.lines()) {
        if let Some(line) = was.strip_prefix("> ") {
            command = line;
            continue;
        }
        let is = printed.find(|is| *is == was || !is_added(is)).unwrap_or("(the end)");
        if is != was && !is_corrected(was, is) {
            return Some(difference(number, command, was, is));
        }
    }
    printed
        .find(|is| !is_added(is))
        .map(|is| difference(transcript.lines().count(), command, "(the end)", is))
}

#[test]
fn every_frozen_save_prints_what_it_did() {
    let differences =
        in_every_format("", ".ron").iter().filter_map(|save| first_difference(save)).join("\n\n");
    assert!(differences.is_empty(), "{differences}");
}
