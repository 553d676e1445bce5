//! An item as a crafter sees it: its recipe, its formula, and what a masterwork makes of it.

use super::stores::CREDITS;
use crate::engine::{Name, words};
use crate::games::ashfall::attributes::{Ability, Scope, Skill};
use crate::games::ashfall::book::activities::{CRAFTING, Cost, Facility, Recipe};
use crate::games::ashfall::book::effect::{Effect, Feature, Stat, Test};
use crate::games::ashfall::book::equipment::SUPPLIES;
use crate::games::ashfall::gear::{Item, Kind};
use crate::games::ashfall::tables::TABLES;
use crate::games::ashfall::weapons::Property;

const FORMULA: &str = "formula-";

words! {
    /// A masterwork's enhancement.
    pub enum Quality {
        Balanced,
        Reinforced,
        Lightweight,
        Efficient,
        Elegant,
        Reliable,
    }
}

/// The item that a job is about.
#[derive(Clone)]
pub struct Piece {
    pub name: Name,
    pub item: Item,
    pub recipe: Recipe,
    pub quality: Quality,
    /// Materials are counted in capital, and not in credits.
    pub in_capital: bool,
}

impl Item {
    pub(super) fn is_used_up(&self) -> bool {
        matches!(self.kind, Kind::Stim | Kind::Grenade | Kind::Consumable)
    }

    #[must_use]
    fn with_effects(mut self, more: &[Effect]) -> Self {
        let own = self.feature.as_ref().map_or(&[][..], Feature::effects);
        self.feature = Some(Feature::new(&[own, more].concat()));
        self
    }

    /// Its own, or else its tier's, at half the cost for what is used up.
    pub fn recipe(&self, name: &Name) -> Option<Recipe> {
        if let Some(own) = CRAFTING.recipes.get(name) {
            return Some(own.clone());
        } else if name.as_str().starts_with(FORMULA) || SUPPLIES.iter().any(|(it, _)| it == name) {
            return None;
        }
        let mut recipe = CRAFTING.tiers.get(self.tier.count() as usize - 1)?.clone();
        recipe.skills = vec![if self.is_used_up() { Skill::Science } else { Skill::Technology }];
        if self.is_used_up() {
            recipe.credits /= 2;
            recipe.capital.iter_mut().for_each(|(_, count)| *count = (*count + 1) / 2);
        }
        Some(recipe)
    }
}

impl Quality {
    pub(super) fn suits(self, item: &Item) -> bool {
        match self {
            Self::Balanced => item.kind.is_weapon(),
            Self::Reinforced => item.kind.is_armor() || item.kind == Kind::Shield,
            Self::Efficient => item.is_used_up() || item.magazine.is_some(),
            Self::Reliable => item.is(Property::Unreliable),
            Self::Lightweight | Self::Elegant => !item.is_used_up(),
        }
    }

    pub(super) fn improve(self, mut item: Item) -> Item {
        match self {
            Self::Balanced => {
                return item.with_effects(&[Effect::Bonus(Stat::Scope(Scope::Attacks), 1.into())]);
            }
            Self::Reinforced => item.dv += 1,
            Self::Lightweight => {
                item.weight = (item.weight.get() * 3 / 4).into();
                if let Some(row) = TABLES.armor.get(&item.kind).filter(|row| row.slows > 0) {
                    return item.with_effects(&[Effect::Bonus(Stat::Speed, row.slows.into())]);
                }
            }
            Self::Efficient => item.magazine.iter_mut().for_each(|rounds| *rounds += 1),
            Self::Reliable => item.properties.retain(|it| *it != Property::Unreliable),
            Self::Elegant => {
                item.price += item.price.get() / 2;
                let bonus =
                    Effect::Bonus(Stat::Scope(Scope::Ability(Ability::Skill(Skill::Persuasion))), 2.into());
                return item.with_effects(&[Effect::If(vec![Test::For(Name::ours("display"))], vec![bonus])]);
            }
        }
        item
    }
}

impl Piece {
    pub(super) fn materials(&self) -> Cost {
        if self.in_capital {
            self.recipe.capital.clone()
        } else {
            vec![(Name::ours(CREDITS), self.recipe.credits)]
        }
    }

    pub(super) fn formula(&self) -> Name {
        Name::ours(format!("{FORMULA}{}", self.name))
    }

    /// Its formula's price, and what that takes off the DC. Nothing, where it is required.
    pub(super) fn formula_terms(&self) -> (i32, Option<i32>) {
        let (price, less) =
            CRAFTING.formulas.get(self.item.tier.count() as usize - 1).copied().unwrap_or_default();
        if self.is_magical() { (2 * price, None) } else { (price, less) }
    }

    pub(super) fn is_magical(&self) -> bool {
        self.recipe.skills.contains(&Skill::Arcana)
    }
}

impl Facility {
    /// Magic takes the facility that helps Arcana, which serves for nothing else.
    pub(super) fn serves(&self, piece: &Piece) -> bool {
        piece.is_magical() == self.helps.is_some_and(|(skill, _)| skill == Skill::Arcana)
            && piece.item.tier.get() <= self.tier
            && (self.kinds.is_empty() || self.kinds.contains(&piece.item.kind))
    }
}
