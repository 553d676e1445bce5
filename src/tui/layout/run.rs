//! The panes of a solo run between its challenges.

use ratatui::layout::Rect;

use super::{Layout, Pane, Size};
use crate::engine::View;
use crate::engine::solo::RunView;
use crate::tui::paint::{cut_bottom, cut_left, cut_right, cut_top};
use crate::tui::panes::{roster, run, track};

const ROUTE: u16 = 31;

pub fn lay_out(mut area: Rect, size: Size, view: &View, run: &RunView) -> Layout {
    let (body, mut panes) = (area, Vec::new());
    if size == Size::Small {
        let mut left = cut_left(&mut area, ROUTE);
        panes.push((Pane::Roster, cut_top(&mut left, roster::least_rows(view, ROUTE).min(body.height / 3))));
        let kit = run::least_kit_rows(run, ROUTE).min(left.height.saturating_sub(9));
        panes.extend([(Pane::Meter, cut_bottom(&mut left, kit)), (Pane::Route, left)]);
    } else {
        let mut left = cut_left(&mut area, (body.width * 3 / 10).min(46));
        let mut listed = roster::most_rows(view, left.width).min(body.height / 2);
        if track::track_of(view).is_some() {
            panes.push((Pane::Track, cut_top(&mut left, body.height / 3)));
            listed = track::engines::rows(view, if size == Size::Large { 4 } else { 2 }).min(left.height / 2);
        }
        panes.extend([(Pane::Roster, cut_top(&mut left, listed)), (Pane::Meter, left)]);
        panes.push((Pane::Route, cut_left(&mut area, if size == Size::Large { ROUTE + 7 } else { ROUTE })));
    }
    if size == Size::Large && body.width >= 190 {
        panes.push((Pane::Sheet, cut_right(&mut area, 48)));
    }
    let column = area;
    panes.push((Pane::Choices, cut_bottom(&mut area, run::choice_rows(run, &view.prompt, column))));
    panes.push((Pane::Log, area));
    Layout { panes, column, low: area, ..Layout::default() }
}
