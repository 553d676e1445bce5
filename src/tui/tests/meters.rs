//! The list of everyone, and the four drawn meters.

use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Rect;

use super::{BRAWL, Screen};
use crate::engine::glance::Turn;
use crate::engine::{Audience, Focus, Rich, Stage, View};
use crate::games::GameId;
use crate::save::Save;
use crate::tui::config::Config;
use crate::tui::motion::Motion;
use crate::tui::paint::{self, Canvas};
use crate::tui::panes::{meter, roster};

const EMBERS: &str =
    "add Ash stamina=3\nadd Bo\nadd Ghoul npc dc=7 hits=4\ncheck Ash wits @ 1\nluck Ash success";
const CHRONICLES: &str = "hero Vesna Isaude\nfoe Bandit\npotential fire 4\nfight";
const ASHFALL: &str = "hero Juno Brakka\nfoe Raider\nfight Brakka Juno Raider";

impl Screen {
    /// The first line of the screen that has this.
    #[track_caller]
    fn line_with(&mut self, wanted: &str) -> String {
        let text = self.text();
        text.lines()
            .find(|line| line.contains(wanted))
            .unwrap_or_else(|| panic!("no {wanted} in\n{text}"))
            .into()
    }

    fn view_for(&self, audience: Audience) -> View {
        let save = Save::open(&self.home.path().join("test.ron")).unwrap();
        match audience {
            Audience::Gm => save.campaign().view(&Focus::default(), None),
            Audience::Players => save.campaign().story(audience, Some(1)).unwrap().view,
        }
    }
}

/// What is drawn on a blank terminal, by lines.
fn drawn(draw: impl FnOnce(&mut Canvas<'_>)) -> Vec<String> {
    let mut terminal = Terminal::new(TestBackend::new(130, 36)).unwrap();
    let frame =
        terminal.draw(|frame| drop(paint::frame(frame, &Config::default(), |canvas, _| draw(canvas))));
    let cells = frame.unwrap().buffer.content.clone();
    cells.chunks(130).map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
}

fn list(view: &View, width: u16, height: u16) -> Vec<String> {
    let marks = roster::Marks { active: view.active, selected: view.active, ..Default::default() };
    drawn(|canvas| roster::draw(canvas, Rect::new(0, 0, width, height), view, &marks))
}

fn dial(view: &View, width: u16, height: u16) -> String {
    drawn(|canvas| meter::draw(canvas, Rect::new(0, 0, width, height), &view.meter)).join("\n")
}

#[track_caller]
fn row<'l>(lines: &'l [String], name: &str) -> &'l str {
    lines[1..].iter().find(|line| line.contains(name)).unwrap_or_else(|| panic!("no {name} in {lines:#?}"))
}

#[test]
fn the_list_marks_sides_and_who_has_acted_has_the_turn_and_is_next() {
    let screen = Screen::after(GameId::Orcs, &format!("{BRAWL}\ndamage \"Goblin 2\" 9\nnext\nnext"));
    let lines = list(&screen.view_for(Audience::Gm), 42, 13);
    for (name, start) in [
        ("Gorm", "│ ✓ ▌"),
        ("Goblin 1", "│ ✓ ×"),
        ("Snik", "│▶  ▌"),
        // The dead are passed over.
        ("Goblin 2", "│   ×"),
        ("Goblin 3", "│   ×"),
    ] {
        assert!(row(&lines, name).starts_with(start), "{name}: {lines:#?}");
    }
    assert!(lines[0].contains("next Goblin 3"));
}

#[test]
fn after_the_last_turn_of_a_round_the_first_is_next() {
    Screen::after(GameId::Ashfall, ASHFALL).sees("next Juno").keys("nn").sees("next Brakka");
}

#[test]
fn nobody_is_listed_twice_and_the_arrows_follow_the_list() {
    let outside = "add Out\nadd Gorm\nadd Rat npc\nfight Rat Gorm";
    for (game, script, order) in
        [(GameId::Orcs, outside, ["Rat", "Gorm", "Out"]), (GameId::Embers, EMBERS, ["Ash", "Bo", "Ghoul"])]
    {
        let mut screen = Screen::after(game, script);
        let lines = list(&screen.view_for(Audience::Gm), 42, 9);
        let listed = lines[1..].iter().filter_map(|line| order.iter().find(|name| line.contains(**name)));
        assert_eq!(listed.copied().collect::<Vec<_>>(), order);
        screen.click(&format!(" {} ", if game == GameId::Orcs { "× Rat" } else { "▌ Ash" }));
        for name in order {
            assert!(screen.line_with("│▶").contains(name), "{name}");
            screen.keys("↓");
        }
    }
}

#[test]
fn a_scrappers_row_has_their_luck_debt_and_last_roll() {
    let lines = list(&Screen::after(GameId::Embers, EMBERS).view_for(Audience::Gm), 48, 6);
    // From critical failure to success is three steps.
    assert!(["◇ just now", "debt 3"].iter().all(|part| row(&lines, "Ash").contains(part)), "{lines:#?}");
    assert!(row(&lines, "Bo").contains("◆ not yet") && row(&lines, "Ghoul").contains("DC 7"));
}

#[test]
fn a_narrow_list_cuts_no_condition_and_names_the_player() {
    let script =
        format!("{CHRONICLES}\nset Vesna player Kim\nset Vesna stamina -3\ncondition Vesna poisoned");
    let text = list(&Screen::after(GameId::Chronicles, &script).view_for(Audience::Gm), 36, 9).join("\n");
    assert!(["Vesna Kim", "4AP", "oisoned tired"].iter().all(|part| text.contains(part)), "{text}");
    assert!(!text.contains('…'), "{text}");
}

#[test]
fn a_blow_shows_on_the_bar_only_while_it_moves() {
    let mut screen = Screen::after(GameId::Orcs, BRAWL);
    let before = roster::health(&screen.view_for(Audience::Gm));
    let mut view = screen.keys(":damage Gorm 6⏎").view_for(Audience::Gm);
    roster::note_changes(&mut view, &before);
    let [moving, at_rest] = [100, 700].map(|millis| {
        let lines = drawn(|canvas| {
            canvas.motion = Motion::began(Some(Duration::from_millis(millis)));
            roster::draw(canvas, Rect::new(0, 0, 42, 7), &view, &roster::Marks::default());
        });
        row(&lines, "Gorm").to_owned()
    });
    // Brawn 4 gives 8 HP, and the true figure is never hidden.
    assert!(moving.contains("▒-6 2"), "{moving}");
    assert!(at_rest.contains("▁ 2") && !at_rest.contains('▒'), "{at_rest}");
}

#[test]
fn each_attribute_stands_on_the_rung_of_its_dice() {
    let script = "add Gorm brawn=5 craft=1 spirit=2 agility=3 senses=4\nequip Gorm rifle\nadd Rat npc\n\
                  fight Gorm Rat\nattack Rat";
    let text = dial(&Screen::after(GameId::Orcs, script).view_for(Audience::Gm), 48, 11);
    for (die, name) in
        [("d4╟", "Craft"), ("d6╟", "Spirit"), ("d8╟", "Agility"), ("d10╟", "Senses"), ("d12╟", "Brawn")]
    {
        assert!(text.lines().any(|line| line.contains(die) && line.contains(name)), "{name}:\n{text}");
    }
    assert!(
        ["d100", "10/10", "rifle jammed", "Craft vs 6, a turn"].iter().all(|it| text.contains(it)),
        "{text}"
    );
}

#[test]
fn the_moon_waxes_towards_its_rising() {
    let mut screen = Screen::after(GameId::Embers, "add Ash\nmoon-clock 16");
    let mut lit = |line: &str| {
        let view = screen.keys(&format!(":{line}⏎")).view_for(Audience::Gm);
        let lines = drawn(|canvas| {
            canvas.ascii = true;
            meter::draw(canvas, Rect::new(0, 0, 60, 15), &view.meter);
        });
        lines.concat().matches(['@', '#', '%', '+']).count()
    };
    let sizes = ["pass 1", "pass 7", "pass 7", "moon up"].map(&mut lit);
    assert!(sizes.is_sorted_by(|less, more| less < more), "{sizes:?}");
}

#[test]
fn the_meters_preview_the_highlighted_action() {
    // An arquebus shot costs 2 AP, and any attack in Ashfall one action.
    Screen::after(GameId::Chronicles, CHRONICLES).keys("a").sees("●●◐◐○○○○○ 4→2").sees("arquebus fire");
    let mut screen = Screen::after(GameId::Ashfall, ASHFALL);
    screen.sees("[0] -3 -6").keys("a").sees("3→2 actions");
    screen.keys("⎋:attack Raider @ 2⏎").sees("2 actions").sees("0 [-3] -6");
}

#[test]
fn the_players_get_no_foes_figures_and_no_hidden_debt() {
    let shown =
        |game, script: String| format!("{:#?}", Screen::after(game, &script).view_for(Audience::Players));
    for (game, figures, play) in [
        (GameId::Orcs, ["agility=1\nequip Ogre rifle", "agility=5"], "fight Ogre Ana"),
        (GameId::Chronicles, ["max-stamina=30", "max-stamina=60"], "fight Ogre Ana"),
        (GameId::Embers, ["dc=4", "dc=9"], "moon up"),
        (GameId::Ashfall, ["threat=1", "threat=4"], "fight Ogre Ana"),
    ] {
        let [weak, strong] = figures.map(|it| shown(game, format!("add Ana\nadd Ogre npc {it}\n{play}")));
        assert!(weak == strong && weak.contains("unhurt") && weak.contains("dial: Some"), "{game}");
    }
    // Debts are the player's, so the GM sees those of Kim's hidden character on Ana.
    let script = "add Ana player=Kim\nadd Hush player=Kim\nhide Hush\ncheck Hush wits @ 1\nluck Hush success";
    let screen = Screen::after(GameId::Embers, script);
    let [gms, theirs] = [Audience::Gm, Audience::Players].map(|it| dial(&screen.view_for(it), 60, 15));
    assert!(gms.contains("▼▼▼ 3") && !theirs.contains('▼'), "{gms}\n{theirs}");
}

#[test]
fn a_hidden_turn_moves_no_mark_for_the_players() {
    let script = "add Ana\nadd Rat npc\nadd Hush npc hidden\nfight Ana Hush Rat\nnext\ndamage Ana 1";
    let Stage::Turns(turns) = Screen::after(GameId::Orcs, script).view_for(Audience::Players).stage else {
        panic!("a list")
    };
    assert_eq!(turns.rows.iter().map(|row| row.glance.turn).collect::<Vec<_>>(), [Turn::Now, Turn::Next]);
}

#[test]
fn both_panes_keep_within_any_area() {
    let games = [
        (GameId::Orcs, BRAWL),
        (GameId::Embers, EMBERS),
        (GameId::Chronicles, CHRONICLES),
        (GameId::Ashfall, ASHFALL),
    ];
    let sizes = [(0, 0), (2, 2), (3, 3), (5, 30), (120, 3), (12, 6), (31, 8), (42, 11), (44, 15), (72, 20)];
    for (game, script) in games {
        let view = Screen::after(game, script).view_for(Audience::Gm);
        for (width, height) in sizes {
            let area = Rect::new(0, 0, width, height);
            drawn(|canvas| {
                roster::draw(canvas, area, &view, &roster::Marks::default());
                meter::draw(canvas, area, &view.meter);
                let mut outside = canvas.buffer.area.positions().filter(|at| !area.contains(*at));
                assert!(outside.all(|at| canvas.buffer[at].symbol() == " "), "{game} at {width}x{height}");
            });
        }
    }
}

#[test]
fn health_far_below_zero_keeps_clear_of_what_follows() {
    let screen = Screen::after(GameId::Chronicles, &format!("{CHRONICLES}\nforce set Bandit hp -12"));
    let lines = list(&screen.view_for(Audience::Gm), 36, 9);
    assert!(row(&lines, "Bandit").contains(" -12 "), "{lines:#?}");
}

#[test]
fn pips_without_words_have_a_legend_where_there_is_room() {
    let lines = list(&Screen::after(GameId::Embers, EMBERS).view_for(Audience::Gm), 36, 10);
    assert!(lines[8].starts_with("│ ◆ luck"), "{lines:#?}");
}

#[test]
fn a_meters_notes_break_at_a_colon_and_keep_off_its_frame() {
    let mut view = Screen::after(GameId::Embers, EMBERS).view_for(Audience::Gm);
    view.meter.notes = vec![Rich::new().plain("Latest attack: critical success"); 3];
    let text = dial(&view, 48, 11);
    assert!(text.contains("Latest attack:  ") && text.contains("  critical success"), "{text}");
    let text = dial(&view, 38, 8);
    assert!(!text.lines().nth(7).unwrap().contains(char::is_alphabetic), "{text}");
}
