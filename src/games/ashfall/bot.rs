//! A careless table, for tests: it thinks of lines at random until the rules allow one.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};
use strum::VariantArray;

use super::attributes::{Ability, Save, Skill};
use super::{Ashfall, conditions};
use crate::engine::command::quoted;
use crate::engine::fight::{self, Fighting};
use crate::engine::{Carrying, Game, Value};

pub fn line(game: &Ashfall, chance: &mut dyn Rng) -> String {
    let is_allowed = |line: &String| Ashfall::commands().allows(game, line);
    (0..50).map(|_| whim(game, chance)).find(is_allowed).unwrap_or_else(|| "note The ash settles.".to_owned())
}

fn any(all: impl IntoIterator<Item = impl ToString>, chance: &mut dyn Rng) -> String {
    all.into_iter().choose(chance).map(quoted).unwrap_or_default()
}

fn whim(game: &Ashfall, chance: &mut dyn Rng) -> String {
    let recipes = &Ashfall::commands().ready_made;
    if game.living_party().len() < 2 {
        return match chance.random_bool(0.7) {
            true => format!("hero {}", any(recipes.heroes.iter().map(|hero| &hero.name), chance)),
            false => format!("add Drifter count=1 scores=dice level={}", chance.random_range(1..=30)),
        };
    }
    let [name, other] = [(); 2].map(|()| any(game.roster.iter().map(|one| &one.name), chance));
    let (ability, skill) = (any(Ability::all().map(|one| one.show()), chance), any(Skill::VARIANTS, chance));
    let item = any(game.catalogue().map(|(name, _)| name), chance);
    let project = any(game.projects.keys(), chance);
    let power = any(fight::due_to_act(game).iter().flat_map(|one| one.sheet.powers.keys()), chance);
    let edge = ["", "", "advantage", "disadvantage", "bonus=9", "penalty=2"].choose(chance).unwrap();
    let n = chance.random_range(1..=20);
    let lines = match game.fight() {
        Some(_) if game.threat() == 0 || chance.random_bool(0.02) => vec!["end".to_owned()],
        Some(_) if chance.random_bool(0.5) => vec![format!("attack {name} {edge}"), "next".to_owned()],
        Some(_) => vec![
            format!("attack {name} power flanking cover=half"),
            format!("attack {name} by={other}"),
            format!("cast {power} at {name}"),
            format!("do {}", any(["aim", "stand", "step", "sprint", "ready", "extinguish"], chance)),
            format!("move {}", n * 5),
            format!("react {name}"),
            format!("stim {name}"),
            format!("treat {name}"),
            format!("bleed {name}"),
            format!("temp-hp {name} {n}"),
            format!("damage {name} {n} type=fire"),
            format!(
                "condition {name} {} rounds=2",
                any(conditions::picks().iter().map(|one| &one.value), chance)
            ),
            "spend 1".to_owned(),
        ],
        None if game.threat() > 0 => vec!["fight".to_owned(), "fight surprised=foes".to_owned()],
        None => vec![
            format!("foe {}", any(recipes.foes.iter().take(5).map(|foe| &foe.name), chance)),
            format!("check {name} {ability} {edge} vs {}", n * 2),
            format!("save {name} {} {edge} vs {n}", any(Save::VARIANTS, chance)),
            format!("contest {name} {ability} {other} {skill}"),
            format!("group {ability} {edge} vs {n}"),
            format!("death-save {name}"),
            format!("treat {name} by={other}"),
            format!("pass {n} hours"),
            format!("rest {}", any(["short", "long"], chance)),
            format!("downtime {n}"),
            format!("exhaust {name}"),
            format!("xp {}", n * 50),
            format!("improve {name} {ability}"),
            format!("learn {name} Knack{n} tier=1 tree=Tree{} bonus=2 to={ability}", n % 4),
            format!("boon {name} equipment"),
            format!("credits {name} {}", n * 30),
            format!("buy {name} {item}"),
            format!("equip {name} {item}"),
            format!("project {name} train {skill} days={n}"),
            format!("project {name} craft {item} cost=0"),
            format!("project {name} build workshop days={n}"),
            format!("work {name} {project}"),
            format!("finish {project}"),
        ],
    };
    lines.choose(chance).unwrap().clone()
}
