//! The odds of the best few of many dice.
//!
//! Fix the rank of the last die kept, and the number of dice that are strictly better. Those are
//! then independent dice over the better ranks, and the other kept dice all tie with the last.
//! So each rank gives a polynomial in the "better" die, which Horner's rule evaluates with one
//! added die for each die kept. The dropped dice appear only in the coefficients.

use super::handful::{Case, Rank, bounds};
use super::series::{Streak, binomial, both};
use super::weights::{Runs, Weights};

/// Adds the odds of `cases`, each of which keeps some but not all of `count` dice.
pub fn add_some_kept(count: usize, ranks: &[Rank], cases: &[Case], weights: &mut Weights) {
    let Some(most_kept) = cases.iter().map(|case| case.kept).max() else {
        return;
    };
    let groups: Vec<&[Case]> = cases.chunk_by(|a, b| a.kept == b.kept).collect();
    let mut ties = vec![Vec::with_capacity(most_kept + 1); groups.len()];
    let mut ahead = Vec::with_capacity(most_kept);
    let (mut sum, mut spare) = (Weights::default(), Weights::default());
    let mut better = Runs::default();
    let mut worse: f64 = ranks.iter().map(|rank| rank.weight).sum();

    for last in ranks {
        worse -= last.weight;
        ahead.clear();
        if better.count() == 0 {
            ahead.push(1.0);
        } else {
            ahead.extend(binomial(count, better.weight(), last.weight + worse).take(most_kept));
        }
        for (group, ties) in groups.iter().zip(&mut ties) {
            let kept = group.first().map_or(0, |case| case.kept);
            enough_ties(count, kept, last.weight, worse, ties);
        }

        let all_tied = |case: &Case| case.bonus + case.kept as i64 * last.score;
        sum.reset(bounds(cases.iter().map(all_tied)));
        for (dice_ahead, &chance) in ahead.iter().enumerate().rev() {
            for (group, ties) in groups.iter().zip(&ties) {
                for case in group.iter().filter(|case| case.kept > dice_ahead) {
                    let tied = ties[case.kept - dice_ahead];
                    sum.add(all_tied(case), both(both(chance, tied), case.chance));
                }
            }
            if dice_ahead > 0 {
                sum.add_die(&better, last.score, &mut spare);
            }
        }
        sum.outcomes().for_each(|(total, chance)| weights.add(total, chance));
        better.push(last.score, last.weight);
    }
}

/// Sets `chances[n]` to the chance that `n` dice tie before more are worse than can be dropped.
fn enough_ties(count: usize, kept: usize, tie: f64, worse: f64, chances: &mut Vec<f64>) {
    let streak = Streak { misses: count - kept + 1, hit: tie, miss: worse };
    streak.capped(kept, chances);
    let mut or_more = 0.0;
    for chance in chances.iter_mut().rev() {
        or_more += *chance;
        *chance = or_more;
    }
}

/// The estimated steps for [`add_some_kept`].
pub fn work(count: usize, ranks: &[Rank], cases: &[Case]) -> f64 {
    let Some(most_kept) = cases.iter().map(|case| case.kept).max() else {
        return 0.0;
    };
    let kept = most_kept as f64;
    let groups = cases.chunk_by(|a, b| a.kept == b.kept).count() as f64;
    let coefficients = 60.0 + 5.0 * (groups * count as f64 + (kept + 1.0) * cases.len() as f64);
    let (mut work, mut better) = (0.0, Runs::default());
    // The width of the tied totals is convex in the score, so the two ends bound it.
    let (least, most) = bounds(ranks.iter().map(|rank| rank.score));
    let tied_width = |score: i64| {
        let (low, high) = bounds(cases.iter().map(|case| case.bonus + case.kept as i64 * score));
        (high - low) as f64
    };
    let (at_least, at_most) = (tied_width(least), tied_width(most));
    for last in ranks {
        let along = (last.score - least) as f64 / (most - least).max(1) as f64;
        let start = at_least + along * (at_most - at_least);
        let (low, high) = better.bounds(last.score);
        let growth = (high - low) as f64;
        work += coefficients + 2.0 * (start + (kept - 1.0) * growth);
        work += (kept - 1.0) * die_work(start + kept * growth / 2.0, &better);
        better.push(last.score, last.weight);
    }
    work
}

/// The estimated steps for adding `die` to a table of `width` totals.
pub fn die_work(width: f64, die: &Runs) -> f64 {
    30.0 + width * (0.5 + 1.5 * die.count() as f64)
}
