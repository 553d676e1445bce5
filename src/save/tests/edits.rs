//! `check` names the entry whose HP was edited, whatever became of its checksum.

use itertools::Itertools;

use super::*;
use crate::save::format::{self, CLOSER};

/// The line with the first HP that it changes one off, and the HP as it was and as it is now.
fn with_other_hp(line: &str) -> Option<(String, i32, i32)> {
    let (start, rest) = line.split_once("sheet(hp(")?;
    let ((before, after), rest) =
        rest.split_once(')').and_then(|(both, rest)| Some((both.split_once(',')?, rest)))?;
    let after: i32 = after.parse().ok()?;
    let other = if after > 1 { after - 1 } else { after + 1 };
    Some((format!("{start}sheet(hp({before},{other}){rest}"), after, other))
}

/// With the sum left as it is, deleted, and made anew. Format 1 has none.
fn with_each_sum(line: &str) -> Vec<String> {
    let Some((start, _)) = line.rsplit_once(",sum:") else { return vec![line.to_owned()] };
    let sum = crc32fast::hash(format!("{start})").as_bytes());
    vec![line.to_owned(), format!("{start}),\n"), format!("{start},sum:0x{sum:08x}),\n")]
}

/// Gives how many edits were tried, and how many of those made the audit fail.
fn edit_each_hp(text: &str, most: usize) -> (usize, usize) {
    let lines = text.split_inclusive('\n').collect_vec();
    let edits = lines.iter().enumerate().filter(|(_, line)| !line.contains("said:\"import "));
    let (mut tried, mut failed) = (0, 0);
    for (at, (line, was, is)) in edits.filter_map(|(at, line)| Some((at, with_other_hp(line)?))).take(most) {
        for line in with_each_sum(&line) {
            let Ok(read) = format::read([&lines[..at].concat(), &line, CLOSER].concat().as_bytes()) else {
                continue;
            };
            let audit = read.campaign.audit().unwrap();
            // The first two lines are the header.
            let (place, how) =
                (format!("entry {}, ", at - 1), format!("hp is recorded as {is}, and the rules give {was}"));
            let is_it = |named: &String| named.starts_with(&place) && named.contains(&how);
            assert!(audit.wrong.iter().chain(&audit.doubtful).any(is_it), "{line}\n{audit}");
            (tried, failed) = (tried + 1, failed + usize::from(audit.failure().is_some()));
        }
    }
    (tried, failed)
}

#[test]
fn an_edited_hp_is_named_at_its_entry_in_both_formats() {
    assert_eq!(edit_each_hp(include_str!("../../../saves/orcs.ron"), 1), (3, 3));
    assert_eq!(edit_each_hp(include_str!("../../../tests/frozen/format-1/orcs.ron"), 2), (2, 2));
}

#[test]
#[ignore = "long: for the figures in docs/trust.md"]
fn every_edited_hp_is_named() {
    let old = ["orcs", "ashfall", "chronicles", "embers"].map(|game| {
        fs::read_to_string(format!("{}/tests/frozen/format-1/{game}.ron", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    });
    let counts = samples().iter().chain(&old).map(|text| edit_each_hp(text, usize::MAX)).collect_vec();
    println!("tried and failed: {counts:?}");
}

#[test]
fn a_fact_that_no_command_gives_is_named_in_words_or_as_it_is_written() {
    let text = text_after(&["roll 2d6 @ 3 4", "note two"]);
    let wrong = |text: String| Scratch::holding(text).open().campaign().audit().unwrap().wrong;
    let added = wrong(text.replace("says:\"two\")]", "says:\"two\")],facts:[common(total(In(7,12)))]"));
    assert_eq!(
        added,
        ["entry 2, `note two`: beyond what the rules give, it records common(total(In(7,12)))"]
    );
    let refused = wrong(text.replace("said:\"note two\"", "said:\"export md stolen.md\""));
    assert_eq!(refused, ["entry 2, `export md stolen.md`: the rules refuse it: It changes nothing."]);
}
