//! Cinders and Ashes, from the home screen on.

use crate::pty::{DOWN, ENTER, Pty, firebox};

#[test]
fn a_whole_problem_is_played_by_keys_and_survives_a_kill() {
    let home = tempfile::tempdir().unwrap();
    let mut pty = Pty::start(home.path(), &[]);
    pty.sees("New campaign").keys("j\r").sees("Which game?").keys(ENTER).keys("Down we go\r");
    pty.sees("the rails are empty").keys("+Thomas\ts\tb\r").sees("Thomas is a Blue Steam");
    pty.keys("+Gordon\td\tr\r").sees("Gordon is a Red Diesel");
    pty.keys(DOWN).keys(ENTER).keys("A gate of nails\t10\r").sees("0 of 10");
    pty.keys("122366\r").sees("Thomas rolls 1 2 2 3 6 6").sees("Gordon falters");
    pty.keys(ENTER).sees("4 of 10").sees("triumphs with");
    pty.keys("111166\r")
        .sees("Gordon falters.")
        .keys(ENTER)
        .sees("Gordon has a Setback: 1 damage")
        .sees("Gordon ●●●●●○");
    pty.keys("p")
        .sees("6 base + 1 triumph + 2 Flame")
        .keys("333344451\r")
        .sees("Thomas rolls 1 3 3 3 3 4 4 4 5");
    pty.kill();

    let mut pty = Pty::start(home.path(), &[]);
    pty.sees("Continue").sees("Down we go").keys(ENTER).sees("4 of 10").sees("overcome");
    pty.keys(ENTER).sees("A gate of nails is overcome").sees("Engine Shed");
    pty.keys("u").sees("Took back `place").keys("U").sees("Brought back `place");
    pty.keys("qq").ends();
    assert_eq!(
        firebox(home.path(), &["run", "down-we-go.ron", "get phase", "get Gordon structure"]),
        "downtime\n5"
    );
}

#[test]
fn without_colour_the_chosen_thing_is_still_in_reverse_video() {
    let home = tempfile::tempdir().unwrap();
    firebox(home.path(), &["new", "a.ron", "--game", "engines"]);
    let mut pty = Pty::start_with(home.path(), &["play", "a.ron"], &[("NO_COLOR", "1")]);
    pty.sees("Speed 1").sees("q quit");
    let emulator = pty.emulator.lock().unwrap();
    let cells =
        || itertools::iproduct!(0..24, 0..80).filter_map(|(row, column)| emulator.screen().cell(row, column));
    assert!(cells().all(|cell| cell.fgcolor() == vt100::Color::Default));
    assert!(cells().all(|cell| cell.bgcolor() == vt100::Color::Default));
    let reversed: String = cells().filter(|cell| cell.inverse()).map(|cell| cell.contents()).collect();
    // The game, the Speed, and the key for the next step.
    assert_eq!(reversed, " Cinders and Ashes  1 ⏎ ");
}

#[test]
fn signals_and_control_c_give_the_terminal_back() {
    let home = tempfile::tempdir().unwrap();
    for signal in ["TERM", "HUP", "INT"] {
        Pty::start(home.path(), &[]).sees("New campaign").signal(signal).ends();
    }
    Pty::start(home.path(), &[]).sees("New campaign").keys("n\rhalf a tit\x03").ends();
}
