//! Hands side by side, each with its dice, its total and a caption, as large as there is room for.

use std::time::Duration;

use itertools::Itertools;
use ratatui::layout::Rect;

use crate::engine::event::Sense;
use crate::engine::{Rich, Tone};
use crate::tui::paint::{Canvas, cells, centred, cut_left, cut_top};
use crate::tui::panes::dice::{self, Die, Look, Size};
use crate::tui::panes::large;
use crate::tui::panes::log::Hand;

const TUMBLE: Duration = Duration::from_millis(240);
/// Between hands: room for "vs".
const BETWEEN: u16 = 6;

/// A hand, ready to draw.
pub struct Shown<'a> {
    hand: &'a Hand,
    dice: Vec<Die>,
    /// Who rolled it, or for what.
    label: String,

    tone: Tone,
    /// What it is up against follows as dice.
    is_opposed: bool,
    is_tumbling: bool,
}

/// `tone` is that of the first hand's verdict. So many are `skipped` from the start.
pub fn shown<'a>(
    canvas: &mut Canvas<'_>,
    hands: &'a [Hand],
    skipped: usize,
    tone: Tone,
    is_new: bool,
) -> Vec<Shown<'a>> {
    let tumble = is_new.then(|| canvas.motion.progress(TUMBLE)).flatten();
    let has_sides = !hands.iter().map(|hand| &hand.who).all_equal();
    let show = |(index, hand): (usize, &'a Hand)| {
        let dice = hand.dice.iter().enumerate().map(|(at, fallen)| {
            // They come to rest one after another.
            let rolling =
                tumble.filter(|tumble| *tumble < 0.6 + 0.4 * (at + 1) as f32 / hand.dice.len() as f32);
            let look = match (fallen.is_kept, fallen.successes) {
                _ if rolling.is_some() => Look::Hollow(canvas.theme.style(Tone::Accent)),
                (false, _) | (_, Some(0)) if hand.is_counted() || !fallen.is_kept => Look::Dropped,
                (_, Some(1..)) => Look::Success,
                (_, Some(..0)) => Look::Failure,
                _ if hand.total.is_none() => Look::Solid(canvas.theme.heat(fallen.face)),
                _ => Look::Kept,
            };
            let face = rolling.map_or(fallen.face, |tumble| {
                passing(fallen.face, fallen.sides, at + (tumble * 6.0) as usize)
            });
            Die { sides: fallen.sides, face, look }
        });
        let who = hand.who.as_ref().filter(|_| has_sides).map(ToString::to_string);
        let is_damage = index > 0
            && hand.sense == Sense::Amount
            && hand.who == hands[0].who
            && hands[0].verdict.is_some();
        Shown {
            hand,
            dice: dice.collect(),
            label: if is_damage { "damage".to_owned() } else { who.unwrap_or_default() },

            tone: match hand.verdict {
                _ if index == 0 && hands.len() <= 2 => tone,
                verdict => verdict.map_or(Tone::Strong, |verdict| verdict.tone()),
            },
            is_opposed: hands.get(index + 1).is_some_and(|next| next.opposes),
            is_tumbling: tumble.is_some(),
        }
    };
    hands.iter().enumerate().skip(skipped).map(show).collect()
}

/// A face that a die shows as it tumbles, with as many digits as its last, so that nothing shifts.
fn passing(face: i32, sides: u32, step: usize) -> i32 {
    let sides = i32::try_from(sides).unwrap_or(i32::MAX);
    let (least, most) = match face {
        1..=9 => (1, sides.min(9)),
        10..=99 => (10, sides.min(99)),
        _ => return face,
    };
    least + (face + 7 * (step % 100 + 1) as i32) % (most - least + 1).max(1)
}

impl Shown<'_> {
    /// "+4 = 21 vs DV 14"
    fn sum(&self) -> Rich {
        let Some(total) = self.hand.total else { return Rich::new() };
        let added = match self.hand.added() {
            0 => Rich::new(),
            added => Rich::new().plain(format!("{added:+}")).faint(" = "),
        };
        let tone = if self.tone == Tone::Faint { Tone::Strong } else { self.tone };
        added.toned(tone, total).faint(self.hand.after_the_total())
    }

    /// "Gorza 17 +4 = 21 vs DV 14"
    pub fn caption(&self) -> Rich {
        let kept = self
            .hand
            .total
            .map(|total| total.saturating_sub(self.hand.added()))
            .filter(|_| self.hand.added() != 0);
        let parts = [
            Rich::new().faint(&self.label),
            Rich::new().plain(kept.map(|it| it.to_string()).unwrap_or_default()),
            self.sum(),
        ];
        Rich::joined(parts, " ")
    }

    /// The total, to be written large beside the dice, unless one die says it all.
    fn total(&self) -> Option<String> {
        self.hand.total.filter(|_| !self.hand.is_evident()).map(|total| total.to_string())
    }
}

#[derive(Clone, Copy)]
pub struct Plan {
    size: Size,
    /// How many of the hands are drawn.
    count: usize,
    /// Into how many rows each hand's dice are broken.
    rows: usize,
    /// How many of a hand's figures are written large: its total, and then its target.
    figures: usize,
    has_captions: bool,
    ascii: bool,
}

impl Plan {
    /// The best that fits, with dice that are more than numbers.
    pub fn within(room: Rect, hands: &[Shown<'_>], has_captions: bool, ascii: bool) -> Option<Self> {
        let least = if hands.first().is_some_and(|hand| hand.is_opposed) { 2 } else { 1 };
        let counts = [hands.len(), least].into_iter().dedup();
        let looks = [Size::Large, Size::Medium, Size::Small].map(|size| [(size, 2), (size, 1), (size, 0)]);
        let plans = itertools::iproduct!(counts, looks.into_iter().flatten(), 1..=3);
        let mut plans = plans.map(|(count, (size, figures), rows)| Self {
            size,
            count,
            rows,
            figures,
            has_captions,
            ascii,
        });
        plans.find(|plan| plan.height() <= room.height && plan.width(hands) <= room.width)
    }

    fn dice_height(self) -> u16 {
        (self.size.height() + 1) * cells(self.rows) - 1
    }

    pub fn height(self) -> u16 {
        self.dice_height() + u16::from(self.has_captions)
    }

    pub fn width(self, hands: &[Shown<'_>]) -> u16 {
        let widths =
            hands.iter().take(self.count).map(|hand| self.width_of(hand).saturating_add(self.between()));
        widths.fold(0, u16::saturating_add).saturating_sub(self.between())
    }

    fn between(self) -> u16 {
        if self.count > 2 {
            2
        } else if self.has_captions {
            BETWEEN
        } else {
            4
        }
    }

    fn rows_of<'h>(self, hand: &'h Shown<'_>) -> std::slice::Chunks<'h, Die> {
        hand.dice.chunks(hand.dice.len().div_ceil(self.rows).max(1))
    }

    /// Those that are written large beside a hand, each with the sign before it and its width.
    fn figures(self, hand: &Shown<'_>) -> Vec<(&'static str, String, Tone, u16)> {
        let total = hand.total().filter(|_| self.figures > 0 || hand.dice.is_empty());
        let total = total.map(|total| (if hand.dice.is_empty() { "" } else { " ▸ " }, total, hand.tone));
        let target = hand.hand.against.rsplit(' ').next().filter(|target| !target.is_empty());
        let target = target.filter(|_| self.figures > 1 && !hand.is_opposed && !hand.hand.is_counted());
        let room = Rect::new(0, 0, u16::MAX, self.size.height());
        let all = total.into_iter().chain(target.map(|target| ("  vs  ", target.to_owned(), Tone::Faint)));
        all.map(|(sign, text, tone)| (sign, text.clone(), tone, large::size(&text, room, self.ascii).0))
            .collect()
    }

    /// Those of its dice, and of its figures.
    fn widths(self, hand: &Shown<'_>) -> (u16, u16) {
        let dice = self.rows_of(hand).map(|row| dice::row_width(row, self.size)).max().unwrap_or(0);
        let figures =
            self.figures(hand).into_iter().map(|(sign, .., width)| cells(sign.chars().count()) + width);
        (dice, figures.sum())
    }

    fn width_of(self, hand: &Shown<'_>) -> u16 {
        let (dice, total) = self.widths(hand);
        dice.saturating_add(total).max(if self.has_captions { cells(hand.caption().width()) } else { 0 })
    }

    pub fn draw(self, canvas: &mut Canvas<'_>, area: Rect, hands: &[Shown<'_>]) {
        let mut area = centred(area, self.width(hands), self.height());
        for (index, hand) in hands.iter().take(self.count).enumerate() {
            let between = cut_left(&mut area, if index > 0 { self.between() } else { 0 });
            if hand.hand.opposes {
                canvas.line(
                    centred(Rect { height: self.dice_height(), ..between }, 2, 1),
                    &Rich::new().faint("vs"),
                );
            }
            let mut column = cut_left(&mut area, self.width_of(hand));
            let (of_dice, of_total) = self.widths(hand);
            let mut beside = centred(cut_top(&mut column, self.dice_height()), of_dice + of_total, u16::MAX);
            let mut rows = cut_left(&mut beside, of_dice);
            for row in self.rows_of(hand) {
                dice::draw_row(canvas, cut_top(&mut rows, self.size.height() + 1), row, self.size);
            }
            if hand.is_tumbling {
                continue;
            }
            for (sign, text, tone, width) in self.figures(hand) {
                let sign = Rich::new().faint(sign);
                canvas.line(centred(cut_left(&mut beside, cells(sign.width())), u16::MAX, 1), &sign);
                let place = centred(cut_left(&mut beside, width), width, self.size.height());
                large::write(canvas, place, &text, canvas.theme.style(tone));
            }
            let caption = hand.caption();
            canvas.line(centred(column, cells(caption.width()), 1), &caption);
        }
    }
}

/// In one row, with the faces as numbers. The sums come before dice that there is no room for.
pub fn draw_in_a_line(canvas: &mut Canvas<'_>, mut area: Rect, hands: &[Shown<'_>]) {
    for (index, hand) in hands.iter().enumerate() {
        let sum = match hand.hand.added() {
            0 if hand.is_opposed || hand.total().is_none() && hand.hand.against.is_empty() => Rich::new(),
            0 if !hand.dice.is_empty() => Rich::new().faint("= ").then(hand.sum()),
            _ => hand.sum(),
        };
        let before = Rich::new().faint(match index {
            0 => "",
            _ if hand.hand.opposes => "vs ",
            _ => "· ",
        });
        let (of_dice, of_sum) =
            (dice::row_width(&hand.dice, Size::Line).saturating_add(1), cells(sum.width()));
        if index > 0 && of_dice.saturating_add(of_sum + cells(before.width())) > area.width {
            return;
        }
        canvas.line(cut_left(&mut area, cells(before.width())), &before);
        if of_dice.saturating_add(of_sum) <= area.width {
            dice::draw_row(canvas, cut_left(&mut area, of_dice), &hand.dice, Size::Line);
        } else {
            let faces = hand.dice.iter().map(|die| match die.look {
                Look::Success => Rich::new().good(format!("{}*", die.face)),
                Look::Failure => Rich::new().bad(format!("{}f", die.face)),
                Look::Dropped => Rich::new().faint(die.face),
                _ => Rich::new().strong(die.face),
            });
            let faces = Rich::joined(faces, " ");
            let room = cells(faces.width()).min(area.width.saturating_sub(of_sum + 1));
            canvas.line(cut_left(&mut area, room), &faces);
            cut_left(&mut area, 1);
        }
        let place = cut_left(&mut area, of_sum + u16::from(of_sum > 0));
        if !hand.is_tumbling {
            canvas.line(place, &sum);
        }
    }
}
