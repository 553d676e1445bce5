//! The records that Windows sends, on a clock of our own.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use crossterm::event::KeyModifiers;
use tui_input::InputRequest;

use super::keys::{ALT_KEY, Keyboard, Stroke};
use super::paste::{Console, Heard, next_events};
use crate::tui::input::Key;
use crate::tui::terminal::Wakeup;

const NONE: KeyModifiers = KeyModifiers::NONE;
const ALT: KeyModifiers = KeyModifiers::ALT;
const CONTROL: KeyModifiers = KeyModifiers::CONTROL;

struct Recorded {
    now: Duration,
    queue: VecDeque<(Duration, Heard)>,
}

impl Console for Recorded {
    fn next(&mut self) -> io::Result<Heard> {
        let (at, heard) = self.queue.pop_front().ok_or(io::ErrorKind::UnexpectedEof)?;
        self.now = self.now.max(at);
        Ok(heard)
    }

    fn within(&mut self, time: Duration) -> io::Result<Option<Heard>> {
        if self.queue.front().is_some_and(|(at, _)| *at <= self.now + time) {
            return self.next().map(Some);
        }
        self.now += time;
        Ok(None)
    }
}

/// Each batch of strokes arrives at its millisecond.
fn keys(batches: &[(u64, Vec<Stroke>)]) -> Vec<Key> {
    let mut keyboard = Keyboard::default();
    let strokes = batches.iter().flat_map(|(at, strokes)| strokes.iter().map(move |stroke| (*at, *stroke)));
    let queue = strokes.filter_map(|(at, stroke)| Some((Duration::from_millis(at), keyboard.hear(stroke)?)));
    let mut console = Recorded { now: Duration::ZERO, queue: queue.collect() };
    let events = std::iter::from_fn(|| next_events(&mut console).ok()).flatten();
    events.filter_map(|event| if let Wakeup::Key(key) = event { Some(key) } else { None }).collect()
}

fn tap(virtual_key: u16, unit: u16, modifiers: KeyModifiers) -> Vec<Stroke> {
    [true, false].map(|down| Stroke { down, virtual_key, unit, modifiers }).into()
}

fn text(text: &str) -> Vec<Stroke> {
    text.encode_utf16().flat_map(|unit| tap(0, unit, NONE)).collect()
}

fn alt_code(digits: &[u16], unit: u16) -> Vec<Stroke> {
    let down = Stroke { down: true, virtual_key: ALT_KEY, unit: 0, modifiers: ALT };
    let digits = digits.iter().flat_map(|digit| tap(0x60 + digit, u16::from(b'0') + digit, ALT));
    [down].into_iter().chain(digits).chain([Stroke { down: false, unit, modifiers: NONE, ..down }]).collect()
}

fn paste(text: &str) -> Key {
    Key::Paste(text.to_owned())
}

#[test]
fn a_paste_is_one_piece_of_text_and_the_next_key_is_a_key() {
    let heard = keys(&[(0, text("N")), (300, text("the bridge\r\nunder\tit")), (600, text("\r"))]);
    assert_eq!(heard, [Key::Char('N'), paste("the bridge\r\nunder\tit"), Key::Enter]);
    assert_eq!(keys(&[(0, text("u\r"))]), [paste("u\r")]);
}

#[test]
fn a_paste_that_comes_in_pieces_is_still_one() {
    assert_eq!(keys(&[(0, text("one")), (40, text("\r")), (80, text("u"))]), [paste("one\ru")]);
}

#[test]
fn control_characters_within_a_paste_do_nothing() {
    let strokes = [text("a"), tap(0x1B, 0x1B, NONE), tap(0x43, 3, CONTROL), text("b")].concat();
    assert_eq!(keys(&[(0, strokes)]), [paste("ab")]);
}

#[test]
fn quick_typing_and_a_held_key_are_keys() {
    let heard = keys(&[(0, text("u")), (30, text("u")), (38, text("\t")), (46, text("\r"))]);
    assert_eq!(heard, [Key::Char('u'), Key::Char('u'), Key::Tab, Key::Enter]);
    assert_eq!(keys(&[(0, [tap(0x28, 0, NONE), tap(0x28, 0, NONE)].concat())]), [Key::Down, Key::Down]);
}

#[test]
fn an_alt_code_types_its_character_and_no_other_release_types() {
    let heard = keys(&[(0, alt_code(&[0, 2, 3, 3], 0xE9)), (300, alt_code(&[6, 4], 0x40))]);
    assert_eq!(heard, [Key::Char('é'), Key::Char('@')]);
    // A dead key, and the Enter that started the program, are heard only as they come up.
    let up = |virtual_key, unit| vec![Stroke { down: false, virtual_key, unit, modifiers: NONE }];
    assert_eq!(keys(&[(0, up(0xDD, 0xB4)), (300, up(0x0D, 0x0D)), (600, alt_code(&[], 0))]), []);
}

#[test]
fn a_character_of_two_units_arrives_whole_and_half_of_one_is_dropped() {
    let as_codes = [alt_code(&[6, 3], 0xD83D), alt_code(&[6, 3], 0xDD25)].concat();
    assert_eq!(keys(&[(0, text("🔥")), (300, as_codes)]), [Key::Char('🔥'), Key::Char('🔥')]);
    let halves = [tap(0, 0xDD25, NONE), tap(0, 0xD83D, NONE), text("a")].concat();
    assert_eq!(keys(&[(0, halves)]), [Key::Char('a')]);
}

#[test]
fn modifiers_mean_what_they_mean_elsewhere() {
    for (strokes, key) in [
        (tap(0x43, 3, CONTROL), Key::Interrupt),
        (tap(0x51, 0x40, CONTROL | ALT), Key::Char('@')),
        (tap(0x09, 9, KeyModifiers::SHIFT), Key::BackTab),
        (tap(0x25, 0, CONTROL), Key::Edit(InputRequest::GoToPrevWord)),
        (tap(0x46, 0x66, ALT), Key::Edit(InputRequest::GoToNextWord)),
        (tap(0x08, 8, NONE), Key::Edit(InputRequest::DeletePrevChar)),
        (tap(0x08, 0x7F, CONTROL), Key::Edit(InputRequest::DeletePrevWord)),
        (tap(0x67, 0x37, NONE), Key::Char('7')),
    ] {
        assert_eq!(keys(&[(0, strokes)]), [key]);
    }
}
