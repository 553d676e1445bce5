//! Attributes, skills and saves, and the words that name kinds of roll.

use std::fmt;

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::tables::TABLES;
use crate::engine::record::Whole;
use crate::engine::text::{capital, matching};
use crate::engine::{Bounded, Value, words};

pub type Score = Bounded<1, 20>;

words! {
    #[derive(strum::IntoStaticStr)]
    pub enum Attribute {
        Might,
        Agility,
        Endurance,
        Intellect,
        Wisdom,
        Presence,
    }
}

words! {
    #[derive(strum::IntoStaticStr)]
    pub enum Skill {
        Athletics,
        Acrobatics,
        Stealth,
        SleightOfHand,
        /// The book gives it the name of an attribute.
        #[strum(serialize = "endurance-skill")]
        Endurance,
        Science,
        Technology,
        Arcana,
        Investigation,
        Medicine,
        Perception,
        Insight,
        Survival,
        Persuasion,
        Deception,
        Intimidation,
        Streetwise,
        Piloting,
        Navigation,
        WeaponSystems,
        Engineering,
    }
}

words! {
    pub enum Rank {
        Trained,
        Expert,
    }
}

words! {
    #[derive(strum::IntoStaticStr)]
    pub enum Save {
        Fortitude,
        Reflex,
        Will,
    }
}

impl Attribute {
    /// "MIG"
    pub fn short(self) -> String {
        self.to_string().to_uppercase().chars().take(3).collect()
    }
}

impl Skill {
    pub fn attributes(self) -> &'static [Attribute] {
        TABLES.skills.get(&self).map_or(&[], Vec::as_slice)
    }
}

impl Save {
    pub fn title(self) -> &'static str {
        match self {
            Self::Fortitude => "Fortitude save",
            Self::Reflex => "Reflex save",
            Self::Will => "Will save",
        }
    }

    pub fn attributes(self) -> &'static [Attribute] {
        match self {
            Self::Fortitude => &[Attribute::Endurance, Attribute::Might],
            Self::Reflex => &[Attribute::Agility],
            Self::Will => &[Attribute::Wisdom, Attribute::Presence],
        }
    }
}

/// What a check is made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    Attribute(Attribute),
    Skill(Skill),
}

impl Ability {
    pub fn all() -> impl Iterator<Item = Self> {
        let attributes = Attribute::VARIANTS.iter().copied().map(Self::Attribute);
        attributes.chain(Skill::VARIANTS.iter().copied().map(Self::Skill))
    }
}

impl fmt::Display for Ability {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&capital(self.show()))
    }
}

impl Value for Ability {
    fn read(word: &str) -> Result<Self, String> {
        let skill = || Skill::read(word).map(Self::Skill);
        (Attribute::read(word).map(Self::Attribute))
            .or_else(|_| skill().map_err(|fault| fault.replacen("must be", "must be an attribute, or", 1)))
    }

    fn show(&self) -> String {
        match self {
            Self::Attribute(attribute) => attribute.show(),
            Self::Skill(skill) => skill.show(),
        }
    }
}

/// What a bonus or a condition bears on. A Stealth check is in `checks`, `agility` and `stealth`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[serde(try_from = "String", into = "String")]
#[strum_discriminants(name(ScopeKind))]
pub enum Scope {
    Attacks,
    Damage,
    Dv,
    Initiative,
    Checks,
    Saves,
    Save(Save),
    Ability(Ability),
}

impl Whole for Scope {}

impl Scope {
    fn all() -> impl Iterator<Item = Self> {
        let broad = [Self::Attacks, Self::Damage, Self::Dv, Self::Initiative, Self::Checks, Self::Saves];
        chain!(broad, Save::VARIANTS.iter().copied().map(Self::Save), Ability::all().map(Self::Ability))
    }
}

impl Value for Scope {
    fn read(word: &str) -> Result<Self, String> {
        let found = matching(word, Self::all().map(|scope| (scope.show(), scope))).into_iter().exactly_one();
        found.map(|(_, scope)| scope).map_err(|_| {
            let broad = "attacks, damage, dv, initiative, checks, saves";
            format!("must be {broad}, or one save, attribute or skill, not \"{word}\"")
        })
    }

    fn show(&self) -> String {
        match self {
            Self::Attacks => "attacks".to_owned(),
            Self::Damage => "damage".to_owned(),
            Self::Dv => "dv".to_owned(),
            Self::Initiative => "initiative".to_owned(),
            Self::Checks => "checks".to_owned(),
            Self::Saves => "saves".to_owned(),
            Self::Save(save) => save.show(),
            Self::Ability(ability) => ability.show(),
        }
    }

    fn options() -> Vec<String> {
        Self::all().map(String::from).collect()
    }
}

impl TryFrom<String> for Scope {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        Self::read(&word)
    }
}

impl From<Scope> for String {
    fn from(scope: Scope) -> Self {
        scope.show()
    }
}

/// CommaList words with commas between them, or `none`.
#[derive(Clone, Debug, PartialEq)]
pub struct CommaList<T>(pub Vec<T>);

impl<T> CommaList<T> {
    /// Nothing, if the option was left out.
    pub fn items(list: &Option<Self>) -> &[T] {
        list.as_ref().map_or(&[], |list| &list.0)
    }
}

impl<T: Value + PartialEq> Value for CommaList<T> {
    fn read(text: &str) -> Result<Self, String> {
        let mut all = Vec::new();
        for word in
            text.split([',', ' ']).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("none"))
        {
            let one = T::read(word)?;
            if all.contains(&one) {
                return Err(format!("must not name {} twice", one.show()));
            }
            all.push(one);
        }
        Ok(Self(all))
    }

    fn show(&self) -> String {
        if self.0.is_empty() { "none".to_owned() } else { self.0.iter().map(T::show).join(", ") }
    }

    fn hint() -> String {
        format!("such as {}", T::options().iter().skip(1).take(2).join(","))
    }

    fn members() -> Option<Vec<String>> {
        Some(T::options())
    }
}
