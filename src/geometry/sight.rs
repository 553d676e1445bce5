//! Lines between the corners of cells.
//!
//! Four cells meet at a grid point. A line may touch a wall, so at a grid point it can pass from one
//! of those cells to another if the way round the point is open on either side. That one rule lets
//! it graze a corner and run along a face, and stops it at a seam or between two touching corners.
//!
//! Ground that rises above the heads of both ends of a line counts as wall.

use super::{Barrier, Footprint, Ground, Tile};

pub(super) type Point = (i32, i32);

/// Some of the four cells at a grid point, a bit to each.
pub(super) type Quadrants = u8;

/// Where each bit's cell lies from the point, clockwise from the north-west.
pub(super) const QUADRANTS: [Point; 4] = [(-1, -1), (0, -1), (0, 0), (-1, 0)];

/// The cells that a line enters as it leaves a point: two if it runs along the grid.
pub(super) fn toward(dx: i32, dy: i32) -> Quadrants {
    let half = |sign: i32, less: u8| [less, 0b1111, !less & 0b1111][(sign.signum() + 1) as usize];
    half(dx, 0b1001) & half(dy, 0b0011)
}

/// What blocks sight at one grid point.
#[derive(Clone, Copy)]
pub(super) struct Junction {
    pub solid: Quadrants,
    /// Each cell that has a barrier between it and the next one clockwise.
    pub barred: Quadrants,
}

pub(super) fn clockwise(cells: Quadrants) -> Quadrants {
    (cells << 1 | cells >> 3) & 0b1111
}

pub(super) fn anticlockwise(cells: Quadrants) -> Quadrants {
    (cells >> 1 | cells << 3) & 0b1111
}

impl Junction {
    /// The cells that can be reached from these by going round the point.
    #[inline]
    pub fn spread(self, from: Quadrants) -> Quadrants {
        if self.solid | self.barred == 0 {
            return if from == 0 { 0 } else { 0b1111 };
        }
        let open = !(self.barred | self.solid | anticlockwise(self.solid));
        (0..3).fold(from & !self.solid, |cells, _| {
            cells | clockwise(cells & open) | (anticlockwise(cells) & open)
        })
    }
}

/// A footprint's corners, each with the cell there that is its own.
pub(super) fn corners(footprint: Footprint) -> [(Point, Quadrants); 4] {
    let ((x, y), size) = (footprint.at.xy(), i32::from(footprint.size));
    [((x, y), 0b0100), ((x + size, y), 0b1000), ((x + size, y + size), 0b0001), ((x, y + size), 0b0010)]
}

fn opaque(barrier: Option<Barrier>) -> bool {
    barrier.is_some_and(Barrier::blocks_sight)
}

/// The ground as it lies between two creatures.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub ground: &'a Ground,
    /// The highest level that can be seen over.
    pub over: i32,
}

impl Ground {
    /// The level of a creature's head. It is as tall as it is wide.
    pub(super) fn head(&self, creature: Footprint) -> i32 {
        self.level(creature) + i32::from(creature.size)
    }

    pub(super) fn sight_between(&self, a: Footprint, b: Footprint) -> Sight<'_> {
        Sight { ground: self, over: self.head(a).max(self.head(b)) }
    }

    /// Whether any line joins a corner of a cell of one to a corner of a cell of the other. It is the same both ways.
    pub fn sees(&self, a: impl Into<Footprint>, b: impl Into<Footprint>) -> bool {
        let all_corners =
            |footprint: Footprint| footprint.rectangle().rim().flat_map(|cell| corners(cell.into()));
        let (a, b) = (a.into(), b.into());
        let sees = || {
            let sight = self.sight_between(a, b);
            all_corners(a).any(|from| all_corners(b).any(|to| sight.line_is_clear(from, to))).into()
        };
        self.worked_out().sees.get(self, a, b, sees) != 0
    }
}

impl Sight<'_> {
    #[inline]
    fn is_stopped_by(&self, tile: Tile) -> bool {
        tile.terrain.is_solid() || i32::from(tile.height) > self.over
    }

    #[inline]
    pub(super) fn junction(&self, (x, y): Point) -> Junction {
        // Written out, since `map` on an array is not inlined and this runs for every line of sight.
        let tile =
            |quadrant: usize| self.ground.tile_at(x + QUADRANTS[quadrant].0, y + QUADRANTS[quadrant].1);
        let (nw, ne, se, sw) = (tile(0), tile(1), tile(2), tile(3));
        let bits = |a: bool, b: bool, c: bool, d: bool| {
            u8::from(a) | u8::from(b) << 1 | u8::from(c) << 2 | u8::from(d) << 3
        };
        let solid = |tile: Tile| self.is_stopped_by(tile);
        Junction {
            solid: bits(solid(nw), solid(ne), solid(se), solid(sw)),
            barred: bits(opaque(ne.west), opaque(se.north), opaque(se.west), opaque(sw.north)),
        }
    }

    pub(super) fn line_is_clear(
        &self,
        (from, own): (Point, Quadrants),
        (to, goal): (Point, Quadrants),
    ) -> bool {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let (sx, sy) = (dx.signum(), dy.signum());
        // The line meets a grid point at the end of each of these equal stretches.
        let stretches = greatest_common_divisor(dx.abs(), dy.abs());
        let (mut point, stretch) = (from, (dx / stretches.max(1), dy / stretches.max(1)));
        let mut cells = self.junction(point).spread(own);
        for _ in 0..stretches {
            cells &= toward(sx, sy);
            if cells == 0 || !self.stretch_is_clear(point, stretch) {
                return false;
            }
            // The same cells, as the next point has them.
            let arriving = match (sx, sy) {
                (_, 0) => toward(-sx, 0) & if_any(cells, 0b0011, 0b1100),
                (0, _) => toward(0, -sy) & if_any(cells, 0b1001, 0b0110),
                _ => toward(-sx, -sy),
            };
            point = (point.0 + stretch.0, point.1 + stretch.1);
            cells = self.junction(point).spread(arriving);
        }
        cells & goal != 0
    }

    /// Checks each edge that a line crosses between one grid point and the next that it meets.
    fn stretch_is_clear(&self, from: Point, (dx, dy): Point) -> bool {
        let (sx, sy) = (dx.signum(), dy.signum());
        let (mut x, mut y) = (from.0 + sx.min(0), from.1 + sy.min(0));
        let mut tile = self.ground.tile_at(x, y);
        // Negative while the next column's edge comes before the next row's.
        let mut lead = dy.abs() - dx.abs();
        for _ in 2..dx.abs() + dy.abs() {
            let left = tile;
            let barrier = if lead < 0 {
                (x, lead) = (x + sx, lead + dy.abs());
                tile = self.ground.tile_at(x, y);
                if sx > 0 { tile.west } else { left.west }
            } else {
                (y, lead) = (y + sy, lead - dx.abs());
                tile = self.ground.tile_at(x, y);
                if sy > 0 { tile.north } else { left.north }
            };
            if self.is_stopped_by(tile) || opaque(barrier) {
                return false;
            }
        }
        true
    }
}

/// The whole of each of two halves that holds any of the cells.
fn if_any(cells: Quadrants, one: Quadrants, other: Quadrants) -> Quadrants {
    [one, other].into_iter().filter(|half| cells & half != 0).sum()
}

fn greatest_common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
