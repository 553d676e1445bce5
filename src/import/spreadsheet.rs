//! CSV and TSV, as spreadsheets save them.

use itertools::Itertools;

use super::limits::clipped;
use super::{Note, NoteTable};
use crate::engine::tables::{Grid, Head, Reading, Table, Totals, is_roll_heading, records};
use crate::engine::{Done, Name, Value, refuse};

/// It stands in no text, so each line is one cell.
const NO_DELIMITER: u8 = 0x1f;
/// The delimiter and the heading are looked for in this many rows.
const SAMPLE: usize = 50;

fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

fn commonest(counts: impl Iterator<Item = usize>) -> (usize, usize) {
    counts.counts().into_iter().map(|(count, times)| (times, count)).max().unwrap_or_default()
}

/// "# of goblins" over a column is none.
fn is_a_comment(row: &[String], width: usize) -> bool {
    row.first().is_some_and(|cell| cell.starts_with("# ") || cell.starts_with("##"))
        && (width == 1 || filled(row) != width)
}

/// The one that splits most rows, and into most cells.
fn delimiter(path: &str, text: &str) -> u8 {
    let score = |delimiter: &u8| {
        let rows = records(text, *delimiter, SAMPLE);
        let widths =
            rows.iter().filter(|row| filled(row) > 0 && !is_a_comment(row, 1)).map(Vec::len).collect_vec();
        let is_prose = *delimiter == b','
            && widths.contains(&1)
            && text.matches(',').count() == text.matches(", ").count();
        let split = || widths.iter().copied().filter(|width| *width > 1);
        (!is_prose && split().count() * 2 > widths.len()).then(|| commonest(split()))
    };
    match path.to_lowercase().ends_with(".csv") {
        // Of equals the last wins, and commas also stand in text.
        true => b",|;\t"
            .iter()
            .filter_map(|it| Some((score(it)?, *it)))
            .max_by_key(|(score, _)| *score)
            .map_or(NO_DELIMITER, |(_, it)| it),
        false => b'\t',
    }
}

/// Its rows from the heading on, and what stood above that.
pub fn rows(path: &str, text: &str) -> Done<(Grid, Vec<String>)> {
    /// A heading of dice is looked for in this many rows.
    const TOP: usize = 5;
    let stated = text
        .trim_start_matches('"')
        .strip_prefix("sep=")
        .and_then(|rest| Some((*rest.as_bytes().first()?, rest.split_once('\n')?.1)));
    let (delimiter, text) = stated.unwrap_or_else(|| (delimiter(path, text), text));
    let mut rows = records(text, delimiter, 2 * Table::MOST_ROWS);
    if rows.len() >= 2 * Table::MOST_ROWS {
        refuse!("A table holds at most {} rows.", Table::MOST_ROWS);
    }
    let (_, width) = commonest(rows.iter().take(SAMPLE).map(|row| filled(row)).filter(|filled| *filled > 0));
    rows.retain(|row| !is_a_comment(row, width));
    let mut grid = Grid(rows).tidied();
    let is_over_rolls = |pair: &[Vec<String>]| {
        pair[0].first().is_some_and(|it| is_roll_heading(it)) && is_a_row(&pair[1]) && pair[1].len() > 1
    };
    let start = grid
        .0
        .windows(2)
        .take(TOP)
        .position(is_over_rolls)
        .or(grid.0.iter().position(|row| filled(row) * 2 > width));
    let above = grid
        .0
        .drain(..start.unwrap_or(0))
        .map(|row| row.into_iter().filter(|cell| !cell.is_empty()).join(" "))
        .collect();
    if grid.0.is_empty() {
        refuse!("It has no rows.");
    }
    Ok((grid.tidied(), above))
}

/// A lone column may have no heading, and a row that starts with a range is none.
fn is_a_row(first: &[String]) -> bool {
    match first {
        [only] => !["name", "names", "result", "results", "item", "items", "text", "entry"]
            .contains(&&*only.to_lowercase()),
        _ => first.first().is_some_and(|cell| {
            Totals::read(cell).is_ok() || cell.starts_with(|it: char| it.is_ascii_digit()) && cell.len() <= 6
        }),
    }
}

pub(super) fn read(path: &str, text: &str) -> Done<Note> {
    let ((grid, above), mut note) = (rows(path, text)?, Note::empty(path));
    note.remarks.extend(
        above
            .iter()
            .take(3)
            .map(|line| format!("Above its heading stands \"{line}\", which is kept as what it is about.")),
    );
    let grids = grid.apart();
    let (is_alone, about) = (grids.len() == 1, above.join(" · "));
    for (number, grid) in (1..).zip(grids) {
        let Reading { mut table, subject, remarks, .. } = grid.read(Head::Unless(is_a_row))?;
        if table.rows.is_empty() {
            refuse!("It has a heading, and no rows.");
        }
        table.about = if is_alone { about.as_str() } else { clipped(&about) }.into();
        let title = if is_alone {
            note.title.clone()
        } else {
            Name::ours(subject.unwrap_or(format!("{} {number}", note.title)))
        };
        note.remarks.extend(remarks);
        note.remarks.extend(
            (table.columns.len() > 1)
                .then(|| format!("Its columns are {}.", table.columns.iter().take(20).join(", "))),
        );
        note.tables.push(NoteTable {
            key: number.to_string(),
            title,
            qualifier: super::folder(path).to_owned(),
            table,
        });
    }
    Ok(note)
}
