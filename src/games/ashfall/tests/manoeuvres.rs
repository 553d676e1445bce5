//! The manoeuvres and general reactions of the chapter Combat, on the duel of `effects.rs`.

use super::effects::{ROOM, assert_refused};
use super::{assert_chance, assert_says, duel};

#[test]
fn a_sweep_is_one_roll_with_one_modifier() {
    duel(
        "add Rat npc dv=13 max-hp=20
        use \"Sweeping Strike\" at Raider Rat @ 10 5 5\n? Raider hp = 32\n? Rat hp = 15
        ? Vex actions = 1\n? Vex attack = -1",
    );
    let mut game = duel(&format!("{ROOM}\nadd Rat npc\nput Rat B3"));
    assert_refused(&mut game, r#"use "Sweeping Strike" at Raider Rat"#, "not within 5 ft of another target");
}

#[test]
fn an_overrun_goes_through() {
    duel(&format!("{ROOM}\nuse Overrun at Raider @ 10 10\n? Vex at = E3"));
    duel(&format!("{ROOM}\nuse Overrun at Raider @ 5 10\n? Vex at = C3"));
    let mut game = duel("");
    assert_says(&mut game, "use Overrun at Raider @ 17 10", "is Prone");
}

#[test]
fn suppressive_fire_stops_whoever_moves() {
    duel(&format!(
        "{ROOM}\npaint wall E1:F2\npaint wall E4:F20\nequip Vex 9mm\nuse \"Suppressive Fire: Line\" at F3\nnext\n? Raider hp = 40
        move to F3 @ 7 4\n? Raider hp = 36\n? Raider at = E3"
    ));
    duel(
        "equip Vex 9mm\nuse \"Suppressive Fire: Cone\" at Raider\nnext\nmove 10 @ 7 4
        ? Raider hp = 36",
    );
}

#[test]
fn hiding_gives_one_attack_with_advantage() {
    let mut game = duel("use Hide @ 9");
    assert_chance(&game, "attack Raider", "hit", 0.7);
    game.play("use Hide @ 10");
    assert_chance(&game, "attack Raider", "hit", 0.91);
    assert_says(&mut game, "attack Raider @ 2 2", "no longer Hidden");
    let mut game = duel(&format!("{ROOM}\n"));
    assert_refused(&mut game, "use Hide", "in cover");
}

#[test]
fn a_search_finds_the_hidden() {
    let mut game = duel("use Hide @ 10\nnext");
    assert_says(&mut game, "use Search at Vex @ 15 3", "no longer Hidden");
}

#[test]
fn the_off_hand_has_no_modifier() {
    let mut game = duel("");
    assert_refused(&mut game, "use Off-Hand at Raider", "a second in the pack");
    game.play(
        "give Vex sword\nuse Off-Hand at Raider @ 8\n? Raider hp = 40\nnext\nnext
        use Off-Hand at Raider @ 9 5\n? Raider hp = 35",
    );
}

#[test]
fn called_shots_trade_accuracy() {
    duel("use Leg at Raider @ 10 1\n? Raider speed = 20");
    duel("use Vitals at Raider @ 11 2\n? Raider hp = 30");
    let mut game = duel("");
    assert_says(&mut game, "use Head at Raider @ 12 1 1 1 3", "is Dazed");
}

#[test]
fn a_grappler_drags_and_constricts() {
    let mut game =
        duel(&format!("{ROOM}\nuse Grapple at Raider @ 15 5\nuse Constrict at Raider\n? Raider hp = 36"));
    assert_says(&mut game, "move to C6", "1 Stride");
    game.play("? Vex actions = 0");
    assert_says(&mut game, "condition Vex Stunned", "no longer Grappled");
}

#[test]
fn a_failed_disarm_invites_a_blow() {
    duel("use Disarm at Raider @ 2 18 15\n? Vex hp = 11");
}

#[test]
fn brace_meets_a_charge() {
    duel(&format!(
        "{ROOM}\nequip Vex rebar-spear\ntrigger Vex Brace always\nput Raider J3\nnext
        move to E3 @ 10 1 2 20\n? Raider hp = 34"
    ));
    duel(
        "equip Vex rebar-spear\ntrigger Vex Brace always\nnext\nmove 15\n? Raider hp = 40
        move 20 @ 10 1 2 20\n? Raider hp = 34",
    );
}

#[test]
fn intercept_takes_the_attack() {
    duel(&format!(
        "{ROOM}\nadd Ann\nput Ann C4\ntrigger Vex Intercept always
        attack Ann by=Raider @ 15\n? Ann hp = 12\n? Vex hp = 11"
    ));
}

#[test]
fn a_dive_finds_cover_from_an_area() {
    duel("feature Boom [Use(range: 60, area: Burst(30), dc: 12, whom: Enemies, does: [Reflex(fail: [Damage(5, \"fire\")])])]
        grant Raider Boom\ntrigger Vex \"Dive for Cover\" always\nnext\nuse Boom at Vex @ 10
        ? Vex hp = 12");
    let mut game = duel(&format!("{ROOM}\nfeature Boom [Use(range: 60, area: Burst(30), dc: 12, whom: Enemies, does: [Reflex(fail: [Damage(5, \"fire\")])])]
        grant Raider Boom\ntrigger Vex \"Dive for Cover\" always\nput Raider R3
        paint heavy-cover D5:D8\nnext"));
    assert_says(&mut game, "force use Boom at G4 @ 10", "moves 10 ft");
}

#[test]
fn an_ally_smothers_the_flames() {
    let mut game = duel("condition Raider Burning");
    assert_says(&mut game, "use Tend at Raider", "no longer Burning");
}
