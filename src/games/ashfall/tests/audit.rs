//! Conditions and Burnout, as the book has them under `rule book yes`.

use super::{after, assert_chance, assert_says, duel};
use crate::campaign::testing::TestCampaign;

#[track_caller]
fn by_the_book(script: &str) -> TestCampaign {
    duel(&format!("rule book yes\n{script}"))
}

#[test]
fn the_dying_are_unconscious() {
    by_the_book("add Ann\ndamage Ann 12\nattack Ann by=Raider @ 2 15\n? Ann death-failures = 2");
}

#[test]
fn wounds_hinder_until_they_are_dressed() {
    by_the_book(
        "end\ncondition Vex Wounded\ncheck Vex might vs 15 @ 18 2\n? outcome = failure
        rest short Vex @ 15\n? Vex attack = 5",
    );
}

#[test]
fn a_healing_spell_stops_bleeding() {
    let mut game = by_the_book("feature Mend spell=0 [Use(does: [Heal(1)])]\ngrant Vex Mend\nbleed Vex");
    assert_says(&mut game, "use Mend", "no longer Bleeding");
}

#[test]
fn exhaustion_bars_temporary_hp_and_lessens_healing() {
    by_the_book(
        "set Vex max-hp 40\nexhaust Vex levels=3\ntemp-hp Vex 5\n? Vex temp-hp = 0
        exhaust Vex\nset Vex hp 1\nheal Vex 8\n? Vex hp = 7",
    );
}

#[test]
fn burning_is_saved_against_as_the_turn_ends() {
    let mut game = by_the_book("condition Raider Burning\nnext @ 3\n? Raider hp = 37");
    assert_says(&mut game, "next @ 13", "no longer Burning");
}

#[test]
fn the_confused_roll_for_their_turn() {
    by_the_book(
        "condition Raider Confused\nnext @ 3 15\n? Vex hp = 11\n? Raider actions = 0\nnext
        next @ 4\n? Raider actions = 3",
    );
}

#[test]
fn only_magic_and_force_touch_the_incorporeal() {
    by_the_book(
        "condition Raider Incorporeal\ndamage Raider 5\ndamage Raider 3 type=force
        ? Raider hp = 37",
    );
}

#[test]
fn the_buried_are_crushed_until_they_dig_out() {
    let game = by_the_book("condition Raider Buried");
    assert_chance(&game, "attack Raider", "hit", 0.91);
    let mut game = by_the_book("condition Raider Buried\nnext @ 4\n? Raider hp = 36");
    assert_says(&mut game, r#"use "Dig Out" @ 15"#, "no longer Buried");
}

#[test]
fn suffocating_gets_harder_with_each_failure() {
    let mut game = by_the_book(
        "condition Raider Suffocating\nnext @ 5 3\n? Raider hp = 37\nnext\nnext @ 11 1
        ? Raider hp = 36\nnext",
    );
    assert_says(&mut game, "next @ 13 1", "is Unconscious");
}

#[test]
fn the_drowning_take_damage_and_cannot_act() {
    by_the_book("condition Raider Drowning\nnext @ 3 4\n? Raider hp = 33");
}

#[test]
fn a_charm_ends_with_harm() {
    let mut game = by_the_book(
        "feature Woo [Use(range: 5, does: [Inflict(\"Charmed\", Cleared)])]\ngrant Vex Woo
        use Woo at Raider",
    );
    assert_says(&mut game, "attack Raider @ 15 1", "no longer Charmed");
}

#[test]
fn a_first_point_of_burnout_weakens_one_spell() {
    by_the_book(
        "feature Zap spell=0 [Use(actions: 0, range: 30, dc: 12, does: [Will(fail: [Damage(1, \"fire\")])])]
        feature Strain [Use(actions: 0, does: [Gain(\"burnout\", 1)])]\ngrant Vex Zap
        grant Vex Strain\nuse Strain\nuse Zap at Raider @ 10\n? Raider hp = 40
        use Zap at Raider @ 10\n? Raider hp = 39",
    );
}

#[test]
fn a_bad_overcast_rolls_a_twilight_event() {
    by_the_book(
        "feature Zap spell=1 [Slots(Full, 1), Use(does: [Heal(1)])]\ngrant Vex Zap
        set Vex slots.1 0\nuse Zap overcast @ 1 3 2 2\n? Vex hp = 8",
    );
}

#[test]
fn without_the_rule_a_typed_condition_stays_a_reminder() {
    duel("condition Raider Incorporeal\ndamage Raider 5\n? Raider hp = 35");
}

#[test]
fn both_sides_of_a_contest_take_modifiers() {
    after(
        "add A\nadd B\ncontest A might B might their-bonus=3 their-advantage @ 12 2 10
        ? outcome = failure",
    );
}
