//! The odds of keeping some of several independent totals, which need not be alike.

use std::collections::BTreeMap;

use itertools::{EitherOrBoth, Itertools};

use super::Shape;
use super::series::{Total, both, merge};
use crate::dice::distribution::{Beyond, Distribution};
use crate::dice::pool::Keep;
use crate::dice::roll::Fault;
use crate::dice::tree::Operator;

type Outcomes = Vec<(i64, f64)>;

pub fn shape(parts: &[Shape], keep: Keep) -> Result<Shape, Fault> {
    let end = |of: fn(&Shape) -> i64| {
        i64::try_from(keep.sum(parts.iter().map(|part| of(part).into()).collect())).or(Err(Fault::Overflow))
    };
    let (low, high) = (end(|part| part.low)?, end(|part| part.high)?);
    let (least, most) = super::handful::bounds(parts.iter().flat_map(|part| [part.low, part.high]));
    let span = most.abs_diff(least) as f64;
    let values = parts.iter().map(|part| part.totals).sum::<f64>().min(span + 1.0);
    let kept = keep.kept(parts.len());
    // For each number of the parts so far, how many different sums they can have.
    let mut sums = vec![0.0; kept + 1];
    sums[0] = 1.0;
    let mut pairs = 0.0;
    for part in parts {
        for ahead in (0..kept).rev() {
            let grown = if ahead + 1 < kept { part.totals } else { 0.0 };
            pairs += (kept - ahead + 1) as f64 * ((sums[ahead] + 1.0) * (grown + 8.0) + 80.0) + part.totals;
            sums[ahead + 1] =
                (sums[ahead + 1] + sums[ahead] * part.totals).min((ahead + 1) as f64 * span + 1.0);
        }
    }
    // Only a share of the totals beat any one value, so most of those pairs never form.
    let work = values * if kept < 2 { 40.0 * parts.len() as f64 } else { 3.0 * pairs };
    Ok(Shape { low, high, totals: sums[kept].min(high.abs_diff(low) as f64 + 1.0), work })
}

pub fn odds(parts: &[Distribution], keep: Keep) -> Result<Distribution, Fault> {
    let high = keep.favours_high();
    let outcomes = match keep.kept(parts.len()) {
        0 => vec![(0, 1.0)],
        1 => {
            let each = parts.iter().map(|part| part.outcomes.clone());
            each.reduce(|a, b| better_of(&a, &b, high)).unwrap_or_default()
        }
        kept => {
            let mut sums = BTreeMap::<i64, Total>::new();
            for last in parts.iter().map(|part| part.outcomes().map(|(value, _)| value)).kmerge().dedup() {
                for (sum, chance) in ending_at(last, parts, kept, high)? {
                    sums.entry(sum).or_default().add(chance);
                }
            }
            sums.into_iter().map(|(sum, chance)| (sum, chance.value())).collect()
        }
    };
    let mut odds = Distribution { outcomes, beyond: Beyond::default() };
    odds.beyond = beyond(parts, keep, &odds);
    Ok(odds)
}

/// One pass from the worst value to the best, with the chance that each side is behind so far.
fn better_of(a: &Outcomes, b: &Outcomes, high: bool) -> Outcomes {
    let mut values = a.iter().merge_join_by(b, |a, b| a.0.cmp(&b.0)).collect_vec();
    if !high {
        values.reverse();
    }
    let (mut a_behind, mut b_behind) = (Total::default(), Total::default());
    let together = |a: f64, b: f64| if a > 0.0 && b > 0.0 { both(a, b) } else { 0.0 };
    let best = values.into_iter().filter_map(|pair| {
        let (value, a, b) = match pair {
            EitherOrBoth::Both(a, b) => (a.0, a.1, b.1),
            EitherOrBoth::Left(a) => (a.0, a.1, 0.0),
            EitherOrBoth::Right(b) => (b.0, 0.0, b.1),
        };
        b_behind.add(b);
        let chance = together(a, b_behind.value()) + together(b, a_behind.value());
        a_behind.add(a);
        (chance > 0.0).then_some((value, chance))
    });
    let mut best = best.collect_vec();
    if !high {
        best.reverse();
    }
    best
}

/// The kept sums in which the worst total kept is `last`: fewer than `kept` totals beat it, and at
/// least that many reach it.
fn ending_at(last: i64, parts: &[Distribution], kept: usize, high: bool) -> Result<Outcomes, Fault> {
    // By how many beat it and how many reach it, the sums of those that beat it.
    let place = |ahead: usize, level: usize| ahead * (kept + 1) + level;
    let mut states = vec![Outcomes::new(); place(kept, 0)];
    let mut next = states.clone();
    states[0].push((0, 1.0));
    for (part, to_come) in parts.iter().zip((0..parts.len()).rev()) {
        let (below, rest) = part.outcomes.split_at(part.outcomes.partition_point(|it| it.0 < last));
        let (tied, above) = rest.split_at(rest.partition_point(|it| it.0 == last));
        let (worse, better) = if high { (below, above) } else { (above, below) };
        let adding_nothing = |some: &[(i64, f64)]| {
            (!some.is_empty()).then(|| (0, some.iter().map(|it| it.1).collect::<Total>().value()))
        };
        let (worse, tied) = (adding_nothing(worse), adding_nothing(tied));
        for (at, sums) in states.iter_mut().enumerate().filter(|(_, sums)| !sums.is_empty()) {
            let (ahead, level) = (at / (kept + 1), at % (kept + 1));
            let reached = kept.min(level + 1);
            let ways = [
                (ahead, level, worse.as_slice()),
                (ahead, reached, tied.as_slice()),
                (ahead + 1, reached, better),
            ];
            let can_end_so = |(ahead, level, _): &(usize, usize, _)| *ahead < kept && level + to_come >= kept;
            for (ahead, level, values) in ways.into_iter().filter(can_end_so) {
                let into = &mut next[place(ahead, level)];
                into.reserve(values.len() * sums.len());
                for &(value, chance) in values {
                    for &(sum, so_far) in sums.iter() {
                        into.push((Operator::Add.apply(sum, value)?, both(so_far, chance)));
                    }
                }
            }
            sums.clear();
        }
        std::mem::swap(&mut states, &mut next);
        states.iter_mut().for_each(merge);
    }
    let mut outcomes = Vec::new();
    let ends = (0..kept).map(|ahead| (ahead, &states[place(ahead, kept)]));
    for (ahead, sums) in ends.filter(|(_, sums)| !sums.is_empty()) {
        let tied = Operator::Multiply.apply(last, (kept - ahead) as i64)?;
        for &(sum, chance) in sums {
            outcomes.push((Operator::Add.apply(sum, tied)?, chance));
        }
    }
    merge(&mut outcomes);
    Ok(outcomes)
}

/// Whether the totals that were cut from the parts could take the result further.
fn beyond(parts: &[Distribution], keep: Keep, result: &Distribution) -> Beyond {
    const FAR: i128 = 1 << 100;
    let lowest = parts.iter().map(|part| if part.beyond.below { -FAR } else { part.min().into() });
    let highest = parts.iter().map(|part| if part.beyond.above { FAR } else { part.max().into() });
    let below = keep.sum(lowest.collect()) < result.min().into();
    let above = keep.sum(highest.collect()) > result.max().into();
    Beyond { cut: below || above, below, above }
}
