//! The wrap-up, story loot, the scene workbench and a convention's slot.

use std::time::{Duration, Instant};

use strum::VariantArray;

use super::Screen;
use crate::engine::command::other_words::OTHER_WORDS;
use crate::games::GameId;
use crate::save::{Folder, Save};

const SKIRMISH: &str = "add Gorm brawn=4\nadd Snik\nfoe Militia count=2\nfoe \"Ash hound\"\n\
    give \"Militia 2\" \"Depot keycard\"\nscene edit Bridge\nscene edit Tower\nscene start\n\
    fight Gorm \"Militia 1\" Snik \"Militia 2\" \"Ash hound\"\n\
    damage \"Militia 1\" \"Militia 2\" 9\nnext\ndamage \"Ash hound\" 1\nnext\ndamage Snik 3\nnext\ndamage \"Ash hound\" 9";

/// 75 minutes, of which the last five are an epilogue.
const PLAN: &str = "scene edit Gate minutes=15\nscene edit Yard minutes=15\nscene edit Hall minutes=15\n\
    scene edit Throne minutes=25\nscene edit Home minutes=5";

impl Screen {
    /// The words of the row that holds this.
    #[track_caller]
    fn row_of(&mut self, wanted: &str) -> String {
        let text = self.sees(wanted).text();
        let row = text.lines().find(|row| row.contains(wanted)).unwrap();
        row.split_whitespace()
            .filter(|word| word.contains(char::is_alphanumeric))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn scenes_on_disk(&self) -> Vec<(String, i32, Vec<String>)> {
        let save = Save::open(&self.home.path().join("test.ron")).unwrap();
        let scenes = save.campaign().common().prepared.scenes.values();
        scenes
            .map(|it| {
                (it.title.to_string(), it.allowed(), it.lines.values().map(ToString::to_string).collect())
            })
            .collect()
    }

    fn minutes_on_disk(&self) -> Vec<i32> {
        self.scenes_on_disk().into_iter().map(|(_, minutes, _)| minutes).collect()
    }
}

#[test]
fn a_fight_ends_in_a_wrap_up_whose_steps_are_ticked_and_can_be_undone() {
    let mut screen = Screen::after(GameId::Orcs, SKIRMISH);
    screen.keys("E").sees("Victory").sees("2 rounds").sees("3 dead");
    // Each Militia has 2 HP and the hound 3, and what goes past 0 does not count.
    assert_eq!(screen.row_of("8/8"), "Gorm 8/8 unhurt 6 0");
    assert_eq!(screen.row_of("3/6"), "Snik 3/6 hurt 1 3");
    screen.sees("Depot keycard, mace ×2").lacks("claws");
    screen.keys("→f").sees("✓ f From the fallen");
    assert_eq!([screen.saved("Snik mace"), screen.saved("Snik \"Depot keycard\"")], ["2", "1"]);
    screen.keys("u").sees("□ f From the fallen");
    assert_eq!(screen.saved("Snik mace"), "0");
    screen.keys("z⎋").lacks("Victory").keys(":wrap-up⏎").sees("✓ z Rest").keys("z").sees("That is done");
    screen.keys("c").sees("✓ c Clear the dead").sees("3 dead").keys("]").lacks("Victory").sees("Tower");
}

#[test]
fn undoing_the_end_of_a_fight_goes_back_to_it_and_parking_one_is_no_end() {
    let mut screen = Screen::after(GameId::Orcs, SKIRMISH);
    screen.keys("Eu").lacks("Victory").keys(":park⏎").lacks("Victory");
    assert_eq!(screen.keys(":damage Gorm 2⏎:resume⏎E").row_of("6/8"), "Gorm 6/8 hurt 6 0");
}

#[test]
fn a_rules_refusal_leaves_the_wrap_up_open_and_can_be_overruled_there() {
    let mut screen = Screen::after(GameId::Ashfall, "add Vex\nadd Rat npc\nfight Vex Rat");
    screen.keys("Ez⎋:fight Vex Rat⏎:damage Rat 500⏎E").click("Short rest");
    screen.keys("⇥⏎").sees("one short rest in 24 hours").sees("Victory").keys("!").sees("✓ z Short rest");
    assert!(screen.last_line().starts_with("force "), "{}", screen.last_line());
}

#[test]
fn the_next_scene_asks_what_becomes_of_a_fight() {
    let fighting =
        |screen: &Screen| Save::open(&screen.home.path().join("test.ron")).unwrap().campaign().is_fighting();
    let mut screen = Screen::after(GameId::Orcs, SKIRMISH);
    let before = screen.last_line();
    screen.keys("]").sees("Start \"Tower\" now?").keys("⎋");
    assert_eq!(screen.last_line(), before);
    screen.keys("]").click("c carry it on").sees("━ Tower");
    assert!(fighting(&screen));
    screen.keys("u]⏎").sees("━ Tower").lacks("Victory");
    assert!(!fighting(&screen));
    screen.keys("uu:scene add Tower end⏎]").lacks("A fight is on");
    assert!(!fighting(&screen));
}

#[test]
fn a_secret_page_is_shown_only_after_asking() {
    let script = "journal write Plot secret=yes The **mayor** did it. %%Or not%%\njournal write Inn Warm";
    let mut screen = Screen::after(GameId::Orcs, script);
    screen.keys(":journal show plo⏎").sees("The mayor did it.").lacks("Or not").keys("⎋z").lacks("mayor");
    screen.keys("z:journal show Plot⏎⏎").sees(":journal show hides the page").keys("z").sees("mayor");
    screen.keys("z:journal show⏎").lacks("hides the page").keys(":journal show Inn⏎").sees("hides the page");
}

#[test]
fn ashfall_offers_the_xp_of_the_fallen_once() {
    let script = "add Vex\nadd Kit\nadd Brute npc threat=3\nfight Vex Kit Brute\ndamage Brute 500";
    let mut screen = Screen::after(GameId::Ashfall, script);
    // 100 XP for each level of threat, shared by two.
    screen.keys("E").sees("150 each, of 300").keys("xx").sees("That is done");
    assert_eq!(screen.saved("Kit xp"), "150");
}

#[test]
fn embers_wraps_up_when_its_last_foe_falls() {
    let mut screen = Screen::after(GameId::Embers, "add Ana\nadd Rat npc hits=1 count=2");
    screen.keys(":damage \"Rat 1\" 1⏎").lacks("Victory").keys(":damage \"Rat 2\" 1⏎").sees("Victory");
    screen.keys("x4⏎").sees("✓ x Award XP");
    assert_eq!(screen.saved("Ana xp"), "4");
}

#[test]
fn story_loot_is_given_counted_passed_on_and_dropped_in_every_game() {
    for game in GameId::VARIANTS {
        let script = "add Ana\nadd Bok\ngive Ana \"Depot keycard\" 3\ngive Bok \"depot k\" 2 from=Ana\ndrop Bok \"depot k\"";
        let mut screen = Screen::after(*game, script);
        assert_eq!(["Ana", "Bok"].map(|who| screen.saved(&format!("{who} \"Depot keycard\""))), ["1", "1"]);
        screen.keys(":give Bok \"depot k\" 2 from=Ana⏎").sees("Ana holds 1 Depot keycard, not 2.");
    }
}

#[test]
fn a_mistyped_item_is_refused_and_one_more_key_makes_story_loot_of_it() {
    let mut screen = Screen::after(GameId::Orcs, "add Gorm");
    screen.keys(":give Gorm sowrd⏎").sees("Did you mean sword?").keys("s");
    assert_eq!([screen.saved("Gorm sowrd"), screen.saved("Gorm sword")], ["1", "0"]);
}

#[test]
fn a_scene_is_built_and_rearranged_line_by_line() {
    let mut screen =
        Screen::after(GameId::Orcs, "scene edit Ford\nscene add Bridge foe Militia\nscene add Bridge fight");
    let lines = |screen: &Screen| screen.scenes_on_disk().into_iter().find(|it| it.0 == "Bridge").unwrap().2;
    screen.keys("/↓fknight⏎fimp⏎");
    assert_eq!(lines(&screen), ["foe Militia", "foe Knight", "foe Imp", "fight"]);
    screen.keys("→++-↓x<⏎goblin⏎");
    assert_eq!(lines(&screen), ["foe Goblin", "foe Militia count=2", "fight"]);
    screen.keys("⎋<]]");
    assert_eq!(screen.minutes_on_disk(), [10, 0]);
}

#[test]
fn a_scene_is_forecast_while_it_is_prepared_and_a_faulty_one_says_why() {
    let script = "scene add Den foe Imp\nscene add Gap reveal Nobody";
    let (mut screen, began) = (Screen::after(GameId::Orcs, script), Instant::now());
    screen.keys("/");
    let mut waits_for = |keys: &str, wanted: &str| {
        screen.keys(keys);
        while !screen.text().contains(wanted) && began.elapsed() < Duration::from_secs(120) {
            std::thread::sleep(Duration::from_millis(10));
        }
        screen.sees(wanted).text()
    };
    assert!(waits_for("", "on our scale").contains("Imp against ready-made"));
    assert!(waits_for("↓", "It would be refused").contains("Nobody"));
}

#[test]
fn a_short_slot_is_offered_cuts_that_spare_the_finale() {
    let mut screen = Screen::after(GameId::Orcs, PLAN);
    screen.keys(":slot-clock 60⏎").sees("15 min over").lacks("Skip Throne").lacks("Shorten Throne");
    screen.keys("⏎").sees("fits");
    assert_eq!(screen.minutes_on_disk(), [10, 10, 10, 25, 5]);
    screen.keys("u").click("Skip Yard").keys("⏎");
    assert_eq!(screen.minutes_on_disk(), [15, 0, 15, 25, 5]);
    screen.keys("⎋]]:spotlight⏎⎋/").sees("▶ Hall");
}

#[test]
fn reset_finds_a_fresh_table_and_keeps_the_last() {
    let script = format!("{PLAN}\nadd Gorm\nscene start\ndamage Gorm 2\nscene cut Yard 0");
    let mut screen = Screen::after(GameId::Orcs, &script);
    screen.keys("\\reset group⏎⏎").sees("The next group").keys("⏎").sees(", table 2");
    let tables = Folder(screen.home.path().to_owned()).list();
    let fresh = Save::open(&tables.iter().find(|it| !it.path.ends_with("test.ron")).unwrap().path).unwrap();
    let common = fresh.campaign().common();
    assert_eq!((&common.scene_now, common.prepared.planned(None)), (&None, 75));
    screen.keys(":hero Gorm⏎").sees("6/6");
    assert_eq!(screen.saved("Gorm hp"), "4");
}

#[test]
fn a_handout_is_found_and_printed_without_its_secrets() {
    let mut screen = Screen::after(GameId::Orcs, "journal write Letter Come **alone** <b> %%It is a trap%%");
    let file = screen.home.path().join("letter.html");
    screen.keys("\\handout").sees("journal show").sees("export-handout");
    screen.keys(&format!("⎋:export-handout Letter \"{}\"⏎", file.display()));
    let page = std::fs::read_to_string(file).unwrap();
    assert!(page.contains("Come <strong>alone</strong> &lt;b&gt;") && !page.contains("trap"), "{page}");
}

#[test]
fn other_words_are_those_of_commands_that_exist() {
    let games = GameId::VARIANTS.iter().map(|game| crate::campaign::begin(super::header(*game, 1)));
    let usages: Vec<_> = games.flat_map(|campaign| campaign.usages()).collect();
    for (name, _) in OTHER_WORDS {
        assert!(usages.iter().any(|usage| usage.name == *name), "{name}");
    }
}

#[test]
fn after_a_problem_enter_leads_the_train_to_its_next_scene() {
    let script = "add Ana\nscene add One problem Gate length=10\nscene add Two problem Bridge length=12\n\
                  scene start\nset filled 9\nact @ 1 1 1 1 1 1\nplace max\ndowntime skip";
    let mut screen = Screen::after(GameId::Engines, script);
    assert_eq!(screen.sees("Next scene: Two").keys("⏎").saved("length"), "12");
}

#[test]
fn a_value_that_the_gm_corrects_is_no_blow() {
    let script = "add Gorm\nadd Rat npc\nfight Gorm Rat\nset Gorm hp 1\ndamage Rat 99";
    let mut screen = Screen::after(GameId::Orcs, script);
    screen.size = (120, 36);
    let text = screen.keys("E").sees("Dealt most").text();
    assert!(!text.contains("Took most"), "{text}");
}

#[test]
fn a_charge_is_aimed_at_a_foe_and_not_at_whoever_has_the_turn() {
    let script = "add Gorm craft=5\nadd Rat npc\ngive Gorm explosive\nplant by=Gorm @ 12 12\nfight Gorm Rat";
    let mut screen = Screen::after(GameId::Orcs, script);
    let (gorms, rats) = (screen.saved("Gorm hp"), screen.saved("Rat hp"));
    screen.keys("B⏎");
    assert!(screen.saved("Gorm hp") == gorms && screen.saved("Rat hp") != rats, "{}", screen.text());
}
