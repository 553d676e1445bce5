//! Areas that a game's own rules have laid on the map. The game keeps them, and the map shows them.

use std::fmt;

use crate::engine::Name;
use crate::geometry::{CellSet, Rectangle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoneKind {
    Trap,
    Hazard,
    Smoke,
    Difficult,
    Other,
}

impl ZoneKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Trap => "trap",
            Self::Hazard => "hazard",
            Self::Smoke => "smoke",
            Self::Difficult => "difficult zone",
            Self::Other => "zone",
        }
    }

    pub fn harms(self) -> bool {
        matches!(self, Self::Trap | Self::Hazard)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    pub name: Name,
    pub kind: ZoneKind,
    pub cells: CellSet,
    pub hidden: bool,
}

impl Zone {
    pub fn bounds(&self) -> Option<Rectangle> {
        Rectangle::enclosing(self.cells.iter())
    }

    pub fn touches(&self, cells: Rectangle) -> bool {
        self.cells.iter().any(|cell| cells.contains(cell))
    }
}

/// `smoke at B2:F6 (smoke-grenade)`
impl fmt::Display for Zone {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.bounds().map(|cells| format!(" at {cells}")).unwrap_or_default();
        write!(out, "{}{place} ({})", self.kind.name(), self.name)
    }
}
