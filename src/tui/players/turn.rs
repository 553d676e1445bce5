//! Whose turn it is, in large letters, and who is next.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Scale, latest, others};
use crate::campaign::Story;
use crate::engine::glance::Turn;
use crate::engine::{Rich, Row, Tone};
use crate::tui::paint::{Canvas, cells, cut_left, cut_right, cut_top};
use crate::tui::panes::{large, track};

/// A name as the large letters can spell it: they have no accents, commas or brackets.
pub fn spelled(name: &str) -> String {
    let bare: String =
        name.nfd().filter(|letter| !is_combining_mark(*letter) && !",;\"“”()".contains(*letter)).collect();
    if large::pixels(&bare).is_some() { bare } else { name.to_owned() }
}

/// Takes its rows from the top of an area. While it is nobody's turn, it has the scene's title.
pub fn draw(canvas: &mut Canvas<'_>, area: &mut Rect, story: &Story, scale: Scale) {
    let view = &story.view;
    let everyone = || others(view).iter().chain(&view.party);
    let now = everyone().find(|row| Some(row.id) == view.active);
    let next = now.and_then(|now| everyone().find(|row| row.glance.turn == Turn::Next && row.id != now.id));
    cut_top(area, scale.gap.min(1));
    let mut band = cut_top(area, scale.letters + 1 + scale.gap).inner(Margin::new(1, 0));
    let mut letters = cut_top(&mut band, scale.letters);
    cut_top(&mut band, scale.gap / 2);
    let name = spelled(&now.map_or_else(|| latest::scene(story), |row| row.name.to_string()));
    let is_a_foe = now.is_some_and(|now| view.party.iter().all(|row| row.id != now.id));
    let (width, _) = large::size(&name, letters, canvas.ascii);
    let style = canvas.theme.style(if is_a_foe { Tone::Bad } else { Tone::Accent });
    large::write(canvas, cut_left(&mut letters, width), &name, style);

    // The rest are smaller, and stand on the same line.
    cut_left(&mut letters, 4);
    cut_top(&mut letters, scale.letters - (scale.letters * 2 / 3).max(3));
    if let Some(player) = now.and_then(|now| now.glance.player.as_ref()) {
        let name = spelled(player.as_str());
        let (width, height) = large::size(&name, letters, canvas.ascii);
        if height > 1 {
            large::write(canvas, cut_left(&mut letters, width), &name, canvas.theme.style(Tone::Plain));
        }
    }
    if let Some(next) = next {
        cut_left(&mut letters, 8);
        let name = spelled(next.name.as_str());
        let (width, height) = large::size(&name, letters, canvas.ascii);
        if height > 1 {
            large::write(canvas, cut_right(&mut letters, width), &name, canvas.theme.style(Tone::Faint));
        }
        let words = Rich::new().faint("next  ").then(named(next));
        canvas.line(cut_right(&mut band, cells(words.width())), &words);
    }
    let whose = now.map(|now| Rich::new().accent("▶ ").then(named(now)));
    let sharing = everyone().filter(|row| row.glance.turn == Turn::Now && Some(row.id) != view.active);
    let sharing = sharing.unique_by(|row| row.id).map(|row| &row.name).join(", ");
    let sharing = (!sharing.is_empty()).then(|| Rich::new().faint("with ").plain(sharing));
    let speed = now.and(track::track_of(view)).map(|it| Rich::new().faint("Speed ").strong(it.speed.now));
    let parts = [whose, speed, Some(Rich::new().faint(&view.status)), sharing];
    cut_right(&mut band, 2);
    canvas.line(band, &Rich::joined(parts.into_iter().flatten(), " · "));
}

/// The player first, since it is they who must look up.
fn named(row: &Row) -> Rich {
    match &row.glance.player {
        Some(player) => Rich::new().strong(player).faint(" as ").plain(&row.name),
        None => Rich::new().strong(&row.name),
    }
}
