//! Each kind of effect, on features of the tests' own. Vex is +5 with a sword that deals 1d10+3, and
//! has 12 HP, DV 10 and a save DC of 10. The Raider has DV 12 and 40 HP, and is +2 with fists that deal 1.

use super::{assert_chance, assert_says, duel};
use crate::campaign::testing::TestCampaign;

#[track_caller]
pub(super) fn with(effects: &str, script: &str) -> TestCampaign {
    duel(&format!("feature Gift {effects}\ngrant Vex Gift\n{script}"))
}

#[track_caller]
pub(super) fn assert_refused(campaign: &mut TestCampaign, line: &str, reason: &str) {
    let why = campaign.refusal(line).to_string();
    assert!(why.contains(reason), "`{line}` was refused with {why}");
}

pub(super) const ROOM: &str = "map new 20 20\nput Vex C3\nput Raider D3";

#[test]
fn standing_bonuses_are_named_and_capped() {
    let mut game = with(
        r#"[Bonus("attacks", 20), Bonus("dv", "level+1"), Bonus("speed", 10), Bonus("max-hp", 3), Expert("stealth")]"#,
        "? Vex attack = 18\n? Vex dv = 12\n? Vex speed = 40\n? Vex max-hp = 15\n? Vex stealth = 4",
    );
    assert_says(&mut game, "why Vex attack", "20 Gift - 7 over the +18 ceiling");
    assert_says(&mut game, "why Vex dv", "2 Gift");
    game.play("set Vex level 21\n? Vex attack = 22");
}

#[test]
fn gear_comes_under_the_cap_on_equipment() {
    duel(
        r#"feature Sights [Bonus("attacks", 5)]
        item scope augment feature=Sights
        equip Vex scope
        ? Vex attack = 8"#,
    );
}

#[test]
fn a_bonus_holds_only_in_its_circumstances() {
    let game = with(
        r#"[If([Bloodied], [Bonus("dv", 2)]), If([Target(Has("Prone"))], [Bonus("damage", 4)]), If([Ranged], [Advantage("attacks")])]"#,
        "? Vex dv = 10\nset Vex hp 6\n? Vex dv = 12\nattack Raider @ 10 1\n? Raider hp = 36
        condition Raider Prone\nattack Raider @ 15 15 1\n? Raider hp = 28\ncure Raider Prone\nset Vex attacks-made 0",
    );
    assert_chance(&game, "attack Raider", "hit", 0.7);
}

#[test]
fn reduction_comes_before_resistance() {
    with(
        r#"[Reduce(2, "physical"), Resist("all"), Immune("poison"), Vulnerable("fire"), Never(["Bleeding"])]"#,
        "damage Vex 9\n? Vex hp = 9\ndamage Vex 9 type=poison\n? Vex hp = 9\ndamage Vex 3 type=fire\n? Vex hp = 6
        bleed Vex\nnext\nnext\n? Vex hp = 6",
    );
}

#[test]
fn each_type_of_damage_meets_its_own_defence() {
    with(
        r#"[Extra("1d6", "fire"), Bonus("crit-range", 1), Bonus("crit-damage", 1)]"#,
        "set Raider resists fire\nattack Raider @ 10 2 5\n? Raider hp = 33\nattack Raider @ 19 1 2\n? Raider hp = 18",
    );
}

#[test]
fn an_extra_attack_has_the_penalty_of_its_action() {
    with(
        r#"[Bonus("strikes", 1)]"#,
        "attack Raider @ 2 3\n? total = 8\nattack Raider @ 2 3\n? total = 5\n? Vex actions = 1",
    );
}

#[test]
fn uses_count_down_and_come_back() {
    let mut game = with(
        r#"[Use(range: 5, whom: Party, uses: (2, Short), does: [Heal("1d6+MIG")])]"#,
        "set Vex hp 1\nuse Gift @ 2\n? Vex hp = 6\ncast Gift at Vex @ 1\n? Vex hp = 10\n? Vex actions = 1",
    );
    assert_refused(&mut game, "use Gift", "no use of Gift left: 2 a short rest");
    game.play("end\nrest short");
    assert_refused(&mut game, "use Gift at Raider", "is for self and allies");
    game.play("use Gift");
}

#[test]
fn an_area_is_rolled_once_with_or_without_a_map() {
    let blast = r#"[Use(range: 60, area: Burst(10), dc: 12, does: [Reflex(half: true, fail: [Damage("2d6", "fire"), Inflict("Prone", Cleared)])])]"#;
    let scout = "add Scout npc max-hp=40";
    with(blast, &format!("{scout}\nuse Gift at Raider Scout @ 1 4 5 20\n? Raider hp = 31\n? Scout hp = 36"));
    let mut game = with(
        blast,
        &format!(
            "{scout}\n{ROOM}\nput Raider H3\nput Scout J3\nuse Gift at I3 @ 1 4 5 20
            ? Raider hp = 31\n? Scout hp = 36\n? Vex hp = 12"
        ),
    );
    assert_refused(&mut game, "use Gift at T3", "reaches 60 ft");
    assert_chance(&game, "use Gift at Raider", "unsaved", 0.45);
}

#[test]
fn evasion_takes_none_or_half() {
    with(
        r#"[Use(range: 30, dc: 12, does: [Reflex(half: true, fail: [Damage(10, "fire")])])]"#,
        "feature Nimble [Can(Evasion)]\ngrant Raider Nimble\nuse Gift at Raider @ 20\n? Raider hp = 40
        use Gift at Raider @ 1\n? Raider hp = 35",
    );
}

#[test]
fn what_is_given_keeps_the_givers_figures_and_runs_out() {
    with(
        r#"[Use(range: 30, does: [Give(Rounds(2), [Bonus("dv", "MIG"), On(Ends, (does: [Exhaust(1)]))])])]"#,
        "add Ann\nuse Gift at Ann\n? Ann dv = 13\nnext\nnext\nnext\n? Ann dv = 13\nnext\nnext\nnext
        ? Ann dv = 10\n? Ann exhaustion = 1",
    );
}

#[test]
fn minutes_outlast_a_fight() {
    with(
        r#"[Use(does: [Give(Minutes(10), [Base("dv", 13)])])]"#,
        "use Gift\nend\n? Vex dv = 13\npass 9 minutes\n? Vex dv = 13\npass 1 minutes\n? Vex dv = 10",
    );
}

#[test]
fn the_next_roll_uses_it_up_and_one_stance_replaces_another() {
    with(
        r#"[Use(name: "Aim", actions: 0, does: [Next(MyTurn, [Bonus("attacks", "1d4")])])]"#,
        "use Aim\nattack Raider @ 2 4\n? total = 11\nattack Raider @ 2\n? total = 4",
    );
    with(
        r#"[Use(name: "Guard", does: [Give(Fight, [Bonus("dv", 2)])]), Use(name: "Press", does: [Give(Fight, [Bonus("attacks", 2)])])]"#,
        "use Guard\n? Vex dv = 12\nuse Press\n? Vex dv = 10\n? Vex attack = 7\nend\n? Vex attack = 5",
    );
}

#[test]
fn concentration_and_a_repeated_save_end_a_hold() {
    let hold =
        r#"[Use(range: 60, concentration: true, does: [Will(fail: [Inflict("Restrained", SaveEnds)])])]"#;
    let held = "use Gift at Raider @ 1\n? Raider speed = 0";
    with(
        hold,
        &format!("{held}\ndamage Vex 1 @ 10\n? Raider speed = 0\ndamage Vex 1 @ 2\n? Raider speed = 30"),
    );
    with(hold, &format!("{held}\nnext\nnext @ 9\n? Raider speed = 0\nnext\nnext @ 10\n? Raider speed = 30"));
    with(hold, &format!("{held}\ndismiss Vex\n? Raider speed = 30"));
}

#[test]
fn a_pool_pays_and_another_feature_changes_the_figures() {
    let mut game = with(
        r#"[Pool(name: "Grit", size: 1, per: Short, die: 6), Use(actions: 0, spends: ("Grit", 1), does: [TempHp("die(Grit)")])]"#,
        r#"feature More [Set("Grit", "die", 8), Add("Grit", "size", 1), Add("Gift", "temp-hp", 2), Extend("Gift", [Exhaust(1)])]
        grant Vex More
        use Gift @ 8
        ? Vex temp-hp = 10
        use Gift @ 1
        ? Vex exhaustion = 2"#,
    );
    assert_refused(&mut game, "use Gift", "takes 1 of Grit, and Vex has 0");
}

#[cfg(feature = "ashfall-book")]
#[test]
fn slots_go_by_the_table_and_overcasting_burns() {
    let mut game = super::after(
        r#"add Vex level=3
        feature Lore [Slots(Full, 2)]
        feature Ward spell=1 [Use(does: [TempHp("10*slot")])]
        grant Vex Lore
        grant Vex Ward
        ? Vex slots.1 = 3
        ? Vex slots.2 = 2
        use Ward slot=2
        ? Vex temp-hp = 20
        set Vex slots.1 0
        use Ward
        ? Vex slots.2 = 0"#,
    );
    assert_refused(&mut game, "use Ward", "no slot left");
    // The DC is 10, 1 for the level and 1 for the Burnout.
    game.play("use Ward overcast @ 11\n? Vex burnout = 1\n? Vex exhaustion = 1");
    game.play("set Vex burnout 3\n? Vex spell-dc = 8\nrest short\n? Vex burnout = 2\n? Vex slots.1 = 0");
    game.play("rest long\n? Vex burnout = 0\n? Vex slots.1 = 3");
    game.play("add Bo\nlearn Bo Doom spell=9 effect=temp-hp dice=1\ncast Doom at Bo by=Bo\nrule book yes");
    assert_refused(&mut game, "cast Doom at Bo by=Bo", "no slots of level 9");
}

#[test]
fn a_free_trigger_just_happens_once_a_turn() {
    with(
        r#"[On(Hits, (only: [Melee], uses: (1, Turn), does: [Damage("1d6", "same"), Me([TempHp("amount")])]))]"#,
        "attack Raider @ 15 2 4\n? Raider hp = 31\n? Vex temp-hp = 9\nattack Raider @ 15 2\n? Raider hp = 26",
    );
}

const DODGE: &str = "[On(Hurt, (reaction: true, does: [Halve]))]";

#[test]
fn a_trigger_with_a_price_stops_the_action_and_keeps_its_dice() {
    let mut game = with(DODGE, "equip Raider sword\nnext");
    assert_says(&mut game, "attack Vex @ 15 9", "may use Gift");
    assert_refused(&mut game, "next", "`yes` or `no`");
    assert!(game.shown().contains("9 damage"), "{}", game.shown());
    let said = game.said("yes");
    assert!(said.contains("takes 4") && !said.contains("hits"), "{said}");
    game.play("? Vex hp = 8\n? Raider actions = 2\n? Vex reaction = spent\nundo\nno\n? Vex hp = 3");
    assert_refused(&mut game, "yes", "Nothing is waiting");
}

#[test]
fn a_trigger_can_be_set_to_always_or_never() {
    with(DODGE, "trigger Vex Gift always\ndamage Vex 8\n? Vex hp = 8");
    with(DODGE, "damage Vex 2\nno never\ndamage Vex 8\n? Vex hp = 2");
    with(DODGE, "damage Vex 2\nyes always\nnext\nnext\ndamage Vex 8\n? Vex hp = 7");
}

#[test]
fn one_action_can_ask_twice() {
    with(
        r#"[On(Fails("attacks"), (uses: (1, Long), does: [Reroll])), On(Hits, (uses: (1, Short), does: [Maximize]))]"#,
        "attack Raider @ 2\nyes @ 15\n? Raider hp = 40\nyes\n? Raider hp = 27\n? Vex actions = 2",
    )
    .play("end\nrest long\nattack Raider by=Vex @ 2 15 4\nyes\nno\n? Raider hp = 20");
}

#[test]
fn triggers_spoil_a_hit_strike_back_and_hold_at_one() {
    with(
        r#"[On(Attacked, (reaction: true, does: [Me([Give(MyTurn, [Bonus("dv", 5)])])]))]"#,
        "next\nattack Vex @ 12\nyes\n? Vex hp = 12\n? Vex dv = 15\nnext\n? Vex dv = 10",
    );
    with(
        "[On(Missed, (reaction: true, does: [Strike()]))]",
        "next\nattack Vex @ 2\nyes @ 10 4\n? Raider hp = 33",
    );
    with(
        "[On(Falls, (uses: (1, Long), does: [Survive, Me([TempHp(2)])]))]",
        "damage Vex 20\nyes\n? Vex hp = 1\n? Vex temp-hp = 2\ndamage Vex 5\n? Vex status = dying",
    );
}

#[test]
fn a_kill_gives_an_attack_on_the_next_enemy() {
    with(
        "[On(Kills, (only: [Melee], does: [Me([Order([Strike()])])]))]",
        "add Scout npc dv=12 max-hp=40\nset Raider hp 1\nattack Raider @ 10 1 7 2\n? Scout hp = 35",
    );
}

#[test]
fn triggers_and_figures_that_refer_to_themselves_come_to_an_end() {
    let thorns = r#"[On(Damaged, (does: [Damage(1, "acid")])), Figure("a", "$a+1"), If([Bloodied], [Bonus("max-hp", "maxhp+$a")])]"#;
    with(thorns, "grant Raider Gift\nattack Raider @ 15 1\n? Vex hp = 11\n? Raider hp = 35");
    let mut game = with("[Use(does: [Times(200, [Times(200, [Stabilize])])])]", "");
    assert_refused(&mut game, "use Gift", "too many steps");
}

#[test]
fn a_reminder_comes_at_its_moment_and_is_marked() {
    let mut game = with(r#"[Remind(Rolls("stealth"), "in fog, advantage")]"#, "");
    assert_says(&mut game, "check Vex stealth vs 10", "reminder, Gift: in fog, advantage");
    assert!(!game.said("check Vex insight vs 10").contains("reminder"));
    assert_says(&mut game, "sheet Vex", "reminder, on rolling Stealth");
}

#[test]
fn an_aura_follows_its_bearer() {
    with(
        r#"[Aura(10, Allies, [Bonus("dv", "MIG")])]"#,
        &format!("add Ann\n{ROOM}\nput Ann C5\n? Ann dv = 13\n? Raider dv = 12\nput Ann C6\n? Ann dv = 10"),
    );
}

#[test]
fn a_zone_works_on_who_starts_in_it_or_enters() {
    let cloud = r#"[Use(range: 60, area: Burst(5), does: [Zone(Minutes(1), [Damage(3, "poison")])])]"#;
    with(cloud, "use Gift at Raider\n? Raider hp = 40\nnext\n? Raider hp = 37");
    with(
        cloud,
        &format!(
            "{ROOM}\nput Raider H3\nuse Gift at K3\nnext\n? Raider hp = 40\nmove to K3\n? Raider hp = 37"
        ),
    );
}

#[test]
fn effects_move_people_on_the_map() {
    let mut game = with(
        r#"[Use(name: "Push", actions: 0, range: 30, does: [Push(15)]), Use(name: "Pull", actions: 0, range: 30, does: [Pull(10)]), Use(name: "Blink", actions: 0, does: [Teleport(20)]), Use(name: "Dash", actions: 0, does: [Move(10), Actions(1)])]"#,
        &format!(
            "{ROOM}\nuse Push at Raider\n? Raider at = G3\nuse Pull at Raider\n? Raider at = E3
            use Blink to=C7\n? Vex at = C7\nuse Dash\nmove to C9\n? Vex actions = 3\nspend 3\n? Vex actions = 1"
        ),
    );
    assert_refused(&mut game, "use Blink to=C20", "goes 20 ft");
}

#[test]
fn a_summons_fights_and_goes() {
    let mut game = with(
        r#"[Use(does: [Summon(name: "Turret", hp: "10*level", dv: 14, attack: ("prof", "2d6"), lasts: Fight)])]"#,
        "use Gift\n? \"Turret 1\" hp = 10\n? \"Turret 1\" attack = 2\nend",
    );
    assert_refused(&mut game, "sheet \"Turret 1\"", "Turret 1");
}

#[test]
fn the_turn_lists_what_can_be_done_with_its_odds() {
    let mut game =
        with(r#"[Use(range: 30, uses: (1, Short), does: [Attack(hit: [Damage("1d8", "cold")])])]"#, "");
    // +2 against DV 12 needs a 10.
    assert!(game.shown().contains("●    55% 1 of 1 left, at Raider"), "{}", game.shown());
    game.play("use Gift at Raider @ 10 5\n? Raider hp = 35");
    assert!(!game.shown().contains("1 of 1 left"));
}

#[test]
fn bad_effects_are_refused_with_their_cause() {
    let mut game = duel("");
    assert_refused(&mut game, r#"feature A [Bonus("luck", 1)]"#, "\"luck\" is not a save");
    assert_refused(&mut game, r#"feature A [Bonus("dv", "WIZ")]"#, "cannot be read");
    assert_refused(&mut game, r#"feature A [Bonus("dv", "1d4")]"#, "takes a number");
    assert_refused(&mut game, "feature A [Use(does: [Halve])]", "nothing to change in a use");
    game.play(r#"feature A [Choose(1, {"Up": [Bonus("dv", 1)], "Down": []})]"#);
    assert_refused(&mut game, "grant Vex A", "needs 1 of Down or Up");
    game.play("grant Vex A up\n? Vex dv = 11\nrevoke Vex A\n? Vex dv = 10");
}

#[cfg(feature = "ashfall-book")]
#[test]
fn anyone_can_use_a_manoeuvre() {
    // Vex has +3 in Athletics, and the Raider nothing.
    duel("use Trip at Raider @ 7 10\n? Raider speed = 30\nuse Trip at Raider @ 8 10\n? Raider speed = 15");
    assert_says(&mut duel(""), "use Trip at Raider @ 17 10", "is Dazed");
    assert_refused(&mut duel("set Raider size huge"), "use Trip at Raider", "2 sizes larger");
    duel(
        "use Grapple at Raider @ 10 10\n? Raider speed = 0\nnext\nuse \"Break Free\" at Vex @ 14 10\n? Raider speed = 30",
    );
    duel("equip Raider sword\nuse Disarm at Raider @ 6 10\nnext\nattack Vex @ 15\n? Vex hp = 11");
    duel("use Feint at Raider @ 11 10\nattack Raider @ 1 2\n? total = 7\nattack Raider @ 2\n? total = 4");
    duel("use Dodge\nnext\nattack Vex @ 20 2\n? Vex hp = 12");
    duel("condition Raider Unconscious\nuse Coup at Raider @ 2 2 7\n? Raider hp = 20");
}

#[cfg(feature = "ashfall-book")]
#[test]
fn a_general_reaction_is_offered_once_it_is_asked_for() {
    let shot = "item dart ranged dice=1d6\nequip Raider dart\nnext";
    duel(&format!("{shot}\nattack Vex @ 15 6\n? Vex hp = 6"));
    duel(&format!("{shot}\ntrigger Vex Deflect ask\nattack Vex @ 15 6\nyes @ 4\n? Vex hp = 10"));
    let answer =
        "equip Vex dart\ntrigger Vex \"Return Fire\" always\nattack Vex @ 15 1 12 5\n? Raider hp = 35";
    duel(&format!("{shot}\n{answer}"));
}

#[cfg(feature = "ashfall-book")]
#[test]
fn coverage_counts_only_what_wholly_runs() {
    use crate::games::ashfall::book::effect::{Effect, Running};
    let running = |text| Running::of(&crate::engine::asset::built_in::<Vec<Effect>>(text));
    assert_eq!(running(r#"[Note("a tale")]"#), Running::Story);
    assert_eq!(running(r#"[Note("a tale"), Bonus("dv", 1)]"#), Running::Wholly);
    assert_eq!(
        running(r#"[Bonus("dv", 1), Use(does: [Will(fail: [Give(Fight, [Remind(Moves, "trips")])])])]"#),
        Running::Reminder
    );
    assert_says(&mut super::after(""), "coverage", "manoeuvres    19         3        0    86%");
}

#[test]
fn the_forecast_runs_while_an_offer_waits() {
    assert_says(&mut with(DODGE, "damage Vex 2"), "forecast runs=10", "%");
}

#[test]
fn drained_max_hp_add_up_until_a_long_rest_and_kill_at_nothing() {
    let drain = "feature Touch [Use(actions: 0, range: 5, does: [Drain(5)])]\ngrant Raider Touch";
    let twice = "use Touch at Vex by=Raider\nuse Touch at Vex by=Raider\n? Vex max-hp = 2\n? Vex hp = 2";
    duel(&format!("{drain}\n{twice}\nend\nrest short\n? Vex max-hp = 2\nrest long\n? Vex hp = 12"));
    duel(&format!("{drain}\n{twice}\nuse Touch at Vex by=Raider\n? Vex status = dead"));
}
