//! Seeded mutations of the samples. Whatever opens must also show, play on and read back.

use std::ops::Range;
use std::panic::catch_unwind;

use itertools::Itertools;
use jiff::Timestamp;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::samples;
use crate::campaign::Campaign;
use crate::campaign::testing::mutated;
use crate::engine::{Action, DiceSupply, Focus};
use crate::save::{Fault, format};

/// Half of the mutants end at the entry that was changed, since a later one would expose it.
fn mutant(sample: &str, chance: &mut ChaCha8Rng) -> Vec<u8> {
    let lines = sample.split_inclusive('\n').collect_vec();
    let at = chance.random_range(1..lines.len() - 1);
    let facts = lines[at].find("facts:").filter(|_| chance.random_bool(0.8));
    let (start, end) = lines[at].split_at(facts.unwrap_or(0));
    let line = [start.as_bytes(), &mutated(end, lines.choose(chance).unwrap(), chance)].concat();
    let rest = if chance.random_bool(0.5) { lines[at + 1..].concat() } else { format::CLOSER.to_owned() };
    [lines[..at].concat().as_bytes(), &line, rest.as_bytes()].concat()
}

/// Does what a GM would: looks at everything, takes what the screen offers, and undoes.
fn play_on(campaign: &mut dyn Campaign, sample: &[String], chance: &mut ChaCha8Rng) {
    let reverse = format!("reverse {}", campaign.standing());
    let asked = ["show", "log", "luck-report", "replace 1", "next", "undo", "redo", &reverse];
    for _ in 0..6 {
        let view = campaign.view(&Focus::default(), None);
        for id in view.party.iter().map(|row| row.id).chain(view.active) {
            drop(campaign.sheet(id));
        }
        let offered = view.prompt.choices.choose(chance).and_then(|choice| match &choice.action {
            Action::Run(draft) => Some(campaign.line(draft)),
            Action::Form(..) => None,
        });
        let offered = offered.as_deref();
        let lines =
            [offered, offered, asked.choose(chance).copied(), sample.choose(chance).map(String::as_str)];
        let line = lines.choose(chance).unwrap().unwrap_or("next");
        let selected = view.party.choose(chance).map(|row| row.id);
        campaign.view(&Focus { selected, toggled: Vec::new() }, campaign.parse(line).ok().as_ref());
        drop(campaign.run(&line.into(), DiceSupply::Program, Timestamp::UNIX_EPOCH, &mut |_, _| Ok(())));
    }
}

/// Whether the mutant opened.
fn try_one(sample: &str, said: &[String], seed: u64) -> bool {
    let chance = &mut ChaCha8Rng::seed_from_u64(seed);
    let text = mutant(sample, chance);
    match format::read_recovering(&text) {
        Ok(format::Opened { mut campaign, .. }) => {
            play_on(campaign.as_mut(), said, chance);
            drop(campaign.audit());
            let written = campaign.written().unwrap();
            let again = format::read(format::document(campaign.header(), &written).as_bytes()).unwrap();
            assert_eq!(again.campaign.standing(), campaign.standing());
            true
        }
        Err(fault) => {
            let lines = text.split(|byte| *byte == b'\n').count();
            assert!(!matches!(fault, Fault::Damaged { line, .. } if !(1..=lines).contains(&line)), "{fault}");
            if let Ok(salvaged) = format::salvage(&text) {
                format::read(salvaged.as_bytes()).unwrap();
            }
            false
        }
    }
}

fn fuzz(seeds: Range<u64>) {
    let (mut tried, mut opened, mut failed) = (0, 0, Vec::new());
    let older = [include_str!("../../../tests/frozen/format-1/scenario.ron").to_owned()];
    for sample in samples().into_iter().chain(older) {
        let campaign = format::read(sample.as_bytes()).unwrap().campaign;
        let said = (1..).map_while(|number| campaign.entry(number)).map(|entry| entry.said.to_owned());
        let said = said.collect_vec();
        for seed in seeds.clone() {
            tried += 1;
            match catch_unwind(|| try_one(&sample, &said, seed)) {
                Ok(did_open) => opened += usize::from(did_open),
                Err(_) => failed.push((campaign.header().game, seed)),
            }
        }
    }
    println!("{tried} mutants, of which {opened} opened and were played on");
    assert_eq!(failed, []);
    assert!(opened * 20 > tried, "too few mutants open to test anything");
}

#[test]
fn mutated_samples_never_panic() {
    fuzz(0..50);
}

#[test]
#[ignore = "long: for the figures in docs/trust.md"]
fn many_mutated_samples_never_panic() {
    fuzz(50..720);
}
