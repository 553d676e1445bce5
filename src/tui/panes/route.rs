//! A solo run's route, from the top down.

use ratatui::layout::Rect;

use crate::engine::solo::{RowView, RunView, StopAt, StopMark};
use crate::engine::{Rich, Tone};
use crate::tui::paint::{Canvas, cells, cut_bottom, fit, packed};

/// Four stops abreast, four cells apart, with a bracket on each side.
const WIDTH: usize = 15;

fn column(row: &RowView, stop: usize) -> usize {
    (WIDTH / 2 + 4 * stop).saturating_sub(2 * row.stops.len().saturating_sub(1))
}

fn drawn(cells: [(Tone, char); WIDTH]) -> Rich {
    cells.into_iter().fold(Rich::new(), |line, (tone, sign)| line.toned(tone, sign))
}

fn stops(row: &RowView, aimed_at: Option<usize>) -> Rich {
    let mut line = [(Tone::Plain, ' '); WIDTH];
    for (at, stop) in row.stops.iter().enumerate() {
        let (tone, sign) = (stop.kind.tone(), stop.kind.sign());
        let shown = match stop.mark {
            _ if aimed_at == Some(at) => [(Tone::Chosen, ' '), (Tone::Chosen, sign), (Tone::Chosen, ' ')],
            StopMark::Here => [(Tone::Accent, '['), (Tone::Strong, sign), (Tone::Accent, ']')],
            StopMark::Passed => [(Tone::Plain, ' '), (Tone::Accent, '●'), (Tone::Plain, ' ')],
            StopMark::Ahead => [(Tone::Faint, '('), (tone, sign), (Tone::Faint, ')')],
            StopMark::OutOfReach => [(Tone::Plain, ' '), (Tone::Faint, '·'), (Tone::Plain, ' ')],
        };
        line.iter_mut()
            .skip(column(row, at).saturating_sub(1))
            .zip(shown)
            .for_each(|(cell, shown)| *cell = shown);
    }
    drawn(line)
}

/// Only the ways that have been taken, or still can be.
fn links(row: &RowView, next: &RowView) -> Rich {
    let mut line = [(Tone::Plain, ' '); WIDTH];
    for (at, stop) in row.stops.iter().enumerate().filter(|(_, stop)| stop.mark != StopMark::OutOfReach) {
        for (to, other) in stop.next.iter().filter_map(|to| Some((*to, next.stops.get(*to)?))) {
            let tone = match other.mark {
                StopMark::OutOfReach => continue,
                StopMark::Passed | StopMark::Here => Tone::Accent,
                StopMark::Ahead if stop.mark == StopMark::Here => Tone::Strong,
                StopMark::Ahead => Tone::Faint,
            };
            let (from, to) = (column(row, at), column(next, to));
            let sign = ['╲', '│', '╱'][usize::from(from >= to) + usize::from(from > to)];
            line.iter_mut().skip(from.midpoint(to)).take(1).for_each(|cell| *cell = (tone, sign));
        }
    }
    drawn(line)
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, run: &RunView, aimed_at: Option<StopAt>) {
    let mut inside = canvas.pane(area, &run.title, &Rich::new());
    let (width, mut lines) = (usize::from(inside.width), Vec::new());
    for (depth, row) in run.rows.iter().enumerate() {
        let is_new = depth.checked_sub(1).is_none_or(|above| run.rows[above].stage != row.stage);
        let name = textwrap::wrap(
            if is_new { row.stage.as_str() } else { "" },
            width.saturating_sub(WIDTH + 1).max(1),
        );
        let beside = |part: usize| Rich::new().faint(format!(" {}", name.get(part).map_or("", |it| it)));
        lines.push(stops(row, aimed_at.filter(|(at, _)| *at == depth).map(|(_, stop)| stop)).then(beside(0)));
        let links = run.rows.get(depth + 1).map_or(Rich::new().pad_to(WIDTH), |next| links(row, next));
        lines.push(fit(&links.then(beside(1)), width));
    }
    let legend = run
        .legend
        .iter()
        .map(|(kind, word)| Rich::new().toned(kind.tone(), kind.sign()).faint(format!(" {word}")));
    let legend: Vec<Rich> = packed(legend.collect(), width).collect();
    if usize::from(inside.height) >= legend.len() + 16 {
        canvas.lines(cut_bottom(&mut inside, cells(legend.len())), &legend);
        cut_bottom(&mut inside, 1);
    }
    // What lies ahead matters more than what lies behind.
    let here = run.rows.iter().position(|row| row.stops.iter().any(|stop| stop.mark == StopMark::Here));
    let first = (2 * here.unwrap_or(0))
        .min(lines.len().saturating_sub(usize::from(inside.height) + 1).next_multiple_of(2));
    canvas.lines(inside, lines.iter().skip(first));
}
