//! Content that is built in or comes from a pack.

pub mod asset;
pub mod ready_made;
