//! What has happened to one character, for the room under a short sheet.

use ratatui::layout::{Margin, Rect};

use crate::campaign::Campaign;
use crate::engine::{EventKind, Id, Rich};
use crate::tui::paint::Canvas;

/// Oldest first, from among the latest entries.
pub(super) fn of(id: Id, campaign: &dyn Campaign) -> Vec<Rich> {
    const ENTRIES: usize = 300;
    const MOST: usize = 40;
    let entries = (1..=campaign.standing()).rev().take(ENTRIES).filter_map(|number| campaign.entry(number));
    let events = entries.filter(|entry| !entry.reversed).flat_map(|entry| entry.events.iter().rev());
    let news = events.filter(|event| {
        let is_news = matches!(event.kind, EventKind::Action | EventKind::Result | EventKind::Story);
        (is_news || event.mark.is_some()) && event.concerns().any(|person| person.0 == id)
    });
    let mut lines: Vec<_> = (news.take(MOST).map(|event| event.for_gm()))
        .map(|told| match &told.who {
            Some(who) if told.text.starts_with(char::is_lowercase) => {
                Rich::new().faint(who).plain(" ").plain(&told.text)
            }
            Some(who) => Rich::new().faint(format!("{who}: ")).plain(&told.text),
            None => Rich::new().plain(&told.text),
        })
        .collect();
    lines.reverse();
    lines
}

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, lines: &[Rich]) {
    let inside = canvas.pane(area, "Lately", &Rich::new()).inner(Margin::new(1, 0));
    canvas.lines(inside, &lines[lines.len().saturating_sub(inside.height.into())..]);
}
