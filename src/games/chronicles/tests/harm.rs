//! Armour, death, wounds and sleep.

use super::super::items::{ITEMS, Kind};
use super::{after, assert_has, assert_rule, pair};

const MAILED: &str = "equip Guard chainmail\n set Guard max-hp 200\n set Guard hp 100";

#[test]
fn r2_10_piercing_and_action_points_are_separate() {
    pair("fight\n damage Guard 5 pierce=3\n ? Ada ap = 4\n ? Guard hp = 21");
}

#[test]
fn r2_11_attacks_always_hit_and_armour_can_stop_them_whole() {
    let mut campaign = pair(MAILED);
    // 1d8+1 against 8: only an 8 gets through, for 1.
    let odds = campaign.odds("attack Guard");
    assert_eq!(odds.spreads[0].weights, [(0, 0.875), (1, 0.125)].into());
    campaign.play("set Guard hp 1");
    assert_eq!(campaign.chance("attack Guard", "fells"), 0.125);
    campaign.play("undo");
    campaign.play(
        "attack Guard @ 1\n ? Guard hp = 100
         set Ada melee 3\n attack Guard @ 8\n ? Guard hp = 96",
    );
}

#[test]
fn r2_12_the_starter_weapons_keep_the_printed_figures_and_cannot_overkill_alone() {
    let weapons =
        ITEMS.iter().filter(|(_, item)| !item.is_natural()).filter_map(|(name, item)| match &item.kind {
            Kind::Weapon(weapon) => Some((name.as_str(), &*weapon.actions)),
            _ => None,
        });
    let mut weapons: std::collections::BTreeMap<_, _> = weapons.collect();
    // The rules name cannons as a way to overkill.
    assert!(weapons.remove("siege-cannon").unwrap()[0].dice.odds().unwrap().max() >= 25);
    assert_eq!(weapons.len(), 12);
    assert_eq!(["short-sword", "longbow", "arquebus"].map(|name| weapons[name][0].pierce.get()), [1, 2, 3]);
    assert!(weapons["spear"][0].reach > weapons["longsword"][0].reach);
    assert!(weapons.values().copied().flatten().all(|strike| strike.dice.odds().unwrap().max() < 25));
}

#[test]
fn r2_15_piercing_above_the_class_never_raises_the_reduction() {
    after(
        "add Ada armor-class=3 reduction=4\n damage Ada 5 pierce=3\n ? Ada hp = 22
         damage Ada 5 pierce=4\n ? Ada hp = 20
         rule over-pierce smooth\n damage Ada 5 pierce=4\n ? Ada hp = 17
         rule over-pierce printed\n set Ada reduction 1\n damage Ada 5 pierce=4\n ? Ada hp = 13",
    );
}

#[test]
fn r2_16_chainmail_stops_4_of_a_longbow_8_of_a_short_sword_and_2_of_an_arquebus() {
    pair(MAILED).play(
        "equip Ada longbow\n give Ada arrow\n attack Guard @ 5 5\n ? Guard hp = 94
         attack Guard with short-sword @ 8\n ? Guard hp = 93
         equip Ada arquebus\n give Ada shot\n attack Guard @ 3 2 2\n ? Guard hp = 85
         set Guard reduction 7\n damage Guard 10 pierce=2\n ? Guard hp = 79",
    );
}

#[test]
fn r2_17_class_physical_and_magical_reduction_are_three_values() {
    pair(
        "equip Guard chainmail\n equip Guard warded-robe\n ? Guard armor-class = 2
         ? Guard reduction = 9\n ? Guard magic-reduction = 3
         damage Guard 10 magic pierce=9\n ? Guard hp = 18",
    );
}

#[test]
fn r2_18_a_mage_takes_3_more_from_a_damaging_spell() {
    after(
        "add Ada class=mage\n damage Ada 4 magic\n ? Ada hp = 18
         damage Ada 0 magic\n ? Ada hp = 18",
    );
}

#[test]
fn r2_19_a_shield_adds_a_class_and_only_the_heaviest_layer_burdens() {
    pair(
        "equip Ada chainmail\n equip Ada plate\n ? Ada max-stamina = 25\n ? Ada ranged = -1
         equip Ada tower-shield\n ? Ada armor-class = 4
         equip Ada halberd\n ? Ada armor-class = 3
         equip Ada mace\n new armor scales 4 1\n equip Ada scales\n ? Ada armor-class = 4",
    );
}

#[test]
fn r2_20_armour_caps_max_ap_whatever_its_source() {
    after(
        "add Ada class=artisan max-ap=10\n ? Ada max-ap = 14
         equip Ada gambeson\n ? Ada max-ap = 12
         equip Ada chainmail\n ? Ada max-ap = 10
         equip Ada plate\n ? Ada max-ap = 7
         ! set Ada max-ap 8 # cannot be above 7",
    );
}

#[test]
fn r2_21_advantage_is_one_piercing_and_does_not_stack() {
    pair(MAILED).play(
        "damage Guard 10 pierce=2 advantage disadvantage\n ? Guard hp = 94
         damage Guard 10 pierce=2 disadvantage\n ? Guard hp = 92
         damage Guard 10 magic advantage\n ? Guard hp = 82
         condition Guard lying\n lurk Ada\n attack Guard advantage @ 8\n ? Guard hp = 77",
    );
}

#[test]
fn r2_25_overkill_sums_one_teams_turn_and_destroys_armour() {
    pair(
        "add Bram\n fight\n damage Guard 13 magic\n next\n damage Guard 12 magic\n ? Guard hp = 0
         ? Guard status = dead\n ? Guard gambeson = 0
         undo\n next\n damage Guard 12 magic\n ? Guard status = down\n ? Guard gambeson = 1",
    );
}

#[test]
fn r2_26_down_at_0_dead_at_minus_the_maximum_awake_above_0() {
    let mut campaign = pair(
        "damage Ada 24 magic\n damage Ada 1 magic\n ? Ada status = down
         heal Ada 1\n ? Ada status = up
         damage Ada 24 magic\n damage Ada 1 magic\n ? Ada status = down
         damage Ada 1 magic\n ? Ada status = dead\n ? Ada gambeson = 1",
    );
    assert_rule(&mut campaign, "heal Ada 30", "cannot be reversed");
}

#[test]
fn r2_27_the_sleep_table_takes_the_last_row_that_is_met() {
    let campaign = pair("give Ada ration 4\n give Ada water 4\n set Ada max-hp 99\n set Ada hp 50");
    let means = [
        [-7.0, -2.5, -2.5, -2.5, -2.5],
        [0.0, 1.0, 1.0, 1.0, 1.0],
        [0.0, 3.0, 4.5, 4.5, 4.5],
        [0.0, 3.0, 8.0, 14.0, 14.0],
    ];
    for (meals, row) in means.iter().enumerate() {
        for (comfort, mean) in row.iter().enumerate() {
            let odds = campaign.odds(&format!("sleep Ada rations=4 water={meals} comfort={comfort}"));
            assert!((odds.spreads[0].mean() - mean).abs() < 1e-9, "{meals} at comfort {comfort}");
        }
    }
}

#[test]
fn r2_28_the_party_shares_its_kits_and_its_food() {
    let mut campaign = pair(
        "add Bram\n give Ada camping-pack\n give Ada sleeping-pack\n give Bram camping-pack
         ? comfort = 2
         give Bram cooking-pack\n ? comfort = 3
         give Ada ration 8\n give Bram water 9\n ? supplies = 4
         set Ada hp 1\n set Bram hp 20\n camp rations=3 @ 1 2 8 8\n ? Ada hp = 9\n ? Bram hp = 25
         ? supplies = 1\n ? day = 2",
    );
    assert_rule(&mut campaign, "camp rations=2", "takes 4 ration");
    campaign.play("camp\n camp @ 3 4\n ? Ada hp = 7\n ? Bram hp = 21");
}

#[test]
fn an_inn_feeds_its_guests_for_a_price() {
    let mut campaign = pair("set Ada hp 1");
    assert_rule(&mut campaign, "camp inn", "not 40 copper");
    campaign.play("earn Ada 1s\n camp inn @ 1 1\n ? Ada hp = 8\n ? Ada purse = 60 copper");
}

#[test]
fn r2_29_a_bandage_closes_one_physical_wound_for_no_more_than_it_dealt() {
    let mut campaign = pair(
        "damage Ada 5 magic\n damage Ada 2\n ? Ada wounds = 0
         damage Ada 4\n damage Ada 10\n ? Ada wounds = 2",
    );
    assert_rule(&mut campaign, "bandage Ada", "no bandage");
    campaign.play(
        "give Ada bandage 3\n bandage Ada @ 4\n ? Ada hp = 15
         bandage Ada @ 4\n ? Ada hp = 17",
    );
    assert_has(campaign.refusal("bandage Ada"), "no open wound");
}
