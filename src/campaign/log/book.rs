//! A game's rulebook, and what its picks would do, found by running them on a copy of the state.

use super::entry::State;
use crate::campaign::forecast::Forecast;
use crate::campaign::{BookPages, Log};
use crate::dice::Seed;
use crate::engine::book::{Page, Place, Summary};
use crate::engine::verbs::book::book_of;
use crate::engine::verbs::campaign::{AskForecast, RunCount};
use crate::engine::{DiceSupply, Done, Draft, Game, LiveDice};

impl<G: Game> Log<G> {
    /// The dice are not the campaign's, so nothing is given away.
    pub(super) fn state_after(&self, drafts: &[Draft]) -> Done<State<G>> {
        let (mut state, mut dice) =
            (self.state.clone(), LiveDice::new(Seed(!self.header.seed.0), DiceSupply::Program));
        for draft in drafts {
            let command = state.read(draft)?;
            state.play_out(&mut dice, |game, play| {
                play.stop_logging();
                command.run(game, play)
            })?;
        }
        Ok(state)
    }
}

impl<G: Game> BookPages for Log<G> {
    fn page(&self, place: &Place) -> Done<Page> {
        Ok(book_of(&self.state.game)?.page(place))
    }

    fn summary(&self, place: &Place, supposed: &[Draft]) -> Done<Summary> {
        Ok(book_of(&self.state_after(supposed)?.game)?.summary(place))
    }

    fn forecast_after(&self, supposed: &[Draft], runs: Option<RunCount>) -> Done<Forecast> {
        Forecast::of(self.state_after(supposed)?, &AskForecast { scene: None, runs, seed: None })
    }
}
