//! The compendium and the builders. Expected figures are the book's.

use std::time::Duration;

use super::{App, Config, Folder, GameId, Key, Previewer, Save, Screen};
use crate::campaign::Report;
use crate::engine::DiceSupply;

/// A Human Heavy with 20 CP, and every score at 10.
const ADA: &str = "rule book yes\nadd Ada chassis=heavy background=Wastelander";

impl Screen {
    fn waits_for_the_forecast(&mut self) -> &mut Self {
        self.text();
        while self.app.next_tick().is_some() {
            std::thread::sleep(Duration::from_millis(20));
            self.text();
        }
        self
    }

    pub(super) fn lacks(&mut self, unwanted: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(unwanted), "\"{unwanted}\" in\n{text}");
        self
    }
}

#[test]
fn a_player_looks_an_ability_up_and_takes_it() {
    let mut screen = Screen::after(GameId::Ashfall, ADA);
    screen
        .keys(";armor mas")
        .sees("Martial Combat tier 1")
        .sees("Skill Trees")
        .sees("5 CP")
        .sees("Runs by itself");
    screen.keys("⏎").sees("Ada takes Armor Mastery").lacks("type to search");
    assert_eq!(screen.saved("Ada cp"), "15");
}

#[test]
fn the_gm_finds_gear_a_condition_and_a_creature() {
    let mut screen = Screen::after(GameId::Ashfall, ADA);
    screen.keys(";leather-scraps").sees("75 credits").sees("DV 10 → 11").keys("⏎");
    assert_eq!(screen.saved("Ada leather-scraps"), "1");
    screen.keys(";hatchet").sees("Runs by itself").keys("⎋prone⏎⏎").sees("Ada is Prone");
    screen.keys(";rzrbck").sees("18 HP (3d8+3), DV 12").keys("⏎");
    assert_eq!(screen.saved("Razorback hp"), "18");
    screen.keys(":lookup zzzz⏎").sees("Nothing in this tab matches").keys("⏎⎋⎋").lacks("Nothing in");
}

#[test]
fn a_newcomer_types_a_name_and_presses_enter_eight_times() {
    let mut screen = Screen::after(GameId::Ashfall, "rule book yes");
    screen.keys("&Ada⏎").sees("Warrior").keys("⏎⏎⏎⏎⏎⏎").sees("Finish the Warrior build").keys("⏎");
    screen.lacks("Finish the");
    // Might 15 and Endurance 14, each +1 for a Human; a Heavy has 14 HP, and +2 for Endurance.
    assert_eq!(
        ["might", "endurance", "hp"].map(|field| screen.saved(&format!("Ada {field}"))),
        ["16", "15", "16"]
    );
}

#[test]
fn a_newcomer_changes_each_step_and_sees_what_that_does() {
    let mut screen = Screen::after(GameId::Ashfall, "add Bo");
    screen.keys("&⏎Bo").sees("Not that name").keys("nnie⏎⏎xylar").sees("INT 9").keys("⏎");
    screen.keys("adept").sees("HP 12").keys("⏎nomad⏎");
    screen.sees("0 points left").keys("+").sees("from 8 to 15").keys("↓+").sees("with 0 left");
    screen.keys("↑-").sees("2 points left").keys("↓+").sees("1 point left");
    screen
        .keys("⎋")
        .sees("Esc again")
        .keys("⏎⏎↓⏎")
        .sees("Open now")
        .sees("Bonnie · Level 1 Xylar Adept · Nomad");
    assert_eq!(
        ["might", "agility", "cp"].map(|field| screen.saved(&format!("Bonnie {field}"))),
        ["14", "13", "15"]
    );
}

#[test]
fn a_lock_says_why_and_opens_when_its_need_is_met() {
    let mut screen = Screen::after(GameId::Ashfall, ADA);
    screen.keys(":builder Ada⏎cleave").sees("Locked: it needs 1 tier 1 ability");
    screen.keys("⏎").sees("Press ! to overrule").keys("⎋power str⏎cleave").lacks("Locked").keys("⏎");
    screen.sees("To spend 5 CP").keys("rage").sees("Ada is 5 short").keys("!").sees("Ada has it");
    screen.keys("<").sees("To spend 5 CP").keys("cleave⏎").sees("has Cleave already").keys("⎋");
    assert_eq!(screen.saved("Ada cp"), "5");
}

#[test]
fn a_pick_is_given_back_and_a_choice_is_asked_for() {
    let mut screen = Screen::after(GameId::Ashfall, ADA);
    screen.keys(":builder Ada⏎weapon spec⏎").sees("asks for 1 more choice").keys("⎋").sees("Martial Combat");
    screen.keys("⏎light melee⏎").sees("Ada has it: Light Melee").sees("To spend 15 CP");
    assert_eq!(screen.keys("-").saved("Ada cp"), "20");
}

#[test]
fn a_character_gains_a_level_and_the_builder_spends_it() {
    let mut screen = Screen::after(GameId::Ashfall, "add Ada build=Warrior");
    screen.keys("&↓>").sees("Level 2").sees("1 talent").keys("⇥tough").sees("HP 25 → 29");
    screen.keys("^").lacks("1 talent");
    assert_eq!(screen.saved("Ada level"), "2");
}

#[test]
fn an_encounter_is_weighed_before_anyone_appears() {
    let mut screen = Screen::after(GameId::Ashfall, "add Ada build=Warrior\nadd Bo build=Gunslinger");
    // Two levels in all: easy is 0.8, medium 1.2, hard 1.6. An Ashcrawler is CR 1 and a Blighthound 1/2.
    screen.keys("(ashcr").sees("Budget none → easy").keys("⏎blighth⏎⏎").sees("Budget: deadly");
    screen
        .keys("-")
        .sees("Budget: medium")
        .sees("1 Ashcrawler, 1 Blighthound")
        .waits_for_the_forecast()
        .sees("Win ");
    screen.keys("⎋").sees("Esc again").click("Finish").keys("⏎").sees("Start the fight");
    assert_eq!([screen.saved("Ashcrawler hp"), screen.saved("Blighthound hp")], ["38", "27"]);
}

#[test]
fn an_encounter_is_kept_for_a_scene() {
    let mut screen = Screen::after(GameId::Ashfall, ADA);
    screen.keys("(").click("Finish").keys("⏎").sees("Pick some foes first");
    screen.keys("⇥razorb⏎⏎").click("Finish").keys("The Sty⏎").lacks("Razorback 1");
    screen.keys("/").sees("The Sty").sees("foe Razorback count=2");
}

#[test]
fn a_new_campaign_is_offered_the_books_limits() {
    for (keys, is_by_the_book) in [("⏎", true), ("↓⏎", false)] {
        let home = tempfile::tempdir().unwrap();
        let app = App::new(Folder(home.path().to_owned()), None, Config::default(), Previewer::new(|| {}));
        let mut screen = Screen { app, size: (80, 24), home };
        screen.keys("n↑⏎").sees("Which rules?").keys(keys).keys("test⏎").sees("Exploration");
        assert_eq!(screen.keys("L").text().contains("rule book yes"), is_by_the_book);
    }
}

#[test]
fn off_the_screen_the_same_commands_print() {
    let screen = Screen::after(GameId::Ashfall, ADA);
    let mut save = Save::open(&screen.home.path().join("test.ron")).unwrap();
    let mut says = |line: &str, wanted: &str| {
        let said = match save.run(line, DiceSupply::Program) {
            Ok(Report::Answer(text)) => text,
            Ok(other) => panic!("{line}: {other:?}"),
            Err(why) => why.to_string(),
        };
        assert!(said.contains(wanted), "{line}: no \"{wanted}\" in\n{said}");
    };
    says("lookup fireb", "8d6 fire damage");
    says("lookup cone fire", "Burning Hands (level 1 spell)");
    says("lookup firbal", "Did you mean Fireball?");
    says("builder Ada", "Power Strike (5 CP)");
    says("builder", "Say whose picks");
    says("encounter-builder", "Razorback (CR 1/4)");
}

#[test]
fn every_tab_takes_its_keys_at_both_sizes() {
    for (opening, size) in [(";", (80, 24)), (":builder Ada⏎", (120, 36)), ("&⏎", (80, 24)), ("(", (120, 36))]
    {
        let mut screen = Screen { size, ..Screen::after(GameId::Ashfall, ADA) };
        screen.keys(opening);
        for _ in 0..8 {
            screen.keys("↑").press(&Key::PageDown).keys("界").sees("界").press(&Key::Row(40)).keys("⇥");
        }
        assert_eq!(screen.saved("Ada cp"), "20");
    }
}

#[test]
fn the_books_pages_are_easy_to_reach() {
    let mut screen = Screen::after(GameId::Ashfall, ADA);
    screen.keys("?").sees("in the compendium").keys("⎋⏎").sees("No foes yet");
}

#[test]
fn home_goes_to_the_start_of_the_log() {
    let mut screen = Screen::after(GameId::Ashfall, ADA);
    screen.keys("L").sees("2 of 2").press(&Key::Edit(tui_input::InputRequest::GoToStart)).sees("1 of 2");
}

#[test]
fn the_odds_of_a_multiattack_say_that_they_are_of_its_first() {
    let mut screen = Screen::after(GameId::Ashfall, "hero Tock\nfoe Thornback");
    screen.size = (120, 36);
    screen.keys(":chances use Multiattack at Tock by=Thornback⏎").sees("odds of the first attack only");
}
