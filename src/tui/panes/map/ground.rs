//! Drawing terrain, heights, walls, doors and features.

use ratatui::style::Style;
use smol_str::{SmolStr, format_smolstr};

use super::Painter;
use super::palette::Shade;
use super::viewport::Zoom;
use crate::engine::map::{Feature, FeatureKind, Light, ZoneKind};
use crate::geometry::{Barrier, Cell, Compass, DoorState, Terrain};
use crate::tui::theme::Theme;

/// What lies behind a cell's glyphs. Later ones are drawn in front where two meet.
#[derive(Clone, Copy, PartialEq)]
enum Fill {
    /// Off the map, deep in rock, or unknown to the players.
    Nothing,
    Open(Shade),
    Wall(Shade),
}

impl Fill {
    fn rank(self) -> u8 {
        match self {
            Self::Nothing => 0,
            Self::Open(_) => 1,
            Self::Wall(_) => 2,
        }
    }

    fn shade(self) -> Option<Shade> {
        match self {
            Self::Nothing => None,
            Self::Open(shade) | Self::Wall(shade) => Some(shade),
        }
    }
}

/// By which quarters are filled: 1 is the top left, 2 the top right, 4 and 8 those below.
const QUARTERS: [&str; 16] = [" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛", "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"];
/// By which arms there are: 1 is north, 2 east, 4 south and 8 west.
const JOINTS: [&str; 16] = [" ", "╹", "╺", "┗", "╻", "┃", "┏", "┣", "╸", "┛", "━", "┻", "┓", "┫", "┳", "╋"];

/// For one price of a move, and the next.
const REACH_MARKS: [&str; 2] = ["∘", ":"];

/// For far and near.
pub fn terrain_glyphs(terrain: Terrain) -> ([&'static str; 2], Shade) {
    match terrain {
        Terrain::Floor => (["· ", "   "], Shade::GRID),
        Terrain::Rough => (["∴ ", "∴ ∵"], Shade::RUBBLE),
        Terrain::VeryRough => (["∷∷", "∷∷∷"], Shade::RUBBLE),
        Terrain::Water => (["~ ", "~ ~"], Shade::RIPPLE),
        Terrain::DeepWater => (["≈≈", "≈≈≈"], Shade::RIPPLE),
        Terrain::Pit => (["╲╱", "╲ ╱"], Shade::GRID),
        Terrain::PartialCover => (["▄▖", "▄▄▄"], Shade::RUBBLE),
        Terrain::HeavyCover => (["▓▓", "▓▓▓"], Shade::RUBBLE),
        Terrain::Wall => (["██", "███"], Shade::WALL),
        Terrain::Tree => (["♣♣", "♣♣♣"], Shade::LEAVES),
        Terrain::Door(DoorState::Open) => (["╱ ", " ╱ "], Shade::WOOD),
        Terrain::Door(DoorState::Shut) => (["╞╡", "╞═╡"], Shade::WOOD),
        Terrain::Door(DoorState::Locked) => (["╞×", "╞×╡"], Shade::DANGER),
        Terrain::Door(DoorState::Secret) => (["▒§", "▒§▒"], Shade::SECRET),
    }
}

pub fn feature_glyphs(kind: FeatureKind) -> ([&'static str; 2], Shade) {
    match kind {
        FeatureKind::Trap => (["^^", "^^^"], Shade::DANGER),
        FeatureKind::Fire => (["▲▴", "▴▲▴"], Shade::EMBER),
        FeatureKind::Light => (["☼ ", " ☼ "], Shade::GOLD),
        FeatureKind::Note => (["¶ ", " ¶ "], Shade::GOLD),
        FeatureKind::Charge => (["¤ ", " ¤ "], Shade::DANGER),
    }
}

pub fn zone_glyphs(kind: ZoneKind) -> ([&'static str; 2], Shade) {
    match kind {
        ZoneKind::Trap => feature_glyphs(FeatureKind::Trap),
        ZoneKind::Hazard => (["× ", "× ×"], Shade::DANGER),
        ZoneKind::Smoke => (["░░", "░░░"], Shade::HIDDEN),
        ZoneKind::Difficult => (terrain_glyphs(Terrain::Rough).0, Shade::STEP),
        ZoneKind::Other => (["○ ", " ○ "], Shade::STEP),
    }
}

/// A trap has only its glyphs, as one of the map's own has.
fn zone_tint(kind: ZoneKind) -> Option<Shade> {
    match kind {
        ZoneKind::Trap => None,
        ZoneKind::Hazard => Some(Shade::HAZARD),
        ZoneKind::Smoke => Some(Shade::SMOKE),
        ZoneKind::Difficult | ZoneKind::Other => Some(Shade::ZONE),
    }
}

/// Across and upright when near, then across, to the east and to the west when far.
fn barrier_glyphs(barrier: Barrier) -> ([&'static str; 5], Shade) {
    match barrier {
        Barrier::Wall => (["━━━", "┃", "▁▁", "▕", "▏"], Shade::THIN_WALL),
        Barrier::Window => (["┄┄┄", "┆", "┄┄", "┆", "┆"], Shade::RIPPLE),
        Barrier::Door(DoorState::Open) => (["╸ ╺", "╱", "╱ ", "╱", "╱"], Shade::WOOD),
        Barrier::Door(DoorState::Shut) => (["═══", "║", "══", "║", "║"], Shade::WOOD),
        Barrier::Door(DoorState::Locked) => (["═×═", "╫", "═×", "╫", "╫"], Shade::DANGER),
        Barrier::Door(DoorState::Secret) => (["━§━", "§", "▁§", "§", "§"], Shade::SECRET),
    }
}

impl Painter<'_, '_> {
    fn fill(&self, cell: Option<Cell>) -> Fill {
        let (map, ground) = (self.map, &self.map.ground);
        let Some(cell) = cell.filter(|cell| ground.contains(*cell)) else { return Fill::Nothing };
        let is_known = map.known.as_ref().is_none_or(|known| known.contains(cell));
        let is_seen =
            map.in_sight.as_ref().map_or(is_known || !self.highlights.shows_fog, |seen| seen.contains(cell));
        let tile = ground.tile(cell);
        if !is_known && map.in_sight.is_some() {
            return Fill::Nothing;
        }
        if tile.terrain == Terrain::Wall {
            return match cell.neighbours().any(|next| ground.terrain(next) != Terrain::Wall) {
                true => Fill::Wall(if is_seen { Shade::WALL } else { Shade::FOGGED_WALL }),
                false => Fill::Nothing,
            };
        }
        let burns = |feature: &&Feature| feature.kind == FeatureKind::Fire && feature.cells.contains(cell);
        let tint = map.zone_at(cell).and_then(|zone| zone_tint(zone.kind));
        if let Some(tint) = tint.filter(|_| !self.highlights.area.contains(cell)) {
            return Fill::Open(tint);
        }
        Fill::Open(match (self.band(cell), tile.terrain, tile.height) {
            _ if self.highlights.area.contains(cell) => Shade::AREA,
            _ if self.features.iter().any(burns) => Shade::FLAMES,
            (Some(_), Terrain::Water, _) => Shade::WATER,
            (Some(_), Terrain::DeepWater, _) => Shade::DEEP_WATER,
            (Some(0), ..) => Shade::REACH[0],
            (Some(band), ..) => Shade::REACH[2 - band % 2],
            _ if !is_seen => Shade::FOGGED,
            (_, Terrain::Pit, _) => Shade::PIT,
            (_, Terrain::Tree, _) => Shade::THICKET,
            (_, Terrain::Water, _) => Shade::WATER,
            (_, Terrain::DeepWater, _) => Shade::DEEP_WATER,
            (.., ..0) => Shade::SUNKEN,
            (.., 0) => match (map.light, map.lit.each_ref().map(|cells| cells.contains(cell))) {
                (Light::Bright, _) => Shade::FLOOR,
                (_, [true, _]) => Shade::LAMPLIT,
                (Light::Dim, _) | (_, [_, true]) => Shade::DIM,
                _ => Shade::DARK,
            },
            (.., height) => Shade::RAISED[usize::from(height.unsigned_abs()).min(3) - 1],
        })
    }

    /// Tints meet in half blocks, which ASCII lacks.
    pub(super) fn has_tints(&self) -> bool {
        self.theme().has_shades() && !self.canvas.ascii
    }

    fn is_obscure(&self, cell: Cell) -> bool {
        matches!(self.fill(Some(cell)), Fill::Open(Shade::DARK | Shade::FOGGED))
    }

    /// The ground under a token is shaded as that round it is.
    fn band(&self, cell: Cell) -> Option<usize> {
        let own = |cell| self.highlights.reach.iter().position(|cells| cells.contains(cell));
        let is_under_a_token = || !self.highlights.reach.is_empty() && self.map.token_at(cell).is_some();
        own(cell).or_else(|| is_under_a_token().then(|| cell.neighbours().filter_map(own).min())?)
    }

    /// Bare floor has room to show its height, a move's reach and an area.
    fn floor_glyphs(&self, cell: Cell) -> (SmolStr, Shade) {
        let is_near = self.grid.zoom == Zoom::Near;
        let (mark, shade) = match self.band(cell) {
            _ if self.highlights.area.contains(cell) => ("*", Shade::EMBER),
            Some(band) => (REACH_MARKS[band % 2], Shade::STEP),
            _ if !self.has_tints() && self.is_obscure(cell) => (if is_near { "░" } else { " " }, Shade::GRID),
            _ => (if is_near { " " } else { "·" }, Shade::GRID),
        };
        let text = match (self.map.ground.tile(cell).height, is_near) {
            (0, true) => SmolStr::from_iter([" ", mark, " "]),
            (0, false) => SmolStr::from_iter([mark, " "]),
            (height, true) => {
                let units = i64::from(height) * i64::from(self.map.scale.cell);
                return (format_smolstr!("{:^+3}", units.clamp(-99, 99)), Shade::HEIGHT);
            }
            (..0, false) => format_smolstr!("{mark}↓"),
            (height, false) => {
                let figure = "¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(height.unsigned_abs()) - 1).unwrap_or('↑');
                return (format_smolstr!("{mark}{figure}"), Shade::HEIGHT);
            }
        };
        (text, shade)
    }

    pub(super) fn ground(&mut self) {
        let (theme, zoom) = (self.theme(), self.grid.zoom as usize);
        for cell in self.grid.cells.cells() {
            let terrain = self.map.ground.terrain(cell);
            let zone =
                self.map.zone_at(cell).filter(|it| terrain == Terrain::Floor || it.kind == ZoneKind::Trap);
            let (glyphs, ink) = match zone {
                Some(zone) if zone.hidden => (zone_glyphs(zone.kind).0, Shade::SECRET),
                Some(zone) => zone_glyphs(zone.kind),
                None => terrain_glyphs(terrain),
            };
            match self.fill(Some(cell)) {
                Fill::Nothing => {}
                Fill::Wall(shade) => {
                    self.put_in(cell, glyphs[zoom], shade.ink(theme).patch(shade.paper(theme)))
                }
                Fill::Open(shade) if terrain == Terrain::Floor && zone.is_none() => {
                    let (text, ink) = self.floor_glyphs(cell);
                    self.put_in(cell, &text, ink.ink(theme).patch(shade.paper(theme)));
                }
                Fill::Open(shade) => {
                    self.put_in(cell, glyphs[zoom], ink.ink(theme).patch(shade.paper(theme)));
                    // Where no shade shows that a cell is within a move, it needs the mark.
                    let has_room =
                        !matches!(terrain, Terrain::PartialCover | Terrain::HeavyCover | Terrain::Door(_));
                    let needs_it = !Shade::REACH.contains(&shade) || !self.has_tints();
                    let band = self.band(cell).filter(|_| has_room && needs_it);
                    if let Some((band, place)) = band.zip(self.grid.place(cell)) {
                        self.put(place.x + 1, place.y, REACH_MARKS[band % 2], Shade::STEP.ink(theme));
                    }
                }
            }
        }
        for feature in self.features.clone() {
            let (glyphs, shade) = feature_glyphs(feature.kind);
            let style =
                if feature.hidden { Shade::SECRET.ink(theme).italic() } else { shade.ink(theme).bold() };
            let cells = self.grid.cells.cells().filter(|cell| feature.cells.contains(*cell));
            for (cell, place) in
                cells.filter_map(|cell| Some((cell, self.grid.place(cell)?))).collect::<Vec<_>>()
            {
                // A note or a lamp on a door leaves the door to be seen.
                let is_on_a_door = matches!(self.map.ground.terrain(cell), Terrain::Door(_));
                match glyphs[zoom].trim() {
                    sign if is_on_a_door && !feature.is_hazard() => {
                        self.put(place.right() - 1, place.y, sign, style)
                    }
                    _ => self.put(place.x, place.y, glyphs[zoom], style),
                }
            }
        }
        match self.grid.zoom {
            Zoom::Near => self.edges_between(),
            Zoom::Far => self.grid.cells.cells().for_each(|cell| self.edges_within(cell)),
        }
    }

    /// The corner, the north edge and the west edge of each cell, and of those just past the view.
    fn edges_between(&mut self) {
        let (first, last, theme) = (self.grid.cells.first(), self.grid.cells.last(), self.theme());
        let fills = |painter: &Self, y: i32| -> Vec<Fill> {
            (i32::from(first.x) - 1..=i32::from(last.x) + 1).map(|x| painter.fill(Cell::at(x, y))).collect()
        };
        let mut above = fills(self, i32::from(first.y) - 1);
        for (row, y) in (first.y..=last.y + 1).enumerate() {
            let level = fills(self, y.into());
            for (column, x) in (first.x..=last.x + 1).enumerate() {
                let (cell, ground) = (Cell::new(x, y), &self.map.ground);
                let left = self.grid.area.x + 4 * (x - first.x);
                let top = self.grid.area.y + 2 * crate::tui::paint::cells(row);
                let around = [above[column], above[column + 1], level[column], level[column + 1]];
                let [_, north, west, own] = around;
                let arms = [
                    cell.step(Compass::North).and_then(|cell| ground.tile(cell).west),
                    ground.tile(cell).north,
                    ground.tile(cell).west,
                    cell.step(Compass::West).and_then(|cell| ground.tile(cell).north),
                ];
                let joint = arms.iter().rev().fold(0, |bits, arm| bits * 2 + usize::from(arm.is_some()));
                let behind = |fills: &[Fill]| {
                    let open = fills.iter().rev().find(|fill| matches!(fill, Fill::Open(_)));
                    open.and_then(|fill| fill.shade()).map_or(Style::new(), |shade| shade.paper(theme))
                };
                match self.blend(around) {
                    (glyph, style) if around.iter().any(|fill| matches!(fill, Fill::Wall(_))) => {
                        self.put(left, top, glyph, style)
                    }
                    _ if joint > 0 => {
                        self.put(left, top, JOINTS[joint], behind(&around).patch(Shade::THIN_WALL.ink(theme)))
                    }
                    (" ", style) if around != [Fill::Nothing; 4] => {
                        self.put(left, top, "·", style.patch(Shade::GRID.ink(theme)))
                    }
                    (glyph, style) => self.put(left, top, glyph, style),
                }
                let edges = [
                    (arms[1], [north, north, own, own], (left + 1, top)),
                    (arms[2], [west, own, west, own], (left, top + 1)),
                ];
                for (upright, (barrier, fills, (x, y))) in edges.into_iter().enumerate() {
                    match (barrier.map(barrier_glyphs), self.blend(fills)) {
                        (Some((glyphs, shade)), _) => {
                            self.put(x, y, glyphs[upright], behind(&fills).patch(shade.ink(theme)))
                        }
                        (None, (glyph, style)) => self.put(x, y, &glyph.repeat(3 - 2 * upright), style),
                    }
                }
            }
            above = level;
        }
    }

    /// ASCII has no part blocks, so a wall shows only where no floor meets it.
    fn blend(&self, fills: [Fill; 4]) -> (&'static str, Style) {
        let open = fills.into_iter().find(|fill| matches!(fill, Fill::Open(_)));
        let is_whole = fills.iter().all(|fill| matches!(fill, Fill::Wall(_)));
        match (self.canvas.ascii, open.and_then(Fill::shade)) {
            (true, shade) if !is_whole => {
                (" ", shade.map_or(Style::new(), |shade| shade.paper(self.theme())))
            }
            _ => blend(fills, self.theme(), self.has_tints()),
        }
    }

    /// There is no room between cells, so a cell shows its south and east edges itself. Where a
    /// token stands in it, the neighbour shows them.
    fn edges_within(&mut self, cell: Cell) {
        let beside = |side| self.map.ground.barrier_beside(cell, side);
        let (south, east) = (beside(Compass::South), beside(Compass::East));
        let Some(place) = south.or(east).and_then(|_| self.grid.place(cell)) else { return };
        let (is_taken, theme) = (self.is_taken(cell), self.theme());
        if let Some(barrier) = south {
            let (glyphs, shade) = barrier_glyphs(barrier);
            match is_taken {
                false => self.put(place.x, place.y, glyphs[2], shade.ink(theme)),
                true => {
                    let glyphs = if barrier == Barrier::Wall { "▔▔" } else { glyphs[2] };
                    self.put(place.x, place.y + 1, glyphs, shade.ink(theme))
                }
            }
        }
        if let Some((glyphs, shade)) = east.map(barrier_glyphs) {
            let style = if south.is_some() { shade.ink(theme).underlined() } else { shade.ink(theme) };
            match is_taken {
                false => self.put(place.x + 1, place.y, glyphs[3], style),
                true => self.put(place.x + 2, place.y, glyphs[4], shade.ink(theme)),
            }
        }
    }
}

/// One character that four fills share, a quarter each.
fn blend(fills: [Fill; 4], theme: Theme, has_tints: bool) -> (&'static str, Style) {
    let fills = fills.map(|fill| match fill {
        Fill::Open(_) if !has_tints => Fill::Nothing,
        fill => fill,
    });
    // A character has two colours, so only a wall parts it down the middle.
    let across = |left: Fill, right: Fill| match (left, right) {
        (Fill::Wall(_), _) | (_, Fill::Wall(_)) => [left, right],
        (_, Fill::Nothing) => [left; 2],
        _ => [right; 2],
    };
    let ([a, b], [c, d]) = (across(fills[0], fills[1]), across(fills[2], fills[3]));
    let fills = [a, b, c, d];
    let count = |fill: &Fill| fills.iter().filter(|other| *other == fill).count();
    let front = fills.into_iter().max_by_key(|fill| (fill.rank(), count(fill))).unwrap_or(Fill::Nothing);
    let is_front = |fill: &Fill| *fill == front || fill.rank() == 2;
    let back = fills.into_iter().filter(|fill| !is_front(fill)).max_by_key(|fill| (count(fill), fill.rank()));
    let paper = back.unwrap_or(front).shade().map_or(Style::new(), |shade| shade.paper(theme));
    match (front.shade(), back) {
        (Some(shade), _) if back.is_some() || front.rank() == 2 => {
            let quarters = fills.iter().rev().fold(0, |bits, fill| bits * 2 + usize::from(is_front(fill)));
            (QUARTERS[quarters], paper.patch(shade.ink(theme)))
        }
        _ => (" ", paper),
    }
}
