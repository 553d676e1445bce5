use super::*;

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_open_cell_can_be_walked_to(seed: u64, width in 1..50u64, height in 1..36u64) {
        for landscape in Landscape::ALL {
            let shut = Terrain::Door(DoorState::Shut);
            let ground = landscape.generate(width, height, seed).unwrap();
            let ground = ground.mapped(|_, tile| if tile.terrain == shut { Tile::default() } else { tile });
            let open: Vec<Cell> = ground.bounds().cells().filter(|&cell| ground.can_stand(cell)).collect();
            let flood = Mover::new(&ground, Metric::Square, open[0]).flood(HalfCells::UNLIMITED);
            prop_assert_eq!(flood.iter().count(), open.len(), "{:?}", landscape);
            prop_assert!(width.min(height) < 12 || 6 * open.len() as u64 > width * height, "{:?} is cramped", landscape);
        }
    }
}

#[test]
fn a_seed_gives_one_map_and_another_seed_another() {
    for landscape in Landscape::ALL {
        assert_eq!(landscape.generate(30, 20, 1), landscape.generate(30, 20, 1));
        assert_ne!(landscape.generate(30, 20, 1), landscape.generate(30, 20, 2));
    }
}
