//! Runs `book/activities.rs`: downtime, exploration, hazards, loot, crafting and travel.
//!
//! A command makes a [`job::Job`] of an activity, and `Ashfall::undertake` pays, rolls and takes its results.

mod affecting;
mod base;
mod camp;
mod choosing;
mod crafting;
mod job;
mod labour;
mod loot;
mod needs;
mod pieces;
mod results;
mod rolling;
mod shown;
mod stores;
mod strain;
mod travel;
mod weather;
mod words;

pub use base::{BaseHp, Home};
pub use choosing::activities_by_mode;
pub use crafting::Source;
pub use labour::Labour;
pub use loot::PLAIN;
pub use pieces::Quality;
pub use stores::Capital;
pub use strain::Strain;
pub use travel::{Journey, Pace};
pub use weather::Shelter;
pub use words::{results_in_words, time_in_words};
