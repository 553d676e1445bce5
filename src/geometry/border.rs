//! The edges between cells.

use std::fmt;
use std::str::FromStr;

use super::text::saved_as_text;
use super::{Cell, Compass, GeometryError};

/// The edge that two cells share, written `C4:north`. `C3:south` is the same one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Border {
    NorthOf(Cell),
    WestOf(Cell),
}

impl Border {
    /// `None` for a diagonal.
    pub fn of(cell: Cell, side: Compass) -> Option<Self> {
        match side {
            Compass::North => Some(Self::NorthOf(cell)),
            Compass::West => Some(Self::WestOf(cell)),
            Compass::South => Some(Self::NorthOf(Cell::new(cell.x, cell.y.checked_add(1)?))),
            Compass::East => Some(Self::WestOf(Cell::new(cell.x.checked_add(1)?, cell.y))),
            _ => None,
        }
    }

    /// `None` unless the cells share an edge.
    pub fn between(a: Cell, b: Cell) -> Option<Self> {
        Self::of(a, Compass::CARDINAL.into_iter().find(|&side| a.step(side) == Some(b))?)
    }

    /// The cell to its south or east, whose tile holds it.
    pub fn cell(self) -> Cell {
        let (Self::NorthOf(cell) | Self::WestOf(cell)) = self;
        cell
    }

    /// The cell to its north or west.
    pub fn other_cell(self) -> Option<Cell> {
        self.cell().step(self.side())
    }

    pub fn side(self) -> Compass {
        match self {
            Self::NorthOf(_) => Compass::North,
            Self::WestOf(_) => Compass::West,
        }
    }
}

impl fmt::Display for Border {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.cell(), self.side())
    }
}

impl FromStr for Border {
    type Err = GeometryError;

    fn from_str(text: &str) -> Result<Self, GeometryError> {
        text.split_once(':')
            .and_then(|(cell, side)| Self::of(cell.parse().ok()?, side.parse().ok()?))
            .ok_or_else(|| GeometryError::NotABorder(text.to_owned()))
    }
}

saved_as_text!(Border);
