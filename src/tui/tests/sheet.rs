//! The character sheet, on the screen and on paper.

use std::collections::BTreeSet;

use itertools::Itertools;
use strum::VariantArray;

use super::{BRAWL, Screen, TRAIN};
use crate::campaign::Report;
use crate::engine::DiceSupply;
use crate::games::GameId;
use crate::geometry::Compass;
use crate::save::Save;
use crate::tui::panes::sheet::{At, Fit, Laid, Rest};

const VEX: &str = "add Vex chassis=striker might=14 agility=16";

impl Screen {
    fn reopened(&self) -> Save {
        Save::open(&self.home.path().join("test.ron")).unwrap()
    }
}

fn answer(save: &mut Save, line: &str) -> String {
    match save.run(line, DiceSupply::Program).unwrap() {
        Report::Answer(text) => text,
        other => panic!("{other:?}"),
    }
}

#[test]
fn what_play_wears_down_is_corrected_in_three_keys() {
    let fields = [
        (GameId::Engines, "structure"),
        (GameId::Orcs, "hp"),
        (GameId::Chronicles, "hp"),
        (GameId::Embers, "strength"),
        (GameId::Ashfall, "hp"),
    ];
    for (game, field) in fields {
        assert_eq!(Screen::after(game, "add Ana").keys("e3⏎").saved(&format!("Ana {field}")), "3", "{game}");
    }
}

#[test]
fn every_field_has_a_label_and_the_arrows_reach_it() {
    for &game in GameId::VARIANTS {
        let script = if game == GameId::Engines { "add Ana" } else { "add Ana\nadd Foe npc" };
        let mut save = Screen::after(game, script).reopened();
        for name in script.lines().map(|line| &line[4..7]) {
            let plain = answer(&mut save, &format!("sheet {name}"));
            let laid = Laid::new(save.campaign().sheet_form(save.campaign().find(name).unwrap().id).unwrap());
            let form = &laid.form;
            let tied = At::all(form).filter_map(|at| Some(at.figure(form)?.tie.as_ref()?.name)).collect_vec();
            let listed = plain.lines().filter_map(|line| Some(line.split_once(": ")?.0));
            for field in listed.filter(|field| field.starts_with(char::is_lowercase) && !field.contains(' '))
            {
                assert!(tied.contains(&field), "{game}: {name}'s sheet lacks {field}");
            }
            for at in At::all(form) {
                let (label, figure) = (at.name(form), at.figure(form));
                assert!(label.starts_with(char::is_uppercase) && !label.contains('.'), "{game}: {label}");
                assert!(
                    figure.is_none_or(|it| !it.text.is_empty() && !it.about.is_empty()),
                    "{game}: {label}"
                );
            }
            let page = laid.page(Fit { width: 77, is_large: false, rest: Rest::Unfolded });
            let (mut reached, mut next) = (BTreeSet::new(), vec![page.spots[0].at]);
            while let Some(at) = next.pop() {
                if reached.insert(at) {
                    next.extend(Compass::CARDINAL.into_iter().filter_map(|way| page.beside(at, way)));
                }
            }
            assert!(At::all(form).all(|at| reached.contains(&at)), "{game}: {name}");
        }
    }
}

#[test]
fn a_refusal_gives_its_reason_and_keeps_what_was_typed() {
    let mut screen = Screen::after(GameId::Orcs, "add Gorm brawn=4");
    screen.keys("e71⏎").sees("Hit points must be 0 to 8, not 71");
    screen.press(&super::Key::Edit(tui_input::InputRequest::DeletePrevChar)).keys("⏎");
    assert_eq!(screen.saved("Gorm hp"), "7");
}

#[test]
fn a_few_letters_find_a_value_and_a_choice_picks_what_is_typed() {
    let mut screen = Screen::after(GameId::Ashfall, VEX);
    screen.keys("e/mig18⏎").keys("/chas⏎⏎heavy⏎").keys("/unfed⏎").sees("Days without food").keys("++");
    let saved = ["might", "chassis", "unfed"].map(|field| screen.saved(&format!("Vex {field}")));
    assert_eq!(saved, ["18", "heavy", "2"]);
    screen.keys("/zzz").sees("Nothing here is called that");
}

#[test]
fn why_gives_a_sum_or_a_range_and_the_latest_changes() {
    let mut screen = Screen::after(GameId::Ashfall, &format!("{VEX}\nset Vex hp 5\nheal Vex 2"));
    screen.keys("ew").sees("5 → 7").sees("heal Vex 2").sees("Can be set: 0 to").keys("⎋");
    screen
        .keys("/dv⏎")
        .sees("Defence Value 13 = 10 base + 3 Agility")
        .keys("w")
        .sees("every DV starts from 10");
    screen.size = (200, 55);
    screen.keys("⎋/might mod⏎").sees("2 for a score of 14");
}

#[test]
fn gear_is_given_equipped_and_dropped_and_a_rule_can_be_overruled() {
    let mut screen = Screen::after(GameId::Orcs, "add Gorm\nequip Gorm greataxe");
    screen.keys("egmace⏎").sees("○ Mace").click("Mace").keys("+");
    assert_eq!(screen.saved("Gorm mace"), "2");
    screen.keys("i").sees("hand").sees("○ Mace").click("● Greataxe").keys("⏎").click("○ Mace").keys("i");
    screen.sees("● Mace").sees("○ Greataxe").click("○ Greataxe").keys("-");
    assert_eq!(screen.saved("Gorm greataxe"), "0");
}

#[test]
fn a_check_is_begun_from_a_score() {
    let mut screen = Screen::after(GameId::Embers, "add Ana strength=3 melee=2");
    screen.keys("e/melee⏎c⏎⏎");
    let save = screen.reopened();
    let said = save.campaign().entry(save.campaign().standing()).unwrap().said;
    assert!(said.starts_with("check Ana melee"), "{said}");
}

#[test]
fn the_typed_command_opens_it_and_a_new_player_is_no_override() {
    let mut screen = Screen::after(GameId::Orcs, BRAWL);
    screen.keys(":sheet Snik⏎").sees("To shoot them").keys("/player⏎⏎Kim⏎").sees("played by Kim");
    assert_eq!(screen.saved("Snik player"), "Kim");
    assert!(screen.reopened().campaign().audit().unwrap().overrides.is_empty());
    assert!(answer(&mut screen.reopened(), "sheet Gorm printed").contains("Brawn d10 level 4"));
    Screen::after(GameId::Engines, TRAIN).keys("e⇥").sees("Smog");
}

#[test]
fn a_fresh_scenario_prints_its_cast_and_a_hook_outlasts_a_new_name() {
    let import =
        concat!("import \"", env!("CARGO_MANIFEST_DIR"), "/assets/orcs/scenario.ron\"").replace('\\', "/");
    let mut screen = Screen::after(GameId::Orcs, &import);
    let page = screen.reopened().campaign().sheets(false).unwrap();
    assert_eq!(page.matches("<article").count(), 5);
    assert!(page.contains("Gran is in that bell"));
    screen.keys(":hero Harga⏎:set Harga name Brug⏎e").sees("Gran is in that bell");
}

#[test]
fn a_printed_sheet_holds_no_secret() {
    let script = "add Ana player=Kim\ndiscover Kim The well is poisoned\njournal write Ana She is the heir";
    let mut screen = Screen::after(GameId::Chronicles, script);
    screen.size = (200, 55);
    screen.keys("e").sees("is poisoned").sees("the heir");
    let mut save = screen.reopened();
    for printed in [save.campaign().sheets(false).unwrap(), answer(&mut save, "sheet Ana printed")] {
        assert!(printed.contains("Stamina") && !printed.contains("poisoned") && !printed.contains("heir"));
    }
}
