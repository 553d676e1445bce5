//! Backups, restoring, recovery and a change of title.

use std::time::{Duration, SystemTime};

use itertools::Itertools;

use super::*;
use crate::engine::Name;
use crate::save::backups;

/// Plays one line as a sitting of its own, and dates the file to that day.
fn sit(scratch: &Scratch, day: u64) {
    play(&mut scratch.open(), "note again");
    let noon = SystemTime::UNIX_EPOCH + Duration::from_secs(day * 86_400 + 43_200);
    fs::File::options().write(true).open(&scratch.path).unwrap().set_modified(noon).unwrap();
}

#[test]
fn the_first_write_after_opening_takes_one_backup_and_the_folder_stays_tidy() {
    let text = text_after(&STORY);
    let scratch = Scratch::holding(&text);
    let mut save = scratch.open();
    play(&mut save, "note one");
    play(&mut save, "note two");
    drop(save);
    assert_eq!(scratch.backups(), [text.as_bytes()]);
    if cfg!(unix) {
        let files = scratch.files().into_keys().collect_vec();
        assert_eq!(files, [scratch.beside("a.ron"), scratch.beside("backups/a.ron/0001.ron")]);
    }
}

#[test]
fn rotation_keeps_the_three_latest_and_the_last_of_three_days() {
    let scratch = Scratch::holding(text_after(&[]));
    [1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4].into_iter().for_each(|day| sit(&scratch, day));
    let held = backups(&scratch.path).into_iter().map(|backup| {
        let day = backup.modified.duration_since(SystemTime::UNIX_EPOCH).unwrap().as_secs() / 86_400;
        (said(&Save::open(&backup.path).unwrap()).len(), day)
    });
    assert_eq!(held.collect_vec(), [(11, 4), (10, 4), (9, 4), (8, 4), (5, 3), (3, 2)]);
}

#[test]
fn what_a_rewrite_set_aside_and_other_peoples_files_never_rotate() {
    let edited = text_after(&STORY) + "// Remember the bridge.\n";
    let scratch = Scratch::holding(&edited);
    sit(&scratch, 1);
    fs::write(scratch.beside("backups/a.ron/mine.ron"), "mine").unwrap();
    (2..12).for_each(|day| sit(&scratch, day));
    assert_eq!(scratch.backups().len(), 7);
    assert_eq!(scratch.backups()[6], edited.as_bytes());
    assert!(scratch.beside("backups/a.ron/mine.ron").exists());
}

#[test]
fn with_no_place_for_backups_play_goes_on_but_nothing_is_rewritten() {
    let scratch = Scratch::holding(text_after(&STORY));
    fs::write(scratch.beside("backups"), "a file in the way").unwrap();
    let mut save = scratch.open();
    play(&mut save, "note one");
    assert!(save.notice().unwrap().contains("No backup"));
    let before = scratch.bytes();
    assert!(matches!(save.rename(Name::ours("New")).unwrap_err().fault, Fault::NoBackup(_)));
    assert_eq!(scratch.bytes(), before);
}

#[test]
fn a_backup_outlives_its_save_and_is_restored_without_overwriting() {
    let scratch = Scratch::holding(text_after(&STORY));
    sit(&scratch, 1);
    let (backup, before) = (backups(&scratch.path).remove(0), scratch.files());
    assert!(matches!(Save::restore(&backup.path, &scratch.path).err().unwrap().fault, Fault::Exists));
    assert_eq!(scratch.files(), before);

    fs::remove_file(&scratch.path).unwrap();
    assert_eq!(backups(&scratch.path).len(), 1);
    play(&mut Save::restore(&backup.path, &scratch.path).unwrap(), "note back");
    assert_eq!(said(&scratch.open()), story_and(&["note back"]));
}

#[test]
fn recovery_copies_what_precedes_the_damage() {
    let text = text_after(&story_and(&["undo", "set Zoë structure 2", "note last"]));
    let spoilers: [fn(&str) -> Vec<u8>; 4] = [
        |_| b"<<<<<<< HEAD".to_vec(),
        |line| line.as_bytes()[..line.len() - 2].to_vec(),
        |line| [b"(\xff", line.as_bytes()].concat(),
        |line| line.replacen("said:", "sad:", 1).into_bytes(),
    ];
    for (entry, spoil) in itertools::iproduct!(0..6, spoilers) {
        let lines = text.lines().enumerate();
        let lines = lines.map(|(at, line)| if at == entry + 2 { spoil(line) } else { line.into() });
        let damaged = lines.collect_vec().join(&b'\n');
        let scratch = Scratch::holding(&damaged);
        let fault = scratch.fault();
        assert!(matches!(fault, Fault::Damaged { line, .. } if line == entry + 3), "{entry}: {fault}");
        let copy = Save::recover(&scratch.path, &scratch.beside("b.ron")).unwrap();
        let expected = text.split_inclusive('\n').take(entry + 2).join("") + "])\n";
        assert_eq!(fs::read_to_string(copy.path()).unwrap(), expected);
        assert_eq!(scratch.bytes(), damaged);
    }
}

#[test]
fn recovery_leaves_out_all_of_an_entry_that_half_applies() {
    let text = text_after(&["note first", STORY[0]]).replace("last_id(0,1)", "last_id(7,1)");
    let scratch = Scratch::holding(text);
    let mut copy = Save::recover(&scratch.path, &scratch.beside("b.ron")).unwrap();
    play(&mut copy, STORY[0]);
    assert_eq!(said(&copy), ["note first", STORY[0]]);
}

#[test]
fn recovery_needs_a_header_of_our_format_and_a_free_name() {
    let text = text_after(&STORY);
    for (text, to, why) in [
        (text.replace("seed:", "sed:"), "b.ron", "line 2"),
        (text.replace("format: 2", "format: 3"), "b.ron", "format 3"),
        (text.clone(), "a.ron", "exists already"),
    ] {
        let scratch = Scratch::holding(&text);
        let fault = Save::recover(&scratch.path, &scratch.beside(to)).err().unwrap().to_string();
        assert!(fault.contains(why), "{fault}");
        assert_eq!(scratch.files().into_values().collect_vec(), [text.as_bytes()]);
    }
}

#[test]
fn a_new_title_keeps_the_history_and_the_lock() {
    let scratch = Scratch::holding(text_after(&story_and(&["undo"])));
    let mut save = scratch.open();
    save.rename(Name::ours("The \"Long\" 火")).unwrap();
    assert!(matches!(scratch.open().lock().unwrap_err().fault, Fault::Locked));
    play(&mut save, "redo");
    play(&mut save, &format!("export-scenario \"{}\"", scratch.beside("prepared.ron").display()));
    assert!(scratch.beside("prepared.ron").exists(), "the campaign lost its way to other files");
    for save in [save, scratch.open()] {
        assert_eq!(save.campaign().header().title.as_str(), "The \"Long\" 火");
        assert_eq!(said(&save), STORY);
    }
}

#[cfg(unix)]
#[test]
fn a_rewrite_keeps_a_link_and_the_files_privacy() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = Scratch::holding(text_after(&STORY).trim_end());
    fs::set_permissions(&scratch.path, fs::Permissions::from_mode(0o600)).unwrap();
    let link = scratch.beside("link.ron");
    symlink(&scratch.path, &link).unwrap();
    play(&mut Save::open(&link).unwrap(), "note one");
    assert!(link.is_symlink());
    assert_eq!(said(&scratch.open()), story_and(&["note one"]));
    for path in [&scratch.path, &backups(&link)[0].path] {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_save_that_has_been_emptied_is_still_known_by_its_backups() {
    let scratch = Scratch::holding(text_after(&STORY));
    sit(&scratch, 1);
    fs::write(&scratch.path, "").unwrap();
    assert!(crate::save::is_a_save(&scratch.path));
}
