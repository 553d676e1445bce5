//! The shape of a command, as plain data, and how a line of it is written.

use std::fmt;

use itertools::Itertools;

use super::value::SpreadOf;
use super::words::in_quotes;
use super::{Asked, Draft, Meant, quoted};
use crate::engine::text::fold;
use crate::engine::{Kept, Ordered, Spread, Value};

/// Where a command stands in the menu and the manual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Group {
    Play,
    Fights,
    #[strum(to_string = "The map")]
    Map,
    Characters,
    Dice,
    Story,
    Preparation,
    #[strum(to_string = "The GM")]
    Gm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// One word, known by its place.
    Word,
    /// Any number of words.
    Words,
    /// `key=value`
    Option,
    /// The key alone.
    Flag,
    /// The word after a keyword, as in `vs 6`.
    After(&'static str),
    /// The rest of the line, as typed.
    Text,
    /// The rest of the line, up to any `@` and its faces.
    Dice,
}

/// What a slot's value is, where the screen or the campaign must know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Value,
    Person,
    Path,
    /// Another command.
    Line,
    /// The number of an entry in the log.
    Entry,
}

/// What the person or thing in a slot is to the command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Actor,
    Involved,
    Newcomer,
    /// It is no person, but the title of something that exists already.
    Title(Kept),
}

#[derive(Clone, Debug)]
pub struct Slot {
    pub key: String,
    pub holds: Holds,
    pub role: Role,
    /// Whether its word is a character's name, where that depends on the other values.
    pub names_someone: fn(&Draft) -> bool,
    pub help: &'static str,
    pub style: Style,
    pub required: bool,
    /// A few fixed values to choose from.
    pub options: Vec<String>,
    /// What may be typed, such as a range.
    pub hint: String,
    /// It takes an amount, which may be dice or a sum.
    pub spread: Option<SpreadOf>,
    /// The form offers a list, which the game draws up.
    pub listed: bool,
    /// Something that is not on the list may be typed too.
    pub open: bool,
    /// The form starts with the selected or marked characters here.
    pub selected: bool,
    /// A cell of the map may stand for the character.
    pub takes_cell: bool,
    /// Forms and help show it after the others.
    pub shown_last: bool,
    pub meant: Meant,
    /// In the form of a hero or of anything else, and in that of a foe.
    pub asked: [Asked; 2],
    /// Its one word is a list with commas, of these if they are known.
    pub members: Option<Vec<String>>,
}

#[derive(Clone, Debug)]
pub struct Usage {
    /// One word or two.
    pub name: &'static str,
    pub summary: &'static str,
    /// Other words that it is found by.
    pub also: &'static [&'static str],
    pub group: Group,
    pub slots: Vec<Slot>,
    pub key: Option<char>,
    /// The key runs it without showing the form, if nothing is missing.
    pub at_once: bool,
    /// Its odds are shown before it is run.
    pub has_odds: bool,
    /// It defines gear, a spell or a house rule, and so goes into a saved scenario.
    pub defines: bool,
    /// The campaign carries it out, and no rule of the game.
    pub for_the_campaign: bool,
    /// From an editor, its text may be longer than a line.
    pub takes_long_text: bool,
    /// Only a GM would give it, so in a solo run it counts as help.
    pub is_the_gms: bool,
    pub prominence: Prominence,
}

/// A command's claim on the footer, which is short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prominence {
    Always,
    /// It is the common thing, or is open only now and then.
    Early,
    Usual,
    Late,
}

impl Slot {
    pub(super) fn new(style: Style, help: &'static str) -> Self {
        let (key, options, hint, listed, open, selected, shown_last) = Default::default();
        let (holds, role) = (Holds::Value, Role::Plain);
        let names_someone = |_: &Draft| false;
        Self {
            key,
            holds,
            role,
            names_someone,
            help,
            style,
            required: true,
            options,
            hint,
            spread: None,
            listed,
            open,
            selected,
            takes_cell: false,
            shown_last,
            meant: Meant::Anything,
            asked: [Asked::Later; 2],
            members: None,
        }
    }

    pub(super) fn is_placed(&self) -> bool {
        matches!(self.style, Style::Word | Style::Words)
    }

    pub(super) fn is_tail(&self) -> bool {
        matches!(self.style, Style::Text | Style::Dice)
    }
}

impl Usage {
    pub(in crate::engine) fn new(name: &'static str, summary: &'static str, group: Group) -> Self {
        let (slots, key, at_once, has_odds, defines, for_the_campaign, takes_long_text) = Default::default();
        let prominence = Prominence::Usual;
        Self {
            name,
            summary,
            also: super::other_words::of(name),
            group,
            slots,
            key,
            at_once,
            has_odds,
            defines,
            for_the_campaign,
            takes_long_text,
            is_the_gms: false,
            prominence,
        }
    }

    pub(super) fn numbered(&self) -> impl Iterator<Item = (usize, &Slot)> {
        self.slots.iter().enumerate()
    }

    /// Each slot with its number, in the order that people see them.
    pub fn as_shown(&self) -> impl Iterator<Item = (usize, &Slot)> {
        self.numbered().ordered_by(|(_, slot)| slot.shown_last)
    }

    pub fn takes_an_amount(&self) -> bool {
        self.slots.iter().any(|slot| slot.spread.is_some())
    }

    /// How its amount may come out, if that is dice or a sum.
    pub fn spread(&self, draft: &Draft) -> Option<Spread> {
        self.numbered().find_map(|(at, slot)| slot.spread?(draft.all(at).next()?.as_str()))
    }

    /// The line for the log. A text that no line could hold is left out: the facts have it.
    pub fn line_to_keep(&self, draft: &Draft) -> String {
        let (line, mut short) = (self.line(draft), draft.clone());
        if !self.takes_long_text || line.len() <= super::LONGEST_LINE {
            return line;
        }
        self.numbered().filter(|(_, slot)| slot.is_tail()).for_each(|(at, _)| short.clear(at));
        self.line(&short)
    }

    /// Whether [`Self::line_to_keep`] may have left this one's text out.
    pub fn lacks_long_text(&self, draft: &Draft) -> bool {
        self.takes_long_text && !self.numbered().any(|(at, slot)| slot.is_tail() && draft.has(at))
    }

    /// The line that [`Self::parse`] reads back as these values.
    pub fn line(&self, draft: &Draft) -> String {
        let is_keyword = |value: &str| {
            self.slots.iter().any(|slot| match slot.style {
                Style::Flag => slot.key == fold(value),
                Style::After(keyword) => keyword == fold(value),
                _ => false,
            })
        };
        let slots = self.numbered().ordered_by(|(_, slot)| (slot.is_tail(), !slot.is_placed()));
        let words = slots.flat_map(|(at, slot)| {
            draft.all(at).filter_map(move |given| match (slot.style, given.as_str()) {
                (Style::Word | Style::Words, value) if is_keyword(value) => Some(in_quotes(value)),
                (Style::Word | Style::Words, value) => Some(quoted(value)),
                (Style::Option, value) => Some(format!("{}={}", slot.key, quoted(value))),
                (Style::Flag, value) => (bool::read(value) == Ok(true)).then(|| slot.key.clone()),
                (Style::After(keyword), value) => Some(format!("{keyword} {}", quoted(value))),
                (Style::Text | Style::Dice, value) => Some(value.to_owned()),
            })
        });
        let faces = draft.faces.iter().map(|faces| format!("@ {}", faces.iter().join(" ")));
        let head = draft.forced.then_some("force").into_iter().chain([self.name]).map(str::to_owned);
        head.chain(words).chain(faces).join(" ")
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = &self.key;
        let value = match self.options.len() {
            1..=4 => self.options.join("|"),
            _ if self.style == Style::Option => String::new(),
            _ => key.to_uppercase(),
        };
        let text = match self.style {
            Style::Word | Style::Text | Style::Dice => value,
            Style::Words => format!("{value}..."),
            Style::Option => format!("{key}={value}"),
            Style::Flag => key.to_owned(),
            Style::After(keyword) => format!("{keyword} {value}"),
        };
        if self.required { out.write_str(&text) } else { write!(out, "[{text}]") }
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)?;
        self.as_shown().try_for_each(|(_, slot)| write!(out, " {slot}"))
    }
}
