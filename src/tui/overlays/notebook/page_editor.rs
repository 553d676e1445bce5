//! Writing a page. Where there is room, it is shown as it will look.

use std::cell::RefCell;

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use strum::VariantArray;

use super::text_box::TextBox;
use crate::engine::journal::{Page, PageKind, on_one_line};
use crate::engine::notebook::render::{self, Rendered};
use crate::engine::notebook::secrets;
use crate::engine::verbs::journal::WritePage;
use crate::engine::{Name, Rich, Sought, Tone, Value};
use crate::tui::input::{Key, TextLine};
use crate::tui::overlays::{Context, Overlay, Reply, Spaces};
use crate::tui::paint::{Canvas, cut_left, cut_top, pointer};

/// From this width on, the page stands beside its source.
const WIDE: u16 = 110;
/// A longer page is too slow to set again at every key.
const LONGEST_PREVIEWED: usize = 30_000;
const MARKUP: &str = " [[Title]] links · %%a secret%% · # Heading · - list · **bold** · 2d6 rolls";

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Part {
    Title,
    Kind,
    Secret,
    Text,
}

pub struct PageEditor {
    title: TextLine,
    is_new: bool,
    page: Page,
    text: TextBox,
    part: Part,
    /// With the text and the width that it was set from.
    preview: RefCell<Option<(String, u16, Rendered)>>,
}

impl PageEditor {
    pub fn new(title: Option<&Name>, page: &Page) -> Self {
        let (part, typed) = title.map_or((Part::Title, ""), |title| (Part::Text, title.as_str()));
        let text = TextBox::new(page.text.as_str());
        Self {
            title: TextLine::new(typed),
            is_new: title.is_none(),
            page: page.clone(),
            text,
            part,
            preview: RefCell::default(),
        }
    }

    /// Leaving keeps what was written; `undo` is the way to throw it away.
    fn finish(&mut self, context: &Context<'_>) -> Reply {
        let (title, text) = (self.title.text().trim(), self.text.text());
        let (same, page) =
            (context.campaign.common().journal.pages.titled(title), self.page.with_text(&text));
        let complaint = match same {
            Some((other, _)) if self.is_new => {
                format!("There is a page called {other} already. Give this one another title.")
            }
            Some((_, old)) if *old == page => return Reply::Close,
            None if page.text.is_empty() && (title.is_empty() || !self.is_new) => return Reply::Close,
            _ if title.is_empty() => {
                // The title is shown to the players, so it must not come from a secret.
                let open = secrets::removed(&text);
                let opening = open
                    .trim_start_matches(['#', ' '])
                    .lines()
                    .next()
                    .unwrap_or("Untitled")
                    .split_whitespace()
                    .take(5)
                    .join(" ");
                self.title = TextLine::new(Name::ours(opening));
                return self.finish(context);
            }
            _ => match Name::read(title) {
                Ok(title) => {
                    // The leading line break keeps a first word such as `kind=` from reading as an option in the log.
                    let text = Some(Sought::new(format!(r"\n{}", on_one_line(&text))));
                    return Reply::run(&WritePage {
                        title,
                        kind: Some(page.kind),
                        secret: Some(page.secret),
                        closed: None,
                        text,
                    });
                }
                Err(fault) => format!("The title {fault}."),
            },
        };
        self.part = Part::Title;
        Reply::Say(complaint)
    }

    fn step(&mut self, key: &Key) {
        let parts = &Part::VARIANTS[usize::from(!self.is_new)..];
        let at = parts.iter().position(|part| *part == self.part).unwrap_or(0);
        self.part = key.moved(at, parts.len()).map_or(self.part, |at| parts[at]);
    }

    fn draw_preview(&self, canvas: &mut Canvas<'_>, area: Rect, text: String, context: &Context<'_>) {
        canvas.clear(area);
        let inside = canvas.pane(area, "As it will look", &Rich::new()).inner(Margin::new(1, 0));
        let mut preview = self.preview.borrow_mut();
        preview.take_if(|(source, width, _)| *source != text || *width != inside.width);
        let (.., rendered) = preview.get_or_insert_with(|| {
            let rendered = render::page(&text, Some(&context.campaign.contents()), inside.width.into());
            (text, inside.width, rendered)
        });
        let top = (rendered.lines.len().saturating_sub(inside.height.into()) as f64 * self.text.progress())
            as usize;
        inside.rows().zip(top..).for_each(|(row, line)| canvas.line(row, &rendered.rich(line, None)));
    }
}

/// A row of an editor's head. Gives the room after its label.
pub(super) fn labelled(canvas: &mut Canvas<'_>, inside: &mut Rect, is_here: bool, label: &str) -> Rect {
    let mut row = cut_top(inside, 1);
    canvas.line(cut_left(&mut row, 11), &pointer(is_here).faint(label));
    row
}

pub(super) fn switch(is_on: bool, meaning: &str) -> Rich {
    if is_on { Rich::new().plain(format!("[x] {meaning}")) } else { Rich::new().plain("[ ] ").faint(meaning) }
}

impl Overlay for PageEditor {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        match (key, self.part) {
            (Key::Esc | Key::Control('s'), _) => return self.finish(context),
            (Key::Tab | Key::BackTab, Part::Text)
                if self.text.tab(*key == Key::Tab, &context.campaign.contents()) => {}
            (Key::Enter, Part::Text) if self.text.is_in_a_link(&context.campaign.contents()) => {
                self.text.tab(true, &context.campaign.contents());
            }
            (Key::Tab, _) => self.step(&Key::Down),
            (Key::BackTab, _) => self.step(&Key::Up),
            (_, Part::Text) => self.text.press(key),
            (Key::Enter, _) => self.part = Part::Text,
            (Key::Up | Key::Down, _) => self.step(key),
            (Key::Paste(text), _) if text.trim().contains(['\n', '\r']) => self.text.press(key),
            (_, Part::Title) => drop(self.title.press(key)),
            (Key::Left | Key::Right | Key::Char(' '), Part::Secret) => self.page.secret ^= true,
            (Key::Left | Key::Right | Key::Char(' '), Part::Kind) => {
                let way = if *key == Key::Left { Key::Up } else { Key::Down };
                let at = way.moved(self.page.kind as usize, PageKind::VARIANTS.len());
                self.page.kind = at.map_or(self.page.kind, |at| PageKind::VARIANTS[at]);
            }
            _ => {}
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let (mut area, text) = (spaces.body, self.text.text());
        if area.width >= WIDE && text.len() <= LONGEST_PREVIEWED {
            let left = cut_left(&mut area, spaces.body.width / 2);
            self.draw_preview(canvas, std::mem::replace(&mut area, left), text, context);
        }
        let inside =
            &mut canvas.popup(area, if self.is_new { "A new page" } else { "Writing" }, &Rich::new());
        match labelled(canvas, inside, self.part == Part::Title, "title") {
            row if self.part == Part::Title => self.title.draw(canvas, row, ""),
            row => canvas.line(row, &Rich::new().strong(self.title.text())),
        }
        let kind = |kind: &PageKind| {
            Rich::new().toned(if *kind == self.page.kind { Tone::Chosen } else { Tone::Faint }, kind)
        };
        let row = labelled(canvas, inside, self.part == Part::Kind, "kind");
        canvas.line(row, &Rich::joined(PageKind::VARIANTS.iter().map(kind), " "));
        let row = labelled(canvas, inside, self.part == Part::Secret, "secret");
        canvas.line(row, &switch(self.page.secret, "for the GM alone"));
        labelled(canvas, inside, self.part == Part::Text, "text");
        self.text.draw(canvas, inside.inner(Margin::new(2, 0)));
        let offers = self.text.advice(&context.campaign.contents()).filter(|_| self.part == Part::Text);
        canvas.line(spaces.line, &offers.unwrap_or_else(|| Rich::new().faint(MARKUP)));
    }

    fn holds_writing(&self) -> bool {
        true
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let own = match self.part {
            Part::Text => vec![("Tab", "nest, or next part"), ("^R", "take back"), ("^K ^Y", "cut, paste")],
            Part::Title => vec![("⏎", "on to the text"), ("Tab", "next part")],
            Part::Kind | Part::Secret => vec![("←→", "change"), ("Tab", "next part")],
        };
        [vec![("Esc", "keep it and go back")], own].concat()
    }
}
