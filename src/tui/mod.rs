//! The full screen.

mod app;
mod art;
mod bars;
mod config;
#[cfg(any(windows, test))]
mod console;
mod home;
mod input;
mod layout;
mod looks;
mod motion;
mod mouse;
mod outside_editor;
mod overlays;
mod paint;
mod panes;
mod paths;
mod pixels;
mod play;
mod players;
mod preview;
mod search;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod watch;

use std::io;
use std::sync::mpsc;

pub use app::App;
pub use config::Config;
pub use input::Key;
#[cfg(feature = "bench")]
pub use preview::AWAITED;
pub use preview::Previewer;
use terminal::{Screen, Wakeup};
pub use watch::watch;

use crate::save::{Folder, Save};

/// Runs until the user quits or the terminal goes. With no campaign, it starts at the home screen.
pub fn run(save: Option<Save>) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    let config = Config::usual();
    let mut screen = Screen::enter(&sender, config.mouse)?;
    let previewer = Previewer::new(move || drop(sender.send(Wakeup::Redraw)));
    let mut app = App::new(Folder::usual(), save, config, previewer);
    while !app.is_over() {
        screen.draw(|frame| app.draw(frame))?;
        // Keys typed ahead are all taken before the next frame.
        for event in [terminal::wait(&events, app.next_tick())].into_iter().chain(events.try_iter()) {
            match event {
                Wakeup::Key(Key::Interrupt) | Wakeup::Closed => {
                    app.keep_writing();
                    return Ok(());
                }
                Wakeup::Key(Key::Suspend) => screen.suspend()?,
                Wakeup::Key(key) => app.press(&key),
                Wakeup::Paused(_until_dropped) => app.edit_outside(&mut |text| {
                    let editor = outside_editor::chosen()
                        .ok_or("Set EDITOR to your own editor, or press e for ours.")?;
                    screen.lend(&mut || outside_editor::edit(&editor, text))
                }),
                Wakeup::Redraw | Wakeup::Tick => {}
            }
        }
    }
    Ok(())
}
