//! Input from a Windows console.
//!
//! crossterm's reader will not do there: it has no paste, gives an Alt code as one key release
//! among the others, and loses the characters that take two UTF-16 units. All but `records` is
//! built for the tests on every system.

mod keys;
mod paste;
#[cfg(windows)]
mod records;
#[cfg(test)]
mod tests;

#[cfg(windows)]
pub use {paste::next_events, records::Records};
