//! A map as inline SVG, a unit to each cell. Its colours are in `assets/map.css`.

use itertools::Itertools;
use maud::{Markup, html};

use super::html::text;
use crate::engine::fight::{Side, Status};
use crate::engine::map::{Feature, FeatureKind, MapView, Token, Zone, ZoneKind};
use crate::engine::text::capital;
use crate::geometry::{Barrier, Border, Cell, CellSet, Compass, DoorState, Rectangle, Terrain};

/// A map with more cells than this along a side is cut down to where its creatures are.
const MOST_WHOLE: u16 = 60;
const AROUND_CREATURES: u16 = 14;
/// In CSS pixels. The page's width may make a cell smaller.
const CELL: u32 = 30;

pub fn figure(caption: &str, map: &MapView) -> Markup {
    let Some(drawing) = Drawing::of(map) else { return html! {} };
    let (frame, title) = (drawing.frame, map.title.as_ref().map(|title| format!("{}. ", text(title))));
    let (x, y) = frame.first().xy();
    let (width, height) = (u32::from(frame.width()) + 1, u32::from(frame.height()) + 1);
    let features =
        map.features.iter().filter(|it| it.cells.cells().any(|cell| frame.contains(cell))).collect_vec();
    let is_fallen = |token: &&Token| token.status != Status::Up;
    html! {
        figure.map {
            svg role="img" aria-label=(caption) viewBox={ (x - 1) " " (y - 1) " " (width) " " (height) } width=(width * CELL) {
                (drawing.rulers())
                svg x=(x) y=(y) width=(frame.width()) height=(frame.height())
                    viewBox={ (x) " " (y) " " (frame.width()) " " (frame.height()) } {
                    (drawing.ground())
                    @for zone in map.zones.iter().rev() { (shaded(zone)) }
                    @for feature in &features { (marker(feature)) }
                    (drawing.walls())
                    @for token in map.tokens.iter().filter(is_fallen) { (piece(token)) }
                    @for token in map.tokens.iter().filter(|token| !is_fallen(token)) { (piece(token)) }
                }
            }
            figcaption {
                p { i { (title.unwrap_or_default()) (caption) ". A square is " (map.scale.cell) " " (map.scale.unit) "." } }
                p.legend { @for token in &map.tokens { (legend(token)) " " } }
                @for zone in &map.zones { p { (text(capital(zone))) } }
                (notes(&features))
            }
        }
    }
}

/// A dungeon's whole key would crowd out the story, so a long list is folded away.
fn notes(features: &[&Feature]) -> Markup {
    const MOST_UNFOLDED: usize = 4;
    let written = features.iter().filter(|it| !it.text.is_empty()).collect_vec();
    let list = html! { @for feature in &written { p { b { (feature.cells) } ": " (text(&feature.text)) } } };
    html! { @if written.len() > MOST_UNFOLDED { details { summary { (written.len()) " notes" } (list) } } @else { (list) } }
}

struct Drawing<'a> {
    map: &'a MapView,
    frame: Rectangle,
    /// The cells in the frame that the audience knows.
    shown: CellSet,
}

fn area(cells: &CellSet) -> String {
    let block = |it: Rectangle| {
        format!("M{0} {1}h{2}v{3}h-{2}z", it.first().x, it.first().y, it.width(), it.height())
    };
    cells.rectangles().into_iter().map(block).collect()
}

fn stroke(border: Border) -> String {
    format!(
        "M{} {}{}1",
        border.cell().x,
        border.cell().y,
        if border.side() == Compass::North { 'h' } else { 'v' }
    )
}

/// One small shape in each of some cells, drawn from the cell's top left corner.
fn stamped(class: &str, cells: &CellSet, shape: &str) -> Markup {
    html! { @if !cells.is_empty() {
        path class=(class) d=(cells.iter().map(|cell| format!("M{} {}{shape}", cell.x, cell.y)).join("")) {}
    } }
}

fn filled(class: &str, cells: &CellSet) -> Markup {
    html! { @if !cells.is_empty() { path class=(class) d=(area(cells)) {} } }
}

fn lined(class: &str, borders: impl Iterator<Item = Border>) -> Markup {
    let lines: String = borders.map(stroke).collect();
    html! { @if !lines.is_empty() { path class=(class) d=(lines) {} } }
}

impl<'a> Drawing<'a> {
    fn of(map: &'a MapView) -> Option<Self> {
        let bounds = map.ground.bounds();
        // The GM's map also says what the players know, but is drawn whole.
        let known = map.known.as_ref().filter(|_| map.in_sight.is_some());
        let mut frame =
            known.map_or(Some(bounds), |known| Some(Rectangle::enclosing(known.iter())?.grown(1, bounds)))?;
        if frame.width().max(frame.height()) > MOST_WHOLE {
            let creatures = Rectangle::enclosing(map.tokens.iter().flat_map(|token| token.footprint.cells()));
            frame = creatures.map_or(frame, |cells| cells.grown(AROUND_CREATURES, frame));
        }
        let shown = frame.cells().filter(|&cell| known.is_none_or(|known| known.contains(cell))).collect();
        Some(Self { map, frame, shown })
    }

    fn with(&self, is: impl Fn(Terrain) -> bool) -> CellSet {
        self.shown.iter().filter(|&cell| is(self.map.ground.terrain(cell))).collect()
    }

    fn all(&self, terrain: Terrain) -> CellSet {
        self.with(|other| other == terrain)
    }

    /// The edges between two shown cells that differ in some way.
    fn contours<K: PartialEq>(&self, key: impl Fn(Cell) -> K) -> impl Iterator<Item = Border> {
        let borders = self.shown.iter().flat_map(|cell| [Border::NorthOf(cell), Border::WestOf(cell)]);
        borders.filter(move |it| {
            it.other_cell().is_some_and(|other| self.shown.contains(other) && key(other) != key(it.cell()))
        })
    }

    fn rulers(&self) -> Markup {
        let (first, last) = (self.frame.first(), self.frame.last());
        let apart = usize::from(self.frame.width().max(self.frame.height()) / 45 + 1);
        html! { g.ruler {
            @for x in (first.x..=last.x).step_by(apart) {
                text x=(f32::from(x) + 0.5) y=(f32::from(first.y) - 0.25) { (Cell::column_name(x)) }
            }
            @for y in (first.y..=last.y).step_by(apart) {
                text x=(f32::from(first.x) - 0.5) y=(f32::from(y) + 0.66) { (y + 1) }
            }
        } }
    }

    fn ground(&self) -> Markup {
        let (ground, first) = (&self.map.ground, self.frame.first());
        let columns =
            (first.x..=self.frame.last().x).map(|x| format!("M{x} {}v{}", first.y, self.frame.height()));
        let rows =
            (first.y..=self.frame.last().y).map(|y| format!("M{} {y}h{}", first.x, self.frame.width()));
        let at_level =
            |is: &dyn Fn(i32) -> bool| self.shown.iter().filter(|&cell| is(ground.level(cell))).collect();
        let water = self.with(|terrain| matches!(terrain, Terrain::Water | Terrain::DeepWater));
        html! {
            (filled("floor", &self.frame.cells().collect()))
            (filled("rough", &self.all(Terrain::Rough)))
            (filled("very-rough", &self.all(Terrain::VeryRough)))
            @for level in 1..=3 { (filled("raised", &at_level(&|height| height >= level))) }
            (filled("sunken", &at_level(&|height| height < 0)))
            (filled("water", &water))
            (filled("deep-water", &self.all(Terrain::DeepWater)))
            path.grid d=(columns.chain(rows).join("")) {}
            (stamped("stipple", &self.all(Terrain::Rough), "m.25 .3h.06m.36 .12h.06m-.3 .32h.06"))
            (stamped("stipple", &self.all(Terrain::VeryRough), "m.14 .42l.14-.2l.14 .2m.1 .38l.16-.24l.16 .24m-.14-.5h.05m-.5 .42h.05"))
            (stamped("ripple", &water, "m.22 .52q.14-.16 .28 0t.28 0"))
            (filled("pit", &self.all(Terrain::Pit)))
            (lined("contour", self.contours(|cell| ground.level(cell))))
            (stamped("partial-cover", &self.all(Terrain::PartialCover), "m.22 .22h.56v.56h-.56zl.56 .56"))
            (stamped("heavy-cover", &self.all(Terrain::HeavyCover), "m.1 .34l.26-.24l.4 .04l.16 .32l-.1 .38l-.42 .08l-.28-.22z"))
            (stamped("tree", &self.all(Terrain::Tree), "m.2 .2a.32 .32 0 0 1 .6 0a.32 .32 0 0 1 0 .6a.32 .32 0 0 1-.6 0a.32 .32 0 0 1 0-.6z"))
        }
    }

    /// And the fog. Thin walls and doors lie over it, since they may be at its very edge.
    fn walls(&self) -> Markup {
        let ground = &self.map.ground;
        let is_stone = |terrain| matches!(terrain, Terrain::Wall | Terrain::Door(DoorState::Secret));
        let barriers =
            ground.barriers().filter(|(border, _)| self.frame.contains(border.cell())).collect_vec();
        let edges =
            |wanted: Barrier| barriers.iter().filter(move |(_, it)| *it == wanted).map(|(border, _)| *border);
        let thin_walls = || edges(Barrier::Wall).chain(edges(Barrier::Door(DoorState::Secret)));
        let on_edges = barriers.iter().filter_map(|&(border, barrier)| {
            let Barrier::Door(state) = barrier else { return None };
            let upright = border.side() == Compass::West;
            let (x, y) = (f32::from(border.cell().x), f32::from(border.cell().y));
            Some(if upright { door(state, x, y + 0.5, true) } else { door(state, x + 0.5, y, false) })
        });
        let in_cells = self.shown.iter().filter_map(|cell| {
            let Terrain::Door(state) = ground.terrain(cell) else { return None };
            let is_walled = |side| cell.step(side).is_none_or(|next| ground.terrain(next).is_solid());
            let upright = is_walled(Compass::North) && is_walled(Compass::South);
            Some(door(state, f32::from(cell.x) + 0.5, f32::from(cell.y) + 0.5, upright))
        });
        html! {
            (filled("wall", &self.with(is_stone)))
            (lined("wall-face", self.contours(|cell| is_stone(ground.terrain(cell)))))
            @if let Some(in_sight) = &self.map.in_sight { (filled("remembered", &self.shown.without(in_sight))) }
            (filled("fog", &self.frame.cells().collect::<CellSet>().without(&self.shown)))
            (lined("thin-wall", thin_walls()))
            (lined("thin-wall core", thin_walls()))
            (lined("window", edges(Barrier::Window)))
            @for door in on_edges.chain(in_cells) { (door) }
        }
    }
}

fn door(state: DoorState, x: f32, y: f32, upright: bool) -> Markup {
    html! {
        g transform={ "translate(" (x) " " (y) ")" } {
            @if state == DoorState::Secret {
                circle.secret r=".3" {}
                text.sign y=".15" { "S" }
            } @else {
                g transform=[upright.then_some("rotate(90)")] {
                    path class=(if state == DoorState::Open { "door open" } else { "door" }) d="M-.46-.14h.92v.28h-.92z" {}
                }
                @if state == DoorState::Locked { circle.lock r=".11" {} }
            }
        }
    }
}

const TRAP: &str = "m.5 .16l.36 .64h-.72zm0 .24v.2m0 .09v.01";

fn shaded(zone: &Zone) -> Markup {
    let shape = match zone.kind {
        ZoneKind::Trap => stamped("trap", &zone.cells, TRAP),
        ZoneKind::Hazard => filled("zone hazard", &zone.cells),
        ZoneKind::Smoke => filled("zone smoke", &zone.cells),
        ZoneKind::Difficult | ZoneKind::Other => filled("zone", &zone.cells),
    };
    html! { g class=[zone.hidden.then_some("unseen")] { title { (text(zone)) } (shape) } }
}

fn marker(feature: &Feature) -> Markup {
    let cells = feature.cells.cells().collect();
    let (class, shape) = match feature.kind {
        FeatureKind::Trap => ("trap", TRAP),
        FeatureKind::Fire => (
            "fire",
            "m.52 .08c.02 .26 .3 .3 .28 .56a.3 .28 0 0 1-.6 0c0-.12 .05-.2 .12-.28l.08 .12q-.02-.24 .12-.4z",
        ),
        FeatureKind::Light => ("lamp", "m.5 .14l.1 .26l.26 .1l-.26 .1l-.1 .26l-.1-.26l-.26-.1l.26-.1z"),
        FeatureKind::Note => ("note", "m.28 .2h.44v.6h-.44zm.11 .18h.22m-.22 .14h.22m-.22 .14h.14"),
        FeatureKind::Charge => ("charge", "m.24 .58a.24 .24 0 1 0 .48 0a.24 .24 0 1 0-.48 0m.38-.2l.16-.2"),
    };
    html! { g class=[feature.hidden.then_some("unseen")] { title { (text(feature)) } (stamped(class, &cells, shape)) } }
}

fn classes(token: &Token) -> String {
    let side = match token.side {
        Side::Party => "party",
        Side::Foes => "foes",
        Side::Third => "third",
    };
    let more = [(token.status != Status::Up, "fallen"), (token.hidden, "unseen")];
    [side].into_iter().chain(more.into_iter().filter(|(is, _)| *is).map(|(_, class)| class)).join(" ")
}

/// Each side has its own shape, for a page that is printed without colour.
fn piece(token: &Token) -> Markup {
    let (at, size) = (token.footprint.at, f32::from(token.footprint.size));
    let (x, y) = (f32::from(at.x) + size / 2.0, f32::from(at.y) + size / 2.0);
    let health = (token.health.now as f32 / token.health.most.max(1) as f32).clamp(0.0, 1.0);
    html! {
        g class={ "token " (classes(token)) } transform={ "translate(" (x) " " (y) ") scale(" (size) ")" } {
            title { (text(&token.name)) }
            @if let Some(facing) = token.facing.filter(|_| token.status == Status::Up) {
                path.facing d="M-.2-.42l.2-.28l.2 .28z" transform={ "rotate(" (facing as u32 * 45) ")" } {}
            }
            @match token.side {
                Side::Party => circle.body r=".47" {},
                Side::Foes => rect.body x="-.44" y="-.44" width=".88" height=".88" rx=".14" {},
                Side::Third => path.body d="M0-.52l.46 .26v.52l-.46 .26l-.46-.26v-.52z" {},
            }
            text y=".16" { (token.label) }
            @if token.status == Status::Dead {
                path.cross d="M-.42 .42l.84-.84" {}
            } @else if token.status == Status::Up && health < 1.0 {
                path.wounds d="M-.36 .42h.72" {}
                path.health d=(format!("M-.36 .42h{:.2}", 0.72 * health)) {}
            }
        }
    }
}

fn legend(token: &Token) -> Markup {
    html! {
        span {
            b class=(classes(token)) { (token.label) } " " (text(&token.name))
            @if token.status != Status::Up { " (" (token.status) ")" } @else if token.hidden { " (hidden)" }
        }
    }
}
