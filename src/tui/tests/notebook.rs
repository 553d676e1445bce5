//! The notebook, by keys.

use super::{Key, Screen};
use crate::games::GameId;

const NOTES: &str = "add Gorm\nscene edit Dawn read=Birds\ntable write Sky 1-3 fog\\n4 ash\n\
                     journal write Mill secret=yes Flour. %%Hush%%\\n\\n## Loft\\nRats\n\
                     journal write Inn kind=place See [[Mill#Loft]], [[Gorm]], [[Dawn]] and [[Well]]. Beds: 1d1+2";

fn notebook() -> Screen {
    let mut screen = Screen::after(GameId::Orcs, NOTES);
    screen.keys("J");
    screen
}

#[test]
fn links_lead_to_pages_people_and_scenes_and_back() {
    notebook()
        .keys("↓⇥⏎")
        .sees("Flour. (secret: Hush)")
        .sees("What links here")
        .sees("[Inn]")
        .keys("←")
        .sees("See [Mill]");
    notebook().keys("↓⇥⇥⏎").sees("Brawn").keys("⎋").sees("See [Mill]");
    notebook().keys("↓").click("[Dawn]").sees("Birds");
    let mut screen = notebook();
    screen.keys("↓⇥⇥⇥⇥⏎Deep⎋").sees("[Inn]");
    assert_eq!(screen.saved("pages"), "3");
}

#[test]
fn dice_in_a_page_roll_on_a_key() {
    let mut screen = notebook();
    screen.keys("↓⇥⇥⇥⇥⇥").sees("3 to 3").keys("⏎").sees("Latest");
    assert_eq!(screen.saved("total"), "3");
    let mut screen = Screen::after(GameId::Orcs, "journal write Inn %%1d1+76%%");
    assert!(!screen.keys("J⇥⏎").sees("77").keys("⎋⎋z").text().contains("77"));
}

#[test]
fn a_secret_page_is_shown_once_confirmed_and_without_its_secrets() {
    let mut screen = notebook();
    assert!(
        !screen
            .keys("p")
            .sees("The players will read")
            .keys("⏎⎋")
            .sees(":journal show hides the page")
            .keys("z")
            .sees("Flour.")
            .text()
            .contains("Hush")
    );
    assert!(!screen.keys("zJp⎋z").text().contains("Flour"));
}

#[test]
fn the_editor_nests_completes_links_and_keeps_a_long_page() {
    let mut screen = notebook();
    screen.keys("nList⏎- a⏎⇥b [[mi").sees("Tab Mill").keys("⇥⏎⏎");
    screen.press(&Key::Paste("\tword\r\n".repeat(5000))).keys("⎋").sees("▪ b [Mill]");
    let save = crate::save::Save::open(&screen.home.path().join("test.ron")).unwrap();
    let text = save.campaign().common().journal.pages.titled("List").unwrap().1.text.to_string();
    assert_eq!(text, format!("- a\n\t- b [[Mill]]\n{}", "\tword\n".repeat(5000).trim_end()));
}

#[test]
fn a_page_goes_to_the_users_own_editor_and_back() {
    let mut screen = notebook();
    screen.keys("E").app.edit_outside(&mut |text| Ok(text.replace("Flour", "Oats")));
    screen.sees("Oats.").sees("replaced").keys("E").app.edit_outside(&mut |_| Err("No editor".to_owned()));
    screen.sees("No editor").sees("Oats.");
}

#[test]
fn a_table_is_pasted_checked_and_drawn_on() {
    let mut screen = Screen::after(GameId::Orcs, "");
    screen.keys("|nRoad").press(&Key::Paste("d6\tWho\tWants\r\n1-4\tAda\tsalt\r\n6\tBram\tout".to_owned()));
    screen.sees("Who | Wants").sees("no row has 5").sees("80.0%").keys("⏎⏎5 Cy | tea⎋").sees("66.7%");
    screen.keys("5⏎").sees("Road: Who: Cy; Wants: tea").keys("R").sees("(secret) Road");
    assert_eq!(screen.saved("tables"), "1");
}

#[test]
fn the_search_opens_what_it_finds() {
    let searched = |words: &str, seen: &str| {
        Screen::after(GameId::Orcs, NOTES).keys(&format!("\\{words}⏎")).sees(seen);
    };
    searched("RATS flour", "What links here");
    searched("sky fog", "75.0%");
    searched("gorm", "Brawn");
    searched("precepts", "Ascendancy");
    searched("joins the party", "r reverse");
    Screen::after(GameId::Orcs, NOTES).press(&Key::Control('f')).keys("zzz").sees("Nothing holds");
}

#[test]
fn an_import_is_shown_first() {
    let mut screen = notebook();
    let path = screen.home.path().join("folk.csv");
    std::fs::write(&path, "name,brawn\nUg,4\n").unwrap();
    let typed = Key::Paste(path.display().to_string());
    screen.keys("i").press(&typed).keys("⏎").sees("1 table new").sees("nothing has changed yet").keys("⎋");
    assert_eq!(screen.saved("tables"), "1");
    screen.keys("i").press(&typed).keys("⏎c").sees("1 character new").keys("⏎");
    assert_eq!(screen.saved("Ug brawn"), "4");
}

#[test]
fn what_comes_of_a_secret_stays_one() {
    let mut screen = Screen::after(
        GameId::Orcs,
        "table write Sky fog\njournal write A %%[[Lich]]%%\njournal write B secret=yes ![[Sky]]",
    );
    let text = screen.keys("J↓⇥⏎").sees("Sky: fog").keys("↑⇥⏎Old⎋z").sees("players' view").text();
    assert!(!text.contains("Lich") && !text.contains("fog"), "{text}");
}

#[test]
fn a_page_that_is_being_written_is_kept_when_the_program_ends() {
    let mut screen = notebook();
    screen.keys("n⏎Half a thought").app.keep_writing();
    assert_eq!(screen.saved("pages"), "3");
}
