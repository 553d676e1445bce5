//! The `:` line, with history and completion.

use itertools::Itertools;

use super::form::outlook;
use super::{Context, Overlay, Reply, Spaces, Submission};
use crate::engine::command::{Holds, Slot, Style, Usage, Words, quoted, which};
use crate::engine::text::fold;
use crate::engine::{Draft, Ordered, Rich, Tone};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, paragraph, wrap};
use crate::tui::paths;

pub fn command(context: &Context<'_>) -> Reply {
    let line = CommandLine { line: TextLine::default(), recalled: context.history.len(), completing: None };
    Reply::Open(Box::new(line))
}

struct CommandLine {
    line: TextLine,
    /// The place in the history; its length, for a new line.
    recalled: usize,
    /// What was typed before Tab was first pressed, and which completion is showing.
    completing: Option<(String, usize)>,
}

/// The command that a line begins with, once its name is complete.
fn usage_of(line: &str, context: &Context<'_>) -> Option<(&'static Usage, Draft)> {
    let usages = context.campaign.usages();
    let (usage, rest) = which(line, usages.iter().copied()).ok()?;
    if usage.slots.first().is_some_and(|slot| slot.holds == Holds::Line) && !rest.is_empty() {
        return usage_of(rest.trim_start_matches("force "), context);
    }
    // A list may depend on who has been named, which is nearly always the first word.
    let mut so_far = Draft::blank(usage.name);
    Words::new(rest).take().into_iter().flatten().for_each(|word| so_far.push(0, word.text));
    Some((usage, so_far))
}

/// The line up to its last word, and the words that could stand there.
fn completions<'l>(line: &'l str, context: &Context<'_>) -> (&'l str, Vec<String>) {
    if let Some((before, word)) = paths::split(line, context.campaign) {
        return (before, paths::words_for(word));
    }
    let open_quote = line.rfind('"').filter(|_| line.matches('"').count() % 2 == 1);
    let start = line[..open_quote.unwrap_or(line.len())].rfind(' ').map_or(0, |space| space + 1);
    let (before, word) = line.split_at(start);
    let all = match usage_of(before, context)
        .filter(|(usage, _)| usage.slots.iter().all(|slot| slot.holds != Holds::Line))
    {
        Some((usage, so_far)) => {
            usage.slots.iter().enumerate().flat_map(|slot| words_for(slot, &so_far, word, context)).collect()
        }
        None => {
            let head = fold(before.trim_start());
            let head = head.trim_start_matches("force ").trim_start_matches("chances ");
            let names =
                context.campaign.usages().into_iter().filter_map(|usage| usage.name.strip_prefix(head));
            names.map(str::to_owned).ordered().collect_vec()
        }
    };
    let bare = |text: &str| fold(text).replace('"', "");
    (before, all.into_iter().filter(|found| bare(found).starts_with(&bare(word))).unique().collect())
}

fn words_for((at, slot): (usize, &Slot), so_far: &Draft, word: &str, context: &Context<'_>) -> Vec<String> {
    let picks = || context.campaign.picks(so_far, at).into_iter().map(|pick| pick.value);
    let values = || picks().chain(slot.options.iter().cloned()).map(quoted);
    match slot.style {
        Style::Option if word.contains('=') => {
            values().map(|value| format!("{}={value}", slot.key)).collect()
        }
        Style::Option => vec![format!("{}=", slot.key)],
        Style::Flag => vec![slot.key.to_owned()],
        Style::After(keyword) => [keyword.to_owned()].into_iter().chain(values()).collect(),
        Style::Word | Style::Words => values().collect(),
        Style::Text | Style::Dice => Vec::new(),
    }
}

impl CommandLine {
    fn complete(&mut self, key: &Key, context: &Context<'_>) {
        let (typed, shown) = self.completing.take().unzip();
        let typed = typed.unwrap_or_else(|| self.line.text().to_owned());
        let (before, found) = completions(&typed, context);
        let at = shown.and_then(|at| key.moved(at, found.len())).unwrap_or(0);
        if let Some(word) = found.get(at) {
            let is_whole = !word.ends_with('=') && !paths::is_folder(word);
            let space = if found.len() == 1 && is_whole { " " } else { "" };
            self.line = TextLine::new(format!("{before}{word}{space}"));
            self.completing = (found.len() > 1).then_some((typed.clone(), at));
        }
    }

    fn advice(&self, width: usize, context: &Context<'_>) -> Vec<Rich> {
        let text = self.line.text();
        let (typed, shown) = self.completing.as_ref().map_or((text, None), |(typed, at)| (typed, Some(*at)));
        let found =
            completions(typed, context).1.into_iter().enumerate().skip(shown.unwrap_or(0).saturating_sub(4));
        let is_path = paths::split(typed, context.campaign).is_some();
        let found = found.map(|(at, word)| {
            let word = if is_path { paths::label(&word) } else { &word };
            Rich::new().toned(if shown == Some(at) { Tone::Chosen } else { Tone::Plain }, word)
        });
        let mut lines = wrap(&Rich::joined(found.take(40), "  "), width, 0);
        lines.truncate(2);
        if let Some((usage, _)) = usage_of(text, context) {
            lines.extend(paragraph(&usage.to_string(), Tone::Faint, width).into_iter().take(2));
            if usage.has_odds || usage.takes_an_amount() {
                let odds = context.campaign.parse(text).and_then(|draft| context.campaign.foresee(&draft));
                lines.extend(outlook::lines(&odds.or(Ok(None)), width));
            }
            lines.extend(outlook::assistance(usage, context));
        }
        lines.retain(|line| !line.is_empty());
        lines
    }
}

impl Overlay for CommandLine {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        match key {
            Key::Esc => return Reply::Close,
            Key::Enter => {
                return Reply::Run(Submission {
                    asking: crate::engine::Asking::Known,
                    ..Submission::new(self.line.text().trim())
                });
            }
            Key::Tab => self.complete(&Key::Down, context),
            Key::BackTab => self.complete(&Key::Up, context),
            Key::Up | Key::Down => {
                let moved = if *key == Key::Up { self.recalled.saturating_sub(1) } else { self.recalled + 1 };
                self.recalled = moved.min(context.history.len());
                self.line = TextLine::new(context.history.get(self.recalled).cloned().unwrap_or_default());
                self.completing = None;
            }
            _ => {
                self.line.press(key);
                self.completing = None;
            }
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let advice = self.advice(usize::from(spaces.body.width) - 2, context);
        if !advice.is_empty() {
            let inside =
                canvas.popup(cut_bottom(&mut { spaces.body }, cells(advice.len()) + 2), "", &Rich::new());
            canvas.lines(inside, &advice);
        }
        let mut row = spaces.line;
        canvas.line(cut_left(&mut row, 2), &Rich::new().accent(" :"));
        self.line.draw(canvas, row, "");
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![("⏎", "run"), ("Tab", "complete"), ("↑↓", "history"), ("Esc", "cancel")]
    }
}
