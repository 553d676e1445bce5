//! How much of the book runs by itself, counted from its effects.

use itertools::{Itertools, chain};

use super::character::{BACKGROUNDS, SPECIES};
use super::creatures::CREATURES;
use super::effect::{Feature, Running};
use super::equipment;
use crate::engine::{Done, Name, refuse, words};
use crate::games::ashfall::building::Entry;
use crate::games::ashfall::features::MANOEUVRES;

words! {
    pub enum Part {
        Trees,
        Talents,
        Spells,
        Origins,
        Manoeuvres,
        Gear,
        Creatures,
        Activities,
    }
}

impl Part {
    /// Each entry that has effects. A creature's trait is under the creature's name and its own.
    pub fn entries(self) -> Vec<(Option<&'static Name>, Name, Feature)> {
        let own = |(name, feature): (&Name, Feature)| (None, name.clone(), feature);
        match self {
            Self::Trees | Self::Talents | Self::Spells => {
                let part = |entry: &Entry| match entry {
                    Entry::Ability(..) | Entry::Milestone(..) | Entry::Training(_) => Self::Trees,
                    Entry::Spell(_) => Self::Spells,
                    _ => Self::Talents,
                };
                let entries = Entry::all().filter(|entry| part(entry) == self);
                entries.map(|entry| own((entry.name(), entry.feature(Vec::new())))).collect()
            }
            Self::Origins => {
                let species = SPECIES
                    .values()
                    .flat_map(|it| chain!(&it.traits, it.subtypes.iter().flat_map(|it| &it.traits)));
                let traits = species.chain(BACKGROUNDS.iter().flat_map(|it| &it.traits));
                traits.map(|it| own((&it.name, Feature::new(&it.effects)))).collect()
            }
            Self::Manoeuvres => {
                MANOEUVRES.iter().map(|(name, feature)| own((name, feature.clone()))).collect()
            }
            Self::Gear => {
                equipment::all().filter_map(|(name, item)| Some(own((name, item.feature.clone()?)))).collect()
            }
            Self::Creatures => {
                let each = CREATURES.iter().flat_map(|creature| {
                    let traits = creature.features.iter();
                    traits.map(|(name, effects)| (Some(&creature.name), name.clone(), Feature::new(effects)))
                });
                each.collect()
            }
            Self::Activities => Vec::new(),
        }
    }

    fn running(self) -> Vec<(String, Running)> {
        if self == Self::Activities {
            return super::activities::running()
                .into_iter()
                .map(|(name, it)| (name.to_string(), it))
                .collect();
        }
        if self == Self::Gear {
            return equipment::all().map(|(name, item)| (name.to_string(), item.running())).collect();
        }
        let title =
            |of: Option<&Name>, name| of.map_or_else(|| format!("{name}"), |of| format!("{of}: {name}"));
        self.entries()
            .into_iter()
            .map(|(of, name, it)| (title(of, name), Running::of(it.effects())))
            .collect()
    }
}

fn row(title: &dyn std::fmt::Display, kinds: &[Running]) -> String {
    let count = |kind| kinds.iter().filter(|it| **it == kind).count();
    let [runs, reminders, story] = [Running::Wholly, Running::Reminder, Running::Story].map(count);
    let share = (100 * runs).checked_div(runs + reminders).unwrap_or(0);
    format!("{:<11}{runs:>5}{reminders:>10}{story:>9}{share:>6}%", title.to_string())
}

/// The table, or the entries of one part that do not wholly run.
pub fn report(part: Option<Part>) -> Done<String> {
    if CREATURES.is_empty() {
        refuse!("This Firebox was built without Ashfall's book.");
    }
    if let Some(part) = part {
        let rest = part.running().into_iter().filter(|(_, it)| *it == Running::Reminder);
        let mut names = rest.map(|(name, _)| name);
        return Ok(format!("The table applies some or all of these:\n{}", names.join("\n")));
    }
    let kinds = |part: &Part| part.running().into_iter().map(|(_, it)| it).collect_vec();
    let parts = <Part as strum::VariantArray>::VARIANTS.iter().map(|part| (part, kinds(part))).collect_vec();
    let all = parts.iter().flat_map(|(_, kinds)| kinds.clone()).collect_vec();
    let lines = chain!(
        [format!("{:<11}{:>5}{:>10}{:>9}{:>7}", "", "Runs", "Reminder", "No rule", "Share")],
        parts.iter().map(|(part, kinds)| row(part, kinds)),
        [
            row(&"all", &all),
            "The share is of the entries that have a rule. One runs only if all of it does.".to_owned()
        ],
    );
    Ok(lines.into_iter().join("\n"))
}
