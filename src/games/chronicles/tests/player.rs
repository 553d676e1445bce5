//! Positions in which the rules make the right move plain, and the standing order to block.

use super::{after, assert_has, pair};
use crate::campaign::testing::TestCampaign;

/// Ada and the Guard in the open, on her turn.
fn field(script: &str) -> TestCampaign {
    pair(&format!("map new 30 9\n put Ada D5\n put Guard E5\n{script}"))
}

/// Piercing 1 leaves all 8 of the reduction, and 1d8+1 gets 1 through at best. Piercing 2 leaves 4.
#[test]
fn a_sword_goes_round_behind_chainmail() {
    let mut campaign = field("equip Guard chainmail\n equip Ada chainmail\n fight");
    assert_has(campaign.said("propose"), "Ada backstabs Guard");
    assert_has(campaign.said("auto"), "1 piercing + 1 backstab");
}

#[test]
fn a_spear_waits_for_a_charge_that_it_cannot_make_itself() {
    let mut campaign = field("equip Ada spear\n put Guard T5\n fight");
    assert_has(campaign.said("auto"), "prepare spear");
}

#[test]
fn an_empty_gun_is_loaded_across_turns() {
    let mut campaign = pair(
        "drop Ada short-sword\n equip Ada arquebus\n give Ada shot 5\n give Ada ammo-pouch\n set Guard max-hp 99
         set Guard hp 99\n set Guard melee -9\n fight\n attack Guard @1 1 1",
    );
    assert_has(campaign.said("auto"), "still owes 4 of 6 AP");
    campaign.play("next");
    assert_has(campaign.said("auto"), "has the arquebus loaded");
}

#[test]
fn a_fireball_takes_the_spice_that_it_needs_and_spares_a_friend() {
    let script = "hero Isaude Bram\n foe Bandit count=3\n potential fire 1\n map new 30 9\n put Isaude A5\n put Bram A1
        put Bandit1 T5\n put Bandit2 U5\n put Bandit3 T6\n fight";
    let mut campaign = after(script);
    assert_has(campaign.said("propose"), "spice=chili-sugar");
    assert_has(campaign.said("propose"), "cast fireball");
    campaign.play("remove Bandit2\n remove Bandit3\n put Bram U6");
    assert!(!campaign.said("propose").contains("fireball"));
}

/// 1d6+1 is sure to lift someone at -1 above 0.
#[test]
fn a_fallen_friend_is_given_the_draught() {
    let mut campaign = field(
        "add Bram\n put Bram D6\n set Bram hp -1\n give Ada healing-draught\n quick Ada healing-draught\n fight",
    );
    assert_has(campaign.said("auto"), "Bram: comes round");
}

#[test]
fn the_ambushed_do_nothing_until_they_know_of_an_enemy() {
    let mut campaign = field("put Guard Z5\n fight ambush\n next");
    assert!(!campaign.said("auto").contains("pays"));
    campaign.play("? turn = Ada\n spot Ada\n next");
    assert_has(campaign.said("auto"), "Guard: pays");
}

#[test]
fn temperaments_differ_in_one_position() {
    let line = |temperament| {
        field(&format!("put Guard AC5\n fight first=foes\n temperament Guard {temperament}")).said("auto")
    };
    assert_has(line("brute"), "pays 4 AP: run");
    assert!(!line("guard").contains("run"));
    assert!(line("steady").contains("run") && !line("steady").contains("pays 4 AP: run"));
}

#[test]
fn careful_sides_come_to_blows_even_from_out_of_sight() {
    for walls in ["", "paint wall O1:O8"] {
        let mut campaign = field(&format!("put Guard AC2\n{walls}\n fight\n temperament Guard skirmisher"));
        let is_joined = (0..16).any(|_| campaign.said("auto").contains("rolls"));
        assert!(is_joined, "{walls}");
    }
}

/// Nobody can stop at A2, A1 or B1, so the only way to the Guard is round the wall.
#[test]
fn a_passage_that_is_full_of_the_fallen_is_gone_round() {
    let mut campaign = field(
        "put Ada A3\n put Guard C1\n paint wall B2:E5\n add Body npc count=3\n put Body1 A2\n put Body2 A1\n put Body3 B1\n damage Body1 Body2 Body3 24
         damage Body1 Body2 Body3 2\n temperament Guard fearless\n fight",
    );
    assert!((0..20).any(|_| campaign.said("auto").contains("rolls")));
}

/// 8 + 1 is halved to 4, and the gambeson stops 1 of piercing 1.
#[test]
fn the_braced_block_while_their_ap_last() {
    pair(
        "fight\n spend 2\n brace\n ! brace # braced already\n next\n attack Ada @8\n ? Ada hp = 22\n ? Ada ap = 0
         attack Ada @8\n ? Ada hp = 14",
    );
}

#[test]
fn bracing_lapses_and_is_not_spent_on_a_feeble_blow() {
    pair(
        "equip Ada chainmail\n fight\n brace\n next\n attack Ada @8\n ? Ada ap = 4\n next\n unequip Ada chainmail\n next
         attack Ada @8\n ? Ada ap = 6",
    );
    pair("fight\n spend 3\n ! brace # A block costs 2 AP, and Ada has 1");
    pair("fight\n prepare short-sword\n ! brace # prepared or under way");
}
