//! One square of the grid, and how it is written.

use std::fmt;
use std::str::FromStr;

use super::text::saved_as_text;
use super::{Compass, GeometryError};

/// The most cells along either side of a map.
pub const MAX_SIDE: u16 = 256;

/// One square, counted from 0 at the top left, and written as in a spreadsheet. Sorts in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub y: u16,
    pub x: u16,
}

impl Cell {
    pub const fn new(x: u16, y: u16) -> Self {
        Self { y, x }
    }

    /// `None` if no map could hold it.
    pub fn at(x: i32, y: i32) -> Option<Self> {
        let fits = |n| (0..i32::from(MAX_SIDE)).contains(&n);
        (fits(x) && fits(y)).then(|| Self::new(x as u16, y as u16))
    }

    pub fn xy(self) -> (i32, i32) {
        (self.x.into(), self.y.into())
    }

    pub fn offset(self, dx: i32, dy: i32) -> Option<Self> {
        Self::at(i32::from(self.x).saturating_add(dx), i32::from(self.y).saturating_add(dy))
    }

    pub fn step(self, direction: Compass) -> Option<Self> {
        let (dx, dy) = direction.offset();
        self.offset(dx, dy)
    }

    /// The eight cells around it, or fewer along the top and the left.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Compass::ALL.into_iter().filter_map(move |direction| self.step(direction))
    }

    /// `A` for column 0, `AA` for 26.
    pub fn column_name(x: u16) -> String {
        let letter = char::from(b'A' + (x % 26) as u8);
        if x < 26 { letter.to_string() } else { format!("{}{letter}", Self::column_name(x / 26 - 1)) }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", Self::column_name(self.x), u32::from(self.y) + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = GeometryError;

    /// Reads up to `ZZ999`, so that a cell past the map's end is refused as that, by [`Ground::check`](super::Ground::check).
    fn from_str(text: &str) -> Result<Self, GeometryError> {
        let (column, row) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
        let written =
            matches!(column.len(), 1..=2) && row.len() <= 3 && row.bytes().all(|b| b.is_ascii_digit());
        match row.parse::<u16>() {
            Ok(row @ 1..) if written => {
                let column =
                    column.bytes().fold(0, |n, b| n * 26 + u16::from(b.to_ascii_uppercase() - b'A') + 1);
                Ok(Self::new(column - 1, row - 1))
            }
            _ => Err(GeometryError::NotACell(text.to_owned())),
        }
    }
}

saved_as_text!(Cell);
