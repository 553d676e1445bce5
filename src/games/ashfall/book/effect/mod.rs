//! The vocabulary of abilities, talents, spells, gear and creature traits. Its manual is
//! `docs/ashfall-effects.md`, and `ashfall/features/` runs it.

mod act;
mod circumstance;
mod faults;
mod feature;
mod formula;
mod named;
mod standing;
mod step;
mod topics;
mod words;

pub use act::{Act, Area, Moment, Per, Whom};
pub use circumstance::Test;
pub use feature::{Feature, Giver, Running};
pub use formula::{Amount, Figures, Formula, Variable};
pub use named::{Harm, Stat};
pub use standing::{Caster, Effect, EffectKind, Knack, Pickable, Pool};
pub use step::{Attack, Check, Contest, Duty, Fact, Hold, Lasts, Place, Saving, Slot, Step, Strike, Summon};
pub use topics::Topics;
pub use words::{Words, described, described_among};

/// So many feet stand for no limit.
pub const ANY_DISTANCE: u16 = 999;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests;
