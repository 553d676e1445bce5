//! The players' view, for a screen across the table. It is drawn from a story that holds no secret.

mod board;
mod cards;
mod clocks;
mod foes;
mod latest;
mod party;
mod turn;

use ratatui::layout::{Margin, Rect};

use super::input::Key;
use super::overlays::Scroll;
use super::paint::{Canvas, cells, cut_bottom, cut_left, cut_right, cut_top};
use super::panes::map::Viewport;
use super::panes::{footer, large, roll, track};
use crate::campaign::{Campaign, Story};
use crate::engine::{Audience, Done, Rich, Row, Stage, Tone, View};
use crate::geometry::Compass;

/// Far enough back to find the scene's title.
const PASSAGES: usize = 120;
/// The fewest rows in which the latest roll has large dice.
const ROLL: u16 = 8;

pub fn story(campaign: &dyn Campaign) -> Done<Story> {
    campaign.story(Audience::Players, Some(PASSAGES))
}

/// How the map and any page that is shown have been scrolled.
#[derive(Default)]
pub struct Scrolling {
    viewport: Viewport,
    scroll: Scroll,
}

impl Scrolling {
    pub fn press(&mut self, key: &Key, story: &Story) {
        match key {
            _ if story.shown.is_some() => self.scroll.press(key),
            Key::Char('+' | '-') => self.viewport.switch_zoom(),
            Key::Pan(towards) => self.viewport.pan(*towards),
            _ => Compass::CARDINAL
                .into_iter()
                .filter(|it| Key::arrow(*it) == *key)
                .for_each(|it| self.viewport.pan(it)),
        }
    }

    /// Another page starts at its top.
    pub fn follow(&mut self, before: &Story, after: &Story) {
        if before.shown.as_ref().map(|page| &page.title) != after.shown.as_ref().map(|page| &page.title) {
            self.scroll = Scroll::default();
        }
    }
}

/// What changes with the size of the terminal.
#[derive(Clone, Copy)]
struct Scale {
    /// The rows of the largest letters.
    letters: u16,
    /// Blank rows between parts, and blank columns at the sides.
    gap: u16,
    outcomes: u16,
}

impl Scale {
    fn of(area: Rect) -> Self {
        match (area.width, area.height) {
            (160.., 46..) => Self { letters: 8, gap: 2, outcomes: 3 },
            (108.., 32..) => Self { letters: 5, gap: 1, outcomes: 3 },
            _ => Self { letters: 3, gap: 0, outcomes: 2 },
        }
    }

    fn at_most_medium(self) -> Self {
        Self { letters: self.letters.min(5), gap: self.gap.min(1), ..self }
    }
}

fn others(view: &View) -> &[Row] {
    match &view.stage {
        Stage::Turns(turns) => &turns.rows,
        Stage::Track(_) => &[],
    }
}

pub fn draw(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    story: &Story,
    scrolling: &mut Scrolling,
    key: (&str, &str),
) {
    let (view, scale) = (&story.view, Scale::of(area));
    canvas.theme.accent = story.accent;
    draw_foot(canvas, cut_bottom(&mut area, 1), story, key);
    let mut area = area.inner(Margin::new(scale.gap * 2, 0));
    let has_a_track = matches!(&view.stage, Stage::Track(track) if track.length > 0);
    let is_idle = view.active.is_none() && view.map.is_none() && !has_a_track;
    // A map needs every row that it can get, to be drawn close.
    let is_crowded = view.map.is_some() || story.shown.is_some();
    let fits_anyway = view.map.as_ref().is_none_or(|map| board::close_up(map).1 + 2 * ROLL < area.height);
    clocks::draw(canvas, &mut area, story, if fits_anyway { scale } else { scale.at_most_medium() });
    let scale = if is_crowded { scale.at_most_medium() } else { scale };
    if let Some(page) = &story.shown {
        if view.active.is_some() {
            turn::draw(canvas, &mut area, story, scale);
            let width = area.width * 2 / 5;
            let mut side = cut_right(&mut area, width);
            let rows = if scale.gap > 0 { (side.height / 3).max(ROLL) } else { 5 };
            roll::draw_story(canvas, cut_bottom(&mut side, rows), story);
            draw_sides(canvas, side, view);
        }
        return cards::draw_page(canvas, area, page.title.as_str(), &page.text, &scrolling.scroll);
    }
    if is_idle && !latest::has_a_roll(story) {
        return cards::draw_title(canvas, area, story, scale);
    }
    turn::draw(canvas, &mut area, story, scale);
    latest::draw_outcomes(canvas, &mut area, story, scale);
    if let Some(map) = &view.map {
        let (columns, rows) = board::close_up(map);
        let width = area.width.saturating_sub(columns).clamp(area.width * 3 / 10, area.width / 2);
        let mut side = cut_right(&mut area, width);
        if scale.gap > 0 {
            let (spare, third) = (area.height.saturating_sub(rows), (side.height / 3).max(ROLL));
            let place =
                if spare >= ROLL { cut_bottom(&mut area, spare) } else { cut_bottom(&mut side, third) };
            roll::draw_story(canvas, place, story);
        }
        board::draw(canvas, area, map, view, &mut scrolling.viewport);
        return draw_sides(canvas, side, view);
    }
    if has_a_track {
        let rows = area.height - (area.height / 3).max(5).min(area.height);
        track::draw(canvas, cut_top(&mut area, rows), view, &[]);
    }
    let width = area.width * 11 / 20;
    let mut left = cut_left(&mut area, width);
    if let Some(track) = track::track_of(view).filter(|_| has_a_track && scale.gap > 0) {
        let inside = canvas.pane(cut_right(&mut left, 9 + 4 * scale.gap), "Speed", &Rich::new());
        large::write(canvas, inside, &track.speed.now.to_string(), canvas.theme.style(Tone::Strong));
    }
    let foes = foes::rows_for_large(view, area.width, area.height.saturating_sub(ROLL), canvas.ascii);
    foes.into_iter().for_each(|rows| foes::draw_large(canvas, cut_top(&mut area, rows), view));
    party::draw(canvas, left, view, foes.is_none());
    roll::draw_story(canvas, area, story);
}

/// The party, above the foes.
fn draw_sides(canvas: &mut Canvas<'_>, mut area: Rect, view: &View) {
    let party = cells(view.party.len()).saturating_mul(4).saturating_add(2);
    let foes = foes::rows_for_large(view, area.width, area.height.saturating_sub(party), canvas.ascii);
    foes.into_iter().for_each(|rows| foes::draw_large(canvas, cut_bottom(&mut area, rows), view));
    party::draw(canvas, area, view, foes.is_none());
}

/// It names the view, so that a GM knows at a glance that nothing secret is on show.
fn draw_foot(canvas: &mut Canvas<'_>, mut area: Rect, story: &Story, key: (&str, &str)) {
    let own: &[_] = match (&story.shown, &story.view.map) {
        (Some(_), _) => &[("↑↓", "scroll")],
        (None, Some(_)) => &[("←↑↓→", "scroll"), ("+", "zoom")],
        (None, None) => &[],
    };
    let keys = footer::hints(&[own, &[key]].concat());
    let width = keys.iter().map(|(key, brief)| Rich::new().plain(key).plain(brief).width() + 3).sum();
    footer::draw(canvas, cut_right(&mut area, cells(width)), &[], &keys);
    canvas.line(area, &Rich::new().faint(format!(" players' view · {}", story.title)));
}
