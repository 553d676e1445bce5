//! Fights on the map and drawing it, by keys and by mouse.

use ratatui::layout::Position;

use super::{GameId, Key, Screen};
use crate::geometry::{Cell, Compass};

/// Brakka has the turn, and Issith stands west of the first raider.
const RAID: &str = "hero Brakka Issith\nfoe Raider count=2\nset \"Raider 1\" max-hp 40\nset \"Raider 1\" hp 40\n\
    map new 20 12 Yard\npaint room A1:P12\npaint door P7\npaint partial-cover K4:K5\n\
    put Brakka F4\nput Issith H8\nput \"Raider 1\" I8\nput \"Raider 2\" M5\n\
    fight Brakka Issith \"Raider 1\" \"Raider 2\"";

const TOLL: &str = "hero Bram Isaude\nequip Isaude dagger\nfoe Guard\nmap new 20 12 Toll\npaint room A1:P12\n\
    put Bram H4\nput Isaude H8\nput Guard I8 facing=west\nfight";

impl Screen {
    /// By the map's own rulers, at two characters to a cell.
    #[track_caller]
    fn place_of(&mut self, cell: &str) -> Position {
        let (cell, text): (Cell, _) = (cell.parse().unwrap(), self.text());
        let lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
        let ruler =
            lines.iter().find_map(|line| line.windows(5).position(|it| it == ['A', ' ', 'B', ' ', 'C']));
        let left = ruler.unwrap_or_else(|| panic!("no ruler in\n{text}"));
        let is_first =
            |line: &Vec<char>| line.get(left - 1) == Some(&'1') && !line[left - 2].is_ascii_digit();
        let top = lines.iter().skip(2).position(is_first).unwrap() + 2;
        Position::new(left as u16 + 2 * cell.x, top as u16 + cell.y)
    }

    #[track_caller]
    fn shown_at(&mut self, cell: &str) -> String {
        let at = self.place_of(cell);
        self.text().lines().nth(at.y.into()).unwrap().chars().skip(at.x.into()).take(2).collect()
    }

    #[track_caller]
    fn click_cell(&mut self, cell: &str) -> &mut Self {
        let at = self.place_of(cell);
        self.press(&Key::Click(at)).press(&Key::Release)
    }

    #[track_caller]
    fn drag(&mut self, from: &str, to: &str) -> &mut Self {
        let (from, to) = (self.place_of(from), self.place_of(to));
        self.press(&Key::Click(from)).press(&Key::Drag(to)).press(&Key::Release)
    }

    #[track_caller]
    fn misses(&mut self, unwanted: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(unwanted), "\"{unwanted}\" in\n{text}");
        self
    }
}

#[test]
fn four_keys_move_flank_and_attack_in_ashfall() {
    let mut screen = Screen::after(GameId::Ashfall, RAID);
    screen.keys("v").sees("1 action 25 ft");
    assert_eq!(screen.shown_at("J8"), "◆ ");
    // +4 and 2 for the flank against DV 12: a 6 or more.
    screen.keys("⇥").sees("20 ft · 1 action").sees("hit 75%").sees("flanking +2");
    assert_eq!(screen.saved("Brakka at"), "F4");
    screen.keys("a").sees("At Raider 1").sees("flanking +2").keys("⏎6⏎").sees("Brakka rolls 1d10").keys("5⏎");
    assert_eq!([screen.saved("Brakka at"), screen.saved("raider1 hp")], ["J7", "33"]);
}

#[test]
fn four_keys_move_flank_and_attack_in_chronicles() {
    let mut screen = Screen::after(GameId::Chronicles, TOLL);
    screen.keys("v↓↓↓↓→→").sees("To J8").sees("flanking").keys("⎋");
    screen.keys("v⇥").sees("1 AP").sees("4→3").sees("piercing +");
    screen.keys("a").sees("At Guard").sees("3→1").keys("8⏎");
    assert_eq!(screen.saved("Bram ap"), "1");
    assert_ne!(screen.saved("Guard hp"), "25");
}

#[test]
fn enter_aims_on_the_map_when_it_offers_an_attack() {
    Screen::after(GameId::Chronicles, &format!("{TOLL}\nput Bram I7")).keys("⏎").sees("At Guard · 1 m");
}

#[test]
fn tab_finds_a_clear_shot_and_closes_in_on_a_distant_enemy() {
    let script = "hero Juno Brakka\nfoe Raider\nmap new 40 12\npaint wall D3:D5\nput Juno C4\nput Brakka A9\n\
                  put Raider AD4\nfight Juno Brakka Raider";
    let mut screen = Screen::after(GameId::Ashfall, script);
    screen.keys("a").sees("total cover").keys("v⇥").sees("1 action").sees("Then Raider");
    screen.keys("⎋nv⇥").sees("75 ft · 3 actions");
}

#[test]
fn clicks_on_an_enemy_go_to_the_flank_and_attack() {
    let mut screen = Screen::after(GameId::Ashfall, RAID);
    screen.click_cell("I8").sees("To J7").click_cell("I8").sees("At Raider 1");
    screen.click_cell("I8").sees("Real dice").click("let the program roll");
    assert_eq!([screen.saved("Brakka at"), screen.saved("Brakka actions")], ["J7", "1"]);
}

#[test]
fn a_click_or_a_drag_shows_a_move_and_a_second_click_makes_it() {
    let mut screen = Screen::after(GameId::Ashfall, RAID);
    screen.click_cell("C4").sees("To C4 · 15 ft").click_cell("C2");
    assert_eq!(screen.saved("Brakka at"), "F4");
    screen.click_cell("C2").drag("C2", "E2").sees("To E2 · 10 ft").click_cell("E2");
    assert_eq!([screen.saved("Brakka at"), screen.saved("Brakka actions")], ["E2", "1"]);
}

#[test]
fn a_move_warns_of_what_it_provokes_and_stops_for_one_key() {
    let mut screen = Screen::after(GameId::Ashfall, &format!("{RAID}\nput Brakka J8"));
    screen.keys("v→→").sees("! Raider 1: attack of opportunity").keys("⏎").sees("Raider 1 may react");
    screen.sees("n Let Brakka go on").keys("n");
    assert_eq!([screen.saved("Brakka at"), screen.saved("turn")], ["L8", "Brakka"]);
    screen.keys("uv→→⏎1⏎");
    assert_eq!([screen.saved("Brakka at"), screen.saved("raider1 reaction")], ["L8", "spent"]);
    screen.keys("uvg→").sees("Brakka: step").misses("attack of opportunity");
}

#[test]
fn the_aim_that_follows_a_move_waits_for_the_reaction() {
    let mut screen = Screen::after(GameId::Ashfall, &format!("{RAID}\nput Brakka J8"));
    screen.keys("v→→→↑↑a").sees("may react").misses("At Raider 2").keys("n").sees("At Raider 2");
}

#[test]
fn a_move_too_far_says_so_first_and_can_be_overruled() {
    let mut screen = Screen::after(GameId::Ashfall, &format!("{RAID}\nspend 2"));
    screen
        .keys("v")
        .press(&Key::Shifted(Compass::South))
        .keys("↓↓")
        .sees("To F11 · 35 ft")
        .sees("Brakka has 1");
    screen.keys("⏎").sees("! to overrule").keys("!");
    assert_eq!(screen.saved("Brakka at"), "F11");
}

#[test]
fn an_area_names_and_marks_the_friends_in_it() {
    let mut screen = Screen::after(GameId::Ashfall, &format!("{RAID}\nput Brakka J8\nnext"));
    screen.keys("ss").sees("Issith: Glass Wind").sees("Brakka (friend), Raider 1").sees("ally!");
    screen.keys("←←←←").sees("Catches nobody").misses("ally!");
}

#[test]
fn the_form_takes_the_gms_word_and_serves_those_off_the_map() {
    let mut screen = Screen::after(GameId::Ashfall, &format!("{RAID}\nput Brakka I7"));
    screen.keys("am").sees("┏ Attack").sees("Raider 1").keys("⎋:lift Brakka⏎a").sees("┏ Attack");
}

#[test]
fn a_shut_door_at_the_cursor_opens_and_the_move_goes_on() {
    let mut screen = Screen::after(GameId::Ashfall, &format!("{RAID}\nput Brakka O7"));
    screen.keys("v→").sees("opens the door").keys("⏎→→⏎");
    assert_eq!(screen.saved("Brakka at"), "Q7");
}

#[test]
fn a_room_with_a_door_and_everyone_in_it_is_drawn_by_keys() {
    let mut screen = Screen::after(GameId::Orcs, "add Gorm\nadd Goblin npc");
    screen.keys(",").sees("A blank map").keys("b⏎LLJ⏎").keys("d↑↑⏎").keys("p←←⏎←←⏎").keys("t←⏎");
    let shown = ["A1", "K6", "K4", "I4", "G4", "F4"].map(|cell| screen.keys("JJ").shown_at(cell));
    assert_eq!(shown, ["██", "██", "╞╡", "Go", "gb", "^^"]);
    assert_eq!(screen.keys("u").shown_at("F4"), "· ");
    screen.keys("mrCellar⏎").sees("╭ Cellar").sees("Tools").keys("⎋").misses("Tools");
}

#[test]
fn a_room_is_drawn_and_a_token_carried_by_mouse() {
    let mut screen = Screen::after(GameId::Chronicles, "hero Bram\nmap new 20 12");
    screen.click(", map").drag("B2", "H7").click("door").click_cell("H4").click("Bram").click_cell("C3");
    screen.drag("C3", "E5");
    assert_eq!(screen.saved("Bram at"), "E5");
    assert_eq!(["B2", "H7", "H4"].map(|cell| screen.shown_at(cell)), ["██", "██", "╞╡"]);
}

#[test]
fn maps_are_generated_and_switched_and_the_editor_goes_with_the_last() {
    let mut screen = Screen::after(GameId::Ashfall, "hero Juno");
    screen.keys(",⎋").misses("Tools").keys(",gc⏎").sees("╭ Cave").sees("Tools");
    screen.keys("mb").sees("╭ Map 2").keys("mscav⏎").sees("╭ Cave").keys("mo").misses("Tools");
    Screen::after(GameId::Embers, "").keys(",").sees(", does nothing here");
}

#[test]
fn the_players_see_no_more_than_the_party_does() {
    let script = format!("{RAID}\nput \"Raider 2\" R3\nfeature add trap D6\npaint secret-door P10");
    let mut screen = Screen::after(GameId::Ashfall, &script);
    let places = ["R3", "D6", "P10", "I8"];
    assert_eq!(places.map(|cell| screen.shown_at(cell)), ["r2", "^^", "▒§", "r1"]);
    screen.keys("z").misses("Yard");
    assert_eq!(places.map(|cell| screen.shown_at(cell)), ["  ", "· ", "██", "r1"]);
    screen.keys("z,v").drag("Q2", "S4").keys("⎋z");
    assert_eq!(screen.shown_at("R3"), "r2");
}

#[test]
fn the_map_scrolls_to_whoever_has_the_turn() {
    let script = "add Gorm\nadd Snik npc\nmap new 100 100\nput Gorm B2\nput Snik CT98\nfight Gorm Snik";
    let mut screen = Screen::after(GameId::Orcs, script);
    screen.sees("▶Go").misses("▶sn").keys("n").sees("▶sn").sees("98").keys("v←←⏎");
    assert_eq!(screen.saved("Snik at"), "CR98");
}

#[test]
fn a_config_that_uses_the_editors_key_still_loads() {
    let mut screen = Screen::configured(GameId::Ashfall, RAID, "(keys: {\"next\": ','})");
    assert_eq!(screen.keys(",").saved("turn"), "Issith");
}

/// With a little of everything.
fn furnished() -> String {
    format!(
        "{RAID}\npaint water Q9:T12\npaint tree R2\npaint rough C9:D10\npaint height 10 M9:O11\npaint pit C2\n\
         paint room R4:S6 thin\npaint door R5:west\npaint window S4:north\npaint locked-door F12\n\
         feature add fire N2\nfeature add light C6\nfeature add trap L10\ndamage Issith 5"
    )
}

#[test]
fn a_move_and_the_editor_look_as_they_did() {
    let mut screen = Screen::configured(GameId::Ashfall, &furnished(), "(theme: NoColour)");
    insta::assert_snapshot!("moving_80x24", screen.keys("v⇥").text());
    screen.size = (160, 50);
    insta::assert_snapshot!("moving_160x50", screen.text());
    screen.size = (80, 24);
    insta::assert_snapshot!("drawing_80x24", screen.keys("⎋,").text());
}

#[test]
fn ascii_mode_draws_the_map_with_nothing_else() {
    for (game, script) in [(GameId::Ashfall, furnished()), (GameId::Chronicles, TOLL.to_owned())] {
        let mut screen = Screen::configured(game, &script, "(ascii: true)");
        for keys in ["", "v⇥", "?", "⇥", "⎋a", "⎋nss", "⎋,e", "m", "⎋⎋z"] {
            screen.keys(keys);
            for size in [(80, 24), (160, 50)] {
                screen.size = size;
                assert!(screen.text().is_ascii(), "{}", screen.text());
            }
        }
    }
}

#[test]
fn a_move_that_spends_every_action_promises_no_attack() {
    let script = format!("{RAID}\nset Brakka actions 1");
    let mut screen = Screen::after(GameId::Ashfall, &script);
    // The list, in the first 36 columns, has diamonds of its own.
    let text = screen.keys("v").text();
    assert!(text.lines().flat_map(|line| line.chars().skip(36)).all(|sign| sign != '◆'), "{text}");
    screen.keys("↓↓↓→→→→").sees("To J7").sees("This move leaves no attack").misses("hit 75%");
}

#[test]
fn a_latecomer_is_put_down_with_the_cursor() {
    let mut screen = Screen::after(GameId::Ashfall, &format!("{RAID}\nadd Scout npc"));
    screen
        .sees("Scout is off the map")
        .keys("↑⏎")
        .sees("Scout: put")
        .keys("→→⏎")
        .misses("Scout is off the map");
    assert_eq!(screen.saved("Scout at"), "H4");
}

#[test]
fn two_clicks_on_an_enemy_who_is_too_far_close_in() {
    let mut screen = Screen::after(GameId::Ashfall, &format!("{RAID}\nput Brakka B5\nset Brakka actions 1"));
    // 25 ft takes him five of the ten cells.
    screen.click_cell("M5").sees("To G5").click_cell("M5");
    assert_eq!(screen.saved("Brakka at"), "G5");
}

#[test]
fn the_turn_can_be_passed_by_mouse_with_an_empty_gun() {
    let script = format!("{RAID}\nequip Brakka hunting-rifle\nrule book yes\nattack raider2 @ 2");
    Screen::after(GameId::Ashfall, &script).sees("⏎  Reload").click("n next").sees("Issith takes the turn");
}
