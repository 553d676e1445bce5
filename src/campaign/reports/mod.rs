//! What is read off a campaign without changing it.

pub mod audit;
pub mod export;
mod fight_maps;
pub mod luck;
pub mod manual;
mod players_view;
pub mod recap;
pub mod search;
pub mod sheet;
pub mod story;
pub mod summary;
mod tale;
mod unseen;
pub mod wrap_up;
