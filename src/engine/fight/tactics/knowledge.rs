//! What each side knows. What one of a side sees, all of it knows; the hidden are known to nobody else.

use std::collections::BTreeMap;

use super::{FightTactics, fighters, playing, standing};
use crate::engine::fight::{Side, Status};
use crate::engine::map::{Light, footprint, light_on};
use crate::engine::{Character, Id, recorded};
use crate::geometry::{Cell, CellSet, Footprint, HalfCells};

recorded! {
    /// It is kept only while the program plays.
    #[derive(Default)]
    pub struct Knowledge {
        pub(super) sides: BTreeMap<Side, Lookout>,
        /// Everyone's HP together, and the round in which that last changed.
        hp: i32,
        hurt_in: i32,
        /// How many causes for a check of morale each has had.
        pub(super) checked: BTreeMap<Id, u32>,
        /// The round in which each began to run.
        pub(super) broken: BTreeMap<Id, i32>,
    }
}

recorded! {
    #[derive(Default)]
    pub struct Lookout {
        pub(super) last_seen: BTreeMap<Id, Cell>,
        /// Since an enemy was last in sight.
        pub(super) searched: CellSet,
    }
}

impl Knowledge {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// Where they stand, in a game in which that matters.
pub(super) fn place<G: FightTactics>(game: &G, id: Id) -> Option<Footprint> {
    footprint(game, id).filter(|_| G::HAS_DISTANCE)
}

pub(super) fn sees<G: FightTactics>(
    game: &G,
    one: &Character<G::Sheet>,
    other: &Character<G::Sheet>,
) -> bool {
    sees_from(game, (one, place(game, one.id)), other)
}

fn sees_from<G: FightTactics>(
    game: &G,
    (one, here): (&Character<G::Sheet>, Option<Footprint>),
    other: &Character<G::Sheet>,
) -> bool {
    let in_line = || {
        let (here, map) = (here?, game.maps().current()?);
        let there = map.footprint_of(game, other)?;
        let is_lit = || {
            light_on(game, other.id) != Light::Dark
                || game.metric().within(here, there, game.dark_sight(one).max(HalfCells::cells(1)))
        };
        Some(map.ground.sees(here, there) && is_lit())
    };
    !other.hidden && game.is_aware_of(one, other) && in_line().unwrap_or(true)
}

/// The enemies who are up, and in sight of their side.
pub fn seen_by<'g, G: FightTactics>(game: &'g G, one: &Character<G::Sheet>) -> Vec<&'g Character<G::Sheet>> {
    let (side, here, mut all) = (game.side(one), place(game, one.id), Vec::with_capacity(8));
    let friends = || standing(game).filter(|friend| friend.id != one.id && game.side(friend) == side);
    let is_seen = |other: &&Character<G::Sheet>| {
        sees_from(game, (one, here), other)
            || game.is_aware_of(one, other) && friends().any(|friend| sees(game, friend, other))
    };
    standing(game).filter(|other| game.side(other) != side).filter(is_seen).for_each(|other| all.push(other));
    all
}

/// Whole rounds in which nobody's HP has changed.
pub(super) fn quiet_rounds<G: FightTactics>(game: &G) -> i32 {
    game.fight().map_or(0, |fight| (fight.round() - fight.knowledge.hurt_in - 1).max(0))
}

pub(super) fn look_about<G: FightTactics>(game: &mut G) {
    let hp = fighters(game).fold(0i32, |sum, one| sum.saturating_add(game.hp(one).now));
    let lookout = lookout(game);
    let Some(fight) = game.fights_mut().now.as_mut() else { return };
    if fight.knowledge.hp != hp {
        (fight.knowledge.hp, fight.knowledge.hurt_in) = (hp, fight.round());
    }
    fight.knowledge.sides.extend(lookout);
}

/// What the side on turn knows of the map, with what it sees now. Nothing, if that is what it knew.
fn lookout<G: FightTactics>(game: &G) -> Option<(Side, Lookout)> {
    let map = game.maps().current()?;
    let one = playing(game).find(|one| game.status(one) == Status::Up)?;
    let (here, side, seen) = (place(game, one.id)?, game.side(one), seen_by(game, one));
    let known = game.fight()?.knowledge.sides.get(&side);
    let sightings = || seen.iter().filter_map(|other| Some((other.id, place(game, other.id)?.at)));
    let is_up_to_date = |known: &Lookout| {
        let mut found = 0;
        sightings().all(|(id, at)| known.last_seen.get(&id).inspect(|_| found += 1) == Some(&at))
            && found == known.last_seen.len()
    };
    if !seen.is_empty() && known.is_some_and(|known| known.searched.is_empty() && is_up_to_date(known)) {
        return None;
    }
    let mut lookout = known.cloned().unwrap_or_default();
    lookout.last_seen.retain(|id, _| standing(game).any(|other| other.id == *id));
    if seen.is_empty() {
        for (one, here) in playing(game).filter_map(|one| Some((one, place(game, one.id)?))) {
            let unaided = game.dark_sight(one).max(HalfCells::cells(1));
            let range = if map.light == Light::Dark { unaided } else { HalfCells::UNLIMITED };
            lookout.searched = lookout.searched.union(&map.ground.field_of_view(here, game.metric(), range));
            lookout.last_seen.retain(|_, at| !game.metric().within(here, *at, HalfCells::cells(2)));
        }
        if super::seeking::unsearched(game, one, here, &lookout.searched).is_none() {
            lookout.searched = CellSet::new();
        }
    } else {
        lookout.searched = CellSet::new();
    }
    lookout.last_seen.extend(sightings());
    Some((side, lookout))
}
