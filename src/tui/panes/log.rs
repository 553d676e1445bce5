//! The dice log. Only the lines that show are looked at, however long the campaign is.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use crate::campaign::Standing;
use crate::engine::{EventKind, Mark, Rich, Told, Tone};
use crate::tui::paint::{Canvas, cells, cut_top, packed, wrap};

/// Draws lines, given newest first for a width, under any progress clocks. It is scrolled back by
/// some of them, and gives how many of those there really were.
pub fn draw<Lines: Iterator<Item = Rich>>(
    canvas: &mut Canvas<'_>,
    area: Rect,
    clocks: &[Rich],
    scrolled: usize,
    lines: impl FnOnce(usize) -> Lines,
) -> usize {
    let mut inside = area.inner(Margin::new(if area.width > 50 { 2 } else { 1 }, 1));
    let clocks =
        packed(clocks.to_vec(), inside.width.into()).take(usize::from(inside.height / 3)).collect_vec();
    let top = cut_top(&mut inside, cells(clocks.len()));
    let room = usize::from(inside.height);
    let lines = lines(inside.width.into()).take(room + scrolled).collect_vec();
    let scrolled = lines.len().saturating_sub(room);
    let note = if scrolled > 0 { format!("↓{scrolled} newer") } else { String::new() };
    canvas.pane(area, "Dice log", &Rich::new().faint(note));
    canvas.lines(top, &clocks);
    canvas.lines(inside, lines[scrolled..].iter().rev());
    scrolled
}

pub fn line(told: &Told) -> Rich {
    if told.struck {
        return Rich::new().faint(format!("(corrected) {told}"));
    }
    let who = told
        .who
        .as_ref()
        .map(|who| format!("{who}{} ", if told.kind == EventKind::Story { ":" } else { "" }));
    Rich::new()
        .toned(if told.tone == Tone::Faint { Tone::Faint } else { Tone::Strong }, who.unwrap_or_default())
        .toned(told.tone, &told.text)
}

/// An entry as the GM reads it.
pub fn lines_of(entry: &Standing<'_>, width: usize) -> Vec<Rich> {
    let lines = entry.events.iter().flat_map(|event| {
        let line = if entry.reversed {
            Rich::new().faint(format!("(reversed) {event}"))
        } else {
            line(&event.for_gm())
        };
        // A place on a solo route stands apart from the one before.
        let gap = (event.kind == EventKind::Story && event.mark == Some(Mark::Round)).then(Rich::new);
        gap.into_iter().chain(wrap(&line, width, 2))
    });
    lines.collect()
}
