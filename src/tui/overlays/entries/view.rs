//! The blocks in a list, and beside or under them the chosen one in full.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use super::EntryBrowser;
use crate::engine::{Rich, Tone};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::overlays::Context;
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, cut_right, cut_top, fit, pointer, wrap};
use crate::tui::panes::log::{Block, Kind, Place, Show, Source, Way, rows};
use crate::tui::panes::roll::{self, Latest};

const SIDE_BY_SIDE: u16 = 116;

pub fn draw(browser: &EntryBrowser, canvas: &mut Canvas<'_>, mut area: Rect, context: &Context<'_>) {
    let (width, height) = (area.width, area.height);
    let opened = match &browser.reading {
        Some(_) => std::mem::take(&mut area),
        None if width >= SIDE_BY_SIDE => cut_right(&mut area, width * 9 / 20),
        None => cut_bottom(&mut area, height * 10 / 21),
    };
    if browser.reading.is_none() {
        let count = browser.at.map(|at| format!("{} of {}", at.entry, context.campaign.standing()));
        let inside = canvas.popup(area, "The log", &Rich::new().faint(count.unwrap_or_default()));
        let mut inside = inside.inner(Margin::new(1, 0));
        let rows = if inside.height > 14 { 2 } else { 1 };
        draw_tabs(browser, canvas, cut_top(&mut inside, rows), context);
        match browser.at {
            Some(at) => draw_list(canvas, inside, at, context),
            None => canvas.line(inside, &Rich::new().faint("Nothing in the log fits this filter.")),
        }
    }
    canvas.clear(opened);
    match browser.at {
        Some(at) => draw_opened(browser, canvas, opened, at, context),
        None => drop(canvas.pane(opened, "", &Rich::new())),
    }
}

fn draw_tabs(browser: &EntryBrowser, canvas: &mut Canvas<'_>, mut area: Rect, context: &Context<'_>) {
    let (show, text) = (context.filter.show(), context.filter.text());
    let is_finding = browser.typing.is_some() || !text.is_empty();
    area.height = area.height.min(1);
    // The text needs the room of the other filters.
    for (index, tab) in browser.tabs().iter().enumerate().filter(|(_, tab)| !is_finding || *tab == show) {
        let (tone, [open, close]) = match (tab == show, canvas.ascii) {
            (true, true) => (Tone::Accent, ["[", "]"]),
            (true, false) => (Tone::Chosen, [" ", " "]),
            (false, _) => (Tone::Faint, [" ", " "]),
        };
        let title = fit(&Rich::new().toned(tone, tab.title()), 12);
        let label = Rich::new().toned(tone, open).then(title).toned(tone, close);
        let place = cut_left(&mut area, cells(label.width()));
        canvas.line(place, &label);
        canvas.targets.add(place, Target::Press(Key::Row(index)));
    }
    if !is_finding {
        area = cut_right(&mut area, 6);
    }
    canvas.targets.add(area, Target::Press(Key::Char('/')));
    canvas.line(
        cut_left(&mut area, if is_finding { 3 } else { 2 }),
        &Rich::new().accent(if is_finding { " /" } else { "/" }),
    );
    match &browser.typing {
        Some(line) => line.draw(canvas, area, "words to find"),
        None if is_finding => canvas.line(area, &Rich::new().strong(text)),
        None if area.width >= 4 => canvas.line(area, &Rich::new().faint("find")),
        None => {}
    }
}

fn draw_list(canvas: &mut Canvas<'_>, area: Rect, at: Place, context: &Context<'_>) {
    let (source, room) = (Source::Gm(context.campaign), usize::from(area.height));
    let width = usize::from(area.width).saturating_sub(2);
    let placed = |(place, block): (Place, Block)| {
        let mut rows = match context.filter.show() {
            Show::Everything if !block.told.is_empty() => rows::unfolded(&block.told, width),
            _ => rows::of_block(&block, width),
        };
        if block.kind == Kind::Quiet && *context.filter.show() != Show::Everything {
            rows = rows.pop().into_iter().collect();
        }
        let rows = rows.into_iter().enumerate();
        rows.map(|(index, row)| (place, pointer(place == at && index == 0).then(row))).collect_vec()
    };
    let below = source.from(at, Way::Newer, context.filter).flat_map(placed).take(room).collect_vec();
    let above = source.from(at, Way::Older, context.filter).filter(|(place, _)| *place != at);
    let above = above.flat_map(|block| placed(block).into_iter().rev());
    let above = above.take((room / 2).max(room - below.len())).collect_vec();
    for (row, (place, text)) in area.rows().zip(above.iter().rev().chain(&below)) {
        canvas.line(row, text);
        canvas.targets.add(row, Target::Press(Key::Block(*place)));
        if *place == at {
            canvas.raise(row);
        }
    }
}

fn draw_opened(
    browser: &EntryBrowser,
    canvas: &mut Canvas<'_>,
    area: Rect,
    at: Place,
    context: &Context<'_>,
) {
    let blocks = Source::Gm(context.campaign).blocks(at.entry);
    let (Some(block), Some(entry)) = (blocks.get(at.block), context.campaign.entry(at.entry)) else { return };
    let mut inside = area.inner(Margin::new(2, 1));
    let width = usize::from(inside.width);
    let mut lines = wrap(&Rich::new().faint(": ").strong(entry.said), width, 2);
    lines.truncate(if browser.reading.is_some() { usize::MAX } else { 2 });
    lines.extend(rows::unfolded(&block.told, width));
    let reversal = if entry.reversed {
        vec![Rich::new().faint("It has been reversed.")]
    } else {
        reversal(browser, blocks.len(), width)
    };
    // What `r` would do stays in view.
    let foot = cells(reversal.len()).min(inside.height / 3).max(1);
    let is_roomy = usize::from(inside.height) > lines.len() + reversal.len();
    let foot = if browser.reading.is_some() || is_roomy { 0 } else { foot };
    canvas.lines(cut_bottom(&mut inside, foot), &reversal);
    if foot == 0 {
        lines.extend([Rich::new()].into_iter().chain(reversal));
    }
    let spare = inside.height.saturating_sub(cells(lines.len()));
    if spare >= 7 && block.hands.iter().any(|hand| !hand.dice.is_empty()) {
        let dice = cut_top(&mut inside, spare.min(12));
        roll::draw_inside(canvas, dice.inner(Margin::new(0, 1)), &Latest::looked_up(at, block.clone()));
    }
    let hidden = lines.len().saturating_sub(inside.height.into());
    let top = browser.reading.as_ref().map_or(0, |top| {
        top.set(top.get().min(hidden));
        top.get()
    });
    let more = match hidden - top {
        0 => Rich::new(),
        more if browser.reading.is_some() => Rich::new().faint(format!("↓{more}")),
        more => Rich::new().accent("⏎").faint(format!(" {more} more")),
    };
    let part =
        if blocks.len() > 1 { format!(", part {} of {}", at.block + 1, blocks.len()) } else { String::new() };
    canvas.pane(area, &format!("Entry {}{part}", at.entry), &more);
    canvas.lines(inside, &lines[top..]);
}

fn reversal(browser: &EntryBrowser, parts: usize, width: usize) -> Vec<Rich> {
    let whole = match parts {
        ..=1 => "it".to_owned(),
        2 => "both parts".to_owned(),
        _ => format!("all {parts} parts"),
    };
    let offer = Rich::new().accent("r").faint(format!(" reverses {whole}, keeping what came since"));
    let changes = match &browser.reversal {
        Some(Err(why)) => return wrap(&Rich::new().faint(why), width, 0),
        Some(Ok(changes)) => changes.as_slice(),
        None => &[],
    };
    let changes = changes.iter().flat_map(|it| wrap(&Rich::new().plain("  ").then(it.clone()), width, 4));
    wrap(&offer, width, 2).into_iter().chain(changes).collect()
}
