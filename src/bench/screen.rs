//! The screen with no terminal, for benches/.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use crossterm::event::{Event, KeyCode};
use ratatui::Frame;
use ratatui::buffer::Buffer;

use crate::bench::Tried;
use crate::save::{Folder, Save, Snapshots};
use crate::tui::{AWAITED, App, Config, Key, Previewer};

/// With word of each answer that has been worked out on another thread.
pub struct Sitting(App, Receiver<()>);

impl Sitting {
    /// On a campaign's play screen, or with none on the home screen. Snapshots go in the folder's `cache`.
    pub fn new(folder: &Path, campaign: Option<&Path>) -> Tried<Self> {
        let snapshots = Snapshots::within(folder.join("cache"));
        let save = campaign.map(|path| Save::resume_at_once(path, &snapshots)).transpose()?;
        let (wake, woken) = mpsc::channel();
        let previewer = Previewer::new(move || wake.send(()).unwrap_or_default());
        Ok(Self(App::new(Folder(folder.to_owned()), save, Config::default(), previewer), woken))
    }

    /// How many entries stand, and the line of the last.
    pub fn latest(&self) -> Option<(usize, &str)> {
        let campaign = self.0.campaign()?;
        Some((campaign.standing(), campaign.entry(campaign.standing())?.said))
    }

    /// Whether a frame says that odds are on their way.
    pub fn awaits_odds(frame: &Buffer) -> bool {
        frame.content.iter().map(|cell| cell.symbol()).collect::<String>().contains(AWAITED)
    }

    /// Until the screen would be woken to draw again.
    pub fn wait(&self) -> Tried<()> {
        Ok(self.1.recv()?)
    }

    pub fn press(&mut self, key: KeyCode) {
        Key::of(Event::Key(key.into())).iter().for_each(|key| self.0.press(key));
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        self.0.draw(frame);
    }
}
