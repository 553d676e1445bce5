//! The d20 roll behind every check, save and attack.

use itertools::Itertools;

use super::Ashfall;
use super::advancement::Boon;
use super::attributes::{Ability, Attribute, Rank, Save, Scope};
use super::bonus::{Bonus, Source};
use super::commands::Situation;
use super::conditions::Effect;
use super::sheet::{Person, Small};
use super::tables::TABLES;
use crate::dice::{Chance, Dice};
use crate::engine::{Done, Name, Phrase, Play, Sum, Thrown, Verdict, Who, figures, phrase, tell};

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Edge {
    Advantage,
    Disadvantage,
}

/// Where an edge comes from.
pub enum Cause {
    Plain(&'static str),
    /// A condition of whoever is attacked.
    Target(&'static str),
    Aid(Who),
}

impl Cause {
    fn in_words(&self) -> Phrase {
        match self {
            Self::Plain(cause) => Phrase::words(cause),
            Self::Target(condition) => phrase!("target {condition}", condition),
            Self::Aid(helper) => phrase!("{helper}'s aid", helper),
        }
    }
}

/// A roll that is about to be made.
#[derive(Default)]
pub struct D20 {
    pub bonus: Bonus,
    edges: Vec<(Edge, Cause)>,
    /// An equipment Boon that has found no gear to answer it yet.
    idle_boon: bool,
    /// Why it fails whatever the die shows.
    pub doomed: Option<&'static str>,
}

impl D20 {
    pub fn lean(&mut self, edge: Edge, cause: Cause) {
        self.edges.push((edge, cause));
    }

    /// An equipment Boon adds 1 to an equipment bonus, and nothing to a roll that has none.
    pub fn add_gear(&mut self, amount: i32) {
        self.bonus.add(Source::Gear, amount);
        if amount > 0 && std::mem::take(&mut self.idle_boon) {
            self.bonus.add(Source::Boon, 1);
        }
    }

    /// Sources do not stack, and any of both kinds cancel.
    pub fn edge(&self) -> Option<Edge> {
        self.edges.iter().map(|(edge, _)| *edge).dedup().exactly_one().ok()
    }

    pub fn dice(&self) -> Dice {
        match self.edge() {
            Some(Edge::Advantage) => Dice::highest_of(2, 20),
            Some(Edge::Disadvantage) => Dice::lowest_of(2, 20),
            None => Dice::of(1, 20),
        }
    }

    /// Each natural and its total, with how many of the 400 pairs of dice give it.
    fn results(&self) -> impl Iterator<Item = (i32, i32, f64)> + Clone + use<> {
        let (edge, bonus) = (self.edge(), self.bonus.sum().total());
        (1..=20).map(move |natural| {
            let pairs = match edge {
                Some(Edge::Advantage) => 2 * natural - 1,
                Some(Edge::Disadvantage) => 41 - 2 * natural,
                None => 20,
            };
            (natural, natural + bonus, f64::from(pairs))
        })
    }

    /// To succeed on an attack.
    pub fn chance_against(&self, target: i32) -> Chance {
        let hits = |(natural, total, pairs)| (judge(natural, total, target) >= Verdict::Success, pairs);
        chance(self.results().map(hits))
    }

    /// On a save.
    pub fn chance_to_fail(&self, dc: i32) -> Chance {
        chance(self.results().map(|(_, total, pairs)| (!self.saves(total, dc), pairs)))
    }

    /// In a contest, where a tie is not enough.
    pub fn chance_to_beat(&self, other: &Self) -> Chance {
        let both = self.results().cartesian_product(other.results());
        chance(both.map(|((_, own, pairs), (_, theirs, their_pairs))| (own > theirs, pairs * their_pairs)))
    }

    pub fn saves(&self, total: i32, dc: i32) -> bool {
        total >= dc && self.doomed.is_none()
    }

    /// Adds what the GM declares on the command's line.
    pub fn declared(mut self, situation: Situation, gear: Option<Small>) -> Self {
        let Situation { advantage, disadvantage, bonus, penalty } = situation;
        self.add_gear(gear.map_or(0, Small::get));
        self.bonus.add(Source::Situation, bonus.map_or(0, Small::get));
        self.bonus.add(Source::Penalty, -penalty.map_or(0, Small::get));
        for (given, edge) in [(advantage, Edge::Advantage), (disadvantage, Edge::Disadvantage)] {
            self.edges.extend(given.then_some((edge, Cause::Plain("GM"))));
        }
        self
    }

    /// Logs where the bonus and any advantage came from.
    pub fn explain(&self, who: &Who, play: &mut Play<'_>) {
        if !play.is_logging() {
            return;
        }
        let sum = self.bonus.sum();
        if sum.terms() > 1 {
            tell!(play, who, Roll, Faint, "{bonus:+}", bonus = sum.total());
            figures!(play, who, "{sum}", sum);
        }
        let edge = match self.edge() {
            Some(Edge::Advantage) => "advantage",
            Some(Edge::Disadvantage) => "disadvantage",
            None if self.edges.is_empty() => return,
            None => "advantage and disadvantage cancel",
        };
        let causes = self.edges.iter().map(|(_, cause)| cause.in_words());
        let causes = Phrase::joined(causes.unique_by(|cause| cause.clone().for_gm()), ", ");
        tell!(play, who, Roll, Faint, "{edge}: {causes}", edge, causes);
    }
}

fn chance(ways: impl Iterator<Item = (bool, f64)>) -> Chance {
    let (with, without) = ways.fold((0.0, 0.0), |(with, without), (comes, weight)| match comes {
        true => (with + weight, without),
        false => (with, without + weight),
    });
    Chance::of(with, without)
}

/// For attacks and checks, where naturals count. Equalling the target succeeds.
fn judge(natural: i32, total: i32, target: i32) -> Verdict {
    match natural {
        20 => Verdict::CriticalSuccess,
        1 => Verdict::CriticalFailure,
        _ => Verdict::of(total >= target),
    }
}

/// A roll that has been made.
pub struct Throw {
    thrown: Thrown,
    bonus: i32,
}

impl Throw {
    /// The die that was kept.
    pub fn natural(&self) -> i32 {
        self.thrown.total()
    }

    pub fn total(&self) -> i32 {
        self.natural() + self.bonus
    }

    pub fn against(&self, target: i32) -> Verdict {
        judge(self.natural(), self.total(), target)
    }

    /// `[(4) 17] +4 = 21`
    pub fn in_words(&self) -> Phrase {
        phrase!(
            "{dice} {bonus:+} = {total}",
            dice = self.thrown.dice(),
            bonus = self.bonus,
            total = self.total()
        )
    }
}

impl Person {
    /// A roll with an attribute, and whatever on the sheet bears on these scopes.
    pub fn d20(&self, attribute: Attribute, rank: Option<Rank>, scopes: &[Scope]) -> D20 {
        let sheet = &self.sheet;
        let mut bonus = Bonus::of(sheet, Source::Attribute(attribute), sheet.mortal_modifier(attribute));
        bonus.add(Source::Proficiency, rank.map_or(0, |_| sheet.level_proficiency()));
        bonus.add(Source::Expertise, i32::from(rank == Some(Rank::Expert)) * sheet.level_proficiency());
        let boon = sheet.boon.is_some_and(|boon| match boon {
            Boon::Proficiency => rank.is_some(),
            _ => boon == Boon::of(attribute),
        });
        bonus.add(Source::Boon, boon.into());
        self.d20_from(bonus, scopes)
    }

    pub fn d20_from(&self, bonus: Bonus, scopes: &[Scope]) -> D20 {
        let mut roll = D20 { bonus, idle_boon: self.sheet.boon == Some(Boon::Equipment), ..D20::default() };
        for (_, amount) in self.sheet.tools(scopes) {
            roll.add_gear(amount);
        }
        for (name, amount) in self.sheet.features(scopes) {
            roll.bonus.add(Source::Feature(name.clone()), amount);
        }
        for (cause, effect) in self.effects() {
            match effect {
                Effect::Advantage(scope) if scopes.contains(scope) => {
                    roll.lean(Edge::Advantage, Cause::Plain(cause))
                }
                Effect::Disadvantage(scope) if scopes.contains(scope) => {
                    roll.lean(Edge::Disadvantage, Cause::Plain(cause))
                }
                Effect::Fails(scope) if scopes.contains(scope) => roll.doomed = Some(cause),
                Effect::Penalty(scope, amount) if scopes.contains(scope) => {
                    roll.bonus.add(Source::Condition(Name::ours(cause)), -amount);
                }
                _ => {}
            }
        }
        roll
    }

    /// `trained` adds proficiency where the sheet would not.
    pub fn check(&self, ability: Ability, trained: bool) -> D20 {
        let (attribute, rank) = match ability {
            Ability::Attribute(attribute) => (attribute, None),
            Ability::Skill(skill) => {
                (self.sheet.best_of(skill.attributes()), self.sheet.skills.get(&skill).copied())
            }
        };
        let scopes = [Scope::Checks, Scope::Ability(Ability::Attribute(attribute)), Scope::Ability(ability)];
        self.d20(attribute, rank.or(trained.then_some(Rank::Trained)), &scopes)
    }

    pub fn save(&self, save: Save) -> D20 {
        let trained = TABLES.chassis(self.sheet.chassis).saves.contains(&save);
        let attribute = self.sheet.best_of(save.attributes());
        self.d20(attribute, trained.then_some(Rank::Trained), &[Scope::Saves, Scope::Save(save)])
    }

    pub fn initiative(&self) -> D20 {
        self.d20(Attribute::Agility, Some(Rank::Trained), &[Scope::Initiative])
    }

    pub fn check_bonus(&self, ability: Ability) -> Sum {
        self.check(ability, false).bonus.sum()
    }
}

impl Ashfall {
    /// Rolls, and keeps the bonus for `why`.
    pub(super) fn throw(&mut self, who: &Who, purpose: &str, roll: &D20, play: &mut Play<'_>) -> Done<Throw> {
        self.roster.sheet_mut(who.id)?.latest = Some(roll.bonus.clone());
        Ok(Throw { thrown: play.roll(who, purpose, &roll.dice())?, bonus: roll.bonus.sum().total() })
    }
}
