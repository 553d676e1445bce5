//! What keeps a small file from growing into more than memory holds.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Note;
use crate::engine::{Done, refuse};

/// Of one file of tables, in bytes.
const LARGEST_JSON: usize = 16 << 20;
/// Each takes hundreds of bytes to hold, and can be written in five.
const MOST_JSON_BRACKETS: usize = 250_000;
const MOST_TABLES: usize = 25_000;
const MOST_CELLS: usize = 500_000;
/// In bytes, of a text that is repeated for each table of a file.
const LONGEST_LABEL: usize = 500;

pub fn check_json(text: &str) -> Done {
    if text.len() > LARGEST_JSON {
        refuse!("It is larger than {} MB.", LARGEST_JSON >> 20);
    }
    let (mut brackets, mut is_quoted, mut bytes) = (0, false, text.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => is_quoted = !is_quoted,
            b'{' | b'[' if !is_quoted => brackets += 1,
            _ => {}
        }
    }
    if brackets > MOST_JSON_BRACKETS {
        refuse!("It holds more than {MOST_JSON_BRACKETS} objects and lists.");
    }
    Ok(())
}

pub fn clipped(label: &str) -> &str {
    &label[..(0..=LONGEST_LABEL).rfind(|end| label.is_char_boundary(*end)).unwrap_or(0)]
}

/// What the files of one import have come to so far. They are read side by side.
#[derive(Default)]
pub struct Tally {
    tables: AtomicUsize,
    cells: AtomicUsize,
}

impl Tally {
    pub fn add(&self, note: &Note) {
        let rows = note.tables.iter().flat_map(|one| one.table.rows.iter());
        self.cells.fetch_add(rows.map(|row| row.cells.len().max(1)).sum(), Ordering::Relaxed);
        self.tables.fetch_add(note.tables.len(), Ordering::Relaxed);
    }

    pub fn check(&self) -> Done {
        if self.tables.load(Ordering::Relaxed) > MOST_TABLES {
            refuse!("It holds more than {MOST_TABLES} tables. Import it in parts.");
        } else if self.cells.load(Ordering::Relaxed) > MOST_CELLS {
            refuse!("Its tables hold more than {MOST_CELLS} cells. Import it in parts.");
        }
        Ok(())
    }
}
