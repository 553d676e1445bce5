//! The game's figures, from `assets/orcs/tables.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::conditions::Affliction;
use super::items::{Item, Weapon};
use super::orc::{Attribute, Base, Level, Size, Subrace};
use crate::dice::Dice;
use crate::engine::{Name, asset};

pub static TABLES: LazyLock<Tables> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/orcs/tables.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    levels: [Dice; 8],
    pub ladder: Vec<(Name, i32)>,
    aim: Aim,
    pub first_spirit_check: i32,
    pub grace_days: i32,
    pub usual_level: Base,
    pub budget: i32,
    pub bleeding_rating: i32,
    pub aid_rating: i32,
    pub repair_rating: i32,
    pub wear_for_a_miss: i32,
    pub waking_hp: i32,
    pub ash_name_letters: usize,
    pub unarmed: (Name, Weapon),
    subraces: BTreeMap<Subrace, Traits>,
    pub items: Vec<(Name, Item)>,
    pub conditions: Vec<Affliction>,
    pub dark_senses: i32,
    pub gray_sight: i32,
    pub blast_radius: i32,
    pub mounted_bonus: i32,
    pub prices: BTreeMap<Name, i32>,
    pub powder_price: i32,
    pub making_rating: i32,
    pub hours_out: Dice,
    pub maimings: Vec<(Name, Attribute)>,
    pub ancestors: Vec<Name>,
    pub scars: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Aim {
    large: i32,
    normal: i32,
    small: i32,
    tiny: i32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Traits {
    size: Size,
    perks: Vec<Name>,
    raises: Vec<Attribute>,
    nicknames: Vec<Name>,
}

impl Tables {
    pub fn dice(&self, level: i32) -> &Dice {
        &self.levels[Level::new(level).count() as usize - 1]
    }

    /// The sides of a level's dice, which is the most that it can roll.
    pub fn sides(&self, level: i32) -> i32 {
        self.dice(level).first_dice().first().map_or(0, |(_, die)| *die.faces().end())
    }

    pub fn aim(&self, size: Size) -> i32 {
        match size {
            Size::Large => self.aim.large,
            Size::Normal => self.aim.normal,
            Size::Small => self.aim.small,
            Size::Tiny => self.aim.tiny,
        }
    }

    pub fn size(&self, subrace: Subrace) -> Size {
        self.subraces.get(&subrace).map(|traits| traits.size).unwrap_or_default()
    }

    pub fn perks(&self, subrace: Subrace) -> &[Name] {
        self.subraces.get(&subrace).map_or(&[], |traits| &traits.perks)
    }

    pub fn perk_raises(&self, subrace: Subrace, attribute: Attribute) -> bool {
        self.subraces.get(&subrace).is_some_and(|traits| traits.raises.contains(&attribute))
    }

    pub fn nicknamed(&self, word: &str) -> Option<Subrace> {
        let mut all = self.subraces.iter();
        all.find(|(_, traits)| traits.nicknames.iter().any(|name| name.is(word))).map(|(subrace, _)| *subrace)
    }

    /// A rating moved up the ladder, or down it, and no further than its ends.
    pub fn stepped(&self, rating: i32, rungs: i32) -> i32 {
        let ratings = self.ladder.iter().map(|(_, rung)| *rung);
        let steps = rungs.unsigned_abs() as usize;
        let reached = match rungs {
            0.. => ratings.filter(|rung| *rung > rating).take(steps).max(),
            _ => ratings.rev().filter(|rung| *rung < rating).take(steps).min(),
        };
        reached.unwrap_or(rating)
    }

    /// A point for each rating above routine that the roll beats.
    pub fn fire_damage(&self, roll: i32) -> i32 {
        self.ladder.iter().skip(1).map(|(_, rung)| i32::from(roll > *rung)).sum()
    }
}
