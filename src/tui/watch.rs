//! `firebox watch`: the players' view, following a file.

use std::io;
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use super::config::Config;
use super::input::Key;
use super::paint;
use super::players;
use super::terminal::{Screen, Wakeup};
use crate::save::Save;

const LOOK_EVERY: Duration = Duration::from_millis(200);

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    path.metadata().and_then(|metadata| Ok((metadata.len(), metadata.modified()?))).ok()
}

/// It only reads. A file that is half written, damaged or gone leaves the last good view standing.
pub fn watch(save: &Save) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    let mut screen = Screen::enter(&sender, false)?;
    let mut story = players::story(save.campaign()).map_err(io::Error::other)?;
    let (config, mut seen, mut stale) = (Config::usual(), None, true);
    let mut looks = players::Looks::default();
    loop {
        if std::mem::take(&mut stale) {
            screen.draw(|frame| {
                paint::frame(frame, &config, |canvas, area| {
                    players::draw(canvas, area, &story, &mut looks, ("q", "quit"))
                });
            })?;
        }
        match super::terminal::wait(&events, Some(LOOK_EVERY)) {
            Wakeup::Key(Key::Interrupt | Key::Char('q')) | Wakeup::Closed => return Ok(()),
            Wakeup::Key(Key::Suspend) => stale = screen.suspend().map(|()| true)?,
            Wakeup::Redraw => stale = true,
            Wakeup::Key(key) => {
                looks.press(&key, &story);
                stale = true;
            }
            Wakeup::Tick | Wakeup::Paused(_) => {}
        }
        let now = stamp(save.path());
        if std::mem::replace(&mut seen, now) != now {
            let whole = Save::open(save.path()).ok().filter(|latest| !latest.is_torn());
            if let Some(latest) = whole.and_then(|latest| players::story(latest.campaign()).ok()) {
                looks.follow(&story, &latest);
                (story, stale) = (latest, true);
            }
        }
    }
}
