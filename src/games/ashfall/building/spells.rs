//! Who may learn which spell, and what a cantrip costs.

use itertools::Itertools;

use super::Entry;
use crate::engine::text::either;
use crate::engine::{Basis, Sum};
use crate::games::ashfall::book::character::{Purpose, SPELLS, Spell, TREES, Tree};
use crate::games::ashfall::book::effect::{Effect, Feature, Pickable};
use crate::games::ashfall::sheet::{Sheet, Species};
use crate::games::ashfall::tables::TABLES;

fn teaches(tree: &Tree, spell: &Spell) -> bool {
    tree.teaches.contains(&spell.purpose)
}

impl Sheet {
    fn held_in_trees(&self) -> impl Iterator<Item = Entry> {
        let entered = TREES.iter().filter(|tree| self.trees.iter().any(|held| held.name == tree.name));
        entered.flat_map(Entry::in_tree).filter(|entry| self.features.contains_key(entry.name()))
    }

    /// The cantrips that their abilities give, less those taken for nothing.
    pub fn free_cantrips(&self) -> usize {
        let given = self.held_in_trees().map(|entry| match entry {
            Entry::Ability(_, ability) => {
                ability.cantrips.iter().filter(|level| **level <= self.level).count()
            }
            _ => 0,
        });
        let free = self.purchases.iter().filter(|purchase| purchase.paid.get() == 0);
        let taken = free.filter(|one| SPELLS.iter().any(|spell| spell.level == 0 && spell.name == one.name));
        given.sum::<usize>().saturating_sub(taken.count())
    }

    pub(super) fn cantrip_price(&self) -> Sum {
        if self.free_cantrips() > 0 {
            return Sum::of(0, "free", Basis::Book, "an ability gives it");
        }
        let list = Sum::of(TABLES.cp.cantrip, "list", Basis::Book, "a cantrip");
        self.held_in_trees().fold(list, |price, entry| match entry {
            Entry::Milestone(_, milestone) => {
                let most = milestone.cantrip_cp.unwrap_or(i32::MAX);
                price.at_most(most, milestone.name.to_string(), Basis::Book, "it lowers the price")
            }
            _ => price,
        })
    }

    /// The highest level of slot that their features open, spent or not.
    pub fn highest_slot_bought(&self) -> u8 {
        let levels = self.features.values().flat_map(Feature::effects).filter_map(|effect| match effect {
            Effect::Slots(_, most) => Some(*most),
            _ => None,
        });
        levels.max().unwrap_or(0)
    }

    pub(super) fn lock_on(&self, spell: &Spell) -> Option<String> {
        if self.species == Species::Synthetic {
            return Some("is magic, which is closed to a Synthetic".to_owned());
        }
        let names_it = |held: &Feature| {
            held.picks().contains(&spell.name)
                && held.effects().iter().any(|it| matches!(it, Effect::Pick(_, Pickable::AnySpell)))
        };
        let is_named = self.features.values().any(names_it);
        let trees = TREES
            .iter()
            .filter(|tree| teaches(tree, spell) || is_named && !tree.teaches.is_empty())
            .map(|tree| &tree.name)
            .collect_vec();
        if spell.level == 0 {
            let is_open = spell.purpose != Purpose::Healing || self.has_entered(trees.iter().copied());
            return (!is_open).then(|| format!("needs a tier 1 ability in {}", either(trees)));
        }
        let reaches = |feature: &Feature| {
            feature
                .effects()
                .iter()
                .any(|effect| matches!(effect, Effect::Slots(_, most) if *most >= spell.level))
        };
        let mut fitting =
            self.features.values().filter(|held| held.tree().is_none_or(|tree| trees.contains(&tree)));
        (!fitting.any(reaches))
            .then(|| format!("needs slots of level {} from {}", spell.level, either(trees)))
    }
}
