//! A game's `run.ron`. In any text `{hero}` is the one whom the place is about, and `{party}` is everyone.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Difficulty;
use crate::engine::text::capital;
use crate::engine::{Name, Tone, words};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "E: Deserialize<'de>")]
pub struct Content<E> {
    /// "descent", "raid".
    pub called: String,
    /// The game's own words for the kinds of place.
    #[serde(default)]
    pub kinds: BTreeMap<Kind, String>,
    #[serde(default)]
    pub stocks: Vec<Stock>,
    /// One is drawn for each run.
    pub premises: Vec<Premise<E>>,
    pub stages: Vec<Stage>,
    /// As each place is left.
    #[serde(default)]
    pub after_each: Vec<Effect<E>>,
    pub places: Vec<Place<E>>,
    #[serde(default)]
    pub finds: Vec<Find<E>>,
}

/// Something that the run counts, such as powder.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stock {
    pub name: Name,
    /// On easy, normal and hard.
    pub start: (i32, i32, i32),
    pub most: i32,
    /// Of one, to careful play.
    pub worth: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "E: Deserialize<'de>")]
pub struct Premise<E> {
    pub title: Name,
    pub opening: String,
    /// The first words of the epilogue.
    pub won: String,
    pub lost: String,
    #[serde(default)]
    pub does: Vec<Effect<E>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub name: Name,
    /// One is told on entering it.
    #[serde(default)]
    pub texts: Vec<String>,
    /// The kinds of place in each row of the route, one to four. They are shuffled.
    pub rows: Vec<Vec<Kind>>,
}

words! {
    pub enum Kind {
        Danger,
        /// A greater danger, for a greater reward.
        Peril,
        Event,
        Bargain,
        Cache,
        Rest,
        Finale,
        /// It is on no route, and is reached by `Then`.
        Sequel,
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "E: Deserialize<'de>")]
pub struct Place<E> {
    pub title: Name,
    pub kind: Kind,
    /// Counted from 1. With none it may lie in any.
    #[serde(default)]
    pub stages: Vec<usize>,
    /// It lies only on the routes of this premise.
    #[serde(default)]
    pub premise: Option<Name>,
    /// What can be seen of it from the fork before.
    #[serde(default)]
    pub hint: String,
    #[serde(default)]
    pub text: String,
    pub choices: Vec<Choice<E>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "E: Deserialize<'de>")]
pub struct Choice<E> {
    pub label: String,
    /// Without these it is not shown.
    #[serde(default)]
    pub needs: Vec<Need>,
    pub does: Vec<Effect<E>>,
}

#[derive(Deserialize)]
pub enum Need {
    /// A find or a mark.
    Has(Name),
    Lacks(Name),
    AtLeast(Name, i32),
    Below(Name, i32),
    On(Difficulty),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "E: Deserialize<'de>")]
pub enum Effect<E> {
    Own(E),
    /// Adds to a stock, or takes what there is of it.
    Stock(Name, i32),
    /// The choice cannot be taken without so much.
    Pay(Name, i32),
    Say(String),
    /// A sentence for the epilogue.
    Remember(String),
    /// Something for a later `Has` to ask about.
    Mark(Name),
    Gain(Name),
    /// A find that is not held, from a pile. Those of one place differ by their numbers, and are seen beforehand.
    Draw(Name, usize),
    Lose(Name),
    /// A line of the game for each of the party, with `$` for their name, and its few words.
    Each(String, String),
    /// The same for the one whom the place is about.
    One(String, String),
    /// A check by whoever is best at it, whom the place is then about. A partial success is a pass, unless it
    /// has effects of its own.
    Test {
        line: String,
        of: String,
        pass: Vec<Self>,
        #[serde(default)]
        partial: Option<Vec<Self>>,
        fail: Vec<Self>,
    },
    Luck {
        in_six: i32,
        then: Vec<Self>,
        #[serde(default)]
        otherwise: Vec<Self>,
    },
    If {
        need: Need,
        then: Vec<Self>,
        #[serde(default)]
        otherwise: Vec<Self>,
    },
    /// Nothing may follow it in its list.
    Challenge {
        of: E,
        #[serde(default)]
        won: Vec<Self>,
        #[serde(default)]
        otherwise: Vec<Self>,
    },
    /// Goes on to the choices of a sequel.
    Then(Name),
    /// Each ends the run, with a headline.
    Win(String),
    Fail(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "E: Deserialize<'de>")]
pub struct Find<E> {
    pub name: Name,
    pub pile: Name,
    /// Its rule, in a few words.
    pub about: String,
    /// To careful play, with the whole route ahead, besides what it does at once.
    pub worth: f64,
    #[serde(default)]
    pub does: Vec<Effect<E>>,
    /// As each challenge has started, and after each that is won.
    #[serde(default)]
    pub before: Vec<Effect<E>>,
    #[serde(default)]
    pub after: Vec<Effect<E>>,
    /// A sentence for the epilogue of whoever still has it.
    #[serde(default)]
    pub kept: String,
}

impl<E> Effect<E> {
    /// The lists of effects within it.
    pub fn branches(&self) -> Vec<&[Self]> {
        match self {
            Self::Test { pass, partial, fail, .. } => {
                vec![pass, partial.as_deref().unwrap_or_default(), fail]
            }
            Self::Luck { then, otherwise, .. }
            | Self::If { then, otherwise, .. }
            | Self::Challenge { won: then, otherwise, .. } => vec![then, otherwise],
            _ => Vec::new(),
        }
    }
}

/// Each effect, followed by those within it.
pub fn flattened<'e, E>(effects: &'e [Effect<E>], all: &mut Vec<&'e Effect<E>>) {
    for effect in effects {
        all.push(effect);
        effect.branches().into_iter().for_each(|branch| flattened(branch, all));
    }
}

impl<E> Find<E> {
    pub(super) fn tone(&self) -> Tone {
        if self.worth < 0.0 { Tone::Bad } else { Tone::Good }
    }
}

impl<E> Place<E> {
    /// A run records which of these it is playing.
    pub(super) fn challenges(&self) -> Vec<&Effect<E>> {
        let mut all = Vec::new();
        self.choices.iter().for_each(|choice| flattened(&choice.does, &mut all));
        all.retain(|effect| matches!(effect, Effect::Challenge { .. }));
        all
    }
}

impl<E> Content<E> {
    pub fn place(&self, title: &Name) -> Option<&Place<E>> {
        self.places.iter().find(|place| place.title == *title)
    }

    pub fn find(&self, name: &Name) -> Option<&Find<E>> {
        self.finds.iter().find(|find| find.name == *name)
    }

    pub(super) fn premise(&self, title: &Name) -> Option<&Premise<E>> {
        self.premises.iter().find(|premise| premise.title == *title)
    }

    pub fn word_for(&self, kind: Kind) -> String {
        self.kinds.get(&kind).cloned().unwrap_or_else(|| capital(kind))
    }
}
