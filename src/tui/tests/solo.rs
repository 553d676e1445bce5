//! A solo run's figures agree with one another, and its screens say what they mean.

use super::Screen;
use crate::games::GameId;

/// Wet Paving, before the first roll, with three finds of which one is a curse.
const CURSED: &str = "solo normal seed=445345\ngo 1\nchoose 1\nact\nplace 1 2 3 4 4 4\nact\nplace 4 5 6 6\n\
                      go 1\nchoose 1\ngo 1\nchoose 1";

fn after(game: GameId, script: &str) -> Screen {
    Screen { size: (100, 30), ..Screen::after(game, script) }
}

#[test]
fn the_pool_is_the_same_everywhere_and_names_the_find_that_changes_it() {
    let mut screen = after(GameId::Engines, CURSED);
    // 6, a triumph and full Speed, less 1 for the curse.
    screen.sees("●●●●●● 7d6").sees("full Speed - 1 The").lacks("8d6").lacks("twist");
    screen.sees("Luggage: -1d6 at Speeds 1 to 3").sees("hold Speed with 2+ dice: +1d6 next");
    assert_eq!(screen.saved("Edas pool"), "7");
}

#[test]
fn the_rules_page_opens_on_the_solo_rules_and_an_undo_warns_of_its_mark() {
    let mut screen = after(GameId::Engines, CURSED);
    screen.keys("?⇥").sees("Something is pursuing you").keys("⎋u").sees("marks this run as assisted");
    screen.keys("⏎⏎u").lacks("marks this run");
}

#[test]
fn lost_time_is_called_a_cost() {
    after(GameId::Embers, "solo normal seed=460456").keys("⏎").sees("44% costs 1 hour");
}

/// 27 spaces, of which the sixth takes 2 Speed from a Turn that stops on it.
const FINALE: &str = "add Ada type=steam colour=red\nsolo seed=5003\ngo 1\nchoose 1\nset title \"The Deputation\"\n\
                      set length 27\nact @ 1 2 2 2 2 3";

#[test]
fn the_gauge_and_the_log_give_the_speed_that_a_mark_leaves() {
    let mut screen = after(GameId::Engines, FINALE);
    screen.sees("▶ 122223").lacks("→3").keys("↓").sees("→2").keys("↑⏎").sees("Speed 3 → 1");
    assert_eq!(screen.saved("speed"), "1");
}

#[test]
fn marked_spaces_are_evenly_set_and_those_left_out_are_counted() {
    let text = after(GameId::Engines, FINALE).text();
    let row = text.lines().find(|row| row.contains("1  2  2  2  2  3  ·  ·")).expect(&text);
    let left_out: String = row.split_once(" +").unwrap().1.chars().take_while(char::is_ascii_digit).collect();
    assert_eq!(left_out, (27 - 6 - row.matches("·  ").count()).to_string(), "{text}");
}

#[test]
fn best_runs_names_the_game_and_the_ending_and_leaves_out_what_scored_nothing() {
    let mut screen = after(GameId::Engines, &format!("solo normal seed=445345\ngive-up\n{CURSED}\ngive-up"));
    screen.go_home().keys("jjjjjj⏎").sees("the assisted last");
    screen.sees("Lost Cinders and Ashes").lacks(" 0 points");
}

/// The log has two lines there, and the longer answers take both.
#[test]
fn every_answer_of_the_oracle_can_be_read_at_the_smallest_size() {
    let mut screen = Screen::after(GameId::Engines, "train 2\nsolo seed=7\nroute left");
    let is_long = |text: String| text.contains("Oracle: Yes, ") || text.contains("Oracle: No, ");
    assert!((0..40).any(|_| is_long(screen.keys(":oracle⏎").sees("Oracle: ").text())));
}
