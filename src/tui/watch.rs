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
use crate::save::{Folder, Save, Snapshots};

const LOOK_EVERY: Duration = Duration::from_millis(200);

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    path.metadata().and_then(|metadata| Ok((metadata.len(), metadata.modified()?))).ok()
}

/// It only reads. A file that is half written, damaged or gone leaves the last good view standing.
/// With a folder, it goes on to whichever campaign there is played next.
pub fn watch(save: Save, folder: Option<&Folder>) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    let mut screen = Screen::enter(&sender, false)?;
    let mut story = players::story(save.campaign()).map_err(io::Error::other)?;
    let (config, mut seen, mut stale) = (Config::usual(), None, true);
    let (mut path, snapshots) = (save.path().to_owned(), Snapshots::usual());
    drop(save);
    let mut scrolling = players::Scrolling::default();
    loop {
        if std::mem::take(&mut stale) {
            screen.draw(|frame| {
                paint::frame(frame, &config, |canvas, area| {
                    players::draw(canvas, area, &story, &mut scrolling, ("q", "quit"))
                });
            })?;
        }
        match super::terminal::wait(&events, Some(LOOK_EVERY)) {
            Wakeup::Key(Key::Interrupt | Key::Char('q')) | Wakeup::Closed => return Ok(()),
            Wakeup::Key(Key::Suspend) => stale = screen.suspend().map(|()| true)?,
            Wakeup::Redraw => stale = true,
            Wakeup::Key(key) => {
                scrolling.press(&key, &story);
                stale = true;
            }
            Wakeup::Tick | Wakeup::Paused(_) => {}
        }
        path = folder.and_then(Folder::latest).unwrap_or(path);
        let now = stamp(&path);
        if std::mem::replace(&mut seen, now) != now {
            let whole = Save::resume(&path, &snapshots).ok().filter(|latest| !latest.is_torn());
            if let Some(latest) = whole.and_then(|latest| players::story(latest.campaign()).ok()) {
                scrolling.follow(&story, &latest);
                (story, stale) = (latest, true);
            }
        }
    }
}
