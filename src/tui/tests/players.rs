//! The players' view, as `z` shows it.

use super::*;

const FIGHT: &str = "hero Gorza player=Kim\nhero Snikkit player=Sam\nfoe Wizard name=Lurker hidden\nfoe Knight\n\
                     fight Gorza Lurker Snikkit Knight";

/// The players' screen at each size.
fn as_seen(screen: &mut Screen) -> [String; 3] {
    screen.keys("z");
    let seen = [(200, 55), (120, 36), (80, 24)].map(|size| {
        screen.size = size;
        screen.text()
    });
    screen.keys("z");
    seen
}

#[track_caller]
fn all_have(seen: &[String], wanted: &[&str], unwanted: &[&str]) {
    for text in seen {
        wanted.iter().for_each(|words| assert!(text.contains(words), "no \"{words}\" in\n{text}"));
        unwanted.iter().for_each(|words| assert!(!text.contains(words), "\"{words}\" in\n{text}"));
    }
}

#[test]
fn a_hidden_foe_is_never_next_and_its_turn_changes_nothing() {
    let mut screen = Screen::after(GameId::Orcs, FIGHT);
    let before = as_seen(&mut screen);
    all_have(&before, &["▶ Kim as Gorza", "next  Sam as Snikkit"], &["Lurker", "takes the turn"]);
    let without = FIGHT.replace("foe Wizard name=Lurker hidden\n", "").replace(" Lurker", "");
    assert_eq!(before, as_seen(&mut Screen::after(GameId::Orcs, &without)));
    assert_eq!(before, as_seen(screen.keys("n")));
    all_have(&as_seen(screen.keys("n")), &["▶ Sam as Snikkit", "next  Knight"], &["Lurker"]);
}

#[test]
fn a_page_leaves_the_fight_and_the_clocks_in_view() {
    let script = format!(
        "{FIGHT}\nclock start Alarm 4\njournal write Letter Come at dusk, and bring the bell.\njournal show Letter"
    );
    let seen = as_seen(&mut Screen::after(GameId::Orcs, &script));
    all_have(&seen, &["Come at dusk, and bring the bell.", "▶ Kim as Gorza", "Party", "Latest roll"], &[]);
    all_have(&seen[..2], &["░░░ ░░░"], &[]);
    all_have(&seen[2..], &["Alarm ○○○○"], &[]);
}

#[test]
fn only_the_last_outcomes_are_shown_and_a_new_scene_is_a_title_card() {
    let script = "hero Gorza\nscene edit Ford read=\"Mist lies on the water.\" notes=\"A troll waits.\"\n\
                  say Gorza First.\nsay Gorza Second.\ncheck Gorza brawn vs 2\nsay Gorza Third.\nsay Gorza Fourth.";
    let mut screen = Screen::after(GameId::Orcs, script);
    all_have(&as_seen(&mut screen), &["Party", "Third.", "Fourth."], &["Second.", "Ford"]);
    let seen = as_seen(screen.keys(":scene start⏎"));
    all_have(&seen, &["Ford · Cinders", "Mist lies on the water.", "Gorza"], &["Party", "Fourth.", "troll"]);
}

#[test]
fn narration_is_given_whole_and_bookkeeping_not_at_all() {
    let words = "The road winds on and on. ".repeat(9);
    let mut screen =
        Screen::after(GameId::Orcs, &format!("{FIGHT}\nnote {words}Then, a gate.\nremove Knight"));
    all_have(&as_seen(&mut screen), &["gate."], &["…", "the campaign"]);
}

#[test]
fn a_small_known_part_of_a_large_map_is_drawn_close() {
    let script = "hero Juno\nmap new 40 30\npaint room A1:F5\nput Juno C3\nfog on";
    all_have(&as_seen(&mut Screen::after(GameId::Ashfall, script)), &["A   B   C"], &[]);
}

/// `watch` draws with the same function. Each secret in these scripts holds the marker. Large letters cannot be
/// searched, so the story that they are drawn from has a test of its own.
#[test]
fn no_marker_is_drawn_after_any_line() {
    let notes = include_str!("../../campaign/tests/markers/notes.txt");
    let map = include_str!("../../campaign/tests/markers/map.txt").replace("*8 auto\n", &"auto\n".repeat(8));
    // Until the last of the bandits is put behind the wall, they stand in the open.
    let in_the_open = map.lines().position(|line| line.ends_with("N5")).unwrap();
    let on_the_map = [GameId::Chronicles, GameId::Ashfall].map(|game| (game, map.as_str(), in_the_open));
    for (game, script, unchecked) in [(GameId::Orcs, notes, 0)].into_iter().chain(on_the_map) {
        let folder = tempfile::tempdir().unwrap();
        let mut save = Save::create(&folder.path().join("a.ron"), &header(game, 1)).unwrap();
        let mut has_shown_the_party = false;
        for (number, line) in script.lines().enumerate() {
            save.run(line, DiceSupply::Program).unwrap_or_else(|stop| panic!("{line}: {stop}"));
            if number < unchecked {
                continue;
            }
            let home = tempfile::tempdir().unwrap();
            let copy = home.path().join("test.ron");
            std::fs::copy(save.path(), &copy).unwrap();
            let seen = as_seen(Screen::at(home, Save::open(&copy).unwrap(), "()").keys("⎋⎋"));
            all_have(&seen, &["back to the GM's view"], &["Hush", "HUSH"]);
            has_shown_the_party |= seen[0].contains("Ana");
        }
        assert!(has_shown_the_party);
    }
}
