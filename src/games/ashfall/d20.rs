//! The d20 roll behind every check, save and attack.

use std::borrow::Cow;

use itertools::Itertools;

use super::Ashfall;
use super::advancement::Boon;
use super::attributes::{Ability, Attribute, Rank, Save, Scope};
use super::bonus::{Bonus, Source};
use super::book::creatures::GivenBonus;
use super::book::effect::Stat;
use super::commands::Situation;
use super::conditions::Effect;
use super::features::{Hand, Scene, Stats};
use super::sheet::{Person, Small};
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::{Done, Name, Phrase, Play, Sum, Thrown, Verdict, Who, figures, phrase, tell};

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Edge {
    Advantage,
    Disadvantage,
}

/// Where an edge comes from.
#[derive(Clone, PartialEq)]
pub enum Cause {
    Feature(Name),
    Plain(&'static str),
    /// A condition of whoever is attacked.
    Target(&'static str),
    Aid(Who),
}

impl Cause {
    fn in_words(&self) -> Phrase {
        match self {
            Self::Feature(name) => Phrase::words(name.as_str()),
            Self::Plain(cause) => Phrase::words(cause),
            Self::Target(condition) => phrase!("target {condition}", condition),
            Self::Aid(helper) => phrase!("{helper}'s aid", helper),
        }
    }
}

/// A roll that is about to be made.
#[derive(Clone, Default, PartialEq)]
pub struct D20 {
    pub bonus: Bonus,
    edges: Vec<(Edge, Cause)>,
    /// An equipment Boon that has found no gear to answer it yet.
    idle_boon: bool,
    /// Why it fails whatever the die shows.
    pub doomed: Option<&'static str>,
    /// What kind of roll it is, and what a save is against.
    pub stats: Stats,
    pub against: Vec<Name>,
    /// Dice that features add.
    pub extra: Vec<(Name, Dice)>,
    /// A lower face counts as this.
    pub floor: i32,
    /// The die is not rolled, and counts as this.
    pub fixed: Option<i32>,
    /// These count for nothing.
    pub barred: Vec<Edge>,
    /// The features that this roll uses up.
    pub once: Vec<Name>,
}

impl D20 {
    pub fn lean(&mut self, edge: Edge, cause: Cause) {
        self.edges.push((edge, cause));
    }

    /// Takes back all that a target and a position have done to a copy of `first`.
    pub fn reset_to(&mut self, first: &Self) {
        self.bonus.clone_from(&first.bonus);
        self.edges.clone_from(&first.edges);
        self.extra.truncate(first.extra.len());
        self.barred.truncate(first.barred.len());
        self.once.truncate(first.once.len());
        (self.idle_boon, self.floor, self.fixed) = (first.idle_boon, first.floor, first.fixed);
    }

    /// Takes back what a cause on the roller's side gave, or with `theirs` one on the target's.
    pub fn forget(&mut self, name: &str, theirs: bool) {
        self.edges.retain(|(_, cause)| match cause {
            Cause::Plain(own) => theirs || *own != name,
            Cause::Target(own) => !theirs || *own != name,
            _ => true,
        });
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
        let mut edges = self.edges.iter().map(|(edge, _)| *edge).filter(|edge| !self.barred.contains(edge));
        edges.next().filter(|first| edges.all(|edge| edge == *first))
    }

    pub fn dice(&self) -> Dice {
        if let Some(face) = self.fixed {
            return Dice::flat(face);
        }
        match self.edge() {
            Some(Edge::Advantage) => Dice::highest_of(2, 20),
            Some(Edge::Disadvantage) => Dice::lowest_of(2, 20),
            None => Dice::of(1, 20),
        }
    }

    pub fn saves(&self, total: i32, dc: i32) -> bool {
        total >= dc && self.doomed.is_none()
    }

    /// Adds what the GM declares on the command's line.
    pub fn declared(mut self, situation: Situation, gear: Option<Small>) -> Self {
        self.declare(situation, gear);
        self
    }

    #[inline]
    pub fn declare(&mut self, situation: Situation, gear: Option<Small>) {
        let Situation { advantage, disadvantage, bonus, penalty } = situation;
        self.add_gear(gear.map_or(0, Small::get));
        self.bonus.add(Source::Situation, bonus.map_or(0, Small::get));
        self.bonus.add(Source::Penalty, -penalty.map_or(0, Small::get));
        for (given, edge) in [(advantage, Edge::Advantage), (disadvantage, Edge::Disadvantage)] {
            if given {
                self.lean(edge, Cause::Plain("GM"));
            }
        }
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
            None if !self.barred.is_empty() => "no advantage or disadvantage counts",
            None => "advantage and disadvantage cancel",
        };
        let causes = self.edges.iter().map(|(_, cause)| cause.in_words());
        let causes = Phrase::joined(causes.unique_by(|cause| cause.clone().for_gm()), ", ");
        tell!(play, who, Roll, Faint, "{edge}: {causes}", edge, causes);
    }
}

/// For attacks and checks, where naturals count. Equalling the target succeeds.
pub(super) fn judge(natural: i32, total: i32, target: i32) -> Verdict {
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
    floor: i32,
    /// What a feature has made of it, whatever it shows.
    pub decided: Option<bool>,
}

impl Throw {
    /// The die that was kept.
    pub fn natural(&self) -> i32 {
        self.thrown.total().max(self.floor)
    }

    pub fn total(&self) -> i32 {
        self.natural() + self.bonus
    }

    pub fn against(&self, target: i32) -> Verdict {
        self.decided.map_or(judge(self.natural(), self.total(), target), Verdict::of)
    }

    /// The dice alone, if nothing is added.
    pub fn in_brief(&self) -> Phrase {
        if self.total() == self.thrown.total() { Phrase::words(&self.thrown.dice()) } else { self.in_words() }
    }

    /// `[(4) 17] +4 = 21`
    pub fn in_words(&self) -> Phrase {
        phrase!(
            "{dice}{floor} {bonus:+} = {total}",
            dice = self.thrown.dice(),
            floor = (self.floor > self.thrown.total()).then(|| phrase!(" as {floor}", floor = self.floor)),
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
        roll.stats = scopes.iter().copied().map(Stat::Scope).collect();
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
        self.check_in(ability, trained, Scene::default())
    }

    pub fn check_in(&self, ability: Ability, trained: bool, scene: Scene<'_>) -> D20 {
        let (attribute, rank) = match ability {
            Ability::Attribute(attribute) => (attribute, None),
            Ability::Skill(skill) => {
                (self.sheet.best_of(skill.attributes()), self.sheet.skills.get(&skill).copied())
            }
        };
        let scopes = [Scope::Checks, Scope::Ability(Ability::Attribute(attribute)), Scope::Ability(ability)];
        let rank = rank.or(trained.then_some(Rank::Trained)).max(self.rank_by_features(&scopes, scene));
        let given = match ability {
            Ability::Skill(skill) => {
                self.sheet.profile.as_ref().and_then(|it| it.skills.get(&skill)).copied()
            }
            Ability::Attribute(_) => None,
        };
        self.given_or(given, attribute, rank, &scopes).featured(self, scene)
    }

    /// A stat block's whole bonus stands in for the attribute and any training.
    fn given_or(
        &self,
        given: Option<GivenBonus>,
        attribute: Attribute,
        rank: Option<Rank>,
        scopes: &[Scope],
    ) -> D20 {
        match given {
            Some(given) => self.d20_from(Bonus::of(&self.sheet, Source::StatBlock, given.get()), scopes),
            None => self.d20(attribute, rank, scopes),
        }
    }

    pub fn save(&self, save: Save) -> D20 {
        self.save_in(save, Scene::default())
    }

    pub fn save_in(&self, save: Save, scene: Scene<'_>) -> D20 {
        let trained = TABLES.chassis(self.sheet.chassis).saves.contains(&save);
        let attribute = self.sheet.best_of(save.attributes());
        let scopes = [Scope::Saves, Scope::Save(save)];
        let rank = trained.then_some(Rank::Trained).max(self.rank_by_features(&scopes, scene));
        let given = self.sheet.profile.as_ref().map(|profile| profile.saves[save as usize]);
        self.given_or(given, attribute, rank, &scopes).featured(self, scene)
    }

    pub fn initiative(&self) -> D20 {
        self.d20(Attribute::Agility, Some(Rank::Trained), &[Scope::Initiative])
            .featured(self, Scene::default())
    }

    pub fn check_bonus(&self, ability: Ability) -> Sum {
        self.check(ability, false).bonus.sum()
    }
}

impl Ashfall {
    /// Rolls, and keeps the bonus for `why`.
    pub(super) fn throw(&mut self, who: &Who, purpose: &str, roll: &D20, play: &mut Play<'_>) -> Done<Throw> {
        let readied = self.before_roll(who, roll, play)?;
        let roll = readied.as_ref().unwrap_or(roll);
        let (thrown, mut bonus) = (play.roll(who, purpose, &roll.dice())?, Cow::Borrowed(&roll.bonus));
        for (name, dice) in &roll.extra {
            let more = play.roll(who, name.as_str(), dice)?.total();
            tell!(play, who, Roll, Faint, "{name} {dice}: {more:+}", name, dice, more);
            bonus.to_mut().add(Source::Effect(name.clone()), more);
        }
        let throw = Throw { thrown, bonus: bonus.total(), floor: roll.floor, decided: None };
        self.counters(who.id)?.latest.get_or_insert_default().clone_from(&bonus);
        Ok(throw)
    }

    /// Someone's latest roll, as triggers have changed it. What they add comes under the caps too.
    pub(super) fn amend(
        &mut self,
        who: &Who,
        roll: &D20,
        mut throw: Throw,
        hand: &Hand,
        play: &mut Play<'_>,
    ) -> Done<Throw> {
        if hand.reroll {
            tell!(play, who, Roll, Faint, "rerolls {throw}", throw = throw.in_words());
            throw.thrown = play.roll(who, "the reroll", &roll.dice())?;
        }
        if let Some(face) = hand.replaced {
            tell!(play, who, Roll, Faint, "has {face} in place of {throw}", face, throw = throw.in_words());
            throw.thrown = play.roll(who, "the d20", &Dice::flat(face))?;
        }
        if let Some(bonus) = self.counters(who.id)?.latest.as_mut().filter(|_| !hand.adjusted.is_empty()) {
            hand.adjusted.iter().for_each(|(name, amount)| bonus.add(Source::Effect(name.clone()), *amount));
            throw.bonus = bonus.total();
        }
        if hand.succeeds || hand.negated {
            throw.decided = Some(!hand.negated);
        }
        Ok(throw)
    }
}
