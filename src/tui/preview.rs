//! Works out odds on another thread, so that no key waits for them.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::dice::{Expression, odds_report};

/// Long enough for everyday dice, so that their odds appear in the same frame as the key.
const PATIENCE: Duration = Duration::from_millis(8);

/// It stands in the place of odds until they come.
pub const AWAITED: &str = "odds…";

type Job = Box<dyn FnOnce() + Send>;

/// An answer that is on its way. If this is dropped before the work begins, it is never done.
pub struct Later<T> {
    coming: Receiver<T>,
    come: OnceCell<T>,
    _wanted: Arc<()>,
}

impl<T> Later<T> {
    pub fn now(&self) -> Option<&T> {
        self.within(Duration::ZERO)
    }

    /// The tests always wait, or what is drawn would depend on the clock.
    fn within(&self, patience: Duration) -> Option<&T> {
        self.come.get().or_else(|| {
            let answer =
                if cfg!(test) { self.coming.recv().ok() } else { self.coming.recv_timeout(patience).ok() }?;
            Some(self.come.get_or_init(|| answer))
        })
    }
}

#[derive(PartialEq)]
struct Asked {
    expression: Expression,
    width: usize,
    rows: usize,
}

pub struct Previewer {
    wake: Arc<dyn Fn() + Send + Sync>,
    /// The thread is started with the first.
    jobs: OnceCell<Sender<Job>>,
    latest: RefCell<Option<(Asked, Later<String>)>>,
}

impl Previewer {
    /// `wake` is called whenever an answer is ready.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake), jobs: OnceCell::new(), latest: RefCell::default() }
    }

    pub fn start<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Later<T> {
        let ((done, coming), wanted, wake) = (mpsc::sync_channel(1), Arc::new(()), Arc::clone(&self.wake));
        let is_wanted = Arc::downgrade(&wanted);
        let jobs = self.jobs.get_or_init(|| {
            let (jobs, waiting) = mpsc::channel::<Job>();
            std::thread::spawn(move || waiting.iter().for_each(|job| job()));
            jobs
        });
        // The thread outlives this, since a panic on it ends the program.
        drop(jobs.send(Box::new(move || {
            if is_wanted.strong_count() > 0 && done.send(work()).is_ok() {
                wake();
            }
        })));
        Later { coming, come: OnceCell::new(), _wanted: wanted }
    }

    /// The odds of some dice, or nothing while they are being worked out.
    pub fn report(&self, expression: &Expression, width: usize, rows: usize) -> Option<String> {
        let (asked, mut latest) =
            (Asked { expression: expression.clone(), width, rows }, self.latest.borrow_mut());
        latest.take_if(|(earlier, _)| *earlier != asked);
        if let Some((_, report)) = &*latest {
            return report.now().cloned();
        }
        let expression = expression.clone();
        let work = move || odds_report(&expression, width, rows).unwrap_or_else(|fault| fault.to_string());
        latest.insert((asked, self.start(work))).1.within(PATIENCE).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_is_no_longer_wanted_is_never_begun() {
        let (previewer, (go, gate), (note, done)) = (Previewer::new(|| {}), mpsc::channel(), mpsc::channel());
        let start = |name: &'static str| {
            let note = note.clone();
            previewer.start(move || note.send(name).unwrap())
        };
        let _in_the_way = previewer.start(move || gate.recv().unwrap());
        drop(start("dropped"));
        let kept = start("kept");
        go.send(()).unwrap();
        kept.now().unwrap();
        assert_eq!(done.try_iter().collect::<Vec<_>>(), ["kept"]);
    }
}
