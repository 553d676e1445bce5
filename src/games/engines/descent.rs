//! The way down: Problems, the order on the rails, Downtime and the ending.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::commands::{EndDescent, PressOn, SetProblem, Shed, Turntable};
use super::engine::{Charge, Engine, Tally, structure_change};
use super::placing::{Face, Hand};
use super::solo::Fate;
use super::tables::TABLES;
use super::{Engines, Phase};
use crate::dice::Dice;
use crate::engine::text::all_of;
use crate::engine::{
    Bounded, Character, Done, Id, Name, Phrase, Play, Stop, Value, Who, count, phrase, recorded, refuse,
    rule, tell, words,
};

pub type Length = Bounded<1, 999>;
pub type BandNumber = Bounded<1, 5>;

pub const STARTING_LENGTHS: std::ops::RangeInclusive<i32> = 10..=25;

/// A length as `problem` takes it. Its form hints at no range, since most of this one must be forced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StartingLength(Length);

impl Value for StartingLength {
    fn read(word: &str) -> Result<Self, String> {
        Length::read(word).map(Self)
    }

    fn show(&self) -> String {
        self.0.show()
    }
}

words! {
    /// Where the train is on its way.
    pub enum Leg {
        Between,
        Problem,
        Downtime,
        Ended,
    }
}

recorded! {
    pub struct Problem {
        pub title: Name,
        pub length: Length,
        pub laid: Vec<Face>,
        pub speed: Face,
        pub turn: Option<Id>,
        /// What the Engine whose Turn it is has rolled, lowest first.
        pub hand: Vec<Face>,
        pub turns: Tally,
    }
}

impl Problem {
    pub fn spaces(&self) -> usize {
        (self.length.count() as usize).saturating_sub(self.laid.len())
    }

    pub fn longest_run(&self) -> impl Iterator<Item = Face> + use<> {
        Hand::of(&self.hand).run(self.speed).take(self.spaces())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Overcome {
    pub title: Name,
    pub length: Length,
    pub turns: Tally,
}

pub fn narrate(text: &str, play: &mut Play<'_>) {
    tell!(play, None, Story, Story, "{text}", text);
}

fn no_problem() -> Stop {
    Stop::Nonsense("No Problem is under way. Set one with `problem`.".to_owned())
}

impl Engines {
    pub(super) fn phase(&self) -> Phase {
        match (self.leg, &self.problem) {
            (Leg::Problem, Some(problem)) if problem.hand.is_empty() => Phase::Ready,
            (Leg::Problem, Some(problem)) if problem.longest_run().next().is_none() => Phase::Setback,
            (Leg::Problem, Some(_)) => Phase::Placing,
            (Leg::Downtime, _) => Phase::Downtime,
            _ => Phase::Idle,
        }
    }

    pub(super) fn speed(&self) -> Face {
        self.problem.as_ref().map_or(Face::MIN, |problem| problem.speed)
    }

    /// The Problem under way.
    pub(super) fn problem(&self) -> Done<&Problem> {
        self.problem.as_ref().filter(|_| self.leg == Leg::Problem).ok_or_else(no_problem)
    }

    pub(super) fn problem_mut(&mut self) -> Done<&mut Problem> {
        self.problem.as_mut().filter(|_| self.leg == Leg::Problem).ok_or_else(no_problem)
    }

    pub(super) fn active(&self) -> Done<&Character<Engine>> {
        match self.problem()?.turn {
            Some(id) => self.roster.get(id),
            None => refuse!("There is no Engine on the rails. Make one with `add` or `train`."),
        }
    }

    /// The Engines in Turn order, from the one behind this one round to itself.
    fn behind(&self, id: Option<Id>) -> impl Iterator<Item = Id> {
        let at = self.rails.iter().position(|engine| Some(*engine) == id).map_or(0, |at| at + 1);
        let (ahead, behind) = self.rails.split_at(at);
        behind.iter().chain(ahead).copied()
    }

    /// Those on the rails, front first.
    pub(super) fn train(&self) -> impl Iterator<Item = &Engine> {
        self.rails.iter().filter_map(|id| self.roster.sheet(*id).ok())
    }

    pub(super) fn next_engine(&self) -> Option<&Character<Engine>> {
        self.roster.get(self.behind(self.problem().ok()?.turn).next()?).ok()
    }

    pub(super) fn pass_turn(&mut self) -> Done {
        let next = self.behind(self.problem()?.turn).next();
        let problem = self.problem_mut()?;
        problem.turns += 1;
        problem.turn = next;
        problem.hand.clear();
        self.pursue();
        Ok(())
    }

    fn is_coupled(&self) -> bool {
        let mut running = self.roster.iter().filter(|engine| !engine.benched);
        let has_turn = |problem: &Problem| problem.turn.is_some_and(|id| self.rails.contains(&id));
        running.try_fold(0, |count, engine| self.rails.contains(&engine.id).then_some(count + 1))
            == Some(self.rails.len())
            && self.problem.as_ref().is_none_or(has_turn)
    }

    /// New Engines couple on at the back. If the one whose Turn it is has gone, the Turn passes.
    pub(super) fn couple_up(&mut self) {
        if self.is_coupled() {
            return;
        }
        let running =
            self.roster.iter().filter(|engine| !engine.benched).map(|engine| engine.id).collect_vec();
        let turn = self.problem.as_ref().and_then(|problem| problem.turn);
        let next = self.behind(turn).chain(running.iter().copied()).find(|id| running.contains(id));
        self.rails =
            self.rails.iter().chain(&running).filter(|id| running.contains(id)).copied().unique().collect();
        if let Some(problem) = self.problem.as_mut().filter(|_| !turn.is_some_and(|id| running.contains(&id)))
        {
            problem.turn = next;
            problem.hand.clear();
        }
    }

    /// The bands are spread over the planned Problems, ending with the Prince.
    pub(super) fn band_due(&self) -> BandNumber {
        let (done, last) = (self.overcome.len() as i32, self.planned.get() - 1);
        if last == 0 {
            BandNumber::MAX
        } else {
            BandNumber::new(1 + done * (BandNumber::MAX.get() - 1) / last)
        }
    }

    pub(super) fn set_problem(&mut self, set: &SetProblem, play: &mut Play<'_>) -> Done {
        let length = set.length.map(|length| length.0);
        if let Some(length) = length {
            rule!(
                play,
                STARTING_LENGTHS.contains(&length.get()),
                "A Track starts with 10 to 25 spaces, not {length}."
            );
        }
        let fitting =
            length.and_then(|length| TABLES.bands.iter().find(|band| band.lengths.contains(&length.get())));
        let numbered = |number: BandNumber| &TABLES.bands[number.count() as usize - 1];
        let band = set.band.map(numbered).or(fitting).unwrap_or(numbered(self.band_due()));
        let title =
            set.title.clone().map_or_else(|| play.draw("the Problem", &band.problems).cloned(), Ok)?;
        let length = match (length, band.lengths.as_slice()) {
            (Some(length), _) => length,
            (None, [only]) => Length::new(*only),
            (None, lengths) => Length::new(*play.draw("the Track's length", lengths)?),
        };
        if self.problem.is_none() {
            narrate(&TABLES.opening, play);
        }
        self.begin_problem(title, length, play)
    }

    pub(super) fn begin_problem(&mut self, title: Name, length: Length, play: &mut Play<'_>) -> Done {
        for id in self.roster.iter().map(|engine| engine.id).collect_vec() {
            self.roster.sheet_mut(id)?.power = Charge::Ready;
        }
        let number = self.overcome.len() + 1;
        tell!(
            play,
            None,
            Result(Chapter),
            Accent,
            "Problem {number}: {title}, {length} spaces",
            number,
            title,
            length
        );
        let (laid, hand, turn) = (Vec::new(), Vec::new(), self.rails.first().copied());
        self.problem = Some(Problem { title, length, laid, speed: Face::MIN, turn, hand, turns: Tally::MIN });
        self.leg = Leg::Problem;
        Ok(())
    }

    pub(super) fn overcome_if_filled(&mut self, play: &mut Play<'_>) -> Done {
        let Some(problem) = self.problem_mut().ok().filter(|problem| problem.spaces() == 0) else {
            return Ok(());
        };
        problem.hand.clear();
        let Problem { title, length, turns, speed, .. } = problem.clone();
        tell!(
            play,
            None,
            Result(Milestone),
            Good,
            "{title} is overcome, in {turns}",
            title,
            turns = count(turns.get(), "Turn", "Turns")
        );
        if speed == Face::MAX {
            tell!(play, None, Result, Good, "At full Speed: each Engine's first roll gains a die");
        }
        for id in self.roster.iter().map(|engine| engine.id).collect_vec() {
            self.roster.sheet_mut(id)?.full_speed = speed == Face::MAX && self.rails.contains(&id);
        }
        Arc::make_mut(&mut self.overcome).push(Overcome { title, length, turns });
        self.leg = Leg::Downtime;
        self.pull_ahead(play);
        Ok(())
    }

    fn leave_downtime(&mut self) {
        if self.leg == Leg::Downtime {
            self.leg = Leg::Between;
        }
    }

    pub(super) fn engine_shed(&mut self, _: &Shed, play: &mut Play<'_>) -> Done {
        for id in self.rails.clone() {
            let who = self.roster.who(id)?;
            let repairs = play.roll(&who, "repairs in the Engine Shed", &Dice::of(1, 6))?.total();
            let structure = &mut self.roster.sheet_mut(id)?.structure;
            let before = *structure;
            *structure += repairs;
            tell!(
                play,
                &who,
                Result,
                Good,
                "Engine Shed: rolls {repairs}{structure}",
                repairs,
                structure = structure_change(&who, before, *structure)
            );
        }
        self.wait_in_the_shed(play)?;
        self.leave_downtime();
        Ok(())
    }

    pub(super) fn turntable(&mut self, Turntable { name }: &Turntable, play: &mut Play<'_>) -> Done {
        self.reorder(name, play)?;
        self.leave_downtime();
        Ok(())
    }

    pub(super) fn press_on(&mut self, _: &PressOn, play: &mut Play<'_>) -> Done {
        tell!(play, None, Action, Plain, "The train presses on without a stop");
        self.leave_downtime();
        Ok(())
    }

    pub(super) fn reorder(&mut self, order: &[Who], play: &mut Play<'_>) -> Done {
        let left_out = self.rails.iter().filter(|id| order.iter().all(|who| who.id != **id));
        let left_out: Vec<_> = left_out.map(|id| self.roster.who(*id)).try_collect()?;
        if !left_out.is_empty() {
            refuse!("Name every Engine, front first. Missing: {}.", all_of(left_out));
        }
        tell!(play, None, Bookkeeping, Plain, "The order on the rails is now {order}", order);
        self.rails = order.iter().map(|who| who.id).collect();
        Ok(())
    }

    pub(super) fn end_descent(&mut self, _: &EndDescent, play: &mut Play<'_>) -> Done {
        if self.running().is_some() {
            return self.meet(Fate::Abandoned, play);
        }
        self.leg = Leg::Ended;
        if self.is_at_the_bottom() {
            narrate(&TABLES.ending, play);
        }
        tell!(play, None, Result(Milestone), Accent, "The descent ends: {summary}", summary = self.summary());
        for engine in self.roster.iter() {
            tell!(play, &engine.who(), Result, Plain, "{record}", record = engine.sheet.record());
        }
        Ok(())
    }

    pub(super) fn is_at_the_bottom(&self) -> bool {
        self.overcome.len() >= self.planned.count() as usize
    }

    /// "5 Problems in 61 Turns"
    pub(super) fn summary(&self) -> Phrase {
        let turns: i64 = self.overcome.iter().map(|problem| i64::from(problem.turns.get())).sum();
        let problems = count(self.overcome.len(), "Problem", "Problems");
        phrase!("{problems} in {turns}", problems, turns = count(turns, "Turn", "Turns"))
    }
}
