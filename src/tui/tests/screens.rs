//! The panes with awkward contents, at awkward sizes and under any keys.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;
use unicode_width::UnicodeWidthStr;

use super::{BRAWL, GameId, Key, Screen, TRAIN};

const MAPPED: &str = "add Ada\nadd Foe npc\nmap generate ruin 30 20 seed=1\nmap start\nfight";

fn pinned(name: &str, screen: &mut Screen) {
    insta::assert_snapshot!(format!("{name}_80x24"), screen.text());
}

#[test]
fn a_turn_before_and_after_the_roll() {
    let mut screen = Screen::after(GameId::Engines, &format!("{TRAIN}\nact @ 1 2 2 2 3 6\nplace max"));
    pinned("ready", screen.keys("p"));
    pinned("placing", screen.keys("11344566⏎"));
}

#[test]
fn eight_engines_on_a_track_of_sixty() {
    let script =
        "train 8\nproblem Far length=25\nset length 60\nset speed 3\nset filled 41\nact @ 1 3 3 4 5 5";
    pinned("crowded", &mut Screen::after(GameId::Engines, script));
}

#[test]
fn a_fight_and_the_odds_of_each_target() {
    pinned("fight", Screen::after(GameId::Orcs, BRAWL).keys("a"));
}

#[test]
fn wide_and_combining_names_keep_the_panes_aligned() {
    let script = "add 機関車トーマスと仲間たち\nadd \"Zoe\u{308} 🔥 O’Hara\"\nproblem 地獄の門 length=10\nsay 機関車 \u{1b}[2J 火";
    let text = Screen::after(GameId::Engines, script).text();
    assert!(text.lines().skip(1).take(21).all(|line| line.width() == 80), "{text}");
    assert!(!text.contains('\u{1b}'));
}

#[test]
fn ascii_mode_draws_nothing_else() {
    for (game, script) in [(GameId::Engines, TRAIN), (GameId::Orcs, BRAWL)] {
        let mut screen = Screen::configured(game, script, "(ascii: true)");
        for keys in ["", "⏎", "r3d6", "⎋e", "⎋?", "⎋m"] {
            screen.keys(keys).size = (120, 40);
            assert!(screen.text().is_ascii(), "{}", screen.text());
        }
    }
}

#[test]
fn a_form_survives_every_size() {
    let mut screen = Screen::after(GameId::Orcs, BRAWL);
    screen.keys("+Half a na");
    for size in itertools::iproduct!([1, 2, 7, 79, 80, 81, 159, 160, 300], [1, 2, 23, 24, 25, 90]) {
        screen.size = size;
        let text = screen.text();
        assert_eq!(text.contains("Half a na"), size.0 >= 80 && size.1 >= 24, "{size:?}");
    }
    screen.size = (40, 10);
    screen.sees("Firebox needs 80x24");
}

/// Any panic fails it, and so does a save that no longer opens.
fn mash(games: &[GameId], script: &str, seeds: std::ops::Range<u64>, keys: usize) {
    let letters: Vec<char> =
        ('!'..='~').filter(|letter| !"qm:".contains(*letter)).chain("  é火m".chars()).collect();
    let named = [
        Key::Enter,
        Key::Enter,
        Key::Enter,
        Key::Esc,
        Key::Esc,
        Key::Tab,
        Key::Up,
        Key::Down,
        Key::Down,
        Key::Left,
        Key::PageUp,
    ];
    for (seed, game) in itertools::iproduct!(seeds, games) {
        let (mut screen, mut chance) = (Screen::after(*game, script), ChaCha8Rng::seed_from_u64(seed));
        for step in 0..keys {
            let key = match chance.random_range(0..20) {
                0 => Key::Click((chance.random_range(0..70), chance.random_range(0..23)).into()),
                1 => Key::Paste("a \"b\"\r\n\u{1b}[0m 12".to_owned()),
                2 if script == MAPPED => [
                    Key::Drag((chance.random_range(0..90), 9).into()),
                    Key::Release,
                    Key::Char('v'),
                    Key::Char(','),
                ]
                .choose(&mut chance)
                .unwrap()
                .clone(),
                2..=10 => named.choose(&mut chance).unwrap().clone(),
                _ => Key::Char(*letters.choose(&mut chance).unwrap()),
            };
            // Commands that write a file would leave it in the current folder.
            if key == Key::Enter && screen.text().contains("Export") {
                screen.keys("⎋");
                continue;
            }
            screen.press(&key);
            if step % 5 == 0 {
                screen.size = *[(80, 24), (80, 24), (97, 31), (170, 45)].choose(&mut chance).unwrap();
                assert!(!screen.text().contains(|letter: char| letter.is_control() && letter != '\n'));
            }
        }
        screen.saved("session");
    }
}

#[test]
fn any_keys_at_all_are_safe() {
    mash(GameId::VARIANTS, "add Ada", 0..1, 400);
}

#[test]
fn any_keys_at_all_are_safe_on_a_map() {
    mash(&[GameId::Orcs, GameId::Chronicles, GameId::Ashfall], MAPPED, 0..1, 300);
}

#[test]
#[ignore = "a long run of the test above"]
fn any_keys_at_all_are_safe_at_length() {
    mash(GameId::VARIANTS, "add Ada", 1..9, 1500);
    mash(&[GameId::Orcs, GameId::Chronicles, GameId::Ashfall], MAPPED, 1..9, 1500);
}
