//! AP, Stamina, teams, and paying for actions.

use super::super::stats::Stat;
use super::{after, assert_has, assert_rule, pair, state_after};
use crate::dice::Seed;
use crate::engine::bots::{ForecastDice, Tactics};
use crate::engine::{Common, Game, Play};

#[test]
fn r2_1_the_rogue_sneaks_15_m_for_5_ap_then_spends_6() {
    let mut campaign = after(
        "add Rogue max-ap=7\n add Guard npc count=2\n equip Rogue gambeson\n equip Rogue dagger
         equip Guard2 gambeson\n equip Guard2 short-sword\n fight ambush\n move 15 sneak
         ? Rogue ap = 2
         pass\n pass\n ? Rogue ap = 6
         move 6 sneak\n do push at Guard1\n attack Guard2 with opportunity-attack @ 4 4
         ? Rogue ap = 0
         next\n turn Guard2",
    );
    assert_rule(&mut campaign, "attack Rogue block", "Rogue has 0");
}

#[test]
fn r2_2_stamina_is_0_at_turn_10_and_minus_40_at_turn_20() {
    pair(
        "fight\n *9 spend 4 ; next ; next\n ? round = 10\n ? Ada stamina = 0
         *10 force spend 4 ; next ; next\n ? round = 20\n ? Ada stamina = -40",
    );
}

#[test]
fn r2_2_paying_only_for_ap_received_takes_29_turns() {
    pair(
        "rule tired-pay received\n fight\n *28 force spend 4 ; next ; next\n ? round = 29
         ? Ada stamina = -40",
    );
}

#[test]
fn r2_3_thresholds_are_strict_and_tested_before_paying() {
    let mut campaign = pair(
        "fight\n spend 4\n set Ada stamina 0\n next\n next\n ? Ada ap = 4
         spend 4\n set Ada stamina -40\n next\n next\n ? Ada stamina = -44
         move 12 run\n next\n next",
    );
    assert_rule(&mut campaign, "move 6 run", "exhausted");
}

#[test]
fn r2_4_tired_loses_2_ap_but_never_goes_below_2() {
    pair(
        "set Ada stamina -1\n set Ada ap-per-turn 6\n ? Ada next-ap = 4
         set Ada ap-per-turn 3\n ? Ada next-ap = 2
         set Ada ap-per-turn 6\n set Ada stamina -41\n ? Ada next-ap = 2",
    );
}

#[test]
fn r2_5_a_refill_that_partly_fits_pays_for_the_gain_and_regains_for_the_rest() {
    pair(
        "set Ada max-ap 7\n fight\n set Ada ap 5\n set Ada stamina 20\n next\n next\n ? Ada ap = 7
         ? Ada stamina = 22
         set Ada stamina 39\n next\n next\n ? Ada stamina = 40",
    );
}

#[test]
fn r2_6_stamina_has_no_floor_and_is_full_after_a_fight() {
    pair(
        "fight\n spend 4\n set Ada stamina -200\n next\n next\n ? Ada stamina = -204
         end\n ? Ada stamina = 40\n ? Ada fatigue = fresh",
    );
}

#[test]
fn r2_7_ambushers_open_at_their_maximum_and_skip_a_refill() {
    pair(
        "fight ambush\n ? Ada ap = 6\n ? Ada stamina = 40\n ? Guard ap = 0
         next\n ? Guard ap = 4
         end\n fight ambush first=foes\n ? turn = Guard\n ? Guard ap = 6\n ? Ada ap = 0",
    );
}

#[test]
fn r2_7_the_rogues_guard_has_4_ap_and_attacks_twice() {
    let mut campaign = pair(
        "set Ada max-ap 7\n fight ambush\n move 15 sneak\n pass\n pass\n ? Ada ap = 6\n ? Guard ap = 0
         move 6 sneak\n attack Guard @ 1\n pass\n ? Guard ap = 4
         *2 attack Ada @ 1",
    );
    assert_rule(&mut campaign, "attack Ada", "Guard has 0");
}

#[test]
fn r2_7_standing_idle_tires_nobody() {
    pair("fight ambush\n *30 pass\n ? Guard ap = 0\n ? Guard stamina = 40\n ? Guard fatigue = fresh");
}

#[test]
fn r2_7_ap_are_kept_once_an_enemy_is_known_of_even_out_of_sight() {
    pair("fight ambush\n pass\n spot Ada\n pass\n ? Guard ap = 4\n lurk Ada\n pass\n pass\n ? Guard ap = 6");
}

#[test]
fn r2_7_an_enemy_who_starts_unseen_is_unknown_without_an_ambush() {
    pair("lurk Guard\n fight\n pass\n ? Ada ap = 0\n ? Guard ap = 4\n pass\n ? Guard ap = 4");
}

#[test]
fn r2_7_ambushers_keep_their_ap_against_hidden_foes() {
    pair("hide Guard\n fight ambush\n pass\n ? Ada ap = 6");
}

#[test]
fn r2_8_teams_alternate_and_their_members_go_in_any_order() {
    let mut campaign = pair(
        "add Wolf npc team=third\n add Bram\n fight\n ? Bram ap = 5
         turn Bram\n spend 1\n turn Ada\n turn Bram\n ? Bram ap = 4",
    );
    assert!(!campaign.said("move 6 by=Ada").contains("out of turn"));
    campaign.play("pass\n ? turn = Guard");
    assert_rule(&mut campaign, "move 6 by=Ada", "not the turn");
    campaign.play("next\n ? turn = Wolf\n next\n ? turn = Ada\n ? round = 2");
}

#[test]
fn r2_9_every_generic_action_has_its_listed_cost() {
    let costs = [
        (1, "switch-one-hand pick-up place potion jump"),
        (2, "throw push search switch-two-hand lie-down"),
        (3, "stand-up put-out-fire backpack"),
        (5, "first-aid"),
    ];
    let mut campaign = pair("fight ambush");
    for (cost, actions) in costs {
        for action in actions.split(' ') {
            campaign.play(&format!("do {action}\n? Ada ap = {}\nundo", 6 - cost));
        }
    }
    assert_has(campaign.said("do search at Guard"), "1 short-sword");
    assert_rule(&mut campaign, "do pick-up at Guard item=short-sword", "will not let go");
    campaign.play("set Guard hp 0\n do pick-up at Guard item=short-sword\n ? Ada short-sword = 2\n ? Guard short-sword = 0");
}

#[test]
fn r2_13_an_opportunity_attack_is_a_dagger_action_of_ones_own_turn() {
    let mut campaign = pair(
        "equip Ada dagger\n fight\n attack Guard with opportunity-attack\n ? Ada ap = 2
         next",
    );
    assert_rule(&mut campaign, "attack Guard with opportunity-attack by=Ada", "not the turn");
}

#[test]
fn r2_14_reactions_take_kept_ap_and_a_known_enemy() {
    // 8 + 1 is halved to 4, and piercing 1 leaves 1 of the gambeson's 2.
    let mut campaign = pair(
        "fight\n next\n attack Ada block @ 8\n ? Ada hp = 22\n ? Ada ap = 2
         lurk Guard",
    );
    assert_rule(&mut campaign, "attack Ada block", "not aware");
    campaign.play("spot Guard\n do push at Ada countered\n ? Ada ap = 1");
}

#[test]
fn r2_22_advantage_out_of_hiding_lasts_the_whole_turn() {
    // Piercing 2 exceeds class 1, so 1 of the 6 is stopped; piercing 1 equals it, and 3 are.
    pair(
        "set Guard reduction 6\n fight ambush\n *2 attack Guard @ 4\n ? Guard hp = 17
         next\n next\n attack Guard @ 4\n ? Guard hp = 15",
    );
}

#[test]
fn r2_23_a_prepared_action_has_advantage_and_is_given_up_to_block() {
    let mut campaign = pair("set Guard reduction 6\n fight\n prepare short-sword-cut\n ? Ada ap = 2");
    assert_rule(&mut campaign, "move 3", "holds a prepared");
    assert_rule(&mut campaign, "release Guard", "this very turn");
    campaign.play(
        "next\n move 6 into=Ada @ 4\n ? Guard hp = 21
         ! release Guard # Nothing is prepared\n undo",
    );
    assert_rule(&mut campaign, "release Guard distance=2", "reaches 1 m");
    assert_has(campaign.said("attack Ada block"), "gives up the prepared");
    campaign.play("? Ada ap = 0\n ! release Guard # Nothing is prepared");
}

#[test]
fn r2_24_an_action_across_turns_happens_on_its_last_ap_or_is_lost() {
    let mut campaign = pair(
        "give Ada bandage\n damage Ada 10\n fight\n bandage Ada\n ? Ada owed = 1\n ? Ada hp = 17
         next\n next\n continue @ 3\n ? Ada hp = 21\n ? Ada ap = 3
         do first-aid pay=2\n ? Ada owed = 3",
    );
    assert_has(campaign.said("move 3"), "2 AP lost");
    campaign.play("? Ada owed = 0\n undo\n damage Ada 21 magic\n ? Ada owed = 0");
}

#[test]
fn r2_39_movement_costs_whole_ap_and_takes_half_metres() {
    let mut campaign = pair(
        "set Ada movement 7\n fight\n move 3.5 walk\n ? Ada ap = 3
         move 7.5\n ? Ada ap = 1
         ! move 0 # must be 0.5 to 9999",
    );
    assert_rule(&mut campaign, "move 5.5 jump", "5 m at most");
}

#[test]
fn r2_40_an_override_is_an_act_of_its_own_in_the_log() {
    let mut campaign = pair("fight");
    assert_has(campaign.said("attack Guard @ 5"), "= 6");
    assert_has(campaign.said("set Guard hp 1"), "GM sets hp");
}

#[test]
fn an_action_that_cannot_be_paid_for_says_what_is_lacking() {
    let mut campaign = pair("fight\n spend 3");
    assert_rule(&mut campaign, "attack Guard", "costs 2 AP, and Ada has 1: 1 short");
    campaign.play("? Ada ap = 1\n force move 60\n ? Ada ap = 0");
}

#[test]
fn a_gun_is_reloaded_across_turns_and_1_ap_sooner_from_a_pouch() {
    let mut campaign =
        pair("equip Ada arquebus\n give Ada shot 2\n fight\n attack Guard @ 1 1 1\n ? Ada shot = 1");
    assert_rule(&mut campaign, "attack Guard", "empty");
    campaign.play(
        "reload\n ? Ada owed = 5
         undo\n give Ada ammo-pouch\n reload\n ? Ada owed = 4
         next\n next\n continue\n next\n next\n attack Guard @ 1 1 1",
    );
    assert_rule(&mut campaign, "reload", "no shot");
}

#[test]
fn a_weapon_that_is_not_in_hand_costs_its_switch() {
    pair(
        "give Ada longsword\n fight\n attack Guard with longsword\n ? Ada ap = 0
         next\n next\n use short-sword\n ? Ada ap = 3",
    );
}

#[test]
fn ap_never_leave_their_range_while_bots_play() {
    let start = state_after(
        "hero Bram Vesna Wren Isaude Odo\n foe Guard count=3\n foe Pyromancer\n potential fire 4
         fight ambush",
    );
    for run in 0..4 {
        let (mut game, mut common, mut dice) =
            (start.clone(), Common::default(), ForecastDice::new(Seed(0), run));
        let play = &mut Play::new(&mut common, &mut dice);
        for step in 0..2000 {
            game.play_on(play).unwrap();
            game.settle(play).unwrap();
            for sheet in game.roster.iter().map(|one| &one.sheet) {
                assert!((0..=sheet.stat(Stat::MaxAp)).contains(&sheet.turn.ap.get()), "at step {step}");
                assert!(sheet.stamina() <= sheet.stat(Stat::MaxStamina), "at step {step}");
            }
            if game.ending().is_some() {
                break;
            }
        }
        assert!(game.ending().is_some(), "run {run} was never decided");
    }
}

#[test]
fn r2_8_naming_the_fighters_does_not_split_a_team() {
    pair("add Bram\n fight Ada Guard Bram\n next\n ? turn = Bram\n end\n fight Guard Ada\n ? turn = Guard");
}

#[test]
fn a_mover_sets_off_only_an_enemys_prepared_blow() {
    let mut campaign = pair("add Bram\n fight\n prepare short-sword-cut");
    assert_rule(&mut campaign, "move 3 into=Ada by=Bram", "teammate");
}

#[test]
fn a_knife_that_is_picked_up_is_at_hand() {
    // 1 AP to pick it up and 1 to throw it, of an ambusher's 6.
    pair(
        "fight ambush\n do pick-up item=throwing-knife\n do throw at Guard item=throwing-knife\n ? Ada ap = 4",
    );
}

#[test]
fn a_fight_is_won_while_an_ally_of_the_gms_still_stands() {
    let campaign = pair("add Mule npc team=party\n fight\n set Guard hp 0");
    assert_has(campaign.view().prompt.choices[0].label.to_string(), "No foe is left standing");
}

#[test]
fn a_short_camp_feeds_whom_it_can() {
    let mut campaign = pair("add Bram\n give Ada ration\n give Bram water\n camp @ 3 3");
    campaign.play("? Ada hp = 25\n ? Bram hp = 19");
}
