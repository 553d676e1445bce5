//! How the party last saw the parts of a map that have changed behind their backs.
//!
//! Tiles are written down as they change, and a move only strikes cells off the outdated set, so it
//! adds little to the save however much it uncovers.

use std::sync::Arc;

use super::{BattleMap, Feature, FeatureKind};
use crate::engine::{Prose, recorded};
use crate::geometry::{Cell, CellSet, Compass, Ground, Rectangle, Tile};

recorded! {
    #[derive(Default)]
    pub struct Memory {
        outdated: Arc<CellSet>,
        /// Only the tiles of the outdated cells mean anything.
        tiles: Option<Ground>,
        /// Those that were known and have gone, with what they were called.
        traps: Vec<(Rectangle, Prose)>,
    }
}

/// Whether a cell is in a set, and whether its north and west edges are. An edge is part of both its cells.
fn parts_in(cells: &CellSet, cell: Cell) -> [bool; 3] {
    let beyond = |side| cell.step(side).is_some_and(|next| cells.contains(next));
    let own = cells.contains(cell);
    [own, own || beyond(Compass::North), own || beyond(Compass::West)]
}

/// A remembered tile, with the parts that are watched as they are now.
fn corrected(old: Tile, now: Tile, cell: Cell, watched: &CellSet) -> Tile {
    let [inside, north, west] = parts_in(watched, cell).map(|is_seen| if is_seen { now } else { old });
    Tile { north: north.north, west: west.west, ..inside }
}

impl Memory {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn is_up_to_date(&self) -> bool {
        self.outdated.is_empty() && self.traps.is_empty()
    }

    /// Keeps whatever they had seen that has changed since `before`, and is not watched.
    pub fn keep(&mut self, before: &BattleMap, now: &BattleMap, watched: &CellSet) {
        let (seen, ground) = (before.fog.seen.intersection(&now.fog.seen), &now.ground);
        if let Some(old) = self.tiles.take_if(|tiles| tiles.bounds() != ground.bounds()) {
            self.tiles = Some(ground.mapped(|cell, _| old.tile(cell)));
            self.outdated = Arc::new(self.outdated.iter().filter(|cell| ground.contains(*cell)).collect());
        }
        for cell in ground.bounds().cells().filter(|cell| before.ground.contains(*cell)) {
            let (old, new) = (before.ground.tile(cell), ground.tile(cell));
            if old != new && !self.outdated.contains(cell) && parts_in(&seen, cell).contains(&true) {
                self.write(cell, corrected(old, new, cell, watched), ground);
            }
        }
        let gone = before.features.iter().filter(|(at, it)| {
            it.kind == FeatureKind::Trap
                && !it.hidden
                && now.features.iter().all(|(place, kept)| place != *at || kept.cells != it.cells)
                && it.cells.cells().any(|cell| seen.contains(cell))
                && !it.cells.cells().any(|cell| watched.contains(cell))
        });
        self.traps.extend(gone.map(|(_, trap)| (trap.cells, trap.text.clone())));
    }

    /// Takes in what is watched.
    pub fn refresh(&mut self, ground: &Ground, watched: &CellSet) {
        if let Some(tiles) = self.tiles.clone() {
            for cell in self.outdated.clone().iter() {
                self.write(cell, corrected(tiles.tile(cell), ground.tile(cell), cell, watched), ground);
            }
        }
        self.traps.retain(|(cells, _)| !cells.cells().any(|cell| watched.contains(cell)));
    }

    pub fn forget(&mut self, cells: &CellSet) {
        self.outdated = Arc::new(self.outdated.without(cells));
        self.tiles.take_if(|_| self.outdated.is_empty());
        self.traps.retain(|(trap, _)| !trap.cells().any(|cell| cells.contains(cell)));
    }

    fn write(&mut self, cell: Cell, remembered: Tile, ground: &Ground) {
        if remembered != ground.tile(cell) {
            self.tiles
                .get_or_insert_with(|| ground.mapped(|_, _| Tile::default()))
                .set_tile(cell, remembered);
            Arc::make_mut(&mut self.outdated).insert(cell);
        } else {
            Arc::make_mut(&mut self.outdated).remove(cell);
        }
    }

    /// The ground as they believe it to be.
    pub fn ground(&self, ground: &Ground, watched: &CellSet) -> Ground {
        let mut believed = ground.clone();
        if let Some(tiles) = &self.tiles {
            for cell in self.outdated.iter() {
                believed.set_tile(cell, corrected(tiles.tile(cell), ground.tile(cell), cell, watched));
            }
        }
        believed
    }

    pub fn traps(&self) -> impl Iterator<Item = Feature> {
        let trap = |(cells, text): &(Rectangle, Prose)| Feature {
            text: text.clone(),
            ..Feature::new(FeatureKind::Trap, *cells)
        };
        self.traps.iter().map(trap)
    }
}
