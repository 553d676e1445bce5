//! The selected character's sheet, edited in place. Each edit is a `set`.

use std::cell::Cell;

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use super::{Context, Overlay, Reply, Spaces};
use crate::campaign::{Sheet, SheetField};
use crate::engine::verbs::campaign::Undo;
use crate::engine::verbs::values::{Set, Why};
use crate::engine::{Reading, Rich, Sought, Tone};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::{Canvas, cells, centred, cut_bottom, cut_left, cut_top, overflow, window, wrap};

const COLUMNS: usize = 3;

pub fn sheet(context: &Context<'_>) -> Reply {
    match context.selected {
        Some(_) => of_the_selected(),
        None => Reply::Say("There is no character yet.".to_owned()),
    }
}

pub(super) fn of_the_selected() -> Reply {
    Reply::Open(Box::new(SheetEditor::default()))
}

#[derive(Default)]
struct SheetEditor {
    at: usize,
    editing: Option<TextLine>,
    /// How far the lines under the fields are scrolled. Only drawing knows the limit.
    top: Cell<usize>,
}

fn selected(context: &Context<'_>) -> Option<Sheet> {
    context.campaign.sheet(context.selected?).ok()
}

fn set(sheet: &Sheet, field: &SheetField, value: impl ToString) -> Reply {
    Reply::run(&Set {
        name: Some(sheet.who.clone()),
        field: Sought::new(field.name),
        value: Sought::new(value),
    })
}

impl SheetEditor {
    fn change(&mut self, key: &Key, sheet: &Sheet, field: &SheetField) -> Reply {
        let value = field.value.to_string();
        let next_option =
            field.options.iter().skip_while(|option| **option != value).nth(1).or(field.options.first());
        match (key, &field.value) {
            _ if !field.settable && field.explained => return why(sheet, field),
            _ if !field.settable => return Reply::Say(format!("{} follows from play.", field.name)),
            (Key::Char('+' | '='), Reading::Number(number)) => {
                return set(sheet, field, number.saturating_add(1));
            }
            (Key::Char('-'), Reading::Number(number)) => return set(sheet, field, number.saturating_sub(1)),
            (Key::Char(digit @ '0'..='9'), _) => self.editing = Some(TextLine::new(*digit)),
            (Key::Enter, _) if field.options.contains(&value) => {
                return next_option.map_or(Reply::Stay, |option| set(sheet, field, option));
            }
            (Key::Enter, _) => self.editing = Some(TextLine::default()),
            _ => {}
        }
        Reply::Stay
    }

    fn draw_fields(&self, canvas: &mut Canvas<'_>, area: Rect, sheet: &Sheet, rows: std::ops::Range<usize>) {
        let width = area.width / cells(COLUMNS);
        let column = sheet.fields.iter().map(|field| field.name.len() + 1).max().unwrap_or(0).min(16);
        for (mut line, row) in area.rows().zip(rows) {
            for (index, field) in sheet.fields.iter().enumerate().skip(row * COLUMNS).take(COLUMNS) {
                let mut cell = cut_left(&mut line, width);
                cell.width = cell.width.saturating_sub(1);
                let tone = if index == self.at { Tone::Chosen } else { Tone::Faint };
                let name = Rich::new().toned(tone, field.name).plain(" ").pad_to(column);
                canvas.line(cut_left(&mut cell, cells(name.width())), &name);
                match self.editing.as_ref().filter(|_| index == self.at) {
                    Some(editing) => editing.draw(canvas, cell, &field.value.to_string()),
                    None => canvas.line(
                        cell,
                        &Rich::new()
                            .toned(if field.settable { Tone::Strong } else { Tone::Plain }, &field.value),
                    ),
                }
            }
        }
    }
}

fn why(sheet: &Sheet, field: &SheetField) -> Reply {
    Reply::run(&Why { name: sheet.who.clone(), field: Sought::new(field.name) })
}

impl Overlay for SheetEditor {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let Some(sheet) = selected(context) else { return Reply::Close };
        let Some(field) = sheet.fields.get(self.at) else { return Reply::Close };
        let last = sheet.fields.len() - 1;
        if let Some(mut editing) = self.editing.take() {
            match key {
                Key::Enter if !editing.text().trim().is_empty() => {
                    return set(&sheet, field, editing.text().trim());
                }
                Key::Enter | Key::Esc => {}
                _ => {
                    editing.press(key);
                    self.editing = Some(editing);
                }
            }
            return Reply::Stay;
        }
        match key.or_vim() {
            Key::Esc | Key::Char('q' | 'e') => return Reply::Close,
            Key::Enter | Key::Char('0'..='9' | '+' | '=' | '-') => return self.change(key, &sheet, field),
            Key::Char('w') => return why(&sheet, field),
            Key::Char('u') => return Reply::run(&Undo {}),
            Key::Tab | Key::BackTab => {
                let at = context.everyone.iter().position(|id| Some(*id) == context.selected).unwrap_or(0);
                let next =
                    if *key == Key::Tab { Key::Down } else { Key::Up }.moved(at, context.everyone.len());
                return next
                    .and_then(|next| context.everyone.get(next))
                    .map_or(Reply::Stay, |id| Reply::Select(*id));
            }
            Key::Left | Key::Char('h') => self.at = self.at.saturating_sub(1),
            Key::Right | Key::Char('l') => self.at = last.min(self.at + 1),
            Key::Up => self.at = self.at.checked_sub(COLUMNS).unwrap_or(self.at),
            Key::Down => self.at = last.min(self.at + COLUMNS),
            Key::PageUp => self.top.set(self.top.get().saturating_sub(5)),
            Key::PageDown => self.top.set(self.top.get() + 5),
            _ => {}
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let Some(sheet) = selected(context) else { return };
        let width = spaces.body.width.min(110);
        let lines = sheet.lines.iter().flat_map(|line| wrap(line, usize::from(width) - 4, 2)).collect_vec();
        let rows = sheet.fields.len().div_ceil(COLUMNS);
        let area = centred(spaces.body, width, cells(lines.len() + rows + 5));
        let room = usize::from(area.height.saturating_sub(5));
        let fields = window(rows, self.at / COLUMNS, (room / 2).max(room.saturating_sub(lines.len())));
        let room = room - fields.len();
        self.top.set(self.top.get().min(lines.len().saturating_sub(room)));
        let shown = self.top.get()..lines.len().min(self.top.get() + room);

        let mut inside =
            canvas.popup(area, sheet.who.name.as_str(), &overflow(&fields, rows)).inner(Margin::new(1, 0));
        self.draw_fields(canvas, cut_top(&mut inside, cells(fields.len())), &sheet, fields);
        if let Some(field) = sheet.fields.get(self.at) {
            let whole =
                if field.value.to_string().len() > 9 { format!(": {}", field.value) } else { String::new() };
            canvas.line(cut_top(&mut inside, 2), &Rich::new().toned(Tone::Story, field.help).plain(whole));
        }
        if shown.len() < lines.len() {
            canvas.line(
                cut_bottom(&mut inside, 1),
                &Rich::new().faint("PgUp PgDn ").then(overflow(&shown, lines.len())),
            );
        }
        canvas.lines(inside, &lines[shown]);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        match self.editing {
            Some(_) => vec![("⏎", "set it"), ("Esc", "leave it")],
            None => vec![
                ("arrows", "move"),
                ("⏎", "edit"),
                ("+ -", "step"),
                ("w", "why"),
                ("u", "undo"),
                ("Tab", "next one"),
                ("Esc", "close"),
            ],
        }
    }

    fn outlasts_a_command(&self) -> bool {
        true
    }
}
