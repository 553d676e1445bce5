//! What terminals send.

use crate::pty::{Pty, firebox};

fn at_the_table(home: &std::path::Path) -> Pty {
    firebox(home, &["new", "a.ron", "--game", "engines"]);
    let mut pty = Pty::start(home, &["play", "a.ron"]);
    pty.sees("q quit");
    pty
}

#[test]
fn thousands_of_characters_at_once_are_all_read_with_no_further_key() {
    let home = tempfile::tempdir().unwrap();
    let long = "é123 ".repeat(600);
    at_the_table(home.path()).keys(&format!(":note {long}end\rq")).ends();
    assert!(firebox(home.path(), &["export", "a.ron"]).contains(&format!("{long}end")));
}

#[test]
fn option_and_an_arrow_move_by_a_word_in_a_line_and_in_the_journal() {
    for (back, on) in [("\x1bb", "\x1bf"), ("\x1b[1;3D", "\x1b[1;3C"), ("\x1b[1;5D", "\x1b[1;5C")] {
        let home = tempfile::tempdir().unwrap();
        let mut pty = at_the_table(home.path());
        let typed = format!("one three four five\x1b\x7f{back}{back}two {on}and ");
        pty.keys(&format!(":note {typed}")).sees(":note one two three and four").keys("\r");
        pty.keys(&format!("JnPage\r{typed}")).sees("  one two three and four");
    }
}

#[test]
fn a_save_given_alone_is_played() {
    let home = tempfile::tempdir().unwrap();
    firebox(home.path(), &["new", "my game.RON", "--game", "engines", "--title", "Dropped"]);
    Pty::start(home.path(), &["my game.RON"]).sees("Dropped").keys("q").ends();
}
