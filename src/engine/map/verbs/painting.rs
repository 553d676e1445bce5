//! Drawing on the map, and working its doors.

use itertools::Itertools;

use crate::engine::command::param::words as several;
use crate::engine::fight::Status;
use crate::engine::map::fog::is_watched;
use crate::engine::map::{Brush, Mapped, Patch, on_a_map, placed};
use crate::engine::text::sentence;
use crate::engine::{Bounded, Done, Param, Play, Stop, Value, commands, refuse, tell, words};
use crate::geometry::{Barrier, Border, Compass, DoorState, Ground, Rectangle, Terrain};

words! {
    pub enum DoorSetting {
        Open,
        Shut,
        Locked,
        Secret,
    }
}

commands! {
    pub fn verbs for [G: Mapped] in Map;

    Paint("paint", "Paint cells, or the edges between them", paint).when(on_a_map) {
        terrain: Brush = word("Floor clears a cell or an edge"),
        cells: Vec<Patch> = several("Such as C4, B2:D5, or the edge C4:north"),
    }

    PaintRoom("paint room", "Draw a room: walls round a floor", room).when(on_a_map) {
        cells: Vec<Rectangle> = rectangles(),
        thin: bool = flag("Walls on the edges round it, and not in its outer cells"),
    }

    PaintHeight("paint height", "Raise or sink the ground", raise).when(on_a_map) {
        height: Bounded<-500, 500> = word("In the game's unit; 0 is the floor"),
        cells: Vec<Rectangle> = rectangles(),
    }

    SetDoor("door", "Open, shut, lock or hide a door", door).when(on_a_map) {
        state: DoorSetting = word("A secret door that is found becomes shut"),
        cell: Patch = word("The door's cell, one beside it, or its edge"),
    }
}

pub(super) fn rectangles<G>() -> Param<G> {
    several("Such as C4 or B2:D5")
}

/// Refuses a change that leaves someone without room who had it `before`.
pub(super) fn check_everyone_fits<G: Mapped>(game: &G, before: Option<&Ground>) -> Done {
    let ground = &game.maps().needed()?.ground;
    let mut living = placed(game).filter(|(one, _)| before.is_none() || game.status(one) != Status::Dead);
    match living.find(|(_, there)| !ground.fits(*there) && before.is_none_or(|before| before.fits(*there))) {
        Some((one, there)) => refuse!("{} is in the way at {}. Move them first.", one.name, there.at),
        None => Ok(()),
    }
}

fn repaint<G: Mapped>(
    game: &mut G,
    places: impl IntoIterator<Item = Rectangle>,
    change: impl FnOnce(&mut Ground) -> Done,
) -> Done {
    let ground = &mut game.maps_mut().current_mut()?.ground;
    places.into_iter().try_for_each(|cells| ground.check(cells))?;
    let before = ground.clone();
    change(ground)?;
    check_everyone_fits(game, Some(&before))
}

fn tell_painted(what: String, places: &[impl ToString], play: &mut Play<'_>) {
    const MOST_NAMED: usize = 6;
    let named = places.iter().take(MOST_NAMED).map(ToString::to_string).join(" ");
    let more = if places.len() > MOST_NAMED { " and more" } else { "" };
    play.secretly(|play| {
        tell!(play, None, Bookkeeping, Faint, "Painted {what}: {named}{more}", what, named, more)
    });
}

fn paint<G: Mapped>(game: &mut G, Paint { terrain: brush, cells }: &Paint, play: &mut Play<'_>) -> Done {
    repaint(game, cells.iter().map(|patch| patch.cells()), |ground| {
        for patch in cells.iter().unique_by(ToString::to_string) {
            match (patch, brush, brush.on_an_edge()) {
                (Patch::Cells(cells), Brush::Terrain(terrain), _) => ground.paint(*cells, *terrain),
                (Patch::Cells(cells), Brush::Window, _) => {
                    refuse!("A window goes on an edge, such as {}:north.", cells.first())
                }
                (Patch::Side(..), _, Some(barrier)) => {
                    let is_inside =
                        |border: &Border| ground.contains(border.cell()) && border.other_cell().is_some();
                    let borders = patch.borders().into_iter().filter(is_inside).collect_vec();
                    if borders.is_empty() {
                        refuse!("{patch} is the rim of the map, which is a wall already.");
                    }
                    borders.into_iter().for_each(|border| ground.set_barrier(border, barrier));
                }
                (Patch::Side(..), _, None) => {
                    refuse!("An edge takes a wall, a window, a door or floor, and not {}.", brush.show())
                }
            }
        }
        Ok(())
    })?;
    tell_painted(brush.show(), cells, play);
    Ok(())
}

/// Doors in its walls are kept, so that rooms can share a wall.
fn room<G: Mapped>(game: &mut G, PaintRoom { cells: rooms, thin }: &PaintRoom, play: &mut Play<'_>) -> Done {
    if let Some(small) = rooms.iter().find(|room| !thin && room.width().min(room.height()) < 3) {
        refuse!("{small} leaves no floor inside its walls. Make it 3 cells each way, or `thin`.");
    }
    repaint(game, rooms.iter().copied(), |ground| {
        for &room in rooms.iter().unique() {
            let doors = room.rim().map(|cell| (cell, ground.terrain(cell))).collect_vec();
            ground.paint(room, Terrain::Floor);
            if *thin {
                let bare = room.outline().filter(|border| ground.barrier(*border).is_none()).collect_vec();
                bare.into_iter().for_each(|border| ground.set_barrier(border, Some(Barrier::Wall)));
            } else {
                for (cell, was) in doors {
                    ground.paint(cell, if matches!(was, Terrain::Door(_)) { was } else { Terrain::Wall });
                }
            }
        }
        Ok(())
    })?;
    tell_painted("a room".to_owned(), rooms, play);
    Ok(())
}

fn raise<G: Mapped>(game: &mut G, PaintHeight { height, cells }: &PaintHeight, play: &mut Play<'_>) -> Done {
    let levels = G::SCALE.levels(height.get()).map_err(|cause| Stop::Nonsense(sentence(cause)))?;
    let unit = G::SCALE.unit;
    repaint(game, cells.iter().copied(), |ground| {
        cells.iter().unique().for_each(|cells| ground.set_level(*cells, levels));
        Ok(())
    })?;
    tell_painted(format!("a height of {height} {unit}"), cells, play);
    Ok(())
}

/// The doors in some cells or on their edges, each with its state.
fn doors_at(ground: &Ground, patch: Patch) -> Vec<(Patch, DoorState)> {
    let on_edge = |border: Border| match ground.barrier(border)? {
        Barrier::Door(state) => Some((border.into(), state)),
        _ => None,
    };
    let Patch::Cells(cells) = patch else { return patch.borders().into_iter().filter_map(on_edge).collect() };
    let in_cell = |cell| match ground.terrain(cell) {
        Terrain::Door(state) => Some((Patch::Cells(Rectangle::from(cell)), state)),
        _ => None,
    };
    let inside = cells.cells().filter_map(in_cell).collect_vec();
    if !inside.is_empty() {
        return inside;
    }
    let edges = cells.cells().flat_map(|cell| Compass::CARDINAL.map(|side| Border::of(cell, side))).flatten();
    let on_edges = edges.unique().filter_map(on_edge).collect_vec();
    if on_edges.is_empty() {
        cells.grown(1, ground.bounds()).rim().filter_map(in_cell).collect()
    } else {
        on_edges
    }
}

fn door<G: Mapped>(
    game: &mut G,
    &SetDoor { state: setting, cell: patch }: &SetDoor,
    play: &mut Play<'_>,
) -> Done {
    let state = match setting {
        DoorSetting::Open => DoorState::Open,
        DoorSetting::Shut => DoorState::Shut,
        DoorSetting::Locked => DoorState::Locked,
        DoorSetting::Secret => DoorState::Secret,
    };
    let ground = &game.maps().needed()?.ground;
    ground.check(patch.cells())?;
    let mut doors = doors_at(ground, patch);
    // A secret door is meant only when there is no other.
    if doors.iter().any(|(_, was)| *was != DoorState::Secret) {
        doors.retain(|(_, was)| *was != DoorState::Secret);
    }
    if doors.is_empty() {
        refuse!("There is no door at {patch}. `paint door` makes one.");
    }
    if doors.iter().all(|(_, was)| *was == state) {
        refuse!("The door at {patch} is {setting} already.");
    }
    repaint(game, [], |ground| {
        for (door, _) in &doors {
            match door {
                Patch::Cells(cells) => ground.paint(*cells, Terrain::Door(state)),
                _ => door
                    .borders()
                    .into_iter()
                    .for_each(|border| ground.set_barrier(border, Some(Barrier::Door(state)))),
            }
        }
        Ok(())
    })?;
    for (door, was) in doors.into_iter().filter(|(_, was)| *was != state) {
        let sides = door.borders().into_iter().filter_map(Border::other_cell).chain([door.cells().first()]);
        let shows = state != DoorState::Secret
            && (state == DoorState::Open || matches!(was, DoorState::Open | DoorState::Secret));
        let is_seen = shows && { sides }.any(|cell| is_watched(game, cell, play));
        let what = if was == DoorState::Secret { "A secret door" } else { "The door" };
        let seeming = if is_seen && state == DoorState::Locked { DoorSetting::Shut } else { setting };
        play.secretly_if(!is_seen, |play| {
            tell!(play, None, Result, Plain, "{what} at {door} is {seeming}", what, door, seeming);
            if seeming != setting {
                crate::engine::aside!(play, "{setting}", setting);
            }
        });
    }
    Ok(())
}
