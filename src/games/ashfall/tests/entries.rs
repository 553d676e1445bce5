//! Each ability and spell in play, and each talent and trait that does more than add a figure. The cases are in
//! `entries/`, one to a line: `ENTRY/CHOICES + WHAT IT NEEDS => STEP | STEP`.
//! Their figures are worked out from the book.

use std::panic::{AssertUnwindSafe, catch_unwind};

use itertools::Itertools;

use super::after;
use crate::campaign::testing::TestCampaign;
use crate::engine::Name;
use crate::games::ashfall::book::coverage::Part;
use crate::games::ashfall::book::effect::Running;
use crate::games::ashfall::building::Entry;

/// Vex is level 10, with +3 in everything: +7 with a sword that deals 1d10+3, DV 13, save DCs of 15, +7
/// initiative, Fortitude and Reflex, and +3 Will. With no Character Points to pay, no milestone comes.
const VEX: &str = "rule critical dice
    add Vex level=10 max-hp=100 might=16 agility=16 endurance=16 intellect=16 wisdom=16 presence=16 credits=500
    set Vex cp 0\nequip Vex sword";

/// The others are +2 on attacks, Fortitude and Reflex, but Foe attacks at +0, and its hits deal 10.
const TABLE: &str = "add Ann max-hp=100\nadd Foe npc dv=12 max-hp=200\nadd Mook npc dv=12 max-hp=5
    set Foe own-damage 10\ndamage Vex Ann 40 type=force";

const SLOTS: &str = "set Vex level 13\nset Vex hp 60\nfeature Slots [Slots(Full, 7)]\ngrant Vex Slots";

const MAP: &str = "map new 20 20\nput Vex C3\nput Ann C4\nput Foe D3\nput Mook D4";

fn cases(file: &str) -> Vec<(String, String)> {
    let path = format!("src/games/ashfall/tests/entries/{file}.txt");
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split_once(" => ").map(|(a, b)| (a.into(), b.into())).expect(line)).collect()
}

/// Besides a script's steps: `~ LINE # WORDS & WORDS` must say those words, `map` puts the four side by
/// side, `gun` gives Vex a 1d8 pistol, and `round` comes to the same turn again.
fn step(game: &mut TestCampaign, step: &str) {
    match (step, step.strip_prefix("~ ").and_then(|rest| rest.split_once(" # "))) {
        ("map", _) => game.play(MAP),
        ("gun", _) => game.play("equip Vex 9mm"),
        ("fists", _) => game.play("unequip Vex sword"),
        ("round", _) => game.play("*4 next"),
        (_, Some((line, words))) => {
            let said = game.said(line);
            assert!(words.split(" & ").all(|it| said.contains(it)), "`{line}` lacks \"{words}\": {said}");
        }
        _ => game.play(step),
    }
}

/// Each trigger of the entries is taken unasked. `slots` makes Vex a caster of level 13, and anything else
/// that is no entry is a line to run before the fight.
fn play(entries: &str, steps: &str) {
    let mut game = after(&format!("{VEX}\n{TABLE}"));
    for entry in entries.rsplit(" + ") {
        let (title, choices) = entry.split_once('/').unwrap_or((entry, ""));
        match Entry::named(&Name::ours(title)) {
            None if title == "slots" => game.play(SLOTS),
            None => game.play(entry),
            Some(Entry::Milestone(tree, milestone)) => invest(&mut game, &tree.name, milestone.at),
            Some(Entry::Mastery(path, _)) => {
                game.play(&format!("set Vex level 15\nforce take Vex \"{}\"\nset Vex hp 60", path.name));
                if !choices.is_empty() {
                    game.play(&format!("take Vex \"{title}\" {choices}"));
                }
            }
            Some(entry) if entry.is_earned() => {}
            Some(_) => game.play(&format!("force take Vex \"{title}\" {choices}")),
        }
        game.run(&format!("trigger Vex \"{title}\" always")).ok();
    }
    game.play("fight Vex Ann Foe Mook");
    steps.split(" | ").for_each(|it| step(&mut game, it));
}

/// Buys abilities that do nothing, in a tree that has been entered.
fn invest(game: &mut TestCampaign, tree: &Name, cp: i32) {
    game.play("set Vex cp 100");
    for number in 1.. {
        game.play(&format!("learn Vex Filler{number} tier=1 tree=\"{tree}\""));
        if game.said("get Vex cp").trim().parse::<i32>().unwrap() <= 100 - cp {
            break;
        }
    }
    game.play("set Vex level 10");
}

fn play_all(file: &str) {
    let fails = |(entries, steps): &(String, String)| {
        let fault = catch_unwind(AssertUnwindSafe(|| play(entries, steps))).err()?;
        Some(format!("{entries}: {}", fault.downcast_ref::<String>()?))
    };
    let faults = cases(file).iter().filter_map(fails).collect_vec();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn every_ability_and_spell_with_a_rule_has_a_case() {
    let all = ["arms", "powers", "crafts", "milestones", "spells"].into_iter().flat_map(cases).collect_vec();
    let subjects = all.iter().filter_map(|(entries, _)| entries.split(['/', '+']).next()).map(str::trim);
    let subjects = subjects.collect_vec();
    let entries = [Part::Trees, Part::Spells].into_iter().flat_map(Part::entries);
    let with_a_rule = entries.filter(|(.., it)| Running::of(it.effects()) != Running::Story);
    let missing = with_a_rule.map(|(_, name, _)| name).filter(|name| !subjects.contains(&name.as_str()));
    assert_eq!(missing.map(|name| name.to_string()).collect_vec(), [""; 0]);
}

#[test]
fn arms() {
    play_all("arms");
}

#[test]
fn powers() {
    play_all("powers");
}

#[test]
fn crafts() {
    play_all("crafts");
}

#[test]
fn milestones() {
    play_all("milestones");
}

#[test]
fn spells() {
    play_all("spells");
}

#[test]
fn talents() {
    play_all("talents");
}

#[test]
fn paths_and_origins() {
    play_all("paths");
}
