//! The chances of a d20 roll, apart from any dice that features add to it.

use super::d20::{D20, Edge, judge};
use crate::dice::Chance;
use crate::engine::Verdict;

/// The ways that two dice can fall.
const PAIRS: i32 = 400;

/// All that a roll's chances depend on.
#[derive(Clone, Copy)]
pub struct Faces {
    edge: Option<Edge>,
    bonus: i32,
    floor: i32,
    fixed: Option<i32>,
}

impl Faces {
    /// Of how many pairs of dice this holds, given the face that counts and its total.
    fn pairs(self, holds: impl Fn(i32, i32) -> bool) -> i32 {
        self.weighted(|face, total| holds(face, total).into())
    }

    fn weighted(self, worth: impl Fn(i32, i32) -> i32) -> i32 {
        let (first, step) = match self.edge {
            Some(Edge::Advantage) => (1, 2),
            Some(Edge::Disadvantage) => (39, -2),
            None => (20, 0),
        };
        let each = (0..20).map(|below| {
            let face = self.fixed.unwrap_or(below + 1).max(self.floor);
            (first + step * below) * worth(face, face + self.bonus)
        });
        each.sum()
    }

    /// To succeed on an attack.
    pub fn chance_against(self, target: i32) -> Chance {
        share(self.pairs(|face, total| judge(face, total, target) >= Verdict::Success), PAIRS)
    }
}

fn share(ways: i32, all: i32) -> Chance {
    Chance::of(ways.into(), (all - ways).into())
}

impl D20 {
    pub fn faces(&self) -> Faces {
        Faces { edge: self.edge(), bonus: self.bonus.total(), floor: self.floor, fixed: self.fixed }
    }

    /// To succeed on an attack.
    pub fn chance_against(&self, target: i32) -> Chance {
        self.faces().chance_against(target)
    }

    /// On a save.
    pub fn chance_to_fail(&self, dc: i32) -> Chance {
        share(self.faces().pairs(|_, total| !self.saves(total, dc)), PAIRS)
    }

    /// In a contest, where a tie is not enough.
    pub fn chance_to_beat(&self, other: &Self) -> Chance {
        let other = other.faces();
        share(self.faces().weighted(|_, own| other.pairs(|_, theirs| own > theirs)), PAIRS * PAIRS)
    }
}
