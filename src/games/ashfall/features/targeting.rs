//! Who can be aimed at, and what turns an attack or a spell on someone else.

use itertools::Itertools;

use super::frame::{Usable, holds_step};
use super::scene::{Hand, Scene};
use super::task::{Run, Task};
use crate::engine::{Done, Id, Name, Play, Who, refuse, rule, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Attribute};
use crate::games::ashfall::book::effect::{Knack, Moment, Step, Whom};
use crate::games::ashfall::conditions::CHARMED;
use crate::games::ashfall::d20::{Cause, D20, Edge};
use crate::games::ashfall::sheet::Person;

impl Person {
    /// Whose shelter they are in: their own, or that of whoever swallowed them.
    #[inline]
    fn shelter(&self) -> Option<Id> {
        self.knack(Knack::Sheltered, Scene::default()).map(|name| self.giver_of(name).unwrap_or(self.id))
    }

    pub fn is_cut_off_from(&self, other: &Self) -> bool {
        let (mine, theirs) = (self.shelter(), other.shelter());
        mine != theirs && mine != Some(other.id) && theirs != Some(self.id)
    }

    fn is_charmed_by(&self, other: &Self) -> bool {
        self.id != other.id && self.has(CHARMED) && self.giver_of(&Name::ours(CHARMED)) == Some(other.id)
    }

    pub(super) fn bar_to_reaching(&self, other: &Self) -> Option<String> {
        self.is_cut_off_from(other)
            .then(|| format!("There is total cover between {} and {}.", self.name, other.name))
    }

    pub(super) fn bar_to_the_off_hand(&self, usable: &Usable) -> Option<String> {
        let needs_it = holds_step(&usable.act.does, &|step| matches!(step, Step::Strike(it) if it.off_hand));
        (needs_it && self.off_hand().is_none()).then(|| {
            format!(
                "{} needs a one-handed weapon in hand, a second in the pack, and no shield.",
                usable.origin.name
            )
        })
    }

    pub fn bar_to_harming(&self, other: &Self) -> Option<String> {
        let charm = self
            .is_charmed_by(other)
            .then(|| format!("{} is Charmed, and cannot harm {}.", self.name, other.name));
        charm.or_else(|| self.bar_to_reaching(other))
    }
}

impl D20 {
    /// A charmer has advantage on social checks.
    pub fn charm(&mut self, one: &Person, rival: &Person, ability: Ability) {
        let is_social = match ability {
            Ability::Attribute(attribute) => attribute == Attribute::Presence,
            Ability::Skill(skill) => skill.attributes().contains(&Attribute::Presence),
        };
        if is_social && rival.is_charmed_by(one) {
            self.lean(Edge::Advantage, Cause::Target(CHARMED));
        }
    }
}

impl Ashfall {
    /// Gives whom it falls on, if anyone.
    pub fn announce(
        &mut self,
        who: &Who,
        target: &Who,
        hand: &Hand,
        play: &mut Play<'_>,
    ) -> Done<Option<Who>> {
        if who == target || !self.is_awaited(&Moment::Targeted, target) {
            return Ok(Some(target.clone()));
        }
        let mut hand = hand.again();
        self.fire(&Moment::Targeted, target, Some(who), &mut hand, play)?;
        if let Some(other) = &hand.interceptor {
            tell!(play, other, Result, Warn, "is the target in place of {target}", target);
        }
        Ok((!hand.negated).then(|| hand.interceptor.unwrap_or_else(|| target.clone())))
    }

    /// An attack announces itself.
    pub(super) fn announce_targets(&mut self, task: &mut Task, hand: &Hand, play: &mut Play<'_>) -> Done {
        let attacks = |step: &Step| matches!(step, Step::Attack(_) | Step::Strike(_) | Step::Perform(_));
        let only_stays = matches!(task.usable.act.does[..], [Step::Place(_)]);
        if !task.usable.is_hostile() || only_stays || holds_step(&task.usable.act.does, &attacks) {
            return Ok(());
        }
        let origin = task
            .area
            .zip(task.laid)
            .map(|(area, (from, toward))| area.template(from.into(), toward).origin());
        let hand = Hand { origin, amount: task.slot, ..hand.again() };
        for target in std::mem::take(&mut task.targets) {
            let struck = play.involving([&target], |play| self.announce(&task.user, &target, &hand, play))?;
            task.targets.extend(struck);
        }
        Ok(())
    }

    /// Whom it goes to is the other party from then on.
    pub(super) fn redirect(&mut self, run: &mut Run, feet: u16, whom: Whom, play: &mut Play<'_>) -> Done {
        let user = self.roster.get(run.task.user.id)?;
        let mut near = self.near(user, feet.into(), user, whom);
        near.retain(|it| it.id != user.id && !it.hidden);
        if let Some(other) = near.get(self.at_random(run, near.len(), play)?) {
            (run.hand.interceptor, run.task.other) = (Some(other.clone()), Some(other.clone()));
        }
        Ok(())
    }

    /// What an off-hand attack and a sweep need, before they are paid for.
    pub(super) fn check_strikes(
        &self,
        one: &Person,
        usable: &Usable,
        named: &[Who],
        play: &mut Play<'_>,
    ) -> Done {
        let (does, name) = (&usable.act.does, &usable.origin.name);
        if let Some(why) = one.bar_to_the_off_hand(usable) {
            refuse!("{why}");
        }
        if !holds_step(does, &|step| matches!(step, Step::Strike(it) if it.sweep)) {
            return Ok(());
        }
        let all = named.iter().filter_map(|who| self.roster.get(who.id).ok()).collect_vec();
        for target in &all {
            let is_beside = |other: &&Person| {
                other.id != target.id
                    && (self.places(target, other).is_none() || self.is_within(target, other, 5))
            };
            rule!(
                play,
                all.len() == 1 || all.iter().any(is_beside),
                "{} is not within 5 ft of another target of {name}.",
                target.name
            );
        }
        Ok(())
    }
}
