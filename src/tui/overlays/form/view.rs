//! Drawing a form: its values, the list in focus, and what would come of it.

use std::ops::Range;

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use unicode_width::UnicodeWidthStr;

use super::blank::{Blank, Kind, in_words};
use super::{Form, outlook};
use crate::engine::add::players;
use crate::engine::text::{capital, counted};
use crate::engine::{AddHero, Name, Pick, Rich, Tone, Value};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::overlays::{Context, Spaces};
use crate::tui::paint::{
    Canvas, cells, cut_bottom, cut_left, cut_right, cut_top, name_in, overflow, packed, pointer, window, wrap,
};
use crate::tui::paths;

const MOST_LISTED: usize = 12;
const LEAST_LISTED: usize = 4;
/// A form stays under the meter while it has this many rows there.
const ENOUGH_ROWS: u16 = 12;
/// From this width, a list that is short of rows stands beside the values.
const WIDE: usize = 74;
/// The least and the most columns that a value then has.
const VALUE: (usize, usize) = (13, 24);
/// The columns that one figure of the odds takes, with its label.
const FIGURE: usize = 12;

pub fn draw(form: &Form, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
    let (rows, width) = (form.rows(), usize::from(spaces.prompt(0).width.saturating_sub(4)));
    let labels = rows.iter().map(|at| form.blanks.get(*at).map_or(4, |blank| blank.label().width()));
    let column = labels.max().unwrap_or(0) + 4;
    let options = form.here().map(|blank| options(blank, width.saturating_sub(column))).unwrap_or_default();
    let listed = form.unsearched.max(form.list.len()).min(MOST_LISTED);
    let foreseen = form.foresee(&form.draft(), context);
    let odds = foreseen.as_ref().ok().and_then(Option::as_ref);

    let has_odds = form.has_odds() && !context.preparing;
    let previews = spaces.log.height >= ENOUGH_ROWS && (has_odds || form.blanks.len() <= super::SHORT);
    let room = usize::from(if previews { spaces.log.height } else { spaces.column.height }.saturating_sub(2));
    let is_large = has_odds && width >= 60 && room >= rows.len() + listed.min(LEAST_LISTED) + 8;
    let figures = if is_large && odds.is_some() { outlook::LARGE.1.into() } else { 0 };
    let mut outcome = outlook::lines(&foreseen, width - figures);
    outcome.extend(form.blanks.iter().filter_map(Blank::warning).filter(|_| foreseen.is_ok()));
    outcome.extend(seating(form, width).into_iter().chain(outlook::assistance(form.usage, context)));
    let least = if is_large { usize::from(outlook::LARGE.0) } else { 2 * usize::from(has_odds) };
    let foot = 1 + usize::from(is_large) + outcome.len().max(least);

    let values = rows.len() + options.len().saturating_sub(1);
    let is_beside = width >= WIDE && listed > 0 && values + listed.min(2 * LEAST_LISTED) + foot > room;
    let body = if is_beside { values.max(listed + 1) } else { values + listed };
    let others = rows.iter().filter(|at| **at != form.at).filter_map(|at| form.blanks.get(*at));
    let widest = others.map(|blank| blank.shown().join(", ").width() + 1).max().unwrap_or(0);
    let list_width =
        if is_beside { width.saturating_sub(column + widest.clamp(VALUE.0, VALUE.1) + 2) } else { width - 2 };
    let spelt_out =
        form.list.iter().any(|pick| pick.note.width() + names(&form.list, list_width) + 4 > list_width);
    let foot = foot + usize::from(spelt_out && !has_odds);
    let body = body.min(room.saturating_sub(foot));
    let spare = if is_beside { body } else { body.saturating_sub(values).max(LEAST_LISTED) };
    let listed = listed.min(spare).min(body.saturating_sub(1));
    let picks = window(form.list.len(), form.highlighted, listed);
    let row_room = if is_beside { body } else { body - listed }.saturating_sub(values - rows.len());
    let shown = window(rows.len(), rows.iter().position(|at| *at == form.at).unwrap_or(0), row_room.max(1));

    let note = match (overflow(&picks, form.list.len()), overflow(&shown, rows.len())) {
        (more, _) if !more.is_empty() => more,
        (_, more) if !more.is_empty() => Rich::new().accent("Tab ").then(more),
        _ => Rich::new(),
    };
    let inside = canvas.popup(spaces.prompt(cells(body + foot + 2)), &capital(form.usage.name), &note);
    let mut inside = inside.inner(Margin::new(1, 0));
    let mut under = cut_bottom(&mut inside, cells(foot));
    draw_help(form, canvas, &mut under, (list_width, spelt_out && !has_odds), context);
    cut_top(&mut under, is_large.into());
    if let Some(odds) = odds.filter(|_| is_large) {
        outlook::draw_headline(canvas, &mut under, odds);
    }
    canvas.lines(under, &outcome);

    if is_beside {
        let mut beside = cut_right(&mut inside, cells(list_width + 2));
        let rule = cut_left(&mut beside, 2);
        rule.rows().for_each(|row| canvas.glyphs(row, "│", canvas.theme.border(false)));
        draw_search(form, canvas, cut_top(&mut beside, 1));
        draw_list(form, canvas, beside, picks.clone(), context);
    }
    for at in rows[shown].iter().copied() {
        let is_here = at == form.at;
        let mut row = cut_top(&mut inside, if is_here { cells(options.len().max(1)) } else { 1 });
        let (whole, blank) = (row, form.blanks.get(at));
        canvas.targets.add(row, Target::Press(Key::Row(at)));
        let label = blank.map_or("More".to_owned(), Blank::label);
        // An open list has the pointer.
        let mark = if is_here && listed > 0 { Rich::new().accent("▼ ") } else { pointer(is_here) };
        let tone = if is_here { Tone::Accent } else { Tone::Faint };
        canvas.line(cut_left(&mut row, cells(column)), &mark.toned(tone, label));
        match blank {
            Some(blank) if is_here && blank.kind() == Kind::Options => {
                draw_options(canvas, row, blank, &options)
            }
            Some(blank) if is_here && blank.kind() == Kind::Typed => {
                blank.typed.draw(canvas, row, &blank.slot.hint)
            }
            _ if is_here && listed > 0 && !is_beside && is_searched(form) => draw_search(form, canvas, row),
            Some(blank) if is_here && blank.kind() == Kind::List && listed == 0 => {
                draw_search(form, canvas, row)
            }
            Some(blank) => canvas.line(row, &value(blank, is_here, row.width.into())),
            None => canvas.line(row, &put_away(form, row.width.into())),
        }
        if is_here && listed == 0 {
            canvas.raise(whole);
        }
        if is_here && !is_beside {
            let mut place = cut_top(&mut inside, cells(listed));
            cut_left(&mut place, 2);
            draw_list(form, canvas, place, picks.clone(), context);
        }
    }
}

/// What a blank holds, and why if the form chose it. An empty one says what it is for, where that fits.
fn value(blank: &Blank, is_here: bool, width: usize) -> Rich {
    let values = blank.shown().iter().map(|value| in_words(value)).join(", ");
    let help = if is_here { "" } else { blank.slot.help };
    let figures =
        if blank.shown() == blank.likely.values { blank.likely.note.to_string() } else { String::new() };
    let why =
        Some(blank.why()).filter(|why| !why.is_empty() || blank.warning().is_some()).unwrap_or(&figures);
    let (value, note) = match blank.kind() {
        Kind::Flag if values.is_empty() => (Rich::new().faint("[ ]"), help),
        Kind::Flag => (Rich::new().strong("[x]"), help),
        _ if values.is_empty() => (Rich::new().faint("–"), help),
        _ => (name_in(&values, Tone::Strong, values.width().min(width)), why),
    };
    if value.width() + 2 + note.width() <= width { value.plain("  ").faint(note) } else { value }
}

fn put_away(form: &Form, width: usize) -> Rich {
    let mut labels = form.put_away().map(|at| form.blanks[at].label().to_lowercase()).collect_vec();
    let count = labels.len();
    loop {
        let rest = (labels.len() < count).then(|| format!("+{}", count - labels.len()));
        let text = labels.iter().cloned().chain(rest).join(", ");
        if text.width() <= width || labels.pop().is_none() {
            return Rich::new().faint(text);
        }
    }
}

/// Every option of the blank in focus, by the lines that they fill.
fn options(blank: &Blank, width: usize) -> Vec<Vec<String>> {
    let all = blank.options().into_iter().filter(|_| blank.kind() == Kind::Options);
    let used = |line: &[String]| line.iter().map(|option| option.width().max(1) + 2).sum::<usize>();
    let lines = all.map(|option| vec![option.unwrap_or_default()]).coalesce(|line, next| {
        if used(&line) + used(&next) <= width { Ok([line, next].concat()) } else { Err((line, next)) }
    });
    lines.collect()
}

fn draw_options(canvas: &mut Canvas<'_>, area: Rect, blank: &Blank, lines: &[Vec<String>]) {
    // A margin is lent by the label, so that the first option stands in the column of the values.
    let area = Rect { x: area.x.saturating_sub(1), ..area };
    for (mut row, line) in area.rows().zip(lines) {
        for option in line {
            let is_chosen = blank.value.as_deref().unwrap_or_default() == option;
            let text = format!(" {} ", if option.is_empty() { "–".to_owned() } else { in_words(option) });
            let place = cut_left(&mut row, cells(text.width()));
            canvas.line(place, &Rich::new().toned(if is_chosen { Tone::Chosen } else { Tone::Plain }, text));
            canvas.targets.add(place, Target::Press(Key::Paste(option.clone())));
        }
    }
}

fn is_searched(form: &Form) -> bool {
    form.here().is_none_or(|blank| !blank.typed.text().is_empty() || blank.shown().is_empty())
}

fn draw_search(form: &Form, canvas: &mut Canvas<'_>, mut row: Rect) {
    let Some(blank) = form.here() else { return form.sought.draw(canvas, row, "type to search") };
    let picked = blank.picked.iter().map(|value| format!("{}, ", in_words(value))).join("");
    let room = cells(picked.width()).min(row.width / 2);
    canvas.line(cut_left(&mut row, room), &Rich::new().strong(picked));
    let invitation = if blank.slot.open { "search, or type any" } else { "type to search" };
    let placeholder = [blank.why(), invitation].into_iter().filter(|part| !part.is_empty()).join(" · ");
    blank.typed.draw(canvas, row, &placeholder);
}

/// The width of the list's first column.
fn names(picks: &[Pick], width: usize) -> usize {
    picks.iter().map(|pick| pick.value.width()).max().unwrap_or(0).max(4).min(width / 2)
}

fn draw_list(form: &Form, canvas: &mut Canvas<'_>, area: Rect, picks: Range<usize>, context: &Context<'_>) {
    canvas.targets.add_lines(area, picks.clone(), form.highlighted);
    let names = names(&form.list[picks.clone()], area.width.into());
    for (row, at) in area.rows().zip(picks) {
        canvas.line(row, &pick_line(form, at, (names, row.width.into()), context));
        if at == form.highlighted {
            canvas.raise(row);
        }
    }
}

fn pick_line(form: &Form, at: usize, (names, width): (usize, usize), context: &Context<'_>) -> Rich {
    let (Pick { value, note }, is_here) = (&form.list[at], at == form.highlighted);
    let picked = form.here().map_or(&[][..], |blank| &blank.picked);
    let order = match picked.iter().position(|picked| picked == value) {
        Some(order) => format!("{:>2} ", order + 1),
        None => " ".repeat(if picked.is_empty() { 0 } else { 3 }),
    };
    let name = if value.is_empty() { "–".to_owned() } else { in_words(value) };
    let name = name_in(&name, if is_here { Tone::Strong } else { Tone::Plain }, names);
    let line = pointer(is_here).accent(order).then(name).plain("  ");
    let odds = form.here().filter(|_| form.usage.has_odds && picked.is_empty()).and_then(|blank| {
        let mut draft = form.draft();
        draft.clear(blank.number);
        Some(value).into_iter().filter(|value| !value.is_empty()).for_each(|it| draft.push(blank.number, it));
        form.foresee(&draft, context).ok().flatten()
    });
    // A note that leaves no room for the odds gives way to them, and is spelt out below when highlighted.
    let notes = form.list.iter().map(|pick| pick.note.width()).max().unwrap_or(0);
    let line = match (&odds, notes) {
        (None, _) => return line.then(note.clone()),
        (_, 1..) if line.width() + notes + 2 + FIGURE <= width => line.then(note.clone().pad_to(notes + 2)),
        _ => line,
    };
    let room = width.saturating_sub(line.width());
    line.then(odds.map(|odds| outlook::in_columns(&odds, room)).unwrap_or_default())
}

/// In a rule under the values: what the one in focus is for, or the highlighted note if the list cuts it.
fn draw_help(
    form: &Form,
    canvas: &mut Canvas<'_>,
    area: &mut Rect,
    (list_width, has_two_rows): (usize, bool),
    context: &Context<'_>,
) {
    let is_cut = |pick: &&Pick| {
        let line = pick_line(form, form.highlighted, (names(&form.list, list_width), list_width), context);
        line.width() > list_width || !line.to_string().contains(&pick.note.to_string())
    };
    let note = form.list.get(form.highlighted).filter(is_cut).map(|pick| pick.note.clone());
    let help = form.here().map_or(Rich::new().faint(form.usage.summary), |here| {
        paths::offer(here.slot, &here.typed).unwrap_or_else(|| Rich::new().faint(here.slot.help))
    });
    let rule = cut_top(area, 1);
    if has_two_rows && note.as_ref().is_none_or(|note| note.width() <= area.width.into()) {
        canvas.rule(rule, &help);
        canvas.line(cut_top(area, 1), &note.unwrap_or_default());
    } else if has_two_rows {
        let mut lines =
            wrap(&note.unwrap_or_default(), usize::from(area.width).saturating_sub(4), 0).into_iter();
        canvas.rule(rule, &lines.next().unwrap_or_default());
        canvas.line(cut_top(area, 1), &Rich::new().plain("  ").then(Rich::joined(lines, " ")));
    } else {
        canvas.rule(rule, &note.unwrap_or(help));
    }
}

/// Who would play whom, among the ready-made characters that are picked.
fn seating(form: &Form, width: usize) -> Vec<Rich> {
    let (true, [heroes, typed]) = (form.draft().is::<AddHero>(), &form.blanks[..]) else { return Vec::new() };
    let (heroes, Ok(typed)) = (heroes.shown(), Name::read(typed.typed.text())) else { return Vec::new() };
    let seat = |(hero, player): (&String, Option<Name>)| match player {
        Some(player) => Rich::new().strong(player).faint(" plays ").plain(hero),
        None => Rich::new().faint("nobody plays ").plain(hero),
    };
    let named = typed.as_str().split(',').filter(|name| !name.trim().is_empty()).count();
    let too_many = (named > heroes.len()).then(|| {
        let picked = counted(heroes.len(), "character", "characters");
        Rich::new().warn("! ").plain(format!("{named} players, and only {picked}: Space picks more"))
    });
    let seats = heroes.iter().zip(players(Some(&typed), heroes.len())).map(seat).collect();
    packed(seats, width).take(3).chain(too_many).collect()
}
