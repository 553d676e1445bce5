//! Breaking runs of text into lines and columns.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::Spot;
use crate::engine::text::printable;
use crate::engine::{Rich, Tone};

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub tone: Tone,
    pub text: String,
    /// Which of the page's spots it belongs to.
    pub spot: Option<usize>,
}

impl Run {
    pub fn new(tone: Tone, text: &str) -> Self {
        Self { tone, text: printable(text).into_owned(), spot: None }
    }
}

#[derive(Debug, Default)]
pub struct Rendered {
    pub lines: Vec<Vec<Run>>,
    pub spots: Vec<Spot>,
    /// Each with its line.
    pub headings: Vec<(String, usize)>,
}

impl Rendered {
    /// `chosen` is the spot to pick out.
    pub fn rich(&self, line: usize, chosen: Option<usize>) -> Rich {
        self.lines.get(line).into_iter().flatten().fold(Rich::new(), |all, run| {
            all.toned(
                if run.spot.is_some() && run.spot == chosen { Tone::Chosen } else { run.tone },
                &run.text,
            )
        })
    }

    pub fn line_of(&self, spot: usize) -> Option<usize> {
        self.lines.iter().position(|line| line.iter().any(|run| run.spot == Some(spot)))
    }

    pub fn spot(&mut self, tone: Tone, text: &str, spot: Spot) -> Run {
        self.spots.push(spot);
        Run { spot: Some(self.spots.len() - 1), ..Run::new(tone, text) }
    }

    /// One empty line, however often it is asked for.
    pub fn gap(&mut self) {
        self.lines.extend(self.lines.last().is_some_and(|last| !last.is_empty()).then(Vec::new));
    }

    pub fn paragraph(&mut self, runs: &[Run], width: usize) {
        self.lines.extend(wrapped(runs, width));
    }
}

pub fn width_of(runs: &[Run]) -> usize {
    runs.iter().map(|run| run.text.width()).sum()
}

pub fn wrapped(runs: &[Run], width: usize) -> Vec<Vec<Run>> {
    if width_of(runs) <= width {
        return vec![runs.to_vec()];
    }
    let text = runs.iter().map(|run| run.text.as_str()).join("");
    let options = textwrap::Options::new(width.max(1))
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    // The place reached in the text, the run that holds it, and where that run starts.
    let (mut end, mut rest, mut run_start) = (0, runs, 0);
    let line = |line: std::borrow::Cow<'_, str>| {
        let start = end + text[end..].find(&*line).unwrap_or(0);
        end = text.len().min(start + line.len());
        let mut parts = Vec::new();
        while let [run, later @ ..] = rest {
            let within = |at: usize| at.saturating_sub(run_start).min(run.text.len());
            let piece = run.text.get(within(start)..within(end)).filter(|piece| !piece.is_empty());
            parts.extend(piece.map(|piece| Run { text: piece.to_owned(), tone: run.tone, spot: run.spot }));
            if run_start + run.text.len() > end {
                break;
            }
            (rest, run_start) = (later, run_start + run.text.len());
        }
        parts
    };
    textwrap::wrap(&text, options).into_iter().map(line).collect()
}

pub type Cells = Vec<Vec<Run>>;

/// Rows of cells, with a rule under the first. The widest columns give way. If they cannot all fit,
/// each row becomes a paragraph that names its columns.
pub fn grid(rows: &[Cells], width: usize) -> Vec<Vec<Run>> {
    const GAP: usize = 2;
    const NARROWEST: usize = 12;
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let natural = |at| {
        rows.iter().filter_map(|row| row.get(at)).map(|cell: &Vec<Run>| width_of(cell)).max().unwrap_or(0)
    };
    let natural = (0..count).map(natural).collect_vec();
    let total =
        |most: usize| natural.iter().map(|own| most.min(*own) + GAP).sum::<usize>().saturating_sub(GAP);
    let Some(most) = (NARROWEST..=width).rev().find(|most| total(*most) <= width) else {
        return listed(rows, width);
    };
    let mut lines = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        let cells = row.iter().map(|cell| wrapped(cell, most)).collect_vec();
        for at in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let mut line = Vec::new();
            for (cell, own) in cells.iter().zip(&natural) {
                let part = cell.get(at).map_or(&[][..], Vec::as_slice);
                line.extend_from_slice(part);
                line.push(Run::new(
                    Tone::Plain,
                    &" ".repeat((most.min(*own) + GAP).saturating_sub(width_of(part))),
                ));
            }
            line.pop();
            lines.push(line);
        }
        lines.extend((number == 0).then(|| vec![Run::new(Tone::Faint, &"─".repeat(total(most)))]));
    }
    lines
}

fn listed(rows: &[Cells], width: usize) -> Vec<Vec<Run>> {
    let Some((head, rows)) = rows.split_first() else { return Vec::new() };
    let mut lines = Vec::new();
    for row in rows {
        let mut runs = Vec::new();
        for (at, cell) in row.iter().enumerate().filter(|(_, cell)| width_of(cell) > 0) {
            let name = head.get(at).into_iter().flatten().map(|run| run.text.as_str()).join("");
            runs.push(Run::new(Tone::Faint, &format!("{}{name} ", if runs.is_empty() { "" } else { " · " })));
            runs.extend_from_slice(cell);
        }
        for (at, line) in wrapped(&runs, width.saturating_sub(2)).into_iter().enumerate() {
            lines.push([vec![Run::new(Tone::Plain, if at == 0 { "" } else { "  " })], line].concat());
        }
    }
    lines
}
