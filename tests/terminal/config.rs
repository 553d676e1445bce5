//! Seeded mutations of a config.ron. With any of them the table opens, takes keys and closes.

#[path = "../../src/campaign/testing/mutation.rs"]
mod mutation;

use std::fs;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::pty::{Pty, firebox};

const CONFIG: &str = "(\n    theme: Light,\n    ascii: true,    // frames in ASCII\n    motion: false,\n    mouse: false,\n    \
    keys: { \"undo\": 'z', \"curtain\": '|', \"luck-report\": '$', \"menu\": 'M' },\n)\n";

fn fuzz(seeds: std::ops::Range<u64>) {
    let home = tempfile::tempdir().unwrap();
    firebox(home.path(), &["new", "a.ron", "--game", "orcs"]);
    for seed in seeds {
        let text = mutation::mutated(CONFIG, CONFIG, &mut ChaCha8Rng::seed_from_u64(seed));
        fs::write(home.path().join("config.ron"), &text).unwrap();
        let mut pty = Pty::start(home.path(), &["play", "a.ron"]);
        pty.until("the table", |pty| !pty.screen().trim().is_empty()).keys("z||M?\x03\x03\x03").ends();
        assert!(pty.child.wait().unwrap().success(), "{}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn a_mutated_config_never_panics() {
    fuzz(0..2);
}

#[test]
#[ignore = "long: for the figures in docs/trust.md"]
fn many_mutated_configs_never_panic() {
    fuzz(0..200);
}
