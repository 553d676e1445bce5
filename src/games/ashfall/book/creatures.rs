//! The bestiary's stat blocks.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::book_file;
use super::effect::Effect;
use crate::dice::Dice;
use crate::engine::record::Whole;
use crate::engine::{Bounded, Name, Prose, Value};
use crate::games::ashfall::attributes::{Attribute, Skill};
use crate::games::ashfall::measures::Size;
use crate::games::ashfall::sheet::{MaxHp, Small};

pub static CREATURES: LazyLock<Vec<Creature>> = LazyLock::new(|| book_file!("creatures.ron"));

/// Those that a stat block brings on, and that have no entry of their own.
pub static MINIONS: LazyLock<Vec<Creature>> = LazyLock::new(|| book_file!("minions.ron"));

pub type GivenBonus = Bounded<-20, 40>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    pub name: Name,
    /// Its part of the bestiary.
    pub group: Name,
    pub size: Size,
    /// What it is, for the test `Is`.
    pub tags: Vec<Name>,
    pub hp: MaxHp,
    pub dv: Small,
    pub profile: Profile,
    #[serde(default)]
    pub defences: Vec<Effect>,
    /// Traits, actions and reactions, in the book's order.
    pub features: Vec<(Name, Vec<Effect>)>,
}

impl Creature {
    /// The one that `Call` means by this name.
    pub fn called(name: &Name) -> Option<&'static Self> {
        CREATURES.iter().chain(MINIONS.iter()).find(|it| it.name.is(name.as_str()))
    }
}

/// The printed figures that a sheet has no other place for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub cr: Rating,
    /// As printed, in the order of `Attribute`. A sheet's own stop at 20, as their bonus to a roll does.
    pub scores: [Small; 6],
    /// Whole bonuses, in the order of `Save`.
    pub saves: [GivenBonus; 3],
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub skills: BTreeMap<Skill, GivenBonus>,
    /// Feet, by the way of moving.
    pub speeds: BTreeMap<Name, u16>,
    /// Feet, by the sense.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub senses: BTreeMap<Name, u16>,
    /// Its passive Perception, where that is printed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passive: Option<Small>,
    /// Those that are not among the game's 21.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub other_skills: BTreeMap<Name, GivenBonus>,
    /// As printed, for a stat block that has no Fortitude, Reflex and Will.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub attribute_saves: BTreeMap<Attribute, GivenBonus>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hit_dice: Option<Dice>,
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub alignment: Prose,
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub languages: Prose,
    /// What qualifies its speeds, skills and senses.
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub remarks: Prose,
}

impl Whole for Profile {}

impl Profile {
    /// The faster of walking and flying, or with neither, whatever way it has.
    pub fn speed(&self) -> u16 {
        let usual = self.speeds.iter().filter(|(way, _)| way.is("walk") || way.is("fly"));
        let usual = usual.map(|(_, feet)| *feet).max().filter(|feet| *feet > 0);
        usual.or(self.speeds.values().copied().max()).unwrap_or(0)
    }

    /// The longest of the senses that it can fight by without light.
    pub fn dark_sight(&self) -> Option<u16> {
        const SIGHTS: [&str; 5] = ["darkvision", "blindsight", "tremorsense", "truesight", "breach-sight"];
        let sights = self.senses.iter().filter(|(name, _)| SIGHTS.iter().any(|it| name.is(it)));
        sights.map(|(_, feet)| *feet).max()
    }
}

/// A challenge rating or a threat level, or several added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Rating {
    quarters: i32,
}

impl Rating {
    const HIGHEST: i32 = 30;

    pub fn of(level: i32) -> Self {
        Self { quarters: 4 * level }
    }

    pub fn in_quarters(quarters: i32) -> Self {
        Self { quarters }
    }

    pub fn quarters(self) -> i32 {
        self.quarters
    }

    pub fn xp(self) -> i32 {
        25 * self.quarters
    }
}

impl std::iter::Sum for Rating {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self { quarters: all.map(Self::quarters).sum() }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.quarters {
            1 => out.pad("1/4"),
            2 => out.pad("1/2"),
            quarters => out.pad(&(f64::from(quarters) / 4.0).to_string()),
        }
    }
}

impl Value for Rating {
    fn read(word: &str) -> Result<Self, String> {
        match (word, word.parse()) {
            ("1/4", _) => Ok(Self { quarters: 1 }),
            ("1/2", _) => Ok(Self { quarters: 2 }),
            (_, Ok(level @ 1..=Self::HIGHEST)) => Ok(Self::of(level)),
            _ => Err(format!("must be 1/4, 1/2, or 1 to {}, not \"{word}\"", Self::HIGHEST)),
        }
    }

    fn show(&self) -> String {
        self.to_string()
    }

    fn hint() -> String {
        "such as 1/2 or 3".to_owned()
    }
}

impl TryFrom<String> for Rating {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        Self::read(&word).map_err(|fault| format!("a challenge rating {fault}"))
    }
}

impl From<Rating> for String {
    fn from(rating: Rating) -> Self {
        rating.to_string()
    }
}
