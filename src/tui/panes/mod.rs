//! One file for each kind of pane. None knows which game it shows.

pub mod arrange;
mod choices;
pub mod footer;
pub mod log;
pub mod map;
mod meter;
mod rails;
pub mod reaction;
pub mod roster;
mod route;
mod run;
pub mod sheet;
pub mod top_line;
mod track;
