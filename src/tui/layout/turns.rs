//! The panes about a turn list, with a map or without.

use ratatui::layout::Rect;

use super::{Layout, Pane, Size};
use crate::engine::View;
use crate::engine::map::MapView;
use crate::tui::paint::{cut_bottom, cut_left, cut_right, cut_top};
use crate::tui::panes::map::Viewport;
use crate::tui::panes::{choices, roster};

/// The rows of the meter and of the latest roll. They never change, so that nothing jumps in play.
fn heights(size: Size) -> (u16, u16) {
    match size {
        Size::Small => (8, 5),
        Size::Medium => (11, 9),
        Size::Large => (15, 13),
    }
}

pub fn lay_out(mut area: Rect, size: Size, view: &View) -> Layout {
    let (body, (meter, roll)) = (area, heights(size));
    if size == Size::Small {
        let mut top = cut_top(&mut area, (meter + roll).max(body.height / 2));
        let mut right = cut_right(&mut top, (body.width * 2 / 5).max(38));
        let meter = cut_top(&mut right, meter);
        let low = Rect { y: meter.bottom(), height: body.bottom() - meter.bottom(), ..body };
        let panes = vec![(Pane::Roster, top), (Pane::Meter, meter), (Pane::Roll, right), (Pane::Log, area)];
        return Layout { panes, column: body, low, ..Layout::default() };
    }
    let mut panes = Vec::new();
    let mut left = cut_left(
        &mut area,
        if size == Size::Large { body.width * 3 / 10 } else { (body.width * 2 / 5).min(56) },
    );
    if size == Size::Large {
        panes.push((Pane::Sheet, cut_right(&mut area, body.width * 3 / 10)));
    }
    with_notes(&mut panes, &mut left, meter, view);
    let column = area;
    panes.push((Pane::Roll, cut_top(&mut area, roll)));
    let low = area;
    log_and_choices(&mut panes, area, view);
    Layout { panes, column, low, ..Layout::default() }
}

pub fn with_map(mut area: Rect, size: Size, view: &View, map: &MapView, viewport: &Viewport) -> Layout {
    let (body, (meter, roll), mut panes) = (area, heights(size), Vec::new());
    let (width, least_log) = match size {
        Size::Small => ((body.width * 2 / 5).max(36), 6),
        Size::Medium => (46, 9),
        Size::Large => (48, 13),
    };
    let mut left = cut_left(&mut area, width);
    let side = left;
    if size == Size::Large && body.width >= 190 {
        panes.push((Pane::Sheet, cut_right(&mut area, (body.width - 156).clamp(44, 64))));
    }
    // The list comes before the latest roll, which the log has too.
    let spare = match size {
        Size::Small => 0,
        _ => left.height.saturating_sub(meter + roster::least_rows(view, left.width)),
    };
    if spare >= 5 {
        panes.push((Pane::Roll, cut_bottom(&mut left, roll.min(spare.max(5)))));
    }
    panes.extend([(Pane::Meter, cut_bottom(&mut left, meter)), (Pane::Roster, left)]);
    let column = area;
    let spare = area.height.saturating_sub(viewport.rows_for(map, area));
    let low = cut_bottom(&mut area, spare.clamp(least_log, (column.height / 2).max(least_log)));
    panes.push((Pane::Map, area));
    log_and_choices(&mut panes, low, view);
    Layout { panes, column, low, side }
}

/// The list and the meter, and under them the GM's notes if the list leaves room.
fn with_notes(panes: &mut Vec<(Pane, Rect)>, left: &mut Rect, meter: u16, view: &View) {
    const LEAST_NOTES: u16 = 8;
    let spare = left.height.saturating_sub(meter + roster::most_rows(view, left.width));
    if spare >= LEAST_NOTES {
        panes.push((Pane::Notes, cut_bottom(left, spare)));
    }
    panes.extend([(Pane::Meter, cut_bottom(left, meter)), (Pane::Roster, *left)]);
}

/// Where the log is short, the choices have no pane: they rise over it when they are wanted.
fn log_and_choices(panes: &mut Vec<(Pane, Rect)>, mut area: Rect, view: &View) {
    const TALL: u16 = 15;
    if view.prompt.choices.len() > 1 && area.height >= TALL {
        let rows = choices::rows(&view.prompt, area.width).min(area.height / 2);
        panes.push((Pane::Choices, cut_bottom(&mut area, rows)));
    }
    panes.push((Pane::Log, area));
}
