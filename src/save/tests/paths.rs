//! Names of files, and paths as they are typed, dropped and shown.

use std::path::MAIN_SEPARATOR;

use itertools::Itertools;

use super::*;
use crate::engine::Name;
use crate::save::{Folder, last_word_start, new_path, path_completions, typed_path};

#[test]
fn no_title_makes_a_name_that_windows_keeps_for_a_device() {
    let scratch = Scratch::holding("");
    let name =
        |title| Folder(scratch.beside("")).path_for(&Name::ours(title)).file_stem().unwrap().to_owned();
    for title in ["Con", "AUX", "nul!", "Prn", "Com1", "LPT9", "Com²"] {
        assert_eq!(name(title), format!("{}-campaign", title.to_lowercase().replace('!', "")).as_str());
    }
    for title in ["conan", "com", "com12"] {
        assert_eq!(name(title), title);
    }
}

#[cfg(windows)]
#[test]
fn a_name_that_windows_would_misread_is_refused() {
    let scratch = Scratch::holding(text_after(&STORY));
    let (before, mut save) = (scratch.files(), scratch.open());
    for (name, why) in [
        ("nul", "for a device"),
        ("Con.md", "for a device"),
        ("aux/story.md", "for a device"),
        ("a.ron:story", "allows no :"),
        ("why?.md", "allows no ?"),
        ("story.", "no dot or space"),
    ] {
        let line = format!("export md \"{}\\{name}\"", scratch.folder.path().display());
        assert!(refusal(&mut save, &line).contains(why), "{name}");
    }
    assert_eq!(scratch.files(), before);
}

#[test]
fn a_path_is_shown_plainly_and_may_be_long() {
    let scratch = Scratch::holding(text_after(&STORY));
    let mut save = scratch.open();
    assert!(!save.path().display().to_string().contains('?'));
    // Past the 260 characters that Windows takes in that plain form.
    save.move_to(&scratch.beside(&"a folder with a long name/".repeat(12)).join("b.ron")).unwrap();
    play(&mut save, "note one");
    save.rename(Name::ours("New")).unwrap();
    assert_eq!(crate::save::backups(save.path()).len(), 2);
}

#[test]
fn the_folder_lists_campaigns_in_any_case_and_not_what_macos_keeps_beside_them() {
    let scratch = Scratch::holding(text_after(&STORY));
    fs::write(scratch.beside("B.RON"), text_after(&[])).unwrap();
    for (name, text) in [("._a.ron", "\0\u{5}\u{16}\u{7}Mac OS X format:"), ("._pack.ron", "\0\u{5}\u{16}")] {
        fs::write(scratch.beside(name), text).unwrap();
    }
    let folder = Folder(scratch.beside(""));
    let listed = folder.list().into_iter().map(|listed| listed.path).sorted().collect_vec();
    assert_eq!((listed, folder.content()), (vec![scratch.beside("B.RON"), scratch.beside("a.ron")], vec![]));
}

#[test]
fn a_path_is_read_as_any_terminal_drops_it() {
    let everywhere = [
        ("my game.ron", "my game.ron"),
        ("\"my game.ron\" ", "my game.ron"),
        ("'my game.ron' ", "my game.ron"),
        (r"'Zoë'\''s.ron'", "Zoë's.ron"),
        ("& 'Zoë''s.ron'", "Zoë's.ron"),
        ("Zoë's.ron", "Zoë's.ron"),
        (r"a\b.ron", r"a\b.ron"),
        ("~a.ron", "~a.ron"),
        ("a/~/b.ron", "a/~/b.ron"),
    ];
    let here = match cfg!(windows) {
        true => [
            (r"\\nas\my (1)\_a.ron", r"\\nas\my (1)\_a.ron"),
            ("file:///C:/Zo%C3%AB%201.ron", r"C:\Zoë 1.ron"),
        ],
        false => {
            [(r"my\ game\ \(1\).ron ", "my game (1).ron"), ("file:///a/Zo%C3%AB%201.ron", "/a/Zoë 1.ron")]
        }
    };
    for (typed, meant) in everywhere.into_iter().chain(here) {
        assert_eq!(new_path(typed), Path::new(meant));
    }
    assert_eq!(new_path("'~/my game.ron'"), std::env::home_dir().unwrap().join("my game.ron"));
}

#[cfg(unix)]
#[test]
fn a_file_whose_name_only_looks_escaped_is_found() {
    let scratch = Scratch::holding("");
    let odd = scratch.beside(r"my\ game.ron");
    assert_eq!(typed_path(odd.to_str().unwrap()), scratch.beside("my game.ron"));
    fs::write(&odd, "").unwrap();
    assert_eq!(typed_path(odd.to_str().unwrap()), odd);
}

#[test]
fn a_command_takes_a_dropped_path_and_a_note_keeps_its_words() {
    let scratch = Scratch::holding(text_after(&STORY));
    let (mut save, pack) = (scratch.open(), scratch.beside("Zoë's #1 = (a).ron"));
    let plain = pack.display().to_string();
    let in_single_quotes = format!("'{}'", plain.replace('\'', r"'\''"));
    let mut drops = vec![in_single_quotes, format!("& '{}'", plain.replace('\'', "''"))];
    if cfg!(unix) {
        let escaped =
            |letter: char| if " '#=()".contains(letter) { format!("\\{letter}") } else { letter.into() };
        drops.push(plain.chars().map(escaped).collect());
    }
    for dropped in drops {
        play(&mut save, &format!("export-character Zoë {dropped} # it's hers"));
        assert_eq!(typed_path(&dropped), pack);
        let other = Scratch::holding(text_after(&[]));
        play(&mut other.open(), &format!("import {dropped} "));
        play(&mut other.open(), "get Zoë structure");
        fs::remove_file(&pack).unwrap();
    }
    play(&mut save, r"note 'a b' c\ d");
    assert_eq!(said(&save), story_and(&[r"note 'a b' c\ d"]));
}

#[test]
fn the_last_word_of_a_line_may_hold_spaces() {
    for (line, word) in [
        ("", ""),
        ("import ", ""),
        ("import a", "a"),
        ("import \"my ga", "\"my ga"),
        ("import \"my games/\"pa", "\"my games/\"pa"),
        ("export md 'my é'", "'my é'"),
        ("import Zoë's", "Zoë's"),
    ] {
        assert_eq!(&line[last_word_start(line)..], word);
    }
}

#[test]
fn completion_offers_files_and_folders_in_any_case_and_hides_the_hidden() {
    let scratch = Scratch::holding(text_after(&STORY));
    play(&mut scratch.open(), "note one");
    // As macOS may spell it, with the accent apart.
    for name in ["._a.ron", "a.ron.lock", "Zoe\u{308} 1.ron"] {
        fs::write(scratch.beside(name), "").unwrap();
    }
    let folder = format!("{}{MAIN_SEPARATOR}", scratch.folder.path().display());
    let found = |quote: &str, start: &str| {
        let found = path_completions(&format!("{quote}{folder}{start}"));
        found.iter().map(|path| path.strip_prefix(&folder).unwrap()).join("|")
    };
    assert_eq!(found("", ""), format!("a.ron|backups{MAIN_SEPARATOR}|Zoe\u{308} 1.ron"));
    assert_eq!([found("\"", "zoë "), found("'", "ZOË")], ["Zoe\u{308} 1.ron"; 2]);
    assert_eq!([found("", "."), found("", "none/")], ["._a.ron", ""]);
}
