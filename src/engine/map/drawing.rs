//! The map drawn in plain characters, for `map`.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{FeatureKind, MapView, ZoneKind};
use crate::engine::Ordered;
use crate::engine::fight::Status;
use crate::engine::view::aloud::DRAWING;
use crate::geometry::{Barrier, Cell, Terrain};

impl MapView {
    /// Three columns to a cell: its west edge, then two for what is in it. A row of north edges
    /// comes only where there are some. The last line is the key.
    pub fn drawn(&self) -> Vec<String> {
        let mut key = Vec::new();
        let mut marks = BTreeMap::new();
        for zone in self.zones.iter().rev() {
            let symbol = zone_symbol(zone.kind);
            let bare = zone.cells.iter().filter(|cell| self.ground.terrain(*cell) == Terrain::Floor);
            marks.extend(bare.map(|cell| (cell, format!("{symbol} "))));
            key.push(format!("{symbol} {}", zone.name));
        }
        for feature in &self.features {
            let symbol = symbol(feature.kind);
            marks.extend(feature.cells.cells().map(|cell| (cell, format!("{symbol} "))));
            key.push(format!("{symbol} {}", feature.kind));
        }
        for token in self.tokens.iter().ordered_by(|token| token.status != Status::Dead) {
            marks.extend(token.footprint.cells().map(|cell| (cell, token.label.clone())));
            key.push(format!("{} {}", token.label, token.name));
        }
        let columns = 0..self.ground.width();
        let names = columns.clone().map(|x| format!(" {:<2}", Cell::column_name(x))).join("");
        let mut lines = vec![format!("   {names}")];
        for y in 0..self.ground.height() {
            let tiles = columns.clone().map(|x| (Cell::new(x, y), self.ground.tile(Cell::new(x, y))));
            if tiles.clone().any(|(_, tile)| tile.north.is_some()) {
                let edges = tiles.clone().map(|(_, tile)| format!(" {0}{0}", edge(tile.north, '-'))).join("");
                lines.push(format!("   {edges}"));
            }
            let cells = tiles.map(|(cell, tile)| {
                let inside = marks.remove(&cell).unwrap_or_else(|| match (tile.terrain, tile.height) {
                    (Terrain::Wall, _) => "##".to_owned(),
                    (terrain, 0) => format!("{} ", terrain.symbol()),
                    (terrain, level @ 1..=9) => format!("{}{level}", terrain.symbol()),
                    (terrain, level) => format!("{}{}", terrain.symbol(), if level > 0 { '+' } else { '-' }),
                });
                let is_wall = |cell: Cell| self.ground.terrain(cell) == Terrain::Wall;
                let is_joined = cell.x > 0 && is_wall(cell) && is_wall(Cell::new(cell.x - 1, y));
                format!("{}{inside}", if is_joined { '#' } else { edge(tile.west, '|') })
            });
            lines.push(format!("{:>3}{}", y + 1, { cells }.join("")));
        }
        let terrains: Vec<_> =
            self.ground.bounds().cells().map(|cell| self.ground.terrain(cell)).unique().collect();
        let terrains =
            Terrain::all().filter(|terrain| *terrain != Terrain::Floor && terrains.contains(terrain));
        key.extend(terrains.map(|terrain| format!("{} {terrain}", terrain.symbol())));
        lines.extend((!key.is_empty()).then(|| format!(" {}", key.iter().unique().join("   "))));
        lines.into_iter().map(|line| format!("{DRAWING}{}", line.trim_end())).collect()
    }
}

fn edge(barrier: Option<Barrier>, wall: char) -> char {
    match barrier {
        None => ' ',
        Some(Barrier::Wall) => wall,
        Some(other) => other.symbol(),
    }
}

fn symbol(kind: FeatureKind) -> char {
    match kind {
        FeatureKind::Trap => '^',
        FeatureKind::Fire => '&',
        FeatureKind::Light => '*',
        FeatureKind::Note => '?',
        FeatureKind::Charge => '!',
    }
}

fn zone_symbol(kind: ZoneKind) -> char {
    match kind {
        ZoneKind::Trap => symbol(FeatureKind::Trap),
        ZoneKind::Hazard => 'x',
        ZoneKind::Smoke => '%',
        ZoneKind::Difficult => Terrain::Rough.symbol(),
        ZoneKind::Other => '"',
    }
}
