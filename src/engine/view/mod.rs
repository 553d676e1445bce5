//! What a game shows, as plain data. The screen knows kinds of pane, not games.

pub mod aloud;
pub mod book;
pub mod dial;
pub mod glance;
pub mod rich;
pub mod sheet;
pub mod track;

use std::fmt::{self, Write};

use itertools::Itertools;

pub use dial::Panel;
use glance::{Brief, Glance, Tag};
use track::Track;

use crate::dice::Chance;
use crate::engine::command::{Draft, Named};
use crate::engine::fight::{Side, Status};
use crate::engine::map::MapView;
use crate::engine::map::verbs::{Put, StartMap};
use crate::engine::record::Recorded;
use crate::engine::solo::RunView;
use crate::engine::{Audience, Character, Game, Id, Name, Outcome, Rich, Tone};

/// Where the user's attention is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Focus {
    pub selected: Option<Id>,
    /// The words of the prompt's toggles that are on.
    pub toggled: Vec<&'static str>,
}

#[derive(Clone, Debug)]
pub struct View {
    /// A few words for the top line, such as "Problem 3 of 5".
    pub status: String,
    /// Whose turn it is. The selection follows it.
    pub active: Option<Id>,
    pub party: Vec<Row>,
    pub stage: Stage,
    pub meter: Panel,
    pub prompt: Prompt,
    /// A game leaves it out, and [`View::with_map`] adds it.
    pub map: Option<MapView>,
    /// Likewise, by [`View::with_run`].
    pub run: Option<RunView>,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one View at a time")]
pub enum Stage {
    Track(Track),
    Turns(Turns),
}

/// A character in a list.
#[derive(Clone, Debug)]
pub struct Row {
    pub id: Id,
    pub name: Name,
    pub tone: Tone,
    /// A heading to stand above this row, such as a team's name.
    pub heading: Option<String>,
    /// A figure before the name, such as initiative.
    pub lead: String,
    pub gauge: Option<Gauge>,
    /// In plain words: what must be seen at a glance, most urgent first.
    pub tags: Rich,
    /// In plain words: the rest.
    pub detail: Rich,
    pub glance: Glance,
}

impl Row {
    /// The game's tags follow those that every game has. The dead have none, and nothing to spend.
    pub fn of<S: Recorded>(one: &Character<S>, status: Status, gauge: Gauge, brief: Brief) -> Self {
        let standing = [
            (status != Status::Up).then(|| {
                Rich::new().toned(if status == Status::Dead { Tone::Faint } else { Tone::Bad }, status)
            }),
            one.hidden.then(|| Rich::new().accent("hidden")),
            one.benched.then(|| Rich::new().faint("benched")),
        ];
        let Brief { tags, detail, spend, aside, facts } = if status == Status::Dead {
            Brief { tags: Vec::new(), spend: Vec::new(), ..brief }
        } else {
            brief
        };
        let mut states = standing.into_iter().flatten().collect_vec();
        let mut words = states.clone();
        for tag in tags {
            match tag {
                Tag::State(state) if !state.is_empty() => {
                    words.push(state.clone());
                    states.push(state);
                }
                Tag::State(other) | Tag::Drawn(other) => words.push(other),
            }
        }
        Self {
            id: one.id,
            name: one.name.clone(),
            tone: match one.npc {
                _ if status != Status::Up || one.benched => Tone::Faint,
                true => Tone::Plain,
                false => Tone::Strong,
            },
            heading: None,
            lead: String::new(),
            gauge: Some(gauge),
            tags: Rich::joined(words, " "),
            detail,
            glance: Glance {
                side: if one.npc { Side::Foes } else { Side::Party },
                status,
                player: one.player.clone(),
                spend,
                aside,
                states,
                facts,
                ..Glance::default()
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gauge {
    pub now: i32,
    pub most: i32,
}

impl Gauge {
    pub fn tone(self) -> Tone {
        match (i64::from(self.now), i64::from(self.most)) {
            (now, most) if now * 3 <= most => Tone::Bad,
            (now, most) if now * 3 <= most * 2 => Tone::Warn,
            _ => Tone::Good,
        }
    }
}

/// The turn list, or outside a fight whoever else is about.
#[derive(Clone, Debug, Default)]
pub struct Turns {
    pub title: String,
    pub rows: Vec<Row>,
}

/// What comes next. Enter takes the highlighted choice.
#[derive(Clone, Debug, Default)]
pub struct Prompt {
    pub lines: Vec<Rich>,
    /// Names the columns of the choices.
    pub heading: Rich,
    pub choices: Vec<Choice>,
    /// The choice that is highlighted at first.
    pub first: usize,
    pub toggles: Vec<Toggle>,
    /// Nothing is under way or waiting, so a prepared scene may come next.
    pub lull: bool,
}

#[derive(Clone, Debug)]
pub struct Choice {
    /// One or two words for the footer.
    pub brief: &'static str,
    pub label: Rich,
    pub action: Action,
    /// The dice that it would lay on the Track.
    pub lays: Vec<i32>,
    /// The Speed after that, which a marked space may change.
    pub speed: Option<i32>,
    pub outlook: Outlook,
}

/// The roll that a choice makes, or else the one that it leaves to whoever is next.
#[derive(Clone, Debug, Default)]
pub struct Outlook {
    pub dice: usize,
    /// Exactly one of them comes about.
    pub chances: Vec<(Outcome, Chance)>,
}

impl Choice {
    pub fn of(brief: &'static str, label: Rich, action: Action) -> Self {
        Self { brief, label, action, lays: Vec::new(), speed: None, outlook: Outlook::default() }
    }

    pub fn run(brief: &'static str, label: Rich, command: &impl Named) -> Self {
        Self::of(brief, label, Action::Run(Draft::of(command)))
    }

    pub fn form<C: Named>(brief: &'static str, label: Rich) -> Self {
        Self::begun::<C>(brief, label, |_| {})
    }

    /// A form with some of its values filled in.
    pub fn begun<C: Named>(brief: &'static str, label: Rich, fill: impl FnOnce(&mut C::Partial)) -> Self {
        Self::of(brief, label, Action::Form(Draft::begun::<C>(fill)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Run(Draft),
    /// Opens a command's form, with these values filled in.
    Form(Draft),
}

/// An option of the coming action, switched by one key.
#[derive(Clone, Debug)]
pub struct Toggle {
    pub key: char,
    pub word: &'static str,
    pub label: String,
    /// Why it cannot be switched on now.
    pub barred: Option<String>,
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gauge = self.gauge.map(|Gauge { now, most }| format!("{now} of {most}")).unwrap_or_default();
        let parts =
            [Rich::new().plain(&self.name), Rich::new().plain(gauge), self.tags.clone(), self.detail.clone()];
        Rich::joined(parts, ", ").fmt(out)
    }
}

impl View {
    /// Adds the map in use, and for the GM the choices of a reaction that is waited for.
    pub fn with_map<G: Game>(self, game: &G, audience: Audience) -> Self {
        let Some(mapped) = game.as_mapped() else { return self };
        let prompt =
            if audience == Audience::Gm && game.paused().is_none() { mapped.reaction_prompt() } else { None };
        let (map, is_free) = (mapped.map_view(audience), prompt.is_none() && game.paused().is_none());
        let mut prompt = prompt.unwrap_or(self.prompt);
        if is_free && audience == Audience::Gm && !prompt.lull && mapped.awaits_a_start() {
            let label = Rich::new().plain("Set everyone down on the map");
            prompt.choices.insert(0, Choice::run("set down", label, &StartMap { title: None }));
            prompt.first = 0;
        } else if let Some(who) = map.as_ref().and_then(|map| map.absent.last()).filter(|_| is_free) {
            let label = Rich::new().warn(format!("Put {who} on the map"));
            prompt.choices.push(Choice::begun::<Put>("put", label, |it| it.name = vec![who.clone()]));
        }
        Self { map, prompt, ..self }
    }

    /// All of it as plain text, with the line to type for each choice.
    pub fn in_words(&self, line: impl Fn(&Draft) -> String) -> String {
        let mut text = String::new();
        // Writing to memory does not fail.
        let _ = self.write(&mut text, &line);
        text
    }

    fn write(&self, out: &mut String, line: &dyn Fn(&Draft) -> String) -> fmt::Result {
        let rows = |out: &mut String, rows: &[Row]| {
            rows.iter().try_for_each(|row| {
                writeln!(out, "  {row}{}", if self.active == Some(row.id) { " (to play)" } else { "" })
            })
        };
        writeln!(out, "{}\nParty", self.status)?;
        rows(out, &self.party)?;
        match &self.stage {
            Stage::Track(Track { length: 0, .. }) => {}
            Stage::Track(Track { title, length, laid, marks, twists, notes, .. }) => {
                writeln!(out, "{title}, {} of {length}: {}", laid.len(), laid.iter().join(" "))?;
                for meaning in marks.iter().map(|mark| &mark.meaning).unique() {
                    let mut spaces =
                        marks.iter().filter(|mark| mark.meaning == *meaning).map(|mark| mark.space + 1);
                    writeln!(out, "  Space {}, {meaning}", spaces.join(" or "))?;
                }
                twists.iter().chain(notes).try_for_each(|note| writeln!(out, "  {note}"))?;
            }
            Stage::Turns(turns) => {
                writeln!(out, "{}", turns.title)?;
                rows(out, &turns.rows)?;
            }
        }
        if let Some(map) = &self.map {
            let subject = self.active.or(self.party.first().map(|row| row.id));
            writeln!(out, "{}", map.surroundings(subject).join("\n  "))?;
        }
        self.run.iter().try_for_each(|run| writeln!(out, "{run}"))?;
        writeln!(out, "{}", self.meter.title)?;
        self.meter.lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        self.prompt.lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        if !self.prompt.heading.is_empty() {
            writeln!(out, "  {}", self.prompt.heading)?;
        }
        self.prompt.choices.iter().enumerate().try_for_each(|(at, choice)| {
            match &choice.action {
                Action::Run(draft) => writeln!(out, "  {}  `{}`", choice.label, line(draft))?,
                Action::Form(draft) => writeln!(out, "  {}  `{} ...`", choice.label, draft.verb)?,
            }
            let details = self.run.iter().filter_map(|run| run.details.get(at)).flat_map(|(lines, _)| lines);
            { details }.try_for_each(|line| writeln!(out, "    {line}"))
        })
    }
}
