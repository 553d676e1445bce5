//! Seeded choices, and smooth noise for things that come in patches.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::geometry::{Cell, Ground, Rectangle};

pub struct Randomness(ChaCha8Rng);

impl Randomness {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Both ends included. Not `rand`'s range sampling, which may change between releases: a seed must keep its map.
    pub fn between(&mut self, low: u16, high: u16) -> u16 {
        low + (self.0.next_u32() % (u32::from(high.saturating_sub(low)) + 1)) as u16
    }

    pub fn one_in(&mut self, count: u16) -> bool {
        self.between(1, count) == 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get((self.0.next_u32() as usize).checked_rem(choices.len())?).copied()
    }

    pub fn cell_in(&mut self, cells: Rectangle) -> Cell {
        Cell::new(
            self.between(cells.first().x, cells.last().x),
            self.between(cells.first().y, cells.last().y),
        )
    }

    /// Gives each cell a rank from 0 to 99, with as many of each, and alike within about `grain` cells.
    pub fn noise(&mut self, ground: &Ground, grain: u16) -> impl Fn(Cell) -> usize + use<> {
        let bounds = ground.bounds();
        let (coarse, fine) = (self.waves(bounds, grain), self.waves(bounds, grain / 2 + 1));
        let values: Vec<u64> = bounds.cells().map(|cell| 3 * coarse(cell) + fine(cell)).collect();
        let mut sorted = values.clone();
        sorted.sort_unstable();
        move |cell| {
            bounds
                .index(cell)
                .map_or(0, |index| 100 * sorted.partition_point(|&v| v < values[index]) / sorted.len())
        }
    }

    /// Random values `grain` cells apart, blended between.
    fn waves(&mut self, bounds: Rectangle, grain: u16) -> impl Fn(Cell) -> u64 + use<> {
        let grain = usize::from(grain.max(1));
        let columns = usize::from(bounds.width()) / grain + 2;
        let rows = usize::from(bounds.height()) / grain + 2;
        let values: Vec<u64> = (0..columns * rows).map(|_| self.between(0, 9999).into()).collect();
        move |cell| {
            let (x, y) = (usize::from(cell.x), usize::from(cell.y));
            let blend = |a: u64, b: u64, at: usize| {
                (a * (grain - at % grain) as u64 + b * (at % grain) as u64) / grain as u64
            };
            let along = |row: usize| {
                blend(values[row * columns + x / grain], values[row * columns + x / grain + 1], x)
            };
            blend(along(y / grain), along(y / grain + 1), y)
        }
    }
}
