//! The game's commands, and the parameters that several of them share.

mod actions;
mod between_fights;
mod gear;
mod magic;

pub use actions::*;
pub use between_fights::*;
pub use gear::*;
pub use magic::*;

use super::sheet::Adventurer;
use super::{Chronicles, fields, homebrew, picks};
use crate::engine::command::param::{after, option, word, words};
use crate::engine::wrap_up::WrapUpRules;
use crate::engine::{Commands, Done, add, asset, fight, only_if};

type Param = crate::engine::Param<Chronicles>;

pub fn table() -> Commands<Chronicles> {
    let verbs =
        [actions(), timing(), magic(), rest(), add::verbs(), growth(), secrets(), gear(), homebrew::verbs()];
    fight::commands(verbs.into_iter().flatten().collect(), fields::fields(), fields::settings())
        .with_house_rules(fields::house_rules())
        .with_gear()
        .with_wrap_up(WrapUpRules::of_a_turn_list(super::wrap_up::steps))
        .with_map()
        .with_ready_made(asset::built_in(include_str!("../../../../assets/chronicles/ready_made.ron")))
}

fn distance() -> Param {
    option("Metres, to check against reach or range")
}

fn cover() -> Param {
    option("The target's, whatever a map says").shown_last_if(true)
}

fn pay() -> Param {
    option("Pay only this many AP now, the rest later")
}

fn at() -> Param {
    after("at", "At whom, or for whom").picks(picks::targets).involved()
}

fn spice() -> Param {
    option("Lifts Potential for this cast").picks(picks::spices)
}

fn someone() -> Param {
    word("Who").someone()
}

fn a_hero() -> Param {
    word("Who").a_hero()
}

fn several() -> Param {
    words("Who; Space picks several").selected()
}

fn anyone(game: &Chronicles, test: fn(&Adventurer) -> bool, otherwise: &str) -> Done {
    only_if(game.roster.iter().any(|one| test(&one.sheet)), otherwise)
}
