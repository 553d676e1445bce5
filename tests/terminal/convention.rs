//! The convention table: a scenario for strangers, against the clock, and the tutorial.

use std::fs;

use jiff::{SignedDuration, Timestamp};

use crate::pty::{ENTER, Pty, firebox};

const TABLE: &str = "the-night-mail.ron";

#[test]
fn strangers_play_a_slot_and_the_next_table_starts_fresh() {
    let home = tempfile::tempdir().unwrap();
    let mut pty = Pty::start(home.path(), &[]);
    pty.sees("Run a scenario").keys("jjj\r").sees("The Night Mail").sees("75 minutes").keys(ENTER);
    pty.sees("Pick your characters").keys(ENTER).sees("Green Steam").keys("   \r");
    pty.sees("Begin: The Dead Letter Office").keys(ENTER).sees("0 of 10").sees("0:00 of 1:15, next in 15m");
    pty.keys(ENTER).sees("Duchess rolls").keys(ENTER);
    pty.keys("mtimer\r1\r").sees("Time!").keys("mtimer\r0\r").loses("Time!");
    pty.keys("112222\r")
        .sees("Bruiser rolls")
        .keys(ENTER)
        .sees("Bruiser has a Setback: 1 damage")
        .sees("Bruiser ●●●●●○");
    pty.kill();

    // The laptop was off for twenty minutes, and the slot ran on.
    let save = fs::read_to_string(home.path().join(TABLE)).unwrap();
    let started = save.split("started:\"").nth(1).and_then(|rest| rest.split('"').next()).unwrap();
    let earlier = started.parse::<Timestamp>().unwrap().checked_sub(SignedDuration::from_mins(20)).unwrap();
    fs::write(home.path().join(TABLE), save.replace(started, &earlier.to_string())).unwrap();
    let mut pty = Pty::start(home.path(), &[]);
    pty.sees("Continue").keys(ENTER).sees("0:20 of 1:15, 5 min behind");

    pty.keys("HSpark\tNoor\r").sees("Spark joins the party");
    pty.keys("mbench\rDuchess\r").sees("Duchess is benched");
    pty.keys("mspotlight\r").sees("Duchess: 1 turn").sees("Bruiser: 1 turn").sees("Noor: 0 turns").keys("q");

    pty.keys("q")
        .sees("Continue")
        .keys("jjjj\r")
        .sees("Which scenario?")
        .keys(ENTER)
        .sees("Pick your characters");
    pty.keys("qq").ends();
    let both = firebox(home.path(), &["compare", TABLE, "the-night-mail-2.ron"]);
    let standing = both.lines().find(|row| row.starts_with("Standing")).unwrap();
    assert_eq!(standing.split_whitespace().collect::<Vec<_>>().join(" "), "Standing 4 of 4 0 of 0");
    assert!(both.contains("The Night Mail, table 2") && both.contains("The Dead Letter Office, 1 of 5"));
    assert!(firebox(home.path(), &["check", TABLE]).contains("Typed dice (1)"));
}

#[test]
fn the_tutorial_is_played_to_its_end_by_doing_as_it_says() {
    let home = tempfile::tempdir().unwrap();
    let mut pty = Pty::start(home.path(), &[]);
    pty.sees("Tutorial").keys(ENTER);
    for (number, keys) in (1..).zip(["\r", "\r", "112233\r", "u", "p\r", "\r", ""]) {
        pty.sees(&format!(" {number} of 7 ")).keys(keys);
    }
    pty.sees("Play on").keys("qq").ends();
    assert!(firebox(home.path(), &["export", "tutorial.ron"]).contains("The Bridge of Knives is overcome"));
}
