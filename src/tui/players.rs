//! The players' view: the four panes, drawn from a story that holds no secret.

use ratatui::layout::Rect;

use super::input::Key;
use super::paint::{Canvas, cut_bottom, cut_top, wrap};
use super::panes::map::{Highlights, Looking, Viewport};
use super::panes::roster::Marks;
use super::panes::{arrange, footer, log, top_line};
use crate::campaign::{Campaign, Story};
use crate::engine::{Audience, Done, Rich};
use crate::geometry::Compass;

/// More passages than the tallest log pane has rows.
const PASSAGES: usize = 120;

pub fn story(campaign: &dyn Campaign) -> Done<Story> {
    campaign.story(Audience::Players, Some(PASSAGES))
}

/// The keys that scroll and zoom the map.
pub fn look(viewport: &mut Viewport, key: &Key) {
    match key {
        Key::Char('+' | '-') => viewport.switch_zoom(),
        Key::Pan(towards) => viewport.pan(*towards),
        _ => {
            Compass::CARDINAL.into_iter().filter(|it| Key::arrow(*it) == *key).for_each(|it| viewport.pan(it))
        }
    }
}

pub fn draw(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    story: &Story,
    viewport: &mut Viewport,
    key: (&str, &str),
) {
    let view = &story.view;
    let note = Rich::new().faint("players' view");
    top_line::draw(canvas, cut_top(&mut area, 1), story.title.as_str(), story.game, &view.status, &note);
    let looks = if view.map.is_some() { &[("←↑↓→", "scroll"), ("+", "zoom")][..] } else { &[] };
    footer::draw(canvas, cut_bottom(&mut area, 1), &footer::hints(looks), &footer::hints(&[key]));
    let marks = Marks { active: view.active, selected: view.active, marked: &[], map: view.map.as_ref() };
    let looking = Looking { viewport, highlights: &Highlights::default() };
    let areas = arrange::draw(canvas, area, view, &marks, &arrange::Chosen::default(), looking);
    let lines = story.passages.iter().flat_map(|passage| &passage.lines).rev();
    let lines = lines.map(log::line);
    log::draw(canvas, areas.log, &story.clocks, 0, |width| {
        lines.flat_map(move |line| wrap(&line, width, 2).into_iter().rev())
    });
}
