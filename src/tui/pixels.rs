//! Pictures in several colours, made of square pixels, two to a cell.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::paint::Canvas;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixel {
    pub colour: Option<Color>,
    /// What fills its cell in ASCII.
    pub letter: char,
}

impl Pixel {
    pub fn of(style: Style, letter: char) -> Self {
        Self { colour: style.fg, letter }
    }
}

/// Asks for each pixel by its column and row. Where there is none, the cell is left as it was.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, pixel: &dyn Fn(i32, i32) -> Option<Pixel>) {
    for at in area.positions() {
        let (x, y) = (i32::from(at.x - area.x), 2 * i32::from(at.y - area.y));
        let (sign, ink, paper) = match (pixel(x, y), pixel(x, y + 1), canvas.ascii) {
            (None, None, _) => continue,
            (Some(top), None, ascii) => (if ascii { '"' } else { '▀' }, top.colour, None),
            (None, Some(foot), ascii) => (if ascii { '.' } else { '▄' }, foot.colour, None),
            (Some(top), Some(_), true) => (top.letter, top.colour, None),
            (Some(top), Some(foot), false) => match top.colour.zip(foot.colour) {
                // The terminal's own ink cannot be a background.
                Some((upper, lower)) if upper != lower && lower != Color::Reset => {
                    ('▀', top.colour, foot.colour)
                }
                // The same colour behind it leaves no seam, in any font.
                _ => ('█', top.colour, top.colour.filter(|it| *it != Color::Reset)),
            },
        };
        if let Some(cell) = canvas.buffer.cell_mut(Position::new(at.x, at.y)) {
            cell.set_char(sign).set_style(Style { fg: ink, bg: paper, ..Style::new() });
        }
    }
}

/// Whether a pixel of a shape has a side that touches nothing.
pub fn is_edge(covers: &dyn Fn(i32, i32) -> bool, x: i32, y: i32) -> bool {
    [(-1, 0), (1, 0), (0, -1), (0, 1)].iter().any(|(right, down)| !covers(x + right, y + down))
}

/// Where the middle of a pixel lies along a side of so many, from -1 to 1.
pub fn offset(pixel: i32, side: i32) -> f32 {
    (2 * pixel + 1 - side) as f32 / side.max(1) as f32
}
