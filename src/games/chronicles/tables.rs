//! The game's figures, from `assets/chronicles/tables.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::camp::{Animals, Night};
use super::generic_actions::GenericAction;
use super::items::{Strike, Weight};
use super::movement::Gait;
use super::stats::{Class, Stat};
use crate::dice::Dice;
use crate::engine::asset;
use crate::engine::map::Light;

pub static TABLES: LazyLock<Tables> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/chronicles/tables.ron")));

pub type Changes = BTreeMap<Stat, i32>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub base: Changes,
    pub classes: BTreeMap<Class, Changes>,
    pub unarmored: Burden,
    pub weights: BTreeMap<Weight, Burden>,
    generic_actions: BTreeMap<GenericAction, i32>,
    pub jump_short_by: i32,
    pub push_metres: i32,
    pub counter_ap: i32,
    pub control_ap: i32,
    pub block_ap: i32,
    pub dodge_ap: i32,
    pub intercept_ap: i32,
    pub crawl_halves: u32,
    pub burning_hp: i32,
    pub wearing_ap: BTreeMap<Weight, i32>,
    pub fires_for_potential: Vec<usize>,
    pub animals: Animals,
    pub patron_points: i32,
    pub undirected_rounds: i32,
    pub map: OnTheMap,
    pub fists: Strike,
    pub bandage: Dice,
    pub nights: [Night; 8],
    pub inn_copper: i32,
    pub general_slots: i32,
    pub ration_slots: i32,
    pub special_packs: usize,
    pub special_slots: i32,
    pub quick_slots: i32,
    pub class_points: i32,
    pub points_a_level: i32,
}

/// Distances are in metres.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OnTheMap {
    pub touch: i32,
    pub throw: i32,
    pub area: i32,
    pub jump_rise: i32,
    pub high_ground: i32,
    pub partial_cover: i32,
    pub heavy_cover: i32,
    pub fall_metres: u32,
    pub most_fall_dice: u32,
    pub seen: BTreeMap<Light, i32>,
    pub seen_sneaking: BTreeMap<Light, i32>,
    pub heard: BTreeMap<Gait, i32>,
    pub torch_light: i32,
    pub burning_light: i32,
    pub fire: Dice,
    pub fuel_rounds: i32,
    pub trap: Dice,
    pub trap_pierce: i32,
    pub search: i32,
    pub charge: Dice,
    pub cover_wood: i32,
}

/// What a weight of armour does to its wearer.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Burden {
    pub changes: Changes,
    pub most_ap: Option<i32>,
}

impl Tables {
    /// Nothing for a reload, which each weapon prices.
    pub fn ap(&self, action: GenericAction) -> i32 {
        self.generic_actions.get(&action).copied().unwrap_or(0)
    }
}
