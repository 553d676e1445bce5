//! Character sheets and stat blocks, as pages to print. They hold only the sections that may be printed.

use itertools::Itertools;
use maud::{Markup, html};

use super::html::{class, page, rich, text};
use crate::engine::sheet::{Drawn, Figure, Form, Item, Section, Shape, Tick};
use crate::engine::{About, Gauge, Name, Reading};

/// A track of more than this has no boxes to cross off.
const MOST_BOXES: i32 = 60;
/// A sheet of fewer items than this is set larger.
const SPARSE: usize = 48;
/// As many as could be needed. Those that do not fit the page are not shown.
const RULED_LINES: usize = 24;

fn marks(kind: &str, each: impl Iterator<Item = &'static str>) -> Markup {
    html! { span class={ "marks " (kind) } { @for mark in each { i class=(mark) {} } } }
}

fn drawn(drawn: Drawn) -> Markup {
    match drawn {
        Drawn::Bar(Gauge { most, .. }) if most > MOST_BOXES => html! {},
        Drawn::Bar(Gauge { now, most }) => {
            marks("bar", (0..most).map(|at| if at < now { "" } else { "lost" }))
        }
        Drawn::Pips(Gauge { now, most }, tone) => {
            let each = (0..most.min(MOST_BOXES)).map(|at| if at < now { "full" } else { "" });
            marks(&format!("pips {}", class(tone)), each)
        }
        Drawn::Dots(Gauge { now, most }) => marks(
            "dots",
            (0..Drawn::DOTS).map(|at| match at {
                _ if at < now => "full",
                _ if at < most => "lost",
                _ => "",
            }),
        ),
    }
}

/// What is not there yet is left blank, for a pencil.
fn figure(figure: &Figure) -> Markup {
    let is_blank = figure.tie.as_ref().is_some_and(|tie| tie.value == Reading::Nothing);
    html! { span.figure { @if !figure.before.is_empty() { small { (figure.before) " " } } @if !is_blank { (rich(&figure.text)) } } }
}

/// A row of a table has at least so many `cells`.
fn item(item: &Item, cells: usize) -> Markup {
    let tick = item.tick.map(|tick| match tick {
        Tick::Empty => "",
        Tick::Full => "full",
        Tick::Double => "full double",
    });
    let skipped = usize::from(matches!(item.drawn, Some(Drawn::Dots(_))));
    html! {
        div.item {
            @if let Some(tick) = tick { (marks("tick", [tick].into_iter())) }
            span.label { (text(&item.label)) }
            @if !item.note.is_empty() { span.note { (text(&item.note)) } }
            @if let Some(picture) = item.drawn { (drawn(picture)) }
            @for each in item.figures.iter().skip(skipped) { (figure(each)) }
            @for _ in item.figures.len()..cells { span.figure {} }
        }
    }
}

fn section(section: &Section) -> Markup {
    html! {
        section class={ (section.shape) @if !section.heads.is_empty() { " table" } } {
            h2 {
                span.label { (text(&section.title)) }
                @if !section.legend.is_empty() { small { (text(&section.legend)) } }
                @for head in section.heads { small.figure { (head) } }
            }
            div.items {
                @for each in &section.items { (item(each, section.heads.len())) }
                @for line in &section.drawing { p { (rich(line)) } }
            }
        }
    }
}

/// Neighbouring sections that share the page's columns are wrapped together.
fn sections<'f>(all: impl Iterator<Item = &'f Section>) -> Markup {
    let is_short = |it: &Section| it.items.iter().map(|item| item.note.len()).sum::<usize>() < 700;
    let group = |it: &Section| match it.shape {
        Shape::List => "columns",
        Shape::Entries if is_short(it) => "columns",
        Shape::Third => "thirds",
        _ => "across",
    };
    let all = all.collect_vec();
    html! {
        @for run in all.chunk_by(|one, next| group(one) == group(next)) {
            div class=(group(run[0])) { @for each in run { (section(each)) } }
        }
    }
}

fn kind(name: &str, about: &About) -> String {
    format!("{name} {:?}", about.accent).to_lowercase()
}

/// Each character starts a printed page.
pub fn sheets(title: &Name, about: &About, forms: &[Form]) -> String {
    let body = html! {
        @for form in forms {
            @let items: usize = form.printed().map(|it| it.items.len() + it.drawing.len()).sum();
            article.sparse[items < SPARSE] {
                header {
                    h1 { (text(&form.title)) }
                    p.game { b { (about.title) } (text(title)) }
                    p.calling { (rich(&form.calling)) }
                }
                @if !form.hook.is_empty() { p.hook { (text(&form.hook)) } }
                (sections(form.printed()))
                section.notes { div { h2 { "Notes" } @for _ in 0..RULED_LINES { p {} } } }
            }
        }
        @if forms.is_empty() { p { "Nobody has joined " (text(title)) " yet." } }
    };
    page(title, &kind("sheets", about), &body)
}

/// Several to a page. Foes of one kind share a block, in which each has a line for what is left of them.
pub fn stat_blocks(title: &Name, about: &About, forms: &[Form]) -> String {
    let is_own = |it: &&Section| it.shape == Shape::Tracks;
    let shared = forms.iter().map(|form| sections(form.printed().filter(|it| !is_own(it)))).collect_vec();
    let blocks = || forms.iter().zip(&shared);
    let body = html! {
        h1 { (text(title)) }
        @for (first, block) in blocks().unique_by(|(_, block)| &block.0) {
            article {
                @for (form, _) in blocks().filter(|(_, own)| own.0 == block.0) {
                    div.foe {
                        b { (text(&form.title)) }
                        @for (at, each) in form.printed().filter(is_own).flat_map(|it| &it.items).enumerate() {
                            (item(&Item { drawn: each.drawn.filter(|_| at == 0), ..each.clone() }, 0))
                        }
                    }
                }
                p.calling { (rich(&first.calling)) @if !first.hook.is_empty() { " · " i { (text(&first.hook)) } } }
                (block)
            }
        }
    };
    page(title, &kind("blocks", about), &body)
}
