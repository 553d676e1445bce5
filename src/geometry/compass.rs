//! The eight directions.

use std::fmt;
use std::str::FromStr;

use super::GeometryError;
use super::text::saved_as_text;

/// North is up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Compass {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Compass {
    /// Clockwise.
    pub const ALL: [Self; 8] = {
        use Compass::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };
    pub const CARDINAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub const fn offset(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 4) % 8]
    }

    /// Eighths of a turn between the two, from 0 to 4.
    pub fn eighths_to(self, other: Self) -> u8 {
        let apart = (self as u8).abs_diff(other as u8);
        apart.min(8 - apart)
    }

    /// The nearest of the eight to an offset. `None` for no offset.
    pub fn of(dx: i32, dy: i32) -> Option<Self> {
        let (across, down) = (i64::from(dx).abs(), i64::from(dy).abs());
        // A part is dropped when it is under tan 22.5°, or √2 - 1, of the other.
        let counts = |part: i64, other: i64| i32::from((part + other).pow(2) > 2 * other.pow(2));
        let offset = (dx.signum() * counts(across, down), dy.signum() * counts(down, across));
        Self::ALL.into_iter().find(|direction| direction.offset() == offset)
    }

    pub const fn name(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
            [self as usize]
    }
}

impl fmt::Display for Compass {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Compass {
    type Err = GeometryError;

    fn from_str(text: &str) -> Result<Self, GeometryError> {
        let word = text.to_ascii_lowercase().replace('-', "");
        Self::ALL
            .into_iter()
            .zip(["n", "ne", "e", "se", "s", "sw", "w", "nw"])
            .find(|(direction, short)| word == *short || word == direction.name().replace('-', ""))
            .map(|(direction, _)| direction)
            .ok_or_else(|| GeometryError::NotADirection(text.to_owned()))
    }
}

saved_as_text!(Compass);
