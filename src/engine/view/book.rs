//! A rulebook to look things up in and to build from, as plain data: tabs of lists of articles.

use std::sync::OnceLock;

use itertools::Itertools;

use crate::engine::command::{Draft, Named};
use crate::engine::text::fold;
use crate::engine::{Name, Ordered, Rich, Tone};

/// What a game with a rulebook provides.
pub trait Book {
    fn page(&self, place: &Place) -> Page;

    /// It is asked of the game as some commands would leave it.
    fn summary(&self, place: &Place) -> Summary;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Compendium,
    Builder,
    Encounter,
}

/// Where the user is in the book. The screen keeps it, and only the game reads its plan.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub section: Section,
    pub tab: usize,
    /// Whom a pick is for. By name, since they may be about to be made.
    pub who: Option<Name>,
    /// Commands that are being put together, and have not been run.
    pub plan: Vec<Draft>,
    /// The answer so far, on a page that asks.
    pub typed: String,
}

impl Place {
    pub fn new(section: Section, who: Option<Name>) -> Self {
        Self { section, tab: 0, who, plan: Vec::new(), typed: String::new() }
    }

    #[must_use]
    pub fn at(&self, tab: usize) -> Self {
        Self { tab, typed: String::new(), ..self.clone() }
    }

    #[must_use]
    pub fn planning(&self, plan: Vec<Draft>) -> Self {
        Self { plan, ..self.clone() }
    }
}

/// One tab's contents.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub tabs: Vec<Tab>,
    /// What to do here, in one line.
    pub hint: String,
    /// What is typed is an answer and no search. This stands in its place until then.
    pub asks: Option<String>,
    pub lists: Vec<List>,
    /// The line of the first list that is highlighted at first.
    pub first: usize,
    /// Those that work on any line.
    pub deeds: Vec<Deed>,
    /// The summary takes these as done.
    pub supposed: Vec<Draft>,
    /// The summary shows the highlighted line as picked, since nothing here is final.
    pub tries_each_line: bool,
    /// A forecast of what is supposed stands beside the summary.
    pub has_forecast: bool,
    /// Where Esc leads, if not out of the book.
    pub back: Option<Place>,
    /// Leaving would lose a plan that took some work.
    pub is_unfinished: bool,
}

#[derive(Clone, Debug)]
pub struct Tab {
    pub title: &'static str,
    /// How much is waiting to be picked there.
    pub due: i32,
}

impl Tab {
    pub fn plain(title: &'static str) -> Self {
        Self { title, due: 0 }
    }
}

#[derive(Clone, Debug, Default)]
pub struct List {
    pub title: String,
    /// A figure beside the title, such as the points in a tree.
    pub note: String,
    pub lines: Vec<Line>,
}

impl List {
    pub fn new(title: impl ToString, lines: impl IntoIterator<Item = Line>) -> Self {
        Self { title: title.to_string(), note: String::new(), lines: lines.into_iter().collect() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Access {
    #[default]
    Plain,
    Open,
    /// Only the price stands in the way.
    Dear,
    Locked,
    Held,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub name: String,
    /// It stands above the first of the neighbours that share it.
    pub heading: String,
    pub access: Access,
    pub note: String,
    /// What it is and where it stands, ahead of what it would change.
    pub lead: Vec<Rich>,
    pub article: Vec<Rich>,
    pub deeds: Vec<Deed>,
    /// What would be supposed with this picked, to show the difference.
    pub preview: Vec<Draft>,
    /// It stands before that difference, where Enter is not what makes it.
    pub caption: &'static str,
    /// Its words up to the first line of the lead, and all of them. The first search fills them in.
    pub words: [OnceLock<String>; 2],
}

/// What a key does. Keys are named as the footer shows them.
#[derive(Clone, Debug)]
pub struct Deed {
    pub key: &'static str,
    pub brief: &'static str,
    pub does: Does,
}

#[derive(Clone, Debug)]
pub enum Does {
    Go(Place),
    /// Runs these, and then goes to a place. With none, the book closes.
    Run(Vec<Draft>, Option<Place>),
    Form(Draft),
    Refuse(String),
}

impl Does {
    pub fn run(command: &impl Named, then: Option<&Place>) -> Self {
        Self::Run(vec![Draft::of(command)], then.cloned())
    }

    pub fn on(self, key: &'static str, brief: &'static str) -> Deed {
        Deed { key, brief, does: self }
    }

    pub fn on_enter(self, brief: &'static str) -> Deed {
        self.on(Deed::ENTER, brief)
    }
}

impl Deed {
    pub const ENTER: &str = "⏎";
}

impl Line {
    /// The commands that Enter runs.
    pub fn commands(&self) -> &[Draft] {
        match self.deeds.iter().find(|deed| deed.key == Deed::ENTER).map(|deed| &deed.does) {
            Some(Does::Run(drafts, _)) => drafts,
            _ => &[],
        }
    }

    /// Lower is nearer. Hyphens count as spaces.
    fn nearness(&self, wanted: &str, starts: &[String]) -> Option<u8> {
        let name = plain(&self.name);
        let begins_words = |words: &str| starts.iter().all(|start| words.contains(start.as_str()));
        let words_to = |lines: usize| {
            let text = self.lead.iter().chain(&self.article).take(lines).join(" ");
            spaced(&format!("{name} {}", fold(&text)))
        };
        let [kind, whole] = &self.words;
        match () {
            () if name == wanted => Some(0),
            () if name.starts_with(wanted) => Some(1),
            () if begins_words(&spaced(&name)) => Some(2),
            () if name.contains(wanted) => Some(3),
            () if begins_words(kind.get_or_init(|| words_to(self.lead.len().min(1)))) => Some(4),
            () => begins_words(whole.get_or_init(|| words_to(usize::MAX))).then_some(5),
        }
    }

    pub fn is_called(&self, typed: &str) -> bool {
        plain(&self.name) == plain(typed)
    }

    pub fn begins_with(&self, typed: &str) -> bool {
        plain(&self.name).starts_with(&plain(typed))
    }
}

/// With a space before every word.
fn spaced(text: &str) -> String {
    let mut words = String::from(" ");
    for letter in text.chars() {
        words.push(if letter.is_alphanumeric() { letter } else { ' ' });
    }
    words
}

fn plain(text: &str) -> String {
    fold(text).replace('-', " ").split_whitespace().join(" ")
}

impl Page {
    /// Each line once, with its list and its place in that. A line that is in a selection and in a
    /// later list belongs to the later.
    pub fn lines(&self) -> Vec<((usize, usize), &Line)> {
        let all = self.lists.iter().enumerate().flat_map(|(list, List { lines, .. })| {
            lines.iter().enumerate().map(move |(at, line)| ((list, at), line))
        });
        let mut lines = all.rev().unique_by(|(_, line)| (&line.name, &line.note)).collect_vec();
        lines.reverse();
        lines
    }

    /// Names come before kinds, and kinds before descriptions.
    pub fn found(&self, typed: &str) -> Vec<((usize, usize), &Line)> {
        let wanted = plain(typed);
        let starts = wanted.split(' ').map(|part| format!(" {part}")).collect_vec();
        let near =
            self.lines().into_iter().filter_map(|found| Some((found.1.nearness(&wanted, &starts)?, found)));
        near.ordered_by(|(nearness, _)| *nearness).map(|(_, found)| found).collect()
    }
}

/// The sheet or the encounter that is being built.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub title: String,
    /// Three at most.
    pub lines: Vec<Rich>,
    /// Every figure that a pick may change, by its label.
    pub figures: Vec<(String, String)>,
    /// The names of all that is held.
    pub held: Vec<String>,
}

impl Summary {
    /// Its lines, with whatever differs from an earlier summary's picked out.
    pub fn lines_beside(&self, before: &Self) -> Vec<Rich> {
        let line = |(new, old): (&Rich, &Rich)| {
            let mut old = old.spans();
            new.spans().fold(Rich::new(), |line, span @ (tone, text)| {
                line.toned(if old.next() == Some(span) { tone } else { Tone::Accent }, text)
            })
        };
        self.lines.iter().zip(&before.lines).map(line).collect()
    }

    /// "HP 12 → 14" and the like, then what is gained and what is lost, besides the `pick` itself.
    pub fn changes(&self, after: &Self, pick: &str) -> Vec<Rich> {
        let changed = after.figures.iter().filter_map(|(label, new)| {
            let old = self.figures.iter().find(|(other, _)| other == label).map(|(_, old)| old);
            let from = old.map(|old| format!("{old} → ")).unwrap_or_default();
            (old != Some(new)).then(|| Rich::new().plain(format!("{label} ")).faint(from).accent(new))
        });
        let only_in = |one: &Self, other: &Self, label: Rich| {
            let names = one.held.iter().filter(|name| *name != pick && !other.held.contains(name)).join(", ");
            (!names.is_empty()).then(|| label.plain(names))
        };
        let gained = only_in(after, self, Rich::new().good("Gains "));
        changed.chain(gained).chain(only_in(self, after, Rich::new().bad("Loses "))).collect()
    }
}
