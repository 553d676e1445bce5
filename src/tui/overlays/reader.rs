//! Pages of text: help, the rules, and the answers to questions.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::scroll::Scroll;
use super::{Context, Overlay, Reply, Spaces};
use crate::engine::Rich;
use crate::tui::input::Key;
use crate::tui::paint::{Canvas, wrap};

pub struct KeyGroup {
    pub title: String,
    /// Each with what it does.
    pub keys: Vec<(String, Rich)>,
}

enum Page {
    /// A line that begins with `# ` is a heading.
    Text(String),
    Keys(Vec<KeyGroup>),
}

pub struct Reader {
    /// With their titles.
    pages: Vec<(String, Page)>,
    page: usize,
    scroll: Scroll,
}

impl Reader {
    pub fn new(title: &str, text: String) -> Self {
        Self::with_pages(vec![(title.to_owned(), text)])
    }

    pub fn with_pages(pages: Vec<(String, String)>) -> Self {
        let pages = pages.into_iter().map(|(title, text)| (title, Page::Text(text))).collect();
        Self { pages, page: 0, scroll: Scroll::default() }
    }

    pub fn after_keys(mut self, groups: Vec<KeyGroup>) -> Self {
        self.pages.insert(0, ("Keys".to_owned(), Page::Keys(groups)));
        self
    }
}

fn text_lines(text: &str, width: usize) -> Vec<Rich> {
    let line = |line: &str| match line.strip_prefix("# ") {
        Some(heading) => vec![Rich::new().accent(heading)],
        None => wrap(&Rich::new().plain(line), width, if line.starts_with(' ') { 6 } else { 0 }),
    };
    text.lines().flat_map(line).collect()
}

/// In as many columns as fit. Each group goes under the column that is shortest.
fn key_lines(groups: &[KeyGroup], width: usize) -> Vec<Rich> {
    const COLUMN: usize = 56;
    let mut columns = vec![Vec::new(); (width / COLUMN).max(1)];
    let width = width / columns.len();
    for KeyGroup { title, keys } in groups {
        let indent = keys.iter().map(|(key, _)| key.width()).max().unwrap_or(0) + 2;
        let line = |(key, does): &(String, Rich)| Rich::new().accent(key).pad_to(indent).then(does.clone());
        if let Some(column) = columns.iter_mut().min_by_key(|column| column.len()) {
            column.extend((!column.is_empty()).then(Rich::new));
            column.push(Rich::new().strong(title));
            column.extend(keys.iter().flat_map(|key| wrap(&line(key), width - 2, indent)));
        }
    }
    let row = |row: usize| {
        columns.iter().enumerate().fold(Rich::new(), |line, (at, column)| {
            line.pad_to(at * width).then(column.get(row).cloned().unwrap_or_default())
        })
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(row).collect()
}

impl Overlay for Reader {
    fn press(&mut self, key: &Key, _: &Context<'_>) -> Reply {
        match key.or_vim() {
            Key::Esc | Key::Enter | Key::Char('q' | '?') => return Reply::Close,
            Key::Tab | Key::BackTab | Key::Left | Key::Right => {
                (self.page, self.scroll) = ((self.page + 1) % self.pages.len().max(1), Scroll::default())
            }
            _ => self.scroll.press(key),
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, _: &Context<'_>) {
        let Some((title, page)) = self.pages.get(self.page) else { return };
        let width = spaces.body.width.min(if matches!(page, Page::Keys(_)) { 190 } else { 100 });
        let lines = match page {
            Page::Text(text) => text_lines(text, usize::from(width) - 4),
            Page::Keys(groups) => key_lines(groups, usize::from(width) - 4),
        };
        let others = self.pages.iter().map(|(other, _)| other).filter(|other| *other != title).join(", ");
        let others = if others.is_empty() { Rich::new() } else { Rich::new().accent("Tab ").plain(others) };
        self.scroll.draw(canvas, spaces.body, width, title, others, &lines);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let pages = (self.pages.len() > 1).then_some(("Tab", "other page"));
        [("↑↓", "scroll")].into_iter().chain(pages).chain([("Esc", "close")]).collect()
    }
}
