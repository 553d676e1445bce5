//! The course of a fight, as a chart.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::engine::{Rich, Tone};
use crate::tui::paint::{Canvas, cut_left};
use crate::tui::pixels::{self, Pixel};
use crate::tui::theme::Ink;

/// What lies between a line and the middle.
const FILL: Ink = Ink::new(236, 254, 243, Color::DarkGray);

/// The party's health rises above the middle and the foes' hangs below it, both to one scale.
pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, course: &[[i32; 2]]) {
    const DRAWN_IN: Duration = Duration::from_millis(500);
    let most = |side: usize| course.iter().map(|sums| i64::from(sums[side])).max().unwrap_or(0).max(1);
    let (all, rows) = (most(0) + most(1), i64::from(area.height));
    let above = ((most(0) * rows + all / 2) / all).clamp(1, (rows - 1).max(1));
    let labels = cut_left(&mut area, 4);
    for (row, figure) in [(0, most(0)), (rows - 1, most(1))] {
        let place = labels.rows().nth(row as usize).unwrap_or_default();
        canvas.line(place, &Rich::new().faint(format!("{figure:>3}")));
    }
    let drawn = canvas.motion.progress(DRAWN_IN).unwrap_or(1.0) * f32::from(area.width);
    let (theme, is_ascii) = (canvas.theme, canvas.ascii);
    let inks = [(Tone::Good, '#'), (Tone::Bad, '%')];
    pixels::draw(canvas, area, &|x, y| {
        let sums =
            course.get(x as usize * course.len() / usize::from(area.width)).filter(|_| (x as f32) < drawn)?;
        let y = i64::from(y);
        // A row of pixels is left between the two.
        let (side, depth, room) = if y < 2 * above {
            (0, 2 * above - y, 2 * above)
        } else {
            (1, y - 2 * above, 2 * (rows - above) - 1)
        };
        let reach = (i64::from(sums[side]) * room + most(side) - 1) / most(side);
        let (edge, letter) = inks[side];
        let is_edge = depth + i64::from(is_ascii) >= reach || theme.raised().bg.is_none() && !is_ascii;
        let pixel = match is_ascii {
            _ if is_edge => Pixel::of(theme.style(edge), letter),
            true => Pixel::of(theme.style(Tone::Faint), '.'),
            false => Pixel::of(theme.ink(FILL), '.'),
        };
        (1..=reach).contains(&depth).then_some(pixel)
    });
}
