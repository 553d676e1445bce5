//! From the console's key records to text and keys.

use std::ops::RangeInclusive;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::paste::Heard;
use crate::tui::input::Key;
use crate::tui::terminal::Wakeup;

/// Virtual-key codes.
pub const ALT_KEY: u16 = 0x12;
const NUMBER_PAD: RangeInclusive<u16> = 0x60..=0x69;

/// A key going down or coming up.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub down: bool,
    pub virtual_key: u16,
    /// The UTF-16 unit that it types, or 0.
    pub unit: u16,
    pub modifiers: KeyModifiers,
}

#[derive(Default)]
pub struct Keyboard {
    first_half: Option<u16>,
}

impl Keyboard {
    pub fn hear(&mut self, stroke: Stroke) -> Option<Heard> {
        if !stroke.down {
            // An Alt code is typed when Alt comes up.
            let is_code = stroke.virtual_key == ALT_KEY && stroke.unit != 0;
            return is_code.then(|| self.letter(stroke.unit)).flatten().map(Heard::Text);
        }
        let (shift, alt) = (KeyModifiers::SHIFT, KeyModifiers::ALT);
        let only_alt = stroke.modifiers.difference(shift) == alt;
        let (code, modifiers) = match (named(stroke), stroke.unit) {
            (Some(code), _) => (code, stroke.modifiers),
            (_, 0) => return None,
            _ if only_alt && NUMBER_PAD.contains(&stroke.virtual_key) => return None,
            (_, unit) => match self.letter(unit)? {
                letter @ ('\r' | '\n' | '\t') => return Some(Heard::Text(letter)),
                letter @ '\x01'..='\x1a' => {
                    (KeyCode::Char((letter as u8 - 1 + b'a').into()), KeyModifiers::CONTROL)
                }
                letter if letter.is_control() => return None,
                letter if only_alt => (KeyCode::Char(letter), alt),
                letter => return Some(Heard::Text(letter)),
            },
        };
        Key::of_key(KeyEvent::new(code, modifiers)).map(|key| Heard::Other(Wakeup::Key(key)))
    }

    fn letter(&mut self, unit: u16) -> Option<char> {
        const FIRST_HALVES: RangeInclusive<u16> = 0xD800..=0xDBFF;
        let first = std::mem::replace(&mut self.first_half, FIRST_HALVES.contains(&unit).then_some(unit));
        char::decode_utf16(first.into_iter().chain([unit])).last()?.ok()
    }
}

/// The keys that are known by their place, and type nothing.
fn named(stroke: Stroke) -> Option<KeyCode> {
    Some(match stroke.virtual_key {
        0x08 => KeyCode::Backspace,
        0x09 if stroke.modifiers.contains(KeyModifiers::SHIFT) => KeyCode::BackTab,
        0x1B => KeyCode::Esc,
        0x21 => KeyCode::PageUp,
        0x22 => KeyCode::PageDown,
        0x23 => KeyCode::End,
        0x24 => KeyCode::Home,
        0x25 => KeyCode::Left,
        0x26 => KeyCode::Up,
        0x27 => KeyCode::Right,
        0x28 => KeyCode::Down,
        0x2E => KeyCode::Delete,
        _ => return None,
    })
}
