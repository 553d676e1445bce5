//! The firebox with its door open, and the program's name beside it.

use std::f32::consts::{PI, TAU};
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Color::{DarkGray, LightRed, LightYellow, Red, Yellow};

use super::{letter_at, pixels};
use crate::engine::{Rich, Tone};
use crate::tui::paint::{Canvas, cells, centred, cut_left, cut_top};
use crate::tui::theme::{Ink, Theme};

const MOTTO: &str = "Five games. Exact odds. Undo anything. Never a lost move.";
const KINDLING: Duration = Duration::from_millis(600);

const NAME: [&str; 8] = [
    "##### ## #####  ##### #####   ####  ##  ##",
    "##    ## ##  ## ##    ##  ## ##  ## ##  ##",
    "##    ## ##  ## ##    ##  ## ##  ##  #### ",
    "####  ## #####  ####  #####  ##  ##   ##  ",
    "##    ## ## ##  ##    ##  ## ##  ##  #### ",
    "##    ## ##  ## ##    ##  ## ##  ## ##  ##",
    "##    ## ##  ## ##### #####   ####  ##  ##",
    "",
];
const ASCII_NAME: [&str; 4] = [
    r" ___ ___ ___ ___ ___  _____  __",
    r"| __|_ _| _ \ __| _ )/ _ \ \/ /",
    r"| _| | ||   / _|| _ \ (_) >  < ",
    r"|_| |___|_|_\___|___/\___/_/\_\",
];
const ASCII_BOX: [&str; 7] = [
    r"    .-o----o-.    ",
    r"  o'    (     'o  ",
    r" /   (   ) )    \ ",
    r" o  ) ) ( (  (  o ",
    r" | ( ( ) ) )) ) | ",
    r" o_|_|_|__|_|_|_o ",
    r"==================",
];
/// The columns of each row of that which are flames.
const ASCII_FLAMES: [std::ops::Range<u16>; 7] = [0..0, 4..14, 2..16, 2..16, 2..16, 0..0, 0..0];

/// From the coolest to the hottest. The fire has its own dark behind it, so it is the same on any paper.
const FLAMES: [Ink; 7] = [
    Ink::new(124, 124, 124, Red),
    Ink::new(160, 160, 160, Red),
    Ink::new(202, 202, 202, LightRed),
    Ink::new(208, 208, 208, LightRed),
    Ink::new(214, 214, 214, Yellow),
    Ink::new(221, 221, 221, LightYellow),
    Ink::new(230, 230, 230, LightYellow),
];
/// The name's rows, from the top.
const HEAT: [Ink; 7] = [
    Ink::new(229, 214, 172, LightYellow),
    Ink::new(221, 208, 172, LightYellow),
    Ink::new(220, 208, 166, Yellow),
    Ink::new(214, 202, 166, Yellow),
    Ink::new(208, 166, 166, LightRed),
    Ink::new(202, 160, 160, LightRed),
    Ink::new(160, 124, 160, Red),
];
const SOOT: Ink = Ink::new(232, 233, 233, DarkGray);
const GLOW: Ink = Ink::new(52, 52, 52, Red);
const IRON: Ink = Ink::new(238, 240, 240, DarkGray);
const RIVET: Ink = Ink::new(180, 180, 180, Yellow);
const LIT_IRON: Ink = Ink::new(130, 130, 130, DarkGray);
const GRATE: Ink = Ink::new(235, 235, 235, DarkGray);

/// Each flame's place, half its width and its height, as shares of the opening.
const TONGUES: [(f32, f32, f32); 5] =
    [(-0.74, 0.34, 0.46), (-0.38, 0.36, 0.68), (0.04, 0.46, 0.97), (0.46, 0.34, 0.72), (0.78, 0.3, 0.44)];

struct Firebox {
    /// In pixels.
    size: (f32, f32),
    /// How far the fire has caught, from 0 to 1.
    caught: f32,
    theme: Theme,
}

impl Firebox {
    fn ink_at(&self, x: u16, y: u16) -> Option<Ink> {
        let (wide, tall) = self.size;
        let rim = (wide / 9.0).floor();
        let (radius, floor) = (wide / 2.0 - (rim / 2.0).floor(), tall - (rim / 2.0).ceil());
        let (across, down) = (f32::from(x) + 0.5 - wide / 2.0, f32::from(y) + 0.5);
        if down > floor {
            return Some(if across.abs() < radius - rim && down < floor + 1.0 { LIT_IRON } else { IRON });
        }
        let above = (radius - down).max(0.0);
        let depth = radius - across.hypot(above);
        if depth < 0.0 {
            return None;
        }
        if depth < rim {
            let is_rivet = |turn: u8| {
                let (sine, cosine) = (f32::from(turn) * PI / 6.0).sin_cos();
                let ring = radius - rim / 2.0 + 0.4;
                (cosine * ring - across.abs()).abs().max((radius - sine * ring - down).abs()) < 0.55
            };
            return Some(match () {
                () if rim > 2.0 && (0..=3).any(is_rivet) => RIVET,
                () if depth > rim - 1.0 => LIT_IRON,
                () => IRON,
            });
        }
        let (side, up) = (across / (radius - rim), (floor - down) / (floor - rim));
        let bar = (rim / 2.0).floor();
        if up < 0.2 && (up > 0.2 - 1.0 / (floor - rim) || (across.abs() / bar) as u8 % 3 == 2) {
            return self.theme.has_shades().then_some(GRATE);
        }
        match self.heat(side, up) {
            // In one ink, only a hollow shows where it is hottest.
            heat if heat > 0.42 && !self.theme.has_colour() && up > 0.2 => None,
            heat if heat > 0.0 => FLAMES.get(((heat * 9.0) as usize).min(FLAMES.len() - 1)).copied(),
            heat => self.theme.has_shades().then_some(if heat > -0.3 { GLOW } else { SOOT }),
        }
    }

    /// Above 0 within a flame.
    fn heat(&self, side: f32, up: f32) -> f32 {
        let grown = 1.0 - (1.0 - self.caught).powi(2) * 0.7;
        let tongue = |&(place, half, height): &(f32, f32, f32)| {
            let sway = (up * 7.0 + place * 5.0 - self.caught * 2.0 * TAU).sin() * 0.13 * up;
            let aside = ((side - place + sway) / half).abs();
            (1.0 - up / (height * grown) - aside.powf(1.4) * 0.62) * (0.45 + height * 0.55)
        };
        TONGUES.iter().map(tongue).fold(f32::MIN, f32::max)
    }
}

/// Draws them side by side in the middle of an area, as large as fits.
pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect) {
    const SIZES: [(u16, (u16, u16)); 2] = [(3, (44, 16)), (2, (28, 10))];
    let name = cells(NAME[0].len());
    let width_of = |scale: u16, wide: u16| wide + 2 * scale + (name * scale).max(cells(MOTTO.len()));
    let fits =
        |(scale, (wide, tall)): &(u16, _)| width_of(*scale, *wide) <= area.width && *tall <= area.height;
    let (scale, (wide, tall)) =
        SIZES.into_iter().filter(|_| !canvas.ascii).find(fits).unwrap_or((1, (18, 7)));
    let spare = u16::from(area.height > tall);
    cut_top(&mut area, spare);
    let mut area = centred(area, width_of(scale, wide), tall);
    let place = cut_left(&mut area, wide);
    cut_left(&mut area, 2 * scale);
    cut_top(&mut area, (tall - 4 * scale) / 2);
    let words = cut_top(&mut area, 4 * scale);
    cut_top(&mut area, u16::from(canvas.ascii));
    canvas.line(area, &Rich::new().faint(MOTTO));
    if canvas.ascii {
        return in_ascii(canvas, place, words);
    }
    let caught = canvas.motion.progress(KINDLING).unwrap_or(1.0);
    let size = (f32::from(wide), f32::from(tall * 2));
    let firebox = Firebox { size, caught, theme: canvas.theme };
    pixels(canvas, place, &|x, y| firebox.ink_at(x, y));
    pixels(canvas, words, &|x, y| {
        // The heat climbs the letters as the fire catches.
        let row = usize::from(y / scale) + ((1.0 - caught) * 6.0) as usize;
        (letter_at(&NAME, scale, x, y)? == b'#').then(|| HEAT[row.min(HEAT.len() - 1)])
    });
}

fn in_ascii(canvas: &mut Canvas<'_>, place: Rect, words: Rect) {
    let theme = canvas.theme;
    for ((row, drawn), (flames, face)) in
        place.rows().zip(ASCII_BOX).zip(ASCII_FLAMES.into_iter().zip((1..8).rev()))
    {
        canvas.glyphs(row, drawn, theme.style(Tone::Faint));
        let flames = Rect { x: row.x + flames.start, width: flames.end - flames.start, ..row };
        canvas.buffer.set_style(flames, theme.heat(face).not_dim());
    }
    for ((row, drawn), face) in words.rows().zip(ASCII_NAME).zip(2..) {
        canvas.glyphs(row, drawn, theme.heat(face).bold());
    }
}
