//! A square grid and what can be worked out on it. Nothing here knows a game.
//!
//! | To | Use |
//! |---|---|
//! | Name a place | [`Cell`] `C4`, [`Rectangle`] `B2:D5`, [`Border`] `C4:north`, [`Footprint`], [`CellSet`] |
//! | Hold a map | [`Ground`], a [`Tile`] to each cell: [`Terrain`], a height, [`Barrier`]s |
//! | Make one | [`Ground::from_picture`], [`Landscape::generate`] |
//! | Record a change | [`GroundChange`]. It, [`Ground`] and [`CellSet`] are saved as short text |
//! | Measure | [`Metric::distance`] and [`Metric::within`], in [`HalfCells`] |
//! | Move | A [`Mover`]'s [`flood`](Mover::flood), [`path_to`](Mover::path_to) and [`follow`](Mover::follow) |
//! | See | [`Ground::sees`], [`Ground::field_of_view`], [`Ground::cover`] |
//! | Fight | [`flanks`], [`Template::cells`], [`Ground::push`] |
//!
//! All arithmetic is exact, so every answer is the same on every machine, and in every direction.

mod border;
mod cell;
mod cell_set;
mod change;
mod compass;
mod costs;
mod cover;
mod efforts;
mod error;
mod field_of_view;
mod flood;
mod footprint;
mod generate;
mod ground;
mod metric;
mod movement;
mod picture;
mod push;
mod rectangle;
mod sight;
mod template;
#[cfg(test)]
mod tests;
mod text;
mod tile;
mod worked_out;

pub use border::Border;
pub use cell::{Cell, MAX_SIDE};
pub use cell_set::CellSet;
pub use change::GroundChange;
pub use compass::Compass;
pub use cover::{CoverGrade, flanks};
pub use error::GeometryError;
pub use flood::Flood;
pub use footprint::Footprint;
pub use generate::Landscape;
pub use ground::Ground;
pub use metric::{Apart, HalfCells, Metric};
pub use movement::{Mover, Passage, PathStep, Walk};
pub use push::{PushEnd, Pushed};
pub use rectangle::Rectangle;
pub use template::Template;
pub use tile::{Barrier, DoorState, Terrain, Tile};
