//! Self-contained pages: the story and a rules card. `maud` escapes all text.

use std::fmt::Display;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::handout::formatted;
use super::{Placement, link, placement, svg};
use crate::campaign::reports::story::{Passage, Story};
use crate::engine::text::printable;
use crate::engine::{About, Rich, Row, Stage, Told, Tone};

const STYLE: &str = include_str!("../../../../assets/page.css");
const SHEET_STYLE: &str = include_str!("../../../../assets/sheet.css");
const MAP_STYLE: &str = include_str!("../../../../assets/map.css");
/// A roll of more dice than this is told, but not drawn.
const MOST_DRAWN: usize = 24;

pub(super) fn text(text: impl Display) -> String {
    printable(&text.to_string()).into_owned()
}

pub(super) fn class(tone: Tone) -> String {
    format!("{tone:?}").to_lowercase()
}

pub(super) fn page(title: impl Display, kind: &str, body: &Markup) -> String {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (text(title)) }
                style {
                    (PreEscaped(STYLE))
                    @if body.0.contains("<svg") { (PreEscaped(MAP_STYLE)) }
                    @if body.0.contains("<article") { (PreEscaped(SHEET_STYLE)) }
                }
            }
            body class=(kind) { (body) }
        }
    }
    .into_string()
}

pub(super) fn rich(line: &Rich) -> Markup {
    html! { @for (tone, part) in line.spans() { span class=(class(tone)) { (part) } } }
}

fn die(face: i32, pipped: bool) -> Markup {
    const PIPS: [&[u8]; 6] =
        [&[5], &[3, 7], &[3, 5, 7], &[1, 3, 7, 9], &[1, 3, 5, 7, 9], &[1, 3, 4, 6, 7, 9]];
    match usize::try_from(face).ok().and_then(|face| PIPS.get(face.checked_sub(1)?)).filter(|_| pipped) {
        Some(pips) => html! {
            span class={ "die d" (face) } role="img" aria-label=(face) { @for at in *pips { i class={ "p" (at) } {} } }
        },
        None => html! { span.die.number { (face) } },
    }
}

fn track(laid: &[i32], length: usize) -> Markup {
    html! {
        div.track {
            @for face in laid { span.space { (die(*face, true)) } }
            @for _ in laid.len()..length { span.space { span.die.empty {} } }
        }
    }
}

fn told(line: &Told) -> Markup {
    html! {
        @match (placement(line), &line.who) {
            (_, _) if line.struck => p.faint { del { (text(line)) } },
            (Placement::Heading, _) => h2 { (text(&line.text)) },
            (Placement::Subheading, _) => h3 { (text(&line.text)) },
            (Placement::Narration, who) => blockquote { @if let Some(who) = who { b { (text(who)) ": " } } (text(&line.text)) },
            (Placement::Line, who) => p class=(class(line.tone)) { @if let Some(who) = who { b { (text(who)) } (link(line)) } (text(&line.text)) },
        }
    }
}

fn passage(passage: &Passage) -> Markup {
    let drawn = passage.dice.iter().filter(|throw| (1..=MOST_DRAWN).contains(&throw.faces.len()));
    let headings = passage
        .lines
        .iter()
        .take_while(|line| matches!(placement(line), Placement::Heading | Placement::Subheading));
    let (headings, lines) = passage.lines.split_at(headings.count());
    html! {
        @for heading in headings { (told(heading)) }
        section.passage {
            div.dice {
                @for throw in drawn {
                    span.throw title=(throw.dice) { @for face in &throw.faces { (die(*face, throw.pipped)) } }
                }
            }
            @for line in lines { (told(line)) }
        }
        @if !passage.track.is_empty() { (track(&passage.track, 0)) }
        @for fight in &passage.maps { (svg::figure(fight.caption, &fight.map)) }
    }
}

fn row(row: &Row) -> Markup {
    html! {
        tr {
            th { (text(&row.name)) }
            td { @if let Some(gauge) = row.gauge { meter max=(gauge.most) value=(gauge.now) {} " " (gauge.now) " of " (gauge.most) } }
            td { (rich(&row.detail)) }
            td { (rich(&row.tags)) }
        }
    }
}

pub fn story(story: &Story) -> String {
    let view = &story.view;
    let body = html! {
        h1 { (text(&story.title)) }
        p.faint { "A campaign of " (story.game) " (" (story.credit) "). " (text(&view.status)) }
        table { @for character in view.party.iter().chain(story.others()) { (row(character)) } }
        @for clock in &story.clocks { p { (rich(clock)) } }
        @for each in &story.passages { (passage(each)) }
        @if let Some(map) = view.map.as_ref().filter(|_| story.passages.last().is_none_or(|last| last.maps.is_empty())) {
            (svg::figure("As things stand", map))
        }
        @if let Stage::Track(now) = &view.stage { @if now.laid.len() < now.length { (track(&now.laid, now.length)) } }
        @if let Some(score) = &story.score { p { b { "Score: " } (text(score)) "." } }
        @if !story.journal.is_empty() { h2 { "Journal" } }
        @for page in &story.journal {
            h3 { (text(&page.title)) " " small.faint { (page.kind) } }
            @if page.is_imported { (formatted(&page.unlinked(), "h4")) }
            @else { @for line in page.text.lines() { p { (text(line)) } } }
        }
    };
    page(&story.title, "story", &body)
}

pub fn rules_card(about: &About) -> String {
    let body = html! {
        h1 { (about.title) }
        p.faint { "Credit: " (about.credit) ". This summary is ours, and includes our rulings." }
        main {
            @for line in about.rules.lines().filter(|line| !line.is_empty()) {
                @if let Some(heading) = line.strip_prefix("# ") { h2 { (heading) } } @else { p { (line) } }
            }
        }
    };
    page(about.title, "card", &body)
}
