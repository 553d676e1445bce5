//! Odds against counts that use neither the roller nor the tree.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{dice, odds};
use crate::dice::{Fault, OddsError};

#[track_caller]
fn assert_odds(text: &str, counted: &BTreeMap<i64, f64>) {
    let computed: BTreeMap<i64, f64> = odds(text).outcomes().collect();
    for total in computed.keys().chain(counted.keys()) {
        let [found, expected] = [&computed, counted].map(|all| all.get(total).copied().unwrap_or(0.0));
        assert!((found - expected).abs() < 1e-12, "{text} gives {total} at {found}, not {expected}");
    }
}

fn best(mut totals: Vec<i64>, kept: usize) -> i64 {
    totals.sort();
    totals.iter().rev().take(kept).sum()
}

fn worst(totals: Vec<i64>, kept: usize) -> i64 {
    -best(totals.iter().map(|total| -total).collect(), kept)
}

#[test]
fn finite_forms_equal_a_count_of_every_fall() {
    type Rule = fn(&[i64]) -> i64;
    let cases: [(&str, &[i64], Rule); 17] = [
        ("1d10 × 10 – 2d4÷2", &[10, 4, 4], |d| d[0] * 10 - (d[1] + d[2]) / 2),
        ("d66", &[6, 6], |d| d[0] * 10 + d[1]),
        ("d666-d4", &[6, 6, 6, 4], |d| d[0] * 100 + d[1] * 10 + d[2] - d[3]),
        ("1d66", &[66], |d| d[0]),
        ("max(1,1d4-2)", &[4], |d| 1.max(d[0] - 2)),
        ("min(2d6,1d12,9)", &[6, 6, 12], |d| (d[0] + d[1]).min(d[2]).min(9)),
        ("floor((1d8-4)/1d3)", &[8, 3], |d| ((d[0] - 4) as f64 / d[1] as f64).floor() as i64),
        ("ceil((1d8-4)/1d3)", &[8, 3], |d| ((d[0] - 4) as f64 / d[1] as f64).ceil() as i64),
        ("ceil(1d6/-1d4)", &[6, 4], |d| (d[0] as f64 / -d[1] as f64).ceil() as i64),
        ("{1d20+5,1d20+3}kh1", &[20, 20], |d| (d[0] + 5).max(d[1] + 3)),
        ("{1d20+5,1d20+3}dh", &[20, 20], |d| (d[0] + 5).min(d[1] + 3)),
        ("{1d4,1d6,1d8,2d3}kh2", &[4, 6, 8, 3, 3], |d| best(vec![d[0], d[1], d[2], d[3] + d[4]], 2)),
        ("{1d4,1d6,3,1d8-5,1d4}kl3", &[4, 6, 8, 4], |d| worst(vec![d[0], d[1], 3, d[2] - 5, d[3]], 3)),
        ("{1d6,1d6,1d6,1d6}dl1", &[6, 6, 6, 6], |d| best(d.to_vec(), 3)),
        ("{1d6*5000000,1d6,-1d4}dh1", &[6, 6, 4], |d| d[1] - d[2]),
        ("{1d4,1d6}kh5", &[4, 6], |d| d[0] + d[1]),
        ("{1d4,1d6}dl2", &[4, 6], |_| 0),
    ];
    for (text, sides, rule) in cases {
        let mut counted = BTreeMap::new();
        for fall in sides.iter().map(|&sides| 1..=sides).multi_cartesian_product() {
            *counted.entry(rule(&fall)).or_default() += 1.0 / sides.iter().product::<i64>() as f64;
            let mut faces = fall.iter().map(|&face| face as i32);
            assert_eq!(dice(text).roll(&mut |_| faces.next().ok_or(())).unwrap().total(), rule(&fall));
        }
        assert_odds(text, &counted);
        assert!(odds(text).outcomes().map(|(total, _)| total).eq(counted.into_keys()), "{text}");
    }
}

/// Every table that exploding dice can leave, found by throwing one die at a time.
fn tables(count: usize, sides: usize, explodes: fn(usize) -> bool) -> Vec<(Vec<i64>, f64)> {
    let (mut open, mut done) = (BTreeMap::from([((vec![0; sides], count), 1.0)]), Vec::new());
    while open.values().sum::<f64>() > 1e-14 {
        for ((table, due), chance) in std::mem::take(&mut open) {
            if due == 0 {
                let faces = (1..).zip(table).flat_map(|(face, shown)| vec![face; shown]);
                done.push((faces.collect(), chance));
                continue;
            }
            for face in 1..=sides {
                let mut table = table.clone();
                table[face - 1] += 1;
                *open.entry((table, due - usize::from(!explodes(face)))).or_default() +=
                    chance / sides as f64;
            }
        }
    }
    done
}

#[test]
fn explosions_on_any_faces_equal_a_count_of_every_table() {
    type Explodes = fn(usize) -> bool;
    type Rule = fn(Vec<i64>) -> i64;
    let pools: [(&str, usize, usize, Explodes); 5] = [
        ("1d6!{>=5}", 1, 6, |face| face >= 5),
        ("2d5!{>3}", 2, 5, |face| face > 3),
        ("2d5!{<=2}", 2, 5, |face| face <= 2),
        ("3d4!{<2}", 3, 4, |face| face == 1),
        ("3d5!{=3}", 3, 5, |face| face == 3),
    ];
    let rules: [(&str, Rule); 10] = [
        ("", |faces| faces.iter().sum()),
        ("kh1", |faces| best(faces, 1)),
        ("kh4", |faces| best(faces, 4)),
        ("kl2", |faces| worst(faces, 2)),
        ("kl4", |faces| worst(faces, 4)),
        ("dl1", |faces| faces[1..].iter().sum()),
        ("dh2", |faces| faces.iter().rev().skip(2).sum()),
        ("min2max4kh2", |faces| best(faces.iter().map(|face| *face.clamp(&2, &4)).collect(), 2)),
        (">=5", |faces| faces.iter().filter(|face| **face >= 5).count() as i64),
        ("dl1>=4f<=2", |faces| faces[1..].iter().map(|face| (face - 3).signum()).sum()),
    ];
    for (pool, count, sides, explodes) in pools {
        let tables = tables(count, sides, explodes);
        for (written, rule) in rules {
            let mut counted = BTreeMap::new();
            for (faces, chance) in &tables {
                *counted.entry(rule(faces.clone())).or_default() += chance;
            }
            assert_odds(&format!("{pool}{written}"), &counted);
        }
    }
}

#[test]
fn only_what_is_endless_is_cut_off() {
    for (text, greatest) in [("min(1d6!,10)", 10), ("2d6!{>=5}kh2", 12), ("1d6!{>=5}kh60", 360)] {
        let odds = odds(text);
        assert!(!odds.cut_off() && odds.max() == greatest && odds.at_most(greatest).is_certain(), "{text}");
    }
    for text in ["max(1d6!,3)", "min(1d6!,1d8!)", "min(1d6!,1000)", "1d6!{1}", "{1d6!,2,3}dl1"] {
        assert!(odds(text).cut_off() && !odds(text).at_least(1000).is_impossible(), "{text}");
    }
}

#[test]
fn large_forms_are_worked_out_or_refused() {
    // A die rests two times in three, so one and a half are thrown for each.
    assert!((odds("100d6!{>=5}").mean() - 100.0 * 1.5 * 3.5).abs() < 1e-8);
    assert!(
        (odds(&format!("{{{}}}dl1", ["1d20"; 8].join(","))).mean() - odds("8d20dl1").mean()).abs() < 1e-10
    );
    for (text, error) in [
        ("1d1000000!{>=2}", OddsError::TooMuchWork),
        ("1000d100!{>=10}", OddsError::TooMuchWork),
        ("1000d6!{3}dl500", OddsError::TooMuchWork),
        ("{1d9999,1d9999,1d9999,1d9999}kh3", OddsError::TooMuchWork),
        ("1d100000!{5}*1d100", OddsError::TooManyTotals),
        ("ceil(6/1dF)", OddsError::Fault(Fault::DivisionByZero)),
        ("{6/1dF,1}kh0", OddsError::Fault(Fault::DivisionByZero)),
    ] {
        assert_eq!(dice(text).odds().unwrap_err(), error, "{text}");
    }
}
