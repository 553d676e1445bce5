//! Content that is built in or comes from a pack.

pub mod asset;
mod plain_words;
pub mod ready_made;
mod relay;
