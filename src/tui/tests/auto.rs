//! The program's own play, and solo runs, by keys.

use super::*;

const FLANK: &str = "add Vesna max-hp=40\nadd Guard npc count=2\nequip \"Guard 1\" sword\nequip \"Guard 2\" sword\nmap new 14 8\n\
                     put Vesna F4\nput \"Guard 1\" B4\nput \"Guard 2\" G4\nfight \"Guard 1\" \"Guard 2\" Vesna";

#[test]
fn a_proposal_is_left_taken_in_part_or_taken_whole() {
    let mut screen = Screen::after(GameId::Ashfall, FLANK);
    screen.keys("'").sees("Firebox would play").sees("Guard 1 flanks Vesna").keys("⎋");
    assert_eq!(screen.saved("\"Guard 1\" at"), "B4");
    screen.keys("'s");
    assert!(screen.saved("\"Guard 1\" at").starts_with('E') && screen.saved("turn") == "Guard 1");
    screen.keys("'⏎");
    assert_eq!(screen.saved("turn"), "Guard 2");
}

#[test]
fn a_proposal_takes_real_dice() {
    let mut screen = Screen::after(GameId::Ashfall, FLANK);
    screen.keys("'@").sees("Guard 1 rolls 1d20").keys("2⏎2⏎");
    assert_eq!((screen.saved("turn"), screen.saved("Vesna hp")), ("Guard 2".to_owned(), "40".to_owned()));
}

#[test]
fn one_key_plays_all_the_foes_and_one_takes_a_turn_back() {
    let mut screen = Screen::after(GameId::Ashfall, &FLANK.replace("40", "400"));
    screen.keys("\"");
    assert_eq!(screen.saved("turn"), "Vesna");
    screen.keys("u");
    assert_eq!(screen.saved("turn"), "Guard 2");
}

#[test]
fn the_home_screen_starts_a_run_in_any_game() {
    // The list opens on the game of the last campaign, which is the second.
    for (arrows, called) in
        ["↑", "", "↓", "↓↓", "↓↓↓"].into_iter().zip(["descent", "raid", "expedition", "moon", "contract"])
    {
        let mut screen = Screen::after(GameId::Orcs, "");
        let (folder, config) =
            (Folder(screen.home.path().to_owned()), Config::load(&screen.home.path().join("config.ron")));
        screen.app = App::new(folder, None, config, Previewer::new(|| {}));
        screen
            .keys("s→")
            .sees("‹ hard ›")
            .keys(arrows)
            .sees(called)
            .keys("⏎")
            .sees("Which way?")
            .sees("hard · seed");
        screen.keys("⏎").sees("1 of ");
    }
}

#[test]
fn the_end_of_a_run_offers_its_story_and_another() {
    let mut screen = Screen::after(GameId::Orcs, "solo seed=3\ngo 1\ngive-up");
    screen.sees("Given up").sees("Read the story").keys("⏎").sees("GIVEN UP").keys("⎋↓⏎").sees("Which way?");
    assert_eq!(screen.saved("ending"), "none");
}
