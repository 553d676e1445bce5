//! Where the roster, the stage and the meter go. What is left is the log's.

use ratatui::layout::Rect;

use super::map::{self, Looking};
use super::roster::{self, Marks};
use super::{choices, meter, reaction, track};
use crate::engine::map::MapView;
use crate::engine::{Stage, Track, Turns, View};
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, cut_top};

/// From this size on, the map has the whole height to itself.
const LARGE: (u16, u16) = (120, 33);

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
    /// The one that ends in the log.
    pub column: Rect,
    pub log: Rect,
    pub side: Rect,
}

pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    view: &View,
    marks: &Marks<'_>,
    chosen: &Chosen<'_>,
    looking: Looking<'_>,
) -> Areas {
    if let Some(run) = &view.run {
        return super::run::draw(canvas, area, view, run, marks, chosen);
    }
    match (&view.stage, &view.map) {
        (Stage::Track(stage), _) => with_track(canvas, area, view, stage, marks, chosen),
        (Stage::Turns(turns), None) => with_turns(canvas, area, view, turns, marks, chosen),
        (Stage::Turns(turns), Some(map)) => {
            with_map(canvas, area, (view, turns, map), marks, chosen, looking)
        }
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
    Areas { column, log: area, side: Rect::default() }
}

fn with_turns(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    view: &View,
    turns: &Turns,
    marks: &Marks<'_>,
    chosen: &Chosen<'_>,
) -> Areas {
    let width = (area.width * 2 / 5).clamp(32, 56);
    let mut left = cut_left(&mut area, width);
    chosen.aside.into_iter().for_each(|aside| aside(canvas, &mut left));
    let (party, listed) = (cells(view.party.len()).max(1), cells(roster::height(&turns.rows)).max(1));
    let spare = left.height.saturating_sub(listed + 4);
    let height = if spare >= party * 2 { party * 2 } else { party.min(spare.max(left.height / 4)) };
    roster::draw(canvas, cut_top(&mut left, height + 2), "Party", &view.party, "Nobody yet", marks);
    roster::draw(canvas, left, &turns.title, &turns.rows, &turns.empty, marks);
    let column = area;
    let height = cells(view.meter.lines.len()).clamp(4, column.height / 2) + 2;
    meter::draw(canvas, cut_top(&mut area, height), &view.meter);
    if view.prompt.choices.len() > 1 {
        let most = area.height / 2;
        choices::draw(canvas, &mut area, most, &view.prompt, chosen.choice);
    }
    Areas { column, log: area, side: Rect::default() }
}

fn with_map(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    (view, turns, map): (&View, &Turns, &MapView),
    marks: &Marks<'_>,
    chosen: &Chosen<'_>,
    looking: Looking<'_>,
) -> Areas {
    const LEAST_LOG: u16 = 6;
    let is_large = area.width >= LARGE.0 && area.height >= LARGE.1;
    let width = if is_large { 50 } else { (area.width * 2 / 5).clamp(32, 48) };
    let mut left = cut_left(&mut area, width);
    let column = if is_large { left } else { area };
    // The party has a list of its own only for those who are not in the turn list.
    let party = view.party.iter().filter(|row| turns.rows.iter().all(|other| other.id != row.id));
    let party: Vec<_> = party.cloned().collect();
    let listed = cells(roster::height(&turns.rows).max(1)) + 2;
    let lists = listed + if party.is_empty() { 0 } else { cells(party.len()) + 2 };
    let mut log = match is_large {
        true => cut_bottom(&mut left, column.height.saturating_sub(lists.max(8) + 9).max(column.height / 3)),
        false => {
            let spare = area.height.saturating_sub(looking.viewport.rows_for(map, area));
            cut_bottom(&mut area, spare.clamp(LEAST_LOG, (column.height / 2).max(LEAST_LOG)))
        }
    };
    chosen.aside.into_iter().for_each(|aside| aside(canvas, if is_large { &mut log } else { &mut left }));
    let side = left;
    let is_waiting = map.waiting.is_some() && !view.prompt.choices.is_empty();
    if is_waiting {
        reaction::draw(canvas, if log.height > 2 * LEAST_LOG { &mut log } else { &mut left }, &view.prompt);
    } else if view.prompt.choices.len() > 1 {
        let place = if log.height > 2 * LEAST_LOG { &mut log } else { &mut left };
        let most = place.height / if is_large { 2 } else { 3 };
        choices::draw(canvas, place, most, &view.prompt, chosen.choice);
    }
    let room = left.height.saturating_sub(lists.min(left.height * 5 / 8));
    if !is_waiting || room > 4 {
        meter::draw_at_foot(canvas, &mut left, room, &view.meter);
    }
    if !party.is_empty() {
        let rows = (cells(party.len()) + 2).min(left.height.saturating_sub(listed).max(left.height / 2));
        roster::draw(canvas, cut_top(&mut left, rows), "Party", &party, "", marks);
    }
    roster::draw(canvas, left, &turns.title, &turns.rows, &turns.empty, marks);
    map::draw(canvas, area, map, marks, looking);
    Areas { column: Rect { height: log.bottom() - column.y, ..column }, log, side }
}
