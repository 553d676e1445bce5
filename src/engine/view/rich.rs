//! Text with a meaning attached to each stretch, which the screen turns into colour.

use std::borrow::Cow;
use std::fmt::{self, Debug, Display, Write};

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use crate::engine::text::printable;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::FromRepr)]
#[repr(u8)]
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

/// Whether it is sure to take one cell of its own, whatever stands beside it. All that the program
/// draws is such, and is so much the quicker to measure and set down.
#[inline]
pub fn is_one_cell(letter: char) -> bool {
    matches!(letter, ' '..='~' | '¡'..='¬' | '®'..='ſ' | '‐'..='‧' | '⁰'..='ₜ' | '←'..='⋿' | '─'..='◼' | '⏎' | '★' | '♣' | '✓'..='✘')
}

/// One line, with no control character to be seen in it. A frame makes hundreds, so each is one string.
#[derive(Clone, Default, PartialEq)]
pub struct Rich {
    /// Each stretch begins with the number of its tone, which is a control character.
    marked: String,
    width: usize,
}

impl Rich {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn joined(parts: impl IntoIterator<Item = Self>, gap: &str) -> Self {
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        parts.reduce(|all, part| all.faint(gap).then(part)).unwrap_or_default()
    }

    pub fn spans(&self) -> impl Iterator<Item = (Tone, &str)> {
        let mut rest = self.marked.as_str();
        std::iter::from_fn(move || {
            let (tone, text) = (Tone::from_repr(rest.bytes().next()?)?, rest.get(1..)?);
            let span;
            (span, rest) = text.split_at(text.bytes().position(|byte| byte < b' ').unwrap_or(text.len()));
            Some((tone, span))
        })
    }

    pub fn is_empty(&self) -> bool {
        self.marked.is_empty()
    }

    /// In terminal cells.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn toned(mut self, tone: Tone, text: impl Display) -> Self {
        self.push(tone, &text);
        self
    }

    fn push(&mut self, tone: Tone, text: &dyn Display) {
        let start = self.begin(tone);
        // Writing to a string cannot fail.
        let _ = write!(self.marked, "{text}");
        let written = &self.marked[start..];
        let plain = match written.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            true => Some(written.len()),
            false => written.chars().try_fold(0, |width, letter| is_one_cell(letter).then_some(width + 1)),
        };
        match plain {
            Some(0) => self.marked.truncate(start - 1),
            Some(width) => self.width += width,
            None => {
                if let Cow::Owned(mended) = printable(written) {
                    self.marked.replace_range(start.., &mended);
                }
                self.width += self.marked[start..].width();
            }
        }
    }

    /// Gives where the text of the new stretch starts.
    fn begin(&mut self, tone: Tone) -> usize {
        const USUAL: usize = 120;
        self.marked.reserve(if self.marked.is_empty() { USUAL } else { 1 });
        self.marked.push(char::from(tone as u8));
        self.marked.len()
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
        if self.is_empty() {
            return other;
        }
        self.marked += &other.marked;
        self.width += other.width;
        self
    }

    /// Fills with spaces up to a column.
    pub fn pad_to(mut self, column: usize) -> Self {
        if self.width < column {
            self.begin(Tone::Plain);
            self.marked.extend(std::iter::repeat_n(' ', column - self.width));
            self.width = column;
        }
        self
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
        self.spans().try_for_each(|(_, text)| out.write_str(text))
    }
}

impl Debug for Rich {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.spans()).finish()
    }
}
