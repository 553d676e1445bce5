//! Dice notation, rolling and exact odds.

mod chance;
mod distribution;
mod expression;
mod hands;
mod histogram;
mod limits;
mod odds;
mod parse;
mod pool;
mod report;
mod roll;
mod stream;
#[cfg(test)]
mod tests;
mod tree;
mod words;

pub use chance::Chance;
pub use expression::{Expression, Target};
pub use hands::each_hand;
pub use histogram::histogram;
pub use odds::OddsError;
pub use parse::NotationError;
pub use pool::Die;
pub use report::odds_report;
pub use roll::{Fallen, RollError, Rolled};
pub use stream::{Generator, Position, Seed, Stream};
pub use tree::Dice;
#[cfg(test)]
use {distribution::Distribution, roll::Fault};
