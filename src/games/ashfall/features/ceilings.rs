//! No mixture of the book's features takes a roll past its ceiling. The mixtures ignore prices and
//! prerequisites, so every legal build is among those that could be drawn.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use super::every_entry::{person, playing};
use crate::engine::{Game, Name, Obeys};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Save};
use crate::games::ashfall::bonus::Source;
use crate::games::ashfall::book::coverage::Part;
use crate::games::ashfall::book::effect::{Effect, Feature, Stat};
use crate::games::ashfall::features::Scene;

const SEEDS: u64 = 24;
const FEATURES: usize = 40;

#[test]
fn no_features_pass_the_ceiling_and_why_names_each() {
    let adds = |(_, _, feature): &(_, Name, Feature)| {
        feature.effects().iter().any(|it| matches!(it, Effect::Bonus(Stat::Scope(_), _) | Effect::Expert(_)))
    };
    let parts = [Part::Trees, Part::Talents, Part::Origins, Part::Gear];
    let entries: Vec<_> = parts.into_iter().flat_map(Part::entries).filter(adds).collect();
    let (mut capped, mut named) = (0, 0);
    for seed in 0..SEEDS {
        let mut chance = ChaCha8Rng::seed_from_u64(seed);
        let (level, mut game) = (chance.random_range(1..=30), Ashfall::default());
        let ceiling = if level > 20 { 22 } else { 18 };
        let scores = "might=20 agility=20 endurance=20 intellect=20 wisdom=20 presence=20";
        let line = format!("add Hero level={level} {scores} skills=athletics,stealth,persuasion,perception");
        playing(|play| game.obey_line(&line, play)).unwrap();
        let id = person(&game, "Hero").id;
        let sheet = game.roster.sheet_mut(id).unwrap();
        let drawn = (0..FEATURES).filter_map(|_| entries.choose(&mut chance));
        sheet.features.extend(drawn.map(|(_, name, feature)| (name.clone(), feature.clone())));
        playing(|play| game.settle(play)).unwrap();

        let hero = person(&game, "Hero");
        let checks = Ability::all().map(|it| hero.check(it, false));
        let saves = Save::VARIANTS.iter().map(|it| hero.save(*it));
        for mut roll in checks.chain(saves).chain([hero.initiative(), hero.attack_roll(&hero.arms())]) {
            roll.add_gear(3);
            roll.bonus.add(Source::Situation, 4);
            let (total, why) = (roll.bonus.total(), roll.bonus.sum().to_string());
            assert!(total <= ceiling, "seed {seed}, level {level}: {why}");
            capped += usize::from(why.contains(&format!("over the +{ceiling} ceiling")));
            let flat = hero.bonuses(&roll.stats, Scene::default());
            let sure = flat.iter().filter(|(held, amount)| {
                let is_unconditional = held.feature.effects().iter().any(|it| std::ptr::eq(it, held.effect));
                is_unconditional && amount.flat != 0 && !amount.has_dice()
            });
            for (held, _) in sure {
                assert!(why.contains(held.name.as_str()), "seed {seed}: {why} leaves out {}", held.name);
                named += 1;
            }
        }
    }
    assert!(capped > 20 && named > 100, "only {capped} rolls met a ceiling, with {named} sources");
}
