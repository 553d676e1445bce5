//! What the game spends.

use ratatui::layout::Rect;

use crate::engine::{Panel, Rich};
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, wrap_at_gaps};

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, meter: &Panel) {
    let mut inside = canvas.pane(area, &meter.title, &Rich::new());
    let margin = meter.lines.iter().all(|line| line.width() < usize::from(inside.width));
    cut_left(&mut inside, margin.into());
    canvas.lines(inside, &meter.lines);
}

/// Takes up to so many rows from the foot of an area. Lines are wrapped, from the first on, as far
/// as those rows allow.
pub fn draw_at_foot(canvas: &mut Canvas<'_>, area: &mut Rect, most_rows: u16, meter: &Panel) {
    let width = usize::from(area.width.saturating_sub(2));
    let mut spare = usize::from(most_rows).saturating_sub(meter.lines.len() + 2);
    let lines = meter.lines.iter().flat_map(|line| {
        let wrapped = wrap_at_gaps(line, width);
        match spare.checked_sub(wrapped.len().saturating_sub(1)) {
            Some(left) => {
                spare = left;
                wrapped
            }
            None => vec![line.clone()],
        }
    });
    let meter = Panel { title: meter.title.clone(), lines: lines.collect() };
    draw(canvas, cut_bottom(area, (cells(meter.lines.len()) + 2).min(most_rows)), &meter);
}
