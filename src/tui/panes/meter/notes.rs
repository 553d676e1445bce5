//! The lines that a dial does not draw, set in whatever room it leaves.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::{Rest, at_the_right};
use crate::engine::Rich;
use crate::tui::paint::{Canvas, cells, cut_left, cut_right, cut_top, slice, spaced, wrap, wrap_at_gaps};

/// Two columns, where one would be too wide to read.
pub fn columns(mut area: Rect) -> Vec<Rect> {
    if area.width < 96 {
        return vec![area];
    }
    let left = Rect { width: area.width / 2 - 2, ..area };
    cut_left(&mut area, left.width + 2);
    vec![left, area]
}

/// With one space where there were several.
fn squeezed(line: &Rich) -> Rich {
    let mut was_a_space = false;
    line.spans().fold(Rich::new(), |line, (tone, text)| {
        let is_kept =
            |letter: &char| !(std::mem::replace(&mut was_a_space, *letter == ' ') && *letter == ' ');
        line.toned(tone, text.chars().filter(is_kept).collect::<String>())
    })
}

/// A break after a colon, or between two figures, reads better than one wherever the room ends.
fn broken(note: &Rich, width: usize) -> Vec<Rich> {
    let (line, whole) = (squeezed(note), note.to_string());
    if line.width() <= width {
        return vec![line];
    }
    let text = line.to_string();
    let at_a_colon = text.find(": ").map(|at| {
        vec![slice(&line, 0..at + 1), Rich::new().plain(" ").then(slice(&line, at + 1..text.len()))]
    });
    let at_a_gap = Some(wrap_at_gaps(note, width))
        .filter(|lines| lines.first().is_some_and(|first| whole.starts_with(&format!("{first}  "))));
    let fits = |lines: &Vec<Rich>| lines.len() == 2 && lines.iter().all(|line| line.width() <= width);
    at_a_colon.into_iter().chain(at_a_gap).find(fits).unwrap_or_else(|| wrap(&line, width, 2))
}

/// Each goes whole into the first place that has room for it. The foot counts those that found none.
pub fn draw(canvas: &mut Canvas<'_>, mut foot: Rect, Rest { lines, mut places }: Rest, notes: &[Rich]) {
    let mut left_out = 0;
    let all = lines.iter().chain(notes).map(spaced).collect_vec();
    // Labels keep their column only where that leaves room for what they say.
    let is_narrow = places.first().is_some_and(|place| place.width < 30);
    for (index, note) in all.iter().enumerate() {
        let room = places.iter_mut().filter(|place| !place.is_empty()).find_map(|place| {
            let width = usize::from(place.width);
            let is_squeezed = note.width() > width || is_narrow && index >= lines.len();
            let mut lines = if is_squeezed { broken(note, width) } else { vec![note.clone()] };
            // The most urgent is better cut than left out.
            if index == 0 && lines.len() > place.height.into() {
                lines = wrap(&squeezed(note), width, 2);
                lines.truncate(place.height.into());
            }
            (lines.len() <= place.height.into()).then(|| (cut_top(place, cells(lines.len())), lines))
        });
        match room {
            Some((place, lines)) => canvas.lines(place, &lines),
            None => left_out += usize::from(!note.is_empty()),
        }
    }
    // A dial may have the rest of the foot.
    foot = cut_right(&mut foot, 3);
    let more = Rich::new().faint(format!("↓{left_out}"));
    if left_out > 0 && more.width() <= foot.width.into() {
        at_the_right(canvas, &mut foot, &more);
    }
}
