//! An entry's effects as a sheet or an item holds them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Act, Effect, Formula, Lasts, Saving, Step, Topics, is_default};
use crate::engine::record::Whole;
use crate::engine::{Name, asset};
use crate::games::ashfall::attributes::Save;

/// It is saved as one piece of text, so that a save opens without the book or the pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Feature(Arc<Parts>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Parts {
    #[serde(skip_serializing_if = "is_default")]
    spell: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    tree: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    picks: Vec<Name>,
    #[serde(skip_serializing_if = "is_default")]
    giver: Option<Giver>,
    effects: Vec<Effect>,
    /// Of the effects, which never change.
    #[serde(skip)]
    topics: Topics,
}

/// The figures of whoever gave a feature for a while, as they were then.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Giver {
    pub modifiers: Vec<i32>,
    pub level: i32,
    pub proficiency: i32,
    pub casting: i32,
    pub dc: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub slot: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub invested: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub amount: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub shield: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub figures: Vec<(Name, Formula)>,
    #[serde(skip_serializing_if = "is_default")]
    pub dice: Vec<(Name, i32)>,
}

impl Whole for Feature {}

impl Default for Feature {
    fn default() -> Self {
        Self::new(&[])
    }
}

impl Feature {
    fn of(parts: Parts) -> Self {
        Self(Arc::new(Parts { topics: Topics::of(&parts.effects), ..parts }))
    }

    pub fn new(effects: &[Effect]) -> Self {
        Self::of(Parts { effects: effects.to_vec(), ..Parts::default() })
    }

    /// A cantrip's level is 0.
    #[must_use]
    pub fn of_level(mut self, level: u8) -> Self {
        Arc::make_mut(&mut self.0).spell = Some(level);
        self
    }

    /// The tree whose points `invested` counts.
    #[must_use]
    pub fn in_tree(mut self, tree: Name) -> Self {
        Arc::make_mut(&mut self.0).tree = Some(tree);
        self
    }

    /// The answers to its `Choose` and `Pick`.
    #[must_use]
    pub fn with_picks(mut self, picks: Vec<Name>) -> Self {
        Arc::make_mut(&mut self.0).picks = picks;
        self
    }

    /// Some of its effects, for someone to bear.
    #[must_use]
    pub fn given(&self, effects: &[Effect], giver: Giver) -> Self {
        let (spell, picks) = (self.0.spell, self.0.picks.clone());
        Self::of(Parts { spell, picks, giver: Some(giver), effects: effects.to_vec(), ..Parts::default() })
    }

    pub fn giver(&self) -> Option<&Giver> {
        self.0.giver.as_ref()
    }

    pub fn effects(&self) -> &[Effect] {
        &self.0.effects
    }

    pub fn topics(&self) -> &Topics {
        &self.0.topics
    }

    pub fn spell(&self) -> Option<u8> {
        self.0.spell
    }

    /// The level of the use of this name, for a creature's list of spells.
    pub fn spell_called(&self, name: Option<&Name>) -> Option<u8> {
        self.effects().iter().find_map(|effect| match effect {
            Effect::Use(act) if name.is_none() || act.name.as_ref() == name => act.spell,
            _ => None,
        })
    }

    pub fn tree(&self) -> Option<&Name> {
        self.0.tree.as_ref()
    }

    pub fn picks(&self) -> &[Name] {
        &self.0.picks
    }
}

impl TryFrom<String> for Feature {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        asset::read(&text).map(Self::of).map_err(|fault| fault.to_string())
    }
}

impl From<Feature> for String {
    fn from(feature: Feature) -> Self {
        asset::written(&*feature.0).unwrap_or_default()
    }
}

/// How much of an entry runs by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Running {
    /// It has no rule to apply.
    Story,
    Wholly,
    /// The table applies some or all of it.
    Reminder,
}

impl Running {
    pub fn of(effects: &[Effect]) -> Self {
        let each = effects.iter().map(|effect| match effect {
            Effect::Note(_) => Self::Story,
            Effect::Remind(..) => Self::Reminder,
            Effect::If(_, inner) | Effect::Aura(_, _, inner) => Self::of(inner),
            Effect::Choose(_, options) => {
                options.values().map(|inner| Self::of(inner)).fold(Self::Story, Self::max)
            }
            // Counting its uses is a rule, even if all that it does is story.
            Effect::Use(act) if act.uses.is_some() || act.spends.is_some() => {
                Self::of_steps(&act.does).max(Self::Wholly)
            }
            Effect::Use(act) | Effect::On(_, act) => Self::of_steps(&act.does),
            Effect::Extend(_, steps) => Self::of_steps(steps),
            _ => Self::Wholly,
        });
        each.fold(Self::Story, Self::max)
    }

    fn of_steps(steps: &[Step]) -> Self {
        let each = steps.iter().map(|step| {
            let own = match step {
                Step::Note(_) | Step::Me(_) | Step::All(_) | Step::If(..) | Step::Give(..) => Self::Story,
                Step::Remind(_) => Self::Reminder,
                _ => Self::Wholly,
            };
            step.branches().into_iter().map(Self::of_steps).fold(own.max(Self::of(step.effects())), Self::max)
        });
        each.fold(Self::Story, Self::max)
    }
}

impl Effect {
    /// Every trigger among these, whatever it depends on.
    pub fn triggers(effects: &[Self]) -> Vec<&Act> {
        let each = effects.iter().flat_map(|effect| match effect {
            Self::On(_, act) => vec![&**act],
            Self::If(_, inner) => Self::triggers(inner),
            Self::Choose(_, options) => options.values().flat_map(|inner| Self::triggers(inner)).collect(),
            _ => Vec::new(),
        });
        each.collect()
    }
}

impl Step {
    pub fn saving(&self) -> Option<(Save, &Saving)> {
        match self {
            Self::Fortitude(it) => Some((Save::Fortitude, it)),
            Self::Reflex(it) => Some((Save::Reflex, it)),
            Self::Will(it) => Some((Save::Will, it)),
            _ => None,
        }
    }

    /// Itself first.
    pub fn with_all_within(&self) -> Vec<&Self> {
        let within = self.branches().into_iter().flatten().flat_map(Self::with_all_within);
        std::iter::once(self).chain(within).collect()
    }

    /// The steps that it holds.
    pub fn branches(&self) -> [&[Self]; 3] {
        if let Self::Place(place) = self {
            return [&place.starts, &place.enters, &place.moves];
        }
        let [first, second] = self.two_branches();
        [first, second, &[]]
    }

    /// How long what it leaves lasts.
    pub fn lasts(&self) -> Option<Lasts> {
        match self {
            Self::Inflict(_, lasts)
            | Self::Give(lasts, _)
            | Self::Next(lasts, _)
            | Self::Stack(lasts, _)
            | Self::Zone(lasts, _) => Some(*lasts),
            Self::Place(place) => Some(place.lasts),
            Self::Summon(summon) => Some(summon.lasts),
            _ => None,
        }
    }

    fn two_branches(&self) -> [&[Self]; 2] {
        match self {
            Self::Attack(attack) => [&attack.hit, &attack.miss],
            Self::Strike(strike) => [&strike.hit, &[]],
            Self::Fortitude(save) | Self::Reflex(save) | Self::Will(save) => [&save.fail, &save.pass],
            Self::Check(check) => [&check.pass, &check.fail],
            Self::Contest(contest) => [&contest.win, &contest.lose],
            Self::Hold(hold) => [&hold.each, &[]],
            Self::Chance(_, _, steps)
            | Self::Zone(_, steps)
            | Self::Me(steps)
            | Self::Other(steps)
            | Self::Near(_, _, steps)
            | Self::Order(steps)
            | Self::Nearest(.., steps)
            | Self::Giver(steps)
            | Self::They(steps)
            | Self::OneOf(steps)
            | Self::All(steps)
            | Self::Times(_, steps)
            | Self::If(_, steps) => [steps, &[]],
            _ => [&[], &[]],
        }
    }

    /// The effects that it holds.
    pub fn effects(&self) -> &[Effect] {
        match self {
            Self::Strike(strike) => &strike.with,
            Self::Summon(summon) => &summon.effects,
            Self::Give(_, effects) | Self::Next(_, effects) | Self::Stack(_, effects) => effects,
            Self::Place(place) => &place.inside,
            Self::Hold(hold) => &hold.with,
            _ => &[],
        }
    }
}
