//! Keys, and a line of text to type in.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use itertools::Itertools;
use ratatui::layout::{Position, Rect};
use tui_input::{Input, InputRequest};

use super::layout::Pane;
use super::paint::Canvas;
use super::panes::log::Place;
use crate::engine::command::LONGEST_LINE;
use crate::engine::text::printable;
use crate::engine::{Id, Rich};
use crate::geometry::{Cell, Compass};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// Always text: a paste never runs anything.
    Paste(String),
    Edit(InputRequest),
    /// One of the few letters that mean something with Ctrl, besides those that edit a line.
    Control(char),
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
    /// An arrow with Shift, which is a plain arrow except to the map's cursor.
    Shifted(Compass),
    Click(Position),
    Drag(Position),
    Release,
    Wheel {
        up: bool,
    },
    /// A click on a character.
    Select(Id),
    /// A click on a numbered row.
    Row(usize),
    /// A click on a block of the log.
    Block(Place),
    /// The mouse on the map.
    Point(Button, Spot),
    /// A click on one of the arrows that scroll the map.
    Pan(Compass),
    /// A click on the title of a pane.
    Zoom(Pane),
    Interrupt,
    Suspend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Pressed,
    /// Into another cell.
    Dragged,
    Released,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub cell: Cell,
    /// The side of it that is pointed at, where edges have room of their own.
    pub edge: Option<Compass>,
}

impl Key {
    #[cfg(unix)]
    pub fn of(event: crossterm::event::Event) -> Option<Self> {
        use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEventKind};
        match event {
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Key(key) if key.kind != KeyEventKind::Release => Self::of_key(key),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    Some(Self::Click((mouse.column, mouse.row).into()))
                }
                MouseEventKind::Drag(MouseButton::Left) => Some(Self::Drag((mouse.column, mouse.row).into())),
                MouseEventKind::Up(MouseButton::Left) => Some(Self::Release),
                MouseEventKind::ScrollUp => Some(Self::Wheel { up: true }),
                MouseEventKind::ScrollDown => Some(Self::Wheel { up: false }),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn of_key(key: KeyEvent) -> Option<Self> {
        let held = [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|one| key.modifiers.contains(one));
        // Both together are AltGr, which types a letter.
        let (control, alt) = (held == [true, false], held == [false, true]);
        // The terminals of macOS send Option+arrows as Alt+b and Alt+f.
        let by_word = match (key.code, alt) {
            (KeyCode::Left, _) | (KeyCode::Char('b'), true) => Some(InputRequest::GoToPrevWord),
            (KeyCode::Right, _) | (KeyCode::Char('f'), true) => Some(InputRequest::GoToNextWord),
            (KeyCode::Backspace, _) => Some(InputRequest::DeletePrevWord),
            (KeyCode::Delete, _) => Some(InputRequest::DeleteNextWord),
            _ => None,
        };
        if let Some(request) = by_word.filter(|_| control || alt) {
            return Some(Self::Edit(request));
        }
        let arrows = [KeyCode::Up, KeyCode::Right, KeyCode::Down, KeyCode::Left];
        let arrow = arrows.into_iter().zip(Compass::CARDINAL).find(|(code, _)| *code == key.code);
        if let Some((_, towards)) = arrow.filter(|_| key.modifiers == KeyModifiers::SHIFT) {
            return Some(Self::Shifted(towards));
        }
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
            (KeyCode::Char(letter @ ('f' | 'p' | 'r' | 's' | 'y')), true) => Self::Control(letter),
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

    pub fn arrow(towards: Compass) -> Self {
        match towards {
            Compass::North => Self::Up,
            Compass::South => Self::Down,
            Compass::West => Self::Left,
            _ => Self::Right,
        }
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
