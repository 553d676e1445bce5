//! Marked spaces, and what they and the places of the long line give or take.

use std::fmt;

use serde::Deserialize;
use strum::VariantArray;

use crate::engine::text::counted;
use crate::engine::{Rich, Tone, words};
use crate::games::engines::placing::Face;

words! {
    pub enum Good {
        Lead,
        Structure,
        Deed,
        Brass,
        /// For the next roll.
        Dice,
        Speed,
        Power,
        Jack,
        Boon,
    }
}

impl Good {
    /// Less Speed is a gift, since it leaves room to climb.
    pub fn tone(self, amount: i32) -> Tone {
        if (amount > 0) == (self != Self::Speed) { Tone::Good } else { Tone::Bad }
    }

    pub fn worded(self, amount: i32) -> String {
        let signed =
            |one, many| format!("{}{}", if amount < 0 { '-' } else { '+' }, counted(amount.abs(), one, many));
        match self {
            Self::Structure if amount < 0 => format!("{} damage", -amount),
            Self::Structure => format!("{amount:+} Structure"),
            Self::Lead | Self::Brass => format!("{amount:+} {self}"),
            Self::Deed => signed("deed", "deeds"),
            Self::Jack => signed("jack", "jacks"),
            Self::Dice => format!("{amount:+}d6 next"),
            Self::Speed => format!("{amount:+} Speed"),
            Self::Power => format!("Power {}", if amount < 0 { "spent" } else { "back" }),
            Self::Boon => format!("Boons {}", if amount < 0 { "spent" } else { "back" }),
        }
    }
}

/// So much of each good, with gains and losses netted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pay([i32; Good::VARIANTS.len()]);

impl Pay {
    pub fn of(good: Good, amount: i32) -> Self {
        Self::default().with(good, amount)
    }

    pub fn with(mut self, good: Good, amount: i32) -> Self {
        self.0[good as usize] += amount;
        self
    }

    pub fn without(self, good: Good) -> Self {
        self.with(good, -self.get(good))
    }

    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] + other.0[at]))
    }

    pub fn get(self, good: Good) -> i32 {
        self.0[good as usize]
    }

    pub fn each(self) -> impl Iterator<Item = (Good, i32)> {
        Good::VARIANTS.iter().copied().zip(self.0).filter(|(_, amount)| *amount != 0)
    }

    pub fn shown(self) -> Rich {
        Rich::joined(
            self.each().map(|(good, amount)| Rich::new().toned(good.tone(amount), good.worded(amount))),
            ", ",
        )
    }
}

/// What sets a marked space off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum When {
    Over(Face),
    Under(Face),
    Is(Face),
    Odd,
    Even,
    /// It takes a Turn's last die.
    Stop,
    /// It takes any other.
    Pass,
}

impl When {
    pub fn is_met_by(self, face: Face) -> bool {
        match self {
            Self::Over(limit) => face > limit,
            Self::Under(limit) => face < limit,
            Self::Is(wanted) => face == wanted,
            Self::Odd => face.get() % 2 == 1,
            Self::Even => face.get() % 2 == 0,
            Self::Stop | Self::Pass => false,
        }
    }

    /// At most three cells, for the rails.
    pub fn sign(self) -> String {
        match self {
            Self::Over(limit) => format!(">{limit}"),
            Self::Under(limit) => format!("<{limit}"),
            Self::Is(wanted) => format!("={wanted}"),
            Self::Odd => "odd".to_owned(),
            Self::Even => "evn".to_owned(),
            Self::Stop => "■".to_owned(),
            Self::Pass => "▶▶".to_owned(),
        }
    }
}

/// The mark on a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct Sign(pub When, pub Good, pub i32);

impl fmt::Display for Sign {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            When::Over(limit) => write!(out, "over {limit}"),
            When::Under(limit) => write!(out, "under {limit}"),
            When::Is(wanted) => write!(out, "a {wanted}"),
            When::Odd => out.write_str("odd"),
            When::Even => out.write_str("even"),
            When::Stop => out.write_str("stop on"),
            When::Pass => out.write_str("run past"),
        }?;
        write!(out, ": {}", self.1.worded(self.2))
    }
}

/// What a whole Turn's dice may be like, wherever they are laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Shape {
    Exactly(usize),
    AtLeast(usize),
    /// Two dice or more, all at the Speed.
    Holds,
    Climbs(i32),
    EndsAt(Face),
}

impl Shape {
    pub fn is_met_by(self, dice: usize, from: Face, to: Face) -> bool {
        match self {
            Self::Exactly(wanted) => dice == wanted,
            Self::AtLeast(least) => dice >= least,
            Self::Holds => dice > 1 && to == from,
            Self::Climbs(least) => to.get() - from.get() >= least,
            Self::EndsAt(speed) => to == speed && to != from,
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(dice) => write!(out, "lay just {dice}"),
            Self::AtLeast(dice) => write!(out, "lay {dice} or more"),
            Self::Holds => out.write_str("hold Speed with 2+ dice"),
            Self::Climbs(least) => write!(out, "gain {least}+ Speed"),
            Self::EndsAt(speed) => write!(out, "climb to Speed {speed}"),
        }
    }
}
