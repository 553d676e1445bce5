//! The Problem Track: the rails, the dice in hand, and what can be done with them.

use ratatui::layout::{Margin, Rect};

use super::rails;
use crate::engine::{Prompt, Rich, Toggle, Tone, Track};
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, cut_top, overflow, pointer, window, wrap};

/// The rows that the prompt needs under the rails, at the least.
const PROMPT_ROWS: u16 = 7;
/// It makes do with these, so that marked spaces can be explained.
const FEWEST_PROMPT_ROWS: u16 = 5;

pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    track: &Track,
    prompt: &Prompt,
    at: usize,
    toggled: &[&str],
) {
    let filled =
        if track.length == 0 { String::new() } else { format!("{} of {}", track.laid.len(), track.length) };
    let mut inside = canvas.pane(area, &track.title, &Rich::new().strong(filled));
    let roomy = inside.height >= 20;
    if inside.width >= 60 {
        inside = inside.inner(Margin::new(1, 0));
    }
    let lays = prompt.choices.get(at).map_or(&[][..], |choice| &choice.lays);
    let wanted =
        if track.length == 0 { cells(prompt.lines.len() + prompt.choices.len()) } else { PROMPT_ROWS };
    let room = inside.height.saturating_sub(wanted + if roomy { 6 } else { 0 });
    let least = if track.marks.is_empty() { 0 } else { rails::least_rows(track, inside.width) };
    let room = room.max(least.min(inside.height.saturating_sub(FEWEST_PROMPT_ROWS)));
    let used = rails::draw(canvas, Rect { height: room, ..inside }, track, lays);
    cut_top(&mut inside, used + u16::from(used < room || roomy));
    if !track.hand.is_empty() {
        let ending_at = |face| prompt.choices.iter().position(|choice| choice.lays.last() == Some(&face));
        let target =
            |face| ending_at(face).map_or(Target::Nothing, |index| Target::Line { index, highlighted: at });
        let used = rails::draw_hand(canvas, inside, &track.hand, lays, roomy, target);
        cut_top(&mut inside, used);
    }
    let lines: Vec<Rich> =
        prompt.lines.iter().flat_map(|line| wrap(line, usize::from(inside.width) - 1, 2)).collect();
    // The choices come first: where wrapping would push them out, long lines are cut instead.
    let fits = lines.len() + prompt.choices.len().min(2) <= usize::from(inside.height);
    let lines = if fits { &lines } else { &prompt.lines };
    let mut words = cut_top(&mut inside, cells(lines.len()));
    cut_left(&mut words, 1);
    canvas.lines(words, lines);
    if !prompt.toggles.is_empty() {
        let toggles = prompt.toggles.iter().map(|one| toggle(one, toggled.contains(&one.word)));
        canvas.line(cut_top(&mut inside, 1), &Rich::new().plain(" ").then(Rich::joined(toggles, "   ")));
    }
    if !prompt.heading.is_empty() {
        canvas.line(cut_top(&mut inside, 1), &pointer(false).then(prompt.heading.clone()));
    }
    let shown = window(prompt.choices.len(), at, inside.height.into());
    canvas.targets.add_lines(inside, shown.clone(), at);
    let choices = shown.clone().map(|index| pointer(index == at).then(prompt.choices[index].label.clone()));
    canvas.lines(inside, &choices.collect::<Vec<_>>());
    let more = overflow(&shown, prompt.choices.len());
    if !more.is_empty() {
        let mut border = cut_bottom(&mut { area }, 1);
        cut_left(&mut border, 2);
        canvas.line(border, &Rich::new().plain(" ").then(more).faint(" more "));
    }
}

fn toggle(toggle: &Toggle, on: bool) -> Rich {
    match (&toggle.barred, on) {
        (Some(_), _) => Rich::new().faint(format!("{} [-] {}", toggle.key, toggle.label)),
        (None, true) => {
            Rich::new().accent(toggle.key).plain(" ").toned(Tone::Chosen, format!("[x] {}", toggle.label))
        }
        (None, false) => Rich::new().accent(toggle.key).plain(format!(" [ ] {}", toggle.label)),
    }
}
