//! Descriptions, made from the effects themselves.

mod circumstances;
mod effects;
mod names;
mod steps;

use crate::engine::text::{all_of, counted};
use crate::games::ashfall::book::effect::{ANY_DISTANCE, Effect, Formula, Variable};

/// As a formula says `amount`.
const AMOUNT: &str = "that amount";

/// For nobody in particular.
pub fn described(effects: &[Effect]) -> String {
    described_among(effects, effects)
}

/// Some of a feature's effects, with the figures that `all` of them give.
pub fn described_among(all: &[Effect], effects: &[Effect]) -> String {
    let known = |variable: &Variable| {
        all.iter().find_map(|effect| match (effect, variable) {
            (Effect::Figure(name, formula), Variable::Figure(wanted)) if name.is(wanted) => {
                formula.worked_out(&|_| None)
            }
            _ => None,
        })
    };
    Words(&|formula| formula.in_words(&known)).effects(effects)
}

/// It puts formulas into words with this, so that a sheet can show its own figures.
pub struct Words<'a>(pub &'a dyn Fn(&Formula) -> String);

/// It has no parts of its own, so words that follow it still belong to it.
fn is_plain(words: &str) -> bool {
    !words.contains([',', ':', ';', '(']) && !words.contains(" if ") && !words.contains("it ends ")
}

/// What `head` governs runs to the next semicolon, so only a body that holds one needs brackets.
fn governed(head: &str, body: &str) -> String {
    if body.contains(';') { format!("{head} ({body})") } else { format!("{head}, {body}") }
}

/// It follows whom it is said of, and is nothing where there is no limit.
fn within(feet: u16) -> String {
    match feet {
        ANY_DISTANCE => String::new(),
        5280 => " within a mile".to_owned(),
        _ => format!(" within {feet} ft"),
    }
}

/// In the largest unit that goes into it.
fn time(minutes: u32) -> String {
    match minutes {
        2880.. if minutes.is_multiple_of(1440) => counted(minutes / 1440, "day", "days"),
        60.. if minutes.is_multiple_of(60) => counted(minutes / 60, "hour", "hours"),
        _ => counted(minutes, "minute", "minutes"),
    }
}

/// A list with "and", in which neighbours that begin alike say so once: "advantage on Deception and Insight".
fn listed(all: Vec<String>) -> String {
    const OPENINGS: [&str; 10] = [
        "counts as ",
        "advantage on ",
        "disadvantage on ",
        "resists ",
        "immune to ",
        "they are ",
        "they have ",
        "they count as ",
        "the target is ",
        "the target counts as ",
    ];
    let opening = |words: &str| {
        OPENINGS.into_iter().find(|it| {
            words.strip_prefix(it).is_some_and(|rest| !rest.starts_with("not ") && !rest.contains(" or "))
        })
    };
    let mut parts = Vec::new();
    for alike in all.chunk_by(|a, b| opening(a).is_some() && opening(a) == opening(b)) {
        let start = alike.first().and_then(|it| opening(it)).unwrap_or("");
        parts.push(format!("{start}{}", all_of(alike.iter().map(|it| &it[start.len()..]))));
    }
    all_of(parts)
}

impl Words<'_> {
    fn signed(&self, formula: &Formula) -> String {
        let text = self.0(formula);
        if text.starts_with(['-', '+']) { text } else { format!("+{text}") }
    }
}
