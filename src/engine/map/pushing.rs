//! Being pushed across the map.

use super::fog::placed_at;
use super::measure::others;
use super::walking::meet_features;
use super::{Feature, FeatureKind, Mapped, footprint};
use crate::engine::fight::Status;
use crate::engine::{Done, Phrase, Play, Who, phrase, tell};
use crate::geometry::{Barrier, Compass, DoorState, Footprint, Ground, HalfCells, PushEnd, Pushed, Terrain};

/// Pushes someone straight away from a place, and tells where they end up. It provokes nothing,
/// but they meet the fires on the way, and a trap stops them. Nothing, if they are not on the map.
pub fn push<G: Mapped>(
    game: &mut G,
    who: &Who,
    away_from: Footprint,
    distance: HalfCells,
    play: &mut Play<'_>,
) -> Done<Option<Pushed>> {
    let Some(from) = footprint(game, who.id) else { return Ok(None) };
    // A push that came up short would give the hidden away, so they step aside as the game settles.
    let in_the_way = || others(game, who.id).filter(|(one, _)| who.hidden || !one.hidden);
    let (map, taken) = (game.maps().needed()?, in_the_way().flat_map(|(_, there)| there.cells()).collect());
    let mut pushed = map.ground.push(game.metric(), from, away_from.offset_to(from), distance, &taken);
    let is_set = |it: &Feature| {
        it.kind == FeatureKind::Trap && it.owner != Some(who.id) && !(it.hidden && play.is_preview())
    };
    let is_trapped = |at| map.features.values().any(|it| is_set(it) && it.is_under(from.moved_to(at)));
    if let Some(step) = pushed.path.iter().position(|at| is_trapped(*at)) {
        if step + 1 < pushed.path.len() || !matches!(pushed.end, PushEnd::Fall { .. }) {
            pushed.end = PushEnd::Spent;
        }
        pushed.at = pushed.path[step];
        pushed.path.truncate(step + 1);
    }
    let against = match pushed.end {
        PushEnd::Creature(cell) => in_the_way()
            .find(|(_, there)| there.contains(cell))
            .map(|(one, _)| phrase!(" against {other}", other = one.who())),
        PushEnd::Wall => {
            let thing = obstacle(&map.ground, from.moved_to(pushed.at), away_from.direction_to(from));
            Some(phrase!(" against {thing}", thing))
        }
        PushEnd::Spent | PushEnd::Fall { .. } => None,
    };
    game.maps_mut().current_mut()?.set_down(who.id, pushed.at);
    play.trace.iter_mut().for_each(|trace| trace.pushed.push((who.id, pushed.path.clone())));
    if play.is_logging() {
        tell_of(game, who, from, &pushed, against.unwrap_or_default(), play);
    }
    let mut before = from;
    for now in pushed.path.iter().map(|at| from.moved_to(*at)) {
        if game.status(game.roster().get(who.id)?) != Status::Dead {
            meet_features(game, who, Some(before), now, play)?;
        }
        before = now;
    }
    Ok(Some(pushed))
}

fn tell_of<G: Mapped>(
    game: &G,
    who: &Who,
    from: Footprint,
    pushed: &Pushed,
    against: Phrase,
    play: &mut Play<'_>,
) {
    if pushed.path.is_empty() {
        tell!(play, who, Result, Plain, "is pushed{against}, and does not move", against);
    } else {
        let length = G::SCALE.written(game.metric().distance(from.at, pushed.at));
        let to = placed_at(game, who, "to", pushed.at, play);
        tell!(play, who, Result, Plain, "is pushed {length}{to}{against}", length, to, against);
    }
}

/// What stands ahead of someone, as the players would call it.
fn obstacle(ground: &Ground, here: Footprint, heading: Option<Compass>) -> &'static str {
    const WALL: &str = "a wall";
    let ahead = heading.and_then(|heading| Some((heading, here.moved_to(here.at.step(heading)?))));
    let Some((heading, next)) = ahead else { return WALL };
    let is_a_door = |state| matches!(state, DoorState::Shut | DoorState::Locked);
    let on_an_edge = here.cells().find_map(|cell| match ground.barrier_beside(cell, heading)? {
        Barrier::Door(DoorState::Open) => None,
        Barrier::Door(state) if is_a_door(state) => Some("a door"),
        Barrier::Window => Some("a window"),
        _ => Some(WALL),
    });
    let in_a_cell = next.cells().find_map(|cell| match ground.terrain(cell) {
        Terrain::Door(state) if is_a_door(state) => Some("a door"),
        Terrain::Tree => Some("a tree"),
        _ => None,
    });
    on_an_edge.or(in_a_cell).unwrap_or(if ground.can_shift(here, next) { "a ledge" } else { WALL })
}
