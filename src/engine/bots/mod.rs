//! The one player behind `auto`, the forecast and the advisor. It plays through the real rules, and
//! decides from the state alone, which does not hold the dice to come.
//!
//! A game gives a [`Plan`] for whoever is up. [`take_turn`] gives its commands, and asks for another
//! whenever things have not gone as planned.

mod plan;
mod proposal;
mod temperament;
mod turn;
pub mod verbs;

use std::convert::Infallible;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use plan::{Order, Plan, Tried};
pub use proposal::{Proposal, propose};
pub use temperament::{Leanings, Temperament};
#[cfg(any(test, feature = "bench"))]
pub use turn::take_plain_turn;
pub use turn::{Due, TakeTurn, due, take_turn};

use crate::dice::{Dice, Die, RollError, Seed};
use crate::engine::offers::{Answer, Offer};
use crate::engine::rules::dealer::{Call, Dealer, Judge};
use crate::engine::{Common, Done, Id, Play, Stop, Thrown, words};

/// What a report says of a game's bots.
#[derive(Clone, Copy, Debug)]
pub struct BotNotes {
    /// What is played: "fight".
    pub encounter: &'static str,
    /// What its length is counted in: "rounds".
    pub rounds: &'static str,
    /// One that has lasted this long is a stalemate.
    pub longest: u32,
    /// What one character's go is called: "turn".
    pub turn: &'static str,
    /// A house value: how long one takes at a real table.
    pub turn_seconds: u32,
    /// What it is to fall: "reaching 0 HP".
    pub falling: &'static str,
    pub tactics: &'static str,
}

words! {
    pub enum Ending {
        Won,
        Lost,
        Stalemate,
    }
}

/// What a command of the plain tactic did to the turn.
#[cfg(any(test, feature = "bench"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnState {
    SameTurn,
    TurnOver,
}

pub trait Tactics: Sized {
    fn bot_notes(&self) -> BotNotes;

    /// Gets the encounter at hand under way, or says why there is none.
    fn engage(&mut self, play: &mut Play<'_>) -> Done;

    /// Puts the encounter at hand aside, to make room for a prepared one.
    fn stand_down(&mut self, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    /// Everyone who takes part, on any side.
    fn cast(&self) -> Vec<Id>;

    /// Whose turn it is, or why it is nobody's.
    fn on_turn(&self) -> Done<Id>;

    /// Whether the turn in which they made a plan is still theirs.
    fn has_the_turn(&self, _id: Id) -> bool {
        true
    }

    /// Ahead of each plan: notes what can be seen.
    fn look_about(&mut self) {}

    /// Ahead of each plan: what is rolled for and not chosen, such as morale.
    fn take_heart(&mut self, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    /// What whoever is on turn should do next, leaving out what has been tried.
    fn plan(&self, tried: &Tried) -> Done<Plan<Self>>;

    fn answer(&self, _offer: &Offer) -> Answer {
        Answer::taking(0)
    }

    /// The first release's tactic, which the player is measured against. It gives one command through
    /// [`crate::engine::Obeys`], without settling.
    #[cfg(any(test, feature = "bench"))]
    fn play_on(&mut self, play: &mut Play<'_>) -> Done<TurnState>;

    /// Nothing, in a game without rounds. Its length is then counted in turns.
    fn round_now(&self) -> Option<i32> {
        None
    }

    fn has_fallen(&self, id: Id) -> bool;

    fn ending(&self) -> Option<Ending>;
}

/// What some dice come to on middling faces, for a bot to compare weapons by.
pub fn typical(dice: &Dice) -> f64 {
    let total = |up: i32| {
        let middling = &mut |die: Die| Done::Ok((die.faces().start() + die.faces().end() + up) / 2);
        dice.total(middling).map_or(0.0, |total| total as f64)
    };
    (total(0) + total(1)) / 2.0
}

/// The dice of one run of a forecast.
pub struct ForecastDice(ChaCha8Rng);

impl ForecastDice {
    /// A campaign's key is its seed and then zeros, so no seed makes these the campaign's dice.
    pub fn new(seed: Seed, run: u32) -> Self {
        let mut key = [0xff; 32];
        key[..8].copy_from_slice(&seed.0.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(run.into());
        Self(generator)
    }

    fn face(&mut self, die: Die) -> Result<i32, Infallible> {
        Ok(self.0.random_range(die.faces()))
    }
}

fn cannot_be_rolled(dice: &Dice, fault: &RollError<Infallible>) -> Stop {
    Stop::Nonsense(format!("{dice} cannot be rolled: {fault}"))
}

impl Dealer for ForecastDice {
    fn total(&mut self, call: &Call<'_>, _: &mut Common) -> Done<Thrown> {
        let total = call.dice.total(&mut |die| self.face(die));
        Ok(Thrown { total: total.map_err(|fault| cannot_be_rolled(call.dice, &fault))?, rolled: None })
    }

    fn hand(&mut self, call: &Call<'_>, _: Judge<'_>, _: &mut Common) -> Done<Vec<i32>> {
        Ok(match call.dice.plain() {
            Some((count, die)) => (0..count).map(|_| self.0.random_range(die.faces())).collect(),
            None => call
                .dice
                .roll(&mut |die| self.face(die))
                .map_err(|fault| cannot_be_rolled(call.dice, &fault))?
                .faces(),
        })
    }

    fn is_watched(&self) -> bool {
        false
    }
}
