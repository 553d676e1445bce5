//! Whole numbers that cannot leave their range.

use std::fmt;
use std::ops::{AddAssign, RangeInclusive, SubAssign};

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::engine::record::{self, Mismatch, Recorded, Way};
use crate::engine::value::{Reading, Value, number_in};

/// Arithmetic stops at the ends. Typed or saved values outside them are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Bounded<const MIN: i32, const MAX: i32>(i32);

impl<const MIN: i32, const MAX: i32> Bounded<MIN, MAX> {
    pub const MIN: Self = Self(MIN);
    pub const MAX: Self = Self(MAX);
    pub const RANGE: RangeInclusive<i32> = MIN..=MAX;

    pub const fn new(value: i32) -> Self {
        Self(if value < MIN {
            MIN
        } else if value > MAX {
            MAX
        } else {
            value
        })
    }

    pub const fn get(self) -> i32 {
        self.0
    }

    /// The value as a count of things; nothing below zero.
    pub fn count(self) -> u32 {
        self.0.max(0).unsigned_abs()
    }
}

impl<const MIN: i32, const MAX: i32> Default for Bounded<MIN, MAX> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<const MIN: i32, const MAX: i32> From<i32> for Bounded<MIN, MAX> {
    fn from(value: i32) -> Self {
        Self::new(value)
    }
}

impl<const MIN: i32, const MAX: i32> AddAssign<i32> for Bounded<MIN, MAX> {
    fn add_assign(&mut self, amount: i32) {
        *self = Self::new(self.0.saturating_add(amount));
    }
}

impl<const MIN: i32, const MAX: i32> SubAssign<i32> for Bounded<MIN, MAX> {
    fn sub_assign(&mut self, amount: i32) {
        *self = Self::new(self.0.saturating_sub(amount));
    }
}

impl<const MIN: i32, const MAX: i32> fmt::Display for Bounded<MIN, MAX> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Bounded<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        fn within<'de, D: Deserializer<'de>>(input: D, least: i32, most: i32) -> Result<i32, D::Error> {
            match i32::deserialize(input)? {
                value if least <= value && value <= most => Ok(value),
                value => Err(de::Error::custom(format!("{value} is outside {least} to {most}"))),
            }
        }
        Ok(Self(within(input, MIN, MAX)?))
    }
}

impl<const MIN: i32, const MAX: i32> Value for Bounded<MIN, MAX> {
    fn read(word: &str) -> Result<Self, String> {
        number_in(word, &Self::RANGE).map(Self)
    }

    fn show(&self) -> String {
        self.to_string()
    }

    fn hint() -> String {
        format!("{MIN} to {MAX}")
    }

    fn reading(&self) -> Reading {
        Reading::Number(self.0.into())
    }
}

impl<const MIN: i32, const MAX: i32> Recorded for Bounded<MIN, MAX> {
    type Fact = (Self, Self);

    fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
        if self != after {
            out((*self, *after));
        }
    }

    fn apply(&mut self, fact: &Self::Fact, way: Way) -> Result<(), Mismatch> {
        record::swap(self, fact, way)
    }

    /// Makes the same difference, so that a gain or a loss stands whatever it started from.
    fn carry(&mut self, (before, after): &Self::Fact) {
        *self += after.0.saturating_sub(before.0);
    }
}
