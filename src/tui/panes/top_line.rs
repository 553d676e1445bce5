//! The title, where the game stands, and any clocks that are running.

use ratatui::layout::Rect;

use crate::engine::{Rich, Tone};
use crate::tui::paint::{Canvas, cells, cut_left, fit};

/// When room is short the game's name goes first, and then the end of the title.
pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, title: &str, game: &str, status: &str, right: &Rich) {
    const LEAST_TITLE: usize = 14;
    let width = usize::from(area.width).saturating_sub(right.width() + 2);
    let (title, status) = (Rich::new().strong(format!(" {title}")), Rich::new().accent(status));
    let whole = Rich::new()
        .toned(Tone::Chosen, format!(" {game} "))
        .then(Rich::joined([title.clone(), status.clone()], " · "));
    canvas.raise(area);
    let short = || {
        Rich::joined(
            [fit(&title, width.saturating_sub(status.width() + 3).max(LEAST_TITLE)), status.clone()],
            " · ",
        )
    };
    let left = cut_left(&mut area, cells(width) + 1);
    canvas.line(Rect { width: cells(width), ..left }, &if whole.width() <= width { whole } else { short() });
    canvas.line(area, right);
}
