//! An action that stops for reactions takes several entries, which are undone or reversed as one.

use super::entry::{Entry, State};
use crate::campaign::Log;
use crate::engine::Game;
use crate::engine::command::Named;
use crate::engine::map::verbs::{Accept, Decline};
use crate::engine::record::{Mismatch, Way};
use crate::engine::verbs::campaign::Force;

impl<G: Game> State<G> {
    pub(in crate::campaign) fn is_waiting(&self) -> bool {
        self.game.as_mapped().is_some_and(|map| map.all_maps().waiting().is_some())
    }
}

impl<G: Game> Entry<G> {
    fn answers_a_reaction(&self) -> bool {
        let verb = self.said.split_whitespace().find(|word| !word.eq_ignore_ascii_case(Force::NAME));
        verb.is_some_and(|verb| {
            [Accept::NAME, Decline::NAME].iter().any(|name| verb.eq_ignore_ascii_case(name))
        })
    }
}

impl<G: Game> Log<G> {
    /// The number of the entry whose action was under way in this one: its own, if none was waiting.
    fn start_of_action(&self, number: usize) -> Result<usize, Mismatch> {
        let mut state = self.state.clone();
        for (index, entry) in self.done().enumerate().rev() {
            state.walk(entry, Way::Back)?;
            if index < number && !state.is_waiting() && !entry.is_replacement() {
                return Ok(index + 1);
            }
        }
        Ok(number)
    }

    /// The number of the earliest entry that `undo` would take back.
    pub(super) fn undo_reaches(&self) -> Result<usize, Mismatch> {
        let latest = self.done.len();
        if self.numbered(latest).ok_or(Mismatch)?.answers_a_reaction() {
            self.start_of_action(latest)
        } else {
            Ok(latest)
        }
    }

    /// The numbers of an action and of its answers, given any one of them, the action first.
    pub(super) fn whole_action(&self, number: usize) -> Result<Vec<usize>, Mismatch> {
        let is_answer = |number: &usize| self.numbered(*number).is_some_and(Entry::answers_a_reaction);
        let Some(last) = (number..=self.done.len()).rev().find(is_answer) else { return Ok(vec![number]) };
        let start = if is_answer(&number) { self.start_of_action(number)? } else { number };
        let (mut state, mut answers) = (self.state.clone(), Vec::new());
        for (index, entry) in self.done().enumerate().skip(start - 1).rev() {
            state.walk(entry, Way::Back)?;
            let is_apart = !state.is_waiting() && !entry.is_replacement();
            // What was gathered belongs to an action that began here, or to one before this note.
            if is_apart != (index + 1 == start) {
                answers.clear();
            } else if index < last && entry.answers_a_reaction() {
                answers.push(index + 1);
            }
        }
        Ok([start].into_iter().chain(answers.into_iter().rev()).collect())
    }
}
