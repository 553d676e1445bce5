//! How the fight went: its outcome, who stood out, and what became of each fighter.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::chart;
use crate::campaign::wrap_up::{Fighter, WrapUp};
use crate::engine::bots::Ending;
use crate::engine::fight::Status;
use crate::engine::text::so_many;
use crate::engine::{Ordered, Rich, Tone};
use crate::tui::bars::Bar;
use crate::tui::paint::{Canvas, THIN, cells, cut_left, cut_top, fit, name_in, paragraph, ruled};
use crate::tui::panes::large;

pub fn rule(title: &str, note: Rich, width: usize) -> Rich {
    ruled(Rich::new().accent(title), THIN, note, width)
}

fn side(counted: &WrapUp, is_foe: bool) -> Vec<&Fighter> {
    counted.fighters.iter().filter(|one| one.health.is_foe == is_foe).collect()
}

fn state(one: &Fighter) -> Rich {
    let tone = match (one.health.status, one.health.is_foe) {
        (Status::Up, _) if one.health.gauge.now < one.health.gauge.most => Tone::Warn,
        (Status::Up, _) | (_, true) => Tone::Faint,
        (_, false) => Tone::Bad,
    };
    let ailing = one.conditions.first().filter(|_| one.health.status == Status::Up);
    ailing.map_or_else(|| Rich::new().toned(tone, one.state()), |condition| Rich::new().warn(condition))
}

/// The widths of a table of fighters.
struct Columns {
    name: usize,
    health: usize,
    /// Of the bars beside what was dealt and taken.
    bars: usize,
    most: i32,
    width: usize,
}

impl Columns {
    const FIGURES: usize = 8 + 10 + 2 * 6;

    fn of(counted: &WrapUp, width: usize) -> Self {
        let longest =
            counted.fighters.iter().map(|one| Rich::new().plain(&one.who).width()).max().unwrap_or(0);
        let name = longest.clamp(6, width / 4 + 1) + 1;
        let spare = width.saturating_sub(name + Self::FIGURES);
        let bars = if spare < 18 { 0 } else { (spare / 3).min(14) };
        let most = counted.fighters.iter().map(|one| one.dealt.max(one.taken)).max().unwrap_or(0);
        Self { name, health: (spare - 2 * bars).min(20), bars, most, width }
    }

    fn heading(&self, title: &str) -> Rich {
        let labels =
            Rich::new().faint("dealt").pad_to(6 + self.bars).faint(" took").pad_to(11 + 2 * self.bars);
        rule(title, labels, self.width)
    }

    fn row(&self, one: &Fighter) -> Rich {
        let (gauge, is_up) = (one.health.gauge, one.health.status == Status::Up);
        let name =
            name_in(one.who.name.as_str(), if is_up { Tone::Strong } else { Tone::Faint }, self.name - 1);
        let tally = |amount: i32, tone| {
            let figure = Rich::new()
                .toned(if amount > 0 { Tone::Strong } else { Tone::Faint }, format!("{amount:>5}"));
            let length = if amount > 0 {
                (self.bars.saturating_sub(1) * amount as usize).div_ceil(self.most as usize)
            } else {
                0
            };
            figure.plain(" ").toned(tone, "▆".repeat(length)).pad_to(6 + self.bars)
        };
        let left = name.plain(" ").then(Bar::of(gauge).low(gauge.tone(), self.health));
        let left =
            left.plain(format!("{:>4}", gauge.now)).faint(format!("/{:<3} ", gauge.most)).then(state(one));
        let room = self.width.saturating_sub(11 + 2 * self.bars);
        let figures = tally(one.dealt, Tone::Accent).then(tally(one.taken, Tone::Bad));
        fit(&left, room).pad_to(room).then(figures)
    }

    /// Those who do not fit are summed up on the last row.
    fn rows(&self, all: &[&Fighter], room: usize) -> Vec<Rich> {
        let (listed, rest) = all.split_at(if all.len() > room { room.saturating_sub(1) } else { all.len() });
        let more = (!rest.is_empty())
            .then(|| Rich::new().faint(format!("and {} more: ", rest.len())).then(fates(rest)));
        listed.iter().map(|one| self.row(one)).chain(more).collect()
    }
}

/// "3 dead, 1 got away"
fn fates(all: &[&Fighter]) -> Rich {
    let states = all.iter().map(|one| one.state()).ordered().dedup_with_count();
    Rich::joined(states.map(|(count, state)| Rich::new().strong(count).plain(format!(" {state}"))), ", ")
}

/// Each with its label, whom it names, and its figure.
fn honours(counted: &WrapUp) -> Vec<(&'static str, String, i32)> {
    let party = side(counted, false);
    let best = |label, figure: fn(&Fighter) -> i32| {
        let most = party.iter().map(|one| figure(one)).max().filter(|most| *most > 0)?;
        let names = party.iter().filter(|one| figure(one) == most).map(|one| &one.who).join(", ");
        Some((label, names, most))
    };
    let blow = counted.hardest_blow.as_ref();
    let blow = blow.map(|blow| ("Most at once", format!("{} on {}", blow.by, blow.to), blow.amount));
    let felled = best("Felled most", |one| i32::try_from(one.felled).unwrap_or(i32::MAX));
    [best("Dealt most", |one| one.dealt), best("Took most", |one| one.taken), blow, felled]
        .into_iter()
        .flatten()
        .collect()
}

/// For the smallest screen: the party, and the foes in a line.
pub fn brief(counted: &WrapUp, width: usize) -> Vec<Rich> {
    let (columns, foes) = (Columns::of(counted, width - 1), side(counted, true));
    let kinds = foes.iter().map(|one| one.who.name.kind());
    let kinds =
        kinds.dedup_with_count().map(|(count, kind)| so_many(kind, i32::try_from(count).unwrap_or(i32::MAX)));
    let foes = (!foes.is_empty()).then(|| {
        Rich::new()
            .faint("Foes")
            .pad_to(columns.name)
            .then(fates(&foes))
            .faint(format!("  {}", { kinds }.join(", ")))
    });
    [columns.heading("Party")].into_iter().chain(columns.rows(&side(counted, false), 6)).chain(foes).collect()
}

/// The outcome in large letters, and beside it those who stood out.
pub fn head(canvas: &mut Canvas<'_>, mut area: Rect, counted: &WrapUp, scale: u16) {
    let tone = match counted.ending {
        Ending::Won => Tone::Accent,
        Ending::Lost => Tone::Bad,
        Ending::Stalemate => Tone::Warn,
    };
    cut_top(&mut area, 1);
    let half = area.width / 2 - 2;
    let (word, style) = (counted.verdict().to_uppercase(), canvas.theme.style(tone));
    let room = cut_left(&mut area, half);
    let room = Rect { height: if scale == 1 { 3 + 2 * u16::from(canvas.ascii) } else { 5 }, ..room };
    let (width, _) = large::size(&word, room, canvas.ascii);
    large::write(
        canvas,
        Rect { width, y: room.y - u16::from(canvas.ascii && scale == 1), ..room },
        &word,
        style,
    );
    cut_left(&mut area, 3 * scale);
    let honours = honours(counted);
    if scale == 1 {
        let line = |(label, names, figure): &(_, _, i32)| {
            Rich::new().faint(label).pad_to(13).accent(format!("{figure:>3}  ")).strong(names)
        };
        return canvas.lines(area, &honours.iter().take(3).map(line).collect_vec());
    }
    let width = area.width / 4;
    for (label, names, figure) in honours {
        let mut card = cut_left(&mut area, width);
        card.width -= 1;
        canvas.line(cut_top(&mut card, 1), &Rich::new().faint(label));
        let (place, figure) = (cut_top(&mut card, 4), figure.to_string());
        let (width, _) = large::size(&figure, place, canvas.ascii);
        large::write(canvas, Rect { width, ..place }, &figure, style);
        canvas.lines(card, &paragraph(&names, Tone::Strong, card.width.into()));
    }
}

/// Both sides, and in the room that is left the course of the fight.
pub fn full(canvas: &mut Canvas<'_>, mut area: Rect, counted: &WrapUp) {
    const LEAST_CHART: u16 = 6;
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let columns = Columns::of(counted, width - 1);
    let party = columns.rows(&side(counted, false), height / 2);
    let foes = columns.rows(&side(counted, true), height.saturating_sub(party.len() + 4).min(height / 3));
    for (title, rows) in [("Party", party), ("Foes", foes)].into_iter().filter(|(_, rows)| !rows.is_empty()) {
        canvas.line(cut_top(&mut area, 1), &columns.heading(title));
        canvas.lines(cut_top(&mut area, cells(rows.len() + 1)), &rows);
    }
    if area.height >= LEAST_CHART && counted.course.len() > 1 {
        let legend = Rich::new().good("▲").faint(" party  ").bad("▼").faint(" foes");
        canvas.line(cut_top(&mut area, 1), &rule("Health, blow by blow", legend, width - 1));
        chart::draw(
            canvas,
            Rect { width: area.width - 1, height: (area.height - 1).min(24), ..area },
            &counted.course,
        );
    }
}
