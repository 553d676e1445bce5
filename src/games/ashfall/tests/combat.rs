//! Combat mode.

use super::{after, assert_chance, duel};

#[test]
fn initiative_ties_go_to_the_higher_agility() {
    after("add Slow\nadd Quick agility=14\nfight @ 12 10\n? turn = Quick\n? mode = combat");
}

#[test]
fn the_surprised_lose_round_one() {
    after(
        "add Vex\nadd Raider npc agility=14\nfight Vex Raider surprised=foes\n? Raider dv = 10\n! react Raider # no reactions: Surprised
         next\n? turn = Vex\n? round = 2\n? Raider dv = 12\nnext\n? turn = Raider
         end\ncondition Vex Surprised\nfight Vex Raider\n? turn = Raider\nnext\n? turn = Vex",
    );
}

#[test]
fn further_attacks_are_at_minus_3_and_minus_6() {
    duel(
        "attack Raider @ 2\n? total = 7\nattack Raider @ 2\n? total = 4\nattack Raider @ 2\n? total = 1
         ! attack Raider # takes 1 action, and Vex has 0\nnext\nattack Raider by=Vex @ 2\n? total = 7\n? Vex reaction = spent\nnext\n? Vex attack = 5",
    );
}

#[test]
fn the_odds_of_an_attack() {
    let campaign = duel("");
    assert_chance(&campaign, "attack Raider", "hit", 0.7);
    assert_chance(&campaign, "attack Raider cover=half", "hit", 0.6);
    assert_chance(&campaign, "attack Raider cover=three-quarters", "hit", 0.45);
    assert!((campaign.odds("attack Raider").spreads[0].mean() - (0.65 * 8.5 + 0.05 * 17.0)).abs() < 1e-9);
}

#[test]
fn aiming_power_strikes_shots_and_strides() {
    duel(
        "do aim\nattack Raider power @ 10 1\n? total = 15\n? Raider hp = 32\n? Vex actions = 0
         next\nnext\nequip Vex 9mm\nattack Raider @ 15 4\n? Raider hp = 28\n! move 61 # takes 3 actions, and Vex has 2\nmove 31\n? Vex actions = 0",
    );
}

#[test]
fn reduction_comes_before_resistance_and_temporary_hp_last() {
    duel(
        "set Raider reduction 2\nset Raider resists fire\nset Raider vulnerable cold
         damage Raider 9 type=fire\n? Raider hp = 37\ndamage Raider 5 type=cold\n? Raider hp = 31
         temp-hp Raider 5\ntemp-hp Raider 3\n? Raider temp-hp = 5\ndamage Raider 8\n? Raider hp = 30\n? Raider temp-hp = 0
         damage Raider 2 direct\n? Raider hp = 28",
    );
}

#[test]
fn conditions_bend_rolls() {
    let mut campaign = duel("give Vex 9mm\ncondition Raider Prone");
    assert_chance(&campaign, "attack Raider", "hit", 1.0 - 0.3 * 0.3);
    assert_chance(&campaign, "attack Raider with 9mm", "hit", 0.55 * 0.55);
    campaign.play(
        "condition Vex Wounded\n? Vex attack = 3\n? Vex dv = 9\ncondition Vex Frightened\n? Vex dv = 7
         condition Vex Stunned\n! attack Raider # Stunned, and has no actions\n! react Vex # no reactions: Stunned\nsave Vex reflex vs 5 @ 20\n? outcome = failure
         next\ndo stand\n? Raider conditions = none\n? Raider actions = 2",
    );
}

#[test]
fn bleeding_stacks_and_burning_ends_on_a_save() {
    duel(
        "*2 bleed Raider\nnext @ 1 2\n? Raider hp = 37\ntreat Raider @ 11\ntreat Raider @ 12\n? Raider conditions = none
         condition Vex Burning\nnext @ 2 7\n? Vex conditions = Burning\nnext\nnext @ 3 8\n? Vex hp = 7\n? Vex conditions = none",
    );
}

#[test]
fn three_death_saves_stabilise_or_kill() {
    let fallen = |script: &str| duel(&format!("next\ndamage Vex 12\n? Vex status = dying\n{script}"));
    fallen(
        "next @ 10\nnext\nnext @ 9\nnext\nnext @ 19\nnext\nnext @ 10\n? Vex status = down\n? turn = Raider",
    );
    fallen("next @ 1\n? Vex death-failures = 2\nnext\nnext @ 9\n? Vex status = dead");
    fallen("next @ 20\n? Vex hp = 1\n? Vex conditions = Wounded\n? Vex actions = 3");
    fallen("damage Vex 1\n? Vex death-failures = 1\ndamage Vex 1 critical\n? Vex status = dead");
    fallen("treat Vex @ 10\n? Vex status = down\ndamage Vex 1\n? Vex status = dying");
}

#[test]
fn one_blow_to_minus_max_hp_kills_and_foes_die_at_0() {
    duel(
        "damage Vex 23\n? Vex status = dying\nundo\ndamage Vex 24\n? Vex status = dead\n! heal Vex 5 # beyond healing
         damage Raider 40\n? Raider status = dead\nundo\nrule foe-death-saves yes\ndamage Raider 40\n? Raider status = dying",
    );
}

#[test]
fn lethality_bends_death_saves() {
    let mut campaign = after("add Vex\ndamage Vex 12");
    for (lethality, chance) in [("low", 1.0 - 0.45 * 0.45), ("standard", 0.55), ("high", 0.55 * 0.55)] {
        campaign.play(&format!("rule lethality {lethality}"));
        assert_chance(&campaign, "death-save Vex", "success", chance);
    }
}

#[test]
fn two_stims_in_24_hours() {
    after(
        "add Vex max-hp=40\n! stim Vex # has no stim\ngive Vex stim 3\nset Vex hp 1\nstim Vex @ 3\n? Vex hp = 6\nstim Vex\n! stim Vex # 2 stims in 24 hours
         pass 23 hours\n! stim Vex # 2 stims in 24 hours\npass 1\nstim Vex\n? Vex stim = 0",
    );
}

#[test]
fn reversing_an_attack_gives_back_hp_and_the_action() {
    duel("attack Raider @ 10 5\nreverse 5\n? Raider hp = 40\n? Vex actions = 3");
}
