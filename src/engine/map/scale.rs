//! Between cells and a game's own unit.

use crate::engine::{Bounded, Reading};
use crate::geometry::HalfCells;

/// A length as it is typed, in the game's unit.
pub type Span = Bounded<0, 999>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// The side of a cell, and the height of a level.
    pub cell: u32,
    pub unit: &'static str,
    /// The unit as it is spoken: one, and several.
    pub spoken: [&'static str; 2],
}

impl Scale {
    pub const FIVE_FEET: Self = Self { cell: 5, unit: "ft", spoken: ["foot", "feet"] };
    pub const ONE_METRE: Self = Self { cell: 1, unit: "m", spoken: ["metre", "metres"] };

    /// So many of the game's unit, rounded down.
    pub fn length(self, units: i32) -> HalfCells {
        HalfCells(units.max(0).unsigned_abs().saturating_mul(2) / self.cell)
    }

    /// In the game's unit, rounded up.
    pub fn units(self, length: HalfCells) -> i32 {
        i32::try_from(self.halves(length).div_ceil(2)).unwrap_or(i32::MAX)
    }

    /// A height in the game's unit, as levels.
    pub fn levels(self, height: i32) -> Result<i8, String> {
        const MOST: i32 = 100;
        let (step, unit) = (self.cell.cast_signed(), self.unit);
        let levels =
            Some(height / step).filter(|levels| height % step == 0 && (-MOST..=MOST).contains(levels));
        levels.and_then(|levels| i8::try_from(levels).ok()).ok_or_else(|| {
            format!("heights go in steps of {step} {unit}, up to {} {unit} either way", MOST * step)
        })
    }

    /// `30` or `4.5`
    pub fn reading(self, length: HalfCells) -> Reading {
        match self.halves(length) {
            halves if halves % 2 == 0 => Reading::Number((halves / 2).into()),
            halves => Reading::Words(format!("{}.5", halves / 2)),
        }
    }

    /// `30 ft` or `4.5 m`
    pub fn written(self, length: HalfCells) -> String {
        format!("{} {}", self.reading(length), self.unit)
    }

    pub fn aloud(self, length: HalfCells) -> String {
        format!("{} {}", self.reading(length), self.spoken[usize::from(self.halves(length) != 2)])
    }

    fn halves(self, length: HalfCells) -> u32 {
        length.0.saturating_mul(self.cell)
    }
}

/// "reaches", or "reach" after a plural such as "fists".
pub fn reaches(subject: &str) -> &'static str {
    let is_plural =
        subject.ends_with('s') && !["ss", "us", "is", "os"].iter().any(|end| subject.ends_with(end));
    if is_plural && !subject.contains(" of ") { "reach" } else { "reaches" }
}
