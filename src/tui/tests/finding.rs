//! What is looked for is found in the GM's own words, and what is shown unasked fits the moment.

use super::{BRAWL, GameId, Screen};

const RAID: &str = "hero Juno\nfoe Raider\nfight Juno Raider";

#[test]
fn the_palette_knows_other_words_and_puts_first_what_works() {
    let mut screen = Screen::after(GameId::Orcs, BRAWL);
    screen.keys("mhp").sees("e  edit").keys("⎋mcorrect").sees("e  edit").keys("⎋mfull").sees("zoom log");
    screen.keys("⎋mlight").sees("▶    theme light").sees("map light");
    // A whole name is still itself, and says why it does not work.
    screen.keys("⎋mmap light").sees("▶    map light").keys("⎋mno color").sees("▶    theme no colour");
}

#[test]
fn either_spelling_finds_the_other() {
    let mut screen = Screen::after(GameId::Ashfall, RAID);
    for typed in ["defence", "defense"] {
        screen.keys(&format!("w{typed}")).sees("▶ dv").keys("⎋");
    }
    Screen::after(GameId::Orcs, BRAWL).keys("\\armor").sees("Armour");
}

#[test]
fn the_notes_in_a_fight_keep_to_it() {
    let mut screen = Screen::after(GameId::Ashfall, RAID);
    screen.size = (120, 55);
    let text = screen.keys("mzoom notes⏎").text();
    let heading = |title: &str| text.find(&format!("│ {title}  "));
    assert!(heading("Combat").is_some() && heading("Combat") < heading("Dying"), "{text}");
    assert!(heading("Dying") < heading("The roll"), "{text}");
    assert_eq!(["Downtime", "The map"].map(heading), [None, None], "{text}");
    let text = screen.keys(":map new 9 9⏎:put Juno B2⏎:put Raider B3⏎").sees("│ The map  ").text();
    assert!(text.lines().nth(2).unwrap().starts_with("│ Combat"), "{text}");
}

#[test]
fn a_reversal_is_foretold_by_the_sheets_labels_without_the_bookkeeping() {
    let mut screen = Screen::after(GameId::Ashfall, &format!("{RAID}\nattack Raider @ 2"));
    screen.size = (120, 36);
    let text = screen.keys("L").sees("Juno Actions 2 → 3").text();
    assert!(!text.contains("made") && !text.contains("Juno Actions 2 → 3,"), "{text}");
    // Unless there is nothing else.
    screen.keys("⎋:set Juno attacks-made 2⏎L").sees("2 → 1");
}
