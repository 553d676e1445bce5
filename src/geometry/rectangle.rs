//! Blocks of cells.

use std::fmt;
use std::str::FromStr;

use super::text::saved_as_text;
use super::{Border, Cell, Compass, GeometryError};

/// A block of cells, written `B2:D5`, or `B2` for one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rectangle {
    first: Cell,
    last: Cell,
}

impl Rectangle {
    /// From any two opposite corners.
    pub fn new(a: Cell, b: Cell) -> Self {
        Self { first: Cell::new(a.x.min(b.x), a.y.min(b.y)), last: Cell::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The smallest that holds all of these.
    pub fn enclosing(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(Self::from).reduce(Self::joined)
    }

    /// The smallest that holds both.
    pub fn joined(self, other: Self) -> Self {
        Self {
            first: Cell::new(self.first.x.min(other.first.x), self.first.y.min(other.first.y)),
            last: Cell::new(self.last.x.max(other.last.x), self.last.y.max(other.last.y)),
        }
    }

    /// The top left cell.
    pub fn first(self) -> Cell {
        self.first
    }

    /// The bottom right cell.
    pub fn last(self) -> Cell {
        self.last
    }

    pub fn width(self) -> u16 {
        self.last.x - self.first.x + 1
    }

    pub fn height(self) -> u16 {
        self.last.y - self.first.y + 1
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x) && (self.first.y..=self.last.y).contains(&cell.y)
    }

    /// In reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Self { first, last } = self;
        std::iter::successors(Some(first), move |at| match at.x < last.x {
            true => Some(Cell::new(at.x + 1, at.y)),
            false => (at.y < last.y).then(|| Cell::new(first.x, at.y + 1)),
        })
    }

    /// Its outermost cells.
    pub fn rim(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        self.cells().filter(move |c| c.x == first.x || c.x == last.x || c.y == first.y || c.y == last.y)
    }

    /// The edges that enclose it.
    pub fn outline(self) -> impl Iterator<Item = Border> {
        self.rim().flat_map(move |cell| {
            Compass::CARDINAL
                .into_iter()
                .filter(move |&side| cell.step(side).is_some_and(|next| !self.contains(next)))
                .filter_map(move |side| Border::of(cell, side))
        })
    }

    /// Larger by `margin` on every side, but no larger than `bounds`.
    pub fn grown(self, margin: u16, bounds: Self) -> Self {
        let inside = |x: u16, y: u16| {
            Cell::new(x.clamp(bounds.first.x, bounds.last.x), y.clamp(bounds.first.y, bounds.last.y))
        };
        Self {
            first: inside(self.first.x.saturating_sub(margin), self.first.y.saturating_sub(margin)),
            last: inside(self.last.x.saturating_add(margin), self.last.y.saturating_add(margin)),
        }
    }

    /// Where a cell comes in [`Self::cells`].
    pub(super) fn index(self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| {
            usize::from(cell.y - self.first.y) * usize::from(self.width())
                + usize::from(cell.x - self.first.x)
        })
    }

    pub(super) fn cell_count(self) -> usize {
        usize::from(self.width()) * usize::from(self.height())
    }
}

impl From<Cell> for Rectangle {
    fn from(cell: Cell) -> Self {
        Self::new(cell, cell)
    }
}

impl fmt::Display for Rectangle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.first == self.last { self.first.fmt(f) } else { write!(f, "{}:{}", self.first, self.last) }
    }
}

impl FromStr for Rectangle {
    type Err = GeometryError;

    fn from_str(text: &str) -> Result<Self, GeometryError> {
        let (a, b) = text.split_once(':').unwrap_or((text, text));
        Ok(Self::new(a.parse()?, b.parse()?))
    }
}

saved_as_text!(Rectangle);
