//! A solo run's route, from the top down.

use std::collections::BTreeSet;

use ratatui::layout::{Margin, Rect};

use crate::engine::solo::{RowView, RunView, StopAt, StopMark};
use crate::engine::{Rich, Tone};
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, overflow, packed};

/// The columns kept for the name of a stage.
const NAME: usize = 12;

/// The route as it is drawn in one pane.
struct Drawing<'a> {
    rows: &'a [RowView],
    /// The columns from one stop to the next, of which there are at most four.
    gap: usize,
    /// The rows of a way between two stops.
    steps: usize,
    aimed_at: Option<StopAt>,
    /// The stops that can still be reached by way of that one.
    open: BTreeSet<StopAt>,
}

fn reached_from(rows: &[RowView], from: StopAt) -> BTreeSet<StopAt> {
    let (mut open, mut waiting) = (BTreeSet::new(), vec![from]);
    while let Some((depth, at)) = waiting.pop() {
        let stop = rows.get(depth).and_then(|row| row.stops.get(at)).filter(|_| open.insert((depth, at)));
        waiting.extend(stop.into_iter().flat_map(|stop| &stop.next).map(|next| (depth + 1, *next)));
    }
    open
}

impl Drawing<'_> {
    fn width(&self) -> usize {
        3 * self.gap + 3
    }

    fn column(&self, (depth, at): StopAt) -> usize {
        (self.width() / 2 + self.gap * at)
            .saturating_sub(self.gap / 2 * self.rows[depth].stops.len().saturating_sub(1))
    }

    fn is_open(&self, stop: StopAt) -> bool {
        self.aimed_at.is_none() || self.open.contains(&stop)
    }

    fn line(&self, signs: impl Iterator<Item = (usize, Tone, char)>) -> Rich {
        let mut line = vec![(Tone::Plain, ' '); self.width()];
        for (column, tone, sign) in signs {
            line.get_mut(column).into_iter().for_each(|cell| *cell = (tone, sign));
        }
        line.into_iter().fold(Rich::new(), |line, (tone, sign)| line.toned(tone, sign))
    }

    /// Those that the highlighted way would give up lose their brackets and their colour.
    fn stops(&self, depth: usize) -> Rich {
        self.line(self.rows[depth].stops.iter().enumerate().flat_map(|(at, stop)| {
            let (tone, sign) = (stop.kind.tone(), stop.kind.sign());
            let (sides, [left, right], tone, sign) = match stop.mark {
                _ if self.aimed_at == Some((depth, at)) => (Tone::Chosen, ['▶', ' '], Tone::Chosen, sign),
                StopMark::Here => (Tone::Accent, ['[', ']'], Tone::Strong, sign),
                StopMark::Passed => (Tone::Plain, [' ', ' '], Tone::Accent, '●'),
                StopMark::Ahead if self.is_open((depth, at)) => (tone, ['(', ')'], tone, sign),
                StopMark::Ahead => (Tone::Plain, [' ', ' '], Tone::Faint, sign),
                StopMark::OutOfReach => (Tone::Plain, [' ', ' '], Tone::Faint, '·'),
            };
            let column = self.column((depth, at));
            [(column.saturating_sub(1), sides, left), (column, tone, sign), (column + 1, sides, right)]
        }))
    }

    /// Only the ways that have been taken, or still can be.
    fn links(&self, depth: usize, step: usize) -> Rich {
        let stops =
            self.rows[depth].stops.iter().enumerate().filter(|(_, stop)| stop.mark != StopMark::OutOfReach);
        let ways = stops.flat_map(|(at, stop)| stop.next.iter().map(move |to| (at, stop.mark, *to)));
        self.line(ways.filter_map(|(at, mark, to)| {
            let is_open =
                self.is_open((depth + 1, to)) && (mark == StopMark::Here || self.is_open((depth, at)));
            let (tone, signs) = match self.rows.get(depth + 1)?.stops.get(to)?.mark {
                StopMark::OutOfReach => return None,
                StopMark::Passed | StopMark::Here => (Tone::Accent, ['╲', '┃', '╱']),
                StopMark::Ahead if is_open => (Tone::Plain, ['╲', '│', '╱']),
                StopMark::Ahead => (Tone::Faint, ['╲', '╎', '╱']),
            };
            let (from, to) = (self.column((depth, at)), self.column((depth + 1, to)));
            let column = (from * (self.steps + 1 - step) + to * step + self.steps / 2) / (self.steps + 1);
            Some((column, tone, signs[usize::from(from >= to) + usize::from(from > to)]))
        }))
    }

    /// Each line, with whether it is shaded, as every other stage is.
    fn lines(&self, width: usize) -> Vec<(Rich, bool)> {
        let (mut lines, mut depth) = (Vec::new(), 0);
        for (number, stage) in self.rows.chunk_by(|one, next| one.stage == next.stage).enumerate() {
            let is_here = stage.iter().flat_map(|row| &row.stops).any(|stop| stop.mark == StopMark::Here);
            let mut name =
                textwrap::wrap(stage[0].stage.as_str(), width.saturating_sub(self.width() + 1).max(1))
                    .into_iter();
            for _ in stage {
                let steps = if depth + 1 < self.rows.len() { self.steps } else { 0 };
                for line in
                    [self.stops(depth)].into_iter().chain((1..=steps).map(|step| self.links(depth, step)))
                {
                    let tone = if is_here { Tone::Strong } else { Tone::Faint };
                    lines.push((
                        line.plain(" ").toned(tone, name.next().unwrap_or_default()),
                        number % 2 == 1,
                    ));
                }
                depth += 1;
            }
        }
        lines
    }
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, run: &RunView, aimed_at: Option<StopAt>) {
    let mut inside = area.inner(Margin::new(1, 1));
    cut_left(&mut inside, 1);
    let width = usize::from(inside.width);
    let legend = run
        .legend
        .iter()
        .map(|(kind, word)| Rich::new().toned(kind.tone(), kind.sign()).faint(format!(" {word}")));
    let legend: Vec<Rich> = packed(legend.collect(), width).collect();
    let has_legend = usize::from(inside.height) >= legend.len() + 16;
    let foot = cut_bottom(&mut inside, if has_legend { cells(legend.len()) } else { 0 });
    let height = usize::from(inside.height).saturating_sub(has_legend.into());
    let steps = ((height + 1) / run.rows.len().max(1)).saturating_sub(1).clamp(1, 3);
    let gap = (width.saturating_sub(NAME + 4) / 6 * 2).clamp(4, 2 * steps + 2);
    let open = aimed_at.map(|stop| reached_from(&run.rows, stop)).unwrap_or_default();
    let drawing = Drawing { rows: &run.rows, gap, steps, aimed_at, open };
    let margin = width.saturating_sub(drawing.width() + 2 * NAME) / 2;
    let lines = drawing.lines(width - margin);
    // What lies ahead matters more than what lies behind.
    let here = run.rows.iter().position(|row| row.stops.iter().any(|stop| stop.mark == StopMark::Here));
    let first = ((steps + 1) * here.unwrap_or(0)).min(lines.len().saturating_sub(height));
    let shown = first..lines.len().min(first + height);
    let rows = shown.start.div_ceil(steps + 1)..shown.end.div_ceil(steps + 1);
    canvas.pane(area, &run.title, &overflow(&rows, run.rows.len()));
    canvas.lines(foot, &legend);
    for (row, (line, is_shaded)) in inside.rows().zip(&lines[shown]) {
        if *is_shaded {
            canvas.raise(Rect { x: area.x + 1, width: row.width + 1, ..row });
        }
        canvas.line(row, &Rich::new().pad_to(margin).then(line.clone()));
    }
    let highlighted = run.details.iter().position(|(_, stop)| aimed_at.is_some() && *stop == aimed_at);
    for (index, (_, stop)) in run.details.iter().enumerate() {
        let Some((stop, highlighted)) = stop.filter(|(depth, _)| rows.contains(depth)).zip(highlighted)
        else {
            continue;
        };
        let (x, y) = (margin + drawing.column(stop).saturating_sub(1), stop.0 * (steps + 1) - first);
        let place = Rect::new(inside.x + cells(x), inside.y + cells(y), 3, 1);
        canvas.targets.add(place, Target::Line { index, highlighted });
    }
}
