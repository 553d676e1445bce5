//! Setting people down on the map, at no cost.

use crate::engine::command::param::words;
use crate::engine::map::measure::{needed_footprint, others, taken_as_known_to, taken_by_others};
use crate::engine::map::walking::noun;
use crate::engine::map::{Mapped, Span, footprint, on_a_map};
use crate::engine::{Done, Id, Param, Play, Who, commands, refuse, tell};
use crate::geometry::{Cell, CellSet, Compass, Footprint, HalfCells, Mover, Rectangle};

/// How far from a cell a group may spread.
const SPREAD: HalfCells = HalfCells::cells(30);
/// A house value.
const TORCH: HalfCells = HalfCells::cells(4);

commands! {
    pub fn verbs for [G: Mapped] in Map;

    Put("put", "Set characters down on the map", put).when(on_a_map) {
        name: Vec<Who> = words("Who; Space picks several").among(|_, one| !one.benched).selected(),
        cell: Rectangle = word("Several gather round a cell, or fill a rectangle"),
        facing: Option<Compass> = option("Such as north or sw"),
    }

    Lift("lift", "Take characters off the map", lift).when(on_a_map) {
        name: Vec<Who> = on_the_map(),
    }

    Face("face", "Turn characters to face another way", face).when(on_a_map) {
        name: Vec<Who> = on_the_map(),
        direction: Compass = word("Such as north or sw"),
    }

    Torch("torch", "Give someone a light to carry", torch).when(on_a_map) {
        name: Who = word("Who").among(|game: &G, one| footprint(game, one.id).is_some()).selected(),
        radius: Option<Span> = word("Of its bright light, in the game's unit; 0 puts it out"),
    }
}

fn on_the_map<G: Mapped>() -> Param<G> {
    words("Who; Space picks several").among(|game: &G, one| footprint(game, one.id).is_some()).selected()
}

/// Sets someone down in the free place that is the shortest walk from a cell, as for a summons.
/// Anyone hidden there steps aside as the game settles.
pub fn put_near<G: Mapped>(game: &mut G, who: &Who, cell: Cell) -> Done<Cell> {
    put_clear_of(game, who, cell, &taken_as_known_to(game, who))
}

/// The same for the GM's own placing, which leaves the hidden where they are.
pub(in crate::engine::map) fn gather<G: Mapped>(game: &mut G, who: &Who, cell: Cell) -> Done<Cell> {
    put_clear_of(game, who, cell, &taken_by_others(game, who.id))
}

fn put_clear_of<G: Mapped>(game: &mut G, who: &Who, cell: Cell, taken: &CellSet) -> Done<Cell> {
    let ground = &game.maps().needed()?.ground;
    let body = Footprint::new(cell, game.size(game.roster().get(who.id)?));
    let is_free = |at: Cell| ground.can_stand(body.moved_to(at)) && !taken.meets(body.moved_to(at));
    let within = |limit| {
        let flood = Mover::new(ground, crate::geometry::Metric::Straight, cell).flood(limit);
        flood.iter().filter(|(at, _)| is_free(*at)).min_by_key(|(_, cost)| *cost).map(|(at, _)| at)
    };
    let Some(at) = within(HalfCells::cells(3)).or_else(|| within(SPREAD)) else {
        refuse!("There is no room for {who} near {cell}.");
    };
    game.maps_mut().current_mut()?.set_down(who.id, at);
    Ok(at)
}

/// Turns someone to face a place, in a game where that matters.
pub fn turn_toward<G: Mapped>(game: &mut G, id: Id, place: Footprint) -> Done {
    if let Some(direction) =
        footprint(game, id).filter(|_| G::HAS_FACING).and_then(|here| here.direction_to(place))
    {
        game.maps_mut()
            .current_mut()?
            .stance_mut(id)
            .into_iter()
            .for_each(|stance| stance.facing = direction);
    }
    Ok(())
}

fn check_room<G: Mapped>(game: &G, who: &Who, body: Footprint) -> Done {
    let (ground, at) = (&game.maps().needed()?.ground, body.at);
    if ground.terrain(at).is_solid() {
        refuse!("{who} cannot stand at {at}: it is a {}.", noun(ground.terrain(at)));
    }
    if !ground.fits(body) {
        refuse!("{who} fills {0} by {0} cells, and has no room at {at}.", body.size);
    }
    match others(game, who.id).find(|(_, there)| there.overlaps(body)) {
        Some((other, _)) => refuse!("{} is in the way at {at}.", other.name),
        None => Ok(()),
    }
}

fn put<G: Mapped>(game: &mut G, Put { name: all, cell: cells, facing }: &Put, play: &mut Play<'_>) -> Done {
    let map = game.maps_mut().current_mut()?;
    map.ground.check(*cells)?;
    // They are all lifted first, so that none is in the way of another.
    let stances: Vec<_> = all.iter().map(|who| map.stances.remove(&who.id)).collect();
    for (index, (who, stance)) in all.iter().zip(stances).enumerate() {
        let one = game.roster().get(who.id)?;
        if one.benched {
            refuse!("{who} is benched. `unbench` brings them back.");
        }
        let body = Footprint::new(cells.first(), game.size(one));
        let at = if cells.first() != cells.last() {
            let (ground, taken) = (&game.maps().needed()?.ground, taken_by_others(game, who.id));
            let is_free = |body: &Footprint| {
                cells.contains(body.rectangle().last()) && ground.can_stand(*body) && !taken.meets(*body)
            };
            let Some(body) = cells.cells().map(|at| body.moved_to(at)).find(is_free) else {
                refuse!("There is no room left for {who} in {cells}.");
            };
            body.at
        } else if all.len() == 1 || index == 0 && game.maps().needed()?.ground.terrain(body.at).is_solid() {
            check_room(game, who, body).map(|()| body.at)?
        } else {
            gather(game, who, body.at)?
        };
        let map = game.maps_mut().current_mut()?;
        map.stances.extend(stance.map(|stance| (who.id, stance)));
        map.set_down(who.id, at);
        map.stance_mut(who.id).into_iter().for_each(|stance| stance.facing = facing.unwrap_or(stance.facing));
        // Where a foe is set down is preparation.
        play.secretly_if(who.npc, |play| tell!(play, who, Bookkeeping, Faint, "is at {at}", at));
    }
    Ok(())
}

fn lift<G: Mapped>(game: &mut G, Lift { name: all }: &Lift, play: &mut Play<'_>) -> Done {
    for who in all {
        if game.maps_mut().current_mut()?.stances.remove(&who.id).is_none() {
            refuse!("{who} is not on the map.");
        }
        play.secretly_if(who.npc, |play| tell!(play, who, Bookkeeping, Faint, "is off the map"));
    }
    Ok(())
}

fn face<G: Mapped>(game: &mut G, Face { name: all, direction }: &Face, play: &mut Play<'_>) -> Done {
    for who in all {
        needed_footprint(game, who)?;
        game.maps_mut()
            .current_mut()?
            .stance_mut(who.id)
            .into_iter()
            .for_each(|stance| stance.facing = *direction);
        play.secretly_if(who.npc, |play| {
            tell!(play, who, Bookkeeping, Faint, "faces {direction}", direction)
        });
    }
    Ok(())
}

fn torch<G: Mapped>(game: &mut G, Torch { name: who, radius }: &Torch, play: &mut Play<'_>) -> Done {
    needed_footprint(game, who)?;
    let radius = radius.unwrap_or(G::SCALE.units(TORCH).into());
    game.maps_mut().current_mut()?.stance_mut(who.id).into_iter().for_each(|stance| stance.torch = radius);
    if radius.get() == 0 {
        game.put_out_light(who)?;
    }
    let shines = game.own_light(game.roster().get(who.id)?) > HalfCells(0);
    play.secretly_if(who.npc, |play| match radius.get() {
        0 if shines => {
            tell!(play, who, Bookkeeping, Warn, "carries no light, but still sheds one of their own")
        }
        0 => tell!(play, who, Bookkeeping, Plain, "puts out their light"),
        _ => tell!(
            play,
            who,
            Bookkeeping,
            Plain,
            "carries a light, bright to {radius} {unit}",
            radius,
            unit = G::SCALE.unit
        ),
    });
    Ok(())
}
