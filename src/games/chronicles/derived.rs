//! What is worked out from a sheet once, since the bots ask for it many times in every turn.

use std::fmt;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use strum::VariantArray;

use super::arms::{Arm, With};
use super::items::Strike;
use super::sheet::Adventurer;
use super::stats::Stat;
use crate::engine::{Name, NoWords};

/// Copies of a sheet share it until one of them changes what it is worked out from.
#[derive(Clone, Default)]
pub struct Derived(Arc<Figures>);

#[derive(Default)]
struct Figures {
    stats: [OnceLock<i32>; Stat::VARIANTS.len()],
    arms: OnceLock<Vec<Arm>>,
    /// The places of the arms, those in hand first.
    readiest: OnceLock<Vec<usize>>,
    holds_all_in_use: OnceLock<bool>,
}

/// It says nothing that the rest of the sheet does not.
impl PartialEq for Derived {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Derived {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("..")
    }
}

impl Adventurer {
    #[inline]
    pub fn stat(&self, stat: Stat) -> i32 {
        *self.derived().0.stats[stat as usize].get_or_init(|| self.sum::<NoWords>(stat).total())
    }

    /// Weapon actions, missiles, the hostile spells that they are skilled enough for, and fists.
    pub fn arms(&self) -> &[Arm] {
        self.derived().0.arms.get_or_init(|| Arm::all_of(self))
    }

    /// Every weapon action that they could take, those of the weapon in hand first.
    pub fn weapon_actions(&self) -> impl Iterator<Item = (&Arm, Option<&Name>, &Strike)> {
        let arms = self.arms();
        let places = self.derived().0.readiest.get_or_init(|| {
            let those = |in_hand| arms.iter().positions(move |arm| arm.is_in_hand == in_hand);
            those(true).chain(those(false)).collect()
        });
        places.iter().filter_map(|place| match &arms[*place] {
            arm @ Arm { with: With::Weapon(weapon, strike), .. } => Some((arm, weapon.as_ref(), strike)),
            _ => None,
        })
    }

    /// Whether they still have whatever is in hand, worn, or in a quick slot.
    pub fn holds_all_in_use(&self) -> bool {
        *self.derived().0.holds_all_in_use.get_or_init(|| {
            self.in_hand().is_some() == self.weapon().is_some()
                && self.worn().iter().chain(self.quick()).all(|name| self.held(name).is_some())
        })
    }
}
