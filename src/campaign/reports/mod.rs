//! What is read off a campaign without changing it.

pub mod audit;
mod differences;
pub mod export;
mod fight_maps;
pub mod luck;
pub mod manual;
mod players_view;
pub mod recap;
mod rerun;
pub mod search;
pub mod sheet;
pub mod story;
pub mod summary;
mod tale;
pub mod unseen;
pub mod wrap_up;
