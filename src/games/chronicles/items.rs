//! What an item is: weapons, armour, spices and the rest.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::crafts;
use super::generic_actions::GenericAction;
use super::payment::Cost;
use super::potential::{Lift, School};
use super::sheet::Ap;
use crate::dice::Dice;
use crate::engine::fight::Amount;
use crate::engine::record::Whole;
use crate::engine::text::capital;
use crate::engine::{Bounded, Name, Prose, asset, words};

pub static ITEMS: LazyLock<BTreeMap<Name, Item>> = LazyLock::new(|| {
    let listed: BTreeMap<_, _> = asset::built_in(include_str!("../../../assets/chronicles/items.ron"));
    listed.into_iter().chain(crafts::spice_items()).collect()
});

pub const RATION: &str = "ration";
pub const WATER: &str = "water";
pub const BANDAGE: &str = "bandage";
pub const TORCH: &str = "torch";
pub const WOOD: &str = "wood";
pub const TRAP: &str = "jaw-trap";
pub const GAUGE: &str = "resonance-gauge";

pub type Pierce = Bounded<0, 9>;
pub type ArmorClass = Bounded<0, 4>;
pub type Stops = Bounded<0, 99>;
/// In metres.
pub type Reach = Bounded<1, 9999>;
pub type Radius = Bounded<1, 99>;
/// How many fit one slot.
pub type Stack = Bounded<1, 999>;

words! {
    pub enum Hands {
        One,
        Two,
        /// Part of the body: always ready, and never loot.
        Natural,
    }
}

words! {
    #[derive(Default)]
    pub enum Bonus {
        #[default]
        Melee,
        Ranged,
        Flat,
    }
}

words! {
    pub enum Weight {
        Light,
        Medium,
        Heavy,
    }
}

words! {
    /// The special backpacks.
    pub enum Kit {
        Camping,
        Sleeping,
        Cooking,
        Crafting,
        Healing,
        Alchemy,
        Ammunition,
        Spices,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    #[serde(default)]
    pub kind: Kind,
    /// The special pack that has room for it.
    #[serde(default)]
    pub pack: Option<Kit>,
    #[serde(default)]
    pub stack: Stack,
    #[serde(default)]
    pub about: Prose,
}

impl Whole for Item {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Kind {
    #[default]
    Goods,
    Weapon(Weapon),
    Armor(Armor),
    Shield {
        class: ArmorClass,
    },
    Spice {
        school: School,
        lift: Lift,
    },
    Potion {
        heals: Option<Dice>,
        #[serde(default)]
        stamina: Amount,
    },
    Missile(Strike),
    /// Goes in the ration pack.
    Provision,
    Kit(Kit),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub hands: Hands,
    pub ammo: Option<Name>,
    /// Nothing for a weapon that is never empty.
    #[serde(default)]
    pub reload: Ap,
    /// Shared, since a whole pack is copied when an arrow is taken from it.
    pub actions: Arc<Vec<Strike>>,
}

/// One weapon action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    pub name: Name,
    pub ap: Cost,
    pub dice: Dice,
    pub pierce: Pierce,
    #[serde(default)]
    pub bonus: Bonus,
    pub reach: Reach,
    #[serde(default)]
    pub magic: bool,
    /// On a map, it also hits all within this radius of its target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blast: Option<Radius>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armor {
    pub class: ArmorClass,
    pub reduction: Stops,
    #[serde(default)]
    pub magic: Stops,
    pub weight: Weight,
}

impl Kit {
    pub fn gives_comfort(self) -> bool {
        matches!(self, Self::Camping | Self::Sleeping | Self::Cooking)
    }
}

impl Kind {
    /// The generic action that `use` stands for, with an item of this kind and name.
    pub fn use_as(&self, name: &Name) -> Option<GenericAction> {
        match self {
            Self::Potion { .. } => Some(GenericAction::Potion),
            Self::Missile(_) => Some(GenericAction::Throw),
            Self::Weapon(Weapon { hands: Hands::Two, .. }) => Some(GenericAction::SwitchTwoHand),
            Self::Weapon(_) => Some(GenericAction::SwitchOneHand),
            Self::Goods if name.is(TORCH) => Some(GenericAction::Kindle),
            _ => None,
        }
    }

    pub fn is_equipment(&self) -> bool {
        matches!(self, Self::Weapon(_) | Self::Armor(_) | Self::Shield { .. })
    }
}

impl Strike {
    pub fn describe(&self, ap: i32, bonus: i32) -> String {
        let pierce = if self.magic { "magic".to_owned() } else { format!("pierce {}", self.pierce) };
        format!("{ap} AP, {}, {pierce}, {} m", self.dice.plus(bonus), self.reach)
    }
}

impl Item {
    pub fn of(kind: Kind) -> Self {
        Self { kind, pack: None, stack: Stack::MIN, about: Prose::default() }
    }

    pub fn is_natural(&self) -> bool {
        matches!(self.kind, Kind::Weapon(Weapon { hands: Hands::Natural, .. }))
    }

    pub fn describe(&self) -> String {
        let listed = |strike: &Strike| strike.describe(strike.ap.get(), 0);
        let more = |label: &str, amount: i32| (amount > 0).then(|| format!("{label} {amount}"));
        let figures = match &self.kind {
            Kind::Weapon(weapon) => vec![
                weapon.actions.first().map(listed),
                more("reload", weapon.reload.get()),
                (weapon.hands == Hands::Two).then(|| "two hands".to_owned()),
            ],
            Kind::Armor(Armor { class, reduction, magic, weight }) => {
                vec![Some(format!("{weight}, class {class}, stops {reduction}")), more("ward", magic.get())]
            }
            Kind::Shield { class } => vec![Some(format!("armour class +{class}"))],
            Kind::Spice { school, lift } => {
                vec![Some(format!("{} +{}, up to {}", capital(school), lift.adds, lift.up_to))]
            }
            Kind::Potion { heals, stamina } => {
                vec![
                    heals.as_ref().map(|dice| format!("heals {dice}")),
                    more("restores Stamina", stamina.get()),
                ]
            }
            Kind::Missile(strike) => vec![Some(listed(strike))],
            Kind::Goods | Kind::Provision | Kind::Kit(_) => Vec::new(),
        };
        figures
            .into_iter()
            .flatten()
            .chain([self.about.to_string()])
            .filter(|part| !part.is_empty())
            .join(", ")
    }
}
