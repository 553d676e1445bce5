//! A solo run between its challenges: the party, the route, the story so far, and the choice to make.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::arrange::{Areas, Chosen};
use super::roster::{self, Marks};
use super::{meter, route};
use crate::engine::solo::RunView;
use crate::engine::{Panel, Prompt, Rich, View};
use crate::tui::paint::{
    Canvas, cells, cut_bottom, cut_left, cut_top, overflow, packed, pointer, window, wrap,
};

/// From this width on, the route has a column to itself.
const WIDE: u16 = 116;
const ROUTE: u16 = 31;

pub fn draw(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    view: &View,
    run: &RunView,
    marks: &Marks<'_>,
    chosen: &Chosen<'_>,
) -> Areas {
    let aimed_at = run.details.get(chosen.choice).and_then(|(_, stop)| *stop);
    let is_wide = area.width >= WIDE;
    let width = if is_wide { (area.width * 3 / 10).min(46) } else { ROUTE };
    let (mut left, room) = (cut_left(&mut area, width), usize::from(width - 2));
    let party = cells(view.party.len().max(1));
    if is_wide {
        route::draw(canvas, cut_left(&mut area, ROUTE), run, aimed_at);
        roster::draw(
            canvas,
            cut_top(&mut left, (party * 2 + 2).min(area.height / 2)),
            "Party",
            &view.party,
            "Nobody",
            marks,
        );
        let finds = run.finds.iter().flat_map(|(name, about)| {
            [name.clone()].into_iter().chain(wrap(&Rich::new().faint(format!("  {about}")), room - 1, 2))
        });
        let mut lines: Vec<Rich> =
            run.kit.lines.iter().flat_map(|line| wrap(line, room - 1, 2)).chain([Rich::new()]).collect();
        let whole: Vec<Rich> = finds.collect();
        match lines.len() + whole.len() + 2 <= usize::from(left.height) {
            true => lines.extend(whole),
            false => lines.extend(packed(run.finds.iter().map(|(name, _)| name.clone()).collect(), room - 1)),
        }
        meter::draw(canvas, left, &Panel { title: run.kit.title.clone(), lines });
    } else {
        roster::draw(
            canvas,
            cut_top(&mut left, (party + 2).min(area.height / 3)),
            "Party",
            &view.party,
            "Nobody",
            marks,
        );
        let finds = packed(run.finds.iter().map(|(name, _)| name.clone()).collect(), room);
        let kit = Panel {
            title: run.kit.title.clone(),
            lines: run.kit.lines.iter().cloned().chain(finds).collect(),
        };
        let most = left.height.saturating_sub(9);
        meter::draw_at_foot(canvas, &mut left, most, &kit);
        route::draw(canvas, left, run, aimed_at);
    }
    let column = area;
    choices(canvas, &mut area, run, &view.prompt, chosen.choice);
    Areas { column, log: area, side: Rect::default() }
}

/// Takes rows from the foot of an area. Each choice says what it would do, or only the highlighted one if room is short.
fn choices(canvas: &mut Canvas<'_>, area: &mut Rect, run: &RunView, prompt: &Prompt, at: usize) {
    let width = usize::from(area.width.saturating_sub(3));
    let details = |index: usize| -> Vec<Rich> {
        let lines = run.details.get(index).into_iter().flat_map(|(lines, _)| lines);
        lines.flat_map(|line| in_parts(line, width)).collect()
    };
    let lengths: Vec<usize> = (0..prompt.choices.len()).map(|index| details(index).len()).collect();
    let most = usize::from(area.height * 11 / 20).saturating_sub(2);
    let shows_all = lengths.len() + lengths.iter().sum::<usize>() <= most;
    let (mut lines, mut owners, mut last) = (Vec::new(), Vec::new(), 0);
    for (index, choice) in prompt.choices.iter().enumerate() {
        lines.push(pointer(index == at).then(choice.label.clone()));
        lines.extend(if shows_all || index == at { details(index) } else { Vec::new() });
        owners.resize(lines.len(), index);
        last = if index == at { lines.len() - 1 } else { last };
    }
    // The pane keeps its height as the highlight moves.
    let rows = if shows_all {
        lines.len()
    } else {
        (lengths.len() + lengths.iter().max().unwrap_or(&0)).min(most + 2)
    };
    let shown = match window(lines.len(), last, rows) {
        shown if lines.len() > rows => (last + 1).saturating_sub(rows).min(shown.start)..(last + 1).max(rows),
        shown => shown,
    };
    let inside =
        canvas.popup(cut_bottom(area, cells(rows) + 2), &run.heading, &overflow(&shown, lines.len()));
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
