//! One test for each ruling on the book's introduction.

use super::{after, assert_chance, assert_says, duel};

#[test]
fn there_are_two_ceilings_in_each_tier() {
    let mut campaign = after(
        "add Vex level=20 might=20
         check Vex might trained gear=3 vs 10 @ 10\n? Vex roll = 14
         check Vex might trained gear=3 bonus=9 vs 10 @ 10\n? Vex roll = 18",
    );
    assert_says(&mut campaign, "why Vex roll", "+ 9 bonus - 5 over the +18 ceiling");
    campaign.play(
        "set Vex level 21\n? Vex ceiling = 22\nset Vex level 30
         check Vex might trained gear=3 vs 10 @ 10\n? Vex roll = 17
         check Vex might trained gear=3 bonus=9 vs 10 @ 10\n? Vex roll = 22",
    );
}

#[test]
fn one_boon_from_level_21_raises_a_category_and_its_cap() {
    for category in ["might", "proficiency", "equipment"] {
        after(&format!(
            "add Vex level=20 might=20\n! boon Vex {category} # needs level 21\nset Vex level 29\nboon Vex {category}\n! boon Vex wisdom # nobody has more than one
             check Vex might trained gear=9 vs 10 @ 10\n? Vex roll = 18"
        ));
    }
}

#[test]
fn an_attribute_boon_raises_the_modifier_and_not_the_score() {
    after(
        "add Vex level=21 agility=20\nboon Vex agility\n? Vex agility = 20\n? Vex dv = 16
         check Vex agility vs 10 @ 10\n? total = 16\ncheck Vex might vs 10 @ 10\n? total = 10",
    );
}

#[test]
fn an_equipment_boon_adds_once_and_only_to_an_equipment_bonus() {
    after(
        "add Vex level=21\nboon Vex equipment\n? Vex will = 0\n? Vex initiative = 7\n? Vex medicine = 0
         give Vex medkit\n? Vex medicine = 2\ncheck Vex medicine gear=1 vs 10 @ 10\n? Vex roll = 3
         equip Vex sword\n? Vex attack = 7\nequip Vex arc-baton\n? Vex attack = 9",
    );
}

#[test]
fn gear_and_features_add_and_proficiency_needs_training() {
    after(
        "add Vex wisdom=14\ncheck Vex medicine vs 10 @ 10\n? total = 12
         give Vex medkit\nlearn Vex Steady bonus=2 to=medicine\n? Vex medicine = 5
         improve Vex medicine\n? Vex medicine = 7\n? Vex perception = 2",
    );
}

#[test]
fn penalties_come_off_after_the_caps() {
    let mut campaign = after(
        "add Vex level=20 might=20\ncheck Vex might trained gear=5 bonus=9 penalty=2 vs 10 @ 10\n? total = 26",
    );
    let working =
        "5 Might + 6 proficiency + 5 gear - 2 over the +3 cap + 9 bonus - 5 over the +18 ceiling - 2 penalty";
    assert_says(&mut campaign, "why Vex roll", working);
}

#[test]
fn equalling_the_dc_or_dv_succeeds() {
    duel(
        "check Vex might vs moderate @ 12\n? outcome = success\ncheck Vex might vs 15 @ 11\n? outcome = failure
         attack Raider @ 7 1\n? Raider hp = 36",
    );
}

#[test]
fn advantage_and_disadvantage_cancel_however_many() {
    let campaign = after(
        "add Vex\ncheck Vex might advantage vs 5 @ 1 12\n? outcome = success
         check Vex might disadvantage vs 15 @ 20 12\n? outcome = failure
         condition Vex Poisoned\ncondition Vex Frightened\ncheck Vex might advantage vs 5 @ 7\n? total = 7\nadd Ash",
    );
    assert_chance(&campaign, "check Ash might advantage vs 11", "success", 0.75);
    assert_chance(&campaign, "check Vex might vs 11", "success", 0.25);
}

#[test]
fn a_critical_doubles_the_total_or_by_a_switch_the_dice() {
    duel(
        "attack Raider @ 20 5\n? Raider hp = 24\nrule critical dice\nattack Raider @ 20 5 2\n? Raider hp = 14",
    );
}

#[test]
fn a_natural_20_always_hits_and_a_1_always_misses() {
    let campaign = duel("set Raider dv 0\nattack Raider @ 1\n? outcome = critical-failure\nset Raider dv 99");
    assert_chance(&campaign, "attack Raider", "hit", 0.05);
}

#[test]
fn saves_and_contests_go_by_totals_alone() {
    after(
        "add Vex might=20\nadd Ash might=1\nsave Vex will vs 21 @ 20\n? outcome = failure
         save Vex fortitude vs 8 @ 1\n? outcome = success
         contest Ash might Vex might @ 20 11\n? outcome = failure\ncontest Vex might Ash might @ 1 10\n? outcome = success",
    );
}

#[test]
fn dc_35_is_beyond_mortals_unless_the_gm_allows_it() {
    let mut campaign = after(
        "add Vex level=20 might=20\ncheck Vex might vs 35 @ 20\n? outcome = failure
         force check Vex might vs 35 @ 20\n? outcome = critical-success
         check Vex might impossible vs 5 @ 20\n? outcome = failure",
    );
    assert_chance(&campaign, "check Vex might trained bonus=9 vs 35", "success", 0.0);
    assert_chance(&campaign, "check Vex might trained bonus=9 allowed vs 35", "success", 0.2);
    campaign.play("set Vex level 21\ncheck Vex might vs 99 @ 20\n? outcome = critical-success");
}

#[test]
fn the_ladder_is_labels_only() {
    let campaign = after("add Vex");
    assert_chance(&campaign, "check Vex might bonus=9 vs hard", "success", 0.5);
    assert_chance(&campaign, "check Vex might bonus=10 vs hard", "success", 0.55);
    assert_chance(&campaign, "check Vex might bonus=14 vs very-hard", "success", 0.5);
}

#[test]
fn a_tie_goes_to_the_defender_or_changes_nothing() {
    let campaign = after(
        "add Vex\nadd Ash\ncontest Vex might Ash might @ 9 9\n? outcome = failure
         contest Vex might Ash might no-defender @ 9 9\n? outcome = none",
    );
    assert_chance(&campaign, "contest Vex might Ash might", "win", 190.0 / 400.0);
}

#[test]
fn one_reaction_a_round_and_actions_do_not_carry_over() {
    duel(
        "react Vex\nspend 1\nnext\n! react Vex # has reacted\n! spend 1 by=Vex # not their turn\nnext\n? Vex reaction = ready\n? Vex actions = 3
         spend 3\n! spend 1 # takes 1 action, and Vex has 0\nforce spend 1\n? Vex actions = 0",
    );
}

#[test]
fn proficiency_follows_the_table_and_is_6_from_level_17() {
    let mut campaign = after("add Vex");
    for (levels, bonus) in [
        (1..=4, 2),
        (5..=8, 3),
        (9..=12, 4),
        (13..=16, 5),
        (17..=20, 6),
        (21..=24, 7),
        (25..=28, 8),
        (29..=30, 9),
    ] {
        levels
            .for_each(|level| campaign.play(&format!("set Vex level {level}\n? Vex proficiency = {bonus}")));
    }
}

#[test]
fn the_full_book_fills_the_gaps() {
    after(
        "add Vex chassis=heavy level=3 might=9 agility=14 endurance=15 presence=13
         ? Vex max-hp = 34\n? Vex dv = 12\n? Vex initiative = 4\n? Vex athletics = -1
         ? Vex fortitude = 4\n? Vex reflex = 2\n? Vex will = 3\n? Vex humanity = 10\n? Vex speed = 30",
    );
}

#[test]
fn equipment_gives_up_to_3_and_position_2() {
    duel(
        "! item relic melee dice=1d6 bonus=4 # must be 0 to 3\nequip Vex starfall-blade\n? Vex attack = 8
         attack Raider with sword flanking @ 2\n? total = 9\n! attack Raider high-ground # helps only at range
         next\nnext\nequip Vex 9mm\n! attack Raider flanking # helps only in melee\nattack Raider high-ground @ 2\n? total = 6",
    );
}

#[test]
fn expertise_counts_as_a_feature_under_the_ceiling() {
    after(
        "add Vex level=17 agility=20\nset Vex expertise stealth\n? Vex stealth = 17
         check Vex stealth gear=3 vs 10 @ 10\n? total = 28",
    );
}

#[test]
fn a_group_passes_if_half_of_it_does() {
    let mut campaign = after(
        "add Scout count=4\ngroup stealth vs 11 @ 11 10 20 1\n? outcome = success
         group stealth vs 11 @ 11 10 3 1\n? outcome = failure
         group stealth scout1 disadvantage vs 11 @ 20 10\n? outcome = failure
         group stealth scout1 advantage vs 30 @ 2 20\n? outcome = success",
    );
    assert_chance(&campaign, "group stealth vs 11", "success", 11.0 / 16.0);
    campaign.play("check scout1 stealth aid=scout2 vs 11 @ 2 11\n? outcome = success");
}
