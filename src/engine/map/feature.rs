//! What is on a map besides its ground and its creatures.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Span;
use crate::dice::Dice;
use crate::engine::notebook::secrets;
use crate::engine::record::Whole;
use crate::engine::{Bounded, Id, Prose, words};
use crate::geometry::{Footprint, Rectangle};

words! {
    pub enum FeatureKind {
        /// It stops whoever steps on it, and is then gone.
        Trap,
        Fire,
        Light,
        Note,
        /// An explosive that someone has set.
        Charge,
    }
}

impl FeatureKind {
    pub fn is_usually_hidden(self) -> bool {
        matches!(self, Self::Trap | Self::Note)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub kind: FeatureKind,
    pub cells: Rectangle,
    /// What it is called, or what a note says.
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub text: Prose,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// In place of the game's usual harm.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<Dice>,
    /// How hard it is to resist, as the game reads that: a DC, or a piercing class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<Bounded<0, 99>>,
    /// Of a light's bright part, or of a blast.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radius: Option<Span>,
    /// How many more rounds it lasts, in a game that counts them down.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<Bounded<0, 999>>,
    /// Who set it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<Id>,
}

impl Whole for Feature {}

impl Feature {
    /// In plain view, with nothing else said of it.
    pub fn new(kind: FeatureKind, cells: impl Into<Rectangle>) -> Self {
        let (text, hidden, damage, rating, radius, rounds, owner) = Default::default();
        Self { kind, cells: cells.into(), text, hidden, damage, rating, radius, rounds, owner }
    }

    pub fn is_hazard(&self) -> bool {
        matches!(self.kind, FeatureKind::Trap | FeatureKind::Fire)
    }

    pub fn is_under(&self, footprint: Footprint) -> bool {
        footprint.cells().any(|cell| self.cells.contains(cell))
    }
}

/// `trap at C3 (spiked pit)`, without any `%%secret%%`, since the players may be told this.
impl fmt::Display for Feature {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} at {}", self.kind, self.cells)?;
        let text = secrets::removed(self.text.as_str());
        if text.is_empty() { Ok(()) } else { write!(out, " ({text})") }
    }
}
