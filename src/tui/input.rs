//! Keys, and a line of text to type in.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use itertools::Itertools;
use ratatui::layout::{Position, Rect};
use tui_input::{Input, InputRequest};

use super::paint::Canvas;
use crate::campaign::LONGEST_LINE;
use crate::engine::text::printable;
use crate::engine::{Id, Rich};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// Always text: a paste never runs anything.
    Paste(String),
    Edit(InputRequest),
    Enter,
    Esc,
    Tab,
    BackTab,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Click(Position),
    Wheel {
        up: bool,
    },
    /// A click on a character.
    Select(Id),
    Interrupt,
    Suspend,
}

impl Key {
    pub fn of(event: Event) -> Option<Self> {
        let key = match event {
            Event::Paste(text) => return Some(Self::Paste(text)),
            Event::Key(key) if key.kind != KeyEventKind::Release => key,
            Event::Mouse(mouse) => {
                return match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => {
                        Some(Self::Click((mouse.column, mouse.row).into()))
                    }
                    MouseEventKind::ScrollUp => Some(Self::Wheel { up: true }),
                    MouseEventKind::ScrollDown => Some(Self::Wheel { up: false }),
                    _ => None,
                };
            }
            _ => return None,
        };
        // Windows reports AltGr as Control and Alt together.
        let control =
            key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
        Some(match (key.code, control) {
            (KeyCode::Char('c'), true) => Self::Interrupt,
            (KeyCode::Char('z'), true) => Self::Suspend,
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Self::Enter,
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => Self::Edit(InputRequest::GoToStart),
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => Self::Edit(InputRequest::GoToEnd),
            (KeyCode::Char('u'), true) => Self::Edit(InputRequest::DeleteLine),
            (KeyCode::Char('k'), true) => Self::Edit(InputRequest::DeleteTillEnd),
            (KeyCode::Char('w'), true) => Self::Edit(InputRequest::DeletePrevWord),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => Self::Edit(InputRequest::DeletePrevChar),
            (KeyCode::Delete, _) => Self::Edit(InputRequest::DeleteNextChar),
            (KeyCode::Left, true) => Self::Edit(InputRequest::GoToPrevWord),
            (KeyCode::Right, true) => Self::Edit(InputRequest::GoToNextWord),
            (KeyCode::Char(letter), false) => Self::Char(letter),
            (KeyCode::Esc, _) => Self::Esc,
            (KeyCode::Tab, _) => Self::Tab,
            (KeyCode::BackTab, _) => Self::BackTab,
            (KeyCode::Up, _) => Self::Up,
            (KeyCode::Down, _) => Self::Down,
            (KeyCode::Left, _) => Self::Left,
            (KeyCode::Right, _) => Self::Right,
            (KeyCode::PageUp, _) => Self::PageUp,
            (KeyCode::PageDown, _) => Self::PageDown,
            _ => return None,
        })
    }

    /// Where nothing is being typed, `j` and `k` are arrows.
    pub fn or_vim(&self) -> &Self {
        match self {
            Self::Char('j') => &Self::Down,
            Self::Char('k') => &Self::Up,
            other => other,
        }
    }

    /// Where an arrow or a page key takes a cursor in a list. Arrows wrap round.
    pub fn moved(&self, at: usize, count: usize) -> Option<usize> {
        const PAGE: usize = 8;
        let last = count.saturating_sub(1);
        match self {
            Self::Up => Some(at.checked_sub(1).unwrap_or(last)),
            Self::Down => Some(if at >= last { 0 } else { at + 1 }),
            Self::Wheel { up: true } => Some(at.saturating_sub(1)),
            Self::Wheel { up: false } => Some(last.min(at + 1)),
            Self::PageUp => Some(at.saturating_sub(PAGE)),
            Self::PageDown => Some(last.min(at + PAGE)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct TextLine(Input);

impl TextLine {
    pub fn new(text: impl Into<String>) -> Self {
        Self(Input::new(text.into()))
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// Whether the key changed the text.
    pub fn press(&mut self, key: &Key) -> bool {
        let request = match key {
            Key::Paste(text) => return self.paste(text),
            Key::Char(letter) => return self.paste(letter.encode_utf8(&mut [0; 4])),
            Key::Edit(request) => *request,
            Key::Left => InputRequest::GoToPrevChar,
            Key::Right => InputRequest::GoToNextChar,
            _ => return false,
        };
        self.0.handle(request).is_some_and(|changed| changed.value)
    }

    /// Lines are joined. Just enough is kept of an overlong text for the command to refuse it.
    fn paste(&mut self, text: &str) -> bool {
        let joined = text.split(['\r', '\n']).filter(|line| !line.is_empty()).join(" ");
        let room = (LONGEST_LINE + 1).saturating_sub(self.text().len());
        let added: Vec<char> = printable(&joined).chars().take(room).collect();
        let (cursor, old) = (self.0.cursor(), self.text().chars());
        let text = old.clone().take(cursor).chain(added.iter().copied()).chain(old.skip(cursor)).collect();
        self.0 = Input::new(text).with_cursor(cursor + added.len());
        !added.is_empty()
    }

    /// Draws it on one row, scrolled so that the terminal's cursor can stand in it.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, placeholder: &str) {
        let scroll = self.0.visual_scroll(usize::from(area.width.saturating_sub(1)));
        match self.text() {
            "" => canvas.line(area, &Rich::new().faint(placeholder)),
            text => canvas.line(area, &Rich::new().strong(super::paint::skip_cells(text, scroll))),
        }
        let column = u16::try_from(self.0.visual_cursor().saturating_sub(scroll)).unwrap_or(0);
        canvas.cursor = Some((area.x.saturating_add(column), area.y).into());
    }
}
