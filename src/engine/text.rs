//! People's text: names, prose, and finding a thing by what was typed.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::engine::record::Whole;
use crate::engine::{Done, Value, refuse};

/// The name of a person or thing: one short line, kept as typed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name(Arc<str>);

impl Name {
    pub const LONGEST: usize = 80;

    /// A name that the program made up, or took from checked content.
    pub fn ours(text: impl Display) -> Self {
        let text: String = printable(text.to_string().trim()).chars().take(Self::LONGEST).collect();
        Self(if text.is_empty() { "?" } else { &text }.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is(&self, typed: &str) -> bool {
        match self.0.is_ascii() && typed.is_ascii() {
            true => self.0.eq_ignore_ascii_case(typed),
            false => fold(&self.0) == fold(typed),
        }
    }
}

impl Value for Name {
    fn read(word: &str) -> Result<Self, String> {
        match word.trim() {
            "" => Err("cannot be empty".to_owned()),
            name if name.chars().count() > Self::LONGEST => {
                Err(format!("must be at most {} characters", Self::LONGEST))
            }
            name if name.contains(is_control) => Err("cannot hold control characters".to_owned()),
            name => Ok(Self(name.into())),
        }
    }

    fn show(&self) -> String {
        self.to_string()
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::read(&text).map_err(|fault| format!("a name {fault}"))
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.to_string()
    }
}

impl Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0)
    }
}

impl Whole for Name {}

/// Free text, such as a goal or a perk. The limit on a line bounds its length.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Prose(Arc<str>);

impl Prose {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Prose {
    fn from(text: &str) -> Self {
        Self(text.trim().into())
    }
}

impl Value for Prose {
    fn read(word: &str) -> Result<Self, String> {
        Ok(word.into())
    }

    fn show(&self) -> String {
        self.to_string()
    }
}

impl Display for Prose {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0)
    }
}

impl Whole for Prose {}

/// Includes the marks that reorder or break the text around them.
pub fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line that is safe to send to a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let shown = |letter: char| match letter {
        '\t' | '\n' | '\r' => ' ',
        _ if is_control(letter) => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(shown).collect::<String>().into()
}

/// The form in which names are compared: case, composition and the style of apostrophe are ignored.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.to_uppercase().to_lowercase().nfc().map(|letter| if letter == '’' { '\'' } else { letter }).collect()
}

/// What a typed word could mean. An exact name beats one that differs only in its spaces and
/// hyphens (`goblin2`), which beats a prefix.
pub fn matching<N: Display, T>(typed: &str, all: impl IntoIterator<Item = (N, T)>) -> Vec<(N, T)> {
    let joined = |text: &str| text.replace([' ', '-', '_'], "");
    let wanted = fold(typed.trim());
    // "Goblin 1" is never short for "Goblin 10".
    let is_unfinished = wanted.ends_with(|letter: char| !letter.is_ascii_digit());
    let closeness = |name: &N| match fold(&name.to_string()) {
        name if name == wanted => Some(0),
        name if joined(&name) == joined(&wanted) => Some(1),
        name if is_unfinished && name.starts_with(&wanted) => Some(2),
        _ => None,
    };
    let close = all.into_iter().filter_map(|(name, thing)| Some((closeness(&name)?, (name, thing))));
    close.min_set_by_key(|(closeness, _)| *closeness).into_iter().map(|(_, found)| found).collect()
}

/// The one thing that a typed word means, or a refusal that says what would work.
pub fn find<N: Display, T>(typed: &str, what: &str, all: impl IntoIterator<Item = (N, T)>) -> Done<T> {
    const MOST_LISTED: usize = 12;
    let all: Vec<(String, T)> = all.into_iter().map(|(name, thing)| (name.to_string(), thing)).collect();
    let names: Vec<String> = all.iter().map(|(name, _)| name.clone()).collect();
    let found = match matching(typed, all).into_iter().exactly_one() {
        Ok((_, thing)) => return Ok(thing),
        Err(found) => found.map(|(name, _)| name).collect_vec(),
    };
    if !found.is_empty() {
        refuse!("\"{typed}\" could be {}.", either(found));
    }
    let wanted: String = fold(typed).chars().take(Name::LONGEST).collect();
    let likeness = |name: &String| strsim::jaro_winkler(&fold(name), &wanted);
    let nearest = names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let advice = match nearest {
        None => "There are none yet.".to_owned(),
        Some(name) if likeness(name) > 0.8 => format!("Did you mean {name}?"),
        Some(_) if names.len() <= MOST_LISTED => format!("Try {}.", either(&names)),
        Some(_) => format!("Try {}, and so on.", names.iter().take(MOST_LISTED).join(", ")),
    };
    refuse!("No {what} is called \"{typed}\". {advice}")
}

fn listed(items: impl IntoIterator<Item = impl Display>, last_link: &str) -> String {
    match items.into_iter().map(|item| item.to_string()).collect_vec().as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] => format!("{} {last_link} {last}", first.join(", ")),
    }
}

/// "a, b or c"
pub fn either(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, "or")
}

/// "a, b and c"
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, "and")
}

/// "1 die", "3 dice"
pub fn counted(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}

/// "light-armor" as "Light armor"
pub fn capital(word: impl Display) -> String {
    upper_first(&word.to_string().replace('-', " "))
}

/// With a capital and a full stop, and otherwise as it was.
pub fn sentence(text: impl Display) -> String {
    upper_first(&format!("{text}."))
}

fn upper_first(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(typed: &str) -> Result<&'static str, String> {
        let names = ["Daniel", "Dan", "Zoë O'Hara", "Goblin 2", "Goblin 21"];
        find(typed, "one", names.map(|name| (name, name))).map_err(|stop| stop.to_string())
    }

    #[test]
    fn an_exact_name_beats_a_prefix() {
        assert_eq!(found("DAN"), Ok("Dan"));
        assert_eq!(found("dani"), Ok("Daniel"));
        assert_eq!(found("goblin2"), Ok("Goblin 2"));
        assert_eq!(found("da"), Err("\"da\" could be Daniel or Dan.".to_owned()));
    }

    #[test]
    fn a_number_is_never_completed() {
        let refusal = find("Goblin 1", "one", [("Goblin 10", ())]).unwrap_err();
        assert!(refusal.to_string().starts_with("No one is called"));
    }

    #[test]
    fn accents_and_apostrophes_match_however_they_are_typed() {
        assert_eq!(found("ZOE\u{308} O’HARA"), Ok("Zoë O'Hara"));
    }

    #[test]
    fn a_near_miss_is_named() {
        assert_eq!(found("Danial"), Err("No one is called \"Danial\". Did you mean Daniel?".to_owned()));
    }

    #[test]
    fn escape_codes_are_not_printable() {
        assert_eq!(printable("a\u{1b}[2Jb\tc"), "a\u{fffd}[2Jb c");
        assert!(Name::read("a\u{1b}b").unwrap_err().contains("control"));
    }
}
