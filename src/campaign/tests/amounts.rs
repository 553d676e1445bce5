//! Amounts that are dice or sums.

use crate::campaign::testing::TestCampaign;
use crate::engine::Audience;
use crate::engine::verbs::campaign::Format;
use crate::games::GameId;

fn two_hurt() -> TestCampaign {
    TestCampaign::after(GameId::Ashfall, "add Ada max-hp=30\nadd Bo max-hp=30\ndamage Ada Bo 10")
}

#[test]
fn a_rolled_amount_does_what_its_number_does_in_every_game() {
    for (game, lines) in [
        (
            GameId::Ashfall,
            &["damage Ada Bo", "heal Ada", "temp-hp Bo", "xp", "credits Ada", "give Ada crowbar"][..],
        ),
        (GameId::Chronicles, &["damage Ada Bo", "heal Ada", "earn Ada Bo", "pay Ada"]),
        (GameId::Orcs, &["damage Ada Bo", "heal Ada", "earn Ada Bo", "give Ada mace", "drop Ada mace"]),
        (GameId::Embers, &["damage Foe", "heal Foe", "damage Ada Bo", "award"]),
    ] {
        let [mut plain, mut rolled] =
            [(); 2].map(|()| TestCampaign::after(game, "add Ada\nadd Bo\nadd Foe npc"));
        for line in lines {
            let told = rolled.said(&format!("{line} 2d6-6 @ 3 4"));
            let (roll, rest) = told.split_once('\n').unwrap();
            assert!(roll.starts_with("2d6-6 for ") && roll.ends_with(": [3 4] - 6 = 1"), "{told}");
            assert_eq!(rest, plain.said(&format!("{line} 1")), "{line}");
        }
    }
}

#[test]
fn a_total_stops_at_zero_and_at_the_most_that_can_be_typed() {
    let mut campaign = two_hurt();
    assert!(
        campaign.said("damage Ada 1d4-3 @ 1").starts_with("1d4-3 for damage: [1] - 3 = -2, taken as 0\n")
    );
    campaign.play("heal Ada 1-5\n? Ada hp = 20");
    assert!(campaign.said("heal Ada 99999*99999").starts_with("99999 * 99999 = 9999800001, taken as 9999\n"));
    let mut embers = TestCampaign::after(GameId::Embers, "add Ada\nadd Foe npc");
    for line in ["damage Ada Foe", "heal Foe", "award", "give Ada ration", "drop Ada ration"] {
        assert_eq!(embers.said(&format!("{line} 1d4-1 @ 1")).lines().count(), 1, "{line}");
    }
}

#[test]
fn a_number_is_refused_as_a_number_and_dice_as_dice() {
    two_hurt().play(
        "! damage Ada 10000 # The amount must be 0 to 9999, not 10000.
         ! damage Ada 1.5 # must be a whole number from 0 to 9999
         ! damage Ada Bo # must be a whole number from 0 to 9999
         ! damage Ada 3 @ 3 # rolls no dice
         ! damage Ada 2d6r # disagree about `r`
         ! damage Ada 9/0 # divided by zero
         ! damage Ada 2d6 @ 3 # Too few dice
         ! chances damage Ada 3 # no odds to show
         ? Ada hp = 20",
    );
}

#[test]
fn a_sum_needs_no_quotes() {
    two_hurt().play(
        "damage Ada Bo 1d4 + 1 × 2 @ 1\n? Bo hp = 17\ndamage Ada 9 / 2\n? Ada hp = 13
         heal Ada 1d6!{>=5} @ 5 1\n? Ada hp = 19\ndamage Ada 2x3\n? Ada hp = 13",
    );
}

#[test]
fn the_odds_of_an_amount_come_before_it() {
    // 1d4-2 is 0 on a 1 or a 2.
    let odds = two_hurt().odds("damage Ada Bo 1d4-2");
    assert_eq!(odds.spreads[0].weights, [(0, 0.5), (1, 0.25), (2, 0.25)].into());
}

#[test]
fn a_rolled_amount_can_be_replaced_and_stands_through_a_reversal() {
    two_hurt()
        .play("heal Ada 2d4 @ 1 1\nreplace 4 4\n? Ada hp = 28\ndamage Bo 1d6 @ 5\nreverse 3\n? Bo hp = 25");
}

#[test]
fn a_roll_for_someone_hidden_is_not_shown() {
    let campaign = TestCampaign::after(
        GameId::Orcs,
        "add Ada\nadd Lurker npc hidden\ndamage Lurker 1d4\ndamage Ada 1d2",
    );
    let story = campaign.0.story(Audience::Players, None).unwrap().written(Format::Md);
    assert!(story.contains("1d2") && !story.contains("1d4"), "{story}");
}

#[test]
fn rolled_coins_take_a_unit_and_no_more_gear_is_lost_than_is_held() {
    let mut chronicles = TestCampaign::after(GameId::Chronicles, "add Ada");
    for (coins, gained) in
        [("2d6g @ 3 4", "7 gold"), ("1d6x10sp @ 2", "20 silver"), ("1d4+1gold @ 1", "2 gold")]
    {
        assert!(chronicles.said(&format!("earn Ada {coins}")).contains(gained), "{coins}");
    }
    TestCampaign::after(GameId::Orcs, "add Ada\ngive Ada mace 2\ndrop Ada mace 1d6 @ 5\n? Ada mace = 0");
}
