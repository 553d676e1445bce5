//! Disks that cannot lock or sync, and what Windows does with a file that is open.

use super::seam::refuse;
use super::*;
use crate::save::volume::{Feature, UNSUPPORTED};

/// An append with its backup, a rewrite, and a new file in a new folder. Gives the notice.
fn everything_is_saved() -> String {
    let scratch = Scratch::holding(text_after(&STORY));
    let mut save = scratch.open();
    save.lock().unwrap();
    let notice = save.notice().unwrap();
    play(&mut save, "note one");
    save.rename(crate::engine::Name::ours("New")).unwrap();
    assert_eq!(scratch.backups().len(), 2);
    save.move_to(&scratch.beside("new/b.ron")).unwrap();
    play(&mut save, "note two");
    assert_eq!(said(&Save::open(save.path()).unwrap()), story_and(&["note one", "note two"]));
    // A notice is shown when it changes.
    assert_eq!(save.notice(), Some(notice.clone()));
    notice
}

#[test]
fn play_goes_on_without_a_lock_or_a_sync_and_says_which() {
    for code in UNSUPPORTED {
        refuse(&[(Feature::Lock, code)]);
        assert!(everything_is_saved().contains("no locks, so"));
        refuse(&[(Feature::FullSync, code)]);
        assert!(everything_is_saved().starts_with("This disk cannot confirm writes"));
        refuse(&[
            (Feature::Lock, code),
            (Feature::FullSync, code),
            #[cfg(unix)]
            (Feature::PlainSync, code),
        ]);
        assert!(everything_is_saved().contains("no locks and cannot confirm writes"));
    }
}

#[test]
fn without_a_lock_a_second_writer_still_overwrites_nothing() {
    refuse(&[(Feature::Lock, UNSUPPORTED[1])]);
    let scratch = Scratch::holding(text_after(&STORY));
    let (mut first, mut second) = (scratch.open(), scratch.open());
    play(&mut first, "note first");
    assert!(refusal(&mut second, "note second").contains("changed, moved or removed"));
    assert_eq!(said(&scratch.open()), story_and(&["note first"]));
}

#[cfg(unix)]
#[test]
fn a_sync_that_is_on_offer_is_used_and_must_work() {
    let full = rustix::io::Errno::NOSPC.raw_os_error();
    let plain_fails = [(Feature::FullSync, UNSUPPORTED[0]), (Feature::PlainSync, full)];
    for refused in [&plain_fails[..], &[(Feature::FullSync, full)], &[(Feature::Lock, full)]] {
        refuse(&[]);
        let scratch = Scratch::holding(text_after(&STORY));
        refuse(refused);
        assert!(refusal(&mut scratch.open(), "note one").contains("the disk is full"), "{refused:?}");
        assert_eq!(said(&scratch.open()), STORY);
    }
}

#[test]
fn a_reader_does_not_stand_in_the_way_of_a_rewrite_or_the_archive() {
    let scratch = Scratch::holding(text_after(&STORY).replace('\n', "\r\n"));
    let (watching, mut save) = (scratch.open(), scratch.open());
    play(&mut save, "note one");
    let archived = crate::save::Folder(scratch.beside("")).archive(save).unwrap();
    assert_eq!(said(&Save::open(&archived).unwrap()), story_and(&["note one"]));
    assert_eq!(said(&watching), STORY);
}

#[test]
fn a_busy_file_is_tried_again_and_any_other_fault_is_not() {
    use std::io::ErrorKind::{NotFound, ResourceBusy};
    let mut faults = [ResourceBusy, ResourceBusy, NotFound, ResourceBusy].into_iter();
    let ended =
        crate::save::volume::retry_while_busy(|| faults.next().map_or(Ok(()), |kind| Err(kind.into())));
    assert_eq!((ended.unwrap_err().kind(), faults.len()), (NotFound, 1));
}

#[cfg(windows)]
#[test]
fn a_file_that_another_program_holds_is_refused_until_it_lets_go() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;
    const SHARE_WRITE: u32 = 2;
    // The first keeps an append out, and the second only a rewrite.
    for (shared, ending) in [(SHARE_READ, "\n"), (SHARE_READ | SHARE_WRITE, "\r\n")] {
        let scratch = Scratch::holding(text_after(&STORY).replace('\n', ending));
        let (before, mut save) = (scratch.bytes(), scratch.open());
        let held = fs::File::options().read(true).share_mode(shared).open(&scratch.path).unwrap();
        assert!(refusal(&mut save, "note one").contains("another program has it open"));
        assert_eq!(scratch.bytes(), before);
        drop(held);
        play(&mut save, "note two");
        assert_eq!(said(&scratch.open()), story_and(&["note two"]));
    }
}
