//! The advisor, against an independent solver's figures and sums small enough to do by hand.

use itertools::Itertools;

use super::super::Engines;
use super::train;
use crate::campaign::begin;
use crate::campaign::testing::{TestCampaign, header};
use crate::engine::{Action, Game};
use crate::games::GameId;

/// One Engine with advice on and nothing to spend.
fn spent(colour: &str, length: u32, script: &str) -> TestCampaign {
    let start = format!("add Ada type=steam colour={colour}\nproblem Thorns length={length}\nadvice");
    TestCampaign::after(
        GameId::Engines,
        &format!("{start}\nset Ada power spent\nset Ada boon spent\n{script}"),
    )
}

fn expected(campaign: &mut TestCampaign) -> f64 {
    campaign.said("get expected").parse().unwrap()
}

/// What Enter would do.
fn advised(campaign: &TestCampaign) -> String {
    let prompt = campaign.view().prompt;
    match &prompt.choices[prompt.first].action {
        Action::Run(draft) => Engines::commands().line(draft),
        Action::Form(draft) => panic!("the form of `{}`", draft.verb),
    }
}

fn screen(campaign: &TestCampaign) -> String {
    campaign.view().in_words(|draft| Engines::commands().line(draft))
}

#[test]
fn best_play_is_within_a_thousandth_of_an_independent_solver() {
    for (length, turns) in [(10, 4.586), (17, 14.478), (25, 39.812)] {
        let found = expected(&mut spent("red", length, ""));
        assert!((found / turns - 1.0).abs() < 0.001, "{found} on a Track of {length}");
    }
}

#[test]
fn the_last_space_with_one_die_is_a_geometric_wait() {
    let last = "set Ada structure 0\nset filled 9";
    assert_eq!(expected(&mut spent("red", 10, &format!("{last}\nset speed 6"))), 6.0);
    assert_eq!(expected(&mut spent("red", 10, &format!("{last}\nset speed 3"))), 3.0);
    // Four dice with a deed: 1 / (1 - (5/6)^4).
    assert_eq!(
        expected(&mut spent("red", 10, &format!("{last}\nset speed 6\nrule advice-deeds yes"))),
        1.931
    );
    // Three dice once with the Power: 1 + (5/6)^3 * 6.
    assert_eq!(expected(&mut spent("red", 10, &format!("{last}\nset speed 6\nset Ada power ready"))), 4.472);
}

#[test]
fn advice_is_off_until_asked_for() {
    let mut campaign = train(25, "act @ 1 2 3 4 5 6\n! get expected # Advice is off");
    assert_eq!(advised(&campaign), "place 1 2 3 4 5 6");
    assert!(!screen(&campaign).contains("Turns"));
    campaign.play("advice");
    assert!(screen(&campaign).contains("Turns to go"));
    campaign.play("advice\n! get expected # Advice is off");
}

#[test]
fn advice_tells_nothing_of_the_dice_to_come_or_of_a_secret() {
    let advice = |seed, secrets: &str| {
        let mut campaign = TestCampaign(begin(header(GameId::Engines, seed)));
        campaign.play(&format!(
            "add Ada type=steam colour=blue\n{secrets}problem Thorns length=25\nadvice\nact @ 1 1 2 4 4 6"
        ));
        let choices = campaign.view().prompt.choices.into_iter().map(|it| it.label.to_string());
        (choices.collect_vec(), expected(&mut campaign))
    };
    let plain = advice(1, "");
    assert!(plain.0.len() > 1);
    assert_eq!(plain, advice(2, ""));
    assert_eq!(plain, advice(1, "secret 1d6\nclock start Doom 4 secret\nscene edit Ambush notes=Trolls\n"));
}

#[test]
fn far_from_the_end_it_holds_the_speed_down_and_says_why() {
    let campaign = spent("red", 25, "set speed 3\nact @ 3 3 3 4 5 6");
    assert_eq!(advised(&campaign), "place 3 3 3");
    let shown = screen(&campaign);
    assert!(shown.contains("stay at 3: a falter at 6 hurts") && shown.contains("faltering at 6 is costly"));
    let turns = campaign.view().prompt.choices.into_iter().map(|choice| {
        choice.label.to_string().split(' ').find(|word| word.contains('.')).unwrap().parse::<f64>().unwrap()
    });
    assert!(turns.collect_vec().is_sorted());
}

#[test]
fn of_two_ways_to_finish_it_takes_speed_six() {
    assert_eq!(advised(&spent("red", 10, "set filled 8\nset speed 5\nact @ 1 1 1 5 5 6")), "place 5 6");
}

#[test]
fn a_boon_is_kept_for_when_it_saves_much() {
    assert_eq!(advised(&spent("green", 10, "set Ada boon ready")), "act");
    let stuck = "set Ada boon ready\nset Ada structure 1\nset filled 7\nset speed 6";
    let mut campaign = spent("green", 10, stuck);
    assert_eq!((advised(&campaign).as_str(), expected(&mut campaign)), ("act boon", 1.0));
    assert_eq!(advised(&spent("red", 10, &format!("{stuck}\nset Ada power ready"))), "act power boon");
}

#[test]
fn blue_keeps_what_fits_and_rerolls_the_rest() {
    let start = "rule problems 1\nset Ada boon ready\nset Ada structure 1\nset filled 8\nset speed 6";
    let mut campaign = spent("blue", 10, &format!("{start}\nact dice=3 @ 1 2 3 6"));
    assert_eq!(advised(&campaign), "reroll 1 2 3");
    // With no six in three dice, the last space is a wait of six Turns: 1 + (5/6)^3 * 6.
    assert_eq!(expected(&mut campaign), 4.472);
}

#[test]
fn a_track_too_long_to_solve_says_so() {
    let mut campaign = train(25, "advice\nset length 999\n! get expected # Advice starts at 60 spaces");
    assert!(screen(&campaign).contains("Advice starts at 60 spaces"));
    campaign.play("set length 60");
    assert!(expected(&mut campaign) > 20.0);
}

#[test]
fn the_review_names_a_costly_choice_and_no_good_one() {
    let start = "set Ada structure 0\nset filled 8\nset speed 5\nact dice=1 @ 5 6";
    // The last space is a wait of three Turns at Speed 5, and of six at Speed 6.
    for (laid, cost) in [("5", " 3.0 Turns"), ("6", " 6.0 Turns")] {
        let review = spent("red", 10, &format!("{start}\nplace {laid}")).said("review");
        assert!(review.starts_with(&format!("{cost}  Ada laid {laid}; 5 6 was better")), "{review}");
    }
    assert!(spent("red", 10, &format!("{start}\nplace 5 6")).said("review").starts_with("No choice"));
    let wasted = spent("green", 10, "set Ada boon ready\nset filled 9\nact boon").said("review");
    assert!(wasted.contains("Ada chose Dependable; a plain roll was better"), "{wasted}");
}
