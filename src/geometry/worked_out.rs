//! Answers that depend on the tiles alone, kept for as long as those stay as they are. A forecast asks the
//! same questions in thousands of runs, and the screen in every frame.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, RwLock};

use foldhash::fast::FixedState;

use super::costs::Costs;
use super::efforts::Walker;
use super::movement::Node;
use super::{Cell, CellSet, Footprint, Ground, HalfCells, Metric, Template, Walk};

#[derive(Default)]
pub(super) struct WorkedOut {
    pub sees: Pairs,
    pub cover: Pairs,
    pub views: Kept<(Footprint, Metric, HalfCells), CellSet>,
    pub areas: Kept<(Template, Metric), CellSet>,
    /// These two are for an empty map.
    pub costs: Kept<(Walker, Metric, Node, HalfCells), Arc<Costs>>,
    pub paths: Kept<(Walker, Metric, Node, Cell), Option<Walk>>,
    pub distances: [OnceLock<Arc<[u16]>>; 3],
    /// For each cell, the effort of a step each way. Zero is not yet known.
    pub steps: Kept<Walker, Arc<[AtomicU64]>>,
    pub by_cover: OnceLock<CellSet>,
    /// Without and with the secret doors. Nothing, where there is no door to open.
    pub opened: [OnceLock<Option<Ground>>; 2],
}

/// A small answer for two creatures. On a large map a pair takes the place of another. Neighbouring cells have
/// neighbouring slots, since a search asks about one cell after another.
#[derive(Default)]
pub(super) struct Pairs(OnceLock<Box<[AtomicU32]>>);

impl Pairs {
    /// The answer is below 4.
    #[inline]
    pub fn get(&self, ground: &Ground, a: Footprint, b: Footprint, work: impl FnOnce() -> u8) -> u8 {
        const MOST: usize = 1 << 18;
        const LARGEST: u8 = 63;
        if !ground.contains(a.at) || !ground.contains(b.at) || a.size.max(b.size) > LARGEST {
            return work();
        }
        let index = |at: Cell| usize::from(at.y) * usize::from(ground.width()) + usize::from(at.x);
        let (first, second, cells) = (index(a.at), index(b.at), ground.cell_count());
        let size = || cells.saturating_pow(2).min(MOST).next_power_of_two();
        let slots = self.0.get_or_init(|| (0..size()).map(|_| AtomicU32::new(0)).collect());
        // No map has more cells than there are slots, so the slot and the second cell tell the first.
        let slot = &slots[(second * (cells | 1) + first) & (slots.len() - 1)];
        // The top bit tells a pair from an empty slot.
        let pair = 1 << 28 | (second as u32) << 12 | u32::from(a.size) << 6 | u32::from(b.size);
        match slot.load(Ordering::Relaxed) {
            kept if kept >> 2 == pair => kept as u8 & 3,
            _ => {
                let answer = work();
                slot.store(pair << 2 | u32::from(answer), Ordering::Relaxed);
                answer
            }
        }
    }
}

/// Answers that are too large for that.
pub(super) struct Kept<K, V>(RwLock<HashMap<K, V, FixedState>>);

impl<K, V> Default for Kept<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Eq + Hash, V: Clone> Kept<K, V> {
    /// An answer has about so many `cells`.
    pub fn get(&self, cells: usize, key: K, work: impl FnOnce() -> V) -> V {
        /// In all the answers together. Past that they are forgotten.
        const MOST_CELLS: usize = 1 << 21;
        const MOST: usize = 1 << 15;
        if let Some(kept) = self.0.read().ok().and_then(|all| all.get(&key).cloned()) {
            return kept;
        }
        let answer = work();
        if let Ok(mut all) = self.0.write() {
            if all.len() >= MOST.min(MOST_CELLS / cells) {
                all.clear();
            }
            all.insert(key, answer.clone());
        }
        answer
    }
}
