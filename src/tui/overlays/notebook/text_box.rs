//! Several lines of text to edit, with tabs kept, lists carried on, and links completed.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;
use ratatui_textarea::{CursorMove, TextArea, WrapMode};
use tui_input::InputRequest;

use crate::engine::notebook::Contents;
use crate::engine::notebook::search::bare;
use crate::engine::text::printable_lines;
use crate::engine::{Name, Rich};
use crate::tui::input::Key;
use crate::tui::paint::Canvas;

const MOST_OFFERED: usize = 6;
/// Steps that can be taken back. Each letter is one.
const HISTORY: usize = 2000;

pub struct TextBox(TextArea<'static>);

/// The indent and any bullet or quote mark that a line starts with.
fn lead(line: &str) -> &str {
    let rest = line.trim_start_matches([' ', '\t', '>']);
    let marked = ["- [ ] ", "- [x] ", "- ", "* ", "+ "].iter().find_map(|bullet| rest.strip_prefix(bullet));
    let numbered = Some(rest.trim_start_matches(|it: char| it.is_ascii_digit()))
        .filter(|after| after.len() < rest.len());
    let after = marked.or(numbered.and_then(|after| after.strip_prefix(". "))).unwrap_or(rest);
    &line[..line.len() - after.len()]
}

impl TextBox {
    pub fn new(text: &str) -> Self {
        let mut area = TextArea::from(printable_lines(text).split('\n'));
        area.set_wrap_mode(WrapMode::WordOrGlyph);
        area.set_cursor_line_style(Style::new());
        area.set_max_histories(HISTORY);
        area.move_cursor(CursorMove::Bottom);
        area.move_cursor(CursorMove::End);
        Self(area)
    }

    pub fn text(&self) -> String {
        self.0.lines().join("\n")
    }

    /// The cursor's line, and the part of it before the cursor.
    fn line(&self) -> (&str, &str) {
        let cursor = self.0.cursor();
        let line = self.0.lines().get(cursor.0).map_or("", String::as_str);
        (line, &line[..line.char_indices().nth(cursor.1).map_or(line.len(), |(at, _)| at)])
    }

    /// How far down the text the cursor is, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.0.cursor().0 as f64 / self.0.lines().len().saturating_sub(1).max(1) as f64
    }

    /// What has been typed of a link that is not closed yet.
    fn begun_link(&self) -> Option<&str> {
        let (line, before) = self.line();
        let is_closed = line[before.len()..].split("[[").next().is_some_and(|after| after.contains("]]"));
        before
            .rsplit_once("[[")
            .map(|(_, begun)| begun)
            .filter(|begun| !is_closed && !begun.contains(['|', ']']))
    }

    /// The titles that the link in hand could go on as.
    pub fn offers(&self, contents: &Contents<'_>) -> Vec<Name> {
        let Some(begun) = self.begun_link().map(bare) else { return Vec::new() };
        let (mut first, mut later) = (Vec::new(), Vec::new());
        for title in contents.titles() {
            match bare(title.as_str()).find(&begun) {
                _ if first.len() == MOST_OFFERED => break,
                Some(0) if !first.contains(title) => first.push(title.clone()),
                Some(1..) if later.len() < MOST_OFFERED => later.push(title.clone()),
                _ => {}
            }
        }
        first.into_iter().chain(later).take(MOST_OFFERED).collect()
    }

    /// Some of a title has been typed, and it can be completed.
    pub fn is_in_a_link(&self, contents: &Contents<'_>) -> bool {
        self.begun_link().is_some_and(|begun| !begun.is_empty()) && !self.offers(contents).is_empty()
    }

    pub fn advice(&self, contents: &Contents<'_>) -> Option<Rich> {
        let mut offers = self.offers(contents).into_iter();
        let first = Rich::new().accent(" Tab ").strong(offers.next()?);
        Some(offers.fold(first, |all, title| all.faint(format!(" · {title}"))))
    }

    /// Tab completes a link, or nests a line of a list. Says whether it had either to do.
    pub fn tab(&mut self, is_forward: bool, contents: &Contents<'_>) -> bool {
        if let Some((begun, title)) = self
            .begun_link()
            .map(str::to_owned)
            .zip(self.offers(contents).first().cloned())
            .filter(|_| is_forward)
        {
            for _ in begun.chars() {
                self.0.delete_char();
            }
            return self.0.insert_str(format!("{title}]]"));
        }
        let ((line, before), cursor) = (self.line(), self.0.cursor());
        let indent =
            if line.starts_with('\t') { 1 } else { line.chars().take(4).take_while(|it| *it == ' ').count() };
        let may_nest = cursor.0 > 0 && (!lead(line).is_empty() || before.is_empty());
        if is_forward && !may_nest || !is_forward && indent == 0 {
            return false;
        }
        let column = if is_forward { cursor.1 + 1 } else { cursor.1.saturating_sub(indent) };
        self.0.move_cursor(CursorMove::Jump(u16::try_from(cursor.0).unwrap_or(u16::MAX), 0));
        match is_forward {
            true => self.0.insert_str("\t"),
            false => self.0.delete_str(indent),
        };
        self.0.move_cursor(CursorMove::Jump(
            u16::try_from(cursor.0).unwrap_or(u16::MAX),
            u16::try_from(column).unwrap_or(u16::MAX),
        ));
        true
    }

    /// A list or a quote goes on, and Enter on an empty line of one ends it.
    fn new_line(&mut self) {
        let (line, before) = self.line();
        let (lead, is_bare) = (lead(before).replace("[x]", "[ ]"), !line.is_empty() && lead(line) == line);
        if is_bare {
            self.0.delete_line_by_head();
            return;
        }
        let number = lead
            .trim_start_matches([' ', '\t', '>'])
            .strip_suffix(". ")
            .and_then(|number| number.parse::<u32>().ok());
        self.0.insert_newline();
        self.0.insert_str(number.map_or(lead.clone(), |number| {
            lead.replace(&number.to_string(), &number.saturating_add(1).to_string())
        }));
    }

    pub fn press(&mut self, key: &Key) {
        let area = &mut self.0;
        match key {
            Key::Enter => self.new_line(),
            Key::Char(letter) => drop(area.insert_str(printable_lines(&letter.to_string()))),
            Key::Paste(text) => drop(area.insert_str(printable_lines(text))),
            Key::Control('r') => drop(area.undo()),
            Key::Control('y') => drop(area.paste()),
            Key::Edit(InputRequest::DeletePrevChar) => drop(area.delete_char()),
            Key::Edit(InputRequest::DeleteNextChar) => drop(area.delete_next_char()),
            Key::Edit(InputRequest::DeletePrevWord) => drop(area.delete_word()),
            Key::Edit(InputRequest::DeleteNextWord) => drop(area.delete_next_word()),
            Key::Edit(InputRequest::DeleteLine) => drop(area.delete_line_by_head()),
            Key::Edit(InputRequest::DeleteTillEnd) => drop(area.delete_line_by_end()),
            Key::Edit(InputRequest::GoToPrevWord) => area.move_cursor(CursorMove::WordBack),
            Key::Edit(InputRequest::GoToNextWord) => area.move_cursor(CursorMove::WordForward),
            Key::Edit(InputRequest::GoToStart) => area.move_cursor(CursorMove::Head),
            Key::Edit(InputRequest::GoToEnd) => area.move_cursor(CursorMove::End),
            Key::Up | Key::Wheel { up: true } => area.move_cursor(CursorMove::Up),
            Key::Down | Key::Wheel { up: false } => area.move_cursor(CursorMove::Down),
            Key::Left => area.move_cursor(CursorMove::Back),
            Key::Right => area.move_cursor(CursorMove::Forward),
            Key::PageUp | Key::PageDown => {
                let way = if *key == Key::PageUp { CursorMove::Up } else { CursorMove::Down };
                (0..15).for_each(|_| area.move_cursor(way));
            }
            _ => {}
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        (&self.0).render(area, canvas.buffer);
    }
}
