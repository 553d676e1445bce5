//! Plays the files of `cases/`. They are read as the test runs, so a new case needs no build.
//!
//! A case starts with `[WHERE] title`, and goes on in the language of `campaign/testing/script.rs`.
//! WHERE is `off` or `map` for the duel of `effects.rs` with no map or in its room, `both` for each
//! in turn, and `new` for an empty campaign. There are four more steps:
//!
//! - `Vex: EFFECTS` grants Vex a feature called Gift, and `Raider: EFFECTS` the Raider one called Trait.
//! - `> LINE # WORDS` must print those words, and `> LINE # not WORDS` must not.
//! - `% LINE # hit 55` must have that chance, in per cent.
//! - `~ WORDS` must be on the screen, and `~ not WORDS` must not.

use std::panic::{AssertUnwindSafe, catch_unwind};

use itertools::Itertools;

use super::effects::ROOM;
use super::{after, assert_chance, duel};
use crate::campaign::testing::TestCampaign;

fn read(file: &str) -> String {
    std::fs::read_to_string(format!("src/games/ashfall/tests/cases/{file}.txt")).unwrap()
}

fn assert_holds(text: &str, words: &str, step: &str) {
    let holds =
        words.strip_prefix("not ").map_or_else(|| text.contains(words), |words| !text.contains(words));
    assert!(holds, "`{step}` gave\n{text}");
}

fn take(game: &mut TestCampaign, step: &str) {
    let (mark, rest) = step.split_once(' ').unwrap_or((step, ""));
    match (mark, rest.rsplit_once(" # ")) {
        ("Vex:", _) => game.play(&format!("feature Gift {rest}\ngrant Vex Gift")),
        ("Raider:", _) => game.play(&format!("feature Trait {rest}\ngrant Raider Trait")),
        (">", Some((line, words))) => assert_holds(&game.said(line), words, step),
        ("%", Some((line, odds))) => {
            let (outcome, percent) = odds.rsplit_once(' ').unwrap();
            assert_chance(game, line, outcome, percent.parse::<f64>().unwrap() / 100.0);
        }
        ("~", _) => assert_holds(&game.shown().split(' ').filter(|it| !it.is_empty()).join(" "), rest, step),
        _ => game.play(step),
    }
}

fn play(file: &str) {
    let (text, mut faults) = (read(file), Vec::new());
    for case in text.split("\n[").skip(1) {
        let (title, steps) = case.split_once('\n').unwrap();
        let tables = match title.split_once(']').unwrap().0 {
            "new" => vec![("", after(""))],
            "off" => vec![("", duel(""))],
            "map" => vec![("", duel(ROOM))],
            "both" => vec![(" off the map", duel("")), (" on the map", duel(ROOM))],
            other => panic!("no case is played at `{other}`"),
        };
        for (place, mut game) in tables {
            let mut fails = |step: &&str| catch_unwind(AssertUnwindSafe(|| take(&mut game, step))).is_err();
            faults.extend(steps.lines().find(&mut fails).map(|step| format!("[{title}{place}: {step}")));
        }
    }
    assert!(faults.is_empty(), "{} failed:\n{}", faults.len(), faults.join("\n"));
}

macro_rules! files {
    ($($(#[$gate:meta])* $name:ident),*) => {$(
        $(#[$gate])*
        #[test]
        fn $name() {
            play(stringify!($name));
        }
    )*};
}

files! {
    standing,
    knacks,
    steps,
    moments,
    circumstances,
    turn,
    #[cfg(feature = "ashfall-book")]
    book_words,
    #[cfg(feature = "ashfall-book")]
    conditions,
    #[cfg(feature = "ashfall-book")]
    findings,
    #[cfg(feature = "ashfall-book")]
    worked
}
