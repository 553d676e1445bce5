//! Rolling with the numbers that someone has read off real dice.

use std::collections::VecDeque;

use crate::dice::{Dice, Die, RollError, Rolled};
use crate::engine::rules::dealer::Call;
use crate::engine::text::counted;
use crate::engine::{Done, Thrown, Typed, refuse};

pub fn roll(dice: &Dice, face: &mut dyn FnMut(Die) -> Done<i32>) -> Done<Thrown> {
    match dice.roll(&mut |die| face(die)) {
        Ok(rolled) => Ok(Thrown { total: rolled.total(), rolled: Some(rolled) }),
        Err(RollError::Face(stop)) => Err(stop),
        Err(RollError::Fault(fault)) => refuse!("{dice} cannot be rolled: {fault}"),
    }
}

/// Takes one roll's numbers from the front of `typed`.
pub fn read(call: &Call<'_>, total_will_do: bool, typed: &mut VecDeque<Typed>) -> Done<Thrown> {
    let dice = call.dice;
    let needed =
        format!("{} rolls {dice} for {}", call.who.map_or("the GM", |who| who.name.as_str()), call.purpose);
    if let Some(&Typed::Total(total)) = typed.front() {
        if !total_will_do {
            refuse!("A total will not do: {needed}, face by face.");
        }
        if !can_total(dice, total) {
            refuse!("{dice} cannot come to {total}.");
        }
        typed.pop_front();
        return Ok(Thrown { total: total.into(), rolled: None });
    }
    let Some(whole) = dice.with_whole_faces() else {
        return face_by_face(dice, typed, &needed);
    };
    let mut left = typed.clone();
    face_by_face(dice, typed, &needed).or_else(|stop| {
        // In `d66 @ 3 7`, the 7 is a slip: the 3 was not meant as the whole result.
        let is_meant = |thrown: &Thrown| thrown.rolled.iter().flat_map(Rolled::faces).any(|face| face > 6);
        match face_by_face(&whole, &mut left, &needed) {
            Ok(thrown) if left.is_empty() || is_meant(&thrown) => {
                *typed = left;
                Ok(Thrown { rolled: None, ..thrown })
            }
            _ => Err(stop),
        }
    })
}

fn face_by_face(dice: &Dice, typed: &mut VecDeque<Typed>, needed: &str) -> Done<Thrown> {
    let given = typed.len();
    roll(dice, &mut |die| match typed.pop_front() {
        Some(Typed::Face(face)) => {
            die.face_read_as(face).map_or_else(|| refuse!("A {die} has no {face}: {needed}."), Ok)
        }
        _ => refuse!(
            "Too few dice: {needed}, and gave {}. Another {die} is due.",
            counted(given, "face", "faces")
        ),
    })
}

/// The totals of so many rolls, if one face for each `d66` uses up just what was typed. Scripts for the
/// first release give it so, and `2x d66 @ 3 5` must not take both faces for its first roll.
pub fn as_whole_faces(dice: &Dice, times: u32, typed: &VecDeque<Typed>) -> Option<VecDeque<Typed>> {
    let (whole, mut left) = (dice.with_whole_faces()?, typed.clone());
    let totals = (0..times).map(|_| match left.front() {
        Some(Typed::Total(_)) => left.pop_front(),
        _ => face_by_face(&whole, &mut left, "").ok()?.total.try_into().ok().map(Typed::Total),
    });
    totals.collect::<Option<_>>().filter(|_| left.is_empty())
}

/// Rolls too large for the odds take any total.
pub fn can_total(dice: &Dice, total: i32) -> bool {
    dice.with_whole_faces().as_ref().unwrap_or(dice).odds().map_or(true, |odds| {
        let total = i64::from(total);
        !odds.exactly(total).is_impossible() || odds.cut_off() && total > odds.max()
    })
}
