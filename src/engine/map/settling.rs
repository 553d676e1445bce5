//! Keeping the maps in step with the roster and the fights.

use std::sync::Arc;

use itertools::Itertools;

use super::measure::{others, taken_as_known_to};
use super::{Mapped, Maps, fog, footprint, placed, put_near, waiting};
use crate::engine::fight::{self, Status};
use crate::engine::{Done, Play, Who, tell};

/// Call it last in the game's own `settle`.
pub fn settle<G: Mapped>(game: &mut G, play: &mut Play<'_>) -> Done {
    if game.maps().all.is_empty() && game.maps().waiting.is_none() {
        return Ok(());
    }
    if play.is_watched() {
        forget_the_departed(game)?;
        follow_parked_fights(game, play);
    }
    make_room(game, play)?;
    waiting::settle(game, play)?;
    step_aside(game, play)?;
    fog::look(game, None, play)
}

fn forget_the_departed<G: Mapped>(game: &mut G) -> Done {
    let all =
        game.maps().all.iter().flat_map(|(number, map)| map.stances.iter().map(|(id, _)| (*number, *id)));
    for (number, id) in all.filter(|(_, id)| game.roster().get(*id).is_err()).collect_vec() {
        game.maps_mut().numbered_mut(number)?.stances.remove(&id);
    }
    Ok(())
}

/// A fight that is taken up again brings back its map.
fn follow_parked_fights<G: Mapped>(game: &mut G, play: &mut Play<'_>) {
    let (titles, is_on) = (fight::parked_titles(game), game.fight().is_some());
    let Maps { all, current, parked, .. } = game.maps_mut();
    let resumed = parked.iter().find(|(title, _)| !titles.contains(title)).map(|(_, number)| *number);
    parked.retain(|title, _| titles.contains(title));
    for title in titles {
        // No map has the number 0.
        parked.entry(title).or_insert(current.unwrap_or(0));
    }
    if let Some(map) =
        resumed.filter(|number| is_on && *current != Some(*number)).and_then(|number| all.get(&number))
    {
        *current = resumed;
        play.secretly(|play| {
            tell!(play, None, Bookkeeping, Faint, "The map is {title} again", title = map.title)
        });
    }
}

/// Whoever is back from the bench or from death, and finds their place taken, stands next to it.
fn make_room<G: Mapped>(game: &mut G, play: &mut Play<'_>) -> Done {
    let stances = game.maps().current().map_or(&[][..], |map| map.stances.pairs()).iter();
    let changed = stances.filter_map(|(id, stance)| {
        let one = game.roster().get(*id).ok()?;
        let vacated = one.benched || game.status(one) == Status::Dead;
        (vacated != stance.vacated).then(|| (one.who(), vacated))
    });
    for (who, vacated) in changed.collect_vec() {
        game.maps_mut()
            .current_mut()?
            .stance_mut(who.id)
            .into_iter()
            .for_each(|stance| stance.vacated = vacated);
        let Some(here) = footprint(game, who.id).filter(|_| !vacated) else { continue };
        if taken_as_known_to(game, &who).meets(here) && put_near(game, &who, here.at).is_err() {
            crowd_out(game, &who, play)?;
        }
    }
    Ok(())
}

/// The hidden give up their place to anyone in the open who has come to be in it.
fn step_aside<G: Mapped>(game: &mut G, play: &mut Play<'_>) -> Done {
    if game.roster().iter().all(|one| !one.hidden) {
        return Ok(());
    }
    // A move may be waiting part of the way through an ally's cell.
    let passing = game.maps().waiting().map(|waiting| waiting.actor);
    let hidden = placed(game).filter(|(one, _)| one.hidden && game.status(one) != Status::Dead);
    let crowded = hidden.filter_map(|(one, here)| {
        let mut open = others(game, one.id).filter(|(other, _)| !other.hidden && Some(other.id) != passing);
        open.find(|(_, there)| there.overlaps(here)).map(|(other, _)| (one.who(), here.at, other.who()))
    });
    for (who, cell, other) in crowded.collect_vec() {
        match put_near(game, &who, cell) {
            Ok(at) => tell!(
                play,
                &who,
                Bookkeeping,
                Warn,
                "stays hidden, and makes way for {other}: now at {at}",
                other,
                at
            ),
            Err(_) => crowd_out(game, &who, play)?,
        }
    }
    Ok(())
}

fn crowd_out<G: Mapped>(game: &mut G, who: &Who, play: &mut Play<'_>) -> Done {
    game.maps_mut().current_mut()?.stances.remove(&who.id);
    tell!(play, who, Bookkeeping, Warn, "finds no room, and is off the map");
    Ok(())
}

/// Call it from the game's own `drop_secrets`.
pub fn drop_secrets<G: Mapped>(game: &mut G) {
    let maps = game.maps_mut();
    let current = maps.current;
    Arc::make_mut(&mut maps.all).retain(|number, _| Some(*number) == current);
    if let Ok(map) = maps.current_mut() {
        map.ground = map.ground.without_secrets();
        map.features = map.features.values().filter(|feature| !feature.hidden).cloned().collect();
    }
}
