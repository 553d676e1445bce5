//! Damage: what features add to it, and what it sets off.

use itertools::Itertools;

use super::passives::DAMAGE;
use super::scene::{Hand, Part, Scene};
use super::strikes::Hit;
use super::task::{Phase, Run};
use crate::engine::fight::Status;
use crate::engine::{Basis, Done, Name, NoWords, Play, Who, figures, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attack::DROPS;
use crate::games::ashfall::book::effect::{Amount, Effect, EffectKind, Harm, Moment, Stat, Step, Topics};

use crate::games::ashfall::harm::Blow;
use crate::games::ashfall::sheet::Person;

/// What the bonuses to damage add to so many dice.
fn boosts(one: &Person, dice: i32, scene: Scene<'_>) -> Vec<(Name, Amount)> {
    let flat = one.bonuses(&[DAMAGE], scene).into_iter();
    let each =
        one.bonuses(&[Stat::PerDie], scene).into_iter().map(|(held, amount)| (held, amount.times(dice)));
    flat.chain(each).map(|(held, amount)| (held.name.clone(), amount)).collect()
}

impl Ashfall {
    /// With `upgraded`, the first has what other features make of this one's `damage`.
    pub(super) fn parts_of(
        &self,
        run: &Run,
        steps: &[Step],
        target: &Who,
        upgraded: bool,
    ) -> Done<Vec<Part>> {
        let (one, origin) = (self.roster.get(run.task.user.id)?, &run.task.usable.origin);
        let scene = Scene::acting(self, Some(self.roster.get(target.id)?), &run.hand);
        let parts = steps.iter().enumerate().filter_map(|(index, step)| {
            let Step::Damage(formula, harm) = step else { return None };
            let own = run.reading(one).amount(formula);
            Some(Part {
                source: origin.name.clone(),
                amount: match index == 0 && upgraded {
                    true => {
                        let more = one.figure(&origin.name, "dice", 0.into(), scene).flat;
                        one.figure(&origin.name, "damage", own.with_more_dice(more), scene)
                    }
                    false if target.id == one.id => one.figure(&origin.name, "self-damage", own, scene),
                    false => own,
                },
                kind: match harm {
                    Harm::Same if formula.names_the_weapon() => Some(one.arms().kind),
                    _ => harm.dealt(&origin.feature, &run.hand),
                },
                maximized: run.hand.maximized,
            })
        });
        Ok(parts.collect())
    }

    /// Damage that no attack roll stands before. Steps that follow one another are one blow.
    pub(super) fn deal(&mut self, run: &mut Run, steps: &[Step], target: &Who, play: &mut Play<'_>) -> Done {
        let who = run.task.user.clone();
        let is_first = !run.boosted.contains(&target.id) && who != *target;
        run.boosted.push(target.id);
        let mut parts = self.parts_of(run, steps, target, is_first)?;
        if run.phase == Phase::Before(true) {
            run.hand.joined.extend(parts);
            return Ok(());
        }
        let (one, victim) = (self.roster.get(who.id)?, self.roster.get(target.id)?);
        if victim.sheet.status == Status::Dead {
            return Ok(());
        }
        let own = run.task.usable.hand(one);
        let hand = Hand { kind: parts.first().and_then(|part| part.kind), feet: run.hand.feet, ..own };
        // Auto-fire deals the weapon's dice alone.
        let is_boosted = is_first && !run.task.usable.is_trigger && !hand.is_with("Auto-fire");
        if let Some(first) = parts.first_mut().filter(|_| is_boosted) {
            let boosts = boosts(one, first.amount.count(), Scene::acting(self, Some(victim), &hand));
            first.amount = boosts.iter().fold(first.amount.clone(), |sum, (_, more)| sum.plus(more));
        }
        let mut blows = Vec::new();
        for (step, Part { source, amount, kind, maximized }) in steps.iter().zip(parts) {
            let rolled = match run.rolled(step) {
                Some(rolled) => rolled,
                None if !amount.has_dice() => amount.flat.max(0),
                None => self.roll_harm(&who, &source, (amount.dice(), 0), 1, maximized, play)?,
            };
            run.keep(step, rolled);
            let amount = if run.phase == Phase::Halved { rolled / 2 } else { rolled };
            blows.push(Blow { amount, kind, critical: false });
        }
        let by = Some(&who).filter(|who| *who != target);
        run.amount = match by {
            Some(_) => self.land_all(target, blows, by, &hand, play)?,
            None => self.wound_by(target, blows, by, &hand, play)?,
        };
        Ok(())
    }

    /// One roll for each type of damage.
    pub(super) fn roll_hit(
        &self,
        who: &Who,
        target: &Who,
        hit: &Hit<'_>,
        hand: &mut Hand,
        play: &mut Play<'_>,
    ) -> Done<Vec<Blow>> {
        let (one, Hit { arms, parts, extra }) = (self.roster.get(who.id)?, hit);
        let joined = std::mem::take(&mut hand.joined);
        let scene = Scene::acting(self, Some(self.roster.get(target.id)?), hand);
        let mut weapon = parts.is_none().then_some(&arms.dice);
        let mut all = parts.clone().unwrap_or_else(|| {
            vec![Part {
                source: arms.name.clone(),
                amount: Amount::default(),
                kind: Some(arms.kind),
                maximized: false,
            }]
        });
        let mut added = Vec::new();
        if let Some(first) = all.first_mut() {
            first.amount = first.amount.clone().plus(&(*extra).into());
            let dice = first.amount.count()
                + weapon
                    .filter(|_| one.may_have(Topics::stat(Stat::PerDie)))
                    .map_or(0, |it| Amount::dice_of(it).count());
            let (kind, maximized) = (first.kind, first.maximized);
            added.extend(boosts(one, dice, scene).into_iter().map(|(source, amount)| Part {
                source,
                amount,
                kind,
                maximized,
            }));
            for held in one.held_of(EffectKind::Extra, scene) {
                let Effect::Extra(amount, harm) = held.effect else { continue };
                let kind = harm.dealt(held.feature, hand);
                added.push(Part { source: held.name.clone(), amount: held.amount(amount), kind, maximized });
            }
        }
        added.extend(joined);
        if !added.is_empty() {
            let mut each = added.iter().map(|part| format!("{} {}", part.amount, part.source));
            tell!(play, who, Roll, Faint, "more damage");
            figures!(play, who, "{sources}", sources = each.join(", "));
        }
        for part in added {
            match all.iter_mut().find(|held| held.kind == part.kind) {
                Some(held) => held.amount = held.amount.clone().plus(&part.amount),
                None => all.push(part),
            }
        }
        let times = if hand.critical { (2 + one.bonus(Stat::CritDamage, scene)).clamp(1, 9) } else { 1 };
        let blow = |Part { source, amount, kind, maximized }| {
            let dice = match weapon.take() {
                Some(dice) => (amount.without_number().added_to(dice), amount.flat),
                None => (amount.dice(), 0),
            };
            let amount = self.roll_harm(who, &source, dice, times, maximized || hand.maximized, play)?;
            Ok(Blow { amount, kind, critical: hand.critical })
        };
        all.into_iter().map(blow).collect()
    }

    /// Deals the parts of one blow, and tells the odds what came of it.
    pub fn land_all(
        &mut self,
        target: &Who,
        blows: Vec<Blow>,
        by: Option<&Who>,
        hand: &Hand,
        play: &mut Play<'_>,
    ) -> Done<i32> {
        let was_up = self.roster.sheet(target.id)?.status == Status::Up;
        let taken = self.wound_by(target, blows, by, hand, play)?;
        play.chance(DROPS, was_up && self.roster.sheet(target.id)?.status != Status::Up);
        play.measure("damage", taken);
        Ok(taken)
    }

    /// Gives the damage that got through, to temporary HP and real ones together.
    pub fn wound_by(
        &mut self,
        who: &Who,
        mut blows: Vec<Blow>,
        by: Option<&Who>,
        hand: &Hand,
        play: &mut Play<'_>,
    ) -> Done<i32> {
        let critical = blows.iter().any(|blow| blow.critical);
        if !self.has_features() {
            let (taken, _) = self.taken_of(who, &blows, by, hand, play)?;
            return self.lose(who, taken, critical, play);
        }
        let dealt = blows.iter().fold(0, |sum: i32, blow| sum.saturating_add(blow.amount));
        let mut hand =
            Hand { amount: dealt, kind: blows.first().and_then(|blow| blow.kind), critical, ..hand.again() };
        if dealt > 0 && hand.kind.is_some() {
            self.fire(&Moment::Hurt, who, by, &mut hand, play)?;
        }
        let (interceptor, mut spared) = (hand.interceptor.take(), dealt - hand.amount);
        let who = interceptor.as_ref().unwrap_or(who);
        for blow in &mut blows {
            let less = spared.min(blow.amount);
            (blow.amount, spared) = (blow.amount - less, spared - less);
        }
        let (mut taken, once) = self.taken_of(who, &blows, by, &hand, play)?;
        self.use_up(who, &once)?;

        hand.begin_again();
        hand.amount = taken.total();
        if hand.amount > 0 {
            self.fire(&Moment::Takes, who, by, &mut hand, play)?;
            taken = taken.at_most(hand.amount, "what another bears", Basis::Book, "a feature");
        }
        let shares = self.shares_of(who, &blows, by, &hand, play)?;
        let sheet = self.roster.sheet(who.id)?;
        let (was_up, bearable) = (sheet.status == Status::Up, sheet.hp.get() + sheet.temp_hp.get() - 1);
        if was_up && taken.total() > bearable {
            self.fire(&Moment::Falls, who, by, &mut hand, play)?;
        }
        if hand.survives {
            taken = taken.at_most(bearable, "to stay at 1 HP", Basis::Book, "a feature");
        }
        let through = self.lose(who, taken, critical, play)?;
        self.catch_up(&mut hand, false, play)?;
        hand.amount = through;
        let has_dropped = was_up && self.roster.sheet(who.id)?.status != Status::Up;
        if through > 0 {
            self.test_concentration(who, through, play)?;
            if self.roster.get(who.id)?.minds(&Moment::Damaged, Scene::of(self)) {
                self.roster.sheet_mut(who.id)?.live.take(through);
            }
            self.fire_again(&Moment::Damaged, who, by, &hand, play)?;
        }
        if has_dropped {
            self.fire_again(&Moment::Fallen, who, by, &hand, play)?;
            by.map_or(Ok(()), |by| self.fire_again(&Moment::Kills, by, Some(who), &hand, play))?;
        }
        for (harm, amount) in shares {
            let mut hand = Hand { amount: amount.min(through), ..hand.again() };
            if let Some(by) = by.filter(|_| hand.amount > 0) {
                self.fire(&Moment::Deals(harm), by, Some(who), &mut hand, play)?;
            }
        }
        Ok(through)
    }

    /// What gets through of each type and of them all, if that matters to whoever deals it.
    fn shares_of(
        &self,
        who: &Who,
        blows: &[Blow],
        by: Option<&Who>,
        hand: &Hand,
        play: &Play<'_>,
    ) -> Done<Vec<(Harm, i32)>> {
        let minds = |effect: &Effect| matches!(effect, Effect::On(Moment::Deals(_), _));
        let dealer = by.and_then(|by| self.roster.get(by.id).ok()).filter(|_| !play.is_preview());
        if dealer.is_none_or(|dealer| {
            dealer
                .held(
                    Topics::moment(&Moment::Deals(Harm::All), true),
                    Scene::acting(self, None, hand),
                    &minds,
                )
                .is_empty()
        }) {
            return Ok(Vec::new());
        }
        let (one, mut shares) = (self.roster.get(who.id)?, Vec::new());
        for blow in blows {
            let (taken, _) = self.after_defences::<NoWords>(one, std::slice::from_ref(blow), dealer, hand);
            shares.extend(blow.kind.map(|kind| (Harm::Of(kind), taken.total())));
        }
        shares.push((Harm::All, hand.amount));
        Ok(shares)
    }
}
