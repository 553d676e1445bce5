//! How a foe likes to fight. The figures are ours, from `assets/temperaments.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use strum::VariantArray;

use crate::engine::{Pick, asset, words};

words! {
    #[derive(Default)]
    pub enum Temperament {
        #[default]
        Steady,
        Brute,
        Skirmisher,
        Coward,
        Guard,
        Fearless,
        Mindless,
    }
}

/// The weights are beside a point of damage dealt, which counts as 1.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leanings {
    pub about: String,
    /// A point of damage risked.
    pub safety: f64,
    /// From 0, for whoever is at hand, to 1, for whoever does most harm for the HP that they have left.
    pub focus: f64,
    /// A point healed, or another help to a friend.
    pub care: f64,
    /// The pull toward an enemy who is out of reach. With none they hold their ground until hurt.
    pub eagerness: f64,
    /// They run if 2d6 comes to more than this. With none they never check.
    pub nerve: Option<i32>,
    /// The share of their HP at which they check.
    pub hurt: f64,
}

static LEANINGS: LazyLock<Vec<Leanings>> = LazyLock::new(|| {
    let mut all: BTreeMap<Temperament, Leanings> = asset::tuned!("temperaments.ron");
    Temperament::VARIANTS.iter().map(|kind| all.remove(kind).unwrap_or_default()).collect()
});

impl Temperament {
    pub fn leanings(self) -> &'static Leanings {
        &LEANINGS[self as usize]
    }

    pub fn picks() -> Vec<Pick> {
        Self::VARIANTS.iter().map(|kind| Pick::new(kind, &kind.leanings().about)).collect()
    }
}
