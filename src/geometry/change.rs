//! The difference between two states of one map.

use std::fmt;
use std::str::FromStr;

use super::text::saved_as_text;
use super::{Cell, CellSet, GeometryError, Ground, Rectangle, Tile};

/// Rectangles that each went from one tile to another, written `B1:C10=.>, D4=+>/`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct GroundChange(Vec<Repainted>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Repainted {
    cells: Rectangle,
    before: Tile,
    after: Tile,
}

impl GroundChange {
    /// `None` if the two differ in size.
    pub fn between(before: &Ground, after: &Ground) -> Option<Self> {
        if before.bounds() != after.bounds() {
            return None;
        }
        if before == after {
            return Some(Self::default());
        }
        let pair = |cell: Cell| (before.tile(cell), after.tile(cell));
        let changed: CellSet = before.bounds().cells().filter(|&c| before.tile(c) != after.tile(c)).collect();
        let repainted = changed.rectangles_by(pair).into_iter().map(|cells| {
            let (before, after) = pair(cells.first());
            Repainted { cells, before, after }
        });
        Some(Self(repainted.collect()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The change that takes this one back.
    pub fn reversed(&self) -> Self {
        Self(
            self.0
                .iter()
                .rev()
                .map(|&part| Repainted { before: part.after, after: part.before, ..part })
                .collect(),
        )
    }

    /// Whether the ground is as this change found it.
    pub fn follows(&self, ground: &Ground) -> bool {
        self.0
            .iter()
            .all(|part| part.cells.cells().all(|c| ground.contains(c) && ground.tile(c) == part.before))
    }

    /// Refuses, and changes nothing, if it reaches off the map.
    pub fn apply(&self, ground: &mut Ground) -> Result<(), GeometryError> {
        if self.0.iter().any(|part| ground.check(part.cells).is_err()) {
            return Err(GeometryError::Mismatch);
        }
        for part in &self.0 {
            part.cells.cells().for_each(|cell| ground.set_tile(cell, part.after));
        }
        Ok(())
    }
}

impl fmt::Display for GroundChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, Repainted { cells, before, after })| {
            write!(f, "{}{cells}={before}>{after}", if index == 0 { "" } else { " " })
        })
    }
}

impl FromStr for GroundChange {
    type Err = GeometryError;

    fn from_str(text: &str) -> Result<Self, GeometryError> {
        let tile = |mut text: &str| Tile::take(&mut text).filter(|_| text.is_empty());
        let parts = text.split_whitespace().map(|part| {
            let (cells, tiles) = part.split_once('=')?;
            let (before, after) = tiles.split_once('>')?;
            Some(Repainted { cells: cells.parse().ok()?, before: tile(before)?, after: tile(after)? })
        });
        parts.collect::<Option<_>>().map(Self).ok_or(GeometryError::Unreadable)
    }
}

saved_as_text!(GroundChange);
