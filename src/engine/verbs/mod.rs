//! The commands that every game has.

pub mod add;
pub mod gear;
mod journal;
mod people;
mod rolls;
mod scenes;
mod story;
mod values;

pub use people::character_fields;

use super::{Game, Verb};

pub fn all<G: Game>() -> impl Iterator<Item = Verb<G>> {
    [rolls::verbs(), story::verbs(), people::verbs(), journal::verbs(), scenes::verbs(), values::verbs()]
        .into_iter()
        .flatten()
}
