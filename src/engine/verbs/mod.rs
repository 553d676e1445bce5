//! The commands that every game has.

pub mod add;
pub mod book;
pub mod campaign;
pub mod gear;
pub mod journal;
pub mod people;
pub mod rolls;
pub mod scenes;
pub mod story;
pub mod tables;
pub mod timing;
pub mod values;

pub use people::character_fields;

use super::content::ready_made;
use super::{Game, Verb, bots, solo};

pub fn all<G: Game>() -> impl Iterator<Item = Verb<G>> {
    let lists = [
        rolls::verbs(),
        bots::verbs::verbs(),
        solo::verbs(),
        story::verbs(),
        people::verbs(),
        journal::verbs(),
        scenes::verbs(),
        tables::verbs(),
        timing::verbs(),
        values::verbs(),
        ready_made::hero_verbs(),
        gear::verbs(),
        campaign::verbs(),
    ];
    lists.into_iter().flatten()
}
