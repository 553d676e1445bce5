//! The train on its Track, and the panes beside it.

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Rect;

use super::{GameId, Screen, TRAIN};
use crate::engine::{DiceSupply, Focus, Obstacle, View};
use crate::save::Save;
use crate::tui::config::Config;
use crate::tui::paint;
use crate::tui::panes::roster::Marks;
use crate::tui::panes::{route, track};

/// At 120x36, with no colour, so that laid dice have pips and those on offer are outlines.
fn plain(script: &str) -> Screen {
    let mut screen = Screen::configured(GameId::Engines, script, "(theme: NoColour)");
    screen.size = (120, 36);
    screen
}

/// What is inside the Track's frame.
fn picture(screen: &mut Screen) -> String {
    screen.text().lines().skip(2).take_while(|line| !line.starts_with('╰')).collect::<Vec<_>>().join("\n")
}

fn view_after(script: &str) -> View {
    let home = tempfile::tempdir().unwrap();
    let mut save = Save::create(&home.path().join("test.ron"), &super::header(GameId::Engines, 1)).unwrap();
    for line in script.lines() {
        save.run(line, DiceSupply::Program).unwrap();
    }
    save.campaign().view(&Focus::default(), None)
}

#[test]
fn the_rails_have_the_pips_of_the_laid_dice_and_ghosts_of_the_highlighted_ones() {
    let mut screen = plain(&format!("{TRAIN}\nact @ 1 2 2 3 6 6\nplace max\nact @ 1 3 4 4 6 6 "));
    let laid = |screen: &mut Screen| {
        let drawn = picture(screen);
        ["●", "│ 3 │", "│ 4 │"].map(|sign| drawn.matches(sign).count())
    };
    assert_eq!(laid(screen.sees("▶ 3 4 4 ")), [1 + 2 + 2 + 3, 1, 2]);
    assert_eq!(laid(screen.keys("↓").sees("▶ 3  ")), [8, 1, 0]);
}

#[test]
fn dice_that_stay_in_hand_are_outlined_digits_where_nothing_can_shade_them() {
    for (config, spare) in [
        ("(theme: Sixteen)", "│ 5 │ │ 5 │ │ 6 │"),
        ("(theme: NoColour)", "│ 5 │ │ 5 │ │ 6 │"),
        ("(ascii: true)", "| 5 | | 5 | | 6 |"),
    ] {
        let mut screen = Screen::configured(GameId::Engines, &format!("{TRAIN}\nact @ 1 2 3 5 5 6"), config);
        screen.size = (120, 36);
        screen.sees(spare);
    }
}

#[test]
fn the_train_stands_in_rail_order_and_shows_whose_turn_it_is_and_who_triumphed() {
    let mut screen = plain(&format!("{TRAIN}\nact @ 1 2 2 6 6 6\nplace max"));
    let drawn = picture(&mut screen);
    let places = ["Percy", "▼ Gordon", "Thomas★"].map(|name| drawn.find(name).unwrap());
    assert!(places.is_sorted(), "{drawn}");
    screen.click("Percy").keys("e").sees("Lay 3 dice at this Speed");
}

#[test]
fn the_engines_pane_shows_damage_the_pool_and_what_is_spent() {
    let script =
        format!("{TRAIN}\nset Gordon structure 4\nset Percy structure 0\nact power @ 1 6 6 6 6 6 6 6");
    plain(&script).sees("Gordon ●●●●○○ 4d6").sees("Percy  wreck  1d6").sees("◇ Flame  ◆ Tough");
}

#[test]
fn speed_shows_the_books_table_and_where_a_choice_would_take_it() {
    let mut screen = Screen::after(GameId::Engines, &format!("{TRAIN}\nact @ 1 2 3 6 6 6"));
    screen.sees("Speed 1").sees("→ 3").sees("Deed    ·  · +1 +1 +2 +3").sees("Damage  1  1  1  1 d3 d6");
    screen.sees("Track  +1 +1 +2 +2 +3 +5");
}

#[test]
fn the_odds_are_those_of_the_highlighted_roll_and_a_click_switches_the_power_on() {
    // At Speed 1 a roll falters with no 1 or 2: (4/6)^6 is 9%, and (4/6)^8 is 4%.
    let mut screen = plain(TRAIN);
    assert_eq!(screen.sees("░ falter 9%").text().matches("│ ? │").count(), 6);
    assert_eq!(screen.click("[ ] Flame").sees("░ falter 4%").text().matches("│ ? │").count(), 8);
}

#[test]
fn a_setback_and_a_problem_overcome_are_named_at_rest() {
    let mut screen = Screen::after(GameId::Engines, &format!("{TRAIN}\nset filled 16\nact @ 6 6 6 6 6 6"));
    screen.sees("SETBACK").keys("⏎116666⏎⏎").sees("OVERCOME").sees("●╌╌╌○");
    screen.keys("↓↓⏎⏎").sees("●━━━◉╌╌╌○").sees("The Third Circle");
}

#[test]
fn the_train_moves_on_after_dice_are_laid_and_any_key_ends_that() {
    let script = format!("{TRAIN}\nset filled 12\nact @ 1 1 2 6 6 6");
    let at_rest = picture(Screen::after(GameId::Engines, &script).keys("⏎"));
    let mut screen = Screen::configured(GameId::Engines, &script, "(motion: true)");
    assert_ne!(picture(screen.keys("⏎")), at_rest);
    assert_eq!(picture(screen.keys("↓")), at_rest);
}

#[test]
fn a_track_too_long_to_draw_counts_the_spaces_left_out() {
    let mut screen = plain(&format!("{TRAIN}\nset length 200"));
    let drawn = picture(&mut screen);
    let left_out = drawn.split(" +").nth(1).and_then(|rest| rest.get(..3)?.parse::<usize>().ok());
    assert_eq!(left_out, Some(200 - drawn.matches('·').count()), "{drawn}");
}

#[test]
fn a_problem_is_drawn_by_the_words_of_its_title() {
    let cases = [
        ("A Sea of Molten Lead", Obstacle::Lava),
        ("A Horde of Ravening Demons", Obstacle::Horde),
        ("The Prince's Heart-locked Vault", Obstacle::Gate),
        ("The Crevasses", Obstacle::Ice),
    ];
    for (title, obstacle) in cases {
        let view = view_after(&format!("train\nproblem \"{title}\" length=10"));
        assert_eq!(track::track_of(&view).unwrap().obstacle, obstacle, "{title}");
    }
}

#[test]
fn the_players_see_no_figures_of_the_gms_engine() {
    let mut screen =
        Screen::after(GameId::Engines, &format!("{TRAIN}\nadd Spencer npc\nset Spencer structure 2"));
    screen.sees("●●○○○○ 2d6").keys("z").sees("Spencer");
    assert!(!screen.text().contains("●●○○○○"), "{}", screen.text());
}

#[test]
fn the_route_dims_what_a_way_gives_up_and_a_click_on_a_stop_highlights_it() {
    let mut screen = plain("solo seed=4");
    screen.sees("▶!   !   !").sees("($)  ?   *").click("!    The Cinder").sees(" !   !  ▶!");
    screen.sees("▶ ! The Ticket Barrier").sees(" $  (?) (*)");
}

#[test]
fn every_pane_takes_any_room() {
    let crowded = "train 12\nproblem Far length=25\nset length 999\nset filled 500\nact dice=10";
    let views = [crowded, "solo seed=4\ngo 1\nchoose 1\nact", "solo seed=4"].map(view_after);
    let sizes = [(0, 0), (1, 9), (9, 1), (3, 3), (7, 5), (19, 8), (64, 4), (30, 40), (200, 52)];
    for (view, (width, height)) in itertools::iproduct!(&views, sizes) {
        let (area, mut terminal) = (
            Rect::new(2, 1, width, height),
            Terminal::new(TestBackend::new(80.max(width + 3), 24.max(height + 2))).unwrap(),
        );
        let marks = Marks { active: view.active, selected: None, marked: &[], map: None };
        let draw = |canvas: &mut paint::Canvas<'_>, _| {
            track::draw(canvas, area, view, &[1, 2]);
            track::engines::draw(canvas, area, view, &marks);
            track::speed::draw(canvas, area, view, Some(3));
            track::hand::draw(canvas, area, view, 0, &[], None);
            view.run.iter().for_each(|run| route::draw(canvas, area, run, Some((0, 0))));
        };
        let frame = terminal.draw(|frame| drop(paint::frame(frame, &Config::default(), draw))).unwrap();
        let mut outside = frame.area.positions().filter(|at| !area.contains(*at));
        assert!(outside.all(|at| frame.buffer[at].symbol() == " "), "{width}x{height}");
    }
}
