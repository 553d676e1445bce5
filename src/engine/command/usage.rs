//! The shape of a command, as plain data: it reads lines, and writes them for forms.

use std::fmt;

use itertools::Itertools;

use super::words::{Word, in_quotes};
use super::{Args, Words, quoted};
use crate::engine::text::{either, find, fold};
use crate::engine::{Done, Stop, Typed, refuse};

/// Where a command stands in the menu and the manual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Group {
    Play,
    Fights,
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

#[derive(Clone, Debug)]
pub struct Slot {
    pub key: &'static str,
    pub help: &'static str,
    pub style: Style,
    pub required: bool,
    /// A few fixed values to choose from.
    pub options: Vec<String>,
    /// What may be typed, such as a range.
    pub hint: String,
    /// The form offers a list, which the game draws up.
    pub listed: bool,
    /// Something that is not on the list may be typed too.
    pub open: bool,
    /// The form starts with the selected or marked characters here.
    pub selected: bool,
}

#[derive(Clone, Debug)]
pub struct Usage {
    /// One word or two.
    pub name: &'static str,
    pub summary: &'static str,
    pub group: Group,
    pub slots: Vec<Slot>,
    pub key: Option<char>,
    /// The key runs it without showing the form, if nothing is missing.
    pub at_once: bool,
    /// Its odds are shown before it is run.
    pub has_odds: bool,
    /// It defines gear, a spell or a house rule, and so goes into a saved scenario.
    pub defines: bool,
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
) -> Done<(usize, &'l str)> {
    let split = |text: &'l str| {
        let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
        (fold(word), rest.trim_start())
    };
    let (first, after_first) = split(line);
    let (second, after_second) = split(after_first);
    let named = |name: &str| usages.clone().position(|usage| usage.name == name);
    if let Some(index) = named(&format!("{first} {second}")) {
        return Ok((index, after_second));
    }
    if let Some(index) = named(&first) {
        return Ok((index, after_first));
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
    fn is_placed(&self) -> bool {
        matches!(self.style, Style::Word | Style::Words)
    }
}

impl Usage {
    /// Reads what follows the command's name.
    pub fn parse(&self, rest: &str) -> Done<Args> {
        let mut args = Args::default();
        let mut placed = Vec::new();
        let mut words = Words::new(rest);
        let needed = self.slots.iter().filter(|slot| slot.is_placed() && slot.required).count();
        let tail = self.slots.iter().find(|slot| matches!(slot.style, Style::Text | Style::Dice));
        loop {
            if let Some(tail) = tail.filter(|_| placed.len() >= needed && !self.is_option(words)) {
                take_tail(tail, words.rest(), &mut args);
                break;
            }
            if let Some(faces) = words.rest().strip_prefix('@') {
                args.faces = Some(Typed::read_all(faces.split('#').next().unwrap_or_default())?);
                break;
            }
            if words.rest().starts_with('#') {
                break;
            }
            let Some(word) = words.take()? else { break };
            match self.keyed(&word, placed.len() >= needed, &mut words)? {
                Some((slot, _)) if args.has(slot.key) => refuse!("{} is given twice.", slot.key),
                Some((slot, value)) => args.push(slot.key, value),
                None => placed.push(word.text),
            }
        }
        self.place(placed, needed, &mut args)?;
        match self.missing(&args) {
            Some(slot) => Err(self.misuse(format!("{slot} is missing"))),
            None => Ok(args),
        }
    }

    pub fn missing(&self, args: &Args) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.required && !args.has(slot.key))
    }

    fn option(&self, key: &str) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.style == Style::Option && fold(slot.key) == fold(key))
    }

    /// Options may stand before a command's free text.
    fn is_option(&self, words: Words<'_>) -> bool {
        words.rest().split_once('=').is_some_and(|(key, _)| self.option(key).is_some())
    }

    /// The slot that a word names, with its value. Until the required words are in, a word that
    /// looks like a flag is one of them, so a character may be called Hidden.
    fn keyed(&self, word: &Word, flags_open: bool, words: &mut Words<'_>) -> Done<Option<(&Slot, String)>> {
        if word.quoted {
            return Ok(None);
        }
        if let Some((key, value)) = word.text.split_once('=').filter(|(key, _)| !key.is_empty()) {
            return match self.option(key) {
                Some(slot) => Ok(Some((slot, value.to_owned()))),
                None => Err(self.misuse(format!("There is no option {key}="))),
            };
        }
        let text = fold(&word.text);
        for slot in self.slots.iter().filter(|_| flags_open) {
            match slot.style {
                Style::Flag if slot.key == text => return Ok(Some((slot, text))),
                Style::After(keyword) if keyword == text => {
                    let value =
                        words.take()?.ok_or_else(|| self.misuse(format!("Nothing follows \"{keyword}\"")))?;
                    return Ok(Some((slot, value.text)));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Required slots get a word each; optional ones share what is spare, from the left.
    fn place(&self, placed: Vec<String>, needed: usize, args: &mut Args) -> Done {
        let mut spare = placed.len().saturating_sub(needed);
        let mut placed = placed.into_iter();
        for slot in self.slots.iter().filter(|slot| slot.is_placed()) {
            let extra = match slot.style {
                Style::Words => spare,
                _ => spare.min(usize::from(!slot.required)),
            };
            spare -= extra;
            placed
                .by_ref()
                .take(usize::from(slot.required) + extra)
                .for_each(|word| args.push(slot.key, word));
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

    /// The line that [`Self::parse`] reads back as these values.
    pub fn line(&self, args: &Args) -> String {
        let is_keyword = |value: &str| {
            self.slots.iter().any(|slot| match slot.style {
                Style::Flag => slot.key == fold(value),
                Style::After(keyword) => keyword == fold(value),
                _ => false,
            })
        };
        let order = |slot: &&Slot| (matches!(slot.style, Style::Text | Style::Dice), !slot.is_placed());
        let words = self.slots.iter().sorted_by_key(order).flat_map(|slot| {
            args.all(slot.key).map(move |value| match slot.style {
                Style::Word | Style::Words if is_keyword(value) => in_quotes(value),
                Style::Word | Style::Words => quoted(value),
                Style::Option => format!("{}={}", slot.key, quoted(value)),
                Style::Flag => slot.key.to_owned(),
                Style::After(keyword) => format!("{keyword} {}", quoted(value)),
                Style::Text | Style::Dice => value.to_owned(),
            })
        });
        std::iter::once(self.name.to_owned()).chain(words).join(" ")
    }
}

fn take_tail(slot: &Slot, rest: &str, args: &mut Args) {
    let with_faces = rest.rsplit_once('@').filter(|_| slot.style == Style::Dice);
    let with_faces =
        with_faces.and_then(|(text, faces)| Some((text.trim_end(), Typed::read_all(faces).ok()?)));
    let (text, faces) = with_faces.map_or((rest, None), |(text, faces)| (text, Some(faces)));
    args.faces = faces;
    if !text.is_empty() {
        args.push(slot.key, text);
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = self.key;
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
        self.slots.iter().try_for_each(|slot| write!(out, " {slot}"))
    }
}
