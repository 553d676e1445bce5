//! One drawing of a die. A die that counts is solid, and one that does not is hollow.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::large;
use crate::engine::Tone;
use crate::tui::paint::{Canvas, cells, centred, cut_left};
use crate::tui::theme::Ink;

const IVORY: Ink = Ink::new(230, 238, 101, Color::Reset);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    /// One row, with the face as a number.
    Line,
    /// Three rows. From here on a d6 has pips, and other dice their shapes.
    Small,
    /// Five rows. From here on digits are large.
    Medium,
    /// Seven rows.
    Large,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Kept,
    Dropped,
    Success,
    /// It counts against the roller.
    Failure,
    Solid(Style),
    Hollow(Style),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Die {
    pub sides: u32,
    pub face: i32,
    pub look: Look,
}

impl Size {
    pub const LARGEST_FIRST: [Self; 4] = [Self::Large, Self::Medium, Self::Small, Self::Line];

    pub fn height(self) -> u16 {
        [1, 3, 5, 7][self as usize]
    }
}

impl Die {
    /// A d6 is 3, 7, 9 or 14 wide. Leave a column between dice.
    pub fn width(self, size: Size) -> u16 {
        match size {
            Size::Line => cells(self.face.to_string().len() + 2),
            _ if self.has_pips() => [7, 9, 14][size as usize - 1],
            // An even width keeps two digits in the middle.
            Size::Small => (if self.sides == 10 { 6 } else { 8 }) - cells(self.face.to_string().len() % 2),
            Size::Medium => 13,
            Size::Large => 15,
        }
    }

    fn has_pips(self) -> bool {
        self.sides == 6 && (1..=6).contains(&self.face)
    }

    /// How wide its outline is at each of some heights, both in hundredths.
    fn outline(self) -> &'static [(usize, usize)] {
        match self.sides {
            4 => &[(0, 8), (100, 108)],
            8 => &[(0, 8), (50, 108), (100, 8)],
            10 | 100 => &[(0, 10), (34, 100), (76, 104), (100, 30)],
            12 => &[(0, 15), (32, 104), (100, 70)],
            20 => &[(0, 14), (24, 96), (76, 96), (100, 14)],
            _ => &[(0, 66), (14, 86), (86, 86), (100, 66)],
        }
    }

    /// Whether a quarter of a cell lies within its shape, drawn over so many quarters.
    fn covers(self, (x, y): (usize, usize), (wide, tall): (usize, usize)) -> bool {
        let down = (2 * y + 1) * 50 / tall;
        self.outline().windows(2).find(|ends| down <= ends[1].0).is_some_and(|ends| {
            let [(top, above), (bottom, below)] = [ends[0], ends[1]];
            let width = (above * (bottom - down) + below * (down - top)) / (bottom - top);
            (2 * x + 1).abs_diff(wide) * 100 <= width * wide
        })
    }
}

/// The columns and rows of a d6's pips, on a grid of three by three.
pub fn pips_of(face: i32) -> impl Iterator<Item = (u16, u16)> {
    let least = [(2, 0, 2), (0, 2, 2), (0, 0, 4), (2, 2, 4), (0, 1, 6), (2, 1, 6)];
    let outer = least.into_iter().filter(move |(.., least)| face >= *least);
    outer.map(|(x, y, _)| (x, y)).chain((face % 2 == 1).then_some((1, 1)))
}

/// The top, the sides and the foot of a hollow die.
pub const ROUNDED: [[char; 3]; 3] = [['╭', '─', '╮'], ['│', ' ', '│'], ['╰', '─', '╯']];

/// The rows of an outline, with a label in the middle one, or in the top one of two.
pub fn outline(edges: [[char; 3]; 3], (width, height): (usize, usize), label: &str) -> Vec<String> {
    let row = |down: usize| {
        let [left, fill, right] = edges[usize::from(down > 0) + usize::from(down + 1 == height)];
        let label = if down == (height - 1) / 2 { label } else { "" };
        let inside = format!("{label:^0$}", width.saturating_sub(2));
        format!("{left}{}{right}", inside.replace(' ', fill.encode_utf8(&mut [0; 4])))
    };
    (0..height).map(row).collect()
}

/// Draws a die at the top left of an area, if it fits.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, die: Die, size: Size) {
    let place = Rect { width: die.width(size), height: size.height(), ..area };
    if place.width > area.width || place.height > area.height {
        return;
    }
    let theme = canvas.theme;
    let (style, is_solid) = match die.look {
        Look::Kept => (theme.ink(IVORY), true),
        Look::Success => (theme.style(Tone::Good), true),
        Look::Failure => (theme.style(Tone::Bad), true),
        Look::Solid(style) => (Style { fg: style.fg, ..Style::new() }, true),
        Look::Dropped => (theme.style(Tone::Faint), false),
        Look::Hollow(style) => (style, false),
    };
    let is_crossed = die.look == Look::Failure && (canvas.ascii || !theme.has_colour());
    match (size, is_solid) {
        (Size::Line, _) if is_crossed => canvas.glyphs(place, &format!("×{}×", die.face), style),
        _ if is_crossed => outlined(canvas, place, die, size, style, true),
        (Size::Line, true) if canvas.ascii || !theme.has_colour() => {
            canvas.glyphs(place, &format!("[{}]", die.face), style.bold());
        }
        (Size::Line, true) => canvas.glyphs(place, &format!(" {} ", die.face), style.reversed().bold()),
        (Size::Line, false) => canvas.glyphs(place, &format!("({})", die.face), style),
        (_, true) if !canvas.ascii && die.has_pips() => cube(canvas, place, die, size, style),
        (_, true) if !canvas.ascii => shaped(canvas, place, die, size, style),
        _ => outlined(canvas, place, die, size, style, is_solid),
    }
}

/// The largest size at which some dice fit in one row, with a column between them.
pub fn size_for(dice: &[Die], room: Rect) -> Size {
    let fits = |size: &Size| size.height() <= room.height && row_width(dice, *size) <= room.width;
    Size::LARGEST_FIRST.into_iter().find(fits).unwrap_or(Size::Line)
}

pub fn row_width(dice: &[Die], size: Size) -> u16 {
    cells(dice.iter().map(|die| usize::from(die.width(size)) + 1).sum::<usize>().saturating_sub(1))
}

/// Draws as many as fit, from the left.
pub fn draw_row(canvas: &mut Canvas<'_>, mut area: Rect, dice: &[Die], size: Size) {
    for die in dice {
        draw(canvas, cut_left(&mut area, die.width(size) + 1), *die, size);
    }
}

fn cube(canvas: &mut Canvas<'_>, place: Rect, die: Die, size: Size, style: Style) {
    let (wide, tall) = (usize::from(place.width) * 2, usize::from(place.height) * 2);
    let is_pip = |x: usize, y: usize| {
        pips_of(die.face)
            .any(|(column, row)| (x / 4, y / 2) == (usize::from(1 + 2 * column), usize::from(1 + 2 * row)))
    };
    large::quarters(canvas, place, style, |x, y| {
        let from_edge = (x.min(wide - 1 - x), y.min(tall - 1 - y));
        match size {
            Size::Large => !matches!(from_edge, (0, 0)) && !is_pip(x, y),
            Size::Medium => !matches!(from_edge, (_, 0) | (0, 1)),
            Size::Small | Size::Line => from_edge != (0, 0),
        }
    });
    if size != Size::Large {
        pips(canvas, place, die, "●", style.reversed());
    }
}

fn pips(canvas: &mut Canvas<'_>, place: Rect, die: Die, pip: &str, style: Style) {
    let (across, down) = if place.height > Size::Medium.height() { (3, 1) } else { (2, 1) };
    let grid = centred(place, 2 * across + cells(pip.chars().count()), 2 * down + 1);
    for (x, y) in pips_of(die.face) {
        let at = Rect::new(grid.x + x * across, grid.y + y * down, 2, 1);
        canvas.glyphs(at, pip, style);
    }
}

fn shaped(canvas: &mut Canvas<'_>, place: Rect, die: Die, size: Size, style: Style) {
    let (wide, tall) = (usize::from(place.width) * 2, usize::from(place.height) * 2);
    let face = die.face.to_string();
    let digits = large::pixels(&face).filter(|_| size > Size::Small && face.len() <= 2);
    // A d4 is widest at its foot.
    let top = (tall - large::TALL) / 2 + if die.sides == 4 { tall / 5 } else { usize::from(die.sides != 8) };
    let is_digit = |x: usize, y: usize| {
        let row = digits.as_ref()?.get(y.checked_sub(top)?)?;
        row.get(x.checked_sub(wide / 2 - row.len())? / 2).copied()
    };
    large::quarters(canvas, place, style, |x, y| {
        die.covers((x, y), (wide, tall)) && is_digit(x, y) != Some(true)
    });
    if digits.is_none() {
        canvas.glyphs(centred(place, cells(face.len()), 1), &face, style.reversed().bold());
    }
}

fn outlined(canvas: &mut Canvas<'_>, place: Rect, die: Die, size: Size, style: Style, is_solid: bool) {
    let edges = match (canvas.ascii, is_solid, die.has_pips()) {
        _ if die.look == Look::Failure => [['×', '─', '×'], ['│', ' ', '│'], ['×', '─', '×']],
        (false, ..) | (true, true, true) => ROUNDED,
        (true, true, false) => [['/', '-', '\\'], ['|', ' ', '|'], ['\\', '-', '/']],
        (true, false, _) => [['.', '.', '.'], [':', ' ', ':'], [':', '.', ':']],
    };
    let style = if is_solid { style.bold() } else { style };
    for (row, drawn) in place.rows().zip(outline(edges, (place.width.into(), place.height.into()), "")) {
        canvas.glyphs(row, &drawn, style);
    }
    match (die.has_pips() && size > Size::Small, canvas.ascii, size) {
        (true, true, Size::Large) => pips(canvas, place, die, "()", style),
        (true, true, _) => pips(canvas, place, die, "O", style),
        (true, false, _) => pips(canvas, place, die, "●", style),
        (false, ..) => {
            let inside = place.inner(Margin::new(1, 1));
            let room = if canvas.ascii { inside } else { centred(inside, inside.width, 3) };
            large::write(canvas, room, &die.face.to_string(), style);
        }
    }
}
