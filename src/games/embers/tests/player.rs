use super::{in_a_fight, with_ash};

#[test]
fn the_better_fighter_attacks_with_the_best_weapon_that_they_carry() {
    let mut campaign = in_a_fight("add Bo dexterity=4 stamina=3 shooting=3\ngive Bo sling\ngive Bo crossbow");
    let proposal = campaign.said("propose");
    assert!(proposal.contains("Bo attacks Ghoul with crossbow") && proposal.contains("9 dice"), "{proposal}");
    campaign.play("auto @ 6 6 6 2 2 2 2 2 2\n? Bo in-hand = crossbow\n? Ghoul hits = 1");
}

#[test]
fn someone_whom_a_miss_would_kill_leaves_it_to_another() {
    let mut campaign = in_a_fight("add Bo brawl=3\nset Bo luck spent");
    assert!(campaign.said("propose").starts_with("Ash attacks"));
}

#[test]
fn one_auto_pays_for_its_hits_with_the_stats_that_the_attack_does_not_use() {
    in_a_fight("auto @ 1 2 2\n? Ash owed = 0\n? Ash strength = 2\n? Ash survivable = 1\n? Ash luck = ready");
}

#[test]
fn luck_goes_on_a_hit_that_would_kill_and_climbs_no_further_than_it_must() {
    let mut campaign = with_ash("remove Ash\nadd Bo brawl=2\nadd Ghoul npc dc=6 hits=2");
    campaign.play("auto @ 2 2 2\n? Bo status = up\n? Bo debt = 1\n? Ghoul hits = 1");
    // At a table the debt is the GM's to collect.
    campaign.play("auto @ 6 2 2\n? Bo debt = 1\n? Ghoul hits = 0");
}

#[test]
fn medicine_restores_the_attacking_stat_first() {
    in_a_fight(
        "give Ash bandages\nhurt Ash strength\nhurt Ash stamina\nauto @ 6 2 2\n? Ash strength = 2\n? Ash bandages = 0",
    );
}

#[test]
fn a_hopeless_fight_is_fled() {
    let mut campaign = with_ash("set Ash athletics 4\nadd Colossus npc dc=8 hits=30");
    assert!(campaign.said("propose").contains("flee Ash"));
}

#[test]
fn a_coward_breaks_when_a_companion_is_slain_and_a_horror_does_not() {
    let mut campaign = with_ash(
        "moon up\nadd Pup npc dc=2 hits=1\nadd Cur npc dc=2 hits=1 temperament=coward\nadd Shade npc horror dc=2 hits=1",
    );
    let told = campaign.said("auto @ 6 6 6");
    assert!(told.contains("Cur: breaks and runs") && !told.contains("Shade: breaks"), "{told}");
}

#[test]
fn hidden_foes_give_the_player_nothing_to_do() {
    with_ash("add Lurker npc hidden\n! auto # No foe is about");
}
