//! A reckless party, for tests.

use itertools::Itertools;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::moon::Moon;
use super::scrapper::{Physical, Points};
use super::tables::TABLES;
use super::{Embers, picks};
use crate::engine::command::quoted;
use crate::engine::{Args, Pick};

pub fn line(game: &Embers, chance: &mut dyn Rng) -> String {
    let altered =
        game.roster.iter().filter(|one| game.can_use_luck(one) || game.can_collect(one)).choose(chance);
    if let Some(one) = altered.filter(|_| chance.random_bool(0.3)) {
        let mut args = Args::default();
        args.push("name", one.name.as_str());
        return match picks::better_outcomes(game, &args).choose(chance) {
            Some(outcome) if game.can_use_luck(one) => {
                format!("luck {} {}", quoted(&one.name), outcome.value)
            }
            _ => format!("collect {}", quoted(&one.name)),
        };
    }
    if let Some(one) = game.waiting().find(|one| one.sheet.owed.get() > 0) {
        let stat = one.sheet.safe_stats().choose(chance).unwrap_or(Physical::Stamina);
        return format!("hurt {} {stat}", quoted(&one.name));
    }
    let Some(one) = game.waiting().choose(chance).filter(|_| game.waiting().count() > 1) else {
        let unused = ["Marrow", "Wick"].into_iter().find(|hero| game.roster.find(hero).is_err());
        return unused
            .map_or("add Scrapper count=1 stamina=3 melee=2".to_owned(), |hero| format!("hero {hero}"));
    };

    let (name, sheet) = (quoted(&one.name), &one.sheet);
    let mut args = Args::default();
    args.push("name", one.name.as_str());
    let foe = game.threats().choose(chance).map(|foe| quoted(&foe.name));
    let (tier, dc) = (chance.random_range(1..=3), chance.random_range(1..=10));
    let mut any = |list: fn(&Embers, &Args) -> Vec<Pick>| {
        list(game, &args).choose(chance).map(|pick| quoted(&pick.value))
    };
    let affordable = TABLES.ratings.iter().find(|rating| {
        let new = sheet.full(&rating.name) + 1;
        new <= Points::MAX.get() && game.rate(rating) * new <= sheet.xp.get()
    });
    let usable = sheet.pack.iter().find(|(_, supply, _)| supply.mends.is_none() || !sheet.wounds.is_empty());
    let lines = [
        any(picks::pools).map(|pool| format!("check {name} {pool} vs {dc}")),
        any(picks::skills).map(|skill| format!("check {name} wits {skill}")),
        any(picks::things).map(|thing| format!("scrap {name} {thing}")),
        any(picks::tools).map(|tool| format!("equip {name} {tool}")),
        any(picks::buildable).map(|rating| format!("build {name} {rating}")),
        affordable.map(|rating| format!("buy {name} {}", rating.name)),
        usable.map(|(item, ..)| format!("use {name} {}", quoted(item))),
        (!sheet.wounds.is_empty()).then(|| format!("heal {name} 1")),
        (game.moon == Moon::Up && foe.is_none()).then(|| "prowl".to_owned()),
        Some(format!("damage {name} 1")),
        Some(format!("area {tier}")),
    ];
    let always = ["moon", "rest sheltered", "award 3", "session start"].map(str::to_owned);
    let attacks = foe.iter().flat_map(|foe| std::iter::repeat_n(format!("attack {foe} by={name}"), 12));
    lines.into_iter().flatten().chain(always).chain(attacks).collect_vec().choose(chance).unwrap().clone()
}
