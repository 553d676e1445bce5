//! The rows of a sheet: lists, tables, tracks and paragraphs.

use itertools::Itertools;
use ratatui::layout::{Position, Rect};

use super::flow::MARGIN;
use super::page::{At, Page, Spot};
use crate::engine::sheet::{Drawn, Figure, Item, Section, Shape, Tick};
use crate::engine::{Gauge, Rich, Tone};
use crate::tui::bars::Bar;
use crate::tui::paint::{cells, wrap};

/// More than this are not counted at a glance, and become a bar.
const MOST_PIPS: i32 = 12;

fn label(item: &Item, is_among_ticks: bool) -> Rich {
    let tick = match item.tick {
        Some(Tick::Empty) => Rich::new().faint("○ "),
        Some(tick) => Rich::new().accent(tick.sign()).plain(" "),
        None => Rich::new().plain(if is_among_ticks { "  " } else { "" }),
    };
    let is_a_thing =
        item.tick.is_some_and(|tick| tick != Tick::Empty) || !item.note.is_empty() || item.figures.len() != 1;
    tick.toned(if is_a_thing || item.drawn.is_some() { Tone::Plain } else { Tone::Faint }, &item.label)
}

fn picture(drawn: Drawn, length: usize) -> Rich {
    let count = |number: i32| number.clamp(0, Drawn::DOTS).unsigned_abs() as usize;
    match drawn {
        Drawn::Pips(Gauge { now, most }, tone) if most <= MOST_PIPS => Rich::new().pips(tone, now, most),
        Drawn::Pips(gauge, tone) => Bar::of(gauge).low(tone, length),
        Drawn::Bar(gauge) => Bar::of(gauge).low(gauge.tone(), length),
        Drawn::Dots(Gauge { now, most }) => (Rich::new().accent("●".repeat(count(now))))
            .bad("×".repeat(count(most - now)))
            .faint("○".repeat(count(Drawn::DOTS - most.max(now)))),
    }
}

/// What leads up to each figure, and the figure.
fn figures(item: &Item) -> Vec<(Rich, Rich)> {
    let each = item.figures.iter().enumerate().map(|(at, Figure { before, text, .. })| match item.drawn {
        Some(dots @ Drawn::Dots(_)) if at == 0 => (Rich::new(), picture(dots, 0)),
        Some(drawn) if at == 0 => (picture(drawn, 8).plain(" "), text.clone()),
        _ => (lead(before), text.clone()),
    });
    each.collect()
}

fn lead(before: &str) -> Rich {
    Rich::new().faint(if before.is_empty() { String::new() } else { format!("{before} ") })
}

/// The width of each column of figures, with the gap before it. Those of a plain list are not lined up.
fn columns(section: &Section) -> Vec<usize> {
    let count = match section.shape {
        Shape::Third => section.items.iter().map(|item| item.figures.len()).max().unwrap_or(0),
        _ => section.heads.len(),
    };
    let all = section.items.iter().map(figures).collect_vec();
    let widest = |at: usize| {
        all.iter().filter_map(|row| row.get(at)).map(|(lead, text)| lead.width() + text.width()).max()
    };
    let gap = if section.shape == Shape::Third { 1 } else { 2 };
    (0..count)
        .map(|at| widest(at).unwrap_or(0).max(section.heads.get(at).map_or(0, |head| head.len())) + gap)
        .collect()
}

pub(super) fn heads(section: &Section) -> String {
    section.heads.iter().zip(columns(section)).map(|(head, width)| format!("{head:>width$}")).join("")
}

/// Gives each figure its place, or the label if there are none. The first one's zone begins with the row.
fn add_spots(page: &mut Page, at: At, values: &[Rect], width: u16) {
    let (whole, mut left) = (Rect::new(0, 0, width, page.height), 0);
    for (figure, value) in values.iter().enumerate() {
        let right = if figure + 1 == values.len() { width } else { value.right() };
        let zone = Rect { x: left, width: right.saturating_sub(left), ..whole };
        page.spots.push(Spot {
            at: At { figure, ..at },
            value: *value,
            lit: *value,
            zone,
            whole,
            pointer: Position::ORIGIN,
        });
        left = right;
    }
}

fn row(at: At, item: &Item, label: &Rich, columns: &[usize], width: u16) -> Page {
    let (mut page, figures) = (Page::default(), figures(item));
    let own = figures.iter().map(|(lead, text)| 1 + lead.width() + text.width()).collect_vec();
    let widths = if columns.is_empty() { &own } else { columns };
    let (room, needed) = (usize::from(width.saturating_sub(MARGIN)), widths.iter().sum::<usize>());
    let is_under =
        figures.len() == 1 && columns.is_empty() && label.width() + needed > room && needed > room / 3;
    let left = room.saturating_sub(if is_under { 0 } else { needed });
    let indent = label.width() - Rich::new().plain(&item.label).width();
    let named = page.lines(MARGIN, wrap(label, left, indent + 1));
    let name = Rect { x: named.x + cells(indent), width: named.width.saturating_sub(cells(indent)), ..named };
    let (mut values, mut x, mut start) = (Vec::new(), MARGIN + cells(left), None);
    for ((lead, text), width) in figures.into_iter().zip(widths) {
        if is_under {
            values.push(page.lines(MARGIN + 2, wrap(&text, room.saturating_sub(2), 0)));
            continue;
        }
        x = x.saturating_add(cells(*width));
        let value = page.text(x.saturating_sub(cells(text.width())), 0, text);
        start = start.or(Some(page.text(value.x.saturating_sub(cells(lead.width())), 0, lead).x));
        values.push(value);
    }
    let (note, mut end) = (Rich::new().faint(&item.note), named.right());
    if end.saturating_add(cells(note.width())).saturating_add(2) > start.map_or(width, |start| start - 1) {
        let lines = wrap(&note, room.saturating_sub(2), 0);
        page.lines(MARGIN + 2, if note.is_empty() { Vec::new() } else { lines });
    } else if !note.is_empty() {
        end = page.text(end + 2, 0, note).right();
    }
    if let Some(start) = start.filter(|start| *start > end + 4) {
        page.leader(end + 1, start - 1, 0);
    }
    values.extend(item.figures.is_empty().then_some(name));
    add_spots(&mut page, at, &values, width);
    // Reversed, full dots would look empty.
    if let (Some(Drawn::Dots(_)), Some(spot)) = (item.drawn, page.spots.first_mut()) {
        spot.lit = name;
    }
    page
}

/// Down one column and then the next, in columns of much the same height.
fn dealt(parts: Vec<Page>, each: u16, columns: u16) -> Page {
    let total: u32 = parts.iter().map(|part| u32::from(part.height)).sum();
    let share = total.div_ceil(columns.into());
    let (mut page, mut column, mut top) = (Page::default(), 0, 0_u16);
    for part in parts {
        if top > 0 && column + 1 < columns && u32::from(top) + u32::from(part.height.div_ceil(2)) > share {
            (column, top) = (column + 1, 0);
        }
        let height = part.height;
        page.place(column * each, top, part);
        top = top.saturating_add(height);
    }
    page
}

fn each(index: usize, section: &Section) -> impl Iterator<Item = (At, &Item)> {
    let at = move |item| At { section: index, item: Some(item), figure: 0 };
    section.items.iter().enumerate().map(move |(item, it)| (at(item), it))
}

/// A long list of short rows takes as many columns as fit.
pub(super) fn list(index: usize, section: &Section, width: u16) -> Page {
    const FEWEST_ROWS: usize = 5;
    const WIDEST: usize = 34;
    let (has_ticks, lined_up) = (section.items.iter().any(|item| item.tick.is_some()), columns(section));
    let natural = |item: &Item| {
        let figures: usize = figures(item).iter().map(|(lead, text)| 1 + lead.width() + text.width()).sum();
        let note = if item.note.is_empty() { 0 } else { WIDEST };
        (usize::from(MARGIN) + label(item, has_ticks).width() + figures + note + 1).min(WIDEST)
    };
    let fitting = usize::from(width) / section.items.iter().map(natural).max().unwrap_or(WIDEST);
    let count =
        cells(if lined_up.is_empty() { fitting.min(section.items.len() / FEWEST_ROWS).max(1) } else { 1 });
    let rows = each(index, section)
        .map(|(at, item)| row(at, item, &label(item, has_ticks), &lined_up, width / count));
    dealt(rows.collect(), width / count, count)
}

pub(super) fn entries(index: usize, section: &Section, width: u16, columns: u16) -> Page {
    let columns = columns.min(cells(section.items.len())).max(1);
    let room = (width / columns).saturating_sub(MARGIN);
    let paragraphs = each(index, section).map(|(at, item)| {
        let name =
            Rich::new().toned(if item.note.is_empty() { Tone::Plain } else { Tone::Strong }, &item.label);
        let mut page = Page::default();
        let value = Rect::new(MARGIN, 0, cells(name.width()).min(room), 1);
        page.lines(MARGIN, wrap(&Rich::joined([name, Rich::new().faint(&item.note)], "  "), room.into(), 2));
        add_spots(&mut page, at, &[value], width / columns);
        page
    });
    dealt(paragraphs.collect(), width / columns, columns)
}

/// `Hit points 7 of 10 ▆▆▆▆▆▆▆▁▁▁`, side by side while they fit. The bars share the room that is left.
pub(super) fn tracks(index: usize, section: &Section, width: u16) -> Page {
    const SHORTEST_BAR: usize = 8;
    const LONGEST_BAR: usize = 40;
    let is_a_bar =
        |item: &Item| item.drawn.is_some_and(|drawn| picture(drawn, 1).width() < picture(drawn, 2).width());
    let track = |at: At, item: &Item, length: usize| {
        let mut page = Page::default();
        let mut x = page.text(MARGIN, 0, Rich::new().faint(&item.label)).right();
        let mut values = Vec::new();
        for Figure { before, text, .. } in &item.figures {
            x = page.text(x + 1, 0, lead(before)).right();
            // Room for the widest, so that nothing moves as the figure falls.
            let widest = item.figures.iter().map(|it| it.text.width()).max().unwrap_or(0);
            values.push(page.text(x + cells(widest - text.width()), 0, text.clone()));
            x += cells(widest);
        }
        x = item.drawn.map_or(x, |drawn| page.text(x + 1, 0, picture(drawn, length)).right());
        add_spots(&mut page, at, &values, x + 1);
        (page, x + 1)
    };
    let least = |(at, item): &(At, &Item)| track(*at, item, SHORTEST_BAR).1;
    let mut rows: Vec<Vec<(At, &Item)>> = Vec::new();
    for one in each(index, section) {
        match rows.last_mut().filter(|row| row.iter().map(least).sum::<u16>() + least(&one) <= width + 1) {
            Some(row) => row.push(one),
            None => rows.push(vec![one]),
        }
    }
    let mut page = Page::default();
    for row in &rows {
        let spare = (width + 1).saturating_sub(row.iter().map(least).sum());
        let bars = row.iter().filter(|(_, item)| is_a_bar(item)).count().max(1);
        let length = (SHORTEST_BAR + usize::from(spare) / bars).min(LONGEST_BAR);
        let (mut x, y) = (0, page.height);
        for (at, item) in row {
            let (part, taken) = track(*at, item, length);
            page.place(x, y, part);
            x += taken;
        }
    }
    page
}
