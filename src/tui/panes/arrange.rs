//! Where the roster, the stage and the meter go. What is left is the log's.

use ratatui::layout::Rect;

use super::roster::{self, Marks};
use super::{meter, track};
use crate::engine::{Stage, Track, Turns, View};
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, cut_top};

/// What the user has highlighted in the prompt.
#[derive(Default)]
pub struct Chosen<'a> {
    pub choice: usize,
    pub toggled: &'a [&'static str],
    /// Takes rows from the foot of the party's area, to draw something there.
    pub aside: Option<Aside<'a>>,
}

type Aside<'a> = &'a dyn Fn(&mut Canvas<'_>, &mut Rect);

pub struct Areas {
    /// The right-hand column.
    pub column: Rect,
    pub log: Rect,
}

pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    view: &View,
    marks: &Marks<'_>,
    chosen: &Chosen<'_>,
) -> Areas {
    match &view.stage {
        Stage::Track(stage) => with_track(canvas, area, view, stage, marks, chosen),
        Stage::Turns(turns) => with_turns(canvas, area, view, turns, marks),
    }
}

fn with_track(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    view: &View,
    stage: &Track,
    marks: &Marks<'_>,
    chosen: &Chosen<'_>,
) -> Areas {
    let width = (area.width * 7 / 25).clamp(28, 36);
    let mut left = cut_left(&mut area, width);
    meter::draw(canvas, cut_bottom(&mut left, cells(view.meter.lines.len()).max(4) + 2), &view.meter);
    chosen.aside.into_iter().for_each(|aside| aside(canvas, &mut left));
    roster::draw(canvas, left, "Party", &view.party, "Nobody yet", marks);
    let column = area;
    let top = cut_top(&mut area, (column.height * 5 / 8).clamp(13, 30));
    track::draw(canvas, top, stage, &view.prompt, chosen.choice, chosen.toggled);
    Areas { column, log: area }
}

fn with_turns(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    view: &View,
    turns: &Turns,
    marks: &Marks<'_>,
) -> Areas {
    let width = (area.width * 2 / 5).clamp(32, 56);
    let mut left = cut_left(&mut area, width);
    let (party, listed) = (cells(view.party.len()).max(1), cells(roster::height(&turns.rows)).max(1));
    let spare = left.height.saturating_sub(listed + 4);
    let height = if spare >= party * 2 { party * 2 } else { party.min(spare.max(left.height / 4)) };
    roster::draw(canvas, cut_top(&mut left, height + 2), "Party", &view.party, "Nobody yet", marks);
    roster::draw(canvas, left, &turns.title, &turns.rows, &turns.empty, marks);
    let column = area;
    let height = cells(view.meter.lines.len()).clamp(4, column.height / 2) + 2;
    meter::draw(canvas, cut_top(&mut area, height), &view.meter);
    Areas { column, log: area }
}
