//! Attacks that features make, and what features do to any attack.

use smallvec::smallvec;

use super::passives::{DAMAGE, DV};
use super::rolls::ATTACKS;
use super::scene::{Hand, Part, Scene};
use super::state::{Ends, Holds, Lasting};
use super::steps::is_beyond_the_odds;
use super::task::Run;
use crate::dice::Dice;
use crate::engine::fight::{Fighting, Status};
use crate::engine::{Done, Name, Play, Verdict, Who, rule, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::arms::{Aim, Arms, Delivery};
use crate::games::ashfall::book::effect::{
    Attack, Effect, Feature, Knack, Moment, Stat, Step, Strike, Topics,
};
use crate::games::ashfall::commands::Manner;
use crate::games::ashfall::d20::{Cause, D20, Edge, Throw};
use crate::games::ashfall::measures::Range;
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::weapons::Property;

const FIRST_ONLY: &str = "odds of the first attack only";

impl Run {
    pub(super) fn for_one_attack(&self, strike: &Strike, user: &Person) -> Lasting {
        let feature = self.reading(user).give(&strike.with, self.task.dc);
        Lasting::of(self.task.usable.origin.name.clone(), user.id, Holds::Effects(feature), Ends::Never)
    }
}

impl Person {
    pub(super) fn arms_for(&self, strike: &Strike) -> Arms {
        strike
            .off_hand
            .then(|| self.off_hand())
            .flatten()
            .map_or_else(|| self.arms(), |arms| self.honed(arms))
    }

    /// The second weapon that they would fight with: a light one if they have it.
    pub(super) fn off_hand(&self) -> Option<Arms> {
        let (sheet, main) = (&self.sheet, self.sheet.arms().name);
        let spare = sheet.pack.iter().filter(|(name, item, _)| {
            item.kind.is_weapon()
                && !item.is(Property::TwoHanded)
                && !item.is(Property::Area)
                && (**name != main || sheet.pack.count(name) > 1)
        });
        let (name, item, _) = spare.min_by_key(|(_, item, _)| !item.is(Property::Light))?;
        sheet.wielding(name, item).filter(|_| sheet.pack.get(&main).is_some() && self.has_a_free_hand())
    }
}

impl Ashfall {
    /// Adds both sides' features to an attack roll, and notes in `hand` whether it has advantage.
    pub fn feature_attack(&self, roll: &mut D20, one: &Person, target: &Person, hand: &mut Hand) {
        if one.sheet.is_burnt_out() && hand.means.as_ref().is_some_and(|means| means.spell) {
            roll.lean(Edge::Disadvantage, Cause::Plain("Burnout"));
        }
        roll.lean_for(one, &[ATTACKS], Scene::acting(self, Some(target), hand));
        roll.lean_for(target, &[Stat::AttacksAgainst], Scene::facing(self, Some(one), hand));
        hand.advantaged = roll.edge() == Some(Edge::Advantage);
        roll.add_for(one, &[ATTACKS], Scene::acting(self, Some(target), hand));
        roll.add_for(target, &[Stat::AttacksAgainst], Scene::facing(self, Some(one), hand));
    }

    /// Gives what the triggers add to the roll.
    pub fn before_attack(
        &mut self,
        who: &Who,
        target: &Who,
        arms: &Arms,
        play: &mut Play<'_>,
    ) -> Done<Vec<(Name, i32)>> {
        if !self.has_features() {
            return Ok(Vec::new());
        }
        let one = self.roster.get(who.id)?;
        let matters = one.may_have(Topics::knack(Knack::NoAttacks)) || self.is_awaited(&Moment::Attacks, who);
        let hand = matters.then(|| Hand { stats: smallvec![ATTACKS], ..Hand::of_attack(one, arms) });
        let bar = hand.as_ref().and_then(|hand| {
            one.knack(Knack::NoAttacks, Scene::acting(self, self.roster.get(target.id).ok(), hand))
        });
        rule!(play, bar.is_none(), "{who} cannot attack: {}.", bar.map_or("", Name::as_str));
        if arms.delivery == Delivery::Melee && one.sheet.live.engaged != Some(target.id) {
            self.counters(who.id)?.engage(Some(target.id));
        }
        let Some(mut hand) = hand else { return Ok(Vec::new()) };
        self.fire(&Moment::Attacks, who, Some(target), &mut hand, play)?;
        Ok(hand.adjusted)
    }

    /// Lets the attacker mend a miss, and the target's side spoil a hit. Gives the DV as it then is.
    pub fn contest_attack(
        &mut self,
        [who, target]: [&Who; 2],
        roll: &D20,
        (mut throw, mut dv): (Throw, i32),
        hand: &mut Hand,
        play: &mut Play<'_>,
    ) -> Done<(Throw, i32)> {
        if !self.has_features() {
            return Ok((throw, dv));
        }
        hand.stats = smallvec![ATTACKS];
        let of = |throw: &Throw| Hand {
            natural: Some(throw.natural()),
            total: Some(throw.total()),
            ..hand.again()
        };
        if throw.against(dv) < Verdict::Success && self.is_awaited(&Moment::Fails(ATTACKS), who) {
            let mut hand = of(&throw);
            self.fire(&Moment::Fails(ATTACKS), who, Some(target), &mut hand, play)?;
            throw = self.amend(who, roll, throw, &hand, play)?;
        }
        if throw.against(dv) >= Verdict::Success && self.is_awaited(&Moment::Attacked, target) {
            let own_dv = |game: &Self| {
                let scene = Scene::facing(game, Some(game.roster.get(who.id)?), hand);
                Done::Ok(game.roster.get(target.id)?.dv_in(scene))
            };
            let (before, mut spoiled) = (own_dv(self)?, Hand { short: dv - throw.total(), ..of(&throw) });
            self.fire(&Moment::Attacked, target, Some(who), &mut spoiled, play)?;
            throw = self.amend(who, roll, throw, &spoiled, play)?;
            dv += own_dv(self)? - before;
            if let Some(other) = spoiled.interceptor {
                tell!(play, &other, Result, Warn, "is the target in place of {target}", target);
                dv = self.roster.get(other.id)?.dv_in(Scene::facing(
                    self,
                    Some(self.roster.get(who.id)?),
                    hand,
                ));
                hand.struck = Some(other.id);
            }
        }
        (hand.natural, hand.total) = (Some(throw.natural()), Some(throw.total()));
        Ok((throw, dv))
    }

    pub fn is_in_critical_range(&self, who: &Who, target: &Who, hand: &Hand) -> Done<bool> {
        let scene = Scene::acting(self, Some(self.roster.get(target.id)?), hand);
        let faces = self.roster.get(who.id)?.bonus(Stat::CritRange, scene);
        Ok(hand.natural.is_some_and(|natural| natural >= 20 - faces))
    }

    /// Deals a hit, uses up what was for this attack alone, and fires what follows it.
    pub fn follow_attack(
        &mut self,
        [who, target]: [&Who; 2],
        roll: &D20,
        hit: Option<Hit<'_>>,
        hand: &mut Hand,
        play: &mut Play<'_>,
    ) -> Done {
        let (one, defender, is_hit) = (self.roster.get(who.id)?, self.roster.get(target.id)?, hit.is_some());
        let bears = |effect: &Effect| match effect {
            Effect::Bonus(Stat::CritRange, _) | Effect::Can(Knack::IgnoreCover) => true,
            Effect::Bonus(DAMAGE | Stat::PerDie | Stat::CritDamage | Stat::Pierce, _) | Effect::Extra(..) => {
                is_hit
            }
            _ => false,
        };
        let mut own = one.once(Scene::acting(self, Some(defender), hand), &bears);
        let guards = |effect: &Effect| matches!(effect, Effect::Bonus(DV, _));
        let mut theirs = defender.once(Scene::facing(self, Some(one), hand), &guards);
        own.extend_from_slice(&roll.once);
        theirs.extend_from_slice(&roll.once);
        self.use_up(target, &theirs)?;
        if let Some(hit) = hit {
            self.fire(&Moment::Hits, who, Some(target), hand, play)?;
            let blows = self.roll_hit(who, target, &hit, hand, play)?;
            self.use_up(who, &own)?;
            hand.amount =
                if blows.is_empty() { 0 } else { self.land_all(target, blows, Some(who), hand, play)? };
            self.catch_up(hand, true, play)?;
            self.fire_again(&Moment::Struck, target, Some(who), hand, play)
        } else {
            self.use_up(who, &own)?;
            self.fire_again(&Moment::Misses, who, Some(target), hand, play)?;
            self.fire_again(&Moment::Missed, target, Some(who), hand, play)
        }
    }

    /// The further attacks of one Strike action, at the penalty of the first. They pass to the nearest
    /// enemy in reach once the target has dropped.
    pub fn strike_again(
        &mut self,
        who: &Who,
        target: &Who,
        arms: &Arms,
        manner: Manner,
        play: &mut Play<'_>,
    ) -> Done {
        let one = self.roster.get(who.id)?;
        if !one.may_have(Topics::stat(Stat::Strikes)) {
            return Ok(());
        }
        let more = one.bonus(Stat::Strikes, Scene::acting(self, None, &Hand::of_attack(one, arms)));
        for _ in 0..more.min(9) {
            let (one, first) = (self.roster.get(who.id)?, self.roster.get(target.id)?);
            let next = match first.sheet.status {
                Status::Up => Some((first, manner)).filter(|_| self.can_strike(one, first, arms)),
                _ => self.likely_enemy(one, Some(arms)).map(|next| (next, Manner::default())),
            };
            let Some((next, manner)) = next.filter(|_| one.sheet.status == Status::Up) else { break };
            if play.is_preview() {
                play.caveat(FIRST_ONLY);
                break;
            }
            let next = next.who();
            *self.counters(who.id)?.attacks_made -= 1;
            self.strike(who, &next, arms, manner, play)?;
        }
        Ok(())
    }

    /// They `Has("readied")` until their next turn.
    pub fn mark_readied(&mut self, who: &Who) -> Done {
        if self.roster.get(who.id)?.is_featured() && self.is_fighting(who.id) {
            let mark = Lasting::of(
                Name::ours("readied"),
                who.id,
                Holds::Effects(Feature::default()),
                Ends::Starts(who.id, 1.into()),
            );
            self.roster.sheet_mut(who.id)?.live.lasting.push(mark);
        }
        Ok(())
    }

    /// While this attack is made, the attacker `Has("opportunity")`.
    pub fn as_an_opportunity(&mut self, who: &Who, attack: impl FnOnce(&mut Self) -> Done) -> Done {
        if !self.roster.get(who.id)?.is_featured() {
            return attack(self);
        }
        let holds = Holds::Effects(Feature::default());
        let mark = Lasting::of(Name::ours("opportunity"), who.id, holds, Ends::Never);
        self.roster.sheet_mut(who.id)?.live.lasting.push(mark.clone());
        attack(self)?;
        self.roster.sheet_mut(who.id).map(|sheet| sheet.live.lasting.retain(|it| *it != mark))
    }

    /// Gives the attack's circumstances if it hit, and nothing at all if it was not made.
    fn make_attack(
        &mut self,
        run: &mut Run,
        target: &Who,
        arms: &Arms,
        parts: Option<Vec<Part>>,
        play: &mut Play<'_>,
    ) -> Done<Option<(bool, Hand)>> {
        let who = run.task.user.clone();
        let (one, defender) = (self.roster.get(who.id)?, self.roster.get(target.id)?);
        if is_beyond_the_odds(play) {
            play.caveat(FIRST_ONLY);
            return Ok(None);
        }
        let is_barred = || {
            let hand = Hand::of_attack(one, arms);
            !self.can_strike(one, defender, arms)
                || one.can(Knack::NoAttacks, Scene::acting(self, Some(defender), &hand))
        };
        if !std::mem::take(&mut run.may_refuse) && is_barred() {
            tell!(play, &who, Result, Faint, "cannot attack {target} with {arms}", target, arms = arms.name);
            return Ok(None);
        }
        let before = std::mem::replace(self.counters(who.id)?.attacks_made, run.attacks_made);
        let parts = parts.map(|parts| (parts, run.task.slot));
        let made = self.strike_with(&who, target, arms, parts, run.task.manner, play)?;
        if run.task.usable.is_trigger {
            *self.counters(who.id)?.attacks_made = before;
        }
        run.amount = made.1.amount;
        Ok(Some(made))
    }

    fn after_attack(
        &mut self,
        run: &mut Run,
        mut hand: Hand,
        steps: &[Step],
        target: &Who,
        play: &mut Play<'_>,
    ) -> Done {
        let target = &hand.struck.and_then(|id| self.roster.who(id).ok()).unwrap_or_else(|| target.clone());
        std::mem::swap(&mut run.hand, &mut hand);
        let shared = run.shared.take();
        run.boosted.push(target.id);
        self.take_steps(run, steps, std::slice::from_ref(target), play)?;
        (run.hand, run.shared) = (hand, shared);
        Ok(())
    }

    pub(super) fn arms_of(&self, run: &Run, attack: &Attack) -> Done<Arms> {
        let (origin, range) = (&run.task.usable.origin, run.task.range);
        let kind = attack.hit.iter().find_map(|step| match step {
            Step::Damage(_, harm) => harm.dealt(&origin.feature, &run.hand),
            _ => None,
        });
        let aim = match &attack.bonus {
            Some(bonus) => Aim::Given(self.amount_of(run, bonus)?.flat),
            None => Aim::Power { bonus: 0, spell: origin.feature.spell().is_some() },
        };
        Ok(Arms {
            name: origin.name.clone(),
            delivery: if attack.melee { Delivery::Melee } else { Delivery::Ranged },
            dice: Dice::flat(0),
            kind: kind.unwrap_or_default(),
            aim,
            range: (run.task.area.is_none() && (attack.melee || range > 0)).then(|| {
                let long = Range::of(range.max(5));
                Range { normal: attack.normal.map_or(long.long, |feet| i32::from(feet).into()), ..long }
            }),
            spread: false,
        })
    }

    pub(super) fn attack_step(
        &mut self,
        run: &mut Run,
        attack: &Attack,
        target: &Who,
        play: &mut Play<'_>,
    ) -> Done {
        let (damage, rest): (Vec<_>, Vec<_>) =
            attack.hit.iter().cloned().partition(|step| matches!(step, Step::Damage(..)));
        let (arms, parts) = (self.arms_of(run, attack)?, self.parts_of(run, &damage, target, true)?);
        match self.make_attack(run, target, &arms, Some(parts), play)? {
            Some((hit, hand)) => {
                self.after_attack(run, hand, if hit { &rest } else { &attack.miss }, target, play)
            }
            None => Ok(()),
        }
    }

    pub(super) fn strike_step(
        &mut self,
        run: &mut Run,
        strike: &Strike,
        target: &Who,
        play: &mut Play<'_>,
    ) -> Done {
        let who = run.task.user.clone();
        let mut strike = strike.clone();
        if let Some((face, has_hit)) = run.swept.filter(|_| strike.sweep) {
            strike.with.push(Effect::Shows(ATTACKS, face.into()));
            strike.with.extend(has_hit.then_some(Effect::Can(Knack::NoModifier)));
        }
        let with = run.for_one_attack(&strike, self.roster.get(who.id)?);
        self.roster.sheet_mut(who.id)?.live.lasting.push(with.clone());
        let arms = self.roster.get(who.id)?.arms_for(&strike);
        let made = self.make_attack(run, target, &arms, None, play)?;
        if let Some((hit, hand)) = made.as_ref().filter(|_| strike.sweep) {
            run.swept =
                hand.natural.map(|face| (face, *hit || run.swept.is_some_and(|(_, has_hit)| has_hit)));
            if self.is_fighting(who.id) && !run.task.usable.is_trigger {
                *self.counters(who.id)?.attacks_made = (run.attacks_made.get() + 2).into();
            }
        }
        self.roster.sheet_mut(who.id)?.live.lasting.retain(|it| *it != with);
        match made {
            Some((true, hand)) => self.after_attack(run, hand, &strike.hit, target, play),
            _ => Ok(()),
        }
    }
}

/// What a hit deals before the attacker's features.
pub struct Hit<'a> {
    pub arms: &'a Arms,
    /// A feature's own damage, in place of the dice of `arms`.
    pub parts: Option<Vec<Part>>,
    pub extra: i32,
}
