//! The moon, and beside it someone's wounds, luck and debt.
//!
//! While it is down it waxes towards its rising, as the hours run out. While it is up it is full.

use itertools::Itertools;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::pips::{self, Shape};
use super::{Face, Rest, Size, in_the_middle};
use crate::engine::dial::{Luck, Moon};
use crate::engine::{Gauge, Rich, Tone};
use crate::tui::paint::{Canvas, centred, cut_bottom, cut_left, cut_top, first_to_fit, repeated};
use crate::tui::pixels::{self, Pixel, is_edge, offset};
use crate::tui::theme::Ink;

/// From its brightest to its craters, with what stands for each in ASCII.
const RED: [(Ink, char); 4] = [
    (Ink::new(203, 203, 203, Color::LightRed), '@'),
    (Ink::new(160, 160, 160, Color::LightRed), '#'),
    (Ink::new(124, 124, 124, Color::Red), '%'),
    (Ink::new(88, 88, 88, Color::Red), '+'),
];
const UNLIT: Ink = Ink::new(236, 253, 240, Color::DarkGray);
const RIM: Ink = Ink::new(239, 249, 243, Color::DarkGray);
/// Each one's middle and radius, on a moon of radius 1.
const SEAS: [(f32, f32, f32); 5] =
    [(-0.42, -0.3, 0.3), (-0.1, -0.48, 0.22), (-0.5, 0.12, 0.2), (0.3, -0.1, 0.2), (0.42, 0.18, 0.16)];
const CRATERS: [(f32, f32, f32); 5] =
    [(-0.08, 0.55, 0.13), (-0.42, -0.3, 0.09), (0.5, -0.52, 0.07), (0.38, 0.62, 0.06), (0.76, -0.1, 0.05)];
/// The heights of the ruins that stand against a large sky, in eighths of the tallest.
const RUINS: [u8; 31] =
    [2, 2, 3, 3, 1, 1, 5, 6, 5, 2, 2, 1, 3, 3, 4, 1, 1, 8, 3, 3, 2, 1, 1, 4, 4, 3, 1, 2, 6, 2, 1];

pub fn draw(canvas: &mut Canvas<'_>, Face { size, mut inside, .. }: Face, dial: &Moon) -> Rest {
    let (width, gap) = match size {
        Size::Terse => (12, 1),
        Size::Comfortable => (14, 2),
        Size::Large => ((inside.width * 2 / 5).min(22), 2),
        Size::Zoomed => (inside.width / 2, 4),
    };
    let mut sky = cut_left(&mut inside, width);
    cut_left(&mut inside, gap);
    if size > Size::Terse {
        let row = cut_bottom(&mut sky, 1);
        dial.hours.into_iter().for_each(|hours| in_the_middle(canvas, row, &hours_left(dial, hours, width)));
    }
    let caption = Rich::new().faint("Moon ").then(dial.caption.clone());
    in_the_middle(
        canvas,
        cut_bottom(&mut sky, 1),
        &first_to_fit([caption, dial.caption.clone()], width.into()),
    );
    if size == Size::Zoomed {
        let rows = sky.height / 6;
        ruins(canvas, cut_bottom(&mut sky, rows));
    }
    moon(canvas, sky, dial);

    let tall = if size == Size::Zoomed { (inside.height / 9).max(1) } else { 1 };
    if size == Size::Zoomed {
        cut_top(&mut inside, sky.height.saturating_sub(3 * (tall + 1) + 7) / 2);
    }
    for (name, gauge) in &dial.stats {
        stat(canvas, cut_top(&mut inside, tall), name, *gauge);
        cut_top(&mut inside, u16::from(size == Size::Zoomed));
    }
    let room = usize::from(inside.width);
    let danger = [Rich::joined(dial.danger.clone(), ", "), dial.danger.first().cloned().unwrap_or_default()];
    let mut lines = match size {
        Size::Terse => vec![first_to_fit(danger, room)],
        _ if danger[0].width() > room => dial.danger.clone(),
        _ => vec![first_to_fit(danger, room)],
    };
    lines.retain(|line| !line.is_empty());
    let gap = || (size >= Size::Large).then(Rich::new);
    lines.extend(dial.luck.iter().flat_map(|it| gap().into_iter().chain(luck(it, size, room)).chain(gap())));
    Rest { lines, places: vec![inside] }
}

/// A mark for each hour of the dark or of the night, or a bar where there are too many.
fn hours_left(dial: &Moon, hours: Gauge, width: u16) -> Rich {
    let tone = if dial.is_up { Tone::Bad } else { Tone::Good };
    Rich::new().low_bar(
        tone,
        hours.now,
        hours.most,
        usize::from(width).min(hours.most.unsigned_abs() as usize),
    )
}

fn moon(canvas: &mut Canvas<'_>, sky: Rect, dial: &Moon) {
    let rows = sky.height.min(sky.width / 2);
    let (area, side, theme) = (centred(sky, 2 * rows, rows), 2 * i32::from(rows), canvas.theme);
    let lit = match dial.hours {
        _ if dial.is_up => 1.0,
        // It is never so full as to be taken for risen.
        Some(Gauge { now, most }) => 0.12 + 0.68 * (1.0 - now as f32 / most.max(1) as f32),
        None => 0.12,
    };
    let covers = |x, y| offset(x, side).hypot(offset(y, side)) <= 0.99;
    // A dark face is drawn only where it can be made to look dark.
    let has_a_dark_face = theme.raised().bg.is_some() && !canvas.ascii;
    let (is_ascii, is_plain) = (canvas.ascii, !theme.has_colour() && !canvas.ascii);
    stars(canvas, sky, &|at| {
        let (x, y) = (i32::from(at.x) - i32::from(area.x), 2 * (i32::from(at.y) - i32::from(area.y)));
        offset(x, side).hypot(offset(y, side)) > 1.0 + 3.0 / side.max(1) as f32
    });
    pixels::draw(canvas, area, &|column, row| {
        let (x, y) = (offset(column, side), offset(row, side));
        if !covers(column, row) {
            return None;
        }
        if x < (1.0 - 2.0 * lit) * (1.0 - y * y).sqrt() {
            let ink =
                if is_edge(&covers, column, row) { Some(RIM) } else { has_a_dark_face.then_some(UNLIT) };
            return ink.map(|ink| Pixel::of(theme.ink(ink), '.'));
        }
        let is_in = |marks: &[(f32, f32, f32)]| {
            marks.iter().any(|(at, down, wide)| (x - at).hypot(y - down) <= *wide)
        };
        let is_a_crater = side > 10 && is_in(&CRATERS);
        let shade = match () {
            () if is_a_crater || (x - 0.2).hypot(y + 0.2) > 1.12 => 3,
            () if is_in(&SEAS) || (x - 0.2).hypot(y + 0.2) > 0.98 => 2,
            () if (x + 0.14).hypot(y - 0.14) > 1.0 => 0,
            () => 1,
        };
        // With no colour, the seas are dithered.
        let is_lit = !is_plain || !is_a_crater && (!is_in(&SEAS) || (column + row) % 2 == 0);
        // Letters are too thin to show the darker reds.
        let (ink, _) = RED[if is_ascii { shade / 2 } else { shade }];
        is_lit.then(|| Pixel::of(theme.ink(ink), RED[shade].1))
    });
}

fn ruins(canvas: &mut Canvas<'_>, area: Rect) {
    let (tall, wall) = (2 * i32::from(area.height), Pixel::of(canvas.theme.ink(RIM), '#'));
    pixels::draw(canvas, area, &|x, y| {
        let height = i32::from(RUINS[(x / (1 + tall / 8)) as usize % RUINS.len()]);
        (8 * (tall - y) <= height * tall + 4).then_some(wall)
    });
}

/// Scattered by their place, so that they never move.
fn stars(canvas: &mut Canvas<'_>, sky: Rect, is_clear: &dyn Fn(Position) -> bool) {
    for at in sky.positions().filter(|at| is_clear(*at)) {
        let (x, y) = (u32::from(at.x - sky.x), u32::from(at.y - sky.y));
        if (x * 73 + y * 151 + 7).pow(2).wrapping_mul(0x9e37_79b9) >> 28 == 0 {
            canvas.line(Rect::new(at.x, at.y, 1, 1), &Rich::new().faint("·"));
        }
    }
}

fn stat(canvas: &mut Canvas<'_>, mut area: Rect, name: &str, gauge: Gauge) {
    let tone = match gauge.now {
        now if now >= gauge.most => Tone::Good,
        ..=1 => Tone::Bad,
        _ => Tone::Warn,
    };
    let figures = Rich::new().strong(gauge.now).faint(format!("/{}", gauge.most));
    let label = if area.width >= 24 { format!("{name:10}") } else { format!("{:4.3}", name) };
    let label =
        Rich::new().faint(if name.len() <= 4 { format!("{name:0$}", label.len().max(5)) } else { label });
    if area.height > 1 {
        let words = centred(cut_left(&mut area, 11), 11, 2);
        canvas.lines(words, &[label, figures]);
        pips::draw(canvas, area, Shape::Round, tone, pips::whole(gauge));
        return;
    }
    let room = usize::from(area.width).saturating_sub(label.width() + figures.width() + 1);
    let end = label.width() + room.min(10);
    let pips = pips::small(Shape::Round, tone, pips::whole(gauge), room);
    canvas.line(area, &label.then(pips).pad_to(end).plain(" ").then(figures));
}

fn luck(Luck { is_ready, debts }: &Luck, size: Size, width: usize) -> Vec<Rich> {
    let label = |text: &str| Rich::new().faint(text).pad_to(10);
    let (sign, word) = match is_ready {
        true => (Rich::new().accent("◆"), Rich::new().plain(" ready")),
        false => (Rich::new().faint("◇"), Rich::new().faint(" spent")),
    };
    let steps = Rich::new().warn(debts.iter().map(|steps| repeated("▼", *steps)).join(" "));
    let owed =
        if debts.is_empty() { Rich::new().faint("none") } else { Rich::new().warn(debts.iter().join(" + ")) };
    let drawn = Rich::joined([steps, owed.clone()], " ");
    if size >= Size::Large {
        return vec![label("Luck").then(sign).then(word), label("Debt").then(drawn)];
    }
    let line =
        |luck: Rich, debt: &Rich| Rich::new().faint("Luck ").then(luck).faint("  Debt ").then(debt.clone());
    let worded = sign.clone().then(word);
    vec![first_to_fit(
        [line(worded.clone(), &drawn), line(worded, &owed), line(sign.clone(), &drawn), line(sign, &owed)],
        width,
    )]
}
