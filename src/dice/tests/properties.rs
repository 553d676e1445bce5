use std::collections::{BTreeMap, VecDeque};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unicode_width::UnicodeWidthStr;

use super::generate::{expression, near_notation, pool, rerolled_away, sum};
use crate::dice::pool::{Pool, Reroll};
use crate::dice::tree::Node;
use crate::dice::{Dice, Die, Expression, Fault, OddsError, RollError, histogram};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0xF1EB0),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// What the roller gives over every run of faces, the shortest first.
#[derive(Default)]
struct Count {
    chances: BTreeMap<i64, f64>,
    /// The chance of the runs that were too long to follow.
    unexplored: f64,
    fault: Option<Fault>,
}

fn count(dice: &Dice, runs_to_try: usize, faces: impl Fn(Die) -> Vec<i32>) -> Count {
    let mut count = Count::default();
    let mut runs = VecDeque::from([(Vec::new(), 1.0)]);
    for _ in 0..runs_to_try {
        let Some((run, chance)) = runs.pop_front() else {
            break;
        };
        let mut given = run.iter().copied();
        match dice.roll(&mut |die| given.next().ok_or(die)) {
            Ok(rolled) => *count.chances.entry(rolled.total()).or_default() += chance,
            Err(RollError::Fault(fault)) => count.fault = Some(fault),
            Err(RollError::Face(_)) if chance < 1e-17 => count.unexplored += chance,
            Err(RollError::Face(die)) => {
                let faces = faces(die);
                let each = chance / faces.len() as f64;
                runs.extend(faces.iter().map(|&face| ([&run[..], &[face]].concat(), each)));
            }
        }
    }
    count.unexplored += runs.iter().map(|(_, chance)| chance).sum::<f64>();
    count
}

/// Each chance must be what was counted, plus at most what was left unexplored.
fn assert_odds_match(dice: &Dice, count: &Count) {
    let odds = match dice.odds() {
        Err(OddsError::Fault(_)) if count.fault.is_some() || count.unexplored > 0.0 => return,
        Err(OddsError::TooMuchWork | OddsError::TooManyTotals) if count.unexplored > 0.5 => return,
        odds => odds.unwrap(),
    };
    assert_eq!(count.fault, None, "{dice}");
    let computed: BTreeMap<i64, f64> = odds.outcomes().collect();
    for total in computed.keys().chain(count.chances.keys()) {
        let excess = computed.get(total).unwrap_or(&0.0) - count.chances.get(total).unwrap_or(&0.0);
        let allowed = -1e-12..count.unexplored + 1e-12;
        assert!(allowed.contains(&excess), "{dice} is out by {excess} at {total}");
    }
    if count.unexplored == 0.0 {
        assert!(computed.keys().eq(count.chances.keys()), "{dice}");
    }
    if !odds.cut_off() {
        assert!(count.chances.keys().all(|total| computed.contains_key(total)), "{dice}");
    }
}

fn finite(pool: Pool) -> Pool {
    Pool { explode: None, reroll: pool.reroll.filter(|reroll| matches!(reroll, Reroll::Once(_))), ..pool }
}

fn use_text(text: &str) {
    let expression = match text.parse::<Expression>() {
        Ok(expression) => expression,
        Err(error) => {
            assert_eq!(error.to_string().lines().count(), 3, "{text:?}");
            return;
        }
    };
    assert_eq!(expression.to_string().parse(), Ok(expression.clone()));
    assert!(!expression.in_words().is_empty());
    if let Ok(rolled) = expression.dice.roll(&mut |die| Ok::<_, ()>(*die.faces().start())) {
        assert!(rolled.to_string().ends_with(&rolled.total().to_string()));
    }
    let small = |&(count, die): &(u32, Die)| count <= 40 && die.sides() <= 100;
    if expression.dice.first_dice().iter().all(small)
        && let Ok(odds) = expression.dice.odds()
    {
        assert!(odds.mean().is_finite() && odds.deviation().is_finite());
        assert!(histogram(&odds, 60, 9).len() <= 10);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_total_alone_is_that_of_the_whole_roll(pool in pool(4, 6), faces in prop::collection::vec(0..60usize, 40)) {
        let (dice, mut first, mut second) = (Dice(Node::Pool(pool)), faces.iter(), faces.iter());
        let face = |die: Die, at: Option<&usize>| at.and_then(|at| die.faces().cycle().nth(*at)).ok_or(());
        let whole = dice.roll(&mut |die| face(die, first.next())).map(|rolled| rolled.total());
        prop_assert_eq!(dice.total(&mut |die| face(die, second.next())), whole);
        prop_assert_eq!(first.len(), second.len());
    }

    #[test]
    fn odds_sum_to_one(dice in sum(pool(9, 10), 1)) {
        if let Ok(odds) = dice.odds() {
            let total: f64 = odds.outcomes().map(|(_, chance)| chance).sum();
            prop_assert!((total - 1.0).abs() < 1e-12, "{dice} sums to {total}");
            prop_assert!(odds.outcomes().all(|(_, chance)| chance > 0.0));
            prop_assert!(odds.outcomes().map(|(total, _)| total).is_sorted_by(|a, b| a < b));
        }
    }

    #[test]
    fn the_odds_of_finite_dice_equal_a_count_through_the_roller(pool in pool(4, 5).prop_map(finite)) {
        let dice = Dice(Node::Pool(pool));
        assert_odds_match(&dice, &count(&dice, 4_000, |die| die.faces().collect()));
    }

    /// Leaving out the faces that `rr` throws away changes no odds, and lets the count go deep.
    #[test]
    fn the_odds_of_any_rules_equal_a_count_through_the_roller(pool in pool(3, 4)) {
        let dice = Dice(Node::Pool(pool));
        let faces = |die: Die| die.faces().filter(|&face| !rerolled_away(&pool, face)).collect();
        assert_odds_match(&dice, &count(&dice, 4_000, faces));
    }

    #[test]
    fn the_odds_of_arithmetic_equal_a_count_through_the_roller(
        dice in sum(pool(2, 4).prop_map(finite), 2),
    ) {
        assert_odds_match(&dice, &count(&dice, 4_000, |die| die.faces().collect()));
    }

    #[test]
    fn a_histogram_fits_its_space(dice in sum(pool(4, 8), 1), width in 0..90_usize, rows in 0..30_usize) {
        if let Ok(odds) = dice.odds() {
            let lines = histogram(&odds, width, rows);
            prop_assert!(lines.len() <= rows + 1);
            prop_assert!(lines.iter().all(|line| line.width() <= width));
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn printing_then_parsing_changes_nothing(expression in expression()) {
        prop_assert_eq!(expression.to_string().parse(), Ok(expression.clone()));
        let json = serde_json::to_string(&expression.dice).unwrap();
        prop_assert_eq!(serde_json::from_str::<Dice>(&json).unwrap(), expression.dice);
    }

    #[test]
    fn no_text_panics(text in prop_oneof![1 => any::<String>(), 6 => near_notation()]) {
        use_text(&text);
    }
}

#[test]
fn endless_rules_match_a_count_that_leaves_nothing_out() {
    for text in [
        "2d3rr1",
        "3d3!kh2",
        "3d3!kl2",
        "2d3!kl4",
        "3d3!dh2",
        "3d3!dl1",
        "2d3!dl3",
        "2d4!max3kh3",
        "3d3!dh1=2f1",
        "2d3!>=2f3",
        "2dF!kh1",
        "1d3!-1d3!",
        "1d2!*1d3!",
        "9/1d4!",
        "2d3!{1}",
        "2d3!{2}kh2",
        "2d3!{2}dl1",
        "min(1d3!,7)",
        "{1d2!,1d3,2}kl2",
        "ceil(1d3!/2)",
    ] {
        let dice = super::dice(text);
        let count = count(&dice, 200_000, |die| die.faces().collect());
        assert!(count.unexplored < 1e-12, "{text} left {}", count.unexplored);
        assert_odds_match(&dice, &count);
    }
}
