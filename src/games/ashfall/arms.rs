//! What an attack is made with, and what that adds to its roll and its damage.

use super::attributes::{Rank, Scope};
use super::bonus::{Bonus, Source};
use super::d20::D20;
use super::encounter::StatBlock;
use super::features::{Hand, Scene};
use super::gear::{Item, Kind};
use super::harm::DamageType;
use super::measures::{Feet, Range};
use super::sheet::{Capital, Person, Sheet};
use super::tables::TABLES;
use super::weapons::Property;
use crate::dice::Dice;
use crate::engine::{Basis, Name, NoWords, Sum, SumTerms, words};

pub const FISTS: &str = "fists";

words! {
    pub enum Delivery {
        Melee,
        Ranged,
    }
}

/// What an attack is made with.
#[derive(Clone, PartialEq)]
pub struct Arms {
    pub name: Name,
    pub delivery: Delivery,
    pub dice: Dice,
    pub kind: DamageType,
    pub aim: Aim,
    /// In melee, its reach. With none, it carries as far as can be seen.
    pub range: Option<Range>,
    pub spread: bool,
}

/// What an attack's bonus is built from.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// With its equipment bonus.
    Weapon(i32),
    /// A stat block's whole bonus. Its dice have their modifier in them.
    Given(i32),
    /// A spell or a feature, with its own bonus.
    Power { bonus: i32, spell: bool },
}

impl Arms {
    /// Nothing, for a ranged weapon.
    pub fn reach(&self) -> Option<Feet> {
        self.range.filter(|_| self.delivery == Delivery::Melee).map(|range| range.long)
    }
}

impl Sheet {
    /// A long weapon adds to a long arm.
    fn reach_with(&self, weapon: Option<Feet>) -> Range {
        let [own, weapon] =
            [self.given_reach, weapon].map(|reach| reach.map_or(TABLES.space.reach, Feet::get));
        Range::of((own + weapon - TABLES.space.reach).max(TABLES.space.reach))
    }

    pub fn wielding(&self, name: &Name, item: &Item) -> Option<Arms> {
        let listed = item.as_listed(name);
        let (delivery, range) = match item.kind {
            Kind::Melee => (Delivery::Melee, Some(self.reach_with(listed.reach))),
            Kind::Ranged => (Delivery::Ranged, listed.range),
            _ => return None,
        };
        let aim = Aim::Weapon(if item.to.is_none() { item.bonus.get() } else { 0 });
        let (name, dice) = (name.clone(), item.dice.clone()?);
        Some(Arms { name, delivery, dice, kind: item.damage, aim, range, spread: listed.spread })
    }

    pub fn weapon_in_hand(&self) -> Option<(&Name, &Item)> {
        let weapons = self.pack.iter().filter(|(_, item, _)| item.kind.is_weapon() && item.dice.is_some());
        weapons.map(|(name, item, _)| (name, item)).find(|(name, _)| self.equipped.contains(name))
    }

    /// The weapon in hand, or else a stat block's attack, or else fists.
    pub fn arms(&self) -> Arms {
        let bare = |name, dice: &Dice, aim| Arms {
            name: Name::ours(name),
            delivery: Delivery::Melee,
            dice: dice.clone(),
            kind: DamageType::Physical,
            aim,
            range: Some(self.reach_with(None)),
            spread: false,
        };
        self.weapon_in_hand().and_then(|(name, item)| self.wielding(name, item)).unwrap_or_else(
            || match &self.natural {
                Some(StatBlock { attack, damage, delivery, range, feature }) => {
                    let is_melee = *delivery == Delivery::Melee;
                    let name =
                        feature.as_ref().map_or(if is_melee { "strike" } else { "shot" }, Name::as_str);
                    let arms = bare(name, damage, Aim::Given(attack.get()));
                    if is_melee { arms } else { Arms { delivery: *delivery, range: *range, ..arms } }
                }
                None => bare(FISTS, &TABLES.combat.unarmed, Aim::Weapon(0)),
            },
        )
    }

    /// For the penalty on a further attack.
    pub fn attacks_that_count(&self) -> i32 {
        self.attacks_made.get().min(2)
    }

    /// By the book, an aim helps only a ranged attack.
    pub fn has_aimed(&self, arms: &Arms) -> bool {
        self.aiming && (!self.by_the_book || arms.delivery == Delivery::Ranged)
    }

    /// What is added to the dice of a hit.
    pub fn damage_bonus(&self, arms: &Arms) -> i32 {
        self.damage_bonus_sum::<NoWords>(arms).total()
    }

    pub fn damage_bonus_sum<T: SumTerms>(&self, arms: &Arms) -> Sum<T> {
        let own = self.damage_attribute(arms).map_or_else(Sum::<T>::default, |attribute| {
            Sum::default().plus(self.modifier(attribute), Capital(attribute), Basis::Book, "by the weapon")
        });
        let own = own.plus(self.versatile_bonus(arms), "versatile", Basis::Book, "in both hands");
        self.with_extras(own, Scope::Damage)
    }
}

impl Person {
    /// Their next attack, before position and the target.
    pub fn attack_roll(&self, arms: &Arms) -> D20 {
        self.bare_attack_roll(arms).featured(self, Scene::using(&Hand::of_attack(self, arms)))
    }

    /// The same without their features, which may depend on the target.
    pub fn bare_attack_roll(&self, arms: &Arms) -> D20 {
        let mut roll = self.kept_for(arms, |it| &it.roll, || self.first_attack_roll(arms)).into_owned();
        roll.bonus.add(Source::Aim, i32::from(self.sheet.has_aimed(arms)) * TABLES.combat.aim);
        roll.bonus
            .add(Source::FurtherAttack, -TABLES.combat.further_attack * self.sheet.attacks_that_count());
        roll
    }

    pub fn damage_bonus(&self, arms: &Arms) -> i32 {
        *self.kept_for(arms, |it| &it.damage_bonus, || self.sheet.damage_bonus(arms))
    }

    fn first_attack_roll(&self, arms: &Arms) -> D20 {
        let sheet = &self.sheet;
        let trained = |attribute| self.d20(attribute, Some(Rank::Trained), &[Scope::Attacks]);
        let mut roll = match arms.aim {
            Aim::Given(bonus) => self.d20_from(Bonus::of(sheet, Source::StatBlock, bonus), &[Scope::Attacks]),
            Aim::Weapon(_) => trained(sheet.attack_attribute(arms)),
            Aim::Power { .. } => trained(sheet.casting_attribute()),
        };
        match arms.aim {
            Aim::Given(_) => {}
            Aim::Weapon(gear) => roll.add_gear(gear),
            Aim::Power { bonus, spell } => {
                roll.bonus.add(Source::Adept, i32::from(spell) * TABLES.chassis(sheet.chassis).spell_bonus);
                roll.bonus.add(Source::Feature(arms.name.clone()), bonus);
            }
        }
        if let penalty @ 1.. = sheet.heavy_penalty(arms) {
            roll.bonus.add(Source::Feature(Property::Heavy.name().clone()), -penalty);
        }
        roll
    }
}
