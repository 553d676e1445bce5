//! The battle map.

mod ground;
mod highlights;
mod legend;
mod palette;
mod signs;
mod tokens;
mod viewport;

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

pub use highlights::Highlights;
pub use legend::{feature_sample, legend, terrain_sample};
pub use tokens::badge;
pub use viewport::{Grid, Viewport};

use super::roster::Marks;
use crate::engine::fight::Status;
use crate::engine::map::{Feature, Light, MapView};
use crate::engine::{Id, Rich, Tone};
use crate::geometry::{Cell, CellSet, Compass, Terrain};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, cut_left};
use crate::tui::theme::Theme;
use palette::Shade;
use viewport::{Followed, Zoom};

/// How a map is being looked at.
pub struct Looking<'a> {
    pub viewport: &'a mut Viewport,
    pub highlights: &'a Highlights,
}

struct Painter<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    grid: Grid,
    map: &'a MapView,
    /// Those that may be in view.
    features: Vec<&'a Feature>,
    highlights: &'a Highlights,
    /// By those who are up.
    taken: CellSet,
    /// Tokens and captions, which no caption may hide.
    written: Vec<Rect>,
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, map: &MapView, marks: &Marks<'_>, looking: Looking<'_>) {
    let Looking { viewport, highlights } = looking;
    let title = map.title.as_ref().map_or("Map", |title| title.as_str());
    let mut room = canvas.pane(area, title, &note(map, highlights));
    // The row numbers begin on the frame itself.
    cut_left(&mut room, cells(map.ground.height().to_string().len()).max(2) - 1);
    let grid = viewport.lay_out(room, &map.ground, followed(map, marks, highlights));
    canvas.targets.add(grid.area, Target::Map(grid));
    rulers(canvas, area, &grid, highlights);
    pan_arrows(canvas, area, &grid, map);

    let (first, last) = (grid.cells.first(), grid.cells.last());
    let in_view = |feature: &&Feature| {
        let (from, to) = (feature.cells.first(), feature.cells.last());
        from.x <= last.x + 1 && to.x + 1 >= first.x && from.y <= last.y + 1 && to.y + 1 >= first.y
    };
    let features = map.features.iter().filter(in_view).collect();
    let standing = || map.tokens.iter().filter(|token| token.status == Status::Up);
    let written = standing().filter_map(|token| grid.place(token.footprint.rectangle())).collect();
    let taken = standing().flat_map(|token| token.footprint.cells()).collect();
    let mut painter = Painter { canvas, grid, map, features, highlights, taken, written };
    painter.ground();
    map.tokens.iter().filter(|token| token.status != Status::Up).for_each(|token| painter.fallen(token));
    standing().for_each(|token| painter.facing(token));
    painter.paths();
    standing().for_each(|token| painter.token(token));
    highlights.cursor.into_iter().for_each(|cursor| painter.cursor(cursor));
    let pointers = [
        (highlights.target, ["»", "«"], Shade::INK),
        (map.waiting.map(|(reactor, _)| reactor), ["!", "!"], Shade::GOLD),
        (marks.active, ["▶", ""], Shade::GOLD),
        (marks.selected.filter(|id| Some(*id) != marks.active), ["›", "‹"], Shade::EMBER),
    ];
    let marked = marks.marked.iter().map(|id| (Some(*id), ["✓", ""], Shade::EMBER));
    for (id, glyphs, shade) in marked.chain(pointers) {
        id.into_iter().for_each(|id| painter.point_at(id, glyphs, shade));
    }
    highlights.captions.iter().for_each(|(id, tone, text)| painter.caption(*id, *tone, text));
}

fn note(map: &MapView, highlights: &Highlights) -> Rich {
    let light = (map.light != Light::Bright).then(|| Rich::new().warn(map.light));
    let cursor = highlights.cursor.map(|cursor| Rich::new().strong(cursor));
    let scale = Rich::new().faint(format!("{} {} cells", map.scale.cell, map.scale.unit));
    let absent = match &map.absent[..] {
        [] => None,
        [one] => Some(format!("{one} is off the map")),
        all => Some(format!("{} are off the map", all.len())),
    };
    let absent = absent.map(|words| Rich::new().warn(words));
    Rich::joined(absent.into_iter().chain(light).chain([cursor.unwrap_or(scale)]), " · ")
}

fn followed(map: &MapView, marks: &Marks<'_>, highlights: &Highlights) -> Option<Followed> {
    let place = |id: Option<Id>| Some(map.token(id?)?.footprint.rectangle());
    let anyone = || map.tokens.first().map(|token| token.footprint.rectangle());
    let cursor = highlights.moving_corner.map(Into::into).or(highlights.cursor);
    let pointed = cursor.or(place(highlights.target));
    let reacting = map.waiting.and_then(|(_, actor)| place(Some(actor)));
    let cells = pointed.or(reacting).or(place(marks.selected)).or(place(marks.active)).or_else(anyone)?;
    Some(Followed { cells, also: place(highlights.actor.or(marks.active)), is_cursor: pointed.is_some() })
}

/// Numbers down the left, and letters along the foot. Those of the cursor are picked out.
fn rulers(canvas: &mut Canvas<'_>, pane: Rect, grid: &Grid, highlights: &Highlights) {
    let (first, last) = (grid.cells.first(), grid.cells.last());
    let ends = |of: fn(Cell) -> u16| highlights.cursor.map(|cursor| of(cursor.first())..=of(cursor.last()));
    let (columns, rows) = (ends(|cell| cell.x), ends(|cell| cell.y));
    let mut write = |x: u16, y: u16, text: String, is_picked: bool| {
        let style =
            Style::reset().patch(canvas.theme.style(if is_picked { Tone::Accent } else { Tone::Faint }));
        canvas.glyphs(Rect::new(x, y, cells(text.len()), 1).intersection(pane), &text, style);
    };
    for y in first.y..=last.y {
        let (name, is_picked) = ((y + 1).to_string(), rows.as_ref().is_some_and(|rows| rows.contains(&y)));
        if let Some(place) = grid.place(Cell::new(first.x, y)) {
            write(grid.area.x.saturating_sub(cells(name.len())), place.y, name, is_picked);
        }
    }
    for x in first.x..=last.x {
        let (name, is_picked) = (Cell::column_name(x), columns.as_ref().is_some_and(|all| all.contains(&x)));
        // Two letters in every column would run together.
        let name = if grid.zoom == Zoom::Far && name.len() > 1 && x % 2 == 1 { String::new() } else { name };
        if let Some(place) = grid.place(Cell::new(x, first.y)) {
            let (left, text) = match grid.zoom {
                Zoom::Near => (place.x - 1, format!(" {name:^3}")),
                Zoom::Far => (place.x, format!("{name:2}")),
            };
            write(left, grid.area.bottom(), text, is_picked);
        }
    }
}

/// On the frame, wherever there is more of the map, with how many creatures are that way.
fn pan_arrows(canvas: &mut Canvas<'_>, pane: Rect, grid: &Grid, map: &MapView) {
    let (first, last) = (grid.cells.first(), grid.cells.last());
    let arrows = if canvas.ascii { ["^", "<", ">", "v"] } else { ["▲", "◀", "▶", "▼"] };
    let sides = [Compass::North, Compass::West, Compass::East, Compass::South].into_iter().zip(arrows);
    let corners = [map.ground.bounds().first(), map.ground.bounds().last()];
    let top = pane.y + pane.height.saturating_sub(8) / 2;
    for (y, (side, arrow)) in (top..).step_by(2).zip(sides) {
        let is_beyond = |cell: Cell| match side {
            Compass::North => cell.y < first.y,
            Compass::West => cell.x < first.x,
            Compass::East => cell.x > last.x,
            _ => cell.y > last.y,
        };
        if corners.into_iter().any(is_beyond) {
            let beyond = map.tokens.iter().filter(|it| it.status == Status::Up && is_beyond(it.footprint.at));
            let place = Rect::new(pane.right() - 1, y, 1, 2).intersection(pane);
            let lines = match beyond.count() {
                0 => vec![Rich::new().faint(arrow)],
                count @ ..10 => vec![Rich::new().accent(arrow), Rich::new().accent(count)],
                _ => vec![Rich::new().accent(arrow), Rich::new().accent("+")],
            };
            canvas.lines(place, &lines);
            canvas.targets.add(place, Target::Press(Key::Pan(side)));
        }
    }
}

impl Painter<'_, '_> {
    fn theme(&self) -> Theme {
        self.canvas.theme
    }

    /// The program's own narrow glyphs. A style with no background keeps the one that is there.
    fn put(&mut self, x: u16, y: u16, glyphs: &str, style: Style) {
        for (x, glyph) in (x..).zip(glyphs.chars()) {
            let glyph = if self.canvas.ascii { legend::in_ascii(glyph) } else { glyph };
            let at = Position::new(x, y);
            if let Some(cell) = self.canvas.buffer.cell_mut(at).filter(|_| self.grid.area.contains(at)) {
                cell.modifier = Default::default();
                cell.set_char(glyph).set_style(style);
            }
        }
    }

    fn put_in(&mut self, cell: Cell, glyphs: &str, style: Style) {
        if let Some(place) = self.grid.place(cell) {
            self.put(place.x, place.y, glyphs, style);
        }
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.taken.contains(cell)
    }

    /// Floor with nothing drawn in it that matters.
    fn is_bare(&self, cell: Cell) -> bool {
        let ground = &self.map.ground;
        ground.terrain(cell) == Terrain::Floor
            && [Compass::South, Compass::East].iter().all(|side| ground.barrier_beside(cell, *side).is_none())
            && self.map.tokens.iter().all(|token| !token.footprint.contains(cell))
            && self.map.zone_at(cell).is_none()
            && self.features.iter().all(|feature| !feature.cells.contains(cell))
    }
}
