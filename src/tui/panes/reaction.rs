//! The reaction that an action has stopped for.

use ratatui::layout::Rect;

use crate::engine::{Prompt, Rich};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_top, wrap, wrap_at_gaps};

/// The key that declines it. Enter accepts.
pub const DECLINE: char = 'n';

/// Takes the rows that it needs from the foot of an area.
pub fn draw(canvas: &mut Canvas<'_>, area: &mut Rect, prompt: &Prompt) {
    let width = usize::from(area.width.saturating_sub(2));
    let lines: Vec<_> = prompt.lines.iter().flat_map(|line| wrap(line, width, 2)).collect();
    let keys = [(Key::Enter, '⏎'), (Key::Char(DECLINE), DECLINE)];
    let choices = prompt.choices.iter().zip(keys).flat_map(|(choice, (key, shown))| {
        let line = Rich::new().accent(format!("{shown} ")).then(choice.label.clone());
        wrap_at_gaps(&line, width).into_iter().map(move |line| (key.clone(), line))
    });
    let choices: Vec<_> = choices.collect();
    let rows = cells(lines.len() + choices.len()) + 2;
    let mut inside = canvas.popup(cut_bottom(area, rows), "Reaction", &Rich::new());
    canvas.lines(cut_top(&mut inside, cells(lines.len())), &lines);
    for (row, (key, line)) in inside.rows().zip(choices) {
        canvas.line(row, &line);
        canvas.targets.add(row, Target::Press(key));
    }
}
