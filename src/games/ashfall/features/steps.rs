//! Taking an act's steps.

use std::sync::Arc;

use itertools::Itertools;

use super::scene::{Hand, Scene};
use super::standing::Via;
use super::task::{Phase, Run};
use crate::engine::fight::{self, Status};
use crate::engine::{Done, Name, Play, Prose, Reorder, Who, rule, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::character::SPELLS;
use crate::games::ashfall::book::effect::{
    Act, Amount, Effect, Formula, Harm, Lasts, Moment, Step, Whom, Words,
};
use crate::games::ashfall::exploration::Exhaustion;

/// The odds follow one d20 and what comes of it. With more, the dice could fall in too many ways.
pub(super) fn is_beyond_the_odds(play: &Play<'_>) -> bool {
    play.is_preview() && play.rolls_made() > 0
}

impl Ashfall {
    pub(super) fn take_steps(
        &mut self,
        run: &mut Run,
        steps: &[Step],
        targets: &[Who],
        play: &mut Play<'_>,
    ) -> Done {
        let (mut targets, phase) = (targets.to_vec(), run.phase);
        for together in steps.chunk_by(|a, b| matches!((a, b), (Step::Damage(..), Step::Damage(..)))) {
            let Some(step) = together.first().filter(|step| phase.admits(step)) else { continue };
            play.count_step()?;
            if !matches!(step, Step::If(..) | Step::All(_) | Step::Damage(..)) {
                run.phase = Phase::All;
            }
            if let Some(lasts @ Lasts::Rolled(count, sides)) = step.lasts()
                && run.rounds.is_none_or(|(rolled, _)| rolled != lasts)
            {
                let dice = Amount::of(count.into(), sides.into());
                run.rounds =
                    Some((lasts, if play.is_preview() { 1 } else { self.roll_amount(run, &dice, play)? }));
            }
            if let Step::React = step {
                targets = self.make_react(targets, play)?;
            } else if !self.step_once(run, step, &targets, play)? {
                for target in &targets {
                    play.count_step()?;
                    play.involving([target], |play| match step {
                        Step::Damage(..) => self.deal(run, together, target, play),
                        _ => self.step_on(run, step, target, play),
                    })?;
                }
            }
            run.phase = phase;
        }
        Ok(())
    }

    pub(super) fn amount_of(&self, run: &Run, formula: &Formula) -> Done<Amount> {
        Ok(run.reading(self.roster.get(run.task.user.id)?).amount(formula))
    }

    /// Rolls it, if it has dice.
    pub(super) fn roll_amount(&self, run: &Run, amount: &Amount, play: &mut Play<'_>) -> Done<i32> {
        if !amount.has_dice() {
            return Ok(amount.flat);
        }
        let (who, name) = (&run.task.user, &run.task.usable.origin.name);
        let thrown = play.roll(who, name.as_str(), &amount.dice())?;
        tell!(
            play,
            who,
            Roll,
            Plain,
            "{name} {dice} = {total}",
            name,
            dice = thrown.dice(),
            total = thrown.total()
        );
        Ok(thrown.total())
    }

    pub(super) fn roll_formula(&self, run: &Run, formula: &Formula, play: &mut Play<'_>) -> Done<i32> {
        self.roll_amount(run, &self.amount_of(run, formula)?, play)
    }

    /// An index below `count`.
    pub(super) fn at_random(&self, run: &Run, count: usize, play: &mut Play<'_>) -> Done<usize> {
        if count < 2 || play.is_preview() {
            return Ok(0);
        }
        let face = self.roll_amount(run, &Amount::of(1, i32::try_from(count).unwrap_or(i32::MAX)), play)?;
        Ok(usize::try_from(face - 1).unwrap_or(0))
    }

    /// Whoever gave the user this feature, or else the user.
    pub(super) fn giver_for(&self, run: &Run) -> Done<Who> {
        let (user, origin) = (self.roster.get(run.task.user.id)?, &run.task.usable.origin);
        let giver = user.giver_of(&origin.name).filter(|_| !matches!(origin.via, Via::Own | Via::Item));
        Ok(giver.and_then(|id| self.roster.who(id).ok()).unwrap_or_else(|| user.who()))
    }

    /// Takes a step that does not fall on each target, and says whether it was one.
    fn step_once(&mut self, run: &mut Run, step: &Step, targets: &[Who], play: &mut Play<'_>) -> Done<bool> {
        let (user, name) = (run.task.user.clone(), run.task.usable.origin.name.clone());
        match step {
            Step::Me(steps) => self.take_steps(run, steps, &[user], play)?,
            Step::Other(steps) => {
                let other = run.task.other.iter().cloned().collect_vec();
                self.take_steps(run, steps, &other, play)?;
            }
            Step::Giver(steps) => {
                let giver = self.giver_for(run)?;
                self.take_steps(run, steps, &[giver], play)?;
            }
            Step::All(steps) => self.take_steps(run, steps, targets, play)?,
            Step::OneOf(_) if play.is_preview() => {}
            Step::Times(count, _) if count.has_dice() && play.is_preview() => {}
            Step::OneOf(steps) => {
                let row = self.at_random(run, steps.len(), play)?;
                self.take_steps(run, steps.get(row..=row).unwrap_or_default(), targets, play)?;
            }
            Step::Roll(dice) => run.amount = self.roll_formula(run, dice, play)?,
            Step::Must(tests) => {
                let one = self.roster.get(user.id)?;
                let holds = one.passes(tests, Scene::acting(self, None, &run.hand), &run.reading(one));
                rule!(
                    play,
                    holds,
                    "{name} works only if, by then, {}.",
                    Words(&ToString::to_string).tests(tests)
                );
            }
            Step::Place(place) => {
                self.lay_zone(run, place.lasts, std::slice::from_ref(step), targets, play)?
            }
            Step::Replace(face) => run.hand.replaced = Some(self.roll_formula(run, face, play)?.clamp(1, 20)),
            Step::Reflect => run.hand.interceptor = run.task.other.clone(),
            Step::Redirect(feet, whom) => self.redirect(run, *feet, *whom, play)?,
            Step::Times(count, steps) => {
                let count = self.roll_formula(run, count, play)?.clamp(0, 99) as usize;
                let shared = run.shared.take();
                for turn in 0..count {
                    let is_spread = run.task.area.is_none() && !targets.is_empty();
                    let these = if is_spread { &targets[turn % targets.len()..][..1] } else { targets };
                    run.boosted.clear();
                    self.take_steps(run, steps, these, play)?;
                }
                run.shared = shared;
            }
            Step::Gain(pool, amount) => {
                let amount = self.roll_formula(run, amount, play)?;
                run.amount = amount.abs();
                self.gain(&user, pool, amount, play)?;
            }
            Step::Zone(lasts, steps) => self.lay_zone(run, *lasts, steps, targets, play)?,
            Step::Summon(summon) => {
                let reading = run.reading(self.roster.get(user.id)?);
                let [count, split] = ["count", "split"].map(|figure| reading.figure(figure).flat.clamp(1, 9));
                (0..count * split).try_for_each(|_| self.summon(run, summon, split, play))?;
            }
            Step::Call(creature, lasts) => self.call(run, creature, *lasts, &user, play)?,
            Step::Check(check) => self.check_step(run, check, targets, play)?,
            Step::Adjust(amount) => {
                let amount = self.roll_formula(run, amount, play)?;
                run.hand.adjusted.push((name, amount));
            }
            Step::Reroll => run.hand.reroll = true,
            Step::Succeed => run.hand.succeeds = true,
            Step::Critical => run.hand.critical = true,
            Step::Maximize => run.hand.maximized = true,
            Step::Survive => run.hand.survives = true,
            Step::Intercept => run.hand.interceptor = Some(user),
            Step::Negate => (run.hand.negated, run.amount) = (true, std::mem::take(&mut run.hand.amount)),
            Step::Lessen(_) | Step::Halve => {
                let less = match step {
                    Step::Lessen(amount) => self.roll_formula(run, amount, play)?,
                    _ => run.hand.amount - run.hand.amount / 2,
                };
                run.amount = less.min(run.hand.amount).max(0);
                run.hand.amount -= run.amount;
                tell!(play, &user, Result, Good, "takes {less} off the damage", less = run.amount);
            }
            Step::Remind(text) => Self::remind(&user, &name, text, play),
            Step::Note(text) => tell!(play, &user, Result, Faint, "{name}: {text}", name, text),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn step_on(&mut self, run: &mut Run, step: &Step, target: &Who, play: &mut Play<'_>) -> Done {
        let (user, one) = (self.roster.get(run.task.user.id)?, self.roster.get(target.id)?);
        let (status, who) = (one.sheet.status, std::slice::from_ref(target));
        match step {
            Step::If(tests, steps) => {
                if user.passes(tests, Scene::acting(self, Some(one), &run.hand), &run.reading(user)) {
                    self.take_steps(run, steps, who, play)?;
                }
            }
            Step::Chance(dice, least, steps) => {
                if self.roll_formula(run, dice, play)? >= i32::from(*least) {
                    self.take_steps(run, steps, who, play)?;
                }
            }
            Step::Near(feet, whom, steps) | Step::Nearest(_, feet, whom, steps) => {
                let mut near = self.near(one, (*feet).into(), user, *whom);
                // Without a map the user counts as beside whomever they fight, and would always be caught.
                let spares_the_user = self.places(user, one).is_none() && *whom == Whom::Anyone;
                near.retain(|it| it != target && !(spares_the_user && it.id == user.id));
                near.retain(|it| !(it.hidden && play.is_preview()));
                if let Step::Nearest(most, ..) = step {
                    near.retain(|it| !it.hidden);
                    near.order_by(|it| self.roster.get(it.id).ok().map(|other| self.remoteness(one, other)));
                    near.truncate((*most).into());
                }
                let shared = run.shared.replace(Vec::new());
                self.take_steps(run, steps, &near, play)?;
                run.shared = shared;
            }
            Step::Perform(name) => self.perform_another(run, name, target, play)?,
            Step::Raise(creature) if status == Status::Dead => self.raise(run, creature, target, play)?,
            Step::Revive(hp) if status == Status::Dead => {
                let hp = self.roll_formula(run, hp, play)?;
                let sheet = self.roster.sheet_mut(target.id)?;
                sheet.hp = hp.into();
                sheet.exhaustion = sheet.exhaustion.min(Exhaustion::new(Exhaustion::MAX.get() - 1));
                sheet.set_status(Status::Up);
                tell!(play, target, Result(Milestone), Good, "returns to life");
            }
            Step::Give(..) | Step::Next(..) | Step::Stack(..) => self.give(run, step, target, play)?,
            Step::Inflict(mark, _) if run.task.usable.act.is_for_the_dead() => {
                self.inflict(target, mark.as_str(), play)?
            }
            _ if status == Status::Dead => {}
            Step::Attack(attack) => self.attack_step(run, attack, target, play)?,
            Step::Strike(strike) => self.strike_step(run, strike, target, play)?,
            Step::Fortitude(_) | Step::Reflex(_) | Step::Will(_) => {
                step.saving().map_or(Ok(()), |(save, it)| self.save_step(run, save, it, target, play))?;
            }
            Step::Contest(contest) => self.contest_step(run, contest, target, play)?,
            Step::Order(steps) => self.order(run, steps, target, play)?,
            Step::Heal(amount) | Step::TempHp(amount) => self.heal_step(run, step, amount, target, play)?,
            Step::Inflict(condition, lasts) => self.inflict_step(run, condition, *lasts, target, play)?,
            Step::Hold(hold) => self.take_hold(run, hold, target, play)?,
            Step::They(steps) => self.have_them_do(run, steps, target, play)?,
            Step::Compel(duty) => self.compel(run, *duty, target, play)?,
            Step::Hide => self.hide(run, target, play)?,
            Step::Exchange(of, old, new) => self.exchange(run, [of, old, new], target, play)?,
            Step::Inure(lasts) => {
                if let Some(kind) = run.hand.kind {
                    self.roster.sheet_mut(target.id)?.live.inure(kind);
                    self.give(run, &Step::Stack(*lasts, vec![Effect::Resist(Harm::Of(kind))]), target, play)?;
                }
            }
            Step::Mimic(lasts) => {
                let chosen = run.task.usable.origin.feature.picks();
                if let Some(spell) = SPELLS.iter().find(|spell| chosen.contains(&spell.name)) {
                    let named = |effect: &Effect| match effect {
                        Effect::Use(act) => Effect::Use(Arc::new(Act {
                            name: Some(act.title(&spell.name)),
                            ..Act::clone(act)
                        })),
                        _ => effect.clone(),
                    };
                    self.give(
                        run,
                        &Step::Next(*lasts, spell.effects.iter().map(named).collect()),
                        target,
                        play,
                    )?;
                }
            }
            Step::Tend => {
                self.fire(&Moment::Tended, target, Some(&run.task.user), &mut Hand::default(), play)?
            }
            Step::Dispel(level) => self.dispel(run, level, target, play)?,
            Step::SaveAgain(conditions) => self.save_again(target, conditions, play)?,
            Step::LoseSlot(slot) => run.amount = self.lose_slot(target, *slot, play)?,
            Step::LoseTempHp(amount) => {
                let amount = self.roll_formula(run, amount, play)?;
                self.lose_temp_hp(target, amount, play)?;
            }
            Step::End(name) => self.end_step(run, name, target, play)?,
            Step::Reveal(facts) => Self::reveal_facts(&run.task.user, one, facts, play),
            Step::Cure(most, listed) => {
                let lists = |name: &str| listed.iter().any(|it| it.is(name));
                // Whatever ends the greater fear ends the lesser.
                let is_listed = |name: &Name| {
                    listed.is_empty() || lists(name.as_str()) || name.is("Shaken") && lists("Frightened")
                };
                let held = one.conditions.iter().map(|held| held.name.clone()).filter(is_listed);
                for name in held.take(usize::from(*most)).collect_vec() {
                    fight::clear(self, target, name.as_str(), play)?;
                }
            }
            Step::Drain(amount) => {
                let amount = self.roll_formula(run, amount, play)?;
                self.drain(target, amount.max(0), play)?;
            }
            Step::Exhaust(levels @ 1..) if user.id == one.id => {
                let levels = user
                    .figure(
                        &run.task.usable.origin.name,
                        "exhaustion",
                        i32::from(*levels).into(),
                        Scene::of(self),
                    )
                    .flat;
                if levels > 0 {
                    self.tire(target, levels, play)?;
                }
            }
            Step::Exhaust(levels) => self.tire(target, (*levels).into(), play)?,
            Step::Irradiate(levels) => self.irradiate(target, (*levels).into(), play)?,
            Step::Stabilize if status == Status::Dying => self.stabilise(target, play)?,
            Step::Split => self.split(target, play)?,
            Step::Kill => self.die(target, "dies", play)?,
            Step::Disarm => {
                let weapon = one.sheet.worn().find(|(_, item)| item.kind.is_weapon());
                if let Some(name) = weapon.map(|(name, _)| name.clone()) {
                    self.roster.sheet_mut(target.id)?.equipped.retain(|it| *it != name);
                    tell!(play, target, Result, Warn, "drops {name}", name);
                }
            }
            Step::Move(feet) => {
                let feet = self.roll_formula(run, feet, play)?.max(0);
                self.roster.sheet_mut(target.id)?.live.give_feet(feet);
                tell!(play, target, Result, Good, "may `move` {feet} ft for no action", feet);
            }

            Step::Actions(count) => {
                self.roster.sheet_mut(target.id)?.live.spare_actions += i32::from(*count);
                tell!(play, target, Result, Plain, "actions {count:+}", count = i32::from(*count));
            }
            _ => self.shift_step(run, step, target, play)?,
        }
        Ok(())
    }

    pub(super) fn remind(who: &Who, name: &Name, text: &Prose, play: &mut Play<'_>) {
        play.secretly_if(who.npc, |play| {
            tell!(play, who, Bookkeeping, Warn, "reminder, {name}: {text}", name, text);
        });
    }
}
