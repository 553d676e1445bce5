//! The whole log, block by block: its arithmetic, its filters, and the reversal of an old mistake.

mod changes;
mod view;

use std::cell::Cell;

use itertools::Itertools;
use tui_input::InputRequest;

use super::{Context, Overlay, Reply, Spaces};
use crate::engine::verbs::campaign::{EntryNumber, Reverse};
use crate::engine::{Done, Name, Rich};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::Canvas;
use crate::tui::panes::log::{Filter, Kind, Place, Show, Source, Way};

/// What a reversal would do is shown for this many of the latest entries. Each is played again for it.
const FORESEEN: usize = 12;
const PAGE: usize = 8;

pub fn entries(context: &Context<'_>) -> Reply {
    match context.campaign.standing() {
        0 => Reply::Say("The log is empty.".to_owned()),
        _ => entries_at(Place::LAST, context),
    }
}

pub fn entries_at(place: Place, context: &Context<'_>) -> Reply {
    open(place, context.filter, context)
}

/// An entry that a search has found, which no filter may hide.
pub(super) fn at(entry: usize, context: &Context<'_>) -> Reply {
    Reply::Filter(Filter::default()).and(open(Place { entry, block: 0 }, &Filter::default(), context))
}

fn open(place: Place, filter: &Filter, context: &Context<'_>) -> Reply {
    let character = match filter.show() {
        Show::Character(name) => Some(name.clone()),
        _ => context.selected.and_then(|id| context.campaign.name(id)),
    };
    let mut browser = EntryBrowser { at: None, character, typing: None, reading: None, reversal: None };
    browser.go_near(place, filter, context);
    Reply::Open(Box::new(browser))
}

struct EntryBrowser {
    /// Nothing, if the filter leaves nothing.
    at: Option<Place>,
    /// Whom the filter for one character is for.
    character: Option<Name>,
    typing: Option<TextLine>,
    /// While the chosen block has the whole screen, how far it is scrolled. Only drawing knows the limit.
    reading: Option<Cell<usize>>,
    /// What `r` would change, if that has been worked out.
    reversal: Option<Done<Vec<Rich>>>,
}

impl EntryBrowser {
    fn tabs(&self) -> Vec<Show> {
        let character = self.character.clone().map(Show::Character);
        let first = [Show::Play, Show::Story, Show::Rolls].into_iter();
        first.chain(character).chain([Show::Overrides, Show::Secrets, Show::Everything]).collect()
    }

    fn go(&mut self, to: Option<Place>, context: &Context<'_>) {
        let entry = |place: Option<Place>| place.map(|place| place.entry);
        if entry(to) != entry(self.at) {
            let recent = entry(to).filter(|entry| entry + FORESEEN > context.campaign.standing());
            self.reversal = recent.map(|entry| {
                Ok(changes::lines(&context.campaign.foresee_reversal(entry)?, context.campaign))
            });
        }
        self.at = to;
    }

    fn go_near(&mut self, place: Place, filter: &Filter, context: &Context<'_>) {
        let nearest = |way| Source::Gm(context.campaign).from(place, way, filter).next();
        self.go(nearest(Way::Older).or_else(|| nearest(Way::Newer)).map(|(place, _)| place), context);
    }

    fn step(&mut self, way: Way, steps: usize, context: &Context<'_>) {
        let Some(at) = self.at else { return };
        let passed = Source::Gm(context.campaign).from(at, way, context.filter).take(steps + 1);
        self.go(passed.last().map(|(place, _)| place), context);
    }

    /// To the next heading, or to the first thing under it that the filter leaves.
    fn jump(&mut self, way: Way, kinds: &[Kind], context: &Context<'_>) {
        let (source, all) = (Source::Gm(context.campaign), Filter::default());
        let Some(at) = self.at else { return };
        let headings =
            source.from(at, way, &all).filter(|(place, block)| *place != at && kinds.contains(&block.kind));
        let mut under =
            headings.filter_map(|(place, _)| Some(source.from(place, Way::Newer, context.filter).next()?.0));
        let end = if way == Way::Older { Place::FIRST } else { Place::LAST };
        self.go_near(under.find(|place| *place != at).unwrap_or(end), context.filter, context);
    }

    fn filter(&mut self, show: Show, text: &str, context: &Context<'_>) -> Reply {
        let filter = Filter::new(show, text);
        self.go_near(self.at.unwrap_or(Place::LAST), &filter, context);
        Reply::Filter(filter)
    }

    fn next_character(&mut self, context: &Context<'_>) -> Reply {
        let names = context.everyone.iter().filter_map(|id| context.campaign.name(*id)).collect_vec();
        let at = names.iter().position(|name| Some(name) == self.character.as_ref());
        let step = usize::from(matches!(context.filter.show(), Show::Character(_)));
        let Some(name) = names.iter().cycle().nth(at.map_or(0, |at| at + step)) else {
            return Reply::Say("There is no character yet.".to_owned());
        };
        self.character = Some(name.clone());
        self.filter(Show::Character(name.clone()), context.filter.text(), context)
    }

    fn type_in(&mut self, mut line: TextLine, key: &Key, context: &Context<'_>) -> Reply {
        let show = context.filter.show().clone();
        match key {
            Key::Esc => self.filter(show, "", context),
            Key::Enter => Reply::Stay,
            Key::Up | Key::Down | Key::Block(_) | Key::Row(_) => self.press(key, context),
            _ => {
                let reply =
                    if line.press(key) { self.filter(show, line.text(), context) } else { Reply::Stay };
                self.typing = Some(line);
                reply
            }
        }
    }
}

impl Overlay for EntryBrowser {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        if let Some(line) = self.typing.take() {
            return self.type_in(line, key, context);
        }
        let (tabs, text) = (self.tabs(), context.filter.text());
        let tab = tabs.iter().position(|tab| tab == context.filter.show()).unwrap_or(0);
        let moved = match key.or_vim() {
            Key::Up | Key::Wheel { up: true } => Some((Way::Older, 1)),
            Key::Down | Key::Wheel { up: false } => Some((Way::Newer, 1)),
            Key::PageUp => Some((Way::Older, PAGE)),
            Key::PageDown => Some((Way::Newer, PAGE)),
            _ => None,
        };
        match (key, moved, &self.reading) {
            (Key::Char('r'), ..) => {
                return self
                    .at
                    .map_or(Reply::Stay, |at| Reply::run(&Reverse { entry: EntryNumber(at.entry) }));
            }
            (Key::Esc | Key::Enter, _, Some(_)) => self.reading = None,
            (Key::Esc | Key::Char('q' | 'L'), ..) => return Reply::Close,
            (_, Some((Way::Older, rows)), Some(top)) => top.set(top.get().saturating_sub(rows)),
            (_, Some((Way::Newer, rows)), Some(top)) => top.set(top.get() + rows),
            (.., Some(_)) => {}
            (_, Some((way, steps)), _) => self.step(way, steps, context),
            (Key::Block(place), ..) if Some(*place) != self.at => self.go(Some(*place), context),
            (Key::Enter | Key::Block(_), ..) => self.reading = self.at.map(|_| Cell::new(0)),
            (Key::Edit(InputRequest::GoToStart), ..) => self.go_near(Place::FIRST, context.filter, context),
            (Key::Edit(InputRequest::GoToEnd), ..) => self.go_near(Place::LAST, context.filter, context),
            (Key::Char('['), ..) => self.jump(Way::Older, &[Kind::Round, Kind::Scene], context),
            (Key::Char(']'), ..) => self.jump(Way::Newer, &[Kind::Round, Kind::Scene], context),
            (Key::Char('{'), ..) => self.jump(Way::Older, &[Kind::Scene], context),
            (Key::Char('}'), ..) => self.jump(Way::Newer, &[Kind::Scene], context),
            (Key::Char('/'), ..) => self.typing = Some(TextLine::new(text)),
            (Key::Char('c'), ..) => return self.next_character(context),
            (Key::Tab | Key::Right | Key::BackTab | Key::Left | Key::Row(_), ..) => {
                let to = match key {
                    Key::Row(to) => *to,
                    Key::Tab | Key::Right => tab + 1,
                    _ => tab + tabs.len() - 1,
                };
                return self.filter(tabs[to % tabs.len()].clone(), text, context);
            }
            _ => {}
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        view::draw(self, canvas, spaces.body, context);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        match (&self.typing, &self.reading) {
            (Some(_), _) => vec![("⏎", "keep"), ("Esc", "clear")],
            (_, Some(_)) => vec![("↑↓", "scroll"), ("r", "reverse"), ("Esc", "back")],
            _ => vec![
                ("r", "reverse"),
                ("Tab", "filter"),
                ("c", "character"),
                ("[ ]", "round"),
                ("{ }", "scene"),
                ("⏎", "open"),
                ("Esc", "close"),
            ],
        }
    }
}
