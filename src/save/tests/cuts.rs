//! What a power cut can leave of a file.

use itertools::{Itertools, iproduct};

use super::*;
use crate::save::format::{self, CLOSER};

/// How many entries lie whole within the first `length` bytes; nothing if the header does not.
fn whole_entries(text: &str, length: usize) -> Option<usize> {
    let line_ends = text.match_indices('\n').map(|(at, _)| at).collect_vec();
    let entry_ends = &line_ends[2..line_ends.len() - 1];
    // An entry is whole without its comma.
    (length >= line_ends[1]).then(|| entry_ends.iter().filter(|end| length >= **end - 1).count())
}

/// Opens the bytes, and plays on. Gives how many entries of the story were found.
#[track_caller]
fn plays_on(bytes: &[u8]) -> usize {
    let shown = String::from_utf8_lossy(bytes);
    let scratch = Scratch::holding(bytes);
    let mut save = Save::open(&scratch.path).unwrap_or_else(|fault| panic!("{fault}\n{shown:?}"));
    let found = said(&save).len();
    assert_eq!(save.notice().is_some(), format::read(bytes).is_err(), "{shown:?}");
    assert_eq!(scratch.files().into_values().collect_vec(), [bytes], "reading wrote");

    play(&mut save, "note on");
    let reopened = scratch.open();
    assert_eq!(said(&reopened), [&STORY[..found], &["note on"]].concat(), "{shown:?}");
    assert_eq!((save.notice(), reopened.notice()), (None, None));
    assert_eq!(scratch.backups(), [bytes], "the torn bytes were not set aside");
    found
}

#[test]
fn a_save_cut_at_any_byte_keeps_its_whole_entries_and_plays_on() {
    let text = text_after(&STORY);
    for length in 0..text.len() {
        let cut = &text.as_bytes()[..length];
        match whole_entries(&text, length) {
            Some(whole) => assert_eq!(plays_on(cut), whole, "cut at {length}"),
            None => assert!(matches!(Scratch::holding(cut).fault(), Fault::Damaged { line: 1 | 2, .. })),
        }
    }
    println!("{} cuts", text.len());
}

/// Every way in which one append can reach the disk in part: its head or its tail alone, or with a
/// hole, under the old length or the new. What did not arrive is the old closer, then zeros.
fn torn_appends(old: &[u8], new: &[u8]) -> Vec<Vec<u8>> {
    let at = old.len() - CLOSER.len();
    let mut unwritten = old.to_vec();
    unwritten.resize(new.len(), 0);
    let losing = |from: usize, to: usize| [&new[..from], &unwritten[from..to], &new[to..]].concat();
    let shapes = (at..=new.len()).flat_map(|split| {
        let (head, tail) = (losing(split, new.len()), losing(at, split));
        let grown = split.max(old.len());
        let after_closer = [old, &new[at..split.min(new.len() - CLOSER.len() - 1)]].concat();
        let hole = losing(split, new.len().min(split + 16));
        [head[..grown].to_vec(), tail[..new.len() - 9].to_vec(), after_closer, head, tail, hole]
    });
    shapes.filter(|shape| shape != old && shape != new).unique().collect()
}

#[test]
fn every_torn_append_gives_the_state_before_or_after() {
    let full = text_after(&STORY);
    let after = |entries: usize| full.split_inclusive('\n').take(2 + entries).join("") + CLOSER;
    let mut count = 0;
    for before in 0..STORY.len() {
        for (index, shape) in
            torn_appends(after(before).as_bytes(), after(before + 1).as_bytes()).iter().enumerate()
        {
            let shown = String::from_utf8_lossy(shape);
            let campaign =
                format::read_recovering(shape).unwrap_or_else(|fault| panic!("{fault}\n{shown:?}")).campaign;
            let kept = format::document(campaign.header(), &campaign.written().unwrap());
            assert!(kept == after(before) || kept == after(before + 1), "{shown:?}");
            if index < 30 || index % 25 == 0 {
                assert_eq!(plays_on(shape), campaign.standing());
            }
            count += 1;
        }
    }
    println!("{count} torn appends");
}

#[test]
fn damage_near_the_end_is_not_taken_for_a_torn_write() {
    let text = text_after(&STORY);
    let last = text.lines().nth(4).unwrap();
    let spoilt = [
        text.replace("roll 2d6\",", "roll 2d6\",,"),
        text.replace(last, &last[..last.len() - 9]),
        text.replace(last, &last[1..]),
        text.replace(last, "what is this"),
        text.replace("Zoë type", "Zo\0\",type"),
    ];
    for (text, closer) in iproduct!(&spoilt, [CLOSER, ""]) {
        let text = text.strip_suffix(CLOSER).unwrap().to_owned() + closer;
        assert!(matches!(Scratch::holding(&text).fault(), Fault::Damaged { .. }), "{text}");
    }
    let after_the_closer = format!("{text}{last}\n");
    assert!(matches!(Scratch::holding(after_the_closer).fault(), Fault::Damaged { line: 7, .. }));
    let on_one_line = text.replace("),\n", "),").replace("roll 2d6\",", "roll 2d6\",,");
    assert!(matches!(Scratch::holding(on_one_line).fault(), Fault::Damaged { line: 3, .. }));
}

#[test]
#[ignore = "long: for the figures in docs/trust.md"]
fn every_sample_cut_at_every_byte_of_its_first_entries() {
    let mut count = 0;
    for text in samples() {
        for length in 0..text.len().min(6_000) {
            let read = format::read_recovering(&text.as_bytes()[..length]).ok();
            let found = read.map(|read| read.campaign.written().unwrap().len());
            assert_eq!(found, whole_entries(&text, length), "cut at {length}");
            count += 1;
        }
    }
    println!("{count} cuts of samples");
}
