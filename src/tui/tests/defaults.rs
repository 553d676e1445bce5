//! What a form starts with is what the GM most likely means, and is seen before it is used.

use super::{BRAWL, GameId, Screen};

const RAID: &str =
    "add Vex max-hp=30\nadd Pal max-hp=30\nadd Raider npc max-hp=90 count=2\ndice Vex Pal program";

#[test]
fn a_bought_sword_is_used_and_so_is_the_last_weapon() {
    let mut screen = Screen::after(GameId::Ashfall, &format!("{RAID}\ncredits Vex 900\nfight Vex raider1"));
    screen.sees("with fists").keys(":force buy Vex sword⏎⎋").sees("Vex attacks Raider 1 with sword");
    assert_eq!(screen.keys("a⏎").last_line(), "attack \"Raider 1\" with sword by=Vex");
    screen.keys("u:give Vex knife⏎:attack raider1 with kni⏎").keys("a").sees("knife");
    assert_eq!(screen.keys("⏎").last_line(), "attack \"Raider 1\" with knife by=Vex");
    // Taking up another ends the habit.
    screen.keys("u:equip Vex sword⏎").sees("with sword");
}

#[test]
fn empty_hands_draw_a_carried_weapon_or_say_that_it_is_stowed() {
    let script = "add Ada\nadd Rat npc\ngive Ada dagger\ndice Ada program\nfight";
    let mut screen = Screen::after(GameId::Chronicles, &format!("{script} first=party"));
    assert!(screen.sees("with dagger").keys("a⏎").last_line().starts_with("attack Rat with dagger-"));
    Screen::after(GameId::Orcs, &format!("{script} Ada Rat")).keys("a").sees("the dagger is stowed");
    let script = "add Ada\nfoe Raider\ngive Ada pipe\ndice Ada program";
    assert_eq!(Screen::after(GameId::Embers, script).keys("a⏎").last_line(), "attack Raider melee by=Ada");
}

#[test]
fn a_condition_goes_to_the_last_one_hit_whoever_played_the_blow() {
    let mut screen = Screen::after(GameId::Ashfall, &format!("{RAID}\nfight Vex raider1 Pal raider2"));
    assert_eq!(screen.keys("a↓⏎xprone⏎").last_line(), "condition \"Raider 2\" Prone");
    for (game, script) in [
        (GameId::Ashfall, "add Ada max-hp=90\nfoe Raider\nfight Raider Ada"),
        (GameId::Chronicles, "add Ada max-hp=90\nfoe Wolf\nfight first=foes"),
        (GameId::Orcs, "hero Ulmog\nset Ulmog name Ada\nfoe Militia\nfight Militia Ada"),
    ] {
        Screen::after(game, &format!("{script}\nauto foes")).keys("d").sees("Ada  last ");
    }
}

#[test]
fn one_who_was_only_missed_is_not_said_to_have_been_hit() {
    for (die, why) in [(2, "last attacked"), (19, "last hit")] {
        let script = format!("{RAID}\nfight raider1 Vex Pal\nattack Pal @ {die}");
        Screen::after(GameId::Ashfall, &script).keys("d").sees(&format!("Pal  {why}"));
    }
}

#[test]
fn a_fallen_target_gives_way_to_one_who_stands() {
    let mut screen = Screen::after(GameId::Orcs, BRAWL);
    assert_eq!(screen.keys(":damage goblin2 1⏎d9⏎").last_line(), "damage \"Goblin 2\" 9");
    assert_eq!(screen.sees("Gorm attacks Goblin 1").keys("d1⏎").last_line(), "damage \"Goblin 1\" 1");
}

#[test]
fn loot_goes_to_the_party_after_a_fight_and_after_new_foes() {
    let mut screen = Screen::after(GameId::Orcs, &format!("{BRAWL}\nnext"));
    assert_eq!(screen.keys(":end⏎⎋gdagger⏎").last_line(), "give Gorm dagger");
    assert_eq!(screen.keys("Fimp⏎gmace⏎").last_line(), "give Gorm mace");
}

#[test]
fn a_selection_wins_while_it_is_being_used_and_comes_back_with_an_undo() {
    let script = format!("{RAID}\ndamage Vex 9\nfight Vex Pal raider1 raider2\nattack raider2");
    let mut screen = Screen::after(GameId::Ashfall, &script);
    assert_eq!(screen.keys("⇥d3⏎").last_line(), "damage Pal 3");
    assert_eq!(screen.keys("uh1⏎h2⏎").last_line(), "heal Pal 2");
    // A friend who was selected to be healed is not the next target.
    assert_eq!(screen.keys("a⏎").last_line(), "attack \"Raider 2\" with fists by=Vex");
}

#[test]
fn a_check_starts_at_a_middling_difficulty_and_then_at_the_last() {
    let mut screen = Screen::after(GameId::Orcs, "add Gorm\ndice Gorm program");
    assert_eq!(screen.keys("c⏎⏎").last_line(), "check Gorm brawn vs medium");
    assert_eq!(screen.keys("c⏎9⏎csen⏎").sees("as before").keys("⏎").last_line(), "check Gorm senses vs 9");
}

#[test]
fn enter_offers_a_caster_the_last_spell_again() {
    let dart =
        "feature Dart [Use(range: 100, does: [Attack(hit: [Damage(\"1d4\", \"fire\")])])]\ngrant Vex Dart";
    let mut screen =
        Screen::after(GameId::Ashfall, &format!("{RAID}\n{dart}\nfight Vex raider1\nuse Dart at raider1"));
    assert_eq!(screen.keys("⏎⏎").last_line(), "cast Dart at \"Raider 1\" by=Vex");
}
