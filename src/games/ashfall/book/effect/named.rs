//! The figures and the types of damage that effects name in quotes.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::engine::{Name, Value};
use crate::games::ashfall::attributes::{Ability, Attribute, Scope};
use crate::games::ashfall::harm::DamageType;

/// A roll or a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[serde(try_from = "String", into = "String")]
#[strum_discriminants(name(StatKind))]
pub enum Stat {
    Scope(Scope),
    /// The skills that were picked.
    Chosen,
    AttacksAgainst,
    DeathSaves,
    /// The saves that the bearer forces on others.
    TheirSaves,
    Dc,
    Healing,
    Speed,
    MaxHp,
    /// How many faces below 20 are critical too.
    CritRange,
    /// How many more times a critical hit counts.
    CritDamage,
    /// More attacks for each action spent on one.
    Strikes,
    /// How much of the target's reduction is ignored.
    Pierce,
    Darkvision,
    /// More damage for each die of it.
    PerDie,
    /// Per cent more range for a weapon.
    Range,
    Reach,
    Reactions,
    /// How many allies a harmful area leaves out.
    Spared,
    Score(Attribute),
    /// Per cent more.
    DamageTaken,
    HealingTaken,
    LeastHealing,
    Cover,
    Blindsight,
    SeeInvisible,
    SeeObscured,
    Light,
    RangeFeet,
    /// Feet that come off a fall.
    SoftFall,
}

impl Stat {
    const OWN: &[(&str, Self)] = &[
        ("chosen", Self::Chosen),
        ("attacks-against", Self::AttacksAgainst),
        ("death-saves", Self::DeathSaves),
        ("their-saves", Self::TheirSaves),
        ("dc", Self::Dc),
        ("healing", Self::Healing),
        ("speed", Self::Speed),
        ("max-hp", Self::MaxHp),
        ("crit-range", Self::CritRange),
        ("crit-damage", Self::CritDamage),
        ("strikes", Self::Strikes),
        ("pierce", Self::Pierce),
        ("darkvision", Self::Darkvision),
        ("per-die", Self::PerDie),
        ("range", Self::Range),
        ("reach", Self::Reach),
        ("reactions", Self::Reactions),
        ("spared", Self::Spared),
        ("might-score", Self::Score(Attribute::Might)),
        ("agility-score", Self::Score(Attribute::Agility)),
        ("endurance-score", Self::Score(Attribute::Endurance)),
        ("intellect-score", Self::Score(Attribute::Intellect)),
        ("wisdom-score", Self::Score(Attribute::Wisdom)),
        ("presence-score", Self::Score(Attribute::Presence)),
        ("damage-taken", Self::DamageTaken),
        ("healing-taken", Self::HealingTaken),
        ("least-healing", Self::LeastHealing),
        ("cover", Self::Cover),
        ("blindsight", Self::Blindsight),
        ("see-invisible", Self::SeeInvisible),
        ("see-obscured", Self::SeeObscured),
        ("light", Self::Light),
        ("range-feet", Self::RangeFeet),
        ("soft-fall", Self::SoftFall),
    ];

    pub fn attribute(self) -> Option<Attribute> {
        match self {
            Self::Score(attribute) | Self::Scope(Scope::Ability(Ability::Attribute(attribute))) => {
                Some(attribute)
            }
            _ => None,
        }
    }

    pub fn named(name: &Name) -> Option<Self> {
        Scope::read(name.as_str()).ok().map(Self::Scope)
    }
}

impl TryFrom<String> for Stat {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let own = Self::OWN.iter().find(|(name, _)| *name == word).map(|(_, stat)| *stat);
        own.or_else(|| Scope::read(&word).ok().map(Self::Scope)).ok_or_else(|| {
            let own = Self::OWN.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
            format!(
                "\"{word}\" is not a save, attribute or skill, nor one of attacks, damage, dv, initiative, \
                 checks, saves, {own}"
            )
        })
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scope(scope) => out.pad(&scope.show()),
            _ => out.pad(Self::OWN.iter().find(|(_, stat)| stat == self).map_or("", |(name, _)| name)),
        }
    }
}

impl From<Stat> for String {
    fn from(stat: Stat) -> Self {
        stat.to_string()
    }
}

/// A type of damage, or several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Harm {
    Of(DamageType),
    All,
    Energy,
    Chosen,
    /// That of the attack in hand.
    Same,
    /// It passes reduction and resistance.
    Direct,
}

impl Harm {
    const OWN: [(&str, Self); 5] = [
        ("all", Self::All),
        ("energy", Self::Energy),
        ("chosen", Self::Chosen),
        ("same", Self::Same),
        ("direct", Self::Direct),
    ];
}

impl TryFrom<String> for Harm {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let word = match word.as_str() {
            "bludgeoning" | "piercing" | "slashing" => "physical",
            "lightning" => "electric",
            "thunder" => "sonic",
            word => word,
        };
        let types = DamageType::VARIANTS.iter().map(|kind| (kind.show(), Self::Of(*kind)));
        let all: Vec<_> = types.chain(Self::OWN.map(|(name, harm)| (name.to_owned(), harm))).collect();
        all.iter().find(|(name, _)| name == word).map(|(_, harm)| *harm).ok_or_else(|| {
            let names: Vec<_> = all.iter().map(|(name, _)| name.as_str()).collect();
            format!("\"{word}\" is not a type of damage: {}", names.join(", "))
        })
    }
}

impl fmt::Display for Harm {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Of(kind) => kind.fmt(out),
            _ => out.pad(Self::OWN.iter().find(|(_, harm)| harm == self).map_or("", |(name, _)| name)),
        }
    }
}

impl From<Harm> for String {
    fn from(harm: Harm) -> Self {
        harm.to_string()
    }
}
