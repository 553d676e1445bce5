//! Which cells of a map are in view, and where each stands on the screen.

use ratatui::layout::{Position, Rect};

use crate::engine::map::MapView;
use crate::geometry::{Cell, Compass, Ground, Rectangle};
use crate::tui::input::Spot;

/// A character is about twice as high as it is wide, so cells of either size look square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// Two characters to a cell.
    Far,
    /// Four by two, of which the first row and column are its north and west edges.
    Near,
}

impl Zoom {
    /// Columns and rows: for each cell, and then to close the last cell's edges.
    fn steps(self) -> (u16, u16, u16) {
        match self {
            Self::Far => (2, 1, 0),
            Self::Near => (4, 2, 1),
        }
    }

    fn capacity(self, room: Rect) -> (u16, u16) {
        let (wide, high, rim) = self.steps();
        ((room.width.saturating_sub(rim) / wide).max(1), (room.height.saturating_sub(rim) / high).max(1))
    }

    /// Near, if that shows the whole map or enough of it to fight on.
    fn fitting(room: Rect, ground: &Ground) -> Self {
        const ENOUGH: (u16, u16) = (20, 16);
        let (across, down) = Self::Near.capacity(room);
        let fits = across >= ground.width().min(ENOUGH.0) && down >= ground.height().min(ENOUGH.1);
        if fits { Self::Near } else { Self::Far }
    }
}

/// The cells in view, as they were drawn.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub zoom: Zoom,
    pub cells: Rectangle,
    pub area: Rect,
}

impl Grid {
    /// The characters of these cells that are in view, without the edges round them.
    #[inline]
    pub fn place(&self, cells: impl Into<Rectangle>) -> Option<Rect> {
        let (cells, (wide, high, rim)) = (cells.into(), self.zoom.steps());
        let (origin, end) = (self.cells.first(), self.cells.last());
        let (left, top) = (cells.first().x.max(origin.x), cells.first().y.max(origin.y));
        let across = cells.last().x.min(end.x).checked_sub(left)? + 1;
        let down = cells.last().y.min(end.y).checked_sub(top)? + 1;
        let (x, y) = (self.area.x + (left - origin.x) * wide, self.area.y + (top - origin.y) * high);
        Some(Rect::new(x + rim, y + rim, across * wide - rim, down * high - rim))
    }

    /// The nearest cell in view.
    pub fn spot_at(&self, at: Position) -> Spot {
        let ((wide, high, rim), first, last) = (self.zoom.steps(), self.cells.first(), self.cells.last());
        let (x, y) = (at.x.saturating_sub(self.area.x), at.y.saturating_sub(self.area.y));
        let (across, down) = (first.x.saturating_add(x / wide), first.y.saturating_add(y / high));
        let edge = match (x % wide < rim, y % high < rim) {
            (true, false) => Some(if across > last.x { Compass::East } else { Compass::West }),
            (false, true) => Some(if down > last.y { Compass::South } else { Compass::North }),
            _ => None,
        };
        Spot { cell: Cell::new(across.min(last.x), down.min(last.y)), edge }
    }
}

/// What should be kept in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Followed {
    pub cells: Rectangle,
    /// Kept in view too, if both fit.
    pub also: Option<Rectangle>,
    /// The map stays still until it is out of view, so that a second click lands on the same cell.
    pub is_cursor: bool,
}

#[derive(Default)]
pub struct Viewport {
    origin: (i32, i32),
    /// The user's choice, which outranks what fits.
    zoom: Option<Zoom>,
    /// The map is scrolled only when this changes, so it stays where the user pans it.
    followed: Option<(Followed, (u16, u16))>,
    drawn: Option<Zoom>,
}

impl Viewport {
    pub fn pan(&mut self, towards: Compass) {
        const CELLS: i32 = 3;
        let (across, down) = towards.offset();
        self.origin = (self.origin.0 + across * CELLS, self.origin.1 + down * CELLS);
    }

    pub fn switch_zoom(&mut self) {
        self.zoom = Some(if self.drawn == Some(Zoom::Near) { Zoom::Far } else { Zoom::Near });
    }

    /// How many rows a pane in this area needs to show the map's whole height.
    pub fn rows_for(&self, map: &MapView, area: Rect) -> u16 {
        const FRAME_AND_LOG: u16 = 8;
        let room = Rect {
            width: area.width.saturating_sub(3),
            height: area.height.saturating_sub(FRAME_AND_LOG),
            ..area
        };
        let (_, high, rim) = self.zoom.unwrap_or_else(|| Zoom::fitting(room, &map.ground)).steps();
        map.ground.height() * high + rim + 2
    }

    pub(super) fn lay_out(&mut self, room: Rect, ground: &Ground, followed: Option<Followed>) -> Grid {
        let zoom = self.zoom.unwrap_or_else(|| Zoom::fitting(room, ground));
        let (most, (wide, high, rim)) = (zoom.capacity(room), zoom.steps());
        let size = (most.0.min(ground.width()), most.1.min(ground.height()));
        let wanted = followed.map(|followed| (followed, size));
        if let Some(followed) = followed.filter(|_| wanted != self.followed) {
            self.follow(followed, size);
        }
        (self.followed, self.drawn) = (wanted, Some(zoom));
        let x = self.origin.0.clamp(0, (ground.width() - size.0).into());
        let y = self.origin.1.clamp(0, (ground.height() - size.1).into());
        self.origin = (x, y);
        let first = Cell::at(x, y).unwrap_or_default();
        let last = Cell::new(first.x + size.0 - 1, first.y + size.1 - 1);
        let cells = Rectangle::new(first, last);
        let (width, height) = (size.0 * wide + rim, size.1 * high + rim);
        let corner =
            (room.x + room.width.saturating_sub(width) / 2, room.y + room.height.saturating_sub(height) / 2);
        let area = Rect::new(corner.0, corner.1, width, cells.height() * high + rim).intersection(room);
        Grid { zoom, cells, area }
    }

    fn follow(&mut self, followed: Followed, (across, down): (u16, u16)) {
        let along = |origin: i32, length: u16, of: fn(Cell) -> u16| {
            let ends = |cells: Rectangle| (i32::from(of(cells.first())), i32::from(of(cells.last())));
            let (length, own) = (i32::from(length), ends(followed.cells));
            let both = followed.also.map(ends).map(|other| (own.0.min(other.0), own.1.max(other.1)));
            let (low, high) = both.filter(|(low, high)| high - low < length).unwrap_or(own);
            if followed.is_cursor && own.0 >= origin && own.1 < origin + length {
                return origin;
            }
            let margin = (length / 3).min((length - (high - low + 1)) / 2).max(0);
            origin.max(high + margin + 1 - length).min(low - margin)
        };
        self.origin =
            (along(self.origin.0, across, |cell| cell.x), along(self.origin.1, down, |cell| cell.y));
    }
}
