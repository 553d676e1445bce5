//! Where a sheet's sections go, for the width that there is.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::page::{At, LARGE_ROWS, Page, Spot};
use super::{boxes, lists};
use crate::engine::sheet::{Form, Section, Shape};
use crate::engine::{Rich, Tone};
use crate::tui::paint::{cells, fit, wrap};
use crate::tui::panes::large;

/// At the left of every column, for the pointer.
pub(super) const MARGIN: u16 = 2;
const NARROWEST_COLUMN: u16 = 37;
const ROOMY_COLUMN: u16 = 46;
/// A large sheet that is wider than this has the name in large letters too.
const ROOMY: u16 = 125;
const NARROWEST_THIRD: u16 = 25;
/// Longer paragraphs than this go across the sheet, after the columns.
const MOST_PROSE: usize = 240;

/// What becomes of the last section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rest {
    LeftOut,
    Folded,
    Unfolded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    pub width: u16,
    pub is_large: bool,
    pub rest: Rest,
}

#[derive(Clone, Copy, PartialEq)]
enum Band {
    Columns,
    Thirds,
    Across,
}

fn band(section: &Section) -> Band {
    match section.shape {
        Shape::List => Band::Columns,
        Shape::Entries if section.items.iter().map(|item| item.note.len()).sum::<usize>() <= MOST_PROSE => {
            Band::Columns
        }
        Shape::Third => Band::Thirds,
        _ => Band::Across,
    }
}

/// What they are, and their hook: on a large sheet, beside their name.
fn top(form: &Form, width: u16, is_large: bool) -> Page {
    const LEAST_BESIDE: u16 = 44;
    let mut page = Page::default();
    let player =
        Rich::new().faint(form.player.as_ref().map(|it| format!("played by {it}")).unwrap_or_default());
    let calling = Rich::joined([form.calling.clone(), player], " · ");
    let hook = Rich::new().toned(Tone::Story, &form.hook);
    let beside = Rect::new(0, 0, width.saturating_sub(LEAST_BESIDE), if is_large { LARGE_ROWS } else { 0 });
    let (name, rows) = large::size(&form.title, beside, false);
    let left = if rows == LARGE_ROWS { MARGIN + name + 3 } else { MARGIN };
    let (room, together) =
        (width.saturating_sub(left).into(), Rich::joined([calling.clone(), hook.clone()], " · "));
    let lines =
        if together.width() <= room && rows < LARGE_ROWS { vec![together] } else { vec![calling, hook] };
    page.lines(
        left,
        lines.iter().filter(|line| !line.is_empty()).flat_map(|line| wrap(line, room, 0)).collect(),
    );
    if rows == LARGE_ROWS {
        page.large(MARGIN - 1, 0, name + 2, &Rich::new().accent(&form.title));
    }
    page
}

pub(super) fn page(form: &Form, Fit { width, is_large, rest }: Fit) -> Page {
    let (mut page, room) = (Page::default(), usize::from(width.saturating_sub(MARGIN)));
    page.place(0, u16::from(is_large && width > ROOMY), top(form, width, is_large && width > ROOMY));
    let columns = if width >= 4 * ROOMY_COLUMN { 4 } else { (width / NARROWEST_COLUMN).clamp(1, 3) };
    let is_shown = |(_, section): &(usize, &Section)| match section.shape {
        Shape::Drawing => section.drawing.iter().all(|line| line.width() <= room),
        Shape::Rest => rest != Rest::LeftOut,
        _ => true,
    };
    let sections = form.sections.iter().enumerate().filter(is_shown).collect_vec();
    // A frame sets boxes off already, so where rows are short they have no blank one beside them.
    let mut is_set_off = !is_large;
    for run in sections.chunk_by(|(_, one), (_, next)| band(one) == band(next) && band(one) != Band::Across) {
        let (index, first) = run[0];
        let part = match (band(first), first.shape) {
            (Band::Columns, _) => shortest_first(run, width, columns),
            (Band::Thirds, _) if width >= 3 * NARROWEST_THIRD => abreast(run, width),
            (Band::Thirds, _) => shortest_first(run, width, (width / NARROWEST_THIRD).max(1)),
            (_, Shape::Tracks) => lists::tracks(index, first, width),
            (_, Shape::Boxes) => boxes::boxes(index, first, width, is_large),
            (_, Shape::Rest) => folding(index, first, width, rest),
            _ => titled(index, first, width, columns),
        };
        if first.shape == Shape::Drawing {
            page.drawing = part.height + 1;
        }
        let is_boxed = first.shape == Shape::Boxes;
        let gap = if is_boxed { is_large && !is_set_off } else { !is_set_off || is_large };
        page.place(0, page.height + u16::from(gap), part);
        is_set_off = is_boxed;
    }
    page
}

/// Each goes under the shortest column, so that the first sections stay at the top.
fn shortest_first(run: &[(usize, &Section)], width: u16, columns: u16) -> Page {
    let columns = columns.min(cells(run.len().max(2)));
    let (mut page, mut heights, each) = (Page::default(), vec![0; columns.into()], width / columns);
    for (index, section) in run {
        let (column, part) = (heights.iter().position_min().unwrap_or(0), titled(*index, section, each, 1));
        let top: u16 = heights[column];
        heights[column] = top.saturating_add(part.height).saturating_add(1);
        page.place(cells(column) * each, top, part);
    }
    page
}

fn abreast(run: &[(usize, &Section)], width: u16) -> Page {
    let mut page = Page::default();
    for three in run.chunks(3) {
        let top = page.height + u16::from(page.height > 0);
        for (column, (index, section)) in (0..).zip(three) {
            let (left, right) = (column * width / 3, (column + 1) * width / 3);
            page.place(left, top, titled(*index, section, right - left, 1));
        }
    }
    page
}

/// `Gear ───── ● in use`
fn heading(title: Rich, legend: &str, width: u16) -> Page {
    let mut page = Page::default();
    let end = page.text(MARGIN, 0, fit(&title, width.saturating_sub(MARGIN).into())).right() + 1;
    let legend =
        Some(Rich::new().faint(legend)).filter(|it| !it.is_empty() && end + cells(it.width()) < width);
    let start = legend.map_or(width, |it| page.text(width - cells(it.width()), 0, it).x - 1);
    page.rule(end, 0, "─".repeat(start.saturating_sub(end).into()));
    page
}

fn titled(index: usize, section: &Section, width: u16, columns: u16) -> Page {
    let legend = if section.heads.is_empty() { section.legend.clone() } else { lists::heads(section) };
    let mut page = heading(Rich::new().accent(&section.title), legend.trim_start(), width);
    match section.shape {
        Shape::Entries => page.place(0, 1, lists::entries(index, section, width, columns)),
        Shape::Drawing => drop(page.lines(MARGIN, section.drawing.clone())),
        _ => page.place(0, 1, lists::list(index, section, width)),
    }
    page
}

fn folding(index: usize, section: &Section, width: u16, rest: Rest) -> Page {
    let title =
        Rich::new().accent(format!("{} {}", section.title, if rest == Rest::Folded { '▸' } else { '▾' }));
    let value = Rect::new(MARGIN, 0, cells(title.width()), 1);
    let mut page = heading(title, &format!("{} rarer values, and the GM's", section.items.len()), width);
    let (at, zone) = (At { section: index, item: None, figure: 0 }, Rect::new(0, 0, width, 1));
    page.spots.push(Spot { at, value, lit: value, zone, whole: zone, pointer: zone.as_position() });
    if rest == Rest::Unfolded {
        page.place(0, 1, lists::list(index, section, width));
    }
    page
}
