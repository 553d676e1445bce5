//! The book's tables, from `assets/engines/tables.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::engine::{Colour, Type};
use super::placing::Face;
use crate::dice::Dice;
use crate::engine::{Name, asset};

pub static TABLES: LazyLock<Tables> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/engines/tables.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub types: Vec<Type>,
    pub colours: Vec<Colour>,
    pub name_beginnings: Vec<String>,
    pub name_ends: Vec<String>,
    powers: Powers,
    boons: Boons,
    pub base_pool: i32,
    pub power_dice: i32,
    pub violent_dice: i32,
    pub dependable_dice: usize,
    pub tough_dice_for_each_damage: usize,
    pub dice_for_a_triumph: usize,
    speeds: [SpeedRow; 6],
    pub bands: [Band; 5],
    pub opening: String,
    pub ending: String,
}

#[derive(Deserialize)]
struct Powers {
    electric: Name,
    diesel: Name,
    steam: Name,
}

#[derive(Deserialize)]
struct Boons {
    green: Name,
    red: Name,
    blue: Name,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpeedRow {
    pub deed_dice: i32,
    pub deeds: Vec<Name>,
    pub damage: Dice,
    pub spaces: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub lengths: Vec<i32>,
    pub problems: Vec<Name>,
}

impl Tables {
    pub fn at(&self, speed: Face) -> &SpeedRow {
        &self.speeds[speed.count() as usize - 1]
    }

    pub fn power(&self, kind: Type) -> &Name {
        match kind {
            Type::Electric => &self.powers.electric,
            Type::Diesel => &self.powers.diesel,
            Type::Steam => &self.powers.steam,
        }
    }

    pub fn boon(&self, colour: Colour) -> &Name {
        match colour {
            Colour::Green => &self.boons.green,
            Colour::Red => &self.boons.red,
            Colour::Blue => &self.boons.blue,
        }
    }
}
