//! A turn's actions as large diamonds, with the reaction, the penalty for further attacks, HP and DV.

use ratatui::layout::Rect;

use super::pips::{self, Shape};
use super::{Face, Rest, Size, at_the_right, change, health, in_the_middle, notes};
use crate::engine::dial::{Able, Actions, Economy, Spending};
use crate::engine::{Gauge, Rich, Tone};
use crate::tui::paint::{
    Canvas, cells, centred, cut_bottom, cut_left, cut_right, cut_top, first_to_fit, spaced,
};
use crate::tui::panes::large;

pub fn draw(canvas: &mut Canvas<'_>, Face { size, mut inside, foot }: Face, dial: &Actions) -> Rest {
    let temporary = if dial.temporary > 0 { format!(" +{}", dial.temporary) } else { String::new() };
    let temporary = Rich::new().toned(Tone::Blue, temporary);
    let defence = Rich::new().faint("DV ").strong(dial.defence);
    let more = temporary.clone().plain("  ").then(defence.clone());
    let is_in_play = matches!(dial.state, Able::Fighting(_) | Able::Dying { .. });
    match size {
        Size::Terse if !is_in_play => health(canvas, cut_top(&mut inside, 1), dial.health, more),
        Size::Terse => {
            if inside.height > 4 {
                health(canvas, cut_top(&mut inside, 1), dial.health, more);
            } else {
                // The list has their health too, so it can make do with the frame. The end is for a count of notes.
                let row = Rect { width: foot.width.saturating_sub(3), ..foot };
                canvas.clear(row);
                health(canvas, centred(row, row.width.saturating_sub(2), 1), dial.health, more);
            }
            let words = small(canvas, cut_top(&mut inside, 3), dial);
            canvas.lines(words, &in_words(dial, words.width));
        }
        Size::Comfortable => {
            let mut words = small(canvas, cut_top(&mut inside, if is_in_play { 4 } else { 3 }), dial);
            health(canvas, cut_top(&mut words, 1), dial.health, temporary);
            let mut lines = in_words(dial, words.width);
            let line = &mut lines[if matches!(dial.state, Able::Dying { .. }) { 2 } else { 1 }];
            *line = line.clone().pad_to(if line.is_empty() { 0 } else { 12 }).then(defence);
            canvas.lines(words, &lines);
        }
        Size::Large | Size::Zoomed => {
            let (rows, gap) = if size == Size::Large {
                (5, 0)
            } else {
                ((inside.height * 9 / 20).min(inside.width / 9), 1 + inside.height / 30)
            };
            // Rows that it leaves are shared between its top and the notes under it.
            let spare = inside.height.saturating_sub(rows + 11);
            cut_top(&mut inside, (spare / 2).min(3 * gap));
            large(canvas, cut_top(&mut inside, rows), dial);
            cut_top(&mut inside, gap);
            let thick = (inside.height / 8).max(1);
            health(canvas, cut_top(&mut inside, thick), dial.health, temporary);
            cut_top(&mut inside, gap);
        }
    }
    let mut lines = Vec::new();
    match &dial.state {
        Able::Fighting(economy) => {
            let mut row = cut_top(&mut inside, 1);
            let (attack, label) = (spaced(&economy.attack), Rich::new().faint("Attack"));
            let ways =
                [label.clone().pad_to(9).then(attack.clone()), label.plain(" ").then(attack.clone()), attack];
            let attack = first_to_fit(ways, row.width.into());
            canvas.line(cut_left(&mut row, cells(attack.width())), &attack);
            let penalties = penalties(economy, usize::from(row.width).saturating_sub(1));
            match size {
                Size::Terse | Size::Comfortable => {}
                _ if penalties.width() < row.width.into() => at_the_right(canvas, &mut row, &penalties),
                Size::Large | Size::Zoomed => lines.push(self::penalties(economy, usize::MAX)),
            }
        }
        Able::Dying { hint, .. } => lines.push(Rich::new().faint("Dying").pad_to(9).plain(hint)),
        Able::AtEase(_) | Able::Not => {}
    }
    Rest { lines, places: notes::columns(inside) }
}

/// `[0] -3 -6`, with that of the next attack picked out.
fn penalties(economy: &Economy, width: usize) -> Rich {
    let each = economy.penalties.iter().enumerate().map(|(made, penalty)| match -penalty {
        0 if made == economy.attacks_made => Rich::new().accent("[0]"),
        penalty if made == economy.attacks_made => Rich::new().warn(format!("[{penalty}]")),
        penalty => Rich::new().faint(penalty),
    });
    let steps = Rich::joined(each, " ");
    let labelled = ["Penalty  ", "Penalty ", ""].map(|label| Rich::new().faint(label).then(steps.clone()));
    first_to_fit(labelled, width)
}

fn reaction(reaction: Option<Spending>) -> Rich {
    match reaction {
        None => Rich::new().bad("no reaction"),
        Some(Spending { now: 0, .. }) => Rich::new().faint("○ reacted"),
        Some(Spending { after: 0, .. }) => Rich::new().warn("◐ reaction"),
        Some(_) => Rich::new().good("●").plain(" reaction"),
    }
}

/// The three pips that matter now: actions, or a dying person's failed saves.
fn diamonds(dial: &Actions) -> (Tone, Spending, Rich) {
    match &dial.state {
        Able::Fighting(Economy { barred_by: Some(cause), actions, .. }) => {
            (Tone::Accent, Spending { now: 0, after: 0, ..*actions }, Rich::new().bad(cause))
        }
        Able::Fighting(Economy { actions, .. }) => {
            let word = if actions.now == 1 && actions.after == 1 { " action" } else { " actions" };
            (Tone::Accent, *actions, change(Tone::Strong, *actions).faint(word))
        }
        Able::Dying { failed, .. } => (Tone::Bad, pips::whole(*failed), marks(*failed, Tone::Bad, "failed")),
        Able::AtEase(most) => {
            (Tone::Faint, pips::whole(Gauge { now: *most, most: *most }), Rich::new().faint("no fight on"))
        }
        Able::Not => (Tone::Faint, pips::whole(Gauge { now: 0, most: 3 }), Rich::new().faint("cannot act")),
    }
}

fn marks(marks: Gauge, tone: Tone, word: &str) -> Rich {
    Rich::new().toned(tone, marks.now).faint(format!(" of {} {word}", marks.most))
}

/// Draws the pips, and gives the room beside them.
fn small(canvas: &mut Canvas<'_>, mut area: Rect, dial: &Actions) -> Rect {
    let ((tone, pips, _), width) = (diamonds(dial), (6 * area.height).min(area.width * 3 / 5));
    let taken = pips::draw(canvas, Rect { width, ..area }, Shape::Diamond, tone, pips);
    cut_left(&mut area, taken + 2);
    area
}

fn in_words(dial: &Actions, width: u16) -> [Rich; 3] {
    let (.., caption) = diamonds(dial);
    match &dial.state {
        Able::Fighting(economy) => [caption, reaction(economy.reaction), penalties(economy, width.into())],
        Able::Dying { passed, .. } => [caption, marks(*passed, Tone::Good, "passed"), Rich::new()],
        Able::AtEase(_) | Able::Not => [caption, Rich::new(), Rich::new()],
    }
}

/// Each part over its caption.
fn large(canvas: &mut Canvas<'_>, mut area: Rect, dial: &Actions) {
    let seventh = area.width / 7;
    let mut defence = cut_right(&mut area, seventh.max(7));
    in_the_middle(canvas, cut_bottom(&mut defence, 1), &Rich::new().faint("DV ").strong(dial.defence));
    large::write(canvas, defence, &dial.defence.to_string(), canvas.theme.style(Tone::Strong));

    cut_right(&mut area, seventh.saturating_sub(8) / 2);
    let one = |now| pips::whole(Gauge { now, most: 1 });
    let (tone, pips, caption) = match &dial.state {
        Able::Fighting(it) => (Tone::Good, it.reaction.unwrap_or(one(0)), reaction(it.reaction)),
        Able::Dying { passed, .. } => {
            (Tone::Good, pips::whole(*passed), marks(*passed, Tone::Good, "passed"))
        }
        Able::AtEase(_) => (Tone::Faint, one(1), Rich::new().faint("reaction")),
        Able::Not => (Tone::Faint, one(0), Rich::new()),
    };
    let mut round = cut_right(&mut area, if pips.most > 1 { 2 * seventh + 3 } else { seventh.max(12) });
    in_the_middle(canvas, cut_bottom(&mut round, 1), &caption);
    let rows = (round.height * 3 / 4).min(round.width / 2);
    let width = if pips.most > 1 { round.width.saturating_sub(3) } else { 2 * rows };
    pips::draw(canvas, centred(round, width, rows), Shape::Round, tone, pips);

    let (under, (tone, pips, caption)) = (cut_bottom(&mut area, 1), diamonds(dial));
    cut_right(&mut area, seventh / 4);
    let width = pips::draw(canvas, area, Shape::Diamond, tone, pips);
    in_the_middle(canvas, Rect { width: width.min(under.width), ..under }, &caption);
}
