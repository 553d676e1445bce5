//! The banner of a triumph, a critical or a death. It flares, and then stays.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::engine::Tone;
use crate::tui::paint::{Canvas, cells, centred};
use crate::tui::panes::large;
use crate::tui::panes::log::Moment;
use crate::tui::theme::{Ink, Theme};

const FLARE: Duration = Duration::from_millis(800);
const GOLD: Ink = Ink::new(220, 94, 130, Color::LightYellow);
const WHITE_HOT: Ink = Ink::new(231, 16, 166, Color::Reset);

pub fn style(theme: Theme, moment: Moment) -> Style {
    match moment {
        Moment::Critical | Moment::Triumph => theme.ink(GOLD),
        Moment::FoeSlain => theme.style(Tone::Accent),
        Moment::Fumble | Moment::Death => theme.style(Tone::Bad),
    }
}

fn word(moment: Moment) -> &'static str {
    match moment {
        Moment::Fumble => "FUMBLE",
        Moment::Critical => "CRITICAL",
        Moment::Triumph => "TRIUMPH",
        Moment::FoeSlain => "SLAIN",
        Moment::Death => "DEATH",
    }
}

pub fn banner(canvas: &mut Canvas<'_>, area: Rect, moment: Moment, is_new: bool) {
    let flare = is_new.then(|| canvas.motion.progress(FLARE)).flatten();
    let own = style(canvas.theme, moment);
    let style = if flare.is_some_and(|flare| flare < 0.25) { canvas.theme.ink(WHITE_HOT) } else { own };
    let word = word(moment);
    let place = if large::size(word, area, canvas.ascii).1 > 1 {
        large::write(canvas, area, word, style)
    } else {
        let spaced: String = word.chars().flat_map(|letter| [' ', letter]).chain([' ']).collect();
        let place = centred(area, cells(spaced.len()), 1);
        canvas.glyphs(place, &spaced, style.bold().reversed());
        place
    };
    // Rays run out from the word, the middle one furthest.
    let reach = f32::from(area.width.saturating_sub(place.width) / 2)
        * flare.map_or(1.0, |flare| (flare * 1.6).min(1.0));
    let (tall, gap) = if place.height > 1 { (place.height, 2) } else { (area.height.min(3), 1) };
    for row in centred(area, area.width, tall).rows() {
        let from_the_middle = (2 * (row.y - area.y) + 1).abs_diff(area.height) / 2;
        let length = (reach / (1.0 + 0.7 * f32::from(from_the_middle))) as u16;
        for out in gap..length {
            let glyph = match out * 10 / length {
                0..5 if from_the_middle == 0 => "━",
                0..8 => "─",
                _ if out % 2 == 0 => "·",
                _ => continue,
            };
            for x in [place.x.saturating_sub(out + 1), place.right() + out] {
                canvas.glyphs(Rect { x, width: 1, ..row }.intersection(area), glyph, own);
            }
        }
    }
}
