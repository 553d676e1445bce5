//! The compendium, the character builder and the encounter builder, as pages for the screen.

mod activities;
mod ailments;
mod compendium;
mod encounter;
mod entries;
mod growth;
mod newcomer;
mod origins;
mod summary;

use super::Ashfall;
use super::book::effect::{Effect, Running, described};
use super::commands::Take;
use super::sheet::Person;
use crate::engine::book::{Book, Page, Place, Section, Summary};
use crate::engine::command::Named;
use crate::engine::text::{capital, sentence};
use crate::engine::{Game, Rich};

impl Book for Ashfall {
    fn page(&self, place: &Place) -> Page {
        let choosing = self.planned::<Take>(place).next().and_then(|take| self.choices_page(place, &take));
        choosing.unwrap_or_else(|| match (place.section, self.reader(place)) {
            (Section::Compendium, _) => self.compendium_page(place),
            (Section::Encounter, _) => self.encounter_page(place),
            (Section::Builder, Some(person)) => self.growth_page(place, person),
            (Section::Builder, None) => self.newcomer_page(place).unwrap_or_else(|| self.party_page(place)),
        })
    }

    fn summary(&self, place: &Place) -> Summary {
        match (place.section, self.reader(place)) {
            (Section::Encounter, _) => self.encounter_summary(),
            // The compendium has a better use for the room.
            (Section::Compendium, Some(person)) => {
                Summary { lines: Vec::new(), ..self.sheet_summary(person) }
            }
            (_, Some(person)) => self.sheet_summary(person),
            // Whoever is being made is the last to have been added.
            (_, None) if !place.plan.is_empty() => self
                .roster
                .iter()
                .max_by_key(|one| one.id)
                .map(|one| self.sheet_summary(one))
                .unwrap_or_default(),
            (_, None) => Summary::default(),
        }
    }
}

impl Ashfall {
    fn reader(&self, place: &Place) -> Option<&Person> {
        self.roster.named(place.who.as_ref()?)
    }

    fn planned<C: Named>(&self, place: &Place) -> impl Iterator<Item = C> {
        let drafts = place.plan.iter().filter(|draft| draft.is::<C>());
        drafts.filter_map(|draft| Self::commands().read_as(draft, self).ok())
    }
}

fn labelled(label: &str, text: impl ToString) -> Rich {
    Rich::new().faint(format!("{label} ")).plain(text.to_string())
}

fn kind_and_chapter(kind: impl ToString, chapter: &str) -> Rich {
    Rich::new().strong(capital(kind.to_string())).faint(format!(" · see {chapter}"))
}

fn running(running: Running) -> Rich {
    match running {
        Running::Wholly => Rich::new().good("✓ Runs by itself"),
        Running::Reminder => Rich::new().warn("! A reminder, in part or in whole"),
        Running::Story => Rich::new().faint("It has no rule to apply"),
    }
}

/// A line for each effect, and for each option of a choice.
fn effect_lines(effects: &[Effect], words: &dyn Fn(&[Effect]) -> String) -> Vec<Rich> {
    let lines = effects.iter().flat_map(|effect| match effect {
        Effect::Choose(count, options) => {
            let options = options.iter().map(|(name, inner)| named_in(name, inner, words));
            [Rich::new().plain(format!("Choose {count}:"))].into_iter().chain(options).collect()
        }
        _ => match words(std::slice::from_ref(effect)) {
            words if words.is_empty() => Vec::new(),
            words => vec![Rich::new().plain(sentence(words))],
        },
    });
    lines.collect()
}

/// One of several traits or actions.
fn named(name: impl ToString, effects: &[Effect]) -> Rich {
    named_in(name, effects, &described)
}

fn named_in(name: impl ToString, effects: &[Effect], words: &dyn Fn(&[Effect]) -> String) -> Rich {
    let reminder = if Running::of(effects) == Running::Reminder { " (reminder)" } else { "" };
    Rich::new().accent(name.to_string()).warn(reminder).plain(format!(": {}", words(effects)))
}
