//! Dice at the table, and lines that make no sense.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

use crate::campaign::testing::TestCampaign;
use crate::engine::{Ask, Asking, DiceSupply, Typed};
use crate::games::GameId;

#[test]
fn a_secret_roll_leaves_the_public_dice_as_they_were() {
    let mut with_secret = TestCampaign::after(GameId::Engines, "secret 5d20");
    assert_eq!(with_secret.said("roll 10d20"), TestCampaign::after(GameId::Engines, "").said("roll 10d20"));
}

#[test]
fn undo_gives_the_same_faces_again() {
    let mut campaign = TestCampaign::after(GameId::Engines, "");
    let first = campaign.said("roll 10d20");
    assert_ne!(campaign.said("again"), first);
    campaign.play("undo\nundo");
    assert_eq!(campaign.said("roll 10d20"), first);
}

#[test]
fn a_named_roll_is_kept_and_labelled() {
    let mut campaign = TestCampaign::after(
        GameId::Ashfall,
        "name-roll \"Big Fire\" 2d6+1\n! name-roll d6 2d6 # dice notation already",
    );
    assert!(campaign.said("roll big fire @ 3 4").starts_with("Big Fire: "));
    campaign.play("? total = 8\nforget-roll big\n! roll big fire # big");
}

#[test]
fn replacing_a_result_redoes_what_followed_from_it_as_one_entry() {
    let fight = "add Gorm brawn=4\nadd Knight npc brawn=5\nequip Gorm mace\n! replace 1 1 # rolled no dice\nfight Gorm Knight";
    let mut campaign =
        TestCampaign::after(GameId::Orcs, &format!("{fight}\nattack Knight @ 9 1 1 1\n? Knight hp = 4"));
    assert!(campaign.said("replace 1 1 8 8").starts_with("GM replaces the latest result"));
    campaign.play("? Knight hp = 5\nreplace =9 =1\n? Knight hp = 4\n! replace 11 1 # has no 11\nundo\n? Knight hp = 5\nundo\n? Knight hp = 4");
}

#[test]
fn the_luck_report_sets_each_players_dice_beside_the_average() {
    let script = "add Ada player=Pat\nadd Bo player=Pat\nroll by=Ada d6 @ 6\nroll by=Bo d6 @ 5\nroll d4 @ 1\nsecret d8";
    let report = TestCampaign::after(GameId::Engines, script).said("luck-report");
    let rows: Vec<Vec<&str>> = report.lines().skip(1).map(|row| row.split_whitespace().collect()).collect();
    // 33 of the 36 rolls of 2d6 are below 11.
    assert_eq!(rows[0][..5], ["Pat", "2d6", "5.50", "3.50", "92%"]);
    assert_eq!(rows[1][..6], ["The", "GM", "1d4", "1.00", "2.50", "0%"]);
    assert_eq!(rows.len(), 2);
}

#[test]
fn wrong_faces_are_refused_with_the_dice_that_are_needed() {
    let mut campaign = TestCampaign::after(GameId::Engines, "add Ada type=steam colour=red\nproblem");
    for line in ["act @ 1 2 3", "act @ 1 2 3 4 5 7", "act @ 1 2 3 4 5 6 1", "act @ =21", "act @"] {
        assert!(campaign.refusal(line).to_string().contains("6d6"), "{line}");
    }
}

#[test]
fn a_zero_is_the_top_face_wherever_faces_are_typed() {
    let mut campaign = TestCampaign::after(GameId::Engines, "roll 2d10 @ 1 2\nreplace 0 3\n? total = 13");
    assert!(campaign.said("roll d% @ 00").ends_with("[100] = 100\n"));
    let at_the_prompt = DiceSupply::Asked(Asking::Everyone, [vec![Typed::Face(0)]].into());
    campaign
        .0
        .run(&"roll d10".into(), at_the_prompt, jiff::Timestamp::UNIX_EPOCH, &mut |_, _| Ok(()))
        .unwrap();
    campaign.play("? total = 10");
}

#[test]
fn the_prompt_takes_a_d66_whole_or_by_its_faces() {
    use Typed::Face;
    for (dice, text, read) in [
        ("d66", "35", &[Face(3), Face(5)][..]),
        ("d66", "3 5", &[Face(3), Face(5)]),
        ("d66+1", "35", &[Face(3), Face(5)]),
        ("d66+1", "20", &[Face(20)]),
        ("d666", "123", &[Face(1), Face(2), Face(3)]),
        ("1d66", "35", &[Face(35)]),
    ] {
        let ask = Ask {
            who: None,
            purpose: String::new(),
            dice: dice.parse().unwrap(),
            total_will_do: true,
            is_their_first: false,
        };
        assert_eq!(ask.read(text).unwrap(), read, "{dice}");
    }
}

fn word() -> impl Strategy<Value = String> {
    let known = "add set get force roll attack check fight next place scene Ada npc vs with by= count= @ # \" = - 0 1 99999999999";
    prop_oneof![4 => prop::sample::select(known.split(' ').map(str::to_owned).collect::<Vec<_>>()), 1 => ".{0,5}"]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]
    #[test]
    fn any_line_is_done_or_refused_with_a_reason(
        game in prop::sample::select(GameId::VARIANTS),
        lines in prop::collection::vec(prop::collection::vec(word(), 0..6), 8),
    ) {
        let mut campaign = TestCampaign::after(game, "add Ada");
        for words in lines {
            let standing = campaign.0.standing();
            if let Err(stop) = campaign.run(&words.join(" ")) {
                prop_assert!(!stop.to_string().is_empty());
                prop_assert_eq!(campaign.0.standing(), standing);
            }
        }
    }
}
