//! Whom a use would likely fall on, and the chance of its first roll.

use super::frame::{Frame, Usable, find_step, holds_step};
use super::scene::Scene;
use super::task::{Phase, Run, Task};
use crate::dice::Chance;
use crate::engine::Who;
use crate::engine::fight::{Fighting, Status};
use crate::engine::map::{self, Mapped};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::arms::Arms;
use crate::games::ashfall::book::effect::{Area, Step, Test, Whom};
use crate::games::ashfall::commands::{Manner, Position};
use crate::games::ashfall::measures::Range;
use crate::games::ashfall::position::Gap;
use crate::games::ashfall::sheet::Person;

/// A feature can perform one that performs another, and no more is looked into.
const DEPTH: u8 = 2;

impl Ashfall {
    /// With no map, anyone is.
    fn is_in_range_of(&self, [one, other]: [&Person; 2], usable: &Usable, frame: &Frame) -> bool {
        let feet = match frame.area {
            _ if self.places(one, other).is_none() => return true,
            None if frame.range == 0 && usable.strikes() => return self.can_strike(one, other, &one.arms()),
            None if frame.range == 0 => return true,
            None => frame.range,
            Some(Area::Around(feet)) => feet.into(),
            Some(
                Area::Burst(feet)
                | Area::Cone(feet)
                | Area::Line(feet)
                | Area::Swath(feet, _)
                | Area::Cube(feet),
            ) => frame.range + i32::from(feet),
        };
        let gap = Gap::of(Position::default(), map::bearing(self, one.id, other.id).as_ref());
        gap.bar(&"", "", Some(Range::of(feet))).is_none()
    }

    /// For a use that is meant for an enemy: the nearest that it can fall on, and of those the worst hurt.
    pub fn likely_target(&self, one: &Person, usable: &Usable) -> Option<&Person> {
        let (frame, hand) = (one.frame(usable, Scene::of(self)), usable.hand(one));
        let tests: Vec<Test> = usable.act.only.iter().filter(|it| it.needs_the_other()).cloned().collect();
        let is_for_the_fallen =
            !tests.is_empty() && holds_step(&usable.act.does, &|step| *step == Step::Kill);
        let open = self.roster.iter().filter(|other| {
            Whom::Enemies.admits(one, other)
                && (other.sheet.status == Status::Up
                    || is_for_the_fallen && other.sheet.status != Status::Dead)
                && !other.hidden
                && !other.benched
                && self.is_fighting(other.id) == self.is_fighting(one.id)
                && one.bar_to_harming(other).is_none()
                && one.passes(&tests, Scene::acting(self, Some(other), &hand), &usable.reading(one))
                && self.is_in_range_of([one, other], usable, &frame)
        });
        open.min_by_key(|other| (self.remoteness(one, other), other.sheet.hp))
    }

    fn hit_chance(&self, [one, target]: [&Person; 2], arms: &Arms) -> Chance {
        let bearing = map::bearing(self, one.id, target.id);
        let mut readied = self.readied(one, arms);
        let attempt = self.attempt_with(&mut readied, one, target, arms, Manner::default(), bearing.as_ref());
        readied.roll.chance_against(attempt.dv)
    }

    /// For the weapon in hand: `hits 70% at Raider`, and that foe.
    pub fn attack_prospect(&self, one: &Person) -> Option<(String, Who)> {
        let arms = one.arms();
        let target = self.likely_enemy(one, Some(&arms))?;
        Some((format!("hits {} at {}", self.hit_chance([one, target], &arms), target.name), target.who()))
    }

    /// `hits 70%`, `lands 45%` for a save, or `wins 60%`.
    pub(super) fn prospect(&self, both: [&Person; 2], usable: &Usable) -> Option<String> {
        self.prospect_within(both, usable, DEPTH)
    }

    /// An area is laid on the target, since range and cover bear on its save.
    fn aimed_at(&self, [one, target]: [&Person; 2], usable: &Usable) -> Task {
        let area = one.frame(usable, Scene::of(self)).area;
        let places = area.and(map::footprint(self, one.id)).zip(map::footprint(self, target.id));
        let laid = places.and_then(|(here, there)| {
            Some((here.at, there.cells().min_by_key(|cell| self.metric().distance(here, *cell))?))
        });
        Task { area, laid, ..Task::of(self, one, usable, Vec::new()) }
    }

    fn prospect_within(&self, [one, target]: [&Person; 2], usable: &Usable, depth: u8) -> Option<String> {
        let rolls = |step: &Step| {
            step.saving().is_some()
                || matches!(step, Step::Attack(_) | Step::Strike(_) | Step::Contest(_) | Step::Perform(_))
        };
        let step = find_step(&usable.act.does, &rolls)?;
        let run = Run::of(self.aimed_at([one, target], usable), Phase::All, usable.hand(one), one);
        let (verb, chance) = match step {
            Step::Perform(name) => {
                return self.prospect_within(
                    [one, target],
                    &self.performed(one, name)?,
                    depth.checked_sub(1)?,
                );
            }
            Step::Attack(attack) => {
                ("hits", self.hit_chance([one, target], &self.arms_of(&run, attack).ok()?))
            }
            Step::Strike(strike) => {
                let mut attacker = one.clone();
                attacker.sheet.live.lasting.push(run.for_one_attack(strike, one));
                ("hits", self.hit_chance([&attacker, target], &attacker.arms_for(strike)))
            }
            Step::Contest(contest) => {
                let [(_, own), (_, theirs)] = self.contest_rolls([one, target], contest, &run.hand);
                ("wins", if target.can_resist() { own.chance_to_beat(&theirs) } else { Chance::of(1.0, 0.0) })
            }
            _ => {
                let (save, it) = step.saving()?;
                let dc = self.dc_of_save(&run, it, one, target);
                ("lands", self.forced_save(&run.task, &run.hand, save, it, target).ok()?.chance_to_fail(dc))
            }
        };
        Some(format!("{verb} {chance}"))
    }
}
