//! The forecast, worked out on other threads so that no key waits for it.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::scroll::Scroll;
use super::{Context, Overlay, Reply, Spaces};
use crate::campaign::forecast::{Outlook, Progress};
use crate::engine::{Done, Draft, Rich, Tone};
use crate::tui::input::Key;
use crate::tui::paint::{Canvas, wrap};

pub fn forecast(asked: &Draft, context: &Context<'_>) -> Reply {
    let forecast = match context.campaign.forecast(asked) {
        Ok(forecast) => forecast,
        Err(why) => return Reply::Say(why.to_string()),
    };
    let work = Arc::<Work>::default();
    let overlay = Forecasting { work: Arc::clone(&work), shown: Cell::new(false), scroll: Scroll::default() };
    match std::thread::Builder::new().spawn(move || drop(work.outlook.set(forecast.run(&work.progress)))) {
        Ok(_) => Reply::Open(Box::new(overlay)),
        Err(fault) => Reply::Say(format!("The forecast could not be started: {fault}.")),
    }
}

#[derive(Default)]
struct Work {
    progress: Progress,
    outlook: OnceLock<Done<Outlook>>,
}

struct Forecasting {
    work: Arc<Work>,
    /// The answer has been drawn, so no more frames are needed.
    shown: Cell<bool>,
    scroll: Scroll,
}

impl Drop for Forecasting {
    fn drop(&mut self) {
        self.work.progress.cancel();
    }
}

impl Overlay for Forecasting {
    fn press(&mut self, key: &Key, _: &Context<'_>) -> Reply {
        match key.or_vim() {
            Key::Esc | Key::Char('q' | '%') => return Reply::Close,
            Key::Enter if self.shown.get() => return Reply::Close,
            _ => self.scroll.press(key),
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, _: &Context<'_>) {
        let outlook = self.work.outlook.get();
        self.shown.set(outlook.is_some());
        let (title, lines) = match outlook {
            Some(Ok(outlook)) => (outlook.title(), outlook.lines()),
            Some(Err(why)) => ("Forecast".to_owned(), vec![Rich::new().bad(why)]),
            None => {
                let percent = i32::try_from(self.work.progress.percent()).unwrap_or(100);
                let bar = Rich::new().plain("The bots are playing  ").bar(Tone::Accent, percent, 100, 40);
                ("Forecast".to_owned(), vec![bar.plain(format!(" {percent}%"))])
            }
        };
        let width = spaces.body.width.min(90);
        let lines: Vec<Rich> = lines.iter().flat_map(|line| wrap(line, usize::from(width) - 4, 2)).collect();
        self.scroll.draw(canvas, spaces.body, width, &title, Rich::new(), &lines);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        if self.shown.get() { vec![("↑↓", "scroll"), ("Esc", "close")] } else { vec![("Esc", "cancel")] }
    }

    fn next_tick(&self) -> Option<Duration> {
        (!self.shown.get()).then_some(Duration::from_millis(50))
    }
}
