//! The one search, over everything that the GM may want in a hurry.

use itertools::Itertools;
use ratatui::layout::Margin;

use super::{Context, Overlay, Reader, Reply, Spaces, Submission, entries, notebook};
use crate::campaign::search::{self, Found};
use crate::engine::notebook::search::Index;
use crate::engine::text::counted;
use crate::engine::verbs::book::LookUp;
use crate::engine::{Draft, Rich, Stop, Tone};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::{Canvas, centred, cut_left, cut_top, fit, overflow, pointer, window};
use crate::tui::search::spellings;

pub fn search(words: &str, context: &Context<'_>) -> Reply {
    let mut search = Search {
        index: search::index(context.campaign),
        line: TextLine::new(words),
        found: Vec::new(),
        at: 0,
    };
    search.look();
    Reply::Open(Box::new(search))
}

struct Search {
    index: Index<Found>,
    line: TextLine,
    found: Vec<usize>,
    at: usize,
}

impl Search {
    fn look(&mut self) {
        let typed = self.line.text().trim();
        let found =
            spellings(typed).filter(|words| !words.is_empty()).flat_map(|words| self.index.find(&words));
        (self.found, self.at) = (found.unique().collect(), 0);
    }
}

impl Overlay for Search {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        match (key, self.found.get(self.at).and_then(|at| self.index.get(*at))) {
            (Key::Esc, _) => return Reply::Close,
            (Key::Enter, Some(item)) => {
                return match &item.thing {
                    Found::Thing(target) => {
                        Reply::CloseAll.and(notebook::open(target, self.line.text(), context))
                    }
                    Found::Rule => Reply::Open(Box::new(Reader::new(&item.title, item.text.to_string()))),
                    Found::Book => Reply::Finish(Submission::new(Draft::of(&LookUp {
                        words: Some(item.title.as_str().into()),
                    }))),
                    Found::Entry(number) => Reply::CloseAll.and(entries::at(*number, context)),
                    Found::Command(name) => match context.campaign.usage(&Draft::blank(name)) {
                        Some(usage) => match context.campaign.is_open(usage) {
                            Ok(()) | Err(Stop::Rule(_)) => Reply::CloseAll.and(Reply::Begin(usage)),
                            Err(why) => Reply::Say(why.to_string()),
                        },
                        None => Reply::Stay,
                    },
                };
            }
            _ if self.line.press(key) => self.look(),
            _ => self.at = key.moved(self.at, self.found.len()).unwrap_or(self.at),
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, _: &Context<'_>) {
        let (area, typed) = (centred(spaces.body, 130, 40), self.line.text());
        let shown = window(self.found.len(), self.at, usize::from(area.height.saturating_sub(4)));
        let count = Rich::new().faint(if typed.trim().is_empty() {
            String::new()
        } else {
            counted(self.found.len(), "match", "matches")
        });
        let mut inside =
            canvas.popup(area, "Search", &Rich::joined([count, overflow(&shown, self.found.len())], " · "));
        let mut row = cut_top(&mut inside, 1);
        cut_left(&mut row, 2);
        self.line.draw(
            canvas,
            row,
            "any words of a page, a table, a character, a command, the rules or the log",
        );
        canvas.line(
            cut_top(&mut inside, 1).inner(Margin::new(1, 0)),
            &Rich::new().faint("─".repeat(usize::from(area.width.saturating_sub(4)))),
        );
        let items =
            shown.clone().filter_map(|at| Some((at, self.index.get(*self.found.get(at)?)?))).collect_vec();
        let widest =
            items.iter().map(|(_, item)| Rich::new().plain(item.heading()).width()).max().unwrap_or(0);
        let column = 12 + widest.min(usize::from(inside.width) / 3);
        let lines = items.into_iter().map(|(at, item)| {
            let kind = pointer(at == self.at).toned(Tone::Story, item.thing.kind()).pad_to(12);
            let title = fit(
                &kind.toned(if at == self.at { Tone::Chosen } else { Tone::Strong }, item.heading()),
                column,
            );
            title.pad_to(column + 2).then(item.gist(typed))
        });
        canvas.targets.add_lines(inside, shown, self.at);
        canvas.lines(inside, &lines.collect_vec());
        if self.found.is_empty() && !typed.trim().is_empty() {
            canvas.line(inside, &Rich::new().warn("  Nothing holds all of those words."));
        }
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![("⏎", "open"), ("↑↓", "choose"), ("type", "to search"), ("Esc", "close")]
    }
}
