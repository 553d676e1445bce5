//! Generated maps, and starting places.

use std::cmp::Reverse;

use itertools::Itertools;

use super::maps::{Cells, any_map, which};
use crate::dice::Seed;
use crate::engine::command::references::brings_anyone_in;
use crate::engine::map::places::{as_they_stand, take_places};
use crate::engine::map::{BattleMap, Mapped, on_a_map};
use crate::engine::prepared::Scene;
use crate::engine::text::{all_of, capital};
use crate::engine::value::one_of;
use crate::engine::verbs::scenes::{self, which_scene};
use crate::engine::{Done, Draft, Name, Play, Prose, Sought, Value, commands, refuse, tell};
use crate::geometry::{Cell, HalfCells, Landscape, Metric, Mover};

/// It fits the map pane of a large terminal.
const USUAL_SIZE: (u64, u64) = (40, 24);
/// The walk from the party's starting place to the foes'. A house value.
const FOES_AHEAD: HalfCells = HalfCells::cells(16);
/// A drawn seed is short enough to note down.
const SEEDS: usize = 9999;

commands! {
    pub fn verbs for [G: Mapped] in Map;

    GenerateMap("map generate", "Make up a ruin, a cave or a wilderness", generate) {
        kind: Landscape = word("Every part of it can be walked to"),
        width: Option<Cells> = word("In cells; 40 if left out"),
        height: Option<Cells> = word("In cells; 24 if left out"),
        seed: Option<Seed> = option("The same seed and size give the same map"),
        title: Option<Name> = option("What to call it"),
    }

    StartMap("map start", "Set everyone down at a map's starting places", start).when(any_map) {
        title: Option<Sought> = which("This one, if left out"),
    }

    MarkMap("map mark", "Keep where everyone stands as the starting places", mark).when(on_a_map) {
        scene: Option<Name> = which_scene("A scene that is to start this way, if any").open(),
    }
}

impl Value for Landscape {
    fn read(word: &str) -> Result<Self, String> {
        one_of(word, &Self::ALL)
    }

    fn show(&self) -> String {
        self.name().to_owned()
    }

    fn options() -> Vec<String> {
        Self::ALL.iter().map(Self::show).collect()
    }
}

fn generate<G: Mapped>(game: &mut G, typed: &GenerateMap, play: &mut Play<'_>) -> Done {
    let GenerateMap { kind, width, height, seed, title } = typed.clone();
    let width = width.map_or(USUAL_SIZE.0, |cells| cells.count().into());
    let height = height.map_or(USUAL_SIZE.1, |cells| cells.count().into());
    let seed = match seed {
        Some(Seed(seed)) => seed,
        None => {
            play.secretly(|play| play.draw("the map's seed", &(1..).take(SEEDS).collect_vec()).copied())?
        }
    };
    let title = title.unwrap_or_else(|| Name::ours(capital(kind.name())));
    let mut map = BattleMap::new(title, kind.generate(width, height, seed)?);
    let open = map.ground.bounds().cells().filter(|&cell| map.ground.terrain(cell).cost() == Some(1));
    // At the west side, which is where a cave opens.
    let entrance = open.min_by_key(|cell| (cell.x, cell.y.abs_diff(map.ground.height() / 2)));
    let entrance = entrance.unwrap_or(Cell::new(0, 0));
    let ahead = Mover::new(&map.ground, Metric::Straight, entrance).flood(FOES_AHEAD);
    let farthest =
        ahead.iter().map(|(cell, _)| cell).max_by_key(|cell| (cell.x, Reverse(cell.y.abs_diff(entrance.y))));
    map.start_party_at(entrance);
    map.start_foes_at(farthest.unwrap_or(entrance));
    let title = game.maps_mut().add(map)?;
    play.secretly(|play| {
        tell!(
            play,
            None,
            Bookkeeping,
            Plain,
            "New map: {title}, {width} by {height}, from seed {seed}",
            title,
            width = width.to_string(),
            height = height.to_string(),
            seed = seed.to_string()
        );
    });
    Ok(())
}

fn start<G: Mapped>(game: &mut G, StartMap { title }: &StartMap, play: &mut Play<'_>) -> Done {
    let maps = game.maps_mut();
    maps.current = Some(match (title, maps.current, maps.all.keys().exactly_one()) {
        (Some(typed), ..) => maps.find(typed)?,
        (None, Some(number), _) | (None, None, Ok(&number)) => number,
        (None, None, Err(_)) => refuse!("No map is in use, so say which to start."),
    });
    let map = game.maps().needed()?;
    let name = map.title.clone();
    if map.places.is_empty() && title.is_none() {
        refuse!("{name} has no starting places. `put` people down, and `map mark` keeps them.");
    }
    let everyone = take_places(game)?;
    play.secretly(|play| match everyone.len() {
        0 => tell!(play, None, Bookkeeping, Plain, "The map is {name}", name),
        count => tell!(
            play,
            None,
            Bookkeeping,
            Plain,
            "The map is {name}, with {count} in place",
            name,
            count = count.to_string()
        ),
    });
    Ok(())
}

fn mark<G: Mapped>(game: &mut G, MarkMap { scene }: &MarkMap, play: &mut Play<'_>) -> Done {
    let places = as_they_stand(game, game.maps().needed()?);
    if places.is_empty() {
        refuse!("Nobody is on the map. `put` sets them down.");
    }
    let listed = all_of(places.iter().map(|(name, cells)| format!("{name} at {cells}")));
    game.maps_mut().current_mut()?.places = places;
    play.secretly(|play| tell!(play, None, Bookkeeping, Faint, "Starting places: {listed}", listed));
    let Some(scene) = scene else { return Ok(()) };
    let start = StartMap { title: Some(Sought::new(&game.maps().needed()?.title)) };
    let line = Prose::from(G::commands().line(&Draft::of(&start)).as_str());
    scenes::change(scene, play, |scene| scene.lines = starting_with::<G>(line, scene).into_iter().collect())
}

/// The scene's lines with this as their only `map start`. It comes after the lines that bring people
/// in, and before the rest, such as `fight`.
fn starting_with<G: Mapped>(start: Prose, scene: &Scene) -> Vec<Prose> {
    let is_a_start =
        |line: &Prose| G::commands().parse(line.as_str()).is_ok_and(|draft| draft.is::<StartMap>());
    let mut lines = scene.lines.values().filter(|line| !is_a_start(line)).cloned().collect_vec();
    let after_arrivals =
        || lines.iter().rposition(|line| brings_anyone_in::<G>(line.as_str())).map_or(0, |last| last + 1);
    let at = scene.lines.values().position(is_a_start).unwrap_or_else(after_arrivals);
    lines.insert(at, start);
    lines
}
