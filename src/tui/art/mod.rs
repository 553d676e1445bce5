//! Pictures: the firebox, the program's name, and each game's emblem.

pub mod cover;
pub mod firebox;

use ratatui::layout::Rect;

use super::paint::Canvas;
use super::pixels::{self, Pixel};
use super::theme::Ink;

fn pixels(canvas: &mut Canvas<'_>, area: Rect, ink_at: &dyn Fn(u16, u16) -> Option<Ink>) {
    let theme = canvas.theme;
    pixels::draw(canvas, area, &|x, y| {
        ink_at(x.try_into().ok()?, y.try_into().ok()?).map(|ink| Pixel::of(theme.ink(ink), '#'))
    });
}

/// The letter of a drawing that a pixel falls on, when it is enlarged.
fn letter_at(rows: &[impl AsRef<str>], scale: u16, x: u16, y: u16) -> Option<u8> {
    rows.get(usize::from(y / scale))?.as_ref().as_bytes().get(usize::from(x / scale)).copied()
}
