//! The chances of a d20 roll, apart from any dice that features add to it.

use super::d20::{D20, Edge, judge};
use crate::dice::Chance;
use crate::engine::Verdict;

/// The ways that two dice can fall.
const PAIRS: i32 = 400;

/// All that a roll's chances depend on.
#[derive(Clone, Copy, PartialEq)]
pub struct Faces {
    edge: Option<Edge>,
    bonus: i32,
    floor: i32,
    fixed: Option<i32>,
}

impl Faces {
    /// Of how many pairs of dice this holds, given the face that counts and its total. Once it holds, it must of
    /// every higher face.
    fn pairs_from(self, holds: impl Fn(i32, i32) -> bool) -> i32 {
        const FACES: [i32; 20] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20];
        let below = FACES.partition_point(|rolled| {
            let face = self.fixed.unwrap_or(*rolled).max(self.floor);
            !holds(face, face + self.bonus)
        }) as i32;
        match self.edge {
            Some(Edge::Advantage) => PAIRS - below * below,
            Some(Edge::Disadvantage) => (20 - below) * (20 - below),
            None => 20 * (20 - below),
        }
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
        share(self.pairs_from(|face, total| judge(face, total, target) >= Verdict::Success), PAIRS)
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
        share(PAIRS - self.faces().pairs_from(|_, total| self.saves(total, dc)), PAIRS)
    }

    /// In a contest, where a tie is not enough.
    pub fn chance_to_beat(&self, other: &Self) -> Chance {
        let other = other.faces();
        share(
            self.faces().weighted(|_, own| PAIRS - other.pairs_from(|_, theirs| theirs >= own)),
            PAIRS * PAIRS,
        )
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    /// A natural 20 hits and a natural 1 misses.
    #[test]
    fn the_chance_to_hit_is_a_count_of_every_pair_of_dice() {
        let edges = [None, Some(Edge::Advantage), Some(Edge::Disadvantage)];
        for (edge, floor, fixed, target) in iproduct!(edges, [0, 10], [None, Some(1), Some(12)], -2..30) {
            let hits = iproduct!(1..=20, 1..=20).filter(|&(first, second): &(i32, i32)| {
                let kept = match edge {
                    None => first,
                    Some(Edge::Advantage) => first.max(second),
                    Some(Edge::Disadvantage) => first.min(second),
                };
                let face = fixed.unwrap_or(kept).max(floor);
                face == 20 || face > 1 && face + 3 >= target
            });
            let chance = Faces { edge, bonus: 3, floor, fixed }.chance_against(target);
            assert_eq!(chance, share(hits.count() as i32, 400), "{floor} {fixed:?} {target}");
        }
    }
}
