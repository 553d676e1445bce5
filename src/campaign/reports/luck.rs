//! The luck report: each player's dice beside what was to be expected.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::campaign::Log;
use crate::dice::{Dice, Die, Stream};
use crate::engine::{Game, Roll};

pub(in crate::campaign) fn report<G: Game>(log: &Log<G>) -> String {
    let mut thrown = BTreeMap::<(String, u32), Vec<i32>>::new();
    // A replaced result is the GM's choice, not luck; the roll that it replaced still counts.
    let rolls = log.done().filter(|entry| !entry.is_replacement()).flat_map(|entry| &entry.rolls);
    for roll in rolls.filter(|roll| roll.stream == Stream::Public) {
        let roller = roll.by.and_then(|id| log.state.game.roster().get(id).ok()).filter(|one| !one.npc);
        let player =
            roller.map_or("The GM".to_owned(), |one| one.player.as_ref().unwrap_or(&one.name).to_string());
        for (sides, face) in dice_of(roll) {
            thrown.entry((player.clone(), sides)).or_default().push(face);
        }
    }
    if thrown.is_empty() {
        return "No dice have been rolled yet.".to_owned();
    }
    let heading =
        format!("{:<16}{:>10}{:>9}{:>10}  {}", "", "dice", "average", "expected", "fair dice roll lower");
    let rows = thrown.iter().map(|((player, sides), faces)| {
        let sum: i64 = faces.iter().copied().map(i64::from).sum();
        let dice = Dice::of(u32::try_from(faces.len()).unwrap_or(u32::MAX), *sides);
        let lower = dice
            .odds()
            .map_or("too many to tell".to_owned(), |odds| format!("{} of the time", odds.at_most(sum - 1)));
        let (average, expected) = (sum as f64 / faces.len() as f64, f64::from(sides + 1) / 2.0);
        format!("{player:<16.15}{:>10}{average:>9.2}{expected:>10.2}  {lower}", dice.to_string())
    });
    [heading].into_iter().chain(rows).join("\n")
}

/// Each face of a roll with the sides of its die, found by rolling it again with those faces.
fn dice_of(roll: &Roll) -> Vec<(u32, i32)> {
    let mut faces = roll.faces.iter();
    let mut dice = Vec::new();
    let replayed = roll.dice.roll(&mut |die| {
        let face = *faces.next().filter(|face| die.faces().contains(face)).ok_or(())?;
        if let Die::Sides(sides) = die {
            dice.push((sides, face));
        }
        Ok::<_, ()>(face)
    });
    replayed.map(|_| dice).unwrap_or_default()
}
