//! The Engines: a line for each where room is short, and otherwise a card with its drawing.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::locomotive::{Standing, is_wrecked};
use super::models::Scale;
use super::picture::{Picture, is_plain};
use super::track_of;
use crate::engine::text::counted;
use crate::engine::{Ability, EngineFigures, Locomotive, Rich, Tone, View};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, cut_left, cut_top, name_in, overflow, window, wrap};
use crate::tui::panes::roster::Marks;

/// The columns that a card's words need beside its drawing.
const WORDS: u16 = 32;

fn train(view: &View) -> &[Locomotive] {
    track_of(view).map_or(&[], |track| &track.train)
}

/// The rows of a pane that gives each Engine so many, with a gap between those that have several.
pub fn rows(view: &View, each: u16) -> u16 {
    let (count, gap) = (cells(train(view).len().max(1)), u16::from(each > 2));
    count.saturating_mul(each + gap).saturating_add(2 - gap)
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, view: &View, marks: &Marks<'_>) {
    let (train, room) = (train(view), area.height.saturating_sub(2));
    let each = (1..=8).rev().find(|each| rows(view, *each) <= area.height).unwrap_or(1);
    let followed = train.iter().position(|engine| Some(engine.id) == marks.selected.or(marks.active));
    let shown = window(train.len(), followed.unwrap_or(0), room.into());
    let mut inside = canvas.pane(area, "Engines", &overflow(&shown, train.len()));
    if train.is_empty() {
        canvas.line(inside, &Rich::new().faint("  Nobody yet  ").accent("+").faint(" add"));
    }
    let fits = |scale: &Scale| scale.rows() as u16 <= each && scale.width() as u16 + WORDS <= inside.width;
    let scale = Scale::LARGEST_FIRST.into_iter().find(fits);
    let names = train.iter().map(|engine| engine.name.as_str().width()).max().unwrap_or(0);
    for engine in &train[shown] {
        let mut card = cut_top(&mut inside, each);
        cut_top(&mut inside, (each > 2).into());
        canvas.targets.add(card, Target::Press(Key::Select(engine.id)));
        if marks.selected == Some(engine.id) {
            canvas.raise(card);
        }
        if let Some(scale) = scale {
            draw_portrait(canvas, cut_left(&mut card, scale.width() as u16 + 1), engine, scale);
        }
        canvas.lines(card, &lines(engine, card, names, marks));
    }
}

fn draw_portrait(canvas: &mut Canvas<'_>, area: Rect, engine: &Locomotive, scale: Scale) {
    let standing = Standing { engine, scale, left: 1, rail: 2 * scale.rows() - 1 };
    if is_plain(canvas) {
        return standing.write(canvas, area, 0);
    }
    let mut picture = Picture::over(area);
    standing.paint(&mut picture, 0);
    picture.show(canvas, area);
}

fn lines(engine: &Locomotive, area: Rect, names: usize, marks: &Marks<'_>) -> Vec<Rich> {
    let (width, rows) = (usize::from(area.width), area.height);
    let mark = match (marks.marked.contains(&engine.id), marks.selected == Some(engine.id)) {
        (true, _) => "✓",
        (false, true) if marks.active != marks.selected => "›",
        _ => " ",
    };
    let start = Rich::new().accent(if marks.active == Some(engine.id) { "▶" } else { " " }).accent(mark);
    let room = width.saturating_sub(if rows == 1 { 17 } else { 14 }).min(names);
    let tone = if engine.benched { Tone::Faint } else { engine.tone };
    let named = start.then(name_in(engine.name.as_str(), tone, room)).plain(" ");
    let Some(figures) = engine.figures.as_ref().filter(|_| !engine.benched) else {
        return vec![named.faint(if engine.benched { "benched" } else { &engine.kind })];
    };
    let first = named.then(structure(engine, figures)).plain(" ").then(pool(figures));
    let player = engine.player.as_ref().map(|player| Rich::new().plain(player)).unwrap_or_default();
    let about = |parts: &[Rich]| Rich::new().plain("  ").then(Rich::joined(parts.to_vec(), " · "));
    let [power, boon] = &figures.abilities;
    let (kind, conditions) = (Rich::new().faint(&engine.kind), engine.conditions.clone());
    let both = ability(power).pad_to(9).then(ability(boon));
    let with_player = |line: Rich| match line.width() + player.width().min(4) < width {
        true => line.plain(" ").faint(&player),
        false => line,
    };
    match rows {
        ..=1 => {
            let letter = |ability: &Ability, letter| if ability.is_ready { letter } else { "·" };
            vec![with_player(first.plain(format!(" {} {}", letter(power, "P"), letter(boon, "B"))))]
        }
        2 => vec![with_player(first), about(&[both, conditions])],
        3 => vec![first, about(&[conditions, player, kind]), about(&[both])],
        _ => {
            let explained = |it: &Ability| {
                let line = Rich::new().plain("  ").then(ability(it)).plain(" ");
                let whole = wrap(&line.clone().faint(&it.about), width.saturating_sub(1), 4);
                match whole.len() {
                    length if it.is_ready && length <= usize::from(rows / 3) => whole,
                    _ => vec![line.faint(if it.is_ready { "ready" } else { "spent" })],
                }
            };
            let record = [
                counted(figures.dice_laid, "die", "dice"),
                counted(figures.triumphs, "triumph", "triumphs"),
                counted(figures.setbacks, "Setback", "Setbacks"),
            ];
            let record = about(&[Rich::new().faint(record.join("  "))]);
            let record = if record.width() <= width { vec![record] } else { Vec::new() };
            [vec![first, about(&[conditions, player, kind])], explained(power), explained(boon), record]
                .concat()
        }
    }
}

fn structure(engine: &Locomotive, EngineFigures { structure, .. }: &EngineFigures) -> Rich {
    match is_wrecked(engine) {
        true => Rich::new().bad("wreck").pad_to(structure.most.unsigned_abs() as usize),
        false => Rich::new().pips(structure.tone(), structure.now, structure.most),
    }
}

fn pool(figures: &EngineFigures) -> Rich {
    Rich::new()
        .toned(if figures.earned > 0 { Tone::Good } else { Tone::Strong }, format!("{}d6", figures.pool))
}

fn ability(ability: &Ability) -> Rich {
    match ability.is_ready {
        true => Rich::new().accent("◆ ").plain(&ability.name),
        false => Rich::new().faint("◇ ").faint(&ability.name),
    }
}
