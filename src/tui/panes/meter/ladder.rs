//! The ladder of dice with each attribute on its rung, and HP, armour and what is in hand.

use std::cmp::Ordering;

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Face, Rest, Size, health, set_into};
use crate::engine::dial::{Arm, Ladder, Rated, Readiness};
use crate::engine::{Rich, Tone};
use crate::tui::bars::EMPTY;
use crate::tui::paint::{Canvas, cells, centred, cut_bottom, cut_left, cut_top, first_to_fit, repeated};
use crate::tui::panes::dice::{self, Die, Look};

pub fn draw(canvas: &mut Canvas<'_>, Face { size, mut inside, .. }: Face, dial: &Ladder) -> Rest {
    if size == Size::Zoomed {
        let rows = inside.height.saturating_sub(if inside.height > 24 { 7 } else { 5 });
        stairs(canvas, cut_top(&mut inside, rows), dial);
        cut_top(&mut inside, u16::from(rows > 16));
    } else {
        let width = if size == Size::Terse {
            inside.width / 2
        } else {
            inside.width.saturating_sub(24).min(inside.width / 2).max(17)
        };
        ladder(canvas, cut_left(&mut inside, width), dial);
        cut_left(&mut inside, if size == Size::Large { 2 } else { 1 });
    }
    let mut own = inside;
    if size == Size::Zoomed {
        own = cut_left(&mut inside, own.width / 2 - 2);
        cut_left(&mut inside, 4);
    }
    let gap = u16::from(size == Size::Large);
    health(canvas, cut_top(&mut own, 1), dial.health, Rich::new());
    cut_top(&mut own, gap);
    let armour = armour(dial, size, own.width.into());
    canvas.lines(cut_top(&mut own, cells(armour.len()) + gap), &armour);
    let mut lines = dial.arms.iter().flat_map(|it| arm(it, size, own.width.into())).collect_vec();
    lines.extend((size == Size::Large && (1..=4).contains(&lines.len())).then(Rich::new));
    Rest { lines, places: if size == Size::Zoomed { vec![inside, own] } else { vec![own] } }
}

fn armour(
    Ladder { armour, dodge: (attribute, sides), aim, .. }: &Ladder,
    size: Size,
    width: usize,
) -> Vec<Rich> {
    let plates = Rich::new().toned(Tone::Blue, repeated("■", armour.now));
    let plates = plates.warn(repeated("□", armour.most - armour.now));
    let figure =
        Rich::new().toned(if armour.now < armour.most { Tone::Warn } else { Tone::Strong }, armour.now);
    let (label, aim) = (Rich::new().faint("Armour "), Rich::new().faint("shot at vs ").plain(aim));
    if size == Size::Terse {
        let sum = figure.plain(format!("+d{sides}"));
        let ways = [Rich::joined([label.clone().then(sum.clone()), plates], " "), label.then(sum)];
        return vec![first_to_fit(ways, width)];
    }
    let worn = if armour.now < armour.most { figure.faint(format!("/{}", armour.most)) } else { figure };
    let flat = first_to_fit(
        [Rich::joined([label.clone().then(worn.clone()), plates], " "), label.then(worn)],
        width,
    );
    let dodge = |name: &str| Rich::new().faint(format!("+{name}")).plain(format!("d{sides}"));
    let (long, short) = (dodge(&format!(" {attribute} ")), dodge(""));
    match size {
        Size::Large => vec![flat, Rich::new().plain("  ").then(long), Rich::new().plain("  ").then(aim)],
        _ => vec![
            flat,
            first_to_fit([long, short].map(|dodge| Rich::joined([dodge, aim.clone()], ", ")), width),
        ],
    }
}

fn arm(Arm { name, readiness, detail }: &Arm, size: Size, width: usize) -> Vec<Rich> {
    let (sign, tone) = match readiness {
        Readiness::Ready => ("●", Tone::Good),
        Readiness::Loaded => ("▮", Tone::Good),
        Readiness::Used => ("○", Tone::Faint),
        Readiness::Jammed => ("▯", Tone::Bad),
    };
    let named = Rich::new().toned(tone, sign).strong(format!(" {name}"));
    let stated = named.clone().toned(tone, format!(" {readiness}"));
    let whole = stated.clone().faint(format!("  {detail}"));
    match size {
        _ if whole.width() <= width => vec![whole],
        Size::Terse if *readiness == Readiness::Jammed => {
            vec![first_to_fit([stated, named.clone().bad(" jam"), named], width)]
        }
        Size::Terse => vec![first_to_fit([stated, named], width)],
        _ => vec![
            stated,
            first_to_fit(["  ", ""].map(|indent| Rich::new().faint(format!("{indent}{detail}"))), width),
        ],
    }
}

/// The attributes at a level.
fn on(dial: &Ladder, level: i32) -> impl Iterator<Item = &Rated> + Clone {
    dial.attributes.iter().filter(move |it| it.level == level)
}

/// In so many letters, and marked if it is not at its base.
fn named(Rated { name, level, base }: &Rated, letters: usize) -> Rich {
    let name = format!("{name:.letters$}");
    match level.cmp(base) {
        Ordering::Less => Rich::new().warn(format!("{name}↓")),
        Ordering::Equal => Rich::new().strong(name),
        Ordering::Greater => Rich::new().good(format!("{name}↑")),
    }
}

/// A rung, with the lines of names that stand on it. A crowded one has several.
struct Rung {
    level: i32,
    sides: i32,
    names: Vec<Rich>,
}

fn height(rungs: &[Rung]) -> usize {
    rungs.iter().map(|rung| rung.names.len().max(1)).sum()
}

/// Names are whole if that leaves room for the rungs that attributes start on. Empty rungs go from the
/// top, until the rest fit.
fn rungs(dial: &Ladder, width: usize, rows: usize) -> Vec<Rung> {
    const USUAL: usize = 5;
    let gap = if width >= 18 { " · " } else { "·" };
    let spelled = |letters| {
        let each = (1..).zip(&dial.rungs).map(|(level, &sides)| {
            let names = on(dial, level).map(|it| named(it, letters)).coalesce(|line, name| {
                if line.width() + gap.chars().count() + name.width() <= width {
                    Ok(line.faint(gap).then(name))
                } else {
                    Err((line, name))
                }
            });
            Rung { level, sides, names: names.collect() }
        });
        each.collect_vec()
    };
    let whole = spelled(width.saturating_sub(1));
    let unused = whole.iter().skip(USUAL).filter(|rung| rung.names.is_empty()).count();
    let mut rungs = if height(&whole) - unused <= rows { whole } else { spelled(3) };
    while height(&rungs) > rows {
        rungs.remove(rungs.iter().rposition(|rung| rung.names.is_empty()).unwrap_or(0));
    }
    rungs
}

fn ladder(canvas: &mut Canvas<'_>, mut area: Rect, dial: &Ladder) {
    let is_tall = usize::from(area.height) >= dial.rungs.len();
    let label = if is_tall || dial.attributes.iter().any(|it| it.level > 7) { 4 } else { 3 };
    let mut labels = cut_left(&mut area, label);
    let (room, theme) = (usize::from(area.width.saturating_sub(2)), canvas.theme);
    area.rows().for_each(|row| canvas.glyphs(row, &format!("║{}║", " ".repeat(room)), theme.border(false)));
    let rungs = rungs(dial, room, area.height.into());
    // The lower rungs, where most attributes are, get any rows that are left.
    let mut spare = Some(usize::from(area.height) - height(&rungs)).filter(|_| area.height > 11).unwrap_or(0);
    for Rung { level, sides, names } in rungs {
        let rows = cells(names.len().max(1)) + u16::from(spare > 0);
        spare = spare.saturating_sub(1);
        let [mut label, mut place] = [&mut labels, &mut area].map(|it| cut_bottom(it, rows));
        let heat = (!names.is_empty()).then(|| theme.heat(level));
        let die = format!("{:>1$}", format!("d{sides}"), label.width.into());
        canvas.glyphs(cut_bottom(&mut label, 1), &die, heat.map_or(theme.style(Tone::Faint), Style::bold));
        let rung = Rect { y: place.bottom().saturating_sub(1), height: 1, ..place };
        canvas.glyphs(rung, &format!("╟{}╢", "─".repeat(room)), theme.border(false));
        place = centred(place, cells(room), place.height);
        heat.into_iter().for_each(|heat| canvas.glyphs(rung.intersection(place), &"━".repeat(room), heat));
        for (row, line) in place.rows().rev().zip(names.into_iter().rev()) {
            set_into(
                canvas,
                row,
                &first_to_fit([Rich::new().plain(" ").then(line.clone()).plain(" "), line], room),
            );
        }
    }
}

/// The dice themselves on a rising line, each under the attributes that roll it.
fn stairs(canvas: &mut Canvas<'_>, mut area: Rect, dial: &Ladder) {
    let count = cells(dial.rungs.len()).max(2);
    let (width, theme) = (area.width / count, canvas.theme);
    let die = |sides: i32, look| Die { sides: sides.unsigned_abs(), face: sides, look };
    let size = dice::size_for(&[die(20, Look::Kept)], Rect { width, height: area.height / 3, ..area });
    let rise = area.height.saturating_sub(size.height() + 2);
    for (step, sides) in (0..).zip(&dial.rungs) {
        let (mut column, level) = (cut_left(&mut area, width), i32::from(step) + 1);
        let here = on(dial, level).collect_vec();
        let mut under = cut_bottom(&mut column, 1 + rise * step / (count - 1));
        let die = die(*sides, if here.is_empty() { Look::Dropped } else { Look::Solid(theme.heat(level)) });
        dice::draw(
            canvas,
            centred(cut_bottom(&mut column, size.height()), die.width(size), size.height()),
            die,
            size,
        );

        let tread = cut_top(&mut under, 1);
        canvas.glyphs(tread, &"━".repeat(width.into()), theme.border(false));
        let tone = if here.is_empty() { Tone::Faint } else { Tone::Strong };
        set_into(canvas, tread, &Rich::new().toned(tone, format!(" d{sides} ")));
        under.rows().for_each(|row| canvas.glyphs(row, &"░".repeat(width.into()), theme.ink(EMPTY)));
        // What has no room above its die goes below.
        for (row, attribute) in column.rows().rev().chain(under.rows()).zip(here.into_iter().rev()) {
            set_into(canvas, row, &named(attribute, width.saturating_sub(1).into()));
        }
    }
}
