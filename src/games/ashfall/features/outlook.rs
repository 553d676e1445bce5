//! What the player expects of a feature's steps. Every weight here is a house value.

use super::frame::{Frame, Usable};
use super::passives::{DAMAGE, DV};
use super::rolls::ATTACKS;
use super::scene::{Hand, Scene};
use super::task::{Phase, Run, Task};
use crate::engine::NoWords;
use crate::engine::fight::Status;
use crate::engine::fight::tactics::Angle;
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Effect, Formula, Harm, Knack, Lasts, Stat, Step};
use crate::games::ashfall::harm::{Blow, DamageType};
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::tactics::{Outlook, hindrance};

/// A feature can perform one that performs another, and no more is looked into.
const DEPTH: u8 = 2;
/// The share of a turn that one roll is.
const ONE_ROLL: f64 = 0.4;
/// What is left of an effect that holds only sometimes.
const SOMETIMES: f64 = 0.6;

/// A use on one target.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    pub run: &'a Run,
    pub one: &'a Person,
    pub target: &'a Person,
    pub angle: &'a Angle,
}

impl Lasts {
    /// How many of the bearer's turns it should bear on.
    fn turns(self) -> f64 {
        match self {
            Self::ThisTurn => 0.0,
            Self::TheirTurn => 0.3,
            Self::MyTurn | Self::MyTurnEnd | Self::TheirTurnEnd | Self::Rounds(..=1) => 1.0,
            Self::SaveEnds => 1.7,
            _ => 2.2,
        }
    }
}

impl Case<'_> {
    fn mean(self, formula: &Formula) -> f64 {
        f64::from(self.run.reading(self.one).amount(formula).twice_the_mean()) / 2.0
    }

    /// The share of a turn that these add to whoever bears them.
    fn boon(self, effects: &[Effect]) -> f64 {
        let each = effects.iter().map(|effect| match effect {
            Effect::Bonus(DAMAGE, amount) | Effect::Extra(amount, _) => 0.1 * self.mean(amount),
            Effect::Bonus(ATTACKS | DV, amount) | Effect::Reduce(amount, _) => 0.07 * self.mean(amount),
            Effect::Advantage(ATTACKS) | Effect::Disadvantage(Stat::AttacksAgainst) => 0.35,
            Effect::Disadvantage(ATTACKS) | Effect::Advantage(Stat::AttacksAgainst) => -0.35,
            Effect::Resist(Harm::All | Harm::Of(DamageType::Physical)) => 0.3,
            Effect::Can(Knack::NoActions | Knack::NoAttacks) => -1.0,
            Effect::Can(Knack::Dominated) => -2.0,
            Effect::If(_, inner) => SOMETIMES * self.boon(inner),
            _ => 0.0,
        });
        each.sum()
    }

    fn given(self, effects: &[Effect], turns: f64) -> Outlook {
        let name = &self.run.task.usable.origin.name;
        let is_new = self.target.sheet.live.lasting.iter().all(|it| it.name != *name);
        let counts = is_new && self.target.sheet.status == Status::Up;
        Outlook::sure(0.0, if counts { -self.boon(effects) * turns } else { 0.0 })
    }
}

impl Ashfall {
    /// What their defences leave of a mean. A good roll may pass what stops a middling one.
    pub fn gets_through(
        &self,
        [one, target]: [&Person; 2],
        mean: f64,
        kind: Option<DamageType>,
        hand: &Hand,
    ) -> f64 {
        let share = |dealt: f64| {
            let blow = Blow { amount: dealt.ceil() as i32, kind, critical: false };
            let (through, _) = self.after_defences::<NoWords>(target, &[blow], Some(one), hand);
            f64::from(through.total()) / dealt.ceil().max(1.0)
        };
        mean.max(0.0)
            * Some(share(mean)).filter(|share| *share > 0.0).unwrap_or_else(|| share(2.0 * mean) / 4.0)
    }

    pub(super) fn rehearsal(&self, one: &Person, usable: &Usable, frame: &Frame) -> Run {
        let task = Task { range: frame.range, area: frame.area, ..Task::of(self, one, usable, Vec::new()) };
        Run::of(task, Phase::All, usable.hand(one), one)
    }

    /// The ill that it does the target. Healing and help count below nothing.
    pub(super) fn outlook_of(&self, case: Case<'_>) -> Outlook {
        self.outlook_of_steps(&case.run.task.usable.act.does, case, DEPTH)
    }

    fn outlook_of_steps(&self, steps: &[Step], case: Case<'_>, depth: u8) -> Outlook {
        let each = steps.iter().map(|step| self.outlook_of_step(step, case, depth).unwrap_or_default());
        each.fold(Outlook::default(), Outlook::and)
    }

    fn outlook_of_step(&self, step: &Step, case: Case<'_>, depth: u8) -> Option<Outlook> {
        let Case { run, one, target, angle } = case;
        let (within, besides) =
            (|steps| self.outlook_of_steps(steps, case, depth), |turns| Outlook::sure(0.0, turns));
        Some(match step {
            Step::Damage(..) => {
                let part = self.parts_of(run, std::slice::from_ref(step), &target.who(), true).ok()?.pop()?;
                let mean = f64::from(part.amount.twice_the_mean()) / 2.0;
                Outlook::sure(self.gets_through([one, target], mean, part.kind, &run.hand), 0.0)
            }
            Step::Drain(amount) => Outlook::sure(case.mean(amount), 0.0),
            Step::Heal(amount) => {
                let own = run.reading(one).amount(amount);
                let amount = one.figure(&run.task.usable.origin.name, "healing", own, Scene::of(self));
                Outlook::sure(f64::from(amount.twice_the_mean()) / -2.0, 0.0)
            }
            Step::TempHp(amount) => besides(-target.gain_from_temp_hp(case.mean(amount))),
            Step::Stabilize => besides(-target.gain_from_stabilising()),
            Step::Cure(_, names) => {
                let held = target.conditions.iter().filter(|it| names.is_empty() || names.contains(&it.name));
                besides(-Lasts::SaveEnds.turns() * held.map(|it| hindrance(&it.name)).fold(0.0, f64::max))
            }
            Step::Inflict(condition, lasts) => besides(target.loss_to(condition, lasts.turns())),
            Step::Hold(hold) if !target.is_held() => {
                besides(hold.conditions.iter().map(|it| target.loss_to(it, 1.0)).sum::<f64>() + 0.3)
                    .and(within(&hold.each))
            }
            Step::Give(lasts, effects) => case.given(effects, lasts.turns()),
            Step::Next(lasts, effects) => case.given(effects, lasts.turns().min(ONE_ROLL)),
            Step::Actions(count) => besides(f64::from(*count) / -3.0),
            Step::Compel(_) | Step::Exhaust(1..) => besides(0.3),
            Step::Attack(attack) => {
                self.if_it_hits([one, target], &self.arms_of(run, attack).ok()?, angle, within(&attack.hit))
            }
            Step::Strike(strike) => {
                let arms = one.arms_for(strike);
                let hit = self.weapon_hit([one, target], &arms).times(1.0 + case.boon(&strike.with));
                self.if_it_hits([one, target], &arms, angle, hit.and(within(&strike.hit)))
            }
            Step::Contest(contest) => {
                let won = Some(within(&contest.win)).filter(|it| it.chance > 0.0)?;
                let [(_, own), (_, theirs)] = self.contest_rolls([one, target], contest, &run.hand);
                won.if_by(own.chance_to_beat(&theirs).value())
            }
            Step::Check(check) => within(&check.pass).if_by(SOMETIMES),
            Step::Chance(_, _, steps) => within(steps).if_by(0.5),
            Step::OneOf(steps) => within(steps).times(1.0 / steps.len().max(1) as f64),
            Step::Zone(_, steps) | Step::All(steps) => within(steps),
            Step::Place(place) => within(&place.starts),
            Step::Me(steps) if target.id == one.id => within(steps),
            Step::Times(count, steps) => within(steps).times(case.mean(count)),
            Step::If(tests, steps)
                if one.passes(tests, Scene::acting(self, Some(target), &run.hand), &run.reading(one)) =>
            {
                within(steps)
            }
            Step::Perform(name) => {
                let other = self.performed(one, name)?;
                let run = &self.rehearsal(one, &other, &one.frame(&other, Scene::of(self)));
                self.outlook_of_steps(&other.act.does, Case { run, ..case }, depth.checked_sub(1)?)
            }
            _ => {
                let (save, it) = step.saving()?;
                let failed = Some(within(&it.fail)).filter(|it| it.chance > 0.0)?;
                let roll = self.forced_save(&run.task, &run.hand, save, it, target).ok()?;
                failed
                    .unless_saved(roll.chance_to_fail(self.dc_of_save(run, it, one, target)).value(), it.half)
            }
        })
    }
}
