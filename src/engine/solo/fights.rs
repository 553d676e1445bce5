//! What the runs of the games with a turn list have in common.

use itertools::Itertools;

use super::{Terms, needed};
use crate::dice::Seed;
use crate::engine::bots::Ending;
use crate::engine::fight::{EndFight, Fighting, Status};
use crate::engine::map::Mapped;
use crate::engine::map::verbs::{GenerateMap, RemoveMap, StartMap};
use crate::engine::{AddHero, Done, Game, Name, Obeys, Ordered, Play, Sought, only_if, tell};
use crate::geometry::Landscape;

/// A house value. After this many rounds both sides draw off.
const LONGEST: i32 = 20;

/// For [`super::RunRules::can_set_out`].
pub fn can_set_out<G: Fighting>(game: &G) -> Done {
    only_if(game.fight().is_none(), "A fight is on. `end` it before going solo.")?;
    let is_about =
        game.roster().iter().any(|one| one.npc && !one.benched && game.status(one) != Status::Dead);
    only_if(!is_about, "The GM's characters are about. Bench or remove them, or go solo in a new campaign.")
}

/// So many of these ready-made characters, by the seed.
pub fn bring_heroes<G: Game>(
    game: &mut G,
    from: &[Name],
    count: usize,
    terms: Terms,
    play: &mut Play<'_>,
) -> Done {
    let free = from.iter().filter(|name| game.roster().named(name).is_none());
    let hero = free.ordered_by(|name| terms.number(name.as_str())).take(count).map(Sought::new).collect();
    game.obey(&AddHero { hero, player: None }, play)
}

/// For [`super::RunRules::verdict`].
pub fn verdict<G: Fighting>(game: &G) -> Option<Ending> {
    match game.fight() {
        Some(fight) => game.ending().or((fight.round() > LONGEST).then_some(Ending::Stalemate)),
        None => Some(Ending::Stalemate),
    }
}

/// Makes this place's map and sets everyone down on it, once the foes have been added.
pub fn lay_out_a_map<G: Mapped>(
    game: &mut G,
    kind: Landscape,
    (width, height): (i32, i32),
    play: &mut Play<'_>,
) -> Done {
    let run = needed(play.common)?;
    let (seed, title) = (Some(Seed(run.number("map") % 1_000_000)), run.place.clone());
    let map = GenerateMap { kind, width: Some(width.into()), height: Some(height.into()), seed, title };
    play.quietly(|play| game.obey(&map, play).and_then(|()| game.obey(&StartMap { title: None }, play)))
}

/// Ends the fight, and takes its foes and its map away.
pub fn clear_the_field<G: Mapped>(game: &mut G, ending: Ending, play: &mut Play<'_>) -> Done {
    if ending == Ending::Stalemate && game.fight().is_some_and(|fight| fight.round() > LONGEST) {
        tell!(play, None, Result, Warn, "Both sides draw off");
    }
    let since = needed(play.common)?.known;
    game.maps_mut().forget_waiting();
    if game.fight().is_some() {
        game.obey(&EndFight {}, play)?;
    }
    let foes = game.roster().iter().filter(|one| one.npc && one.id > since).map(|one| one.id).collect_vec();
    foes.into_iter().for_each(|id| game.roster_mut().remove(id));
    let place = needed(play.common)?.place.clone();
    let is_ours =
        |title: &Name| place.as_ref().is_some_and(|place| title.as_str().starts_with(place.as_str()));
    if game.maps().current().is_some_and(|map| is_ours(&map.title)) {
        play.quietly(|play| game.obey(&RemoveMap { title: None }, play))?;
    }
    Ok(())
}
