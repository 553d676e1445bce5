//! Free dice, with their odds drawn as they are typed.

use ratatui::layout::{Margin, Rect};

use super::{Context, Overlay, Reply, Spaces, Submission};
use crate::dice::Expression;
use crate::engine::command::Usage;
use crate::engine::text::capital;
use crate::engine::{Rich, Tone};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::{Canvas, cells, cut_left, cut_top, paragraph, pointer};

const MOST_ROWS: u16 = 28;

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

    /// The dice that have been typed, without any faces after them.
    fn dice(&self) -> Option<String> {
        self.usage.parse(self.line.text()).ok()?.all(0).next().map(ToString::to_string)
    }

    fn examples(context: &Context<'_>) -> Vec<Rich> {
        let listed =
            |text: &str, note: &str| pointer(false).strong(text).pad_to(18).faint(format!(" {note}"));
        let kept = Self::kept(context).into_iter().map(|(text, note)| listed(&text, &note));
        kept.chain(EXAMPLES.map(|(text, note)| listed(text, note))).collect()
    }
}

/// The chance of success and the bars are bright, and the rest is there to be looked up.
fn tinted(line: &str, width: usize) -> Vec<Rich> {
    let is_bar = |letter: char| ('█'..='▏').contains(&letter);
    if let Some(chance) = line.strip_prefix("succeeds ") {
        return vec![Rich::new().plain("succeeds ").toned(Tone::Green, chance)];
    }
    let Some(start) = line.find(is_bar) else { return paragraph(line, Tone::Faint, width) };
    let (label, rest) = line.split_at(start);
    let (bar, figures) = rest.split_at(rest.find(|letter| !is_bar(letter)).unwrap_or(rest.len()));
    vec![Rich::new().strong(label).accent(bar).plain(figures)]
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
        // The line stands at the foot, where it stays put as the odds above it grow.
        let room = spaces.prompt(MOST_ROWS);
        let (width, rows) =
            (usize::from(room.width.saturating_sub(4)), usize::from(room.height.saturating_sub(4)));
        let (dice, mut caret) = (self.dice(), None);
        let mut lines = match dice.as_ref().map(|dice| (dice, context.campaign.common().expression(dice))) {
            None => Self::examples(context),
            Some((_, Ok(expression))) => match spaces.previewer.report(&expression, width, rows) {
                Some(report) => report.lines().flat_map(|line| tinted(line, width)).collect(),
                None => vec![Rich::new().faint("Working out the odds…")],
            },
            Some((dice, Err(_))) => dice.parse::<Expression>().err().map_or_else(Vec::new, |fault| {
                caret = Some(2 + self.line.text().find(dice).unwrap_or(0) + fault.column());
                paragraph(fault.message(), Tone::Warn, width)
            }),
        };
        lines.truncate(rows);
        let area = spaces.prompt(cells(lines.len()) + 4);
        let mut inside = canvas.popup(area, &capital(self.usage.name), &Rich::new()).inner(Margin::new(1, 0));
        canvas.lines(cut_top(&mut inside, cells(lines.len())), &lines);
        canvas.rule(cut_top(&mut inside, 1), &Rich::new());
        let mut row = inside;
        canvas.line(cut_left(&mut row, 2), &pointer(true));
        self.line.draw(canvas, row, self.usage.summary);
        canvas.raise(inside);
        if let Some(column) = caret.map(cells).filter(|column| *column < inside.width) {
            canvas.line(Rect::new(inside.x + column, inside.bottom(), 1, 1), &Rich::new().bad("^"));
        }
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![("⏎", "go"), ("↑↓", "last and named rolls"), ("Esc", "cancel")]
    }
}
