//! `replace`: the latest command again, with other faces, so that all its consequences follow.

use itertools::Itertools;

use super::decide::Decision;
use super::entry::{Entry, Kind, State};
use crate::campaign::Log;
use crate::engine::command::Ready;
use crate::engine::record::Way;
use crate::engine::verbs::campaign::Replace;
use crate::engine::{Ask, Asking, DiceSupply, Done, Event, Game, LiveDice, Stop, Typed, only_if, tell};

impl<G: Game> Log<G> {
    /// The latest command, with its entry and the state that it was given in.
    fn taken_back(&self) -> Done<(Ready<G>, &Entry<G>, State<G>)> {
        let (mut after, mut original) = (self.state.clone(), self.latest()?);
        for entry in self.done().rev().take_while_inclusive(|entry| entry.is_replacement()) {
            after.walk(entry, Way::Back)?;
            original = entry;
        }
        after.common.keep_streams_of(&self.state.common);
        let command = after.read(&G::commands().parse_whole(&original.said)?)?;
        only_if(!command.usage().for_the_campaign, "The latest command cannot be rolled again.")?;
        Ok((command, original, after))
    }

    pub(super) fn first_roll_of_the_latest(&self) -> Option<Ask> {
        let (command, _, mut before) = self.taken_back().ok()?;
        let dice = &mut LiveDice::new(self.header.seed, DiceSupply::Asked(Asking::Everyone, [].into()));
        match before.play_out(dice, |game, play| command.run(game, play)) {
            Err(Stop::Needs(ask)) => Some(*ask),
            _ => None,
        }
    }

    pub(super) fn replace(&self, replace: &Replace, blank: Entry<G>) -> Done<Decision<G>> {
        let faces = Typed::read_all(&replace.face.iter().join(" "))?;
        let (command, original, mut after) = self.taken_back()?;
        let dice = &mut LiveDice::new(self.header.seed, DiceSupply::Opening(faces.into()));
        let played = after.play_out(dice, |game, play| {
            play.now = original.at;
            play.secretly_if(original.events.iter().any(Event::is_secret), |play| {
                tell!(play, None, Bookkeeping(Override), Warn, "GM replaces the latest result")
            });
            command.run(game, play)
        })?;
        Ok(self.record(Entry { kind: Kind::Replace, ..blank }, &after, played))
    }
}
