//! Typing or pasting a table's rows, with their chances and faults in view.

use std::cell::OnceCell;

use itertools::Itertools;
use ratatui::layout::Margin;
use strum::VariantArray;

use super::page_editor::{labelled, switch};
use super::text_box::TextBox;
use crate::engine::journal::on_one_line;
use crate::engine::notebook::render::{self, Rendered};
use crate::engine::tables::Table;
use crate::engine::verbs::tables::WriteTable;
use crate::engine::{Done, Name, Rich, Sought, Tone, Value};
use crate::tui::input::{Key, TextLine};
use crate::tui::overlays::{Context, Overlay, Reply, Spaces};
use crate::tui::paint::{Canvas, cut_left, paragraph};

const MARKUP: &str = " 1-5 fog · [[2d6]] rolls · [[Title]] draws · {a|b} picks one · Roll twice";
const EMPTY: &str = "Type a row to a line, with or without a range in front.\n\nOr paste them: from a book, a spreadsheet or a Markdown table.";

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Part {
    Title,
    Dice,
    Columns,
    About,
    Secret,
    Once,
    Rows,
}

pub struct TableEditor {
    before: Table,
    is_new: bool,
    /// The title, the dice, the columns and what it is about.
    lines: [TextLine; 4],
    secret: bool,
    once: bool,
    rows: TextBox,
    part: Part,
    /// With its width, until the next key.
    preview: OnceCell<(u16, Done<(String, Rendered)>)>,
}

impl TableEditor {
    pub fn new(title: Option<&Name>, table: &Table) -> Self {
        let dice = table.dice.iter().join("");
        Self {
            before: table.clone(),
            is_new: title.is_none(),
            lines: [title.iter().join(""), dice, table.columns.iter().join(" | "), table.about.to_string()]
                .map(TextLine::new),
            secret: table.secret,
            once: table.once,
            rows: TextBox::new(&table.lines().join("\n")),
            part: if title.is_none() { Part::Title } else { Part::Rows },
            preview: OnceCell::new(),
        }
    }

    /// Rows that are pasted into an empty table are tidied at once, and their heading fills in the rest.
    pub fn paste(&mut self, text: &str) {
        let is_first = self.rows.text().trim().is_empty();
        self.rows.press(&Key::Paste(text.to_owned()));
        if let Some((table, _)) =
            self.command(&Name::ours("")).applied_to(Table::default()).ok().filter(|_| is_first)
        {
            self.lines[Part::Dice as usize] = TextLine::new(table.dice.iter().join(""));
            self.lines[Part::Columns as usize] = TextLine::new(table.columns.iter().join(" | "));
            self.rows = TextBox::new(&table.lines().join("\n"));
        }
    }

    fn command(&self, title: &Name) -> WriteTable {
        let [_, dice, columns, about] = self.lines.each_ref().map(TextLine::text);
        WriteTable {
            title: title.clone(),
            dice: Some(Sought::new(dice)),
            columns: Some(Sought::new(columns)),
            about: Some(about.into()),
            secret: Some(self.secret),
            once: Some(self.once),
            // The leading line break keeps a first word such as `dice=` from reading as an option in the log.
            rows: Some(Sought::new(format!(r"\n{}", on_one_line(&self.rows.text())))),
        }
    }

    /// Leaving keeps what was written; `undo` is the way to throw it away.
    fn finish(&mut self, context: &Context<'_>) -> Reply {
        let typed = self.lines[0].text().trim();
        let complaint = match (Name::read(typed), context.campaign.common().prepared.tables.title(typed)) {
            _ if typed.is_empty() && self.rows.text().trim().is_empty() => return Reply::Close,
            _ if typed.is_empty() => {
                let tables = &context.campaign.common().prepared.tables;
                let free =
                    (1..).map(|number| format!("Table {number}")).find(|title| tables.title(title).is_none());
                self.lines[0] = TextLine::new(free.unwrap_or_default());
                return self.finish(context);
            }
            (_, Some(other)) if self.is_new => {
                format!("There is a table called {other} already. Give this one another title.")
            }
            (Err(fault), _) => format!("The title {fault}."),
            (Ok(title), _) => {
                let command = self.command(&title);
                let is_unchanged = !self.is_new
                    && command.applied_to(self.before.clone()).is_ok_and(|(table, _)| table == self.before);
                return if is_unchanged { Reply::Close } else { Reply::run(&command) };
            }
        };
        self.part = Part::Title;
        Reply::Say(complaint)
    }

    fn step(&mut self, key: &Key) {
        let parts = &Part::VARIANTS[usize::from(!self.is_new)..];
        let at = parts.iter().position(|part| *part == self.part).unwrap_or(0);
        self.part = key.moved(at, parts.len()).map_or(self.part, |at| parts[at]);
    }

    fn previewed(&self, width: u16, context: &Context<'_>) -> Done<(String, Rendered)> {
        let title = Name::ours(self.lines[0].text());
        let (table, _) = self.command(&title).applied_to(self.before.clone())?;
        Ok((table.label(), render::table(&title, &table, &context.campaign.contents(), width.into())))
    }
}

impl Overlay for TableEditor {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        self.preview.take();
        let contents = context.campaign.contents();
        match (key, self.part) {
            (Key::Esc | Key::Control('s'), _) => return self.finish(context),
            (Key::Tab, Part::Rows) if !self.rows.offers(&contents).is_empty() => {
                self.rows.tab(true, &contents);
            }
            (Key::Enter, Part::Rows) if self.rows.is_in_a_link(&context.campaign.contents()) => {
                self.rows.tab(true, &context.campaign.contents());
            }
            (Key::Tab, _) => self.step(&Key::Down),
            (Key::BackTab, _) => self.step(&Key::Up),
            (Key::Paste(text), _) if text.trim().contains(['\n', '\r']) => self.paste(text),
            (_, Part::Rows) => self.rows.press(key),
            (Key::Enter, _) => self.part = Part::Rows,
            (Key::Up | Key::Down, _) => self.step(key),
            (Key::Left | Key::Right | Key::Char(' '), Part::Secret) => self.secret ^= true,
            (Key::Left | Key::Right | Key::Char(' '), Part::Once) => self.once ^= true,
            (_, part) => {
                if let Some(line) = self.lines.get_mut(part as usize) {
                    line.press(key);
                }
            }
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let mut area = spaces.body;
        let left = cut_left(&mut area, spaces.body.width / 2);
        let inside = &mut canvas.popup(
            left,
            if self.is_new { "A new table" } else { "Changing a table" },
            &Rich::new(),
        );
        let labels = [
            ("title", ""),
            ("dice", "as the rows say"),
            ("columns", "one; or Name | Trade"),
            ("about", "when to roll it"),
        ];
        for ((line, (label, empty)), part) in self.lines.iter().zip(labels).zip(Part::VARIANTS) {
            match labelled(canvas, inside, self.part == *part, label) {
                row if self.part == *part => line.draw(canvas, row, empty),
                row if line.text().is_empty() => canvas.line(row, &Rich::new().faint(empty)),
                row => canvas.line(row, &Rich::new().strong(line.text())),
            }
        }
        for (part, label, is_on, meaning) in [
            (Part::Secret, "secret", self.secret, "for the GM alone"),
            (Part::Once, "once", self.once, "no row comes twice"),
        ] {
            let row = labelled(canvas, inside, self.part == part, label);
            canvas.line(row, &switch(is_on, meaning));
        }
        labelled(canvas, inside, self.part == Part::Rows, "rows");
        self.rows.draw(canvas, inside.inner(Margin::new(2, 0)));

        let room = area.inner(Margin::new(2, 1));
        let (width, preview) = self.preview.get_or_init(|| (room.width, self.previewed(room.width, context)));
        let resized = (*width != room.width).then(|| self.previewed(room.width, context));
        let preview = resized.as_ref().unwrap_or(preview);
        canvas.clear(area);
        canvas.pane(
            area,
            "As it will roll",
            &Rich::new().faint(preview.as_ref().map_or("", |(label, _)| label)),
        );
        match preview {
            Ok(_) if self.rows.text().trim().is_empty() => {
                canvas.lines(room, &paragraph(EMPTY, Tone::Faint, room.width.into()))
            }
            Ok((_, rendered)) => {
                // What is wrong stays in view while the rows scroll.
                let fixed = rendered
                    .lines
                    .iter()
                    .position(Vec::is_empty)
                    .unwrap_or(0)
                    .min(usize::from(room.height / 2));
                let skipped = (rendered.lines.len().saturating_sub(room.height.into()) as f64
                    * self.rows.progress()) as usize;
                room.rows()
                    .zip((0..fixed).chain(fixed + skipped..))
                    .for_each(|(row, line)| canvas.line(row, &rendered.rich(line, None)));
            }
            Err(why) => canvas.lines(room, &paragraph(&why.to_string(), Tone::Bad, room.width.into())),
        }
        let offers = self.rows.advice(&context.campaign.contents()).filter(|_| self.part == Part::Rows);
        canvas.line(spaces.line, &offers.unwrap_or_else(|| Rich::new().faint(MARKUP)));
    }

    fn holds_writing(&self) -> bool {
        true
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let own = match self.part {
            Part::Rows => ("⏎", "new row"),
            Part::Secret | Part::Once => ("Space", "switch"),
            _ => ("⏎", "on to the rows"),
        };
        vec![("Esc", "keep it and go back"), own, ("Tab", "next part")]
    }
}
