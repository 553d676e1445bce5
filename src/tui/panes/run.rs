//! A solo run between its challenges: what the party carries, and the choice to make.

use itertools::Itertools;
use ratatui::layout::Rect;

use crate::engine::solo::RunView;
use crate::engine::{Prompt, Rich};
use crate::tui::paint::{Canvas, cells, cut_left, overflow, packed, pointer, window, wrap};

/// Finds are described if the pane has that many rows, and otherwise only named.
fn kit_lines(run: &RunView, width: u16, rows: u16) -> Vec<Rich> {
    let room = usize::from(width.saturating_sub(3));
    let mut lines = run.kit.lines.iter().flat_map(|line| wrap(line, room, 2)).collect_vec();
    let described = run.finds.iter().flat_map(|(name, about)| {
        [name.clone()].into_iter().chain(wrap(&Rich::new().faint(format!("  {about}")), room, 2))
    });
    let described = [Rich::new()].into_iter().chain(described).collect_vec();
    match lines.len() + described.len() + 2 <= usize::from(rows) {
        true => lines.extend(described),
        false => lines.extend(packed(run.finds.iter().map(|(name, _)| name.clone()).collect(), room)),
    }
    lines
}

pub fn least_kit_rows(run: &RunView, width: u16) -> u16 {
    cells(kit_lines(run, width, 0).len()) + 2
}

pub fn draw_kit(canvas: &mut Canvas<'_>, area: Rect, run: &RunView) {
    let mut inside = canvas.pane(area, &run.kit.title, &Rich::new());
    cut_left(&mut inside, 1);
    canvas.lines(inside, &kit_lines(run, area.width, area.height));
}

/// What each choice would do.
fn details(run: &RunView, prompt: &Prompt, width: u16) -> Vec<Vec<Rich>> {
    let of = |index: usize| {
        let lines = run.details.get(index).into_iter().flat_map(|(lines, _)| lines);
        lines.flat_map(|line| in_parts(line, width.saturating_sub(3).into())).collect()
    };
    (0..prompt.choices.len()).map(of).collect()
}

/// How many of a column's rows the choices take. It stays the same as the highlight moves.
pub fn choice_rows(run: &RunView, prompt: &Prompt, column: Rect) -> u16 {
    let (details, most) = (details(run, prompt, column.width), column.height * 11 / 20);
    let lengths = || details.iter().map(Vec::len);
    let [all, longest] =
        [lengths().sum(), lengths().max().unwrap_or(0)].map(|rows| cells(details.len() + rows + 2));
    if all <= most { all } else { longest.min(most + 2) }
}

/// Each choice says what it would do, or only the highlighted one if room is short.
pub fn draw_choices(canvas: &mut Canvas<'_>, area: Rect, run: &RunView, prompt: &Prompt, at: usize) {
    let (details, rows) = (details(run, prompt, area.width), usize::from(area.height.saturating_sub(2)));
    let shows_all = details.len() + details.iter().map(Vec::len).sum::<usize>() <= rows;
    let (mut lines, mut owners, mut last) = (Vec::new(), Vec::new(), 0);
    for (index, (choice, details)) in prompt.choices.iter().zip(details).enumerate() {
        lines.push(pointer(index == at).then(choice.label.clone()));
        lines.extend(if shows_all || index == at { details } else { Vec::new() });
        owners.resize(lines.len(), index);
        last = if index == at { lines.len() - 1 } else { last };
    }
    let shown = match window(lines.len(), last, rows) {
        shown if lines.len() > rows => (last + 1).saturating_sub(rows).min(shown.start)..(last + 1).max(rows),
        shown => shown,
    };
    let inside = canvas.popup(area, &run.heading, &overflow(&shown, lines.len()));
    canvas.targets.add_lines(inside, owners[shown.clone()].iter().copied(), at);
    canvas.lines(inside, &lines[shown]);
}

/// Indented under its choice, and broken between its parts where that is enough.
fn in_parts(line: &Rich, width: usize) -> Vec<Rich> {
    let mut parts = vec![Rich::new().pad_to(4)];
    for (tone, text) in line.spans() {
        let part =
            if text == " · " { Rich::new() } else { parts.pop().unwrap_or_default().toned(tone, text) };
        parts.push(part);
    }
    let lines = parts.into_iter().coalesce(|line, part| match line.width() + 3 + part.width() <= width {
        true => Ok(line.faint(" · ").then(part)),
        false => Err((line, Rich::new().pad_to(6).then(part))),
    });
    lines.flat_map(|line| wrap(&line, width, 6)).collect()
}
