//! What a rule works with: dice, refusals, sums that explain themselves, and odds.

pub mod alike;
pub mod dealer;
mod faces;
mod for_the_odds;
pub mod live_dice;
pub mod odds;
pub mod offers;
pub mod play;
pub mod recorded_dice;
pub mod rollable;
pub mod stop;
pub mod sum;
pub mod telling;
