//! Saves as people save them, and files that are not saves.

use itertools::Itertools;

use super::*;
use crate::save::file::LARGEST;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_save_from_any_editor_reads_as_the_clean_one_and_plays_on() {
    let clean = text_after(&STORY);
    let edited = [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        format!("\n\n{}", clean.replace('\n', "\n\n")),
        format!("// Tuesdays\n{}", clean.replace("\n(at", "\n/* a\nb */ // c\n(at")),
        clean.replace('\n', " \t\n"),
        clean.trim_end().to_owned(),
        clean.replace('\n', ""),
        clean.replace(",\n])", "\n])"),
        clean.replace(",\n])", " // no comma here),\n])"),
        clean.replace("\n(at:", "\n    (\n        at: ").replace(",events:[", ",\n        events: [\n"),
        clean.replace("(format: 2, game: Engines,", "Campaign(\n  game: Engines,\n  format: 2,\n"),
        clean.split_once('\n').unwrap().1.to_owned(),
    ];
    let wide = [utf16(&clean, u16::to_le_bytes), utf16(&clean, u16::to_be_bytes)];
    let entries = Scratch::holding(&clean).open().campaign().written().unwrap();
    for bytes in edited.map(String::into_bytes).into_iter().chain(wide) {
        let (scratch, shown) = (Scratch::holding(&bytes), String::from_utf8_lossy(&bytes));
        let mut save = scratch.open();
        assert_eq!((save.campaign().written().unwrap(), save.notice()), (entries.clone(), None), "{shown}");
        play(&mut save, "note one");
        play(&mut save, "note two");
        assert_eq!(said(&scratch.open()), story_and(&["note one", "note two"]), "{shown}");
        assert_eq!(scratch.backups(), [bytes.as_slice()]);
    }
}

#[test]
fn a_newer_format_is_refused_whatever_it_holds() {
    let newer = text_after(&STORY).replace("format: 2,", "format: 3, colour: Red,").into_bytes();
    for bytes in [&newer[..], &newer[..newer.len() - 20], &[&newer[..], b"\xff"].concat()] {
        let scratch = Scratch::holding(bytes);
        assert!(matches!(scratch.fault(), Fault::Newer(3)));
        assert_eq!(scratch.files().into_values().collect_vec(), [bytes]);
    }
}

#[test]
fn damage_is_named_with_its_line_and_cause() {
    let clean = text_after(&STORY);
    for (from, to, line, cause) in [
        ("format: 2", "format: 0", 2, "no save format 0"),
        ("format: 2, ", "", 2, "format"),
        ("seed: 1", "seed: 1, seed: 2", 2, "seed"),
        ("seed: 1", "seed: 1, colour: Red", 2, "colour"),
        ("Engines", "Chess", 2, "Chess"),
        ("A test", "A \\u{1b}[2J", 2, "control characters"),
        ("joins", "\0\0\0\0\0", 3, "zero bytes"),
        ("npc:false", "npc:false,mood:1", 3, "mood"),
        ("structure:6", "structure:2000000000", 3, "2000000000 is outside"),
        ("last_id(0,1)", "last_id(5,1)", 3, "does not follow"),
        ("said:\"roll", "weather:1,said:\"roll", 5, "weather"),
        ("said:\"roll", "kind:Redo,said:\"roll", 5, "does not follow"),
        ("\n])", "\n], more: 1)", 6, "more"),
    ] {
        for ending in ["\n", "\r\n"] {
            let fault = Scratch::holding(clean.replace(from, to).replace('\n', ending)).fault().to_string();
            assert!(fault.starts_with(&format!("line {line} ")) && fault.contains(cause), "{to}: {fault}");
        }
    }
}

#[test]
fn what_is_not_a_save_is_refused() {
    for bytes in [&b""[..], b"\n", b"{\"format\": 1}", b"add Thomas\n", b"\x89PNG\r\n", &[0; 4096]] {
        assert!(matches!(Scratch::holding(bytes).fault(), Fault::Damaged { .. }));
    }
    let scratch = Scratch::holding("");
    assert!(matches!(Save::open(scratch.folder.path()).err().unwrap().fault, Fault::NotAFile));
    assert!(matches!(Save::open(&scratch.beside("none.ron")).err().unwrap().fault, Fault::Missing));
}

#[test]
fn too_large_or_too_deep_is_refused_in_few_words() {
    let scratch = Scratch::holding(text_after(&STORY));
    fs::File::options().write(true).open(&scratch.path).unwrap().set_len(LARGEST + 1).unwrap();
    assert!(matches!(scratch.fault(), Fault::TooLarge));

    let clean = text_after(&STORY);
    let places = ["#![", "title: ", "entries: [", "said:", "events:[", "facts:[", "dice:\""];
    for (place, opener) in itertools::iproduct!(places, ["(", "[", "Some(", "game(", "/*"]) {
        let deep = clean.replacen(place, &format!("{place}{}", opener.repeat(50_000)), 1);
        let fault = Scratch::holding(deep).fault();
        assert!(matches!(fault, Fault::Damaged { .. }) && fault.to_string().len() < 500, "{place}{opener}");
    }
}
