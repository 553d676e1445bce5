//! Places and moves that features make, on the duel of `effects.rs`. Vex is at C3 and the Raider at D3.

use super::effects::{ROOM, assert_refused, with};
use super::{assert_chance, assert_says};

#[test]
fn a_place_hides_and_slows_whoever_is_in_it() {
    let mut game = with(
        "[Use(actions: 0, range: 60, area: Burst(10), does: [Place(lasts: Fight, inside: [Can(Obscured), Can(OnDifficultGround)])])]",
        &format!("{ROOM}\nput Raider H3\nuse Gift at H3"),
    );
    // Two open squares, and two difficult ones.
    assert_says(&mut game, "move to G3", "30 ft");
    assert_chance(&game, "attack Raider", "hit", 0.49);
    game.play("dismiss Vex Gift");
    assert_chance(&game, "attack Raider", "hit", 0.7);
}

#[test]
fn difficult_ground_doubles_a_move_with_no_map() {
    with(
        "[Use(range: 60, area: Burst(10), does: [Place(lasts: Fight, inside: [Can(OnDifficultGround)])])]",
        "use Gift at Raider\nnext\nmove 30\n? Raider actions = 1",
    );
}

#[test]
fn a_trap_springs_once() {
    with(
        r#"[Use(range: 60, area: Cube(5), does: [Place(lasts: Cleared, once: true, moves: [Damage(6, "fire")])])]"#,
        &format!(
            "{ROOM}\nput Raider H3\nuse Gift at J3\nnext\n? Raider hp = 40\nmove to J3\n? Raider hp = 34
        move to K3\nmove to J3\n? Raider hp = 34"
        ),
    );
}

#[test]
fn entering_is_not_starting_or_moving_within() {
    with(
        r#"[Use(range: 60, area: Burst(5), does: [Place(lasts: Fight, enters: [Damage(1, "fire")], starts: [Damage(10, "fire")])])]"#,
        &format!(
            "{ROOM}\nput Raider H3\nuse Gift at H3\nnext\nmove to I3\n? Raider hp = 30\nmove to K3
        move to I3\n? Raider hp = 29"
        ),
    );
}

#[test]
fn a_charge_ends_beside_its_target() {
    with(
        "[Use(range: 35, does: [Close(30), Strike()])]",
        &format!("{ROOM}\nput Raider I3\nuse Gift at Raider @ 10 1\n? Raider hp = 36"),
    );
}

#[test]
fn a_blink_ends_beside_its_target() {
    with(
        "[Use(range: 35, does: [Blink(30), Strike()])]",
        &format!("{ROOM}\nput Raider I3\nuse Gift at Raider @ 10 1\n? Raider hp = 36"),
    );
}

#[test]
fn the_driven_off_go_a_full_stride() {
    let mut game = with(
        "[Use(range: 30, does: [Give(Fight, [Can(KeepsAway), On(TurnStarts, (does: [Compel(Flee), Actions(-1)]))])])]",
        &format!("{ROOM}\nuse Gift at Raider"),
    );
    assert_says(&mut game, "next", "moves 30 ft");
    game.play("? Raider actions = 2");
    assert_refused(&mut game, "move to D4", "cannot move nearer to Vex");
}

#[test]
fn a_ghost_passes_people_and_walls_and_stops_in_neither() {
    let mut game = with(
        r#"[Can(PassesWalls), Can(PassesCreatures), Can(NoProvoking), On(Crosses, (does: [Damage(2, "cold")]))]"#,
        &format!("{ROOM}\npaint wall E1:E20"),
    );
    assert_refused(&mut game, "move to E3", "cannot stand");
    game.play("put Raider D3\npaint wall D1:D2\npaint wall D4:D20");
    // The wall counts twice.
    assert_says(&mut game, "move to F3", "20 ft");
    game.play("? Raider hp = 38");
}

#[test]
fn fliers_and_swimmers_pay_nothing_for_their_ground() {
    let mut game = with("[Can(Swims)]", &format!("{ROOM}\nput Raider T20\npaint water D1:F20"));
    assert_says(&mut game, "move to F3", "15 ft");
    let mut game = with("[Can(Flies)]", &format!("{ROOM}\nput Raider T20\npaint pit D1:F20"));
    assert_says(&mut game, "move to G3", "20 ft");
}

#[test]
fn two_can_change_places() {
    with(
        "[Use(range: 5, whom: Others, does: [Swap])]",
        &format!("{ROOM}\nuse Gift at Raider\n? Vex at = D3\n? Raider at = C3"),
    );
}

#[test]
fn a_fall_can_be_softened_and_resisted() {
    with(
        r#"[Bonus("soft-fall", 20), If([With("fall")], [Resist("physical")])]"#,
        "fall Vex 30 @ 2 6\n? Vex hp = 9",
    );
}
