//! The skill trees, and the training that is in none of them.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Need, Purpose};
use crate::engine::Name;
use crate::games::ashfall::advancement::{Level, Tier};
use crate::games::ashfall::book::book_file;
use crate::games::ashfall::book::effect::Effect;
use crate::games::ashfall::sheet::Species;

pub static TREES: LazyLock<Vec<Tree>> = LazyLock::new(|| book_file!("trees.ron"));
pub static TRAINING: LazyLock<Vec<Training>> = LazyLock::new(|| book_file!("training.ron"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    pub name: Name,
    #[serde(default)]
    pub barred: Vec<Species>,
    #[serde(default)]
    pub one_capstone: bool,
    /// The spells that its slots are for.
    #[serde(default)]
    pub teaches: Vec<Purpose>,
    pub abilities: Vec<TreeAbility>,
    pub milestones: Vec<Milestone>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TreeAbility {
    pub name: Name,
    pub tier: Tier,
    #[serde(default)]
    pub needs: Vec<Need>,
    /// It comes by itself once its needs are met.
    #[serde(default)]
    pub free: bool,
    /// What it costs of Humanity.
    #[serde(default)]
    pub humanity: u8,
    /// It gives a cantrip at each of these.
    #[serde(default)]
    pub cantrips: Vec<Level>,
    pub effects: Vec<Effect>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Milestone {
    pub name: Name,
    /// Character Points spent in the tree.
    pub at: i32,
    #[serde(default)]
    pub needs: Vec<Need>,
    /// What a cantrip costs from then on.
    #[serde(default)]
    pub cantrip_cp: Option<i32>,
    pub effects: Vec<Effect>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Training {
    pub name: Name,
    pub cp: i32,
    pub needs: Vec<Need>,
    pub effects: Vec<Effect>,
}
