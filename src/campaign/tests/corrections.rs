//! Overrides and corrections: what they keep, and who hears of them.

use itertools::Itertools;
use jiff::Timestamp;

use crate::campaign::Content;
use crate::campaign::testing::TestCampaign;
use crate::engine::{DiceSupply, Stop};
use crate::games::GameId;

#[test]
fn reversing_a_first_gain_keeps_the_later_ones() {
    let mut campaign = TestCampaign::after(GameId::Chronicles, "add Ana\n give Ana rope 2\n give Ana rope 5");
    campaign.play("reverse 2\n ? Ana rope = 5");
    let mut campaign = TestCampaign::after(
        GameId::Chronicles,
        "add Ana player=Kim\n discover Kim First\n discover Kim Second\n reverse 2",
    );
    let sheet = campaign.said("sheet Ana");
    assert!(sheet.contains("Second") && !sheet.contains("First"), "{sheet}");
}

#[test]
fn a_replaced_command_keeps_its_time() {
    let mut campaign =
        TestCampaign::after(GameId::Orcs, "scene add One roll 1d6\n scene edit One minutes=30");
    let started = Timestamp::from_second(1_000_000).unwrap();
    campaign.0.run(&"scene start".into(), DiceSupply::Program, started, &mut |_, _| Ok(())).unwrap();
    campaign.play("replace 4");
    assert_eq!(campaign.0.common().slot.as_ref().unwrap().started, started);
}

#[test]
fn an_override_within_a_scene_is_audited_and_marks_a_run() {
    let mut campaign = TestCampaign::after(GameId::Engines, "solo\n scene add Help set lead 9");
    assert!(!campaign.0.score().unwrap().assisted);
    campaign.play("scene start");
    assert!(campaign.0.score().unwrap().assisted);
    assert_eq!(campaign.0.audit().unwrap().overrides, ["entry 3, `scene start`"]);
}

#[test]
fn a_ruling_is_logged_even_when_the_rule_was_checked_quietly() {
    let mut campaign =
        TestCampaign::after(GameId::Chronicles, "add Ana\n add Rat npc\n fight\n add Bo\n leave Bo");
    assert!(campaign.said("force attack Rat by=Bo").contains("GM ruling"));
}

#[test]
fn a_house_rule_that_is_set_is_kept_for_a_scenario() {
    let campaign = TestCampaign::after(GameId::Chronicles, "set tired-pay received");
    assert_eq!(campaign.0.common().prepared.definitions.values().join("\n"), "rule tired-pay received");
}

#[test]
fn the_bench_is_no_way_onto_a_solo_train() {
    let mut campaign = TestCampaign::after(GameId::Engines, "add Ana\n add Bo\n bench Bo\n solo");
    assert!(
        matches!(campaign.refusal("unbench Bo"), Stop::Rule(why) if why.contains("nobody joins the train"))
    );
    campaign.play("force unbench Bo\n note Play goes on");
}

#[test]
fn a_repeated_roll_is_still_its_owners() {
    let mut campaign = TestCampaign::after(GameId::Orcs, "add Hush npc hidden\n roll by=Hush 1d6");
    assert!(campaign.said("again").starts_with("Hush: (secret)"));
}

#[test]
fn a_note_is_not_taken_for_the_start_of_a_play_session() {
    let mut campaign =
        TestCampaign::after(GameId::Orcs, "note The gate fell\n note Play session was short\n note We ran");
    assert!(campaign.said("recap").contains("The gate fell\nPlay session was short\nWe ran"));
}

#[test]
fn turning_the_calendar_back_does_not_bar_a_rest() {
    TestCampaign::after(
        GameId::Ashfall,
        "add Ana\n set day 50\n rest short\n ! rest short # short rest\n set day 2\n rest short",
    );
}

#[test]
fn an_item_that_ran_out_comes_back_as_it_is_now_defined() {
    let mut campaign = TestCampaign::after(
        GameId::Chronicles,
        "add Ana\n new item tonic heals=1d4\n give Ana tonic\n drop Ana tonic",
    );
    campaign
        .play("new item tonic heals=1d20\n give Ana tonic\n set Ana hp 1\n use tonic @ 20\n ? Ana hp = 21");
}

#[test]
fn an_import_replaces_a_page_whatever_the_case_of_its_name() {
    let mut campaign = TestCampaign::after(GameId::Orcs, "clock start Doom 4");
    let pack = Content::read(r#"(game: Orcs, title: "More", clocks: {"doom": (size: 6)})"#).unwrap();
    campaign.0.adopt(&pack, Timestamp::UNIX_EPOCH, &mut |_, _| Ok(())).unwrap();
    campaign.play("clock tick doom");
    assert_eq!(campaign.0.common().journal.clocks.iter().count(), 1);
}
