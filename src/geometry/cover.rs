//! Cover and flanking.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::sight::corners;
use super::{CellSet, Compass, Footprint, Ground, Terrain};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum CoverGrade {
    #[default]
    None,
    Partial,
    Heavy,
    Total,
}

impl fmt::Display for CoverGrade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["none", "partial", "heavy", "total"][*self as usize])
    }
}

impl Ground {
    /// The cover that `target` has from `attacker`. It is total just when they cannot [see](Self::sees) each other.
    #[inline]
    pub fn cover(&self, attacker: impl Into<Footprint>, target: impl Into<Footprint>) -> CoverGrade {
        let (attacker, target) = (attacker.into(), target.into());
        let grade =
            self.worked_out().cover.get(self, attacker, target, || self.cover_anew(attacker, target) as u8);
        [CoverGrade::None, CoverGrade::Partial, CoverGrade::Heavy, CoverGrade::Total][usize::from(grade)]
    }

    #[inline(never)]
    fn cover_anew(&self, attacker: Footprint, target: Footprint) -> CoverGrade {
        let (sight, mut fewest) = (self.sight_between(attacker, target), 4);
        for from in corners(attacker) {
            let blocked = corners(target).into_iter().filter(|&to| !sight.line_is_clear(from, to));
            fewest = blocked.take(fewest).count();
        }
        let walls = match fewest {
            0 => CoverGrade::None,
            1 | 2 => CoverGrade::Partial,
            3 => CoverGrade::Heavy,
            // A large creature can show through a gap that none of its corners does.
            _ if attacker.size.max(target.size) > 1 && self.sees(attacker, target) => CoverGrade::Heavy,
            _ => return CoverGrade::Total,
        };
        walls.max(self.low_cover(attacker, target))
    }

    /// The cells that share an edge with something to get behind.
    pub fn by_cover(&self) -> &CellSet {
        use Terrain::{HeavyCover, PartialCover, Tree, Wall};
        self.worked_out().by_cover.get_or_init(|| {
            let covers = self
                .bounds()
                .cells()
                .filter(|cell| matches!(self.terrain(*cell), PartialCover | HeavyCover | Wall | Tree));
            let ways = [Compass::North, Compass::East, Compass::South, Compass::West];
            covers.flat_map(|cell| ways.into_iter().filter_map(move |way| cell.step(way))).collect()
        })
    }

    /// The best low cover next to the target, on the line between their centres.
    fn low_cover(&self, attacker: Footprint, target: Footprint) -> CoverGrade {
        let grades = target.rectangle().grown(1, self.bounds()).cells().filter_map(|cell| {
            let grade = match self.terrain(cell) {
                Terrain::PartialCover => CoverGrade::Partial,
                Terrain::HeavyCover => CoverGrade::Heavy,
                _ => return None,
            };
            let between =
                !target.contains(cell) && !attacker.contains(cell) && crosses(attacker, target, cell.into());
            between.then_some(grade)
        });
        grades.max().unwrap_or_default()
    }
}

/// Whether the line between the centres of two allies crosses the target's space. Touching its corner is not enough.
/// Whether each is near enough, and able, is the game's to say.
pub fn flanks(
    attacker: impl Into<Footprint>,
    ally: impl Into<Footprint>,
    target: impl Into<Footprint>,
) -> bool {
    crosses(attacker.into(), ally.into(), target.into())
}

/// Whether the line between two centres passes through the inside of a square.
fn crosses(from: Footprint, to: Footprint, square: Footprint) -> bool {
    let (a, b) = (square.offset_to(from), square.offset_to(to));
    let half = i32::from(square.size);
    let spans = |a: i32, b: i32| a.min(b) < half && a.max(b) > -half;
    let (dx, dy) = (b.0 - a.0, b.1 - a.1);
    spans(a.0, b.0) && spans(a.1, b.1) && (a.0 * dy - a.1 * dx).abs() < half * (dx.abs() + dy.abs())
}
