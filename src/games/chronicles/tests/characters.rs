//! Classes, the skill tree, gear, coins and secrets.

use super::{after, assert_has, assert_rule, pair, pair_state, run};

#[test]
fn each_class_has_its_modifiers() {
    let classes = [
        ("soldier", "max-stamina = 52, max-hp = 30, melee = 1"),
        ("artisan", "max-ap = 8, reduction = 4, crafting = 1, max-stamina = 32"),
        ("ranger", "movement = 7, ranged = 1, ap-per-turn = 5, alchemy = 1, max-hp = 22"),
        ("mage", "spellcasting = 1, movement = 7, max-stamina = 48, magic-reduction = -3"),
        ("summoner", "summoning = 1, ap-per-turn = 5, max-hp = 18"),
    ];
    for (class, stats) in classes {
        let mut campaign = after(&format!("add Ada class={class}\nequip Ada gambeson"));
        stats.split(", ").for_each(|stat| campaign.play(&format!("? Ada {stat}")));
    }
}

#[test]
fn r2_36_a_column_takes_two_picks_and_the_second_costs_1_more() {
    let mut campaign = after("add Ada level=3\n ? Ada points = 9");
    assert_rule(&mut campaign, "skill Ada hardy", "needs a pick in column 1");
    campaign.play(
        "skill Ada tough\n ? Ada points = 8\n ? Ada hp = 28
         skill Ada brawler\n ? Ada points = 5
         skill Ada hardy\n ! skill Ada hardy # has hardy already",
    );
    assert_rule(&mut campaign, "skill Ada lumber", "two picks");
    campaign.play("skill Ada slayer\n ? Ada melee = 3");
    assert_rule(&mut campaign, "skill Ada adept", "costs 2, and Ada has 1 point");
    campaign.play(
        "level-up Ada\n ? Ada points = 4
         reassign Ada\n ? Ada points = 12\n ? Ada hp = 25",
    );
}

#[test]
fn r2_36_a_drawback_pays_and_class_points_keep_to_their_branch() {
    after(
        "add Ada\n skill Ada lumber\n ? Ada points = 5\n ? Ada movement = 5
         reassign Ada\n skill Ada tough\n skill Ada lumber\n ? Ada points = 3
         add Bram class=soldier\n skill Bram fleet\n ? Bram points = 1\n ? Bram class-points = 2
         skill Bram brawler\n ? Bram points = 1\n ? Bram class-points = 0",
    );
}

#[test]
fn the_tree_is_drawn_within_the_sheets_width() {
    let tree = after("hero Bram").said("tree Bram");
    assert_has(&tree, "might─┬● 1 tough");
    assert_has(&tree, "×+2 lumber");
    assert!(tree.lines().all(|line| line.chars().count() <= 70), "{tree}");
}

#[test]
fn r2_37_a_hundred_copper_make_a_silver_and_a_hundred_silver_a_gold() {
    let mut campaign = pair(
        "earn Ada 1g\n pay Ada 1 to=Guard\n ? Ada purse = 99 silver 99 copper
         earn Guard 99s99c\n ? Guard purse = 1 gold
         ! earn Ada 5x # must be coins such as\n ! earn Ada 999999g # below 100000 gold",
    );
    assert_rule(&mut campaign, "pay Ada 1g", "not 1 gold");
}

#[test]
fn r2_38_a_potion_costs_1_ap_from_a_quick_slot_and_4_from_the_backpack() {
    pair(
        "give Ada healing-draught 2\n set Ada hp 10\n fight\n use healing-draught @ 3
         ? Ada ap = 0\n ? Ada hp = 14
         next\n next\n do backpack item=healing-draught\n use healing-draught @ 1\n ? Ada ap = 0
         ? Ada hp = 16",
    );
}

#[test]
fn r2_38_there_are_8_general_slots_12_for_rations_and_two_special_packs() {
    let mut campaign =
        pair("give Ada ration 12\n give Ada ammo-pouch\n give Ada spice-pack\n give Ada arrow 40");
    assert!(!campaign.said("give Ada rope 8").contains("overloaded"));
    assert_has(campaign.said("give Ada water"), "overloaded by 1 slot");
    assert_has(campaign.said("sheet Ada"), "Ammunition 2/8");
    assert_rule(&mut campaign, "give Ada camping-pack", "2 special packs");
}

#[test]
fn crafting_and_alchemy_need_their_level_and_materials() {
    let mut campaign = pair("give Ada wood\n give Ada herbs 2\n give Ada water");
    assert_rule(&mut campaign, "craft Ada arrow", "needs crafting 1");
    campaign.play(
        "set Ada crafting 1\n craft Ada arrow\n ? Ada arrow = 10
         ! craft Ada arrow # takes 1 wood, and Ada has 0
         set Ada alchemy 1\n craft Ada healing-draught\n ? Ada herbs = 0",
    );
}

#[test]
fn a_secret_stays_with_the_player_when_the_character_dies() {
    let mut campaign = after(
        "add Ada\n ! discover Ada The well is a door # stays with a player, and Ada has none\n set Ada player Kim
         discover Ada The well is a door\n damage Ada 50\n remove Ada\n add Bram player=Kim",
    );
    assert_has(campaign.said("sheet Bram"), "The well is a door");
}

#[test]
fn the_gm_can_make_a_weapon_and_change_it_in_its_holders_hands() {
    pair(
        "new weapon flail 1d6 pierce=2\n equip Ada flail\n attack Guard @ 6\n ? Guard hp = 20
         new weapon Flail 2d6 action=whirl ap=4\n attack Guard with whirl @ 6 6\n ? Guard hp = 10
         attack Guard with flail @ 2\n ? Guard hp = 9",
    );
}

#[test]
fn every_ready_made_character_has_spent_their_points_and_fits_their_packs() {
    let mut campaign = after("hero Bram Vesna Wren Isaude Odo");
    for name in ["Bram", "Vesna", "Wren", "Isaude", "Odo"] {
        campaign.play(&format!("? {name} points = 0\n? {name} class-points = 0"));
        assert!(!campaign.said(&format!("give {name} rope")).contains("overloaded"), "{name}");
    }
}

/// Each figure is read ahead of the change, so that one which was kept would show.
#[test]
fn stats_follow_a_change_of_gear_or_class_and_its_undoing() {
    after(
        "add Ada\n ? Ada reduction = 0\n equip Ada chainmail\n ? Ada reduction = 6
         undo\n ? Ada reduction = 0\n redo\n ? Ada reduction = 6
         ? Ada armor-class = 2\n equip Ada tower-shield\n ? Ada armor-class = 3
         equip Ada longbow\n ? Ada armor-class = 2\n drop Ada longbow\n ? Ada armor-class = 3
         ? Ada max-stamina = 32\n set Ada class soldier\n ? Ada max-stamina = 44",
    );
}

#[test]
fn a_bow_is_the_readiest_weapon_until_its_last_arrow() {
    let mut game = pair_state("equip Ada longbow\n give Ada arrow 2");
    for (line, metres) in [("attack Guard by=Ada", 40), ("attack Guard by=Ada", 1), ("give Ada arrow", 40)] {
        run(&mut game, line);
        assert_eq!(game.roster.party().next().unwrap().sheet.weapon_range(), metres, "after {line}");
    }
}
