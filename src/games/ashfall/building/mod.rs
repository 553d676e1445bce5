//! Building a character from the book: origins, what is on offer, and taking it.

mod automatic;
mod choices;
mod entry;
mod offers;
mod origin;
mod prices;
mod spells;
mod taking;

pub use automatic::find_build;
pub use entry::Entry;
pub use offers::{Offer, Standing};
pub use origin::{Origin, subtypes};
pub use prices::{Investment, Purchase};

use crate::engine::text::find;
use crate::engine::{Done, Name, refuse};

/// Looks something up in one of the book's lists, which a build without the book has empty.
fn look_up<'n, T>(typed: &str, what: &str, all: impl IntoIterator<Item = (&'n Name, T)>) -> Done<T> {
    if cfg!(not(feature = "ashfall-book")) {
        refuse!("This Firebox was built without Ashfall's book, so it knows no {what}.");
    }
    find(typed, what, all)
}
