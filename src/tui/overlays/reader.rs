//! Pages of text: help, the rules, and the answers to questions.

use super::scroll::Scroll;
use super::{Context, Overlay, Reply, Spaces};
use crate::engine::{Rich, Tone};
use crate::tui::input::Key;
use crate::tui::paint::{Canvas, wrap};

pub struct Reader {
    /// Titles and texts. A line that begins with `# ` is a heading.
    pages: Vec<(String, String)>,
    page: usize,
    scroll: Scroll,
}

impl Reader {
    pub fn new(title: &str, text: String) -> Self {
        Self::with_pages(vec![(title.to_owned(), text)])
    }

    pub fn with_pages(pages: Vec<(String, String)>) -> Self {
        Self { pages, page: 0, scroll: Scroll::default() }
    }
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
        let Some((title, text)) = self.pages.get(self.page) else { return };
        let width = spaces.body.width.min(100);
        let line = |line: &str| match line.strip_prefix("# ") {
            Some(heading) => vec![Rich::new().accent(heading)],
            None => wrap(
                &Rich::new().plain(line),
                usize::from(width) - 4,
                if line.starts_with(' ') { 6 } else { 0 },
            ),
        };
        let lines: Vec<Rich> = text.lines().flat_map(line).collect();
        let others = self.pages.iter().filter(|(other, _)| other != title);
        let others = others.map(|(other, _)| Rich::new().accent("Tab ").toned(Tone::Plain, other));
        self.scroll.draw(canvas, spaces.body, width, title, Rich::joined(others, "  "), &lines);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let pages = (self.pages.len() > 1).then_some(("Tab", "other page"));
        [("↑↓", "scroll")].into_iter().chain(pages).chain([("Esc", "close")]).collect()
    }
}
