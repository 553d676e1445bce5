//! What an import did, in words.

use itertools::Itertools;

use super::limits::clipped;
use crate::dice::{Dice, Die};
use crate::engine::notebook::Contents;
use crate::engine::tables::Loops;
use crate::engine::text::{all_of, counted, some_of};
use crate::engine::{Name, Tone};

type Changes = [(Name, Change)];

/// Of the titles in one line, and of the lines of one kind.
const MOST_NAMED: usize = 40;
/// For the odds of all the tables that are looked over.
const MOST_WORK: f64 = 20e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    New,
    Updated,
    /// Updated, over an edit that was made here.
    Overwritten,
    Same,
}

#[derive(Debug, Default)]
pub struct Summary {
    pub pages: Vec<(Name, Change)>,
    pub tables: Vec<(Name, Change)>,
    pub characters: Vec<(Name, Change)>,
    /// Notes whose titles were taken.
    pub retitled: Vec<String>,
    pub remarks: Vec<String>,
    pub left_out: Vec<String>,
}

fn some_lines(tone: Tone, start: &str, all: &[String]) -> Vec<(Tone, String)> {
    let more = all
        .len()
        .checked_sub(MOST_NAMED)
        .filter(|more| *more > 0)
        .map(|more| format!("and {more} more like that."));
    let short = |line: &String| [clipped(line), if clipped(line) == line { "" } else { "…" }].concat();
    all.iter().take(MOST_NAMED).map(short).chain(more).map(|line| (tone, format!("{start}{line}"))).collect()
}

/// Roughly how many steps their odds take, or more.
fn work_for(dice: &Dice) -> f64 {
    let of = |(count, die): (u32, Die)| {
        f64::from(count).powi(2) * (f64::from(*die.faces().end()) - f64::from(*die.faces().start()) + 1.0)
    };
    dice.first_dice().into_iter().map(of).product()
}

impl Summary {
    fn kinds(&self) -> [(&Changes, &str, &str); 3] {
        [
            (&self.pages, "page", "pages"),
            (&self.tables, "table", "tables"),
            (&self.characters, "character", "characters"),
        ]
    }

    /// `contents` is the campaign afterwards.
    pub fn lines(&self, name: &str, contents: &Contents<'_>) -> Vec<(Tone, String)> {
        let counts = |changes: &[Change], word: &str| {
            let count =
                |all: &[(Name, Change)]| all.iter().filter(|(_, change)| changes.contains(change)).count();
            let counts = self
                .kinds()
                .into_iter()
                .filter(|(all, ..)| count(all) > 0)
                .map(|(all, one, many)| counted(count(all), one, many));
            Some(all_of(counts)).filter(|all| !all.is_empty()).map(|all| format!("{all} {word}"))
        };
        let counts = [
            counts(&[Change::New], "new"),
            counts(&[Change::Updated, Change::Overwritten], "updated"),
            counts(&[Change::Same], "unchanged"),
        ];
        let counts = Some(counts.into_iter().flatten().join("; ")).filter(|all| !all.is_empty());
        let mut lines =
            vec![(Tone::Accent, format!("From {name}: {}.", counts.as_deref().unwrap_or("nothing")))];
        let (tables, pages) = (&contents.common.prepared.tables, &contents.common.journal.pages);
        for (change, start, tone) in [
            (Change::New, "New", Tone::Plain),
            (Change::Updated, "Updated", Tone::Plain),
            (Change::Overwritten, "Edited here, and now replaced (`undo` keeps your edits),", Tone::Warn),
        ] {
            for (all, _, many) in self.kinds() {
                let named = |title: &Name| match tables.get(title).filter(|_| many == "tables") {
                    Some(table) => {
                        format!("{title} ({}, {})", table.dice(), counted(table.rows.len(), "row", "rows"))
                    }
                    None => title.to_string(),
                };
                let titles = some_of(
                    MOST_NAMED,
                    all.iter().filter(|(_, own)| *own == change).map(|(title, _)| named(title)).collect(),
                );
                lines.extend((!titles.is_empty()).then(|| (tone, format!("{start} {many}: {titles}."))));
            }
        }
        lines.extend((!self.retitled.is_empty()).then(|| {
            (
                Tone::Warn,
                format!("Their titles were taken, so {}.", some_of(MOST_NAMED, self.retitled.clone())),
            )
        }));
        lines.extend(some_lines(Tone::Plain, "", &self.remarks));
        let (mut loops, mut faults, mut has_secrets) = (Loops::default(), Vec::new(), false);
        let (mut work, mut passed_over) = (0.0, 0_usize);
        let changed = |all: &'_ [(Name, Change)]| {
            all.iter()
                .filter(|(_, change)| *change != Change::Same)
                .map(|(title, _)| title.clone())
                .collect_vec()
        };
        for (title, table) in
            changed(&self.tables).iter().filter_map(|title| Some((title, tables.get(title)?)))
        {
            has_secrets |= table.secret;
            if work > MOST_WORK {
                passed_over += 1;
                continue;
            }
            work += work_for(&table.dice());
            let found = table.faults(title, contents, &mut loops);
            faults.extend(found.into_iter().map(|fault| format!("{title}: {fault}")));
        }
        lines.extend(some_lines(Tone::Warn, "", &faults));
        lines.extend((passed_over > 0).then(|| {
            let tables = counted(passed_over, "table was", "tables were");
            (Tone::Warn, format!("{tables} not looked over for gaps, which would take too long."))
        }));
        lines.extend(some_lines(Tone::Bad, "Left out: ", &self.left_out));
        has_secrets |=
            changed(&self.pages).iter().any(|title| pages.get(title).is_some_and(|page| page.secret));
        lines.extend(has_secrets.then(|| {
            (Tone::Faint, "What is new or updated is the GM's alone until it is shown.".to_owned())
        }));
        lines
    }
}
