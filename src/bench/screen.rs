//! The screen with no terminal, for benches/.

use std::path::Path;

use crossterm::event::{Event, KeyCode};
use ratatui::Frame;

use crate::bench::Tried;
use crate::save::{Folder, Save};
use crate::tui::{App, Config, Key, Previewer};

pub struct Sitting(App);

impl Sitting {
    /// On a campaign's play screen, or with none on the home screen.
    pub fn new(folder: &Path, campaign: Option<&Path>) -> Tried<Self> {
        let save = campaign.map(Save::open).transpose()?;
        Ok(Self(App::new(Folder(folder.to_owned()), save, Config::default(), Previewer::new(|| {}))))
    }

    pub fn press(&mut self, key: KeyCode) {
        Key::of(Event::Key(key.into())).iter().for_each(|key| self.0.press(key));
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        self.0.draw(frame);
    }
}
