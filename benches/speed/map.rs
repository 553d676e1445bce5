//! A 100x100 map with 50 creatures: reach, sight, cover and odds for every target, beside the frame.

use std::hint::black_box;
use std::path::Path;

use firebox::bench::{Played, Sitting, Tried};
use itertools::Itertools;

use crate::clock::Samples;
use crate::screen::screen_of;

const CREATURES: usize = 50;

/// Each game with a weapon of long range.
const GAMES: [(&str, &[&str]); 2] =
    [("ashfall", &["equip Ana hunting-rifle"]), ("chronicles", &["equip Ana longbow", "give Ana arrow 20"])];

/// The side of the square, in the map's middle, where everyone stands. A wide one has the longest
/// lines of sight, and a narrow one the most targets in range.
const SPREADS: [usize; 2] = [96, 24];

fn cell(x: usize, y: usize) -> String {
    let letter = |index: usize| char::from(b'A' + (index % 26) as u8);
    let first = (x >= 26).then(|| letter(x / 26 - 1));
    format!("{}{}", first.into_iter().chain([letter(x)]).collect::<String>(), y + 1)
}

fn fight(game: &str, arming: &[&str], spread: usize) -> Tried<Played> {
    let names = (1..CREATURES).map(|number| format!("raider{number}"));
    let names = ["Ana".to_owned()].into_iter().chain(names).collect_vec();
    let mut played = Played::after(game, &["map generate wilderness 100 100 seed=1", "add Ana"])?;
    arming.iter().try_for_each(|line| played.run(line))?;
    played.run(&format!("add Raider npc count={}", CREATURES - 1))?;
    // Each has a block of an 8x8 board, and Ana one of the middle four.
    let (edge, block) = ((100 - spread) / 2, spread / 8);
    for (name, number) in names.iter().zip((27..).step_by(5)) {
        let (x, y) = (edge + number % 8 * block, edge + number / 8 % 8 * block);
        played.run(&format!("put {name} {}:{}", cell(x, y), cell(x + block - 1, y + block - 1)))?;
    }
    played.run(&format!("fight {}", names.join(" ")))?;
    Ok(played)
}

pub fn map(folder: &Path) -> Tried<()> {
    for ((game, arming), spread) in GAMES.into_iter().cartesian_product(SPREADS) {
        let (played, home) = (fight(game, arming, spread)?, tempfile::tempdir_in(folder)?);
        let path = home.path().join("fight.ron");
        played.write(&path)?;
        let (survey, mut sitting) = (played.survey()?, Sitting::new(home.path(), Some(&path))?);
        let (cells, odds) = survey()?;
        if cells == 0 || odds == 0 {
            return Err(format!("{game}: {cells} cells in reach and {odds} odds are nothing to time").into());
        }
        println!("{game}, within {spread}x{spread}: {cells} cells in reach, odds for {odds} targets");
        for (columns, rows) in [(80, 24), (160, 50)] {
            let mut screen = screen_of(columns, rows)?;
            let (mut ours, mut baseline) = (Samples::default(), Samples::default());
            for _ in 0..1_000 {
                ours.time(|| survey().map(black_box))?;
                baseline.time(|| Ok(screen.draw(|frame| sitting.draw(frame)).map(drop)?))?;
            }
            let (ours, frame) = (ours.percentile(50), baseline.percentile(50));
            println!("  {columns}x{rows}: {ours:.3} ms, frame {frame:.3} ms, ratio {:.2}", ours / frame);
        }
    }
    Ok(())
}
