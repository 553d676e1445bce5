//! What would come of a command: its odds, a refusal, or a warning.

use itertools::Itertools;
use ratatui::layout::Rect;

use crate::dice::Chance;
use crate::engine::command::{Named, Usage};
use crate::engine::verbs::campaign::{Replace, Reverse};
use crate::engine::verbs::values::{HouseRule, Set};
use crate::engine::{Done, Odds, Rich, Stop, Tone, solo};
use crate::tui::bars::Bar;
use crate::tui::overlays::Context;
use crate::tui::paint::{Canvas, cells, cut_left, cut_top, packed, paragraph};
use crate::tui::panes::large;

/// The rows of large figures, and the columns kept for them.
pub const LARGE: (u16, u16) = (3, 16);

/// A warning, if the command would be the first help that a solo run has had.
pub fn assistance(usage: &Usage, context: &Context<'_>) -> Option<Rich> {
    let overrides = [Set::NAME, HouseRule::NAME, Replace::NAME, Reverse::NAME].contains(&usage.name);
    let counts = overrides || usage.is_the_gms && solo::under_way(context.campaign.common()).is_some();
    let score = (counts && !context.preparing).then(|| context.campaign.score())??;
    (!score.assisted && score.ending.is_none())
        .then(|| Rich::new().warn("! ").plain("This marks the run as ").warn("assisted"))
}

pub fn lines(foreseen: &Done<Option<Odds>>, width: usize) -> Vec<Rich> {
    let mut lines = match foreseen {
        Ok(None) => Vec::new(),
        Ok(Some(odds)) => bar(odds, width).into_iter().chain(packed(summary(odds), width)).collect(),
        Err(Stop::Rule(why)) => paragraph(why, Tone::Warn, width),
        Err(stop) => paragraph(&stop.to_string(), Tone::Bad, width),
    };
    lines.truncate(4);
    lines
}

/// The game's own summary. The first chance is coloured by how good it is, and the other figures are plain.
fn summary(odds: &Odds) -> Vec<Rich> {
    let lead = chance(odds).map(tone_of);
    let part = |(at, part): (usize, &Rich)| {
        let tone = |tone| match tone {
            Tone::Good if !odds.exclusive => lead.filter(|_| at == 0).unwrap_or(Tone::Plain),
            tone => tone,
        };
        part.spans().fold(Rich::new(), |all, (own, text)| all.toned(tone(own), text))
    };
    odds.summary().iter().enumerate().map(part).collect()
}

/// The chance of what the roll is made for. Where a blow always lands, there is none.
fn chance(odds: &Odds) -> Option<Chance> {
    let weight = |good: bool| -> f64 {
        let side = odds.chances.iter().filter(|(outcome, _)| (outcome.tone == Tone::Good) == good);
        side.map(|(_, chance)| chance.value()).sum()
    };
    match odds.chances.first()? {
        _ if odds.exclusive => Some(Chance::of(weight(true), weight(false))),
        (outcome, chance) => (outcome.tone == Tone::Good).then_some(*chance),
    }
}

fn tone_of(chance: Chance) -> Tone {
    match chance.value() {
        ..0.25 => Tone::Bad,
        ..0.5 => Tone::Warn,
        _ => Tone::Good,
    }
}

/// One stretch for each outcome, in its own shade as well as its own colour.
fn bar(odds: &Odds, width: usize) -> Option<Rich> {
    const LONGEST: usize = 50;
    let width = width.min(LONGEST);
    let cells_for = |share: f64| (share * width as f64).round() as usize;
    if !odds.exclusive {
        let Some(chance) = chance(odds) else { return spread(odds, width) };
        return Some(Bar::of_share(chance.value()).low(tone_of(chance), width));
    }
    let mut so_far = 0.0;
    Some(odds.chances.iter().enumerate().fold(Rich::new(), |bar, (index, (outcome, chance))| {
        so_far += chance.value();
        let length = cells_for(so_far).saturating_sub(bar.width());
        bar.toned(outcome.tone, odds.shade(index).to_string().repeat(length))
    }))
}

/// How an amount may come out, as a row of columns from its least to its most.
fn spread(odds: &Odds, width: usize) -> Option<Rich> {
    const HEIGHTS: [&str; 8] = ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    let weights = &odds.spreads.first()?.weights;
    let (low, high) = weights.keys().copied().minmax().into_option().filter(|(low, high)| low != high)?;
    let each = (width.saturating_sub(10) / (high.abs_diff(low) as usize + 1)).min(3);
    let tallest = weights.values().copied().fold(f64::MIN_POSITIVE, f64::max);
    let column = |amount| match weights.get(&amount) {
        Some(weight) => HEIGHTS[((weight / tallest * 6.0).round() as usize).min(7)].repeat(each),
        None => " ".repeat(each),
    };
    let columns = (each > 0).then(|| (low..=high).map(column).join(""))?;
    Some(Rich::new().faint(format!("{low} ")).accent(columns).faint(format!(" {high}")))
}

/// Draws the figure that matters most at the left of an area, and takes its columns off that.
pub fn draw_headline(canvas: &mut Canvas<'_>, area: &mut Rect, odds: &Odds) {
    let (figure, tone, unit) = match (chance(odds), odds.spreads.first()) {
        (Some(chance), _) => (chance.to_string().replace(['<', '>', '%'], ""), tone_of(chance), "%"),
        (None, Some(spread)) => {
            (format!("{:.*}", usize::from(spread.mean() < 10.0), spread.mean()), Tone::Accent, "mean")
        }
        (None, None) => return,
    };
    let mut place = Rect { height: area.height.min(LARGE.0), ..cut_left(area, LARGE.1) };
    let (width, _) = large::size(&figure, place, canvas.ascii);
    large::write(canvas, cut_left(&mut place, width), &figure, canvas.theme.style(tone));
    cut_left(&mut place, 1);
    cut_top(&mut place, 1);
    canvas.line(place, &Rich::new().toned(tone, if cells(unit.len()) < place.width { unit } else { "" }));
}

/// For a list, with each figure in a column. What does not fit is left out, the least telling first.
pub fn in_columns(odds: &Odds, width: usize) -> Rich {
    let brief = odds.in_brief();
    let words = brief.spans().filter(|(_, text)| !text.trim().is_empty()).collect_vec();
    let part = |(at, part): (usize, &[(Tone, &str)])| match part {
        [(_, label), (tone, figure)] => {
            let tone = chance(odds).filter(|_| at == 0).map_or(*tone, tone_of);
            let room = if figure.starts_with('~') { 5 } else { 4 };
            let tone = if at > 0 && tone == Tone::Good { Tone::Plain } else { tone };
            Rich::new().faint(label.replace("damage ", "dmg")).toned(tone, format!("{figure:>room$}"))
        }
        _ => brief.clone(),
    };
    let mut parts = words.chunks(2).enumerate().map(part).collect_vec();
    while parts.len() > 1 && parts.iter().map(|part| part.width() + 2).sum::<usize>() > width + 2 {
        parts.remove(usize::from(parts.len() > 2 || chance(odds).is_some()));
    }
    Rich::joined(parts, "  ")
}
