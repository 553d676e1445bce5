//! Paths typed, completed and dropped on the screen.

use std::fs;

use super::*;

fn folder(screen: &Screen) -> String {
    format!("{}/", screen.home.path().display())
}

fn at_home() -> Screen {
    let mut screen = Screen::after(GameId::Engines, "add Thomas");
    let folder = Folder(screen.home.path().to_owned());
    screen.app = App::new(folder, None, Config::default(), Previewer::new(|| {}));
    fs::create_dir(screen.home.path().join("old games")).unwrap();
    fs::copy(screen.home.path().join("test.ron"), screen.home.path().join("old games/my game.ron")).unwrap();
    screen
}

#[test]
fn the_command_line_completes_a_path_where_one_belongs() {
    let mut screen = Screen::after(GameId::Engines, "add Thomas");
    let folder = folder(&screen);
    fs::create_dir(screen.home.path().join("my people")).unwrap();
    screen.keys(&format!(":export-character Tho⇥\"{folder}")).sees("config.ron  my people/  test.ron");
    screen.keys("M⇥tom.ron⏎").sees("Written to");
    assert!(screen.home.path().join("my people/tom.ron").exists());
    screen.keys("⎋:undo⏎").keys(&format!(":import \"{folder}my⇥⇥⏎"));
    assert_eq!(screen.saved("Thomas structure"), "6");
}

#[test]
fn a_form_completes_a_path_as_far_as_it_is_certain_and_then_moves_on() {
    let mut screen = Screen::after(GameId::Engines, "add Thomas");
    let folder = folder(&screen);
    for name in ["my people", "my places"] {
        fs::create_dir(screen.home.path().join(name)).unwrap();
    }
    screen.keys(&format!("mexport-character⏎⏎{folder}M")).sees("Tab my people/  my places/");
    screen.keys("⇥e⇥tom.ron⇥⏎").sees("Written to");
    assert!(screen.home.path().join("my people/tom.ron").exists());
}

#[test]
fn the_home_screen_completes_a_path() {
    let mut screen = at_home();
    let folder = folder(&screen);
    screen.keys(&format!("↑⏎{folder}")).sees("old games/").keys("⇥⇥");
    screen.keys("⎋⏎").keys(&format!("{folder}O⇥")).sees("my game.ron").keys("⇥⏎").sees("Thomas");
    assert!(screen.home.path().join("old games/my game.ron.lock").exists());
}

#[test]
fn a_file_dropped_on_the_home_screen_is_offered_and_not_opened() {
    let mut screen = at_home();
    let dropped = Key::Paste(format!("'{}old games/my game.ron' ", folder(&screen)));
    screen.press(&Key::Paste("no file\n".to_owned())).sees("this one as").press(&dropped).sees("Path");
    screen.keys("⏎").sees("Thomas");
}

#[test]
fn a_campaign_that_cannot_be_saved_goes_to_a_completed_path() {
    let mut screen = Screen::after(GameId::Engines, "add Thomas");
    fs::create_dir(screen.home.path().join("my stick")).unwrap();
    fs::write(screen.home.path().join("test.ron"), "someone else's").unwrap();
    screen.keys(":note one⏎").sees("Not saved").press(&Key::Edit(tui_input::InputRequest::DeleteLine));
    screen.keys(&format!("{}my⇥b.ron⏎", folder(&screen))).sees("Now playing in");
    assert!(screen.home.path().join("my stick/b.ron").is_file());
}
