//! Traps, fires, lights and notes.

use itertools::Itertools;

use crate::dice::Dice;
use crate::engine::command::param::{option, word};
use crate::engine::map::fog::is_watched;
use crate::engine::map::{Feature, FeatureKind, Mapped, Span, on_a_map};
use crate::engine::{Bounded, Done, Param, Pick, Play, Prose, commands, refuse, tell};
use crate::geometry::Rectangle;

pub const MOST_FEATURES: usize = 2000;

commands! {
    pub fn verbs for [G: Mapped] in Map;

    AddFeature("feature add", "Set a trap, a fire, a light or a note on the map", add).when(on_a_map) {
        kind: FeatureKind = word("What it is"),
        cells: Rectangle = word("Such as C4 or B2:D5"),
        hidden: Option<bool> = option("Traps and notes are, unless you say no").first(),
        damage: Option<Dice> = option("Of a trap or a fire").first(),
        rating: Option<Bounded<0, 99>> = option("How hard its harm is to resist"),
        radius: Option<Span> = option("Of a light, in the game's unit").first(),
        rounds: Option<Bounded<0, 999>> = option("How long a fire burns"),
        text: Option<Prose> = text("What it is called, or what a note says"),
    }

    RemoveFeature("feature remove", "Take features off the map", remove).when(on_a_map) {
        cells: Rectangle = place(),
        kind: Option<FeatureKind> = only(),
    }

    RevealFeature("feature reveal", "Show features to the players", |game, it, play| {
        set_hidden(game, it.cells, it.kind, false, play)
    })
    .when(on_a_map) {
        cells: Rectangle = place(),
        kind: Option<FeatureKind> = only(),
    }

    HideFeature("feature hide", "Hide features from the players", |game, it, play| {
        set_hidden(game, it.cells, it.kind, true, play)
    })
    .when(on_a_map) {
        cells: Rectangle = place(),
        kind: Option<FeatureKind> = only(),
    }
}

fn place<G: Mapped>() -> Param<G> {
    word("All that touch this cell or rectangle").open().picks(|game: &G, _| {
        let features = game.maps().current().into_iter().flat_map(|map| map.features.values());
        features.map(|it| Pick::new(it.cells, format!("{} {}", it.kind, it.text))).collect()
    })
}

fn only<G>() -> Param<G> {
    option("Only those of this kind")
}

fn add<G: Mapped>(game: &mut G, typed: &AddFeature, play: &mut Play<'_>) -> Done {
    let AddFeature { kind, cells, hidden, damage, rating, radius, rounds, text } = typed.clone();
    let hidden = hidden.unwrap_or(kind.is_usually_hidden());
    let feature = Feature {
        kind,
        cells,
        text: text.unwrap_or_default(),
        hidden,
        damage,
        rating,
        radius,
        rounds,
        owner: None,
    };
    let map = game.maps_mut().current_mut()?;
    map.ground.check(cells)?;
    if map.features.len() >= MOST_FEATURES {
        refuse!("A map holds at most {MOST_FEATURES} features.");
    }
    map.features.push(feature.clone());
    let note = if hidden { ", hidden" } else { "" };
    play.secretly(|play| tell!(play, None, Bookkeeping, Faint, "On the map: {feature}{note}", feature, note));
    Ok(())
}

/// Changes or removes those that touch some cells, and gives them as they were.
fn change<G: Mapped>(
    game: &mut G,
    cells: Rectangle,
    test: impl Fn(&Feature) -> bool,
    change: impl Fn(Feature) -> Option<Feature>,
) -> Done<Vec<Feature>> {
    let map = game.maps_mut().current_mut()?;
    map.ground.check(cells)?;
    let touches = |other: Rectangle| {
        let (first, last) = (other.first(), other.last());
        first.x <= cells.last().x
            && last.x >= cells.first().x
            && first.y <= cells.last().y
            && last.y >= cells.first().y
    };
    let found =
        map.features.iter().filter(|(_, it)| touches(it.cells) && test(it)).map(|(at, it)| (*at, it.clone()));
    let found = found.collect_vec();
    for (at, feature) in &found {
        map.features.remove(at);
        change(feature.clone()).into_iter().for_each(|changed| map.features.insert(*at, changed));
    }
    Ok(found.into_iter().map(|(_, feature)| feature).collect())
}

fn remove<G: Mapped>(
    game: &mut G,
    &RemoveFeature { cells, kind }: &RemoveFeature,
    play: &mut Play<'_>,
) -> Done {
    let gone = change(game, cells, |it| kind.is_none_or(|kind| it.kind == kind), |_| None)?;
    if gone.is_empty() {
        if let Some(zone) = game.zones(None).iter().find(|zone| zone.touches(cells)) {
            refuse!("The {zone} is someone's effect, which `dismiss` ends.");
        }
        refuse!("There is no {} at {cells}.", kind.map_or("feature".to_owned(), |kind| kind.to_string()));
    }
    for feature in gone {
        play.secretly(|play| tell!(play, None, Bookkeeping, Faint, "Off the map: {feature}", feature));
    }
    Ok(())
}

fn set_hidden<G: Mapped>(
    game: &mut G,
    cells: Rectangle,
    kind: Option<FeatureKind>,
    hidden: bool,
    play: &mut Play<'_>,
) -> Done {
    let test = |it: &Feature| it.hidden != hidden && kind.is_none_or(|kind| it.kind == kind);
    let changed = change(game, cells, test, |it| Some(Feature { hidden, ..it }))?;
    let mut changed = changed.iter().map(|it| (it.to_string(), it.cells)).collect_vec();
    if kind.is_none_or(|kind| kind == FeatureKind::Trap) {
        let zones = game.hide_zones(cells, hidden)?;
        changed.extend(zones.iter().filter_map(|zone| Some((zone.to_string(), zone.bounds()?))));
    }
    if changed.is_empty() {
        refuse!("Nothing of the kind at {cells} is {}.", if hidden { "in view" } else { "hidden" });
    }
    for (feature, place) in changed {
        let is_seen = !hidden && is_watched(game, place.first(), play);
        let now = if hidden { "Hidden" } else { "Found" };
        play.secretly_if(!is_seen, |play| {
            tell!(play, None, Result, Accent, "{now}: {feature}", now, feature)
        });
    }
    Ok(())
}
