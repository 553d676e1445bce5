//! The book's figures and ours, from `assets/ashfall/tables.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::advancement::{Level, Tier};
use super::attributes::{Attribute, Save, Skill};
use super::book::character::Slot;
use super::downtime::Pursuit;
use super::encounter::Threat;
use super::gear::Kind;
use super::measures::{Range, Size};
use super::movement::Gait;
use super::sheet::{Chassis, Species};
use crate::dice::Dice;
use crate::engine::{Name, Value, asset, value};

pub static TABLES: LazyLock<Tables> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/ashfall/tables.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub caps: Caps,
    pub ladder: Vec<(Name, i32)>,
    pub beyond_mortals: i32,
    pub array: Vec<i32>,
    pub points: i32,
    pub point_costs: BTreeMap<i32, i32>,
    pub rolled_score: Dice,
    pub rolled_credits: Dice,
    pub usual_credits: i32,
    chassis: [ChassisRow; 5],
    species: [SpeciesRow; 7],
    pub skills: BTreeMap<Skill, Vec<Attribute>>,
    pub xp: Vec<i32>,
    pub attribute_levels: Vec<i32>,
    pub history_skills: i32,
    pub skill_levels: Vec<i32>,
    /// The levels that give a pick of each kind.
    pub slots: BTreeMap<Slot, Vec<Level>>,
    pub cp: Points,
    pub combat: Combat,
    pub space: Space,
    pub actions: Vec<ActionRow>,
    pub speed: i32,
    pub armor: BTreeMap<Kind, ArmorRow>,
    pub load: [i32; 3],
    /// For a load over each of those limits.
    pub load_slows: [i32; 2],
    pub dragging_speed: i32,
    pub gear: GearRules,
    threats: [ThreatRow; 10],
    /// From so many foes, their threat counts so many tenths.
    pub crowds: Vec<(usize, i32)>,
    pub budgets: Vec<(Name, i32)>,
    projects: [ProjectRow; 4],
    pub craft_dc_a_tier: i32,
    pub facilities: Vec<(Name, String)>,
}

/// Where there are two, the second is the mythic tier's.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caps {
    pub attribute: i32,
    pub equipment: i32,
    pub proficiency: [i32; 2],
    pub core: [i32; 2],
    pub roll: [i32; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChassisRow {
    pub hit_die: u32,
    pub first_hp: i32,
    pub level_hp: i32,
    pub saves: [Save; 2],
    pub skills: i32,
    /// The CP for training a skill. Expertise costs twice that.
    pub skill_cp: i32,
    pub wears: Vec<Kind>,
    #[serde(default)]
    pub spell_bonus: i32,
    pub favours: [Attribute; 6],
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpeciesRow {
    pub raises: Vec<Attribute>,
    pub chosen: Vec<i32>,
    pub dv: i32,
    pub cp: i32,
    pub skills: i32,
    pub never_flanked: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Points {
    pub first: i32,
    pub level: i32,
    pub attribute: i32,
    pub cantrip: i32,
    tiers: [TierRow; 5],
    pub breadth: Vec<i32>,
    pub depth: Vec<i32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TierRow {
    pub cp: i32,
    pub level: i32,
    /// So many abilities of the tier below, in the same tree.
    pub after: usize,
    #[serde(default)]
    pub most_trees: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Combat {
    pub further_attack: i32,
    pub flanking: i32,
    pub high_ground: i32,
    pub aim: i32,
    pub cover: [i32; 2],
    pub power_actions: i32,
    pub power_penalty: i32,
    pub power_damage: i32,
    pub unarmed: Dice,
    pub bleeding: Dice,
    pub burning: Dice,
    pub bleeding_dc: i32,
    pub burning_dc: i32,
    pub death_dc: i32,
    pub stabilise_dc: i32,
    pub waking_hours: Dice,
    pub stims_a_day: usize,
}

/// Distances are in feet.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Space {
    /// Squares along each side of a creature, in the order of [`Size`].
    sides: [u8; 7],
    pub reach: i32,
    pub step: i32,
    pub high_ground: i32,
    /// Times the speed.
    pub sprint: i32,
    pub shove: i32,
    pub shove_actions: i32,
    pub fall: Falls,
    pub fire: Dice,
    pub trap: Dice,
    pub trap_dc: i32,
    pub grenades: Grenades,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grenades {
    pub actions: i32,
    /// For one that has none of its own.
    pub range: Range,
    pub dc: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Falls {
    pub die: u32,
    pub feet_a_die: i32,
    pub most_dice: i32,
    /// Each of these Acrobatics DCs that is reached takes off a die.
    pub acrobatics: Vec<i32>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActionRow {
    pub name: Name,
    pub cost: i32,
    pub note: String,
    #[serde(default)]
    pub does: Option<ActionEffect>,
}

impl Value for &'static ActionRow {
    fn read(word: &str) -> Result<Self, String> {
        value::one_of(word, &Vec::from_iter(&TABLES.actions))
    }

    fn show(&self) -> String {
        self.name.to_string()
    }
}

#[derive(Debug, PartialEq, Deserialize)]
pub enum ActionEffect {
    Aim,
    Ends(Name),
    Dodge,
    Moves(Gait),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmorRow {
    /// The most Agility that counts in DV.
    pub agility: i32,
    pub slows: i32,
    pub might: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GearRules {
    pub heavy_might: i32,
    pub heavy_penalty: i32,
    pub versatile: i32,
    pub spare_magazines: i32,
    pub shots_to_overheat: i32,
    pub jam_dc: i32,
    /// Before the Endurance modifier.
    pub augments: i32,
    pub fewest_augments: i32,
    pub augment_dv: i32,
    /// The most augments, in the order of `Place`.
    pub places: [i32; 6],
    pub legendary_tier: i32,
    pub overdose_dc: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThreatRow {
    pub hp: i32,
    pub attack: i32,
    pub damage: Dice,
    pub dv: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProjectRow {
    pub days: i32,
    pub cost: i32,
    #[serde(default)]
    pub check: Option<(Skill, i32)>,
    #[serde(default)]
    pub helped_by: Option<Name>,
}

impl Tables {
    pub fn chassis(&self, chassis: Chassis) -> &ChassisRow {
        &self.chassis[chassis as usize]
    }

    pub fn species(&self, species: Species) -> &SpeciesRow {
        &self.species[species as usize]
    }

    pub fn side(&self, size: Size) -> u8 {
        self.space.sides[size as usize]
    }

    pub fn threat(&self, threat: Threat) -> &ThreatRow {
        &self.threats[threat.count() as usize - 1]
    }

    pub fn project(&self, pursuit: Pursuit) -> &ProjectRow {
        &self.projects[pursuit as usize]
    }

    pub fn tier(&self, tier: Tier) -> &TierRow {
        &self.cp.tiers[tier as usize]
    }
}
