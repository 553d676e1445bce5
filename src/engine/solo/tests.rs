//! Every game's content, checked and tried.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use strum::VariantArray;

use super::content::{Effect, flattened};
use super::describing::filled;
use super::effects::carry_out_one;
use super::route::lay_out;
use super::*;
use crate::dice::Seed;
use crate::engine::bots::ForecastDice;
use crate::engine::{Game, Name, Obeys};
use crate::games::{GameId, WithGame};

/// Runs a generic function for each game, and fails with all the faults that it lists.
macro_rules! for_each_game {
    ($faults:ident) => {{
        struct Each;
        impl WithGame for Each {
            type Output = Vec<String>;

            fn with<G: Game>(self) -> Vec<String> {
                $faults::<G>()
            }
        }
        let all = GameId::VARIANTS
            .iter()
            .flat_map(|game| game.dispatch(Each).into_iter().map(move |it| format!("{game}: {it}")));
        let all = all.unique().collect_vec();
        assert!(all.is_empty(), "{}", all.join("\n"));
    }};
}

fn everything<G: Game>() -> Vec<(String, &'static Effect<G::Effect>)> {
    let content = G::content();
    let places = content
        .places
        .iter()
        .flat_map(|place| place.choices.iter().map(|it| (place.title.to_string(), &it.does)));
    let premises = content.premises.iter().map(|it| (it.title.to_string(), &it.does));
    let finds = content
        .finds
        .iter()
        .flat_map(|it| [&it.does, &it.before, &it.after].map(|list| (it.name.to_string(), list)));
    let lists = places.chain(premises).chain(finds).chain([("after each".to_owned(), &content.after_each)]);
    lists
        .flat_map(|(owner, list)| {
            let mut all = Vec::new();
            flattened(list, &mut all);
            all.into_iter().map(move |effect| (owner.clone(), effect))
        })
        .collect()
}

#[test]
fn whatever_the_content_names_is_there() {
    fn faults<G: Game>() -> Vec<String> {
        let (content, all) = (G::content(), everything::<G>());
        let is_stock = |name: &Name| content.stocks.iter().any(|it| it.name == *name);
        let is_held = |name: &Name| {
            content.find(name).is_some()
                || all.iter().any(|(_, it)| matches!(it, Effect::Mark(mark) if mark == name))
        };
        let is_known = |need: &Need| match need {
            Need::Has(name) | Need::Lacks(name) => is_held(name),
            Need::AtLeast(stock, _) | Need::Below(stock, _) => is_stock(stock),
            Need::On(_) => true,
        };
        let is_sound = |effect: &Effect<G::Effect>| match effect {
            Effect::Stock(name, _) | Effect::Pay(name, _) => is_stock(name),
            Effect::Gain(name) => content.find(name).is_some(),
            Effect::Lose(name) => is_held(name),
            Effect::Draw(pile, _) => content.finds.iter().any(|it| it.pile == *pile),
            Effect::Then(title) => content.place(title).is_some(),
            Effect::If { need, .. } => is_known(need),
            _ => true,
        };
        let mut faults = all
            .iter()
            .filter(|(_, it)| !is_sound(it))
            .map(|(owner, _)| format!("{owner} names nothing"))
            .collect_vec();
        for place in &content.places {
            let is_reached = place.kind != Kind::Sequel
                || all.iter().any(|(_, it)| matches!(it, Effect::Then(title) if *title == place.title));
            let has_its_premise = place.premise.iter().all(|title| content.premise(title).is_some());
            let is_sound =
                is_reached && has_its_premise && place.choices.iter().flat_map(|it| &it.needs).all(is_known);
            faults.extend(
                (!is_sound || place.choices.is_empty()).then(|| format!("{} cannot be played", place.title)),
            );
        }
        let titles = content
            .places
            .iter()
            .map(|it| &it.title)
            .duplicates()
            .chain(content.finds.iter().map(|it| &it.name).duplicates());
        faults.into_iter().chain(titles.map(|title| format!("{title} is there twice"))).collect()
    }
    for_each_game!(faults);
}

#[test]
fn every_effect_can_be_carried_out_and_every_name_filled_in() {
    fn faults<G: Game>() -> Vec<String> {
        let (mut game, mut common, mut dice) =
            (G::default(), Common::default(), ForecastDice::new(Seed(0), 0));
        for line in ["solo seed=1", "go 1"] {
            game.obey_line(line, &mut Play::new(&mut common, &mut dice)).unwrap();
        }
        let (run, content) = (common.run.clone().unwrap(), G::content());
        let mut texts: Vec<&String> = content.places.iter().flat_map(|it| [&it.text, &it.hint]).collect();
        texts.extend(content.places.iter().flat_map(|it| &it.choices).map(|it| &it.label));
        texts.extend(content.premises.iter().flat_map(|it| [&it.opening, &it.won, &it.lost]));
        texts.extend(
            content.stages.iter().flat_map(|it| &it.texts).chain(content.finds.iter().map(|it| &it.kept)),
        );
        let mut faults = Vec::new();
        for (owner, effect) in everything::<G>() {
            match effect {
                Effect::Say(text) | Effect::Remember(text) | Effect::Win(text) | Effect::Fail(text) => {
                    texts.push(text)
                }
                Effect::Own(own) if game.bars(own, &run).is_some() => {}
                Effect::Own(_)
                | Effect::Each(..)
                | Effect::One(..)
                | Effect::Test { .. }
                | Effect::Challenge { .. } => {
                    let done = carry_out_one(
                        &mut game.clone(),
                        effect,
                        &mut Play::new(&mut common.clone(), &mut dice),
                    );
                    faults.extend(done.err().map(|why| format!("{owner}: {why}")));
                }
                _ => {}
            }
        }
        faults.extend(
            texts.into_iter().map(|text| filled(&game, &run, text)).filter(|text| text.contains(['{', '}'])),
        );
        faults
    }
    for_each_game!(faults);
}

#[test]
fn every_route_is_whole_and_ten_of_them_differ() {
    fn faults<G: Game>() -> Vec<String> {
        let (content, mut faults, mut met) = (G::content(), Vec::new(), HashSet::new());
        let wanted = content.stages.iter().flat_map(|stage| &stage.rows).map(Vec::len).collect_vec();
        for (seed, premise) in (0..10).zip(content.premises.iter().cycle()) {
            let rows =
                lay_out(content, &premise.title, Terms { difficulty: Difficulty::Normal, seed: seed.into() });
            faults.extend(
                (rows.iter().map(|row| row.stops.len()).collect_vec() != wanted)
                    .then(|| format!("{} lacks a place", premise.title)),
            );
            for (row, next) in rows.iter().tuple_windows() {
                let links = row.stops.iter().flat_map(|stop| &stop.next).map(|at| *at as usize).collect_vec();
                let reaches_all =
                    links.iter().copied().collect::<BTreeSet<_>>() == (0..next.stops.len()).collect();
                let is_sound =
                    reaches_all && links.is_sorted() && row.stops.iter().all(|stop| !stop.next.is_empty());
                faults.extend((!is_sound).then(|| {
                    format!("seed {seed} has a dead end, a crossing or a stop that nothing leads to")
                }));
            }
            faults.extend(
                rows.last()
                    .filter(|row| row.stops.iter().any(|stop| stop.kind != Kind::Finale))
                    .map(|_| "no finale".to_owned()),
            );
            met.extend(rows.into_iter().flat_map(|row| row.stops).map(|stop| stop.place));
        }
        faults.extend((met.len() < 40).then(|| format!("ten routes hold only {} places", met.len())));
        faults
    }
    for_each_game!(faults);
}
