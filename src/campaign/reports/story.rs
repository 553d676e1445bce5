//! The campaign as it is told to others. The players' view and every export are made from a
//! [`Story`], which holds no command text, no entry numbers and, for the players, no secret.

use itertools::Itertools;
use serde::Serialize;

use super::fight_maps::{FightMap, FightMaps};
use super::players_view::{Present, anonymous, is_hidden_turn};
use super::unseen::Unseen;
use crate::campaign::log::entry::{Entry, State};
use crate::campaign::{Campaign, Log, Sheet};
use crate::dice::{Dice, Die, Fallen, Stream};
use crate::engine::event::Saying;
use crate::engine::journal::Page;
use crate::engine::notebook::markdown::escaped;
use crate::engine::notebook::{Contents, front_matter, links};
use crate::engine::record::Way;
use crate::engine::{
    Accent, Aliases, Audience, Done, Event, EventKind, Focus, Game, Mark, Name, Ordered, Rich, Roll, Score,
    Stage, Told, Track, View,
};

#[derive(Clone, Debug)]
pub struct Story {
    pub title: Name,
    pub game: &'static str,
    pub accent: Accent,
    pub sayings: &'static [Saying],
    pub credit: &'static str,
    /// It offers no choices, and its ids are only row numbers.
    pub view: View,
    /// The players get those of their own characters.
    pub sheets: Vec<Sheet>,
    pub score: Option<Score>,
    pub clocks: Vec<Rich>,
    /// Only the whole story has it.
    pub journal: Vec<JournalPage>,
    /// The page that is in front of the players.
    pub shown: Option<JournalPage>,
    /// Oldest first.
    pub passages: Vec<Passage>,
}

/// A page of the journal.
#[derive(Clone, Debug, Serialize)]
pub struct JournalPage {
    pub title: Name,
    pub kind: String,
    pub text: String,
    /// It came from a file, so its Markdown is meant as such. What was typed here stays text in an export.
    #[serde(skip)]
    pub is_imported: bool,
}

impl JournalPage {
    /// Without its properties, and with each link as the words that it shows.
    pub fn unlinked(&self) -> String {
        let body = front_matter::split(&self.text).1;
        let words = links::page_rewritten(body, &mut |link| Some(escaped(link.parts(&|_| false).shown())));
        words.unwrap_or_else(|| body.to_owned())
    }
}

/// What came of one command.
#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub lines: Vec<Told>,
    pub dice: Vec<DiceShown>,
    /// The dice on a Track that has just been filled.
    pub track: Vec<i32>,
    /// Of a fight that has just begun or ended.
    pub maps: Vec<FightMap>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DiceShown {
    /// All of them are six-sided, and so can be drawn with pips.
    #[serde(skip)]
    pub pipped: bool,
    #[serde(skip)]
    pub by: Option<Name>,
    #[serde(skip)]
    pub fallen: Vec<Fallen>,
    pub dice: String,
    pub faces: Vec<i32>,
    pub total: i64,
}

impl<G: Game> Log<G> {
    /// `latest` limits the story to its last few passages, and leaves the Tracks and maps out of it.
    pub(in crate::campaign) fn tell(&self, audience: Audience, latest: Option<usize>) -> Done<Story> {
        let unseen = if audience == Audience::Gm { Unseen::default() } else { self.unseen()? };
        let Present { view, game, withheld } = match audience {
            Audience::Gm => {
                let game = self.state.game.clone();
                Present {
                    view: game.view(&Focus::default(), None).with_map(&game, audience),
                    game,
                    withheld: Vec::new(),
                }
            }
            Audience::Players => self.players_view(&unseen)?,
        };
        let aliases = &self.state.common.aliases;
        let passage = |(index, entry): (usize, _)| {
            let mut passage =
                Passage::of(entry, audience, aliases, &unseen).filter(|_| !withheld.contains(&index))?;
            passage.lines.iter_mut().for_each(|line| line.struck = self.is_struck(index + 1));
            Some(passage)
        };
        let passages = match latest {
            Some(count) => {
                let newest_first = self.done().enumerate().rev().filter_map(passage).take(count);
                newest_first.collect_vec().into_iter().rev().collect()
            }
            None => self.whole_story(audience, self.done().enumerate().map(passage))?,
        };
        let (journal, shows) =
            (&self.state.common.journal, |secret: bool| !secret || audience == Audience::Gm);
        let (pages, shown) = pages(&self.contents(), audience, latest.is_none());
        let clocks = journal.clocks.iter().filter(|(_, clock)| shows(clock.secret));
        let with_sheets = game.roster().iter().filter(|one| !one.npc || audience == Audience::Gm);
        Ok(Story {
            title: self.header.title.clone(),
            game: G::ABOUT.title,
            accent: G::ABOUT.accent,
            sayings: G::ABOUT.sayings,
            credit: G::ABOUT.credit,
            view: anonymous(view),
            sheets: with_sheets.map(|one| Sheet::of(&game, one.id)).collect::<Done<_>>()?,
            score: self.score(),
            clocks: clocks.map(|(name, clock)| clock.drawn(name)).collect(),
            journal: pages,
            shown,
            passages,
        })
    }

    /// One entry, as the GM reads it.
    pub(in crate::campaign) fn passage_numbered(&self, number: usize) -> Option<Passage> {
        let (entry, aliases) = (self.numbered(number)?, &self.state.common.aliases);
        let mut passage = Passage::of(entry, Audience::Gm, aliases, &Unseen::default()).unwrap_or_default();
        let struck = self.is_struck(number);
        passage.lines.iter_mut().for_each(|line| line.struck = struck);
        Some(passage)
    }

    /// Takes each entry's passage. Those on either side of a hidden foe's turn become one, since a
    /// break between them would show where it fell.
    fn whole_story(
        &self,
        audience: Audience,
        passages: impl Iterator<Item = Option<Passage>>,
    ) -> Done<Vec<Passage>> {
        let (mut state, mut story) = (State::<G>::default(), vec![Passage::default()]);
        let mut maps = FightMaps::new(audience, &self.state.common.aliases);
        for (entry, passage) in self.done().zip(passages) {
            state.walk(entry, Way::Forward)?;
            if let Some((open, passage)) = story.last_mut().zip(passage) {
                open.lines.extend(passage.lines);
                open.dice.extend(passage.dice);
                open.track = filled_track(entry, &state.game);
                open.maps.extend(maps.after(&state.game));
            }
            story.extend((!is_hidden_turn(&state.game)).then(Passage::default));
        }
        story.retain(|passage| !passage.lines.is_empty());
        Ok(story)
    }
}

/// The journal, if it is wanted, and the page that is shown.
fn pages(
    contents: &Contents<'_>,
    audience: Audience,
    wants_all: bool,
) -> (Vec<JournalPage>, Option<JournalPage>) {
    let journal = &contents.common.journal;
    let told = |(title, page): (&Name, &Page)| {
        let text = match audience {
            Audience::Gm => page.text.to_string(),
            Audience::Players if page.secret => return None,
            Audience::Players => contents.whole_for_players(page.text.as_str()),
        };
        Some(JournalPage {
            title: title.clone(),
            kind: page.label(),
            text,
            is_imported: page.source.is_some(),
        })
    };
    let all = if wants_all {
        journal.pages.iter().ordered_by(|(_, page)| page.kind).filter_map(told).collect()
    } else {
        Vec::new()
    };
    (all, journal.shown.as_ref().and_then(|title| told(journal.pages.titled(title.as_str())?)))
}

/// The Track that an entry filled, if it filled one.
fn filled_track<G: Game>(entry: &Entry<G>, after: &G) -> Vec<i32> {
    match entry.is_marked(Mark::Milestone).then(|| after.view(&Focus::default(), None).stage) {
        Some(Stage::Track(Track { length, laid, .. })) if laid.len() == length => laid,
        _ => Vec::new(),
    }
}

impl Passage {
    pub(super) fn of<G: Game>(
        entry: &Entry<G>,
        audience: Audience,
        aliases: &Aliases,
        unseen: &Unseen,
    ) -> Option<Self> {
        let for_gm = audience == Audience::Gm;
        let told = |event: &Event| {
            if for_gm { Some(event.for_gm()) } else { unseen.hidden_in(event).for_players(aliases) }
        };
        let lines = entry.events.iter().filter_map(told).collect_vec();
        // A bare "GM ruling" on something secret would show that there was something.
        let only_notices = lines.iter().all(|line| line.who.is_none() && line.mark == Some(Mark::Override));
        if lines.is_empty()
            || !for_gm && only_notices && entry.events.iter().any(|it| it.withholds() || unseen.are_in(it))
        {
            return None;
        }
        let rolls = entry
            .rolls
            .iter()
            .filter(|roll| roll.stream == Stream::Public || for_gm && roll.stream == Stream::Secret)
            .filter(|roll| !roll.by.is_some_and(|id| unseen.includes(id)));
        // Notation such as `3d10>=7` holds the number to beat.
        let is_private = |event: &Event| event.kind == EventKind::Roll && event.withholds();
        let notation = |dice: &Dice| match dice.first_dice().as_slice() {
            [(count, die)] if !for_gm && entry.events.iter().any(is_private) => format!("{count}{die}"),
            _ => dice.to_string(),
        };
        let roller = |roll: &Roll| {
            let person = entry.events.iter().flat_map(Event::concerns).find(|it| Some(it.0) == roll.by)?;
            let name = if for_gm { &person.1 } else { aliases.for_players(&person.1) };
            lines.iter().filter_map(|line| line.who.as_ref()).find(|who| *who == name).cloned()
        };
        let fallen = |roll: &Roll| {
            let mut faces = roll.faces.iter().copied();
            roll.dice.roll(&mut |_| faces.next().ok_or(())).map(|rolled| rolled.fallen()).unwrap_or_default()
        };
        let dice = rolls.map(|roll| DiceShown {
            by: roller(roll),
            fallen: fallen(roll),
            pipped: roll.dice.first_dice().iter().all(|(_, die)| *die == Die::Sides(6)),
            dice: notation(&roll.dice),
            faces: roll.faces.clone(),
            total: roll.total,
        });
        let dice = dice.collect();
        Some(Self { lines, dice, track: Vec::new(), maps: Vec::new() })
    }
}
