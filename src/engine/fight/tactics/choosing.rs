//! Choosing where to stand and what to do there.
//!
//! Every cell in reach that could beat staying put gets a rough score, which knows distances and no walls. The
//! best are then scored in full, until no rough score is left that could beat the best so far.

use super::FightTactics;
use super::scoring::Chooser;
use super::spots::{Spot, spots};
use super::weighing::{Scales, Vantage};
use crate::engine::Character;
use crate::engine::bots::{Plan, Tried};
use crate::engine::map::mover;

const CELLS_IN_FULL: (usize, usize) = (6, 48);

/// Nothing, if it is best to stay put and do nothing.
pub(super) fn best<G: FightTactics>(
    game: &G,
    one: &Character<G::Sheet>,
    seen: &[&Character<G::Sheet>],
    tried: &Tried,
) -> Option<Plan<G>> {
    let budget = game.budget(one);
    let mut means = game.means(one);
    means.retain(|means| means.price <= budget.points && !tried.has_used(one.id, &means.name));
    let mut strides = if tried.has_moved(one.id) { Vec::new() } else { game.strides(one) };
    strides.retain(|stride| stride.price <= budget.points);
    if means.is_empty() && strides.is_empty() {
        return None;
    }
    let scales = Scales::new(game, one, seen);
    let can_move = scales.here.is_some() && !strides.is_empty();
    let mover = can_move.then(|| mover(game, &one.who()).ok()).flatten();
    let on_the_map = if mover.is_some() { strides.as_slice() } else { &[] };
    let chooser = Chooser::new(&scales, budget, &means, on_the_map);
    let is_hazard = mover.as_ref().is_some_and(|mover| mover.avoided.meets(mover.from));
    let staying = Spot { at: scales.here, stride: None, is_hazard };
    // Staying put is scored first, and so wins a tie.
    let (mut best, mut vantage) =
        ((chooser.score(&staying, &chooser.here, true), &staying), Vantage::default());
    let ceilings = on_the_map.iter().map(|stride| (stride, chooser.ceiling(stride)));
    let worth_a_look = Vec::from_iter(ceilings.filter(|(_, ceiling)| *ceiling > best.0.0));
    let mut rough = Vec::new();
    spots(&scales, mover, &worth_a_look, |spot, ceiling| {
        let pull = chooser.pull(spot.at);
        if ceiling - pull > best.0.0 {
            scales.shift(&mut vantage, spot.at);
            rough.push((chooser.score_with_pull(&spot, &vantage, pull, false).0, spot));
        }
    });
    // Of those that cannot beat staying put, only the first few are looked at.
    let hopeful =
        rough.iter().filter(|(hope, _)| *hope > best.0.0).count().clamp(CELLS_IN_FULL.0, CELLS_IN_FULL.1);
    for (count, (hope, spot)) in best_first(&mut rough, hopeful).iter().enumerate() {
        if count >= CELLS_IN_FULL.0 && *hope <= best.0.0 {
            break;
        }
        scales.shift(&mut vantage, spot.at);
        let score = chooser.score(spot, &vantage, true);
        if score.0 > best.0.0 {
            best = (score, spot);
        }
    }
    let ((_, act), spot) = best;
    chooser.plan(spot, act).or_else(|| chooser.through_a_door().filter(|_| !strides.is_empty()))
}

/// Equals come in reading order.
fn best_first<'r, 's>(all: &'r mut [(f64, Spot<'s>)], most: usize) -> &'r [(f64, Spot<'s>)] {
    let order = |a: &(f64, Spot<'_>), b: &(f64, Spot<'_>)| {
        let place = |spot: &Spot<'_>| (spot.at.map(|it| it.at), spot.stride.map(|it| it.is_safe));
        b.0.total_cmp(&a.0).then_with(|| place(&a.1).cmp(&place(&b.1)))
    };
    let best = if all.len() > most { all.select_nth_unstable_by(most, order).0 } else { all };
    best.sort_unstable_by(order);
    best
}
