//! A table in Markdown, as Obsidian and its Dice Roller read one.

use itertools::{Itertools, chain};

use super::{Row, Table};
use crate::engine::Prose;
use crate::engine::notebook::Contents;
use crate::engine::notebook::links::{self, Link};
use crate::engine::notebook::markdown::{escaped, escaped_as_it_is};

impl Table {
    /// `link` gives the Markdown for each `[[...]]` of a row. All else stays text.
    pub fn as_markdown(&self, link: &mut dyn FnMut(&Link<'_>) -> String) -> String {
        let width =
            self.rows.iter().map(|row| row.cells.len()).chain([self.columns.len(), 1]).max().unwrap_or(1);
        let line = |first: String, cells: Vec<String>| {
            format!("| {} |", chain([first], cells).pad_using(width + 1, |_| String::new()).join(" | "))
        };
        let names = if self.columns.is_empty() {
            vec!["Result".to_owned()]
        } else {
            self.columns.iter().map(escaped).collect()
        };
        let mut cell = |cell: &Prose| {
            let (text, mut written, mut from) = (cell.as_str(), String::new(), 0);
            for found in links::all(text) {
                written += &escaped_as_it_is(&text[from..found.span.start]);
                written += &link(&found).replace("\\|", "|").replace('|', "\\|");
                from = found.span.end;
            }
            // A secret stays one in Obsidian.
            (written + &escaped_as_it_is(&text[from..])).replace("%\\%", "%%")
        };
        let rows = self
            .rows
            .iter()
            .map(|row| line(escaped(&row.on).replace("\\-", "-"), row.cells.iter().map(&mut cell).collect()));
        let head = line(format!("dice: {}", self.dice().to_string().replace('*', "\\*")), names);
        chain([head, "| --- ".repeat(width + 1) + "|"], rows).join("\n")
    }

    /// Without its secrets, or anything that a link would give away.
    pub fn for_players(&self, contents: &Contents<'_>) -> Self {
        let open = |text: &Prose| contents.cell_for_players(text.as_str()).as_str().into();
        let rows = self
            .rows
            .iter()
            .map(|row| Row { on: row.on.clone(), cells: row.cells.iter().map(open).collect() });
        Self {
            about: open(&self.about),
            columns: self.columns.iter().map(open).collect(),
            rows: rows.collect_vec().into(),
            // A secret draw marks its row too.
            drawn: Vec::new(),
            source: None,
            ..self.clone()
        }
    }
}
