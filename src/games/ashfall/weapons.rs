//! What a weapon's properties do to an attack.

use std::sync::LazyLock;

use strum::VariantArray;

use super::arms::{Aim, Arms, Delivery};
use super::attributes::Attribute;
use super::gear::{Item, Kind};
use super::sheet::{Person, Sheet};
use super::tables::TABLES;
use crate::engine::{Name, words};

words! {
    /// Those with no comment have no rule of their own, and are there for the test `With`.
    pub enum Property {
        /// In melee, the better of Might and Agility.
        Finesse,
        /// Agility to hit, and on damage.
        Agile,
        /// Might to hit, and on damage.
        Mighty,
        /// A penalty for the weak.
        Heavy,
        /// More damage with no shield.
        Versatile,
        /// It cannot be held with a shield.
        TwoHanded,
        /// It jams on a natural 1.
        Unreliable,
        /// It stops after a few shots in a fight.
        Overheat,
        /// It makes no attack roll, and works by its effects.
        Area,
        Light,
        Improvised,
        Thrown,
        Silent,
        Concealable,
        Bludgeoning,
        Piercing,
        Slashing,
        Ballistic,
    }
}

impl Property {
    pub fn name(self) -> &'static Name {
        static NAMES: LazyLock<Vec<Name>> =
            LazyLock::new(|| Property::VARIANTS.iter().map(Name::ours).collect());
        &NAMES[self as usize]
    }
}

impl Item {
    pub fn is(&self, property: Property) -> bool {
        self.properties.contains(&property)
    }
}

impl Sheet {
    /// Nothing, for fists, a stat block's attack or a power.
    pub fn weapon_of(&self, arms: &Arms) -> Option<&Item> {
        if matches!(arms.aim, Aim::Weapon(_)) { self.pack.get(&arms.name) } else { None }
    }

    fn wields(&self, arms: &Arms, property: Property) -> bool {
        self.weapon_of(arms).is_some_and(|item| item.is(property))
    }

    /// The attribute that a weapon or a fist adds to its damage.
    pub fn damage_attribute(&self, arms: &Arms) -> Option<Attribute> {
        let weapon = self.weapon_of(arms);
        let is = |property| weapon.is_some_and(|item| item.is(property));
        match arms.delivery {
            _ if !matches!(arms.aim, Aim::Weapon(_)) => None,
            _ if is(Property::Agile) => Some(Attribute::Agility),
            _ if is(Property::Mighty) => Some(Attribute::Might),
            Delivery::Melee if is(Property::Finesse) => {
                Some(self.best_of(&[Attribute::Might, Attribute::Agility]))
            }
            Delivery::Melee => Some(Attribute::Might),
            Delivery::Ranged => None,
        }
    }

    pub fn attack_attribute(&self, arms: &Arms) -> Attribute {
        self.damage_attribute(arms).unwrap_or(Attribute::Agility)
    }

    pub fn heavy_penalty(&self, arms: &Arms) -> i32 {
        let rules = &TABLES.gear;
        let is_too_heavy =
            self.wields(arms, Property::Heavy) && self.geared_score(Attribute::Might) < rules.heavy_might;
        i32::from(is_too_heavy) * rules.heavy_penalty
    }

    pub fn versatile_bonus(&self, arms: &Arms) -> i32 {
        let is_in_both_hands =
            self.wields(arms, Property::Versatile) && self.worn().all(|(_, item)| item.kind != Kind::Shield);
        i32::from(is_in_both_hands) * TABLES.gear.versatile
    }
}

impl Person {
    /// Why this cannot be held with what is in hand, if it cannot.
    pub fn bar_to_holding(&self, item: &Item) -> Option<String> {
        let [heavy, any] = ["heavy", "two-handed"].map(|kind| self.rule_figure("hands", kind, 2));
        let takes_both =
            |it: &Item| it.is(Property::TwoHanded) && any > 1 && (heavy > 1 || !it.is(Property::Heavy));
        let clashes = |one: &Item, other: &Item| takes_both(one) && other.kind == Kind::Shield;
        let (held, _) = self.sheet.worn().find(|(_, held)| clashes(held, item) || clashes(item, held))?;
        Some(format!("A two-handed weapon leaves no hand for a shield. `unequip` {held} first."))
    }
}
