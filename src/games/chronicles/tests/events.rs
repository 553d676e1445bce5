//! What the log makes of events: headings, the recap, and what the players read.

use itertools::Itertools;

use super::{assert_has, pair_state, run};
use crate::engine::{Event, EventKind, Mark};

const WIZARD: &str = "set Ada spellcasting 3\n learn Ada fireball";

fn marked(events: &[Event], marks: &[Mark]) -> Vec<String> {
    let marked = events.iter().filter(|event| event.mark.is_some_and(|mark| marks.contains(&mark)));
    marked.map(Event::to_string).collect()
}

fn for_players(events: &[Event]) -> String {
    events.iter().filter_map(|event| event.for_players(&Default::default())).join("\n")
}

#[test]
fn potential_and_whose_turn_it_is_are_bookkeeping_and_never_headings() {
    let script = "potential fire 4\n fight\n cast fireball at Guard\n next\n next\n next";
    let events = run(&mut pair_state(WIZARD), script);
    assert_eq!(marked(&events, &[Mark::Chapter, Mark::Round]), ["A fight begins", "Round 1", "Round 2"]);
    for text in ["Natural Fire Potential: 0 → 4", "Fire Potential 4 → 2", "Party to act", "Foes to act"] {
        let event = events.iter().find(|event| event.to_string() == text).expect(text);
        assert_eq!((event.kind, event.mark), (EventKind::Bookkeeping, None), "{text}");
    }
}

#[test]
fn falls_loot_and_levels_are_milestones() {
    let script = "damage Guard 13 magic\n damage Guard 12 magic\n do pick-up at Guard item=short-sword
        earn Ada 5s\n level-up Ada\n damage Guard 25 magic";
    let expected = [
        "Guard: falls unconscious",
        "Ada: takes short-sword from Guard",
        "Ada: gains 5 silver · has 5 silver",
        "Ada: reaches level 2: 6 skill points to spend",
        "Guard: is overkilled: 25 damage in one turn",
    ];
    assert_eq!(marked(&run(&mut pair_state("pause"), script), &[Mark::Milestone]), expected);
}

#[test]
fn the_players_read_their_own_armour_and_not_a_foes() {
    let told = |line| for_players(&run(&mut pair_state("fight"), line));
    assert_has(told("damage Ada 5"), "takes 3 = 5 hit - 2 armour · 25 → 22");
    assert_eq!(told("damage Guard 5"), "Guard: faces pierce 0\nGuard: takes 3");
    assert_eq!(told("damage Guard 2"), "Guard: faces pierce 0\nGuard: is unharmed");
}

#[test]
fn an_action_at_someone_hidden_is_secret_until_it_is_finished() {
    let mut game = pair_state("add Hush npc hidden\n fight");
    assert_eq!(for_players(&run(&mut game, "attack Hush pay=1")), "");
    let finish = run(&mut game, "continue");
    assert_has(finish.iter().join("\n"), "finish short sword cut at Hush");
    assert_eq!(for_players(&finish), "");
}

#[test]
fn someone_hidden_who_is_caught_in_an_area_does_not_hide_the_spell() {
    let mut game = pair_state(&format!("{WIZARD}\n add Hush npc hidden\n potential fire 4\n fight"));
    let events = run(&mut game, "cast fireball Hush at Guard");
    assert_has(events.iter().join("\n"), "fireball at Guard, and Hush");
    assert_has(for_players(&events), "Ada: pays 4 AP: fireball at Guard · 0 left");
    assert!(!for_players(&events).contains("Hush"));
}

#[test]
fn an_ambush_by_hidden_foes_is_secret() {
    let told = for_players(&run(&mut pair_state("hide Guard"), "fight ambush first=foes\n pass\n pass"));
    assert!(!["Ambush", "Foes", "enemy"].iter().any(|word| told.contains(word)), "{told}");
}
