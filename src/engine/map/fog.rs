//! What the party knows of a map.
//!
//! They see as far as there is light, which is worked out when it is shown. They remember only what
//! has been near, which is recorded, so that a move adds little to the save on a map of any size.

use std::sync::Arc;

use super::light::lit;
use super::memory::Memory;
use super::{Mapped, Maps, placed};
use crate::engine::fight::Status;
use crate::engine::{Character, Done, Phrase, Play, Who, phrase, recorded};
use crate::geometry::{Cell, CellSet, Footprint, HalfCells};

/// A house value.
const REMEMBERED: HalfCells = HalfCells::cells(20);

recorded! {
    #[derive(Default)]
    pub struct Fog {
        pub off: bool,
        pub seen: Arc<CellSet>,
        /// By the GM. The players watch these cells as if they stood there.
        pub revealed: Arc<CellSet>,
        /// By the GM, whatever the party could see.
        pub covered: Arc<CellSet>,
        #[serde(default, skip_serializing_if = "Memory::is_empty")]
        pub memory: Memory,
    }
}

impl Fog {
    /// All that the players know besides what they see now.
    pub fn known(&self) -> CellSet {
        self.seen.union(&self.revealed).without(&self.covered)
    }
}

fn is_lookout<G: Mapped>(game: &G, one: &Character<G::Sheet>) -> bool {
    !one.npc && !one.hidden && game.status(one) != Status::Dead
}

/// What the party sees within a range, or one of them does.
fn sight<G: Mapped>(game: &G, only: Option<&Who>, range: HalfCells) -> CellSet {
    let Some(map) = game.maps().current() else { return CellSet::new() };
    let lookouts =
        placed(game).filter(|(one, _)| is_lookout(game, one) && only.is_none_or(|who| who.id == one.id));
    let (lit, metric) = (lit(game), game.metric());
    lookouts.fold(CellSet::new(), |all, (one, there)| {
        let in_line = map.ground.field_of_view(there, metric, range);
        let Some(lit) = &lit else { return all.union(&in_line) };
        let unaided = map.ground.field_of_view(there, metric, game.dark_sight(one).min(range));
        all.union(&in_line.intersection(lit)).union(&unaided)
    })
}

/// The cells where the players see what goes on. Nothing, if that is all of them.
pub(super) fn watched<G: Mapped>(game: &G) -> Option<CellSet> {
    watched_by(game, None)
}

fn watched_by<G: Mapped>(game: &G, only: Option<&Who>) -> Option<CellSet> {
    let fog = &game.maps().current().filter(|map| !map.fog.off)?.fog;
    Some(sight(game, only, HalfCells::UNLIMITED).union(&fog.revealed).without(&fog.covered))
}

/// Remembers what the party sees, or one of them. The odds, the bots and rehearsals have no use for it.
pub(super) fn look<G: Mapped>(game: &mut G, only: Option<&Who>, play: &Play<'_>) -> Done {
    let is_of_use = play.is_logging() && only.is_none_or(|who| !who.npc);
    let Some(map) = game.maps().current().filter(|map| is_of_use && !map.fog.off) else { return Ok(()) };
    let seen = sight(game, only, REMEMBERED).without(&map.fog.covered).union(&map.fog.seen);
    let is_outdated = !map.fog.memory.is_up_to_date();
    if seen != *map.fog.seen {
        game.maps_mut().current_mut()?.fog.seen = Arc::new(seen);
    }
    if let Some(watched) = is_outdated.then(|| watched_by(game, only)).flatten() {
        let map = game.maps_mut().current_mut()?;
        map.fog.memory.refresh(&map.ground, &watched);
    }
    Ok(())
}

/// The maps with a memory of whatever one command has changed out of the party's sight. Nothing, if
/// that is nothing.
pub(super) fn remembering<G: Mapped>(game: &G, before: &Maps) -> Option<Maps> {
    let (maps, mut changed) = (game.maps(), None);
    for (number, now) in maps.all.iter().filter(|(_, map)| !map.fog.off) {
        let Some(old) = before.all.get(number).filter(|old| !Arc::ptr_eq(old, now)) else { continue };
        if old.ground == now.ground && old.features == now.features {
            continue;
        }
        let watched = (maps.current == Some(*number)).then(|| watched(game)).flatten();
        let mut memory = now.fog.memory.clone();
        memory.keep(old, now, &watched.unwrap_or_default());
        if memory != now.fog.memory {
            changed.get_or_insert_with(|| maps.clone()).numbered_mut(*number).ok()?.fog.memory = memory;
        }
    }
    changed
}

/// Whether the players may be told of a place.
pub(super) fn is_watched<G: Mapped>(game: &G, place: impl Into<Footprint>, play: &Play<'_>) -> bool {
    let place = place.into();
    play.is_logging() && watched(game).is_none_or(|cells| cells.meets(place))
}

/// " to C4", for the line that tells of a move. The players read it unless a foe goes out of their sight.
pub fn to_cell<G: Mapped>(game: &G, who: &Who, cell: Cell, play: &Play<'_>) -> Phrase {
    placed_at(game, who, "to", cell, play)
}

pub(super) fn placed_at<G: Mapped>(game: &G, who: &Who, link: &str, cell: Cell, play: &Play<'_>) -> Phrase {
    phrase!(" {link} {cell}", link, cell).aside_if(who.npc && !is_watched(game, cell, play))
}
