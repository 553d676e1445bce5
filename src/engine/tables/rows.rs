//! Rows as people type and paste them, one to a line.

use itertools::Itertools;

use super::grid::{dice_in_heading, runs_on};
use super::{Grid, Head, Row, Table, Totals, is_roll_heading, records};
use crate::engine::notebook::markdown::{block_id, cell_text, cells_of, is_table_rule, split_at_pipes};
use crate::engine::{Done, Prose, Value, refuse};

impl Table {
    /// A row's text, split at its bars if there are several columns.
    pub fn cells(&self, text: &str) -> Vec<Prose> {
        match self.columns.len() {
            0 | 1 => vec![text.into()],
            _ => split_at_pipes(text)
                .into_iter()
                .map(|cell| cell.replace("\\|", "|").as_str().into())
                .collect(),
        }
    }

    /// The lines that [`Self::take_lines`] reads back as these rows.
    pub fn lines(&self) -> Vec<String> {
        let is_split = self.columns.len() > 1;
        let written = |cell: &Prose| {
            if is_split { split_at_pipes(cell.as_str()).join("\\|") } else { cell.to_string() }
        };
        let line = |row: &Row| {
            format!("{}: {}", row.on, row.cells.iter().map(written).join(" | "))
                .replace(['\n', '\r', '\t'], " ")
        };
        self.rows.iter().map(line).collect()
    }

    /// Takes these in place of its rows: lines with or without ranges, a pipe table, or cells from a
    /// spreadsheet. A heading among them gives its dice and its columns. Says what it mended.
    pub fn take_lines(&mut self, text: &str) -> Done<Vec<String>> {
        let lines = text
            .lines()
            .filter(|line| !line.trim().is_empty() && !is_table_rule(line) && block_id(line).is_none())
            .collect_vec();
        if lines.len() > Self::MOST_ROWS {
            refuse!("A table holds at most {} rows.", Self::MOST_ROWS);
        }
        let by_tabs =
            if text.contains('\t') { records(text, b'\t', Self::MOST_ROWS + 1) } else { Vec::new() };
        let cells = if !lines.is_empty() && lines.iter().all(|line| line.trim_start().starts_with('|')) {
            lines.iter().map(|line| cells_of(line).into_iter().map(cell_text).collect()).collect()
        } else if !by_tabs.is_empty() && by_tabs.iter().all(|row| row.len() > 1 || row.concat().is_empty()) {
            by_tabs
        } else {
            return Ok(self.take_typed(&lines));
        };
        let head = match text.lines().any(is_table_rule) {
            true => Head::Sure,
            false => Head::Unless(|first| first.first().is_some_and(|cell| Totals::read(cell).is_ok())),
        };
        let read = Grid(cells).tidied().read(head)?;
        self.dice = read.table.dice.or(self.dice.take());
        if !read.table.columns.is_empty() {
            self.columns = read.table.columns;
        }
        self.set_rows(read.table.rows.to_vec());
        Ok(read.remarks)
    }

    fn take_typed(&mut self, mut lines: &[&str]) -> Vec<String> {
        // "d6 Weather" over numbered rows is a heading, and "d6 wolves" over others is a row.
        if let [first, rest @ ..] = lines {
            let (word, names) = first.trim().split_once([' ', '\t', '|']).unwrap_or((first.trim(), ""));
            if is_roll_heading(word)
                && (names.is_empty() || rest.first().is_some_and(|next| Totals::leading(next).is_some()))
            {
                self.dice = dice_in_heading(word).or(self.dice.take());
                if names.trim_start_matches([' ', '|']).contains('|') {
                    self.set_columns(cells_of(names).into_iter().map(Prose::from).collect());
                }
                lines = rest;
            }
        }
        let leading = lines.iter().map(|line| Totals::leading(line)).collect_vec();
        let has_ranges = leading.first().is_some_and(Option::is_some) && looks_numbered(lines, &leading);
        let (mut rows, mut remarks): (Vec<Row>, _) = (Vec::new(), Vec::new());
        let top = self.dice.as_ref().and_then(|dice| dice.odds().ok()).map(|odds| odds.max());
        for (at, line) in lines.iter().enumerate() {
            // Text from a printed page breaks its lines, even before a number. The next row's number shows it.
            let goes_on = has_ranges
                && !is_punctuated(line)
                && rows.last().is_some_and(|last| {
                    let follows = |it: &Option<(Totals, &str)>| {
                        it.as_ref().is_some_and(|(totals, _)| totals.follows(&last.on))
                    };
                    let is_far = leading[at]
                        .as_ref()
                        .is_none_or(|(totals, _)| !totals.overlaps(&last.on) && totals.is_one());
                    let is_full = leading[at].is_none() && top == Some(last.on.high());
                    !follows(&leading[at])
                        && is_far
                        && (is_full || leading[at + 1..].iter().take(6).any(follows))
                });
            match (leading[at].clone().filter(|_| has_ranges), rows.last_mut()) {
                (_, Some(last)) if goes_on => {
                    if let Some(cell) = last.cells.last_mut() {
                        let start = cell
                            .as_str()
                            .strip_suffix('-')
                            .filter(|start| start.ends_with(char::is_alphabetic));
                        *cell =
                            (start.map_or(format!("{cell} "), str::to_owned) + line.trim()).as_str().into();
                    }
                    remarks.push(format!(
                        "The line \"{}\" goes on the end of row {}.",
                        line.trim().chars().take(20).join(""),
                        last.on
                    ));
                }
                (Some((on, text)), _) => rows.push(Row { on, cells: self.cells(&text.replace('\t', " | ")) }),
                (None, last) => {
                    let on = Totals::between(
                        last.as_ref().map_or(0, |last| last.on.high()) + 1,
                        last.map_or(0, |last| last.on.high()) + 1,
                    );
                    let text = line
                        .trim()
                        .strip_prefix(['-', '*', '•'])
                        .filter(|text| text.starts_with(' '))
                        .unwrap_or(line);
                    rows.extend(on.map(|on| Row { on, cells: self.cells(text) }));
                }
            }
        }
        self.set_rows(rows);
        remarks
    }

    /// A pack's plain list. Its rows keep their text, unless they clearly start with ranges.
    pub fn of_list(list: &[Prose]) -> Self {
        let lines = list.iter().map(Prose::as_str).collect_vec();
        let leading: Vec<_> = lines.iter().map_while(|line| Totals::leading(line)).map(Some).collect();
        let totals = leading.iter().flatten().map(|(totals, _)| Some(totals.clone())).collect_vec();
        let is_ranged = leading.len() == list.len()
            && runs_on(&totals)
            && leading.iter().flatten().all(|(_, text)| !text.is_empty())
            && (totals.iter().flatten().any(|totals| !totals.is_one())
                || lines.iter().all(|line| is_punctuated(line)));
        let rows = match is_ranged {
            true => leading
                .into_iter()
                .flatten()
                .map(|(on, text)| Row { on, cells: vec![text.into()] })
                .collect_vec(),
            false => (1..)
                .zip(list)
                .map(|(number, text)| Row { on: Totals::one(number), cells: vec![text.clone()] })
                .collect(),
        };
        Self { rows: rows.into(), ..Self::default() }
    }

    /// A list that [`Self::of_list`] reads as this, for a table that came from one.
    pub fn as_list(&self) -> Vec<Prose> {
        let texts = self.rows.iter().filter_map(|row| row.cells.first().cloned()).collect_vec();
        if Self::of_list(&texts).rows == self.rows {
            texts
        } else {
            self.lines().iter().map(|line| line.as_str().into()).collect()
        }
    }
}

/// "3. Rats", and not "3 rats".
fn is_punctuated(line: &str) -> bool {
    line.split_whitespace()
        .next()
        .is_some_and(|word| word.ends_with(['.', ':', ')']) && Totals::read(word).is_ok())
}

/// "10 arrows" over "3 rats" are rows that start with numbers, and not numbered rows.
fn looks_numbered(lines: &[&str], leading: &[Option<(Totals, &str)>]) -> bool {
    let lows = leading.iter().flatten().map(|(totals, _)| totals.low()).collect_vec();
    let rises = lows.windows(2).filter(|pair| pair[1] < pair[0]).count() * 3 < lows.len()
        && lows.first().is_some_and(|first| *first <= 5 || [11, 111].contains(first));
    let is_plainly_so = lines.first().is_some_and(|line| is_punctuated(line))
        || leading.iter().flatten().next().is_some_and(|it| !it.0.is_one());
    is_plainly_so || rises && lows.len() * 2 >= lines.len()
}
