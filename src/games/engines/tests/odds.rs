//! The odds and the placements on offer, against counts made another way.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::super::placing::{Face, Hand};
use super::train;
use crate::engine::Focus;

#[test]
fn the_46656_rolls_of_6d6_are_counted_exactly() {
    for (speed, falters, triumphs) in [(1, 4_096.0, 26_993.0), (6, 15_625.0, 2_906.0)] {
        let campaign = train(25, &format!("set speed {speed}"));
        assert!((campaign.chance("act", "falter") * 46_656.0 - falters).abs() < 1e-8);
        assert!((campaign.chance("act", "triumph") * 46_656.0 - triumphs).abs() < 1e-8);
    }
}

#[test]
fn the_odds_move_with_a_power_a_deed_and_a_boon() {
    let campaign = train(25, "set speed 6");
    for (line, dice) in [("act power", 8), ("act deed", 9), ("act boon", 12), ("act power deed boon", 17)] {
        assert!((campaign.chance(line, "falter") - (5.0f64 / 6.0).powi(dice)).abs() < 1e-12, "{line}");
    }
    let toggled = campaign.0.view(&Focus { selected: None, toggled: vec!["power"] }, None);
    // (5/6)^8 is 23%.
    assert!(toggled.prompt.choices[0].label.to_string().contains("8d6  23%"));
}

#[test]
fn each_placement_shows_what_it_leaves_the_next_engine() {
    let view = train(25, "set speed 5\nset Bo structure 3\nact @ 1 1 1 1 5 6").view();
    let shown =
        view.prompt.choices.iter().map(|choice| choice.label.to_string().split_whitespace().join(" "));
    // Bo rolls three dice: (5/6)^3 at Speed 6, and (4/6)^3 at Speed 5.
    assert_eq!(shown.collect_vec(), ["5 6 6 success 58%", "5 5 success 30%", "6 6 success 58%"]);
}

#[test]
fn every_legal_placement_is_offered_once() {
    for dice in (1..=6).combinations_with_replacement(5) {
        for (speed, spaces) in itertools::iproduct!(1..=6, [2, 9]) {
            let is_legal = |laid: &Vec<i32>| {
                [speed].iter().chain(laid).tuple_windows().all(|(a, b)| b == a || *b == a + 1)
            };
            let subsets = dice.iter().copied().powerset().filter(|laid| (1..=spaces).contains(&laid.len()));
            let expected: BTreeSet<_> =
                subsets.filter(is_legal).map(|laid| (laid.len(), laid[laid.len() - 1])).collect();
            let hand = Hand::of(&dice.iter().copied().map(Face::new).collect_vec());
            let offered = hand.placements(Face::new(speed), spaces).into_iter();
            let offered = offered
                .map(|one| one.dice.iter().map(|die| die.get()).collect_vec())
                .inspect(|laid| assert!(is_legal(laid)));
            assert!(
                offered.map(|laid| (laid.len(), laid[laid.len() - 1])).sorted().eq(expected),
                "{dice:?} at {speed}"
            );
        }
    }
}

#[test]
fn why_gives_the_sum_and_whose_rule_each_term_is() {
    let why = train(10, "set Ada structure 0\nset Ada triumph yes").said("why Ada pool");
    assert!(why.starts_with("Ada's pool is 2 = 6 base - 6 damage + 1 minimum + 1 triumph\n"), "{why}");
    assert!(why.contains("(the book)") && why.contains("(our ruling)"), "{why}");
}
