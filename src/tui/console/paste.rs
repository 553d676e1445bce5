//! Telling a paste from typing. The console gives both as keys, but no hand types two at once.

use std::io;
use std::time::Duration;

use crate::tui::input::Key;
use crate::tui::terminal::Wakeup;

/// Two characters this close together start a paste.
const AT_ONCE: Duration = Duration::from_millis(2);
/// A long paste comes in pieces, so it ends only after a pause this long.
const PAUSE: Duration = Duration::from_millis(60);

pub enum Heard {
    /// What could be part of a paste, line ends and tabs included.
    Text(char),
    Other(Wakeup),
}

pub trait Console {
    fn next(&mut self) -> io::Result<Heard>;

    fn within(&mut self, time: Duration) -> io::Result<Option<Heard>>;
}

/// Waits for a key or a whole paste, and gives it with whatever came meanwhile.
pub fn next_events(console: &mut impl Console) -> io::Result<Vec<Wakeup>> {
    let first = match console.next()? {
        Heard::Text(letter) => letter,
        Heard::Other(event) => return Ok(vec![event]),
    };
    let (mut more, mut events) = (String::new(), Vec::new());
    while let Some(heard) = console.within(if more.is_empty() { AT_ONCE } else { PAUSE })? {
        match heard {
            Heard::Text(letter) => more.push(letter),
            Heard::Other(event) => events.push(event),
        }
    }
    let key = match first {
        _ if !more.is_empty() => {
            // A control character within a paste must not act either.
            events.retain(|event| !matches!(event, Wakeup::Key(_)));
            Key::Paste(format!("{first}{more}"))
        }
        '\r' | '\n' => Key::Enter,
        '\t' => Key::Tab,
        letter => Key::Char(letter),
    };
    events.insert(0, Wakeup::Key(key));
    Ok(events)
}
