//! Blocks as rows of a given width.

use itertools::Itertools;

use super::block::{Block, Kind};
use super::line::Line;
use crate::engine::{EventKind, Rich, Told, Tone};
use crate::tui::paint::{ruled, wrap};

/// The sign, and a space.
pub const MARGIN: usize = 2;

/// It runs down the margin of a secret, whose first row may have been scrolled away.
const SECRET: &str = "▒ ";

pub fn of_block(block: &Block, width: usize) -> Vec<Rich> {
    let is_struck = block.is_struck();
    let rows = |(index, line): (usize, &Line)| match block.kind {
        _ if is_struck => {
            let text = Rich::new().faint(if index == 0 { "(corrected) " } else { "" }).faint(line.text());
            beside(&Rich::new().faint(if index == 0 { "× " } else { "  " }), &text, line.is_secret, width)
        }
        Kind::Scene | Kind::Round => heading(block.kind, line, width),
        Kind::Story => story(&line.text(), line.is_secret, width),
        Kind::Action | Kind::Quiet => of_line(line, width),
    };
    block.lines.iter().enumerate().flat_map(rows).collect()
}

/// The GM's notes must never be taken for what is to be read out.
fn story(text: &Rich, is_secret: bool, width: usize) -> Vec<Rich> {
    let (margin, text) = match is_secret {
        true => (Rich::new().warn(SECRET).warn("GM "), Rich::new().faint(text)),
        false => (Rich::new().toned(Tone::Story, "│ "), text.clone()),
    };
    let rows = wrap(&text, width.saturating_sub(margin.width()), 0).into_iter();
    rows.map(|row| margin.clone().then(row)).collect()
}

pub fn of_line(line: &Line, width: usize) -> Vec<Rich> {
    let sign = Rich::new()
        .pad_to(if line.is_indented { MARGIN } else { 0 })
        .toned(line.sign.1, line.sign.0)
        .plain(" ");
    let mut rows = beside(&sign, &line.text(), line.is_secret, width);
    if let Some(last) = rows.last_mut() {
        let parts = line.note.iter().filter(|part| !part.is_empty()).collect_vec();
        let mut notes = (0..parts.len()).map(|from| Rich::new().faint(parts[from..].iter().join(" · ")));
        if let Some(note) = notes.find(|note| last.width() + 2 + note.width() <= width) {
            *last = std::mem::take(last).pad_to(width - note.width()).then(note);
        }
    }
    rows
}

fn beside(sign: &Rich, text: &Rich, is_secret: bool, width: usize) -> Vec<Rich> {
    let below = Rich::new().warn(if is_secret { SECRET } else { "" }).pad_to(sign.width());
    let rows = wrap(text, width.saturating_sub(sign.width()), 0).into_iter().enumerate();
    rows.map(|(index, row)| if index == 0 { sign } else { &below }.clone().then(row)).collect()
}

fn heading(kind: Kind, line: &Line, width: usize) -> Vec<Rich> {
    let (rule, tone, words) = if kind == Kind::Scene {
        ("━", Tone::Accent, Tone::Accent)
    } else {
        ("─", Tone::Faint, Tone::Strong)
    };
    let title =
        [line.text().to_string()].iter().chain(&line.note).filter(|part| !part.is_empty()).join(" · ");
    let sign = Rich::new().toned(tone, rule).plain(" ");
    let mut rows = beside(&sign, &Rich::new().toned(words, title), line.is_secret, width);
    if let Some(last) = rows.last_mut() {
        *last = ruled(std::mem::take(last), (rule, tone), Rich::new(), width);
    }
    rows
}

/// Every event as it was told, arithmetic and all.
pub fn unfolded(told: &[Told], width: usize) -> Vec<Rich> {
    let line = |told: &Told| {
        if told.struck {
            return Rich::new().faint(format!("(corrected) {told}"));
        }
        let who = told
            .who
            .as_ref()
            .map(|who| format!("{who}{} ", if told.kind == EventKind::Story { ":" } else { "" }));
        let (name, tone) = match told.tone {
            Tone::Faint => (Tone::Faint, Tone::Faint),
            Tone::Story => (Tone::Strong, Tone::Story),
            _ => (Tone::Strong, Tone::Plain),
        };
        Rich::new().toned(name, who.unwrap_or_default()).toned(tone, &told.text)
    };
    let rows = |told: &Told| {
        let sign = match told.kind {
            EventKind::Action => Rich::new().faint("▸ "),
            EventKind::Roll => Rich::new().toned(told.tone, "□ "),
            EventKind::Result => Rich::new().toned(told.tone, "▪ "),
            EventKind::Bookkeeping => Rich::new().toned(told.tone, "· "),
            EventKind::Story => return story(&line(told), told.secret, width),
        };
        beside(&sign, &line(told), told.secret, width)
    };
    told.iter().flat_map(rows).collect()
}
