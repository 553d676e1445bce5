//! The shared turn list, as Cinders uses it.

use super::{TestCampaign, after, assert_has, assert_rule, enter, order, overheard, rows, shown};
use crate::engine::Draft;

fn four() -> TestCampaign {
    after("add Ana\nadd Bok\nadd Cur\nadd Foe npc brawn=5\nfight Ana Bok Cur Foe")
}

/// Passes the turn once for each name, which must then have it.
#[track_caller]
fn assert_next(campaign: &mut TestCampaign, names: &[&str]) {
    names.iter().for_each(|name| campaign.play(&format!("next\n? turn = {name}")));
}

#[test]
fn the_fallen_are_passed_over_until_they_are_up() {
    let mut campaign = four();
    campaign.play("damage Bok Foe 9");
    assert_next(&mut campaign, &["Cur", "Ana"]);
    campaign.play("? round = 2\nheal Bok 1");
    assert_next(&mut campaign, &["Bok", "Cur"]);
}

#[test]
fn a_fight_with_nobody_standing_says_so() {
    let mut campaign = after("add Foe npc count=2\nfight \"Foe 1\" \"Foe 2\"");
    assert_has(campaign.said("damage foe1 foe2 9"), "Nobody is left standing");
    assert_has(shown(&campaign), "Nobody is left standing");
    assert_has(campaign.refusal("next"), "Nobody is left standing");
    campaign.play("? round = 1\nforce heal foe2 1\n? turn = Foe 2\n? round = 1");
    assert_has(campaign.said("remove foe2"), "Nobody is left standing");
}

#[test]
fn enter_ends_a_fight_that_the_party_has_lost() {
    let mut campaign = after("add Ana\nadd Foe npc\nfight Foe Ana\ndamage Ana 9");
    assert_eq!(enter(&campaign), "survive ...");
    campaign.play("survive Ana @ 8 8");
    assert_eq!(enter(&campaign), "end");
}

#[test]
fn initiative_is_rolled_or_typed_and_ties_stay_put() {
    let mut campaign = after("add Ana\nadd Bok\nadd Cur\nfight @ 4 1 4 1 7 1");
    assert_eq!(order(&campaign), ["Cur", "Ana", "Bok"]);
    campaign.play("initiative Bok 9\n? turn = Bok\ninitiative Ana 9");
    assert_eq!(order(&campaign), ["Bok", "Ana", "Cur"]);
    assert_next(&mut campaign, &["Ana", "Cur", "Bok"]);
}

#[test]
fn a_typed_initiative_keeps_its_tiebreak() {
    let mut campaign = after("add Foe npc\nadd Ana\nadd Bok\nfight @ 5 1 5 1 2 1\ninitiative Ana 5");
    assert_eq!(order(&campaign), ["Ana", "Foe", "Bok"]);
    campaign.play("initiative Bok 5\ninitiative Ana 5");
    assert_eq!(order(&campaign), ["Ana", "Bok", "Foe"]);
}

#[test]
fn moving_someone_gives_no_second_turn_and_loses_none() {
    let mut campaign = four();
    campaign.play("next\n*3 later Ana\n! later Ana # last in the order\n*2 earlier Foe\n? turn = Bok");
    assert_eq!(order(&campaign), ["Foe", "Bok", "Cur", "Ana"]);
    assert_next(&mut campaign, &["Foe", "Cur", "Foe", "Bok", "Cur", "Ana"]);
}

#[test]
fn a_turn_that_is_set_aside_is_nobodys_until_it_comes_back() {
    let mut campaign =
        after("add Ana\nadd Bok\nadd Foe npc\nset Ana bleeding yes\nfight Ana Bok Foe @ 1 1\nturn Foe");
    assert_has(campaign.said("attack Foe by=Ana @ 1 1 1 1"), "acts out of turn");
    // Her turn has started once already, so she does not bleed again.
    campaign.play("undo\nnext\n? turn = Ana\n? Ana hp = 5");
    assert!(!campaign.said("attack Foe @ 1 1 1 1").contains("out of turn"));
    campaign.play("turn Bok");
    assert_next(&mut campaign, &["Ana"]);
    campaign.play("? round = 2");
}

#[test]
fn a_removal_does_not_hand_the_turn_to_a_band_that_was_set_aside() {
    let mut campaign = after("add Ana\nadd Bok\nadd Rat npc count=2 shared\nfight Ana Bok rat1 rat2");
    campaign.play("turn rat1\nturn Bok\nremove Bok\n? turn = Ana");
}

#[test]
fn reinforcements_act_this_round_unless_their_place_has_gone_by() {
    let mut campaign = after("add Ana\nadd Bok\nadd Cur\nfight @ 7 1 5 1 2 1\nnext");
    assert_has(campaign.said("add Early npc @ 8 1"), "to act next round");
    campaign.play("add Late npc @ 3 1");
    assert_next(&mut campaign, &["Late", "Cur", "Early", "Ana"]);
    // With the turn handed far down the list, the places above it are still to come.
    campaign.play("turn Cur\nadd Middle npc @ 4 1");
    assert_next(&mut campaign, &["Ana", "Bok", "Middle", "Late", "Early"]);
}

#[test]
fn six_goblins_go_in_at_once_and_may_share_a_turn() {
    let mut campaign = after("add Ana\nfoe gob count=6 shared\nfight @ 3 1 9 1\n? turn = Goblin 1");
    assert_eq!(order(&campaign).len(), 7);
    campaign.play("damage goblin2 9");
    for goblin in [1, 3, 4] {
        assert_has(campaign.said("attack Ana @ 1 1 1 1"), &format!("Goblin {goblin}: attacks"));
    }
    campaign.play("remove goblin1 goblin6");
    assert_has(campaign.said("attack Ana @ 1 1 1 1"), "Goblin 5: attacks");
    campaign.play("! attack Ana # has acted\nnext\n? turn = Ana\nfoe Goblin\n? \"Goblin 7\" hp = 2");
}

#[test]
fn a_foe_comes_from_the_bestiary_or_from_a_name_alone() {
    after(
        "foe kni\n? Knight armor = 8\nfoe Knight\n? \"Knight 1\" hp = 5\nfoe Baker\n? Baker hp = 3\n! foe elf # could be",
    );
}

#[test]
fn harm_to_many_is_one_undo_step() {
    let mut campaign = four();
    campaign.play("damage Ana Bok Foe 2\nheal Ana Bok 1\ncondition Ana Foe prone\n? Foe conditions = Prone\n? Bok hp = 5");
    campaign.play("undo\n? Ana conditions = none\nundo\n? Ana hp = 4\nundo\n? Ana hp = 6\n? Foe hp = 5");
    campaign.play("! damage Ana Nobody 2 # No one is called\n! damage Ana -1 # must be 0 to 9999\n! damage Ana Ana 1 # named twice\n? Ana hp = 6");
}

#[test]
fn a_condition_bites_for_its_rounds_and_then_ends() {
    let mut campaign = four();
    campaign.play("condition Bok stunned rounds=2");
    assert_has(campaign.said("next"), "Bok: is still Stunned, for 2 rounds");
    campaign.play("*3 next");
    assert_has(campaign.said("next"), "Bok: is still Stunned, for 1 round");
    assert_has(campaign.said("next"), "Bok: is no longer Stunned");
}

#[test]
fn a_condition_can_wait_for_the_start_or_end_of_a_named_turn() {
    let mut campaign = four();
    campaign.play("condition Foe blinded start=Ana\ncondition Foe Marked end=Ana\n! condition Foe x rounds=1 end=Ana # only one of\n*3 next");
    let told = campaign.said("next");
    assert!(told.contains("no longer Blinded") && !told.contains("no longer Marked"), "{told}");
    assert_has(campaign.said("next"), "Foe: is no longer Marked");
}

#[test]
fn no_condition_waits_for_a_turn_that_will_never_come() {
    let mut campaign = four();
    campaign.play("condition Foe prone start=Cur\ncondition Foe blinded end=Bok\nremove Cur\nnext");
    assert_has(campaign.said("remove Bok"), "Foe: is no longer Blinded");
    assert_has(campaign.said("next"), "Foe: is no longer Prone");
    campaign
        .play("condition Ana stunned rounds=3\ncondition Ana Cursed\nleave Ana\n? Ana conditions = Cursed");
    campaign.play("condition Ana prone start=Foe\nend\nfight Ana\nnext\n? Ana conditions = Cursed");
}

#[test]
fn a_hidden_foe_is_not_named_to_the_players_until_revealed() {
    let mut campaign = four();
    for line in [
        "add Lurker npc hidden",
        "attack Ana by=Lurker @ 8 1 1 1",
        "attack Lurker @ 8 1 1 1",
        "contest Ana brawn Lurker",
        "condition Ana grappled start=Lurker",
        "condition Lurker prone",
        "condition Bok grappled end=Lurker",
        "next",
        "turn Lurker",
    ] {
        let heard = overheard(&mut campaign, line);
        assert!(!heard.contains("Lurker"), "`{line}`: {heard}");
    }
    assert_has(&rows(&campaign)[4].tags, "hidden");
    assert_has(overheard(&mut campaign, "reveal Lurker"), "Lurker");
}

#[test]
fn acting_out_of_turn_keeps_the_turn_where_it_is() {
    let mut campaign = four();
    assert_has(campaign.said("attack Ana by=Foe @ 9 1 1 1"), "Foe: acts out of turn");
    campaign.play("? turn = Ana\n? Ana hp = 5\ndamage Bok 9");
    assert_rule(&mut campaign, "attack Foe by=Bok", "cannot act");
    assert_next(&mut campaign, &["Cur", "Foe"]);
    campaign.play("attack Ana");
}

#[test]
fn a_parked_fight_resumes_where_it_was() {
    let mut campaign = four();
    campaign.play("*5 next\ncondition Cur prone rounds=1\npark Gate\n? round = 0\n! next # no fight on\nadd Rat npc\nbench Cur\nfight");
    assert!(!order(&campaign).contains(&"Foe".to_owned()));
    campaign.play(
        "damage Ana 2\n! resume # A fight is on\nend\nunbench Cur\nresume Gate\n? turn = Bok\n? round = 2\n? Ana hp = 4",
    );
    assert_eq!(order(&campaign), ["Ana", "Bok", "Cur", "Foe"]);
    assert_has(campaign.said("next"), "Cur: is still Prone");
    campaign.play("park\nremove Cur\nresume\n? turn = Foe\n! resume # No fight is parked");
}

#[test]
fn wounds_and_gear_outlast_a_fight_and_dead_foes_do_not() {
    let mut campaign = four();
    campaign.play("equip Ana rifle\nattack Foe @ 1 1\ndamage Ana 2\ndamage Foe 9\nend");
    assert!(order(&campaign).is_empty() && campaign.view().party.len() == 3);
    campaign.play("fight\n? Ana hp = 4\n? Ana jammed = rifle\n! get Foe hp # No one is called");
}

#[test]
fn an_absent_players_character_is_benched() {
    let mut campaign = four();
    campaign.play("set Ana player Kim\n? Ana player = Kim\nbench Ana\n? turn = Bok\n! join Ana # is benched\nend\nfight");
    assert_eq!(order(&campaign).len(), 3);
    campaign.play("unbench Ana\njoin Ana initiative=0");
    assert_eq!(order(&campaign)[3], "Ana");
}

#[test]
fn an_attack_is_reversed_three_turns_later_and_the_rest_stands() {
    let mut campaign = four();
    campaign.play("equip Ana greataxe\nequip Bok maul\nequip Foe light-armor\nattack Foe @ 8 1 1 1");
    let attack = campaign.0.standing();
    campaign.play("next\nattack Foe @ 1 1 1 1\nnext\nattack Foe @ 8 1 1 1\nnext @ 1 1\nattack Cur @ 9 1 1 1\n? Foe hp = 1");
    // The point that was lost to bleeding comes back too, and Ana has her action again.
    assert_has(campaign.said(&format!("reverse {attack}")), "hp 1 → 4, bleeding yes → no");
    campaign
        .play("? Foe armor = 1\n? Cur hp = 5\n? turn = Foe\n? round = 1\n! attack Cur # Foe has acted\nattack Foe by=Ana\nundo");
    campaign.play(&format!("! reverse {attack} # reversed already\nundo\n? Foe hp = 1\nredo\n? Foe hp = 4"));
    assert_next(&mut campaign, &["Ana", "Bok"]);
}

#[test]
fn reversing_a_kill_a_dent_or_a_removal_brings_back_just_that() {
    let mut campaign = four();
    campaign.play("equip Ana maul\nequip Foe medium-armor\nattack Foe @ 1 1 1 1\nforce attack Foe @ 1 1 1 1\ndamage Foe 9\nremove Bok");
    let last = campaign.0.standing();
    campaign.play(&format!(
        "next\nreverse {}\nreverse {}\n? Foe armor = 3\n? Foe hp = 5",
        last - 3,
        last - 1
    ));
    campaign.play(&format!("reverse {last}\n? turn = Cur"));
    assert_eq!(order(&campaign), ["Ana", "Bok", "Cur", "Foe"]);
    // The turn passed Bok by while he was gone, so he is still owed one.
    assert_next(&mut campaign, &["Bok", "Foe", "Ana"]);
}

#[test]
fn the_latest_target_is_offered_first() {
    let mut campaign =
        after("add Ana\nadd Bok\nadd Rat npc count=3\nfight Ana Bok rat1 rat2 rat3\nattack rat3 @ 1 1 1 1");
    let offered = |campaign: &TestCampaign| {
        campaign.0.picks(&Draft::blank("attack"), 0).into_iter().map(|pick| pick.value).collect::<Vec<_>>()
    };
    assert_eq!(offered(&campaign), ["Rat 3", "Rat 1", "Rat 2", "Bok"]);
    campaign.play("damage rat3 9");
    assert_eq!(offered(&campaign), ["Rat 1", "Rat 2", "Bok"]);
}
