//! How the plain tactic gets about. No search here can fail twice over the whole map.

use super::doors::shut_door;
use super::verbs::{DoorSetting, Lift, SetDoor};
use super::{Mapped, footprint, mover};
use crate::engine::{Id, Runs};
use crate::geometry::Mover;

/// One move, at its lowest price, toward where they could attack the target from. They open any
/// door in the way. One who has no way at all leaves the map, and so fights as if there were none.
pub fn approach<G: Mapped>(game: &G, id: Id, target: Id) -> Option<Box<dyn Runs<G>>> {
    let (one, goal) = (game.roster().get(id).ok()?, footprint(game, target)?);
    let (range, gait, who) = (game.attack_range(one)?, *game.gaits(one).first()?, one.who());
    let bands = game.bands(one, gait);
    let budget = bands.first().filter(|_| shortfall(game, id, target) > 0)?.up_to;
    let mover = mover(game, &who).ok()?;
    let (from, ground) = (mover.from, mover.ground);
    let flood = mover.flood(budget);
    let in_range =
        flood.iter().filter(|(at, _)| ground.reaches(mover.metric, from.moved_to(*at), goal, range));
    if let Some((at, _)) = in_range.min_by_key(|(_, cost)| *cost) {
        return game.move_command(&who, at, gait);
    }
    let open = ground.opened(true);
    let Some(way) = Mover::new(open, mover.metric, from).path_within(goal, range) else {
        return Some(Box::new(Lift { name: vec![who] }));
    };
    // A shot may lack only an open door, so the way is followed on to the target.
    let way = match way.steps.is_empty() {
        true => Mover::new(open, mover.metric, from).path_to(goal.at),
        false => Some(way),
    };
    let Some(way) = way else { return Some(Box::new(Lift { name: vec![who] })) };
    if let Some(door) = way.cells().next().and_then(|next| shut_door(ground, from, next)) {
        return Some(Box::new(SetDoor { state: DoorSetting::Open, cell: door }));
    }
    let furthest = way.cells().filter(|at| flood.cost(*at).is_some()).last().or_else(|| {
        // One step up a cliff may cost more than the lowest price buys.
        let flood = mover.flood(bands.last()?.up_to);
        way.cells().find(|at| flood.cost(*at).is_some())
    })?;
    game.move_command(&who, furthest, gait)
}

/// How far off the target is, if they cannot attack it from where they are. Otherwise nothing.
pub fn shortfall<G: Mapped>(game: &G, id: Id, target: Id) -> u32 {
    let short = || {
        let (from, to) = (footprint(game, id)?, footprint(game, target)?);
        let range = game.attack_range(game.roster().get(id).ok()?)?;
        let (ground, metric) = (&game.maps().current()?.ground, game.metric());
        (!ground.reaches(metric, from, to, range)).then(|| ground.distance(metric, from, to).0)
    };
    short().unwrap_or(0)
}
