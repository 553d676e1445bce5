//! Finding a thing by what was typed. The generic parts are kept small, since each caller has its
//! own copy of them.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{Display, Write};

use itertools::Itertools;
use smallvec::SmallVec;

use crate::engine::text::{either, fold};
use crate::engine::{Done, Name, Stop};

/// From the best match to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Closeness {
    Same,
    /// As `goblin2` is to `Goblin 2`.
    SameWhenJoined,
    Beginning,
}

struct Search {
    wanted: String,
    best: Option<Closeness>,
    /// Every name so far, and where each ends.
    names: String,
    ends: SmallVec<[usize; 16]>,
}

impl Search {
    fn new(typed: &str) -> Self {
        Self {
            wanted: fold(typed.trim()),
            best: None,
            names: String::with_capacity(128),
            ends: SmallVec::new(),
        }
    }

    /// How this name stands against the best so far, which it may become. `Less` is closer.
    fn compare(&mut self, name: &dyn Display) -> Ordering {
        let start = self.names.len();
        // Writing to a string cannot fail.
        let _ = write!(self.names, "{name}");
        self.ends.push(self.names.len());
        let name = &self.names[start..];
        // "Goblin 1" is never short for "Goblin 10".
        let is_unfinished = self.wanted.ends_with(|letter: char| !letter.is_ascii_digit());
        // ASCII is folded as it is compared, since the bots look things up by name all the time.
        let name: Cow<'_, str> = if name.is_ascii() { name.into() } else { fold(name).into() };
        let folded = || name.bytes().map(|byte| byte.to_ascii_lowercase());
        let wanted = self.wanted.as_bytes();
        let closeness = match name.len().cmp(&wanted.len()) {
            Ordering::Equal if folded().eq(wanted.iter().copied()) => Closeness::Same,
            _ if joined_bytes(folded()).eq(joined_bytes(self.wanted.bytes())) => Closeness::SameWhenJoined,
            _ if is_unfinished && folded().take(wanted.len()).eq(wanted.iter().copied()) => {
                Closeness::Beginning
            }
            _ => return Ordering::Greater,
        };
        let standing = self.best.map_or(Ordering::Less, |best| closeness.cmp(&best));
        if standing.is_lt() {
            self.best = Some(closeness);
        }
        standing
    }

    fn names(&self) -> Vec<String> {
        let spans = [0].iter().chain(&self.ends).tuple_windows();
        spans.map(|(start, end)| self.names[*start..*end].to_owned()).collect()
    }
}

const JOINS: [char; 3] = [' ', '-', '_'];

fn joined(text: &str) -> String {
    text.replace(JOINS, "")
}

fn joined_bytes(text: impl Iterator<Item = u8>) -> impl Iterator<Item = u8> {
    text.filter(|byte| !JOINS.contains(&char::from(*byte)))
}

/// What a typed word could mean: every thing whose name is as close as the closest.
pub fn matching<N: Display, T>(typed: &str, all: impl IntoIterator<Item = (N, T)>) -> Vec<(N, T)> {
    let (mut search, mut found) = (Search::new(typed), Vec::new());
    for one in all {
        match search.compare(&one.0) {
            Ordering::Less => found.clear(),
            Ordering::Equal => {}
            Ordering::Greater => continue,
        }
        found.push(one);
    }
    found
}

/// The one thing that a typed word means, or a refusal that says what would work.
pub fn find<N: Display, T>(
    typed: &str,
    what: impl Display,
    all: impl IntoIterator<Item = (N, T)>,
) -> Done<T> {
    let (mut search, mut found) = (Search::new(typed), None);
    for (name, thing) in all {
        match search.compare(&name) {
            Ordering::Less => found = Some(thing),
            Ordering::Equal => found = None,
            Ordering::Greater => {}
        }
    }
    found.ok_or_else(|| refusal(typed, &what, &search.names()))
}

/// The same among things that each have a name of their own. The bots give one exactly, and need wait for no search.
pub fn find_named<'n, T>(
    typed: &str,
    what: impl Display,
    all: impl Iterator<Item = (&'n Name, T)> + Clone,
) -> Done<T> {
    match all.clone().find(|(name, _)| name.as_str() == typed) {
        Some((_, exact)) => Ok(exact),
        None => find(typed, what, all),
    }
}

/// How alike two names must be for one to be taken as a slip for the other.
const ALIKE: f64 = 0.8;

fn likeness(typed: &str, name: &str) -> f64 {
    strsim::jaro_winkler(&fold(name), &fold(typed).chars().take(Name::LONGEST).collect::<String>())
}

/// Whether a typed word begins one of the names, or may be one of them mistyped.
pub fn resembles(typed: &str, names: &[String]) -> bool {
    let wanted = joined(&fold(typed.trim()));
    let is_a_slip = |name: &String| {
        let slips = strsim::damerau_levenshtein(&joined(&fold(name)), &wanted);
        likeness(typed, name) > ALIKE && slips <= 1 + wanted.len() / 4
    };
    wanted.len() <= 4 * Name::LONGEST
        && names.iter().any(|name| joined(&fold(name)).starts_with(&wanted) || is_a_slip(name))
}

fn refusal(typed: &str, what: &dyn Display, names: &[String]) -> Stop {
    const MOST_LISTED: usize = 12;
    let alike = matching(typed, names.iter().map(|name| (name, ())));
    if !alike.is_empty() {
        return Stop::Nonsense(format!(
            "\"{typed}\" could be {}.",
            either(alike.iter().map(|(name, ())| name))
        ));
    }
    let likeness = |name: &String| likeness(typed, name);
    let nearest = names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let advice = match nearest {
        None => "There are none yet.".to_owned(),
        Some(name) if likeness(name) > ALIKE => format!("Did you mean {name}?"),
        Some(_) if names.len() <= MOST_LISTED => format!("Try {}.", either(names)),
        Some(_) => format!("Try {}, and so on.", names.iter().take(MOST_LISTED).join(", ")),
    };
    Stop::Nonsense(format!("No {what} is called \"{typed}\". {advice}"))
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
}
