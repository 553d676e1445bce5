//! What the runs came to, and how sure that is.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::engine::bots::Ending;

/// 95% of a normal distribution lies within this many standard deviations.
const Z: f64 = 1.96;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub runs: u32,
    pub won: u32,
    pub lost: u32,
    pub stalemates: u32,
    /// Lengths leave out the stalemates, which have none.
    pub rounds: Spread,
    pub turns: Spread,
    /// In how many runs each of the party fell.
    pub falls: Vec<u32>,
    pub commands: u64,
}

impl Tally {
    pub fn add(&mut self, ending: Ending, rounds: u32, turns: u32, fallen: &[bool]) {
        self.runs += 1;
        *match ending {
            Ending::Won => &mut self.won,
            Ending::Lost => &mut self.lost,
            Ending::Stalemate => &mut self.stalemates,
        } += 1;
        if ending != Ending::Stalemate {
            self.rounds.add(rounds, 1);
            self.turns.add(turns, 1);
        }
        self.falls.resize(fallen.len(), 0);
        self.falls.iter_mut().zip(fallen).for_each(|(falls, fell)| *falls += u32::from(*fell));
    }

    /// Half the interval of the chance of a win.
    pub fn margin(&self) -> f64 {
        let (low, high) = interval(self.won, self.runs);
        (high - low) / 2.0
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            runs: self.runs + other.runs,
            won: self.won + other.won,
            lost: self.lost + other.lost,
            stalemates: self.stalemates + other.stalemates,
            rounds: self.rounds.with(other.rounds),
            turns: self.turns.with(other.turns),
            falls: self
                .falls
                .into_iter()
                .zip_longest(other.falls)
                .map(|both| both.reduce(|a, b| a + b))
                .collect(),
            commands: self.commands + other.commands,
        }
    }
}

/// Wilson's 95% interval for a chance. Unlike the usual one, it holds near never and always.
pub fn interval(times: u32, runs: u32) -> (f64, f64) {
    let (times, runs) = (f64::from(times), f64::from(runs.max(1)));
    let (middle, reach) = (times + Z * Z / 2.0, Z * (times * (runs - times) / runs + Z * Z / 4.0).sqrt());
    ((middle - reach).max(0.0) / (runs + Z * Z), (middle + reach) / (runs + Z * Z))
}

/// How many runs had each length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spread(BTreeMap<u32, u32>);

impl Spread {
    fn add(&mut self, length: u32, times: u32) {
        *self.0.entry(length).or_default() += times;
    }

    fn with(mut self, other: Self) -> Self {
        other.0.into_iter().for_each(|(length, times)| self.add(length, times));
        self
    }

    pub fn count(&self, lengths: impl std::ops::RangeBounds<u32>) -> u32 {
        self.0.range(lengths).map(|(_, times)| times).sum()
    }

    fn total(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.0.iter().map(|(length, times)| of(f64::from(*length)) * f64::from(*times)).sum()
    }

    pub fn mean(&self) -> f64 {
        self.total(|length| length) / f64::from(self.count(..).max(1))
    }

    /// Of the mean, at 95%. One run gives none.
    pub fn margin(&self) -> Option<f64> {
        let (mean, runs) = (self.mean(), f64::from(self.count(..)));
        (runs > 1.0).then(|| Z * (self.total(|length| (length - mean).powi(2)) / (runs - 1.0) / runs).sqrt())
    }

    /// The least length that this share of the runs kept within.
    pub fn within(&self, share: f64) -> u32 {
        let (wanted, mut seen) = (share * f64::from(self.count(..)), 0);
        let reached = self.0.iter().find(|(_, times)| {
            seen += **times;
            f64::from(seen) >= wanted
        });
        reached.map_or(0, |(length, _)| *length)
    }
}
