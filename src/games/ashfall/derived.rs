//! What is worked out from a character alone, and kept until they next change.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::book::effect::Topics;
use super::conditions::Effect;
use super::features::{Aura, is_within_a_test};
use super::sheet::Person;
use super::tactics::Prowess;
use crate::geometry::HalfCells;

#[derive(Default)]
pub struct Derived {
    pub topics: OnceLock<Topics>,
    pub effects: OnceLock<Vec<(&'static str, &'static Effect)>>,
    pub max_hp: OnceLock<i32>,
    pub dv: OnceLock<i32>,
    pub simple_speed: OnceLock<i32>,
    pub book_speed: OnceLock<i32>,
    pub darkvision: OnceLock<i32>,
    pub slots: OnceLock<[i32; 9]>,
    pub opportunity: OnceLock<Option<HalfCells>>,
    pub prowess: OnceLock<Prowess>,
    pub auras: OnceLock<Vec<Aura>>,
}

impl Person {
    /// Within a test, a figure that depends on itself is cut short, so none is read or kept there.
    #[inline]
    pub fn kept<T: Clone>(
        &self,
        place: fn(&Derived) -> &OnceLock<T>,
        work: impl FnOnce() -> T,
    ) -> Cow<'_, T> {
        match self.sheet.derived.get().filter(|_| !is_within_a_test()) {
            Some(derived) => Cow::Borrowed(place(derived).get_or_init(work)),
            None => Cow::Owned(work()),
        }
    }
}
