//! Chambers in rock, joined by winding tunnels, with pools, scree, ledges and a chasm.

use super::{Randomness, around, scatter};
use crate::geometry::{Cell, Ground, Rectangle, Terrain, Tile};

pub fn draw(ground: &mut Ground, random: &mut Randomness) {
    hollow_out(ground, random);
    let (wet, loose, high) = (random.noise(ground, 9), random.noise(ground, 4), random.noise(ground, 8));
    let bare = ground.clone();
    *ground = bare.mapped(|cell, tile| {
        let walls = around(&bare, cell, Terrain::is_solid);
        match (wet(cell), loose(cell)) {
            _ if tile.terrain.is_solid() => tile,
            (96.., _) if walls == 0 => Tile::of(Terrain::DeepWater),
            (88.., _) => Tile::of(Terrain::Water),
            (..3, _) if walls == 0 => Tile::of(Terrain::Pit),
            (10..80, _) if high(cell) >= 88 => Tile { height: if high(cell) >= 93 { 2 } else { 1 }, ..tile },
            (_, 96..) if walls > 0 => Tile::of(Terrain::VeryRough),
            (_, 80..) if walls > 0 => Tile::of(Terrain::Rough),
            _ => tile,
        }
    });
    scatter(ground, random, Terrain::HeavyCover, 45);
    scatter(ground, random, Terrain::PartialCover, 30);
}

fn hollow_out(ground: &mut Ground, random: &mut Randomness) {
    let bounds = ground.bounds();
    ground.paint(bounds, Terrain::Wall);
    let mut chambers: Vec<Cell> = Vec::new();
    let ragged = random.noise(ground, 3);
    let (columns, rows) = ((ground.width() / 12).max(1), (ground.height() / 10).max(1));
    let (wide, high) = (ground.width() / columns, ground.height() / rows);
    for plot in Rectangle::new(Cell::new(0, 0), Cell::new(columns - 1, rows - 1)).cells() {
        let centre = Cell::new(
            plot.x * wide + random.between(wide / 3, 2 * wide / 3),
            plot.y * high + random.between(high / 3, 2 * high / 3),
        );
        let radii = (random.between(wide / 4, wide / 2).max(2), random.between(high / 4, high / 2).max(2));
        for cell in Rectangle::from(centre).grown(wide.max(high), bounds).cells() {
            let share =
                |a: u16, b: u16, radius: u16| (100 * usize::from(a.abs_diff(b)) / usize::from(radius)).pow(2);
            if share(cell.x, centre.x, radii.0) + share(cell.y, centre.y, radii.1)
                < (70 + ragged(cell) * 2 / 3).pow(2)
            {
                ground.paint(cell, Terrain::Floor);
            }
        }
        let left = chambers.last().copied().filter(|_| plot.x > 0);
        let above = chambers.len().checked_sub(columns.into()).map(|index| chambers[index]);
        let earlier: Vec<Cell> = left.into_iter().chain(above).collect();
        let surely = random.pick(&earlier);
        for other in earlier {
            if Some(other) == surely || random.one_in(2) {
                tunnel(ground, random, centre, other);
            }
        }
        chambers.push(centre);
    }
    bounds.rim().for_each(|cell| ground.paint(cell, Terrain::Wall));
    if let Some(&first) = chambers.first() {
        tunnel(ground, random, first, Cell::new(0, first.y));
    }
    let rough = ground.clone();
    *ground = rough.mapped(|cell, tile| match around(&rough, cell, Terrain::is_solid) {
        ..=2 => Tile::of(Terrain::Floor),
        7.. => Tile::of(Terrain::Wall),
        _ => tile,
    });
}

/// Two cells wide, so that a large creature can use it.
fn tunnel(ground: &mut Ground, random: &mut Randomness, mut at: Cell, to: Cell) {
    while at != to {
        let (dx, dy) = (to.xy().0 - at.xy().0, to.xy().1 - at.xy().1);
        let aside = if dx.abs() > dy.abs() { [(0, 1), (0, -1)] } else { [(1, 0), (-1, 0)] };
        let steps =
            [(dx.signum(), 0), (dx.signum(), 0), (0, dy.signum()), (0, dy.signum()), aside[0], aside[1]];
        let next = random.pick(&steps).and_then(|(dx, dy)| at.offset(dx, dy));
        at = next.filter(|&next| ground.contains(next)).unwrap_or(at);
        ground.paint(Rectangle::new(at, Cell::new(at.x + 1, at.y + 1)), Terrain::Floor);
    }
}
