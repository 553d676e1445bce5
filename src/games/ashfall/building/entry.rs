//! Anything of the book's that a character can take.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::chain;

use super::look_up;
use crate::engine::{Done, Name, Prose};
use crate::games::ashfall::book::character::{
    DOCTRINES, Milestone, Need, PATHS, SPELLS, Spell, TALENTS, TRAINING, TREES, Talent, Training, Trait,
    Tree, TreeAbility,
};
use crate::games::ashfall::book::effect::{Effect, Feature};

#[derive(Clone, Copy, Debug)]
pub enum Entry {
    Ability(&'static Tree, &'static TreeAbility),
    Milestone(&'static Tree, &'static Milestone),
    Training(&'static Training),
    Talent(&'static Talent),
    /// A feature of a mastery path.
    Mastery(&'static Talent, &'static Trait),
    Spell(&'static Spell),
}

impl Entry {
    pub fn in_tree(tree: &'static Tree) -> impl Iterator<Item = Self> {
        chain!(
            tree.abilities.iter().map(move |ability| Self::Ability(tree, ability)),
            tree.milestones.iter().map(move |milestone| Self::Milestone(tree, milestone))
        )
    }

    /// In the book's order.
    pub fn all() -> impl Iterator<Item = Self> {
        let trees = TREES.iter().flat_map(Self::in_tree);
        let (training, spells) = (TRAINING.iter().map(Self::Training), SPELLS.iter().map(Self::Spell));
        chain!(trees, training, Self::talents(), Self::masteries(), spells)
    }

    /// With the doctrines and the mastery paths.
    pub fn talents() -> impl Iterator<Item = Self> {
        chain!(DOCTRINES.iter(), TALENTS.iter(), PATHS.iter()).map(Self::Talent)
    }

    pub fn masteries() -> impl Iterator<Item = Self> {
        PATHS.iter().flat_map(|path| path.grants.iter().map(move |feature| Self::Mastery(path, feature)))
    }

    pub fn named(name: &Name) -> Option<Self> {
        static INDEX: LazyLock<HashMap<&Name, Entry>> =
            LazyLock::new(|| Entry::all().map(|entry| (entry.name(), entry)).collect());
        INDEX.get(name).copied()
    }

    pub fn find(typed: &str) -> Done<Self> {
        look_up(typed, "entry of the book", Self::all().map(|entry| (entry.name(), entry)))
    }

    pub fn name(self) -> &'static Name {
        match self {
            Self::Ability(_, ability) => &ability.name,
            Self::Milestone(_, milestone) => &milestone.name,
            Self::Training(training) => &training.name,
            Self::Talent(talent) => &talent.name,
            Self::Mastery(_, feature) => &feature.name,
            Self::Spell(spell) => &spell.name,
        }
    }

    pub fn effects(self) -> &'static [Effect] {
        match self {
            Self::Ability(_, ability) => &ability.effects,
            Self::Milestone(_, milestone) => &milestone.effects,
            Self::Training(training) => &training.effects,
            Self::Talent(talent) => &talent.effects,
            Self::Mastery(_, feature) => &feature.effects,
            Self::Spell(spell) => &spell.effects,
        }
    }

    pub fn needs(self) -> &'static [Need] {
        match self {
            Self::Ability(_, ability) => &ability.needs,
            Self::Training(training) => &training.needs,
            Self::Milestone(_, milestone) => &milestone.needs,
            Self::Talent(talent) => &talent.needs,
            Self::Mastery(..) | Self::Spell(_) => &[],
        }
    }

    /// The prerequisites that the GM judges.
    pub fn judged(self) -> impl Iterator<Item = &'static Prose> {
        self.needs().iter().filter_map(|need| match need {
            Need::Judged(what) => Some(what),
            _ => None,
        })
    }

    pub fn tree(self) -> Option<&'static Tree> {
        match self {
            Self::Ability(tree, _) | Self::Milestone(tree, _) => Some(tree),
            _ => None,
        }
    }

    /// Whether it comes by itself, once nothing locks it.
    pub fn is_earned(self) -> bool {
        matches!(
            self,
            Self::Milestone(..) | Self::Mastery(..) | Self::Ability(_, TreeAbility { free: true, .. })
        )
    }

    /// "Martial Combat tier 2"
    pub fn place(self) -> String {
        match self {
            Self::Ability(tree, ability) => format!("{} {}", tree.name, ability.tier.title()),
            Self::Milestone(tree, _) => format!("{} milestone", tree.name),
            Self::Training(_) => "training".to_owned(),
            Self::Talent(talent) => talent.kind.to_string(),
            Self::Mastery(path, feature) => format!("{} level {}", path.name, feature.level),
            Self::Spell(Spell { level: 0, .. }) => "cantrip".to_owned(),
            Self::Spell(spell) => format!("level {} spell", spell.level),
        }
    }

    /// As a sheet holds it.
    pub fn feature(self, picks: Vec<Name>) -> Feature {
        let feature = Feature::new(self.effects()).with_picks(picks);
        match self {
            Self::Ability(tree, _) | Self::Milestone(tree, _) => feature.in_tree(tree.name.clone()),
            Self::Spell(spell) => feature.of_level(spell.level),
            Self::Training(_) | Self::Talent(_) | Self::Mastery(..) => feature,
        }
    }
}
