//! `build`: spending all that a character has to spend, along a recommended build.

use std::cmp::Reverse;

use itertools::Itertools;
use strum::VariantArray;

use super::choices::likeliest;
use super::{Entry, Offer, Standing, look_up};
use crate::engine::{Done, Name, Ordered, Play, Who, figures, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Attribute, Skill};
use crate::games::ashfall::book::character::{BUILDS, Build, Slot};
use crate::games::ashfall::commands::{FinishBuild, Improve};
use crate::games::ashfall::sheet::Sheet;
use crate::games::ashfall::tables::TABLES;

pub fn find_build(typed: &str) -> Done<&'static Build> {
    look_up(typed, "build", BUILDS.iter().map(|build| (&build.name, build)))
}

enum Next {
    Improve(Ability),
    Take(Entry),
    SaveFor(Entry),
}

impl Build {
    pub fn wishes(&self) -> impl Iterator<Item = Entry> {
        self.takes.iter().filter_map(Entry::named)
    }

    /// Every attribute, the most wanted first.
    pub fn favours(&self) -> Vec<Attribute> {
        self.scores.iter().chain(&TABLES.chassis(self.chassis).favours).copied().unique().collect()
    }
}

impl Sheet {
    /// The build that they have most of, or else one that is open to them and suits their chassis.
    pub fn nearest_build(&self) -> Done<&'static Build> {
        let fit = |build: &&Build| {
            let held = build.takes.iter().filter(|name| self.features.contains_key(*name)).count();
            let is_open = build.wishes().next().is_some_and(|first| self.locks(first).is_empty());
            let score = build.scores.first().map(|attribute| self.score(*attribute));
            Reverse((held, is_open, build.chassis == self.chassis, score))
        };
        BUILDS.iter().min_by_key(fit).map_or_else(|| find_build(""), Ok)
    }

    /// Free scores and skills; the build's abilities; the talents and spells that those open; then scores.
    fn next_step(&self, build: &Build, wishes: &[Entry]) -> Option<Next> {
        let aptitude = |skill: &&Skill| Reverse(skill.attributes().iter().map(|it| self.modifier(*it)).max());
        let others = Skill::VARIANTS.iter().ordered_by(aptitude);
        let skills = build.skills.iter().chain(others).filter(|skill| !self.skills.contains_key(skill));
        let mut raises = build.favours().into_iter().map(Ability::Attribute);
        let raise = raises.find(|raise| self.price_of(*raise).is_some());
        let mut improvements = raise.into_iter().chain(skills.copied().map(Ability::Skill));
        if let Some(free) = improvements.find(|one| self.price_of(*one) == Some(0)) {
            return Some(Next::Improve(free));
        }
        let unheld = wishes
            .iter()
            .copied()
            .chain(Entry::talents())
            .filter(|one| !self.features.contains_key(one.name()));
        let (paid, free): (Vec<_>, Vec<_>) = unheld.partition(|entry| matches!(entry, Entry::Ability(..)));
        let mut paid = paid.into_iter().map(|entry| self.offer(entry));
        let wanted = paid.find(|offer| matches!(offer.standing, Standing::Open | Standing::Short(_)));
        if let Some(Offer { entry, standing: Standing::Open, .. }) = wanted {
            return Some(Next::Take(entry));
        }
        let slots = Slot::VARIANTS.iter().filter(|kind| self.free_slots(**kind) > 0).collect_vec();
        let free = free
            .into_iter()
            .filter(|entry| !matches!(entry, Entry::Talent(one) if !slots.contains(&&one.kind)));
        let mut free = free.map(|entry| self.offer(entry)).filter(|offer| offer.price.total() == 0);
        let is_affordable = |raise: &Ability| self.price_of(*raise).is_some_and(|cp| cp <= self.cp().total());
        (free.find(|offer| offer.standing == Standing::Open).map(|offer| Next::Take(offer.entry)))
            .or(wanted.map(|offer| Next::SaveFor(offer.entry)))
            .or(raise.filter(is_affordable).map(Next::Improve))
    }
}

impl Ashfall {
    pub(in crate::games::ashfall) fn finish_build(&mut self, it: &FinishBuild, play: &mut Play<'_>) -> Done {
        let build = match &it.r#as {
            Some(typed) => find_build(typed)?,
            None => self.roster.sheet(it.name.id)?.nearest_build()?,
        };
        self.follow(&it.name, build, play)
    }

    pub(in crate::games::ashfall) fn follow(
        &mut self,
        who: &Who,
        build: &Build,
        play: &mut Play<'_>,
    ) -> Done {
        tell!(play, who, Result, Plain, "follows the {build} build", build = build.name);
        let sheet = self.roster.sheet_mut(who.id)?;
        if sheet.background.is_none() {
            sheet.set_background(Some(build.background.as_str()))?;
            tell!(play, who, Result, Good, "has the background {background}", background = build.background);
        }
        loop {
            let one = self.roster.get(who.id)?;
            // A tree can open a level of spells before the character's own level gives slots of it.
            let (sheet, highest) = (&one.sheet, one.highest_slot());
            let can_cast = |entry: &Entry| !matches!(entry, Entry::Spell(spell) if spell.level > highest);
            let wishes = build.wishes().filter(can_cast).collect_vec();
            match sheet.next_step(build, &wishes) {
                Some(Next::Improve(ability)) => {
                    self.improve(&Improve { name: who.clone(), ability }, play)?
                }
                Some(Next::Take(entry)) => {
                    let chosen = build.picks.get(entry.name()).into_iter().flatten().cloned();
                    let preferred = chosen.chain(build.skills.iter().map(Name::ours)).collect_vec();
                    let picks = likeliest(&self.questions(sheet, entry), &preferred);
                    self.acquire(who, entry, picks, play)?;
                }
                Some(Next::SaveFor(entry)) => {
                    let (name, price) = (entry.name(), sheet.offer(entry).price.total());
                    tell!(play, who, Bookkeeping, Faint, "saves for {name}", name);
                    figures!(play, who, "{held} of {price} CP", held = sheet.cp().total(), price);
                    return Ok(());
                }
                None => return Ok(()),
            }
        }
    }
}
