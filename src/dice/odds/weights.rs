//! Chances for a stretch of consecutive totals, and adding a die to them.
//!
//! Nothing here subtracts, so the far tails are as precise as the middle.

use super::handful::Rank;
use super::series::{TINY, Total};

/// Consecutive scores that are equally likely.
#[derive(Clone, Copy)]
struct Run {
    low: i64,
    high: i64,
    weight: f64,
}

/// One die's scores as a few runs, so that adding it costs the same whatever its size.
#[derive(Default)]
pub struct Runs {
    runs: Vec<Run>,
    weight: f64,
}

impl Runs {
    pub fn of(ranks: &[Rank]) -> Self {
        let mut die = Self::default();
        ranks.iter().for_each(|rank| die.push(rank.score, rank.weight));
        die
    }

    pub fn push(&mut self, score: i64, weight: f64) {
        self.weight += weight;
        match self.runs.last_mut() {
            Some(run) if run.weight == weight && score == run.high + 1 => run.high = score,
            Some(run) if run.weight == weight && score == run.low - 1 => run.low = score,
            _ => self.runs.push(Run { low: score, high: score, weight }),
        }
    }

    pub fn count(&self) -> usize {
        self.runs.len()
    }

    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// The least and greatest of the scores and `including`.
    pub fn bounds(&self, including: i64) -> (i64, i64) {
        let widen = |(low, high): (i64, i64), run: &Run| (low.min(run.low), high.max(run.high));
        self.runs.iter().fold((including, including), widen)
    }
}

/// An impossible total holds zero, and a possible one at least about `TINY`.
#[derive(Default)]
pub struct Weights {
    low: i64,
    chances: Vec<f64>,
}

impl Weights {
    pub fn empty(bounds: (i64, i64)) -> Self {
        let mut weights = Self::default();
        weights.reset(bounds);
        weights
    }

    pub fn reset(&mut self, (low, high): (i64, i64)) {
        self.low = low;
        self.chances.clear();
        self.chances.resize(high.abs_diff(low) as usize + 1, 0.0);
    }

    pub fn add(&mut self, total: i64, chance: f64) {
        self.chances[total.abs_diff(self.low) as usize] += chance;
    }

    pub fn outcomes(&self) -> impl Iterator<Item = (i64, f64)> {
        let possible = self.chances.iter().enumerate().filter(|&(_, &chance)| chance > 0.0);
        possible.map(|(place, &chance)| (self.low + place as i64, chance))
    }

    /// Each die repeats the rounding of its weights. That drift is a common factor: this takes it out.
    pub fn normalised(&self) -> Vec<(i64, f64)> {
        let whole = Total::from_iter(self.outcomes().map(|(_, chance)| chance)).value();
        #[cfg(test)]
        assert!((whole - 1.0).abs() < 1e-12, "the chances sum to {whole}");
        self.outcomes().map(|(total, chance)| (total, chance / whole)).collect()
    }

    /// The sum of this total and an independent one.
    pub fn plus(&self, other: &Self) -> Self {
        let low = self.low + other.low;
        let mut sum = Self::empty((low, low + (self.chances.len() + other.chances.len()) as i64 - 2));
        other.outcomes().for_each(|(total, chance)| sum.add_scaled(self, self.low + total, chance));
        sum
    }

    /// Adds `other`'s chances times `weight`, with its first entry at the total `from`.
    pub fn add_scaled(&mut self, other: &Self, from: i64, weight: f64) {
        let floor = TINY / weight;
        let slots = self.chances.iter_mut().skip(from.abs_diff(self.low) as usize);
        for (slot, &chance) in slots.zip(&other.chances) {
            *slot += lifted(chance, floor) * weight;
        }
    }

    /// Rolls one more die into every total, scoring it relative to `base`. The stretch of totals
    /// only ever grows. `spare` is working space, kept by the caller to save allocations.
    pub fn add_die(&mut self, die: &Runs, base: i64, spare: &mut Self) {
        let (least, most) = die.bounds(base);
        let high = self.low + self.chances.len() as i64 - 1;
        spare.reset((self.low + least - base, high + most - base));
        for run in &die.runs {
            let out = &mut spare.chances[(run.low - least) as usize..];
            let width = (run.high - run.low) as usize + 1;
            add_windows(&self.chances, width, run.weight / die.weight, out);
        }
        for chance in &mut spare.chances {
            *chance = lifted(*chance, TINY);
        }
        std::mem::swap(self, spare);
    }
}

/// Raises a possible chance to `floor`, in a form that vectorises.
fn lifted(chance: f64, floor: f64) -> f64 {
    let least = if chance > 0.0 { floor } else { 0.0 };
    if chance > least { chance } else { least }
}

/// Adds to each `out[i]` the sum of the `width` chances that end at `i`, times `weight`.
///
/// A sliding sum would subtract what leaves the window. Cut into blocks of `width`, every window
/// is instead the end of one block plus the start of the next.
fn add_windows(chances: &[f64], width: usize, weight: f64, out: &mut [f64]) {
    if width == 1 {
        for (slot, chance) in out.iter_mut().zip(chances) {
            *slot += chance * weight;
        }
        return;
    }
    for (index, block) in chances.chunks(width).enumerate() {
        let (own, next) = out[index * width..].split_at_mut(width);
        let (filled, past_end) = own.split_at_mut(block.len());
        let mut start = 0.0;
        for (slot, chance) in filled.iter_mut().zip(block) {
            start += chance * weight;
            *slot += start;
        }
        for slot in past_end {
            *slot += start;
        }
        let mut end = 0.0;
        for (slot, chance) in next[..block.len() - 1].iter_mut().zip(&block[1..]).rev() {
            end += chance * weight;
            *slot += end;
        }
    }
}
