//! The long line: its marks, its finds, and how it starts and ends.

use itertools::Itertools;

use super::super::placing::{Face, Hand, shown};
use super::super::solo::{Good, Layout, Pay};
use crate::campaign::testing::TestCampaign;
use crate::engine::{Name, Stage};
use crate::games::GameId;

/// Its premise's find does nothing until a Turn gains 3 Speed.
const START: &str = "add Ada type=steam colour=red\nsolo seed=5003";
/// Its last ten spaces: an even die on 2, 6 or 10 does 1 damage, and a stop on 4 or 8 gives 1 lead.
pub const OFFENCE: &str = "The Unforgivable Offence";

/// Ada with a lead of 10, on the last ten spaces of this Problem.
pub fn on_the_track(title: &str, script: &str) -> TestCampaign {
    let start = format!("{START}\ngo 1\nchoose 1\nset title \"{title}\"\nset length 10\nset lead 10");
    TestCampaign::after(GameId::Engines, &format!("{start}\n{script}"))
}

fn faces(dice: &[i32]) -> Vec<Face> {
    dice.iter().copied().map(Face::new).collect()
}

#[test]
fn a_mark_goes_by_the_face_laid_on_it_or_by_where_the_turn_stops() {
    for (laid, structure, lead) in
        [("1 1 2 2", 6, 10), ("1 2 2 2", 5, 10), ("1 1 2 2 2", 6, 9), ("1 2", 5, 9)]
    {
        on_the_track(
            OFFENCE,
            &format!("act @ 1 1 2 2 2 6\nplace {laid}\n? Ada structure = {structure}\n? lead = {lead}"),
        );
    }
}

#[test]
fn a_mark_leaves_the_last_point_of_structure() {
    on_the_track(
        OFFENCE,
        "set Ada structure 1\nset filled 1\nact @ 2\nplace 2\n? Ada structure = 1\n? jacks = 2",
    );
}

#[test]
fn the_view_has_the_marks_ahead_and_each_placement_says_what_it_brings() {
    let view = on_the_track(OFFENCE, "set filled 4\nact @ 1 1 2 2 5 5").view();
    let Stage::Track(track) = &view.stage else { panic!("no Track") };
    let marks = track.marks.iter().map(|mark| format!("{} {}", mark.space + 1, mark.meaning)).join(", ");
    assert_eq!(marks, "6 even: 1 damage, 8 stop on: +1 lead, 10 even: 1 damage");
    let label =
        |lays: &[i32]| view.prompt.choices.iter().find(|it| it.lays == lays).unwrap().label.to_string();
    assert!(
        label(&[1, 1, 2, 2]).ends_with("+1 lead, triumph")
            && label(&[1, 2, 2]).ends_with("1 damage, triumph")
    );
}

#[test]
fn placements_that_put_different_faces_on_a_mark_are_both_offered() {
    let all = Hand::of(&faces(&[1, 1, 2, 2])).placements_by(Face::MIN, 3, |dice| dice.get(1).copied());
    let fullest = all.iter().filter(|one| one.fullest).map(|one| shown(&one.dice)).sorted().collect_vec();
    assert_eq!(fullest, ["1", "1 1", "1 1 2", "1 2 2", "2"]);
}

#[test]
fn a_falter_loses_two_speed_and_a_derailing_asks_nothing() {
    let mut campaign = on_the_track(OFFENCE, "set speed 5\nact @ 1 1 1 1 1 1\nfalter @ 2");
    campaign.play("? speed = 3\n? Ada structure = 4\n? length = 10\n? lead = 9\nset lead 5");
    let told = campaign.said("set Ada structure 0");
    assert!(told.contains("derails") && told.lines().count() > 3 && !told.contains('?'), "{told}");
}

#[test]
fn turned_dice_count_in_the_odds_and_in_the_hand() {
    // With 1s as good as the Speed, three faces in six fit at Speed 4.
    let mut campaign = on_the_track("The Long Slide", "set speed 4");
    assert!((campaign.chance("act", "falter") - 0.5f64.powi(6)).abs() < 1e-9);
    campaign.play("act @ 1 1 2 2 3 3\n! place 1 # No 1 was rolled\nplace 4 4\n? filled = 2");
}

#[test]
fn finds_combine_with_each_other_and_with_the_marks() {
    let rules = |title: &str, finds: &[&str]| {
        Layout::titled(&Name::ours(title)).unwrap().0.rules(&finds.iter().map(Name::ours).collect_vec())
    };
    let pay = |finds: &[&str], dice: &[i32]| rules(OFFENCE, finds).pay(10, Face::MIN, &faces(dice));
    assert_eq!(pay(&["Express Headlamps", "Cowcatcher"], &[1, 2, 2, 2]), Pay::of(Good::Lead, 2));
    assert_eq!(pay(&["Banked Fire", "Bellows"], &[1]), Pay::of(Good::Dice, 3));
    // The twist turns 6s to 1s, and the find 1s to the Speed.
    assert_eq!(
        rules("Out of Character", &["A Saint's Knucklebone"]).read(Face::MAX, Face::new(3)),
        Face::new(3)
    );
}

#[test]
fn dice_that_are_kept_go_to_the_next_roll_only() {
    // The premise's find gives 2 dice for gaining 3 Speed, and the triumph 1.
    let mut campaign = on_the_track(OFFENCE, "act @ 1 1 2 3 4 6\nplace 1 1 2 3 4");
    campaign.play("act @ 1 1 1 1 1 1 1 1 5\nplace 5\nact @ 1 1 1 1 1 5");
}

#[test]
fn every_problem_has_a_title_of_its_own_and_marks_that_the_advisor_plans_for() {
    assert_eq!(Layout::all().map(|(layout, _)| &layout.title).duplicates().collect_vec(), [] as [&Name; 0]);
    for (layout, _) in Layout::all() {
        let letters =
            layout.track.chars().filter(|letter| *letter != '.').unique().sorted().collect::<String>();
        assert_eq!(letters, "abcd"[..layout.marks.len()], "{}", layout.title);
        // The legend tells marks apart by their signs.
        assert!(layout.marks.iter().map(|sign| sign.0).all_unique(), "{}", layout.title);
        let by_face =
            layout.marks.iter().filter(|sign| (1..=6).any(|face| sign.0.is_met_by(Face::new(face))));
        assert!({ by_face }.all(|sign| sign.1 != Good::Speed), "{}", layout.title);
    }
}

#[test]
fn a_problem_wins_lead_back_and_leads_on_with_no_downtime() {
    let mut campaign =
        on_the_track(OFFENCE, "set lead 1\nset filled 9\nact @ 1 5 5 5 5 5\nplace 1\n? fate = none");
    campaign.play("! downtime shed # Downtime comes once\n! route left # only at the first fork\ngo 1");
    assert!(campaign.said("map").contains("Turns behind"));
}

#[test]
fn it_ends_when_caught_or_given_up_and_another_can_follow() {
    let mut campaign =
        on_the_track(OFFENCE, "! solo # under way\nset lead 1\nact @ 1 5 5 5 5 5\nplace 1\n? fate = caught");
    campaign.play(
        "set Ada boon spent\nsolo hard seed=9\n? fate = none\n? lead = 12\n? seed = 9\n? Ada boon = ready",
    );
    campaign.play("oracle\nend\n? fate = abandoned\nsolo\ngive-up\n? fate = abandoned\nsolo\nroute\n! route # Give a side\nend");
    let runs = campaign.said("runs");
    assert!(runs.contains("Caught by") && runs.contains("4. The short line: Gave up"), "{runs}");
}

#[test]
fn advice_warns_once_before_it_marks_a_run() {
    let mut campaign = TestCampaign::after(GameId::Engines, START);
    assert!(campaign.said("advice").contains("would mark this run as assisted"));
    assert!(!campaign.said("end").contains("(assisted)"));
    assert!(
        TestCampaign::after(GameId::Engines, &format!("{START}\nadvice\nadvice"))
            .said("end")
            .contains("(assisted)")
    );
}
