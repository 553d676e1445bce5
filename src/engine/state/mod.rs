//! What a campaign's state is made of, and how its changes are recorded.

pub mod aliases;
pub mod bounded;
pub mod characters;
pub mod collections;
pub mod common;
pub mod cuts;
pub mod inventory;
pub mod journal;
pub mod memo;
pub mod prepared;
pub mod record;
pub mod roster;
pub mod small_map;
mod splices;
pub mod variants;
