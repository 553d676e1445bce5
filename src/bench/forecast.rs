//! Forecasts of a scripted encounter, by the player or by the first release's tactic.

use super::Tried;
use crate::campaign::State;
pub use crate::campaign::forecast::{Forecast, Progress};
use crate::dice::Seed;
use crate::engine::bots::{ForecastDice, take_plain_turn, take_turn};
use crate::engine::verbs::campaign::{AskForecast, RunCount};
use crate::engine::{Done, Game, Obeys, Play, Value};
use crate::games::{GameId, WithGame};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Plain,
    Player,
}

pub(super) fn set_up<G: Game>(game: &mut G, script: &str, play: &mut Play<'_>) -> Done {
    for line in script.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        game.obey_line(line, play).map_err(|stop| stop.within(format_args!("{line}")))?;
        game.settle(play)?;
    }
    Ok(())
}

/// With no number of runs, it stops where the GM's would.
pub fn forecast(game: &str, script: &str, tactic: Tactic, runs: Option<i32>) -> Tried<Forecast> {
    struct Encounter<'a>(&'a str, Tactic, AskForecast);
    impl WithGame for Encounter<'_> {
        type Output = Done<Forecast>;

        fn with<G: Game>(self) -> Done<Forecast> {
            let (mut state, mut dice) = (State::<G>::default(), ForecastDice::new(Seed(0), 0));
            set_up(&mut state.game, self.0, &mut Play::new(&mut state.common, &mut dice))?;
            let player = if self.1 == Tactic::Plain { take_plain_turn } else { take_turn };
            Forecast::played_by(player, state, &self.2)
        }
    }
    let asked = AskForecast { scene: None, runs: runs.map(RunCount::new), seed: None };
    Ok(GameId::read(game)?.dispatch(Encounter(script, tactic, asked))?)
}
