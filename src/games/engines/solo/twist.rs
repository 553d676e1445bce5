//! The twist on a solo Problem, and the figures of the rules that it changes.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::rules::{Rule, Rules};
use crate::engine::{Bounded, Done, Name};
use crate::games::engines::Engines;
use crate::games::engines::engine::Charge;
use crate::games::engines::placing::Face;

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
        write!(out, "{}: {}", self.name, self.effect)
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Dice(dice) => write!(out, "{:+}d6 on every roll", dice.get()),
            Self::Damage(more) => write!(out, "Setbacks do {more} more damage"),
            Self::Speed(speed) => write!(out, "you start at Speed {speed}"),
            Self::Triumph(dice) => write!(out, "a triumph takes {dice} dice"),
            Self::NoPowers => out.write_str("Powers do not work"),
            Self::FreeDeeds => out.write_str("deeds are free"),
            Self::NoDeeds => out.write_str("no deeds can be done"),
            Self::Lengthening => out.write_str("Setbacks add spaces"),
            Self::Stalling => out.write_str("faltering costs 1 more lead"),
        }
    }
}

impl Engines {
    pub(in crate::games::engines) fn twist(&self) -> Option<&Twist> {
        self.running()?.way.last().map(|stretch| &stretch.twist)
    }

    pub(in crate::games::engines) fn rules(&self) -> Rules {
        match self.layout().zip(self.long_line()) {
            Some(((layout, _), line)) => layout.rules(&line.finds),
            None => Rules::new(Vec::new(), self.twist().map(|twist| Rule::Twist(twist.effect)).as_slice()),
        }
    }

    /// For a Problem that has just begun.
    pub(super) fn start_by_the_rules(&mut self) -> Done {
        let rules = self.rules();
        self.problem_mut()?.speed = rules.start;
        if rules.has_powers { Ok(()) } else { self.each_engine(|engine| engine.power = Charge::Spent) }
    }
}
