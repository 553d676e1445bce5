//! A solo run, in any game: a branching route of places, each with its choices. All of it is our house rules.
//!
//! A game keeps its [`Content`] in `assets/GAME/run.ron`, and implements [`RunRules`] for what is its own: its
//! effects, and the challenge (a fight or a Problem) that is played by its usual rules. The [`Run`] is in
//! [`Common`], so a rule reads it from `play.common`.

mod care;
mod content;
mod describing;
mod effects;
mod ending;
pub mod fights;
mod route;
mod state;
#[cfg(test)]
mod tests;
mod verbs;
mod view;

use serde::de::DeserializeOwned;

pub use care::{careful_choice, choose_with_care};
pub use content::{Content, Effect, Kind, Need};
pub use effects::{open_choices, settle};
pub use ending::{finish, score};
pub use route::Stop as RouteStop;
pub use state::{Difficulty, PastRun, Run, RunSeed, Terms};
pub use verbs::{Choose, Go, GoSolo, NoOptions, verbs};
pub use view::{RowView, RunView, StopAt, StopMark};

use super::bots::Ending;
use super::command::Params;
use super::{Choice, Common, Done, Play, Rich, Stop};

pub trait RunRules: Sized {
    /// What `Own(..)` and `Challenge(of: ..)` hold in the game's content.
    type Effect: DeserializeOwned + Send + Sync + 'static;

    /// What `solo` takes in this game, besides the difficulty and the seed.
    type RunOptions: Params<Self> + Default;

    fn content() -> &'static Content<Self::Effect>;

    /// Why no run can start, though none is under way.
    fn can_set_out(&self) -> Done {
        Ok(())
    }

    /// Clears away what is left of earlier play, and brings a party if there is none. The party that an earlier run
    /// brought has gone already. A shared seed must give the same party, so [`Terms::pick`] stands in for dice.
    fn set_out(&mut self, options: &Self::RunOptions, terms: Terms, play: &mut Play<'_>) -> Done;

    /// Carries out an effect, or starts a challenge.
    fn work(&mut self, effect: &Self::Effect, play: &mut Play<'_>) -> Done;

    /// A few words, which are shown before the choice is made. It must be true, and give no roll away.
    fn foretell(&self, effect: &Self::Effect, run: &Run) -> Rich;

    /// Why a choice with this effect cannot be taken.
    fn bars(&self, _effect: &Self::Effect, _run: &Run) -> Option<String> {
        None
    }

    /// How the challenge has ended, once it has. A stalemate is any end short of a win that leaves a party.
    fn verdict(&self) -> Option<Ending>;

    /// Clears the challenge away, and tends to the fallen.
    fn wind_up(&mut self, ending: Ending, play: &mut Play<'_>) -> Done;

    /// Why the run is lost, in a few words, if it is. It is asked outside challenges.
    fn downfall(&self, run: &Run) -> Option<String>;

    /// For careful play: how well the party stands, in the unit of the content's `worth`.
    fn worth(&self, run: &Run) -> f64;

    /// How much of that a challenge may be expected to cost, with the risk of losing the run.
    fn toll(&self, challenge: &Self::Effect, run: &Run) -> f64;

    /// For a challenge that is one roll: the chance of winning it. Both of its branches are then shown and weighed.
    fn chance_of(&self, _challenge: &Self::Effect, _run: &Run) -> Option<f64> {
        None
    }

    /// What is shown of the run besides its stocks and finds.
    fn gauges(&self, _run: &Run) -> Vec<Rich> {
        Vec::new()
    }

    /// What stands for `{key}` in the content's text.
    fn word(&self, _key: &str, _run: &Run) -> Option<String> {
        None
    }

    /// Sentences for the epilogue, from how things stand.
    fn epilogue(&self, _run: &Run) -> Vec<String> {
        Vec::new()
    }

    /// What a win scores besides the usual points.
    fn points_for(&self, _run: &Run) -> i32 {
        0
    }

    /// More to offer at the run's first fork, and at its end.
    fn offers(&self, _run: &Run) -> Vec<Choice> {
        Vec::new()
    }
}

pub fn under_way(common: &Common) -> Option<&Run> {
    common.run.as_ref().filter(|run| run.ending.is_none())
}

pub fn needed(common: &Common) -> Done<&Run> {
    under_way(common).ok_or_else(no_run)
}

pub fn needed_mut(common: &mut Common) -> Done<&mut Run> {
    common.run.as_mut().filter(|run| run.ending.is_none()).ok_or_else(no_run)
}

fn no_run() -> Stop {
    Stop::Nonsense("No solo run is under way. `solo` starts one.".to_owned())
}

pub fn is_in_a_challenge(common: &Common) -> bool {
    under_way(common).is_some_and(|run| run.challenge.is_some())
}

/// Of a way, or at a place.
pub fn awaits_a_choice(common: &Common) -> bool {
    under_way(common).is_some_and(|run| run.challenge.is_none())
}

/// Advice, an undo or an override marks the run as assisted.
pub fn note_help(was_given: bool, common: &mut Common) {
    if let Some(run) = needed_mut(common).ok().filter(|_| was_given) {
        run.assisted = true;
    }
}
