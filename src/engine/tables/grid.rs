//! From rows of cells, as a book, a spreadsheet or a note has them, to a table.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::{Row, Table, Totals};
use crate::dice::Dice;
use crate::engine::notebook::markdown::{as_dice, dice_in};
use crate::engine::notebook::secrets;
use crate::engine::text::{counted, some_of};
use crate::engine::{Done, Prose, Value, refuse};

/// A heading that says nothing of what a table is about.
fn is_general(name: &str) -> bool {
    ["", "result", "results", "effect", "outcome", "description", "text", "entry", "value"]
        .contains(&&*name.to_lowercase())
}

#[derive(Clone, Debug, Default)]
pub struct Grid(pub Vec<Vec<String>>);

/// Whether a grid's first row names its columns.
#[derive(Clone, Copy)]
pub enum Head {
    Sure,
    Unless(fn(&[String]) -> bool),
}

#[derive(Debug, Default)]
pub struct Reading {
    pub table: Table,
    /// It is plainly meant to be rolled on.
    pub is_rolled: bool,
    /// The first column's heading, if that says what the table is about.
    pub subject: Option<String>,
    /// What was mended or left out, in sentences.
    pub remarks: Vec<String>,
    /// Footnotes and subheadings, which stood among the rows.
    pub other_lines: Vec<String>,
}

/// What stands over the column of rolls.
#[derive(Clone, Default)]
struct RollHeading {
    dice: Option<Dice>,
    /// For `1d6;1d6`: how much the first die's face counts.
    tens: Option<i64>,
}

fn roll_heading(cell: &str) -> Option<RollHeading> {
    const NAMES: [&str; 6] = ["roll", "rolls", "rolled", "die", "dice", "range"];
    const OTHERS: [&str; 5] = ["result", "total", "a", "on", "#"];
    let lower = cell.trim().to_lowercase();
    let formula = lower.strip_prefix("dice:").unwrap_or(&lower).trim();
    if let Some((first, second)) =
        formula.split_once(';').and_then(|(first, second)| as_dice(first).zip(as_dice(second)))
    {
        let (count, die) = second.plain()?;
        let tens = if i64::from(count) * i64::from(*die.faces().end()) < 10 { 10 } else { 100 };
        return Some(RollHeading {
            dice: format!("({first})*{tens}+({second})").parse().ok(),
            tens: Some(tens),
        });
    } else if let Some(dice) = as_dice(&formula.replace("d00", "d100")) {
        return Some(RollHeading { dice: Some(dice), tens: None });
    }
    let dice = dice_in(formula).into_iter().next();
    let rest = dice
        .clone()
        .map_or(formula.to_owned(), |dice| [&formula[..dice.start], " ", &formula[dice.end..]].concat());
    let words = rest.split([' ', '(', ')', ':', '.']).filter(|word| !word.is_empty()).collect_vec();
    let is_it = words.iter().all(|word| NAMES.contains(word) || OTHERS.contains(word))
        && (dice.is_some() || words.iter().any(|word| NAMES.contains(word)));
    is_it.then(|| RollHeading { dice: dice.and_then(|dice| as_dice(&formula[dice])), tens: None })
}

pub fn is_roll_heading(cell: &str) -> bool {
    roll_heading(cell).is_some()
}

pub(super) fn dice_in_heading(cell: &str) -> Option<Dice> {
    roll_heading(cell)?.dice
}

/// A spreadsheet takes `1-5` for a date, and saves `5-Jan` or `1/5/2026`.
fn from_date(cell: &str) -> Option<Totals> {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let lower = cell.to_lowercase();
    let parts = lower.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty()).collect_vec();
    let month =
        |part: &str| (1..).zip(MONTHS).find(|(_, month)| part.starts_with(month)).map(|(number, _)| number);
    let is_year = |part: &&str| part.len() == 4 && part.starts_with("20");
    (parts.iter().any(|part| month(part).is_some() || is_year(part))).then_some(())?;
    let (one, other) = parts
        .into_iter()
        .filter(|part| !is_year(part))
        .map(|part| month(part).or(part.parse().ok()))
        .collect_tuple()?;
    Totals::between(one?.min(other?), one?.max(other?))
}

impl RollHeading {
    fn totals(&self, cell: &str) -> Option<Totals> {
        let (Some(tens), Some((first, second))) = (self.tens, cell.split_once(';')) else {
            return Totals::read(cell).ok();
        };
        let (first, second) = (Totals::read(first).ok()?, Totals::read(second).ok()?);
        let faces = (first.low()..=first.high()).take(20).filter(|face| first.contains(*face));
        Totals::of(faces.map(|face| (face * tens + second.low(), face * tens + second.high())).collect())
            .filter(|totals| Totals::read(&totals.to_string()).is_ok())
    }
}

fn check_size(rows: usize, columns: usize) -> Done {
    if rows > Table::MOST_ROWS || columns > Table::MOST_COLUMNS {
        refuse!("A table holds at most {} rows and {} columns.", Table::MOST_ROWS, Table::MOST_COLUMNS);
    }
    Ok(())
}

fn cell(row: &[String], at: usize) -> &str {
    row.get(at).map_or("", |cell| cell.trim())
}

/// Whether each starts where the one before it ends.
pub(super) fn runs_on(all: &[Option<Totals>]) -> bool {
    all.first().and_then(Option::as_ref).is_some_and(|first| first.low() <= 11 || first.low() == 111)
        && all
            .windows(2)
            .all(|pair| pair[1].as_ref().zip(pair[0].as_ref()).is_some_and(|(next, last)| next.follows(last)))
}

impl Grid {
    /// Without empty rows and columns.
    pub fn tidied(mut self) -> Self {
        self.0.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
        let mut is_used = vec![false; self.0.iter().map(Vec::len).max().unwrap_or(0)];
        for row in &self.0 {
            row.iter().zip(&mut is_used).for_each(|(cell, is_used)| *is_used |= !cell.trim().is_empty());
        }
        for row in &mut self.0 {
            let mut is_used = is_used.iter();
            row.retain(|_| is_used.next() == Some(&true));
        }
        self
    }

    /// Books set a long table in two halves, or two tables, side by side.
    pub fn apart(self) -> Vec<Self> {
        let Some(head) = self.0.first().filter(|head| head.len() <= 10 * Table::MOST_COLUMNS) else {
            return vec![self];
        };
        let starts = head.iter().positions(|cell| is_roll_heading(cell)).collect_vec();
        let has_rolls = |at: &usize| self.0.get(1).is_some_and(|row| Totals::read(cell(row, *at)).is_ok());
        if starts.len() < 2
            || starts[0] != 0
            || !starts.iter().all(has_rolls)
            || starts.windows(2).any(|pair| pair[1] - pair[0] < 2)
        {
            return vec![self];
        }
        let part = |(from, to): (usize, usize)| {
            self.0.iter().map(|row| row.iter().take(to).skip(from).cloned().collect()).collect()
        };
        let mut parts: Vec<Self> = Vec::new();
        for part in
            starts.iter().copied().chain([usize::MAX]).tuple_windows().map(part).map(Self).map(Self::tidied)
        {
            let totals = |row: Option<&Vec<String>>| Totals::read(cell(row?, 0)).ok();
            let goes_on = |last: &&mut Self| {
                totals(part.0.get(1))
                    .zip(totals(last.0.last()))
                    .is_some_and(|(next, last)| next.follows(&last))
            };
            match parts.last_mut().filter(goes_on) {
                Some(last) => last.0.extend(part.0.into_iter().skip(1)),
                None => parts.push(part),
            }
        }
        parts
    }

    /// Puts the column of rolls first, and makes one of two columns such as `min` and `max`.
    fn bring_rolls_forward(&mut self) {
        let Some(head) = self.0.first() else { return };
        let called =
            |names: [&str; 3]| head.iter().position(|cell| names.contains(&&*cell.trim().to_lowercase()));
        let has_rolls = |at: &usize| self.0.get(1).is_some_and(|row| Totals::read(cell(row, *at)).is_ok());
        let ends = called(["min", "from", "low"])
            .filter(has_rolls)
            .zip(called(["max", "to", "high"]).filter(has_rolls));
        let rolls = head.iter().position(|cell| is_roll_heading(cell)).filter(has_rolls);
        let Some((low, high)) = rolls.map(|at| (at, at)).or(ends) else { return };
        for (number, row) in self.0.iter_mut().enumerate() {
            let joined = match number {
                _ if low == high => cell(row, low).to_owned(),
                0 => "roll".to_owned(),
                _ => format!("{} to {}", cell(row, low), cell(row, high)),
            };
            let rest =
                std::mem::take(row).into_iter().enumerate().filter(|(at, _)| *at != low && *at != high);
            *row = [joined].into_iter().chain(rest.map(|(_, cell)| cell)).collect();
        }
    }

    pub fn read(mut self, head: Head) -> Done<Reading> {
        // One row may turn out to be the heading, and one column the rolls.
        let widest = self.0.iter().map(Vec::len).max().unwrap_or(0);
        check_size(self.0.len().saturating_sub(1), widest.saturating_sub(1))?;
        let has_head = self.0.first().is_some_and(|first| match head {
            Head::Sure => true,
            Head::Unless(is_a_row) => is_roll_heading(cell(first, 0)) || !is_a_row(first),
        });
        let mut names = Vec::new();
        if has_head {
            self.bring_rolls_forward();
            names = self.0.remove(0);
            self.0.retain(|row| *row != names || row.len() == 1);
        }
        let mut reading = Reading::default();
        let heading = roll_heading(cell(&names, 0));
        let totals = self.totals(heading.as_ref(), cell(&names, 0), &mut reading);
        names.drain(..usize::from(totals.is_some()).min(names.len()));
        let mut rows = self.rows(totals, &mut reading);
        check_size(rows.len(), rows.iter().map(|row| row.cells.len()).max().unwrap_or(0))?;
        hide_secret_columns(&names, &mut rows);
        if let Some(name) =
            names.iter().find(|name| ["weight", "chance", "frequency"].contains(&&*name.to_lowercase()))
        {
            reading.remarks.push(format!("Its column {name} is only text: the chances come from ranges."));
        }
        reading.subject = names
            .first()
            .map(|name| name.trim().to_owned())
            .filter(|name| !is_general(name) && !is_roll_heading(name));
        reading.table.dice = heading.and_then(|heading| heading.dice).filter(|_| reading.is_rolled);
        reading.table.set_columns(names.iter().map(|name| name.as_str().into()).collect());
        reading.remarks.extend(renumbered(&mut rows, &mut reading.table));
        reading.table.set_rows(rows);
        Ok(reading)
    }

    /// Each row's totals, if the first column holds them.
    fn totals(
        &self,
        heading: Option<&RollHeading>,
        name: &str,
        reading: &mut Reading,
    ) -> Option<Vec<Option<Totals>>> {
        let (plain, mut dates) = (RollHeading::default(), 0);
        let read = |row: &Vec<String>| {
            heading
                .unwrap_or(&plain)
                .totals(cell(row, 0))
                .or_else(|| from_date(cell(row, 0)).inspect(|_| dates += 1))
        };
        let all = self.0.iter().map(read).collect_vec();
        let (found, is_unnamed) =
            (all.iter().flatten().collect_vec(), ["", "#", "no", "no."].contains(&&*name.to_lowercase()));
        let has_a_range = found.iter().any(|totals| !totals.is_one());
        // Under another name, such as "Level", numbers are rolls only if they can be nothing else.
        let are_rolls = match heading.is_some() || is_unnamed {
            true => found.len() * 2 > all.len(),
            false => runs_on(&all) && (has_a_range || found.first().is_some_and(|first| first.low() == 1)),
        };
        (are_rolls && self.0.iter().any(|row| row.len() > 1)).then_some(())?;
        let fits_a_die =
            [4, 6, 8, 10, 12, 20, 36, 100].contains(&all.len()) && self.0.iter().all(|row| row.len() <= 2);
        reading.is_rolled = heading.is_some() || is_unnamed && (has_a_range || fits_a_die);
        reading.remarks.extend((dates > 0).then(|| {
            format!(
                "A spreadsheet had made dates of {}, now read as meant.",
                counted(dates, "range", "ranges")
            )
        }));
        Some(all)
    }

    fn rows(&self, totals: Option<Vec<Option<Totals>>>, reading: &mut Reading) -> Vec<Row> {
        let skipped = usize::from(totals.is_some());
        let totals = totals
            .unwrap_or_else(|| (1..).take(self.0.len()).map(|number| Some(Totals::one(number))).collect());
        let mut rows: Vec<(Totals, Vec<String>)> = Vec::new();
        for (row, totals) in self.0.iter().zip(totals) {
            let cells = row.get(skipped..).unwrap_or_default();
            match (totals, rows.last_mut()) {
                (Some(on), _) => rows.push((on, cells.to_vec())),
                // A row that is too long for its line goes on under it.
                (None, Some((_, last))) if cell(row, 0).is_empty() => {
                    last.resize(last.len().max(cells.len()), String::new());
                    last.iter_mut()
                        .zip(cells)
                        .filter(|(_, more)| !more.is_empty())
                        .for_each(|(cell, more)| cell.extend([" ", more]));
                }
                (None, _) => reading.other_lines.push(row.join(" ").trim().to_owned()),
            }
        }
        let others = reading
            .other_lines
            .iter()
            .map(|line| format!("\"{}\"", line.chars().take(40).join("")))
            .collect_vec();
        reading.remarks.extend(
            (!others.is_empty()).then(|| format!("With no range, {} cannot be drawn.", some_of(5, others))),
        );
        let text = |cell: &String| Prose::from(&*cell.replace(['\n', '\r', '\t'], " "));
        rows.into_iter().map(|(on, cells)| Row { on, cells: cells.iter().map(text).collect() }).collect()
    }
}

/// A column headed "Secret" or "GM notes" stays the GM's when the table is drawn on in the open.
fn hide_secret_columns(names: &[String], rows: &mut [Row]) {
    let is_secret = |name: &String| {
        name.to_lowercase()
            .split(|letter: char| !letter.is_alphabetic())
            .next()
            .is_some_and(|word| ["gm", "dm", "secret", "secrets"].contains(&word))
    };
    for at in names.iter().positions(is_secret).filter(|_| names.len() > 1) {
        let cells = rows.iter_mut().filter_map(|row| row.cells.get_mut(at)).filter(|cell| !cell.is_empty());
        cells.for_each(|cell| *cell = secrets::marked(cell.as_str()).as_str().into());
    }
}

/// A number that stands twice in a list of single numbers is a slip of the pen.
fn renumbered(rows: &mut [Row], table: &mut Table) -> Option<String> {
    let is_one_die = table.dice.as_ref().is_none_or(|dice| matches!(dice.plain(), Some((1, _))));
    let twice = rows.iter().map(|row| row.on.low()).duplicates().take(8).join(", ");
    (is_one_die && !twice.is_empty() && rows.iter().all(|row| row.on.is_one())).then_some(())?;
    (1..).zip(rows.iter_mut()).for_each(|(number, row)| row.on = Totals::one(number));
    table.dice = None;
    Some(format!("Its numbers repeat ({twice}), so its {} rows are numbered again in order.", rows.len()))
}

impl Table {
    pub fn set_columns(&mut self, columns: Vec<Prose>) {
        let says_nothing = matches!(columns.as_slice(), [only] if ["result", "results"].contains(&&*only.as_str().to_lowercase()));
        self.columns = if says_nothing || columns.iter().all(Prose::is_empty) { Vec::new() } else { columns };
    }

    /// Each gets a cell for every column, as far as it has any text. The `0` of a d10 or a d100 is its top face.
    pub fn set_rows(&mut self, mut rows: Vec<Row>) {
        let top = [10, 100].into_iter().find(|top| self.dice == Some(Dice::of(1, *top))).map(i64::from);
        let top = top.filter(|top| !rows.iter().any(|row| row.on.contains(*top)));
        for row in &mut rows {
            while row.cells.pop_if(|last| last.is_empty()).is_some() {}
            row.cells.resize(row.cells.len().max(self.columns.len().min(2)).max(1), Prose::default());
            if let Some(top) = top.filter(|_| row.on.low() == 0) {
                let ranges = [(1, row.on.high()), (top, top)].into_iter().filter(|(low, high)| low <= high);
                row.on = Totals::of(ranges.collect()).unwrap_or(Totals::one(top));
            }
        }
        let all: HashSet<&Totals> = rows.iter().map(|row| &row.on).collect();
        self.drawn.retain(|drawn| all.contains(drawn));
        self.rows = Arc::new(rows);
    }
}
