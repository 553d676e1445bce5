//! What conditions do. The book has none, so every figure is ours.

use serde::Deserialize;

use super::Orcs;
use super::commands::Recover;
use super::orc::Orc;
use super::tables::TABLES;
use crate::engine::fight::{self, Status};
use crate::engine::text::{either, find};
use crate::engine::{Basis, Character, Done, Name, Play, Sum, SumTerms, Who, refuse};

pub const BLINDED: &str = "Blinded";
pub const BURNING: &str = "Burning";

/// What a condition can rule out.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Barred {
    Acting,
    Shooting,
    TwoHands,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Affliction {
    pub name: Name,
    /// Added to their rolls in melee and for fire.
    #[serde(default)]
    attack: i32,
    /// Added to their Armour Rating.
    #[serde(default)]
    defence: i32,
    /// HP lost as each turn starts.
    #[serde(default)]
    pub harm: i32,
    #[serde(default)]
    bars: Option<Barred>,
    /// An action ends it.
    #[serde(default)]
    recoverable: bool,
}

impl Barred {
    fn in_words(self) -> &'static str {
        match self {
            Self::Acting => "cannot act",
            Self::Shooting => "cannot shoot",
            Self::TwoHands => "cannot use a two-handed weapon",
        }
    }
}

impl Affliction {
    pub fn describe(&self) -> String {
        let parts = [
            self.bars.map(|barred| barred.in_words().to_owned()),
            (self.attack != 0).then(|| format!("attacks {:+}", self.attack)),
            (self.defence != 0).then(|| format!("defence {:+}", self.defence)),
            (self.harm != 0).then(|| format!("{} HP a turn", self.harm)),
            self.recoverable.then(|| "`recover` ends it".to_owned()),
        ];
        itertools::join(parts.into_iter().flatten(), ", ")
    }
}

impl Character<Orc> {
    fn afflictions(&self) -> impl Iterator<Item = &'static Affliction> {
        let known = if self.conditions.is_empty() { &[][..] } else { &TABLES.conditions };
        known.iter().filter(|known| self.has(known.name.as_str()))
    }

    pub fn is_barred_from(&self, barred: Barred) -> bool {
        self.afflictions().any(|held| held.bars == Some(barred))
    }

    /// What bleeding and conditions will take as their next turn starts.
    pub fn harm_due(&self) -> i32 {
        i32::from(self.sheet.bleeding) + self.afflictions().map(|held| held.harm).sum::<i32>()
    }

    pub fn recoverable(&self) -> impl Iterator<Item = &'static Affliction> {
        self.afflictions().filter(|held| held.recoverable)
    }

    fn modified<T: SumTerms>(&self, sum: Sum<T>, by: fn(&Affliction) -> i32) -> Sum<T> {
        self.afflictions().fold(sum, |sum, held| {
            sum.plus(by(held), held.name.as_str(), Basis::House, "the condition's effect")
        })
    }

    pub fn attack_roll<T: SumTerms>(&self, rolled: i32) -> Sum<T> {
        self.modified(Sum::starting(rolled, "rolled", Basis::Book, "the higher die"), |held| held.attack)
    }

    pub fn defence<T: SumTerms>(&self, rating: i32) -> Sum<T> {
        self.modified(Sum::starting(rating, "rating", Basis::Book, "flat armour and Agility"), |held| {
            held.defence
        })
    }
}

impl Orcs {
    pub(super) fn check_able(&self, who: &Who, to: Barred, play: &mut Play<'_>) -> Done {
        match self.roster.get(who.id)?.afflictions().find(|held| held.bars == Some(to)) {
            Some(held) => {
                play.breach_of_the_book(self.book, format!("{who} is {}, and {}.", held.name, to.in_words()))
            }
            None => Ok(()),
        }
    }

    /// As a turn starts. It needs no dice, so a line's typed faces are the same with it as without.
    pub(super) fn suffer(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let harmful: Vec<_> = self.roster.get(who.id)?.afflictions().filter(|held| held.harm > 0).collect();
        for held in harmful {
            if self.roster.get(who.id)?.status() == Status::Up
                && self.wound(who, held.harm, format_args!("from {}", held.name), play)?
            {
                fight::clear(self, who, held.name.as_str(), play)?;
            }
        }
        Ok(())
    }

    pub(super) fn recover(&mut self, Recover { name, condition, by }: &Recover, play: &mut Play<'_>) -> Done {
        let held: Vec<_> = self.roster.get(name.id)?.recoverable().map(|held| &held.name).collect();
        let ended = match (condition, held.first()) {
            (_, None) => {
                let all = TABLES.conditions.iter().filter(|known| known.recoverable);
                refuse!(
                    "{name} is not {}, which is all that an action ends.",
                    either(all.map(|known| &known.name))
                )
            }
            (None, Some(first)) => *first,
            (Some(typed), _) => {
                find(typed, "condition that an action ends", held.iter().map(|name| (*name, *name)))?
            }
        };
        let helper =
            fight::actor(self, by.as_ref().or(self.fights.now.is_none().then_some(name)), None, play)?;
        self.take_action(&helper, "Recovering", play)?;
        fight::clear(self, name, ended.as_str(), play)
    }
}
