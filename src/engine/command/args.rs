//! The values of one command line.

use crate::engine::record::Recorded;
use crate::engine::{Character, Done, Roster, Stop, Typed, Value, Who, only_if, refuse};

/// Values by the key of their parameter. While a form is open, some are still missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Args {
    values: Vec<(&'static str, String)>,
    /// What followed `@`.
    pub faces: Option<Vec<Typed>>,
}

impl Args {
    pub fn push(&mut self, key: &'static str, value: impl Into<String>) {
        self.values.push((key, value.into()));
    }

    pub fn clear(&mut self, key: &str) {
        self.values.retain(|(held, _)| *held != key);
    }

    pub fn all(&self, key: &str) -> impl Iterator<Item = &str> {
        self.values.iter().filter(move |(held, _)| *held == key).map(|(_, value)| value.as_str())
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.all(key).next()
    }

    /// Whether a flag, or any value, was given.
    pub fn has(&self, key: &str) -> bool {
        self.text(key).is_some()
    }

    pub fn word(&self, key: &str) -> Done<&str> {
        self.text(key).ok_or_else(|| Stop::Nonsense(format!("The {key} is missing.")))
    }

    pub fn get<T: Value>(&self, key: &str) -> Done<Option<T>> {
        self.has(key).then(|| self.need(key)).transpose()
    }

    pub fn need<T: Value>(&self, key: &str) -> Done<T> {
        T::read(self.word(key)?).map_err(|fault| Stop::Nonsense(format!("The {key} {fault}.")))
    }

    pub fn who<S: Recorded>(&self, key: &str, roster: &Roster<S>) -> Done<Who> {
        roster.find(self.word(key)?)
    }

    /// Everyone named, in the order given.
    pub fn everyone<S: Recorded>(&self, key: &str, roster: &Roster<S>) -> Done<Vec<Who>> {
        let mut all = Vec::new();
        for name in self.all(key) {
            let who = roster.find(name)?;
            if all.contains(&who) {
                refuse!("{who} is named twice.");
            }
            all.push(who);
        }
        Ok(all)
    }

    /// Everyone named, or if nobody is, the usual ones. It refuses to give nobody at all.
    pub fn everyone_or<'r, S: Recorded>(
        &self,
        key: &str,
        roster: &'r Roster<S>,
        usual: impl Iterator<Item = &'r Character<S>>,
        if_nobody: &str,
    ) -> Done<Vec<Who>> {
        let all =
            if self.has(key) { self.everyone(key, roster)? } else { usual.map(Character::who).collect() };
        only_if(!all.is_empty(), if_nobody).map(|()| all)
    }
}
