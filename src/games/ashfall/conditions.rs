//! What conditions, Exhaustion and lost Humanity do, from `assets/ashfall/conditions.ron`.

use std::sync::LazyLock;

use itertools::chain;
use serde::Deserialize;

use super::Ashfall;
use super::attack::Delivery;
use super::attributes::Scope;
use super::sheet::{Person, Species};
use crate::engine::{Done, Name, Pick, Who, asset};

pub const BLEEDING: &str = "Bleeding";
pub const BURNING: &str = "Burning";
pub const PRONE: &str = "Prone";
pub const SURPRISED: &str = "Surprised";
pub const WOUNDED: &str = "Wounded";

static CONDITIONS: LazyLock<Conditions> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/ashfall/conditions.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Conditions {
    named: Vec<ConditionRow>,
    exhaustion: Vec<Vec<Effect>>,
    humanity: Vec<(i32, Vec<Effect>)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ConditionRow {
    name: Name,
    #[serde(default)]
    note: String,
    #[serde(default)]
    effects: Vec<Effect>,
}

#[derive(PartialEq, Deserialize)]
pub enum Effect {
    Advantage(Scope),
    Disadvantage(Scope),
    Penalty(Scope, i32),
    Fails(Scope),
    /// Such attacks on the bearer have advantage.
    Exposed(Delivery),
    /// Such attacks on the bearer have disadvantage.
    Elusive(Delivery),
    /// Melee hits on the bearer are critical.
    Helpless,
    NoAgility,
    NoActions,
    NoReactions,
    /// The bearer helps nobody to flank. Nor does anyone who has no actions.
    NoFlanking,
    ResistsAll,
    /// The bearer does not move nearer to what they fear.
    Afraid,
    /// A turn goes on Strides or on other actions, and not on both.
    MovesOrActs,
    Slower(i32),
    HalfSpeed,
    SpeedAtMost(i32),
    /// No speed, where speed goes by the book.
    Immobile,
    /// A percentage of max HP. Only the largest counts.
    HpLost(i32),
}

pub fn picks() -> Vec<Pick> {
    CONDITIONS.named.iter().map(|known| Pick::new(&known.name, &known.note)).collect()
}

impl Person {
    /// Everything that bears on them, each with the name of its cause.
    pub fn effects(&self) -> impl Iterator<Item = (&'static str, &'static Effect)> {
        let sheet = &self.sheet;
        let levels = CONDITIONS.exhaustion.iter().take(sheet.exhaustion.count() as usize).flatten();
        let estranged = CONDITIONS.humanity.iter().find(|(most, _)| sheet.humanity.get() <= *most);
        let estranged = estranged.filter(|_| sheet.species != Species::Synthetic);
        let named = if self.conditions.is_empty() { &[][..] } else { &CONDITIONS.named };
        let named = named.iter().filter(|known| self.has(known.name.as_str()));
        chain!(
            levels.map(|effect| ("Exhaustion", effect)),
            estranged.into_iter().flat_map(|(_, effects)| effects).map(|effect| ("Humanity", effect)),
            named.flat_map(|known| known.effects.iter().map(|effect| (known.name.as_str(), effect))),
        )
    }

    pub fn cause_of(&self, wanted: &Effect) -> Option<&'static str> {
        self.effects().find(|(_, effect)| *effect == wanted).map(|(cause, _)| cause)
    }

    /// The condition that hurts them every turn, if any does.
    pub fn wasting(&self) -> Option<&'static str> {
        [BLEEDING, BURNING].into_iter().find(|condition| self.has(condition))
    }
}

impl Ashfall {
    pub(super) fn forget_past_fear(&mut self, who: &Who) -> Done {
        let person = self.roster.get(who.id)?;
        let is_over = |source| person.cause_of(&Effect::Afraid).is_none() || self.roster.get(source).is_err();
        if person.sheet.afraid_of.is_some_and(is_over) {
            self.roster.sheet_mut(who.id)?.afraid_of = None;
        }
        Ok(())
    }
}
