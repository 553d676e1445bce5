//! The odds of a fixed number of like dice, of which some are kept.

use itertools::Itertools;

use super::weights::{Runs, Weights};
use super::{Shape, keep};
use crate::dice::pool::{Keep, Pool, Reroll};

/// Neighbouring faces that score the same. Weights are whole numbers, so their sums are exact.
#[derive(Clone, Copy)]
pub struct Rank {
    pub score: i64,
    pub weight: f64,
}

/// One way that the explosions can go.
#[derive(Clone, Copy)]
pub struct Case {
    /// How many of the dice are kept.
    pub kept: usize,
    /// What is scored besides them.
    pub bonus: i64,
    pub chance: f64,
}

pub struct Handful {
    count: usize,
    /// The faces of a die, those kept first coming first.
    ranks: Vec<Rank>,
    /// The least and greatest of their scores.
    scores: (i64, i64),
    /// The cases that keep all the dice or none, and those that keep some.
    whole: Vec<Case>,
    partial: Vec<Case>,
}

impl Handful {
    pub fn new(count: usize, ranks: Vec<Rank>, cases: Vec<Case>) -> Self {
        let (whole, partial) = cases.into_iter().partition(|case| case.kept == 0 || case.kept == count);
        Self { count, scores: bounds(ranks.iter().map(|rank| rank.score)), ranks, whole, partial }
    }

    pub fn shape(&self) -> Shape {
        let (low, high) = self.bounds();
        let (lowest_bonus, highest_bonus) = bounds(self.all_kept().map(|case| case.bonus));
        let mut work = keep::work(self.count, &self.ranks, &self.partial);
        if self.all_kept().next().is_some() {
            let (count, spread) = (self.count as f64, (self.scores.1 - self.scores.0) as f64);
            let width = (highest_bonus - lowest_bonus) as f64 + (count + 1.0) * spread / 2.0;
            work += count * keep::die_work(width, &Runs::of(&self.ranks));
        }
        let totals = (high - low + 1) as f64;
        Shape {
            low,
            high,
            totals,
            work: work + 20.0 * (totals + (self.whole.len() + self.partial.len()) as f64),
        }
    }

    pub fn weights(&self) -> Weights {
        let mut weights = Weights::empty(self.bounds());
        for case in self.whole.iter().filter(|case| case.kept == 0) {
            weights.add(case.bonus, case.chance);
        }
        self.add_all_kept(&mut weights);
        keep::add_some_kept(self.count, &self.ranks, &self.partial, &mut weights);
        weights
    }

    fn add_all_kept(&self, weights: &mut Weights) {
        if self.all_kept().next().is_none() {
            return;
        }
        let base = self.scores.0;
        let start = |case: &Case| case.bonus + self.count as i64 * base;
        let mut sum = Weights::empty(bounds(self.all_kept().map(start)));
        self.all_kept().for_each(|case| sum.add(start(case), case.chance));
        let (die, mut spare) = (Runs::of(&self.ranks), Weights::default());
        for _ in 0..self.count {
            sum.add_die(&die, base, &mut spare);
        }
        sum.outcomes().for_each(|(total, chance)| weights.add(total, chance));
    }

    fn all_kept(&self) -> impl Iterator<Item = &Case> {
        self.whole.iter().filter(|case| case.kept > 0)
    }

    fn bounds(&self) -> (i64, i64) {
        let ends =
            |case: &Case| [self.scores.0, self.scores.1].map(|score| case.bonus + case.kept as i64 * score);
        bounds(self.whole.iter().chain(&self.partial).flat_map(ends))
    }
}

pub fn bounds(values: impl Iterator<Item = i64>) -> (i64, i64) {
    values.minmax().into_option().unwrap_or_default()
}

pub fn weight(ranks: &[Rank]) -> f64 {
    ranks.iter().map(|rank| rank.weight).sum()
}

/// The ranks of the faces that are `wanted`, in the order of keeping. Rerolls only change their
/// weights, and clamping and counting only their scores.
pub fn ranks(pool: &Pool, wanted: &dyn Fn(i32) -> bool) -> Vec<Rank> {
    let mut ranks = Vec::<Rank>::with_capacity(pool.die.sides() as usize);
    let weight_of = face_weights(pool);
    for face in pool.die.faces().filter(|&face| wanted(face)) {
        let (score, weight) = (pool.score(face), weight_of(face));
        match ranks.last_mut() {
            _ if weight == 0.0 => {}
            Some(rank) if rank.score == score => rank.weight += weight,
            _ => ranks.push(Rank { score, weight }),
        }
    }
    if pool.keep.is_some_and(Keep::favours_high) {
        ranks.reverse();
    }
    ranks
}

/// How likely each face is to be the one that stands after any reroll.
pub fn face_weights(pool: &Pool) -> impl Fn(i32) -> f64 {
    let (test, if_passing, otherwise) = match pool.reroll {
        None => (None, 1, 1),
        Some(Reroll::UntilClear(test)) => (Some(test), 0, 1),
        Some(Reroll::Once(test)) => {
            let rerolled = test.faces_passing(pool.die);
            (Some(test), rerolled, rerolled + i64::from(pool.die.sides()))
        }
    };
    move |face| if test.is_some_and(|test| test.passes(face.into())) { if_passing } else { otherwise } as f64
}
