//! The journal: search it, read it and write in it.

use itertools::Itertools;
use ratatui::layout::Margin;
use ratatui::style::Style;
use ratatui::widgets::Widget;
use ratatui_textarea::{CursorMove, TextArea, WrapMode};
use strum::VariantArray;
use tui_input::InputRequest;

use super::list_detail::Listing;
use super::{Context, Overlay, Reply, Spaces};
use crate::engine::journal::{Page, PageKind, on_one_line};
use crate::engine::text::printable;
use crate::engine::verbs::campaign::Undo;
use crate::engine::verbs::{ErasePage, WritePage};
use crate::engine::{Name, Rich, Sought, Tone, Value};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::{Canvas, cut_left, cut_top, pointer};

pub fn journal(_: &Context<'_>) -> Reply {
    Reply::Open(Box::new(JournalReader::default()))
}

#[derive(Default)]
struct JournalReader {
    words: TextLine,
    searching: bool,
    at: usize,
    top: usize,
}

impl JournalReader {
    fn found<'c>(&self, context: &Context<'c>) -> Vec<(&'c Name, &'c Page)> {
        let found = context.campaign.common().journal.search(self.words.text());
        found.sorted_by_key(|(_, page)| (page.closed, page.kind)).collect()
    }
}

fn unchanged(title: &Name) -> WritePage {
    WritePage { title: title.clone(), kind: None, secret: None, closed: None, text: None }
}

impl Overlay for JournalReader {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let found = self.found(context);
        self.at = self.at.min(found.len().saturating_sub(1));
        match (if self.searching { key } else { key.or_vim() }, found.get(self.at)) {
            (Key::PageUp, _) => self.top = self.top.saturating_sub(10),
            (Key::PageDown, _) => self.top += 10,
            (key @ (Key::Up | Key::Down | Key::Wheel { .. }), _) => {
                (self.at, self.top) = (key.moved(self.at, found.len()).unwrap_or(0), 0)
            }
            (Key::Enter, _) if self.searching => self.searching = false,
            (Key::Esc, _) if self.searching => *self = Self::default(),
            (key, _) if self.searching => drop(self.words.press(key)),
            (Key::Esc | Key::Char('q' | 'J'), _) => return Reply::Close,
            (Key::Char('/'), _) => self.searching = true,
            (Key::Char('n'), _) | (Key::Enter, None) => {
                return Reply::Open(Box::new(Editor::new(None, &Page::default())));
            }
            (Key::Enter | Key::Char('e'), Some((title, page))) => {
                return Reply::Open(Box::new(Editor::new(Some(title), page)));
            }
            (Key::Char('s'), Some((title, page))) => {
                return Reply::run(&WritePage { secret: Some(!page.secret), ..unchanged(title) });
            }
            (Key::Char('c'), Some((title, page))) if page.kind == PageKind::Thread => {
                return Reply::run(&WritePage { closed: Some(!page.closed), ..unchanged(title) });
            }
            (Key::Char('-'), Some((title, _))) => {
                return Reply::run(&ErasePage { title: Sought::new(title) });
            }
            (Key::Char('u'), _) => return Reply::run(&Undo {}),
            _ => {}
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let found = self.found(context);
        let at = self.at.min(found.len().saturating_sub(1));
        let items = found.iter().map(|(title, page)| (*title, page.label())).collect();
        let empty = match self.words.text() {
            "" => "Notes, people, places and open threads go here. Press n to write the first.",
            _ => "No page holds all of those words.",
        };
        let text = found.get(at).map_or("", |(_, page)| page.text.as_str());
        let text = text.lines().map(|line| Rich::new().plain(line)).collect();
        Listing { title: "Journal", items, at, empty }.draw(canvas, spaces.body, text, self.top);
        let mut row = spaces.line;
        if self.searching || !self.words.text().is_empty() {
            canvas.line(cut_left(&mut row, 9), &Rich::new().accent(" Search"));
            self.words.draw(canvas, row, "any words of a page");
        }
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        match self.searching {
            true => vec![("⏎", "keep these"), ("↑↓", "choose"), ("Esc", "show all")],
            false => vec![
                ("n", "new"),
                ("⏎", "edit"),
                ("/", "search"),
                ("s", "secret"),
                ("c", "close thread"),
                ("-", "erase"),
                ("Esc", "back"),
            ],
        }
    }

    fn outlasts_a_command(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum EditorPart {
    Title,
    Kind,
    Secret,
    Text,
}

struct Editor {
    title: TextLine,
    is_new: bool,
    page: Page,
    text: TextArea<'static>,
    part: EditorPart,
}

impl Editor {
    fn new(title: Option<&Name>, page: &Page) -> Self {
        let mut text = TextArea::from(page.text.as_str().lines().map(|line| printable(line).into_owned()));
        text.set_wrap_mode(WrapMode::WordOrGlyph);
        text.set_cursor_line_style(Style::new());
        text.move_cursor(CursorMove::Bottom);
        text.move_cursor(CursorMove::End);
        let (part, typed) = title.map_or((EditorPart::Title, ""), |title| (EditorPart::Text, title.as_str()));
        Self { title: TextLine::new(typed), is_new: title.is_none(), page: page.clone(), text, part }
    }

    /// Leaving keeps what was written; `undo` is the way to throw it away.
    fn finish(&mut self, context: &Context<'_>) -> Reply {
        let (title, text) = (self.title.text().trim(), self.text.lines().join("\n"));
        let same = context.campaign.common().journal.pages.iter().find(|(other, _)| other.is(title));
        let page = Page { text: text.as_str().into(), ..self.page.clone() };
        let complaint = match same {
            Some((other, _)) if self.is_new => {
                format!("There is a page called {other} already. Give this one another title.")
            }
            Some((_, old)) if *old == page => return Reply::Close,
            _ if title.is_empty() && page.text.is_empty() => return Reply::Close,
            _ if title.is_empty() => {
                let opening = text.split_whitespace().take(5).join(" ");
                self.title = TextLine::new(Name::ours(opening));
                return self.finish(context);
            }
            _ => match Name::read(title) {
                Ok(title) => {
                    // The leading line break keeps a first word such as `kind=` from reading as an option in the log.
                    let text = Some(Sought::new(format!(r"\n{}", on_one_line(&text))));
                    let (kind, secret) = (Some(page.kind), Some(page.secret));
                    return Reply::run(&WritePage { kind, secret, text, ..unchanged(&title) });
                }
                Err(fault) => format!("The title {fault}."),
            },
        };
        self.part = EditorPart::Title;
        Reply::Say(complaint)
    }

    fn step(&mut self, key: &Key) {
        let parts = &EditorPart::VARIANTS[usize::from(!self.is_new)..];
        let at = parts.iter().position(|part| *part == self.part).unwrap_or(0);
        self.part = key.moved(at, parts.len()).map_or(self.part, |at| parts[at]);
    }

    fn edit(&mut self, key: &Key) {
        match key {
            Key::Enter => self.text.insert_newline(),
            Key::Char(letter) => drop(self.text.insert_str(printable(&letter.to_string()))),
            Key::Paste(text) => drop(
                self.text
                    .insert_str(text.replace("\r\n", "\n").split(['\r', '\n']).map(printable).join("\n")),
            ),
            Key::Edit(InputRequest::DeletePrevChar) => drop(self.text.delete_char()),
            Key::Edit(InputRequest::DeleteNextChar) => drop(self.text.delete_next_char()),
            Key::Edit(InputRequest::DeletePrevWord) => drop(self.text.delete_word()),
            Key::Edit(InputRequest::DeleteNextWord) => drop(self.text.delete_next_word()),
            Key::Edit(InputRequest::GoToPrevWord) => self.text.move_cursor(CursorMove::WordBack),
            Key::Edit(InputRequest::GoToNextWord) => self.text.move_cursor(CursorMove::WordForward),
            Key::Edit(InputRequest::GoToStart) => self.text.move_cursor(CursorMove::Head),
            Key::Edit(InputRequest::GoToEnd) => self.text.move_cursor(CursorMove::End),
            Key::Up => self.text.move_cursor(CursorMove::Up),
            Key::Down => self.text.move_cursor(CursorMove::Down),
            Key::Left => self.text.move_cursor(CursorMove::Back),
            Key::Right => self.text.move_cursor(CursorMove::Forward),
            _ => {}
        }
    }
}

impl Overlay for Editor {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        match (key, self.part) {
            (Key::Esc, _) => return self.finish(context),
            (Key::Tab, _) => self.step(&Key::Down),
            (Key::BackTab, _) => self.step(&Key::Up),
            (_, EditorPart::Text) => self.edit(key),
            (Key::Enter, _) => self.part = EditorPart::Text,
            (Key::Up | Key::Down, _) => self.step(key),
            (_, EditorPart::Title) => drop(self.title.press(key)),
            (Key::Left | Key::Right | Key::Char(' '), EditorPart::Secret) => self.page.secret ^= true,
            (Key::Left | Key::Right | Key::Char(' '), EditorPart::Kind) => {
                let way = if *key == Key::Left { Key::Up } else { Key::Down };
                let at = way.moved(self.page.kind as usize, PageKind::VARIANTS.len());
                self.page.kind = at.map_or(self.page.kind, |at| PageKind::VARIANTS[at]);
            }
            _ => {}
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, _: &Context<'_>) {
        let mut inside = canvas.popup(spaces.body, "Journal", &Rich::new());
        let mut labelled = |canvas: &mut Canvas<'_>, part: EditorPart, label: &str| {
            let mut row = cut_top(&mut inside, 1);
            canvas.line(cut_left(&mut row, 10), &pointer(self.part == part).faint(label));
            row
        };
        match labelled(canvas, EditorPart::Title, "title") {
            row if self.part == EditorPart::Title => self.title.draw(canvas, row, ""),
            row => canvas.line(row, &Rich::new().strong(self.title.text())),
        }
        let kind = |kind: &PageKind| {
            Rich::new().toned(if *kind == self.page.kind { Tone::Chosen } else { Tone::Faint }, kind)
        };
        let row = labelled(canvas, EditorPart::Kind, "kind");
        canvas.line(row, &Rich::joined(PageKind::VARIANTS.iter().map(kind), " "));
        let row = labelled(canvas, EditorPart::Secret, "secret");
        canvas.line(row, &Rich::new().plain(if self.page.secret { "[x] for the GM alone" } else { "[ ]" }));
        labelled(canvas, EditorPart::Text, "text");
        (&self.text).render(inside.inner(Margin::new(2, 0)), canvas.buffer);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let own = match self.part {
            EditorPart::Text => ("⏎", "new line"),
            EditorPart::Title => ("⏎", "on to the text"),
            EditorPart::Kind | EditorPart::Secret => ("←→", "change"),
        };
        vec![("Esc", "keep it and go back"), own, ("Tab", "next part")]
    }
}
