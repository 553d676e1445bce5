//! The Markdown of the journal's pages: its links, its secrets, and how it looks.

mod contents;
pub mod front_matter;
pub mod html;
pub mod links;
pub mod markdown;
mod public;
pub mod render;
pub mod search;
pub mod secrets;
#[cfg(test)]
mod tests;

pub use contents::{Contents, Target, mend_links};
