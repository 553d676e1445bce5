//! Weapons, armour, trinkets and explosives, as figures.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::orc::Attribute;
use crate::engine::record::Whole;
use crate::engine::text::{capital, counted};
use crate::engine::{Bounded, Name, Prose};

pub type Figure = Bounded<0, 99>;
pub type Bonus = Bounded<0, 7>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Item {
    Weapon(Weapon),
    Armor { flat: Figure, agility_cap: Figure },
    Shield { flat: Figure, agility_lost: Figure },
    Trinket(Trinket),
    Explosive { damage: Figure, rating: Figure },
}

impl Whole for Item {}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub hands: Bounded<1, 2>,
    pub damage: Figure,
    #[serde(default)]
    pub bleeds: bool,
    #[serde(default)]
    pub wears: bool,
    /// Only a ranged weapon has any.
    pub penetration: Option<Figure>,
    pub jam: Option<Jam>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jam {
    pub rating: Figure,
    #[serde(default)]
    pub takes_turn: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trinket {
    pub penetration: Bonus,
    /// Ranged hits cause bleeding.
    pub shrapnel: bool,
    /// Sizes smaller when shot at.
    pub smaller: Bonus,
    /// Rungs easier to unjam.
    pub unjam: Bonus,
    /// Less damage from magic.
    pub ward: Bonus,
    pub armor: Bonus,
    pub boost: Option<(Attribute, Bonus)>,
    pub perk: Option<Prose>,
}

/// One copy of an item, so that two revolvers jam apart, in hand or stowed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub name: Name,
    pub copy: Bounded<1, 9999>,
}

impl fmt::Display for Piece {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.copy.get() {
            1 => self.name.fmt(out),
            copy => write!(out, "{} {copy}", self.name),
        }
    }
}

impl Item {
    pub fn hands(&self) -> i32 {
        match self {
            Self::Weapon(weapon) => weapon.hands.get(),
            Self::Shield { .. } => 1,
            Self::Armor { .. } | Self::Trinket(_) | Self::Explosive { .. } => 0,
        }
    }

    pub fn weapon(&self) -> Option<Weapon> {
        if let Self::Weapon(weapon) = self { Some(*weapon) } else { None }
    }

    /// The flat armour that blows can wear down.
    pub fn flat(&self) -> i32 {
        if let Self::Armor { flat, .. } | Self::Shield { flat, .. } = self { flat.get() } else { 0 }
    }

    pub fn is_explosive(&self) -> bool {
        matches!(self, Self::Explosive { .. })
    }
}

impl fmt::Display for Item {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Weapon(weapon) => {
                let jams = if weapon.jam.is_some() { ", jams" } else { "" };
                write!(out, "{}, {weapon}{jams}", counted(weapon.hands, "hand", "hands"))
            }
            Self::Armor { flat, agility_cap } => write!(out, "{flat} armour, Agility up to {agility_cap}"),
            Self::Shield { flat, agility_lost } => {
                write!(out, "1 hand, +{flat} armour, Agility -{agility_lost}")
            }
            Self::Trinket(trinket) => trinket.fmt(out),
            Self::Explosive { damage, rating } => write!(out, "{damage} damage, set with Craft vs {rating}"),
        }
    }
}

impl fmt::Display for Weapon {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pierces = self.penetration.map(|penetration| format!(", pen {penetration}")).unwrap_or_default();
        let bleeds = if self.bleeds { ", bleeds" } else { "" };
        write!(out, "{} dmg{pierces}{bleeds}{}", self.damage, if self.wears { ", wears" } else { "" })
    }
}

impl fmt::Display for Trinket {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let some = |bonus: Bonus, text: String| (bonus.get() > 0).then_some(text);
        let effects = [
            some(self.penetration, format!("+{} penetration", self.penetration)),
            self.shrapnel.then(|| "shots cause bleeding".to_owned()),
            some(self.smaller, format!("{} smaller to shoot", counted(self.smaller, "size", "sizes"))),
            some(self.unjam, format!("unjams {} easier", counted(self.unjam, "rating", "ratings"))),
            some(self.ward, format!("-{} from magic", self.ward)),
            some(self.armor, format!("+{} armour", self.armor)),
            self.boost.map(|(attribute, levels)| format!("+{levels} {}", capital(attribute))),
            self.perk.as_ref().map(Prose::to_string),
        ];
        let effects = effects.into_iter().flatten().join(", ");
        out.write_str(if effects.is_empty() { "only shiny" } else { &effects })
    }
}
