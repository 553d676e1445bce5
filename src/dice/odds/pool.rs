//! The odds of one group of dice.
//!
//! Rerolls only change the weights of the faces, and clamping and counting only their scores.
//! Explosions come apart too: each first die ends in exactly one die that does not explode, so
//! the table holds `count` such resting dice and, independently, some number of top faces.

use itertools::Itertools;

use super::keep;
use super::series::{Streak, Total};
use super::weights::{Runs, Weights};
use super::{OddsError, Shape};
use crate::dice::distribution::{Beyond, Distribution};
use crate::dice::limits;
use crate::dice::pool::{Keep, Pick, Pool, Reroll};

/// Neighbouring faces that score the same. Weights are whole numbers, so their sums are exact.
#[derive(Clone, Copy)]
pub struct Rank {
    pub score: i64,
    pub weight: f64,
}

/// One way that the explosions can go.
#[derive(Clone, Copy)]
pub struct Case {
    /// How many resting dice are kept.
    pub kept: usize,
    /// What the kept top faces score.
    pub bonus: i64,
    pub chance: f64,
}

/// A group of dice, made ready to be measured and then worked out.
pub struct PoolPlan {
    count: usize,
    /// The faces of a resting die, those kept first coming first.
    ranks: Vec<Rank>,
    /// The least and greatest of their scores.
    scores: (i64, i64),
    /// The cases that keep all the resting dice or none, and those that keep some.
    whole: Vec<Case>,
    partial: Vec<Case>,
    beyond: Beyond,
}

impl PoolPlan {
    pub fn new(pool: &Pool, cut_off: f64) -> Result<Self, OddsError> {
        if pool.count > limits::ODDS_DICE {
            return Err(OddsError::TooManyDice);
        }
        let count = pool.count as usize;
        let (ranks, exploding) = ranks(pool);
        let top = pool.score(pool.die.top());
        let streak =
            Streak { misses: count, hit: exploding, miss: ranks.iter().map(|rank| rank.weight).sum() };
        let (mut chances, mut beyond) = (Vec::new(), Beyond::default());
        match explosions_that_matter(pool, top) {
            _ if exploding == 0.0 || count == 0 => chances.push(1.0),
            Some(cap) => streak.capped(cap, &mut chances),
            None => {
                chances = streak.until(cut_off);
                beyond = Beyond { cut: true, below: top < 0, above: top > 0 };
            }
        }
        let cases = chances.into_iter().enumerate().map(|(tops, chance)| {
            let (kept, tops) = kept_of(pool.keep, count, tops);
            let bonus = tops as i64 * top;
            Case { kept, bonus, chance }
        });
        let (whole, partial) = cases.partition(|case| case.kept == 0 || case.kept == count);
        Ok(Self { count, scores: bounds(ranks.iter().map(|rank| rank.score)), ranks, whole, partial, beyond })
    }

    pub fn shape(&self) -> Shape {
        let (low, high) = self.bounds();
        let (lowest_bonus, highest_bonus) = bounds(self.all_kept().map(|case| case.bonus));
        let mut work = keep::work(self.count, &self.ranks, &self.partial);
        if self.all_kept().next().is_some() {
            let (count, spread) = (self.count as f64, (self.scores.1 - self.scores.0) as f64);
            let width = (highest_bonus - lowest_bonus) as f64 + (count + 1.0) * spread / 2.0;
            work += count * keep::die_work(width, &self.die());
        }
        let totals = (high - low + 1) as f64;
        Shape {
            low,
            high,
            totals,
            work: work + 20.0 * (totals + (self.whole.len() + self.partial.len()) as f64),
        }
    }

    pub fn odds(&self) -> Distribution {
        let mut weights = Weights::empty(self.bounds());
        for case in self.whole.iter().filter(|case| case.kept == 0) {
            weights.add(case.bonus, case.chance);
        }
        self.add_all_kept(&mut weights);
        keep::add_some_kept(self.count, &self.ranks, &self.partial, &mut weights);

        // Each die repeats the rounding of its weights. That drift is a common factor: take it out.
        let whole = Total::from_iter(weights.outcomes().map(|(_, chance)| chance)).value();
        #[cfg(test)]
        assert!((whole - 1.0).abs() < 1e-12, "the chances sum to {whole}");
        let outcomes = weights.outcomes().map(|(total, chance)| (total, chance / whole));
        Distribution { outcomes: outcomes.collect(), beyond: self.beyond }
    }

    fn add_all_kept(&self, weights: &mut Weights) {
        if self.all_kept().next().is_none() {
            return;
        }
        let base = self.scores.0;
        let start = |case: &Case| case.bonus + self.count as i64 * base;
        let mut sum = Weights::empty(bounds(self.all_kept().map(start)));
        self.all_kept().for_each(|case| sum.add(start(case), case.chance));
        let (die, mut spare) = (self.die(), Weights::default());
        for _ in 0..self.count {
            sum.add_die(&die, base, &mut spare);
        }
        sum.outcomes().for_each(|(total, chance)| weights.add(total, chance));
    }

    fn all_kept(&self) -> impl Iterator<Item = &Case> {
        self.whole.iter().filter(|case| case.kept > 0)
    }

    fn die(&self) -> Runs {
        let mut die = Runs::default();
        self.ranks.iter().for_each(|rank| die.push(rank.score, rank.weight));
        die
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

/// The ranks of a resting die, and the weight of the face that explodes.
fn ranks(pool: &Pool) -> (Vec<Rank>, f64) {
    let sides = i64::from(pool.die.sides());
    let (test, if_passing, otherwise) = match pool.reroll {
        None => (None, 1, 1),
        Some(Reroll::UntilClear(test)) => (Some(test), 0, 1),
        Some(Reroll::Once(test)) => {
            let rerolled = test.faces_passing(pool.die);
            (Some(test), rerolled, rerolled + sides)
        }
    };
    let (mut ranks, mut exploding) = (Vec::<Rank>::with_capacity(sides as usize), 0.0);
    for face in pool.die.faces() {
        let passes = test.is_some_and(|test| test.passes(face.into()));
        let weight = if passes { if_passing } else { otherwise } as f64;
        let score = pool.score(face);
        match ranks.last_mut() {
            _ if pool.explode && face == pool.die.top() => exploding = weight,
            _ if weight == 0.0 => {}
            Some(rank) if rank.score == score => rank.weight += weight,
            _ => ranks.push(Rank { score, weight }),
        }
    }
    if pool.keep.is_some_and(Keep::favours_high) {
        ranks.reverse();
    }
    (ranks, exploding)
}

/// The number of explosions past which more change nothing, if there is one.
fn explosions_that_matter(pool: &Pool, top_score: i64) -> Option<usize> {
    let cap = match pool.keep {
        Some(Keep(Pick::KeepHighest, number)) => number,
        Some(Keep(Pick::KeepLowest, number)) => number.saturating_sub(pool.count),
        _ if top_score != 0 => return None,
        Some(Keep(Pick::DropHighest, number)) => number,
        Some(Keep(Pick::DropLowest, _)) | None => 0,
    };
    Some(cap as usize)
}

/// How many resting dice and how many top faces are kept.
fn kept_of(keep: Option<Keep>, resting: usize, tops: usize) -> (usize, usize) {
    let Some(keep) = keep else {
        return (resting, tops);
    };
    let kept = keep.kept(resting + tops);
    if keep.favours_high() {
        (kept.saturating_sub(tops), kept.min(tops))
    } else {
        (kept.min(resting), kept.saturating_sub(resting))
    }
}
