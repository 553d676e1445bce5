//! Paths that no shell has expanded.

use crate::home::{Home, SAVE, done, refused};

#[test]
fn a_tilde_is_the_home_folder_in_an_argument_and_in_a_line() {
    let (here, own) = (Home::with_campaign(), Home::empty());
    let firebox = |args: &[&str]| {
        done(&here.firebox(args).env("HOME", own.path()).env("USERPROFILE", own.path()).output().unwrap())
    };
    firebox(&["new", "~/b.ron", "--game", "engines"]);
    firebox(&["run", "~/b.ron", "add Zoë", "export md ~/story.md", "export-character Zoë ~/zoë.ron"]);
    firebox(&["run", SAVE, "import ~/zoë.ron", "get Zoë structure"]);
    assert!(own.path().join("b.ron").is_file() && own.path().join("story.md").is_file());
    assert!(!here.path().join("~").exists());
}

#[test]
fn a_pattern_is_expanded_where_the_shell_does_not_do_it() {
    let home = Home::with_campaign();
    std::fs::copy(home.save(), home.path().join("b.ron")).unwrap();
    let compare = |pattern| home.firebox(&["compare", pattern]).output().unwrap();
    assert!(refused(&compare("none-*.ron")).starts_with("none-*.ron: "));
    if cfg!(windows) {
        assert!(done(&compare("*.ron")).split_whitespace().take(3).eq(["File", "a.ron", "b.ron"]));
    }
}
