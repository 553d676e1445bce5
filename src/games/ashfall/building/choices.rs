//! The choices that an entry asks for as it is taken.

use std::cmp::Reverse;

use itertools::Itertools;
use strum::VariantArray;

use super::Entry;
use crate::engine::text::{counted, either, find};
use crate::engine::{Carrying, Done, Name, Ordered, Sought, refuse};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Rank, Skill};
use crate::games::ashfall::book::character::{Purpose, SPELLS};
use crate::games::ashfall::book::creatures::{CREATURES, Rating};
use crate::games::ashfall::book::effect::{Effect, Feature, Pickable, Stat};
use crate::games::ashfall::harm::DamageType;
use crate::games::ashfall::sheet::Sheet;

const MOST_LISTED: usize = 8;

pub struct Question {
    pub count: usize,
    /// The likeliest come first.
    pub options: Vec<Name>,
}

impl Sheet {
    /// Whether another feature gives the very same option already.
    fn has_picked(&self, besides: &Name, option: &Name, effects: &[Effect]) -> bool {
        let others =
            self.features.iter().filter(|(name, held)| *name != besides && held.picks().contains(option));
        others.flat_map(|(_, held)| held.effects()).any(|effect| {
            matches!(effect, Effect::Choose(_, options) if options.get(option).is_some_and(|own| own == effects))
        })
    }

    /// What other features add to the number of its choices.
    fn more_choices(&self, of: &Name) -> usize {
        let each = self.features.values().flat_map(Feature::effects).filter_map(|effect| match effect {
            Effect::Add(name, figure, count) if name == of && figure.is("choices") => count.constant(),
            _ => None,
        });
        each.sum::<i32>().try_into().unwrap_or(0)
    }

    /// Makes up or cuts down the choices whose number other features change.
    pub(super) fn catch_up_with_choices(&mut self) {
        let is_a_limit = |effect: &Effect| matches!(effect, Effect::Figure(figure, _) if figure.is("active"));
        for (name, held) in self.features.pairs().to_vec() {
            let Some(entry) = held.effects().iter().any(is_a_limit).then(|| Entry::named(&name)).flatten()
            else {
                continue;
            };
            let asked = entry.effects().iter().filter_map(|effect| self.options_in(entry, effect));
            let picks = likeliest(&asked.collect_vec(), held.picks());
            self.features.insert(name, held.with_picks(picks));
        }
    }

    fn is_trained_in(&self, skill: &Name) -> bool {
        self.skills.keys().any(|trained| skill.is(&trained.to_string()))
    }

    pub(super) fn options_in(&self, entry: Entry, effect: &Effect) -> Option<Question> {
        let (count, options) = match effect {
            Effect::Choose(count, options) => {
                let free = options.iter().filter(|(name, own)| !self.has_picked(entry.name(), name, own));
                let options = free.map(|(name, _)| name.clone()).ordered_by(|name| !self.is_trained_in(name));
                let count = usize::from(*count) + self.more_choices(entry.name());
                return Some(Question { count, options: options.collect() });
            }
            Effect::Pick(count, Pickable::Spell(least, most)) => {
                let spells = SPELLS.iter().filter(|spell| (*least..=*most).contains(&spell.level));
                (
                    count,
                    spells
                        .map(|spell| spell.name.clone())
                        .ordered_by(|name| !self.features.contains_key(name))
                        .collect(),
                )
            }
            Effect::Pick(count, Pickable::AnySpell) => {
                let spells = SPELLS.iter().ordered_by(|spell| spell.purpose != Purpose::Healing);
                (count, spells.map(|spell| spell.name.clone()).collect())
            }
            Effect::Pick(count, Pickable::Beast(least)) => {
                let most = Rating::of((self.level.get() / 3).max((*least).into()));
                let beasts = CREATURES
                    .iter()
                    .filter(|it| it.profile.cr <= most && it.tags.iter().any(|tag| tag.is("beast")));
                (count, beasts.ordered_by(|it| Reverse(it.profile.cr)).map(|it| it.name.clone()).collect())
            }
            Effect::Pick(count, Pickable::Skill) => {
                let has = |effect: fn(Stat) -> Effect| entry.effects().contains(&effect(Stat::Chosen));
                let has_floor =
                    entry.effects().iter().any(|one| matches!(one, Effect::Floor(Stat::Chosen, _)));
                let fits = |skill: &&Skill| match self.skills.get(skill) {
                    None => !has(Effect::Expert) && !has_floor,
                    Some(Rank::Trained) => !has(Effect::Trained),
                    Some(Rank::Expert) => !has(Effect::Expert) && !has(Effect::Trained),
                };
                (count, Skill::VARIANTS.iter().filter(fits).map(Name::ours).collect())
            }
            Effect::Pick(count, Pickable::DamageType) => {
                (count, DamageType::VARIANTS.iter().map(Name::ours).collect())
            }
            _ => return None,
        };
        Some(Question { count: usize::from(*count), options })
    }
}

impl Ashfall {
    pub fn questions(&self, sheet: &Sheet, entry: Entry) -> Vec<Question> {
        let ask = |effect: &Effect| match effect {
            Effect::Pick(count, Pickable::Weapon) => {
                let held = sheet.worn().chain(sheet.pack.iter().map(|(name, item, _)| (name, item)));
                let weapons = held.chain(self.catalogue()).filter(|(_, item)| item.kind.is_weapon());
                let options = weapons.map(|(name, _)| name.clone()).unique().collect();
                Some(Question { count: usize::from(*count), options })
            }
            _ => sheet.options_in(entry, effect),
        };
        entry.effects().iter().filter_map(ask).collect()
    }
}

/// The likeliest answers, after those that are preferred.
pub fn likeliest(questions: &[Question], preferred: &[Name]) -> Vec<Name> {
    let answers = questions.iter().flat_map(|Question { count, options }| {
        preferred.iter().filter(|name| options.contains(name)).chain(options).unique().take(*count)
    });
    answers.cloned().collect()
}

/// Reads what was typed, which must answer every question in full.
pub fn answers(name: &Name, questions: &[Question], typed: &[Sought]) -> Done<Vec<Name>> {
    if questions.is_empty() && !typed.is_empty() {
        refuse!("{name} asks for no choice. A title of several words goes in quotes.");
    }
    let all =
        || questions.iter().flat_map(|question| &question.options).map(|option| (option, option.clone()));
    let picks: Vec<Name> =
        typed.iter().map(|typed| find(typed, format_args!("choice of {name}"), all())).try_collect()?;
    let picks = picks.into_iter().unique().collect_vec();
    for Question { count, options } in questions {
        if picks.iter().filter(|pick| options.contains(pick)).count() != options.len().min(*count) {
            let listed = match options.len() > MOST_LISTED {
                true => format!("{}, and so on", options.iter().take(MOST_LISTED).join(", ")),
                false => either(options),
            };
            refuse!("{name} asks for {} after its name: {listed}.", counted(count, "choice", "choices"));
        }
    }
    Ok(picks)
}
