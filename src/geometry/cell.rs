//! Places on the grid, and how they are written.

use std::fmt;
use std::str::FromStr;

use super::GeometryError;
use super::text::saved_as_text;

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
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Self { first, last } = self;
        (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| Cell::new(x, y)))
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

saved_as_text!(Cell, Compass, Rectangle, Border);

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
        Rectangle { first: self.at, last: Cell::new(self.at.x + more, self.at.y + more) }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.rectangle().cells()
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
    pub fn gap(self, other: Self) -> (u32, u32) {
        let (a, b) = (self.rectangle(), other.rectangle());
        let across = a.first.x.saturating_sub(b.last.x).max(b.first.x.saturating_sub(a.last.x));
        let down = a.first.y.saturating_sub(b.last.y).max(b.first.y.saturating_sub(a.last.y));
        (across.into(), down.into())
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
