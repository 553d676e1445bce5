//! A time plan as a bar, with a stretch for each scene.

use ratatui::layout::Rect;

use crate::engine::{Rich, Tone};
use crate::tui::paint::{Canvas, cut_top, fit};

pub struct Stretch {
    pub title: String,
    pub minutes: i32,
    pub tone: Tone,
}

pub struct Timeline {
    pub stretches: Vec<Stretch>,
    /// When the slot ends.
    pub limit: Option<i32>,
    /// The minutes that the whole width stands for.
    pub scale: i32,
}

impl Timeline {
    pub fn total(&self) -> i32 {
        self.stretches.iter().fold(0, |sum: i32, it| sum.saturating_add(it.minutes))
    }

    /// The titles, the bar, and under it the minutes. What lies past the end of the slot is shaded.
    pub fn draw(&self, canvas: &mut Canvas<'_>, mut area: Rect) {
        let scale = i64::from(self.scale.max(self.total()).max(self.limit.unwrap_or(0)).max(1));
        let column = |minutes: i32| (i64::from(minutes) * i64::from(area.width) / scale) as usize;
        let (end, mut gone) = (self.limit.map_or(usize::MAX, column), 0);
        let [mut titles, mut bar, mut figures] = [Rich::new(), Rich::new(), Rich::new()];
        for Stretch { title, minutes, tone } in &self.stretches {
            let (from, to) = (column(gone), column(gone + minutes));
            gone += minutes;
            let Some(width) = (to - from).checked_sub(1) else { continue };
            let within = end.saturating_sub(from).min(width);
            let words = if *tone == Tone::Accent { Tone::Accent } else { Tone::Plain };
            let title = Rich::new().toned(words, title);
            titles = titles.then(if width > 3 { fit(&title, width) } else { Rich::new() }).pad_to(to);
            bar = bar.toned(*tone, "▆".repeat(within)).bad("▒".repeat(width - within)).pad_to(to);
            figures = figures
                .faint(Some(minutes.to_string()).filter(|it| it.len() <= width).unwrap_or_default())
                .pad_to(to);
        }
        let spare = self.limit.map_or(0, column).saturating_sub(bar.width());
        canvas.lines(cut_top(&mut area, 3), [&titles, &bar.faint("▁".repeat(spare)), &figures]);
    }
}
