//! What happened, as the log keeps it: a kind, the people concerned and their figures.
//!
//! Headings, the recap and secrecy follow from these, never from wording or colour.

mod phrase;
mod saying;
mod told;

use serde::{Deserialize, Serialize};

pub(crate) use phrase::phrase;
pub use phrase::{AsWords, Phrase, PhraseWriter, Probe, Wording, count, private};
pub use saying::{Meaning, Saying, Sense, saying};
pub use told::{Audience, Told};

use super::{Id, Name, Tone, Who};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum EventKind {
    /// What someone sets out to do.
    Action,
    /// Dice, and what they were rolled against.
    Roll,
    /// What came of it in the game's world.
    Result,
    /// Turn order, costs, switches and preparation. It is never a heading, and never in the recap.
    Bookkeeping,
    /// Narration and notes.
    Story,
}

/// What singles an event out among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Mark {
    /// A scene, a fight or a Problem begins: a heading.
    Chapter,
    /// A round begins: a lesser heading.
    Round,
    /// Worth telling next week: a death, a level, loot, a victory.
    Milestone,
    SessionStart,
    SessionEnd,
    /// The GM has stepped outside the rules.
    Override,
}

/// How much of a character the players may know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Known {
    Player,
    /// Seen, but their figures are the GM's.
    Foe,
    Hidden,
}

/// A character as they were when something happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person(pub Id, pub Name, pub Known);

impl From<&Who> for Person {
    fn from(who: &Who) -> Self {
        let seen = if who.npc { Known::Foe } else { Known::Player };
        Self(who.id, who.name.clone(), if who.hidden { Known::Hidden } else { seen })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub kind: EventKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    #[serde(default, skip_serializing_if = "Tone::is_plain")]
    pub tone: Tone,
    /// Whom it is told of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub who: Option<Person>,
    /// With a gap for each of the people and figures that follow.
    pub says: Wording,
    /// One for each gap, and then any hidden ones who are involved without being named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub people: Vec<Person>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub figures: Vec<i64>,
    /// For the GM alone, whoever it concerns.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
}

impl Event {
    pub fn new(kind: EventKind, mark: Option<Mark>, tone: Tone, who: Option<Person>, phrase: Phrase) -> Self {
        let Phrase { wording, people, figures } = phrase;
        Self { kind, mark, tone, who, says: Wording(wording.into()), people, figures, secret: false }
    }

    pub fn concerns(&self) -> impl Iterator<Item = &Person> {
        self.who.iter().chain(&self.people)
    }

    /// Adds to what it says.
    pub fn append(&mut self, phrase: Phrase) {
        let named = self.says.people();
        self.people.splice(named.min(self.people.len())..named.min(self.people.len()), phrase.people);
        self.figures.extend(phrase.figures);
        self.says = Wording([&self.says.0, phrase.wording.as_str()].concat().into());
    }
}
