//! The dice of a Track and of a hand, which stand closer together than those of a single roll.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::picture::{Paint, write};
use crate::engine::Tone;
use crate::tui::paint::Canvas;
use crate::tui::panes::dice::{self, Die};
use crate::tui::theme::{Ink, Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Digit,
    Narrow,
    Compact,
    Square,
    Large,
    /// That of a single roll, at its largest.
    Huge,
}

impl Size {
    pub const LARGEST_FIRST: [Self; 6] =
        [Self::Huge, Self::Large, Self::Square, Self::Compact, Self::Narrow, Self::Digit];

    /// With the gap to the next.
    pub fn width(self) -> i32 {
        [3, 4, 5, 6, 8, 15][self as usize]
    }

    pub fn rows(self) -> i32 {
        [1, 2, 2, 3, 5, 7][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    /// Laid, or about to be.
    Solid(i32),
    /// Where the highlighted choice would lay it.
    Ghost(i32),
    /// In hand, and staying there.
    Spare(i32),
    Unrolled,
    Empty,
}

const GHOST: Ink = Ink::new(236, 255, 237, Color::Reset);
const EMPTY: Ink = Ink::new(235, 254, 235, Color::Reset);

/// Two rows have no middle one, so a middle pip is made of the edges where they meet.
const TWO_ROWS: [[&str; 2]; 6] =
    [[" ▂ ", " ▔ "], ["  o", "o  "], [" ▂o", "o▔ "], ["o o", "o o"], ["o▂o", "o▔o"], ["ooo", "ooo"]];

fn three_rows(face: i32, pip: &str, gap: &str) -> [String; 3] {
    [0, 1, 2].map(|y| (0..3).map(|x| if dice::pips_of(face).contains(&(x, y)) { pip } else { " " }).join(gap))
}

/// Dark pips on a body that glows with its face.
pub fn solid(theme: Theme, face: i32) -> Style {
    match theme.colour(Ink::heat(face).vivid()) {
        Some(body) => theme.ink(Paint::BLACK.ink).bg(body),
        None => Style::new().reversed(),
    }
}

/// Draws it from a cell of an area, in so many columns. With fewer than its size needs, it shows a digit.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, (x, row): (i32, i32), width: i32, size: Size, look: Look) {
    let (theme, faint) = (canvas.theme, canvas.theme.style(Tone::Faint));
    let has_backing = theme.raised().bg.is_some() && !canvas.ascii;
    let backed = |style: Style, ink| Style { bg: theme.colour(ink).filter(|_| has_backing), ..style };
    let (face, style) = match look {
        Look::Solid(face) => (face, solid(theme, face)),
        Look::Ghost(face) => (face, backed(theme.heat(face), GHOST)),
        Look::Spare(face) => (face, backed(faint, EMPTY)),
        Look::Unrolled => (0, backed(faint, GHOST)),
        Look::Empty => (0, backed(faint, EMPTY)),
    };
    if size == Size::Huge && face > 0 && width >= size.width() {
        let look = match look {
            Look::Solid(_) => dice::Look::Solid(theme.heat(face)),
            Look::Ghost(_) => dice::Look::Hollow(theme.heat(face)),
            _ => dice::Look::Dropped,
        };
        if let (Ok(x), Ok(row)) = (u16::try_from(x), u16::try_from(row)) {
            let place = Rect::new(area.x + x, area.y + row, area.width, area.height).intersection(area);
            dice::draw(canvas, place, Die { sides: 6, face, look }, dice::Size::Large);
        }
        return;
    }
    let is_solid = matches!(look, Look::Solid(_));
    let inner = (width - 1).max(1) as usize;
    let is_rimmed = size == Size::Compact && width == size.width();
    // With no shade to give it a body, pips would run into those of the next die.
    let is_bare = !is_solid && !has_backing;
    let sign = match look {
        Look::Empty => "·".to_owned(),
        Look::Unrolled => "?".to_owned(),
        _ => face.to_string(),
    };
    if is_bare && look != Look::Empty && size >= Size::Compact && width == size.width() {
        let whole = (inner + usize::from(is_rimmed), size.rows() as usize);
        for (down, line) in (0..).zip(dice::outline(dice::ROUNDED, whole, &sign)) {
            write(canvas, area, (x, row + down), &line, style);
        }
        return;
    }
    let pip = match (canvas.ascii, size >= Size::Square) {
        (true, _) => "o",
        (false, true) => "●",
        (false, false) => "▪",
    };
    let pips = usize::try_from(face - 1).ok().filter(|face| *face < 6 && width >= size.width() && !is_bare);
    let lines: Vec<String> = match (size, pips) {
        (Size::Square, Some(_)) => three_rows(face, pip, "").into(),
        (Size::Large, Some(_)) => {
            [&[String::new()][..], &three_rows(face, pip, " "), &[String::new()]].concat()
        }
        (Size::Narrow | Size::Compact, Some(face)) if !canvas.ascii => {
            TWO_ROWS[face].map(|it| it.replace('o', pip)).into()
        }
        _ => {
            let sign = if is_bare && face > 0 && inner >= 3 { format!("({sign})") } else { sign };
            (0..size.rows())
                .map(|at| if at == (size.rows() - 1) / 2 { sign.clone() } else { String::new() })
                .collect()
        }
    };
    // The colour of its body, for the cells that it only half fills.
    let rim = if is_solid {
        Some(theme.ink(Ink::heat(face).vivid()))
    } else {
        style.bg.map(|body| Style::new().fg(body))
    };
    let rim = rim.filter(|_| !canvas.ascii);
    for (down, line) in (0..).zip(&lines) {
        if size == Size::Large && down % 4 == 0 {
            let edge = if down == 0 { "▄" } else { "▀" }.repeat(inner);
            rim.into_iter().for_each(|rim| write(canvas, area, (x, row + down), &edge, rim));
        } else if is_rimmed && let Some(rim) = rim {
            write(canvas, area, (x, row + down), "▐   ▌", rim);
            write(canvas, area, (x + 1, row + down), &format!("{line:^3}"), style);
        } else {
            write(canvas, area, (x, row + down), &format!("{line:^inner$}"), style);
        }
    }
}
