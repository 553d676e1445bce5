//! The shape of a command, as plain data: it reads lines, and writes them for forms.

use std::fmt;

use itertools::Itertools;

use super::value::SpreadOf;
use super::words::{Word, in_quotes};
use super::{Asked, Draft, Meant, Words, quoted};
use crate::dice::Dice;
use crate::engine::text::{either, find, fold};
use crate::engine::{Done, Kept, Ordered, Spread, Stop, Typed, Value, refuse};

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

/// The command that a line begins with, and the rest of the line.
pub fn which<'l, 'u>(
    line: &'l str,
    usages: impl Iterator<Item = &'u Usage> + Clone,
) -> Done<(&'u Usage, &'l str)> {
    let split = |text: &'l str| {
        let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
        (fold(word), rest.trim_start())
    };
    let (first, after_first) = split(line);
    let (second, after_second) = split(after_first);
    let named = |name: &str| usages.clone().find(|usage| usage.name == name);
    if let Some(usage) = named(&format!("{first} {second}")) {
        return Ok((usage, after_second));
    }
    if let Some(usage) = named(&first) {
        return Ok((usage, after_first));
    }
    let heads = usages.clone().filter_map(|usage| usage.name.split(' ').next()).unique();
    let head = find(&first, "command", heads.map(|head| (head, head)))?;
    let forms = usages.map(|usage| usage.name).filter(|name| name.split(' ').next() == Some(head));
    let forms = either(forms.map(|name| format!("`{name}`")));
    if head == first {
        refuse!("Say which: {forms}.")
    } else {
        refuse!("No command is called \"{first}\". Did you mean {forms}?")
    }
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

    fn is_placed(&self) -> bool {
        matches!(self.style, Style::Word | Style::Words)
    }

    fn is_tail(&self) -> bool {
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

    fn numbered(&self) -> impl Iterator<Item = (usize, &Slot)> {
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

    /// Reads what follows the command's name.
    pub fn parse(&self, rest: &str) -> Done<Draft> {
        let mut draft = Draft::blank(self.name);
        let mut placed = Vec::new();
        let mut words = Words::new(rest);
        let needed = self.slots.iter().filter(|slot| slot.is_placed() && slot.required).count();
        let tail = self.numbered().find(|(_, slot)| slot.is_tail());
        loop {
            if let Some((at, tail)) = tail.filter(|_| placed.len() >= needed && !self.is_option(words)) {
                take_tail(at, tail, words.rest(), &mut draft);
                break;
            }
            if let Some(faces) = words.rest().strip_prefix('@') {
                draft.faces = Some(Typed::read_all(faces.split('#').next().unwrap_or_default())?);
                break;
            }
            if words.rest().starts_with('#') {
                break;
            }
            let Some(word) = words.take()? else { break };
            match self.keyed(&word, placed.len() >= needed, &mut words)? {
                Some((at, _)) if draft.has(at) => refuse!("{} is given twice.", self.slots[at].key),
                Some((at, value)) => draft.push(at, value),
                None => placed.push(word.text),
            }
        }
        if self.takes_an_amount() {
            join_sums(&mut placed);
        }
        self.place(placed, needed, &mut draft)?;
        self.check_whole(&draft).map(|()| draft)
    }

    pub fn check_whole(&self, draft: &Draft) -> Done {
        // A word that is known by its place cannot follow a gap.
        let is_spare = |(_, slot): &(usize, &Slot)| slot.is_placed() && !slot.required;
        let last_given =
            self.numbered().filter(is_spare).map(|(at, _)| at).filter(|at| draft.has(*at)).last();
        let is_needed =
            |slot: &(usize, &Slot)| slot.1.required || is_spare(slot) && Some(slot.0) < last_given;
        match self.numbered().filter(is_needed).find(|(at, _)| !draft.has(*at)) {
            Some((_, slot)) => Err(self.misuse(format!("{slot} is missing"))),
            None => Ok(()),
        }
    }

    fn option(&self, key: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.style == Style::Option && fold(&slot.key) == fold(key))
    }

    /// Options may stand before a command's free text.
    fn is_option(&self, words: Words<'_>) -> bool {
        words.rest().split_once('=').is_some_and(|(key, _)| self.option(key).is_some())
    }

    /// The slot that a word names, with its value. Until the required words are in, a word that
    /// looks like a flag is one of them, so a character may be called Hidden.
    fn keyed(&self, word: &Word, flags_open: bool, words: &mut Words<'_>) -> Done<Option<(usize, String)>> {
        if word.quoted {
            return Ok(None);
        }
        // The `=` of `5d10>=6` belongs to the dice.
        let is_key = |key: &str| !key.is_empty() && !key.ends_with(['<', '>', '{']);
        if let Some((key, value)) = word.text.split_once('=').filter(|(key, _)| is_key(key)) {
            return match self.option(key) {
                Some(at) => Ok(Some((at, value.to_owned()))),
                None => Err(self.misuse(format!("There is no option {key}="))),
            };
        }
        let text = fold(&word.text);
        for (at, slot) in self.numbered().filter(|_| flags_open) {
            match slot.style {
                Style::Flag if slot.key == text => return Ok(Some((at, true.show()))),
                Style::After(keyword) if keyword == text => {
                    let value =
                        words.take()?.ok_or_else(|| self.misuse(format!("Nothing follows \"{keyword}\"")))?;
                    return Ok(Some((at, value.text)));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Required slots get a word each; optional ones share what is spare, from the left.
    fn place(&self, placed: Vec<String>, needed: usize, draft: &mut Draft) -> Done {
        let mut spare = placed.len().saturating_sub(needed);
        let mut placed = placed.into_iter();
        for (at, slot) in self.numbered().filter(|(_, slot)| slot.is_placed()) {
            let extra = match slot.style {
                Style::Words => spare,
                _ => spare.min(usize::from(!slot.required)),
            };
            spare -= extra;
            placed.by_ref().take(usize::from(slot.required) + extra).for_each(|word| draft.push(at, word));
        }
        match placed.next() {
            Some(word) => {
                Err(self.misuse(format!("\"{word}\" is not expected (quote a name that has spaces)")))
            }
            None => Ok(()),
        }
    }

    fn misuse(&self, fault: String) -> Stop {
        Stop::Nonsense(format!("{fault}. Use: {self}"))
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

/// Makes one word of `2d6 + 3`.
fn join_sums(words: &mut Vec<String>) {
    let mut at = 0;
    while let Some(three @ [_, sign, _]) = words.get(at..at + 3) {
        let sum = three.join(" ");
        let is_sign = sign.chars().exactly_one().is_ok_and(|sign| !sign.is_alphanumeric());
        if is_sign && sum.parse::<Dice>().is_ok() {
            words.splice(at..at + 3, [sum]);
        } else {
            at += 1;
        }
    }
}

fn take_tail(at: usize, slot: &Slot, rest: &str, draft: &mut Draft) {
    let with_faces = rest.rsplit_once('@').filter(|_| slot.style == Style::Dice);
    let with_faces =
        with_faces.and_then(|(text, faces)| Some((text.trim_end(), Typed::read_all(faces).ok()?)));
    let (text, faces) = with_faces.map_or((rest, None), |(text, faces)| (text, Some(faces)));
    draft.faces = faces;
    if !text.is_empty() {
        draft.push(at, text);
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
