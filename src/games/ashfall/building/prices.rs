//! What an ability costs in a skill tree, and what must be bought before it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::engine::text::{all_of, counted};
use crate::engine::{Basis, Name, Sum};
use crate::games::ashfall::advancement::{Spent, Tier};
use crate::games::ashfall::sheet::Sheet;
use crate::games::ashfall::tables::TABLES;

/// The Character Points that have gone into a tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Tree", deny_unknown_fields)]
pub struct Investment {
    pub name: Name,
    pub spent: Spent,
}

/// Something that was bought, and for an ability its tree and tier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Purchase {
    pub name: Name,
    pub paid: Spent,
    pub place: Option<(Name, Tier)>,
}

impl Sheet {
    pub fn invested(&self, tree: &Name) -> i32 {
        self.trees.iter().find(|held| held.name.is(tree.as_str())).map_or(0, |held| held.spent.get())
    }

    /// The surcharge falls on every tree, from the purchase after the one that opens a third.
    pub fn price_in(&self, tree: &Name, tier: Tier) -> Sum {
        let surcharged = if tier == Tier::Signature { 0 } else { self.trees.len() };
        self.price_among(surcharged, tree, tier)
    }

    /// Without `rule book yes`, `learn` surcharges only the third tree and later ones.
    pub fn lenient_price_in(&self, tree: &Name, tier: Tier) -> Sum {
        let earlier = self.trees.iter().take_while(|held| !held.name.is(tree.as_str())).count();
        self.price_among(earlier + 1, tree, tier)
    }

    fn price_among(&self, trees: usize, tree: &Name, tier: Tier) -> Sum {
        let (cp, list, spent) = (&TABLES.cp, TABLES.tier(tier).cp, self.invested(tree));
        let breadth = cp.breadth.iter().take(trees).next_back().copied().unwrap_or(0);
        let depth = cp.depth.iter().filter(|step| spent >= **step).count() as i32;
        tier.list_price()
            .plus(breadth, "breadth", Basis::Book, "three trees or more")
            .plus(-depth, "depth", Basis::Book, "20, 40 and 60 CP in one tree")
            .at_least((list + 1) / 2, "minimum", Basis::Book, "never below half price")
    }

    pub(super) fn bought(&self, tree: &Name, tier: Tier) -> usize {
        let places = self.purchases.iter().filter_map(|purchase| purchase.place.as_ref());
        places.filter(|(held, at)| *at == tier && held.is(tree.as_str())).count()
    }

    /// What is missing of the tier below.
    pub(super) fn lock_below(&self, tree: &Name, tier: Tier) -> Option<String> {
        let below = *Tier::VARIANTS.get((tier as usize).checked_sub(1)?)?;
        let (needed, title) = (TABLES.tier(tier).after, below.title());
        let wanted = counted(needed, &format!("{title} ability"), &format!("{title} abilities"));
        (self.bought(tree, below) < needed).then(|| format!("needs {wanted} in {tree}"))
    }

    /// The tier's level, and its cap on trees.
    pub(super) fn locks_of(&self, tree: &Name, tier: Tier) -> impl Iterator<Item = String> + use<> {
        let row = TABLES.tier(tier);
        let others = self.trees.iter().map(|held| &held.name).filter(|name| self.bought(name, tier) > 0);
        let others = others.filter(|name| !name.is(tree.as_str())).collect_vec();
        let full = row.most_trees.filter(|most| others.len() >= *most).map(|most| {
            let most = counted(most, "tree", "trees");
            format!("is over the cap of {most} at {}: {}", tier.title(), all_of(others))
        });
        let early = (self.level.get() < row.level).then(|| format!("needs level {}", row.level));
        early.into_iter().chain(full)
    }

    /// Why this tier of a tree is out of reach. Each completes a sentence that begins with a name.
    pub fn tier_locks(&self, tree: &Name, tier: Tier) -> Vec<String> {
        self.lock_below(tree, tier).into_iter().chain(self.locks_of(tree, tier)).collect()
    }

    pub fn record(&mut self, purchase: Purchase) {
        if let Some((tree, _)) = &purchase.place {
            match self.trees.iter_mut().find(|held| held.name.is(tree.as_str())) {
                Some(held) => held.spent += purchase.paid.get(),
                None => self.trees.push(Investment { name: tree.clone(), spent: purchase.paid }),
            }
        }
        self.purchases.push(purchase);
    }

    /// Gives back what was paid for this, and says how much that was.
    pub(super) fn refund(&mut self, name: &Name) -> i32 {
        let Some(at) = self.purchases.iter().rposition(|purchase| purchase.name == *name) else { return 0 };
        let Purchase { paid, place, .. } = self.purchases.remove(at);
        self.cp_spent -= paid.get();
        if let Some((tree, _)) = place {
            let is_left = Tier::VARIANTS.iter().any(|tier| self.bought(&tree, *tier) > 0);
            self.trees.retain_mut(|held| {
                let is_it = held.name.is(tree.as_str());
                held.spent -= if is_it { paid.get() } else { 0 };
                !is_it || is_left || held.spent.get() > 0
            });
        }
        paid.get()
    }
}
