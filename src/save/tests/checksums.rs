//! Telling damage from an edit that was meant.

use super::*;
use crate::engine::Name;

const DAMAGED: &str = "The checksum of entry 2, `note two` is wrong. If you edited the entry, delete its \
                       `sum`. If not, it is damaged: restore a backup.";

fn clean() -> String {
    text_after(&["note one", "note two", "note three"])
}

fn changed(text: &str) -> String {
    text.replace("says:\"two\"", "says:\"ten\"")
}

fn without_sum(line: &str) -> String {
    format!("{}),", line.rsplit_once(",sum:").unwrap().0)
}

fn audit(save: &Save) -> String {
    save.campaign().audit().unwrap().to_string()
}

#[test]
fn a_sum_is_the_crc_32_of_the_entry_without_it() {
    // From zlib.
    let entry = "(at:\"2026-01-01T00:00:00Z\",said:\"note x\",sum:0x451441f5),\n";
    let text = text_after(&[]).replace("])\n", entry) + "])\n";
    let save = Scratch::holding(&text).open();
    assert_eq!((save.notice(), save.text_under(save.campaign().header()).unwrap()), (None, text));
}

#[test]
fn a_changed_entry_is_named_in_any_layout() {
    let layouts: [fn(String) -> String; 4] = [
        |text| text,
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', ""),
        |text| text.replace(",said:", ",\n  said: "),
    ];
    for layout in layouts {
        assert_eq!(Scratch::holding(layout(clean())).open().notice(), None);
        let save = Scratch::holding(layout(changed(&clean()))).open();
        assert_eq!(save.notice().unwrap(), DAMAGED);
        assert!(audit(&save).ends_with("\nNot matching their checksums (1):\n  entry 2, `note two`"));
    }
}

#[test]
fn the_original_of_a_changed_entry_does_not_vouch_for_it() {
    let text = clean();
    let (original, copy) = text.lines().nth(3).map(|line| (line, changed(line))).unwrap();
    for both in [
        format!("/*\n{original}\n*/\n{copy}"),
        format!("// {original}\n{copy}"),
        format!("{copy}\n{original}"),
        format!("{}\n{original}", copy.replacen('(', "(\n", 1)),
    ] {
        assert_eq!(
            Scratch::holding(text.replace(original, &both)).open().notice().unwrap(),
            DAMAGED,
            "{both}"
        );
    }
}

#[test]
fn an_entry_without_its_sum_is_an_edit_and_stays_one() {
    let text = changed(&clean());
    let line = text.lines().nth(3).unwrap();
    let scratch = Scratch::holding(text.replace(line, &without_sum(line)).replace('\n', "\r\n"));
    assert_eq!(scratch.open().notice(), None);
    play(&mut scratch.open(), "note four");
    assert!(audit(&scratch.open()).ends_with("\nEdited by hand (1):\n  entry 2, `note two`"));
}

#[test]
fn no_rewrite_or_copy_hides_a_mismatch() {
    let scratch = Scratch::holding(changed(&clean()).replace('\n', "\r\n"));
    let mut save = scratch.open();
    play(&mut save, "note four");
    save.rename(Name::ours("New")).unwrap();
    save.move_to(&scratch.beside("moved.ron")).unwrap();
    let restored = Save::restore(&scratch.path, &scratch.beside("restored.ron")).unwrap();
    let recovered = Save::recover(&scratch.path, &scratch.beside("recovered.ron")).unwrap();
    for save in [scratch.open(), save, restored, recovered] {
        assert_eq!(save.notice().unwrap(), DAMAGED, "{}", save.path().display());
    }
}

#[test]
fn no_changed_byte_of_an_entry_goes_unnoticed() {
    let text = text_after(&STORY);
    let entries = Scratch::holding(&text).open().campaign().written().unwrap();
    for at in text.find("(at:").unwrap()..text.rfind("),").unwrap() {
        let mut bytes = text.clone().into_bytes();
        bytes[at] ^= 1;
        if let Ok(read) = crate::save::format::read(&bytes) {
            assert!(!read.altered.is_empty() || read.campaign.written().unwrap() == entries, "byte {at}");
        }
    }
}
