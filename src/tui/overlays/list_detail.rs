//! A list on the left and the highlighted thing on the right.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use crate::engine::{Name, Rich};
use crate::tui::paint::{Canvas, cut_left, overflow, pointer, window, wrap};

pub struct Listing<'a> {
    pub title: &'a str,
    /// Each thing's name, and a few words on it.
    pub items: Vec<(&'a Name, String)>,
    pub at: usize,
    /// Shown when there is nothing in the list.
    pub empty: &'a str,
}

impl Listing<'_> {
    /// `text` is that of the highlighted thing, from its line `top` on.
    pub fn draw(&self, canvas: &mut Canvas<'_>, mut area: Rect, text: Vec<Rich>, top: usize) {
        let shown = window(self.items.len(), self.at, usize::from(area.height.saturating_sub(2)));
        let width = area.width * 2 / 5;
        let inside =
            canvas.popup(cut_left(&mut area, width), self.title, &overflow(&shown, self.items.len()));
        let line = |at: usize| {
            pointer(at == self.at).plain(self.items[at].0).faint(format!("  {}", self.items[at].1))
        };
        canvas.targets.add_lines(inside, shown.clone(), self.at);
        canvas.lines(inside, &shown.map(line).collect_vec());

        let (title, text) = match self.items.get(self.at) {
            Some((name, _)) => (name.as_str(), text),
            None => ("", vec![Rich::new().faint(self.empty)]),
        };
        let room = area.inner(Margin::new(2, 1));
        let lines = text.iter().flat_map(|line| wrap(line, room.width.into(), 0)).collect_vec();
        let top = top.min(lines.len().saturating_sub(room.height.into()));
        let shown = top..lines.len().min(top + usize::from(room.height));
        let more = overflow(&shown, lines.len());
        canvas.popup(
            area,
            title,
            &if more.is_empty() { more } else { Rich::new().faint("PgUp PgDn ").then(more) },
        );
        canvas.lines(room, &lines[shown]);
    }
}
