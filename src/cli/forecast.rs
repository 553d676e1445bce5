//! `firebox forecast`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::{Failure, print, resume};
use crate::campaign::forecast::Progress;
use crate::engine::Draft;
use crate::engine::verbs::campaign::AskForecast;

pub fn forecast(path: &Path, asked: &AskForecast) -> Result<(), Failure> {
    let forecast = resume(path)?.campaign().forecast(&Draft::of(asked))?;
    let (progress, (finished, waiting)) = (&Progress::default(), mpsc::channel::<()>());
    let outlook = thread::scope(|scope| {
        if io::stderr().is_terminal() {
            scope.spawn(move || {
                // Progress is a courtesy: if it cannot be shown, the forecast still can.
                while waiting.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                    let _ = write!(io::stderr(), "\r{:>3}%", progress.percent());
                }
                let _ = write!(io::stderr(), "\r    \r");
            });
        }
        let outlook = forecast.run(progress);
        drop(finished);
        outlook
    })?;
    Ok(print(&mut io::stdout(), &outlook.to_string())?)
}
