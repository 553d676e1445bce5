//! The home screen, and the tutorials that start from it.

use itertools::Itertools;
use strum::VariantArray;

use super::*;

fn at_home() -> Screen {
    let home = tempfile::tempdir().unwrap();
    Screen { app: app_in(&home), size: (80, 24), home }
}

fn app_in(home: &TempDir) -> App {
    let mut config = Config::default();
    config.motion = false;
    App::new(Folder(home.path().to_owned()), None, config, Previewer::new(|| {}))
}

impl Screen {
    /// The tutorial's two rows, and the keys that are picked out in the first.
    fn lesson(&mut self) -> (String, String) {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        let frame = terminal.draw(|frame| self.app.draw(frame)).unwrap();
        let width = usize::from(self.size.0);
        let band = &frame.buffer.content[width..3 * width];
        let is_key =
            |cell: &&ratatui::buffer::Cell| cell.modifier.contains(ratatui::style::Modifier::REVERSED);
        let keys: String = band[..width].iter().filter(is_key).map(|cell| cell.symbol()).collect();
        let keys = keys.replace("Enter", "⏎").replace("Tab", "⇥").replace("Esc", "⎋").replace(' ', "");
        (band.iter().map(|cell| cell.symbol()).collect(), keys)
    }

    /// Does as the band says, until it says to play on. Gives how many times it had to be read.
    #[track_caller]
    fn follow_the_lessons(&mut self) -> usize {
        for read in 1..=20 {
            let (words, keys) = self.lesson();
            assert!(!words.contains('…'), "cut off: {words}");
            if words.contains("Play on") {
                return read;
            }
            self.keys(&keys);
        }
        panic!("stranded at\n{}", self.text());
    }

    fn rolls_in(&self, file: &str) -> usize {
        std::fs::read_to_string(self.home.path().join(file)).unwrap().matches("rolls:[").count()
    }
}

#[test]
fn in_each_game_the_third_key_rolls_and_the_tutorial_ends_by_the_keys_that_it_names() {
    for (game, digit) in GameId::VARIANTS.iter().zip('1'..) {
        let mut screen = at_home();
        screen.keys(&format!("{digit}⏎")).sees(game.about().title);
        let (before, (words, first)) = (screen.rolls_in("tutorial.ron"), screen.lesson());
        assert_eq!(first, "⏎", "{game}");
        assert_eq!(screen.keys("⏎").rolls_in("tutorial.ron"), before + 1, "{game}");
        let steps = 1 + screen.follow_the_lessons();
        assert!((5..=7).contains(&steps) && words.contains(&format!("1 of {steps}")), "{game}: {words}");
        screen.keys("qs").sees("Go solo").sees(&game.about().solo[..20]);
    }
}

#[test]
fn the_map_tutorials_end_by_the_keys_that_they_name() {
    for (keys, steps) in [("⏎", 7), ("↓⏎", 9)] {
        assert_eq!(at_home().keys("↑↑⏎").keys(keys).follow_the_lessons(), steps);
    }
}

#[test]
fn a_learner_who_strays_or_undoes_is_led_back() {
    let mut screen = at_home();
    screen.keys("2⏎⏎").sees("2 of 7").keys("u").sees("1 of 7").keys("uu").sees("U  twice");
    screen.keys("UU⏎nn").sees("u  twice").sees("2 of 7").keys("uu").sees("Snikkit draws");
    // Snikkit shoots at Gorza, who was selected, and the undo selects him again.
    screen.keys("⇥⏎⏎").sees("for the lesson").keys("u⏎⏎").sees("3 of 7").keys("u");
    // A miss is not what the next lesson speaks of.
    screen.keys(":attack Ash @ 1 1⏎").sees("for the lesson").sees("2 of 7");
    assert_eq!(screen.follow_the_lessons(), 7);
}

#[test]
fn the_chosen_game_is_previewed_and_leads_every_list() {
    let mut screen = at_home();
    screen.sees("Sentient engines").keys("←").sees("Gritty d20").click("Embers").sees("Survival horror");
    screen.keys("s").sees("▶ Trails of Embers").keys("⎋↓↓↓⏎").sees("▶ The Lamp at Gull Point");
    screen.keys("⎋n⏎Dusk⏎").sees("Trails of Embers  Dusk");
}

#[test]
fn two_tables_of_one_scenario_are_told_apart_and_the_screen_then_rests() {
    let mut screen = at_home();
    for player in ["Kim", "Noor"] {
        screen.keys(&format!("⇥↓↓↓⏎⏎:hero Duchess player={player}⏎:scene start⏎q"));
    }
    screen.app = app_in(&screen.home);
    // The first frame does not wait for any save to be read.
    let first = screen.text();
    assert!(first.contains("The Night Mail") && !first.contains("Duchess"), "{first}");
    let text = screen.sees("Duchess").sees("The Dead Letter Office").text();
    let listed = text.lines().map(|line| line.chars().take(30).collect::<String>()).join("\n");
    assert!(
        listed.contains("The Night Mail        Kim") && listed.contains("The Night Mail #2    Noor"),
        "{text}"
    );
    assert_eq!(screen.app.next_tick(), None);
}

#[test]
fn a_terminal_that_is_too_small_rests() {
    let mut home = at_home();
    home.app = App::new(Folder(home.home.path().to_owned()), None, Config::default(), Previewer::new(|| {}));
    let mut table = Screen::configured(GameId::Engines, TRAIN, "(motion: true)");
    for screen in [&mut home, table.keys("⏎")] {
        assert!(screen.app.next_tick().is_some());
        screen.size = (79, 24);
        assert_eq!(screen.sees("Too small").app.next_tick(), None);
    }
}
