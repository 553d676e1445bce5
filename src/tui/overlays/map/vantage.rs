//! The places within a move from which to attack. The rules' own odds say which are best, so a
//! flank, a back and high ground are all found without being known here.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{enemies, worth};
use crate::campaign::Campaign;
use crate::engine::Id;
use crate::engine::map::{AimChoice, MapView, Reachable, Token};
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
        let places = close.chain(clear).chain(higher.iter().copied()).sorted().dedup();
        let tried = places.filter_map(|end| Some((end, worth_from(ends[end].1.at)?))).collect_vec();
        let ranked = tried.iter().map(|(_, worth)| *worth).sorted().collect_vec();
        let (best, usual) = (ranked.last().copied(), ranked.get(ranked.len().saturating_sub(1) / 2).copied());
        let standing = worth_from(here.at);
        can_attack |= standing.is_some();
        let wanted = match best > usual {
            true if best >= standing => usize::MAX,
            _ => usize::from(best > standing),
        };
        let is_better = best > usual || standing.is_some();
        let places = tried.into_iter().filter(|(_, worth)| Some(*worth) == best).take(wanted);
        found.extend(places.map(|(end, worth)| (end, worth, enemy.id, is_better)));
    }
    if let Some(enemy) = enemies.first().filter(|_| found.is_empty() && !can_attack) {
        let closest =
            ends.iter().position_min_by_key(|(_, there)| map.metric.distance(*there, enemy.footprint));
        let is_closer = |end: &usize| {
            map.metric.distance(ends[*end].1, enemy.footprint) < map.metric.distance(here, enemy.footprint)
        };
        found.extend(closest.filter(is_closer).map(|end| (end, (0, 0), enemy.id, false)));
    }
    found.sort_by_key(|(end, worth, _, is_better)| (!is_better, ends[*end].0, Reverse(worth.0), *end));
    found
        .into_iter()
        .map(|(end, _, target, is_better)| Vantage { at: ends[end].1.at, target, is_better })
        .collect()
}
