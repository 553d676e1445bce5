//! The foes that the players can see, and how they look.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use super::others;
use super::turn::spelled;
use crate::engine::fight::Status;
use crate::engine::{Rich, Row, Tone, View};
use crate::tui::paint::{Canvas, THIN, cells, cut_bottom, cut_left, cut_right, cut_top, packed, ruled};
use crate::tui::panes::large;

const LETTERS: u16 = 3;
/// The columns of "badly hurt", and a gap.
const LOOKS: u16 = 11;

fn all(view: &View) -> impl Iterator<Item = &Row> {
    let is_a_foe = |row: &&Row| view.party.iter().all(|other| other.id != row.id);
    others(view).iter().filter(is_a_foe).unique_by(|row| row.id)
}

/// Those who stand, as many to a line as fit.
pub fn lines(view: &View, width: u16) -> Vec<Rich> {
    let foes = all(view).filter(|row| row.glance.status == Status::Up).map(|row| {
        let tone = if view.active == Some(row.id) { Tone::Accent } else { Tone::Plain };
        Rich::new().toned(tone, &row.name).plain(" ").then(row.glance.looks.clone())
    });
    packed(foes.collect(), width.into()).collect()
}

/// At the foot of the party's pane, in the rows that it can spare.
pub fn draw_small(canvas: &mut Canvas<'_>, area: &mut Rect, view: &View) {
    let mut lines = lines(view, area.width);
    let room = usize::from(area.height.saturating_sub(cells(view.party.len() + 1)).min(area.height / 3));
    if lines.is_empty() || room == 0 {
        return;
    }
    let more = if lines.len() > room { "Foes, among others" } else { "Foes" };
    lines.truncate(room);
    let mut foot = cut_bottom(area, cells(lines.len()) + 1);
    let heading = ruled(Rich::new().faint(more), THIN, Rich::new(), foot.width.into());
    canvas.line(cut_top(&mut foot, 1), &heading);
    canvas.lines(foot, &lines);
}

/// The rows of a pane with them all in large letters, if one fits. The fallen keep theirs, so that nothing jumps.
pub fn rows_for_large(view: &View, width: u16, most: u16, ascii: bool) -> Option<u16> {
    let room = Rect::new(0, 0, width.saturating_sub(LOOKS + 4), LETTERS);
    let fits = |row: &Row| large::size(&spelled(row.name.as_str()), room, ascii).1 == LETTERS;
    let rows = cells(all(view).count()).saturating_mul(LETTERS).saturating_add(3);
    (all(view).next().is_some() && rows <= most && all(view).all(fits)).then_some(rows)
}

pub fn draw_large(canvas: &mut Canvas<'_>, area: Rect, view: &View) {
    let mut inside = canvas.pane(area, "Foes", &Rich::new()).inner(Margin::new(1, 0));
    cut_top(&mut inside, 1);
    for row in all(view) {
        let mut line = cut_top(&mut inside, LETTERS);
        let tone = match row.glance.status {
            _ if view.active == Some(row.id) => Tone::Bad,
            Status::Up => Tone::Plain,
            _ => Tone::Faint,
        };
        let (mut looks, name) = (cut_right(&mut line, LOOKS), spelled(row.name.as_str()));
        let width = large::size(&name, line, canvas.ascii).0;
        large::write(canvas, cut_left(&mut line, width), &name, canvas.theme.style(tone));
        cut_top(&mut looks, 1);
        canvas.line(cut_right(&mut looks, cells(row.glance.looks.width())), &row.glance.looks);
    }
}
