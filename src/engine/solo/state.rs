//! What is recorded of a run. Its route is kept whole, and its places by their titles.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::Need;
use super::route::{Row, Stop};
use crate::dice::Seed;
use crate::engine::bots::Ending;
use crate::engine::record::Whole;
use crate::engine::{Bounded, Id, Name, Prose, recorded, words};

pub type RunSeed = Bounded<0, 999_999>;

words! {
    pub enum Difficulty {
        Easy,
        Normal,
        Hard,
    }
}

impl Difficulty {
    /// Of three values: those for easy, normal and hard.
    pub fn of<T>(self, (easy, normal, hard): (T, T, T)) -> T {
        match self {
            Self::Easy => easy,
            Self::Normal => normal,
            Self::Hard => hard,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub difficulty: Difficulty,
    pub seed: RunSeed,
}

impl Whole for Terms {}

impl Terms {
    /// A number that follows from the seed and what it is for, and from nothing that has been rolled or chosen.
    pub fn number(self, purpose: &str) -> u64 {
        xxh64(purpose.as_bytes(), self.seed.count().into())
    }

    pub fn pick<'t, T>(self, purpose: &str, all: &'t [T]) -> Option<&'t T> {
        all.get(usize::try_from(self.number(purpose).checked_rem(all.len() as u64)?).ok()?)
    }
}

recorded! {
    pub struct Run {
        pub terms: Terms,
        pub premise: Name,
        pub(super) route: Arc<Vec<Row>>,
        /// Which stop of each row so far.
        pub(super) taken: Vec<u32>,
        /// The place or its sequel, until it is left.
        pub place: Option<Name>,
        /// Which of that place's challenges is being played.
        pub(super) challenge: Option<u32>,
        /// Whom the place is about.
        pub hero: Option<Id>,
        pub(super) stocks: BTreeMap<Name, Bounded<0, 9999>>,
        pub finds: Vec<Name>,
        pub(super) marks: Vec<Name>,
        pub(super) remembered: Vec<Prose>,
        /// The ready-made party, which does not stay for the next run.
        pub brought: Vec<Id>,
        /// Foes who were added after this are the run's. Once it has ended, they are from later play.
        pub known: Id,
        pub assisted: bool,
        pub ending: Option<Ending>,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PastRun {
    pub terms: Terms,
    pub premise: Name,
    pub ending: Ending,
    pub headline: Prose,
    pub epilogue: Prose,
    pub places: u32,
    pub points: i32,
    pub assisted: bool,
}

impl Run {
    /// How many places have been entered, and how many there are to enter.
    pub fn progress(&self) -> (usize, usize) {
        (self.taken.len(), self.route.len())
    }

    /// Counted from 1.
    pub fn stage(&self) -> usize {
        self.route[..self.taken.len().min(self.route.len())]
            .chunk_by(|a, b| a.stage == b.stage)
            .count()
            .max(1)
    }

    pub fn has(&self, find_or_mark: &str) -> bool {
        self.finds.iter().chain(&self.marks).any(|held| held.as_str() == find_or_mark)
    }

    pub fn stock(&self, name: &str) -> i32 {
        self.stocks.iter().find(|(held, _)| held.as_str() == name).map_or(0, |(_, amount)| amount.get())
    }

    /// For a game's own rule. It tells nothing, and knows no ceiling.
    pub fn spend(&mut self, stock: &str, amount: i32) {
        self.stocks
            .iter_mut()
            .filter(|(held, _)| held.as_str() == stock)
            .for_each(|(_, held)| *held -= amount);
    }

    /// A number that follows from the seed, the place on the route and what it is for.
    pub fn number(&self, purpose: &str) -> u64 {
        self.terms.number(&format!("{purpose} at {} {}", self.taken.len(), self.taken.last().unwrap_or(&0)))
    }

    pub fn pick<'t, T>(&self, purpose: &str, all: &'t [T]) -> Option<&'t T> {
        all.get(usize::try_from(self.number(purpose).checked_rem(all.len() as u64)?).ok()?)
    }

    pub(in crate::engine) fn dice(&self) -> Option<Seed> {
        (!self.taken.is_empty() && self.ending.is_none()).then(|| Seed(self.number("dice")))
    }

    pub fn meets(&self, need: &Need) -> bool {
        match need {
            Need::Has(name) => self.has(name.as_str()),
            Need::Lacks(name) => !self.has(name.as_str()),
            Need::AtLeast(stock, amount) => self.stock(stock.as_str()) >= *amount,
            Need::Below(stock, amount) => self.stock(stock.as_str()) < *amount,
            Need::On(difficulty) => self.terms.difficulty == *difficulty,
        }
    }

    /// Each row's stage, its stops, and the one that was taken.
    pub fn rows(&self) -> impl Iterator<Item = (&Name, &[Stop], Option<&Stop>)> {
        self.route.iter().enumerate().map(|(depth, row)| {
            (
                &row.stage,
                row.stops.as_slice(),
                self.taken.get(depth).and_then(|at| row.stops.get(*at as usize)),
            )
        })
    }

    /// The stops that can be gone to next, each with its place in the row.
    pub fn ways(&self) -> Vec<(u32, &Stop)> {
        let here =
            self.taken.last().and_then(|at| self.route.get(self.taken.len() - 1)?.stops.get(*at as usize));
        let next = self.route.get(self.taken.len()).into_iter().flat_map(|row| (0..).zip(&row.stops));
        next.filter(|(at, _)| here.is_none_or(|here| here.next.contains(at))).collect()
    }
}
