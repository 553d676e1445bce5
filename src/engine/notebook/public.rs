//! A page as the players may read it.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::links::{self, Link};
use super::markdown::events;
use super::{Contents, Target, front_matter, secrets};

impl Contents<'_> {
    pub fn is_open(&self, target: &Target) -> bool {
        match target {
            Target::Page(title) => self.common.journal.pages.get(title).is_some_and(|page| !page.secret),
            Target::Table(title) => self.tables().get(title.as_str()).is_some_and(|(_, table)| !table.secret),
            Target::Person(who) => !who.npc && !who.hidden,
            Target::Scene(_) | Target::Map(_) => false,
        }
    }

    /// Of a link to what they may not see, or to nothing, only the words that it shows are left.
    pub fn link_for_players(&self, link: &Link<'_>, in_a_row: bool) -> Option<String> {
        match self.follow(link, in_a_row) {
            (_, Some(target)) if self.is_open(&target) => None,
            (_, Some(Target::Table(_))) if in_a_row => Some("?".to_owned()),
            _ if link.is_embed => Some(String::new()),
            (parts, _) if parts.label.is_none() && parts.section.is_none() && !parts.title.contains('/') => {
                None
            }
            (parts, _) => {
                Some(parts.label.unwrap_or(parts.title.rsplit('/').next().unwrap_or_default()).to_owned())
            }
        }
    }

    /// The text of a table's cell, without its secrets or anything that a link would give away.
    pub fn cell_for_players(&self, text: &str) -> String {
        let text = without_local_addresses(&secrets::removed(text));
        let hidden = &mut |link: &Link<'_>| self.link_for_players(link, true);
        // "Roll on the Lair table" names one too.
        links::cell_rewritten(&self.tables().with_links(&text), hidden).unwrap_or(text)
    }

    /// Without its secrets, its properties, or anything that a link would give away.
    pub fn for_players(&self, text: &str) -> String {
        let text = &without_local_addresses(&secrets::removed(front_matter::split(text).1));
        let text = links::cell_rewritten(text, &mut |link| self.link_for_players(link, false))
            .unwrap_or_else(|| text.to_owned());
        text.trim_start_matches('\n').trim_end().to_owned()
    }

    /// The same, with each open table that it embeds written out, for where there is nothing to link to.
    pub fn whole_for_players(&self, text: &str) -> String {
        let text = self.for_players(text);
        let written_out = &mut |link: &Link<'_>| {
            let Some(Target::Table(title)) = self.follow(link, false).1.filter(|_| link.is_embed) else {
                return None;
            };
            let table = self.tables().get(title.as_str())?.1.for_players(self);
            Some(format!(
                "\n{}\n",
                table.as_markdown(&mut |link| self.follow(link, true).0.shown()).replacen("dice: ", "", 1)
            ))
        };
        links::page_rewritten(&text, written_out).unwrap_or(text)
    }
}

/// `[the miller](Traitor.md)`, `![](lair.png)` and `[ref]: Traitor.md` name the GM's files.
fn without_local_addresses(text: &str) -> String {
    if ["](", "]:", "<"].iter().all(|sign| !text.contains(sign)) {
        return text.to_owned();
    }
    let (all, mut is_cut) = (events(text), vec![false; text.len()]);
    for (_, definition) in all.reference_definitions().iter().filter(|(_, it)| is_local(&it.dest)) {
        is_cut[definition.span.clone()].fill(true);
    }
    for (event, span) in all {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) if is_local(&dest_url) => {
                is_cut[span].fill(true)
            }
            Event::InlineHtml(_) | Event::Start(Tag::HtmlBlock) => {
                for tag in tags_with_local_addresses(&text[span.clone()]) {
                    is_cut[span.start + tag.start..span.start + tag.end].fill(true);
                }
            }
            Event::Text(_) | Event::Code(_) | Event::SoftBreak => is_cut[span].fill(false),
            _ => {}
        }
    }
    text.char_indices().filter(|(at, _)| !is_cut[*at]).map(|(_, letter)| letter).collect()
}

fn is_local(address: &str) -> bool {
    !["http://", "https://", "mailto:"].iter().any(|start| address.starts_with(start))
}

/// Every picture, and any other tag that points at a file.
fn tags_with_local_addresses(html: &str) -> Vec<Range<usize>> {
    let points_at_a_file = |tag: &str| {
        let values = ["src", "href", "data", "poster"].into_iter().flat_map(|name| tag.split(name).skip(1));
        let mut addresses = values.filter_map(|rest| rest.trim_start().strip_prefix('='));
        tag.starts_with("<img") || addresses.any(|it| is_local(it.trim_start_matches([' ', '"', '\''])))
    };
    let (mut found, mut end) = (Vec::new(), 0);
    for piece in html.split_inclusive('>') {
        end += piece.len();
        let tag = piece.find('<').map_or("", |start| &piece[start..]);
        found.extend(points_at_a_file(&tag.to_ascii_lowercase()).then(|| end - tag.len()..end));
    }
    found
}
