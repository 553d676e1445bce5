//! The command language.
//!
//! A command is a struct, declared once with [`commands!`]. A typed line or a form gives a
//! [`Draft`], which is read into that struct; rules and bots know only the struct.

mod arguments;
mod asking;
mod declare;
mod draft;
pub mod field;
pub mod other_words;
pub mod param;
mod parsing;
pub mod references;
mod table;
mod usage;
pub mod value;
mod verb;
mod words;

pub use super::state::roster::People;
pub use arguments::{Argument, Arguments, Declared, Params, Reader, joined};
pub use asking::{Asked, Meant};
pub(crate) use declare::{arguments, commands};
pub use draft::{Draft, Given, Writer};
pub use param::{Param, Pick, SoFar};
pub use parsing::which;
pub use table::{Commands, LONGEST_LINE, Obeys, Ready, check_length};
pub use usage::{Group, Holds, Prominence, Role, Slot, Style, Usage};
pub use verb::{Command, Named, Runs, Verb};
pub use words::{Words, quoted};
