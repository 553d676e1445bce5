//! Text with a meaning attached to each stretch, which the screen turns into colour.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use crate::engine::text::printable;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    Faint,
    Strong,
    Accent,
    Good,
    Warn,
    Bad,
    /// Narration and notes.
    Story,
    /// Picked out from its neighbours.
    Chosen,
    Red,
    Green,
    Blue,
}

impl Tone {
    pub fn is_plain(&self) -> bool {
        *self == Self::Plain
    }
}

/// One line. It never holds a control character.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rich(Vec<(Tone, String)>);

impl Rich {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn joined(parts: impl IntoIterator<Item = Self>, gap: &str) -> Self {
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        parts.reduce(|all, part| all.faint(gap).then(part)).unwrap_or_default()
    }

    pub fn spans(&self) -> impl Iterator<Item = (Tone, &str)> {
        self.0.iter().map(|(tone, text)| (*tone, text.as_str()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In terminal cells.
    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    pub fn toned(mut self, tone: Tone, text: impl Display) -> Self {
        let text = printable(&text.to_string()).into_owned();
        self.0.extend((!text.is_empty()).then_some((tone, text)));
        self
    }

    pub fn plain(self, text: impl Display) -> Self {
        self.toned(Tone::Plain, text)
    }

    pub fn faint(self, text: impl Display) -> Self {
        self.toned(Tone::Faint, text)
    }

    pub fn strong(self, text: impl Display) -> Self {
        self.toned(Tone::Strong, text)
    }

    pub fn accent(self, text: impl Display) -> Self {
        self.toned(Tone::Accent, text)
    }

    pub fn good(self, text: impl Display) -> Self {
        self.toned(Tone::Good, text)
    }

    pub fn warn(self, text: impl Display) -> Self {
        self.toned(Tone::Warn, text)
    }

    pub fn bad(self, text: impl Display) -> Self {
        self.toned(Tone::Bad, text)
    }

    pub fn then(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// Fills with spaces up to a column.
    pub fn pad_to(self, column: usize) -> Self {
        let gap = column.saturating_sub(self.width());
        self.plain(" ".repeat(gap))
    }

    /// This as a label, with text wrapped beside it from a column on, as wide as a sheet.
    pub fn hanging(self, column: usize, text: &str) -> Vec<Self> {
        const SHEET_WIDTH: usize = 70;
        let mut label = Some(self);
        let lines = textwrap::wrap(text, SHEET_WIDTH - column).into_iter();
        lines.map(|line| label.take().unwrap_or_default().plain(" ").pad_to(column).plain(line)).collect()
    }

    /// `████░░`, `cells` wide. Only nothing looks empty, and only all looks full.
    pub fn bar(self, tone: Tone, now: i32, most: i32, cells: usize) -> Self {
        self.bar_of(["█", "░"], tone, now, most, cells)
    }

    /// The same, but low enough that bars on neighbouring lines do not run together.
    pub fn low_bar(self, tone: Tone, now: i32, most: i32, cells: usize) -> Self {
        self.bar_of(["▆", "▁"], tone, now, most, cells)
    }

    fn bar_of(self, [full, empty]: [&str; 2], tone: Tone, now: i32, most: i32, cells: usize) -> Self {
        let share = f64::from(now) / f64::from(most.max(1));
        let filled = match (share * cells as f64).round() as usize {
            _ if now <= 0 => 0,
            _ if now >= most => cells,
            filled => filled.min(cells.saturating_sub(1)).max(1).min(cells),
        };
        self.toned(tone, full.repeat(filled)).faint(empty.repeat(cells - filled))
    }

    /// `●●●○○`, one for each point, up to twenty.
    pub fn pips(self, tone: Tone, now: i32, most: i32) -> Self {
        let count = |number: i32| number.clamp(0, 20) as usize;
        self.toned(tone, "●".repeat(count(now))).faint("○".repeat(count(most).saturating_sub(count(now))))
    }
}

impl Display for Rich {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(_, text)| out.write_str(text))
    }
}
