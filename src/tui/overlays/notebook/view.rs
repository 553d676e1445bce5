//! Drawing the notebook: the list, the page or table, and what was just rolled.

use std::rc::Rc;

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use unicode_width::UnicodeWidthStr;

use super::backlinks::Backlinks;
use super::{Jump, Notebook, Part};
use crate::dice::Dice;
use crate::engine::journal::PageKind;
use crate::engine::notebook::render::{self, Rendered, Run, Spot};
use crate::engine::notebook::search::{bare, mentions};
use crate::engine::notebook::{Contents, Target};
use crate::engine::{Event, EventKind, Name, Rich, Tone};
use crate::tui::input::Key;
use crate::tui::mouse;
use crate::tui::overlays::{Context, Spaces};
use crate::tui::paint::{
    Canvas, cells, cut_bottom, cut_left, cut_top, fit, overflow, paragraph, pointer, window,
};
use crate::tui::panes::log;

/// Longer lines are hard to read.
const WIDEST_TEXT: usize = 100;
const NO_PAGES: &str = "Notes, people, places and open threads go here.\n\nPress n to write the first, or i to import a \
                        Markdown file or a whole Obsidian vault.";

impl Notebook {
    pub(super) fn rendered(&self, target: &Target, context: &Context<'_>) -> Rc<Rendered> {
        let (width, mut kept) = (self.room.get().0, self.rendered.borrow_mut());
        kept.take_if(|(own, own_width, _)| own != target || *own_width != width);
        let (.., rendered) = kept.get_or_insert_with(|| {
            let contents = &context.campaign.contents();
            let mut rendered = match (target, contents.tables().get(target.title().as_str())) {
                (Target::Table(_), Some((title, table))) => render::table(title, table, contents, width),
                _ => {
                    let page = contents.common.journal.pages.get(target.title());
                    render::page(page.map_or("", |page| page.text.as_str()), Some(contents), width)
                }
            };
            let sources =
                self.backlinks.borrow().get_or_init(|| Backlinks::of(contents)).to(target, contents);
            add_backlinks(&mut rendered, sources, width);
            (target.clone(), width, Rc::new(rendered))
        });
        Rc::clone(rendered)
    }

    fn scroll_within(&self, rendered: &Rendered, height: usize) -> usize {
        let text = |line: usize| rendered.rich(line, None).to_string();
        let top = match self.jump.take() {
            Some(Jump::Heading(wanted)) => rendered
                .headings
                .iter()
                .find(|(heading, _)| bare(heading) == bare(&wanted))
                .map(|(_, line)| *line),
            Some(Jump::Words(words)) => (0..rendered.lines.len())
                .find(|line| mentions(&text(*line), &words))
                .map(|line| line.saturating_sub(height / 3)),
            // The chosen spot stays in view.
            None => {
                let line = self.spot.get().and_then(|spot| rendered.line_of(spot));
                line.map(|line| self.top.get().max((line + 2).saturating_sub(height)).min(line))
            }
        };
        self.top.set(top.unwrap_or(self.top.get()).min(rendered.lines.len().saturating_sub(height)));
        self.top.get()
    }
}

fn add_backlinks(rendered: &mut Rendered, (sources, more): (Vec<Target>, usize), width: usize) {
    if sources.is_empty() {
        return;
    }
    rendered.gap();
    rendered.lines.push(vec![Run::new(Tone::Faint, "── What links here")]);
    let mut runs = Vec::new();
    for source in sources {
        runs.push(rendered.spot(Tone::Blue, &format!("[{}]", source.title()), Spot::Link(source, None)));
        runs.push(Run::new(Tone::Plain, " "));
    }
    runs.extend((more > 0).then(|| Run::new(Tone::Faint, &format!("and {more} more"))));
    rendered.paragraph(&runs, width);
}

/// A word at the right of a list's line.
fn remark(title: &Name, part: Part, contents: &Contents<'_>) -> Rich {
    let journal = &contents.common.journal;
    let (kind, is_secret) = match (part, journal.pages.get(title), contents.tables().get(title.as_str())) {
        (Part::Pages, ..) if journal.shown.as_ref() == Some(title) => return Rich::new().good("shown"),
        (Part::Pages, Some(page), _) if page.closed => ("closed".to_owned(), page.secret),
        (Part::Pages, Some(page), _) => {
            (if page.kind == PageKind::Note { String::new() } else { page.kind.to_string() }, page.secret)
        }
        (Part::Tables, _, Some((_, table))) => {
            (Some(table.dice().to_string()).filter(|dice| dice.len() < 7).unwrap_or_default(), table.secret)
        }
        _ => return Rich::new(),
    };
    Rich::new().faint(kind).bad(if is_secret { " ◆" } else { "  " })
}

fn draw_list(notebook: &Notebook, canvas: &mut Canvas<'_>, area: Rect, at: usize, context: &Context<'_>) {
    let (contents, listed, part) =
        (context.campaign.contents(), notebook.listed(context), notebook.part.get());
    let shown = window(listed.len(), at, usize::from(area.height.saturating_sub(3)));
    let mut inside = canvas.popup(area, "Notebook", &overflow(&shown, listed.len()));
    let mut row = cut_top(&mut inside, 1);
    let counts = [
        (Part::Pages, "Pages", contents.common.journal.pages.len()),
        (Part::Tables, "Tables", contents.tables().count()),
    ];
    for (own, name, count) in counts {
        let tab = Rich::new()
            .plain(" ")
            .toned(if own == part { Tone::Chosen } else { Tone::Faint }, format!(" {name} {count} "));
        let place = cut_left(&mut row, cells(tab.width()));
        canvas.line(place, &tab);
        canvas.targets.add(
            place,
            if own == part { mouse::Target::Nothing } else { mouse::Target::Press(Key::Char('t')) },
        );
    }
    let line = |index: usize| {
        let (title, width) = (&listed[index], usize::from(inside.width));
        let remark = remark(title, part, &contents);
        let is_built_in = part == Part::Tables && contents.tables().is_built_in(title);
        let tone = if index == at {
            Tone::Strong
        } else if is_built_in {
            Tone::Story
        } else {
            Tone::Plain
        };
        let room = width.saturating_sub(remark.width() + 1);
        fit(&pointer(index == at).toned(tone, title), room.saturating_sub(1)).pad_to(room).then(remark)
    };
    canvas.targets.add_lines(inside, shown.clone(), at);
    canvas.lines(inside, &shown.map(line).collect_vec());
}

/// The notebook covers the log, so what has happened since it opened stands at its foot.
fn draw_latest(notebook: &Notebook, canvas: &mut Canvas<'_>, area: &mut Rect, context: &Context<'_>) {
    let latest = context.campaign.standing();
    let Some(entry) = context.campaign.entry(latest).filter(|_| latest > notebook.opened_at) else { return };
    let lines = log::rows::unfolded(
        &entry.events.iter().map(Event::for_gm).collect_vec(),
        usize::from(area.width.saturating_sub(4)),
    );
    let is_a_draw = entry.events.last().is_some_and(|event| event.kind != EventKind::Bookkeeping);
    let rows = cells(lines.len()).min(if is_a_draw { area.height / 3 } else { 3 });
    let inside = canvas.popup(cut_bottom(area, rows + 2), "Latest", &Rich::new());
    // A draw ends with its result, and an import starts with its sum.

    canvas.lines(
        inside.inner(Margin::new(1, 0)),
        &lines[if is_a_draw { lines.len() - usize::from(rows) } else { 0 }..],
    );
}

fn draw_page(
    notebook: &Notebook,
    canvas: &mut Canvas<'_>,
    area: Rect,
    target: &Target,
    context: &Context<'_>,
) {
    let (contents, room) = (context.campaign.contents(), area.inner(Margin::new(2, 1)));
    notebook.room.set((usize::from(room.width).min(WIDEST_TEXT), room.height.into()));
    let rendered = notebook.rendered(target, context);
    let top = notebook.scroll_within(&rendered, room.height.into());
    let shown = top..rendered.lines.len().min(top + usize::from(room.height));
    let label = match (target, contents.tables().get(target.title().as_str())) {
        (Target::Table(_), Some((title, table))) => contents.tables().label(title, table),
        _ => contents.common.journal.pages.get(target.title()).map(|page| page.label()).unwrap_or_default(),
    };
    let label = Rich::new().toned(if contents.is_open(target) { Tone::Faint } else { Tone::Bad }, label);
    canvas.popup(
        area,
        target.title().as_str(),
        &Rich::joined([label, overflow(&shown, rendered.lines.len())], " · "),
    );
    for (mut row, line) in room.rows().zip(shown) {
        canvas.line(row, &rendered.rich(line, notebook.spot.get()));
        for run in &rendered.lines[line] {
            let place = cut_left(&mut row, cells(run.text.width()));
            run.spot
                .into_iter()
                .for_each(|spot| canvas.targets.add(place, mouse::Target::Press(Key::Row(spot))));
        }
    }
}

/// What Enter would do on the chosen spot, with the odds of any dice.
fn advice(notebook: &Notebook, target: &Target, context: &Context<'_>) -> Rich {
    let rendered = notebook.rendered(target, context);
    let words = match notebook.spot.get().and_then(|spot| rendered.spots.get(spot)) {
        Some(Spot::Link(target, _)) => format!("The {} {}", target.kind(), target.title()),
        Some(Spot::Missing(title, _)) => format!("Nothing is called {title} yet"),
        Some(Spot::Draw(title, _)) => format!("A draw on {title}"),
        Some(Spot::Dice(dice, _)) => match dice.parse::<Dice>().ok().and_then(|dice| dice.odds().ok()) {
            Some(odds) if !odds.cut_off() => {
                format!("{dice}: {} to {}, mean {:.1}", odds.min(), odds.max(), odds.mean())
            }
            _ => dice.clone(),
        },
        None => String::new(),
    };
    Rich::new().faint(format!(" {words}"))
}

pub(super) fn draw(notebook: &Notebook, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
    let (here, mut area, mut row) = (notebook.here(context), spaces.body, spaces.line);
    let width = (area.width * 3 / 10).clamp(27, 44);
    draw_list(notebook, canvas, cut_left(&mut area, width), here.as_ref().map_or(0, |(_, at)| *at), context);
    draw_latest(notebook, canvas, &mut area, context);
    match &here {
        Some((target, _)) => draw_page(notebook, canvas, area, target, context),
        None => {
            let inside = canvas.popup(area, "", &Rich::new()).inner(Margin::new(2, 1));
            let text = if notebook.filter.text().is_empty() {
                NO_PAGES
            } else {
                "Nothing here holds all of those words."
            };
            canvas.lines(inside, &paragraph(text, Tone::Faint, inside.width.into()));
        }
    }
    if notebook.is_filtering {
        canvas.line(cut_left(&mut row, 7), &Rich::new().accent(" Find"));
        notebook.filter.draw(canvas, row, "any words");
    } else if !notebook.filter.text().is_empty() && notebook.spot.get().is_none() {
        canvas.line(
            row,
            &Rich::new().accent(" Find  ").strong(notebook.filter.text()).faint("  Esc shows all"),
        );
    } else if let Some((target, _)) = &here {
        canvas.line(row, &advice(notebook, target, context));
    }
}
