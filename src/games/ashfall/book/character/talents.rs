//! Talents, doctrines and mastery paths, which come with levels and cost no Character Points.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Need, Trait};
use crate::engine::Name;
use crate::games::ashfall::book::book_file;
use crate::games::ashfall::book::effect::Effect;

pub static TALENTS: LazyLock<Vec<Talent>> = LazyLock::new(|| book_file!("talents.ron"));
pub static DOCTRINES: LazyLock<Vec<Talent>> = LazyLock::new(|| book_file!("doctrines.ron"));
pub static PATHS: LazyLock<Vec<Talent>> = LazyLock::new(|| book_file!("paths.ron"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talent {
    pub name: Name,
    pub kind: Slot,
    #[serde(default)]
    pub needs: Vec<Need>,
    /// It can be taken again, with another choice.
    #[serde(default)]
    pub repeats: bool,
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// A path's features, which come by themselves.
    #[serde(default)]
    pub grants: Vec<Trait>,
}

/// The kind of pick that it takes.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Slot {
    Doctrine,
    Talent,
    #[strum(to_string = "legendary talent")]
    Legendary,
    #[strum(to_string = "mastery path")]
    Path,
}
