//! Making every part of a generated map reachable.

use pathfinding::prelude::{bfs_reach, dijkstra};

use crate::geometry::{Cell, CellSet, Compass, DoorState, Ground, Terrain};

/// A shut-off part of fewer cells than this is filled in, not dug out.
const WORTH_A_PASSAGE: usize = 6;

fn is_open(terrain: Terrain) -> bool {
    terrain.cost().is_some() || terrain == Terrain::Door(DoorState::Shut)
}

fn beside(ground: &Ground, cell: Cell) -> impl Iterator<Item = Cell> {
    Compass::CARDINAL
        .into_iter()
        .filter_map(move |side| cell.step(side))
        .filter(|&next| ground.contains(next))
}

/// The parts between which nobody can walk, largest first.
fn parts(ground: &Ground) -> Vec<Vec<Cell>> {
    let (mut parts, mut found) = (Vec::new(), CellSet::new());
    for cell in ground.bounds().cells() {
        if is_open(ground.terrain(cell)) && !found.contains(cell) {
            let part: Vec<_> =
                bfs_reach(cell, |&at| beside(ground, at).filter(|&next| is_open(ground.terrain(next))))
                    .collect();
            found.extend(part.iter().copied());
            parts.push(part);
        }
    }
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    parts
}

/// Digs the shortest passage from each part to the largest, and floors it with `passage`.
pub fn join_up(ground: &mut Ground, passage: Terrain) {
    let mut parts = parts(ground).into_iter();
    let Some(largest) = parts.next() else {
        return ground.paint(Cell::new(ground.width() / 2, ground.height() / 2), Terrain::Floor);
    };
    let (parts, pockets): (Vec<_>, Vec<_>) = parts.partition(|part| part.len() >= WORTH_A_PASSAGE);
    for pocket in pockets {
        let near = pocket.iter().flat_map(|&cell| beside(ground, cell)).map(|cell| ground.terrain(cell));
        let filling = near.into_iter().find(|near| matches!(near, Terrain::Tree | Terrain::Pit));
        pocket.into_iter().for_each(|cell| ground.paint(cell, filling.unwrap_or(Terrain::Wall)));
    }
    let mut joined: CellSet = largest.into_iter().collect();
    for part in parts {
        let digging = |cell| if is_open(ground.terrain(cell)) { 1 } else { 20 };
        let steps = |&at: &Cell| beside(ground, at).map(|next| (next, digging(next)));
        let (way, _): (_, u32) = dijkstra(&part[0], steps, |&at| joined.contains(at)).unwrap_or_default();
        for &cell in &way {
            if !is_open(ground.terrain(cell)) {
                ground.paint(cell, passage);
            }
        }
        joined.extend(part.into_iter().chain(way));
    }
}
