//! What a spell is, and who knows which.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Chronicles;
use super::commands::{Forget, Learn};
use super::items::{Radius, Reach};
use super::payment::Cost;
use super::potential::{Potential, School};
use super::stats::Stat;
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::fight::Amount;
use crate::engine::record::Whole;
use crate::engine::text::{capital, find};
use crate::engine::{Bounded, Done, Name, Ordered, Play, Who, asset, phrase, private, tell};

static SPELLS: LazyLock<BTreeMap<Name, Spell>> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/chronicles/spells.ron")));

pub type SpellLevel = Bounded<0, 99>;
pub type SummonHp = Bounded<1, 9999>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub school: School,
    pub level: SpellLevel,
    /// The Potential that must be present.
    pub minimum: Potential,
    pub cost: Potential,
    pub ap: Cost,
    pub range: Reach,
    pub effect: Effect,
    /// A condition for its targets.
    #[serde(default)]
    pub leaves: Option<Name>,
    #[serde(default)]
    pub area: bool,
    /// Of its area on a map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radius: Option<Radius>,
    /// Meant to be paid across turns.
    #[serde(default)]
    pub ritual: bool,
}

impl Whole for Spell {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    Harm(Dice),
    /// Closes one wound, as a bandage does.
    Bind(Dice),
    /// Takes Stamina.
    Drain(Amount),
    Summon {
        hp: SummonHp,
        attack: Dice,
    },
    /// Whatever the GM says.
    Told,
}

impl Spell {
    /// In metres. Nothing, for a spell that takes one target.
    pub fn radius(&self) -> Option<i32> {
        self.area.then(|| self.radius.map_or(TABLES.map.area, Radius::get))
    }

    pub fn is_summons(&self) -> bool {
        matches!(self.effect, Effect::Summon { .. })
    }

    /// The stat that must reach its level.
    pub fn art(&self) -> Stat {
        if self.is_summons() { Stat::Summoning } else { Stat::Spellcasting }
    }

    pub fn is_hostile(&self) -> bool {
        matches!(self.effect, Effect::Harm(_) | Effect::Drain(_)) || self.leaves.is_some()
    }

    pub fn describe(&self) -> String {
        let effect = match &self.effect {
            Effect::Harm(dice) => Some(dice.to_string()),
            Effect::Bind(dice) => Some(format!("binds {dice}")),
            Effect::Drain(stamina) => Some(format!("-{stamina} Stamina")),
            Effect::Summon { hp, attack } => Some(format!("{hp} HP, {attack}")),
            Effect::Told => None,
        };
        let area = self.radius.map_or_else(|| "area".to_owned(), |radius| format!("area {radius} m"));
        let notes = [
            self.leaves.as_ref().map(Name::as_str),
            self.area.then_some(area.as_str()),
            self.ritual.then_some("ritual"),
        ];
        let notes =
            effect.as_deref().into_iter().chain(notes.into_iter().flatten()).map(|note| format!(", {note}"));
        let Self { ap, school, minimum, cost, .. } = self;
        format!("{ap} AP, {} {minimum}/-{cost}{}", capital(school), notes.format(""))
    }
}

impl Chronicles {
    /// The campaign's own spells first.
    pub(super) fn grimoire(&self) -> impl Iterator<Item = (&Name, &Spell)> {
        let built_in = SPELLS.iter().ordered_by(|(_, spell)| (spell.is_summons(), spell.school, spell.level));
        self.spells.iter().chain(built_in).unique_by(|(name, _)| *name)
    }

    pub(super) fn learn(&mut self, Learn { name: who, spell: spells }: &Learn, play: &mut Play<'_>) -> Done {
        for typed in spells {
            let all = self.grimoire().map(|(name, spell)| (name, (name.clone(), spell.clone())));
            let (name, spell) = find(typed, "spell", all)?;
            let about = || {
                private(
                    who,
                    phrase!(": level {level}, {spell}", level = spell.level, spell = spell.describe()),
                )
            };
            tell!(play, who, Result(Milestone), Plain, "learns {name}{about}", name, about = about());
            self.sheet_mut(who)?.spells_mut().insert(name, spell);
        }
        Ok(())
    }

    pub(super) fn forget(&mut self, Forget { name: who, spell }: &Forget, play: &mut Play<'_>) -> Done {
        let spells = self.sheet_mut(who)?.spells_mut();
        let name = find(spell, "spell of theirs", spells.keys().map(|name| (name, name.clone())))?;
        spells.remove(&name);
        tell!(play, who, Result, Plain, "forgets {name}", name);
        Ok(())
    }

    pub(super) fn find_spell(&self, who: &Who, typed: &str) -> Done<(&Name, &Spell)> {
        let known = self.sheet(who)?.spells().iter();
        if let Some(exact) = known.clone().find(|(name, _)| name.as_str() == typed) {
            return Ok(exact);
        }
        find(typed, "spell", known.clone().map(|entry| (entry.0, entry))).or_else(|_| {
            find(
                typed,
                "spell",
                known.chain(self.grimoire()).unique_by(|entry| entry.0).map(|entry| (entry.0, entry)),
            )
        })
    }

    pub(super) fn known_spell(&self, who: &Who, name: &Name) -> Done<&Spell> {
        Ok(self.find_spell(who, name.as_str())?.1)
    }
}
