//! Moves that are not part of an attack: finding the way, searching and running.

use std::cmp::Reverse;

use super::FightTactics;
use super::knowledge::place;
use super::weighing::{holds_ground, patience};
use crate::engine::bots::{Order, Plan, Tried};
use crate::engine::map::doors::shut_door;
use crate::engine::map::mover;
use crate::engine::map::verbs::{DoorSetting, SetDoor};
use crate::engine::{Character, Id};
use crate::geometry::{Cell, CellSet, Flood, Footprint, Ground, HalfCells, Mover};

/// The ground with every door open that they know of. The GM's characters know the secret ones.
fn opened<'g, G: FightTactics>(game: &'g G, one: &Character<G::Sheet>) -> Option<&'g Ground> {
    Some(game.maps().current()?.ground.opened(one.npc))
}

fn walker<'a, G: FightTactics>(
    game: &G,
    one: &Character<G::Sheet>,
    ground: &'a Ground,
    from: Footprint,
) -> Mover<'a> {
    let passage = game.passage(one);
    Mover { flies: passage.flies, passage, ..Mover::new(ground, game.metric(), from) }
}

/// The length of their walk to a cell from every other, with nobody in the way.
pub(super) fn walks_to<G: FightTactics>(game: &G, one: &Character<G::Sheet>, goal: Cell) -> Option<Flood> {
    let from = place(game, one.id)?.moved_to(goal);
    Some(walker(game, one, opened(game, one)?, from).flood_everywhere())
}

pub(super) fn unsearched<G: FightTactics>(
    game: &G,
    one: &Character<G::Sheet>,
    here: Footprint,
    searched: &CellSet,
) -> Option<Cell> {
    let walks = walks_to(game, one, here.at)?;
    walks.iter().filter(|(at, _)| !searched.contains(*at)).min_by_key(|(_, cost)| *cost).map(|(at, _)| at)
}

pub(super) fn moving<G: FightTactics>(game: &G, id: Id, to: Cell, gait: &str) -> Option<Order<G>> {
    Some(Order { command: game.move_command(&game.roster().who(id).ok()?, to, gait)?, moves_to: Some(to) })
}

/// One stride toward a cell, or the opening of a door that bars the first step.
pub(super) fn head_for<G: FightTactics>(game: &G, one: &Character<G::Sheet>, goal: Cell) -> Option<Order<G>> {
    let (mover, ground) = (mover(game, &one.who()).ok()?, opened(game, one)?);
    let way_for =
        |it: &Mover<'_>| it.path_to(goal).or_else(|| it.path_within(goal.into(), HalfCells::cells(1)));
    let alone = walker(game, one, ground, mover.from);
    // The fallen may fill a passage, so that there is nowhere to stop in it.
    let (allies, enemies) = (mover.allies.clone(), mover.enemies.clone());
    let among_others = Mover { allies, enemies, ..walker(game, one, ground, mover.from) };
    let way = way_for(&among_others).or_else(|| way_for(&alone))?;
    if let Some(door) = way.cells().next().and_then(|next| shut_door(mover.ground, mover.from, next)) {
        let command = Box::new(SetDoor { state: DoorSetting::Open, cell: door });
        return Some(Order { command, moves_to: Some(mover.from.at) });
    }
    // One step up a cliff may cost more than the lowest price buys.
    game.strides(one).into_iter().find_map(|stride| {
        let flood = mover.flood(stride.up_to);
        moving(game, one.id, way.cells().filter(|at| flood.cost(*at).is_some()).last()?, stride.gait)
    })
}

/// To where an enemy was last seen, or else to the nearest place that has not been looked at.
pub(super) fn search<G: FightTactics>(game: &G, one: &Character<G::Sheet>, tried: &Tried) -> Option<Plan<G>> {
    let (here, budget) = (place(game, one.id)?, game.budget(one));
    // What can be kept is kept for whoever they find.
    let is_spent = budget.kept > 0 && budget.points <= budget.kept && patience(game) > 0.0;
    if holds_ground(game, one) || is_spent || tried.has_moved(one.id) || game.strides(one).is_empty() {
        return None;
    }
    let lookout = game.fight()?.knowledge.sides.get(&game.side(one))?;
    let last_seen = lookout.last_seen.values().min_by_key(|at| game.metric().distance(here, **at));
    let (order, does) = match last_seen.and_then(|at| head_for(game, one, *at)) {
        Some(order) => (order, "goes to where an enemy was last seen"),
        None => (head_for(game, one, unsearched(game, one, here, &lookout.searched)?)?, "searches"),
    };
    Some(Plan { orders: vec![order], ..Plan::new(one.id, does).because("no enemy is in sight") })
}

pub(super) fn flight<G: FightTactics>(
    game: &G,
    one: &Character<G::Sheet>,
    seen: &[&Character<G::Sheet>],
    tried: &Tried,
) -> Option<Plan<G>> {
    let stride = game.strides(one).into_iter().max_by_key(|stride| stride.up_to)?;
    let mover = mover(game, &one.who()).ok().filter(|_| !tried.has_moved(one.id))?;
    let enemies: Vec<_> = seen.iter().filter_map(|other| place(game, other.id)).collect();
    let room = |at| enemies.iter().map(|there| mover.metric.distance(mover.from.moved_to(at), *there)).min();
    let (to, _) = mover.flood(stride.up_to).iter().max_by_key(|(at, cost)| (room(*at), Reverse(*cost)))?;
    let orders = vec![moving(game, one.id, to, stride.gait).filter(|_| to != mover.from.at)?];
    Some(Plan { orders, ..Plan::new(one.id, "runs").because("its nerve has gone") })
}
