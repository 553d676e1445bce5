//! The game's commands.

mod activities;
mod building;
mod characters;
mod combat;
mod features;
mod picks;
mod rolls;
mod sigils;
mod time;

pub use activities::*;
pub use building::*;
pub use characters::*;
pub use combat::*;
pub use features::*;
pub use rolls::*;
pub use sigils::*;
pub use time::*;

use super::{Ashfall, fields};
use crate::engine::command::param::{option, word, words};
use crate::engine::wrap_up::WrapUpRules;
use crate::engine::{Commands, Param, add, asset, fight};

pub fn table() -> Commands<Ashfall> {
    let verbs = [
        rolls(),
        features(),
        combat(),
        time(),
        activities(),
        add::verbs(),
        building(),
        sigils(),
        growth(),
        gear(),
        homebrew(),
    ]
    .into_iter()
    .flatten()
    .collect();
    fight::commands(verbs, fields::fields(), fields::settings())
        .with_gear()
        .with_wrap_up(WrapUpRules::of_a_turn_list(super::wrap_up::steps))
        .with_map()
        .with_book()
        .with_ready_made(asset::built_in(include_str!("../../../../assets/ashfall/ready_made.ron")))
        .with_house_rules(fields::house_rules())
}

fn name() -> Param<Ashfall> {
    word("Who").someone()
}

fn hero() -> Param<Ashfall> {
    word("Who").a_hero()
}

fn names() -> Param<Ashfall> {
    words("Who; Space picks several").someone()
}

fn names_or_party() -> Param<Ashfall> {
    words("The whole party, if left out").optional().among(|_, one| !one.benched)
}

fn damage_type() -> Param<Ashfall> {
    option("Of damage; physical if left out").called("type")
}
