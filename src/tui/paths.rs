//! Completing a path, on the `:` line, in a form, or on a line of its own.

use std::path::is_separator;

use super::input::{Key, TextLine};
use crate::campaign::Campaign;
use crate::engine::command::{Slot, Style, quoted, which};
use crate::engine::{Rich, Tone};
use crate::save::{holds_a_path, last_word_start, path_completions};

/// Splits a command before its last word, if a path belongs there.
pub fn split<'l>(line: &'l str, campaign: &dyn Campaign) -> Option<(&'l str, &'l str)> {
    let (before, word) = line.split_at(last_word_start(line));
    let usages = campaign.usages();
    let (usage, rest) = which(before, usages.iter().copied()).ok()?;
    let earlier = std::iter::successors(Some(rest), |rest| Some(rest[..last_word_start(rest)].trim_end()));
    let place = earlier.take_while(|rest| !rest.is_empty()).count();
    let slot = usage.slots.iter().filter(|slot| slot.style == Style::Word).nth(place)?;
    holds_a_path(slot).then_some((before, word))
}

/// Each is written as one word of a command.
pub fn words_for(word: &str) -> Vec<String> {
    path_completions(word).into_iter().map(quoted).collect()
}

/// More is typed after a folder, so no space may follow it.
pub fn is_folder(completion: &str) -> bool {
    completion.trim_end_matches('"').ends_with(is_separator)
}

/// A completion without the folder that all of them share.
pub fn label(completion: &str) -> &str {
    let path = completion.trim_matches('"');
    &path[path.trim_end_matches(is_separator).rfind(is_separator).map_or(0, |at| at + 1)..]
}

/// What has been begun in a form's blank could go on as these.
fn longer(slot: &Slot, line: &TextLine) -> Vec<String> {
    let typed = Some(line.text()).filter(|typed| holds_a_path(slot) && !typed.is_empty());
    typed.map(path_completions).filter(|found| found != &[line.text()]).unwrap_or_default()
}

/// Adds what all the completions share, as a shell does. With nothing to add, Tab is the form's.
pub fn extend(slot: &Slot, line: &mut TextLine) -> bool {
    let shared = longer(slot, line).into_iter().reduce(|one, other| {
        one.chars().zip(other.chars()).take_while(|(one, other)| one == other).map(|(one, _)| one).collect()
    });
    let shared = shared.filter(|shared| shared.len() > line.text().trim_matches(['"', '\'']).len());
    shared.map(|shared| *line = TextLine::new(shared)).is_some()
}

/// The completions of a form's blank, to show under it.
pub fn offer(slot: &Slot, line: &TextLine) -> Option<Rich> {
    let found = longer(slot, line);
    let labels = found.iter().map(|path| Rich::new().plain(label(path)));
    (!found.is_empty()).then(|| Rich::new().faint("Tab ").then(Rich::joined(labels, "  ")))
}

/// What Tab goes through on a line that holds a path alone.
#[derive(Default)]
pub struct Completions {
    found: Vec<String>,
    shown: Option<usize>,
}

impl Completions {
    pub fn of(line: &TextLine) -> Self {
        Self { found: path_completions(line.text()), shown: None }
    }

    pub fn press(&mut self, key: &Key, line: &mut TextLine) {
        let way = match key {
            Key::Tab => Key::Down,
            Key::BackTab => Key::Up,
            _ if line.press(key) => return *self = Self::of(line),
            _ => return,
        };
        let at = self.shown.and_then(|at| way.moved(at, self.found.len())).unwrap_or(0);
        if let Some(path) = self.found.get(at) {
            (*line, self.shown) = (TextLine::new(path), Some(at));
            if self.found.len() == 1 {
                *self = Self::of(line);
            }
        }
    }

    /// One to a line, with the one that is showing in sight.
    pub fn lines(&self, rows: usize) -> Vec<Rich> {
        let window = super::paint::window(self.found.len(), self.shown.unwrap_or(0), rows);
        let tone = |at| if self.shown == Some(at) { Tone::Chosen } else { Tone::Faint };
        window.map(|at| Rich::new().toned(tone(at), label(&self.found[at]))).collect()
    }
}
