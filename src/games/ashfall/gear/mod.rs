//! Gear, credits and Humanity.

mod catalogue;
mod item;
mod load;
mod trade;
mod wearing;

pub use item::{Item, Kind};

use crate::engine::Bounded;

pub type Credits = Bounded<0, 9_999_999>;
pub type Payment = Bounded<-9_999_999, 9_999_999>;
pub type Humanity = Bounded<0, 10>;
pub type Grade = Bounded<1, 5>;
pub type GearBonus = Bounded<0, 3>;
pub type Pounds = Bounded<0, 999>;
pub type Quantity = Bounded<1, 99>;
