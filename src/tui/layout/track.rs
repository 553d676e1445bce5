//! The panes about a Problem Track, which has the whole width.

use ratatui::layout::Rect;

use super::{Layout, Pane, Size};
use crate::engine::View;
use crate::tui::paint::{cut_bottom, cut_left, cut_top};
use crate::tui::panes::track::{self, engines, hand, speed};

/// The columns that the longest choices need.
const HAND: u16 = 52;

pub fn lay_out(body: Rect, size: Size, view: &View) -> Layout {
    match size {
        Size::Small => small(body, view),
        Size::Medium => medium(body, view),
        Size::Large => large(body, view),
    }
}

fn small(body: Rect, view: &View) -> Layout {
    const LEAST_LOG: u16 = 3;
    let (mut area, width) = (body, (body.width - HAND).min(34));
    let rows = (body.height * 3 / 7).min(16) + track::legend_rows(view, body.width).saturating_sub(2);
    let words = if view.active.is_some() { 0 } else { hand::least_rows(&view.prompt) };
    let mut track = cut_top(&mut area, rows);
    // The tale of a whole descent needs the height more than the picture does the width.
    let is_told = words + LEAST_LOG > area.height;
    if is_told {
        (area, track.width) = (body, width);
    }
    let mut left = cut_left(&mut area, width);
    cut_top(&mut left, if is_told { rows } else { 0 });
    let (low, mut panes) = (area, vec![(Pane::Track, track)]);
    let hand = (area.height * 2 / 3).min(16).max(words).min(area.height.saturating_sub(LEAST_LOG));
    panes.extend([(Pane::Choices, cut_top(&mut area, hand)), (Pane::Log, area)]);
    panes.extend(engines_and_speed(left, view));
    Layout { panes, column: column_over(low, body), low, ..Layout::default() }
}

fn medium(body: Rect, view: &View) -> Layout {
    let mut area = body;
    let track = cut_top(&mut area, body.height * 15 / 33);
    let left = cut_left(&mut area, (body.width * 31 / 120).clamp(28, 40));
    let (low, hand) = (area, (body.width * 2 / 5).max(HAND));
    // Between Problems there are no dice to show, and the log has their room.
    let words = hand::least_rows(&view.prompt) + 2;
    let hand = match view.active {
        None if words + 7 <= area.height => cut_top(&mut area, words),
        _ => cut_left(&mut area, hand),
    };
    let mut panes = vec![(Pane::Track, track), (Pane::Choices, hand), (Pane::Log, area)];
    panes.extend(engines_and_speed(left, view));
    Layout { panes, column: column_over(low, body), low, ..Layout::default() }
}

fn large(body: Rect, view: &View) -> Layout {
    const LEAST_NOTES: u16 = 8;
    let mut area = body;
    let mut panes = vec![(Pane::Track, cut_top(&mut area, body.height * 22 / 52))];
    let mut left = cut_left(&mut area, body.width * 31 / 100);
    let spare = left.height.saturating_sub(engines::rows(view, 8));
    if spare >= LEAST_NOTES {
        panes.push((Pane::Notes, cut_bottom(&mut left, spare)));
    }
    let (low, width) = (area, body.width * 38 / 100);
    let speed = (area.height * 11 / 30).max(speed::rows(view).0);
    let (hand, speed) = if view.active.is_some() {
        let mut middle = cut_left(&mut area, width);
        let speed = cut_bottom(&mut middle, speed);
        (middle, speed)
    } else {
        let mut top = cut_top(&mut area, speed.max(hand::least_rows(&view.prompt) + 2));
        (cut_left(&mut top, low.width - width.min(64)), top)
    };
    panes.extend([(Pane::Roster, left), (Pane::Meter, speed), (Pane::Choices, hand), (Pane::Log, area)]);
    Layout { panes, column: column_over(low, body), low, ..Layout::default() }
}

/// The Engines take whole rows each, and Speed has the rest.
fn engines_and_speed(mut area: Rect, view: &View) -> [(Pane, Rect); 2] {
    let (usual, least) = speed::rows(view);
    let mut wanted = [4, 3, 2].into_iter().map(|each| engines::rows(view, each));
    let rows = wanted.find(|rows| rows + usual + 2 <= area.height);
    let rows = rows.unwrap_or(engines::rows(view, 1).min(area.height.saturating_sub(least)).max(3));
    [(Pane::Roster, cut_top(&mut area, rows)), (Pane::Meter, area)]
}

/// A long form may rise over the picture.
fn column_over(low: Rect, body: Rect) -> Rect {
    Rect { y: body.y, height: body.height, ..low }
}
