//! The d20 roll behind every check, save and attack.

use std::fmt;

use itertools::Itertools;

use super::Ashfall;
use super::advancement::Boon;
use super::attributes::{Ability, Attribute, Rank, Save, Scope};
use super::bonus::{Bonus, Source};
use super::conditions::Effect;
use super::sheet::{Person, Small};
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::{Args, Done, Name, Play, Sum, Thrown, Verdict, Who, tell};

#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Advantage,
    Disadvantage,
}

/// A roll that is about to be made.
#[derive(Default)]
pub struct D20 {
    pub bonus: Bonus,
    /// Each with its cause.
    edges: Vec<(Edge, String)>,
    /// Why it fails whatever the die shows.
    pub doomed: Option<&'static str>,
}

impl D20 {
    pub fn lean(&mut self, edge: Edge, cause: impl ToString) {
        self.edges.push((edge, cause.to_string()));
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

    /// Adds what the GM declares on the command's line.
    pub fn declared(mut self, args: &Args) -> Done<Self> {
        let given = |key| args.get::<Small>(key).map(|amount| amount.unwrap_or_default().get());
        self.bonus.add(Source::Gear, given("gear")?);
        self.bonus.add(Source::Situation, given("bonus")?);
        self.bonus.add(Source::Penalty, -given("penalty")?);
        for (flag, edge) in [("advantage", Edge::Advantage), ("disadvantage", Edge::Disadvantage)] {
            self.edges.extend(args.has(flag).then(|| (edge, "GM".to_owned())));
        }
        Ok(self)
    }

    /// Logs where the bonus and any advantage came from.
    pub fn explain(&self, who: &Who, play: &mut Play<'_>) {
        let sum = self.bonus.sum();
        if sum.terms() > 1 {
            tell!(play, who, Faint, "{:+}", sum.total());
            play.figures(who, format_args!("{sum}"));
        }
        let causes = self.edges.iter().map(|(_, cause)| cause).unique().format(", ");
        match self.edge() {
            Some(Edge::Advantage) => tell!(play, who, Faint, "advantage: {causes}"),
            Some(Edge::Disadvantage) => tell!(play, who, Faint, "disadvantage: {causes}"),
            None if self.edges.is_empty() => {}
            None => tell!(play, who, Faint, "advantage and disadvantage cancel: {causes}"),
        }
    }
}

/// A roll that has been made. It prints as `[(4) 17] +4 = 21`.
pub struct Fall {
    thrown: Thrown,
    bonus: i32,
}

impl Fall {
    /// The die that was kept.
    pub fn natural(&self) -> i32 {
        self.thrown.total()
    }

    pub fn total(&self) -> i32 {
        self.natural() + self.bonus
    }

    /// For attacks and checks, where naturals count. Equalling the target succeeds.
    pub fn against(&self, target: i32) -> Verdict {
        match self.natural() {
            20 => Verdict::CriticalSuccess,
            1 => Verdict::CriticalFailure,
            _ => Verdict::of(self.total() >= target),
        }
    }
}

impl fmt::Display for Fall {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {:+} = {}", self.thrown.dice(), self.bonus, self.total())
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
            Boon::Equipment => true,
            _ => boon == Boon::of(attribute),
        });
        bonus.add(Source::Boon, boon.into());
        self.d20_from(bonus, scopes)
    }

    pub fn d20_from(&self, bonus: Bonus, scopes: &[Scope]) -> D20 {
        let mut roll = D20 { bonus, ..D20::default() };
        for (_, amount) in self.sheet.tools(scopes) {
            roll.bonus.add(Source::Gear, amount);
        }
        for (name, amount) in self.sheet.features(scopes) {
            roll.bonus.add(Source::Feature(name.clone()), amount);
        }
        for (cause, effect) in self.effects() {
            match effect {
                Effect::Advantage(scope) if scopes.contains(scope) => roll.lean(Edge::Advantage, cause),
                Effect::Disadvantage(scope) if scopes.contains(scope) => roll.lean(Edge::Disadvantage, cause),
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
    pub(super) fn throw(&mut self, who: &Who, purpose: &str, roll: &D20, play: &mut Play<'_>) -> Done<Fall> {
        self.roster.sheet_mut(who.id)?.latest = Some(roll.bonus.clone());
        Ok(Fall { thrown: play.roll(who, purpose, &roll.dice())?, bonus: roll.bonus.sum().total() })
    }
}
