//! Abilities, traits and milestones in play. The figures are worked out from the book.

use itertools::Itertools;

use super::{after, assert_says};
use crate::campaign::testing::TestCampaign;

/// Vex has +3 in everything, 100 HP and these entries, and it is Vex's turn. Nobody else has a modifier.
#[track_caller]
fn with(level: i32, weapon: &str, entries: &[&str], script: &str) -> TestCampaign {
    let scores =
        ["might", "agility", "endurance", "intellect", "wisdom", "presence"].map(|it| format!("{it}=16"));
    // With no points to pay, no milestone comes.
    let taken = entries.iter().map(|entry| format!("force take Vex {entry}")).join("\n");
    let armed = if weapon.is_empty() { String::new() } else { format!("equip Vex {weapon}") };
    after(&format!(
        "add Vex level={level} max-hp=100 {}\nset Vex cp 0\n{armed}\n{taken}\nadd Ann max-hp=100
         add Foe npc dv=12 max-hp=100\nadd Mook npc dv=12 max-hp=5\nequip Foe club\nfight Vex Ann Foe Mook\n{script}",
        scores.join(" ")
    ))
}

#[test]
fn power_strike_adds_a_die_once_a_turn_and_armor_mastery_takes_two_off() {
    with(
        1,
        "sword",
        &["\"Power Strike\"", "\"Armor Mastery\""],
        "attack Foe @ 10 4 2\n? Foe hp = 91\nattack Foe @ 15 4\n? Foe hp = 84
         damage Vex 5\n? Vex hp = 97\ndamage Vex 5 type=fire\n? Vex hp = 92",
    );
}

#[test]
fn extra_attack_makes_two_at_each_penalty_and_does_not_stack() {
    let both = ["\"Extra Attack\"", "\"Extra Attack (Ranged)\""];
    with(
        1,
        "sword",
        &both,
        "attack Foe @ 2 2\n? total = 7\nattack Foe @ 2 2\n? total = 4\n? Vex actions = 1",
    );
    with(1, "9mm", &both, "attack Foe @ 2 3\n? total = 8");
}

#[test]
fn triple_criticals_do_not_stack() {
    with(
        5,
        "sword",
        &["\"Devastating Critical\"", "\"Savage Critical\""],
        "rule critical dice\nattack Foe @ 20 1 1 1\n? Foe hp = 94",
    );
}

#[test]
fn one_stance_replaces_another() {
    let mut campaign = with(
        1,
        "sword",
        &[],
        "force take Vex \"Combat Stance\"\nuse Defensive\n? Vex dv = 15\nuse Aggressive\n? Vex dv = 12",
    );
    campaign.play("attack Foe @ 10 4\n? Foe hp = 91");
}

#[test]
fn rage_lasts_a_minute_and_cleave_follows_a_kill() {
    with(
        1,
        "sword",
        &["Rage", "Cleave"],
        "use Rage\nattack Mook @ 10 4 10 1\n? Mook status = dead\n? Foe hp = 94
         damage Vex 9\n? Vex hp = 96\nend\npass 2 minutes\ndamage Vex 9\n? Vex hp = 87",
    );
}

#[test]
fn unbreakable_leaves_one_hp_and_twice_the_level() {
    with(
        10,
        "",
        &["Unbreakable"],
        "trigger Vex Unbreakable always\ndamage Vex 150\n? Vex hp = 1\n? Vex temp-hp = 20",
    );
}

#[test]
fn a_shooters_abilities_bear_only_on_shots() {
    let entries = ["\"Lethal Precision\"", "\"Steady Aim\"", "\"Called Shot\"", "\"Dead Eye\""];
    with(1, "9mm", &entries,
        "use \"Steady Aim\"\nattack Foe @ 2 10 4\n? Foe hp = 93\n*4 next
         use Head at Foe @ 12 4 1 1\n? total = 12\n? Foe hp = 84\n*4 next\nuse \"Dead Eye\" at Foe @ 10 4\n? Foe hp = 70");
    with(1, "sword", &entries, "attack Foe @ 10 4\n? Foe hp = 93\n! use Head at Foe # works only if");
}

#[test]
fn sneak_attack_grows_with_the_tree_up_to_a_cap() {
    let mut campaign = after(
        "add Vex level=5\nadd Foe npc dv=5 max-hp=100\nequip Vex club\nrule critical dice\nset Vex cp 200
         take Vex \"Sneak Attack\"\ntake Vex Locksmith\ntake Vex \"Deep Cover\"\ntake Vex \"Security Bypass\"\ntake Vex \"Turn Asset\"
         attack Foe by=Vex @ 10 1\n? Foe hp = 99\nattack Foe advantage by=Vex @ 10 10 1 1 1 1\n? Foe hp = 95",
    );
    // 34 CP so far, and then 14, 8, 8 and 12 more. Level 6 allows 5 dice.
    campaign.play(
        "set Vex level 6\ntake Vex Evasion\ntake Vex Contingency\ntake Vex Counter-Intelligence\ntake Vex \"Master of Faces\"
         attack Foe flanking by=Vex @ 20 1 1 1 1 1 1 1 1 1 1 1 1\n? Foe hp = 83",
    );
}

#[test]
fn an_assessed_target_is_easier_for_all_and_can_be_exploited() {
    with(
        1,
        "sword",
        &["\"Assess Target\"", "\"Intel Dice\"", "\"Exploit Weakness\"", "\"Coordinated Exploit\""],
        "trigger Vex \"Exploit Weakness: Undermine Defense\" always\nuse Assess at Foe
         attack Foe @ 5 4 2\n? total = 12\n? Foe hp = 91\n? Foe dv = 10\nnext\nattack Foe @ 2\n? total = 5",
    );
}

#[test]
fn a_coordinated_strike_helps_one_attack_of_an_allys() {
    with(
        1,
        "sword",
        &["\"Coordinated Strike\""],
        "attack Foe @ 10 1\nattack Foe @ 2\nnext\nattack Foe @ 2 3\n? total = 5\nattack Foe @ 2\n? total = 1",
    );
}

#[test]
fn focus_raises_psi_strike_until_the_backlash() {
    // Might 16 puts the threshold at 13. Each strike adds 1 Focus after its damage.
    let strike = |faces: &str| format!("use \"Psi Strike\" at Foe @ {faces}\n*4 next");
    let mut campaign = with(
        5,
        "",
        &["\"Psionic Awakening\" telepathy telekinesis", "\"Psi Strike\""],
        "trigger Vex \"Psionic Awakening: Telepathy\" never\ntrigger Vex \"Psionic Awakening: Telekinesis\" never",
    );
    campaign.play(&format!("{}\n? Foe hp = 95", strike("10 1 1")));
    (0..3).for_each(|_| campaign.play(&strike("2")));
    campaign.play(&format!("{}\n? Foe hp = 88", strike("10 1 1")));
    (0..2).for_each(|_| campaign.play(&strike("2")));
    campaign.play(&format!("? Vex hp = 100\n{}\n? Foe hp = 79\n? Vex hp = 98", strike("10 1 1 2")));
    (0..4).for_each(|_| campaign.play(&strike("2 1")));
    campaign.play("use \"Psi Strike\" at Foe @ 2 1 2 2 2\n? Vex hp = 87\n? Vex conditions = Stunned");
    assert_says(&mut campaign, "sheet Vex", "Focus 0 of 13");
}

#[test]
fn a_short_rest_gives_a_slot_or_with_arcane_recovery_half_the_level() {
    let spent = "end\nset Vex slots.1 0\nset Vex slots.2 0\nrest short";
    with(5, "", &["\"Spell Slots (Expanded)\""], &format!("{spent}\n? Vex slots.2 = 1\n? Vex slots.1 = 0"));
    with(
        5,
        "",
        &["\"Spell Slots (Expanded)\"", "\"Arcane Recovery\""],
        &format!("{spent}\n? Vex slots.2 = 1\n? Vex slots.1 = 1"),
    );
}

#[test]
fn a_drone_has_its_upgrades() {
    with(
        2,
        "",
        &["\"Drone Companion\"", "\"Modular Upgrades\" armor", "\"Advanced Drone\""],
        "use Deploy\n? \"Drone 1\" hp = 38\n? \"Drone 1\" dv = 18",
    );
}

#[test]
fn a_leader_helps_allies() {
    with(2, "", &["\"Commanding Presence\"", "Inspire", "\"Hold the Line\""],
        "use Inspire\n? Ann temp-hp = 5\nuse \"Commanding Presence\" at Ann\nsave Ann will vs 10 @ 10 3\n? total = 13
         save Ann will vs 10 @ 10\n? total = 10\ntrigger Vex Hold always\ndamage Ann 150\n? Ann hp = 1");
}

#[test]
fn improvised_weapons_grow_and_spend_salvage_dice() {
    let mut campaign = with(
        1,
        "crowbar",
        &["\"Improvised Arsenal\"", "\"Salvage Dice\"", "\"Scrapyard Strike\""],
        "trigger Vex \"Scrapyard Strike: Blinding Throw\" always\nattack Foe @ 10 8 6 2\n? Foe hp = 83\n? Foe conditions = Blinded",
    );
    assert_says(&mut campaign, "sheet Vex", "Salvage Dice 4 of 5");
}

#[test]
fn field_medic_takes_its_upgrades() {
    with(
        5,
        "",
        &["\"Field Medic\"", "\"Rapid Suture\"", "\"Mass Triage\"", "\"Battlefield Surgeon\""],
        "damage Vex Ann 50\nuse \"Field Medic\" at Vex Ann @ 1 2 3\n? Vex hp = 59\n? Ann hp = 59
         use \"Battlefield Surgeon\" at Ann @ 1 1 1\n? Ann hp = 65\n? Vex actions = 2
         use \"Field Medic\" at Ann\n! use \"Field Medic\" at Ann # no use of Field Medic left",
    );
}

#[test]
fn mutations_give_claws_and_a_shell_and_feral_evolution_a_larger_die() {
    with(5, "", &["Mutations predator carapace venomous", "\"Feral Evolution\""],
        "? Vex dv = 16\n! attack Foe @ 10 9 # 8\nuse Feral\n? Vex temp-hp = 8\n? Vex dv = 18\nattack Foe @ 10 10\n? Foe hp = 87
         end\npass 2 minutes\n? Vex exhaustion = 1");
}

#[test]
fn adaptive_response_works_once_for_each_type() {
    with(
        1,
        "",
        &["\"Adaptive Response\""],
        "damage Vex 10 type=fire\n? Vex hp = 90\ndamage Vex 10 type=fire\n? Vex hp = 85
         *8 next\n*2 damage Vex 10 type=fire\n? Vex hp = 65",
    );
}

#[test]
fn magic_does_not_heal_a_synthetic_and_medicine_does() {
    let mut campaign =
        with(5, "", &["\"Channel Energy\"", "\"Field Medic\""], "set Ann species synthetic\ndamage Ann 50");
    assert_says(&mut campaign, "use Heal at Ann", "cannot be healed");
    campaign.play("? Ann hp = 50\nuse \"Field Medic\" at Ann @ 1 1\n? Ann hp = 55\nuse Radiant at Foe @ 8 8\n? Foe hp = 84");
}

#[test]
fn a_circumstance_counts_when_it_is_named_and_is_suggested_when_it_is_not() {
    let mut campaign =
        after("add Rex species=neo-bestial subtype=canine background=plague-survivor\ntake Rex Locksmith");
    assert_says(&mut campaign, "check Rex perception vs 10 @ 5", "for=smell");
    assert_says(&mut campaign, "save Rex fortitude vs 10 @ 5", "against=");
    assert!(!campaign.said("check Rex athletics vs 10 @ 5").contains("for="));
    campaign.play(
        "check Rex perception vs 10 for=smell @ 5 15\n? total = 15\ncheck Rex sleight-of-hand vs 10 for=locks @ 5\n? total = 10
         save Rex fortitude vs 10 against=poison @ 5 15\n? total = 17",
    );
}

#[test]
fn a_backgrounds_later_traits_come_with_their_levels() {
    after(
        "add Kira background=plague-survivor level=10 max-hp=50\ndamage Kira 10 type=poison\n? Kira hp = 40
         level-up Kira\ndamage Kira 10 type=poison\n? Kira hp = 35\nset Kira level 10\ndamage Kira 10 type=poison\n? Kira hp = 25",
    );
}

#[test]
fn lost_humanity_counts_down_from_the_casters_own_slots() {
    let mut campaign =
        with(10, "", &["\"5th-Level Spell Access\"", "Fireball", "Light"], "? Vex spell-level = 5");
    campaign.play(
        "set Vex humanity 7
? Vex spell-level = 2
? Vex slots.2 = 3
? Vex slots.3 = 0
         ! use Fireball at Foe # no spell of level 3
use Light
set Vex humanity 4
! use Light # no spell of level 0",
    );
}

#[test]
fn the_books_casters_do_not_use_presence() {
    after(
        "add Cy chassis=adept presence=18
? Cy spell-dc = 15
take Cy Cantrips
? Cy spell-dc = 11",
    );
}
