//! The notebook: the journal's pages and the random tables, to read, follow, roll and change.

mod backlinks;
mod keys;
mod page_editor;
mod table_editor;
mod text_box;
mod view;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use itertools::Itertools;

pub use page_editor::PageEditor;

use super::{Context, Reply, form, scenes, sheet};
use crate::campaign::search::{self, Found};
use crate::engine::journal::Page;
use crate::engine::map::verbs::maps::SwitchMap;
use crate::engine::notebook::Target;
use crate::engine::notebook::render::Rendered;
use crate::engine::notebook::search::Index;
use crate::engine::tables::Table;
use crate::engine::{Draft, Name, Sought, Titled};
use crate::tui::input::TextLine;
use backlinks::Backlinks;

pub fn journal(context: &Context<'_>) -> Reply {
    Reply::Open(Box::new(Notebook::new(Part::Pages, context)))
}

pub fn tables(context: &Context<'_>) -> Reply {
    Reply::Open(Box::new(Notebook::new(Part::Tables, context)))
}

/// Opens whatever shows a thing. In a page, it scrolls to the first line with one of these words.
pub fn open(target: &Target, words: &str, context: &Context<'_>) -> Reply {
    match target {
        Target::Page(_) | Target::Table(_) => {
            let mut notebook = Notebook::new(Part::Pages, context);
            notebook.go(target, Some(Jump::Words(words.to_owned())));
            Reply::Open(Box::new(notebook))
        }
        Target::Person(who) => Reply::Select(who.id).and(sheet::sheet_of(who.id, context)),
        Target::Scene(title) => scenes::at(Some(title), context),
        Target::Map(title) => form(&Draft::of(&SwitchMap { title: Sought::new(title) }), false, context),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Pages,
    Tables,
}

/// Where to scroll to, once the page has been set.
enum Jump {
    Heading(String),
    Words(String),
}

struct Notebook {
    part: Cell<Part>,
    /// The highlighted title of each part.
    chosen: RefCell<[Option<Name>; 2]>,
    /// Where that stood in its list, for when it has gone.
    place: Cell<usize>,
    filter: TextLine,
    is_filtering: bool,
    spot: Cell<Option<usize>>,
    /// The first line shown. Only drawing knows how far it can go, and how many lines fit.
    top: Cell<usize>,
    room: Cell<(usize, usize)>,
    jump: Cell<Option<Jump>>,
    /// Where links were followed from.
    back: Vec<(Target, usize)>,
    /// How many entries stood when it opened. What a later one told is shown under the page.
    opened_at: usize,

    // What the rest were worked out from. Each is dropped when that changes.
    seen: RefCell<(Titled<Page>, Titled<Table>)>,
    listed: RefCell<Option<Rc<Vec<Name>>>>,
    index: RefCell<Option<(Part, Index<Found>)>>,
    backlinks: RefCell<OnceCell<Backlinks>>,
    rendered: RefCell<Option<(Target, usize, Rc<Rendered>)>>,
}

/// The one title that is new, as after a rename.
fn newcomer<'a>(now: impl Iterator<Item = &'a Name>, was_there: impl Fn(&Name) -> bool) -> Option<Name> {
    now.filter(|title| !was_there(title)).exactly_one().ok().cloned()
}

impl Notebook {
    fn new(part: Part, context: &Context<'_>) -> Self {
        let common = context.campaign.common();
        let (place, filter, is_filtering, spot, top, jump, back, listed, index, backlinks, rendered) =
            Default::default();
        Self {
            part: part.into(),
            chosen: [common.journal.shown.clone(), None].into(),
            room: (60, 20).into(),
            opened_at: context.campaign.standing(),
            seen: (common.journal.pages.clone(), common.prepared.tables.clone()).into(),
            place,
            filter,
            is_filtering,
            spot,
            top,
            jump,
            back,
            listed,
            index,
            backlinks,
            rendered,
        }
    }

    /// Catches up with whatever commands have changed.
    fn follow(&self, context: &Context<'_>) {
        let (pages, tables) =
            (&context.campaign.common().journal.pages, &context.campaign.common().prepared.tables);
        if self.seen.borrow().0 == *pages && self.seen.borrow().1 == *tables {
            return;
        }
        let (old_pages, old_tables) = self.seen.replace((pages.clone(), tables.clone()));
        let page = newcomer(pages.iter().map(|(title, _)| title), |title| old_pages.get(title).is_some());
        let table = newcomer(tables.iter().map(|(title, _)| title), |title| old_tables.get(title).is_some());
        match (page, table) {
            (Some(title), _) => self.choose(Part::Pages, Some(title)),
            (_, Some(title)) => self.choose(Part::Tables, Some(title)),
            _ if old_pages == *pages && tables.len() > old_tables.len() => self.choose(Part::Tables, None),
            _ => {}
        }
        drop((self.listed.take(), self.index.take(), self.backlinks.take(), self.rendered.take()));
    }

    fn choose(&self, part: Part, title: Option<Name>) {
        if self.part.replace(part) != part {
            self.listed.take();
            self.place.set(0);
        }
        let mut chosen = self.chosen.borrow_mut();
        chosen[part as usize] = title.or(chosen[part as usize].take());
        self.spot.set(None);
        self.top.set(0);
    }

    fn go(&mut self, target: &Target, jump: Option<Jump>) {
        (self.filter, self.listed, self.jump) = (TextLine::default(), RefCell::default(), jump.into());
        self.choose(
            if matches!(target, Target::Table(_)) { Part::Tables } else { Part::Pages },
            Some(target.title().clone()),
        );
    }

    fn listed(&self, context: &Context<'_>) -> Rc<Vec<Name>> {
        let list = || {
            let (contents, part) = (context.campaign.contents(), self.part.get());
            if !self.filter.text().trim().is_empty() {
                let mut index = self.index.borrow_mut();
                index.take_if(|(own, _)| *own != part);
                let items =
                    || if part == Part::Pages { search::pages(&contents) } else { search::tables(&contents) };
                let (_, index) = index.get_or_insert_with(|| (part, Index::new(items())));
                return index
                    .find(self.filter.text())
                    .into_iter()
                    .filter_map(|at| Some(Name::ours(&index.get(at)?.title)))
                    .collect();
            } else if part == Part::Tables {
                return contents.tables().all().into_iter().map(|(title, _)| title.clone()).collect();
            }
            let mut groups: [Vec<Name>; 8] = Default::default();
            for (title, page) in contents.common.journal.pages.by_title() {
                groups[usize::from(page.closed) * 4 + page.kind as usize].push(title.clone());
            }
            groups.concat()
        };
        Rc::clone(self.listed.borrow_mut().get_or_insert_with(|| Rc::new(list())))
    }

    /// The highlighted thing, and its place in the list.
    fn here(&self, context: &Context<'_>) -> Option<(Target, usize)> {
        self.follow(context);
        let (listed, part) = (self.listed(context), self.part.get());
        let chosen = &self.chosen.borrow()[part as usize];
        let at = listed.iter().position(|title| Some(title) == chosen.as_ref());
        self.place.set(at.unwrap_or(self.place.get().min(listed.len().saturating_sub(1))));
        let title = listed.get(self.place.get())?.clone();
        Some((if part == Part::Pages { Target::Page(title) } else { Target::Table(title) }, self.place.get()))
    }
}
