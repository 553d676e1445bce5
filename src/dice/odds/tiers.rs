//! The odds of dice that explode on faces other than just the top one.
//!
//! The table holds `count` resting dice and, independently, some number of exploded ones. The faces
//! that explode are neighbours, so in the order of keeping there are three tiers: the resting dice
//! ahead of them, the exploded dice, and the resting dice behind. Once the size of each tier is
//! fixed, so is the number kept from it, and the three sums are independent.

use std::collections::BTreeMap;

use super::handful::{Case, Handful, Rank, bounds, ranks, weight};
use super::series::{Streak, binomial, both};
use super::weights::{Runs, Weights};
use super::{OddsError, Shape, keep};
use crate::dice::distribution::{Beyond, Distribution};
use crate::dice::limits;
use crate::dice::pool::{Keep, Pick, Pool};

/// So many dice, of which the best so many are kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Share {
    dice: usize,
    kept: usize,
}

impl Share {
    fn of(self, ranks: &[Rank]) -> Handful {
        let ranks = if self.kept == 0 { Vec::new() } else { ranks.to_vec() };
        Handful::new(self.dice, ranks, vec![self.case(1.0)])
    }

    fn case(self, chance: f64) -> Case {
        Case { kept: self.kept, bonus: 0, chance }
    }
}

/// One way for the resting dice to be shared out and kept, with the explosions that lead to it.
struct Way {
    resting: [Handful; 2],
    /// The fewest dice first.
    exploded: Vec<(Share, f64)>,
}

pub struct TieredPlan {
    exploding: Exploding,
    ways: Vec<Way>,
    beyond: Beyond,
    pub shape: Shape,
}

impl TieredPlan {
    /// `pool` has dice, and they can show a face that explodes.
    pub fn new(pool: &Pool, cut_off: f64) -> Result<Self, OddsError> {
        let count = pool.count as usize;
        let (ahead, exploding, behind) = tiers(pool);
        let streak =
            Streak { misses: count, hit: weight(&exploding), miss: weight(&ahead) + weight(&behind) };
        let explosions = explosions(streak, pool.keep, cut_off)?;
        let splits: Vec<(usize, f64)> = match (ahead.is_empty(), behind.is_empty()) {
            (true, _) => vec![(0, 1.0)],
            (_, true) => vec![(count, 1.0)],
            _ => binomial(count, weight(&ahead), weight(&behind)).enumerate().collect(),
        };
        let mut work = 200.0 * (splits.len() * explosions.len()) as f64;
        affordable(work)?;

        let exploding = Exploding::new(exploding);
        let (mut ways, mut ends) = (Vec::new(), Vec::new());
        for (in_front, chance) in splits {
            for ([first, last], exploded) in share_out(pool, in_front, chance, &explosions) {
                let resting = [first.of(&ahead), last.of(&behind)];
                let (mut low, mut high) = exploding.bounds(&exploded);
                work += exploding.work(&exploded)? + 20.0 * (ahead.len() + behind.len()) as f64;
                for shape in resting.iter().map(Handful::shape) {
                    work += shape.work + shape.totals * (10.0 + 0.6 * (high - low) as f64);
                    (low, high) = (low + shape.low, high + shape.high);
                }
                affordable(work)?;
                ends.extend([low, high]);
                ways.push(Way { resting, exploded });
            }
        }
        let (low, high) = bounds(ends.into_iter());
        let totals = (high - low + 1) as f64;
        let is_endless = !matches!(pool.keep, Some(Keep(Pick::KeepHighest | Pick::KeepLowest, _)));
        let (below, above) = (is_endless && exploding.scores.0 < 0, is_endless && exploding.scores.1 > 0);
        let beyond = Beyond { cut: below || above, below, above };
        Ok(Self { exploding, ways, beyond, shape: Shape { low, high, totals, work: work + 20.0 * totals } })
    }

    pub fn odds(&self) -> Distribution {
        let mut all = Weights::empty((self.shape.low, self.shape.high));
        for Way { resting: [ahead, behind], exploded } in &self.ways {
            let sum = self.exploding.weights(exploded).plus(&ahead.weights()).plus(&behind.weights());
            sum.outcomes().for_each(|(total, chance)| all.add(total, chance));
        }
        Distribution { outcomes: all.normalised(), beyond: self.beyond }
    }
}

fn affordable(work: f64) -> Result<(), OddsError> {
    if work > limits::ODDS_WORK { Err(OddsError::TooMuchWork) } else { Ok(()) }
}

/// Where nothing is dropped, order does not matter and all the resting dice are one tier.
fn tiers(pool: &Pool) -> (Vec<Rank>, Vec<Rank>, Vec<Rank>) {
    let first = pool.die.faces().find(|&face| pool.explodes_on(face)).filter(|_| pool.keep.is_some());
    let resting = |low: bool| {
        ranks(pool, &|face| !pool.explodes_on(face) && first.is_none_or(|first| face < first) == low)
    };
    let high = pool.keep.is_some_and(Keep::favours_high);
    (resting(!high), ranks(pool, &|face| pool.explodes_on(face)), resting(high))
}

/// The chances of 0, 1, 2… explosions: past the cut-off, and far enough to fill what is kept.
fn explosions(streak: Streak, keep: Option<Keep>, cut_off: f64) -> Result<Vec<f64>, OddsError> {
    // Forty dice more than there are is about the length of the tail.
    if (streak.misses + 40) as f64 * streak.hit / streak.miss > limits::THROWS as f64 {
        return Err(OddsError::TooMuchWork);
    }
    let mut chances = streak.until(cut_off);
    let needed = keep.map_or(0, |Keep(_, number)| number as usize);
    if chances.len() <= needed {
        streak.capped(needed, &mut chances);
    }
    Ok(chances)
}

/// The explosions, grouped by what they leave to be kept of the two resting tiers.
fn share_out(
    pool: &Pool,
    in_front: usize,
    chance: f64,
    explosions: &[f64],
) -> BTreeMap<[Share; 2], Vec<(Share, f64)>> {
    let count = pool.count as usize;
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (exploded, &likely) in explosions.iter().enumerate() {
        let mut left = pool.keep.map_or(usize::MAX, |keep| keep.kept(count + exploded));
        let [ahead, exploded, behind] = [in_front, exploded, count - in_front].map(|dice| {
            let kept = left.min(dice);
            left -= kept;
            Share { dice, kept }
        });
        groups.entry([ahead, behind]).or_default().push((exploded, both(chance, likely)));
    }
    groups
}

/// The middle tier.
struct Exploding {
    ranks: Vec<Rank>,
    die: Runs,
    scores: (i64, i64),
}

impl Exploding {
    fn new(ranks: Vec<Rank>) -> Self {
        Self { die: Runs::of(&ranks), scores: bounds(ranks.iter().map(|rank| rank.score)), ranks }
    }

    fn bounds(&self, shares: &[(Share, f64)]) -> (i64, i64) {
        let ends = |kept: usize| [self.scores.0, self.scores.1].map(|score| kept as i64 * score);
        bounds(shares.iter().flat_map(|(share, _)| ends(share.kept)))
    }

    fn has_one_sum(&self, share: Share) -> bool {
        share.kept == 0 || self.scores.0 == self.scores.1
    }

    fn work(&self, shares: &[(Share, f64)]) -> Result<f64, OddsError> {
        let (mut work, mut added) = (0.0, 0);
        for &(share, _) in shares.iter().filter(|(share, _)| !self.has_one_sum(*share)) {
            if share.kept == share.dice {
                let width = share.dice as f64 * (self.scores.1 - self.scores.0) as f64;
                work += (share.dice - added) as f64 * keep::die_work(width, &self.die) + width;
                added = share.dice;
            } else {
                work += keep::work(share.dice, &self.ranks, &[share.case(1.0)]);
            }
            affordable(work)?;
        }
        Ok(work)
    }

    fn weights(&self, shares: &[(Share, f64)]) -> Weights {
        let (least, mut weights) = (self.scores.0, Weights::empty(self.bounds(shares)));
        let (mut sum, mut spare, mut added) = (Weights::empty((0, 0)), Weights::default(), 0);
        sum.add(0, 1.0);
        for &(share, chance) in shares {
            if self.has_one_sum(share) {
                weights.add(share.kept as i64 * least, chance);
            } else if share.kept == share.dice {
                (added..share.dice).for_each(|_| sum.add_die(&self.die, least, &mut spare));
                added = share.dice;
                weights.add_scaled(&sum, share.dice as i64 * least, chance);
            } else {
                keep::add_some_kept(share.dice, &self.ranks, &[share.case(chance)], &mut weights);
            }
        }
        weights
    }
}
