//! Exact odds of a command, found by running its real rules over every result of every roll.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::dice::{Chance, Die, each_hand};
use crate::engine::rules::alike::Alike;
use crate::engine::rules::dealer::{Call, Dealer, Judge};
use crate::engine::{Common, Done, Play, Rich, Stop, Thrown, Tone, refuse};

/// More ways than this for a command to go, and its odds are not shown.
const MOST_RUNS: usize = 50_000;
/// 30d6 has 324,632 hands.
const LARGEST_HAND: u32 = 30;

/// Something that may come of a command, such as a hit or a triumph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub label: &'static str,
    pub tone: Tone,
}

impl Outcome {
    pub const fn new(label: &'static str, tone: Tone) -> Self {
        Self { label, tone }
    }
}

/// How an amount, such as damage, may come out.
#[derive(Clone, Debug)]
pub struct Spread {
    pub what: &'static str,
    pub weights: BTreeMap<i32, f64>,
}

impl Spread {
    pub fn chances(&self) -> impl Iterator<Item = (i32, Chance)> {
        self.weights.iter().map(|(amount, weight)| {
            let rest = if self.weights.len() == 1 { 0.0 } else { (1.0 - weight).max(f64::MIN_POSITIVE) };
            (*amount, Chance::of(*weight, rest))
        })
    }

    pub fn mean(&self) -> f64 {
        self.weights.iter().map(|(amount, weight)| f64::from(*amount) * weight).sum()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Odds {
    pub chances: Vec<(Outcome, Chance)>,
    pub spreads: Vec<Spread>,
    /// Exactly one of the outcomes comes about, so they can be drawn as one bar.
    pub exclusive: bool,
    /// What bears on the roll, by name: see [`Play::cite`].
    pub modifiers: Vec<String>,
}

impl Odds {
    pub fn of(&self, outcome: Outcome) -> Chance {
        let found = self.chances.iter().find(|(listed, _)| *listed == outcome);
        found.map_or(Chance::of(0.0, 1.0), |(_, chance)| *chance)
    }

    /// Games name first the outcome that a roll is made for.
    pub fn is_hopeless(&self) -> bool {
        self.chances
            .first()
            .is_some_and(|(outcome, chance)| outcome.tone == Tone::Good && chance.is_impossible())
    }

    /// A line for each outcome and each amount, to two decimals.
    pub fn in_full(&self) -> String {
        let chances = self.chances.iter().map(|(outcome, chance)| format!("{} {chance:.2}", outcome.label));
        let spreads = self.spreads.iter().map(|spread| {
            let each = spread.chances().map(|(amount, chance)| format!("{amount}: {chance:.2}")).join(", ");
            format!("{} {:.2} on average ({each})", spread.what, spread.mean())
        });
        chances.chain(spreads).chain(self.modifiers.iter().cloned()).join("\n")
    }

    /// The shade that stands for an outcome in a bar, so that colour is not the only signal.
    pub fn shade(&self, index: usize) -> char {
        let shades = if self.chances.len() > 3 {
            ['▚', '░', '▒', '▓', '█'].as_slice()
        } else {
            &['░', '▒', '█']
        };
        let from_best = self.chances.len().saturating_sub(index + 1);
        shades[shades.len() - 1 - from_best % shades.len()]
    }

    /// One part for each outcome and each amount.
    pub fn summary(&self) -> Vec<Rich> {
        if self.is_hopeless() {
            return vec![Rich::new().bad("This roll cannot succeed")];
        }
        let chances = self.chances.iter().enumerate().map(|(index, (outcome, chance))| {
            let key = if self.exclusive { format!("{} ", self.shade(index)) } else { String::new() };
            Rich::new().toned(outcome.tone, key).then(labelled(*outcome, *chance))
        });
        let spreads = self.spreads.iter().map(|spread| {
            let amounts = match spread.weights.keys().minmax().into_option() {
                Some((low, high)) if low != high => format!("{low} to {high}, mean {:.1}", spread.mean()),
                _ => format!("{:.0}", spread.mean()),
            };
            Rich::new().faint(format!("{} ", spread.what)).plain(amounts)
        });
        chances.chain(spreads).chain(self.modifiers.iter().map(|name| Rich::new().accent(name))).collect()
    }

    /// Short enough to stand beside each entry of a list. The good steps of a ladder are summed.
    pub fn in_brief(&self) -> Rich {
        let weight = |good: bool| {
            let side = self.chances.iter().filter(|(outcome, _)| (outcome.tone == Tone::Good) == good);
            side.fold(0.0, |sum, (_, chance)| sum + chance.value())
        };
        if self.is_hopeless() {
            return Rich::new().bad("cannot succeed");
        }
        if self.exclusive {
            return labelled(Outcome::new("success", Tone::Good), Chance::of(weight(true), weight(false)));
        }
        // The first is what the roll is for, and the last the most that can come of it.
        let ends = self.chances.first().into_iter().chain(self.chances.iter().skip(1).next_back());
        let chances = ends.map(|(outcome, chance)| labelled(*outcome, *chance));
        let mean = |spread: &Spread| {
            Rich::new().faint(format!("{} ", spread.what)).plain(format!("~{:.1}", spread.mean()))
        };
        Rich::joined(chances.chain(self.spreads.iter().map(mean)), " ")
    }
}

fn labelled(outcome: Outcome, chance: Chance) -> Rich {
    let tone = if chance.is_impossible() { Tone::Faint } else { outcome.tone };
    Rich::new().faint(format!("{} ", outcome.label)).toned(tone, chance)
}

/// How far the odds follow a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    #[default]
    Whole,
    /// The chance of its first roll is enough, where the game can stop at that.
    FirstRoll,
}

/// Runs `command` once for each way that its dice can fall. It must start from the same state
/// each time, and say what came of it with [`Play::chance`] and [`Play::measure`].
pub fn explore(common: &Common, mut command: impl FnMut(&mut Play<'_>) -> Done) -> Done<Odds> {
    explore_to(Depth::Whole, common, &mut command)
}

pub fn explore_to(
    depth: Depth,
    common: &Common,
    command: &mut dyn FnMut(&mut Play<'_>) -> Done,
) -> Done<Odds> {
    let mut explorer = Explorer::default();
    let mut tally = Tally::default();
    for _ in 0..MOST_RUNS {
        let mut common = common.clone();
        explorer.alike.start_run();
        let mut play = Play::new(&mut common, &mut explorer);
        (play.preview, play.odds_depth) = (true, depth);
        let done = command(&mut play);
        let (chances, measures, cut) = (play.chances, play.measures, play.cut);
        tally.modifiers.extend(play.cited.into_iter().filter(|_| tally.runs.is_empty()));
        tally.caveat = tally.caveat.or(play.caveat);
        match cut {
            Some(Cut::Known(outcome, chance)) => {
                return Ok(Odds { chances: vec![(outcome, chance)], ..tally.odds() });
            }
            Some(Cut::Covered) => {}
            Some(Cut::FarEnough) | None => {
                done.or_else(|stop| if cut.is_some() { Ok(()) } else { Err(stop) })?;
                let example = explorer.alike.end_run();
                tally.runs.push(Run { weight: explorer.weight(), example, chances, measures });
            }
        }
        if !explorer.advance() {
            for run in &mut tally.runs {
                run.weight *= run.example.map_or(1.0, |example| explorer.alike.scale(example));
            }
            return Ok(tally.odds());
        }
    }
    Err(too_large())
}

fn too_large() -> Stop {
    Stop::Nonsense("This rolls too many dice for its odds to be worked out.".to_owned())
}

/// Why a run was stopped short.
#[derive(Clone, Copy)]
pub(super) enum Cut {
    /// The rule has the chance without rolling.
    Known(Outcome, Chance),
    /// An earlier run stands for it.
    Covered,
    FarEnough,
}

struct Run {
    weight: f64,
    example: Option<usize>,
    chances: Vec<(Outcome, bool)>,
    measures: Vec<(&'static str, i32)>,
}

#[derive(Default)]
struct Tally {
    runs: Vec<Run>,
    modifiers: Vec<String>,
    caveat: Option<&'static str>,
}

impl Tally {
    fn odds(&self) -> Odds {
        // The run that got furthest names the outcomes in the order that the game meant.
        let fullest = self.runs.iter().max_by_key(|run| run.chances.len());
        let named = fullest.into_iter().chain(&self.runs).flat_map(|run| &run.chances);
        let outcomes = named.map(|(outcome, _)| *outcome).unique_by(|outcome| outcome.label);
        let measured = self.runs.iter().flat_map(|run| &run.measures).map(|(what, _)| *what).unique();
        let chances = outcomes.map(|outcome| (outcome, self.chance_of(outcome))).collect_vec();
        let one_came = |run: &Run| run.chances.iter().filter(|(_, came)| *came).count() == 1;
        Odds {
            exclusive: chances.len() > 2 && self.runs.iter().all(one_came),
            chances,
            modifiers: self
                .modifiers
                .iter()
                .unique()
                .cloned()
                .chain(self.caveat.map(str::to_owned))
                .collect(),
            spreads: measured.map(|what| self.spread_of(what)).collect(),
        }
    }

    fn chance_of(&self, outcome: Outcome) -> Chance {
        let weight = |came: bool| {
            let runs = self.runs.iter().filter(|run| run.chances.contains(&(outcome, true)) == came);
            runs.fold(0.0, |sum, run| sum + run.weight)
        };
        Chance::of(weight(true), weight(false))
    }

    fn spread_of(&self, what: &'static str) -> Spread {
        let mut weights = BTreeMap::new();
        for run in &self.runs {
            let amounts = run.measures.iter().filter(|(measured, _)| *measured == what);
            let amount = amounts.fold(0, |sum: i32, (_, amount)| sum.saturating_add(*amount));
            *weights.entry(amount).or_default() += run.weight;
        }
        Spread { what, weights }
    }
}

#[derive(Clone, Default)]
struct Branch {
    total: i64,
    faces: Vec<i32>,
    weight: f64,
}

/// Walks the tree of rolls depth first. Each fork holds the results yet to try, the current one last.
#[derive(Default)]
struct Explorer {
    forks: Vec<Vec<Branch>>,
    depth: usize,
    alike: Alike,
}

impl Explorer {
    fn weight(&self) -> f64 {
        self.forks.iter().filter_map(|fork| fork.last()).map(|branch| branch.weight).product()
    }

    fn advance(&mut self) -> bool {
        self.depth = 0;
        while let Some(fork) = self.forks.last_mut() {
            fork.pop();
            if !fork.is_empty() {
                return true;
            }
            self.forks.pop();
        }
        false
    }

    fn branch(&mut self, all: impl FnOnce() -> Done<Vec<Branch>>) -> Done<Branch> {
        if self.depth == self.forks.len() {
            self.forks.push(all()?);
        }
        let branch = self.forks.get(self.depth).and_then(|fork| fork.last()).cloned();
        self.depth += 1;
        branch.ok_or_else(too_large)
    }
}

impl Dealer for Explorer {
    fn total(&mut self, call: &Call<'_>, _: &mut Common) -> Done<Thrown> {
        let branch = self.branch(|| match call.dice.odds() {
            Ok(odds) => Ok(odds
                .outcomes()
                .map(|(total, weight)| Branch { total, faces: Vec::new(), weight })
                .collect()),
            Err(fault) => refuse!("{fault}"),
        })?;
        Ok(Thrown { total: branch.total, rolled: None })
    }

    fn hand(&mut self, call: &Call<'_>, judge: Judge<'_>, _: &mut Common) -> Done<Vec<i32>> {
        let branch = self.branch(|| {
            let [(count @ ..=LARGEST_HAND, Die::Sides(sides @ ..=6))] = call.dice.first_dice()[..] else {
                return Err(too_large());
            };
            let mut kinds = BTreeMap::<u32, Branch>::new();
            each_hand(count, sides, &mut |counts, weight| {
                let faces = || (1..).zip(counts).flat_map(|(face, n)| (0..*n).map(move |_| face)).collect();
                kinds
                    .entry(judge(counts))
                    .or_insert_with(|| Branch { faces: faces(), ..Branch::default() })
                    .weight += weight;
            });
            Ok(kinds.into_values().collect())
        })?;
        Ok(branch.faces)
    }

    fn has_covered(&mut self, kind: u32) -> bool {
        let so_far = self.forks.iter().take(self.depth);
        let weight = so_far.clone().filter_map(|fork| fork.last()).map(|branch| branch.weight).product();
        self.alike.is_covered(kind, so_far.map(Vec::len).collect(), weight)
    }

    fn is_watched(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn a_roll_that_follows_another_is_weighed_by_it() {
        const HIT: Outcome = Outcome::new("hit", Tone::Good);
        const KILL: Outcome = Outcome::new("kill", Tone::Good);
        let odds = explore(&Common::default(), |play| {
            let hit = play.roll(None, "aim", &Dice::of(1, 20))?.total() > 15;
            play.chance(HIT, hit);
            if hit {
                let damage = play.roll(None, "damage", &Dice::of(2, 6))?.total();
                play.chance(KILL, damage >= 10);
                play.measure("damage", damage);
            }
            Ok(())
        })
        .unwrap();
        assert!((odds.of(HIT).value() - 0.25).abs() < 1e-12);
        assert!((odds.of(KILL).value() - 0.25 * 6.0 / 36.0).abs() < 1e-12);
        assert!((odds.spreads[0].mean() - 0.25 * 7.0).abs() < 1e-12);
        assert!(!odds.exclusive);
    }

    #[test]
    fn results_of_one_kind_are_worked_through_once_unless_the_face_matters() {
        // 11 to 20 hit. With the face added, the mean is (3.5 + 15.5) / 2.
        for (adds_the_face, rolls, mean) in [(false, 6, 1.75), (true, 60, 9.5)] {
            let mut rolled = 0;
            let odds = explore(&Common::default(), |play| {
                let face = play.roll(None, "aim", &Dice::of(1, 20))?.total();
                play.goes_on_as((face > 10).into())?;
                if face > 10 {
                    rolled += 1;
                    let more = adds_the_face.then(crate::engine::the_face_matters).map_or(0, |()| face);
                    let damage = play.roll(None, "damage", &Dice::of(1, 6))?.total();
                    play.measure("damage", damage + more);
                }
                Ok(())
            })
            .unwrap();
            assert_eq!(rolled, rolls);
            assert!((odds.spreads[0].mean() - mean).abs() < 1e-12);
        }
    }
}
