//! What an action would do on the map, found by running its real rules on a copy of the state.

use super::entry::State;
use crate::campaign::{Log, MapPreviews};
use crate::dice::Seed;
use crate::engine::bots::ForecastDice;
use crate::engine::command::Role;
use crate::engine::map::{AimChoice, AnyMapped, Prospect, Reachable, Target, Trace};
use crate::engine::{Depth, Done, Draft, Game, Id, Odds, Play, Stop, Who, refuse};
use crate::geometry::Cell;

fn mapped<G: Game>(game: &G) -> Done<&dyn AnyMapped<G>> {
    game.as_mapped().ok_or_else(|| Stop::Nonsense("This game has no battle map.".to_owned()))
}

impl<G: Game> Log<G> {
    fn supposing(&self, who: Id, at: Cell) -> Done<State<G>> {
        let State { game, common } = &self.state;
        Ok(State { game: mapped(game)?.supposing(&game.roster().who(who)?, at)?, common: common.clone() })
    }

    /// The state as a preview of a command leaves it: nobody has reacted, and nothing hidden was met.
    fn previewed(&self, draft: &Draft) -> (State<G>, Trace) {
        let mut state = self.state.clone();
        let mut dice = ForecastDice::new(Seed(0), 0);
        let mut play = Play::new(&mut state.common, &mut dice);
        play.start_trace();
        let command = G::commands().unwrapped(draft.clone()).and_then(|draft| self.state.read(&draft));
        let refusal = command.and_then(|command| command.run(&mut state.game, &mut play)).err();
        let trace = Trace { refusal, ..play.take_trace() };
        (state, trace)
    }

    fn after(&self, draft: Option<&Draft>) -> Done<Option<State<G>>> {
        let previewed = draft.map(|draft| self.previewed(draft));
        previewed.map(|(state, trace)| trace.refusal.map_or(Ok(state), Err)).transpose()
    }

    fn prospects_in(
        &self,
        state: &State<G>,
        who: Id,
        aim: &AimChoice,
        only: Option<Id>,
    ) -> Done<Vec<Prospect>> {
        let in_full = |target: &Who| {
            state.odds_to(
                Depth::FirstRoll,
                &aimed(&state.game, &aim.draft, &target.clone().into())?,
                self.header.seed,
            )
        };
        mapped(&state.game)?.prospects(&state.game.roster().who(who)?, aim, only, &in_full)
    }
}

impl<G: Game> MapPreviews for Log<G> {
    fn reachable(&self, who: Id, gait: Option<&str>) -> Done<Reachable> {
        let game = &self.state.game;
        mapped(game)?.reachable(&game.roster().who(who)?, gait)
    }

    fn move_draft(&self, who: Id, to: Cell, gait: Option<&str>) -> Done<Draft> {
        let game = &self.state.game;
        mapped(game)?.move_draft(&game.roster().who(who)?, to, gait)
    }

    fn aims(&self, who: Id) -> Vec<AimChoice> {
        let game = &self.state.game;
        mapped(game).and_then(|map| map.aim_choices(&game.roster().who(who)?)).unwrap_or_default()
    }

    fn aimed_at_someone(&self, draft: &Draft, target: Id) -> Done<Draft> {
        aimed(&self.state.game, draft, &Target::Someone(self.state.game.roster().who(target)?))
    }

    fn aimed_at_cell(&self, draft: &Draft, cell: Cell) -> Done<Draft> {
        aimed(&self.state.game, draft, &Target::Cell(cell))
    }

    fn prospects(&self, who: Id, aim: &AimChoice, after: Option<&Draft>) -> Done<Vec<Prospect>> {
        self.prospects_in(self.after(after)?.as_ref().unwrap_or(&self.state), who, aim, None)
    }

    fn prospect(&self, who: Id, aim: &AimChoice, from: Cell, target: Id) -> Done<Prospect> {
        let found = self.prospects_in(&self.supposing(who, from)?, who, aim, Some(target))?.pop();
        found.ok_or_else(|| Stop::Nonsense("They are not on the map to be aimed at.".to_owned()))
    }

    fn foresee_from(&self, after: Option<&Draft>, draft: &Draft) -> Done<Option<Odds>> {
        self.after(after)?.as_ref().unwrap_or(&self.state).odds(draft, self.header.seed)
    }

    fn trace(&self, draft: &Draft) -> Trace {
        self.previewed(draft).1
    }
}

fn aimed<G: Game>(game: &G, draft: &Draft, target: &Target) -> Done<Draft> {
    let slots = &G::commands().verb(draft.verb)?.usage.slots;
    let fits = |slot: &crate::engine::command::Slot| {
        slot.takes_cell || slot.role == Role::Involved && target.who().is_some()
    };
    let Some(slot) = slots.iter().position(fits) else {
        refuse!(
            "`{}` is not aimed at {}.",
            draft.verb,
            if target.who().is_some() { "anyone" } else { "a cell" }
        );
    };
    Ok(draft.clone().with(slot, target.given_among(game.roster())))
}
