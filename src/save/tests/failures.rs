//! Every step that changes the disk, failed in turn.

use itertools::iproduct;

use super::seam::{Plan, under};
use super::*;
use crate::engine::Name;
use crate::save::disk::DiskCall;

pub fn plans(steps: &[DiskCall]) -> impl Iterator<Item = Plan> + use<> {
    iproduct!(0..steps.len(), [1, 2, 3, usize::MAX], [false, true]).map(|(at, count, late)| Plan {
        at,
        count,
        late,
    })
}

/// `prepare` gives a save that holds the story, ready for one more line.
fn fail_each_step_of_a_move(prepare: impl Fn() -> (Scratch, Save)) {
    let (_scratch, mut save) = prepare();
    let (_, steps) = under(Plan::SOUND, || play(&mut save, "note new"));
    for plan in plans(&steps) {
        let (scratch, mut save) = prepare();
        let before = scratch.bytes();
        let (ran, tried) = under(plan, || save.run("note new", DiceSupply::Program));
        let place = format!("{plan:?} in {tried:?}: {ran:?}");
        let (shown, on_disk) = (said(&save), said(&scratch.open()));
        assert_eq!(shown, story_and(if ran.is_ok() { &["note new"] } else { &[] }), "{place}");
        assert!(on_disk == STORY || on_disk == story_and(&["note new"]), "{place}");
        // No real rename both happens and fails, but even that must lose nothing.
        let may_differ = place.contains("may hold it") || plan.late && steps[plan.at] == DiskCall::Rename;
        assert!(may_differ || on_disk == shown && (ran.is_ok() || scratch.bytes() == before), "{place}");
        for backup in super::super::backups(&scratch.path) {
            assert!(said(&Save::open(&backup.path).unwrap()).len() <= STORY.len(), "{place}");
        }

        // The disk is well again. Play goes on here, or failing that elsewhere.
        if save.run("note later", DiceSupply::Program).is_err() {
            assert!(may_differ, "{place}");
            save.move_to(&scratch.beside("elsewhere.ron")).unwrap();
            play(&mut save, "note later");
        }
        assert_eq!(said(&Save::open(save.path()).unwrap()), [shown, vec!["note later".to_owned()]].concat());
    }
    println!("{} faults in {steps:?}", plans(&steps).count());
}

fn opened(text: &str) -> (Scratch, Save) {
    let scratch = Scratch::holding(text);
    let save = scratch.open();
    (scratch, save)
}

#[test]
fn in_an_append() {
    let text = text_after(&STORY[..2]);
    fail_each_step_of_a_move(|| {
        let (scratch, mut save) = opened(&text);
        play(&mut save, STORY[2]);
        (scratch, save)
    });
}

#[test]
fn in_the_first_append_with_its_backup_and_rotation() {
    let text = text_after(&STORY);
    fail_each_step_of_a_move(|| {
        let (scratch, save) = opened(&text);
        fs::create_dir_all(scratch.beside("backups/a.ron")).unwrap();
        (1..=4)
            .for_each(|old| fs::write(scratch.beside(&format!("backups/a.ron/{old}.ron")), &text).unwrap());
        (scratch, save)
    });
}

#[test]
fn in_the_rewrite_of_an_edited_file() {
    let text = text_after(&STORY).replace('\n', "\r\n");
    fail_each_step_of_a_move(|| opened(&text));
}

#[test]
fn in_the_rewrite_of_a_torn_file() {
    let text = text_after(&STORY).replace("\n])\n", "\n(at:\"20");
    fail_each_step_of_a_move(|| opened(&text));
}

#[test]
fn in_a_change_of_title() {
    let text = text_after(&STORY);
    let (_scratch, mut save) = opened(&text);
    let (_, steps) = under(Plan::SOUND, || save.rename(Name::ours("New")).unwrap());
    for plan in plans(&steps) {
        let (scratch, mut save) = opened(&text);
        assert!(under(plan, || save.rename(Name::ours("New"))).0.is_err(), "{plan:?}");
        assert_eq!(save.campaign().header().title.as_str(), "A test");
        let now = String::from_utf8(scratch.bytes()).unwrap();
        assert!(now == text || now == text.replace("A test", "New"), "{plan:?}");
    }
    println!("{} faults in {steps:?}", plans(&steps).count());
}

/// Creating, restoring and recovering make their files in the same way.
#[test]
fn in_saving_elsewhere() {
    let text = text_after(&STORY);
    let (scratch, mut save) = opened(&text);
    let (_, steps) = under(Plan::SOUND, || save.move_to(&scratch.beside("new/b.ron")).unwrap());
    for plan in plans(&steps) {
        let (scratch, mut save) = opened(&text);
        assert!(under(plan, || save.move_to(&scratch.beside("new/b.ron"))).0.is_err(), "{plan:?}");
        assert!(scratch.files().values().all(|file| file == text.as_bytes()), "{plan:?}");
        play(&mut save, "note still here");
        assert_eq!(said(&scratch.open()), story_and(&["note still here"]));
    }
    println!("{} faults in {steps:?}", plans(&steps).count());
}

/// A kill cannot show a missing sync, since the system still has the bytes. The order can.
#[test]
fn everything_is_synced_before_it_is_relied_on() {
    use DiskCall::*;
    let (_scratch, mut save) = opened(&text_after(&STORY).replace('\n', "\r\n"));
    let folders = [Create, SyncFolder, SyncFolder].as_slice();
    let file = [Create, Write, Sync, Rename, SyncFolder].as_slice();
    assert_eq!(under(Plan::SOUND, || play(&mut save, "note one")).1, [folders, file, file].concat());
    assert_eq!(under(Plan::SOUND, || play(&mut save, "note two")).1, [Write, Sync]);
}

#[test]
fn a_rewrite_that_keeps_failing_makes_one_backup() {
    let (scratch, mut save) = opened(&text_after(&STORY).replace('\n', "\r\n"));
    // The first eight steps are the backup's.
    for at in [9, 1, 1] {
        let (why, _) = under(Plan { at, count: 1, late: false }, || refusal(&mut save, "note new"));
        assert!(why.contains("Not saved") && why.contains("the disk is full"), "{why}");
    }
    assert_eq!(scratch.backups().len(), 1);
}
