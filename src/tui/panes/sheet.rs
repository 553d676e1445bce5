//! The selected character's sheet, beside the other panes on a wide terminal.

use ratatui::layout::{Margin, Rect};

use crate::campaign::Sheet;
use crate::engine::Rich;
use crate::tui::paint::{Canvas, wrap};

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, sheet: &Sheet) {
    let inside =
        canvas.pane(area, sheet.who.name.as_str(), &Rich::new().faint("e edits")).inner(Margin::new(1, 0));
    let column = sheet.fields.iter().map(|field| field.name.len()).max().unwrap_or(0) + 2;
    let fields =
        sheet.fields.iter().map(|field| Rich::new().faint(field.name).pad_to(column).plain(&field.value));
    let lines = sheet.lines.iter().cloned().chain([Rich::new()]).chain(fields);
    canvas.lines(inside, &lines.flat_map(|line| wrap(&line, inside.width.into(), 2)).collect::<Vec<_>>());
}
