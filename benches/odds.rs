//! Times exact odds from the text of an expression to its finished distribution.
//!
//! With `--outcomes EXPR…` it prints the distributions as JSON instead, for
//! `against_icepool.py` to check.

use std::collections::BTreeMap;
use std::error::Error;
use std::hint::black_box;

use criterion::Criterion;
use firebox::bench::Dice;

/// Sums and keeping, and then each form that is worked out in a way of its own.
const CASES: [&str; 16] = [
    "100d100",
    "100d6",
    "50d20kh10",
    "20d10kh5",
    "d66",
    "d666",
    "max(1,1d4-2)",
    "min(2d6,1d12,9)",
    "max(20d100,10d200)",
    "{1d20+5,1d20+3}kh1",
    "{3d6,3d6,3d6,2d10,1d20}kh3",
    "ceil(1d6/3)",
    "ceil(20d100/1d6)",
    "8d6min2",
    "10d6!{>=5}",
    "4d10!{>=9}kh3",
];
/// Large cases. The last is among the slowest that the work limit lets through.
const HEAVY: [&str; 5] = ["100d6!{>=5}", "10d10!{>=8}kh5", "100d100!dl1", "1000d100", "700d20!kh699"];

fn outcomes(text: &str) -> Result<Vec<(i64, f64)>, Box<dyn Error>> {
    Ok(text.parse::<Dice>()?.odds()?.outcomes().collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    if std::env::args().any(|arg| arg == "--outcomes") {
        let mut all = BTreeMap::new();
        for text in std::env::args().skip(1).filter(|arg| !arg.starts_with("--")) {
            all.insert(text.clone(), outcomes(&text)?);
        }
        println!("{}", serde_json::to_string(&all)?);
        return Ok(());
    }

    let mut criterion = Criterion::default().configure_from_args();
    for (name, cases, samples) in [("odds", &CASES[..], 100), ("heavy", &HEAVY[..], 10)] {
        let mut group = criterion.benchmark_group(name);
        group.sample_size(samples);
        for &text in cases {
            // A refusal would be timed as a very fast answer.
            outcomes(text)?;
            group.bench_function(text, |bencher| bencher.iter(|| outcomes(black_box(text))));
        }
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
