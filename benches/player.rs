//! How well the program plays, and how the solo runs are balanced. docs/balance.md has the figures.
//!
//! ```text
//! cargo bench --features bench --bench player -- duel GAME [SEEDS]
//! cargo bench --features bench --bench player -- run GAME careful|careless SEEDS FIRST [TERMS of `solo`]...
//! cargo bench --features bench --bench player -- placements SEEDS FIRST
//! ```

use std::collections::BTreeMap;
use std::fs;

use firebox::bench::balance::{Balance, Care, play};
use firebox::bench::{Tried, duel::duel};

fn main() -> Tried<()> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["duel", game] => duels(game, 1_000),
        ["duel", game, seeds] => duels(game, seeds.parse()?),
        ["run", game, care @ ("careful" | "careless"), seeds, first, terms @ ..] => {
            let (first, seeds): (u32, u32) = (first.parse()?, seeds.parse()?);
            let care = if *care == "careful" { Care::Careful } else { Care::Careless };
            report(&play(game, &terms.join(" "), care, first..first + seeds)?, care);
            Ok(())
        }
        ["placements", seeds, first] => {
            placements(first.parse()?..first.parse::<u32>()? + seeds.parse::<u32>()?)
        }
        _ => {
            println!("Give `duel GAME [SEEDS]` or `run GAME careful|careless SEEDS FIRST [TERMS]...`.");
            Ok(())
        }
    }
}

/// How often it matters which dice are laid in the descent.
fn placements(seeds: std::ops::Range<u32>) -> Tried<()> {
    let (counts, mut finales) = firebox::bench::placements(seeds)?;
    for (what, count) in ["All Problems", "Finales"].iter().zip(counts) {
        println!(
            "{what}: {} placements. By {} Turns or more, {} differ, {} among the fullest alone, and {} beat the longest run",
            count.all,
            firebox::bench::DIFFERENCE,
            share(count.differ, count.all),
            share(count.differ_in_kind, count.all),
            share(count.not_longest, count.all)
        );
    }
    finales.sort_unstable();
    println!("A finale takes {} Turns ({} to {})", at(&finales, 50), at(&finales, 10), at(&finales, 90));
    Ok(())
}

/// With its 95% margin.
fn share(times: u32, of: u32) -> String {
    let share = f64::from(times) / f64::from(of.max(1));
    format!("{:.1} ± {:.1}%", 100.0 * share, 196.0 * (share * (1.0 - share) / f64::from(of.max(1))).sqrt())
}

fn at<T: Copy + Default>(sorted: &[T], percent: usize) -> T {
    sorted.get(sorted.len().saturating_sub(1) * percent / 100).copied().unwrap_or_default()
}

/// Each part of the game's file, after a line `## TITLE`, sets up one kind of fight. They share the seeds.
fn duels(game: &str, seeds: u32) -> Tried<()> {
    let text = fs::read_to_string(format!("benches/duels/{game}.txt"))?;
    let setups: Vec<(&str, &str)> =
        text.split("## ").skip(1).filter_map(|part| part.split_once('\n')).collect();
    let (mut tallies, mut turns) = (vec![(0, 0, 0); setups.len()], Vec::new());
    for seed in 0..seeds {
        let which = (seed / 2) as usize % setups.len().max(1);
        let played = duel(game, setups.get(which).ok_or("the file sets up no fight")?.1, seed)?;
        let (fought, won, drawn) = &mut tallies[which];
        *fought += 1;
        *won += u32::from(played.is_won == Some(true));
        *drawn += u32::from(played.is_won.is_none());
        turns.extend(played.turns);
    }
    let all = tallies.iter().fold((0, 0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1, sum.2 + it.2));
    for (title, (fought, won, drawn)) in setups.iter().map(|it| it.0).zip(tallies).chain([("In all", all)]) {
        println!("{title}: won {} of {fought}, with {drawn} undecided", share(won, fought));
    }
    turns.sort();
    println!(
        "A turn, decided and played: median {:.2?}, p99 {:.2?}, longest {:.2?}",
        at(&turns, 50),
        at(&turns, 99),
        at(&turns, 100)
    );
    Ok(())
}

/// How often a decision was not the commonest one at its place, and with `DETAIL` set, each of them.
fn variety(what: &str, counts: &BTreeMap<String, BTreeMap<String, u32>>) {
    let made: u32 = counts.values().flat_map(BTreeMap::values).sum();
    let commonest: u32 = counts.values().filter_map(|each| each.values().max()).sum();
    let varied = counts.values().filter(|each| each.len() > 1).count();
    println!(
        "{what}: {} of {made} were not the commonest; {varied} of {} went more than one way",
        share(made - commonest, made),
        counts.len()
    );
    counts
        .iter()
        .filter(|_| std::env::var_os("DETAIL").is_some())
        .for_each(|(at, each)| println!("  {at}: {each:?}"));
}

fn report(balance: &Balance, care: Care) {
    println!(
        "Won {} of {}; {} stalled or refused",
        share(balance.won, balance.runs),
        balance.runs,
        balance.faults.len()
    );
    balance.faults.iter().take(5).for_each(|fault| println!("  {fault}"));
    let (mut turns, mut choices): (Vec<u32>, Vec<u32>) = balance.lengths.iter().copied().unzip();
    turns.sort_unstable();
    choices.sort_unstable();
    println!(
        "A win takes {} turns ({} to {}) and {} choices",
        at(&turns, 50),
        at(&turns, 10),
        at(&turns, 90),
        at(&choices, 50)
    );
    println!("Lost at place: {:?}", balance.lost_at);
    if std::env::var_os("DETAIL").is_some() {
        println!("Endings: {:?}", balance.endings);
    }
    if care == Care::Careful {
        variety("Forks", &balance.forks);
        variety("Bargains", &balance.bargains);
        variety("Other choices", &balance.choices);
    }
}
