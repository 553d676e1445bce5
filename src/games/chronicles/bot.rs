//! A careless table, for tests: it fills in forms at random, and keeps the first line that the
//! rules allow.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::Chronicles;
use crate::engine::command::Style;
use crate::engine::fight::{Fighting, Status};
use crate::engine::{Args, Common, Game};

/// Each stands here as often as it should be tried.
const IN_A_FIGHT: &str = "attack attack attack attack move move do do do use reload reload bandage continue \
    continue continue prepare release release cancel spend cast cast cast summon summon control lurk spot \
    next next next next pass pass turn damage";
const AT_PEACE: &str = "fight fight fight fight camp sleep pause level-up skill skill skill reassign craft earn pay \
    equip unequip quick give learn potential potential bandage reload discover heal";

pub fn line(game: &Chronicles, chance: &mut dyn Rng) -> String {
    let standing =
        |npc| game.roster.iter().filter(|one| one.npc == npc && one.sheet.status() == Status::Up).count();
    let recipes = &Chronicles::commands().ready_made;
    let hero = recipes.heroes.iter().filter(|hero| game.roster.named(&hero.name).is_none()).collect_vec();
    let wanted = match (game.fight(), hero.choose(chance)) {
        (Some(_), _) if standing(true) == 0 || standing(false) == 0 || chance.random_bool(0.02) => {
            "end".to_owned()
        }
        (None, Some(hero)) if standing(false) < 4 => format!("hero {}", hero.name),
        (None, None) if standing(false) == 0 => "add Recruit class=soldier count=2".to_owned(),
        (None, _) if standing(true) < 2 => format!("foe {}", recipes.foes.choose(chance).unwrap().name),
        _ => String::new(),
    };
    let verbs = if game.fight().is_some() { IN_A_FIGHT } else { AT_PEACE }.split_whitespace().collect_vec();
    let tries = std::iter::repeat_with(|| filled(game, verbs.choose(chance).unwrap(), chance)).take(50);
    std::iter::once(wanted)
        .chain(tries)
        .find(|line| Chronicles::commands().allows(game, line))
        .unwrap_or("note Ash falls.".to_owned())
}

fn filled(game: &Chronicles, name: &str, chance: &mut dyn Rng) -> String {
    let verb = Chronicles::commands().verbs.iter().find(|verb| verb.usage.name == name).unwrap();
    let mut args = Args::default();
    for slot in &verb.usage.slots {
        let seldom = name == "fight" && slot.key == "name";
        if slot.required || chance.random_bool(if seldom { 0.05 } else { 0.25 }) {
            let picks =
                verb.picks(game, &Common::default(), slot.key, &args).into_iter().map(|pick| pick.value);
            let offered = picks.chain(slot.options.iter().cloned()).collect_vec();
            let typed = if slot.style == Style::Flag {
                slot.key.to_owned()
            } else {
                chance.random_range(1..=4).to_string()
            };
            args.push(slot.key, offered.choose(chance).cloned().unwrap_or(typed));
        }
    }
    verb.usage.line(&args)
}
