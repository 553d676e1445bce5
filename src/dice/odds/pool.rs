//! The odds of one group of dice, of which at most the top face explodes.
//!
//! Each first die ends in exactly one die that does not explode, so the table holds `count` such
//! resting dice and, independently, some number of top faces.

use super::Shape;
use super::handful::{Case, Handful, face_weights, ranks, weight};
use super::series::Streak;
use crate::dice::distribution::{Beyond, Distribution};
use crate::dice::pool::{Keep, Pick, Pool};

/// A group of dice, made ready to be measured and then worked out.
pub struct PoolPlan {
    resting: Handful,
    beyond: Beyond,
}

impl PoolPlan {
    /// Whether this is the way to work out these dice.
    pub fn suits(pool: &Pool) -> bool {
        let weight_of = face_weights(pool);
        let explodes = |face| pool.explodes_on(face) && weight_of(face) > 0.0;
        pool.count == 0 || pool.explode.is_none() || !pool.die.faces().rev().skip(1).any(explodes)
    }

    pub fn new(pool: &Pool, cut_off: f64) -> Self {
        let (count, top) = (pool.count as usize, pool.die.top());
        let ranks = ranks(pool, &|face| !pool.explodes_on(face));
        let exploding = if pool.explodes_on(top) { face_weights(pool)(top) } else { 0.0 };
        let top = pool.score(top);
        let streak = Streak { misses: count, hit: exploding, miss: weight(&ranks) };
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
        Self { resting: Handful::new(count, ranks, cases.collect()), beyond }
    }

    pub fn shape(&self) -> Shape {
        self.resting.shape()
    }

    pub fn odds(&self) -> Distribution {
        Distribution { outcomes: self.resting.weights().normalised(), beyond: self.beyond }
    }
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
