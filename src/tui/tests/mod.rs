//! The screen, driven by keys and read back as text.

mod abilities;
mod auto;
#[cfg(feature = "ashfall-book")]
mod book;
mod colours;
mod defaults;
mod evening;
mod finding;
mod forms;
mod home;
mod key_counts;
mod keys;
mod log;
mod map;
mod meters;
mod notebook;
mod paths;
mod players;
mod questions;
mod reference;
mod screens;
mod sheet;
mod solo;
mod table;
mod track;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::config::Config;
use super::input::Key;
use super::preview::Previewer;
use crate::campaign::testing::header;
use crate::engine::DiceSupply;
use crate::games::GameId;
use crate::save::{Folder, Save};

struct Screen {
    app: App,
    size: (u16, u16),
    home: TempDir,
}

impl Screen {
    /// The play screen of a new campaign, after these lines.
    fn after(game: GameId, script: &str) -> Self {
        Self::configured(game, script, "()")
    }

    fn configured(game: GameId, script: &str, text: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut save = Save::create(&home.path().join("test.ron"), &header(game, 1)).unwrap();
        for line in script.lines() {
            save.run(line, DiceSupply::Program).unwrap_or_else(|stop| panic!("{line}: {stop}"));
        }
        Self::at(home, save, text)
    }

    /// A game's sample campaign.
    fn sample(game: GameId) -> Self {
        let home = tempfile::tempdir().unwrap();
        let save = Folder(home.path().to_owned()).sample(game).unwrap();
        let mut screen = Self::at(home, save, "()");
        screen.keys("⎋");
        screen
    }

    fn at(home: TempDir, save: Save, text: &str) -> Self {
        std::fs::write(home.path().join("config.ron"), text).unwrap();
        let mut config = Config::load(&home.path().join("config.ron"));
        // What is drawn would depend on the clock.
        config.motion &= text.contains("motion");
        let app = App::new(Folder(home.path().to_owned()), Some(save), config, Previewer::new(|| {}));
        Self { app, size: (80, 24), home }
    }

    /// Leaves, and starts again with no campaign named.
    fn go_home(&mut self) -> &mut Self {
        self.app =
            App::new(Folder(self.home.path().to_owned()), None, Config::default(), Previewer::new(|| {}));
        self
    }

    fn press(&mut self, key: &Key) -> &mut Self {
        self.app.press(key);
        self
    }

    /// `⏎ ⇥ ⇤ ⎋ ↑ ↓ ← →` stand for those keys.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for letter in keys.chars() {
            self.press(&match letter {
                '⏎' => Key::Enter,
                '⇥' => Key::Tab,
                '⇤' => Key::BackTab,
                '⎋' => Key::Esc,
                '↑' => Key::Up,
                '↓' => Key::Down,
                '←' => Key::Left,
                '→' => Key::Right,
                letter => Key::Char(letter),
            });
        }
        self
    }

    fn buffer(&mut self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        self.app.draw(&mut terminal.get_frame());
        std::mem::take(terminal.current_buffer_mut())
    }

    fn text(&mut self) -> String {
        let row = |cells: &[ratatui::buffer::Cell]| {
            // A wide character covers the cell after it.
            let mut line = String::new();
            let mut cells = cells.iter();
            while let Some(cell) = cells.next() {
                line += cell.symbol();
                (cell.symbol().width() > 1).then(|| cells.next());
            }
            line.trim_end().to_owned() + "\n"
        };
        self.buffer().content.chunks(self.size.0.into()).map(row).collect()
    }

    #[track_caller]
    fn sees(&mut self, wanted: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(wanted), "no \"{wanted}\" in\n{text}");
        self
    }

    #[track_caller]
    fn click(&mut self, wanted: &str) -> &mut Self {
        let text = self.text();
        let found = text
            .lines()
            .enumerate()
            .find_map(|(y, line)| Some((line[..line.find(wanted)?].width() as u16, y as u16)));
        self.press(&Key::Click(found.unwrap_or_else(|| panic!("no \"{wanted}\" in\n{text}")).into()))
    }

    /// The line of the latest entry that stands in the file.
    fn last_line(&self) -> String {
        let save = Save::open(&self.home.path().join("test.ron")).unwrap();
        save.campaign().entry(save.campaign().standing()).unwrap().said.to_owned()
    }

    /// Another screen, on a copy of the file.
    fn copy(&self) -> Self {
        let home = tempfile::tempdir().unwrap();
        std::fs::copy(self.home.path().join("test.ron"), home.path().join("test.ron")).unwrap();
        let save = Save::open(&home.path().join("test.ron")).unwrap();
        let config = Config::load(&self.home.path().join("config.ron"));
        let app = App::new(Folder(home.path().to_owned()), Some(save), config, Previewer::new(|| {}));
        Self { app, size: self.size, home }
    }

    /// What the file on disk says.
    #[track_caller]
    fn saved(&self, field: &str) -> String {
        let mut save = Save::open(&self.home.path().join("test.ron")).unwrap();
        match save.run(format!("get {field}").as_str(), DiceSupply::Program).unwrap() {
            crate::campaign::Report::Answer(value) => value,
            other => panic!("{other:?}"),
        }
    }
}

const TRAIN: &str = "add Thomas type=steam colour=blue\nadd Gordon type=diesel colour=red\nadd Percy type=electric colour=green\n\
                     problem \"A Sea of Molten Lead\" length=17";

const BRAWL: &str = "add Gorm brawn=4\nequip Gorm mace\nadd Snik subrace=goblin\nadd Goblin npc count=3\n\
                     fight Gorm \"Goblin 1\" Snik \"Goblin 2\" \"Goblin 3\"";
