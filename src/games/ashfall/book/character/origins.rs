//! What a character starts with: a species' traits, a background and a kit.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::engine::{Name, Prose};
use crate::games::ashfall::advancement::Level;
use crate::games::ashfall::attributes::{Attribute, Skill};
use crate::games::ashfall::book::book_file;
use crate::games::ashfall::book::effect::Effect;
use crate::games::ashfall::sheet::{Chassis, Species};

pub static SPECIES: LazyLock<BTreeMap<Species, Heritage>> = LazyLock::new(|| book_file!("species.ron"));
pub static BACKGROUNDS: LazyLock<Vec<Background>> = LazyLock::new(|| book_file!("backgrounds.ron"));
pub static KITS: LazyLock<Vec<Kit>> = LazyLock::new(|| book_file!("kits.ron"));
pub static WEAPON_TRAINING: LazyLock<BTreeMap<Chassis, Prose>> = LazyLock::new(|| book_file!("chassis.ron"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    pub name: Name,
    #[serde(default)]
    pub level: Level,
    pub effects: Vec<Effect>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Heritage {
    pub traits: Vec<Trait>,
    pub subtypes: Vec<Subtype>,
}

/// A Neo-Bestial's animal, an Alien Hybrid's trait or an Altered Human's element.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subtype {
    pub name: Name,
    /// Each gains 1, in place of the increases that the player would place.
    #[serde(default)]
    pub raises: Vec<Attribute>,
    pub traits: Vec<Trait>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Background {
    pub name: Name,
    pub skill: Skill,
    pub traits: Vec<Trait>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kit {
    pub name: Name,
    pub chassis: Chassis,
    pub equipped: Vec<Name>,
    pub carried: BTreeMap<Name, i32>,
    pub credits: i32,
}
