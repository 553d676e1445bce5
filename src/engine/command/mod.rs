//! The command language: how a command is declared, and how a line is read against it.

mod args;
pub mod commands;
pub mod field;
mod usage;
pub mod value;
mod verb;
mod words;

pub use args::Args;
pub use usage::{Group, Prominence, Slot, Style, Usage, which};
pub use verb::{Param, Pick, Verb};
pub use words::{Words, quoted};
