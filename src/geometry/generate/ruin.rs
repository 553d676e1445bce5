//! A building of many rooms, partly fallen, on overgrown ground.

use super::{Randomness, around, scatter};
use crate::geometry::{Cell, CellSet, Compass, DoorState, Ground, Rectangle, Terrain};

/// From a room's wall to the opposite one.
const LEAST_SPAN: u16 = 4;
const USUAL_SPAN: u16 = 11;

pub fn draw(ground: &mut Ground, random: &mut Randomness) {
    let margin = (ground.width().min(ground.height()) / 10).min(3);
    let site = shrunk(ground.bounds(), margin).unwrap_or(ground.bounds());
    let mut rooms = Vec::new();
    divide(site, random, &mut rooms);
    // Leaving out some outer rooms gives the building wings and yards.
    let is_outer =
        |room: &Rectangle| room.rim().any(|cell| shrunk(site, 1).is_some_and(|inner| !inner.contains(cell)));
    let mut spare = rooms.len() / 4;
    rooms.retain(|room| {
        let left_out = spare > 0 && is_outer(room) && random.one_in(3);
        spare -= usize::from(left_out);
        !left_out
    });

    let indoors: CellSet = rooms.iter().flat_map(|room| room.cells()).collect();
    rooms.iter().flat_map(|room| room.rim()).for_each(|cell| ground.paint(cell, Terrain::Wall));
    for &room in &rooms {
        doorways(ground, random, room, &indoors);
    }
    for floor in rooms.iter().filter_map(|&room| shrunk(room, 1)) {
        furnish(ground, random, floor);
    }
    decay(ground, random, &indoors);
    scatter(ground, random, Terrain::PartialCover, 50);
}

fn shrunk(cells: Rectangle, by: u16) -> Option<Rectangle> {
    let (first, last) = (cells.first(), cells.last());
    (cells.width().min(cells.height()) > 2 * by)
        .then(|| Rectangle::new(Cell::new(first.x + by, first.y + by), Cell::new(last.x - by, last.y - by)))
}

/// Into rooms that include their walls, and share them.
fn divide(cells: Rectangle, random: &mut Randomness, rooms: &mut Vec<Rectangle>) {
    let (first, last) = (cells.first(), cells.last());
    let span = cells.width().max(cells.height()) - 1;
    if span < 2 * LEAST_SPAN || span <= random.between(USUAL_SPAN - 3, USUAL_SPAN + 2) {
        return rooms.push(cells);
    }
    let cut = random.between(LEAST_SPAN, span - LEAST_SPAN);
    let (end, start) = if cells.width() >= cells.height() {
        (Cell::new(first.x + cut, last.y), Cell::new(first.x + cut, first.y))
    } else {
        (Cell::new(last.x, first.y + cut), Cell::new(first.x, first.y + cut))
    };
    divide(Rectangle::new(first, end), random, rooms);
    divide(Rectangle::new(start, last), random, rooms);
}

/// Most inner walls get one, and a few outer ones.
fn doorways(ground: &mut Ground, random: &mut Randomness, room: Rectangle, indoors: &CellSet) {
    let Some(floor) = shrunk(room, 1) else { return };
    for side in Compass::CARDINAL {
        let wall: Vec<Cell> =
            floor.rim().filter_map(|c| c.step(side)).filter(|&c| !floor.contains(c)).collect();
        let beyond = |cell: Cell| cell.step(side).filter(|&next| ground.terrain(next) == Terrain::Floor);
        let places: Vec<Cell> = wall.iter().copied().filter(|&cell| beyond(cell).is_some()).collect();
        let Some(place) = random.pick(&places) else { continue };
        let leads_out = beyond(place).is_some_and(|next| !indoors.contains(next));
        let has_one = wall.iter().any(|&cell| ground.terrain(cell) != Terrain::Wall);
        if has_one || (leads_out && !random.one_in(4)) {
            continue;
        }
        let doorway = match random.between(1, 14) {
            1 => Terrain::Door(DoorState::Secret),
            2 => Terrain::Door(DoorState::Locked),
            3..=7 => Terrain::Door(DoorState::Shut),
            8..=9 => Terrain::Door(DoorState::Open),
            _ => Terrain::Floor,
        };
        ground.paint(place, doorway);
    }
}

/// Keeps a way clear along the walls.
fn furnish(ground: &mut Ground, random: &mut Randomness, floor: Rectangle) {
    let Some(middle) = shrunk(floor, 1) else { return };
    let centre = shrunk(middle, 1);
    match (random.between(1, 6), centre) {
        (1 | 2, Some(_)) => {
            // Pillars in two rows, counted from both ends so that they match.
            let (first, last) = (middle.first(), middle.last());
            let spaced = |at: u16, from: u16, to: u16| {
                (at - from).min(to - at).is_multiple_of(2) && (at - from).abs_diff(to - at) != 1
            };
            let pillars = middle.rim().filter(|cell| {
                if middle.width() >= middle.height() {
                    (cell.y == first.y || cell.y == last.y) && spaced(cell.x, first.x, last.x)
                } else {
                    (cell.x == first.x || cell.x == last.x) && spaced(cell.y, first.y, last.y)
                }
            });
            pillars.for_each(|cell| ground.paint(cell, Terrain::Wall));
        }
        (3, Some(centre)) => {
            ground.paint(middle, Terrain::Water);
            ground.paint(centre, Terrain::DeepWater);
        }
        (4, Some(centre)) => {
            ground.set_level(middle, 1);
            ground.set_level(centre, 2);
        }
        (5, Some(centre)) => ground.paint(centre, Terrain::Pit),
        _ => {
            let start = random.cell_in(middle);
            let end = start.step(if random.one_in(2) { Compass::East } else { Compass::South });
            let table = Rectangle::new(start, end.filter(|&end| middle.contains(end)).unwrap_or(start));
            ground.paint(table, if random.one_in(3) { Terrain::HeavyCover } else { Terrain::PartialCover });
        }
    }
}

/// Brings walls down in patches, and lets the outside grow wild.
fn decay(ground: &mut Ground, random: &mut Randomness, indoors: &CellSet) {
    let (fallen, grown) = (random.noise(ground, 6), random.noise(ground, 5));
    let standing = ground.clone();
    *ground = standing.mapped(|cell, mut tile| {
        let by_door = around(&standing, cell, |terrain| matches!(terrain, Terrain::Door(_))) > 0;
        let by_building = cell.neighbours().any(|near| indoors.contains(near));
        tile.terrain = match (tile.terrain, fallen(cell)) {
            (terrain, _) if by_door => terrain,
            (Terrain::Wall, 93..) => Terrain::VeryRough,
            (Terrain::Wall, 87..) => Terrain::HeavyCover,
            (Terrain::Floor, 87..) if by_building && !random.one_in(4) => Terrain::Rough,
            (Terrain::Floor, _) if !by_building && grown(cell) >= 70 => {
                if random.one_in(3) {
                    Terrain::Tree
                } else {
                    Terrain::Rough
                }
            }
            (terrain, _) => terrain,
        };
        tile
    });
}
