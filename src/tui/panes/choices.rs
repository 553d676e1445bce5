//! What can be done now, in a game with a turn list.

use ratatui::layout::Rect;

use crate::engine::{Prompt, Rich};
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_top, overflow, pointer, window, wrap};

/// Takes the rows that it needs from the foot of an area, up to `most`.
pub fn draw(canvas: &mut Canvas<'_>, area: &mut Rect, most: u16, prompt: &Prompt, at: usize) {
    let width = usize::from(area.width.saturating_sub(2));
    let lines: Vec<_> = prompt.lines.iter().flat_map(|line| wrap(line, width, 2)).collect();
    let rows = (cells(lines.len() + prompt.choices.len()) + 2).min(most.max(cells(lines.len()) + 4));
    let shown = window(prompt.choices.len(), at, usize::from(rows).saturating_sub(lines.len() + 2));
    let (place, more) = (cut_bottom(area, rows), overflow(&shown, prompt.choices.len()));
    let mut inside = match lines.is_empty() {
        true => canvas.pane(place, "Actions", &more),
        false => canvas.popup(place, "Trigger", &more),
    };
    canvas.lines(cut_top(&mut inside, cells(lines.len())), &lines);
    canvas.targets.add_lines(inside, shown.clone(), at);
    let choices: Vec<Rich> =
        shown.map(|index| pointer(index == at).then(prompt.choices[index].label.clone())).collect();
    canvas.lines(inside, &choices);
}
