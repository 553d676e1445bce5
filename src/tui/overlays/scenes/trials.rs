//! Trying each scene on another thread, one at a time and the highlighted one first.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::campaign::Campaign;
use crate::campaign::forecast::{Figures, Outlook, Progress, TriedScene};
use crate::engine::prepared::Scene;
use crate::engine::verbs::campaign::RunCount;
use crate::engine::{Done, Name, Prose, Sequence, Stop};

const RUNS: RunCount = RunCount::new(100);

#[derive(Default)]
struct Work {
    tried: OnceLock<Done<TriedScene>>,
    progress: Progress,
    /// Nothing in it, if the scene has nothing to play.
    outlook: OnceLock<Option<Outlook>>,
}

/// It is cancelled when it is dropped.
pub struct Trial {
    title: Name,
    lines: Sequence<Prose>,
    work: Arc<Work>,
}

impl Trial {
    fn start(scene: &Scene, campaign: &dyn Campaign) -> Self {
        let (work, try_it) = (Arc::<Work>::default(), campaign.scene_trial(&scene.title, Some(RUNS)));
        let trial = Self { title: scene.title.clone(), lines: scene.lines.clone(), work: Arc::clone(&work) };
        let spawned = std::thread::Builder::new().spawn(move || {
            let forecast =
                work.tried.get_or_init(try_it).as_ref().ok().and_then(|tried| tried.forecast.as_ref());
            work.outlook.get_or_init(|| forecast.and_then(|forecast| forecast.run(&work.progress).ok()));
        });
        if let Err(fault) = spawned {
            trial.work.tried.get_or_init(|| Err(Stop::Nonsense(format!("It could not be tried: {fault}."))));
            trial.work.outlook.get_or_init(|| None);
        }
        trial
    }

    fn is_of(&self, scene: &Scene) -> bool {
        self.title == scene.title && self.lines == scene.lines
    }

    pub fn tried(&self) -> Option<&Done<TriedScene>> {
        self.work.tried.get()
    }

    pub fn is_finished(&self) -> bool {
        self.work.outlook.get().is_some()
    }

    /// The final ones, or else those so far.
    pub fn figures(&self) -> Option<Figures> {
        match self.work.outlook.get() {
            Some(outlook) => outlook.as_ref().map(Outlook::figures),
            None => self.work.progress.so_far().as_ref().map(Outlook::figures),
        }
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        self.work.progress.cancel();
    }
}

#[derive(Default)]
pub struct Trials {
    all: Vec<Trial>,
    /// As of the latest frame.
    is_busy: bool,
}

impl Trials {
    pub fn of(&self, scene: &Scene) -> Option<&Trial> {
        self.all.iter().find(|trial| trial.is_of(scene))
    }

    /// Forgets what is out of date, and starts the next trial if it is time to.
    pub fn keep_up(&mut self, highlighted: usize, campaign: &dyn Campaign) {
        let scenes = campaign.common().prepared.scenes.values();
        self.all.retain(|trial| scenes.clone().any(|scene| trial.is_of(scene)));
        let is_due = |scene: &&Scene| !scene.lines.is_empty() && self.of(scene).is_none();
        let urgent = scenes.clone().nth(highlighted).filter(is_due);
        let next = urgent.or(scenes.clone().find(is_due).filter(|_| self.all.iter().all(Trial::is_finished)));
        if let Some(scene) = next {
            self.all.retain(Trial::is_finished);
            self.all.push(Trial::start(scene, campaign));
        }
        self.is_busy = next.is_some()
            || !self.all.iter().all(Trial::is_finished)
            || scenes.clone().any(|scene| !scene.lines.is_empty() && self.of(scene).is_none());
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.is_busy.then_some(Duration::from_millis(80))
    }
}
