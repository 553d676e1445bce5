//! Making maps, and choosing among them. Preparation is the GM's secret.

use std::sync::Arc;

use itertools::Itertools;

use super::painting::check_everyone_fits;
use crate::engine::command::param::word;
use crate::engine::command::references::{before_removing, before_renaming};
use crate::engine::map::measure::needed_footprint;
use crate::engine::map::{BattleMap, Light, Mapped, footprint, on_a_map, view};
use crate::engine::text::counted;
use crate::engine::{
    Audience, Bounded, Done, Kept, Name, Param, Pick, Play, Sought, Who, commands, only_if, refuse, tell,
};
use crate::geometry::{Ground, MAX_SIDE};

pub type Cells = Bounded<1, { MAX_SIDE as i32 }>;

commands! {
    pub fn verbs for [G: Mapped] in Map;

    PrintMap("map", "Print the map, and who stands where", print).when(on_a_map).meanwhile() {
        name: Option<Who> = word("Tell only what is round this character")
            .among(|game: &G, one| footprint(game, one.id).is_some()),
    }

    NewMap("map new", "Start a map of open floor", new) {
        width: Cells = word("In cells"),
        height: Cells = word("In cells"),
        title: Option<Name> = word("What to call it"),
    }

    ListMaps("map list", "List the campaign's maps", list).meanwhile() {}

    SwitchMap("map switch", "Go to another map", switch).when(any_map) {
        title: Sought = which("Which map"),
    }

    NoMap("map none", "Play on without a map; it is kept", |game, _, play| {
        game.maps_mut().current = None;
        play.secretly(|play| tell!(play, None, Bookkeeping, Faint, "No map is in use"));
        Ok(())
    })
    .when(on_a_map) {}

    RenameMap("map rename", "Give this map another title", rename).when(on_a_map) {
        title: Name = word("What to call it"),
    }

    ResizeMap("map resize", "Add or cut off cells at the right and the bottom", resize).when(on_a_map) {
        width: Cells = word("In cells"),
        height: Cells = word("In cells"),
    }

    RemoveMap("map remove", "Remove a map", remove).when(any_map) {
        title: Option<Sought> = which("This one, if left out"),
    }

    SetLight("map light", "Say how light it is away from lamps and fires", |game, it, play| {
        game.maps_mut().current_mut()?.light = it.light;
        tell!(play, None, Bookkeeping, Plain, "It is {light} here", light = it.light);
        Ok(())
    })
    .when(on_a_map) {
        light: Light = word("In the dark, the party sees only what is lit"),
    }
}

pub(super) fn any_map<G: Mapped>(game: &G) -> Done {
    only_if(!game.maps().all.is_empty(), "There is no map yet. Make one with `map new`, or `import` one.")
}

pub(super) fn which<G: Mapped>(help: &'static str) -> Param<G> {
    word(help)
        .title_of(Kept::Map)
        .picks(|game: &G, _| game.maps().iter().map(|map| Pick::new(&map.title, size(map))).collect())
}

fn size(map: &BattleMap) -> String {
    format!("{} by {}", map.ground.width(), map.ground.height())
}

fn print<G: Mapped>(game: &mut G, PrintMap { name }: &PrintMap, play: &mut Play<'_>) -> Done {
    let Some(view) = view::view(game, Audience::Gm) else { return on_a_map(game) };
    let lines = match name {
        Some(who) => needed_footprint(game, who).map(|_| view.surroundings(Some(who.id)))?,
        None => [view.drawn(), view.described()].concat(),
    };
    play.answer(lines.join("\n"));
    Ok(())
}

fn new<G: Mapped>(game: &mut G, NewMap { width, height, title }: &NewMap, play: &mut Play<'_>) -> Done {
    let title =
        title.clone().unwrap_or_else(|| Name::ours(format!("Map {}", game.maps().last.saturating_add(1))));
    let ground = Ground::new(width.count().into(), height.count().into())?;
    let title = game.maps_mut().add(BattleMap::new(title, ground))?;
    play.secretly(|play| {
        tell!(play, None, Bookkeeping, Plain, "New map: {title}, {width} by {height}", title, width, height)
    });
    Ok(())
}

fn list<G: Mapped>(game: &mut G, _: &ListMaps, play: &mut Play<'_>) -> Done {
    let maps = game.maps();
    let line = |(number, map): (&u32, &Arc<BattleMap>)| {
        let now = if maps.current == Some(*number) { ", in use" } else { "" };
        format!(
            "{}: {}, {}{now}",
            map.title,
            size(map),
            counted(map.stances.len(), "character", "characters")
        )
    };
    let all = maps.all.iter().map(line).join("\n");
    play.answer(if all.is_empty() { "There is no map yet." } else { &all });
    Ok(())
}

fn switch<G: Mapped>(game: &mut G, SwitchMap { title }: &SwitchMap, play: &mut Play<'_>) -> Done {
    game.maps_mut().current = Some(game.maps().find(title)?);
    let title = &game.maps().needed()?.title;
    play.secretly(|play| tell!(play, None, Bookkeeping, Plain, "The map is {title}", title));
    Ok(())
}

fn rename<G: Mapped>(game: &mut G, RenameMap { title }: &RenameMap, play: &mut Play<'_>) -> Done {
    if game.maps().titled(title).is_some_and(|number| game.maps().current != Some(number)) {
        refuse!("Another map is called {title}.");
    }
    let old = game.maps().needed()?.title.clone();
    before_renaming(Kept::Map, &old, title, game, play.common);
    game.maps_mut().current_mut()?.title = title.clone();
    play.secretly(|play| tell!(play, None, Bookkeeping, Faint, "The map {old} is now {title}", old, title));
    Ok(())
}

fn resize<G: Mapped>(game: &mut G, ResizeMap { width, height }: &ResizeMap, play: &mut Play<'_>) -> Done {
    let map = game.maps_mut().current_mut()?;
    let open = Ground::new(width.count().into(), height.count().into())?;
    if let Some(feature) = map.features.values().find(|feature| open.check(feature.cells).is_err()) {
        refuse!("That would cut off the {feature}. `feature remove` takes it away.");
    }
    map.ground =
        open.mapped(|cell, floor| if map.ground.contains(cell) { map.ground.tile(cell) } else { floor });
    for cells in [&mut map.fog.seen, &mut map.fog.revealed, &mut map.fog.covered] {
        *cells = Arc::new(cells.iter().filter(|cell| open.contains(*cell)).collect());
    }
    map.places.values_mut().for_each(|places| places.0.retain(|place| open.check(place.cells).is_ok()));
    map.places.retain(|_, places| !places.0.is_empty());
    check_everyone_fits(game, None)?;
    play.secretly(|play| {
        tell!(play, None, Bookkeeping, Faint, "The map is now {width} by {height}", width, height)
    });
    Ok(())
}

fn remove<G: Mapped>(game: &mut G, RemoveMap { title }: &RemoveMap, play: &mut Play<'_>) -> Done {
    let maps = game.maps();
    let number = match (title, maps.current) {
        (Some(typed), _) => maps.find(typed)?,
        (None, Some(current)) => current,
        (None, None) => refuse!("No map is in use, so say which to remove."),
    };
    if let Some(map) = maps.all.get(&number) {
        before_removing(Kept::Map, &map.title, game, play.common);
    }
    let maps = game.maps_mut();
    maps.current = maps.current.filter(|current| *current != number);
    let title =
        Arc::make_mut(&mut maps.all).remove(&number).map(|map| map.title.to_string()).unwrap_or_default();
    if maps.all.is_empty() {
        maps.parked.clear();
    }
    play.secretly(|play| tell!(play, None, Bookkeeping, Plain, "The map {title} is removed", title));
    Ok(())
}
