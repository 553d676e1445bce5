//! Universal VTT, as Dungeondraft and others write it. Its walls run anywhere, and are moved to the
//! nearest edges of cells in a way that opens no gap where they meet.

use itertools::Itertools;
use serde::Deserialize;

use super::{ImportFault, ImportedMap, Position};
use crate::engine::map::Light;
use crate::engine::{Name, Ordered};
use crate::geometry::{Barrier, Border, Cell, DoorState, Ground, HalfCells, MAX_SIDE, Rectangle, Terrain};

/// Of all walls together, in cells: several times every edge of the largest map.
const MOST_TRACED: f64 = 500_000.0;
/// In cells. An object narrower than this gives no cover.
const SLIGHTEST_OBJECT: f64 = 0.4;

#[derive(Deserialize)]
struct File {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Position>>>,
    objects_line_of_sight: Option<Vec<Vec<Position>>>,
    portals: Option<Vec<Portal>>,
    lights: Option<Vec<Lamp>>,
    environment: Option<Environment>,
}

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Position,
    map_size: Position,
}

#[derive(Deserialize)]
struct Portal {
    bounds: [Position; 2],
    closed: Option<bool>,
}

#[derive(Deserialize)]
struct Lamp {
    position: Position,
    /// To where its light gives out.
    range: f64,
}

#[derive(Deserialize)]
struct Environment {
    /// `AARRGGBB`
    ambient_light: Option<String>,
}

pub fn read(title: Name, text: &str) -> Result<ImportedMap, ImportFault> {
    let file: File = serde_json::from_str(text)?;
    let Resolution { map_origin: origin, map_size: size } = file.resolution;
    let mut ground = Ground::new(size.x.ceil() as u64, size.y.ceil() as u64)?;
    let shifted = |lines: Option<Vec<Vec<Position>>>| {
        let shift =
            |line: Vec<Position>| line.into_iter().map(|point| point.relative_to(origin)).collect_vec();
        lines.into_iter().flatten().map(shift).collect_vec()
    };
    let portals = file.portals.unwrap_or_default();
    let doors = shifted(Some(portals.iter().map(|portal| portal.bounds.to_vec()).collect()));
    let (walls, objects) = (shifted(file.line_of_sight), shifted(file.objects_line_of_sight));
    let stretches = walls.iter().chain(&objects).chain(&doors).flat_map(|line| line.iter().tuple_windows());
    let length: f64 = stretches.map(|(a, b)| (a.x - b.x).abs() + (a.y - b.y).abs()).sum();
    if length.is_nan() || length > MOST_TRACED {
        return Err(ImportFault::TooMany("wall"));
    }

    let (closed, open): (Vec<_>, Vec<_>) = objects.iter().partition(|line| is_closed(line));
    closed.into_iter().for_each(|outline| fill(&mut ground, outline));
    for edge in walls.iter().chain(open).flat_map(|line| edges_along(line)) {
        edge.set(&mut ground, Barrier::Wall);
    }
    for (portal, ends) in portals.iter().zip(&doors) {
        let state = if portal.closed == Some(false) { DoorState::Open } else { DoorState::Shut };
        let edges = Some(edges_along(ends)).filter(|edges| !edges.is_empty());
        for edge in edges.unwrap_or_else(|| vec![nearest_edge(ends[0], ends[1])]) {
            edge.set(&mut ground, Barrier::Door(state));
        }
    }

    // The range is in cells, and half of it is bright.
    let lamp = |lamp: Lamp| {
        Some((
            lamp.position.relative_to(origin).cell(&ground)?,
            HalfCells(lamp.range.round().clamp(2.0, 200.0) as u32),
        ))
    };
    let lamps = file.lights.into_iter().flatten().filter_map(lamp).collect();
    let light = file.environment.and_then(|it| ambient(&it.ambient_light?)).unwrap_or_default();
    Ok(ImportedMap { lamps, light, ..ImportedMap::bare(title, ground) })
}

fn ambient(colour: &str) -> Option<Light> {
    let [_, red, green, blue] = u32::from_str_radix(colour.trim_start_matches('#'), 16).ok()?.to_be_bytes();
    Some(match red.max(green).max(blue) {
        ..64 => Light::Dark,
        64..160 => Light::Dim,
        _ => Light::Bright,
    })
}

/// An edge of the grid, on the map or off it, by its top or left end.
#[derive(Clone, Copy)]
struct GridEdge {
    x: i32,
    y: i32,
    upright: bool,
}

impl GridEdge {
    fn set(self, ground: &mut Ground, barrier: Barrier) {
        if let Some(cell) = Cell::at(self.x, self.y) {
            ground.set_barrier(
                if self.upright { Border::WestOf(cell) } else { Border::NorthOf(cell) },
                Some(barrier),
            );
        }
    }
}

/// The nearest grid line. Halves always go the same way, so that the two ends at a joint agree.
fn snapped(along: f64) -> i32 {
    (along + 0.5).floor().clamp(-1e9, 1e9) as i32
}

/// The edges that part the cells whose centres a line passes between.
fn edges_along(line: &[Position]) -> Vec<GridEdge> {
    let mut edges = Vec::new();
    for (a, b) in line.iter().tuple_windows() {
        let ((mut x, mut y), end) = ((snapped(a.x), snapped(a.y)), (snapped(b.x), snapped(b.y)));
        while (x, y) != end {
            let (dx, dy) = ((end.0 - x).signum(), (end.1 - y).signum());
            // How far along the stretch it next passes the middle of a column, or of a row.
            let when = |at: i32, step: i32, from: f64, to: f64| {
                (f64::from(at) + f64::from(step) / 2.0 - from) / (to - from)
            };
            if dy == 0 || (dx != 0 && when(x, dx, a.x, b.x) <= when(y, dy, a.y, b.y)) {
                edges.push(GridEdge { x: x.min(x + dx), y, upright: false });
                x += dx;
            } else {
                edges.push(GridEdge { x, y: y.min(y + dy), upright: true });
                y += dy;
            }
        }
    }
    edges
}

/// For a door too narrow to pass between two centres.
fn nearest_edge(a: Position, b: Position) -> GridEdge {
    let (x, y) = (a.x.midpoint(b.x), a.y.midpoint(b.y));
    if (a.y - b.y).abs() > (a.x - b.x).abs() {
        GridEdge { x: snapped(x), y: y.floor() as i32, upright: true }
    } else {
        GridEdge { x: x.floor() as i32, y: snapped(y), upright: false }
    }
}

fn is_closed(line: &[Position]) -> bool {
    matches!(line, [first, _, _, .., last] if (first.x - last.x).hypot(first.y - last.y) < SLIGHTEST_OBJECT)
}

/// A pillar or a statue is wall where it covers the centre of a cell. One that covers none is cover.
fn fill(ground: &mut Ground, outline: &[Position]) {
    let edges = edges_along(&[outline, &outline[..1]].concat());
    let sides = edges.iter().filter(|edge| edge.upright).map(|edge| (edge.y, edge.x)).ordered();
    let mut covers_any = false;
    for ((y, left), (_, right)) in sides.tuples().filter(|(left, right)| left != right) {
        covers_any = true;
        let ends = Cell::at(left.max(0), y).zip(Cell::at((right - 1).min(i32::from(MAX_SIDE) - 1), y));
        ends.into_iter().for_each(|(first, last)| ground.paint(Rectangle::new(first, last), Terrain::Wall));
    }
    let extent =
        |part: fn(&Position) -> f64| outline.iter().map(part).minmax().into_option().unwrap_or_default();
    let ((left, right), (top, bottom)) = (extent(|point| point.x), extent(|point| point.y));
    let middle = Position { x: left.midpoint(right), y: top.midpoint(bottom) }.cell(ground);
    if let Some(cell) = middle.filter(|&cell| ground.terrain(cell) == Terrain::Floor)
        && !covers_any
        && (right - left).max(bottom - top) >= SLIGHTEST_OBJECT
    {
        ground.paint(cell, Terrain::PartialCover);
    }
}
