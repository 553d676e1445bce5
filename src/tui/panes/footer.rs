//! The keys that work now.

use itertools::Itertools;
use ratatui::layout::Rect;

use crate::engine::Rich;
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, cut_left};

/// A key, and what it does.
pub type Hint = (String, String);

pub fn hints(keys: &[(&str, &str)]) -> Vec<Hint> {
    keys.iter().map(|(key, brief)| ((*key).to_owned(), (*brief).to_owned())).collect()
}

/// As many of `first` as leave room for `always`, which stand at the right.
pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, first: &[Hint], always: &[Hint]) {
    let enter = if canvas.ascii { "Enter" } else { "⏎" };
    let shown = |(key, brief): &Hint| {
        Rich::new().accent(format!(" {}", key.replace('⏎', enter))).faint(format!(" {brief} "))
    };
    let room = area.width.saturating_sub(always.iter().map(|hint| cells(shown(hint).width())).sum());
    for (mut part, hints) in [(cut_left(&mut area, room), first), (area, always)] {
        for (hint, text) in hints.iter().map(|hint| (hint, shown(hint))) {
            if cells(text.width()) > part.width {
                break;
            }
            let place = cut_left(&mut part, cells(text.width()));
            canvas.line(place, &text);
            canvas.targets.add(place, key_named(&hint.0).map_or(Target::Nothing, Target::Press));
        }
    }
}

fn key_named(name: &str) -> Option<Key> {
    match name {
        "⏎" => Some(Key::Enter),
        "Esc" => Some(Key::Esc),
        "Tab" => Some(Key::Tab),
        "Space" => Some(Key::Char(' ')),
        _ => name.chars().exactly_one().ok().map(Key::Char),
    }
}
