//! A map as rows of text that people can read and write.
//!
//! A plain picture has one symbol to each cell. A spaced one has a column and a row between the
//! cells, for what stands on their edges. Neither shows heights.

use super::{Barrier, Border, Cell, GeometryError, Ground, Terrain};

impl Ground {
    pub fn from_picture(rows: &[impl AsRef<str>], spaced: bool) -> Result<Self, GeometryError> {
        let pitch = if spaced { 2 } else { 1 };
        let length = |row: &str| row.trim_end().chars().count();
        let across = rows.first().map_or(0, |row| length(row.as_ref()));
        if spaced && (across.is_multiple_of(2) || rows.len().is_multiple_of(2)) {
            return Err(GeometryError::NotSpaced);
        }
        let mut ground = Self::new(across.div_ceil(pitch) as u64, rows.len().div_ceil(pitch) as u64)?;
        for (y, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            let found = length(row);
            if found > across || (found < across && y % pitch == 0) {
                return Err(GeometryError::UnevenRow { row: y + 1, found, wanted: across });
            }
            for (x, symbol) in row.trim_end().chars().enumerate() {
                let cell = Cell::new(x.div_ceil(pitch) as u16, y.div_ceil(pitch) as u16);
                let unknown =
                    |known| GeometryError::UnknownSymbol { row: y + 1, column: x + 1, symbol, known };
                let border = match (x % pitch, y % pitch) {
                    (0, 0) => {
                        let known = || Terrain::all().map(Terrain::symbol).collect();
                        ground.paint(cell, Terrain::from_symbol(symbol).ok_or_else(|| unknown(known()))?);
                        continue;
                    }
                    (1, 0) => Border::WestOf(cell),
                    (0, _) => Border::NorthOf(cell),
                    // Where edges meet, anything may be drawn.
                    _ => continue,
                };
                let known = || Barrier::all().map(Barrier::symbol).chain(['|', '-']).collect();
                let barrier = match symbol {
                    ' ' => None,
                    '|' | '-' => Some(Barrier::Wall),
                    _ => Some(Barrier::from_symbol(symbol).ok_or_else(|| unknown(known()))?),
                };
                ground.set_barrier(border, barrier);
            }
        }
        Ok(ground)
    }

    pub fn picture(&self, spaced: bool) -> Vec<String> {
        let pitch = if spaced { 2 } else { 1 };
        let edge = |barrier, wall| match barrier {
            None => ' ',
            Some(Barrier::Wall) => wall,
            Some(other) => other.symbol(),
        };
        let symbol = |x: u16, y: u16| {
            let cell = Cell::new(x.div_ceil(pitch), y.div_ceil(pitch));
            let tile = self.tile(cell);
            match (x % pitch, y % pitch) {
                (0, 0) => tile.terrain.symbol(),
                (1, 0) => edge(tile.west, '|'),
                (0, _) => edge(tile.north, '-'),
                _ => {
                    let (left, above) =
                        (self.tile(Cell::new(x / 2, cell.y)), self.tile(Cell::new(cell.x, y / 2)));
                    match (tile.north.or(left.north), tile.west.or(above.west)) {
                        (None, None) => ' ',
                        (Some(_), None) => '-',
                        (None, Some(_)) => '|',
                        (Some(_), Some(_)) => '*',
                    }
                }
            }
        };
        let row = |y| (0..=(self.width() - 1) * pitch).map(|x| symbol(x, y)).collect();
        (0..=(self.height() - 1) * pitch).map(row).collect()
    }
}
