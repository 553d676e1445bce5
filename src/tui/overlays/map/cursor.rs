//! Steering a cursor over the map, and saying what is under it.

use tui_input::InputRequest;

use crate::engine::Rich;
use crate::engine::map::MapView;
use crate::engine::text::capital;
use crate::geometry::{Barrier, Cell, Compass, DoorState, Terrain};
use crate::tui::input::Key;

const LEAP: i32 = 5;

/// Where a key takes the cursor, if it is one that does.
pub fn steered(cursor: Cell, key: &Key, map: &MapView) -> Option<Cell> {
    let (towards, cells) = match key {
        Key::Up | Key::Char('k') => (Compass::North, 1),
        Key::Down | Key::Char('j') => (Compass::South, 1),
        Key::Left | Key::Char('h') => (Compass::West, 1),
        Key::Right | Key::Char('l') => (Compass::East, 1),
        Key::PageUp | Key::Char('K') => (Compass::North, LEAP),
        Key::PageDown | Key::Char('J') => (Compass::South, LEAP),
        Key::Edit(InputRequest::GoToStart) | Key::Char('H') => (Compass::West, LEAP),
        Key::Edit(InputRequest::GoToEnd) | Key::Char('L') => (Compass::East, LEAP),
        Key::Shifted(towards) => (*towards, LEAP),
        _ => return None,
    };
    let ((x, y), (across, down), (right, bottom)) =
        (cursor.xy(), towards.offset(), map.ground.bounds().last().xy());
    Cell::at((x + across * cells).clamp(0, right), (y + down * cells).clamp(0, bottom))
}

/// The door in a cell, or else on one of its edges.
pub fn door_at(map: &MapView, cell: Cell) -> Option<DoorState> {
    let on_an_edge = |side| match map.ground.barrier_beside(cell, side)? {
        Barrier::Door(state) => Some(state),
        _ => None,
    };
    match map.ground.terrain(cell) {
        Terrain::Door(state) => Some(state),
        _ => Compass::CARDINAL
            .into_iter()
            .filter_map(on_an_edge)
            .min_by_key(|state| *state == DoorState::Secret),
    }
}

/// All that is in a cell besides plain floor.
pub fn contents(map: &MapView, cell: Cell) -> Rich {
    let tile = map.ground.tile(cell);
    let spaced = |name: &str| name.replace('-', " ");
    let people = map.tokens.iter().filter(|token| token.footprint.contains(cell));
    let terrain = (tile.terrain != Terrain::Floor).then(|| spaced(tile.terrain.name()));
    let units = i64::from(tile.height) * i64::from(map.scale.cell);
    let height = (units != 0).then(|| format!("{units:+} {}", map.scale.unit));
    let edges = Compass::CARDINAL.into_iter().filter_map(|side| {
        let barrier = map.ground.barrier_beside(cell, side).filter(|barrier| *barrier != Barrier::Wall)?;
        Some(format!("{} to the {side}", spaced(barrier.name())))
    });
    let features = map.features.iter().filter(|feature| feature.cells.contains(cell)).map(|feature| {
        let kind = if feature.hidden { format!("hidden {}", feature.kind) } else { capital(feature.kind) };
        Rich::joined([Rich::new().warn(kind), Rich::new().plain(&feature.text)], ": ")
    });
    let zones = map.zones.iter().filter(|zone| zone.cells.contains(cell)).map(|zone| {
        let kind =
            if zone.hidden { format!("hidden {}", zone.kind.name()) } else { capital(zone.kind.name()) };
        Rich::joined([Rich::new().warn(kind), Rich::new().plain(&zone.name)], ": ")
    });
    let features = features.chain(zones);
    let ground = terrain.into_iter().chain(height).chain(edges).map(|words| Rich::new().faint(words));
    Rich::joined(people.map(|token| Rich::new().plain(&token.name)).chain(ground).chain(features), " · ")
}
