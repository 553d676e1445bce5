//! What each entry would cost a character, and what stands in the way.

use strum::VariantArray;

use super::Entry;
use crate::engine::text::{all_of, capital, counted, either};
use crate::engine::{Basis, Name, Sum};
use crate::games::ashfall::advancement::Tier;
use crate::games::ashfall::attributes::{Ability, Save};
use crate::games::ashfall::book::character::{Need, Slot, Tree, TreeAbility};
use crate::games::ashfall::book::effect::Effect;
use crate::games::ashfall::gear::Kind;
use crate::games::ashfall::sheet::{Sheet, Species};
use crate::games::ashfall::tables::TABLES;

pub struct Offer {
    pub entry: Entry,
    /// In Character Points.
    pub price: Sum,
    pub standing: Standing,
}

/// In the order that a list shows them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Open,
    /// So many Character Points are lacking, and nothing else.
    Short(i32),
    /// It completes a sentence that begins with the entry's name.
    Locked(String),
    Held,
}

impl Sheet {
    pub fn offers(&self) -> impl Iterator<Item = Offer> {
        Entry::all().map(|entry| self.offer(entry))
    }

    pub fn offer(&self, entry: Entry) -> Offer {
        let price = match entry {
            Entry::Ability(tree, ability) if !ability.free => self.price_in(&tree.name, ability.tier),
            Entry::Training(training) => Sum::of(training.cp, "list", Basis::Book, "its price"),
            Entry::Spell(spell) if spell.level == 0 => self.cantrip_price(),
            _ => Sum::of(0, "free", Basis::Book, "it costs no Character Points"),
        };
        let (locks, lacking) = (self.locks(entry), price.total() - self.cp().total().max(0));
        let standing = match () {
            () if self.features.contains_key(entry.name()) => Standing::Held,
            () if !locks.is_empty() => Standing::Locked(all_of(locks)),
            () if lacking > 0 => Standing::Short(lacking),
            () => Standing::Open,
        };
        Offer { entry, price, standing }
    }

    pub(super) fn locks(&self, entry: Entry) -> Vec<String> {
        let mut locks = self.prerequisites(entry);
        match entry {
            Entry::Ability(tree, _) if tree.barred.contains(&self.species) => {
                return vec![format!("is in {}, which is closed to a {}", tree.name, capital(self.species))];
            }
            Entry::Ability(tree, ability) => locks.extend(self.bar_to(tree, ability)),
            Entry::Talent(talent) if self.free_slots(talent.kind) == 0 => {
                let (kind, levels) = (talent.kind, TABLES.slots.get(&talent.kind).into_iter().flatten());
                locks.push(match levels.into_iter().find(|level| **level > self.level) {
                    Some(level) => format!("needs a {kind} pick, and the next comes at level {level}"),
                    None => format!("needs a {kind} pick, and all are used"),
                });
            }
            _ => {}
        }
        locks
    }

    pub fn free_slots(&self, kind: Slot) -> usize {
        let given =
            TABLES.slots.get(&kind).into_iter().flatten().filter(|level| **level <= self.level).count();
        let held =
            self.purchases.iter().filter(|one| one.place.is_none() && self.features.contains_key(&one.name));
        let used = held.map(|one| match Entry::named(&one.name) {
            Some(Entry::Talent(talent)) if talent.kind == kind && talent.repeats => {
                self.features.get(&one.name).map_or(0, |held| held.picks().len())
            }
            Some(Entry::Talent(talent)) if talent.kind == kind => 1,
            _ => 0,
        });
        given.saturating_sub(used.sum())
    }

    /// What a character with a background has yet to `take` for nothing: "1 doctrine", "2 cantrips".
    pub fn untaken(&self) -> Vec<String> {
        if self.background.is_none() {
            return Vec::new();
        }
        let slots = Slot::VARIANTS.iter().map(|kind| (self.free_slots(*kind), kind.to_string()));
        let all = slots.chain([(self.free_cantrips(), "cantrip".to_owned())]);
        all.filter(|(count, _)| *count > 0)
            .map(|(count, kind)| counted(count, &kind, &format!("{kind}s")))
            .collect()
    }

    pub(super) fn has_entered<'n>(&self, trees: impl IntoIterator<Item = &'n Name>) -> bool {
        trees.into_iter().any(|tree| self.bought(tree, Tier::First) > 0)
    }

    /// The locks that must stay open for as long as the entry is held.
    pub(super) fn prerequisites(&self, entry: Entry) -> Vec<String> {
        let own = match entry {
            // What it names stands in for the tier below: capstones in two trees are over the cap.
            Entry::Ability(tree, ability) if ability.tier >= Tier::Capstone && !ability.needs.is_empty() => {
                self.locks_of(&tree.name, ability.tier).collect()
            }
            Entry::Ability(tree, ability) => self.tier_locks(&tree.name, ability.tier),
            Entry::Milestone(tree, milestone) if self.invested(&tree.name) < milestone.at => {
                vec![format!("comes with {} CP in {}", milestone.at, tree.name)]
            }
            Entry::Mastery(path, feature)
                if self.level < feature.level || !self.features.contains_key(&path.name) =>
            {
                vec![format!("comes with {} at level {}", path.name, feature.level)]
            }
            Entry::Spell(spell) => self.lock_on(spell).into_iter().collect(),
            _ => Vec::new(),
        };
        own.into_iter().chain(entry.needs().iter().filter_map(|need| self.lacks(need))).collect()
    }

    fn bar_to(&self, tree: &Tree, ability: &TreeAbility) -> Option<String> {
        if tree.one_capstone && ability.tier == Tier::Capstone && self.bought(&tree.name, ability.tier) > 0 {
            return Some(format!("would be a second capstone in {}, which allows one", tree.name));
        }
        let cost = self.humanity_cost(ability);
        (cost > self.humanity.get()).then(|| format!("costs {cost} Humanity"))
    }

    pub(super) fn humanity_cost(&self, ability: &TreeAbility) -> i32 {
        if self.species == Species::Synthetic { 0 } else { ability.humanity.into() }
    }

    fn lacks(&self, need: &Need) -> Option<String> {
        match need {
            Need::Level(level) => (self.level < *level).then(|| format!("needs level {level}")),
            Need::Has(name) => (!self.features.contains_key(name)).then(|| format!("needs {name}")),
            Need::Entered(trees) => {
                (!self.has_entered(trees)).then(|| format!("needs a tier 1 ability in {}", either(trees)))
            }
            Need::Invested(tree, cp) => {
                (self.invested(tree) < *cp).then(|| format!("needs {cp} CP in {tree}"))
            }
            Need::Standing(faction, level) => {
                Some(format!("needs standing +{level} with the {faction} faction, on the GM's word"))
            }
            Need::Wears(kind) => (!self.can_wear(*kind)).then(|| format!("needs training for {kind} armour")),
            Need::CannotWear(kind) => (TABLES.chassis(self.chassis).wears.contains(kind))
                .then(|| format!("comes with the {} chassis", capital(self.chassis))),
            Need::UntrainedIn(save) => (self.chassis_trains(*save))
                .then(|| format!("comes with the {} chassis", capital(self.chassis))),
            Need::Score(attribute, least) => (self.score(*attribute).get() < *least)
                .then(|| format!("needs {} {least}", capital(attribute))),
            Need::HumanityAtMost(most) => {
                (self.humanity.get() > *most).then(|| format!("needs Humanity of {most} or less"))
            }
            Need::Trained(count, skills) => {
                let trained = skills.iter().filter(|skill| self.skills.contains_key(skill)).count();
                let some = if *count > 1 { format!("{count} of ") } else { String::new() };
                let skills = either(skills.iter().copied().map(Ability::Skill));
                (trained < *count).then(|| format!("needs training in {some}{skills}"))
            }
            Need::Slots => (self.highest_slot_bought() == 0).then(|| "needs spell slots".to_owned()),
            Need::Judged(_) => None,
            Need::Any(needs) => {
                needs.iter().map(|need| self.lacks(need)).collect::<Option<Vec<_>>>().map(either)
            }
        }
    }

    fn chassis_trains(&self, save: Save) -> bool {
        TABLES.chassis(self.chassis).saves.contains(&save)
    }

    /// By their chassis, or by a feature with a tag such as `wears-heavy`.
    pub fn can_wear(&self, kind: Kind) -> bool {
        let tag = Effect::Tag(Name::ours(format!("wears-{kind}")));
        TABLES.chassis(self.chassis).wears.contains(&kind)
            || self.features.values().any(|feature| feature.effects().contains(&tag))
    }
}
