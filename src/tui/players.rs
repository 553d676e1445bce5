//! The players' view: the four panes, drawn from a story that holds no secret.

use ratatui::layout::Rect;

use super::input::Key;
use super::overlays::Scroll;
use super::paint::{Canvas, cut_bottom, cut_top, wrap};
use super::panes::map::{Highlights, Looking, Viewport};
use super::panes::roster::Marks;
use super::panes::{arrange, footer, log, top_line};
use crate::campaign::{Campaign, Story};
use crate::engine::notebook::render;
use crate::engine::{Audience, Done, Rich};
use crate::geometry::Compass;

/// More passages than the tallest log pane has rows.
const PASSAGES: usize = 120;
const WIDEST_PAGE: u16 = 90;

pub fn story(campaign: &dyn Campaign) -> Done<Story> {
    campaign.story(Audience::Players, Some(PASSAGES))
}

/// How the map and any page that is shown have been scrolled.
#[derive(Default)]
pub struct Looks {
    viewport: Viewport,
    scroll: Scroll,
}

impl Looks {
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

pub fn draw(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    story: &Story,
    Looks { viewport, scroll }: &mut Looks,
    key: (&str, &str),
) {
    let view = &story.view;
    let note = Rich::new().faint("players' view");
    top_line::draw(canvas, cut_top(&mut area, 1), story.title.as_str(), story.game, &view.status, &note);
    let looks = if story.shown.is_some() {
        &[("↑↓", "scroll")][..]
    } else if view.map.is_some() {
        &[("←↑↓→", "scroll"), ("+", "zoom")][..]
    } else {
        &[]
    };
    footer::draw(canvas, cut_bottom(&mut area, 1), &footer::hints(looks), &footer::hints(&[key]));
    let marks = Marks { active: view.active, selected: view.active, marked: &[], map: view.map.as_ref() };
    let looking = Looking { viewport, highlights: &Highlights::default() };
    let areas = arrange::draw(canvas, area, view, &marks, &arrange::Chosen::default(), looking);
    let lines = story.passages.iter().flat_map(|passage| &passage.lines).rev();
    let lines = lines.map(log::line);
    log::draw(canvas, areas.log, &story.clocks, 0, |width| {
        lines.flat_map(move |line| wrap(&line, width, 2).into_iter().rev())
    });
    if let Some(page) = &story.shown {
        let width = area.width.saturating_sub(8).min(WIDEST_PAGE);
        let rendered = render::page(&page.text, None, usize::from(width) - 4);
        let lines: Vec<Rich> = (0..rendered.lines.len()).map(|line| rendered.rich(line, None)).collect();
        scroll.draw(
            canvas,
            area,
            width,
            page.title.as_str(),
            Rich::new(),
            &[vec![Rich::new()], lines, vec![Rich::new()]].concat(),
        );
    }
}
