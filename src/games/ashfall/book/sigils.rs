//! The parts that the Sigil system makes spells from. `ashfall/sigils/` puts them together.

use std::sync::LazyLock;

use serde::Deserialize;

use super::book_file;
use super::effect::{Area, Harm};
use crate::engine::{Name, Prose};
use crate::games::ashfall::attributes::Save;

pub static SIGILS: LazyLock<Option<Sigils>> = LazyLock::new(|| book_file!("sigils.ron"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sigils {
    /// The ability that opens the system.
    pub needs: Name,
    pub highest: u8,
    pub most_forces: usize,
    pub hours: i32,
    pub credits: i32,
    pub forces: Vec<Force>,
    pub forms: Vec<Form>,
    pub modifiers: Vec<Modifier>,
    pub veils: Vec<Veil>,
    pub most_veil_dc: i32,
    pub sights: Vec<Sight>,
    pub shaping: Vec<Prose>,
}

/// A base cantrip.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Force {
    pub name: Name,
    /// Their sides and type. A force without dice shapes matter.
    #[serde(default)]
    pub dice: Option<(u8, Harm)>,
    /// Its dice heal, and harm only the undead.
    #[serde(default)]
    pub heals: bool,
    pub save: Save,
    pub senses: Prose,
    #[serde(default)]
    pub veil_dc: i32,
    /// Whom its Veil cannot fool.
    #[serde(default)]
    pub veil_spares: Option<Prose>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    pub name: Name,
    pub level: u8,
    #[serde(default)]
    pub range: u16,
    pub shape: Shape,
}

/// Figures are feet.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Shape {
    Caster,
    Touch,
    Ray,
    Blast(Area),
    Aura(u16),
    Wall(u16),
    Veil,
    Sight,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    pub name: Name,
    pub level: u8,
    pub does: Tuning,
}

#[derive(Debug, PartialEq, Deserialize)]
pub enum Tuning {
    Further,
    Wider,
    Selective,
    /// One more target, within so many feet of the first.
    Chain(u16),
    Sustain,
    /// For so many minutes.
    Persist(u16),
    Quicker,
    /// One of these conditions.
    Rider(Vec<Name>),
    Unseen(Prose),
    Amplify {
        veil_dc: i32,
    },
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Veil {
    pub cube: u16,
    pub minutes: u16,
    pub fools: Prose,
    #[serde(default)]
    pub touch_dc: i32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sight {
    pub feet: u16,
    pub minutes: u16,
    pub shows: Prose,
}
