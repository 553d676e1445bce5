//! The twist on a solo Problem, and the figures of the rules that it changes.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::{Bounded, Name};
use crate::games::engines::Engines;
use crate::games::engines::placing::Face;
use crate::games::engines::tables::TABLES;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Twist {
    pub name: Name,
    pub effect: Effect,
    /// Added to the Track, to offset the effect.
    pub spaces: Bounded<-9, 9>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Dice(Bounded<-2, 2>),
    Damage(Bounded<1, 3>),
    Speed(Face),
    Triumph(Bounded<2, 4>),
    NoPowers,
    FreeDeeds,
    NoDeeds,
    Lengthening,
    Stalling,
}

impl fmt::Display for Twist {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: ", self.name)?;
        match self.effect {
            Effect::Dice(dice) => write!(out, "{:+}d6 on every roll", dice.get()),
            Effect::Damage(more) => write!(out, "Setbacks do {more} more damage"),
            Effect::Speed(speed) => write!(out, "you start at Speed {speed}"),
            Effect::Triumph(dice) => write!(out, "a triumph takes {dice} dice"),
            Effect::NoPowers => out.write_str("Powers do not work"),
            Effect::FreeDeeds => out.write_str("deeds are free"),
            Effect::NoDeeds => out.write_str("no deeds can be done"),
            Effect::Lengthening => out.write_str("Setbacks add spaces"),
            Effect::Stalling => out.write_str("faltering costs 1 more lead"),
        }
    }
}

impl Engines {
    pub(in crate::games::engines) fn twist(&self) -> Option<&Twist> {
        self.running()?.way.last().map(|stretch| &stretch.twist)
    }

    pub(in crate::games::engines) fn effect(&self) -> Option<Effect> {
        self.twist().map(|twist| twist.effect)
    }

    pub(in crate::games::engines) fn twist_dice(&self) -> i32 {
        if let Some(Effect::Dice(dice)) = self.effect() { dice.get() } else { 0 }
    }

    pub(in crate::games::engines) fn twist_damage(&self) -> i32 {
        if let Some(Effect::Damage(more)) = self.effect() { more.get() } else { 0 }
    }

    pub(in crate::games::engines) fn dice_for_a_triumph(&self) -> usize {
        match self.effect() {
            Some(Effect::Triumph(dice)) => dice.count() as usize,
            _ => TABLES.dice_for_a_triumph,
        }
    }
}
