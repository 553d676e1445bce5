//! The game's commands.

mod characters;
mod picks;
mod play;

use super::combat::Side;
use super::harm::DamageType;
use super::{Ashfall, fields};
use crate::engine::{Commands, Param, asset, fight};

pub fn commands() -> Commands<Ashfall> {
    let verbs = [play::rolls(), play::combat(), play::time(), characters::growth(), characters::gear()];
    fight::commands(verbs.into_iter().flatten().collect(), fields::fields(), fields::settings())
        .with_gear()
        .with_ready_made(asset::built_in(include_str!("../../../../assets/ashfall/ready_made.ron")))
        .with_house_rules(fields::house_rules())
        .with_params("fight", [Param::option("surprised", "That side loses round one").of::<Side>()])
        .with_params(
            "damage",
            [
                damage_type(),
                Param::flag("critical", "Two failed death saves, if dying"),
                Param::flag("direct", "Past reduction and resistance"),
            ],
        )
}

fn name() -> Param<Ashfall> {
    Param::word("name", "Who").someone()
}

fn names() -> Param<Ashfall> {
    Param::words("name", "Who; Space picks several").someone()
}

fn names_or_party() -> Param<Ashfall> {
    Param::words("name", "The whole party, if left out").optional().among(|_, one| !one.benched)
}

fn damage_type() -> Param<Ashfall> {
    Param::option("type", "Of damage; physical if left out").of::<DamageType>()
}
