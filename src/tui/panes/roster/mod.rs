//! Everyone, in one list: the party and whoever else is about, or in a fight the turn order.

mod cards;
mod lines;
mod parts;

use std::time::Duration;

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::engine::glance::Turn;
use crate::engine::map::MapView;
use crate::engine::{Id, Rich, Row, Stage, Tone, View};
use crate::tui::paint::{Canvas, cells, name_in};

/// From this width inside its frame, the list is a table or cards side by side.
const WIDE: u16 = 70;
/// How long a bar takes to drain.
const DRAINING: Duration = Duration::from_millis(600);

#[derive(Default)]
pub struct Marks<'a> {
    pub active: Option<Id>,
    pub selected: Option<Id>,
    pub marked: &'a [Id],
    /// Each row shows its token.
    pub map: Option<&'a MapView>,
}

struct List<'a> {
    title: &'a str,
    /// Each with any heading that stands above it.
    rows: Vec<(Option<&'a str>, &'a Row)>,
    marks: &'a Marks<'a>,
    /// How far the latest command's changes of health have got, while they are shown.
    progress: Option<f32>,
}

impl<'a> List<'a> {
    /// Those who have a place in the turn order, then the rest of the party, then anyone else.
    fn of(view: &'a View, marks: &'a Marks<'a>) -> Self {
        let (title, others) = match &view.stage {
            Stage::Turns(turns) => (turns.title.as_str(), turns.rows.as_slice()),
            Stage::Track(_) => ("", &[][..]),
        };
        let fighters = others.iter().filter(|row| row.glance.turn != Turn::Out);
        let mut rows: Vec<_> = fighters.map(|row| (row.heading.as_deref(), row)).collect();
        let is_a_fight = !rows.is_empty();
        for (group, mut heading) in
            [(&view.party[..], is_a_fight.then_some("Not in this fight")), (others, Some(title))]
        {
            for row in group {
                if rows.iter().all(|(_, other)| other.id != row.id) {
                    rows.push((heading.take(), row));
                }
            }
        }
        Self { title: if is_a_fight { title } else { "Party" }, rows, marks, progress: None }
    }

    fn everyone(&self) -> impl Iterator<Item = &'a Row> + Clone {
        self.rows.iter().map(|(_, row)| *row)
    }

    /// The lines that it takes, at so many for each.
    fn height(&self, each: usize) -> usize {
        self.rows.iter().map(|(heading, _)| each + usize::from(heading.is_some())).sum()
    }

    /// Draws the frame, with who is next and `more`. Gives the room inside.
    fn frame(&self, canvas: &mut Canvas<'_>, area: Rect, more: Rich) -> Rect {
        let next = self.everyone().find(|row| row.glance.turn == Turn::Next).map(|row| {
            let room = usize::from(area.width / 2).saturating_sub("next ".len() + more.width() + 1);
            let name = row.name.as_str();
            Rich::new().faint("next ").then(name_in(name, Tone::Strong, name.width().min(room.max(3))))
        });
        let note = Rich::joined(next.into_iter().chain([more]), " ");
        let is_crowded = self.title.width() + note.width() + 7 > area.width.into();
        let short = self.title.split_once(" · ").filter(|_| is_crowded);
        canvas.pane(area, short.map_or(self.title, |(_, round)| round), &note)
    }
}

/// Everyone once, in the order shown.
pub fn listed(view: &View) -> Vec<Id> {
    List::of(view, &Marks::default()).everyone().map(|row| row.id).collect()
}

pub fn health(view: &View) -> Vec<(Id, i32)> {
    List::of(view, &Marks::default()).everyone().filter_map(|row| Some((row.id, row.gauge?.now))).collect()
}

/// Notes on each row the [`health`] that it had, if that has changed.
pub fn note_changes(view: &mut View, before: &[(Id, i32)]) {
    let others = match &mut view.stage {
        Stage::Turns(turns) => turns.rows.as_mut_slice(),
        Stage::Track(_) => &mut [],
    };
    for row in view.party.iter_mut().chain(others) {
        let was = before.iter().find(|(id, _)| *id == row.id).map(|(_, was)| *was);
        row.glance.was = was.filter(|was| row.gauge.is_some_and(|gauge| gauge.now != *was));
    }
}

/// The rows that a pane needs to show everyone, and all that ails them.
pub fn least_rows(view: &View, width: u16) -> u16 {
    let marks = Marks { map: view.map.as_ref(), ..Marks::default() };
    cells(lines::least_height(&List::of(view, &marks), width.saturating_sub(2)).max(1)).saturating_add(2)
}

/// The most rows that it can put to use.
pub fn most_rows(view: &View, width: u16) -> u16 {
    let each = if width >= 56 { cards::STACKED + 1 } else { 2 };
    cells(List::of(view, &Marks::default()).height(each).max(1)).saturating_add(2)
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, view: &View, marks: &Marks<'_>) {
    let mut list = List::of(view, marks);
    if list.everyone().any(|row| row.glance.was.is_some()) {
        list.progress = canvas.motion.progress(DRAINING);
    }
    let (width, height) = (area.width.saturating_sub(2), area.height.saturating_sub(2));
    if list.rows.is_empty() {
        let inside = canvas.pane(area, list.title, &Rich::new());
        canvas.line(inside, &Rich::new().faint(" Nobody yet"));
    } else if let Some(grid) = cards::Grid::of(list.rows.len(), width, height).filter(|_| width >= WIDE) {
        grid.draw(canvas, area, &list);
    } else if (40..WIDE).contains(&width) && list.height(cards::STACKED) <= height.into() {
        cards::draw_stacked(canvas, area, &list);
    } else {
        lines::draw(canvas, area, &list);
    }
}
