//! A Markdown note. It becomes a page, and its random tables become tables that the page embeds.

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Tag};

use super::limits::clipped;
use super::{Note, Origin, exported, lifting};
use crate::engine::journal::{LONGEST_PAGE, Page, PageKind};
use crate::engine::notebook::front_matter::{self, Properties};
use crate::engine::notebook::markdown::events;
use crate::engine::{Done, Prose, refuse};

pub(super) fn read(path: &str, text: &str) -> Done<Note> {
    let (yaml, body) = front_matter::split(text);
    let properties = yaml.map(Properties::read).unwrap_or_default();
    let mut note = Note::empty(path);
    let text = match exported::read(&mut note, &properties, text)? {
        Some(own) => own,
        None if note.origin != Origin::Other => return Ok(note),
        None => text.to_owned(),
    };
    let head = &text[..text.len().saturating_sub(body.len())];
    let body = if note.origin == Origin::Other { with_wikilinks(body) } else { body.to_owned() };
    let lifted =
        if exported::keeps_tables_as_text(&properties) { None } else { lifting::lift(&body, &mut note) };
    note.remarks.retain(|_| note.origin == Origin::Other || !note.tables.is_empty());
    let page = note.page.take().unwrap_or(Page { kind: kind(&properties), secret: true, ..Page::default() });
    let body = lifted.unwrap_or(body);
    if note.origin == Origin::Other && is_only_a_table(&body, &mut note, &properties) {
        return Ok(note);
    }
    let page = page.with_text(&[head, &body].concat());
    match (page.text.as_str().len() > LONGEST_PAGE, note.tables.is_empty()) {
        (true, true) => refuse!("A page holds at most {} MB.", LONGEST_PAGE >> 20),
        (true, false) => note
            .remarks
            .push(format!("Only its tables come in: a page holds at most {} MB.", LONGEST_PAGE >> 20)),
        (false, _) => note.page = Some(page),
    }
    Ok(note)
}

/// Such a note needs no page, and gives the table its title.
fn is_only_a_table(body: &str, note: &mut Note, properties: &Properties) -> bool {
    let mut lines = body.lines().filter(|line| !line.trim().is_empty()).collect::<Vec<_>>();
    let ([only], Some(embed)) = (note.tables.as_mut_slice(), lines.pop()) else { return false };
    let is_it = embed.trim().starts_with("![[#^")
        && lines.iter().all(|line| line.starts_with('#') && note.title.is(line.trim_matches(['#', ' '])))
        && properties.keys().all(|key| ["description", "type"].contains(&key));
    if is_it {
        only.title = note.title.clone();
        only.table.about = properties.get("description").map(Prose::from).unwrap_or_default();
    }
    is_it
}

/// By the words that vaults commonly use in a note's type or tags.
fn kind(properties: &Properties) -> PageKind {
    let said = ["type", "kind", "category", "tags"].into_iter().flat_map(|key| properties.all(key));
    let of = |word: &str| match word
        .rsplit('/')
        .next()?
        .to_lowercase()
        .trim_start_matches('#')
        .trim_end_matches('s')
    {
        "npc" | "pc" | "person" | "character" | "people" => Some(PageKind::Person),
        "place" | "location" | "settlement" | "region" | "city" | "town" => Some(PageKind::Place),
        "thread" | "quest" | "plot" | "vow" => Some(PageKind::Thread),
        _ => None,
    };
    said.filter_map(of).next().unwrap_or_default()
}

/// Obsidian can also write a link as `[the mill](Places/Old%20Mill.md)`.
fn with_wikilinks(body: &str) -> String {
    let (mut text, mut from, mut line_start) = (String::new(), 0, 0);
    if !body.contains("](") || !body.contains(".md") {
        return body.to_owned();
    }
    for (event, span) in events(body) {
        let Event::Start(Tag::Link { dest_url, .. }) = event else { continue };
        let target = percent_decode_str(&dest_url).decode_utf8_lossy();
        let (file, section) = target.split_at(target.find('#').unwrap_or(target.len()));
        let label = body[span.clone()]
            .strip_prefix('[')
            .and_then(|link| link.rsplit_once("]("))
            .map(|(label, _)| label);
        if let Some((file, label)) = file.strip_suffix(".md").zip(label).filter(|(file, label)| {
            from <= span.start && !file.contains(':') && !label.contains(['[', ']', '\n'])
        }) {
            line_start = body[from..span.start].rfind('\n').map_or(line_start, |at| from + at + 1);
            let is_in_a_table = clipped(&body[line_start..span.start]).trim_start().starts_with('|');
            text += &format!(
                "{}[[{file}{section}{}{label}]]",
                &body[from..span.start],
                if is_in_a_table { "\\|" } else { "|" }
            );
            from = span.end;
        }
    }
    text + &body[from..]
}
