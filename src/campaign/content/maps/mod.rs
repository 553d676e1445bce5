//! Maps that other programs made. One of their squares becomes one cell.

#[cfg(test)]
mod tests;
mod universal_vtt;
mod watabou;

use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::error::Category;

use crate::engine::map::verbs::features::MOST_FEATURES;
use crate::engine::map::{BattleMap, Feature, FeatureKind, Light, Scale};
use crate::engine::text::{all_of, counted, printable};
use crate::engine::{Name, Prose};
use crate::geometry::{Barrier, Cell, GeometryError, Ground, HalfCells, Terrain};

/// Of a map's file, apart from its image.
const LARGEST_DATA: usize = 16 << 20;
/// In characters. The rest of a note is dropped.
const LONGEST_NOTE: usize = 2000;
const VTT_ENDINGS: [&str; 3] = ["dd2vtt", "df2vtt", "uvtt"];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ImportFault {
    #[error("It is not a map that Firebox reads. {}", crate::import::WHAT_WE_TAKE)]
    OtherKind,
    #[error("It ends too soon. Export or copy it again.")]
    CutShort,
    #[error("It is not a sound map: {0}.")]
    Unsound(String),
    #[error("Apart from its image, it is larger than {} MB.", LARGEST_DATA >> 20)]
    TooLarge,
    #[error("It has more {0} than a map can hold.")]
    TooMany(&'static str),
    #[error("It does not fit: {0}.")]
    Size(#[from] GeometryError),
}

impl From<serde_json::Error> for ImportFault {
    fn from(fault: serde_json::Error) -> Self {
        match fault.classify() {
            Category::Eof => Self::CutShort,
            // The fault may quote any length of the file, and ends with its place.
            _ => {
                let said = printable(&fault.to_string()).into_owned();
                let is_short = said.chars().count() <= 160;
                Self::Unsound(if is_short { said } else { format!("a wrong value at line {}", fault.line()) })
            }
        }
    }
}

/// What was read from such a file. It belongs to no game yet.
#[derive(Debug)]
pub struct ImportedMap {
    title: Name,
    ground: Ground,
    light: Light,
    /// Each with its bright radius.
    lamps: Vec<(Cell, HalfCells)>,
    notes: Vec<(Cell, String)>,
    entrance: Option<Cell>,
}

/// Enough of a file to tell its kind, and its size without the image.
#[derive(Deserialize)]
struct Outline {
    resolution: Option<IgnoredAny>,
    rects: Option<IgnoredAny>,
    image: Option<String>,
}

impl ImportedMap {
    /// Whether a file means to be such a map, sound or not. `start` is its text, or the beginning of that.
    pub fn is_meant(path: &Path, start: &str) -> bool {
        let ending = path.extension().unwrap_or_default();
        start.trim_start().starts_with('{')
            || VTT_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
    }

    /// A map with no title of its own takes the file's name.
    pub fn read(path: &Path, text: &str) -> Result<Self, ImportFault> {
        if !text.trim_start().starts_with('{') {
            return Err(ImportFault::OtherKind);
        }
        let outline: Outline = serde_json::from_str(text)?;
        let image = outline.image.as_ref().map_or(0, String::len);
        let title = Name::ours(path.file_stem().unwrap_or_default().to_string_lossy());
        let map = match outline {
            Outline { resolution: None, rects: None, .. } => return Err(ImportFault::OtherKind),
            _ if text.len() - image > LARGEST_DATA => return Err(ImportFault::TooLarge),
            Outline { resolution: Some(_), .. } => universal_vtt::read(title, text)?,
            _ => watabou::read(title, text)?,
        };
        if map.lamps.len() + map.notes.len() > MOST_FEATURES {
            return Err(ImportFault::TooMany("lights and notes"));
        }
        Ok(map)
    }

    fn bare(title: Name, ground: Ground) -> Self {
        Self { title, ground, light: Light::Bright, lamps: Vec::new(), notes: Vec::new(), entrance: None }
    }

    pub(super) fn in_scale(&self, scale: Scale) -> BattleMap {
        let mut map = BattleMap::new(self.title.clone(), self.ground.clone());
        map.light = self.light;
        for &(cell, radius) in &self.lamps {
            let radius = Some(scale.units(radius).into());
            map.features.push(Feature { radius, ..Feature::new(FeatureKind::Light, cell) });
        }
        for (cell, text) in &self.notes {
            let text = Prose::from(printable(&text.chars().take(LONGEST_NOTE).collect::<String>()).as_ref());
            map.features.push(Feature { text, hidden: true, ..Feature::new(FeatureKind::Note, *cell) });
        }
        self.entrance.into_iter().for_each(|cell| map.start_party_at(cell));
        map
    }

    /// "12 by 10, with 2 doors and 1 light"
    pub fn summary(&self) -> String {
        let ground = &self.ground;
        let in_cells =
            ground.bounds().cells().filter(|&cell| matches!(ground.terrain(cell), Terrain::Door(_)));
        let on_edges = ground.barriers().filter(|(_, barrier)| matches!(barrier, Barrier::Door(_)));
        let parts = [
            (in_cells.count() + on_edges.count(), "door", "doors"),
            (self.lamps.len(), "light", "lights"),
            (self.notes.len(), "note", "notes"),
        ];
        let parts = all_of(
            parts.into_iter().filter(|part| part.0 > 0).map(|(count, one, many)| counted(count, one, many)),
        );
        format!(
            "{} by {}{}{parts}",
            ground.width(),
            ground.height(),
            if parts.is_empty() { "" } else { ", with " }
        )
    }
}

impl fmt::Display for ImportedMap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.title, self.summary())
    }
}

/// In squares, from wherever the file counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
struct Position {
    x: f64,
    y: f64,
}

impl Position {
    fn relative_to(self, origin: Self) -> Self {
        Self { x: self.x - origin.x, y: self.y - origin.y }
    }

    /// The cell that it lies in, if that is on the map.
    fn cell(self, ground: &Ground) -> Option<Cell> {
        Cell::at(self.x.floor() as i32, self.y.floor() as i32).filter(|&cell| ground.contains(cell))
    }
}
