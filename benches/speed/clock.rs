//! Timing.

use std::path::Path;
use std::time::{Duration, Instant};

use firebox::bench::Tried;

#[derive(Default)]
pub struct Samples(Vec<Duration>);

impl Samples {
    pub fn time<T>(&mut self, work: impl FnOnce() -> Tried<T>) -> Tried<T> {
        let start = Instant::now();
        let done = work()?;
        self.0.push(start.elapsed());
        Ok(done)
    }

    pub fn add(&mut self, time: Duration) {
        self.0.push(time);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The time that this thread spends on a core, which other programs disturb far less.
    pub fn time_on_core<T>(&mut self, work: impl FnOnce() -> Tried<T>) -> Tried<T> {
        let start = this_thread()?;
        let done = work()?;
        self.0.push(this_thread()? - start);
        Ok(done)
    }

    /// In milliseconds.
    pub fn percentile(&mut self, percent: usize) -> f64 {
        self.0.sort();
        self.0.get(self.0.len() * percent / 100).map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
    }
}

/// A thread's time on a core so far, from Linux's scheduler.
pub fn on_core(task: &Path) -> Tried<Duration> {
    let figures = std::fs::read_to_string(task.join("schedstat"))?;
    Ok(Duration::from_nanos(figures.split(' ').next().unwrap_or_default().parse()?))
}

pub fn this_thread() -> Tried<Duration> {
    // The scheduler brings its count up to date when a thread gives way.
    std::thread::yield_now();
    on_core(Path::new("/proc/thread-self"))
}
