//! What the screen asks or offers so that an evening does not go astray.

use super::Screen;
use crate::engine::Audience;
use crate::engine::verbs::campaign::Format;
use crate::games::GameId;
use crate::save::{Folder, Save};

impl Screen {
    fn on_disk(&self) -> Save {
        Save::open(&self.home.path().join("test.ron")).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        self.on_disk().campaign().find(name).is_ok()
    }

    fn wide(mut self) -> Self {
        self.size = (120, 36);
        self
    }
}

#[test]
fn p_asks_before_it_shows_a_secret_page_and_its_secret_sections_stay_back() {
    let text =
        r"Damp.\n## Secrets\nVesk\n### Why\nGreed\n## Trade\nRope.\n\n> [!warning]- GM only\n> Trapdoor";
    let mut screen = Screen::after(GameId::Orcs, &format!("journal write Well secret=yes {text}"));
    screen.keys("Jp").sees("Show a secret page?").sees("Damp. Trade").keys("⎋z").lacks("Damp");
    screen
        .keys("zp⏎z")
        .sees("Damp.")
        .sees("Rope.")
        .lacks("Secrets")
        .lacks("Vesk")
        .lacks("Greed")
        .lacks("Trapdoor");
}

#[test]
fn enter_reveals_a_hidden_foe_that_has_attacked() {
    let script =
        "add Gorm brawn=4\nadd Rat npc hidden\nadd Bat npc hidden\nadd Cat npc\nfight Rat Gorm Bat Cat";
    let mut screen = Screen::after(GameId::Orcs, script);
    screen.lacks("Reveal").keys(":attack Gorm⏎").sees("Reveal Rat, who").keys("n").sees("Reveal Rat, who");
    screen.copy().keys(":attack Cat⏎⏎").lacks("Reveal");
    screen.keys("⏎").lacks("Reveal Rat");
    assert_eq!([screen.saved("Rat hidden"), screen.saved("Bat hidden")], ["no", "yes"]);
}

#[test]
fn a_scenes_foes_are_left_behind_unless_a_later_one_names_them() {
    let script = "add Gorm\nadd Aunt npc\nscene add Gate foe Militia count=2\nscene add Gate foe Knight hidden\n\
                  scene edit Yard\nscene add Hall reveal Knight\nscene start";
    let mut screen = Screen::after(GameId::Orcs, script);
    let mut fighting = screen.copy();
    screen.keys("]").sees("leaves behind Militia 1 and Militia 2.").keys("k").sees("━ Yard");
    assert!(screen.has("Militia 1"));
    screen.keys("u]⏎");
    fighting.keys(":fight Gorm \"Militia 1\" \"Militia 2\"⏎]").sees("c carry it on").keys("⏎");
    for screen in [screen, fighting] {
        assert_eq!(
            ["Militia 1", "Militia 2", "Knight", "Aunt"].map(|it| screen.has(it)),
            [false, false, true, true]
        );
        assert_eq!(screen.last_line(), "scene start");
    }
}

#[test]
fn a_running_clock_keeps_its_start_and_counts_down_to_the_end_of_the_slot() {
    let script =
        "scene edit Gate minutes=30\nscene edit Hall minutes=20\nscene edit Home minutes=10\nscene start";
    let mut screen = Screen::after(GameId::Orcs, script).wide();
    let started = |screen: &Screen| screen.on_disk().campaign().common().slot.as_ref().unwrap().started;
    let before = started(&screen);
    // 40 minutes, less the last scene's 10.
    screen.keys("]:slot-clock 40⏎").sees("keep the time gone").keys("⏎").sees("of 0:40, next in 30m");
    assert_eq!((started(&screen), screen.last_line().as_str()), (before, "slot-clock 40 keep"));
    screen.keys("]").sees("ends in 40m").keys(":slot-clock 50⏎s");
    assert_eq!(screen.last_line(), "slot-clock 50");
}

#[test]
fn only_a_players_first_prompt_speaks_of_later_rolls() {
    let mut screen =
        Screen::after(GameId::Ashfall, "add Vex\nequip Vex sword\nadd Rat npc\nfight Vex Rat").wide();
    screen.keys("a⏎").sees("for Vex from now on").keys("20⏎").sees("this once").lacks("from now on");
}

#[test]
fn a_fight_offers_to_put_a_page_away() {
    let mut screen =
        Screen::after(GameId::Orcs, "add Gorm\nadd Rat npc\njournal write Inn Warm\njournal show Inn");
    screen.keys(":fight Gorm Rat⏎").sees("A page is still shown").keys("⏎z").lacks("Warm");
}

#[test]
fn a_bought_weapon_is_offered_to_the_hand_and_named_in_words() {
    let mut screen = Screen::after(GameId::Ashfall, "add Vex\ncredits Vex 900").wide();
    screen.keys(":buy Vex hunting-rifle⏎").sees("Equip it?").keys("⎋").sees("buys 1 hunting rifle");
    screen.sees("hunting rifle: i equips it").lacks("hunting-rifle");
    screen.keys("u:buy Vex hunting-rifle⏎⏎").lacks("i equips it");
    assert_eq!(screen.last_line(), "equip Vex hunting-rifle");
    screen.keys("bheal⏎").lacks("Equip it?");
    assert_eq!(screen.last_line(), "buy Vex stim");
}

#[cfg(feature = "ashfall-book")]
#[test]
fn a_grenade_has_one_chance_and_the_gm_sees_whom_else_it_catches() {
    let script = "rule book yes\nadd Bram\ngive Bram frag-grenade\nadd Rat npc\nadd Bat npc hidden\nmap new 20 10\n\
                  put Bram A1\nput Rat K1\nput Bat K2\nfight Bram Rat Bat";
    let mut screen = Screen::after(GameId::Ashfall, script).wide();
    let chance = |text: String, before: &str| {
        let row = text.lines().find_map(|row| row.split_once(before)?.1.split_once('%')).expect(&text).0;
        row.rsplit(' ').next().unwrap().to_owned()
    };
    let listed = chance(screen.text(), "frag");
    let aimed = screen.keys("↓⏎").sees("Catches Rat, 1 hidden").text();
    assert_eq!(listed, chance(aimed, "unsaved"));
}

#[test]
fn the_second_of_two_guns_is_named_before_it_is_fired() {
    let script = "add Tik\nequip Tik revolver\nequip Tik revolver\nadd Rat npc\nset Rat max-hp 99\nfight Tik Rat\nattack Rat\nunjam @ 8 8";
    let mut screen = Screen::after(GameId::Orcs, script).wide();
    screen.sees("Tik attacks Rat with revolver 2").keys("⏎⏎⏎");
    assert!(screen.last_line().contains("\"revolver 2\""), "{}", screen.last_line());
}

#[test]
fn a_scenario_that_has_lost_a_problem_still_ends_with_its_last_scene() {
    let script = "add Ana\npitch Post\nscene add One problem Gate length=10\nscene edit Home\nscene start\n\
                  set filled 10\ndowntime skip\nscene start";
    assert_eq!(Screen::after(GameId::Engines, script).keys("⏎").last_line(), "end");
}

#[test]
fn a_campaign_is_found_by_its_title_and_the_next_table_is_the_latest() {
    let mut screen = Screen::after(GameId::Orcs, "scene edit Gate\nscene start").wide();
    let folder = Folder(screen.home.path().to_owned());
    assert_eq!(folder.meant("test".into()), folder.0.join("test.ron"));
    screen.keys(":next-table Evening⏎").sees("players' screen").keys("⏎").sees("firebox watch");
    assert_eq!(folder.meant("EVENING".into()), folder.0.join("a-test.ron"));
    assert_eq!(folder.latest(), Some(folder.0.join("a-test.ron")));
    assert_eq!(folder.meant("dawn".into()).to_str(), Some("dawn"));
}

#[test]
fn an_import_explains_its_marks_and_its_pages_are_exported_formatted() {
    let mut screen = Screen::after(GameId::Orcs, "").wide();
    let file = screen.home.path().join("Well.md");
    let text = "Take **rope** to [[Vesk|the Mother]] <b>\n\n## Road\n\n| d2 | Event |\n|---|---|\n| 1 | 1d4 rats |\n| 2 | Fog |";
    std::fs::write(&file, text).unwrap();
    screen.keys(&format!(":import \"{}\"⏎", file.display())).sees("headed Secrets").sees("[[1d4]] is rolled");
    screen.keys("⏎:journal show Well⏎⏎");
    let story = screen.on_disk().campaign().story(Audience::Players, None).unwrap();
    let [markdown, html] = [Format::Md, Format::Html].map(|format| story.written(format));
    assert!(markdown.contains("Take **rope** to the Mother &lt;b>\n\n##### Road"), "{markdown}");
    assert!(html.contains("Take <strong>rope</strong> to the Mother &lt;b&gt;"), "{html}");
}

#[test]
fn the_players_read_no_bare_bonus_of_a_foes() {
    let screen = Screen::after(
        GameId::Ashfall,
        "hero Brakka\nfoe Raider\nfight Raider Brakka\nattack Brakka\nattack Brakka",
    );
    let lines = |audience| {
        let story = screen.on_disk().campaign().story(audience, None).unwrap();
        story.passages.iter().flat_map(|it| &it.lines).filter(|line| line.text.starts_with('+')).count()
    };
    assert_eq!([Audience::Gm, Audience::Players].map(lines), [1, 0]);
}

#[cfg(feature = "ashfall-book")]
#[test]
fn the_recap_tells_that_a_character_joined_and_not_each_pick() {
    let screen = Screen::after(GameId::Ashfall, "add Kira build=gunslinger\nnote Ash falls.");
    let recap = screen.on_disk().campaign().previously();
    assert!(recap.starts_with("# Previously\nKira: joins the party\nAsh falls.\n\n"), "{recap}");
}
