//! The figures of loot, crafting, travel and the base.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::chain;
use serde::Deserialize;

use super::{Activity, Cost, Favour, Need, Yield};
use crate::dice::Dice;
use crate::engine::Name;
use crate::games::ashfall::attributes::{Scope, Skill};
use crate::games::ashfall::book::book_file;
use crate::games::ashfall::book::effect::{Effect, Running, Stat, Test};
use crate::games::ashfall::gear::Kind;

pub static LOOT: LazyLock<Loot> = LazyLock::new(|| book_file!("loot.ron"));
pub static CRAFTING: LazyLock<Crafting> = LazyLock::new(|| book_file!("crafting.ron"));
pub static TRAVEL: LazyLock<Travel> = LazyLock::new(|| book_file!("travel.ron"));
pub static BASE: LazyLock<Base> = LazyLock::new(|| book_file!("base.ron"));

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loot {
    /// By the least challenge rating.
    pub ratings: Vec<(i32, Activity)>,
    pub profiles: Vec<Profile>,
    pub places: Vec<Activity>,
}

/// From one tier to another, of these kinds.
pub type Stock = (i32, i32, Vec<Kind>);

/// What a type of enemy carries in place of the table's.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: Name,
    /// Creatures with these tags carry nothing of the table's.
    #[serde(default)]
    pub tags: Vec<Name>,
    /// Foes with one of these words in their names are of this type, unless the GM names another.
    #[serde(default)]
    pub words: Vec<String>,
    /// Per cent.
    #[serde(default)]
    pub credits: i32,
    /// The table's capital becomes one of these, or with none listed, nothing.
    #[serde(default)]
    pub capital: Vec<Name>,
    #[serde(default)]
    pub gear: Option<Stock>,
    #[serde(default)]
    pub consumables: Option<Stock>,
    pub does: Vec<Yield>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crafting {
    /// A capital, what a point adds, the most that it can add, and the skills that it helps.
    pub boosts: Vec<(Name, i32, i32, Vec<Skill>)>,
    pub tools: Vec<Name>,
    /// The trees that stand for the book's Technician and its Medic.
    pub technicians: Vec<Name>,
    pub pharmacists: Vec<Name>,
    /// The plain stim of each tier.
    pub stims: Vec<Name>,
    pub tiers: Vec<Recipe>,
    pub recipes: BTreeMap<Name, Recipe>,
    /// From this level: the highest tier, and a bonus.
    pub levels: Vec<(i32, i32, i32)>,
    /// By tier: the price, and what it takes off the DC, or nothing where it is required.
    pub formulas: Vec<(i32, Option<i32>)>,
    pub facilities: Vec<Facility>,
    /// Their DC, time and cost come from the item.
    pub jobs: Vec<Activity>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub dc: i32,
    /// A day's work is 480.
    pub minutes: i32,
    pub credits: i32,
    pub capital: Cost,
    /// It needs training in all of these, and the first is rolled.
    #[serde(default)]
    pub skills: Vec<Skill>,
    #[serde(default)]
    pub makes: Option<i32>,
    #[serde(default)]
    pub tags: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Facility {
    pub name: Name,
    pub tier: i32,
    /// With none listed, any.
    #[serde(default)]
    pub kinds: Vec<Kind>,
    /// What the base's own adds to a skill.
    #[serde(default)]
    pub helps: Option<(Skill, i32)>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Travel {
    /// In the order of `Pace`.
    pub paces: [Gait; 3],
    pub terrains: Vec<Terrain>,
    pub weathers: Vec<Weather>,
    /// The save against each intensity.
    pub radiation: Vec<Activity>,
    /// Navigating, the forced march, and half rations and water.
    pub checks: Vec<Activity>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gait {
    /// In a day: on foot, and mounted.
    pub miles: (i32, i32),
    /// On the party, until they stop.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub name: Name,
    /// The circumstances of its saves.
    #[serde(default)]
    pub tags: Vec<Name>,
    /// Per cent.
    pub speed: i32,
    pub dc: i32,
    /// Navigating has disadvantage.
    #[serde(default)]
    pub confusing: bool,
    #[serde(default)]
    pub hot: bool,
    /// The table, which is rolled when a d20 shows at most this.
    pub encounters: (Name, i32),
    /// In every 4 hours.
    #[serde(default)]
    pub does: Vec<Yield>,
    #[serde(default)]
    pub daily: Vec<Yield>,
    /// The best of the party checks in every 4 hours, and a failure loses one of them.
    #[serde(default)]
    pub obstacle: Option<Activity>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weather {
    pub name: Name,
    pub hours: Dice,
    #[serde(default)]
    pub tags: Vec<Name>,
    /// Added to the DC of navigating.
    #[serde(default)]
    pub dc: i32,
    #[serde(default)]
    pub confusing: bool,
    #[serde(default)]
    pub slows: bool,
    #[serde(default)]
    pub hot: bool,
    /// In feet.
    #[serde(default)]
    pub sight: Option<u16>,
    /// On everyone, while the party has no adequate shelter.
    #[serde(default)]
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub edges: Vec<(Need, Favour)>,
    #[serde(default)]
    pub begins: Vec<Yield>,
    /// In each hour out in it.
    #[serde(default)]
    pub does: Vec<Yield>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Base {
    pub levels: Vec<BaseLevel>,
    pub upgrades: Vec<Upgrade>,
    /// From this total: so many points of capital, or any credits in their place.
    pub income: Vec<(i32, i32, Option<i32>)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BaseLevel {
    pub name: Name,
    /// The fewest that it takes.
    pub upgrades: usize,
    pub hp: i32,
    pub dv: i32,
    /// A week's, in credits or in Salvage.
    pub upkeep: (i32, i32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub name: Name,
    #[serde(default)]
    pub hp: i32,
    #[serde(default)]
    pub dv: i32,
    /// A capital, and the bonus of its weekly roll.
    #[serde(default)]
    pub income: Option<(Name, i32)>,
    /// Each week, with no roll.
    #[serde(default)]
    pub credits: i32,
    /// Salvage, off the upkeep.
    #[serde(default)]
    pub saves: i32,
    /// On its checks, in a base with no generator.
    #[serde(default)]
    pub unpowered: i32,
}

impl Terrain {
    pub fn running(&self) -> Running {
        Yield::running(&self.does).max(Yield::running(&self.daily)).max(Running::Wholly)
    }
}

impl Weather {
    pub fn running(&self) -> Running {
        Yield::running(&self.does).max(Yield::running(&self.begins)).max(Running::of(&self.all_effects()))
    }

    /// An attack on someone out of sight has disadvantage.
    pub fn all_effects(&self) -> Vec<Effect> {
        let unseen = self.sight.map(|feet| {
            let beyond = Test::Target(Box::new(Test::Not(Box::new(Test::Within(feet)))));
            Effect::If(vec![Test::OnMap, beyond], vec![Effect::Disadvantage(Stat::Scope(Scope::Attacks))])
        });
        chain(self.effects.iter().cloned(), unseen).collect()
    }

    pub fn is_harmful(&self) -> bool {
        !self.does.is_empty()
    }
}
