//! The JSON of Watabou's One Page Dungeon: rectangles of floor in solid rock.

use serde::Deserialize;

use super::{ImportFault, ImportedMap, Position};
use crate::engine::Name;
use crate::geometry::{Cell, DoorState, Ground, MAX_SIDE, Rectangle, Terrain};

/// Rooms may overlap, but not without end.
const MOST_FLOOR: u64 = 8 * MAX_SIDE as u64 * MAX_SIDE as u64;

#[derive(Deserialize)]
struct File {
    title: Option<String>,
    story: Option<String>,
    rects: Vec<Room>,
    doors: Option<Vec<Doorway>>,
    notes: Option<Vec<Note>>,
    columns: Option<Vec<Position>>,
    water: Option<Vec<Position>>,
}

#[derive(Deserialize)]
struct Room {
    x: i32,
    y: i32,
    w: std::num::NonZeroU16,
    h: std::num::NonZeroU16,
    #[serde(default)]
    rotunda: bool,
}

#[derive(Deserialize)]
struct Doorway {
    x: f64,
    y: f64,
    #[serde(rename = "type", default)]
    kind: u32,
}

#[derive(Deserialize)]
struct Note {
    text: String,
    #[serde(rename = "ref")]
    number: Option<String>,
    pos: Position,
}

/// The `type` of the stairs that lead in from outside.
const WAY_IN: u32 = 3;

impl Doorway {
    /// What it is here, and what is lost by that.
    fn meaning(&self) -> (Terrain, Option<&'static str>) {
        match self.kind {
            1 => (Terrain::Door(DoorState::Shut), None),
            WAY_IN => (Terrain::Floor, Some("Stairs up")),
            4 => (Terrain::Door(DoorState::Locked), Some("A portcullis")),
            5 => (Terrain::Door(DoorState::Locked), None),
            6 => (Terrain::Door(DoorState::Secret), None),
            7 => (Terrain::Door(DoorState::Locked), Some("A barred door")),
            8 => (Terrain::Floor, Some("Stairs down")),
            // An opening, an archway, or a few steps.
            _ => (Terrain::Floor, None),
        }
    }
}

pub fn read(file_name: Name, text: &str) -> Result<ImportedMap, ImportFault> {
    let file: File = serde_json::from_str(text)?;
    let (mut ground, origin) = rock(&file.rects)?;
    let cell = |x: f64, y: f64, ground: &Ground| Position { x, y }.relative_to(origin).cell(ground);
    let mut rooms = Vec::new();
    for room in &file.rects {
        let Some(first) = cell(room.x.into(), room.y.into(), &ground) else { continue };
        let cells = Rectangle::new(first, Cell::new(first.x + room.w.get() - 1, first.y + room.h.get() - 1));
        let floor = cells.cells().filter(|&cell| !room.rotunda || is_in_circle(cells, cell));
        floor.for_each(|cell| ground.paint(cell, Terrain::Floor));
        rooms.push(cells);
    }
    let water = file.water.iter().flatten().map(|at| (at.relative_to(origin), Terrain::Water));
    let columns = file.columns.unwrap_or_default();
    if (columns.len() * rooms.len()) as u64 > 16 * MOST_FLOOR {
        return Err(ImportFault::TooMany("columns"));
    }
    let columns = columns.iter().map(|at| (inward(at.relative_to(origin), &rooms), Terrain::PartialCover));
    for (at, terrain) in water.chain(columns) {
        if let Some(cell) = at.cell(&ground).filter(|&cell| !ground.terrain(cell).is_solid()) {
            ground.paint(cell, terrain);
        }
    }

    let (mut notes, mut entrance) = (Vec::new(), None);
    for doorway in file.doors.iter().flatten() {
        let Some(cell) = cell(doorway.x, doorway.y, &ground) else { continue };
        let (terrain, remark) = doorway.meaning();
        ground.paint(cell, terrain);
        notes.extend(remark.map(|remark| (cell, remark.to_owned())));
        entrance = entrance.or((doorway.kind == WAY_IN).then_some(cell));
    }
    let story = file.story.filter(|story| !story.trim().is_empty());
    notes.splice(..0, entrance.or(rooms.first().map(|room| room.first())).zip(story));
    for Note { text, number, pos } in file.notes.into_iter().flatten() {
        let text = number.map_or_else(|| text.clone(), |number| format!("{number}. {text}"));
        notes.extend(cell(pos.x, pos.y, &ground).map(|cell| (cell, text)));
    }
    let title = file.title.filter(|title| !title.trim().is_empty()).map_or(file_name, Name::ours);
    Ok(ImportedMap { notes, entrance, ..ImportedMap::bare(title, ground) })
}

/// Enough to hold every room with a wall round it, and the file's name for its top left corner.
fn rock(rooms: &[Room]) -> Result<(Ground, Position), ImportFault> {
    let extent = |part: fn(&Room) -> (i32, u16)| {
        let first = rooms.iter().map(|room| i64::from(part(room).0)).min()? - 1;
        let end = rooms.iter().map(part).map(|(at, length)| i64::from(at) + i64::from(length)).max()? + 1;
        Some((first as f64, end.abs_diff(first)))
    };
    let both = extent(|room| (room.x, room.w.get())).zip(extent(|room| (room.y, room.h.get())));
    let ((x, width), (y, height)) = both.ok_or_else(|| ImportFault::Unsound("it has no rooms".to_owned()))?;
    let ground = Ground::filled(width, height, Terrain::Wall)?;
    if rooms.iter().map(|room| u64::from(room.w.get()) * u64::from(room.h.get())).sum::<u64>() > MOST_FLOOR {
        return Err(ImportFault::TooMany("rooms"));
    }
    Ok((ground, Position { x, y }))
}

fn is_in_circle(room: Rectangle, cell: Cell) -> bool {
    let share = |at: u16, first: u16, length: u16| {
        (f64::from(2 * (at - first) + 1) / f64::from(length) - 1.0).powi(2)
    };
    share(cell.x, room.first().x, room.width()) + share(cell.y, room.first().y, room.height()) <= 1.0
}

/// A column stands where four cells meet. It takes the one nearest the middle of its room, which leaves the aisle free.
fn inward(at: Position, rooms: &[Rectangle]) -> Position {
    let cell = Cell::at(at.x as i32, at.y as i32);
    let Some(room) = rooms.iter().find(|room| cell.is_some_and(|cell| room.contains(cell))) else {
        return at;
    };
    let nudged = |at: f64, first: u16, length: u16| {
        if at > f64::from(first) + f64::from(length) / 2.0 { at - 0.01 } else { at }
    };
    Position { x: nudged(at.x, room.first().x, room.width()), y: nudged(at.y, room.first().y, room.height()) }
}
