//! The campaign as it is told to others. This is the one place where secrets are taken out: the
//! players' view and every export are made from a [`Story`], which holds no command text, no
//! entry numbers and no identities.

use itertools::Itertools;
use serde::Serialize;

use crate::campaign::Log;
use crate::campaign::log::entry::Entry;
use crate::campaign::log::walk;
use crate::dice::{Die, Stream};
use crate::engine::record::Way;
use crate::engine::{
    Done, Focus, Game, Gauge, Id, LogLine, Mark, Name, Prompt, Rich, Row, Stage, Tone, Track, Turns, View,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Gm,
    Players,
}

#[derive(Clone, Debug)]
pub struct Story {
    pub title: Name,
    pub game: &'static str,
    pub credit: &'static str,
    /// It offers no choices, and its ids are only row numbers.
    pub view: View,
    pub clocks: Vec<Rich>,
    pub journal: Vec<JournalPage>,
    /// Oldest first.
    pub story: Vec<Passage>,
}

/// A page of the journal.
#[derive(Clone, Debug, Serialize)]
pub struct JournalPage {
    pub title: Name,
    pub kind: String,
    pub text: String,
}

/// What came of one command.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Passage {
    pub lines: Vec<Told>,
    pub dice: Vec<Throw>,
    /// The dice on a Track that has just been filled.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub track: Vec<i32>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Told {
    pub who: Option<Name>,
    pub text: String,
    pub tone: Tone,
    #[serde(skip)]
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Throw {
    /// All of them are six-sided, and so can be drawn with pips.
    #[serde(skip)]
    pub pipped: bool,
    pub dice: String,
    pub faces: Vec<i32>,
    pub total: i64,
}

impl<G: Game> Log<G> {
    /// `latest` limits the story to its last few moments, and leaves the Tracks out of it.
    pub(in crate::campaign) fn tell(&self, audience: Audience, latest: Option<usize>) -> Done<Story> {
        let (view, withheld) = match audience {
            Audience::Gm => (self.state.game.view(&Focus::default(), None), Vec::new()),
            Audience::Players => self.players_view()?,
        };
        let passage = |(index, entry)| Passage::of(entry, audience).filter(|_| !withheld.contains(&index));
        let story = match latest {
            Some(count) => {
                let newest_first = self.done().enumerate().rev().filter_map(passage).take(count);
                newest_first.collect_vec().into_iter().rev().collect()
            }
            None => self.whole_story(self.done().enumerate().map(passage))?,
        };
        let (journal, shows) =
            (&self.state.common.journal, |secret: bool| !secret || audience == Audience::Gm);
        let pages =
            journal.pages.iter().filter(|(_, page)| shows(page.secret)).sorted_by_key(|(_, page)| page.kind);
        let page = |(title, page): (&Name, &crate::engine::journal::Page)| JournalPage {
            title: title.clone(),
            kind: page.label(),
            text: page.text.to_string(),
        };
        let clocks = journal.clocks.iter().filter(|(_, clock)| shows(clock.secret));
        Ok(Story {
            title: self.header.title.clone(),
            game: G::ABOUT.title,
            credit: G::ABOUT.credit,
            view: anonymous(view),
            clocks: clocks.map(|(name, clock)| clock.drawn(name)).collect(),
            journal: pages.map(page).collect(),
            story,
        })
    }

    /// While a hidden foe has the turn, the table stays as the players last saw it, and the entries
    /// that passed the turn on are withheld. Gives their indexes too.
    fn players_view(&self) -> Done<(View, Vec<usize>)> {
        let (mut seen, mut withheld, mut stirred) = (self.state.clone(), Vec::new(), false);
        for (index, entry) in self.done().enumerate().rev() {
            if !is_hidden_turn(&seen.game) {
                break;
            }
            let holder = seen.game.active();
            walk(&mut seen, entry, Way::Back)?;
            if seen.game.active() == holder {
                stirred |= Passage::of(entry, Audience::Players).is_some();
            } else {
                withheld.push(index);
            }
        }
        for one in self.state.game.roster().iter().filter(|one| one.hidden) {
            seen.game.roster_mut().get_mut(one.id).into_iter().for_each(|then| then.hidden = true);
        }
        let active = seen.game.active();
        let seen = public_view(&seen.game, active);
        if !stirred {
            return Ok((seen, withheld));
        }
        // Something has happened in the open since, so only the round and the turn stand still.
        let now = public_view(&self.state.game, active);
        let stage = match (seen.stage, now.stage) {
            (Stage::Turns(seen), Stage::Turns(now)) => Stage::Turns(Turns { title: seen.title, ..now }),
            (_, now) => now,
        };
        Ok((View { status: seen.status, active: seen.active, stage, ..now }, withheld))
    }

    /// Takes each entry's moment. Those on either side of a hidden foe's turn become one, since a
    /// break between them would show where it fell.
    fn whole_story(&self, passages: impl Iterator<Item = Option<Passage>>) -> Done<Vec<Passage>> {
        let (mut state, mut story) = (Self::new(self.header.clone()).state, vec![Passage::default()]);
        for (entry, passage) in self.done().zip(passages) {
            walk(&mut state, entry, Way::Forward)?;
            if let Some((open, passage)) = story.last_mut().zip(passage) {
                open.lines.extend(passage.lines);
                open.dice.extend(passage.dice);
                open.track = filled_track(entry, &state.game);
            }
            story.extend((!is_hidden_turn(&state.game)).then(Passage::default));
        }
        story.retain(|passage| !passage.lines.is_empty());
        Ok(story)
    }
}

fn is_hidden_turn<G: Game>(game: &G) -> bool {
    let mut hidden = game.roster().iter().filter(|one| one.hidden).peekable();
    hidden.peek().is_some() && game.active().is_some_and(|id| hidden.any(|one| one.id == id))
}

/// The Track that an entry filled, if it filled one.
fn filled_track<G: Game>(entry: &Entry<G>, after: &G) -> Vec<i32> {
    let is_news = entry.log.iter().any(|line| line.who.is_none() && line.tone == Tone::Good);
    match is_news.then(|| after.view(&Focus::default(), None).stage) {
        Some(Stage::Track(Track { length, laid, .. })) if laid.len() == length => laid,
        _ => Vec::new(),
    }
}

/// The game's own view, drawn with the hidden characters gone and the foes' figures covered.
fn public_view<G: Game>(game: &G, active: Option<Id>) -> View {
    let mut public = game.clone();
    game.roster().iter().filter(|one| one.hidden).for_each(|one| public.roster_mut().remove(one.id));
    public.drop_secrets();
    let party = || public.roster().party().map(|one| one.id);
    let subject = party().find(|id| Some(*id) == active).or(party().next());
    let mut view = public.view(&Focus { selected: subject, ..Focus::default() }, None);
    if subject.is_none() {
        view.meter = Default::default();
    }
    for row in rows_mut(&mut view) {
        if let Some(foe) = public.roster().get(row.id).ok().filter(|one| one.npc) {
            let conditions = foe.conditions.iter().map(|held| Rich::new().warn(&held.name));
            row.tags = Rich::joined(row.gauge.take().map(in_words).into_iter().chain(conditions), " ");
            row.detail = Rich::new();
        }
    }
    view
}

fn in_words(health: Gauge) -> Rich {
    match health {
        Gauge { now: ..=0, .. } => Rich::new().faint("fallen"),
        Gauge { now, most } if now >= most => Rich::new().good("unhurt"),
        _ if health.tone() == Tone::Bad => Rich::new().bad("badly hurt"),
        _ => Rich::new().warn("hurt"),
    }
}

fn rows_mut(view: &mut View) -> impl Iterator<Item = &mut Row> {
    let listed = match &mut view.stage {
        Stage::Turns(turns) => turns.rows.as_mut_slice(),
        Stage::Track(_) => &mut [],
    };
    view.party.iter_mut().chain(listed)
}

/// Gaps between real ids would give away that someone is missing.
fn anonymous(mut view: View) -> View {
    let ids = rows_mut(&mut view).map(|row| row.id).unique().collect_vec();
    let numbered = |id: Id| ids.iter().position(|listed| *listed == id).map(Id::of_row);
    rows_mut(&mut view).for_each(|row| row.id = numbered(row.id).unwrap_or_default());
    View { active: view.active.and_then(numbered), prompt: Prompt::default(), ..view }
}

impl Passage {
    fn of<G: Game>(entry: &Entry<G>, audience: Audience) -> Option<Self> {
        let for_gm = audience == Audience::Gm;
        let told = |line: &LogLine| {
            let text = if for_gm { line.full_text() } else { line.text.clone() };
            Told { who: line.who.clone(), text, tone: line.tone, mark: line.mark }
        };
        let lines = entry.log.iter().filter(|line| for_gm || !line.secret).map(told).collect_vec();
        // A bare "GM ruling" on something secret would show that there was something.
        let only_notices = lines.iter().all(|line| line.who.is_none() && line.tone == Tone::Warn);
        let holds_more = entry.log.iter().any(|line| line.secret || !line.aside.is_empty());
        if lines.is_empty() || !for_gm && only_notices && holds_more {
            return None;
        }
        let rolls = entry
            .rolls
            .iter()
            .filter(|roll| roll.stream == Stream::Public || for_gm && roll.stream == Stream::Secret);
        let dice = rolls.map(|roll| Throw {
            pipped: roll.dice.first_dice().iter().all(|(_, die)| *die == Die::Sides(6)),
            dice: roll.dice.to_string(),
            faces: roll.faces.clone(),
            total: roll.total,
        });
        Some(Self { lines, dice: dice.collect(), track: Vec::new() })
    }
}
