//! Creation, advancement, gear, augments and spells.

use super::{after, assert_chance, assert_says, duel};

#[test]
fn scores_come_from_the_array_points_or_dice() {
    let mut campaign = after(
        "add Arr chassis=heavy scores=array wisdom=15\n? Arr might = 14\n? Arr intellect = 8
         add Buy scores=points might=15\n? Buy agility = 8
         add Die chassis=heavy scores=dice agility=9 intellect=9 wisdom=9 presence=9 @ 1 2 3 4 6 6 5 1 3 2
         ? Die might = 17\n? Die endurance = 9\n? Die credits = 50",
    );
    assert_says(
        &mut campaign,
        "add Over scores=points might=15 agility=15 endurance=15 wisdom=9",
        "28 of 27",
    );
    assert_says(&mut campaign, "add Twice scores=array might=15 agility=15", "off the array");
}

#[test]
fn values_out_of_range_are_refused_with_the_range() {
    let mut campaign = after("add Vex");
    for (line, range) in [
        ("add Ash might=21", "1 to 20"),
        ("add Ash level=31", "1 to 30"),
        ("add Ash npc threat=11", "1 to 10"),
        ("set Vex hp 13", "0 to 12"),
        ("set Vex humanity 11", "0 to 10"),
        ("set Vex exhaustion 7", "0 to 6"),
    ] {
        assert!(campaign.refusal(line).to_string().contains(range), "{line}");
    }
}

#[test]
fn species_raise_scores_and_more() {
    after(
        "add X species=xylar\n? X intellect = 11\n? X wisdom = 11\n? X dv = 11\n? X cp = 15
         add H raise=might,wisdom\n? H might = 11\n? H cp = 20\nadd N species=neo-bestial raise=agility\n? N agility = 12
         add S species=synthetic\n? S humanity = 0\n? S persuasion = 0\n! add K species=kromath raise=might # raises 0 attributes",
    );
}

#[test]
fn each_chassis_has_its_hp_and_the_adept_a_d8() {
    for (chassis, hp) in [("heavy", 21), ("striker", 15), ("specialist", 15), ("adept", 15), ("survivor", 18)]
    {
        after(&format!("add Vex chassis={chassis} level=2\n? Vex hp = {hp}"));
    }
}

#[test]
fn xp_and_milestones_bring_levels_up_to_30() {
    after(
        "add Vex\nxp 299\n? Vex level = 1\nxp Vex 601\n? Vex level = 3\n? Vex hp = 24\n? Vex cp = 40
         add Syn species=synthetic\nxp Syn 355000\n? Syn level = 20\n? Syn cp = 205
         *10 level-up Syn\n? Syn level = 30\n! level-up Syn # there is no higher",
    );
}

#[test]
fn free_picks_go_before_character_points_and_scores_stop_at_20() {
    after(
        "add Vex species=xylar chassis=heavy level=4 might=17 skills=athletics\n? Vex cp = 45
         improve Vex stealth\n*2 improve Vex might\n? Vex cp = 45
         improve Vex might\n! improve Vex might # can go no higher\nimprove Vex arcana\nimprove Vex arcana\n? Vex cp = 29
         ! improve Vex arcana # can go no higher\nset Vex cp 1\n! improve Vex science # costs 2 CP\nforce improve Vex science\n? Vex cp = 0",
    );
}

#[test]
fn many_trees_cost_more_and_a_deep_one_less() {
    after(
        "add Vex\nset Vex cp 200\nlearn Vex A tier=1 tree=One\nlearn Vex B tier=1 tree=Two\n? Vex cp = 190
         learn Vex C tier=1 tree=Three\n? Vex cp = 184\nlearn Vex D tier=3 tree=One\nlearn Vex E tier=2 tree=one\n? Vex cp = 160
         learn Vex F tier=signature tree=One\nlearn Vex G tier=2 tree=One\n? Vex cp = 123
         learn Vex H tier=1 tree=One\n? Vex cp = 120",
    );
}

#[test]
fn armour_limits_agility_and_speed() {
    after(
        "add Vex chassis=heavy might=14 agility=20\nequip Vex light-armor\n? Vex dv = 16
         equip Vex medium-armor\n? Vex dv = 16\n? Vex speed = 25\n! equip Vex heavy-armor # needs Might 15
         set Vex might 15\nequip Vex heavy-armor-2\nequip Vex shield\n? Vex dv = 19\n? Vex speed = 20
         drop Vex shield\n? Vex dv = 18\nadd Mage chassis=adept\n! equip Mage medium-armor # not trained for medium armour",
    );
}

#[test]
fn buying_takes_credits_and_loads_have_a_limit() {
    after(
        "add Vex\nbuy Vex sword\n? Vex credits = 20\n? Vex sword = 1\n! buy Vex stim # costs 40 credits\n! credits Vex -21 # costs 21 credits\n! give Vex sword 37 # can bear 150\ngive Vex sword 36",
    );
}

#[test]
fn an_augment_costs_its_tier_in_humanity() {
    after(
        "add Vex\nequip Vex dermal-plating\n? Vex humanity = 7\n? Vex dv = 11\n? Vex deception = -1\n? Vex intimidation = 0
         equip Vex war-cortex\n? Vex humanity = 2\n? Vex deception = -3\n! equip Vex piston-arms # costs 4 Humanity
         unequip Vex war-cortex\n? Vex humanity = 2",
    );
}

#[test]
fn lost_humanity_takes_the_highest_spells() {
    after(
        "add Vex\nlearn Vex Nova spell=9\nlearn Vex Spark spell=0\ncast Nova at Vex\nequip Vex optic-implant\n! cast Nova at Vex # spells up to level 8
         set Vex humanity 1\ncast Spark at Vex\nset Vex humanity 0\n! cast Spark at Vex # leaves Vex no spells",
    );
}

#[test]
fn a_spell_is_saved_against_for_half() {
    let mut campaign = duel(
        "set Vex chassis adept\nset Vex wisdom 16\n? Vex spell-dc = 14
         learn Vex Gust spell=1 effect=will dice=2d6 actions=1 uses=2 inflicts=Prone",
    );
    assert_chance(&campaign, "cast Gust at Raider", "unsaved", 0.65);
    campaign.play("! cast Gust at Raider cover=half # makes no attack roll");
    campaign.play(
        "cast Gust at Raider @ 14 3 4\n? Raider hp = 37\n? Raider conditions = none
         cast Gust at Raider @ 13 3 4\n? Raider hp = 30\n? Raider conditions = Prone\n! cast Gust at Raider # no use of Gust left
         end\nrest short\n! cast Gust at Raider # until a long rest\nrest long\ncast Gust at Raider",
    );
}

#[test]
fn a_spell_attack_adds_the_casting_modifier_and_no_damage() {
    duel(
        "set Vex chassis adept\nset Vex intellect 14\nlearn Vex Dart spell=0 effect=attack dice=1d6 bonus=1 actions=2
         cast Dart at Raider @ 6 4\n? total = 12\n? Raider hp = 36\n? Vex actions = 1",
    );
}

#[test]
fn threat_levels_are_set_against_the_budget() {
    let mut campaign = after(
        "add Hero level=7 count=4\nadd Boss npc threat=5\n? Boss hp = 90\n? Boss dv = 17\n? Boss attack = 7
         ? difficulty = trivial\nadd Mook npc threat=3 count=2\n? difficulty = easy\nadd More npc threat=3\n? difficulty = medium",
    );
    assert_says(&mut campaign, "encounter", "easy 11.2, medium 16.8, hard 22.4, deadly 28, lethal 42");
}

#[test]
fn a_threat_level_makes_a_foe_whose_level_is_not_the_partys() {
    let mut campaign = after("add Vex level=5\nadd Thug threat=2\n? Thug npc = yes\n? Thug credits = 0");
    assert_says(&mut campaign, "encounter", "levels come to 5.");
    assert_says(&mut campaign, "encounter", "threat comes to 2: easy");
}
