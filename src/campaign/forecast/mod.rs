//! The forecast: bots play the encounter at hand many times over, each time on a copy.
//!
//! A run's dice depend only on the seed and the run's number, and a [`Tally`] only adds whole
//! numbers, so the answer is the same however the runs are shared among threads.

mod outlook;
mod scene;
mod tally;
#[cfg(test)]
mod tests;
mod trial;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use rayon::prelude::*;

pub use outlook::{Figures, Outlook};
pub use scene::{SceneTrial, TriedScene};
use tally::Tally;
use trial::{Subject, Trial};

use super::{Log, State};
use crate::dice::Seed;
use crate::engine::bots::{TakeTurn, take_turn};
use crate::engine::verbs::campaign::{AskForecast, RunCount};
use crate::engine::{Done, Game, Stop};

const USUAL_RUNS: u32 = 5_000;
/// Unless a number of runs was asked for, no batch is begun after this many commands, once the chance of a win is
/// known closely. Choosing a cell makes each far slower on a map.
const USUAL_COMMANDS: u64 = 200_000;
const USUAL_COMMANDS_ON_A_MAP: u64 = 25_000;
const CLOSELY: f64 = 0.02;
/// Nor after this many, however little is known.
const MOST_COMMANDS: u64 = 400_000;
/// The first batch is small, for a quick first answer, and they grow from there.
const BATCH: (u32, u32) = (8, 250);

/// Shared between a forecast and whoever waits for it.
#[derive(Default)]
pub struct Progress {
    percent: AtomicU32,
    cancelled: AtomicBool,
    so_far: Mutex<Option<Outlook>>,
}

impl Progress {
    pub fn percent(&self) -> u32 {
        self.percent.load(Ordering::Relaxed)
    }

    /// From the batches that have been played.
    pub fn so_far(&self) -> Option<Outlook> {
        self.so_far.lock().ok()?.clone()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    fn go_on(&self) -> Done {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Stop::Nonsense("The forecast was cancelled.".to_owned()));
        }
        Ok(())
    }
}

/// A forecast that is ready to run, on any thread. It holds nothing of the campaign but a copy.
pub struct Forecast {
    subject: Subject,
    runs: Option<RunCount>,
    play: Box<PlayRun>,
}

/// Plays the run of this number, whatever the game.
type PlayRun = dyn Fn(u32, &Progress, &mut Tally) -> Done + Send + Sync;

impl<G: Game> Log<G> {
    pub(super) fn plan_forecast(&self, request: &AskForecast) -> Done<Forecast> {
        Forecast::of(self.state.clone(), request)
    }
}

/// Of the runs that give the chance of a win closely. A margin shrinks with the root of the runs.
fn share_known(tally: &Tally) -> f64 {
    (CLOSELY / tally.margin()).powi(2)
}

impl Forecast {
    pub(super) fn of<G: Game>(state: State<G>, request: &AskForecast) -> Done<Self> {
        Self::played_by(take_turn, state, request)
    }

    pub fn played_by<G: Game>(player: TakeTurn<G>, state: State<G>, request: &AskForecast) -> Done<Self> {
        let seed = request.seed.unwrap_or(Seed(1));
        let (trial, subject) = Trial::new(state, request.scene.as_deref(), seed)?;
        let play = Box::new(move |run, progress: &Progress, tally: &mut Tally| {
            trial.play(run, player, progress, tally)
        });
        Ok(Self { subject, runs: request.runs, play })
    }

    fn share_done(&self, tally: &Tally) -> f64 {
        let of_the_runs = f64::from(tally.runs) / f64::from(self.runs.map_or(USUAL_RUNS, RunCount::count));
        if self.runs.is_some() {
            return of_the_runs;
        }
        let of_the_work = |commands: u64| tally.commands as f64 / commands as f64;
        let usual = if self.subject.is_on_a_map { USUAL_COMMANDS_ON_A_MAP } else { USUAL_COMMANDS };
        of_the_runs.max(of_the_work(usual).min(share_known(tally))).max(of_the_work(MOST_COMMANDS))
    }

    /// How many more are likely to be needed, so that a batch goes little further. Past that, any number will do.
    fn runs_to_know_closely(&self, tally: &Tally) -> u32 {
        match share_known(tally) {
            share if share < 1.0 && self.runs.is_none() => {
                (f64::from(tally.runs) * (1.0 / share - 1.0)) as u32
            }
            _ => u32::MAX,
        }
    }

    /// Uses every core, and returns when it is done or cancelled.
    pub fn run(&self, progress: &Progress) -> Done<Outlook> {
        let runs = self.runs.map_or(USUAL_RUNS, RunCount::count);
        let mut tally = Tally::default();
        while self.share_done(&tally) < 1.0 {
            let batch = (tally.runs / 4)
                .min(self.runs_to_know_closely(&tally))
                .clamp(BATCH.0, BATCH.1.max(runs / 100));
            let numbers = (tally.runs..runs.min(tally.runs + batch)).into_par_iter();
            let parts = numbers.try_fold(Tally::default, |mut part, run| {
                (self.play)(run, progress, &mut part).map(|()| part)
            });
            tally = tally.with(parts.try_reduce(Tally::default, |all, part| Ok(all.with(part)))?);
            progress.percent.store((100.0 * self.share_done(&tally)).min(100.0) as u32, Ordering::Relaxed);
            if let Ok(mut so_far) = progress.so_far.lock() {
                *so_far = Some(Outlook { subject: self.subject.clone(), tally: tally.clone() });
            }
        }
        Ok(Outlook { subject: self.subject.clone(), tally })
    }
}
