//! Filling in forms and the dice prompt.

use super::{BRAWL, GameId, Key, Screen};

#[test]
fn a_new_hero_is_asked_the_few_things_that_matter() {
    let mut screen = Screen::after(GameId::Ashfall, "");
    assert!(!screen.keys("+").text().contains("Threat"));
    screen.keys("Ada⇥⇥Kim⇥heavy⇥⇥⇥⇥⇥stealth, athl⏎");
    assert_eq!(screen.last_line(), "add Ada chassis=heavy skills=stealth,athletics player=Kim");
    assert_eq!(screen.keys("+Bo⇥⇥⇥specialist⏎").saved("Bo chassis"), "specialist");
}

#[test]
fn a_foe_is_asked_other_things_and_takes_nothing_meant_for_a_hero() {
    let mut screen = Screen::after(GameId::Embers, "");
    screen.keys("+Rat⇥⇥Kim⇤foe").sees("Hits");
    assert!(!screen.text().contains("Player"));
    assert_eq!(screen.keys("⇥7⏎").last_line(), "add Rat npc dc=7");
    assert_eq!(screen.keys("FRaider⇥2⇥y⏎").last_line(), "foe Raider count=2 shared");
}

#[test]
fn what_is_behind_more_is_searched_for_or_tabbed_to_or_clicked() {
    let script = "add Vex\nadd Rat npc max-hp=90\ndice Vex program\nfight Vex Rat";
    let mut screen = Screen::after(GameId::Ashfall, script);
    screen.keys("a⇤zz⏎").sees("nothing like \"zz\"").keys("⎋a⇤cov⏎three quarters⏎");
    assert_eq!(screen.last_line(), "attack Rat with fists cover=three-quarters by=Vex");
    screen.keys("ua⇤⇥").sees("▶ High ground").click("Advantage").keys("⏎");
    assert_eq!(screen.last_line(), "attack Rat with fists advantage by=Vex");
}

#[test]
fn typing_in_a_list_takes_what_was_typed() {
    let mut screen = Screen::after(GameId::Orcs, BRAWL);
    assert_eq!(screen.keys("d↑Goblin 2⏎1⏎").last_line(), "damage \"Goblin 2\" 1");
    assert_eq!(screen.keys("d↑gorm snik⏎1⏎").last_line(), "damage Gorm Snik 1");
    // Its letters are in "Soldier", but it is a name of its own.
    assert_eq!(screen.keys("FSir⏎").last_line(), "foe Sir");
    assert_eq!(screen.keys("FR2⏎").last_line(), "foe R2");
}

#[test]
fn each_ready_made_character_gets_a_player_who_can_change_without_an_override() {
    let mut screen = Screen::after(GameId::Orcs, "");
    screen.keys("H⇥Kim, Sam, Ana, Bo").sees("4 players, and only 1 character");
    screen.keys("⇤    ⇥").sees("Kim plays Gorza").sees("Bo plays Vashti").keys("⏎");
    let players = ["Gorza", "Snikkit", "Ulmog", "Vashti"].map(|hero| screen.saved(&format!("{hero} player")));
    assert_eq!(players, ["Kim", "Sam", "Ana", "Bo"]);
    screen.keys(":add Grunt count=2 player=\"Jo, Al\"⏎");
    assert_eq!([screen.saved("grunt1 player"), screen.saved("grunt2 player")], ["Jo", "Al"]);

    let mut screen = Screen::after(GameId::Orcs, "solo");
    screen.keys(":player Gorza Lee⏎");
    assert_eq!(screen.saved("Gorza player"), "Lee");
    assert!(!screen.text().contains("assisted"));
}

#[test]
fn a_form_says_when_it_would_mark_a_run_as_assisted() {
    let mut screen = Screen::after(GameId::Orcs, "solo");
    for keys in ["d", "h", "g", ":set "] {
        screen.keys(keys).sees("This marks the run as assisted").keys("⎋");
    }
    assert!(!screen.keys("c").text().contains("assisted"));
    assert!(!screen.keys("⎋d1⏎").sees("assisted").keys("d").text().contains("This marks"));
    assert!(!Screen::after(GameId::Orcs, BRAWL).keys("d").text().contains("assisted"));
}

#[test]
fn a_number_that_could_be_a_face_or_a_total_shows_both_and_a_correction_takes_either() {
    let mut screen = Screen::after(GameId::Ashfall, "add Vex max-hp=40");
    screen.keys("d1d8+2@6").sees("● the face: [6] + 2 = 8").sees("○ the total: 6").keys("⇥⏎");
    assert_eq!(screen.saved("Vex hp"), "34");
    assert_eq!(screen.keys("=").sees("rolled 1d8+2").keys("10⏎").saved("Vex hp"), "30");
    assert_eq!(screen.keys("=").press(&Key::Paste("1".to_owned())).keys("⏎").saved("Vex hp"), "37");
}
