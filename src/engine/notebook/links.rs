//! Links in double brackets, as Obsidian writes them.

use std::ops::Range;

use super::markdown::{around, code_in, dice_roller};
use crate::dice::Dice;

#[derive(Clone, Debug)]
pub struct Link<'a> {
    /// With its brackets, and any `!`.
    pub span: Range<usize>,
    pub is_embed: bool,
    pub inner: &'a str,
    /// There, the bar before a label must be escaped.
    pub is_in_a_table: bool,
}

/// `[[2x Title#Section|label]]`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parts<'a> {
    /// How often a table is drawn on.
    pub times: Option<&'a str>,
    pub title: &'a str,
    /// A heading, a block, or a table's column.
    pub section: Option<&'a str>,
    pub label: Option<&'a str>,
    /// In a pipe table, the bar before the label is escaped.
    pub bar: &'static str,
}

impl<'a> Link<'a> {
    /// A title may hold what would otherwise be markup, as "Room #3" does.
    pub fn parts(&self, is_title: &dyn Fn(&str) -> bool) -> Parts<'a> {
        let bar = if self.is_in_a_table { "\\|" } else { "|" };
        let whole = Parts { times: None, title: self.inner.trim(), section: None, label: None, bar };
        let mut parts = match self.inner.split_once('|').filter(|_| !is_title(whole.title)) {
            Some((target, label)) => {
                let (title, bar) = target.strip_suffix('\\').map_or((target, bar), |title| (title, "\\|"));
                Parts { title: title.trim(), label: Some(label.trim()), bar, ..whole }
            }
            None => whole,
        };
        let counted = parts.title.split_once("x ").or(parts.title.split_once("× "));
        if let Some((times, title)) =
            counted.filter(|(times, _)| times.parse::<Dice>().is_ok() && !is_title(parts.title))
        {
            (parts.times, parts.title) = (Some(times.trim()), title.trim());
        }
        let hashes = parts.title.match_indices('#').map(|(at, _)| at).skip(1).take(3);
        let titled = hashes
            .map(|at| (&parts.title[..at], &parts.title[at + 1..]))
            .filter(|(title, _)| is_title(title))
            .last();
        if let Some((title, section)) =
            titled.or(parts.title.split_once('#')).filter(|_| !is_title(parts.title))
        {
            (parts.title, parts.section) = (title.trim(), Some(section.trim()));
        }
        parts
    }

    /// The same link, made of other parts.
    pub fn written(&self, parts: &Parts<'_>) -> String {
        let label = parts.label.map(|label| format!("{}{label}", parts.bar)).unwrap_or_default();
        format!("{}[[{}{label}]]", if self.is_embed { "!" } else { "" }, parts.target())
    }
}

impl Parts<'_> {
    /// All but the label.
    pub fn target(&self) -> String {
        let times = self.times.map(|times| format!("{times}x ")).unwrap_or_default();
        format!(
            "{times}{}{}",
            self.title,
            self.section.map(|section| format!("#{section}")).unwrap_or_default()
        )
    }

    /// What a reader sees of it.
    pub fn shown(&self) -> String {
        match (self.label, self.section) {
            (Some(label), _) => label.to_owned(),
            (None, Some(section)) if self.title.is_empty() => format!("#{section}"),
            _ => Parts { section: None, ..*self }.target(),
        }
    }
}

/// Code is not looked at.
pub fn all(text: &str) -> impl Iterator<Item = Link<'_>> {
    // How far the starts of lines have been looked for, and the last one.
    let (mut from, mut seen, mut line_start) = (0, 0, 0);
    std::iter::from_fn(move || {
        loop {
            let open = from + text[from..].find('[')?;
            from = open + 1;
            if !text[from..].starts_with('[')
                || text[from + 1..].starts_with('[')
                || text[..open].ends_with('\\')
            {
                continue;
            }
            let bytes = text.as_bytes();
            let stops = |at: &usize| {
                bytes[*at] == b'\n' || matches!(&bytes[*at..], [b'[', b'[', ..] | [b']', b']', ..])
            };
            from = (open + 2..text.len()).find(stops)?;
            // A title may end in a bracket of its own.
            from += usize::from(text[from..].starts_with("]]]") && text[open + 2..from].contains('['));
            let inner = &text[open + 2..from];
            if text[from..].starts_with("]]") && !inner.trim().is_empty() {
                from += 2;
                let is_embed = text[..open].ends_with('!');
                line_start = text[seen..open].rfind('\n').map_or(line_start, |at| seen + at + 1);
                seen = open;
                let is_in_a_table = text[line_start..].trim_start_matches(['>', ' ']).starts_with('|');
                return Some(Link {
                    span: open - usize::from(is_embed)..from,
                    is_embed,
                    inner,
                    is_in_a_table,
                });
            }
        }
    })
}

/// Those of a page. Code holds none, except the Dice Roller's.
pub fn live(text: &str) -> Vec<Link<'_>> {
    let mut links: Vec<_> = all(text).collect();
    if !links.is_empty() {
        let mut code = code_in(text);
        code.retain(|code| dice_roller(text[code.clone()].trim_matches('`')).is_none());
        links.retain(|link| around(&code, link.span.start).is_none());
    }
    links
}

/// The text with some of these links of it replaced, if any are.
pub fn rewritten(
    text: &str,
    links: &[Link<'_>],
    change: &mut dyn FnMut(&Link<'_>) -> Option<String>,
) -> Option<String> {
    let (mut new, mut from) = (String::new(), 0);
    for link in links {
        if let Some(written) = change(link).filter(|written| *written != text[link.span.clone()]) {
            new.extend([&text[from..link.span.start], &written]);
            from = link.span.end;
        }
    }
    (from > 0).then(|| new + &text[from..])
}

/// The same for the links of a page. Finding its code is slow, so that waits until a link would change.
pub fn page_rewritten(text: &str, change: &mut dyn FnMut(&Link<'_>) -> Option<String>) -> Option<String> {
    let differs = |link: Link<'_>| change(&link).is_some_and(|written| written != text[link.span]);
    all(text).any(differs).then(|| rewritten(text, &live(text), change)).flatten()
}

/// The same for a table's cell, which has no code.
pub fn cell_rewritten(text: &str, change: &mut dyn FnMut(&Link<'_>) -> Option<String>) -> Option<String> {
    rewritten(text, &all(text).collect::<Vec<_>>(), change)
}
