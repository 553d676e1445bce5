//! The equipment chapter's weapons, armour, consumables, gear and augmentations.

use std::sync::LazyLock;

use serde::Deserialize;

use super::book_file;
use super::effect::{Effect, Feature};
use crate::engine::Name;
use crate::games::ashfall::gear::{Item, Kind};

pub type Shelf = LazyLock<Vec<(Name, Item)>>;

pub static WEAPONS: Shelf = LazyLock::new(|| items(book_file!("weapons.ron")));
pub static ARMOR: Shelf = LazyLock::new(|| items(book_file!("armor.ron")));
pub static CONSUMABLES: Shelf = LazyLock::new(|| items(book_file!("consumables.ron")));
pub static GEAR: Shelf = LazyLock::new(|| items(book_file!("gear.ron")));
pub static AUGMENTS: Shelf = LazyLock::new(|| items(book_file!("augments.ron")));
pub static SUPPLIES: Shelf = LazyLock::new(|| items(book_file!("supplies.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    name: Name,
    item: Item,
    #[serde(default)]
    effects: Vec<Effect>,
}

fn items(rows: Vec<Row>) -> Vec<(Name, Item)> {
    let item = |Row { name, item, effects }| {
        (name, Item { feature: (!effects.is_empty()).then(|| Feature::new(&effects)), ..item })
    };
    rows.into_iter().map(item).collect()
}

/// By its name, as the last one has left the pack when it goes off.
pub fn is_a_grenade(name: &Name) -> bool {
    CONSUMABLES.iter().any(|(own, item)| own == name && item.kind == Kind::Grenade)
}

/// A file is parsed only when the iterator comes to it.
pub fn all<'a>() -> impl Iterator<Item = (&'a Name, &'a Item)> {
    let shelves = [&WEAPONS, &ARMOR, &CONSUMABLES, &GEAR, &AUGMENTS, &SUPPLIES];
    shelves.into_iter().flat_map(|shelf| shelf.iter().map(|(name, item)| (name, item)))
}
