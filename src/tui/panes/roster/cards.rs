//! A card for each: one above another in a tall pane, and side by side in a wide one.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::List;
use super::parts::{self, Spelling};
use crate::engine::{Rich, Row, Tone};
use crate::tui::paint::{
    Canvas, cells, centred, cut_left, cut_right, cut_top, first_to_fit, name_in, packed, spaced,
};
use crate::tui::panes::large;

/// The lines of a card in a stack.
pub const STACKED: usize = 3;

pub fn draw_stacked(canvas: &mut Canvas<'_>, area: Rect, list: &List<'_>) {
    let mut inside = list.frame(canvas, area, Rich::new());
    let gap = u16::from(list.height(STACKED + 1) <= usize::from(inside.height) + 1);
    let lead = list.everyone().map(|row| row.lead.len()).max().unwrap_or(0);
    for (heading, row) in list.rows.iter().copied() {
        if let Some(text) = heading {
            canvas.line(cut_top(&mut inside, 1), &parts::heading(text, inside.width.into()));
        }
        let mut card = cut_top(&mut inside, cells(STACKED));
        cut_top(&mut inside, gap);
        list.claim(canvas, card, row);
        let gutter =
            list.gutter(row).faint(if lead > 0 { format!(" {:>lead$} ", row.lead) } else { " ".into() });
        canvas.line(cut_left(&mut card, cells(gutter.width())), &gutter);
        list.draw_side(canvas, cut_left(&mut card, cells(list.side_width())), row);
        cut_right(&mut card, 1);

        let mut top = cut_top(&mut card, 1);
        let room = usize::from(top.width);
        let left = |spelling| parts::left(row, spelling);
        let is_worded = left(Spelling::Words).width() + named(list, row, room).width() + 2 <= room;
        let spelling = if is_worded { Spelling::Words } else { Spelling::Pips };
        canvas.line(cut_right(&mut top, cells(left(spelling).width())), &left(spelling));
        canvas.line(top, &named(list, row, usize::from(top.width).saturating_sub(1)));
        health(canvas, cut_top(&mut card, 1), list, row);
        canvas.line(card, &parts::particulars(&parts::states(row, spelling), row.glance.facts.iter(), room));
    }
}

fn named(list: &List<'_>, row: &Row, room: usize) -> Rich {
    let name = Rich::new().toned(list.name_tone(row), &row.name);
    let with_player = row.glance.player.iter().map(|player| name.clone().faint(format!("  {player}")));
    first_to_fit(
        with_player.chain([name.clone(), name_in(row.name.as_str(), list.name_tone(row), room)]),
        room,
    )
}

/// A bar across an area, and its figures. Where everyone has few points, each point is a block.
fn health(canvas: &mut Canvas<'_>, mut area: Rect, list: &List<'_>, row: &Row) {
    let Some(gauge) = row.gauge else { return canvas.line(area, &row.glance.looks) };
    let most = list.everyone().filter_map(|row| row.gauge).map(|it| it.most.max(it.now)).fold(1, i32::max);
    let digits = most.to_string().len();
    let figures = Rich::new().toned(parts::figure_tone(gauge), format!("  {:>digits$}", gauge.now));
    let figures = figures.faint(format!("/{:<digits$}", gauge.most));
    canvas.line(cut_right(&mut area, cells(figures.width())), &figures);
    let (bar, room) = (list.bar(row, gauge), usize::from(area.width));
    let drawn = match ((room + 1) / most.unsigned_abs() as usize).min(4) {
        each @ 2.. => bar.blocks(gauge.tone(), each - 1),
        _ => bar.low(gauge.tone(), room),
    };
    canvas.line(area, &drawn);
    parts::calm(canvas, area, row);
    if let Some(change) = list.change(row) {
        canvas.line(cut_right(&mut area, cells(change.width())), &change);
    }
}

/// Framed cards, in the list's order from left to right.
pub struct Grid {
    columns: u16,
    width: u16,
    height: u16,
}

impl Grid {
    /// The one with the tallest cards, if there is room for a card each.
    pub fn of(count: usize, width: u16, height: u16) -> Option<Self> {
        const LEAST: (u16, u16) = (36, 8);
        const MOST: (u16, u16) = (66, 21);
        let all = (1..=(width / LEAST.0).min(cells(count))).map(|columns| Self {
            columns,
            width: (width / columns).min(MOST.0),
            height: (height / cells(count).div_ceil(columns)).min(MOST.1),
        });
        all.filter(|grid| grid.height >= LEAST.1).max_by_key(|grid| (grid.height, grid.width))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, list: &List<'_>) {
        let inside = list.frame(canvas, area, Rich::new());
        let rows = cells(list.rows.len()).div_ceil(self.columns);
        let all = centred(inside, self.columns * self.width, rows * self.height);
        for (index, row) in (0..).zip(list.everyone()) {
            let (x, y) =
                (all.x + index % self.columns * self.width, all.y + index / self.columns * self.height);
            framed(canvas, Rect::new(x, y, self.width, self.height), list, row);
        }
    }
}

fn framed(canvas: &mut Canvas<'_>, area: Rect, list: &List<'_>, row: &Row) {
    let lead = Rich::new().faint(if row.lead.is_empty() { "" } else { "initiative " }).plain(&row.lead);
    let note = first_to_fit(
        [Rich::joined([parts::turn_in_words(row), lead], " · "), parts::turn_in_words(row)],
        usize::from(area.width) / 2,
    );
    let mut inside =
        if list.is_active(row) { canvas.popup(area, "", &note) } else { canvas.pane(area, "", &note) };
    list.claim(canvas, inside, row);
    let mut top = cut_top(&mut inside, 1);
    canvas.line(cut_left(&mut top, 3), &list.gutter(row));
    list.draw_side(canvas, cut_left(&mut top, cells(list.side_width())), row);
    canvas.line(top, &named(list, row, top.width.into()));
    cut_left(&mut inside, 1);
    cut_right(&mut inside, 1);

    let room = usize::from(inside.width);
    let rows = match inside.height {
        16.. => 5,
        9.. => 3,
        _ => 1,
    };
    match row.gauge.filter(|_| rows > 1) {
        Some(gauge) => {
            cut_top(&mut inside, u16::from(area.height >= 14));
            let mut block = cut_top(&mut inside, rows);
            let style = canvas.theme.style(if gauge.now > 0 { gauge.tone() } else { Tone::Faint });
            let digits = cells(gauge.most.max(gauge.now).max(10).to_string().len()) * (2 * rows - 2);
            large::write(canvas, cut_left(&mut block, digits), &gauge.now.to_string(), style);
            cut_left(&mut block, 1);
            cut_top(&mut block, rows / 4);
            let most = Rich::new().faint(format!("{} of {}  ", gauge.now, gauge.most));
            canvas.line(cut_top(&mut block, 1), &most.then(list.change(row).unwrap_or_default()));
            let bar = cut_top(&mut block, rows / 2);
            list.bar(row, gauge).draw(canvas, bar, style);
            parts::calm(canvas, bar, row);
            cut_top(&mut inside, 1);
        }
        None => health(canvas, cut_top(&mut inside, 1), list, row),
    }
    let left = parts::left(row, Spelling::Words);
    let states = parts::some(&parts::states(row, Spelling::Words), room);
    let mut lines =
        packed([left, states].into_iter().filter(|part| !part.is_empty()).collect(), room).collect_vec();
    // The facts stay put as these come and go.
    lines.resize(2, Rich::new());
    let facts = row.glance.facts.iter().filter(|fact| !fact.value.is_empty());
    if lines.len() + facts.clone().count() <= inside.height.into() {
        lines.extend(facts.map(|fact| Rich::new().faint(fact.label).pad_to(9).plain(spaced(&fact.value))));
    } else {
        lines.extend(packed(facts.map(parts::fact).collect_vec(), room));
    }
    canvas.lines(inside, &lines);
}
