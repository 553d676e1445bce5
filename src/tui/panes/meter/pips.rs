//! Pips of any size. One that would be spent is half full, and one that is spent is an outline.

use std::cmp::Ordering;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::engine::dial::Spending;
use crate::engine::{Gauge, Rich, Tone};
use crate::tui::bars::Bar;
use crate::tui::paint::{Canvas, cells, centred, cut_left, first_to_fit};
use crate::tui::panes::large;
use crate::tui::pixels::{is_edge, offset};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Round,
    Diamond,
}

impl Shape {
    /// How far out a pixel of a grid lies, where 1 is the outline.
    fn reach(self, (width, height): (i32, i32), x: i32, y: i32) -> f32 {
        let (x, y) = (offset(x, width), offset(y, height));
        match self {
            Self::Round => x.hypot(y),
            Self::Diamond => (x.abs() + y.abs()) / 1.08,
        }
    }

    fn covers(self, size: (i32, i32), x: i32, y: i32) -> bool {
        self.reach(size, x, y) <= 1.0
    }
}

pub fn whole(Gauge { now, most }: Gauge) -> Spending {
    Spending { now, after: now, most }
}

/// A cell each, spread out if there is room. Too many for that are a bar.
pub fn small(shape: Shape, tone: Tone, pips: Spending, width: usize) -> Rich {
    let Spending { now, after, most } = pips;
    let [full, going, empty] =
        if shape == Shape::Round { ["●", "◐", "○"] } else { ["◆", "◈", "◇"] };
    let each = (0..most.max(now).min(99)).map(|pip| match pip {
        _ if pip >= now => Rich::new().faint(empty),
        _ if pip >= after => Rich::new().warn(going),
        _ => Rich::new().toned(tone, full),
    });
    let bar = Bar::of(Gauge { now: now.min(after), most }).with_ghost(now as f32).low(tone, width);
    first_to_fit([Rich::joined(each.clone(), " "), Rich::joined(each, ""), bar], width)
}

/// As large as the area allows, from its left. Gives the columns that they took.
pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, shape: Shape, tone: Tone, pips: Spending) -> u16 {
    let count = u16::try_from(pips.most.max(pips.now)).unwrap_or(0).max(1);
    let gap = 1 + area.height / 5;
    let width = ((area.width + gap) / count).saturating_sub(gap).min(2 * area.height);
    if width < 3 || area.height < 2 {
        let line = small(shape, tone, pips, area.width.into());
        canvas.line(area, &line);
        return cells(line.width());
    }
    for pip in 0..i32::from(count) {
        let place = centred(cut_left(&mut area, width), width, width.div_ceil(2));
        cut_left(&mut area, gap);
        let (fill, tone) = match pip {
            _ if pip >= pips.now => (Fill::Empty, Tone::Faint),
            _ if pip >= pips.after => (Fill::Half, Tone::Warn),
            _ => (Fill::Full, tone),
        };
        let style = canvas.theme.style(tone);
        if canvas.ascii {
            in_ascii(canvas, place, shape, fill, style)
        } else {
            one(canvas, place, shape, fill, style)
        }
    }
    count * (width + gap) - gap
}

#[derive(Clone, Copy)]
enum Fill {
    Full,
    Half,
    Empty,
}

fn one(canvas: &mut Canvas<'_>, place: Rect, shape: Shape, fill: Fill, style: Style) {
    let size = (2 * i32::from(place.width), 2 * i32::from(place.height));
    let covers = |x, y| shape.covers(size, x, y);
    let is_inner = |x, y| shape.reach(size, x, y) <= 0.72;
    large::quarters(canvas, place, style, |x, y| {
        let (x, y) = (x as i32, y as i32);
        covers(x, y)
            && match fill {
                // A large one has a groove, so that it is no mere blot.
                Fill::Full => place.height < 7 || !is_inner(x, y) || !is_edge(&is_inner, x, y),
                Fill::Half => 2 * x < size.0 || is_edge(&covers, x, y),
                Fill::Empty => is_edge(&covers, x, y),
            }
    });
}

/// Each row is its two sides, and what fills it.
fn in_ascii(canvas: &mut Canvas<'_>, place: Rect, shape: Shape, fill: Fill, style: Style) {
    let size = (i32::from(place.width), i32::from(place.height));
    for (y, row) in (0..).zip(place.rows()) {
        let across = (0..size.0).filter(|x| shape.covers(size, *x, y)).count().max(2);
        let (left, right) = match ((2 * y + 1).cmp(&size.1), shape) {
            (Ordering::Less, _) => ('/', '\\'),
            (Ordering::Equal, Shape::Round) => ('(', ')'),
            (Ordering::Equal, Shape::Diamond) => ('<', '>'),
            (Ordering::Greater, _) => ('\\', '/'),
        };
        let within = ["#", ":", " "][fill as usize].repeat(across - 2);
        canvas.glyphs(centred(row, cells(across), 1), &format!("{left}{within}{right}"), style);
    }
}
