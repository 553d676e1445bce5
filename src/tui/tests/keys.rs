//! What keys and clicks do.

use super::{BRAWL, GameId, Key, Screen, TRAIN};

#[test]
fn enter_alone_plays_a_descent_to_its_summary() {
    let mut screen = Screen::after(GameId::Engines, "rule problems 2");
    for _ in 0..600 {
        screen.keys("⏎");
    }
    screen.sees("The descent is over: 2 Problems");
}

#[test]
fn a_refusal_by_a_rule_is_overruled_on_one_key() {
    let mut screen = Screen::after(GameId::Engines, &format!("{TRAIN}\nact @ 1 2 2 3 6 6"));
    screen.size = (120, 36);
    screen.keys(":place 6⏎").sees("A 6 cannot follow Speed 1").sees("! overrule").keys("!").sees("GM ruling");
    assert_eq!(screen.saved("speed"), "6");
    screen.keys(":place 9⏎").sees("has not rolled yet").keys("⎋!").sees("No rule has just refused anything");
}

#[test]
fn wrong_dice_are_refused_at_the_prompt_and_can_be_corrected() {
    let mut screen = Screen::after(GameId::Engines, TRAIN);
    screen.keys("12345⏎").sees("Too few dice").keys("6⏎").sees("Thomas rolls 1 2 3 4 5 6");
}

#[test]
fn the_damage_form_shows_the_odds_of_dice_and_takes_real_ones() {
    let mut screen = Screen::after(GameId::Ashfall, "add Ada max-hp=30");
    screen.keys("d2d6").sees("amount 2 to 12, mean 7.0").sees("@ real dice");
    screen.keys("@3 4⏎").sees("2d6 for damage");
    assert_eq!(screen.saved("Ada hp"), "23");
    screen.keys(":heal Ada 1d4+1").sees("amount 2 to 5, mean 3.5");
}

#[test]
fn who_rolls_real_dice_is_remembered_and_foes_are_not_asked() {
    let mut screen = Screen::after(GameId::Orcs, BRAWL);
    screen.keys("a⏎").sees("Gorm rolls 2d10").keys("1 1⏎").keys("nnnnn");
    screen.keys("a⏎").sees("Gorm rolls 2d10").keys("⎋⎋nn");
    screen.keys("a⏎").sees("Snik rolls").keys("⏎").keys("nnnnn");
    assert!(!screen.keys("a⏎").text().contains("Real dice"));
}

#[test]
fn marked_characters_take_damage_in_one_undo_step() {
    let mut screen = Screen::after(GameId::Orcs, BRAWL);
    screen.keys("↓ ↓↓ d2⏎");
    let hp = |screen: &Screen| [1, 2, 3].map(|number| screen.saved(&format!("goblin{number} hp")));
    assert_eq!(hp(&screen), ["1", "1", "3"]);
    assert_eq!(hp(screen.keys("u")), ["3", "3", "3"]);
}

#[test]
fn an_old_entry_is_reversed_from_the_log() {
    let mut screen = Screen::after(GameId::Orcs, &format!("{BRAWL}\ndamage Gorm 3\nnext\ndamage Gorm 1"));
    screen.keys("L↑↑r").sees("hp 4 → 7");
    assert_eq!(screen.saved("turn"), "Goblin 1");
}

#[test]
fn the_sheet_is_edited_in_place() {
    let mut screen = Screen::after(GameId::Engines, TRAIN);
    screen.keys("e3⏎-→").keys("w").sees("Next roll 2d6 = 6 base - 4 damage").keys("⎋↓⏎");
    assert_eq!([screen.saved("Thomas structure"), screen.saved("Thomas power")], ["2", "spent"]);
}

#[test]
fn the_roll_prompt_previews_odds_points_at_faults_and_repeats() {
    let mut screen = Screen::after(GameId::Engines, "name-roll Fireball 8d6");
    screen.size = (120, 36);
    screen.keys("r").sees("Fireball").keys("2d6 vs 7").sees("succeeds 58.33%").keys("⎋r2d6>=7").sees("vs 7");
    screen.keys("⎋r1d6r").sees("^").sees("ro").keys("⎋r2d6 @ 3 5⏎").sees("The dice give 8");
    assert_eq!(screen.saved("total"), "8");
    assert_eq!(screen.keys(".L").text().matches("□ The dice give").count(), 2);
}

#[test]
fn the_command_line_completes_and_remembers() {
    let mut screen = Screen::after(GameId::Engines, TRAIN);
    screen.keys(":set Go⇥str⇥4⏎");
    assert_eq!(screen.saved("Gordon structure"), "4");
    screen.keys(":↑").sees(":set Gordon structure 4");
}

#[test]
fn a_paste_is_text_and_never_runs() {
    let mut screen = Screen::after(GameId::Engines, TRAIN);
    screen.press(&Key::Paste("\nact\n".to_owned())).keys("N").press(&Key::Paste("one\r\ntwo\n".to_owned()));
    assert_eq!(screen.sees("one two").saved("phase"), "ready");
}

#[test]
fn the_mouse_selects_scrolls_and_places_dice() {
    let mut screen = Screen::after(GameId::Engines, &format!("{TRAIN}\nact @ 1 2 3 6 6 6"));
    screen
        .click("Percy")
        .click("menu")
        .sees("Commands")
        .click("Esc")
        .keys("e")
        .sees("Lay 3 dice at this Speed")
        .keys("⎋");
    screen.press(&Key::Wheel { up: true }).sees("newer");
    // The corner of the 2, which stands beside the 3.
    screen.click("▪▌▐ ▂▪▌").sees("▶ 1 2  ").click("▶ 1 2  ");
    assert_eq!([screen.saved("filled"), screen.saved("speed")], ["2", "2"]);
}

#[test]
fn a_partial_config_moves_keys_and_a_faulty_one_is_shown() {
    let mut screen = Screen::configured(
        GameId::Engines,
        TRAIN,
        "\u{feff}// mine\r\n(keys: {\"undo\": 'z', \"curtain\": 'Z', \"menu\": 'M'})",
    );
    screen.sees("z undo").sees("M menu").keys("u").sees("u does nothing").keys("z").sees("Took back");
    Screen::configured(GameId::Engines, TRAIN, "(\ntheme: Purple)").sees("line 2").sees("Purple");
    Screen::configured(GameId::Engines, TRAIN, "(keys: {\"undoo\": 'z'})").sees("undo?");
    Screen::configured(GameId::Engines, TRAIN, "(keys: {\"undo\": 'z'})").sees("\"curtain\"");
}

#[test]
fn every_command_can_be_begun_from_the_menu() {
    for game in <GameId as strum::VariantArray>::VARIANTS {
        let mut screen = Screen::after(*game, "add Ada");
        for usage in crate::campaign::begin(super::header(*game, 1)).usages() {
            let text = screen.keys("m").press(&Key::Paste(usage.name.to_owned())).text();
            let first = text.lines().find(|line| line.starts_with("┃▶")).unwrap();
            assert!(first.contains(&format!(" {} ", usage.name)), "{}: {first}", usage.name);
            screen.keys("⎋");
        }
    }
}

#[test]
fn a_map_is_generated_from_its_form() {
    let mut screen = Screen::after(GameId::Orcs, "add Ada");
    screen.keys("mmap generate⏎").sees("wilderness").keys("→⏎");
    assert_eq!(screen.saved("map"), "Cave");
}

#[test]
fn a_forecast_never_holds_up_a_key_and_stops_asking_for_frames() {
    let script = "add Thomas\nscene add Gate problem Thorns length=10";
    let mut screen = Screen::after(GameId::Engines, script);
    screen.keys("%").sees("No Problem is under way");
    screen.keys(":forecast Gate runs=1000000⏎").sees("The bots are playing").sees("cancel");
    assert!(screen.app.next_tick().is_some() && screen.keys("⎋").app.next_tick().is_none());
    screen.keys("/%");
    while screen.app.next_tick().is_some() {
        std::thread::sleep(std::time::Duration::from_millis(20));
        screen.text();
    }
    screen.sees("Forecast of Gate").sees("house value").keys("⎋").sees("Scenes");
    assert_eq!(screen.saved("phase"), "idle");
}

#[test]
fn typing_in_a_row_of_options_picks_what_was_typed() {
    for (typed, picked) in [("hard", "hard"), ("easy", "easy"), ("normal", "normal"), ("h", "hard")] {
        let mut screen = Screen::after(GameId::Orcs, "");
        screen.keys("msolo⏎").keys(typed).keys("⏎").sees(&format!("{picked} · seed"));
    }
    Screen::after(GameId::Orcs, "").keys("msolo⏎harsh⏎").sees("\"harsh\" is not on the list");
}

#[test]
fn a_dice_prompt_shows_the_sum_and_takes_a_face_or_a_total() {
    for (typed, shown, hp) in
        [("6", "the face: [6] + 2 = 8", "32"), ("10", "the total: 10", "30"), ("=6", "the total: 6", "34")]
    {
        let mut screen = Screen::after(GameId::Ashfall, "add Vex max-hp=40");
        screen.keys("d1d8+2@").keys(typed).sees(shown).keys("⏎");
        assert_eq!(screen.saved("Vex hp"), hp);
    }
}
