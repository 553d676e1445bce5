//! The room that a creature takes up.

use super::{Cell, Compass, HalfCells, Rectangle};

/// The square of cells that a creature fills.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Footprint {
    /// The top left cell.
    pub at: Cell,
    /// Cells along a side.
    pub size: u8,
}

impl Footprint {
    pub fn new(at: Cell, size: u8) -> Self {
        Self { at, size: size.max(1) }
    }

    pub fn moved_to(self, at: Cell) -> Self {
        Self { at, ..self }
    }

    pub fn rectangle(self) -> Rectangle {
        let more = u16::from(self.size.saturating_sub(1));
        Rectangle::new(self.at, Cell::new(self.at.x + more, self.at.y + more))
    }

    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.rectangle().cells()
    }

    /// The most that any of its cells measures. Nearly everyone fills one cell, which needs no loop.
    #[inline]
    pub fn greatest<T: Ord>(self, measure: impl Fn(Cell) -> T) -> T {
        let first = measure(self.at);
        if self.size <= 1 { first } else { self.cells().skip(1).map(measure).fold(first, T::max) }
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.rectangle().contains(cell)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.gap(other) == (0, 0)
    }

    /// Side by side, corner to corner, or overlapping.
    pub fn touches(self, other: Self) -> bool {
        let (across, down) = self.gap(other);
        across.max(down) <= 1
    }

    /// Columns and rows between the nearest cells of the two.
    #[inline]
    pub fn gap(self, other: Self) -> (u32, u32) {
        let along = |own: u16, theirs: u16| {
            let (own, theirs) = (i32::from(own), i32::from(theirs));
            let (own_more, their_more) = (self.size.saturating_sub(1), other.size.saturating_sub(1));
            (theirs - own - i32::from(own_more))
                .max(own - theirs - i32::from(their_more))
                .max(0)
                .unsigned_abs()
        };
        (along(self.at.x, other.at.x), along(self.at.y, other.at.y))
    }

    /// How far one is above the other, if this stands so many levels higher. A creature is as tall as it is wide.
    pub fn rise_over(self, other: Self, levels: i32) -> HalfCells {
        let lower = if levels > 0 { other } else { self };
        HalfCells::cells(levels.unsigned_abs().saturating_sub(u32::from(lower.size).saturating_sub(1)))
    }

    /// Which way the other's centre lies. `None` if they share a centre.
    pub fn direction_to(self, other: Self) -> Option<Compass> {
        let (dx, dy) = self.offset_to(other);
        Compass::of(dx, dy)
    }

    /// From centre to centre, in half cells.
    pub fn offset_to(self, other: Self) -> (i32, i32) {
        let (from, to) = (self.centre(), other.centre());
        (to.0 - from.0, to.1 - from.1)
    }

    /// In half cells from the map's top left corner.
    pub(super) fn centre(self) -> (i32, i32) {
        let (x, y) = self.at.xy();
        (2 * x + i32::from(self.size), 2 * y + i32::from(self.size))
    }
}

impl From<Cell> for Footprint {
    fn from(at: Cell) -> Self {
        Self::new(at, 1)
    }
}
