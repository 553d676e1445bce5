//! Drawing the book: its tabs, a list, the highlighted article, and the summary under them.

use itertools::{Itertools, chain};
use ratatui::layout::{Margin, Rect};

use super::Reading;
use crate::engine::book::{Access, Line, Page};
use crate::engine::{Rich, Tone};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::overlays::{Context, Spaces};
use crate::tui::paint::{
    Canvas, cells, cut_bottom, cut_left, cut_top, fit, name_in, overflow, packed, paragraph, pointer, window,
    wrap_at_gaps,
};

/// From this width on, the titles of the lists have a column of their own.
const WIDE: u16 = 110;
const SUMMARY_ROWS: u16 = 5;

pub fn draw(reading: &Reading, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
    let (page, mut area) = (reading.page(context), spaces.body);
    canvas.clear(area);
    canvas.line(spaces.line, &Rich::new().faint(format!(" {}", page.hint)));
    draw_tabs(canvas, cut_top(&mut area, 1), page, reading.open_tab(page));
    if !reading.summary(context).as_ref().is_ok_and(|summary| summary.lines.is_empty()) {
        draw_summary(reading, canvas, cut_bottom(&mut area, SUMMARY_ROWS), context);
    }
    let has_column = area.width >= WIDE && page.lists.len() > 1;
    if has_column {
        draw_titles(reading, canvas, cut_left(&mut area, 27), page);
    }
    let width = (area.width * 9 / 20).min(44);
    draw_list(reading, canvas, cut_left(&mut area, width), page);
    draw_article(reading, canvas, area, context);
}

fn draw_tabs(canvas: &mut Canvas<'_>, mut area: Rect, page: &Page, open: usize) {
    for (at, tab) in page.tabs.iter().enumerate() {
        let due = if tab.due > 0 { format!("{} ", tab.due) } else { String::new() };
        let label = match at == open {
            true => Rich::new().toned(Tone::Chosen, format!(" {} {due}", tab.title)),
            false => Rich::new().plain(format!(" {} ", tab.title)).good(due),
        };
        let place = cut_left(&mut area, cells(label.width()));
        canvas.line(place, &label);
        canvas.targets.add(place, Target::Press(Key::Row(at)));
    }
}

/// A name at the left and a note at the right. The name is the last to be cut.
fn spread(lead: Rich, name: &str, tone: Tone, note: &Rich, width: usize) -> Rich {
    let room = width.saturating_sub(lead.width() + 1);
    let least = Rich::new().plain(name).width().min(room * 2 / 3);
    let note = fit(note, room.saturating_sub(least + 1));
    let gap = usize::from(!note.is_empty());
    lead.then(name_in(name, tone, room.saturating_sub(note.width() + gap))).plain(" ".repeat(gap)).then(note)
}

fn draw_titles(reading: &Reading, canvas: &mut Canvas<'_>, area: Rect, page: &Page) {
    let (spots, at) = reading.listed(page);
    let open = spots.get(at).map_or(reading.spot(page).0, |(list, _)| *list);
    let shown = window(page.lists.len(), open, area.height.saturating_sub(2).into());
    let inside = canvas.pane(area, "←→", &overflow(&shown, page.lists.len()));
    for (row, at) in inside.rows().zip(shown) {
        let (list, tone) = (&page.lists[at], if at == open { Tone::Accent } else { Tone::Plain });
        let lead = Rich::new().accent(if at == open { "▸" } else { " " });
        canvas.line(row, &spread(lead, &list.title, tone, &Rich::new().good(&list.note), row.width.into()));
        canvas.targets.add(row, Target::Press(Key::Row(page.tabs.len() + at)));
    }
}

fn listed(line: &Line, here: bool, width: usize) -> Rich {
    let (sign, name, note) = match line.access {
        Access::Plain => ("  ", Tone::Plain, Tone::Faint),
        Access::Open => ("○ ", Tone::Plain, Tone::Good),
        Access::Dear => ("· ", Tone::Plain, Tone::Warn),
        Access::Locked => ("× ", Tone::Faint, Tone::Faint),
        Access::Held => ("● ", Tone::Strong, Tone::Accent),
    };
    let lead = pointer(here).toned(note, sign);
    spread(
        lead,
        &line.name,
        if here { Tone::Accent } else { name },
        &Rich::new().toned(note, &line.note),
        width,
    )
}

fn draw_list(reading: &Reading, canvas: &mut Canvas<'_>, area: Rect, page: &Page) {
    let ((spots, at), (list, _), is_searching) =
        (reading.listed(page), reading.spot(page), reading.is_searching(page));
    let lines = spots.iter().map(|(list, at)| &page.lists[*list].lines[*at]).collect_vec();
    // A heading takes a row of its own.
    let rows = lines.iter().enumerate().flat_map(|(index, line)| {
        let before = index.checked_sub(1).map_or("", |before| &lines[before].heading);
        chain((!is_searching && line.heading != before).then_some((index, true)), [(index, false)])
    });
    let rows = rows.collect_vec();
    let row_at = rows.iter().position(|row| *row == (at, false)).unwrap_or(0);
    let shown = window(rows.len(), row_at, area.height.saturating_sub(3).into());
    let title = match page.lists.get(list) {
        _ if is_searching => format!("{} found", lines.len()),
        Some(it) if page.lists.len() > 1 => format!("◂ {} ▸ {}", it.title, it.note).trim_end().to_owned(),
        Some(it) => format!("{} {}", it.title, it.note).trim_end().to_owned(),
        None => String::new(),
    };
    let mut inside = canvas.popup(area, &title, &overflow(&shown, rows.len()));
    let mut top = cut_top(&mut inside, 1);
    cut_left(&mut top, 1);
    reading.typed.draw(canvas, top, page.asks.as_deref().unwrap_or("type to search"));
    if lines.is_empty() {
        let why = if is_searching {
            " Nothing in this tab matches."
        } else {
            " None now. → shows the next list."
        };
        canvas.line(inside, &Rich::new().warn(why));
    }
    for (row, (index, is_heading)) in inside.rows().zip(&rows[shown]) {
        if *is_heading {
            canvas.line(row, &Rich::new().toned(Tone::Blue, format!(" {}", lines[*index].heading)));
        } else {
            canvas.line(row, &listed(lines[*index], *index == at, row.width.into()));
            canvas.targets.add(row, Target::Line { index: *index, highlighted: at });
        }
    }
}

fn draw_article(reading: &Reading, canvas: &mut Canvas<'_>, area: Rect, context: &Context<'_>) {
    let Some(line) = reading.highlighted(reading.page(context)) else {
        canvas.pane(area, "", &Rich::new());
        return;
    };
    let room = area.inner(Margin::new(2, 1));
    let (width, height) = (usize::from(room.width), usize::from(room.height));
    let wrapped = |line: &Rich| wrap_at_gaps(line, width);
    let both = reading.summary(context).as_ref().ok().zip(reading.preview(context));
    let mut changes = both.map(|(before, after)| before.changes(after, &line.name)).unwrap_or_default();
    if !changes.is_empty() && !line.caption.is_empty() {
        changes.insert(0, Rich::new().faint(line.caption));
    }
    let typed =
        line.commands().iter().map(|draft| Rich::new().faint(format!(":{}", context.campaign.line(draft))));
    let parts: [Vec<Rich>; 4] = [
        line.lead.iter().flat_map(wrapped).collect(),
        line.article.iter().flat_map(wrapped).collect(),
        packed(changes, width).flat_map(|line| wrapped(&line)).collect(),
        typed.flat_map(|line| wrapped(&line)).collect(),
    ];
    let [lead, article, changes, typed] = parts;
    // What a pick changes must be in view, here or in the summary, however long the article is.
    let parts = match reading.page(context).tries_each_line
        || lead.len() + article.len() + changes.len() + 2 <= height
    {
        true => [lead, article, changes, typed],
        false => [lead, changes, article, typed],
    };
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    let lines = Itertools::intersperse(parts, vec![Rich::new()]).concat();
    let top = reading.top.get().min(lines.len().saturating_sub(height));
    reading.top.set(top);
    let shown = top..lines.len().min(top + height);
    let more = overflow(&shown, lines.len());
    canvas.pane(
        area,
        &line.name,
        &if more.is_empty() { more } else { Rich::new().faint("PgDn ").then(more) },
    );
    canvas.lines(room, &lines[shown]);
}

fn draw_summary(reading: &Reading, canvas: &mut Canvas<'_>, mut area: Rect, context: &Context<'_>) {
    let mut show = |area: Rect, title: &str, lines: Result<Vec<Rich>, String>| {
        let inside = canvas.pane(area, title, &Rich::new()).inner(Margin::new(1, 0));
        canvas.lines(inside, &lines.unwrap_or_else(|why| paragraph(&why, Tone::Warn, inside.width.into())));
    };
    let page = reading.page(context);
    if page.has_forecast {
        let width = area.width - (area.width / 3 - 1).min(40);
        let left = cut_left(&mut area, width);
        let brief = match reading.forecast(context) {
            Ok(running) => running.brief(),
            Err(_) if page.supposed.is_empty() => Ok(vec![Rich::new().faint("Pick a foe")]),
            Err(why) => Err(why.to_string()),
        };
        show(std::mem::replace(&mut area, left), "Forecast, played out", brief);
    }
    match reading.summary(context) {
        Ok(summary) => {
            let tried = reading.preview(context).filter(|_| page.tries_each_line).unwrap_or(summary);
            show(area, &tried.title, Ok(tried.lines_beside(summary)));
        }
        Err(why) => show(area, "", Err(why.to_string())),
    }
}
