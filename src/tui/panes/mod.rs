//! One file for each kind of pane. None knows which game it shows.

pub mod choices;
pub mod dice;
pub mod footer;
pub mod large;
pub mod log;
pub mod map;
pub mod meter;
pub mod notes;
pub mod reaction;
pub mod roll;
pub mod roster;
pub mod route;
pub mod run;
pub mod sheet;
pub mod top_line;
pub mod track;
