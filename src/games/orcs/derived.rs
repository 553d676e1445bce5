//! What is worked out from an orc's sheet alone, and kept until more than its counters change.

use std::sync::OnceLock;

use strum::VariantArray;

use super::items::{Piece, Weapon};
use super::orc::{Attribute, Orc};
use super::turn::Spent;
use crate::engine::{Bounded, Counting};

#[derive(Default)]
pub struct Derived {
    /// What is in each hand.
    pub weapons: [OnceLock<Option<Weapon>>; 2],
    pub flat_armor: OnceLock<i32>,
    /// By whether perks count, and whether it is dark.
    pub levels: [[[OnceLock<i32>; Attribute::VARIANTS.len()]; 2]; 2],
}

/// A forecast does not tidy an orc for a change of these, so whoever takes the last HP borrows the whole sheet.
pub struct Counters<'s> {
    pub hp: &'s mut Bounded<0, 999>,
    pub bleeding: &'s mut bool,
    pub jammed: &'s mut Vec<Piece>,
    pub spent: &'s mut Spent,
}

impl Counting for Orc {
    type Counters<'s> = Counters<'s>;

    fn counters(&mut self) -> Counters<'_> {
        let Self { hp, bleeding, jammed, spent, .. } = self;
        Counters { hp, bleeding, jammed, spent }
    }
}

impl Orc {
    #[inline]
    pub fn kept<T: Copy + PartialEq>(
        &self,
        place: impl FnOnce(&Derived) -> Option<&OnceLock<T>>,
        work: impl FnOnce() -> T,
    ) -> T {
        let Some(place) = self.derived.get().and_then(place) else { return work() };
        let Some(kept) = place.get() else { return *place.get_or_init(work) };
        // So every test of a rule is a test of the memo too.
        assert!(!cfg!(test) || *kept == work(), "a kept {} is stale", std::any::type_name::<T>());
        *kept
    }
}
