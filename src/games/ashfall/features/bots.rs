//! What the plain tactic makes of features. Every weight here is a house value.

use super::frame::{Frame, Usable, holds_step};
use super::means::LAIR;
use super::scene::Scene;
use crate::engine::fight::Status;
use crate::engine::map::{self, Mapped};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Area, EffectKind, Step, Topics};
use crate::games::ashfall::commands::UseFeature;
use crate::games::ashfall::sheet::Person;

/// The damage that a condition is as good as.
const CONDITION: f64 = 4.0;
/// What is left of a feature's worth where a save can stop all of it.
const UNSAVED: f64 = 0.7;
/// Attacks that are made together take no penalty for each other.
const TOGETHER: f64 = 1.15;
/// A feature can perform one that performs another, and no more.
const DEPTH: u8 = 2;

impl Ashfall {
    fn harm_of(&self, steps: &[Step], usable: &Usable, [one, target]: [&Person; 2], depth: u8) -> f64 {
        let (reading, within) =
            (usable.reading(one), |steps| self.harm_of(steps, usable, [one, target], depth));
        let hinders = |condition: &str| {
            if target.has(condition) || target.immunity_to(condition).is_some() { 0.0 } else { CONDITION }
        };
        let each = steps.iter().map(|step| match step {
            Step::Damage(amount, _) => f64::from(reading.amount(amount).twice_the_mean()) / 2.0,
            Step::Inflict(condition, _) => hinders(condition.as_str()),
            Step::Hold(hold) => hold.conditions.first().map_or(0.0, |it| hinders(it.as_str())),
            Step::Attack(attack) => within(&attack.hit),
            Step::Strike(strike) => one.typical_blow() + within(&strike.hit),
            Step::Contest(contest) => UNSAVED * within(&contest.win),
            Step::Zone(_, steps) => within(steps),
            Step::Times(count, steps) => {
                f64::from(reading.amount(count).twice_the_mean()) / 2.0 * within(steps)
            }
            Step::If(tests, steps) => {
                let hand = usable.hand(one);
                if one.passes(tests, Scene::acting(self, Some(target), &hand), &reading) {
                    within(steps)
                } else {
                    0.0
                }
            }
            Step::Perform(name) if depth > 0 => self.usable(one, name.as_str()).map_or(0.0, |other| {
                TOGETHER * self.harm_of(&other.act.does, &other, [one, target], depth - 1)
            }),
            _ => step.saving().map_or(0.0, |(_, it)| within(&it.fail) * if it.half { 1.0 } else { UNSAVED }),
        });
        each.sum()
    }

    /// Nothing, if it would catch an ally.
    fn enemies_caught(&self, usable: &Usable, frame: &Frame, [one, target]: [&Person; 2]) -> Option<i32> {
        let caught: Vec<&Person> = match (frame.area, self.places(one, target).zip(self.maps.current())) {
            (Some(area), Some(((from, to), map))) => {
                let toward = to.cells().min_by_key(|cell| self.metric().distance(from, *cell))?;
                let cells = area.template(from, toward).cells(&map.ground, self.metric());
                map::placed(self).filter(|(_, there)| cells.meets(*there)).map(|(other, _)| other).collect()
            }
            (Some(Area::Around(feet)), None) => {
                self.roster.iter().filter(|other| self.is_within(one, other, feet.into())).collect()
            }
            _ => return Some(1),
        };
        let whom = usable.whom(frame);
        let caught = caught.into_iter().filter(|it| it.sheet.status != Status::Dead && whom.admits(one, it));
        caught.map(|other| (other.npc != one.npc).then_some(1)).sum()
    }

    /// Each harmful feature that they can use now, with what it deals for an action. One that is free counts
    /// only if it runs out, and items are kept.
    pub fn ways_to_harm(&self, one: &Person, target: &Person) -> Vec<(UseFeature, f64)> {
        let is_open = |(_, frame): &(Usable, Frame)| {
            let is_bounded = frame.actions > 0 || frame.uses.is_some() || frame.cost.is_some();
            let is_of_a_lair = frame.cost.as_ref().is_some_and(|(pool, _)| pool.is(LAIR));
            is_bounded && !is_of_a_lair && !frame.reaction
        };
        let way = |(usable, frame): (Usable, Frame)| {
            let each = self.harm_of(&usable.act.does, &usable, [one, target], DEPTH);
            let all = each * f64::from(self.enemies_caught(&usable, &frame, [one, target])?);
            let at = usable.needs_a_target(&frame).then(|| target.who());
            let worth = if frame.actions == 0 { f64::MAX } else { all / f64::from(frame.actions) };
            (all > 0.0).then(|| (UseFeature::of(&usable, at, one.who()), worth))
        };
        if !one.may_have(Topics::kind(EffectKind::Use)) {
            return Vec::new();
        }
        let harmful = self.usable_now(one, &|usable| !usable.act.consumed && usable.is_hostile());
        harmful.into_iter().filter(is_open).filter_map(way).collect()
    }

    pub fn ways_to_heal(&self, one: &Person, patient: &Person) -> Vec<UseFeature> {
        let heals = |usable: &Usable| {
            holds_step(&usable.act.does, &|step| matches!(step, Step::Heal(_))) && !usable.is_hostile()
        };
        let all = self
            .usable_now(one, &heals)
            .into_iter()
            .filter(|(usable, frame)| frame.actions > 0 && usable.needs_a_target(frame));
        all.map(|(usable, _)| UseFeature::of(&usable, Some(patient.who()), one.who())).collect()
    }
}
