//! What `firebox check` says of a save whose HP was edited.

use std::fs;

use crate::home::{Home, SAVE, done, refused};

const NAMED: &str = "entry 2, `damage Ana 1`: Ana's hp is recorded as 3, and the rules give 5";

fn edited_after(lines: &[&str]) -> Home {
    let home = Home::empty();
    done(&home.firebox(&["new", SAVE, "--game", "orcs"]).output().unwrap());
    done(&home.run(&[&["add Ana brawn=3", "damage Ana 1"], lines].concat()));
    assert!(home.text().contains("hp(6,5)"));
    fs::write(home.save(), home.text().replace("hp(6,5)", "hp(6,3)")).unwrap();
    home
}

#[test]
fn the_entry_is_named_and_the_check_fails() {
    let home = edited_after(&["note on"]);
    let output = home.firebox(&["check", SAVE]).output().unwrap();
    assert!(refused(&output).contains(NAMED), "{output:?}");
    assert!(
        String::from_utf8_lossy(&output.stdout).contains(&format!("Not what the rules give (1):\n  {NAMED}"))
    );
}

#[test]
fn it_is_named_even_if_a_later_entry_no_longer_follows() {
    let why =
        refused(&edited_after(&["note on", "damage Ana 1"]).firebox(&["check", SAVE]).output().unwrap());
    assert!(why.contains("line 6 is damaged") && why.contains(NAMED), "{why}");
}
