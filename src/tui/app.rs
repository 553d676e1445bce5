//! Which screen is showing.

use std::time::Duration;

use ratatui::Frame;

use super::config::Config;
use super::home::{Exit, Home};
use super::input::{Button, Key, Spot};
use super::mouse::Targets;
use super::paint;
use super::panes::map::Grid;
use super::play::PlayScreen;
use super::preview::Previewer;
use crate::save::{Folder, Save};

enum Screen {
    Home(Box<Home>),
    Play(Box<PlayScreen>),
    Over,
}

pub struct App {
    screen: Screen,
    folder: Folder,
    config: Config,
    previewer: Previewer,
    /// What can be clicked in the last frame.
    targets: Targets,
    /// The map that the mouse button went down on, and where it has been dragged to.
    held: Option<(Grid, Spot)>,
    /// Leaving the play screen goes back to where we came from: the home screen, or the shell.
    from_home: bool,
    /// The last frame had no room for the screen. Only drawing ends a motion, so none is waited for.
    is_too_small: bool,
}

impl App {
    pub fn new(folder: Folder, save: Option<Save>, config: Config, previewer: Previewer) -> Self {
        let from_home = save.is_none();
        let mut app = Self {
            screen: Screen::Over,
            folder,
            config,
            previewer,
            targets: Targets::default(),
            held: None,
            from_home,
            is_too_small: false,
        };
        app.screen = save.map_or_else(|| app.home(), |save| Screen::Play(Box::new(app.screen(save))));
        if let (Screen::Home(home), true) = (&mut app.screen, app.config.motion) {
            home.light_the_fire();
        }
        app
    }

    fn home(&self) -> Screen {
        Screen::Home(Box::new(Home::new(self.folder.clone(), self.config.fault.clone())))
    }

    fn screen(&self, save: Save) -> PlayScreen {
        PlayScreen::new(save, self.folder.clone(), self.config.clone())
    }

    #[cfg(feature = "bench")]
    pub fn campaign(&self) -> Option<&dyn crate::campaign::Campaign> {
        if let Screen::Play(screen) = &self.screen { Some(screen.context().campaign) } else { None }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.screen, Screen::Over)
    }

    /// If a page waits for the user's own editor, gives its text to `edit`, and keeps what comes back.
    pub fn edit_outside(&mut self, edit: &mut dyn FnMut(&str) -> Result<String, String>) {
        if let Screen::Play(screen) = &mut self.screen
            && let Some(edited) = screen.text_to_edit().map(edit)
        {
            screen.take_edited(edited);
        }
    }

    /// Before the program ends: keeps a page or a table that is being written.
    pub fn keep_writing(&mut self) {
        if let Screen::Play(screen) = &mut self.screen {
            screen.keep_writing();
        }
    }

    pub fn next_tick(&self) -> Option<Duration> {
        match &self.screen {
            _ if self.is_too_small => None,
            Screen::Play(screen) => screen.next_tick(),
            Screen::Home(home) => home.next_tick(),
            Screen::Over => None,
        }
    }

    pub fn press(&mut self, key: &Key) {
        let has_cursor = matches!(&self.screen, Screen::Play(screen) if screen.has_map_cursor());
        match (&mut self.screen, key) {
            // What was drawn is out of date once a click has been acted on.
            (_, Key::Click(at)) => {
                self.held = self.targets.map_at(*at).map(|grid| (grid, grid.spot_at(*at)));
                std::mem::take(&mut self.targets).keys_for(*at).iter().for_each(|key| self.press(key))
            }
            (_, Key::Drag(at)) => {
                if let Some((grid, spot)) =
                    self.held.filter(|(grid, spot)| grid.spot_at(*at).cell != spot.cell)
                {
                    let spot = Spot { cell: grid.spot_at(*at).cell, ..spot };
                    self.held = Some((grid, spot));
                    self.press(&Key::Point(Button::Dragged, spot));
                }
            }
            (_, Key::Release) => self
                .held
                .take()
                .into_iter()
                .for_each(|(_, spot)| self.press(&Key::Point(Button::Released, spot))),
            (_, Key::Shifted(towards)) if !has_cursor => self.press(&Key::arrow(*towards)),
            (Screen::Home(home), _) => match home.press(key) {
                Some(Exit::Play(save)) => self.screen = Screen::Play(Box::new(self.screen(save))),
                Some(Exit::Learn(save, tutorial)) => {
                    self.screen = Screen::Play(Box::new(self.screen(save).with_tutorial(tutorial)))
                }
                Some(Exit::MakeAParty(save)) => {
                    let advice = "Make or pick your party. Then press m and choose solo, to set out.";
                    self.screen = Screen::Play(Box::new(self.screen(save).saying(advice)))
                }
                Some(Exit::Quit) => self.screen = Screen::Over,
                None => {}
            },
            (Screen::Play(screen), _) => {
                screen.press(key);
                if screen.config().looks() != self.config.looks() {
                    self.config = screen.config().clone();
                }
                if screen.is_left() {
                    self.screen = if self.from_home { self.home() } else { Screen::Over };
                }
            }
            (Screen::Over, _) => {}
        }
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        self.is_too_small = true;
        self.targets = paint::frame(frame, &self.config, |canvas, area| {
            self.is_too_small = false;
            match &mut self.screen {
                Screen::Home(home) => home.draw(canvas, area),
                Screen::Play(screen) => screen.draw(canvas, area, &self.previewer),
                Screen::Over => {}
            }
        });
    }
}
