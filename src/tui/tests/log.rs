//! The dice log, the latest roll, and `L`.

use super::*;
use crate::campaign::Report;

const BLOW: &str = "add Gorm brawn=4\nequip Gorm mace\nadd Goblin npc count=2\nset \"Goblin 1\" max-hp 9\n\
                    set \"Goblin 1\" hp 9\nfight Gorm \"Goblin 1\" \"Goblin 2\"\nattack \"Goblin 1\" @ 10 3 2 1";
const D20: &str = "add Ana\nadd Rat npc max-hp=50\nfight Ana Rat";

impl Screen {
    #[track_caller]
    fn shows_no(&mut self, unwanted: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(unwanted), "\"{unwanted}\" in\n{text}");
        self
    }

    fn at_size(&mut self, width: u16, height: u16) -> &mut Self {
        self.size = (width, height);
        self
    }
}

#[test]
fn a_blow_is_one_line_and_its_arithmetic_is_one_key_away() {
    let mut screen = Screen::after(GameId::Orcs, BLOW);
    let lost = 9 - screen.saved("\"Goblin 1\" hp").parse::<i32>().unwrap();
    screen.sees(&format!("● Gorm hits Goblin 1 for {lost}")).sees("mace · 10 vs 2").sees("─ Round 1 ─");
    screen.shows_no("[10 (3)]").shows_no("initiative");
    screen.keys("L").sees(": attack \"Goblin 1\"").sees("[10 (3)] vs 2: hit").sees("[2 (1)]");
}

#[test]
fn each_game_tells_its_blows_and_its_moments() {
    let embers = "add Ana strength=3\nadd Rat npc hits=1 dc=6\nattack Rat by=Ana @ 9 8 2";
    let chronicles = "add Ana\nadd Rat npc\nforce damage Ana 999";
    for (game, script, line, moment) in [
        (GameId::Ashfall, &*format!("{D20}\nattack Rat @ 20"), "★ Ana crits Rat for", "C R I T I C A L"),
        (GameId::Ashfall, &format!("{D20}\nattack Rat @ 1"), "× Ana fumbles at Rat", "F U M B L E"),
        (GameId::Embers, embers, "● Ana hits Rat for 1", "S L A I N"),
        (GameId::Chronicles, chronicles, "† Ana", "D E A T H"),
        (GameId::Orcs, "add Rat npc\ndamage Rat 99", "† Rat is killed", "S L A I N"),
    ] {
        // ASCII has no room for large letters here, so the banner can be read.
        Screen::after(game, script).sees(line);
        Screen::configured(game, script, "(ascii: true)").sees(moment);
    }
    let triumph = format!("{TRAIN}\nact @ 1 2 3 6 6 6\nplace 1 2 3");
    Screen::after(GameId::Engines, &triumph).sees("★ Thomas triumphs with 1 2 3").sees("T R I U M P H");
}

#[test]
fn a_moment_outlasts_the_turn_but_not_the_next_action() {
    let mut screen =
        Screen::configured(GameId::Ashfall, &format!("{D20}\nattack Rat @ 20\nnext"), "(ascii: true)");
    screen.sees("C R I T I C A L").keys(":damage Ana 1⏎").shows_no("C R I T I C A L");
}

#[test]
fn a_shot_that_armour_stops_is_one_block() {
    let script = "add Ana senses=5\nequip Ana rifle\nadd Rat npc\nforce equip Rat heavy-armor\nattack Rat by=Ana @ 12 12 4 4";
    // A rifle's penetration is 8, against 8 of armour and the 4 that was rolled.
    Screen::after(GameId::Orcs, script)
        .sees("○ Ana fails to harm Rat")
        .sees("rifle · penetration 8 vs 12")
        .shows_no("12 vs 6")
        .shows_no("Rat rolls");
}

#[test]
fn every_row_of_a_secret_is_marked_in_the_margin() {
    let script = format!("scene edit Gate read=Aloud notes=\"{}\"\nscene start", "hush ".repeat(50).trim());
    let mut screen = Screen::configured(GameId::Orcs, &script, "(theme: NoColour)");
    for keys in ["", "L⇤⎋"] {
        let text = screen.keys(keys).sees("│ Aloud").text();
        let rows: Vec<_> = text.lines().filter(|row| row.contains("hush")).collect();
        assert!(rows.len() > 1 && rows.iter().all(|row| row.contains("▒ GM ")), "{text}");
    }
}

#[test]
fn bookkeeping_is_read_once_until_an_undo_frees_its_number() {
    use crate::tui::panes::log::{Filter, Place, Source, Way};
    let [quiet, loud] = ["scene edit Gate", "note Dawn"].map(|second| {
        let screen = Screen::after(GameId::Orcs, &format!("note Night\n{second}\nscene edit Yard"));
        Save::open(&screen.home.path().join("test.ron")).unwrap()
    });
    let shown = |save: &Save, filter: &Filter| -> Vec<usize> {
        Source::Gm(save.campaign()).in_brief(filter).map(|(place, _)| place.entry).collect()
    };
    let mut filter = Filter::default();
    assert_eq!(shown(&quiet, &filter), [3, 1]);
    assert_eq!(Source::Gm(quiet.campaign()).from(Place::LAST, Way::Older, &filter).count(), 3);
    // Had it looked at the second entry again, it would have found this one's note.
    assert_eq!(shown(&loud, &filter), [3, 1]);
    filter.forget_beyond(1);
    assert_eq!(shown(&loud, &filter), [3, 2, 1]);
}

#[test]
fn like_lines_become_one() {
    let mut screen = Screen::after(
        GameId::Ashfall,
        "add Ana\nadd Rat npc count=4\nfight Ana Rat1 Rat2 Rat3 Rat4 surprised=foes",
    );
    screen.sees("Rat 1, Rat 2 and 2 more are Surprised, and lose a turn");
    Screen::after(GameId::Embers, "add Ana\nadd Bo\ndamage Ana 1\ndamage Bo 1").sees("Ana and Bo take 1 hit");
}

#[test]
fn luck_changes_the_verdict_of_the_latest_roll() {
    let mut screen = Screen::after(GameId::Embers, "add Ana strength=2\ncheck Ana strength @ 2 3");
    screen.at_size(120, 36).sees(" FAILURE ").keys(":luck Ana success⏎").shows_no(" FAILURE ");
}

#[test]
fn a_filter_holds_for_the_pane_and_follows_an_undo() {
    let mut screen = Screen::after(GameId::Orcs, &format!("{BLOW}\nnote The bridge burns."));
    screen.keys("L⇥⎋").sees(" story ").sees("The bridge burns.").shows_no("● Gorm hits");
    screen.keys("L⇥⎋").sees(" rolls ").sees("● Gorm hits").shows_no("The bridge burns.");
    screen.keys("u:roll 2d6 @ 3 4⏎").sees("□ The dice give 7");
    screen.keys("L←←/MACE⏎⎋").sees("\"MACE\"").sees("● Gorm hits").shows_no("□ The dice give 7");
    screen.keys("L/zz").sees("Nothing in the log fits").keys("⎋⎋").sees("□ The dice give 7");
}

#[test]
fn a_character_is_not_found_in_a_longer_name() {
    let mut screen = Screen::after(GameId::Orcs, "add Al\nadd Alba\ndamage Al 1\ndamage Alba 2");
    screen.keys("Lc⎋").sees("Al takes 1").shows_no("Alba takes 2");
}

#[test]
fn an_old_blow_is_reversed_in_three_keys_after_showing_what_that_does() {
    let mut screen = Screen::after(GameId::Orcs, &format!("{BLOW}\nnote Later."));
    let hp = screen.saved("\"Goblin 1\" hp");
    screen.keys("L↑").sees(&format!("Goblin 1 Hit points {hp} → 9")).keys("r").sees("(corrected) Gorm hits");
    assert_eq!(screen.saved("\"Goblin 1\" hp"), "9");
}

#[test]
fn a_click_opens_a_block_and_brackets_go_by_rounds() {
    let mut screen = Screen::after(GameId::Orcs, &format!("{BLOW}\nnext\nnext\nnext\nnote Later."));
    screen.at_size(120, 36).click("● Gorm hits").sees("Entry 7").sees("[10 (3)] vs 2: hit");
    screen.keys("]").sees("▶ ─ Round 2").keys("[").sees("▶ ─ Round 1").keys("{").sees("▶ ━ A fight begins");
}

#[test]
fn the_players_see_no_secret_roll_and_no_foes_defence() {
    let mut screen = Screen::after(GameId::Ashfall, &format!("{D20}\nattack Rat @ 17\nsecret 1d100 @ 83"));
    screen.at_size(120, 36).sees("secret").sees("83").sees("vs DV");
    screen.keys("z").sees("Ana hits Rat").shows_no("83").shows_no("vs DV").shows_no("secret");
}

#[test]
fn a_save_of_format_1_reads_the_same() {
    for (game, line) in [
        ("ashfall", "Juno hits Scrap Gunner for 8"),
        ("chronicles", "Vesna hits Guard for 8"),
        ("embers", "Marrow crits Tallow Hound for 2"),
        ("orcs", "Soldier 2 misses Gorza"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("old.ron");
        std::fs::copy(format!("tests/frozen/format-1/{game}.ron"), &path).unwrap();
        Screen::at(home, Save::open(&path).unwrap(), "()").at_size(80, 60).keys("⎋L⇥⇥").sees(line);
    }
}

#[test]
fn both_panes_draw_in_any_room() {
    use crate::tui::panes::{log, roll};
    let home = tempfile::tempdir().unwrap();
    let mut save = Save::create(&home.path().join("test.ron"), &header(GameId::Ashfall, 1)).unwrap();
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    let config = Config::load(&home.path().join("config.ron"));
    for line in D20.lines().chain(["attack Rat @ 20", "roll 200d1000", "roll 4dF-9", "damage Rat 999"]) {
        assert!(matches!(save.run(line, DiceSupply::Program), Ok(Report::Told(_))), "{line}");
        let story = crate::tui::players::story(save.campaign()).unwrap();
        let draw = |canvas: &mut crate::tui::paint::Canvas<'_>, _| {
            for (width, height) in [(0, 0), (1, 9), (9, 1), (3, 3), (7, 5), (20, 4), (30, 24), (80, 6)] {
                let area = ratatui::layout::Rect::new(0, 0, width, height);
                let (source, filter) = (log::Source::Gm(save.campaign()), &log::Filter::default());
                log::draw(
                    canvas,
                    area,
                    &log::Reading { source, filter, clocks: &[], scrolled: 0, with_dice: true },
                );
                roll::draw_story(canvas, area, &story);
            }
        };
        terminal.draw(|frame| drop(crate::tui::paint::frame(frame, &config, draw))).unwrap();
    }
}

#[test]
fn each_large_digit_is_one_stroke_and_unlike_the_others() {
    use itertools::Itertools;
    let digits = ('0'..='9').map(|digit| crate::tui::panes::large::pixels(&digit.to_string()).unwrap());
    assert!(digits.clone().all_unique());
    for rows in digits {
        // Pixels that meet only at a corner come apart on a die.
        let is_joined = |[above, below]: [&Vec<bool>; 2]| above.iter().zip(below).any(|(a, b)| *a && *b);
        assert!(rows.iter().tuple_windows().all(|(above, below)| is_joined([above, below])), "{rows:?}");
    }
}
