//! The players' view: the four panes, drawn from a story that holds no secret.

use ratatui::layout::Rect;

use super::paint::{Canvas, cut_bottom, cut_top, wrap};
use super::panes::roster::Marks;
use super::panes::{arrange, footer, log, top_line};
use crate::campaign::{Campaign, Story};
use crate::engine::{Audience, Done, Rich};

/// More passages than the tallest log pane has rows.
const PASSAGES: usize = 120;

pub fn story(campaign: &dyn Campaign) -> Done<Story> {
    campaign.story(Audience::Players, Some(PASSAGES))
}

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, story: &Story, key: (&str, &str)) {
    let view = &story.view;
    let note = Rich::new().faint("players' view");
    top_line::draw(canvas, cut_top(&mut area, 1), story.title.as_str(), story.game, &view.status, &note);
    footer::draw(canvas, cut_bottom(&mut area, 1), &[], &footer::hints(&[key]));
    let marks = Marks { active: view.active, selected: view.active, marked: &[] };
    let areas = arrange::draw(canvas, area, view, &marks, &arrange::Chosen::default());
    let lines = story.passages.iter().flat_map(|passage| &passage.lines).rev();
    let lines = lines.map(log::line);
    log::draw(canvas, areas.log, &story.clocks, 0, |width| {
        lines.flat_map(move |line| wrap(&line, width, 2).into_iter().rev())
    });
}
