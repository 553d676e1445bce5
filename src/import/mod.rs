//! Other programs' notes and tables, as text in and our types out.

pub mod characters;
mod datasworn;
pub mod exported;
mod foundry;
mod lifting;
mod limits;
mod links;
mod markdown;
mod merge;
pub mod spreadsheet;
mod summary;
#[cfg(test)]
mod tests;
mod titles;

use rayon::prelude::*;
use serde::Deserialize;
use serde::de::IgnoredAny;

pub use merge::merge;
pub use summary::Summary;

use crate::engine::journal::Page;
use crate::engine::tables::Table;
use crate::engine::text::printable_lines;
use crate::engine::{Done, Name, Stop, refuse};
use limits::Tally;

pub const WHAT_WE_TAKE: &str = "Firebox takes Markdown, a folder of notes, CSV or TSV, Foundry's or Datasworn's JSON, \
                                a Universal VTT or Watabou map, and its own packs.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Spreadsheet,
    Json,
}

impl Format {
    pub fn of(path: &str) -> Option<Self> {
        match &*path.rsplit_once('.')?.1.to_lowercase() {
            "md" | "markdown" | "mdown" | "txt" => Some(Self::Markdown),
            "csv" | "tsv" | "tab" => Some(Self::Spreadsheet),
            "json" | "db" => Some(Self::Json),
            _ => None,
        }
    }
}

/// Enough of some JSON to tell whose it is.
#[derive(Deserialize)]
struct Outline {
    results: Option<IgnoredAny>,
    datasworn_version: Option<IgnoredAny>,
    oracles: Option<IgnoredAny>,
    rows: Option<IgnoredAny>,
}

/// Whether some JSON means to hold tables, sound or not, and not a map.
pub fn holds_tables(json: &str) -> bool {
    match serde_json::Deserializer::from_str(json).into_iter::<Outline>().next() {
        _ if json.trim_start().starts_with('[') => true,
        Some(Ok(Outline { results, datasworn_version, oracles, rows })) => {
            results.or(datasworn_version).or(oracles).or(rows).is_some()
        }
        _ => ["\"results\"", "\"datasworn_version\""].iter().any(|key| json.contains(key)),
    }
}

/// Who wrote a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Origin {
    #[default]
    Other,
    /// It came from `export-notebook`, and says all about itself.
    Exported,
    /// The same, but only written for links to reach, as a character's is.
    Written,
}

/// What one file holds. A link to one of its own tables is written `[[#^key]]` until the titles are settled.
#[derive(Debug)]
struct Note {
    path: String,
    title: Name,
    origin: Origin,
    stamp: Option<exported::Stamp>,
    page: Option<Page>,
    tables: Vec<NoteTable>,
    remarks: Vec<String>,
}

#[derive(Debug)]
struct NoteTable {
    /// Tells it from the file's other tables, in this import and the next.
    key: String,
    title: Name,
    /// Goes after the title, if that is taken.
    qualifier: String,
    table: Table,
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn stem(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or(file_name(path), |(stem, _)| stem)
}

fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

impl Note {
    fn empty(path: &str) -> Self {
        let (origin, stamp, page, tables, remarks) = Default::default();
        Self { path: path.to_owned(), title: Name::ours(stem(path)), origin, stamp, page, tables, remarks }
    }

    fn is_an_exported_table(&self) -> bool {
        self.origin == Origin::Exported && self.page.is_none()
    }

    fn read(path: &str, text: &str) -> Done<Self> {
        match Format::of(path) {
            _ if text.contains('\0') => refuse!("It is not text."),
            Some(Format::Markdown) => markdown::read(path, &printable_lines(text)),
            Some(Format::Spreadsheet) => spreadsheet::read(path, &printable_lines(text)),
            _ => Self::of_json(path, text),
        }
    }

    fn of_json(path: &str, text: &str) -> Done<Self> {
        limits::check_json(text)?;
        let mut note = Self::empty(path);
        // Foundry's older compendiums have one table to a line.
        for value in serde_json::Deserializer::from_str(text).into_iter::<serde_json::Value>() {
            let value = value.map_err(|fault| match fault.is_eof() {
                true => Stop::Nonsense("It ends too soon. Export or copy it again.".to_owned()),
                false => Stop::Nonsense(format!("It is not sound JSON: {fault}.")),
            })?;
            foundry::read(&value, &mut note);
            datasworn::read(&value, &mut note);
        }
        if note.tables.is_empty() {
            refuse!(
                "{}",
                note.remarks.first().map_or("It holds no table of Foundry's or Datasworn's.", String::as_str)
            );
        }
        Ok(note)
    }
}

/// What was read from a file or a folder, before it meets a campaign.
#[derive(Debug, Default)]
pub struct Batch {
    notes: Vec<Note>,
    /// Each with why.
    pub left_out: Vec<String>,
    /// What the notes' paths start from, as it was typed.
    folder: String,
}

impl Batch {
    /// The path has `/` between its parts.
    pub fn of_file(path: &str, text: &str) -> Done<Self> {
        if text.trim().is_empty() {
            refuse!("It is empty.");
        }
        let (note, tally) = (Note::read(file_name(path), text)?, Tally::default());
        tally.add(&note);
        tally.check()?;
        Ok(Self { notes: vec![note], left_out: Vec::new(), folder: folder(path).to_owned() })
    }

    /// Each file has its path within the folder, and its text or why it has none.
    pub fn of_folder(path: &str, files: &[(String, Result<String, String>)]) -> Done<Self> {
        let tally = Tally::default();
        let read = |(path, text): &(String, Result<String, String>)| {
            let note = text.as_ref().map_err(String::clone).and_then(|text| {
                tally.check().and_then(|()| Note::read(path, text)).map_err(|stop| stop.to_string())
            });
            note.inspect(|note| tally.add(note)).map_err(|why| format!("{path}: {why}"))
        };
        let mut batch = Self { folder: path.to_owned(), ..Self::default() };
        for note in files.par_iter().map(read).collect::<Vec<_>>() {
            match note {
                Ok(note) => batch.notes.push(note),
                Err(why) => batch.left_out.push(why),
            }
        }
        tally.check().map(|()| batch)
    }

    pub fn is_empty(&self) -> bool {
        self.notes.is_empty()
    }
}
