//! A command that has not been read yet: from a line, a form or a choice on the screen.

use std::fmt;

use super::{Argument, Arguments, Named};
use crate::engine::{Typed, Who};

/// One value of a draft.
#[derive(Clone, Debug, PartialEq)]
pub enum Given {
    Word(String),
    Person(Who),
}

impl Given {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Word(word) => word,
            Self::Person(who) => who.name.as_str(),
        }
    }
}

impl fmt::Display for Given {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.as_str())
    }
}

/// Values by the place of their slot in the command's usage. In a form, some are still missing.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub verb: &'static str,
    values: Vec<(usize, Given)>,
    /// What followed `@`.
    pub faces: Option<Vec<Typed>>,
    /// The GM overrules whatever a rule says against it.
    pub forced: bool,
}

impl Draft {
    pub fn blank(verb: &'static str) -> Self {
        Self { verb, values: Vec::new(), faces: None, forced: false }
    }

    pub fn of<C: Named>(command: &C) -> Self {
        let mut writer = Writer { draft: Self::blank(C::NAME), slot: 0 };
        command.write(&mut writer);
        writer.draft
    }

    /// A command with some of its values, for a form to open with.
    pub fn begun<C: Named>(fill: impl FnOnce(&mut <C as Arguments>::Partial)) -> Self {
        let (mut partial, mut writer) = (Default::default(), Writer { draft: Self::blank(C::NAME), slot: 0 });
        fill(&mut partial);
        C::write_partial(&partial, &mut writer);
        writer.draft
    }

    pub fn forced_if(self, forced: bool) -> Self {
        Self { forced, ..self }
    }

    pub fn is<C: Named>(&self) -> bool {
        self.verb == C::NAME
    }

    pub fn push(&mut self, slot: usize, word: impl Into<String>) {
        self.values.push((slot, Given::Word(word.into())));
    }

    /// The same, with this as the one value of a slot.
    pub fn with(mut self, slot: usize, value: Given) -> Self {
        self.clear(slot);
        self.values.insert(self.values.partition_point(|(held, _)| *held < slot), (slot, value));
        self
    }

    pub fn clear(&mut self, slot: usize) {
        self.values.retain(|(held, _)| *held != slot);
    }

    pub fn all(&self, slot: usize) -> impl Iterator<Item = &Given> {
        self.values.iter().filter(move |(held, _)| *held == slot).map(|(_, value)| value)
    }

    pub fn has(&self, slot: usize) -> bool {
        self.all(slot).next().is_some()
    }

    pub fn values(&self) -> impl Iterator<Item = &Given> {
        self.values.iter().map(|(_, value)| value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = (usize, &mut Given)> {
        self.values.iter_mut().map(|(slot, value)| (*slot, value))
    }
}

/// Fills a draft's slots, one after another.
pub struct Writer {
    draft: Draft,
    slot: usize,
}

impl Writer {
    pub(super) fn next<T: Argument>(&mut self, values: &[T]) {
        for value in values {
            self.draft.values.push((self.slot, value.given()));
        }
        self.slot += 1;
    }
}
