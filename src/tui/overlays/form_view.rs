//! Drawing a form, with the odds of what it would do.

use itertools::Itertools;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::form::{Blank, BlankKind, Form};
use super::{Context, Spaces};
use crate::engine::text::capital;
use crate::engine::{Done, Odds, Pick, Rich, Stop, Tone};
use crate::tui::paint::{
    Canvas, cells, cut_bottom, cut_left, cut_top, name_in, overflow, packed, paragraph, pointer, window, wrap,
};
use crate::tui::paths;

const MOST_LISTED: usize = 12;
/// A form stays under the meter while it has this many rows there.
const ENOUGH_ROWS: u16 = 12;

pub fn draw(form: &Form, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
    let Some(here) = form.blanks.get(form.at) else { return };
    let width = usize::from(spaces.column.width.saturating_sub(2));
    let notes = notes(form, here, width, context);
    let listed = form.list.len().min(MOST_LISTED);
    let wanted = cells(form.blanks.len() + listed + notes.len().max(3) + 2);
    let previews = spaces.log.height >= ENOUGH_ROWS && (form.usage.has_odds || form.blanks.len() <= 5);
    let area = spaces.low(if previews { wanted.min(spaces.log.height) } else { wanted });

    let room = usize::from(area.height.saturating_sub(2)).saturating_sub(notes.len());
    let picks = window(
        form.list.len(),
        form.highlighted(),
        listed.min(room.saturating_sub(form.blanks.len().min(2))),
    );
    let blanks = window(form.blanks.len(), form.at, room - picks.len());
    let more = match overflow(&picks, form.list.len()) {
        more if more.is_empty() && blanks.len() < form.blanks.len() => {
            Rich::new().faint("Tab ").then(overflow(&blanks, form.blanks.len()))
        }
        more => more,
    };
    let mut inside = canvas.popup(area, &capital(form.usage.name), &more);
    canvas.lines(cut_bottom(&mut inside, cells(notes.len())), &notes);
    let column = form.blanks.iter().map(|blank| blank.slot.key.width()).max().unwrap_or(0) + 4;
    for index in blanks {
        draw_blank(canvas, cut_top(&mut inside, 1), &form.blanks[index], index == form.at, column);
        if index == form.at {
            let lines = picks.clone().map(|at| pick_line(form, here, at, width, context)).collect_vec();
            let rows = cut_top(&mut inside, cells(lines.len()));
            canvas.targets.add_lines(rows, picks.clone(), form.highlighted());
            canvas.lines(rows, &lines);
        }
    }
}

fn draw_blank(canvas: &mut Canvas<'_>, mut row: Rect, blank: &Blank, focused: bool, column: usize) {
    let tone = if focused {
        Tone::Accent
    } else if blank.slot.required {
        Tone::Plain
    } else {
        Tone::Faint
    };
    canvas.line(cut_left(&mut row, cells(column)), &pointer(focused).toned(tone, &blank.slot.key));
    let values = blank.values().join(", ");
    let shown = match blank.kind() {
        BlankKind::Typed if focused => return blank.typed.draw(canvas, row, &blank.slot.hint),
        BlankKind::List if focused => return blank.typed.draw(canvas, row, &blank.picked.join(", ")),
        BlankKind::Flag if values.is_empty() => Rich::new().faint("[ ]"),
        BlankKind::Flag => Rich::new().strong("[x]"),
        BlankKind::Cycle if focused => options(blank, row.width.into()),
        _ if values.is_empty() => Rich::new().faint("–"),
        _ => Rich::new().strong(values),
    };
    canvas.line(row, &shown);
}

/// All the options if they fit, and otherwise the chosen one between arrows.
fn options(blank: &Blank, width: usize) -> Rich {
    let chosen = blank.value.as_deref().unwrap_or("–");
    let all = (!blank.slot.required)
        .then_some("–")
        .into_iter()
        .chain(blank.slot.options.iter().map(String::as_str));
    let all = all
        .map(|option| Rich::new().toned(if option == chosen { Tone::Chosen } else { Tone::Faint }, option));
    match Rich::joined(all, " ") {
        all if all.width() <= width => all,
        _ => Rich::new().faint("◂ ").toned(Tone::Chosen, chosen).faint(" ▸"),
    }
}

fn pick_line(form: &Form, blank: &Blank, at: usize, width: usize, context: &Context<'_>) -> Rich {
    let Pick { value, note } = &form.list[at];
    let column = form.list.iter().map(|pick| pick.value.width()).max().unwrap_or(0).clamp(4, width / 2);
    let mark = match blank.picked.iter().position(|picked| picked == value) {
        Some(order) => format!("{:>2} ", order + 1),
        None if at == form.highlighted() => " › ".to_owned(),
        None => "   ".to_owned(),
    };
    let tone = if at == form.highlighted() { Tone::Chosen } else { Tone::Plain };
    let name = name_in(if value.is_empty() { "–" } else { value }, tone, column);
    let odds = (form.usage.has_odds && blank.picked.is_empty()).then(|| {
        let mut draft = form.draft();
        draft.clear(blank.number);
        if !value.is_empty() {
            draft.push(blank.number, value);
        }
        form.foresee(&draft, context).ok().flatten()
    });
    let odds = odds.flatten().map(|odds| odds.in_brief()).unwrap_or_default();
    // Short notes stand before the odds. Long ones go last and are cut; the highlighted one is spelt out below.
    let notes = form.list.iter().map(|pick| pick.note.width()).max().unwrap_or(0);
    let figures = match notes {
        1..=8 => [note.clone().pad_to(notes), odds],
        _ if odds.is_empty() => [odds, note.clone()],
        _ => [odds.pad_to(12), note.clone()],
    };
    Rich::new().accent(mark).then(name).plain(" ").then(Rich::joined(figures, "  "))
}

/// Under the values: what the one in focus is for, and what would come of the whole.
fn notes(form: &Form, here: &Blank, width: usize, context: &Context<'_>) -> Vec<Rich> {
    let cut_short = |_: &&Pick| pick_line(form, here, form.highlighted(), width, context).width() > width;
    let help = match form.list.get(form.highlighted()).filter(cut_short).filter(|pick| pick.note.width() > 8)
    {
        Some(pick) => pick.note.clone(),
        None => paths::offer(here.slot, &here.typed).unwrap_or_else(|| Rich::new().faint(here.slot.help)),
    };
    let mut notes = wrap(&help, width, 0);
    notes.truncate(2);
    notes.extend(foresight(&form.foresee(&form.draft(), context), width));
    notes
}

pub fn foresight(foreseen: &Done<Option<Odds>>, width: usize) -> Vec<Rich> {
    let mut lines = match foreseen {
        Ok(None) => Vec::new(),
        Ok(Some(odds)) => {
            let bar = odds.exclusive.then(|| bar(odds, width));
            bar.into_iter().chain(packed(odds.summary(), width)).collect()
        }
        Err(Stop::Rule(why)) => paragraph(why, Tone::Warn, width),
        Err(stop) => paragraph(&stop.to_string(), Tone::Bad, width),
    };
    lines.truncate(4);
    lines
}

/// One stretch for each outcome, in its own shade as well as its own colour.
fn bar(odds: &Odds, width: usize) -> Rich {
    let mut so_far = 0.0;
    odds.chances.iter().enumerate().fold(Rich::new(), |bar, (index, (outcome, chance))| {
        so_far += chance.value();
        let length = ((so_far * width as f64).round() as usize).saturating_sub(bar.width());
        bar.toned(outcome.tone, odds.shade(index).to_string().repeat(length))
    })
}
