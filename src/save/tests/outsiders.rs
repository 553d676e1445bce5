//! Other programs, and other Fireboxes, at the same file.

use std::time::SystemTime;

use super::*;

#[test]
fn a_file_changed_while_open_is_not_written_to_and_play_goes_on_elsewhere() {
    let changes: [fn(&Scratch); 5] = [
        |scratch| fs::remove_file(&scratch.path).unwrap(),
        |scratch| fs::rename(&scratch.path, scratch.beside("moved.ron")).unwrap(),
        |scratch| fs::write(&scratch.path, text_after(&[])).unwrap(),
        // As an editor or a syncing service saves: in another file, here of the same length and time.
        |scratch| {
            let edited = String::from_utf8(scratch.bytes()).unwrap().replace("A test", "A text");
            fs::write(scratch.beside("swap"), edited).unwrap();
            let swap = fs::File::options().write(true).open(scratch.beside("swap")).unwrap();
            swap.set_modified(scratch.path.metadata().unwrap().modified().unwrap()).unwrap();
            drop(swap);
            fs::rename(scratch.beside("swap"), &scratch.path).unwrap();
        },
        // In place and at the same length. A real edit does not come within the same clock tick.
        |scratch| {
            let edited = String::from_utf8(scratch.bytes()).unwrap().replace("A test", "A text");
            fs::write(&scratch.path, edited).unwrap();
            let file = fs::File::options().write(true).open(&scratch.path).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        },
    ];
    for (change, ending) in itertools::iproduct!(changes, ["\n", "\r\n"]) {
        let scratch = Scratch::holding(text_after(&STORY).replace('\n', ending));
        let mut save = scratch.open();
        save.lock().unwrap();
        change(&scratch);
        let before = scratch.files();
        assert!(refusal(&mut save, "note lost").contains("changed, moved or removed"));
        assert_eq!(scratch.files(), before);
        save.move_to(&scratch.beside("b.ron")).unwrap();
        play(&mut save, "note kept");
        assert_eq!(said(&Save::open(&scratch.beside("b.ron")).unwrap()), story_and(&["note kept"]));
    }
}

#[test]
fn a_file_that_is_touched_or_replaced_by_the_same_bytes_is_the_same_save() {
    let changes: [fn(&Scratch); 2] = [
        |scratch| {
            let file = fs::File::options().write(true).open(&scratch.path).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        },
        |scratch| {
            fs::copy(&scratch.path, scratch.beside("swap")).unwrap();
            fs::rename(scratch.beside("swap"), &scratch.path).unwrap();
        },
    ];
    // Longer than one piece of the digest.
    let text = text_after(&STORY).replacen('\n', &format!("\n// {}\n", "x".repeat(70_000)), 1);
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        [wide, format!("\u{feff}{text}").into(), text.replace('\n', "\r\n").into(), text.into_bytes()];
    for (change, text) in itertools::iproduct!(changes, texts) {
        let scratch = Scratch::holding(text);
        let mut save = scratch.open();
        let notes = ["note one", "note two", "note three"];
        for note in notes {
            change(&scratch);
            play(&mut save, note);
        }
        assert_eq!(said(&scratch.open()), story_and(&notes));
    }
}

#[test]
fn reloading_after_a_conflict_keeps_the_moves_that_the_file_has_lost() {
    let scratch = Scratch::holding(text_after(&STORY));
    let mut save = scratch.open();
    play(&mut save, "note here");
    let (ours, theirs) = (scratch.bytes(), text_after(&story_and(&["note there"])));
    fs::write(&scratch.path, &theirs).unwrap();

    fs::rename(scratch.beside("backups"), scratch.beside("away")).unwrap();
    fs::write(scratch.beside("backups"), "a file in the way").unwrap();
    assert!(matches!(save.reload().unwrap_err().fault, Fault::NotKept(_)));
    assert_eq!(said(&save), story_and(&["note here"]));

    fs::remove_file(scratch.beside("backups")).unwrap();
    save.reload().unwrap();
    assert_eq!((scratch.backups(), scratch.bytes()), (vec![ours], theirs.into_bytes()));
    assert!(scratch.beside("backups/a.ron/0001-kept.ron").exists());
    save.reload().unwrap();
    assert_eq!(scratch.backups().len(), 1);
}

#[test]
fn a_removed_file_or_folder_can_be_saved_again_under_its_own_name() {
    for remove in [
        |path: &Path| fs::remove_file(path),
        // On Windows the lock keeps its folder.
        #[cfg(unix)]
        |path: &Path| fs::remove_dir_all(path.parent().unwrap()),
    ] {
        let scratch = Scratch::holding(text_after(&STORY));
        let mut save = scratch.open();
        save.lock().unwrap();
        remove(&scratch.path).unwrap();
        assert!(matches!(save.reload().unwrap_err().fault, Fault::Missing));
        save.move_to(&scratch.path).unwrap();
        assert!(matches!(scratch.open().lock().unwrap_err().fault, Fault::Locked));
        assert_eq!(said(&scratch.open()), STORY);
    }
}

#[test]
fn reloading_takes_up_an_edit_and_keeps_the_lock() {
    let scratch = Scratch::holding(text_after(&STORY));
    let mut save = scratch.open();
    play(&mut save, "note one");
    fs::write(&scratch.path, text_after(&["note other"])).unwrap();
    save.reload().unwrap();
    assert!(matches!(scratch.open().lock().unwrap_err().fault, Fault::Locked));
    play(&mut save, "note two");
    assert_eq!(said(&scratch.open()), ["note other", "note two"]);
}

#[test]
fn a_second_writer_is_refused_even_after_the_first_has_left() {
    let scratch = Scratch::holding(text_after(&STORY));
    let (mut first, mut second) = (scratch.open(), scratch.open());
    play(&mut first, "note first");
    assert!(refusal(&mut second, "note second").contains("open in another Firebox"));
    assert!(matches!(second.reload().unwrap_err().fault, Fault::Locked));
    drop(first);
    assert!(refusal(&mut second, "note second").contains("changed"));
    second.reload().unwrap();
    play(&mut second, "note second");
    assert_eq!(said(&scratch.open()), story_and(&["note first", "note second"]));
}

#[cfg(windows)]
#[test]
fn the_lock_file_cannot_be_removed_while_it_is_held() {
    let scratch = Scratch::holding(text_after(&STORY));
    let mut save = scratch.open();
    save.lock().unwrap();
    assert!(crate::save::volume::is_busy(&fs::remove_file(scratch.beside("a.ron.lock")).unwrap_err()));
    assert!(matches!(scratch.open().lock().unwrap_err().fault, Fault::Locked));
}

#[cfg(unix)]
#[test]
fn removing_the_lock_file_does_not_make_two_writers() {
    let scratch = Scratch::holding(text_after(&STORY));
    let (mut first, mut second) = (scratch.open(), scratch.open());
    first.lock().unwrap();
    fs::remove_file(scratch.beside("a.ron.lock")).unwrap();
    second.lock().unwrap();
    assert!(refusal(&mut first, "note first").contains("open in another Firebox"));
    drop(first);
    assert!(matches!(scratch.open().lock().unwrap_err().fault, Fault::Locked));
}

#[test]
fn a_reader_beside_a_busy_writer_always_finds_a_sound_save() {
    let scratch = Scratch::holding(text_after(&[]));
    let mut writer = scratch.open();
    std::thread::scope(|scope| {
        let writing = scope.spawn(move || (0..300).for_each(|_| play(&mut writer, "note more")));
        let mut seen = 0;
        while !writing.is_finished() {
            let reader = scratch.open();
            assert!(reader.campaign().standing() >= seen);
            seen = reader.campaign().standing();
        }
    });
    assert_eq!(said(&scratch.open()).len(), 300);
}

#[test]
fn questions_and_refusals_write_nothing() {
    let clean = text_after(&STORY);
    for text in [clean.replace('\n', "\r\n"), clean.replace("\n])\n", "\n(at"), clean] {
        let scratch = Scratch::holding(text);
        let (before, mut save) = (scratch.files(), scratch.open());
        ["get Zoë structure", "log", "# a comment", ""].iter().for_each(|line| play(&mut save, line));
        ["nonsense", "redo", "set Zoë structure 99"].iter().for_each(|line| drop(refusal(&mut save, line)));
        assert_eq!(scratch.files(), before);
    }
}
