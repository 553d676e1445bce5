//! The keys that work now.

use std::borrow::Cow;

use itertools::Itertools;
use ratatui::layout::Rect;

use crate::engine::{Rich, Tone};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, cut_left};

/// A key, and what it does.
pub type Hint = (String, String);

pub fn hints(keys: &[(&str, &str)]) -> Vec<Hint> {
    keys.iter().map(|(key, brief)| ((*key).to_owned(), (*brief).to_owned())).collect()
}

fn shown((key, brief): &Hint, canvas: &Canvas<'_>) -> Rich {
    let key = if canvas.ascii { key.replace('⏎', enter(canvas)).into() } else { Cow::from(key) };
    Rich::new().accent(format_args!(" {key}")).faint(format_args!(" {brief} "))
}

fn enter(canvas: &Canvas<'_>) -> &'static str {
    if canvas.ascii { "Enter" } else { "⏎" }
}

/// As many of `first` as leave room for `always`, which stand at the right.
pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, first: &[Hint], always: &[Hint]) {
    let room = area.width.saturating_sub(always.iter().map(|hint| cells(shown(hint, canvas).width())).sum());
    for (mut part, hints) in [(cut_left(&mut area, room), first), (area, always)] {
        for hint in hints {
            let text = shown(hint, canvas);
            if cells(text.width()) > part.width {
                break;
            }
            let place = cut_left(&mut part, cells(text.width()));
            canvas.line(place, &text);
            canvas.targets.add(place, key_named(&hint.0).map_or(Target::Nothing, Target::Press));
        }
    }
}

/// The row for what Enter does, with those of the other ways on that the step leaves room for.
pub fn draw_next_step(canvas: &mut Canvas<'_>, mut row: Rect, step: &Rich, others: &[Hint]) {
    canvas.raise(row);
    let line = Rich::new().toned(Tone::Chosen, format!(" {} ", enter(canvas))).plain(" ").then(step.clone());
    let place = cut_left(&mut row, cells(line.width()));
    canvas.line(place, &line);
    canvas.targets.add(place, Target::Press(Key::Enter));
    let width = |count: usize| others[..count].iter().map(|hint| shown(hint, canvas).width()).sum::<usize>();
    let count = (0..=others.len()).rfind(|count| width(*count) <= usize::from(row.width)).unwrap_or(0);
    draw(canvas, row, &[], &others[..count]);
}

pub fn key_named(name: &str) -> Option<Key> {
    match name {
        "⏎" => Some(Key::Enter),
        "Esc" => Some(Key::Esc),
        "↑↓" => Some(Key::Down),
        "Tab" => Some(Key::Tab),
        "Space" => Some(Key::Char(' ')),
        _ => name.chars().exactly_one().ok().map(Key::Char),
    }
}
