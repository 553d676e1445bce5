//! Sizes, ranges and areas, as creatures, weapons and spells carry them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Ashfall;
use crate::engine::map::Mapped;
use crate::engine::record::Whole;
use crate::engine::{Bounded, Value, words};
use crate::geometry::HalfCells;

pub type Feet = Bounded<1, 999>;

/// A reach, a range or a push on the map, where nothing is shorter than a square.
pub fn length(feet: i32) -> HalfCells {
    Ashfall::SCALE.length(feet).max(HalfCells::cells(1))
}

pub fn feet(length: HalfCells) -> i32 {
    Ashfall::SCALE.units(length)
}

/// In feet.
pub fn height(levels: i32) -> i32 {
    levels.saturating_mul(feet(HalfCells::cells(1)))
}

words! {
    /// What a diagonal step costs: 5 ft, or 5 and 10 in turn.
    #[derive(Default)]
    pub enum Diagonals {
        #[default]
        Equal,
        Alternate,
    }
}

words! {
    #[derive(Default)]
    pub enum Size {
        Tiny,
        Small,
        #[default]
        Medium,
        Large,
        Huge,
        Gargantuan,
        Titanic,
    }
}

/// How far a shot carries: as usual up to `normal`, and with disadvantage up to `long`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Range {
    pub normal: Feet,
    pub long: Feet,
}

impl Range {
    /// With no long range.
    pub fn of(feet: i32) -> Self {
        Self { normal: feet.into(), long: feet.into() }
    }
}

impl Whole for Range {}

impl fmt::Display for Range {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { normal, long } = self;
        if long > normal { write!(out, "{normal}/{long}") } else { write!(out, "{normal}") }
    }
}

impl Value for Range {
    fn read(word: &str) -> Result<Self, String> {
        let (normal, long) = word.split_once('/').unwrap_or((word, word));
        match (Feet::read(normal), Feet::read(long)) {
            (Ok(normal), Ok(long)) if normal <= long => Ok(Self { normal, long }),
            (Ok(_), Ok(_)) => Err(format!("must give the normal range before the long one, not {word}")),
            _ => Err(format!("must be feet up to {}, such as 60 or 30/90, not \"{word}\"", Feet::MAX)),
        }
    }

    fn show(&self) -> String {
        self.to_string()
    }

    fn hint() -> String {
        "feet, such as 60 or 30/90".to_owned()
    }
}

words! {
    pub enum Pattern {
        Burst,
        Cone,
        Line,
    }
}

/// What a power covers: a burst by its radius, a cone or a line by its length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Extent {
    pub pattern: Pattern,
    pub feet: Feet,
}

impl Whole for Extent {}

impl fmt::Display for Extent {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} ft {}", self.feet, self.pattern)
    }
}
