//! People's text: names and prose, and how they are compared and listed.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, ToSmolStr};
use unicode_normalization::UnicodeNormalization;

pub use super::finding::{find, find_named, matching, resembles};
use crate::engine::Value;
use crate::engine::record::Whole;

/// The name of a person or thing: one short line, kept as typed. Most are held inline, since the rules
/// copy and compare names all the time.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name(SmolStr);

impl Name {
    pub const LONGEST: usize = 80;

    /// A name that the program made up, or took from checked content.
    pub fn ours(text: impl Display) -> Self {
        Self::shortened(&printable(text.to_smolstr().trim()))
    }

    /// The same for words in the source, which need no mending.
    pub const fn fixed(text: &'static str) -> Self {
        Self(SmolStr::new_static(text))
    }

    fn shortened(text: &str) -> Self {
        let end = (text.len() > Self::LONGEST).then(|| text.char_indices().nth(Self::LONGEST)).flatten();
        Self(if text.is_empty() { "?" } else { end.map_or(text, |(end, _)| &text[..end]) }.into())
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Without any number at its end: "Goblin 2" is a Goblin.
    pub fn kind(&self) -> &str {
        self.0.trim_end_matches(char::is_numeric).trim_end()
    }

    pub fn is(&self, typed: &str) -> bool {
        self.0.eq_ignore_ascii_case(typed)
            || !(self.0.is_ascii() && typed.is_ascii()) && fold(&self.0) == fold(typed)
    }
}

/// As text is ordered. Sheets are maps by name, and the first letter decides most comparisons.
impl Ord for Name {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let first = |name: &Self| name.0.bytes().next();
        first(self).cmp(&first(other)).then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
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
    /// Its first line keeps its indent.
    pub fn indented(text: &str) -> Self {
        let blank = text.len() - text.trim_start().len();
        Self(text[text[..blank].rfind('\n').map_or(0, |at| at + 1)..].trim_end().into())
    }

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

/// The same for several lines, whose tabs are kept.
pub fn printable_lines(text: &str) -> Cow<'_, str> {
    let is_unsafe = |letter: char| is_control(letter) && !matches!(letter, '\n' | '\t');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    text.replace("\r\n", "\n")
        .replace(['\r', '\u{2028}', '\u{2029}'], "\n")
        .replace(is_unsafe, "\u{fffd}")
        .into()
}

/// The form in which names are compared: case, composition and the style of apostrophe are ignored.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.to_uppercase().to_lowercase().nfc().map(|letter| if letter == '’' { '\'' } else { letter }).collect()
}

/// Windows takes a file of such a name for a device, whatever its extension and its folder.
pub fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let port = stem.strip_prefix("com").or_else(|| stem.strip_prefix("lpt"));
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || port.is_some_and(|port| port.chars().count() == 1 && "0123456789¹²³".contains(port))
}

fn listed(items: &[String], last_link: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] => format!("{} {last_link} {last}", first.join(", ")),
    }
}

fn each_written(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    let mut all = Vec::new();
    for item in items {
        all.push(item.to_string());
    }
    all
}

/// "a, b or c"
pub fn either(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(&each_written(items), "or")
}

/// "a, b and c"
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(&each_written(items), "and")
}

/// "a, b and 5 more"
pub fn some_of(most: usize, mut all: Vec<String>) -> String {
    let more = all.drain(most.min(all.len())..).len();
    all.extend((more > 0).then(|| format!("{more} more")));
    listed(&all, "and")
}

/// "1 die", "3 dice"
pub fn counted(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}

/// "spear ×2", or just "spear".
pub fn so_many(name: impl Display, count: i32) -> String {
    if count > 1 { format!("{name} ×{count}") } else { name.to_string() }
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

    #[test]
    fn escape_codes_are_not_printable() {
        assert_eq!(printable("a\u{1b}[2Jb\tc"), "a\u{fffd}[2Jb c");
        assert!(Name::read("a\u{1b}b").unwrap_err().contains("control"));
    }
}
