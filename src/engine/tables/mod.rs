//! Random tables: what they hold, how they are read, and drawing on them.

mod delimited;
mod draw;
mod grid;
mod markup;
mod review;
mod rows;
#[cfg(test)]
mod tests;
mod text;
mod totals;
mod written;

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use delimited::records;
pub use draw::{Asked, draw, filled};
pub use grid::{Grid, Head, Reading, is_roll_heading};
pub use markup::says_roll_again;
pub use review::{Loops, Review};
pub use text::TableText;
pub use totals::Totals;

use crate::dice::Dice;
use crate::engine::journal::Source;
use crate::engine::notebook::links::{self, Link};
use crate::engine::text::{counted, find, matching};
use crate::engine::{Done, Game, Name, Prose, Titled, recorded};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub on: Totals,
    /// One for each column. There is always a first.
    pub cells: Vec<Prose>,
}

recorded! {
    #[derive(Default)]
    #[serde(default)]
    pub struct Table {
        /// Without them, they follow from the rows.
        pub dice: Option<Dice>,
        pub about: Prose,
        pub columns: Vec<Prose>,
        /// Rows whose totals overlap are drawn together.
        pub rows: Arc<Vec<Row>>,
        pub secret: bool,
        /// No row is drawn twice.
        pub once: bool,
        pub drawn: Vec<Totals>,
        pub source: Option<Source>,
    }
}

impl Table {
    /// Of those that are typed or imported. A pack's plain list is bounded by the size of its file.
    pub const MOST_ROWS: usize = 50_000;
    pub const MOST_COLUMNS: usize = 100;

    pub fn dice(&self) -> Dice {
        self.dice.clone().unwrap_or_else(|| totals::dice_for(&self.rows))
    }

    /// The totals of the rows that are spent.
    pub fn spent(&self) -> HashSet<&Totals> {
        self.drawn.iter().filter(|_| self.once).collect()
    }

    /// "2d6, 11 rows, secret"
    pub fn label(&self) -> String {
        let dice = if self.rows.is_empty() && self.dice.is_none() {
            String::new()
        } else {
            format!("{}, ", self.dice())
        };
        let left = self.once.then(|| format!(", {} left", self.rows.len().saturating_sub(self.drawn.len())));
        let secret = if self.secret { ", secret" } else { "" };
        format!("{dice}{}{}{secret}", counted(self.rows.len(), "row", "rows"), left.unwrap_or_default())
    }

    /// The column that a typed word means.
    pub fn column(&self, typed: &str) -> Done<usize> {
        find(typed, "column", self.columns.iter().zip(0..))
    }

    /// Of its text and its dice, and not of what has been drawn or who may see it.
    pub fn sum(&self) -> u32 {
        let head = [self.dice().to_string(), self.about.to_string(), self.columns.iter().join("|")];
        crc32fast::hash(head.into_iter().chain(self.lines()).join("\n").as_bytes())
    }

    /// The same with some of its links changed, if any are.
    pub fn relinked(&self, change: &mut dyn FnMut(&Link<'_>) -> Option<String>) -> Option<Self> {
        let mut rows: Option<Vec<Row>> = None;
        for (at, row) in self.rows.iter().enumerate() {
            for (column, cell) in row.cells.iter().enumerate() {
                if let Some(text) = links::cell_rewritten(cell.as_str(), change) {
                    rows.get_or_insert_with(|| self.rows.to_vec())[at].cells[column] = text.as_str().into();
                }
            }
        }
        let mut table = Self { rows: Arc::new(rows?), ..self.clone() };
        let sum = table.sum();
        Source::follow(&mut table.source, self.sum(), sum);
        Some(table)
    }
}

/// Those that come with the game. They are read when first wanted, and never enter a save unless changed.
pub fn built_in<G: Game>() -> &'static Titled<Table> {
    G::commands().tables.get_or_init(|| text::read_built_in(G::ABOUT.tables))
}

/// A campaign's own tables stand in for built-in ones of the same title.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub own: &'a Titled<Table>,
    pub built_in: &'a Titled<Table>,
}

impl<'a> Tables<'a> {
    /// By its whole title, in any case.
    pub fn get(self, title: &str) -> Option<(&'a Name, &'a Table)> {
        self.own.titled(title).or_else(|| self.built_in.titled(title))
    }

    pub fn is_built_in(self, title: &Name) -> bool {
        self.own.get(title).is_none()
    }

    pub fn all(self) -> Vec<(&'a Name, &'a Table)> {
        let built_in = self.built_in.iter().filter(|(title, _)| self.own.title(title.as_str()).is_none());
        self.own.by_title().chain(built_in).collect()
    }

    pub fn count(self) -> usize {
        self.own.len()
            + self.built_in.iter().filter(|(title, _)| self.own.title(title.as_str()).is_none()).count()
    }

    /// A word that one of the campaign's own could mean is never taken for a built-in one.
    pub fn find(self, typed: &str) -> Done<(&'a Name, &'a Table)> {
        if let Some(own) = self.own.titled(typed) {
            return Ok(own);
        }
        let mut all = self.all();
        if !matching(typed, self.own.iter()).is_empty() {
            all.retain(|(title, _)| !self.is_built_in(title));
        }
        find(typed, "table", all.into_iter().map(|(title, table)| (title, (title, table))))
    }

    pub fn label(self, title: &Name, table: &Table) -> String {
        format!("{}{}", table.label(), if self.is_built_in(title) { ", built in" } else { "" })
    }
}
