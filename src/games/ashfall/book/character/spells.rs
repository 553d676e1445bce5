//! The ready-made spells.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::engine::Name;
use crate::games::ashfall::book::book_file;
use crate::games::ashfall::book::effect::Effect;

pub static SPELLS: LazyLock<Vec<Spell>> = LazyLock::new(|| book_file!("spells.ron"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub name: Name,
    /// A cantrip's is 0.
    pub level: u8,
    #[serde(default)]
    pub purpose: Purpose,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Purpose {
    Healing,
    Support,
    #[default]
    Other,
}
