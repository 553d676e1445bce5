//! The forecast, worked out on other threads so that no key waits for it.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::scroll::Scroll;
use super::{Context, Overlay, Reply, Spaces};
use crate::campaign::forecast::{Forecast, Outlook, Progress};
use crate::engine::{Done, Draft, Rich, Stop};
use crate::tui::input::Key;
use crate::tui::paint::{Canvas, wrap};

pub fn forecast(asked: &Draft, context: &Context<'_>) -> Reply {
    show(context.campaign.forecast(asked))
}

pub fn show(forecast: Done<Forecast>) -> Reply {
    match forecast.and_then(Running::start) {
        Ok(running) => Reply::Open(Box::new(Forecasting { running, scroll: Scroll::default() })),
        Err(why) => Reply::Say(why.to_string()),
    }
}

#[derive(Default)]
struct Work {
    progress: Progress,
    outlook: OnceLock<Done<Outlook>>,
}

/// It is cancelled when it is dropped.
pub struct Running {
    work: Arc<Work>,
    /// The answer has been drawn, so no more frames are needed.
    shown: Cell<bool>,
}

impl Running {
    pub fn start(forecast: Forecast) -> Done<Self> {
        let work = Arc::<Work>::default();
        let running = Self { work: Arc::clone(&work), shown: Cell::new(false) };
        match std::thread::Builder::new().spawn(move || drop(work.outlook.set(forecast.run(&work.progress))))
        {
            Ok(_) => Ok(running),
            Err(fault) => Err(Stop::Nonsense(format!("The forecast could not be started: {fault}."))),
        }
    }

    /// The final one, or else the one so far.
    fn outlook_to_draw(&self) -> Option<Done<Outlook>> {
        let outlook = self.work.outlook.get().cloned();
        self.shown.set(outlook.is_some());
        outlook.or_else(|| self.work.progress.so_far().map(Ok))
    }

    pub fn brief(&self) -> Result<Vec<Rich>, String> {
        match self.outlook_to_draw() {
            Some(outlook) => outlook.map(|outlook| outlook.brief()).map_err(|why| why.to_string()),
            None => Ok(vec![Rich::new().faint("The bots are playing…")]),
        }
    }

    pub fn next_tick(&self) -> Option<Duration> {
        (!self.shown.get()).then_some(Duration::from_millis(50))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.work.progress.cancel();
    }
}

struct Forecasting {
    running: Running,
    scroll: Scroll,
}

impl Overlay for Forecasting {
    fn press(&mut self, key: &Key, _: &Context<'_>) -> Reply {
        match key.or_vim() {
            Key::Esc | Key::Char('q' | '%') => return Reply::Close,
            Key::Enter if self.running.shown.get() => return Reply::Close,
            _ => self.scroll.press(key),
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, _: &Context<'_>) {
        let (title, lines) = match self.running.outlook_to_draw() {
            Some(Ok(outlook)) => (outlook.title(), outlook.lines()),
            Some(Err(why)) => ("Forecast".to_owned(), vec![Rich::new().bad(why)]),
            None => ("Forecast".to_owned(), vec![Rich::new().faint("The bots are playing…")]),
        };
        let note = if self.running.shown.get() {
            String::new()
        } else {
            format!("playing on, {}%", self.running.work.progress.percent())
        };
        let width = spaces.body.width.min(90);
        let lines: Vec<Rich> = lines.iter().flat_map(|line| wrap(line, usize::from(width) - 4, 2)).collect();
        self.scroll.draw(canvas, spaces.body, width, &title, Rich::new().warn(note), &lines);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        if self.running.shown.get() {
            vec![("↑↓", "scroll"), ("Esc", "close")]
        } else {
            vec![("Esc", "cancel")]
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        self.running.next_tick()
    }
}
