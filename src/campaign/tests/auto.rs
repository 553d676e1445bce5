//! `auto`, in the games with a turn list.

use crate::campaign::begin;
use crate::campaign::testing::{TestCampaign, header};
use crate::games::GameId;

const BRAWL: &str = "add Gorm\nset Gorm max-hp 90\nheal Gorm 90\nadd Imp npc count=3\nfight \"Imp 1\" \"Imp 2\" Gorm \"Imp 3\"";

/// A wall from top to bottom but for a gap at the foot, with a foe to the west of it.
const WALLED: &str =
    "add Vex\nadd Raider npc\nequip Raider sword\nmap new 20 12\npaint wall J1:J11\nput Raider B2";

#[test]
fn a_turn_is_one_entry_and_the_foes_stop_at_a_player() {
    let mut campaign = TestCampaign::after(GameId::Orcs, BRAWL);
    let before = campaign.0.standing();
    campaign.play("auto foes\n? turn = Gorm\n! auto foes # It is for Gorm");
    assert_eq!(campaign.0.standing(), before + 2);
    campaign.play("undo\n? turn = Imp 2\nundo\n? turn = Imp 1\n? Gorm hp = 90");
}

#[test]
fn real_dice_can_be_typed() {
    let mut campaign = TestCampaign::after(
        GameId::Ashfall,
        "add Vex dv=12\nadd Raider npc\nequip Raider sword\nfight Raider Vex",
    );
    let hp = campaign.said("get Vex hp");
    campaign.play(&format!("! auto @ 2 # 1d20\nauto @ 2 3 4\n? turn = Vex\n? Vex hp = {hp}"));
}

#[test]
fn with_no_fight_there_is_nobody_to_play() {
    TestCampaign::after(GameId::Orcs, "add Gorm").play("! auto # no fight\n! propose # no fight");
}

#[test]
fn a_proposal_writes_nothing_and_knows_nothing_of_the_dice() {
    let proposed = |seed| {
        let mut campaign = TestCampaign(begin(header(GameId::Orcs, seed)));
        campaign.play(BRAWL);
        let (before, said) = (campaign.0.common().clone(), campaign.said("propose"));
        assert!(before == *campaign.0.common());
        said
    };
    assert!(proposed(1).contains("attack Gorm") && proposed(1) == proposed(2), "{}", proposed(1));
}

#[test]
fn a_foe_does_not_know_where_an_unseen_enemy_stands() {
    let proposed = |place: &str| {
        TestCampaign::after(GameId::Ashfall, &format!("{WALLED}\n{place}\nfight Raider Vex")).said("propose")
    };
    let unseen = proposed("put Vex K1");
    assert!(unseen.contains("searches"), "{unseen}");
    assert_eq!(unseen, proposed("put Vex T6"));
    assert_eq!(unseen, proposed("put Vex E7\nhide Vex"));
    assert!(proposed("put Vex E7").contains("Vex"));
}

#[test]
fn a_foe_searches_until_it_finds() {
    let mut campaign =
        TestCampaign::after(GameId::Ashfall, &format!("{WALLED}\nput Vex K1\nfight Raider Vex"));
    let has_struck =
        (0..12).any(|_| campaign.said("auto").contains("attacks Vex") || campaign.run("next").is_err());
    assert!(has_struck);
}

#[test]
fn a_guard_holds_its_ground_and_a_brute_comes_on() {
    let place_after = |temperament: &str| {
        let script = format!(
            "{WALLED}\nput Vex B12\nput Raider I1\ntemperament Raider {temperament}\nfight Raider Vex\nauto"
        );
        TestCampaign::after(
            GameId::Ashfall,
            &script.replace("map new 20 12", "map new 20 40").replace("B12", "B39"),
        )
        .said("get Raider at")
    };
    assert_eq!(place_after("guard"), "I1");
    assert_ne!(place_after("brute"), "I1");
}

/// A coward holds on 2d6 of 4 or less, which is 6 throws in 36.
#[test]
fn a_foe_checks_morale_when_half_its_side_is_out() {
    let script = "add Gorm\nadd Imp npc count=2 temperament=coward\nfight \"Imp 1\" Gorm \"Imp 2\"";
    let mut campaign = TestCampaign::after(GameId::Orcs, script);
    assert!(!campaign.said("propose").contains("morale"));
    campaign.play("? \"Imp 1\" temperament = coward\ndamage \"Imp 2\" 999");
    let proposed = campaign.said("propose");
    assert!(proposed.contains("morale") && proposed.contains("17%"), "{proposed}");
    assert!(campaign.said("auto @ 2 3").contains("has fled"));
    campaign.play("? \"Imp 1\" benched = yes\n? turn = Gorm\nundo\ntemperament \"Imp 1\" mindless");
    assert!(!campaign.said("auto").contains("morale"));
}

#[test]
fn temperament_and_morale_are_the_gms_secret() {
    let mut campaign = TestCampaign::after(GameId::Orcs, BRAWL);
    campaign.play("damage \"Imp 2\" \"Imp 3\" 999\ntemperament \"Imp 1\" brute");
    let told = campaign.said("auto");
    assert!(told.contains("checks morale"), "{told}");
    let seen = format!("{:?}", campaign.0.story(crate::engine::Audience::Players, None).unwrap().passages);
    assert!(["morale", "brute"].iter().all(|secret| !seen.contains(secret)), "{seen}");
}

#[test]
fn the_foes_stop_for_a_players_reaction() {
    let script = "add Vex\nequip Vex sword\nadd Raider npc\nmap new 20 12\nput Vex B2\nput Raider C2\nfight Raider Vex\ncondition Raider Fleeing";
    TestCampaign::after(GameId::Ashfall, script)
        .play("auto foes\n? waiting = Vex\n! auto foes # It is for Vex");
}
