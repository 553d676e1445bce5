//! Choosing where to stand and what to do there.
//!
//! The cells that look best are scored in full, until no rough score is left that could beat the best so far.

use super::FightTactics;
use super::scoring::Chooser;
use super::spots::{FEWEST_IN_FULL, Spot, likeliest};
use super::weighing::{Scales, Vantage};
use crate::engine::Character;
use crate::engine::bots::{Plan, Tried};
use crate::engine::map::mover;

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
    let (mut best, mut vantage) = ((chooser.score(&staying, &chooser.here), &staying), Vantage::default());
    let others = mover.map(|mover| likeliest(&chooser, mover, on_the_map, best.0.0)).unwrap_or_default();
    for (count, (hope, spot)) in others.iter().enumerate() {
        if count >= FEWEST_IN_FULL && *hope <= best.0.0 {
            break;
        }
        scales.shift(&mut vantage, spot.at);
        let score = chooser.score(spot, &vantage);
        if score.0 > best.0.0 {
            best = (score, spot);
        }
    }
    let ((_, act), spot) = best;
    chooser.plan(spot, act).or_else(|| chooser.through_a_door().filter(|_| !strides.is_empty()))
}
