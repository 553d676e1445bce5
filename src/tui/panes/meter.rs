//! What the game spends.

use ratatui::layout::Rect;

use crate::engine::{Panel, Rich};
use crate::tui::paint::{Canvas, cut_left};

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, meter: &Panel) {
    let mut inside = canvas.pane(area, &meter.title, &Rich::new());
    let margin = meter.lines.iter().all(|line| line.width() < usize::from(inside.width));
    cut_left(&mut inside, margin.into());
    canvas.lines(inside, &meter.lines);
}
