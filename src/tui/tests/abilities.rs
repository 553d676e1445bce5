//! The list of what can be done on a turn, and triggers that are offered.

use super::{GameId, Screen};

const DUEL: &str = r#"add Vex
add Raider npc max-hp=40
feature Guard [Use(uses: (2, Short), does: [Give(Fight, [Bonus("dv", 2)])])]
feature Roll [On(Hurt, (reaction: true, does: [Halve]))]
grant Vex Guard
grant Vex Roll
fight Vex Raider"#;

#[test]
fn the_arrows_choose_an_ability_and_enter_uses_it() {
    for map in ["", "map new 12 12\nput Vex C3\nput Raider D3"] {
        let mut screen = Screen::after(GameId::Ashfall, &format!("{DUEL}\n{map}"));
        screen
            .sees("↑↓ Guard")
            .keys("↓")
            .sees("Guard ●    2 of 2 left")
            .keys("⏎↓")
            .sees("Guard ●    in force");
        assert_eq!(screen.saved("Vex dv"), "12");
    }
}

#[test]
fn enter_takes_an_offered_trigger() {
    for map in ["", "map new 12 12\nput Vex C3\nput Raider D3"] {
        let mut screen = Screen::after(GameId::Ashfall, &format!("{DUEL}\n{map}\ndamage Vex 8"));
        screen.sees("Vex: when about to take").sees("Not this time").keys("⏎");
        assert_eq!(screen.saved("Vex hp"), "8");
    }
}

#[cfg(feature = "ashfall-book")]
#[test]
fn a_manoeuvre_is_chosen_and_then_its_target() {
    let mut screen = Screen::after(GameId::Ashfall, DUEL);
    screen.keys("↓↓⏎").sees("Grapple").sees("wins 48%").keys("⏎").sees("▼ Target").sees("win  48%");
}

/// Near stands beside Pal, and is harder to hit than Far.
const SHOOTING: &str = r#"add Vex
add Pal
add Near npc max-hp=40
add Far npc max-hp=40
set Near dv 18
feature Dart [Use(range: 100, does: [Attack(hit: [Damage("1d4", "fire")])])]
feature Blast [Use(range: 100, area: Burst(10), does: [Damage("1d4", "fire")])]
grant Vex Dart
grant Vex Blast
map new 20 12
put Vex B3
put Pal G3
put Near H3
put Far P10
fight Vex Pal Near Far"#;

#[test]
fn enter_aims_on_the_map_at_the_foe_that_its_label_names() {
    let mut screen = Screen::after(GameId::Ashfall, SHOOTING);
    screen.size = (160, 50);
    screen.sees("at Near").keys("↓⏎").sees("Vex: Dart").sees("At Near");
    let both_in_reach = SHOOTING.replace("Near H3", "Near C3").replace("Far P10", "Far B4");
    let mut screen = Screen::after(GameId::Ashfall, &format!("{both_in_reach}\nset Near hp 30"));
    screen.size = (160, 50);
    screen.sees("Vex attacks Far with fists").keys("⏎").sees("At Far");
}

#[test]
fn an_area_opens_on_an_aim_that_spares_friends() {
    let mut screen = Screen::after(GameId::Ashfall, &SHOOTING.replace("put Far P10", "put Far F3"));
    screen.size = (160, 50);
    let text = screen.keys("↓↓⏎").sees("Vex: Blast").sees("Catches ").text();
    assert!(!text.contains("(friend)") && !text.contains("Catches nobody"), "{text}");
}

#[test]
fn enter_sets_everyone_down_on_a_new_map_before_the_fight() {
    let mut screen = Screen::after(GameId::Ashfall, "add Vex\nadd Raider npc\nmap generate ruin");
    screen.sees("Set everyone down").keys("⏎").sees("Start the fight");
}

#[test]
fn aiming_opens_on_what_can_be_used() {
    let spells = r#"feature Blast [Use(actions: 3, range: 30, does: [Damage(9, "fire")])]
feature Spark [Use(range: 30, does: [Damage(1, "fire")])]
grant Vex Blast
grant Vex Spark
map new 12 12
put Vex C3
put Raider D3
spend 1"#;
    let mut screen = Screen::after(GameId::Ashfall, &format!("{DUEL}\n{spells}"));
    screen.keys("s⏎");
    assert_eq!(screen.saved("Raider hp"), "39");
}
