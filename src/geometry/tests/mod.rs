mod generated;
mod reference;
mod rulings;
mod symmetry;
mod written;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() }
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn cells(names: &str) -> CellSet {
    names.split_whitespace().flat_map(|name| name.parse::<Rectangle>().unwrap().cells()).collect()
}

fn drawn(rows: &[&str]) -> Ground {
    Ground::from_picture(rows, false).unwrap()
}

/// A random map with three creatures on it, who may stand anywhere that they fit.
#[derive(Debug, Clone)]
struct Situation {
    ground: Ground,
    metric: Metric,
    creatures: [Footprint; 3],
    range: HalfCells,
}

impl Situation {
    /// The first creature, with the second for an enemy and the third for an ally.
    fn mover(&self) -> Mover<'_> {
        let [own, enemy, ally] = self.creatures;
        let others = |other: Footprint| other.cells().filter(|&cell| !own.contains(cell)).collect();
        Mover { enemies: others(enemy), allies: others(ally), ..Mover::new(&self.ground, self.metric, own) }
    }
}

fn any_tile(openness: u32) -> impl Strategy<Value = Tile> {
    let terrain = prop::sample::select(Terrain::all().collect::<Vec<_>>());
    let terrain = prop_oneof![openness => Just(Terrain::Floor), 1 => Just(Terrain::Wall), 2 => terrain];
    let barrier = prop::sample::select(Barrier::all().map(Some).collect::<Vec<_>>());
    let barrier = prop_oneof![openness => Just(None), 1 => barrier];
    let height = prop_oneof![openness => Just(0), 1 => -2..4i8];
    (terrain, height, barrier.clone(), barrier).prop_map(|(terrain, height, north, west)| Tile {
        terrain,
        height,
        north,
        west,
    })
}

fn any_ground(width: u16, height: u16) -> impl Strategy<Value = Ground> {
    let tiles = (3..40u32)
        .prop_flat_map(move |open| prop::collection::vec(any_tile(open), usize::from(width * height)));
    tiles.prop_map(move |tiles| {
        let blank = Ground::new(width.into(), height.into()).unwrap();
        blank.mapped(|cell, _| tiles[usize::from(cell.y * width + cell.x)])
    })
}

fn any_situation() -> impl Strategy<Value = Situation> {
    let metric = prop::sample::select(vec![Metric::Square, Metric::Alternating, Metric::Straight]);
    let creature = (any::<prop::sample::Index>(), prop_oneof![4 => Just(1u8), 1 => 2..4u8]);
    let ground = (3..12u16, 3..10u16).prop_flat_map(|(width, height)| any_ground(width, height));
    (ground, metric, [creature.clone(), creature.clone(), creature], 0..30u32).prop_map(
        |(mut ground, metric, creatures, range)| {
            ground.paint(Cell::new(1, 1), Terrain::Floor);
            let creatures = creatures.map(|(choice, size)| {
                let places = |size| ground.bounds().cells().map(move |at| Footprint::new(at, size));
                let room = |size| places(size).filter(|&place| ground.can_stand(place)).collect::<Vec<_>>();
                *choice.get(&Some(room(size)).filter(|room| !room.is_empty()).unwrap_or_else(|| room(1)))
            });
            Situation { ground, metric, creatures, range: HalfCells(range) }
        },
    )
}
