//! kill -9 at random moments: in a backup, a rewrite or an append.

use std::fs;
use std::io::{BufRead, Read};
use std::time::Duration;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::home::{Home, done};

const KILLS_PER_CAMPAIGN: usize = 10;

#[derive(Debug, Default)]
struct Tally {
    kills: usize,
    answered: usize,
    before_any_answer: usize,
    saved_but_unanswered: usize,
}

/// `notes` is what the save holds, before and after.
fn kill_once(home: &Home, notes: &mut Vec<String>, tally: &mut Tally, chance: &mut ChaCha8Rng) {
    let sent = (0..40).map(|index| format!("<{}.{index}>", tally.kills)).collect_vec();
    // Some entries span several of the disk's blocks.
    let lines = sent.iter().enumerate().map(|(index, note)| {
        format!("note {note} {}\n", "x".repeat(if index % 16 == tally.kills % 16 { 3_000 } else { 1 }))
    });
    // The first answer says that the save is open, so that no kill is wasted on starting up.
    let (mut child, mut output) = home.start(&format!("get phase\n{}", lines.format("")));
    // Half of the kills aim at the first write, with its backup, and half at a later one.
    let (awaited, longest) =
        if chance.random_bool(0.5) { (0, 0.015) } else { (chance.random_range(1..10), 0.002) };
    let mut printed = String::new();
    (0..awaited).for_each(|_| drop(output.read_line(&mut printed)));
    std::thread::sleep(Duration::from_secs_f64(longest * chance.random::<f64>()));
    child.kill().unwrap();
    child.wait().unwrap();

    output.read_to_string(&mut printed).unwrap();
    let answered = sent.iter().take_while(|note| printed.contains(*note)).count();
    let found = home.notes();
    let saved = found.len().saturating_sub(notes.len());
    assert!(saved == answered || saved == answered + 1, "{answered} answered, {saved} saved: {tally:?}");
    notes.extend_from_slice(&sent[..saved]);
    assert_eq!(found, *notes);
    tally.kills += 1;
    tally.answered += answered;
    tally.before_any_answer += usize::from(answered == 0);
    tally.saved_but_unanswered += saved - answered;
}

fn kill(times: usize) {
    let (mut chance, mut tally) = (ChaCha8Rng::seed_from_u64(9), Tally::default());
    while tally.kills < times {
        let (home, mut notes) = (Home::with_campaign(), Vec::new());
        for _ in 0..KILLS_PER_CAMPAIGN {
            if chance.random_bool(0.3) {
                // As an editor might leave it, so that the next write is a rewrite.
                fs::write(home.save(), fs::read(home.save()).unwrap().trim_ascii_end()).unwrap();
            }
            kill_once(&home, &mut notes, &mut tally, &mut chance);
        }
        done(&home.run(&["note last"]));
        for backup in fs::read_dir(home.path().join("backups/a.ron")).into_iter().flatten() {
            let backup = backup.unwrap().path();
            assert_eq!(backup.extension().unwrap(), "ron", "a draft was left behind");
            done(&home.firebox(&["run"]).arg(backup).arg("get phase").output().unwrap());
        }
    }
    println!("{tally:?}");
    assert!(tally.answered > 0);
}

#[test]
fn no_answered_entry_is_lost() {
    kill(200);
}

#[test]
#[ignore = "long: for the figures in docs/trust.md"]
fn no_answered_entry_is_lost_in_many_kills() {
    kill(600);
}
