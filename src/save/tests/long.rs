//! A long save is parsed on several threads. With CRLF it is not, which gives the answers to expect.

use super::*;
use crate::save::format::{self, CLOSER};
use crate::save::parallel::{FEWEST_LINES, split};

const NOTES: usize = FEWEST_LINES + 100;

/// Entry 1 is on line 3. Each note says its number, and lacks a sum.
fn long() -> String {
    let notes = (4..=NOTES).map(|number| format!("(at:\"2026-01-01T00:00:00Z\",said:\"note {number}\"),\n"));
    text_after(&STORY).strip_suffix(CLOSER).unwrap().to_owned() + &notes.collect::<String>() + CLOSER
}

/// Both ways of reading must agree.
fn read(text: &str) -> Result<(Vec<String>, Vec<String>, bool), String> {
    let [plain, crlf] = [text.to_owned(), text.replace('\n', "\r\n")].map(|text| {
        let opened = format::read_recovering(text.as_bytes()).map_err(|fault| fault.to_string())?;
        Ok((opened.campaign.written().unwrap(), opened.altered, opened.torn))
    });
    assert_eq!(plain, crlf);
    plain
}

#[test]
fn every_entry_is_read_in_order() {
    let text = long();
    let (lines, rest) = split(text.splitn(3, '\n').last().unwrap().as_bytes());
    assert_eq!((lines.len(), rest), (NOTES, CLOSER.as_bytes()));
    let save = Scratch::holding(&text);
    let expected = STORY.map(String::from).into_iter().chain((4..=NOTES).map(|it| format!("note {it}")));
    assert_eq!(said(&save.open()), expected.collect::<Vec<_>>());
    let save = Scratch::holding(text.replace("said:\"note 600\"", "\n  // By hand\n  said: \"note 600\""));
    assert_eq!(said(&save.open()).len(), NOTES);
}

#[test]
fn an_altered_entry_is_named_by_its_place() {
    let text = long().replace("note 300\"", "note 300\",sum:0x00000001");
    let text = text.replace("note 600\"", "note 600\", /* */ sum:0x00000001");
    assert_eq!(read(&text).unwrap().1, ["entry 300, `note 300`", "entry 600, `note 600`"]);
}

#[test]
fn damage_is_named_by_its_line() {
    // The comma that a comment hides is missed on the line after.
    for (damaged, line) in [("note 300\",sad:1", 302), ("note 300\0\"", 302), ("note 300\") // (", 303)] {
        let fault = read(&long().replace("note 300\"", damaged)).unwrap_err();
        assert!(fault.contains(&format!("line {line} is damaged")), "{fault}");
    }
}

#[test]
fn a_torn_tail_is_left_off() {
    let text = long();
    let (entries, _, torn) = read(&text[..text.len() - 12]).unwrap();
    assert_eq!((entries.len(), torn), (NOTES - 1, true));
}
