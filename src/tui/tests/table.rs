//! What surrounds the panes: the footer, the palette, zooming, the looks and motion.

use strum::VariantArray;

use super::{BRAWL, Config, GameId, Key, Screen, TRAIN};
use crate::tui::theme::Scheme;

fn frames(screen: &mut Screen) -> usize {
    screen.text().lines().filter(|line| line.starts_with(['╭', '┏'])).count()
}

#[test]
fn the_footer_has_few_keys_with_the_likeliest_first() {
    let mut screen = Screen::after(GameId::Orcs, BRAWL);
    screen.size = (200, 55);
    let footer = |screen: &mut Screen| screen.text().lines().last().unwrap().to_owned();
    let heros = footer(&mut screen);
    assert!(heros.contains("n next  d damage"), "{heros}");
    assert_eq!(heros.split("  ").filter(|key| !key.trim().is_empty()).count(), 9, "{heros}");
    assert!(footer(screen.keys("n")).starts_with(" \" foes"));
}

#[test]
fn a_solo_fight_does_not_offer_what_would_mark_it_as_assisted() {
    let mut screen = Screen::after(GameId::Orcs, "solo");
    screen.size = (200, 55);
    while !screen.text().contains("Round 1") {
        screen.keys(":auto⏎");
    }
    let text = screen.text();
    assert!(["d damage", "h heal", "g give"].iter().all(|key| !text.contains(key)), "{text}");
}

#[test]
fn the_palette_finds_commands_people_and_the_screens_own_actions() {
    let mut screen = Screen::after(GameId::Orcs, BRAWL);
    screen.keys("mdmg").sees("▶ d  damage").keys("⎋mbleed").sees("▶ b  aid").keys("⎋");
    screen.press(&Key::Control('p')).keys("noteb").sees("journal").keys("⎋");
    screen.keys("msnik").sees("Open their sheet").keys("⏎⎋").sees("Snik");
    screen.keys("mqqq").sees("No command matches");
}

#[test]
fn every_pane_zooms_in_turn_and_play_goes_on() {
    for game in GameId::VARIANTS {
        let mut screen = Screen::sample(*game);
        let whole = screen.text();
        let mut titles = Vec::new();
        while screen.keys("`").text() != whole {
            let text = screen.text();
            assert!(text.contains("Esc all panes") && titles.len() < 10, "{text}");
            titles.push(text.lines().nth(1).unwrap().to_owned());
        }
        assert!(titles.len() >= 6 && titles.iter().any(|title| title.contains("Dice log")), "{titles:?}");
    }
    let mut screen = Screen::after(GameId::Orcs, BRAWL);
    assert_eq!(frames(screen.click("Dice log").keys("n")), 1);
    assert_eq!(screen.saved("turn"), "Goblin 1");
    assert!(frames(screen.keys("⎋")) > 1);
}

#[test]
fn a_config_that_gave_the_backtick_away_is_still_obeyed() {
    let mut screen = Screen::configured(GameId::Orcs, BRAWL, "(keys: {\"next\": '`'})");
    assert_eq!(screen.keys("`").saved("turn"), "Goblin 1");
    assert_eq!(frames(screen.keys("mzoom log⏎")), 1);
}

#[test]
fn looks_are_remembered_unless_the_config_file_fixes_them() {
    let next_time = |screen: &Screen| Config::load(&screen.home.path().join("config.ron"));
    let mut screen = Screen::after(GameId::Engines, TRAIN);
    screen.keys("mtheme light⏎mascii⏎");
    assert!(screen.text().is_ascii());
    assert_eq!((next_time(&screen).theme, next_time(&screen).ascii), (Scheme::Light, true));

    let mut screen = Screen::configured(GameId::Engines, TRAIN, "(theme: Ember)");
    screen.keys("mtheme light⏎").sees("config.ron says otherwise");
    assert_eq!(next_time(&screen).theme, Scheme::Ember);
}

#[test]
fn motion_asks_for_frames_only_until_a_key_and_never_when_it_is_off() {
    let mut screen = Screen::configured(GameId::Engines, TRAIN, "(motion: true)");
    assert_eq!(screen.app.next_tick(), None);
    assert!(screen.keys("⏎").app.next_tick().is_some());
    assert_eq!(screen.keys("↓").app.next_tick(), None);
    let mut still = Screen::configured(GameId::Engines, TRAIN, "(motion: false)");
    still.keys("⏎").text();
    assert_eq!(still.app.next_tick(), None);
}
