//! Drawing the map and setting things down on it. Each stroke is one command, and so one undo.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::commands::MapCommands;
use super::cursor::{contents, steered};
use super::tools::{SHELVES, Tool};
use super::{help, name, panel};
use crate::engine::map::verbs::fog::ResetFog;
use crate::engine::map::verbs::{
    AddFeature, CoverCells, HideFeature, Lift, Paint, PaintHeight, PaintRoom, Put, RemoveFeature,
    RevealCells, RevealFeature,
};
use crate::engine::map::{Brush, FeatureKind, MapView, Patch};
use crate::engine::verbs::campaign::{Redo, Undo};
use crate::engine::{Draft, Id, Rich, Tone};
use crate::geometry::{Cell, Compass, Rectangle, Terrain};
use crate::tui::input::{Button, Key};
use crate::tui::mouse::Target;
use crate::tui::overlays::{self, Context, Overlay, Reply, Spaces, Submission};
use crate::tui::paint::{Canvas, cells, cut_left, cut_top};
use crate::tui::panes::map::{Highlights, feature_sample, terrain_sample};

/// With no map in use, it starts by offering one.
pub fn editor(context: &Context<'_>) -> Reply {
    let selected = context.map.zip(context.selected).and_then(|(map, id)| map.token(id));
    let cursor = selected.map(|token| token.footprint.at).unwrap_or_default();
    let editor =
        Editor { cursor, corner: None, side: Compass::North, shelf: 0, tool: 0, who: None, is_held: false };
    match context.map {
        Some(_) => Reply::Open(Box::new(editor)),
        None => Reply::OpenOver(Box::new(editor), Box::new(MapCommands::default())),
    }
}

struct Editor {
    cursor: Cell,
    /// The other corner of a rectangle that is being stretched.
    corner: Option<Cell>,
    side: Compass,
    shelf: usize,
    tool: usize,
    /// Whom to set down, if the user has said.
    who: Option<Id>,
    /// The mouse button went down on the map, and is not up yet.
    is_held: bool,
}

impl Editor {
    fn tool(&self) -> Tool {
        SHELVES[self.shelf].tools[self.tool].1
    }

    /// The map may have shrunk or changed since the cursor was moved.
    fn cursor(&self, map: &MapView) -> Cell {
        let last = map.ground.bounds().last();
        Cell::new(self.cursor.x.min(last.x), self.cursor.y.min(last.y))
    }

    fn cells(&self, map: &MapView) -> Rectangle {
        let cursor = self.cursor(map);
        Rectangle::new(self.corner.filter(|corner| map.ground.contains(*corner)).unwrap_or(cursor), cursor)
    }

    /// Those who are not on the map yet come first, so that one key after another sets them all down.
    fn who(&self, map: &MapView, context: &Context<'_>) -> Option<Id> {
        let slot = |id: &Id| {
            let listed = context.campaign.picks(&Draft::begun::<Put>(|_| {}), 0);
            listed.iter().any(|pick| pick.value == name(*id, context))
        };
        let mut waiting = context.everyone.iter().copied().filter(|id| map.token(*id).is_none()).filter(slot);
        self.who.or_else(|| waiting.next()).or(context.selected)
    }

    fn command(&self, map: &MapView, context: &Context<'_>) -> Result<Draft, &'static str> {
        let cells = self.cells(map);
        let people = |ids: Vec<Id>| ids.into_iter().filter_map(|id| context.campaign.who(id)).collect_vec();
        Ok(match self.tool() {
            Tool::Room { thin } => Draft::of(&PaintRoom { cells: vec![cells], thin }),
            Tool::Fill(terrain) => {
                Draft::of(&Paint { terrain: Brush::Terrain(terrain), cells: vec![Patch::Cells(cells)] })
            }
            Tool::Edge(terrain) => Draft::of(&Paint { terrain, cells: vec![Patch::Side(cells, self.side)] }),
            Tool::Raise(by) => {
                let level = i32::from(map.ground.tile(self.cursor(map)).height) + by;
                Draft::of(&PaintHeight {
                    height: (level * map.scale.cell.cast_signed()).into(),
                    cells: vec![cells],
                })
            }
            Tool::Feature(kind) => {
                Draft::begun::<AddFeature>(|form| (form.kind, form.cells) = (Some(kind), Some(cells)))
            }
            Tool::RemoveFeature => Draft::of(&RemoveFeature { cells, kind: None }),
            Tool::RevealFeature => Draft::of(&RevealFeature { cells, kind: None }),
            Tool::HideFeature => Draft::of(&HideFeature { cells, kind: None }),
            Tool::Put => {
                let who = self.who(map, context).ok_or("There is no character yet.")?;
                let all = if context.marked.is_empty() { vec![who] } else { context.marked.to_vec() };
                Draft::of(&Put { name: people(all), cell: cells, facing: None })
            }
            Tool::Lift => {
                let inside =
                    map.tokens.iter().filter(|it| it.footprint.cells().any(|cell| cells.contains(cell)));
                let name = Some(people(inside.map(|it| it.id).collect())).filter(|all| !all.is_empty());
                Draft::of(&Lift { name: name.ok_or("Nobody is there.")? })
            }
            Tool::Reveal => Draft::of(&RevealCells { cells: vec![cells] }),
            Tool::Cover => Draft::of(&CoverCells { cells: vec![cells] }),
            Tool::Refog => Draft::of(&ResetFog { cells: vec![cells] }),
        })
    }

    fn stroke(&mut self, by_form: bool, map: &MapView, context: &Context<'_>) -> Reply {
        if matches!(self.tool(), Tool::Room { .. }) && self.corner.is_none_or(|corner| corner == self.cursor)
        {
            self.corner = Some(self.cursor(map));
            return Reply::Stay;
        }
        let command = self.command(map, context);
        (self.corner, self.who) = (None, None);
        match command {
            Ok(draft) if by_form || self.tool() == Tool::Feature(FeatureKind::Note) => {
                overlays::form_at_its_text(&draft, context)
            }
            Ok(draft) => Reply::Run(Submission::new(draft)),
            Err(why) => Reply::Say(why.to_owned()),
        }
    }

    fn tab(&mut self, key: &Key, map: &MapView, context: &Context<'_>) {
        let next = |at: Option<usize>, count| at.and_then(|at| key.moved(at, count)).unwrap_or(0);
        match self.tool() {
            Tool::Edge(_) => {
                self.side =
                    Compass::CARDINAL[next(Compass::CARDINAL.iter().position(|it| *it == self.side), 4)]
            }
            Tool::Put => {
                let (all, who) = (&context.everyone, self.who(map, context));
                self.who = all.get(next(all.iter().position(|id| Some(*id) == who), all.len())).copied();
            }
            _ => self.tool = next(Some(self.tool), SHELVES[self.shelf].tools.len()),
        }
    }

    fn draw_tools(&self, canvas: &mut Canvas<'_>, area: Rect) {
        const COLUMN: u16 = 15;
        let rows = SHELVES.len().div_ceil(usize::from((area.width.saturating_sub(2) / COLUMN).clamp(1, 3)));
        let area = Rect { y: area.bottom().saturating_sub(cells(rows) + 2), height: cells(rows) + 2, ..area };
        let mut inside = canvas.popup(area, "Tools", &Rich::new());
        for shelves in &SHELVES.iter().enumerate().chunks(rows) {
            let mut column = cut_left(&mut inside, COLUMN);
            for (at, shelf) in shelves {
                let (label, tool) = shelf.tools[if at == self.shelf { self.tool } else { 0 }];
                let mut row = cut_top(&mut column, 1);
                canvas.targets.add(row, Target::Press(Key::Char(shelf.key)));
                canvas.line(cut_left(&mut row, 2), &Rich::new().accent(shelf.key));
                let sample = match tool {
                    Tool::Room { .. } => Some(terrain_sample(Terrain::Wall, canvas.theme, canvas.ascii)),
                    Tool::Fill(terrain) => Some(terrain_sample(terrain, canvas.theme, canvas.ascii)),
                    Tool::Feature(kind) => Some(feature_sample(kind, canvas.theme, canvas.ascii)),
                    _ => None,
                };
                if let Some((glyphs, style)) = sample.filter(|_| at != self.shelf) {
                    canvas.glyphs(Rect { x: row.x + 7, width: 2, ..row }, &glyphs, style);
                }
                let label = match at == self.shelf {
                    true => Rich::new().toned(Tone::Chosen, format!("▸{label}")),
                    false => Rich::new().plain(label),
                };
                canvas.line(row, &label);
            }
        }
    }
}

impl Overlay for Editor {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let Some(map) = context.map else { return Reply::Close };
        if let Some(cell) = steered(self.cursor(map), key, map) {
            self.cursor = cell;
            return Reply::Stay;
        }
        match key {
            Key::Esc if self.corner.is_some() => self.corner = None,
            Key::Esc => return Reply::Close,
            Key::Enter => return self.stroke(false, map, context),
            Key::Char('.') => return self.stroke(true, map, context),
            Key::Char(' ') => self.corner = self.corner.xor(Some(self.cursor(map))),
            Key::Tab => self.tab(&Key::Down, map, context),
            Key::BackTab => self.tab(&Key::Up, map, context),
            Key::Point(Button::Pressed, spot) => {
                self.corner = self.corner.or(Some(spot.cell));
                (self.cursor, self.side, self.is_held) = (spot.cell, spot.edge.unwrap_or(self.side), true);
                // A token is carried, and not stretched.
                if let Some(token) = map.token_at(spot.cell).filter(|_| self.tool() == Tool::Put) {
                    (self.who, self.corner) = (Some(token.id), None);
                }
            }
            Key::Point(Button::Dragged, spot) => self.cursor = spot.cell,
            Key::Point(Button::Released, _) if std::mem::take(&mut self.is_held) => {
                let carried = self.who.filter(|_| self.tool() == Tool::Put).and_then(|id| map.token(id));
                if carried.is_none_or(|token| !token.footprint.contains(self.cursor)) {
                    return self.stroke(false, map, context);
                }
            }
            Key::Select(id) => {
                let shelf = SHELVES.iter().position(|shelf| shelf.tools[0].1 == Tool::Put);
                (self.who, self.shelf, self.tool) = (Some(*id), shelf.unwrap_or(0), 0);
            }
            Key::Char('u') => return Reply::run(&Undo {}),
            Key::Char('U') => return Reply::run(&Redo {}),
            Key::Char('m' | ',') => return Reply::Open(Box::new(MapCommands::default())),
            Key::Char('z') => return Reply::ZoomMap,
            Key::Char('?') => return help::reader("Drawing", &help::drawing(), context),
            Key::Char(letter) => match SHELVES.iter().position(|shelf| shelf.key == *letter) {
                Some(shelf) if shelf == self.shelf => {
                    self.tool = (self.tool + 1) % SHELVES[shelf].tools.len()
                }
                Some(shelf) => (self.shelf, self.tool) = (shelf, 0),
                None => return Reply::Say(format!("{letter} does nothing here. ? lists the keys.")),
            },
            _ => {}
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let Some(map) = context.map else { return };
        let (shelf, cells) = (&SHELVES[self.shelf], self.cells(map));
        let what = match self.tool() {
            Tool::Put if !context.marked.is_empty() => format!(" the {} marked", context.marked.len()),
            Tool::Put => {
                self.who(map, context).map(|id| format!(" {}", name(id, context))).unwrap_or_default()
            }
            Tool::Edge(_) => format!(", {}", self.side),
            _ => String::new(),
        };
        let next = shelf.tools[(self.tool + 1) % shelf.tools.len()].0;
        let note = match shelf.tools.len() {
            1 => Rich::new(),
            _ => Rich::new().accent(shelf.key).faint(format!(" {next}")),
        };
        let size = self.corner.map(|_| Rich::new().plain(format!("{} by {}", cells.width(), cells.height())));
        let place = [Rich::new().strong(cells), size.unwrap_or_else(|| contents(map, self.cursor(map)))];
        let lines = [Rich::joined(place, " · "), Rich::new().faint(self.tool().help())];
        panel(canvas, spaces, (&format!("Draw: {}{what}", shelf.tools[self.tool].0), &note), &lines, 0);
        self.draw_tools(canvas, spaces.side);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let (enter, tab) = match self.tool() {
            Tool::Room { .. } if self.corner.is_none() => ("first corner", None),
            Tool::Edge(_) => ("draw", Some(("Tab", "side"))),
            Tool::Put => ("put", Some(("Tab", "who"))),
            _ => ("draw", None),
        };
        let stretch = (enter == "draw" && self.corner.is_none()).then_some(("Space", "stretch"));
        let rest = [("m", "maps"), ("u", "undo"), ("z", "zoom"), (".", "form")];
        [("⏎", enter), ("←↑↓→", "cell")].into_iter().chain(tab).chain(stretch).chain(rest).collect()
    }

    fn outlasts_a_command(&self) -> bool {
        true
    }

    fn highlights(&self, context: &Context<'_>) -> Option<Highlights> {
        let map = context.map?;
        Some(Highlights {
            cursor: Some(self.cells(map)),
            moving_corner: Some(self.cursor(map)),
            edge: matches!(self.tool(), Tool::Edge(_)).then_some(self.side),
            shows_fog: matches!(self.tool(), Tool::Reveal | Tool::Cover | Tool::Refog),
            ..Highlights::default()
        })
    }

    fn is_on_the_map(&self) -> bool {
        true
    }
}
