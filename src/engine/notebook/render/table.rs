//! A random table, with the chance of each row.

use itertools::chain;

use super::layout::{Cells, grid};
use super::words::Words;
use super::{Rendered, Run};
use crate::engine::notebook::Contents;
use crate::engine::tables::{Loops, Review, Table};
use crate::engine::{Name, Tone};

/// The rest of a longer table is counted, and not set.
const MOST_ROWS: usize = 2_000;

/// With what it is about, and anything that is wrong with it.
pub fn table(title: &Name, table: &Table, contents: &Contents<'_>, width: usize) -> Rendered {
    let mut out = Rendered::default();
    if !table.about.is_empty() {
        let about = Words { contents: Some(contents), in_a_row: false }.with_links(
            table.about.as_str(),
            Tone::Story,
            &mut out,
        );
        out.paragraph(&about, width);
    }
    for fault in table.faults(title, contents, &mut Loops::default()) {
        out.paragraph(&[Run::new(Tone::Warn, &format!("! {fault}"))], width);
    }
    out.gap();
    let lines = rows(table, contents, width, &mut out);
    out.lines.extend(lines);
    out
}

pub(super) fn rows(
    table: &Table,
    contents: &Contents<'_>,
    width: usize,
    out: &mut Rendered,
) -> Vec<Vec<Run>> {
    if table.rows.is_empty() {
        return vec![vec![Run::new(Tone::Faint, "It has no rows yet.")]];
    }
    let words = Words { contents: Some(contents), in_a_row: true };
    let one = |tone, text: &str| vec![Run::new(tone, text)];
    let spent = table.spent();
    let chances = Review::of(table).map(|review| review.chances).unwrap_or_default();
    let columns = table.columns.iter().map(|column| words.plain(column.as_str(), Tone::Strong, out));
    let mut all: Vec<Cells> = vec![
        chain!([one(Tone::Strong, &table.dice().to_string()), one(Tone::Faint, "chance")], columns).collect(),
    ];
    for (at, row) in table.rows.iter().enumerate().take(MOST_ROWS) {
        let (tone, chance) = match chances.get(at) {
            _ if spent.contains(&row.on) => (Tone::Faint, " drawn".to_owned()),
            Some(chance) => (Tone::Plain, format!("{chance:>6.1}")),
            None => (Tone::Plain, String::new()),
        };
        let cells = row.cells.iter().map(|cell| words.with_secrets(cell.as_str(), tone, out));
        all.push(
            chain!([one(Tone::Accent, &row.on.to_string()), one(Tone::Faint, &chance)], cells).collect(),
        );
    }
    let more = table.rows.len().checked_sub(MOST_ROWS).filter(|more| *more > 0);
    chain(grid(&all, width), more.map(|more| one(Tone::Faint, &format!("and {more} more rows")))).collect()
}
