//! Speed as a gauge, with what each Speed gives and risks.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::picture::{Paint, Picture, is_plain, write};
use super::{die, track_of};
use crate::engine::{Rich, SpeedFigures, Speedometer, Tone, View};
use crate::tui::paint::{Canvas, cells, centred, cut_bottom, cut_left, cut_top};

use crate::tui::theme::Ink;

const SPEEDS: i32 = 6;
/// The columns of a row's label.
const LABEL: u16 = 7;
const LONG_LABEL: u16 = 16;
/// The rows of the smallest dial that can be read.
const LEAST_DIAL: u16 = 6;

/// The lines that the gauge does not stand in for.
fn lines<'v>(view: &'v View, speed: &Speedometer) -> &'v [Rich] {
    view.meter.lines.get(speed.replaces..).unwrap_or_default()
}

/// The rows that show the figures, and those that leave out the table of them.
pub fn rows(view: &View) -> (u16, u16) {
    let Some(speed) = track_of(view).map(|track| &track.speed) else { return (0, 0) };
    let lines = cells(lines(view, speed).len());
    (3 + cells(speed.rows.len()) + lines, 3 + lines.max(1))
}

/// `after` is the Speed that the highlighted choice would leave.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, view: &View, after: Option<i32>) {
    let Some(track) = track_of(view) else { return };
    let (speed, after) = (&track.speed, after.filter(|after| *after != track.speed.now));
    let note = after.map(|after| Rich::new().faint("→ ").strong(after)).unwrap_or_default();
    let mut inside = canvas.pane(area, &format!("Speed {}", speed.now), &note);
    let mut lines = lines(view, speed).to_vec();
    if lines.iter().all(|line| line.width() < usize::from(inside.width)) {
        cut_left(&mut inside, 1);
    }
    let is_wide = inside.width >= 60 && inside.height >= LEAST_DIAL;
    if is_wide {
        let width = (4 * inside.height + 2).min(inside.width - 38);
        draw_dial(canvas, cut_left(&mut inside, width), speed.now, after);
        let rows = cells(speed.rows.len() + lines.len()) + if lines.is_empty() { 1 } else { 3 };
        inside = centred(inside.inner(Margin::new(2, 0)), 56, rows);
    }
    let has_table = usize::from(inside.height) > speed.rows.len() + lines.len();
    let table = if has_table { speed.rows.as_slice() } else { &[] };
    if !has_table && lines.is_empty() {
        lines.push(in_brief(speed));
    }
    let rows = cells(lines.len()).min(inside.height.saturating_sub(1));
    canvas.lines(cut_bottom(&mut inside, rows), &lines);
    let has_a_gap = rows > 0 && inside.height > cells(table.len()) + 4;
    cut_bottom(&mut inside, has_a_gap.into());
    let figures = cut_bottom(&mut inside, cells(table.len()) + 1);
    let (labels, column) = columns(figures);
    draw_table(canvas, figures, table, speed.now, after);
    if is_wide {
        return;
    }
    if inside.height > LEAST_DIAL {
        draw_dial(canvas, inside, speed.now, after);
    } else {
        cut_left(&mut inside, labels);
        draw_steps(canvas, inside, column, speed.now, after);
    }
}

/// "Deed +1  Damage 1  Track +2"
fn in_brief(speed: &Speedometer) -> Rich {
    let each = speed.rows.iter().filter_map(|row| {
        let figure = row.figures.get(usize::try_from(speed.now - 1).ok()?).filter(|it| !it.is_empty())?;
        Some(Rich::new().faint(row.label[0]).plain(" ").toned(row.tone, figure))
    });
    Rich::joined(each, " ")
}

/// The columns for the labels, and for each Speed.
fn columns(area: Rect) -> (u16, u16) {
    let labels = if area.width >= LONG_LABEL + 3 * SPEEDS as u16 { LONG_LABEL } else { LABEL };
    (labels, (area.width.saturating_sub(labels) / SPEEDS as u16).clamp(3, 8))
}

fn draw_table(canvas: &mut Canvas<'_>, mut area: Rect, table: &[SpeedFigures], now: i32, after: Option<i32>) {
    let (labels, column) = columns(area);
    let width = usize::from(column - 1);
    let across = |label: &str, figure: &dyn Fn(i32) -> (Tone, String)| {
        (1..=SPEEDS).fold(Rich::new().faint(label), |line, speed| {
            let (tone, text) = figure(speed);
            line.pad_to(usize::from(labels + (speed as u16 - 1) * column))
                .toned(tone, format!("{:^width$}", format!("{text:>2}")))
        })
    };
    let heading = across("", &|speed| match speed {
        _ if speed == now => (Tone::Chosen, format!(" {speed}")),
        _ if Some(speed) == after => (Tone::Accent, format!("→{speed}")),
        _ => (Tone::Faint, format!(" {speed}")),
    });
    canvas.line(cut_top(&mut area, 1), &heading);
    let rows = table.iter().map(|row| {
        across(row.label[usize::from(labels > LABEL)], &|speed| {
            let figure = row.figures.get(speed as usize - 1).filter(|it| !it.is_empty());
            let tone = if speed == now || Some(speed) == after { row.tone } else { Tone::Faint };
            (tone, figure.map_or("·", String::as_str).to_owned())
        })
    });
    canvas.lines(area, &rows.collect::<Vec<_>>());
}

/// A bar over each column, lit as far as the Speed.
fn draw_steps(canvas: &mut Canvas<'_>, area: Rect, column: u16, now: i32, after: Option<i32>) {
    const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    let rows = i32::from(area.height);
    for (speed, row) in itertools::iproduct!(1..=SPEEDS, 0..rows) {
        let eighths = (8 * rows * speed / SPEEDS - 8 * (rows - 1 - row)).clamp(0, 8) as usize;
        let (glyph, style) = match speed {
            _ if eighths == 0 => continue,
            _ if speed <= now && canvas.ascii => ("#", canvas.theme.heat(speed)),
            _ if speed <= now => (EIGHTHS[eighths], canvas.theme.ink(Ink::heat(speed).vivid())),
            _ if Some(speed) <= after => ("▒", canvas.theme.heat(speed)),
            _ if canvas.theme.has_shades() && !canvas.ascii => {
                (EIGHTHS[eighths], canvas.theme.ink(UNLIT.ink))
            }
            _ => ("░", canvas.theme.style(Tone::Faint)),
        };
        let x = (speed - 1) * i32::from(column);
        write(canvas, area, (x, row), &glyph.repeat(usize::from(column - 1)), style);
    }
}

const UNLIT: Paint = Paint::new([237, 252, 242], Color::DarkGray, '.');

/// Half a ring in six parts, with a needle.
fn draw_dial(canvas: &mut Canvas<'_>, area: Rect, now: i32, after: Option<i32>) {
    let radius = (2 * area.height).min(area.width / 2).min(24);
    let area = centred(area, 2 * radius, radius.div_ceil(2));
    let (mut picture, radius) = (Picture::over(area), f32::from(radius));
    let part = std::f32::consts::PI / SPEEDS as f32;
    let (foot, is_plain) = (picture.height as f32, is_plain(canvas));
    for (x, y) in itertools::iproduct!(0..picture.width, 0..picture.height) {
        let (across, up) = (radius - x as f32 - 0.5, foot - y as f32 - 0.5);
        let (from_hub, turned) = (across.hypot(up), up.atan2(across) / part);
        let speed = turned as i32 + 1;
        let off_needle = (turned + 0.5 - now as f32).abs() * part * from_hub;
        let inner = if speed > now && is_plain { radius - 1.2 } else { radius * 0.76 };
        let paint = match from_hub {
            _ if from_hub > radius => continue,
            _ if from_hub > inner && (speed <= now || Some(speed) <= after && (x + y) % 2 == 0) => {
                Paint::of(Ink::heat(speed).vivid(), '#')
            }
            _ if from_hub > inner => UNLIT,
            _ if from_hub < radius * 0.16 || off_needle < 0.7 && from_hub < radius * 0.68 => Paint::STEEL,
            _ => continue,
        };
        picture.dot(x, y, paint);
    }
    picture.show(canvas, area);
    for speed in (1..=SPEEDS).filter(|_| radius >= 14.0) {
        let (sin, cos) = ((speed as f32 - 0.5) * part).sin_cos();
        let at = ((radius * (1.0 - 0.88 * cos)) as i32, ((foot - radius * 0.88 * sin) / 2.0) as i32);
        let unlit =
            Style { bg: canvas.theme.raised().bg.and(canvas.theme.colour(UNLIT.ink)), ..Style::new() };
        let style = if speed <= now { die::solid(canvas.theme, speed) } else { unlit };
        write(canvas, area, at, &speed.to_string(), style);
    }
}
