//! The tiles of one map.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::text::saved_as_text;
use super::worked_out::WorkedOut;
use super::{
    Barrier, Border, Cell, Compass, Footprint, GeometryError, HalfCells, MAX_SIDE, Metric, Rectangle,
    Terrain, Tile,
};

/// Clones share their tiles until one is changed. Everything off the map is wall.
#[derive(Clone, PartialEq, Eq)]
pub struct Ground {
    width: u16,
    height: u16,
    tiles: Arc<Tiles>,
}

/// The only way to change them is [`Self::set`], so what has been worked out from them is never stale.
struct Tiles {
    all: Vec<Tile>,
    worked_out: OnceLock<Box<WorkedOut>>,
}

impl Tiles {
    fn new(all: Vec<Tile>) -> Self {
        Self { all, worked_out: OnceLock::new() }
    }

    fn set(&mut self, index: usize, tile: Tile) {
        self.all[index] = tile;
        self.worked_out.take();
    }
}

impl Deref for Tiles {
    type Target = [Tile];

    fn deref(&self) -> &[Tile] {
        &self.all
    }
}

impl Clone for Tiles {
    fn clone(&self) -> Self {
        Self::new(self.all.clone())
    }
}

impl PartialEq for Tiles {
    fn eq(&self, other: &Self) -> bool {
        self.all == other.all
    }
}

impl Eq for Tiles {}

impl Ground {
    /// Open floor.
    pub fn new(width: u64, height: u64) -> Result<Self, GeometryError> {
        Self::filled(width, height, Terrain::Floor)
    }

    pub fn filled(width: u64, height: u64, terrain: Terrain) -> Result<Self, GeometryError> {
        let allowed = 1..=u64::from(MAX_SIDE);
        if !allowed.contains(&width) || !allowed.contains(&height) {
            return Err(GeometryError::Size { width, height });
        }
        let tiles = Arc::new(Tiles::new(vec![Tile::of(terrain); (width * height) as usize]));
        Ok(Self { width: width as u16, height: height as u16, tiles })
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn height(&self) -> u16 {
        self.height
    }

    pub(super) fn cell_count(&self) -> usize {
        self.tiles.len()
    }

    #[inline]
    pub(super) fn worked_out(&self) -> &WorkedOut {
        self.tiles.worked_out.get_or_init(Box::default)
    }

    pub fn bounds(&self) -> Rectangle {
        Rectangle::new(Cell::new(0, 0), Cell::new(self.width - 1, self.height - 1))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Refuses a cell or a rectangle that is not wholly on the map.
    pub fn check(&self, cells: impl Into<Rectangle>) -> Result<(), GeometryError> {
        let cell = cells.into().last();
        if self.contains(cell) {
            Ok(())
        } else {
            Err(GeometryError::OffTheMap { cell, last: self.bounds().last() })
        }
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        self.tile_at(cell.x.into(), cell.y.into())
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.tile(cell).terrain
    }

    pub fn barrier(&self, border: Border) -> Option<Barrier> {
        match border {
            Border::NorthOf(cell) => self.tile(cell).north,
            Border::WestOf(cell) => self.tile(cell).west,
        }
    }

    /// What stands on one of a cell's four edges.
    pub fn barrier_beside(&self, cell: Cell, side: Compass) -> Option<Barrier> {
        self.barrier(Border::of(cell, side)?)
    }

    /// Every barrier, in reading order.
    pub fn barriers(&self) -> impl Iterator<Item = (Border, Barrier)> {
        let borders = self.bounds().cells().flat_map(|cell| [Border::NorthOf(cell), Border::WestOf(cell)]);
        borders.filter_map(|border| Some((border, self.barrier(border)?)))
    }

    /// The level that a creature stands at: that of its highest cell.
    #[inline]
    pub fn level(&self, footprint: impl Into<Footprint>) -> i32 {
        footprint.into().greatest(|cell| self.tile(cell).height).into()
    }

    /// Every level in some cells of the map, the lowest first.
    pub(super) fn levels_in(&self, cells: Rectangle) -> Vec<i32> {
        let mut levels = Vec::new();
        let (first, width) = (cells.first(), usize::from(cells.width()));
        for row in self.tiles.chunks(self.width.into()).skip(first.y.into()).take(cells.height().into()) {
            let mut last = None;
            for tile in &row[first.x.into()..][..width] {
                if last.replace(tile.height) != Some(tile.height)
                    && let Err(place) = levels.binary_search(&tile.height.into())
                {
                    levels.insert(place, i32::from(tile.height));
                }
            }
        }
        levels
    }

    /// How far one is above the other.
    pub(super) fn rise(&self, a: Footprint, b: Footprint) -> HalfCells {
        a.rise_over(b, self.level(a) - self.level(b))
    }

    /// Along the ground or straight up, whichever is further.
    pub fn distance(&self, metric: Metric, a: Footprint, b: Footprint) -> HalfCells {
        metric.distance(a, b).max(self.rise(a, b))
    }

    /// Along the ground from the first cell to each, in reading order: a table of distance by columns and rows apart.
    pub fn distances(&self, metric: Metric) -> Arc<[u16]> {
        let all =
            || self.bounds().cells().map(|cell| metric.distance(Cell::new(0, 0), cell).0 as u16).collect();
        self.worked_out().distances[metric as usize].get_or_init(all).clone()
    }

    /// Whether a reach or a range spans both the ground and the height between the two.
    pub fn within(&self, metric: Metric, a: Footprint, b: Footprint, limit: HalfCells) -> bool {
        metric.within(a, b, limit) && self.rise(a, b) <= limit
    }

    /// Whether `b` is within a reach or a range of `a`, and in sight.
    pub fn reaches(&self, metric: Metric, a: Footprint, b: Footprint, limit: HalfCells) -> bool {
        self.within(metric, a, b, limit) && self.sees(a, b)
    }

    /// Whether a creature has room here: on the map, in nothing solid, and astride no barrier. It may be in a pit.
    pub fn fits(&self, footprint: impl Into<Footprint>) -> bool {
        self.is_clear(footprint.into().rectangle(), |_| false)
    }

    /// Whether a creature fits here, and is not over a pit.
    pub fn can_stand(&self, footprint: impl Into<Footprint>) -> bool {
        let footprint = footprint.into();
        self.fits(footprint) && footprint.cells().all(|cell| self.terrain(cell) != Terrain::Pit)
    }

    /// Nothing solid in these cells but the `excused`, and no barrier among them.
    pub(super) fn is_clear(&self, cells: Rectangle, excused: impl Fn(Cell) -> bool) -> bool {
        let (first, last) = (cells.first(), cells.last());
        let blocks = |barrier: Option<Barrier>| barrier.is_some_and(Barrier::blocks_movement);
        let is_open = |cell: Cell| {
            let tile = self.tile(cell);
            !((tile.terrain.is_solid() && !excused(cell))
                || (cell.y > first.y && blocks(tile.north))
                || (cell.x > first.x && blocks(tile.west)))
        };
        (first.y..last.y + 1).all(|y| (first.x..last.x + 1).all(|x| is_open(Cell::new(x, y))))
    }

    /// Does nothing off the map. The map's own rim holds no barriers.
    pub fn set_tile(&mut self, cell: Cell, mut tile: Tile) {
        tile.north = tile.north.filter(|_| cell.y > 0);
        tile.west = tile.west.filter(|_| cell.x > 0);
        if let Some(index) = self.bounds().index(cell)
            && self.tiles[index] != tile
        {
            Arc::make_mut(&mut self.tiles).set(index, tile);
        }
    }

    pub fn paint(&mut self, cells: impl Into<Rectangle>, terrain: Terrain) {
        for cell in cells.into().cells() {
            self.set_tile(cell, Tile { terrain, ..self.tile(cell) });
        }
    }

    pub fn set_level(&mut self, cells: impl Into<Rectangle>, height: i8) {
        for cell in cells.into().cells() {
            self.set_tile(cell, Tile { height, ..self.tile(cell) });
        }
    }

    pub fn set_barrier(&mut self, border: Border, barrier: Option<Barrier>) {
        let tile = self.tile(border.cell());
        match border {
            Border::NorthOf(cell) => self.set_tile(cell, Tile { north: barrier, ..tile }),
            Border::WestOf(cell) => self.set_tile(cell, Tile { west: barrier, ..tile }),
        }
    }

    /// With every tile put through `change`.
    pub fn mapped(&self, mut change: impl FnMut(Cell, Tile) -> Tile) -> Self {
        let mut ground = self.clone();
        for (cell, &tile) in self.bounds().cells().zip(self.tiles.iter()) {
            let changed = change(cell, tile);
            if changed != tile {
                ground.set_tile(cell, changed);
            }
        }
        ground
    }

    /// With its secret doors as walls.
    pub fn without_secrets(&self) -> Self {
        self.mapped(|_, tile| tile.without_secrets())
    }

    /// With every door open, and the secret ones too if they are known.
    pub fn opened(&self, knows_secrets: bool) -> &Self {
        let open = || {
            let known = |tile: Tile| if knows_secrets { tile } else { tile.without_secrets() };
            Some(self.mapped(|_, tile| known(tile).with_doors_open())).filter(|opened| opened != self)
        };
        self.worked_out().opened[usize::from(knows_secrets)].get_or_init(open).as_ref().unwrap_or(self)
    }

    pub fn has_a_shut_door(&self) -> bool {
        !Arc::ptr_eq(&self.opened(true).tiles, &self.tiles)
    }

    #[inline]
    pub(super) fn tile_at(&self, x: i32, y: i32) -> Tile {
        if (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y) {
            self.tiles[y as usize * usize::from(self.width) + x as usize]
        } else {
            Tile::of(Terrain::Wall)
        }
    }
}

/// The size, then the tiles in reading order with a count before each repeated one: `4x2 3.#4.`.
impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{} ", self.width, self.height)?;
        self.tiles.chunk_by(|a, b| a == b).try_for_each(|same| match same.len() {
            1 => write!(f, "{}", same[0]),
            count => write!(f, "{count}{}", same[0]),
        })
    }
}

impl fmt::Debug for Ground {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Ground({self})")
    }
}

impl FromStr for Ground {
    type Err = GeometryError;

    fn from_str(text: &str) -> Result<Self, GeometryError> {
        let read = || {
            let (size, mut rest) = text.split_once(' ')?;
            let (width, height) = size.split_once('x')?;
            let mut ground = Self::new(width.parse().ok()?, height.parse().ok()?).ok()?;
            let mut cells = ground.bounds().cells();
            while !rest.is_empty() {
                let count;
                (count, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
                let count: usize = if count.is_empty() { 1 } else { count.parse().ok()? };
                let tile = Tile::take(&mut rest)?;
                for _ in 0..count {
                    ground.set_tile(cells.next()?, tile);
                }
            }
            cells.next().is_none().then_some(ground)
        };
        read().ok_or(GeometryError::Unreadable)
    }
}

saved_as_text!(Ground);
