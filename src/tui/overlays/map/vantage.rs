//! The places within a move from which to attack. The rules' own odds say which are best, so a
//! flank, a back and high ground are all found without being known here.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{enemies, worth};
use crate::campaign::Campaign;
use crate::engine::map::{AimChoice, MapView, Reachable, Token};
use crate::engine::{Id, Ordered, Reorder};
use crate::geometry::{Cell, CoverGrade};

// Each place costs a look at the odds, so only some are tried: those close to an enemy, and the
// nearest that are higher or have a clear line.
const NEAREST_ENEMIES: usize = 4;
const CLOSE: u32 = 2;
const NEAREST_OF_A_KIND: usize = 4;
const LINES_TRACED: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vantage {
    pub at: Cell,
    pub target: Id,
    /// The odds are the best there are against that enemy, and better than from most places or
    /// from where the mover stands.
    pub is_better: bool,
}

/// For each enemy the best places, or if all are alike the nearest. The better ones come first.
/// Someone who can attack nobody gets the place that is closest to an enemy.
pub fn vantages(
    campaign: &dyn Campaign,
    map: &MapView,
    mover: &Token,
    aim: &AimChoice,
    reachable: &Reachable,
    gait: Option<&str>,
) -> Vec<Vantage> {
    let (here, ground) = (mover.footprint, &map.ground);
    let ends = reachable
        .bands
        .iter()
        .enumerate()
        .flat_map(|(band, (_, cells))| cells.iter().map(move |at| (band, at)));
    let ends = ends.sorted_by_cached_key(|(band, at)| {
        let (across, down) = here.gap(here.moved_to(*at));
        (*band, map.metric.distance(here.at, *at), across + down)
    });
    let ends = ends.map(|(band, at)| (band, here.moved_to(at))).collect_vec();
    let nearest = |test: &dyn Fn(usize) -> bool, among: usize| {
        (0..ends.len().min(among)).filter(|end| test(*end)).take(NEAREST_OF_A_KIND).collect_vec()
    };
    let higher = nearest(&|end| ground.level(ends[end].1) > ground.level(here), usize::MAX);
    let enemies = enemies(map, mover).into_iter().take(NEAREST_ENEMIES).collect_vec();
    let (mut found, mut can_attack) = (Vec::new(), false);
    // A move of one price either leaves enough to attack with or does not, wherever it ends.
    let mut leaves_enough = vec![None; reachable.bands.len()];
    let can_attack_after = |at: Cell, target: Id| {
        let after = campaign
            .move_draft(mover.id, at, gait)
            .and_then(|it| campaign.prospects(mover.id, aim, Some(&it)));
        after.ok().map(|all| all.iter().any(|it| it.id == target && it.odds.is_ok()))
    };
    for enemy in &enemies {
        let worth_from = |at: Cell| {
            let odds = campaign.prospect(mover.id, aim, at, enemy.id).ok()?.odds.ok()?;
            Some(odds.as_ref().map(worth).unwrap_or_default())
        };
        let close = ends.iter().positions(|(_, there)| {
            let (across, down) = there.gap(enemy.footprint);
            across.max(down) <= CLOSE
        });
        let clear =
            nearest(&|end| ground.cover(ends[end].1, enemy.footprint) == CoverGrade::None, LINES_TRACED);
        let places = close.chain(clear).chain(higher.iter().copied()).ordered().dedup();
        let mut tried = places.filter_map(|end| Some((end, worth_from(ends[end].1.at)?))).collect_vec();
        tried.retain(|(end, _)| {
            let (band, there) = ends[*end];
            leaves_enough[band] = leaves_enough[band].or_else(|| can_attack_after(there.at, enemy.id));
            leaves_enough[band] == Some(true)
        });
        let ranked = tried.iter().map(|(_, worth)| *worth).ordered().collect_vec();
        let (best, usual) = (ranked.last().copied(), ranked.get(ranked.len().saturating_sub(1) / 2).copied());
        let standing = worth_from(here.at);
        can_attack |= standing.is_some();
        let wanted = match best > usual {
            true if best > standing => usize::MAX,
            _ => usize::from(best > standing),
        };
        let is_better = best > usual || standing.is_some();
        let places = tried.into_iter().filter(|(_, worth)| Some(*worth) == best).take(wanted);
        found.extend(places.map(|(end, worth)| (end, worth, enemy.id, is_better)));
    }
    found.order_by(|(end, worth, _, is_better)| (!is_better, ends[*end].0, Reverse(worth.0), *end));
    let found = found.into_iter().map(|(end, _, target, is_better)| Vantage {
        at: ends[end].1.at,
        target,
        is_better,
    });
    let mut found = found.collect_vec();
    if let Some(enemy) = enemies.first().filter(|_| found.is_empty() && !can_attack) {
        let at = closing_in(campaign, map, mover, aim, reachable, enemy);
        found.extend(at.map(|at| Vantage { at, target: enemy.id, is_better: false }));
    }
    found
}

/// The cheapest of the places nearest to an enemy. Nothing, if it is not the distance that stops
/// the attack, as with an empty gun.
pub fn closing_in(
    campaign: &dyn Campaign,
    map: &MapView,
    mover: &Token,
    aim: &AimChoice,
    reachable: &Reachable,
    enemy: &Token,
) -> Option<Cell> {
    let here = mover.footprint;
    let left = |at: Cell| map.metric.distance(here.moved_to(at), enemy.footprint);
    let ends = reachable
        .bands
        .iter()
        .enumerate()
        .flat_map(|(band, (_, cells))| cells.iter().map(move |at| (band, at)));
    let (_, nearest) = ends.min_by_key(|(band, at)| {
        let (across, down) = here.gap(here.moved_to(*at));
        (left(*at), *band, map.metric.distance(here.at, *at), across + down)
    })?;
    let bar = |at: Cell| Some(campaign.prospect(mover.id, aim, at, enemy.id).ok()?.odds.err()?.to_string());
    let [now, then] = [here.at, nearest].map(bar);
    // A wall between them is the same bar from anywhere on this side of it.
    let is_walled_off = map.ground.cover(here, enemy.footprint) == CoverGrade::Total;
    (left(nearest) < left(here.at) && (now != then || is_walled_off)).then_some(nearest)
}
