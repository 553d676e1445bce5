//! The words for endings, tables, scores and turning a blow, on the duel of `effects.rs`.

use super::effects::{assert_refused, with};
use super::{after, assert_chance, assert_says};
use crate::campaign::Content;
use jiff::Timestamp;

#[test]
fn until_ends_it_after_the_attack_that_it_helps() {
    let game = with(
        r#"[Use(actions: 0, does: [Inflict("Invisible", Minutes(1)), Give(Minutes(1), [Until(Attacks)])])]"#,
        "use Gift\nattack Raider @ 1 10 1\n? Raider hp = 36",
    );
    assert_chance(&game, "attack Raider", "hit", 0.55);
}

#[test]
fn until_ends_it_on_healing_and_not_before() {
    with(
        r#"[Use(range: 5, does: [Damage(5, "fire"), Give(Fight, [Bonus("dv", -2), Until(Healed)])])]"#,
        "use Gift at Raider\ndamage Raider 1\n? Raider dv = 10\nheal Raider 1
        ? Raider dv = 12",
    );
}

#[test]
fn a_rolled_time_is_rolled_once_and_runs_out() {
    with(
        r#"[Use(does: [Give(Rolled(1, 4), [Bonus("dv", 1)]), Give(Rolled(1, 4), [Bonus("dv", 2)])])]"#,
        "use Gift @ 2\nnext\nnext\n? Vex dv = 13\nnext\nnext\n? Vex dv = 10",
    );
}

#[test]
fn a_save_knows_its_margin_and_its_die() {
    with(
        r#"[Use(range: 5, dc: 15, does: [Will(fail: [If([FailedBy(5)], [Damage(2, "fire")]), If([Natural(1)], [Damage(4, "fire")])])])]"#,
        "use Gift at Raider @ 11\n? Raider hp = 40\nuse Gift at Raider @ 10\n? Raider hp = 38
        use Gift at Raider @ 1\n? Raider hp = 32",
    );
}

#[test]
fn a_table_gives_one_row_and_a_repeat_is_rolled() {
    with(
        r#"[Use(range: 5, does: [OneOf([Damage(1, "fire"), All([Times("1d4", [Damage(2, "fire")])])])])]"#,
        "use Gift at Raider @ 1\n? Raider hp = 39\nuse Gift at Raider @ 2 3\n? Raider hp = 33",
    );
}

#[test]
fn stacks_add_up_and_can_be_counted() {
    with(
        r#"[Use(range: 5, does: [Stack(LongRest, [Bonus("dv", -1)]), If([Target(Stacks("Gift", 3))], [Damage(7, "acid")])])]"#,
        "use Gift at Raider\nuse Gift at Raider\n? Raider dv = 10\n? Raider hp = 40
        use Gift at Raider\n? Raider hp = 33\nend\n? Raider dv = 9",
    );
}

#[test]
fn a_score_moves_every_figure_and_kills_at_nothing() {
    with(
        r#"[Bonus("might-score", 2), Base("agility-score", 14), Use(range: 5, does: [Stack(Fight, [Bonus("intellect-score", -5)])])]"#,
        "? Vex attack = 6\n? Vex dv = 12\nuse Gift at Raider\n? Raider status = up
        use Gift at Raider\n? Raider status = dead\nrevoke Vex Gift\n? Vex dv = 10",
    );
}

#[test]
fn what_is_given_can_resist_the_type_that_set_it_off() {
    with(
        r#"[On(Damaged, (uses: (1, Round), does: [Me([Give(Fight, [Resist("chosen")])])]))]"#,
        "damage Vex 2 type=cold\ndamage Vex 4 type=cold\n? Vex hp = 8\ndamage Vex 4 type=fire
        ? Vex hp = 4",
    );
}

#[test]
fn shares_of_damage_and_healing() {
    with(
        r#"[If([Type("radiant")], [Bonus("damage-taken", 50)]), Bonus("healing-taken", 50), Bonus("least-healing", 2)]"#,
        "damage Vex 7 type=radiant\n? Vex hp = 2\nheal Vex 4\n? Vex hp = 8\nheal Vex 1
        ? Vex hp = 10",
    );
}

#[test]
fn a_die_can_be_set_before_the_roll_or_after_it() {
    let mut game = with(
        r#"[Use(actions: 0, does: [Next(ThisTurn, [Shows("attacks", 15)])]), On(Fails("will"), (does: [Replace(18)]))]"#,
        "use Gift",
    );
    assert_chance(&game, "attack Raider", "hit", 1.0);
    game.play("attack Raider @ 1\n? Raider hp = 36\nsave Vex will vs 18 @ 2\n? outcome = success");
}

#[test]
fn an_attack_can_be_turned_on_its_maker() {
    with("[On(Attacked, (does: [Reflect]))]", "next\nattack Vex @ 15\n? Vex hp = 12\n? Raider hp = 39");
}

#[test]
fn a_feature_can_be_turned_on_its_maker() {
    with(
        "[On(Targeted, (does: [Reflect]))]",
        "feature Zap [Use(range: 30, does: [Damage(5, \"fire\")])]\ngrant Raider Zap\nnext
        use Zap at Vex\n? Vex hp = 12\n? Raider hp = 35",
    );
}

#[test]
fn the_swallowed_are_out_of_reach_until_they_cut_their_way_out() {
    let mut game = with(
        r#"[Use(range: 5, does: [Hold(dc: 20, conditions: ["Slowed"], with: [Can(Sheltered)])]), On(Damaged, (only: [Held, AtLeast("taken", 2)], does: [Cure(1, ["Slowed"])]))]"#,
        "add Ann\nuse Gift at Raider",
    );
    assert_refused(&mut game, "attack Raider by=Ann", "total cover");
    game.play("next\nattack Vex @ 19");
    assert_says(&mut game, "attack Vex @ 19", "no longer Slowed");
}

#[test]
fn the_dead_can_come_back() {
    with(
        r#"[On(Fallen, (does: [Me([Kill, Give(Rounds(1), [On(Ends, (does: [Revive("maxhp")]))])])]))]"#,
        "add Ann\ndamage Vex 12\n? Vex status = dead\nend\n? Vex hp = 12",
    );
}

#[test]
fn a_revival_can_have_a_time_limit() {
    let mut game = with(
        "[Use(range: 5, only: [Target(DeadFor(1))], does: [Revive(1)])]",
        "damage Raider 40\nend\npass 2 hours",
    );
    assert_refused(&mut game, "use Gift at Raider", "dead for at most 1 minute");
}

#[test]
fn dispelling_a_higher_spell_takes_a_check() {
    with(
        "[Use(range: 30, whom: Others, does: [Dispel(1)])]",
        "feature Ward spell=3 [Use(actions: 0, uses: (1, Long), does: [Give(Fight, [Bonus(\"dv\", 2)])])]
        grant Raider Ward\nuse Ward by=Raider\nuse Gift at Raider @ 12\n? Raider dv = 14
        use Gift at Raider @ 13\n? Raider dv = 12",
    );
}

#[test]
fn a_second_save_has_advantage() {
    with(
        r#"[Use(name: "Hex", range: 5, dc: 15, does: [Will(fail: [Give(SaveEnds, [Bonus("dv", -2)])])]), Use(name: "Lift", range: 5, does: [SaveAgain([])])]"#,
        "use Hex at Raider @ 1\n? Raider dv = 10\nuse Lift at Raider @ 2 15\n? Raider dv = 12",
    );
}

#[test]
fn a_condition_can_be_ignored() {
    with(
        r#"[Ignore(["Wounded"])]"#,
        "condition Vex Wounded\n? Vex attack = 5\nrevoke Vex Gift\n? Vex attack = 3",
    );
}

#[test]
fn senses_see_the_invisible_and_the_obscured() {
    let game = with(r#"[Bonus("see-invisible", 30)]"#, "condition Raider Invisible");
    assert_chance(&game, "attack Raider", "hit", 0.7);
    let mut game = with(
        r#"[Use(actions: 0, does: [Give(Fight, [Bonus("blindsight", 10)])])]"#,
        "feature Smoke [Can(Obscured)]\ngrant Raider Smoke",
    );
    assert_chance(&game, "attack Raider", "hit", 0.49);
    game.play("use Gift");
    assert_chance(&game, "attack Raider", "hit", 0.7);
}

#[test]
fn cover_from_a_feature_does_not_add_to_other_cover() {
    let game = with(r#"[Note("none")]"#, "feature Wall [Bonus(\"cover\", 2)]\ngrant Raider Wall");
    assert_chance(&game, "attack Raider", "hit", 0.6);
    assert_chance(&game, "attack Raider cover=heavy", "hit", 0.45);
}

#[test]
fn the_charmed_cannot_harm_their_charmer() {
    let mut game = with(r#"[Use(range: 30, does: [Inflict("Charmed", Fight)])]"#, "use Gift at Raider\nnext");
    assert_refused(&mut game, "attack Vex", "is Charmed, and cannot harm Vex");
}

#[test]
fn the_dominated_count_as_allies() {
    with(
        r#"[Aura(30, Allies, [Bonus("dv", 1)]), Use(range: 30, does: [Give(MyTurn, [Can(Dominated)])])]"#,
        "? Raider dv = 12\nuse Gift at Raider\n? Raider dv = 13\nnext\nnext\n? Raider dv = 12",
    );
}

#[test]
fn someone_can_be_made_to_attack_an_ally() {
    with(
        "[Use(range: 30, does: [Compel(AttackAlly)])]",
        "add Rat npc max-hp=9\nuse Gift at Raider @ 15\n? Rat hp = 8",
    );
}

#[test]
fn steps_can_fall_on_the_giver() {
    with(
        r#"[Use(range: 5, does: [Give(Fight, [On(TurnStarts, (does: [Damage(3, "necrotic"), Giver([Heal("amount")])]))])])]"#,
        "damage Vex 5\nuse Gift at Raider\nnext\n? Raider hp = 37\n? Vex hp = 10",
    );
}

#[test]
fn figures_change_a_duration_and_a_price() {
    with(
        r#"[Use(does: [Give(Rounds(1), [Bonus("dv", 1)]), Exhaust(1), Damage(4, "direct")]), Set("Gift", "duration", 200), Add("Gift", "exhaustion", -1), Add("Gift", "self-damage", -3)]"#,
        "use Gift\n? Vex hp = 11\n? Vex exhaustion = 0\nnext\nnext\n? Vex dv = 11\nnext\nnext
        ? Vex dv = 10",
    );
}

#[test]
fn words_in_the_wrong_place_are_refused() {
    let mut game = after("");
    assert_refused(&mut game, "feature A [Until(Damaged)]", "directly inside `Give`");
    assert_refused(&mut game, "feature A [Use(does: [Reflect])]", "nothing to change");
    assert_refused(&mut game, "feature A [If([Bloodied], [Can(Dominated)])]", "cannot stand inside `If`");
    assert_says(&mut game, "feature A [Can(Flies)]", "flies");
}

#[test]
fn a_pack_defines_a_feature_and_its_hero_uses_it() {
    let pack = r#"(game: Ashfall, title: "Smoke",
        definitions: ["feature Veil [Use(uses: (1, Short), does: [Give(Minutes(1), [Bonus(\"dv\", 3), Until(Damaged)])])]"],
        heroes: [(name: "Nix", then: ["grant $ Veil"])], join: ["Nix"])"#;
    let mut game = after("");
    game.0.adopt(&Content::read(pack).unwrap(), Timestamp::UNIX_EPOCH, &mut |_, _| Ok(())).unwrap();
    game.play("use Veil\n? Nix dv = 13\ndamage Nix 1\n? Nix dv = 10");
    assert_refused(&mut game, "use Veil", "no use of Veil left");
}
