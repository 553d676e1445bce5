//! Distance.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::{Compass, Footprint};

/// A distance or a cost of movement. Two make the side of a cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HalfCells(pub u32);

impl HalfCells {
    pub const UNLIMITED: Self = Self(u32::MAX);

    pub const fn cells(cells: u32) -> Self {
        Self(cells.saturating_mul(2))
    }

    /// Rounded down.
    pub fn whole_cells(self) -> u16 {
        u16::try_from(self.0 / 2).unwrap_or(u16::MAX)
    }
}

impl Add for HalfCells {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Stops at nothing.
impl Sub for HalfCells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// How diagonals count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Metric {
    /// A diagonal is one cell.
    #[default]
    Square,
    /// Diagonals are one cell, then two, then one.
    Alternating,
    /// A diagonal step is a cell and a half. Distance is the straight line, to the nearest half cell.
    Straight,
}

/// How two creatures stand, whatever lies in the way.
#[derive(Debug, Clone, Copy)]
pub struct Apart {
    /// Between their nearest cells.
    pub distance: HalfCells,
    pub touches: bool,
}

impl Apart {
    /// By any metric, the furthest that a neighbour can be.
    pub const NEIGHBOUR: HalfCells = HalfCells(3);

    pub fn at(distance: HalfCells) -> Self {
        Self { distance, touches: distance <= Self::NEIGHBOUR }
    }

    /// The greatest distance that [is within](Self::is_within) a limit.
    pub fn furthest_within(limit: HalfCells) -> HalfCells {
        if limit >= HalfCells::cells(1) { limit.max(Self::NEIGHBOUR) } else { limit }
    }

    /// For a reach or a range. Every neighbour is within one cell.
    #[inline]
    pub fn is_within(self, limit: HalfCells) -> bool {
        self.distance <= Self::furthest_within(limit)
    }
}

impl Metric {
    #[inline]
    pub fn apart(self, a: Footprint, b: Footprint) -> Apart {
        let (across, down) = a.gap(b);
        let distance = match self {
            Self::Square | Self::Alternating => self.open_walk(across, down),
            // Twice the root, rounded, is half of one more than four times the root, rounded down. For numbers
            // this small a float's root is exact where it is whole, and it is several times quicker than `isqrt`.
            Self::Straight => {
                HalfCells((f64::from(16 * (across * across + down * down)).sqrt() as u32).div_ceil(2))
            }
        };
        Apart { distance, touches: across.max(down) <= 1 }
    }

    pub fn distance(self, a: impl Into<Footprint>, b: impl Into<Footprint>) -> HalfCells {
        self.apart(a.into(), b.into()).distance
    }

    pub fn within(self, a: impl Into<Footprint>, b: impl Into<Footprint>, limit: HalfCells) -> bool {
        self.apart(a.into(), b.into()).is_within(limit)
    }

    /// The cost of walking so many columns and rows over plain floor.
    #[inline]
    pub(super) fn open_walk(self, across: u32, down: u32) -> HalfCells {
        let diagonals = across.min(down);
        let extra = match self {
            Self::Square => 0,
            Self::Alternating => diagonals / 2 * 2,
            Self::Straight => diagonals,
        };
        HalfCells(2 * across.max(down) + extra)
    }

    /// The cost of a step over plain floor, given whether an odd number of diagonals count so far;
    /// and whether they do after it.
    pub(super) fn step(self, direction: Compass, odd: bool) -> (u32, bool) {
        match self {
            _ if !direction.is_diagonal() => (2, odd),
            Self::Square => (2, false),
            Self::Alternating => (if odd { 4 } else { 2 }, !odd),
            Self::Straight => (3, false),
        }
    }
}
