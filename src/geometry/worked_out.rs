//! Answers that depend on the tiles alone, kept for as long as those stay as they are. A forecast asks the
//! same questions in thousands of runs, and the screen in every frame.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use foldhash::fast::FixedState;

use super::efforts::Walker;
use super::{Cell, CellSet, Flood, Footprint, Ground, HalfCells, Metric};

#[derive(Default)]
pub(super) struct WorkedOut {
    pub sees: Pairs,
    pub cover: Pairs,
    pub views: Kept<(Footprint, Metric, HalfCells), CellSet>,
    pub walks: Kept<(Walker, Metric, Cell), Flood>,
    /// For each cell, the effort of a step each way. Zero is not yet known.
    pub steps: Kept<Walker, Arc<[AtomicU64]>>,
    pub by_cover: OnceLock<CellSet>,
    /// Without and with the secret doors. Nothing, where there is no door to open.
    pub opened: [OnceLock<Option<Ground>>; 2],
}

/// A small answer for two creatures. A pair takes the place of any other that hashes alike.
#[derive(Default)]
pub(super) struct Pairs(OnceLock<Box<[AtomicU64]>>);

impl Pairs {
    #[inline]
    pub fn get(&self, ground: &Ground, a: Footprint, b: Footprint, work: impl FnOnce() -> u8) -> u8 {
        const MOST: usize = 1 << 16;
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        if !ground.contains(a.at) || !ground.contains(b.at) {
            return work();
        }
        let size = || ground.cell_count().saturating_pow(2).div_ceil(8).min(MOST).next_power_of_two();
        let slots = self.0.get_or_init(|| (0..size()).map(|_| AtomicU64::new(0)).collect());
        let packed = |it: Footprint| u64::from(it.at.x) << 16 | u64::from(it.at.y) << 8 | u64::from(it.size);
        // The top bit tells a pair from an empty slot.
        let pair = 1 << 48 | packed(a) << 24 | packed(b);
        let slot = &slots[(pair.wrapping_mul(MIXER) >> 48) as usize & (slots.len() - 1)];
        match slot.load(Ordering::Relaxed) {
            kept if kept >> 8 == pair => kept as u8,
            _ => {
                let answer = work();
                slot.store(pair << 8 | u64::from(answer), Ordering::Relaxed);
                answer
            }
        }
    }
}

/// Answers that are each about as large as the map.
pub(super) struct Kept<K, V>(Mutex<HashMap<K, V, FixedState>>);

impl<K, V> Default for Kept<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Kept<K, V> {
    pub fn get(&self, ground: &Ground, key: K, work: impl FnOnce() -> V) -> V {
        /// In all the answers together. Past that they are forgotten.
        const MOST_CELLS: usize = 1 << 21;
        const MOST: usize = 4096;
        if let Some(kept) = self.0.lock().ok().and_then(|all| all.get(&key).cloned()) {
            return kept;
        }
        let answer = work();
        if let Ok(mut all) = self.0.lock() {
            if all.len() >= MOST.min(MOST_CELLS / ground.cell_count()) {
                all.clear();
            }
            all.insert(key, answer.clone());
        }
        answer
    }
}
