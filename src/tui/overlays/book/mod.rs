//! A game's rulebook: the compendium and the builders. The game says what is on each page.

mod view;

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use itertools::{Itertools, chain};

use super::forecast::{self, Running};
use super::{Context, Overlay, Reply, Spaces, Submission, form};
use crate::engine::book::{Access, Deed, Does, Line, Page, Place, Section, Summary};
use crate::engine::verbs::book::{LookUp, OpenBuilder, PlanEncounter};
use crate::engine::verbs::campaign::RunCount;
use crate::engine::{Done, Draft, Name, Stop};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::Canvas;
use crate::tui::search::{search, spellings};

/// Few enough to follow each key.
const QUICK_RUNS: RunCount = RunCount::new(300);

/// Opens the book, if the command is one that does.
pub fn book(asked: &Draft, context: &Context<'_>) -> Option<Reply> {
    let given = asked.all(0).join(" ");
    let place = match () {
        () if asked.is::<LookUp>() => {
            Place::new(Section::Compendium, context.selected.and_then(|id| context.campaign.name(id)))
        }
        () if asked.is::<OpenBuilder>() && given.is_empty() => Place::new(Section::Builder, None),
        () if asked.is::<OpenBuilder>() => match context.campaign.find(&given) {
            Ok(who) => Place::new(Section::Builder, Some(who.name)).at(1),
            Err(why) => return Some(Reply::Say(why.to_string())),
        },
        () if asked.is::<PlanEncounter>() => Place::new(Section::Encounter, None),
        () => return None,
    };
    let page = match context.campaign.page(&place) {
        Ok(page) => OnceCell::from(Rc::new(page)),
        Err(why) => return Some(Reply::Say(why.to_string())),
    };
    let typed = TextLine::new(if asked.is::<LookUp>() { given } else { String::new() });
    Some(Reply::Open(Box::new(Reading { page, ..Reading::new(place, typed) })))
}

/// A list, and a line of it.
type Spot = (usize, usize);

/// Where the highlight was left: by whom the page was for, and its tab.
type Bookmarks = HashMap<(Option<Name>, &'static str), Spot>;

struct Reading {
    place: Place,
    typed: TextLine,
    bookmarks: Bookmarks,
    /// Among the lines that a search has found.
    at_found: usize,
    /// The first line of the article that is shown. Only drawing knows how far it can go.
    top: Cell<usize>,
    /// Where the command under way leads. `Some(None)` is out of the book.
    then: Option<Option<Place>>,
    /// Esc has been pressed once on an unfinished plan.
    is_leaving: bool,

    // Each of these is worked out when it is first wanted.
    page: OnceCell<Rc<Page>>,
    summary: OnceCell<Done<Summary>>,
    found: OnceCell<Vec<Spot>>,
    preview: OnceCell<Option<Summary>>,
    forecast: OnceCell<Done<Running>>,
}

impl Reading {
    fn new(place: Place, typed: TextLine) -> Self {
        let (bookmarks, at_found, top, then, is_leaving) = Default::default();
        let (page, summary, found, preview, forecast) = Default::default();
        Self {
            place,
            typed,
            bookmarks,
            at_found,
            top,
            then,
            is_leaving,
            page,
            summary,
            found,
            preview,
            forecast,
        }
    }

    fn page(&self, context: &Context<'_>) -> &Rc<Page> {
        self.page.get_or_init(|| Rc::new(context.campaign.page(&self.place).unwrap_or_default()))
    }

    fn summary(&self, context: &Context<'_>) -> &Done<Summary> {
        self.summary.get_or_init(|| context.campaign.summary(&self.place, &self.page(context).supposed))
    }

    fn forecast(&self, context: &Context<'_>) -> &Done<Running> {
        self.forecast.get_or_init(|| {
            Running::start(context.campaign.forecast_after(&self.page(context).supposed, Some(QUICK_RUNS))?)
        })
    }

    /// The summary as the highlighted line would leave it.
    fn preview(&self, context: &Context<'_>) -> Option<&Summary> {
        let preview = self.preview.get_or_init(|| {
            let line = self.highlighted(self.page(context)).filter(|line| !line.preview.is_empty())?;
            context.campaign.summary(&self.place, &line.preview).ok()
        });
        preview.as_ref()
    }

    fn is_searching(&self, page: &Page) -> bool {
        page.asks.is_none() && !self.typed.text().trim().is_empty()
    }

    /// A page that interrupts another has one tab, and leaves the place's as it was.
    fn open_tab(&self, page: &Page) -> usize {
        self.place.tab.min(page.tabs.len().saturating_sub(1))
    }

    fn bookmark(&self, page: &Page) -> (Option<Name>, &'static str) {
        (self.place.who.clone(), page.tabs.get(self.open_tab(page)).map_or("", |tab| tab.title))
    }

    fn spot(&self, page: &Page) -> Spot {
        let (list, at) = self.bookmarks.get(&self.bookmark(page)).copied().unwrap_or((0, page.first));
        (list.min(page.lists.len().saturating_sub(1)), at)
    }

    /// The lines in view, and which of them is highlighted.
    fn listed(&self, page: &Page) -> (Vec<Spot>, usize) {
        let (spots, at) = if self.is_searching(page) {
            let found = self.found.get_or_init(|| {
                let typed = self.typed.text();
                let mut found =
                    spellings(typed).flat_map(|it| page.found(&it)).unique_by(|it| it.0).collect_vec();
                if found.is_empty() {
                    found = search(typed, page.lines(), |(_, line)| line.name.clone());
                }
                found.into_iter().map(|(spot, _)| spot).collect()
            });
            (found.clone(), self.at_found)
        } else {
            let (list, at) = self.spot(page);
            ((0..page.lists.get(list).map_or(0, |it| it.lines.len())).map(|at| (list, at)).collect(), at)
        };
        let at = at.min(spots.len().saturating_sub(1));
        (spots, at)
    }

    fn highlighted<'p>(&self, page: &'p Page) -> Option<&'p Line> {
        let (spots, at) = self.listed(page);
        spots.get(at).map(|(list, at)| &page.lists[*list].lines[*at])
    }

    /// A hyphen in a search is part of a name, and in an answer any letter is.
    fn deeds<'p>(&self, page: &'p Page) -> impl Iterator<Item = &'p Deed> + use<'p> {
        let (asks, is_searching) = (page.asks.is_some(), self.is_searching(page));
        let own = self.highlighted(page).into_iter().flat_map(|line| &line.deeds);
        own.chain(&page.deeds)
            .filter(move |deed| deed.key == Deed::ENTER || !(asks || is_searching && deed.key == "-"))
    }

    fn go(&mut self, place: Place) {
        if place.plan != self.place.plan {
            self.forecast.take();
        }
        let bookmarks = std::mem::take(&mut self.bookmarks);
        *self = Self {
            bookmarks,
            forecast: std::mem::take(&mut self.forecast),
            ..Self::new(place, TextLine::default())
        };
    }

    fn turn_to(&mut self, spot: Spot, page: &Page) {
        self.bookmarks.insert(self.bookmark(page), spot);
        self.typed = TextLine::default();
    }

    /// The search has done its work, and the highlight stays on what it found.
    fn obey(&mut self, does: Does, page: &Page, context: &Context<'_>) -> Reply {
        let (spots, at) = self.listed(page);
        if let Some((&spot, line)) = spots.get(at).zip(self.highlighted(page)) {
            // A list of what is open loses the line once it is picked. Any other list is kept.
            let (list, _) = self.spot(page);
            let is_same = |other: &Line| other.name == line.name && line.access != Access::Open;
            let here = page.lists[list].lines.iter().position(is_same).filter(|_| self.is_searching(page));
            self.bookmarks.insert(self.bookmark(page), here.map_or(spot, |at| (list, at)));
        }
        match does {
            Does::Go(place) => {
                // A choice on one tab may change what is chosen on the others, which then open on that.
                if place.tab != self.place.tab && place.plan != self.place.plan {
                    self.bookmarks.clear();
                }
                self.go(place);
            }
            Does::Refuse(why) => return Reply::Say(why),
            Does::Form(given) => {
                self.then = Some(None);
                return form(&given, false, context);
            }
            Does::Run(drafts, then) => {
                // A refusal by a rule would close the book, so it is met here.
                if let Err(Stop::Rule(why)) = context.campaign.summary(&self.place, &drafts) {
                    return Reply::Say(format!("{why} Press ! to overrule."));
                }
                self.then = Some(then);
                return Reply::RunEach(drafts.into_iter().map(Submission::new).collect());
            }
        }
        Reply::Stay
    }

    fn deed_for(&self, key: &Key, page: &Page) -> Option<Does> {
        let named = |name: &str| self.deeds(page).find(|deed| deed.key == name).map(|deed| deed.does.clone());
        match key {
            Key::Enter => named(Deed::ENTER),
            Key::Char('!') if page.asks.is_none() => {
                let is_barred = matches!(self.highlighted(page)?.access, Access::Dear | Access::Locked);
                let Some(Does::Run(drafts, then)) = named(Deed::ENTER).filter(|_| is_barred) else {
                    return None;
                };
                Some(Does::Run(drafts.into_iter().map(|draft| draft.forced_if(true)).collect(), then))
            }
            Key::Char(letter) => named(&letter.to_string()),
            _ => None,
        }
    }

    fn answer(&mut self, key: &Key, page: &Page, context: &Context<'_>) -> Reply {
        const PAGE: usize = 8;
        let was_leaving = std::mem::take(&mut self.is_leaving);
        if let Some(does) = self.deed_for(key, page) {
            return self.obey(does, page, context);
        }
        let (tabs, (list, _), (spots, at)) = (page.tabs.len(), self.spot(page), self.listed(page));
        let step = if matches!(key, Key::Left | Key::BackTab) { Key::Up } else { Key::Down };
        let sideways = matches!(key, Key::Left | Key::Right) && self.typed.text().is_empty();
        match key {
            Key::Esc if !self.typed.text().is_empty() && page.asks.is_none() => {
                self.typed = TextLine::default()
            }
            Key::Esc if page.back.is_some() => page.back.iter().for_each(|back| self.go(back.clone())),
            Key::Esc if page.is_unfinished && !was_leaving => {
                self.is_leaving = true;
                return Reply::Say(
                    "None of this is kept until its last tab. Esc again leaves it.".to_owned(),
                );
            }
            Key::Esc => return Reply::Close,
            Key::Char('%') if page.has_forecast && page.asks.is_none() => {
                return forecast::show(context.campaign.forecast_after(&page.supposed, None));
            }
            Key::PageUp | Key::PageDown => {
                let top = self.top.get_mut();
                *top = if *key == Key::PageUp { top.saturating_sub(PAGE) } else { *top + PAGE };
                return Reply::Stay;
            }
            Key::Row(row) if *row >= tabs => self.turn_to((row - tabs, 0), page),
            Key::Row(_) | Key::Tab | Key::BackTab if tabs < 2 => {}
            Key::Row(tab) => self.go(self.place.at(*tab)),
            _ if sideways && page.lists.len() > 1 => {
                self.turn_to((step.moved(list, page.lists.len()).unwrap_or(0), 0), page);
            }
            _ if sideways && tabs > 1 || matches!(key, Key::Tab | Key::BackTab) => {
                self.go(self.place.at(step.moved(self.place.tab, tabs).unwrap_or(0)));
            }
            _ if self.typed.press(key) => {
                (self.at_found, self.found) = Default::default();
                if page.asks.is_some() {
                    self.typed.text().trim().clone_into(&mut self.place.typed);
                    (self.page, self.summary) = Default::default();
                }
            }
            _ => match key.moved(at, spots.len()) {
                Some(at) if self.is_searching(page) => self.at_found = at,
                Some(at) => drop(self.bookmarks.insert(self.bookmark(page), (list, at))),
                None => {}
            },
        }
        (self.top, self.preview) = Default::default();
        Reply::Stay
    }
}

impl Overlay for Reading {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        self.then = None;
        let page = Rc::clone(self.page(context));
        self.answer(key, &page, context)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        view::draw(self, canvas, spaces, context);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let Some(page) = self.page.get() else { return Vec::new() };
        let deeds = self.deeds(page).filter(|deed| !matches!(deed.does, Does::Refuse(_)));
        let is_searching = self.is_searching(page);
        chain!(
            deeds.map(|deed| (deed.key, deed.brief)),
            (page.lists.len() > 1 && !is_searching).then_some(("←→", "lists")),
            (page.tabs.len() > 1).then_some(("Tab", "tabs")),
            [(
                "Esc",
                if is_searching {
                    "clear"
                } else if page.back.is_some() {
                    "back"
                } else {
                    "close"
                }
            )],
            (page.has_forecast && page.asks.is_none()).then_some(("%", "full forecast")),
        )
        .unique_by(|(key, _)| *key)
        .collect()
    }

    fn next_tick(&self) -> Option<Duration> {
        self.forecast.get()?.as_ref().ok()?.next_tick()
    }

    fn outlasts_a_command(&self) -> bool {
        !matches!(self.then, Some(None))
    }

    fn moved_on(&mut self) {
        self.forecast.take();
        let place = self.then.take().flatten().unwrap_or_else(|| self.place.clone());
        self.go(place);
    }
}
