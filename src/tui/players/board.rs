//! The map, in a pane no larger than it needs.

use ratatui::layout::Rect;

use crate::engine::View;
use crate::engine::map::MapView;
use crate::geometry::{Ground, Rectangle};
use crate::tui::paint::Canvas;
use crate::tui::panes::map::{self, Highlights, Looking, Viewport};
use crate::tui::panes::roster::Marks;

/// The columns and rows of a pane that has all of a map close up, with its frame and rulers.
pub fn close_up(map: &MapView) -> (u16, u16) {
    (map.ground.width() * 4 + 7, map.ground.height() * 2 + 4)
}

/// Without the fog to its east and south, so that what is known is drawn closer, and in the middle.
fn trimmed(map: &MapView) -> Option<MapView> {
    let tokens = map.tokens.iter().map(|token| token.footprint.rectangle().last());
    let known = Rectangle::enclosing(map.known.as_ref()?.iter().chain(tokens))?;
    let last = known.grown(1, map.ground.bounds()).last();
    let blank = Ground::new(u64::from(last.x) + 1, u64::from(last.y) + 1).ok()?;
    let ground = blank.mapped(|cell, _| map.ground.tile(cell));
    Some(MapView { ground, ..map.clone() })
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, map: &MapView, view: &View, viewport: &mut Viewport) {
    let trimmed = trimmed(map);
    let map = trimmed.as_ref().unwrap_or(map);
    let marks = Marks { active: view.active, selected: view.active, marked: &[], map: Some(map) };
    map::draw(canvas, area, map, &marks, Looking { viewport, highlights: &Highlights::default() });
}
