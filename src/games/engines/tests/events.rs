//! What the log makes of play: headings, the recap, and what the players may read.

use itertools::Itertools;

use super::played;
use crate::engine::{Event, EventKind, Mark};

const ADA: &str = "add Ada type=steam colour=red";

/// The kind and mark of the one event that has these words.
#[track_caller]
fn sort_of(events: &[Event], words: &str) -> (EventKind, Option<Mark>) {
    let event = events.iter().filter(|event| event.to_string().contains(words)).exactly_one().ok().unwrap();
    (event.kind, event.mark)
}

fn marked(events: &[Event], mark: Mark) -> Vec<String> {
    events.iter().filter(|event| event.mark == Some(mark)).map(ToString::to_string).collect()
}

fn for_players(events: &[Event]) -> Vec<String> {
    events
        .iter()
        .filter_map(|event| event.for_players(&Default::default()))
        .map(|told| told.to_string())
        .collect()
}

#[test]
fn neither_the_oracle_nor_advice_begins_a_chapter() {
    let (_, events) = played("solo seed=7\nroute left\noracle Is it safe?\nadvice yes\nadvice");
    assert_eq!(sort_of(&events, "Is it safe?"), (EventKind::Story, None));
    assert_eq!(sort_of(&events, "Oracle: "), (EventKind::Story, None));
    assert_eq!(sort_of(&events, "Advice is on"), (EventKind::Bookkeeping, None));
    assert_eq!(sort_of(&events, "Advice is off"), (EventKind::Bookkeeping, None));
    let chapters = marked(&events, Mark::Chapter);
    // The first is the premise of the long line, which was not taken.
    let heads = chapters.iter().skip(1).filter_map(|chapter| chapter.split(':').next());
    assert_eq!(heads.collect_vec(), ["Solo descent", "Problem 1"]);
}

#[test]
fn a_problem_overcome_and_the_end_of_the_descent_are_milestones() {
    let (_, events) = played(&format!("{ADA}\nproblem Thorns length=10\nset filled 10\nend"));
    assert_eq!(marked(&events, Mark::Chapter), ["Problem 1: Thorns, 10 spaces"]);
    assert_eq!(
        marked(&events, Mark::Milestone),
        ["Thorns is overcome, in 0 Turns", "The descent ends: 1 Problem in 0 Turns"]
    );
}

#[test]
fn the_story_of_a_solo_descent_ends_with_its_fate_and_score() {
    let start = format!("{ADA}\nsolo easy seed=7\nroute left\nset length 1\nset filled 1");
    let (_, events) =
        played(&format!("{start}\ndowntime skip\nroute left\nset jacks 0\nset Ada structure 0"));
    for words in ["no jack left", "Wrecked in", "Score 50 = "] {
        assert_eq!(sort_of(&events, words), (EventKind::Result, Some(Mark::Milestone)), "{words}");
    }
}

#[test]
fn a_hidden_engine_leaves_no_trace() {
    let start = format!("{ADA}\nadd Hush type=diesel colour=green hidden\nrails Hush Ada");
    let (_, events) =
        played(&format!("{start}\nproblem Thorns length=10\nact boon\nset filled 10\ndowntime shed\nend"));
    let told = for_players(&events).join("\n");
    assert!(
        told.contains("Ada: Engine Shed") && !told.contains("Hush") && !told.contains("Dependable"),
        "{told}"
    );
}

#[test]
fn the_solo_gm_asks_nothing_about_a_hidden_engine() {
    let start = "add Hush hidden\nsolo seed=7\nroute left\nset jacks 1";
    let before = played(start).1.len();
    let (_, events) = played(&format!("{start}\nset Hush structure 0"));
    assert_eq!(sort_of(&events, "A jack is spent"), (EventKind::Bookkeeping, None));
    assert_eq!(for_players(&events[before..]), [""; 0]);
}

#[test]
fn the_structure_of_the_gms_engine_is_not_for_the_players() {
    let (_, events) =
        played(&format!("{ADA}\nadd Rival npc\nproblem length=10\nset filled 10\ndowntime shed"));
    let told = for_players(&events);
    let [.., own, rival] = told.as_slice() else { panic!("{told:?}") };
    assert!(own.ends_with(", Structure 6 → 6"), "{own}");
    assert!(rival.starts_with("Rival: Engine Shed") && !rival.contains("Structure"), "{rival}");
}
