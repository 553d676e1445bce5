//! Format 1's lines of the dice log, as events that read the same.

use std::collections::HashMap;

use serde::Deserialize;

use super::wording;
use crate::engine::event::{Known, Person};
use crate::engine::record::Recorded;
use crate::engine::{self, Event, EventKind, Id, Name, Phrase, Roster, Tone};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LogLine {
    who: Option<Name>,
    text: String,
    /// For the GM alone.
    aside: String,
    tone: Tone,
    secret: bool,
    mark: Option<Mark>,
}

#[derive(Clone, Copy, Deserialize)]
enum Mark {
    Round,
    Session,
    Override,
}

impl LogLine {
    /// `scene` is the one being played, whose title may be worded like anything.
    pub fn into_event(self, subject: Option<Person>, scene: Option<&Name>) -> Event {
        use EventKind::{Bookkeeping, Result, Story};
        use engine::Mark::{Chapter, Override, Round, SessionEnd, SessionStart};
        let Self { who, text, aside, tone, secret, mark } = self;
        let is_title =
            who.is_none() && tone == Tone::Accent && scene.is_some_and(|title| title.as_str() == text);
        let (kind, mark) = match mark {
            Some(Mark::Round) => (Result, Some(Round)),
            Some(Mark::Session) if text.ends_with(" ends") => (Bookkeeping, Some(SessionEnd)),
            Some(Mark::Session) => (Story, Some(SessionStart)),
            Some(Mark::Override) => (Bookkeeping, Some(Override)),
            None if is_title => (Story, Some(Chapter)),
            None => wording::meaning(who.is_some(), tone, &text),
        };
        // No character has the default identity.
        let who = subject.or_else(|| Some(Person(Id::default(), who?, Known::Foe)));
        let mut event = Event { secret, ..Event::new(kind, mark, tone, who, Phrase::words(&text)) };
        if !aside.is_empty() {
            event.append(Phrase::words(&format!(" · {aside}")).aside());
        }
        event
    }
}

/// Whom each name meant last, so that a crowded roster is not searched for every line.
#[derive(Default)]
pub struct Identities(HashMap<Name, Id>);

impl Identities {
    pub fn subject<S: Recorded>(&mut self, line: &LogLine, roster: &Roster<S>) -> Option<Person> {
        let name = line.who.as_ref()?;
        let last = self.0.get(name).and_then(|id| roster.get(*id).ok()).filter(|one| one.name == *name);
        let one = last.or_else(|| {
            let found = roster.iter().find(|one| one.name == *name)?;
            self.0.insert(name.clone(), found.id);
            Some(found)
        })?;
        // What the players read then, they read still.
        Some(Person::from(&engine::Who { hidden: one.hidden && line.secret, ..one.who() }))
    }
}
