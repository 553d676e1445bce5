//! Runs the vocabulary of `book/effect/`.
//!
//! A rule asks a sheet what holds in a [`Scene`], and calls `Ashfall::fire` at each moment.

mod afflictions;
mod aiming;
mod answers;
mod auras;
mod blows;
mod bots;
mod calls;
#[cfg(test)]
#[cfg(feature = "ashfall-book")]
mod ceilings;
mod choices;
mod circumstances;
mod company;
mod compulsion;
mod concentration;
mod counters;
mod counts;
mod defences;
mod delegating;
mod endings;
#[cfg(test)]
#[cfg(feature = "ashfall-book")]
mod every_entry;
mod figures;
mod frame;
mod healing;
mod holds;
mod homebrew;
mod inquiries;
#[cfg(test)]
#[cfg(feature = "ashfall-book")]
mod keeping;
mod lasting;
mod limits;
mod manoeuvres;
mod means;
mod natural;
mod nearness;
mod outlook;
mod outside;
mod passage;
mod passives;
mod pool_dice;
mod prospects;
mod revealing;
mod rituals;
mod rolls;
mod saves;
mod scene;
mod scores;
mod senses;
mod shifts;
mod shown;
mod slots;
mod standing;
mod state;
mod steps;
mod strikes;
mod summons;
mod switching;
mod targeting;
mod task;
mod triggers;
mod turns;
mod twilight;
mod using;
mod zones;
mod zones_on_maps;

pub use afflictions::{book_rules, has_book_rules};
pub use auras::Aura;
pub use company::Company;
pub use figures::is_within_a_test;
pub use frame::Usable;
pub use manoeuvres::{MANOEUVRES, manoeuvres};
pub use passives::DV;
pub use rolls::ATTACKS;
pub use scene::{Hand, Part, Scene, Stats};
pub use senses::HIDDEN;
pub use slots::{SLOTS, slot_fields};
pub use state::{Live, Stance};
pub use strikes::Hit;
pub use zones::Meeting;
