//! The screen, driven by keys and read back as text.

mod abilities;
mod auto;
#[cfg(feature = "ashfall-book")]
mod book;
mod keys;
mod map;
mod notebook;
mod paths;
mod reference;
mod screens;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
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

    fn configured(game: GameId, script: &str, config: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut save = Save::create(&home.path().join("test.ron"), &header(game, 1)).unwrap();
        for line in script.lines() {
            save.run(line, DiceSupply::Program).unwrap_or_else(|stop| panic!("{line}: {stop}"));
        }
        std::fs::write(home.path().join("config.ron"), config).unwrap();
        let config = Config::load(&home.path().join("config.ron"));
        let app = App::new(Folder(home.path().to_owned()), Some(save), config, Previewer::new(|| {}));
        Self { app, size: (80, 24), home }
    }

    fn press(&mut self, key: &Key) -> &mut Self {
        self.app.press(key);
        self
    }

    /// `⏎ ⇥ ⎋ ↑ ↓ ← →` stand for those keys.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for letter in keys.chars() {
            self.press(&match letter {
                '⏎' => Key::Enter,
                '⇥' => Key::Tab,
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

    fn text(&mut self) -> String {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        let frame = terminal.draw(|frame| self.app.draw(frame)).unwrap();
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
        frame.buffer.content.chunks(self.size.0.into()).map(row).collect()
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
