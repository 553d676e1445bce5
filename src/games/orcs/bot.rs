//! A careless table, for tests: it thinks of a line at random, and keeps the first that is allowed.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};
use strum::VariantArray;

use super::Orcs;
use super::orc::Attribute;
use crate::engine::command::quoted;
use crate::engine::fight::{Fighting, Status};
use crate::engine::{Carrying, Game};

/// Lines with their weights. `$` is anyone, `%` an attribute and `&` an item.
const IN_A_FIGHT: [(u32, &str); 19] = [
    (40, "attack $"),
    (12, "cast $"),
    (20, "unjam"),
    (6, "aid $"),
    (9, "detonate $ $"),
    (30, "survive $"),
    (14, "next"),
    (2, "attack $ by=$"),
    (1, "attack $ with fists"),
    (1, "damage $ 2"),
    (1, "heal $ 2"),
    (1, "remove $"),
    (1, "foe Goblin count=2 shared"),
    (1, "condition $ prone rounds=2"),
    (1, "later $"),
    (1, "turn $"),
    (1, "equip $ & swap"),
    (1, "check $ % vs medium"),
    // Nothing may be able to pierce heavy armour, so a fight needs a way out.
    (1, "end"),
];

const AT_PEACE: [(u32, &str); 17] = [
    (6, "fight"),
    (9, "survive $"),
    (6, "wake $"),
    (2, "rest"),
    (4, "repair $"),
    (3, "plant"),
    (2, "unjam"),
    (2, "aid $"),
    (2, "equip $ & swap"),
    (1, "stow $ &"),
    (1, "give $ explosive"),
    (1, "check $ % vs 6 buff=1"),
    (1, "contest $ % $ %"),
    (3, "challenge $ $ %"),
    (1, "buff $ % 1"),
    (1, "wait 3"),
    (1, "trinket Fang boost=% armor=1"),
];

pub fn line(game: &Orcs, chance: &mut dyn Rng) -> String {
    let mut ideas = std::iter::repeat_with(|| idea(game, chance)).take(200);
    ideas.find(|line| Orcs::commands().allows(game, line)).unwrap_or_else(|| "new-scene".to_owned())
}

fn idea(game: &Orcs, chance: &mut dyn Rng) -> String {
    let standing =
        |npc| game.roster.iter().filter(|one| one.npc == npc && one.status() == Status::Up).count();
    let recipes = &Orcs::commands().ready_made;
    let pattern = match game.fight() {
        Some(_) if standing(false).min(standing(true)) == 0 => "end",
        Some(_) => IN_A_FIGHT.choose_weighted(chance, |(weight, _)| *weight).unwrap().1,
        None if standing(false) < 3 && chance.random_bool(0.8) => {
            let hero = &recipes.heroes.choose(chance).unwrap().name;
            return if game.roster.named(hero).is_some() {
                "add Grunt count=1".to_owned()
            } else {
                format!("hero {hero}")
            };
        }
        None if standing(true) < 3 && chance.random_bool(0.8) => {
            return format!("foe {}", quoted(&recipes.foes.choose(chance).unwrap().name));
        }
        None => AT_PEACE.choose_weighted(chance, |(weight, _)| *weight).unwrap().1,
    };
    let fill = |letter| match letter {
        '$' => game.roster.iter().choose(chance).map(|one| quoted(&one.name)).unwrap_or_default(),
        '%' => Attribute::VARIANTS.choose(chance).unwrap().to_string(),
        '&' => quoted(game.catalogue().choose(chance).unwrap().0),
        letter => letter.to_string(),
    };
    pattern.chars().map(fill).collect()
}
