//! A sheet, or a part of one, laid out in cells from its own top left corner.

use itertools::Itertools;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use crate::engine::sheet::{Figure, Form, Item};
use crate::engine::{Rich, Tone};
use crate::geometry::Compass;
use crate::tui::paint::{Canvas, cells};
use crate::tui::panes::large;

pub const LARGE_ROWS: u16 = 3;

/// Where the cursor can be: on a figure, on an item that has none, or on a heading that folds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct At {
    pub section: usize,
    pub item: Option<usize>,
    pub figure: usize,
}

impl At {
    /// All but the headings, in reading order.
    pub fn all(form: &Form) -> impl Iterator<Item = Self> {
        form.sections.iter().enumerate().flat_map(|(section, it)| {
            it.items.iter().enumerate().flat_map(move |(item, it)| {
                (0..it.figures.len().max(1)).map(move |figure| Self { section, item: Some(item), figure })
            })
        })
    }

    pub fn item(self, form: &Form) -> Option<&Item> {
        form.sections.get(self.section)?.items.get(self.item?)
    }

    pub fn figure(self, form: &Form) -> Option<&Figure> {
        self.item(form)?.figures.get(self.figure)
    }

    pub fn name(self, form: &Form) -> &str {
        let label = self.item(form).map(|item| &item.label);
        let title = form.sections.get(self.section).map(|section| &section.title);
        self.figure(form).map(|figure| &figure.name).or(label).or(title).map_or("", String::as_str)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub at: At,
    /// The figure, or the label if there is none.
    pub value: Rect,
    /// What is lit under the cursor.
    pub lit: Rect,
    /// Its share of the item, for the mouse and the arrows.
    pub zone: Rect,
    /// All of the item.
    pub whole: Rect,
    pub pointer: Position,
}

#[derive(Clone, Debug)]
enum Stroke {
    Text(Rich),
    /// Three rows tall, and so many cells wide.
    Large(Tone, String, u16),
    /// In the colour of frames.
    Rule(String),
    /// From a label to its figure, so many cells long.
    Leader(u16),
}

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub height: u16,
    /// Of those rows, how many are a drawing, which is not worth making the figures small for.
    pub(super) drawing: u16,
    pub spots: Vec<Spot>,
    strokes: Vec<(Position, Stroke)>,
}

impl Page {
    fn stroke(&mut self, x: u16, y: u16, stroke: Stroke) {
        self.height = self.height.max(y.saturating_add(1));
        self.strokes.push((Position { x, y }, stroke));
    }

    /// Gives the cells that it takes.
    pub(super) fn text(&mut self, x: u16, y: u16, text: Rich) -> Rect {
        let taken = Rect::new(x, y, cells(text.width()), 1);
        self.stroke(x, y, Stroke::Text(text));
        taken
    }

    /// In the middle of so many cells, with any unit in small letters beside it. Gives the cells of the figure.
    pub(super) fn large(&mut self, x: u16, y: u16, room: u16, text: &Rich) -> Rect {
        let (tone, figure) = text.spans().next().unwrap_or_default();
        let unit = Rich::new().faint(text.spans().skip(1).map(|(_, unit)| unit).collect::<String>());
        let room = room.saturating_sub(cells(unit.width()));
        let (width, _) = large::size(figure, Rect::new(0, 0, room.saturating_sub(2), LARGE_ROWS), false);
        let place = Rect::new(x + (room - width) / 2, y, width, LARGE_ROWS);
        self.stroke(place.x, y, Stroke::Large(tone, figure.to_owned(), width));
        self.text(place.right(), y + LARGE_ROWS - 1, unit);
        place
    }

    /// Below all that there is.
    pub(super) fn lines(&mut self, x: u16, lines: Vec<Rich>) -> Rect {
        let taken = lines.into_iter().map(|line| self.text(x, self.height, line));
        taken.reduce(Rect::union).unwrap_or_default()
    }

    pub(super) fn rule(&mut self, x: u16, y: u16, glyphs: impl Into<String>) {
        self.stroke(x, y, Stroke::Rule(glyphs.into()));
    }

    pub(super) fn leader(&mut self, from: u16, to: u16, y: u16) {
        self.stroke(from, y, Stroke::Leader(to.saturating_sub(from)));
    }

    pub(super) fn place(&mut self, x: u16, y: u16, part: Self) {
        let moved = |at: Position| Position { x: at.x.saturating_add(x), y: at.y.saturating_add(y) };
        let shifted = |area: Rect| Rect::from((moved(area.as_position()), area.as_size()));
        self.height = self.height.max(y.saturating_add(part.height));
        self.strokes.extend(part.strokes.into_iter().map(|(at, stroke)| (moved(at), stroke)));
        self.spots.extend(part.spots.into_iter().map(|Spot { at, value, lit, zone, whole, pointer }| Spot {
            at,
            value: shifted(value),
            lit: shifted(lit),
            zone: shifted(zone),
            whole: shifted(whole),
            pointer: moved(pointer),
        }));
    }

    pub fn spot(&self, at: At) -> Option<&Spot> {
        self.spots.iter().find(|spot| spot.at == at)
    }

    /// The nearest that way, and in line with it if any is. Past the side, it goes on in reading order.
    pub fn beside(&self, at: At, towards: Compass) -> Option<At> {
        let from = self.spot(at)?.zone;
        let gap = |start: u16, end: u16, other_start: u16, other_end: u16| {
            u32::from((start + 1).saturating_sub(other_end).max((other_start + 1).saturating_sub(end)))
        };
        // A section that also runs above or below it is no neighbouring column.
        let in_line =
            self.spots.iter().filter(|spot| gap(from.x, from.right(), spot.zone.x, spot.zone.right()) == 0);
        let in_line: Vec<usize> = in_line.map(|spot| spot.at.section).dedup().collect();
        let distances = self.spots.iter().filter_map(|spot| {
            let to = spot.zone;
            let (across, down) =
                (gap(from.x, from.right(), to.x, to.right()), gap(from.y, from.bottom(), to.y, to.bottom()));
            let is_abreast = down == 0 || down < 4 && !in_line.contains(&spot.at.section);
            let (is_that_way, distance) = match towards {
                Compass::North => (to.bottom() <= from.y, (across > 0, down, across)),
                Compass::South => (to.y >= from.bottom(), (across > 0, down, across)),
                Compass::West => (to.right() <= from.x && is_abreast, (false, across + down * 8, 0)),
                _ => (to.x >= from.right() && is_abreast, (false, across + down * 8, 0)),
            };
            is_that_way.then_some((distance, to.x.abs_diff(from.x), spot.at))
        });
        let all = self.spots.iter().map(|spot| spot.at);
        distances.min().map(|(.., at)| at).or_else(|| match towards {
            Compass::West => all.filter(|other| *other < at).max(),
            Compass::East => all.filter(|other| *other > at).min(),
            _ => None,
        })
    }

    /// Where a part of the page is on the screen, with `top` rows scrolled away. Empty, if it is out of sight.
    pub fn seen(part: Rect, area: Rect, top: u16) -> Rect {
        let height = part.bottom().saturating_sub(top.max(part.y));
        let (x, y) = (area.x.saturating_add(part.x), area.y.saturating_add(part.y.saturating_sub(top)));
        Some(Rect::new(x, y, part.width, height).intersection(area))
            .filter(|it| !it.is_empty())
            .unwrap_or_default()
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, top: u16) {
        let rules = canvas.theme.border(false);
        for (at, stroke) in &self.strokes {
            let row = Self::seen(Rect::new(at.x, at.y, area.width, 1), area, top);
            match stroke {
                Stroke::Large(tone, text, width) => {
                    let place = Self::seen(Rect::new(at.x, at.y, *width, LARGE_ROWS), area, top);
                    canvas.buffer.set_style(place, Style::reset());
                    large::write(canvas, place, text, canvas.theme.style(*tone));
                }
                _ if row.is_empty() => {}
                Stroke::Text(text) => {
                    // It may be set into a frame.
                    canvas
                        .buffer
                        .set_style(Rect { width: cells(text.width()).min(row.width), ..row }, Style::reset());
                    canvas.line(row, text);
                }
                Stroke::Rule(glyphs) => canvas.glyphs(row, glyphs, rules),
                // With no dull colour to draw them in, they would outshine the figures.
                Stroke::Leader(_) if !canvas.theme.has_shades() => {}
                Stroke::Leader(length) => canvas.glyphs(row, &"·".repeat((*length).into()), rules),
            }
        }
    }
}
