//! What the full screen's list shows of someone. It has columns, where the plain words have two lines.

use crate::engine::fight::{Side, Status};
use crate::engine::{Name, Rich};

#[derive(Clone, Debug, Default)]
pub struct Glance {
    pub side: Side,
    pub status: Status,
    pub turn: Turn,
    pub player: Option<Name>,
    /// Their health in a word or two, where its figures are withheld.
    pub looks: Rich,
    /// Their health before the latest command. The screen, which has seen it, fills this in.
    pub was: Option<i32>,
    pub spend: Vec<Spend>,
    /// A few cells that are always shown, such as a foe's DC.
    pub aside: Rich,
    /// Conditions and the like, most urgent first.
    pub states: Vec<Rich>,
    /// For where there is room, most useful first.
    pub facts: Vec<Fact>,
}

/// Where someone stands in the round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turn {
    /// They are in no turn order.
    #[default]
    Out,
    Done,
    /// More than one, in a shared turn.
    Now,
    Next,
    Later,
}

/// Something that they have left to spend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spend {
    pub sign: Sign,
    /// What it is, or how it stands: "AP", "jammed".
    pub word: &'static str,
    pub now: i32,
    pub most: i32,
}

impl Spend {
    pub fn one(sign: Sign, word: &'static str, is_left: bool) -> Self {
        Self { sign, word, now: is_left.into(), most: 1 }
    }
}

/// The shape of a pip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Round,
    Diamond,
    /// A weapon that must be made ready again.
    Shot,
}

#[derive(Clone, Debug)]
pub struct Fact {
    /// It heads a column.
    pub label: &'static str,
    pub value: Rich,
    /// A name needs no label beside it, as a figure does.
    pub is_a_name: bool,
}

impl Fact {
    pub fn figure(label: &'static str, value: Rich) -> Self {
        Self { label, value, is_a_name: false }
    }

    pub fn name(label: &'static str, name: impl std::fmt::Display) -> Self {
        Self { label, value: Rich::new().faint(name), is_a_name: true }
    }
}

/// What a game tells of someone in a list. [`Row::of`](super::Row::of) adds what every game has.
#[derive(Default)]
pub struct Brief {
    /// Most urgent first.
    pub tags: Vec<Tag>,
    pub detail: Rich,
    pub spend: Vec<Spend>,
    pub aside: Rich,
    pub facts: Vec<Fact>,
}

/// One that is empty is left out.
pub enum Tag {
    State(Rich),
    /// The plain words for something that the screen has a column for.
    Drawn(Rich),
}
