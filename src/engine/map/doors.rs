//! The doors on a bot's way.

use super::Patch;
use crate::geometry::{Border, Cell, Footprint, Ground, Rectangle};

/// One that is in the way of a step.
pub fn shut_door(ground: &Ground, from: Footprint, to: Cell) -> Option<Patch> {
    let first = Cell::new(from.at.x.min(to.x), from.at.y.min(to.y));
    let last = from.moved_to(Cell::new(from.at.x.max(to.x), from.at.y.max(to.y))).rectangle().last();
    Rectangle::new(first, last).cells().find_map(|cell| {
        let (tile, open) = (ground.tile(cell), ground.tile(cell).with_doors_open());
        let north = (cell.y > first.y && tile.north != open.north).then_some(Border::NorthOf(cell));
        let west = (cell.x > first.x && tile.west != open.west).then_some(Border::WestOf(cell));
        (tile.terrain != open.terrain)
            .then_some(Patch::Cells(cell.into()))
            .or(north.or(west).map(Patch::from))
    })
}
