//! What is worked out from a character alone, and kept until more than their counters change.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::OnceLock;

use super::arms::Arms;
use super::book::effect::Topics;
use super::chances::Faces;
use super::conditions::Effect;
use super::d20::D20;
use super::features::{Aura, Hand, Usable, is_within_a_test};
use super::sheet::Person;
use super::tactics::Routine;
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
    pub routine: OnceLock<Routine>,
    /// By whether they are aiming, and how many attacks they have made.
    pub aim: [[OnceLock<Faces>; 3]; 2],
    pub auras: OnceLock<Vec<Aura>>,
    pub usables: OnceLock<Box<[Usable]>>,
    pub arms: OnceLock<Arms>,
    pub useful_arms: OnceLock<Box<[Arms]>>,
    /// For the first few weapons and spells that are asked about.
    wielded: [OnceLock<Box<(Arms, Wielded)>>; 6],
}

/// What follows from one weapon in their hands.
#[derive(Default)]
pub struct Wielded {
    pub hand: OnceLock<Hand>,
    /// Of a turn's first attack, with no aim.
    pub roll: OnceLock<D20>,
    pub damage_bonus: OnceLock<i32>,
    pub typical_blow: OnceLock<f64>,
}

thread_local!(static IS_FLEETING: Cell<bool> = const { Cell::new(false) });

/// Whatever reads a counter or the game on behalf of a feature calls this, so that no figure which rests on it is kept.
#[inline]
pub fn note_fleeting() {
    IS_FLEETING.set(true);
}

/// The same, for one value.
#[inline]
pub fn fleeting<T>(counter: T) -> T {
    note_fleeting();
    counter
}

/// Also says whether the result will hold until somebody changes.
pub fn with_whether_it_lasts<T>(work: impl FnOnce() -> T) -> (T, bool) {
    let outer = IS_FLEETING.replace(false);
    let result = work();
    let is_fleeting = IS_FLEETING.get();
    IS_FLEETING.set(outer || is_fleeting);
    (result, !is_fleeting)
}

#[inline]
fn kept_in<T: Clone + PartialEq>(place: Option<&OnceLock<T>>, work: impl FnOnce() -> T) -> Cow<'_, T> {
    #[inline(never)]
    fn anew<T: Clone>(place: Option<&OnceLock<T>>, work: impl FnOnce() -> T) -> Cow<'_, T> {
        match (place, with_whether_it_lasts(work)) {
            (Some(place), (figure, true)) => Cow::Borrowed(place.get_or_init(|| figure)),
            (_, (figure, _)) => Cow::Owned(figure),
        }
    }
    let Some(kept) = place.and_then(OnceLock::get) else { return anew(place, work) };
    // So every test of a rule is a test of the memo too.
    assert!(!cfg!(test) || *kept == work(), "a kept {} is stale", std::any::type_name::<T>());
    Cow::Borrowed(kept)
}

impl Person {
    /// Within a test, a figure that depends on itself is cut short, so none is read or kept there.
    #[inline]
    fn derived(&self) -> Option<&Derived> {
        self.sheet.derived.get().filter(|_| !is_within_a_test())
    }

    #[inline]
    pub fn kept<T: Clone + PartialEq>(
        &self,
        place: impl FnOnce(&Derived) -> &OnceLock<T>,
        work: impl FnOnce() -> T,
    ) -> Cow<'_, T> {
        kept_in(self.derived().map(place), work)
    }

    #[inline]
    pub fn kept_for<T: Clone + PartialEq>(
        &self,
        arms: &Arms,
        place: impl FnOnce(&Wielded) -> &OnceLock<T>,
        work: impl FnOnce() -> T,
    ) -> Cow<'_, T> {
        kept_in(self.wielded(arms).map(place), work)
    }

    fn wielded(&self, arms: &Arms) -> Option<&Wielded> {
        let new = || Box::new((arms.clone(), Wielded::default()));
        let mut all = self.derived()?.wielded.iter().map(|place| &**place.get_or_init(new));
        all.find(|(known, _)| known == arms).map(|(_, wielded)| wielded)
    }
}
