//! Reading the console's queue of input records.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use crossterm::event::KeyModifiers;
use crossterm_winapi::{EventFlags, Handle, InputRecord, KeyEventRecord, MouseEvent, ScreenBuffer};
use ratatui::layout::Position;

use super::keys::{Keyboard, Stroke};
use super::paste::{Console, Heard};
use crate::tui::input::Key;
use crate::tui::terminal::Wakeup;

pub struct Records {
    console: crossterm_winapi::Console,
    /// A paste is thousands of records, so all that wait are fetched at once.
    fetched: VecDeque<InputRecord>,
    keyboard: Keyboard,
    button_is_down: bool,
}

impl Records {
    pub fn open() -> io::Result<Self> {
        let console = Handle::current_in_handle()?.into();
        Ok(Self { console, fetched: VecDeque::new(), keyboard: Keyboard::default(), button_is_down: false })
    }

    fn has_more(&mut self) -> io::Result<bool> {
        if self.fetched.is_empty() {
            self.fetched = self.console.read_console_input()?.into();
        }
        Ok(!self.fetched.is_empty())
    }

    fn read(&mut self) -> io::Result<Option<Heard>> {
        Ok(match self.fetched.pop_front().map_or_else(|| self.console.read_single_input_event(), Ok)? {
            InputRecord::KeyEvent(record) => self.keyboard.hear(stroke(&record)),
            InputRecord::MouseEvent(mouse) => self.mouse(&mouse).map(|key| Heard::Other(Wakeup::Key(key))),
            InputRecord::WindowBufferSizeEvent(_) => Some(Heard::Other(Wakeup::Redraw)),
            InputRecord::FocusEvent(_) | InputRecord::MenuEvent(_) => None,
        })
    }

    fn mouse(&mut self, mouse: &MouseEvent) -> Option<Key> {
        let was_down = std::mem::replace(&mut self.button_is_down, mouse.button_state.left_button());
        let position = || {
            // Rows are counted from the top of the buffer, which may have scrolled out of sight.
            let top = ScreenBuffer::current().and_then(|buffer| buffer.info()).ok()?.terminal_window().top;
            let (column, row) = (mouse.mouse_position.x, mouse.mouse_position.y.checked_sub(top)?);
            Some(Position::new(column.try_into().ok()?, row.try_into().ok()?))
        };
        match (mouse.event_flags, was_down, self.button_is_down) {
            (EventFlags::MouseWheeled, ..) => Some(Key::Wheel { up: mouse.button_state.scroll_up() }),
            (EventFlags::PressOrRelease | EventFlags::DoubleClick, false, true) => position().map(Key::Click),
            (EventFlags::MouseMoved, true, true) => position().map(Key::Drag),
            (_, true, false) => Some(Key::Release),
            _ => None,
        }
    }
}

impl Console for Records {
    fn next(&mut self) -> io::Result<Heard> {
        loop {
            if let Some(heard) = self.read()? {
                return Ok(heard);
            }
        }
    }

    /// It sleeps, since the console's own timed wait is only good to 16 ms.
    fn within(&mut self, time: Duration) -> io::Result<Option<Heard>> {
        let start = Instant::now();
        loop {
            // Before looking, so that being held up here cannot cut a paste in two.
            let is_last_look = start.elapsed() >= time;
            while self.has_more()? {
                if let Some(heard) = self.read()? {
                    return Ok(Some(heard));
                }
            }
            if is_last_look {
                return Ok(None);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn stroke(record: &KeyEventRecord) -> Stroke {
    // The bits for the left and the right key of each.
    let bits = [(0x03, KeyModifiers::ALT), (0x0C, KeyModifiers::CONTROL), (0x10, KeyModifiers::SHIFT)];
    let held = bits.into_iter().filter(|(bits, _)| record.control_key_state.has_state(*bits));
    Stroke {
        down: record.key_down,
        virtual_key: record.virtual_key_code,
        unit: record.u_char,
        modifiers: held.map(|(_, modifier)| modifier).collect(),
    }
}
