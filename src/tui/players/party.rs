//! The party's health, as large as there is room for.

use ratatui::layout::{Margin, Rect};

use super::foes;
use super::turn::spelled;
use crate::engine::fight::Status;
use crate::engine::{Rich, Row, Tone, View};
use crate::tui::bars::Bar;
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, cut_right, cut_top, name_in, pointer};
use crate::tui::panes::large;

const LETTERS: u16 = 3;

/// The columns that the widest name and the widest figure take in large letters.
#[derive(Clone, Copy)]
struct Large {
    name: u16,
    figure: u16,
    /// The bar stands between them, and not under them.
    is_in_line: bool,
}

impl Large {
    /// Nothing, unless everyone's fit in so many rows each.
    fn of(view: &View, room: Rect, each: u16, ascii: bool) -> Option<Self> {
        const LEAST_BAR: u16 = 14;
        let widest = |text: &dyn Fn(&Row) -> String| {
            let mut sizes = view.party.iter().map(|row| large::size(&text(row), room, ascii));
            sizes.try_fold(0, |most, (width, height)| (height == LETTERS).then_some(width.max(most)))
        };
        let (name, figure) = (widest(&|row| spelled(row.name.as_str()))?, widest(&figure)?);
        let spare = room.width.checked_sub(name + figure + 2)?;
        let is_in_line = spare >= LEAST_BAR;
        (each >= LETTERS + if is_in_line { 0 } else { 3 }).then_some(Self { name, figure, is_in_line })
    }
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, view: &View, with_foes: bool) {
    let mut inside = canvas.pane(area, "Party", &Rich::new()).inner(Margin::new(1, 0));
    let count = cells(view.party.len());
    if with_foes {
        foes::draw_small(canvas, &mut inside, view);
    }
    // A crowd stands in columns, as far as their names still fit.
    let columns = count.div_ceil(inside.height.max(1)).min(inside.width / 20).max(1);
    let down = count.div_ceil(columns).min(inside.height).max(1);
    let (width, each) = ((inside.width + 2) / columns, (inside.height / down).min(6));
    let left_out = count.saturating_sub(columns * down);
    if left_out > 0 {
        let mut border = cut_bottom(&mut { area }, 1);
        cut_left(&mut border, 2);
        canvas.line(border, &Rich::new().faint(format!(" and {left_out} more ")));
    }
    let spare = inside.height.saturating_sub(each * down);
    cut_top(&mut inside, spare.div_ceil(2));
    let room = Rect { width: width.saturating_sub(4), height: LETTERS, ..inside };
    let large = Large::of(view, room, each, canvas.ascii);
    for (index, row) in (0..columns * down).zip(&view.party) {
        let (x, y) = (inside.x + index / down * width, inside.y + index % down * each);
        let place = Rect::new(x, y, width.saturating_sub(2), each).intersection(inside);
        draw_one(canvas, place, row, view, large);
    }
}

fn figure(row: &Row) -> String {
    row.gauge.map(|gauge| gauge.now.to_string()).unwrap_or_default()
}

fn draw_one(canvas: &mut Canvas<'_>, mut area: Rect, row: &Row, view: &View, large: Option<Large>) {
    let (is_active, Some(gauge)) = (view.active == Some(row.id), row.gauge) else { return };
    let tone = match row.glance.status {
        _ if is_active => Tone::Accent,
        Status::Up if row.tone != Tone::Faint => Tone::Strong,
        _ => Tone::Faint,
    };
    let style = canvas.theme.style(gauge.tone());
    let states = Rich::joined(row.glance.states.iter().cloned(), " ");
    let gutter = cut_left(&mut area, 2);
    canvas.line(Rect { y: gutter.y + u16::from(large.is_some()), height: 1, ..gutter }, &pointer(is_active));
    let draw_bar = |canvas: &mut Canvas<'_>, row: Rect| {
        canvas.line(row, &Bar::of(gauge).low(gauge.tone(), row.width.into()));
    };
    if let Some(Large { name, figure: digits, is_in_line }) = large {
        let mut top = cut_top(&mut area, LETTERS);
        large::write(canvas, cut_right(&mut top, digits), &figure(row), style);
        let (place, name) = (cut_left(&mut top, name), spelled(row.name.as_str()));
        let place = Rect { width: large::size(&name, place, canvas.ascii).0, ..place };
        large::write(canvas, place, &name, canvas.theme.style(tone));
        let mut rest = if is_in_line { top.inner(Margin::new(2, 0)) } else { area };
        draw_bar(canvas, cut_top(&mut rest, 1));
        let player = row.glance.player.iter().map(|player| Rich::new().faint(player));
        return canvas.line(rest, &Rich::joined([states].into_iter().chain(player), "  "));
    }
    let mut line = cut_top(&mut area, 1);
    let digits = view.party.iter().map(|row| figure(row).len()).max().unwrap_or(0);
    let now = Rich::new().toned(gauge.tone(), format!(" {:>digits$}", gauge.now));
    canvas.line(cut_right(&mut line, cells(now.width())), &now);
    if area.is_empty() {
        let bar = cut_right(&mut { line }, line.width / 3);
        line.width -= bar.width;
        draw_bar(canvas, bar);
    } else {
        draw_bar(canvas, cut_top(&mut area, 1));
    }
    let name = Rich::new().toned(tone, &row.name);
    match usize::from(line.width).saturating_sub(1) {
        room if name.width() + 4 > room => canvas.line(line, &name_in(row.name.as_str(), tone, room)),
        _ => canvas.line(line, &Rich::joined([name, states], "  ")),
    }
}
