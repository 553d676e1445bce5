//! `auto foes`: one line that makes an entry for each turn.

use jiff::Timestamp;

use crate::campaign::{Input, Log, Report, Store};
use crate::engine::bots::verbs::{AutoFoes, foe_is_due};
use crate::engine::{DiceSupply, Done, Draft, Event, Game, Stop};

/// Two sides of the GM's could fight each other for ever.
const MOST_TURNS: usize = 200;

impl<G: Game> Log<G> {
    pub(super) fn is_to_go_on(&self, input: &Input) -> bool {
        input.draft(self).is_ok_and(|draft| draft.is::<AutoFoes>()) && self.has_a_foe_due()
    }

    fn has_a_foe_due(&self) -> bool {
        foe_is_due(&self.state.game, &self.state.common).is_ok()
    }

    /// Plays the turns after the first. One that needs real dice is left for the line to be given again.
    pub(super) fn play_foes(
        &mut self,
        mut told: Vec<Event>,
        supply: &DiceSupply,
        at: Timestamp,
        store: Store<'_>,
    ) -> Done<Report> {
        let input = Input::Built(Draft::of(&AutoFoes {}));
        for _ in 1..MOST_TURNS {
            if !self.has_a_foe_due() {
                break;
            }
            let Ok(decision) = self.decide(&input, supply.clone(), at) else { break };
            match self.commit(decision, store) {
                Ok(Report::Told(events)) => told.extend(events),
                // The turns before it are on disk, and must be told. The next command meets the same fault.
                Ok(_) | Err(Stop::Unsaved(_)) => break,
                Err(stop) => return Err(stop),
            }
        }
        Ok(Report::Told(told))
    }
}
