//! Drawing what points at the map: paths, the cursor, and captions beside tokens.

use itertools::Itertools;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::palette::Shade;
use super::tokens::arrow;
use super::viewport::Zoom;
use super::{Highlights, Painter};
use crate::engine::{Id, Tone};
use crate::geometry::{Cell, Compass, Rectangle};
use crate::tui::paint::cells;

impl Painter<'_, '_> {
    fn sign(&mut self, cell: Cell, sign: &str, shade: Shade) {
        if let Some(place) = self.grid.place(cell) {
            // What would be left of a height's figures would read as another height.
            if self.grid.zoom == Zoom::Near && self.map.ground.tile(cell).height != 0 && self.is_bare(cell) {
                self.put(place.x, place.y, "   ", Style::new());
            }
            self.put(place.x + (place.width - 1) / 2, place.y, sign, shade.ink(self.theme()).bold());
        }
    }

    pub(super) fn paths(&mut self) {
        let highlights = self.highlights;
        highlights.better.iter().for_each(|cell| self.sign(*cell, "◆", Shade::GOOD));
        for path in &highlights.paths {
            for (from, to) in path.iter().tuple_windows() {
                let ((x, y), (next_x, next_y)) = (from.xy(), to.xy());
                self.sign(*to, Compass::of(next_x - x, next_y - y).map_or("•", arrow), Shade::INK);
            }
        }
        for place in highlights.dangers.iter().filter_map(|cell| self.grid.place(*cell)).collect_vec() {
            self.put(place.right() - 1, place.y, "!", Shade::DANGER.solid(self.theme()));
        }
    }

    /// Beside a token, or where a crowd leaves no room for that, by recolouring it.
    pub(super) fn point_at(&mut self, id: Id, [left, right]: [&str; 2], shade: Shade) {
        let Some(place) = self.place_of(id) else { return };
        let (y, before) = (place.y + (place.height - 1) / 2, self.written.len());
        for (x, glyph) in [(place.x.wrapping_sub(1), left), (place.right(), right)] {
            if !glyph.is_empty() && self.is_free(Rect::new(x, y, 1, 1)) {
                self.put(x, y, glyph, shade.ink(self.theme()).bold());
                self.written.push(Rect::new(x, y, 1, 1));
            }
        }
        if self.written.len() == before {
            self.canvas.buffer.set_style(place, shade.solid(self.theme()).underlined().not_reversed());
        }
    }

    pub(super) fn cursor(&mut self, cursor: Rectangle) {
        let (Some(place), theme) = (self.grid.place(cursor), self.theme()) else { return };
        let style = Shade::EMBER.ink(theme).bold();
        let (left, right, top, bottom) = (place.x, place.right() - 1, place.y, place.bottom() - 1);
        match self.grid.zoom {
            Zoom::Near => {
                let (left, right, top, bottom) = (left - 1, right + 1, top - 1, bottom + 1);
                let line = |side| usize::from(self.highlights.edge == Some(side));
                let [north, east, south, west] = Compass::CARDINAL.map(line);
                for y in top + 1..bottom {
                    self.put(left, y, ["│", "█"][west], style);
                    self.put(right, y, ["│", "█"][east], style);
                }
                let across = |heavy: usize| ["─", "■"][heavy].repeat(place.width.into());
                // A token's own rim shows through.
                let is_bare =
                    self.highlights.edge.is_some() || !self.has_tints() || !self.is_taken(cursor.first());
                for (y, [first, last], heavy) in [(top, ["╭", "╮"], north), (bottom, ["╰", "╯"], south)]
                {
                    self.put(left, y, first, style);
                    self.put(left + 1, y, &across(heavy).repeat(is_bare.into()), style);
                    self.put(right, y, last, style);
                }
            }
            Zoom::Far => {
                let glyphs = match self.highlights.edge {
                    Some(Compass::North) => "▀▀",
                    Some(Compass::South) => "▄▄",
                    Some(Compass::West) => "▌ ",
                    Some(_) => " ▐",
                    None => "[]",
                };
                for cell in cursor.rim() {
                    let Some(there) = self.grid.place(cell) else { continue };
                    let is_tip = self.highlights.moving_corner.is_none_or(|tip| tip == cell);
                    let shown = if self.is_taken(cell) || !is_tip && self.highlights.edge.is_none() {
                        ""
                    } else {
                        glyphs
                    };
                    self.canvas.buffer.set_style(there, Shade::EMBER.solid(theme));
                    self.put(there.x, there.y, shown, Shade::EMBER.solid(theme));
                }
            }
        }
        self.written.push(place);
    }

    pub(super) fn caption(&mut self, id: Id, tone: Tone, text: &str) {
        let (Some(token), width) = (self.place_of(id), cells(text.chars().count())) else { return };
        let (below, above) = ((token.x, token.bottom()), (token.x, token.y.wrapping_sub(1)));
        let gap = u16::from(self.highlights.target == Some(id));
        let (after, before) = ((token.right() + gap, token.y), (token.x.wrapping_sub(width + gap), token.y));
        let places = match self.grid.zoom {
            Zoom::Near => [above, after, before, below],
            Zoom::Far => [after, before, below, above],
        };
        let free = places.into_iter().map(|(x, y)| Rect::new(x, y, width, 1)).filter(|it| self.is_free(*it));
        let free = free.min_by_key(|place| place.positions().filter(|at| self.has_a_sign(*at)).count());
        let shade = match tone {
            Tone::Good => Shade::GOOD,
            Tone::Bad => Shade::DANGER,
            Tone::Faint => Shade::HIDDEN,
            _ => Shade::GOLD,
        };
        if let Some(place) = free {
            let style = shade.ink(self.theme()).patch(Shade::PAPER.paper(self.theme())).bold();
            self.put(place.x, place.y, text, style);
            self.written.push(place);
        }
    }

    fn has_a_sign(&self, at: Position) -> bool {
        let (cell, Highlights { better, paths, area, .. }) = (self.grid.spot_at(at).cell, self.highlights);
        let is_signed =
            better.contains(&cell) || area.contains(cell) || paths.iter().any(|path| path.contains(&cell));
        is_signed && self.grid.place(cell).is_some_and(|place| place.contains(at))
    }

    fn is_free(&self, place: Rect) -> bool {
        let ends = [place.as_position(), Position::new(place.right().saturating_sub(1), place.y)];
        !place.is_empty()
            && ends.into_iter().all(|end| self.grid.area.contains(end))
            && self.written.iter().all(|other| !other.intersects(place))
    }
}
