//! A pop-up of lines that may be too long for the screen.

use std::cell::Cell;

use ratatui::layout::{Margin, Rect};

use crate::engine::Rich;
use crate::tui::input::Key;
use crate::tui::paint::{Canvas, cells, centred, overflow};

/// The first line shown. Only drawing knows how far it can go.
#[derive(Default)]
pub struct Scroll(Cell<usize>);

impl Scroll {
    pub fn press(&mut self, key: &Key) {
        const PAGE: usize = 15;
        let top = self.0.get_mut();
        match key.or_vim() {
            Key::Up | Key::Wheel { up: true } => *top = top.saturating_sub(1),
            Key::Down | Key::Wheel { up: false } => *top += 1,
            Key::PageUp => *top = top.saturating_sub(PAGE),
            Key::PageDown | Key::Char(' ') => *top += PAGE,
            _ => {}
        }
    }

    /// `note` stands in the frame, opposite the title.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        body: Rect,
        width: u16,
        title: &str,
        note: Rich,
        lines: &[Rich],
    ) {
        let area = centred(body, width, cells(lines.len()).saturating_add(2));
        let room = usize::from(area.height.saturating_sub(2));
        let top = self.0.get().min(lines.len().saturating_sub(room));
        self.0.set(top);
        let shown = top..lines.len().min(top + room);
        canvas.dim(body);
        let inside = canvas.popup(area, title, &Rich::joined([note, overflow(&shown, lines.len())], "  "));
        canvas.lines(inside.inner(Margin::new(1, 0)), &lines[shown]);
    }
}
