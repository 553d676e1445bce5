//! The battle map in a real terminal: its tutorials, the mouse, and the players' view.

use crate::pty::{ENTER, Pty, firebox};

const UP: &str = "\x1b[A";

fn follow(game: &str, lessons: &[&str]) {
    let home = tempfile::tempdir().unwrap();
    let mut pty = Pty::start(home.path(), &[]);
    pty.sees("Map tutorial").keys(&UP.repeat(2)).keys(ENTER).sees("Which game?").keys(game);
    for (number, keys) in (1..).zip(lessons) {
        pty.sees(&format!(" {number} of {}  ", lessons.len())).keys(keys);
    }
    pty.keys("\x1b").loses("Tools").keys("qq").ends();
}

#[test]
fn the_chronicles_tutorial_is_played_by_doing_as_it_says() {
    follow("\r", &["v\ta", "\r", "n", "ss\r", "u", ",wj\r", ""]);
}

#[test]
fn the_ashfall_tutorial_is_played_by_doing_as_it_says() {
    follow("j\r", &["v\ta", "\r", "vll\r", "\r", "u", "n", "ss\r", ",wj\r", ""]);
}

#[test]
fn a_dragged_room_reaches_the_players_as_far_as_they_see_it() {
    let home = tempfile::tempdir().unwrap();
    firebox(home.path(), &["new", "a.ron", "--game", "ashfall"]);
    let lines = ["hero Juno", "foe Raider", "map new 22 13", "put Juno C3", "put Raider M3"];
    firebox(home.path(), &[&["run", "a.ron"][..], &lines].concat());
    let (mut table, mut players) =
        (Pty::start(home.path(), &["a.ron"]), Pty::start(home.path(), &["watch", "a.ron"]));
    let shows_the_raider = |pty: &mut Pty| pty.screen().contains("· ra·");
    players.until("the raider", shows_the_raider);
    // The button goes down on A1, and comes up on H6.
    table
        .sees("Map 1")
        .keys(",")
        .sees("Tools")
        .keys("\x1b[<0;39;3M\x1b[<32;53;8M\x1b[<0;53;8m")
        .sees("████████████████");
    players.sees("████████████████").until("the raider to go", |pty| !shows_the_raider(pty));
    assert!(firebox(home.path(), &["run", "a.ron", "log 1"]).contains("paint room A1:H6"));
}
