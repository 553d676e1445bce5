//! A save must read the same once a write has brought it up to today's format.

use serde_json::Value;

use crate::files::{SAVE, Scratch, in_every_format};

#[test]
fn every_frozen_save_is_the_same_campaign_after_a_write() {
    for save in in_every_format("", ".ron") {
        let scratch = Scratch::with_copy(&save);
        let told = || {
            let exports = [&[][..], &["--players"]].map(|options| {
                let printed = scratch.firebox(&[&["export", SAVE, "--format", "json"], options].concat());
                let all: Value = serde_json::from_str(&printed).unwrap();
                // Not the score, which an undo marks as assisted.
                ["story", "events", "sheets", "journal"].map(|field| all[field].clone())
            });
            (exports, scratch.run(&["log 9999", "scene list"]))
        };
        let before = told();
        scratch.run(&["undo", "redo"]);
        assert!(told() == before, "{}", save.display());
        let checked = scratch.firebox(&["check", SAVE]);
        assert!(["checksum", "by hand", "older rules"].iter().all(|it| !checked.contains(it)), "{checked}");
    }
}
