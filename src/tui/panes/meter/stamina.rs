//! Pips of AP over a bar of Stamina, and a heap of spice for each Potential.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::pips::{self, Shape};
use super::{Face, Rest, Size, at_the_right, change, in_the_middle, notes};
use crate::engine::dial::{Potential, Spending, Stamina};
use crate::engine::{Gauge, Rich, Tone};
use crate::tui::bars::{Bar, EMPTY};
use crate::tui::paint::{
    Canvas, cells, centred, cut_bottom, cut_left, cut_right, cut_top, first_to_fit, repeated,
};
use crate::tui::panes::large;
use crate::tui::pixels::{self, Pixel, is_edge};
use crate::tui::theme::Ink;

/// The part of the bar below the tired line, while it is untouched.
const RESERVE: Ink = Ink::new(94, 180, 101, Color::DarkGray);

pub fn draw(canvas: &mut Canvas<'_>, Face { size, mut inside, .. }: Face, dial: &Stamina) -> Rest {
    let tall = inside.height;
    let (pips, bar, heaps, gap) = match size {
        Size::Terse => (1, 1, 1, 0),
        Size::Comfortable => (2, 1, 1, 0),
        Size::Large => (3, 1, 4, 0),
        Size::Zoomed => (tall / 4, tall / 12, tall / 3, 1 + tall / 40),
    };
    let stamina = change(Tone::Strong, dial.stamina).faint(format!("/{}", dial.stamina.most));
    if size == Size::Terse {
        let mut top = cut_top(&mut inside, 1);
        at_the_right(canvas, &mut top, &dial.outlook);
        let figure = change(Tone::Strong, dial.points);
        let room = usize::from(top.width).saturating_sub(figure.width() + 5);
        let pips = pips::small(Shape::Round, points_tone(dial), dial.points, room);
        canvas.line(top, &Rich::new().faint("AP ").then(pips).plain(" ").then(figure));
        let mut row = cut_top(&mut inside, 1);
        canvas.line(cut_left(&mut row, 8), &Rich::new().faint("Stamina"));
        at_the_right(canvas, &mut row, &Rich::new().plain(" ").then(stamina));
        stamina_bar(canvas, row, dial);
    } else {
        points(canvas, cut_top(&mut inside, pips), dial, size);
        cut_top(&mut inside, gap);
        let mut labels = cut_top(&mut inside, 1);
        canvas.line(labels, &Rich::new().faint("Stamina ").then(stamina));
        let line = stamina_bar(canvas, cut_top(&mut inside, bar), dial);
        cut_left(&mut labels, line);
        let outlook = if dial.outlook.is_empty() { Rich::new().faint("tired") } else { dial.outlook.clone() };
        canvas.line(labels, &Rich::new().strong("╻").then(outlook));
        cut_top(&mut inside, gap);
    }
    if !dial.potentials.is_empty() {
        potentials(canvas, cut_top(&mut inside, heaps), &dial.potentials);
        cut_top(&mut inside, gap);
    }
    let lines = (!dial.is_timed).then(|| Rich::new().faint("AP").pad_to(8).then(dial.refill.clone()));
    Rest { lines: lines.into_iter().collect(), places: notes::columns(inside) }
}

/// Outside a fight they only show what a turn would bring.
fn points_tone(dial: &Stamina) -> Tone {
    if dial.is_timed { Tone::Accent } else { Tone::Faint }
}

fn points(canvas: &mut Canvas<'_>, mut area: Rect, dial: &Stamina, size: Size) {
    let most = if dial.is_timed { format!("of {}", dial.points.most) } else { "a turn".to_owned() };
    let words = [change(Tone::Strong, dial.points).faint(" AP"), Rich::new().faint(most)];
    let mut right = cut_right(&mut area, if size == Size::Zoomed { 9 } else { 7 });
    if size == Size::Zoomed {
        let figure = cut_right(&mut area, 2 * right.height + 2);
        large::write(canvas, figure, &dial.points.now.to_string(), canvas.theme.style(Tone::Strong));
    }
    pips::draw(canvas, area, Shape::Round, points_tone(dial), dial.points);
    cut_left(&mut right, 1);
    canvas.lines(centred(right, right.width, 2), &words);
}

/// It runs from exhausted, through the tired line at zero, to full. Gives the line's column.
fn stamina_bar(canvas: &mut Canvas<'_>, mut area: Rect, dial: &Stamina) -> u16 {
    let Spending { now, after, most } = dial.stamina;
    let (kept, tone) = (now.min(after), canvas.theme.style(dial.tone));
    let part = |from: i32| Bar::of(Gauge { now: kept - from, most }).with_ghost((now - from) as f32);
    let below = area.width * 2 / 5;
    part(-most).draw(
        canvas,
        cut_left(&mut area, below),
        if now < 0 { tone } else { canvas.theme.ink(RESERVE) },
    );
    cut_left(&mut area, 1).rows().for_each(|row| canvas.line(row, &Rich::new().strong("┃")));
    part(0).draw(canvas, area, tone);
    below
}

/// `Fire 4→2/4`
fn label(Potential { name, tone, level }: &Potential) -> Rich {
    let line = Rich::new().toned(*tone, format!("{name} ")).then(change(*tone, *level));
    if level.most == 0 { line } else { line.faint(format!("/{}", level.most)) }
}

/// `Fi 4→2`
fn short_label(Potential { name, tone, level }: &Potential) -> Rich {
    Rich::new().toned(*tone, format!("{name:.2} ")).then(change(*tone, *level))
}

/// `Fire ▲▲◭△`
fn marks(Potential { name, tone, level: Spending { now, after, most } }: &Potential) -> Rich {
    let kept = Rich::new().toned(*tone, format!("{name} {}", repeated("▲", *now.min(after))));
    let rest = if *now.max(most) == 0 { "0".to_owned() } else { repeated("△", most - now) };
    kept.warn(repeated("◭", now - after)).faint(rest)
}

fn potentials(canvas: &mut Canvas<'_>, mut area: Rect, all: &[Potential]) {
    if area.height < 3 {
        let present = all.iter().filter(|it| it.level.now.max(it.level.most) > 0).collect_vec();
        let of_present =
            |way: fn(&Potential) -> Rich, gap| Rich::joined(present.iter().copied().map(way), gap);
        let ways = [
            Rich::joined(all.iter().map(marks), "  "),
            Rich::joined(all.iter().map(label), "  "),
            of_present(marks, "  "),
            of_present(label, " "),
            of_present(short_label, "  "),
        ];
        let line = first_to_fit(ways, area.width.into());
        return canvas
            .line(area, &if line.is_empty() { Rich::new().faint("No Potential here") } else { line });
    }
    let highest = all.iter().map(|it| it.level.now.max(it.level.most)).fold(4, i32::max);
    let width = area.width / cells(all.len()).max(1);
    for potential in all {
        let mut column = cut_left(&mut area, width);
        let label = first_to_fit([label(potential), short_label(potential)], width.into());
        in_the_middle(canvas, cut_bottom(&mut column, 1), &label);
        heap(canvas, column, potential, highest);
    }
}

/// On a dish, inside the outline of what it regrows to.
fn heap(canvas: &mut Canvas<'_>, area: Rect, Potential { tone, level, .. }: &Potential, highest: i32) {
    let (width, floor) = ((i32::from(area.width) - 3) | 1, 2 * i32::from(area.height) - 1);
    let within = |level: i32| {
        let (tall, wide) = ((level * floor + highest - 1) / highest, level as f32 / highest as f32);
        move |x: i32, y: i32| {
            let up = floor - y;
            let reach = wide * (width / 2) as f32 * (1.0 - (up - 1) as f32 / tall.max(1) as f32);
            (1..=tall).contains(&up) && ((x - 1 - width / 2).abs() as f32) <= reach
        }
    };
    let [kept, now, natural] = [level.now.min(level.after), level.now, level.most].map(within);
    let theme = canvas.theme;
    pixels::draw(canvas, area, &|x, y| match () {
        () if y == floor => (1..=width).contains(&x).then(|| Pixel::of(theme.ink(EMPTY), '_')),
        () if kept(x, y) => Some(Pixel::of(theme.style(*tone), '#')),
        () if now(x, y) => ((x + y) % 2 == 0).then(|| Pixel::of(theme.style(Tone::Warn), ':')),
        () => (natural(x, y) && is_edge(&natural, x, y)).then(|| Pixel::of(theme.ink(EMPTY), '.')),
    });
}
