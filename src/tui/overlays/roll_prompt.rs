//! Free dice, with their odds drawn as they are typed.

use super::{Context, Overlay, Reply, Spaces, Submission};
use crate::dice::{Expression, NotationError};
use crate::engine::command::Usage;
use crate::engine::text::capital;
use crate::engine::{Rich, Tone};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::{Canvas, cut_left, cut_top, paragraph, pointer};

const EXAMPLES: [(&str, &str); 9] = [
    ("2d6+1 vs 8", "against a target"),
    ("3d6 under 12", "roll low"),
    ("4d6kh3", "keep the highest three"),
    ("adv+5", "the better of two d20"),
    ("3d6!", "sixes explode"),
    ("5d10>=6f1", "count hits; ones subtract"),
    ("d66", "tens and units"),
    ("6x d% # loot", "six times, with a label"),
    ("2d6 @ 3 5", "real dice"),
];

pub struct RollPrompt {
    usage: &'static Usage,
    line: TextLine,
    /// Which of the rolls on offer the arrows have reached.
    recalled: Option<usize>,
}

impl RollPrompt {
    pub fn new(usage: &'static Usage) -> Self {
        Self { usage, line: TextLine::default(), recalled: None }
    }

    /// The last roll and the named ones: what to type, and what it rolls.
    fn kept(context: &Context<'_>) -> Vec<(String, String)> {
        let common = context.campaign.common();
        let last = common.last_roll.iter().map(|roll| (roll.to_string(), "the last roll".to_owned()));
        last.chain(common.named_rolls.iter().map(|(name, roll)| (name.to_string(), roll.to_string())))
            .collect()
    }

    fn preview(&self, width: usize, rows: usize, spaces: &Spaces<'_>, context: &Context<'_>) -> Vec<Rich> {
        let listed =
            |(text, note): (&str, &str)| pointer(false).plain(text).pad_to(17).faint(format!(" {note}"));
        let dice = self
            .usage
            .parse(self.line.text())
            .ok()
            .and_then(|draft| draft.all(0).next().map(ToString::to_string));
        let Some(dice) = dice else {
            let kept = Self::kept(context);
            return kept
                .iter()
                .map(|(text, note)| (text.as_str(), note.as_str()))
                .chain(EXAMPLES)
                .map(listed)
                .collect();
        };
        match context.campaign.common().expression(&dice) {
            Ok(expression) => match spaces.previewer.report(&expression, width, rows) {
                Some(report) => report.lines().flat_map(|line| tinted(line, width)).collect(),
                None => vec![Rich::new().faint("Working out the odds…")],
            },
            Err(_) => fault(&dice, self.line.text().find(&dice).unwrap_or(0), width),
        }
    }
}

/// The bars of a histogram glow; the rest is plain.
fn tinted(line: &str, width: usize) -> Vec<Rich> {
    let is_bar = |letter: char| ('█'..='▏').contains(&letter);
    let Some(start) = line.find(is_bar) else { return paragraph(line, Tone::Plain, width) };
    let (label, rest) = line.split_at(start);
    let (bar, figures) = rest.split_at(rest.find(|letter| !is_bar(letter)).unwrap_or(rest.len()));
    vec![Rich::new().plain(label).warn(bar).plain(figures)]
}

/// A caret under the place in the line above, and the fix.
fn fault(dice: &str, offset: usize, width: usize) -> Vec<Rich> {
    let Err::<Expression, NotationError>(fault) = dice.parse() else { return Vec::new() };
    let caret = Rich::new().pad_to((2 + offset + fault.column()).min(width - 1)).bad("^");
    [caret].into_iter().chain(paragraph(fault.message(), Tone::Warn, width)).collect()
}

impl Overlay for RollPrompt {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        match key {
            Key::Esc => return Reply::Close,
            Key::Enter if self.line.text().trim().is_empty() => {
                return Reply::Say("Type some dice, such as 2d6.".to_owned());
            }
            Key::Enter => {
                return Reply::Run(Submission::new(
                    format!("{} {}", self.usage.name, self.line.text()).as_str(),
                ));
            }
            Key::Up | Key::Down | Key::Tab => {
                let (kept, key) = (Self::kept(context), if *key == Key::Tab { &Key::Down } else { key });
                self.recalled = self.recalled.map_or(Some(0), |at| key.moved(at, kept.len()));
                if let Some((text, _)) = self.recalled.and_then(|at| kept.get(at)) {
                    self.line = TextLine::new(text);
                }
            }
            _ => drop(self.line.press(key)),
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let mut inside = canvas.popup(spaces.low(28), &capital(self.usage.name), &Rich::new());
        let mut row = cut_top(&mut inside, 1);
        canvas.line(cut_left(&mut row, 2), &pointer(true));
        self.line.draw(canvas, row, self.usage.summary);
        canvas.lines(inside, &self.preview(inside.width.into(), inside.height.into(), spaces, context));
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![("⏎", "go"), ("↑↓", "last and named rolls"), ("Esc", "cancel")]
    }
}
