//! Positions in which the right move is plain from the rules.

use super::{after, assert_has};

#[track_caller]
fn assert_proposes(script: &str, line: &str) {
    assert_has(after(script).said("propose"), &format!("\n  {line}"));
}

/// Plate rates 9 at least, and these revolvers pierce 7.
#[test]
fn a_gun_is_not_fired_at_armour_that_it_cannot_pierce() {
    let script = "hero Snikkit\nfoe Knight\nfoe Militia\nset Knight hp 1\nfight Snikkit Knight Militia";
    assert_proposes(script, "attack Militia with revolver");
}

/// Two d12 beat 6 three times in four, and 7 pierces any roll of a bare 2d6.
#[test]
fn the_reason_gives_the_rules_own_odds() {
    let script = "hero Snikkit\nfoe Militia\nset Militia hp 1\nfight Snikkit Militia";
    assert_has(after(script).said("propose"), "Snikkit shoots Militia with revolver: 75% to drop them");
}

#[test]
fn fire_is_the_answer_to_plate() {
    assert_proposes("hero Vashti\nequip Vashti dagger\nfoe Knight\nfight Vashti Knight", "cast Knight");
}

/// Neither a rifle nor Brawn 3 gets through plate, but each miss of a mace takes a point off it.
#[test]
fn a_useless_rifle_is_changed_for_a_mace() {
    let mut campaign = after("hero Durgan\nfoe Knight\nset Knight brawn 1\nfight Durgan Knight");
    assert_has(campaign.said("propose"), "equip Durgan mace");
    campaign.play("auto\n? Knight armor = 8\nnext\nauto\n? Knight armor = 7");
}

#[test]
fn both_revolvers_are_fired_in_one_turn() {
    let told =
        after("hero Snikkit\nfoe Militia\nset Militia max-hp 9\nheal Militia 9\nfight Snikkit Militia")
            .said("auto");
    assert_eq!(told.matches("jams the revolver").count(), 2, "{told}");
}

#[test]
fn a_jam_is_cleared_unless_the_dice_cannot_do_it() {
    let jammed = |craft| {
        format!(
            "add Ann craft={craft} senses=5 brawn=1\nequip Ann rifle\nset Ann jammed rifle\nfoe Militia\nfight Ann Militia"
        )
    };
    assert_proposes(&jammed(5), "unjam rifle");
    assert_proposes(&jammed(2), "attack Militia with fists");
}

#[test]
fn a_friend_who_would_bleed_to_0_hp_is_bandaged() {
    let script = "hero Durgan\nhero Gorza\nfoe Soldier\nset Gorza hp 1\nset Gorza bleeding yes\nfight Durgan Gorza Soldier";
    assert_proposes(script, "aid Gorza");
}

#[test]
fn a_foe_who_will_bleed_to_death_is_left_to_it() {
    let script = "hero Gorza\nfoe Wizard\nfoe Soldier\nset Wizard hp 1\nset Wizard bleeding yes\nfight Gorza Wizard Soldier";
    assert_proposes(script, "attack Soldier");
}

#[test]
fn a_charge_takes_those_with_most_to_lose() {
    let script =
        "hero Durgan\nplant @10,10\nfoe Imp\nfoe Knight\nfoe Soldier\nfight Durgan Imp Knight Soldier";
    assert_proposes(script, "detonate Knight Soldier");
}

#[test]
fn the_dying_check_spirit_in_the_partys_turn_or_when_all_are_down() {
    let script = "hero Gorza\nhero Vashti\nfoe Knight\nfight Knight Gorza Vashti\ndamage Vashti 9";
    assert_proposes(script, "attack Gorza");
    assert_proposes(&format!("{script}\nnext"), "survive Vashti");
    assert_proposes(&format!("{script}\ndamage Gorza 10"), "survive Gorza");
}

#[test]
fn the_players_chances_are_those_of_the_rules() {
    use crate::engine::{Game, Name};
    let script = "hero Gorza\nhero Snikkit\nhero Durgan\nfoe Soldier\nfoe Goblin\ncondition Soldier Prone\ncondition Gorza Frightened";
    for ties in ["fail", "succeed"] {
        let script = format!("{script}\nrule ties {ties}");
        let (campaign, game) = (after(&script), super::Table::after(&script).game);
        for (by, target) in itertools::iproduct!(["Gorza", "Snikkit", "Durgan"], ["Soldier", "Goblin"]) {
            let [one, other] = [by, target].map(|name| game.roster().named(&Name::ours(name)).unwrap());
            let found = game.chance_to_hit(one, other, one.sheet.weapons().next().unwrap().1);
            super::assert_near(found, campaign.chance(&format!("attack {target} by={by}"), "hit"));
        }
    }
}
