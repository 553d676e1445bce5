//! The lesson: a band above the panes, and a bright frame round the pane that it speaks of.

use std::cmp::Ordering;

use ratatui::layout::{Margin, Rect};

use super::Tutorial;
use crate::engine::{Rich, Tone};
use crate::tui::input::Key;
use crate::tui::layout::{Layout, Pane};
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, cut_left, cut_right, cut_top, first_to_fit};
use crate::tui::panes::footer;

impl Tutorial {
    /// The way back to the lesson, if the table has left it.
    fn way_back(&self) -> Option<String> {
        let times = match self.standing.abs_diff(self.expected) {
            1 => String::new(),
            2 => " twice".to_owned(),
            count => format!(" {count} times"),
        };
        match self.standing.cmp(&self.expected) {
            _ if self.is_finished() => None,
            Ordering::Equal => None,
            Ordering::Greater => {
                Some(format!("That went its own way: play on, or press `u`{times} for the lesson."))
            }
            Ordering::Less => {
                Some(format!("That took back the table itself: press `U`{times} to set it again."))
            }
        }
    }

    fn look(&self) -> Option<&'static (Pane, String)> {
        self.lesson()?.look.as_ref().filter(|_| self.way_back().is_none())
    }

    /// Takes its rows from the top of an area. `is_aside` says that a form is open, or another choice highlighted.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: &mut Rect, is_aside: bool) {
        let Some(lesson) = self.lesson() else { return };
        let margin = u16::from(area.height >= 45);
        let band = cut_top(area, 2 + 2 * margin);
        canvas.raise(band);
        band.rows()
            .for_each(|row| canvas.line(row, &Rich::new().accent(if canvas.ascii { "|" } else { "▌" })));
        let mut band = band.inner(Margin::new(1, margin));
        let mut row = cut_top(&mut band, 1);
        for (index, part) in self.way_back().as_ref().unwrap_or(&lesson.say).split('`').enumerate() {
            let is_key = index % 2 == 1;
            let text = match is_key {
                true if canvas.theme.has_colour() => Rich::new().toned(Tone::Chosen, format!(" {part} ")),
                true => Rich::new().toned(Tone::Chosen, format!("[{part}]")),
                false => Rich::new().strong(part),
            };
            let place = cut_left(&mut row, cells(text.width()));
            canvas.line(place, &text);
            let key = if part == "Enter" { Some(Key::Enter) } else { footer::key_named(part) };
            key.filter(|_| is_key).into_iter().for_each(|key| canvas.targets.add(place, Target::Press(key)));
        }
        let (at, all) = (self.begun.len(), self.course.lessons.len());
        let progress = Rich::new()
            .pips(Tone::Accent, cells(at).into(), cells(all).into())
            .faint(format!(" {at} of {all}   "));
        let words = self.look().map(|(_, words)| Rich::new().accent("▼ ").plain(words));
        if is_aside {
            let way_out = Rich::new().accent(" Esc").faint(" back");
            canvas.line(cut_right(&mut band, cells(way_out.width())), &way_out);
        }
        let whole = progress.clone().then(words.unwrap_or_default());
        canvas.line(band, &first_to_fit([whole, progress], band.width.into()));
    }

    /// Thickens the frame of the pane that the lesson speaks of.
    pub fn point(&self, canvas: &mut Canvas<'_>, layout: &Layout) {
        let Some((_, pane)) =
            self.look().and_then(|(pane, _)| layout.panes.iter().find(|(it, _)| it == pane))
        else {
            return;
        };
        let inside = pane.inner(Margin::new(1, 1));
        for at in pane.positions().filter(|at| !inside.contains(*at)) {
            let Some(cell) = canvas.buffer.cell_mut(at) else { continue };
            let thick =
                "─│╭╮╰╯".chars().zip("━┃┏┓┗┛".chars()).find(|(thin, _)| cell.symbol().starts_with(*thin));
            if let Some((_, thick)) = thick {
                cell.set_char(thick).set_style(canvas.theme.border(true));
            }
        }
    }
}
