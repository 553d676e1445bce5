//! A page or a table set in lines of a width, with the places where a key does something.

mod layout;
mod page;
mod table;
mod words;

pub use layout::{Rendered, Run};
pub use page::page;
pub use table::table;

use super::Target;
use crate::engine::{Audience, Name};

/// What Enter does on a stretch of text.
#[derive(Clone, Debug, PartialEq)]
pub enum Spot {
    /// With the heading to go to.
    Link(Target, Option<String>),
    /// A link to a page that is not written yet.
    Missing(Name, Audience),
    Dice(String, Audience),
    Draw(Name, Audience),
}
