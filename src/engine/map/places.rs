//! Where people start on a map.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::measure::taken_by_others;
use super::verbs::placing::gather;
use super::{BattleMap, Light, Mapped, Maps, footprint, light_on, placed};
use crate::engine::command::references::is_brought_in;
use crate::engine::fight::Status;
use crate::engine::prepared::Prepared;
use crate::engine::record::Whole;
use crate::engine::{Character, Done, Name, Ordered, Roster, Who};
use crate::geometry::{Cell, Compass, Footprint, Rectangle};

/// In place of a name: every hero who has no place of their own.
const PARTY: &str = "party";
/// In place of a name: every foe who has no place of their own, and is on no other map.
const FOES: &str = "foes";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub cells: Rectangle,
    pub facing: Option<Compass>,
}

impl Place {
    pub fn at(cells: impl Into<Rectangle>) -> Self {
        Self { cells: cells.into(), facing: None }
    }
}

/// Cells and rectangles, each perhaps with a way to face, written `B2:D5 F3 west`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Places(pub Vec<Place>);

impl Whole for Places {}

impl Places {
    const MOST: usize = 1 << 16;
}

impl TryFrom<String> for Places {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut all = Vec::<Place>::new();
        for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
            match (word.parse(), all.last_mut()) {
                (Ok(direction), Some(Place { facing: facing @ None, .. })) => *facing = Some(direction),
                _ => all.push(Place::at(word.parse::<Rectangle>().map_err(|fault| fault.to_string())?)),
            }
        }
        let cells: usize =
            all.iter().map(|it| usize::from(it.cells.width()) * usize::from(it.cells.height())).sum();
        match cells {
            0 => Err("a cell is needed here, such as \"C4\" or \"B2:D5\"".to_owned()),
            _ if cells > Self::MOST => Err("these are more cells than any map has".to_owned()),
            _ => Ok(Self(all)),
        }
    }
}

impl From<Places> for String {
    fn from(places: Places) -> Self {
        places.to_string()
    }
}

impl fmt::Display for Places {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |Place { cells, facing }: &Place| match facing {
            Some(facing) => format!("{cells} {facing}"),
            None => cells.to_string(),
        };
        write!(out, "{}", self.0.iter().map(written).format(" "))
    }
}

impl BattleMap {
    pub fn start_party_at(&mut self, cell: Cell) {
        self.places.insert(Name::ours(PARTY), Places(vec![Place::at(cell)]));
    }

    pub(super) fn start_foes_at(&mut self, cell: Cell) {
        self.places.insert(Name::ours(FOES), Places(vec![Place::at(cell)]));
    }

    fn places_called(&self, name: &str) -> Option<(&Name, &Places)> {
        self.places.iter().find(|(key, _)| key.is(name))
    }
}

/// `Goblin` for `Goblin 3`.
fn kind(name: &Name) -> &str {
    let numbered =
        name.as_str().rsplit_once(' ').filter(|(_, last)| last.bytes().all(|b| b.is_ascii_digit()));
    numbered.map_or(name.as_str(), |(kind, _)| kind)
}

fn takes_part<G: Mapped>(game: &G, one: &Character<G::Sheet>) -> bool {
    !one.benched && game.status(one) != Status::Dead
}

/// Where people stand on a map now: the heroes as the party, since others may play it, and foes by their kind.
pub(super) fn as_they_stand<G: Mapped>(game: &G, map: &BattleMap) -> BTreeMap<Name, Places> {
    let mut places = BTreeMap::<Name, Places>::new();
    for one in game.roster().iter().filter(|one| takes_part(game, one)) {
        if let Some(stance) = map.stance(one.id) {
            let name = Name::ours(if one.npc { kind(&one.name) } else { PARTY });
            let facing = G::HAS_FACING.then_some(stance.facing);
            places.entry(name).or_default().0.push(Place { cells: stance.at.into(), facing });
        }
    }
    places
}

/// Sets down everyone who has a starting place on the current map, and gives them.
pub(super) fn take_places<G: Mapped>(game: &mut G) -> Done<Vec<Who>> {
    let groups = groups(game)?;
    let map = game.maps_mut().current_mut()?;
    let everyone = groups.iter().flat_map(|(_, group)| group).cloned().collect_vec();
    // They are all lifted first, so that none is in the way of another.
    let torches: Vec<_> =
        everyone.iter().map(|who| map.stances.remove(&who.id).map(|old| old.torch)).collect();
    let (mut left_over, mut facings) = (Vec::new(), BTreeMap::new());
    for (places, group) in &groups {
        for who in group {
            let free = free_place(game, who, places)?;
            let Some(place) = free.map(|(place, _)| place).or(places.0.last().copied()) else { continue };
            facings.extend(place.facing.map(|facing| (who.id, facing)));
            match free {
                Some((_, at)) => game.maps_mut().current_mut()?.set_down(who.id, at),
                None => left_over.push((who, place.cells)),
            }
        }
    }
    for (who, cells) in left_over {
        let ground = &game.maps().needed()?.ground;
        let near = cells.cells().find(|&cell| ground.fits(cell)).unwrap_or(cells.first());
        gather(game, who, near)?;
    }
    for (who, torch) in everyone.iter().zip(torches) {
        let facing = facings.get(&who.id).copied().or_else(|| toward_enemy(game, who));
        if let Some(stance) = game.maps_mut().current_mut()?.stance_mut(who.id) {
            stance.torch = torch.unwrap_or(stance.torch);
            stance.facing = facing.unwrap_or(stance.facing);
        }
    }
    Ok(everyone)
}

/// The way to the nearest enemy whom they can see, in a game where facing matters.
fn toward_enemy<G: Mapped>(game: &G, who: &Who) -> Option<Compass> {
    let here = footprint(game, who.id).filter(|_| G::HAS_FACING)?;
    let (side, ground) = (game.side(game.roster().get(who.id).ok()?), &game.maps().current()?.ground);
    let enemies =
        placed(game).filter(|(one, _)| game.side(one) != side && !one.hidden && takes_part(game, one));
    let mut nearest_first = enemies.ordered_by(|(_, there)| game.metric().distance(here, *there));
    let (_, there) = nearest_first
        .find(|(one, there)| ground.sees(here, *there) && light_on(game, one.id) != Light::Dark)?;
    here.direction_to(there)
}

/// The maps with each renamed character's starting place under the new name. Nothing, if no place changes.
pub(super) fn following_names<G: Mapped>(
    game: &G,
    before: &Roster<G::Sheet>,
    prepared: &Prepared,
) -> Option<Maps> {
    if game.maps().all.is_empty() {
        return None;
    }
    let renamed = before.iter().filter_map(|one| Some((&one.name, game.roster().get(one.id).ok()?)));
    let mut changed = None;
    for (old, one) in renamed.filter(|(old, one)| **old != one.name) {
        for (number, map) in game.maps().all.iter() {
            let of_kind = || {
                map.places_called(kind(old))
                    .filter(|_| map.stance(one.id).is_some() && kind(old) != kind(&one.name))
            };
            let Some((key, places)) = map.places_called(old.as_str()).or_else(of_kind) else { continue };
            let is_still_wanted = !key.is(old.as_str())
                || is_brought_in::<G>(key, prepared)
                || game.roster().iter().any(|other| other.id != one.id && key.is(kind(&other.name)));
            let map = changed.get_or_insert_with(|| game.maps().clone()).numbered_mut(*number).ok()?;
            map.places.retain(|other, _| !other.is(one.name.as_str()) && (is_still_wanted || other != key));
            map.places.insert(one.name.clone(), places.clone());
        }
    }
    changed
}

/// Nobody is on the map, and it has starting places for foes who are at hand.
pub(super) fn awaits_a_start<G: Mapped>(game: &G) -> bool {
    placed(game).next().is_none()
        && groups(game).is_ok_and(|groups| groups.iter().flat_map(|(_, group)| group).any(|who| who.npc))
}

/// Each starting place with those who take it.
fn groups<G: Mapped>(game: &G) -> Done<Vec<(Places, Vec<Who>)>> {
    let map = game.maps().needed()?;
    let named = |name: &str| map.places_called(name);
    let is_elsewhere = |one: &Character<G::Sheet>| {
        one.npc
            && map.stance(one.id).is_none()
            && game.maps().iter().any(|other| other.stance(one.id).is_some())
    };
    let mut groups = BTreeMap::<&Name, (Places, Vec<Who>)>::new();
    for one in game.roster().iter().filter(|one| takes_part(game, one)).ordered_by(|one| is_elsewhere(one)) {
        let own = named(one.name.as_str()).or_else(|| named(kind(&one.name)));
        let shared = || named(if one.npc { FOES } else { PARTY }).filter(|_| !is_elsewhere(one));
        if let Some((key, places)) = own.or_else(shared) {
            let (_, group) = groups.entry(key).or_insert_with(|| (places.clone(), Vec::new()));
            // A foe who was left on another map comes only to fill a place that would be empty.
            if !is_elsewhere(one) || (game.status(one) == Status::Up && group.len() < places.0.len()) {
                group.push(one.who());
            }
        }
    }
    Ok(groups.into_values().collect())
}

/// The first cell of the places that has room, trying an empty place before one that is partly filled.
fn free_place<G: Mapped>(game: &G, who: &Who, places: &Places) -> Done<Option<(Place, Cell)>> {
    let (ground, taken) = (&game.maps().needed()?.ground, taken_by_others(game, who.id));
    let size = game.size(game.roster().get(who.id)?);
    let filled = |place: &&Place| place.cells.cells().filter(|&cell| taken.contains(cell)).count();
    let mut all = places
        .0
        .iter()
        .sorted_by_cached_key(filled)
        .flat_map(|&place| place.cells.cells().map(move |at| (place, at)));
    Ok(all.find(|&(_, at)| {
        let body = Footprint::new(at, size);
        ground.can_stand(body) && !taken.meets(body)
    }))
}
