//! The pieces of a row, which lines and cards set out in their own ways.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::List;
use crate::engine::fight::{Side, Status};
use crate::engine::glance::{Fact, Sign, Spend, Turn};
use crate::engine::{Gauge, Rich, Row, Tone};
use crate::tui::bars::Bar;
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, THIN, cut_left, repeated, ruled, spaced};
use crate::tui::panes::map::badge;
use crate::tui::theme::Ink;

/// How much is said of what someone has left to spend.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// More than three are a figure.
    Short,
    Pips,
    Words,
}

impl Spelling {
    fn gap(self) -> &'static str {
        if self == Self::Words { "  " } else { " " }
    }
}

impl List<'_> {
    pub fn is_selected(&self, row: &Row) -> bool {
        self.marks.selected == Some(row.id)
    }

    pub fn is_active(&self, row: &Row) -> bool {
        self.marks.active == Some(row.id)
    }

    /// Two cells: the selection, and a mark or else whether they have acted.
    pub fn gutter(&self, row: &Row) -> Rich {
        let pointer = Rich::new().accent(if self.is_selected(row) { "▶" } else { " " });
        match row.glance.turn {
            _ if self.marks.marked.contains(&row.id) => pointer.strong("■"),
            Turn::Done if row.glance.status != Status::Dead => pointer.faint("✓"),
            _ => pointer.plain(" "),
        }
    }

    pub fn name_tone(&self, row: &Row) -> Tone {
        match row.glance.turn {
            _ if self.is_active(row) => Tone::Chosen,
            Turn::Now if row.glance.status == Status::Up => Tone::Accent,
            _ => row.tone,
        }
    }

    /// The cells of a side's sign and a token's label, with the gap after them.
    pub fn side_width(&self) -> usize {
        self.marks.map.map_or(2, |map| 5 + usize::from(map.tokens.iter().any(|it| it.facing.is_some())))
    }

    /// Their side, and then any token that they have.
    pub fn draw_side(&self, canvas: &mut Canvas<'_>, mut area: Rect, row: &Row) {
        let (tone, signs) = match row.glance.side {
            Side::Party => (Tone::Blue, ["▌", "@"]),
            Side::Foes => (Tone::Bad, ["×", "x"]),
            Side::Third => (Tone::Warn, ["◇", "?"]),
        };
        let tone = if row.glance.status == Status::Dead { Tone::Faint } else { tone };
        canvas.line(cut_left(&mut area, 2), &Rich::new().toned(tone, signs[usize::from(canvas.ascii)]));
        if let Some(token) = self.marks.map.and_then(|map| map.token(row.id)) {
            let (label, style) = badge(token, canvas.theme, canvas.ascii);
            canvas.glyphs(area, &label, style);
        }
    }

    /// Makes an area the row's own, before anything is drawn in it.
    pub fn claim(&self, canvas: &mut Canvas<'_>, area: Rect, row: &Row) {
        canvas.targets.add(area, Target::Press(Key::Select(row.id)));
        if self.is_selected(row) {
            canvas.raise(area);
        }
    }

    /// What was lost stands a moment, and then drains away.
    pub fn bar(&self, row: &Row, gauge: Gauge) -> Bar {
        let lost = row.glance.was.map_or(0, |was| was.saturating_sub(gauge.now)) as f32;
        let left = self.progress.map_or(0.0, |progress| (2.0 - 2.0 * progress).min(1.0));
        Bar::of(gauge).with_ghost(gauge.now as f32 + lost * left)
    }

    /// "-3", while the bar drains.
    pub fn change(&self, row: &Row) -> Option<Rich> {
        let by = row.gauge?.now.saturating_sub(self.progress.and(row.glance.was)?);
        Some(Rich::new().toned(if by < 0 { Tone::Red } else { Tone::Green }, format!("{by:+}")))
    }
}

/// Dulls the bar that has been drawn in an area, if it is full, so that the hurt stand out.
pub fn calm(canvas: &mut Canvas<'_>, area: Rect, row: &Row) {
    const UNHURT: Ink = Ink::new(65, 108, 65, Color::Green);
    if row.gauge.is_some_and(|gauge| gauge.now >= gauge.most) && row.glance.was.is_none() {
        canvas.buffer.set_style(area, canvas.theme.ink(UNHURT));
    }
}

/// "─ Foes ─────"
pub fn heading(text: &str, width: usize) -> Rich {
    ruled(Rich::new().faint(format!(" ─ {text}")), THIN, Rich::new(), width.saturating_sub(1))
}

pub fn turn_in_words(row: &Row) -> Rich {
    match row.glance.turn {
        Turn::Now => Rich::new().accent("to act"),
        _ if row.glance.status == Status::Dead => Rich::new(),
        Turn::Next => Rich::new().plain("next"),
        Turn::Done => Rich::new().faint("has acted"),
        Turn::Later | Turn::Out => Rich::new(),
    }
}

pub fn figure_tone(gauge: Gauge) -> Tone {
    match gauge.tone() {
        _ if gauge.now <= 0 => Tone::Faint,
        Tone::Bad => Tone::Red,
        _ => Tone::Strong,
    }
}

fn pips(spend: &Spend, tone: Tone) -> Rich {
    let ([full, empty], tones) = match spend.sign {
        Sign::Round => (["●", "○"], [tone, Tone::Faint]),
        Sign::Diamond => (["◆", "◇"], [tone, Tone::Faint]),
        Sign::Shot => (["▮", "▯"], [Tone::Good, Tone::Bad]),
    };
    let left = Rich::new().toned(tones[0], repeated(full, spend.now));
    left.toned(tones[1], repeated(empty, spend.most - spend.now))
}

/// What they have left to spend, and what is always shown beside that.
pub fn left(row: &Row, spelling: Spelling) -> Rich {
    let aside = if row.glance.status == Status::Dead { Rich::new() } else { row.glance.aside.clone() };
    Rich::joined([spend(&row.glance.spend, row.glance.turn, spelling), aside], spelling.gap())
}

/// It is bright for those who can spend it now.
pub fn spend(all: &[Spend], turn: Turn, spelling: Spelling) -> Rich {
    let tone = |spend: &Spend| match turn {
        Turn::Now => Tone::Accent,
        // A whole column of them would outshine the rest.
        _ if spend.most == 1 && spend.sign == Sign::Round => Tone::Faint,
        _ => Tone::Plain,
    };
    let alike =
        all.iter().chunk_by(|spend| (spend.sign, (spelling == Spelling::Words).then_some(spend.word)));
    let each = alike.into_iter().map(|((_, word), alike)| {
        let mut word = Rich::new().faint(word.unwrap_or_default());
        let drawn = alike.map(|spend| match is_a_figure(spend, spelling) {
            true => {
                word = Rich::new();
                Rich::new()
                    .toned(if spend.now > 0 { tone(spend) } else { Tone::Faint }, spend.now)
                    .faint(spend.word)
            }
            false => {
                if is_a_fault(spend) {
                    word = Rich::new().bad(&word);
                }
                pips(spend, tone(spend))
            }
        });
        let drawn = Rich::joined(drawn, "");
        Rich::joined([drawn, word], " ")
    });
    Rich::joined(each, spelling.gap())
}

fn is_a_figure(spend: &Spend, spelling: Spelling) -> bool {
    matches!((spelling, spend.most), (Spelling::Short, 4..) | (_, 11..))
}

/// "◆ luck", for pips that have no word beside them. A weapon's pip gets one among the states.
pub fn legend<'r>(rows: impl Iterator<Item = &'r Row>, spelling: Spelling, width: usize) -> Rich {
    let all = rows.flat_map(|row| &row.glance.spend);
    let all = all.filter(|it| it.sign != Sign::Shot && !is_a_figure(it, spelling)).unique_by(|it| it.word);
    let each =
        all.map(|it| pips(&Spend { now: 1, most: 1, ..*it }, Tone::Faint).faint(format!(" {}", it.word)));
    whole(&each.collect_vec(), "  ", width).0
}

fn is_a_fault(spend: &Spend) -> bool {
    spend.sign == Sign::Shot && spend.now == 0
}

/// With a word for a weapon that is not ready, where its pip has none.
pub fn states(row: &Row, spelling: Spelling) -> Vec<Rich> {
    let faults = row.glance.spend.iter().filter(|spend| spelling != Spelling::Words && is_a_fault(spend));
    let faults = faults.map(|spend| spend.word).dedup().map(|word| Rich::new().bad(word));
    let mut states = row.glance.states.clone();
    // What is only faint can wait.
    let at = states.iter().position(|state| state.spans().all(|(tone, _)| tone == Tone::Faint));
    let at = at.unwrap_or(states.len());
    states.splice(at..at, faults);
    states
}

pub fn fact(fact: &Fact) -> Rich {
    match fact.is_a_name {
        true => spaced(&fact.value),
        false => Rich::new().faint(format!("{} ", fact.label)).then(fact.value.clone()),
    }
}

/// As many of the first parts as fit whole, and how many that is.
pub fn whole(parts: &[Rich], gap: &str, width: usize) -> (Rich, usize) {
    let line = |count: usize| (Rich::joined(parts[..count].iter().cloned(), gap), count);
    (0..=parts.len()).rev().map(line).find(|(line, _)| line.width() <= width).unwrap_or_default()
}

/// The same, with `▸` for any that are left out.
pub fn some(parts: &[Rich], width: usize) -> Rich {
    match (whole(parts, " ", width), whole(parts, " ", width.saturating_sub(1))) {
        ((line, count), _) if count == parts.len() => line,
        (_, (line, _)) => line.warn(if width > 0 { "▸" } else { "" }),
    }
}

/// Their states, and then the facts that there is room for.
pub fn particulars<'f>(states: &[Rich], facts: impl Iterator<Item = &'f Fact>, width: usize) -> Rich {
    let states = some(states, width);
    let facts = facts.filter(|it| !it.value.is_empty()).map(fact).collect_vec();
    let room = width.saturating_sub(if states.is_empty() { 0 } else { states.width() + 2 });
    Rich::joined([states, whole(&facts, " · ", room).0], "  ")
}
