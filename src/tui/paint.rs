//! Drawing rich text in cells.

use std::ops::Range;

use itertools::Itertools;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::text::Span;
use ratatui::widgets::{Clear, Widget};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::config::Config;
use super::motion::Motion;
use super::mouse::{Target, Targets};
use super::theme::{self, Theme};
use crate::engine::{Accent, Rich, Tone, is_one_cell};

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    pub ascii: bool,
    pub motion: Motion,
    pub targets: Targets,
    /// Where the terminal's cursor should stand, if anything is being typed.
    pub cursor: Option<Position>,
}

/// Draws one frame, or says that the terminal is too small. Gives what can be clicked in it.
pub fn frame(frame: &mut Frame<'_>, config: &Config, paint: impl FnOnce(&mut Canvas<'_>, Rect)) -> Targets {
    const SMALLEST: (u16, u16) = (80, 24);
    let (area, ascii) = (frame.area(), config.ascii);
    let mut canvas = Canvas {
        buffer: frame.buffer_mut(),
        theme: Theme { scheme: config.theme, accent: Accent::default() },
        ascii,
        motion: Motion::default(),
        targets: Targets::default(),
        cursor: None,
    };
    if area.width >= SMALLEST.0 && area.height >= SMALLEST.1 {
        paint(&mut canvas, area);
    } else {
        let [least, size] =
            [SMALLEST, (area.width, area.height)].map(|(width, height)| format!("{width}x{height}"));
        let text = format!("Too small: Firebox needs {least}, and this is {size}. Everything is saved.");
        canvas.lines(area, &paragraph(&text, Tone::Warn, area.width.into()));
    }
    let Canvas { targets, cursor, theme, .. } = canvas;
    theme.fill(frame.buffer_mut());
    if ascii {
        theme::to_ascii(frame.buffer_mut());
    }
    cursor.into_iter().for_each(|cursor| frame.set_cursor_position(cursor));
    targets
}

impl Canvas<'_> {
    /// One line at the top of an area, cut to fit.
    pub fn line(&mut self, mut area: Rect, rich: &Rich) {
        let cut = (rich.width() > area.width.into()).then(|| fit(rich, area.width.into()));
        for (tone, text) in cut.as_ref().unwrap_or(rich).spans() {
            let width = self.write(area, text, self.theme.style(tone));
            cut_left(&mut area, cells(width));
        }
    }

    /// Gives the width of the whole text, however much of it there was room for.
    fn write(&mut self, area: Rect, text: &str, style: Style) -> usize {
        if !text.chars().all(is_one_cell) {
            Span::styled(text, style).render(area, self.buffer);
            return text.width();
        }
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            let start = self.buffer.index_of(area.x, area.y);
            for (cell, letter) in
                self.buffer.content[start..][..area.width.into()].iter_mut().zip(text.chars())
            {
                cell.set_char(letter).set_style(style);
            }
        }
        text.chars().count()
    }

    pub fn lines<'r>(&mut self, area: Rect, lines: impl IntoIterator<Item = &'r Rich>) {
        area.rows().zip(lines).for_each(|(row, rich)| self.line(row, rich));
    }

    /// The program's own glyphs, in a style that no tone has.
    pub fn glyphs(&mut self, area: Rect, text: &str, style: Style) {
        self.write(area, text, style);
    }

    /// Lifts an area off the background, keeping what is drawn in it.
    pub fn raise(&mut self, area: Rect) {
        self.buffer.set_style(area, self.theme.raised());
    }

    /// Sets back what is drawn in an area, so that a pop-up in front of it stands out.
    pub fn dim(&mut self, area: Rect) {
        let style = Style::reset().patch(self.theme.dimmed());
        self.buffer.set_style(area, style);
    }

    /// A line across a pane, with any words near its left end.
    pub fn rule(&mut self, area: Rect, words: &Rich) {
        self.glyphs(area, &"─".repeat(area.width.into()), self.theme.border(false));
        if !words.is_empty() {
            self.line(area.inner(Margin::new(1, 0)), &Rich::new().plain(" ").then(words.clone()).plain(" "));
        }
    }

    pub fn clear(&mut self, area: Rect) {
        self.targets.add(area, Target::Nothing);
        Clear.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Draws a frame with a title, and a note at its right. Gives the room inside.
    pub fn pane(&mut self, area: Rect, title: &str, note: &Rich) -> Rect {
        self.frame(area, title, note, false)
    }

    /// A pane that stands in front of the others.
    pub fn popup(&mut self, area: Rect, title: &str, note: &Rich) -> Rect {
        self.clear(area);
        self.frame(area, title, note, true)
    }

    fn frame(&mut self, area: Rect, title: &str, note: &Rich, lit: bool) -> Rect {
        let spaced =
            |rich: Rich| if rich.is_empty() { rich } else { Rich::new().plain(" ").then(rich).plain(" ") };
        let note = fit(note, usize::from(area.width) / 2);
        let room = usize::from(area.width).saturating_sub(if note.is_empty() { 4 } else { note.width() + 7 });
        let (title, note) = (spaced(fit(&Rich::new().accent(title), room)), spaced(note));
        let (set, style) = (if lit { border::THICK } else { border::ROUNDED }, self.theme.border(lit));
        let mut inside = area;
        let (left, right) = (cut_left(&mut inside, 1), cut_right(&mut inside, 1));
        let (top, foot) = (cut_top(&mut inside, 1), cut_bottom(&mut inside, 1));
        let ends = |mut side: Rect| [cut_top(&mut side, 1), cut_bottom(&mut side, 1), side];
        let parts = [top, foot].into_iter().chain(ends(left)).chain(ends(right));
        let signs = [
            set.horizontal_top,
            set.horizontal_bottom,
            set.top_left,
            set.bottom_left,
            set.vertical_left,
            set.top_right,
            set.bottom_right,
            set.vertical_right,
        ];
        for (part, sign) in parts.zip(signs) {
            for row in part.intersection(self.buffer.area).rows().filter(|row| !row.is_empty()) {
                let start = self.buffer.index_of(row.x, row.y);
                for cell in &mut self.buffer.content[start..][..row.width.into()] {
                    cell.set_symbol(sign).set_style(style);
                }
            }
        }
        let places =
            [cut_left(&mut { top }, cells(title.width())), cut_right(&mut { top }, cells(note.width()))];
        for (place, words) in places.into_iter().zip([title, note]) {
            self.buffer.set_style(place, Style::reset());
            self.line(place, &words);
        }
        inside
    }
}

/// Cuts a line to a width, ending it with `…`.
pub fn fit(rich: &Rich, width: usize) -> Rich {
    if rich.width() <= width {
        return rich.clone();
    }
    let mut room = width.saturating_sub(1);
    let mut cut = Rich::new();
    for (tone, text) in rich.spans() {
        let kept = take_cells(text, room);
        cut = cut.toned(tone, kept);
        if kept.len() < text.len() {
            return cut.toned(tone, if width == 0 { "" } else { "…" });
        }
        room -= kept.width();
    }
    cut
}

/// The first of these ways to say something that fits, or else the last.
pub fn first_to_fit(ways: impl IntoIterator<Item = Rich>, width: usize) -> Rich {
    ways.into_iter().find_or_last(|way| way.width() <= width).unwrap_or_default()
}

/// With ids as words: "hunting rifle" for `hunting-rifle`. A name such as Jean-Luc keeps its hyphen.
pub fn spaced(rich: &Rich) -> Rich {
    if rich.spans().all(|(_, text)| !text.contains('-')) {
        return rich.clone();
    }
    rich.spans().fold(Rich::new(), |line, (tone, text)| {
        let padded = [' '].into_iter().chain(text.chars()).chain([' ']);
        let letters = padded.tuple_windows().map(|(before, letter, after)| match letter {
            '-' if before.is_lowercase() && after.is_lowercase() => ' ',
            letter => letter,
        });
        line.toned(tone, letters.collect::<String>())
    })
}

/// A name in exactly so many cells. Its number, if it ends in one, is the last thing to go.
pub fn name_in(name: &str, tone: Tone, width: usize) -> Rich {
    let (stem, number) = name.split_at(name.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
    let whole = Rich::new().toned(tone, name);
    match width.checked_sub(number.len()).filter(|room| *room > 2 && whole.width() > width) {
        Some(room) => fit(&Rich::new().toned(tone, stem), room).toned(tone, number).pad_to(width),
        None => fit(&whole, width).pad_to(width),
    }
}

fn take_cells(text: &str, cells: usize) -> &str {
    let mut used = 0;
    let over = text.grapheme_indices(true).find(|(_, grapheme)| {
        used += grapheme.width();
        used > cells
    });
    &text[..over.map_or(text.len(), |(at, _)| at)]
}

pub fn skip_cells(text: &str, cells: usize) -> &str {
    &text[take_cells(text, cells).len()..]
}

/// Breaks a line between words, keeping its tones. Lines after the first are indented.
pub fn wrap(rich: &Rich, width: usize, indent: usize) -> Vec<Rich> {
    if rich.width() <= width {
        return vec![rich.clone()];
    }
    let (text, margin) = (rich.to_string(), " ".repeat(indent.min(width / 2)));
    let options = textwrap::Options::new(width.max(1))
        .subsequent_indent(&margin)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    let mut from = 0;
    let lines = textwrap::wrap(&text, options).into_iter().enumerate().map(|(index, line)| {
        let margin = if index == 0 { "" } else { margin.as_str() };
        let line = line.strip_prefix(margin).unwrap_or(&line);
        let start = from + text[from..].find(line).unwrap_or(0);
        from = text.len().min(start + line.len());
        Rich::new().plain(margin).then(slice(rich, start..from))
    });
    lines.collect()
}

/// Breaks a line at its last wide gap that fits, so that a label stays with its figure.
pub fn wrap_at_gaps(rich: &Rich, width: usize) -> Vec<Rich> {
    let text = rich.to_string();
    let gap =
        take_cells(&text, width + 2).rfind("  ").filter(|at| text[..*at].trim_end().width() > width / 3);
    let Some(gap) = gap.filter(|_| rich.width() > width) else { return wrap(rich, width, 2) };
    let rest = slice(rich, text.len() - text[gap..].trim_start().len()..text.len());
    [vec![slice(rich, 0..gap)], wrap(&Rich::new().plain("  ").then(rest), width, 2)].concat()
}

pub fn slice(rich: &Rich, bytes: Range<usize>) -> Rich {
    let mut at = 0;
    rich.spans().fold(Rich::new(), |part, (tone, text)| {
        let within = |byte: usize| byte.saturating_sub(at).min(text.len());
        let piece = text.get(within(bytes.start)..within(bytes.end)).unwrap_or_default();
        at += text.len();
        part.toned(tone, piece)
    })
}

/// As many whole parts on each line as fit.
pub fn packed(parts: Vec<Rich>, width: usize) -> impl Iterator<Item = Rich> {
    parts.into_iter().coalesce(move |line, part| match line.width() + 2 + part.width() <= width {
        true => Ok(line.plain("  ").then(part)),
        false => Err((line, part)),
    })
}

/// Plain text in one tone, wrapped.
pub fn paragraph(text: &str, tone: Tone, width: usize) -> Vec<Rich> {
    text.lines().flat_map(|line| wrap(&Rich::new().toned(tone, line), width, 0)).collect()
}

/// The part of a list that shows when `at` must, with some of what is around it.
pub fn window(count: usize, at: usize, room: usize) -> Range<usize> {
    let start = at.saturating_sub(room / 2).min(count.saturating_sub(room));
    start..count.min(start + room)
}

/// "↑2 ↓5", for what a window leaves out.
pub fn overflow(shown: &Range<usize>, count: usize) -> Rich {
    let side = |arrow, hidden: usize| {
        Rich::new().faint(if hidden > 0 { format!("{arrow}{hidden}") } else { String::new() })
    };
    Rich::joined([side('↑', shown.start), side('↓', count.saturating_sub(shown.end))], " ")
}

/// A heading with a line after it, and any note at its end: `Party ───── dealt`.
pub fn ruled(title: Rich, (rule, tone): (&str, Tone), note: Rich, width: usize) -> Rich {
    let note = if note.is_empty() { note } else { Rich::new().plain(" ").then(note) };
    match width.saturating_sub(title.width() + 1 + note.width()) {
        0 => title.then(note),
        rest => title.plain(" ").toned(tone, rule.repeat(rest)).then(note),
    }
}

/// The usual line for [`ruled`].
pub const THIN: (&str, Tone) = ("─", Tone::Faint);

/// The mark before a line of a list.
pub fn pointer(here: bool) -> Rich {
    Rich::new().accent(if here { "▶ " } else { "  " })
}

/// A sign for each of a count, up to more than any line holds.
pub fn repeated(sign: &str, count: i32) -> String {
    sign.repeat(count.clamp(0, 250).unsigned_abs() as usize)
}

pub fn cells(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    let (x, y) = (area.x + (area.width - width).div_ceil(2), area.y + (area.height - height).div_ceil(2));
    Rect { x, y, width, height }
}

/// Takes rows off the top of an area.
pub fn cut_top(area: &mut Rect, rows: u16) -> Rect {
    let top = Rect { height: rows.min(area.height), ..*area };
    *area = Rect { y: top.bottom(), height: area.height - top.height, ..*area };
    top
}

pub fn cut_bottom(area: &mut Rect, rows: u16) -> Rect {
    let top = cut_top(area, area.height.saturating_sub(rows));
    std::mem::replace(area, top)
}

pub fn cut_left(area: &mut Rect, columns: u16) -> Rect {
    let left = Rect { width: columns.min(area.width), ..*area };
    *area = Rect { x: left.right(), width: area.width - left.width, ..*area };
    left
}

pub fn cut_right(area: &mut Rect, columns: u16) -> Rect {
    let left = cut_left(area, area.width.saturating_sub(columns));
    std::mem::replace(area, left)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_each_word_in_its_tone() {
        let lines = wrap(&Rich::new().good("one two ").bad("三四 five"), 8, 2);
        assert_eq!(
            lines,
            [
                Rich::new().good("one two"),
                Rich::new().plain("  ").bad("三四"),
                Rich::new().plain("  ").bad("five")
            ]
        );
    }

    /// Held against the libraries that measure and set down all other text.
    #[test]
    fn a_letter_of_one_cell_is_so_beside_itself_and_beside_others() {
        for letter in ('\0'..'\u{3000}').filter(|letter| is_one_cell(*letter)) {
            let text = format!("{letter}{letter}a{letter}─{letter}");
            assert_eq!((text.width(), text.graphemes(true).count()), (6, 6), "{letter:?}");
        }
    }

    #[test]
    fn a_control_character_cannot_pass_for_a_change_of_tone() {
        let rich = Rich::new().good("a\u{6}b\n").plain("").bad("三").pad_to(8);
        let spans = [(Tone::Good, "a\u{fffd}b "), (Tone::Bad, "三"), (Tone::Plain, "  ")];
        assert_eq!((rich.spans().collect_vec(), rich.width()), (spans.to_vec(), 8));
    }

    #[test]
    fn a_cut_name_keeps_its_number() {
        assert_eq!(name_in("Hellhound 12", Tone::Plain, 8).to_string(), "Hellh…12");
        assert_eq!(name_in("機関車トーマス", Tone::Plain, 8).width(), 8);
    }
}
