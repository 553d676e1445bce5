//! What a rule reports as it runs, for the odds.

use std::fmt::Display;

use super::odds::{Cut, Depth};
use crate::dice::Chance;
use crate::engine::{Done, Outcome, Play, Stop};

impl Play<'_> {
    /// Says whether something came about, so that the odds can show its chance.
    pub fn chance(&mut self, outcome: Outcome, came: bool) {
        if !self.is_a_trial() {
            self.chances.push((outcome, came));
        }
    }

    pub fn wants_only_a_chance(&self) -> bool {
        self.odds_depth == Depth::FirstRoll
    }

    /// Answers [`Self::wants_only_a_chance`] ahead of the first roll, and stops the command.
    pub fn stop_with_chance(&mut self, outcome: Outcome, chance: Chance) -> Done {
        self.stop_short(Cut::Known(outcome, chance))
    }

    /// After a command's first roll: all results of this kind go on alike, so the odds follow only one.
    /// See [`crate::engine::the_face_matters`].
    pub fn goes_on_as(&mut self, kind: u32) -> Done {
        match self.odds_depth {
            Depth::FirstRoll => self.stop_short(Cut::FarEnough),
            Depth::Whole if self.dealer.has_covered(kind) => self.stop_short(Cut::Covered),
            Depth::Whole => Ok(()),
        }
    }

    fn stop_short(&mut self, cut: Cut) -> Done {
        self.cut = Some(cut);
        Err(Stop::Nonsense("The odds need no more of this.".to_owned()))
    }

    #[cfg(test)]
    pub fn came_about(&self) -> Vec<Outcome> {
        use itertools::Itertools;
        let came = self.chances.iter().filter(|(_, came)| *came).map(|(outcome, _)| *outcome);
        came.unique_by(|outcome| outcome.label).collect()
    }

    /// What is done within, such as an enemy's blow that comes first, reports nothing to the odds.
    pub fn apart_from_the_odds<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.chances.len(), self.measures.len(), self.cited.len());
        let result = work(self);
        self.chances.truncate(before.0);
        self.measures.truncate(before.1);
        self.cited.truncate(before.2);
        result
    }

    /// Names something that bears on the coming roll, such as "flanking +2", so that the odds show it.
    pub fn cite(&mut self, modifier: impl Display) {
        if !self.is_a_trial() {
            self.cited.push(modifier.to_string());
        }
    }

    /// Says what the odds leave out. Unlike a modifier, it is shown if any fall of the dice comes to it.
    pub fn caveat(&mut self, caveat: &'static str) {
        self.caveat = Some(caveat);
    }

    /// Gives an amount, such as damage, so that the odds can show its range and mean. Where it is
    /// not given it counts as nothing.
    pub fn measure(&mut self, what: &'static str, amount: i32) {
        if !self.is_a_trial() {
            self.measures.push((what, amount));
        }
    }
}
