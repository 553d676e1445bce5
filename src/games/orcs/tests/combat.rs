//! Weapons, armour, guns, magic, explosives and trinkets.

use super::{TestCampaign, after, assert_has, assert_near, assert_rule, enter, order, overheard, shown};

/// A, whose turn it is, against Foe, who has 5 HP and d8 Agility.
fn duel(gear: &str) -> TestCampaign {
    after(&format!("add A brawn=4 craft=4 senses=4\nadd Foe npc brawn=5\n{gear}\nfight A Foe"))
}

/// The chance that the higher of two dice is exactly this.
fn higher_is(face: i32, sides: i32) -> f64 {
    f64::from(2 * face - 1) / f64::from(sides * sides)
}

#[test]
fn r08_brawn_strikes_senses_aims_and_agility_defends() {
    let mut campaign = after(
        "add A brawn=1 senses=5 agility=5\nadd Foe npc agility=2\n! attack Foe @ 5 1 1 1 # A d4 has no 5",
    );
    campaign.play("! attack Foe @ 4 1 7 1 # A d6 has no 7\nattack Foe @ 4 1 3 1\n? Foe hp = 2\nequip A revolver\nattack Foe @ 12 1 1 1\n? Foe hp = 1");
}

#[test]
fn r10_one_hand_deals_1_and_two_hands_deal_2() {
    let melee = [("axe", 4), ("mace", 4), ("greataxe", 3), ("maul", 3), ("chainsaw", 3)];
    for (weapon, left) in melee.into_iter().chain([("revolver", 4), ("rifle", 3), ("blunderbuss", 3)]) {
        duel(&format!("equip A {weapon}")).play(&format!("attack Foe @ 9 1 1 1\n? Foe hp = {left}"));
    }
}

#[test]
fn r11_equalling_the_armour_rating_is_a_miss() {
    for (weapon, rating) in [("axe", 9), ("revolver", 6), ("rifle", 8), ("blunderbuss", 10)] {
        let mut campaign = duel(&format!("equip A {weapon}\nequip Foe light-armor"));
        campaign.play(&format!("attack Foe @ 9 1 {} 1\n? Foe hp = 5\n? outcome = failure\nundo", rating - 2));
        campaign.play(&format!("attack Foe @ 9 1 {} 1\n? outcome = success", rating - 3));
    }
}

#[test]
fn r12_agility_is_rolled_afresh_for_each_attack_that_is_on_target() {
    let mut campaign = duel("equip A revolver\nequip A revolver");
    campaign.play("! attack Foe @ 7 1 # Too few dice\n! attack Foe @ 6 1 1 1 # 2 faces too many\nattack Foe @ 7 1 8 1\n? Foe hp = 5\nattack Foe @ 7 1 5 1\n? Foe hp = 4");
}

#[test]
fn r13_heavy_armour_stops_nearly_everything() {
    let hit = |gear: &str| duel(&format!("equip Foe heavy-armor\n{gear}")).chance("attack Foe", "hit");
    assert_near(hit("equip A revolver\nequip A hellflame-bullets"), 0.0);
    assert_near(hit("equip A rifle\nequip A hellflame-bullets"), 0.0);
    assert_near(hit("equip A blunderbuss"), 0.64 * 0.0625);
    assert_near(hit("set A brawn 3"), 0.0);
    assert_near(hit(""), 0.19 / 16.0);
    assert_near(hit("set A brawn 5"), (19.0 + 21.0 * 4.0 + 23.0 * 9.0) / (144.0 * 16.0));
}

#[test]
fn the_chances_to_hit_and_to_kill_are_exact() {
    let mut campaign = duel("equip A greataxe\nequip Foe light-armor");
    let ways = (1..=10).flat_map(|brawn| (1..=8).map(move |agility| (brawn, agility)));
    let hits = ways.filter(|(brawn, agility)| *brawn > agility + 2);
    let hit: f64 = hits.map(|(brawn, agility)| higher_is(brawn, 10) * higher_is(agility, 8)).sum();
    assert_near(campaign.chance("attack Foe", "hit"), hit);
    assert_near(campaign.chance("attack Foe", "kill"), 0.0);
    campaign.play("damage Foe 3");
    assert_near(campaign.chance("attack Foe", "kill"), hit);
}

#[test]
fn r14_a_shield_costs_a_level_after_the_cap() {
    let mut campaign = after(
        "add A agility=5\nequip A shield\n? A agility-now = 4\n? A armor = 2\n! equip A shield # one shield at most",
    );
    campaign.play("equip A medium-armor\n? A agility-now = 2\n? A armor = 6");
    campaign.play("equip A heavy-armor\n? A agility-now = 1\n? A armor = 10\n? A medium-armor = 1");
}

#[test]
fn r15_armour_caps_every_agility_check() {
    let mut campaign = after(
        "add A agility=5\nequip A medium-armor\n! check A agility vs 6 @ 9 1 # A d8 has no 9\ncheck A agility vs 6 @ 8 1",
    );
    campaign.play("equip A light-armor\ncheck A agility vs 6 @ 12 1\n! check A agility vs 6 buff=1 @ 13 1 # A d12 has no 13");
    campaign.play("stow A light-armor\ncheck A agility vs 6 buff=1 @ 20 1");
}

#[test]
fn r16_each_size_is_a_rung_and_the_smoke_cloak_one_more() {
    let sizes = [("subrace=ogrillon", 2, 6), ("", 6, 8), ("subrace=goblin", 8, 10), ("size=tiny", 10, 15)];
    for (options, rating, cloaked) in sizes {
        let mut campaign = after(&format!("add A senses=5\nequip A rifle\nadd Foe npc {options}"));
        campaign
            .play(&format!("attack Foe @ {rating} 1\nundo\nattack Foe @ {} 1 1 1\n? Foe hp = 1", rating + 1));
        campaign.play(&format!("equip Foe smoke-cloak\n? Foe aim-rating = {cloaked}"));
    }
}

#[test]
fn r17_every_shot_jams_the_gun_even_a_miss() {
    let mut campaign = duel("equip A revolver");
    campaign.play("attack Foe @ 1 1\n? A jammed = revolver\nnext\nnext\nstow A revolver\nequip A revolver");
    assert_rule(&mut campaign, "attack Foe", "revolver is jammed");
    campaign.play("unjam revolver @ 3 1\nattack Foe @ 1 1\nunjam revolver @ 3 1\n? A jammed = none");
}

#[test]
fn r18_a_failed_unjam_waits_for_the_next_turn() {
    let mut campaign = duel("equip A revolver");
    campaign.play("attack Foe @ 1 1\nunjam revolver @ 2 2\n? A jammed = revolver");
    assert_rule(&mut campaign, "unjam revolver", "try again next turn");
    campaign.play("next\nnext\nunjam revolver @ 3 1\nattack Foe");
    for (gun, rating) in [("rifle", 6), ("blunderbuss", 8)] {
        let mut campaign = duel(&format!("equip A {gun}"));
        campaign.play(&format!(
            "attack Foe @ 1 1\n! unjam {gun} # has used it\nnext\nnext\nunjam {gun} @ {rating} 1\n! unjam {gun} # has used it"
        ));
        campaign.play(&format!(
            "! attack Foe with fists # has acted\nnext\nnext\nunjam {gun} @ {} 1\n? A jammed = none",
            rating + 1
        ));
    }
}

#[test]
fn r19_a_mechanical_weapon_jams_after_a_hit_and_each_apart() {
    let mut campaign = duel("equip A saw-glove\nequip A saw-glove\nequip Foe medium-armor");
    campaign.play("attack Foe @ 1 1 1 1\n? Foe armor = 3\n? Foe bleeding = no\n? A jammed = none");
    campaign.play("attack Foe @ 9 1 1 1\n? Foe armor = 3\n? Foe bleeding = yes\n? A jammed = saw-glove 2");
    // The one that is clear cannot strike twice in place of the one that is jammed.
    campaign.play(
        "next @ 3 3\nnext\nattack Foe @ 1 1 1 1\n! attack Foe # is jammed\nunjam saw-glove @ 3 1\nattack Foe",
    );
}

#[test]
fn r20_fire_climbs_the_ladder() {
    let mut campaign =
        after("add Hex subrace=ondon arcane=5\nbuff Hex arcane 3\nadd Foe npc\nset Foe max-hp 9\nheal Foe 9");
    let ladder = [
        (2, 0),
        (3, 1),
        (6, 1),
        (7, 2),
        (8, 2),
        (9, 3),
        (10, 3),
        (11, 4),
        (15, 4),
        (16, 5),
        (30, 5),
        (31, 6),
    ];
    for (roll, damage) in ladder {
        campaign.play(&format!("cast Foe @ {roll} 1\n? Foe hp = {}\nundo", 9 - damage));
    }
}

#[test]
fn r21_fire_ignores_armour_and_is_cast_once_a_turn() {
    let mut campaign = duel("set A arcane 3\nequip Foe heavy-armor");
    assert_near(campaign.chance("cast Foe", "harm"), 1.0 - 4.0 / 64.0);
    campaign.play("cast Foe @ 7 1\n? Foe hp = 3");
    assert_rule(&mut campaign, "cast Foe", "one action");
}

#[test]
fn r23_the_orb_takes_1_from_magic_alone() {
    let mut campaign = duel("set A arcane 3\nequip Foe nullifying-orb");
    campaign.play("cast Foe @ 1 1\n? Foe hp = 5\nundo\ncast Foe @ 3 1\n? Foe hp = 5\nundo\ncast Foe @ 7 1\n? Foe hp = 4");
    campaign.play("damage Foe 2 magic\n? Foe hp = 3\ndamage Foe 2\n? Foe hp = 1");
}

#[test]
fn r26_bleeding_costs_a_point_before_the_brawn_check() {
    let mut campaign = duel("equip A axe\nequip A axe");
    campaign
        .play("attack Foe @ 9 1 1 1\nattack Foe @ 9 1 1 1\nnext @ 2 2\n? Foe hp = 2\n? Foe bleeding = yes");
    campaign.play(
        "next\nnext @ 3 1\n? Foe hp = 1\n? Foe bleeding = no\nnext\nset Foe bleeding yes\n! next @ 3 1 # rolls no dice\nnext",
    );
    campaign.play("? Foe status = dead\n? Foe bleeding = no\n? turn = A");
}

#[test]
fn r26_medical_help_is_craft_against_2_and_takes_the_turn() {
    let mut campaign = duel("");
    campaign.play(
        "! aid Foe # Nobody is bleeding\nset Foe bleeding yes\naid Foe @ 2 1\n? Foe bleeding = yes\n! aid Foe # has used it\n! attack Foe # has acted\nundo",
    );
    campaign.play("aid Foe @ 3 1\n? Foe bleeding = no\nend\nset A bleeding yes\naid A @ 1 1\naid A @ 3 1\n? A bleeding = no");
}

#[test]
fn r27_blunt_misses_wear_the_armour_and_then_the_shield() {
    let mut campaign =
        after("add A\nadd Foe npc agility=5\nequip A mace\nequip Foe light-armor\nequip Foe shield");
    campaign.play("attack Foe @ 8 1 1 1\n? Foe armor = 4\n*3 attack Foe @ 1 1 1 1\n? Foe armor = 1");
    campaign
        .play("stow Foe shield\n? Foe armor = 0\nequip Foe shield\n? Foe armor = 1\n*3 attack Foe @ 1 1 1 1");
    campaign.play("? Foe armor = 0\n? Foe agility-now = 4\nfight A Foe");
    assert_rule(&mut campaign, "repair Foe", "out of combat");
    campaign.play("end\nrest Foe\nrepair Foe @ 6 6\n? Foe armor = 0\nrepair Foe by=A @ 7 1\n? Foe armor = 4");
}

#[test]
fn r28_an_explosive_is_set_before_the_fight_and_triggered_at_any_time() {
    let mut campaign = duel("give A explosive 2\nplant @ 9 1\n? A explosive = 1");
    assert_rule(&mut campaign, "plant", "before the fight");
    campaign.play(
        "attack Foe @ 1 1 1 1\nnext\n! detonate A by=Foe # Foe has set no explosive\ndetonate Foe\n? Foe status = dead\n! detonate A # No explosive is set",
    );
}

#[test]
fn r29_a_failure_keeps_the_charge_and_the_blast_ignores_armour() {
    let mut campaign = after(
        "add A brawn=4 craft=4\nadd Foe npc brawn=5\nequip Foe heavy-armor\n! plant # Nobody carries an explosive\ngive A explosive",
    );
    campaign.play("plant @ 8 8\n? A explosive = 1\n! detonate Foe # No explosive is set");
    assert_rule(&mut campaign, "plant", "one try");
    campaign
        .play("new-scene\nplant @ 9 1\n? A explosive = 0\ndetonate Foe A\n? Foe status = dead\n? A hp = 3");
}

#[test]
fn r30_senses_sets_the_order_and_players_win_ties() {
    let mut campaign = after("add Foe npc\nadd A\nadd B\nadd Quick npc senses=5\nfight @ 5 1 5 1 5 1 12 1");
    assert_eq!(order(&campaign), ["Quick", "A", "B", "Foe"]);
    campaign.play("attack A\n? turn = Quick");
    assert_rule(&mut campaign, "attack A", "one action");
}

#[test]
fn r31_two_one_handed_weapons_attack_once_each() {
    let mut campaign = duel("equip A axe\nequip A revolver");
    assert_rule(&mut campaign, "equip A shield", "two hands");
    assert_rule(&mut campaign, "attack Foe with maul", "no maul in hand");
    campaign.play("attack Foe with revolver @ 1 1\nunjam revolver @ 3 3\n! attack Foe with revolver # has acted\nattack Foe @ 9 1 1 1");
    campaign.play("? Foe bleeding = yes\n! attack Foe # has acted\nequip A greataxe swap\n! attack Foe # has acted\n? A axe = 1");
    duel("equip A axe\nequip A shield")
        .play("attack Foe\n! attack Foe # has acted\n! attack Foe with fists # has acted\n! force attack Foe with shield # is no weapon");
}

#[test]
fn r32_an_unarmed_blow_is_a_plain_point() {
    let mut campaign = duel("equip Foe light-armor");
    campaign.play("attack Foe @ 1 1 1 1\n? Foe armor = 2\nundo\nattack Foe @ 9 1 1 1\n? Foe hp = 4\n? Foe bleeding = no");
}

#[test]
fn r33_the_quick_reloader_eases_any_unjam_and_nothing_else() {
    for (weapon, rating) in [("revolver", 0), ("chainsaw", 0), ("rifle", 2), ("blunderbuss", 6)] {
        let mut campaign = duel(&format!("equip A {weapon}\nequip A quick-reloader\nset A jammed {weapon}"));
        assert_near(campaign.chance("unjam", "success"), 1.0 - f64::from(rating * rating) / 100.0);
        campaign.play("unjam @ 9 9");
        assert_eq!(campaign.run("attack Foe").is_ok(), rating == 0, "{weapon}");
    }
    let campaign = after("add A craft=4\nequip A quick-reloader\ngive A explosive");
    assert_near(campaign.chance("plant", "success"), 0.36);
}

#[test]
fn r33_one_trinket_at_a_time() {
    let mut campaign = duel("equip A revolver\nequip A hellflame-bullets");
    campaign.play("attack Foe @ 9 1 6 1\n? Foe hp = 4\n? Foe bleeding = no\nundo\nequip A shrapnel-bullets");
    campaign.play("attack Foe @ 9 1 6 1\n? Foe hp = 5\nundo\nattack Foe @ 9 1 5 1\n? Foe bleeding = yes");
    campaign.play("undo\nattack Foe with fists @ 9 1 1 1\n? Foe bleeding = no");
}

#[test]
fn a_custom_trinket_has_the_effects_that_it_is_given() {
    let mut campaign =
        duel("trinket \"Tusk ring\" boost=brawn levels=2 armor=1 ward=2\nequip A \"tusk ring\"");
    campaign.play("? A brawn-now = 6\n? A max-hp = 8\n? A armor = 1\ndamage A 3 magic\n? A hp = 7");
    campaign.play("! trinket axe # called axe already\n! trinket Bead levels=2 # which attribute\ndrop A tusk\n? A brawn-now = 4");
}

#[test]
fn the_log_shows_the_arithmetic_and_the_meter_the_state() {
    let mut campaign = duel("equip A chainsaw\nequip A medium-armor\nset A armor 3\nequip Foe light-armor");
    let expected = [
        "A: attacks Foe with chainsaw",
        "Foe: Agility d8 [4 (2)] + 2 armour = 6",
        "A: Brawn d10 [9 (1)] vs 6: hit",
        "Foe: takes 2 from the chainsaw · HP 5 → 3",
        "Foe: starts bleeding",
        "A: jams the chainsaw",
    ];
    assert_eq!(campaign.said("attack Foe @ 9 1 4 2").lines().collect::<Vec<_>>(), expected);
    campaign.play("set A bleeding yes");
    for part in ["8 of 8  bleeding", "Armour 3 of 4 + Agility d8", "chainsaw jammed: Craft vs 2, free"] {
        assert_has(shown(&campaign), part);
    }
}

#[test]
fn the_players_read_their_own_defence_and_not_a_foes() {
    let mut campaign = duel("equip A light-armor\nequip Foe light-armor");
    let expected = [
        "A: attacks Foe with fists",
        "Foe: Agility d8 [4 (2)]",
        "A: Brawn d10 [9 (1)]: hit",
        "Foe: takes 1 from the fists",
    ];
    assert_eq!(overheard(&mut campaign, "attack Foe @ 9 1 4 2").lines().collect::<Vec<_>>(), expected);
    campaign.play("next");
    let heard = overheard(&mut campaign, "attack A @ 9 1 4 2");
    for part in ["+ 2 armour = 6", "vs 6: hit", "HP 8 → 7"] {
        assert_has(&heard, part);
    }
}

#[test]
fn the_recap_holds_kills_and_survivals_and_no_turns() {
    let mut campaign = duel("");
    campaign.play("next\ndamage A Foe 9\nsurvive A @ 8 8");
    let recap = campaign.said("recap");
    for part in ["is killed", "falls", "is out cold"] {
        assert_has(&recap, part);
    }
    assert!(!recap.contains("takes the turn"), "{recap}");
}

#[test]
fn every_ready_made_meter_fits_its_pane() {
    let mut campaign = after("hero Gorza Snikkit Ulmog Vashti Durgan\nfoe Slag\nfoe Wizard\nfoe Rival");
    campaign.play("equip Vashti saw-glove swap\nequip Vashti saw-glove swap\nequip Vashti smoke-cloak\nset Vashti falls 4\nfight");
    for _ in 0..8 {
        let lines = campaign.view().meter.lines;
        assert!(lines.len() <= 7 && lines.iter().all(|line| line.width() <= 46), "{}", shown(&campaign));
        campaign.play("next");
    }
}

#[test]
fn enter_offers_what_the_turn_has_left() {
    let mut campaign = duel("equip A revolver\nequip Foe rifle");
    let steps = [
        ("attack ...", "attack Foe @ 1 1"),
        ("unjam revolver", "unjam @ 1 1"),
        ("next", "next"),
        ("attack ...", "attack A @ 1 1"),
        ("next", "*2 next"),
        ("unjam rifle", "damage Foe 5"),
        ("end", "end"),
    ];
    for (offered, played) in steps {
        assert_eq!(enter(&campaign), offered, "before `{played}`");
        campaign.play(played);
    }
}
