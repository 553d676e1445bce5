//! The map in sentences that read well aloud.

use itertools::Itertools;

use super::walking::noun;
use super::{Feature, FeatureKind, Light, MapView, Token, Zone, ZoneKind};
use crate::engine::fight::Status;
use crate::engine::text::{all_of, capital, sentence};
use crate::engine::{Id, Ordered};
use crate::geometry::{
    Barrier, Cell, CellSet, Compass, CoverGrade, DoorState, Footprint, HalfCells, Rectangle, Terrain,
};

/// Longer lists are cut, and the rest counted.
const MOST_TOLD: usize = 8;
/// Doors and features further off are no part of someone's surroundings.
const NEARBY: HalfCells = HalfCells::cells(12);

impl MapView {
    /// The whole map: its ground, its features, and where everyone is.
    pub fn described(&self) -> Vec<String> {
        let ground = &self.ground;
        let mut lines = vec![self.heading()];
        let filled = ground.bounds().cells().into_group_map_by(|cell| ground.terrain(*cell));
        let commonest = Terrain::all().max_by_key(|terrain| filled.get(terrain).map_or(0, Vec::len));
        // The rock round a dungeon needs no telling.
        let usual = commonest.filter(|terrain| *terrain == Terrain::Wall).unwrap_or_default();
        for terrain in Terrain::all().filter(|terrain| *terrain != usual) {
            let cells = filled.get(&terrain).into_iter().flatten().copied();
            lines.extend(listed(&capital(ground_noun(terrain)), spans(cells)));
        }
        let edges = ground.barriers().into_group_map_by(|(_, barrier)| *barrier);
        for barrier in Barrier::all() {
            let runs = [Compass::North, Compass::West].into_iter().flat_map(|side| {
                let along = edges.get(&barrier).into_iter().flatten().filter(|(edge, _)| edge.side() == side);
                let cells: CellSet = along.map(|(edge, _)| edge.cell()).collect();
                let runs = cells.rectangles_by(|cell| if side == Compass::North { cell.y } else { cell.x });
                runs.into_iter().map(move |run| format!("{side} of {}", span(run)))
            });
            lines.extend(listed(&capital(barrier.name().replace('-', " ")), runs.collect()));
        }
        let raised = ground.bounds().cells().filter(|cell| ground.level(*cell) != 0);
        for (level, cells) in raised.into_group_map_by(|cell| ground.level(*cell)).into_iter().ordered() {
            lines.extend(listed(&self.height(level), spans(cells)));
        }
        let features = self.features.iter().map(|it| format!("{} at {}", feature_noun(it), span(it.cells)));
        lines.extend(features.map(sentence));
        let zones = self.zones.iter().filter_map(|zone| {
            let bounds = zone.bounds()?;
            let link = if zone.cells.len() == bounds.cells().count() { "at" } else { "within" };
            Some(format!("{} {link} {}", zone_noun(zone), span(bounds)))
        });
        lines.extend(zones.map(sentence));
        lines.extend(self.tokens.iter().map(|token| self.whereabouts(token)));
        lines.extend(self.off_the_map());
        lines
    }

    fn off_the_map(&self) -> Option<String> {
        listed("Not on the map", self.absent.iter().map(ToString::to_string).collect())
    }

    /// Where one character is, and what is round them, the nearest first. For someone who is not on
    /// the map, where everyone else is.
    pub fn surroundings(&self, id: Option<Id>) -> Vec<String> {
        let mut lines = vec![self.heading()];
        let Some(own) = self.tokens.iter().find(|token| Some(token.id) == id) else {
            lines.extend(self.tokens.iter().map(|token| self.whereabouts(token)));
            return lines;
        };
        lines.push(self.whereabouts(own));
        let here = own.footprint;
        let is_barred = |side: &Compass| {
            let (dx, dy) = side.offset();
            !here.at.offset(dx, dy).is_some_and(|next| self.ground.can_shift(here, here.moved_to(next)))
        };
        let barred = Compass::CARDINAL.into_iter().filter(is_barred).collect_vec();
        lines.extend((!barred.is_empty()).then(|| format!("The way is barred to the {}.", all_of(barred))));

        let others = self.tokens.iter().filter(|other| other.id != own.id && other.status != Status::Dead);
        let others = others.ordered_by(|other| self.metric.distance(here, other.footprint)).collect_vec();
        for other in others.iter().take(MOST_TOLD) {
            let cover = match self.ground.cover(here, other.footprint) {
                CoverGrade::None => None,
                CoverGrade::Total => Some("out of sight".to_owned()),
                grade => Some(format!("in {grade} cover")),
            };
            let side = if other.side == own.side { "an ally" } else { "an enemy" };
            let place = format!("{}, {side}, is {}", other.name, self.way(here, other.footprint));
            lines.push([place].into_iter().chain(cover).chain(self.remarks(other)).join(", ") + ".");
        }
        let further = others.len().saturating_sub(MOST_TOLD);
        lines.extend((further > 0).then(|| format!("Further off: {further} more.")));

        let things = self.doors_round(here).into_iter().chain(self.features.iter().map(|feature| {
            let (first, last) = (feature.cells.first(), feature.cells.last());
            let nearest = Cell::new(here.at.x.clamp(first.x, last.x), here.at.y.clamp(first.y, last.y));
            (feature_noun(feature), nearest)
        }));
        let in_view = self.ground.field_of_view(here, self.metric, NEARBY);
        let zones = self.zones.iter().filter(|zone| !zone.cells.meets(here)).filter_map(|zone| {
            let seen = zone.cells.intersection(&in_view);
            let steps = |cell: &Cell| {
                let (across, down) = here.gap((*cell).into());
                (across.max(down), across + down)
            };
            Some((zone_noun(zone), seen.iter().min_by_key(steps)?))
        });
        let things = things.chain(zones).filter(|(_, cell)| in_view.contains(*cell));
        let things = things.ordered_by(|(_, cell)| self.metric.distance(here, *cell)).take(MOST_TOLD);
        lines.extend(
            things.map(|(what, cell)| sentence(format!("{what} is {}", self.way(here, cell.into())))),
        );
        lines.extend(self.off_the_map());
        lines
    }

    fn heading(&self) -> String {
        let title = self.title.as_ref().map_or("The map", |title| title.as_str());
        let (width, height) = (self.ground.width(), self.ground.height());
        let light =
            if self.light == Light::Bright { String::new() } else { format!(" It is {}.", self.light) };
        format!("{title}: {width} by {height} cells of {}.{light}", self.scale.aloud(HalfCells::cells(1)))
    }

    fn whereabouts(&self, token: &Token) -> String {
        let place = format!("{} is at {}", token.name, token.footprint.at);
        format!("{}.", [place].into_iter().chain(self.remarks(token)).join(", "))
    }

    fn remarks(&self, token: &Token) -> impl Iterator<Item = String> {
        let Footprint { at, size } = token.footprint;
        let (terrain, level) = (self.ground.terrain(at), self.ground.level(token.footprint));
        let zones = self.zones.iter().filter(|zone| zone.cells.meets(token.footprint));
        let zones = zones.map(|zone| zone_noun(zone).trim_end_matches(',').to_owned()).collect_vec();
        let underfoot = match terrain {
            Terrain::Floor => None,
            Terrain::Door(_) => Some("in a doorway".to_owned()),
            Terrain::Pit => Some("in a pit".to_owned()),
            Terrain::Water | Terrain::DeepWater => Some(format!("in {}", ground_noun(terrain))),
            Terrain::PartialCover | Terrain::HeavyCover => Some("on top of low cover".to_owned()),
            _ => Some(format!("on {}", ground_noun(terrain))),
        };
        [
            (token.status != Status::Up).then(|| token.status.to_string()),
            token.hidden.then(|| "hidden".to_owned()),
            (size > 1).then(|| format!("filling {size} by {size} cells")),
            underfoot,
            (!zones.is_empty()).then(|| format!("in {}", all_of(zones))),
            (level != 0).then(|| self.height(level)),
            token.facing.filter(|_| token.status == Status::Up).map(|facing| format!("facing {facing}")),
        ]
        .into_iter()
        .flatten()
    }

    fn height(&self, level: i32) -> String {
        let length = self.scale.aloud(HalfCells::cells(level.unsigned_abs()));
        format!("{length} {}", if level > 0 { "up" } else { "down" })
    }

    /// "15 feet to the east, at F3"
    fn way(&self, from: Footprint, to: Footprint) -> String {
        match from.direction_to(to).filter(|_| !from.overlaps(to)) {
            None => format!("here, at {}", to.at),
            Some(direction) => {
                format!(
                    "{} to the {direction}, at {}",
                    self.scale.aloud(self.ground.distance(self.metric, from, to)),
                    to.at
                )
            }
        }
    }

    /// Each with its cell, or for one on an edge the cell on this side of it.
    fn doors_round(&self, here: Footprint) -> Vec<(String, Cell)> {
        let near = here.rectangle().grown(NEARBY.whole_cells(), self.ground.bounds());
        let mut doors = Vec::new();
        for cell in near.cells() {
            if let Terrain::Door(state) = self.ground.terrain(cell) {
                doors.push((door_noun(state).to_owned(), cell));
            }
            for side in Compass::CARDINAL {
                let Some(Barrier::Door(state)) = self.ground.barrier_beside(cell, side) else { continue };
                let steps = |cell: Cell| {
                    let (across, down) = here.gap(cell.into());
                    (across + down, cell)
                };
                if cell.step(side).is_none_or(|beyond| steps(cell) < steps(beyond)) {
                    doors.push((format!("{}, leading {side},", door_noun(state)), cell));
                }
            }
        }
        doors
    }
}

fn span(cells: Rectangle) -> String {
    cells.to_string().replace(':', " to ")
}

fn spans(cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().collect::<CellSet>().rectangles().into_iter().map(span).collect()
}

fn listed(what: &str, mut places: Vec<String>) -> Option<String> {
    let more = places.len().saturating_sub(MOST_TOLD);
    places.truncate(MOST_TOLD);
    places.extend((more > 0).then(|| format!("{more} more")));
    (!places.is_empty()).then(|| format!("{what}: {}.", all_of(places)))
}

fn ground_noun(terrain: Terrain) -> String {
    match terrain {
        Terrain::Rough | Terrain::VeryRough => format!("{} ground", noun(terrain)),
        _ => noun(terrain),
    }
}

fn door_noun(state: DoorState) -> &'static str {
    match state {
        DoorState::Open => "an open door",
        DoorState::Shut => "a shut door",
        DoorState::Locked => "a locked door",
        DoorState::Secret => "a secret door",
    }
}

fn feature_noun(feature: &Feature) -> String {
    let hidden = if feature.hidden && feature.kind != FeatureKind::Note { "hidden " } else { "" };
    let text = if feature.text.is_empty() { String::new() } else { format!(", \"{}\",", feature.text) };
    format!("a {hidden}{}{text}", feature.kind)
}

fn zone_noun(zone: &Zone) -> String {
    let article = if zone.kind == ZoneKind::Smoke { "" } else { "a " };
    format!("{article}{}{}, \"{}\",", if zone.hidden { "hidden " } else { "" }, zone.kind.name(), zone.name)
}
