//! Bars that move by less than a cell. Only nothing looks empty, and only all looks full.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::paint::Canvas;
use super::theme::Ink;
use crate::engine::{Gauge, Rich, Tone};

/// What a gauge has lost, or never had.
pub const EMPTY: Ink = Ink::new(238, 252, 243, Color::DarkGray);

#[derive(Clone, Copy)]
pub struct Bar {
    now: f32,
    /// What lies between `now` and this has just gone, or is about to.
    ghost: f32,
    most: f32,
}

impl Bar {
    pub fn of(Gauge { now, most }: Gauge) -> Self {
        Self { now: now as f32, ghost: now as f32, most: most.max(1) as f32 }
    }

    pub fn of_share(share: f64) -> Self {
        Self { now: share as f32, ghost: 0.0, most: 1.0 }
    }

    pub fn with_ghost(self, ghost: f32) -> Self {
        Self { ghost, ..self }
    }

    fn steps(self, value: f32, all: usize) -> usize {
        match value / self.most {
            ..=0.0 => 0,
            1.0.. => all,
            share => ((share * all as f32).round() as usize).min(all.saturating_sub(1)).max(1),
        }
    }

    /// The full cells, the steps of the next one, and the cells of the ghost after that.
    fn parts(self, cells: usize, steps: usize) -> (usize, usize, usize) {
        let [now, ghost] = [self.now, self.ghost].map(|value| self.steps(value, cells * steps));
        (now / steps, now % steps, ghost.div_ceil(steps).saturating_sub(now.div_ceil(steps)))
    }

    /// Low enough that bars on neighbouring lines do not run together. Its last cell drains downwards.
    pub fn low(self, tone: Tone, cells: usize) -> Rich {
        let (full, part, ghost) = self.parts(cells, 4);
        let bar =
            Rich::new().toned(tone, "▆".repeat(full) + ["", "▃", "▄", "▅"][part]).strong("▒".repeat(ghost));
        let rest = cells.saturating_sub(bar.width());
        bar.faint("▁".repeat(rest))
    }

    /// A block of so many cells for each point.
    pub fn blocks(self, tone: Tone, cells: usize) -> Rich {
        let each = (0..self.most.max(self.now) as u16).map(f32::from).map(|point| match point {
            _ if point < self.now => Rich::new().toned(tone, "▆".repeat(cells)),
            _ if point < self.ghost => Rich::new().strong("▒".repeat(cells)),
            _ => Rich::new().faint("▁".repeat(cells)),
        });
        Rich::joined(each, " ")
    }

    /// Fills an area, by eighths of a cell.
    pub fn draw(self, canvas: &mut Canvas<'_>, area: Rect, style: Style) {
        let (theme, is_fine) = (canvas.theme, !canvas.ascii);
        let (full, part, ghost) = self.parts(area.width.into(), if is_fine { 8 } else { 1 });
        // Only a scheme that paints its own background can paint the empty part.
        let paper = theme.raised().bg.and(theme.colour(EMPTY)).filter(|_| is_fine);
        let behind = Style { bg: paper, ..Style::new() };
        for at in area.positions() {
            let (sign, ink) = match usize::from(at.x - area.x) {
                x if x < full => ("█", style),
                x if x == full && part > 0 => (["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][part], style),
                x if x < full + usize::from(part > 0) + ghost => ("▒", theme.style(Tone::Warn)),
                _ => (if paper.is_some() { "█" } else { "░" }, theme.ink(EMPTY)),
            };
            if let Some(cell) = canvas.buffer.cell_mut(at) {
                cell.set_symbol(sign).set_style(ink.patch(behind));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_shot_is_not_empty_and_a_near_certainty_is_not_full() {
        let drawn = [0.0, 0.001, 0.999, 1.0].map(|share| Bar::of_share(share).low(Tone::Good, 3).to_string());
        assert_eq!(drawn, ["▁▁▁", "▃▁▁", "▆▆▅", "▆▆▆"]);
    }
}
