//! What can be done now, in a game with a turn list.

use ratatui::layout::Rect;

use crate::engine::{Prompt, Rich};
use crate::tui::paint::{Canvas, cells, cut_top, overflow, pointer, window, wrap};

fn question(prompt: &Prompt, width: u16) -> Vec<Rich> {
    prompt.lines.iter().flat_map(|line| wrap(line, width.saturating_sub(2).into(), 2)).collect()
}

/// The rows that show all of it.
pub fn rows(prompt: &Prompt, width: u16) -> u16 {
    cells(question(prompt, width).len() + prompt.choices.len()) + 2
}

pub fn draw(canvas: &mut Canvas<'_>, place: Rect, prompt: &Prompt, at: usize) {
    let lines = question(prompt, place.width);
    let shown = window(prompt.choices.len(), at, usize::from(place.height).saturating_sub(lines.len() + 2));
    let more = overflow(&shown, prompt.choices.len());
    canvas.clear(place);
    let mut inside = match lines.is_empty() {
        true => canvas.pane(place, "Actions", &more),
        false => canvas.popup(place, "Trigger", &more),
    };
    canvas.lines(cut_top(&mut inside, cells(lines.len())), &lines);
    canvas.targets.add_lines(inside, shown.clone(), at);
    let first = shown.start;
    let choices: Vec<Rich> =
        shown.map(|index| pointer(index == at).then(prompt.choices[index].label.clone())).collect();
    canvas.lines(inside, &choices);
    inside.rows().nth(at.saturating_sub(first)).into_iter().for_each(|row| canvas.raise(row));
}
