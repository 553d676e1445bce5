//! Finding a thing by what was typed. The generic parts are kept small, since each caller has its
//! own copy of them.

use std::cmp::Ordering;
use std::fmt::Display;

use itertools::Itertools;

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
    joined: String,
    best: Option<Closeness>,
}

impl Search {
    fn new(typed: &str) -> Self {
        let wanted = fold(typed.trim());
        Self { joined: joined(&wanted), wanted, best: None }
    }

    /// How this name stands against the best so far, which it may become. `Less` is closer.
    fn compare(&mut self, name: &str) -> Ordering {
        // "Goblin 1" is never short for "Goblin 10".
        let is_unfinished = self.wanted.ends_with(|letter: char| !letter.is_ascii_digit());
        let closeness = match fold(name) {
            name if name == self.wanted => Closeness::Same,
            name if joined(&name) == self.joined => Closeness::SameWhenJoined,
            name if is_unfinished && name.starts_with(&self.wanted) => Closeness::Beginning,
            _ => return Ordering::Greater,
        };
        let standing = self.best.map_or(Ordering::Less, |best| closeness.cmp(&best));
        if standing.is_lt() {
            self.best = Some(closeness);
        }
        standing
    }
}

fn joined(text: &str) -> String {
    text.replace([' ', '-', '_'], "")
}

/// What a typed word could mean: every thing whose name is as close as the closest.
pub fn matching<N: Display, T>(typed: &str, all: impl IntoIterator<Item = (N, T)>) -> Vec<(N, T)> {
    let (mut search, mut found) = (Search::new(typed), Vec::new());
    for one in all {
        match search.compare(&one.0.to_string()) {
            Ordering::Less => found.clear(),
            Ordering::Equal => {}
            Ordering::Greater => continue,
        }
        found.push(one);
    }
    found
}

/// The one thing that a typed word means, or a refusal that says what would work.
pub fn find<N: Display, T>(typed: &str, what: &str, all: impl IntoIterator<Item = (N, T)>) -> Done<T> {
    let (mut search, mut names, mut found) = (Search::new(typed), Vec::new(), None);
    for (name, thing) in all {
        let name = name.to_string();
        match search.compare(&name) {
            Ordering::Less => found = Some(thing),
            Ordering::Equal => found = None,
            Ordering::Greater => {}
        }
        names.push(name);
    }
    found.ok_or_else(|| refusal(typed, what, &names))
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

fn refusal(typed: &str, what: &str, names: &[String]) -> Stop {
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
