//! A picture of square pixels, two to a cell, painted from the back to the front.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::tui::paint::{Canvas, skip_cells};
use crate::tui::pixels::{self, Pixel};
use crate::tui::theme::Ink;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub ink: Ink,
    /// What stands for it in ASCII. With no colour, a blank and the `@` of a light are holes.
    letter: char,
}

impl Paint {
    pub const fn new([dark, light, ember]: [u8; 3], sixteen: Color, letter: char) -> Self {
        Self::of(Ink::new(dark, light, ember, sixteen), letter)
    }

    pub const fn of(ink: Ink, letter: char) -> Self {
        Self { ink, letter }
    }

    /// Clears whatever was painted behind it.
    pub const PAPER: Self = Self::new([233, 231, 0], Color::Reset, ' ');
    pub const IRON: Self = Self::new([240, 238, 241], Color::DarkGray, '#');
    pub const STEEL: Self = Self::new([247, 244, 246], Color::Gray, '=');
    pub const STONE: Self = Self::new([238, 249, 242], Color::DarkGray, '%');
    pub const BLACK: Self = Self::new([232, 234, 234], Color::Black, ' ');
    pub const BONE: Self = Self::new([230, 180, 180], Color::White, '/');
    pub const GLOW: Self = Self::new([227, 220, 220], Color::LightYellow, '@');
    pub const GOLD: Self = Self::new([178, 172, 178], Color::Yellow, '*');
    pub const FLAME: Self = Self::new([208, 208, 208], Color::LightRed, '^');
    pub const BLOOD: Self = Self::new([160, 160, 160], Color::Red, '#');
    pub const CLOT: Self = Self::new([88, 88, 88], Color::Red, '%');
    pub const FROST: Self = Self::new([159, 45, 45], Color::LightCyan, '+');
}

pub struct Picture {
    pub width: i32,
    pub height: i32,
    pixels: Vec<Option<Paint>>,
}

impl Picture {
    pub fn over(area: Rect) -> Self {
        let (width, height) = (i32::from(area.width), 2 * i32::from(area.height));
        Self { width, height, pixels: vec![None; 2 * area.area() as usize] }
    }

    /// Whatever falls outside is left off.
    pub fn dot(&mut self, x: i32, y: i32, paint: Paint) {
        if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            self.pixels[(y * self.width + x) as usize] = Some(paint).filter(|it| *it != Paint::PAPER);
        }
    }

    pub fn fill(&mut self, across: std::ops::Range<i32>, down: std::ops::Range<i32>, paint: Paint) {
        for y in down {
            across.clone().for_each(|x| self.dot(x, y, paint));
        }
    }

    /// Puts it in the area that it was made for. Cells with no pixel are left as they are.
    pub fn show(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let (theme, holes) = (
            canvas.theme,
            if canvas.ascii {
                " "
            } else if canvas.theme.has_colour() {
                ""
            } else {
                " @"
            },
        );
        pixels::draw(canvas, area, &|x, y| {
            let paint = self.pixels[(y * self.width + x) as usize].filter(|it| !holes.contains(it.letter))?;
            Some(Pixel { colour: theme.colour(paint.ink), letter: paint.letter })
        });
    }
}

/// Whether pixels would run together, so that fine things are better drawn in lines.
pub fn is_plain(canvas: &Canvas<'_>) -> bool {
    canvas.ascii || !canvas.theme.has_colour()
}

/// A number below `limit` that looks like chance, and is always the same for a place.
pub fn scatter(x: i32, y: i32, limit: i32) -> i32 {
    let mixed = (x.wrapping_mul(374_761_393) ^ y.wrapping_mul(668_265_263)).cast_unsigned();
    let mixed = (mixed ^ mixed >> 13).wrapping_mul(1_274_126_177);
    ((mixed ^ mixed >> 16) % limit.max(1).unsigned_abs()).cast_signed()
}

/// Writes over a picture, from a cell counted from its corner. What falls outside it is left off.
pub fn write(canvas: &mut Canvas<'_>, area: Rect, (x, row): (i32, i32), text: &str, style: Style) {
    let shown = skip_cells(text, usize::try_from(-x).unwrap_or(0));
    let (Ok(x), Ok(row)) = (u16::try_from(x.max(0)), u16::try_from(row)) else { return };
    if x < area.width && row < area.height {
        let place = Rect::new(area.x + x, area.y + row, area.width - x, 1);
        canvas.glyphs(place, shown, Style::reset().patch(style));
    }
}
