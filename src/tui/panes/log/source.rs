//! Where blocks come from, for either audience, and which of them are wanted.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Either;

use super::block::{Block, Kind};
use crate::campaign::{Campaign, Standing, Story};
use crate::engine::text::fold;
use crate::engine::{Event, Mark, Name, Rich, Roll, Told};
use crate::games::GameId;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Show {
    #[default]
    Play,
    Story,
    Rolls,
    Character(Name),
    Overrides,
    Secrets,
    /// With nothing folded away.
    Everything,
}

impl Show {
    pub fn title(&self) -> &str {
        match self {
            Self::Play => "play",
            Self::Story => "story",
            Self::Rolls => "rolls",
            Self::Character(name) => name.as_str(),
            Self::Overrides => "overrides",
            Self::Secrets => "secrets",
            Self::Everything => "everything",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Filter {
    show: Show,
    text: String,
    /// Entries with nothing that is wanted, so that a rare thing is not sought again for each frame.
    passed_over: RefCell<BTreeSet<usize>>,
    /// Likewise those that are all bookkeeping, which the pane leaves out and `L` does not.
    quiet: RefCell<BTreeSet<usize>>,
}

impl Filter {
    pub fn new(show: Show, text: &str) -> Self {
        Self { show, text: text.to_owned(), ..Self::default() }
    }

    pub fn show(&self) -> &Show {
        &self.show
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// After an undo, the numbers beyond those that stand will be given to other entries.
    pub fn forget_beyond(&mut self, standing: usize) {
        self.passed_over.get_mut().split_off(&(standing + 1));
        self.quiet.get_mut().split_off(&(standing + 1));
    }

    pub fn leaves_anything_out(&self) -> bool {
        !self.text.is_empty() || !matches!(self.show, Show::Play | Show::Everything)
    }

    /// For a frame. It is empty as a rule.
    pub fn label(&self) -> Rich {
        let show = if self.show == Show::Play { "" } else { self.show.title() };
        let text = if self.text.is_empty() { String::new() } else { format!("\"{}\"", self.text) };
        Rich::joined([Rich::new().warn(show), Rich::new().warn(text)], " · ")
    }

    fn wants(&self, block: &Block) -> bool {
        let any = |test: &dyn Fn(&Told) -> bool| block.told.iter().any(test);
        let is_shown = match &self.show {
            Show::Play | Show::Everything => true,
            Show::Story => {
                matches!(block.kind, Kind::Scene | Kind::Story)
                    || any(&|told| told.mark == Some(Mark::Milestone))
            }
            Show::Rolls => !block.hands.is_empty(),
            Show::Character(name) => {
                block.lines.iter().any(|line| line.who.contains(name) || names(&line.words.to_string(), name))
            }
            Show::Overrides => any(&|told| told.mark == Some(Mark::Override)),
            Show::Secrets => any(&|told| told.secret),
        };
        let text = fold(&self.text);
        let has_text = |words: String| fold(&words).contains(&text);
        is_shown
            && (text.is_empty()
                || any(&|told| has_text(told.to_string()))
                || block.lines.iter().any(|line| has_text(line.text().to_string())))
    }
}

/// "Rat 1" is not named by "Rat 12". The lines of format 1 hold their people only as words.
fn names(words: &str, name: &Name) -> bool {
    words.match_indices(name.as_str()).any(|(at, found)| {
        !words[..at].ends_with(char::is_alphanumeric)
            && !words[at + found.len()..].starts_with(char::is_alphanumeric)
    })
}

/// Which block of which entry. The players' passages are simply counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub entry: usize,
    pub block: usize,
}

impl Place {
    pub const FIRST: Self = Self { entry: 1, block: 0 };
    pub const LAST: Self = Self { entry: usize::MAX, block: usize::MAX };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Older,
    Newer,
}

/// An entry's blocks, with all that they were made from.
struct Made {
    game: GameId,
    events: Vec<Event>,
    rolls: Vec<Roll>,
    is_struck: bool,
    blocks: Vec<Block>,
}

/// The same few entries are in view frame after frame. Blocks are taken again only for the very
/// events and dice that they were made from, so nothing that happens to the log can leave them stale.
fn remembered_blocks(campaign: &dyn Campaign, number: usize) -> Option<Vec<Block>> {
    const REMEMBERED: usize = 64;
    thread_local!(static MADE: RefCell<BTreeMap<usize, Made>> = const { RefCell::new(BTreeMap::new()) });
    let (Standing { said, events, rolls, .. }, game) = (campaign.entry(number)?, campaign.header().game);
    let is_struck = campaign.is_struck_out(number);
    let is_of_it =
        |it: &&Made| (it.game, it.is_struck) == (game, is_struck) && it.events == events && it.rolls == rolls;
    MADE.with_borrow_mut(|made| {
        if let Some(known) = made.get(&(number % REMEMBERED)).filter(is_of_it) {
            return Some(known.blocks.clone());
        }
        let passage = campaign.passage(number)?;
        if passage.lines.is_empty() {
            return Some(vec![Block::untold(said)]);
        }
        let (blocks, events, rolls) =
            (Block::all_in(&passage, game.about().sayings), events.to_vec(), rolls.to_vec());
        made.insert(number % REMEMBERED, Made { game, events, rolls, is_struck, blocks: blocks.clone() });
        Some(blocks)
    })
}

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Gm(&'a dyn Campaign),
    Players(&'a Story),
}

impl<'a> Source<'a> {
    pub fn newest(self) -> usize {
        match self {
            Self::Gm(campaign) => campaign.standing(),
            Self::Players(story) => story.passages.len(),
        }
    }

    pub fn blocks(self, entry: usize) -> Vec<Block> {
        let blocks = match self {
            Self::Gm(campaign) => remembered_blocks(campaign, entry),
            Self::Players(story) => {
                story.passages.get(entry.wrapping_sub(1)).map(|passage| Block::all_in(passage, story.sayings))
            }
        };
        blocks.unwrap_or_default()
    }

    /// The wanted blocks from a place on, with its own. No entry is read until it is reached.
    pub fn from(
        self,
        start: Place,
        way: Way,
        filter: &'a Filter,
    ) -> impl Iterator<Item = (Place, Block)> + 'a {
        self.walk(start, way, filter, false)
    }

    /// From the newest back, without bookkeeping unless the filter asks for it.
    pub fn in_brief(self, filter: &'a Filter) -> impl Iterator<Item = (Place, Block)> + 'a {
        self.walk(Place::LAST, Way::Older, filter, filter.show == Show::Play && filter.text.is_empty())
    }

    fn walk(
        self,
        start: Place,
        way: Way,
        filter: &'a Filter,
        is_brief: bool,
    ) -> impl Iterator<Item = (Place, Block)> + 'a {
        // The latest command always shows that it was done.
        let newest = self.newest();
        let folds = move |entry: usize| is_brief && entry != newest;
        let entries = match way {
            Way::Older => Either::Left((1..=start.entry.min(self.newest())).rev()),
            Way::Newer => Either::Right(start.entry..=self.newest()),
        };
        let wanted = move |entry| {
            let placed =
                self.blocks(entry).into_iter().enumerate().map(|(block, it)| (Place { entry, block }, it));
            let mut blocks: Vec<_> = placed.filter(|(_, block)| filter.wants(block)).collect();
            filter.passed_over.borrow_mut().extend(blocks.is_empty().then_some(entry));
            if folds(entry) {
                blocks.retain(|(_, block)| block.kind != Kind::Quiet);
                filter.quiet.borrow_mut().extend(blocks.is_empty().then_some(entry));
            }
            blocks.retain(|(place, _)| if way == Way::Older { *place <= start } else { *place >= start });
            if way == Way::Older {
                blocks.reverse();
            }
            blocks
        };
        let is_known_to_be_empty = move |entry: &usize| {
            filter.passed_over.borrow().contains(entry)
                || folds(*entry) && filter.quiet.borrow().contains(entry)
        };
        entries.filter(move |entry| !is_known_to_be_empty(entry)).flat_map(wanted)
    }
}
