//! What an activity asks of whoever does it, and what helps or hinders them.

use itertools::chain;

use super::job::{HAZARD, Job};
use crate::engine::{Done, Name, Play, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::Ability;
use crate::games::ashfall::book::activities::{CRAFTING, Favour, Need};
use crate::games::ashfall::gear::Kind;
use crate::games::ashfall::sheet::Person;

impl Ashfall {
    pub(super) fn has(&self, one: &Person, name: &str) -> bool {
        let sheet = &one.sheet;
        let trees = sheet.trees.iter().map(|tree| &tree.name);
        let lasting = sheet.live.lasting.iter().map(|it| &it.name);
        let tools = sheet.pack.iter().filter(|(_, item, _)| item.kind == Kind::Tool).map(|(name, ..)| name);
        chain!(&sheet.background, trees, sheet.features.keys(), lasting, &sheet.equipped, tools)
            .any(|it| it.is(name))
            || self.has_upgrade(name)
    }

    pub(super) fn has_any(&self, one: &Person, names: &[Name]) -> bool {
        names.iter().any(|name| self.has(one, name.as_str()))
    }

    pub(super) fn fulfils(&self, one: &Person, need: &Need, job: &Job) -> bool {
        let patient = job.targets.first().and_then(|who| self.roster.get(who.id).ok()).unwrap_or(one);
        let strain = &patient.sheet.strain;
        match need {
            Need::Has(names) => self.has_any(one, names),
            Need::Carries(names) => names.iter().any(|name| one.sheet.pack.count(name) > 0),
            Need::Trained(skills) => skills.iter().any(|skill| one.is_trained_in(Ability::Skill(*skill))),
            Need::Caster => {
                one.sheet.features.values().any(|it| it.spell().is_some())
                    || one.sheet.powers.values().any(|it| it.spell.is_some())
            }
            Need::Tools => self.has_any(one, &CRAFTING.tools),
            Need::HeavyArmor => one.sheet.armor() == Some(Kind::Heavy),
            Need::Laden => one.is_heavily_laden(),
            Need::Income => self.working_upgrades().any(|it| it.income.is_some() || it.credits > 0),
            Need::Pace(pace) => self.journey.pace == Some(*pace),
            Need::On(word) => job.subject.as_ref().is_some_and(|it| it.is(word.as_str())),
            Need::Not(need) => !self.fulfils(one, need, job),
            Need::All(needs) => needs.iter().all(|need| self.fulfils(one, need, job)),
            Need::Stress(least, most) => (*least..=*most).contains(&strain.stress.get()),
            Need::Irradiated(least, most) => (*least..=*most).contains(&strain.radiation.get()),
            Need::Given(_) => job.is_given,
            Need::Always => true,
        }
    }

    /// Each with its cause.
    pub(super) fn favours(&self, one: &Person, job: &Job) -> Vec<(Name, Favour)> {
        let mut all = job.favours.clone();
        for (need, favour) in job.edges.iter().filter(|(need, _)| self.fulfils(one, need, job)) {
            let cause = match need {
                Need::Has(names) => names.iter().find(|name| self.has(one, name.as_str())).cloned(),
                Need::Carries(names) => names.iter().find(|name| one.sheet.pack.count(name) > 0).cloned(),
                Need::Always => None,
                _ => Some(Name::ours(need.in_words())),
            };
            all.push((cause.unwrap_or_else(|| job.title.clone()), *favour));
        }
        all
    }

    pub(super) fn cause_of_favour(&self, one: &Person, job: &Job, wanted: Favour) -> Option<Name> {
        self.favours(one, job).into_iter().find(|(_, it)| *it == wanted).map(|(cause, _)| cause)
    }

    /// Leaves out those whom a hazard cannot touch.
    pub(super) fn spare_the_immune(&self, job: &mut Job, play: &mut Play<'_>) -> Done {
        for who in job.targets.clone() {
            let one = self.roster.get(who.id)?;
            let by_feature = job.is(HAZARD) && one.named_figure(HAZARD, "immune", 0, &job.tags).flat > 0;
            if by_feature || self.cause_of_favour(one, job, Favour::Immune).is_some() {
                tell!(play, &who, Result, Good, "is proof against {title}", title = job.title);
                job.targets.retain(|it| *it != who);
            }
        }
        Ok(())
    }
}
