//! Descriptions, made from the effects themselves.

mod circumstances;
mod effects;
mod names;
mod steps;

use crate::games::ashfall::book::effect::{Effect, Formula, Variable};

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
    !words.contains([',', ':', ';', '(']) && !words.contains(" if ")
}

/// What `head` governs runs to the next semicolon, so only a body that holds one needs brackets.
fn governed(head: &str, body: &str) -> String {
    if body.contains(';') { format!("{head} ({body})") } else { format!("{head}, {body}") }
}

impl Words<'_> {
    fn signed(&self, formula: &Formula) -> String {
        let text = self.0(formula);
        if text.starts_with(['-', '+']) { text } else { format!("+{text}") }
    }
}
