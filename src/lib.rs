//! Firebox: a campaign manager for five tabletop games.
//!
//! The command line and its command language are the interface. The library only starts them.

mod campaign;
mod cli;
mod dice;
mod engine;
mod games;
mod geometry;
mod import;
mod save;
mod tui;

pub use cli::main;

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
