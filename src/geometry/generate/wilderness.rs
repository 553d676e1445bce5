//! Woods and brush, a hill, a stream, and a trail that fords it.

use super::{Randomness, scatter};
use crate::geometry::{Cell, Ground, Rectangle, Terrain, Tile};

pub fn draw(ground: &mut Ground, random: &mut Randomness) {
    let (wooded, high) = (random.noise(ground, 8), random.noise(ground, 12));
    *ground = ground.mapped(|cell, _| {
        let height = [80, 91].into_iter().filter(|&rank| high(cell) >= rank).count() as i8;
        let terrain = match wooded(cell) {
            _ if height > 0 => Terrain::Floor,
            82.. if random.one_in(2) => Terrain::Tree,
            94.. => Terrain::VeryRough,
            66.. if random.one_in(5) => Terrain::Tree,
            70.. => Terrain::Rough,
            _ => Terrain::Floor,
        };
        Tile { height, ..Tile::of(terrain) }
    });
    scatter(ground, random, Terrain::Tree, 60);
    scatter(ground, random, Terrain::HeavyCover, 70);
    scatter(ground, random, Terrain::PartialCover, 45);
    if !random.one_in(4) {
        stream(ground, random);
    }
    for (x, y) in (0..).zip(meander(random, ground.width(), ground.height())) {
        for cell in Rectangle::new(Cell::new(x, y), Cell::new(x, y + 1)).cells() {
            let wet = matches!(ground.terrain(cell), Terrain::Water | Terrain::DeepWater);
            ground.paint(cell, if wet { Terrain::Water } else { Terrain::Floor });
        }
    }
}

fn stream(ground: &mut Ground, random: &mut Randomness) {
    let swollen = random.noise(ground, 6);
    for (y, x) in (0..).zip(meander(random, ground.height(), ground.width())) {
        let width = 2 + swollen(Cell::new(x, y)) as u16 / 40;
        for across in 0..width {
            let terrain = if (1..width - 1).contains(&across) { Terrain::DeepWater } else { Terrain::Water };
            ground.set_tile(Cell::new((x + across).saturating_sub(1), y), Tile::of(terrain));
        }
    }
}

/// For each place along the map, a place across it, near the middle and at most one from the last.
fn meander(random: &mut Randomness, length: u16, breadth: u16) -> Vec<u16> {
    let mut at = random.between(breadth / 3, 2 * breadth / 3);
    let mut goal = at;
    let next = |_| {
        if at == goal {
            goal = random.between(at.saturating_sub(5).max(breadth / 5), (at + 5).min(4 * breadth / 5));
        } else if random.one_in(2) {
            at = if goal > at { at + 1 } else { at - 1 };
        }
        at
    };
    (0..length).map(next).collect()
}
