//! What conditions, Exhaustion and lost Humanity do, from `assets/ashfall/conditions.ron`.

use std::sync::LazyLock;

use itertools::chain;
use serde::Deserialize;

use super::attack::Reach;
use super::attributes::Scope;
use super::sheet::{Person, Species};
use crate::engine::{Name, Pick, asset};

pub const BLEEDING: &str = "Bleeding";
pub const BURNING: &str = "Burning";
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
    Exposed(Reach),
    /// Such attacks on the bearer have disadvantage.
    Elusive(Reach),
    /// Melee hits on the bearer are critical.
    Helpless,
    NoAgility,
    NoActions,
    NoReactions,
    ResistsAll,
    Slower(i32),
    HalfSpeed,
    SpeedAtMost(i32),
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
        let named = CONDITIONS.named.iter().filter(|known| self.has(known.name.as_str()));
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
