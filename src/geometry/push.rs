//! Forced movement.

use super::movement::line_from;
use super::{Cell, CellSet, Footprint, Ground, HalfCells, Metric, Terrain};

/// A rise of this many levels stops a push, and a drop of as many is a fall.
const LEDGE: i32 = 2;
/// How many levels a pit's bottom lies below its cell's height.
const PIT_DEPTH: i32 = 2;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pushed {
    /// The creature's top left cell afterwards.
    pub at: Cell,
    /// That cell after each step.
    pub path: Vec<Cell>,
    pub end: PushEnd,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PushEnd {
    /// It went the whole distance.
    Spent,
    /// A wall, a door, a ledge or the end of the map stopped it.
    Wall,
    /// Whoever is in this cell stopped it.
    Creature(Cell),
    /// It went over an edge or into a pit.
    Fall { levels: u32 },
}

impl Ground {
    /// Pushes `target` along an offset, such as `pusher.offset_to(target)` or a [`Compass::offset`](super::Compass::offset).
    /// `occupied` holds every creature's cells, and may hold the target's own.
    pub fn push(
        &self,
        metric: Metric,
        target: Footprint,
        along: (i32, i32),
        distance: HalfCells,
        occupied: &CellSet,
    ) -> Pushed {
        let mut here = target;
        let mut path = Vec::new();
        let mut line = line_from(target.at, along);
        let end = loop {
            let Some(next) = line.next().map(|at| target.moved_to(at)) else {
                let spent = along == (0, 0) || metric.distance(target.at, here.at) + HalfCells(1) >= distance;
                break if spent { PushEnd::Spent } else { PushEnd::Wall };
            };
            if !metric.within(target.at, next.at, distance) {
                break PushEnd::Spent;
            }
            let drop = self.footing(here) - self.footing(next);
            if !self.can_shift(here, next) || -drop >= LEDGE {
                break PushEnd::Wall;
            }
            if let Some(cell) = next.cells().find(|&cell| occupied.contains(cell) && !target.contains(cell)) {
                break PushEnd::Creature(cell);
            }
            here = next;
            path.push(here.at);
            if drop >= LEDGE {
                break PushEnd::Fall { levels: drop.unsigned_abs() };
            }
        };
        Pushed { at: here.at, path, end }
    }

    /// The highest thing underfoot, so a large creature falls only when nothing is left to stand on.
    fn footing(&self, footprint: Footprint) -> i32 {
        let tiles = footprint.cells().map(|cell| self.tile(cell));
        let depth = |terrain| if terrain == Terrain::Pit { PIT_DEPTH } else { 0 };
        tiles.map(|tile| i32::from(tile.height) - depth(tile.terrain)).max().unwrap_or(0)
    }
}
