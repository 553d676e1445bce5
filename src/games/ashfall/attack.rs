//! An attack: the roll against DV, and damage.

use super::arms::{Aim, Arms, Delivery};
use super::bonus::Source;
use super::book::effect::{Amount, Knack, Moment, Topics};
use super::commands::{Attack, Manner, UseFeature};
use super::features::{ATTACKS, HIDDEN, Hand, Hit, Part, Scene};
use super::harm::Blow;
use super::measures::{self};
use super::position::{Attempt, Cover, Gap, Readied};
use super::sheet::Person;
use super::tables::TABLES;
use super::{Ashfall, Critical};
use crate::dice::Dice;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::map::{self, Threat};
use crate::engine::{
    Carrying, Done, Name, Outcome, Play, Thrown, Tone, Verdict, Who, figures, phrase, refuse, rule, tell,
};
use crate::geometry::CoverGrade;
use crate::geometry::HalfCells;

pub const HIT: Outcome = Outcome::new("hit", Tone::Good);
const CRITICAL: Outcome = Outcome::new("crit", Tone::Good);
pub const DROPS: Outcome = Outcome::new("drops", Tone::Good);

impl Manner {
    fn check(self, arms: &Name, melee: bool, play: &mut Play<'_>) -> Done {
        let position = self.position;
        if self.flanking && self.no_flanking {
            refuse!("Give `flanking` or `no-flanking`, and not both.");
        }
        if position.high_ground && position.no_high_ground {
            refuse!("Give `high-ground` or `no-high-ground`, and not both.");
        }
        rule!(play, melee || !self.flanking, "Flanking helps only in melee, and {arms} is ranged.");
        rule!(
            play,
            !melee || !position.high_ground,
            "High ground helps only at range, and {arms} is for melee."
        );
        Ok(())
    }
}

impl Person {
    /// It takes a melee weapon in hand, or empty hands.
    fn reach_of_opportunity(&self) -> Option<HalfCells> {
        if self.sheet.has_no_attack() {
            return None;
        }
        let arms = self.arms();
        let reach = arms.reach().filter(|_| self.sheet.bar_to_firing(&arms.name, 1).is_none())?;
        Some(measures::length(reach.get()))
    }
}

impl Ashfall {
    pub(super) fn attack(&mut self, attack: &Attack, play: &mut Play<'_>) -> Done {
        let Attack { target, weapon, manner, by } = attack;
        let who = fight::actor(self, by.as_ref(), Some(target), play)?;
        if let Some(usable) = self.own_attack(self.roster.get(who.id)?, weapon.as_deref()) {
            if manner.power {
                let is_melee = usable.is_one_blow();
                rule!(play, is_melee, "A Power Strike is one melee attack, and {} is not.", usable.title());
                self.pay(&who, TABLES.combat.power_actions - 1, play)?;
            }
            let Manner { position, situation, .. } = *manner;
            let it = UseFeature { position, situation, ..UseFeature::of(&usable, Some(target.clone()), who) };
            return self.use_in(*manner, &it, play);
        }
        let arms = self.chosen_arms(&who, weapon.as_deref(), play)?;
        if arms.delivery == Delivery::Ranged && map::provoke(self, &who, attack, play)? {
            return Ok(());
        }
        if manner.power {
            rule!(
                play,
                arms.delivery == Delivery::Melee,
                "A Power Strike is a melee attack, and {} is ranged.",
                arms.name
            );
            self.pay(&who, TABLES.combat.power_actions, play)?;
        } else {
            self.pay_or_react(&who, 1, play)?;
        }
        self.strike(&who, target, &arms, *manner, play)?;
        if manner.power || self.is_waiting(who.id) {
            return Ok(());
        }
        self.strike_again(&who, target, &arms, *manner, play)
    }

    fn chosen_arms(&self, who: &Who, typed: Option<&str>, play: &mut Play<'_>) -> Done<Arms> {
        let one = self.roster.get(who.id)?;
        let (sheet, ready) = (&one.sheet, one.arms());
        let Some(typed) = typed.filter(|typed| !ready.name.is(typed)) else { return Ok(ready) };
        let (name, item) = self.item(sheet, typed)?;
        let Some(arms) = sheet.wielding(&name, &item) else {
            refuse!("{name} is not a weapon. Leave it out to attack with {}.", ready.name);
        };
        rule!(play, sheet.pack.count(&name) > 0, "{who} holds no {name}. `equip` gives one.");
        Ok(one.honed(arms))
    }

    pub(super) fn opportunity(&self, reactor: &Person, actor: &Person) -> Option<Threat> {
        let reach = (*reactor.kept(|it| &it.opportunity, || reactor.reach_of_opportunity()))?;
        let is_open = !actor.sheet.dodging
            && reactor.bars_to_reacting().next().is_none()
            && self.is_fighting(reactor.id)
            && self.is_fighting(actor.id)
            && reactor.bar_to_harming(actor).is_none();
        is_open.then(|| Threat { name: "attack of opportunity".into(), reach, automatic: false })
    }

    pub(super) fn take_opportunity(&mut self, who: &Who, target: &Who, play: &mut Play<'_>) -> Done {
        tell!(play, who, Action, Accent, "makes an attack of opportunity");
        self.use_reaction(who, play)?;
        self.as_an_opportunity(who, |game| {
            let one = game.roster.get(who.id)?;
            match game.own_attack(one, None) {
                Some(usable) => game.react_with(who, usable, target, play),
                None => game.strike(who, target, &one.arms(), Manner::default(), play).map(drop),
            }
        })
    }

    /// Rolls to hit, and on a hit for damage. Says whether it hit.
    pub(super) fn strike(
        &mut self,
        who: &Who,
        target: &Who,
        arms: &Arms,
        manner: Manner,
        play: &mut Play<'_>,
    ) -> Done<bool> {
        self.strike_with(who, target, arms, None, manner, play).map(|(hit, _)| hit)
    }

    /// The same with a feature's own damage and the level of its slot, if it has `parts`. It also gives how the attack went.
    pub(super) fn strike_with(
        &mut self,
        who: &Who,
        target: &Who,
        arms: &Arms,
        parts: Option<(Vec<Part>, i32)>,
        manner: Manner,
        play: &mut Play<'_>,
    ) -> Done<(bool, Hand)> {
        let defender = self.roster.get(target.id)?;
        rule!(play, who.id != target.id, "{who} would be attacking themselves. Name another target.");
        rule!(play, defender.sheet.status != Status::Dead, "{target} is dead already.");
        let (melee, bearing) = (arms.delivery == Delivery::Melee, map::bearing(self, who.id, target.id));
        manner.check(&arms.name, melee, play)?;
        let one = self.roster.get(who.id)?;
        one.bar_to_harming(defender).map_or(Ok(()), |why| play.breach(why))?;
        let own = || Hand { attacker: Some(who.id), ..Hand::of_attack(one, arms) };
        let can = |knack| {
            one.may_have(Topics::knack(knack)) && one.can(knack, Scene::acting(self, Some(defender), &own()))
        };
        let (is_free, ending) = (can(Knack::FreeAmmo), one.ending_at(&Moment::Attacks, &[ATTACKS]));
        let was_hidden = one.is_bound_by(HIDDEN);
        let mut manner = manner;
        if bearing.is_some_and(|it| it.cover == CoverGrade::Total) && can(Knack::ThroughCover) {
            manner.position.cover.get_or_insert(Cover::None);
        }
        let gap = Gap::of(manner.position, bearing.as_ref());
        gap.bar(target, arms.name.as_str(), arms.range).map_or(Ok(()), |why| play.breach(why))?;
        let (parts, slot) = parts.unzip();
        let announced =
            self.is_awaited(&Moment::Targeted, target).then(|| Hand { amount: slot.unwrap_or(0), ..own() });
        if matches!(arms.aim, Aim::Weapon(_)) && !is_free {
            self.spend_rounds(who, &arms.name, 1, play)?;
        }
        let struck = announced.map(|hand| self.announce(who, target, &hand, play)).transpose()?;
        let (is_foiled, target) =
            (matches!(struck, Some(None)), struck.iter().flatten().next().unwrap_or(target));
        let bearing = map::bearing(self, who.id, target.id);
        let adjusted = self.before_attack(who, target, arms, play)?;
        let (one, defender) = (self.roster.get(who.id)?, self.roster.get(target.id)?);
        let mut readied = self.readied(one, arms);
        let Attempt { dv, cover, helpless, named } =
            self.attempt_with(&mut readied, one, defender, arms, manner, bearing.as_ref());
        let Readied { roll, hand, .. } = &mut readied;
        adjusted.into_iter().for_each(|(name, amount)| roll.bonus.add(Source::Effect(name), amount));
        // With no distance known, the GM has typed all of it.
        named.iter().filter(|_| gap.feet.is_some()).for_each(|modifier| play.cite(modifier));

        let is_first = play.rolls_made() == 0;
        if is_first
            && play.wants_only_a_chance()
            && !is_foiled
            && self.stands_as_rolled(who, Some(target), roll)
        {
            play.stop_with_chance(HIT, roll.chance_against(dv))?;
        }
        let mut throw = self.throw(who, "attack", roll, play)?;
        throw.decided = is_foiled.then_some(false);
        (hand.attacker, hand.struck) = (Some(who.id), Some(target.id));
        let (throw, dv) = self.contest_attack([who, target], roll, (throw, dv), hand, play)?;
        let target = &self.roster.who(hand.struck.unwrap_or(target.id))?;
        let verdict = match throw.against(dv) {
            Verdict::Success if helpless || self.is_in_critical_range(who, target, hand)? => {
                Verdict::CriticalSuccess
            }
            verdict => verdict,
        };
        let is_proof = || {
            self.roster
                .get(target.id)
                .is_ok_and(|it| it.can(Knack::NoCriticals, Scene::facing(self, None, hand)))
        };
        let verdict =
            if verdict == Verdict::CriticalSuccess && is_proof() { Verdict::Success } else { verdict };
        let (hit, critical) = (verdict >= Verdict::Success, verdict == Verdict::CriticalSuccess);
        let said = match verdict {
            Verdict::CriticalSuccess => "crits",
            Verdict::Success => "hits",
            Verdict::CriticalFailure => "fumbles at",
            Verdict::Failure | Verdict::Partial => "misses",
        };
        tell!(
            play,
            who,
            Roll,
            verdict.tone(),
            "{said} {target}: {throw}",
            said,
            target,
            throw = throw.in_words()
        );
        let cover = || {
            cover.bonus().map_or_else(String::new, |(source, amount)| match gap.feet {
                Some(_) => format!(" with {amount:+} for {}", source.label()),
                None => " in cover".to_owned(),
            })
        };
        figures!(play, target, "DV {dv}{cover}", dv, cover = cover());
        roll.explain(who, play);
        play.latest(throw.total(), verdict);
        play.chance(HIT, hit);
        play.chance(CRITICAL, critical);
        if is_first {
            play.goes_on_as(verdict as u32)?;
        }

        if verdict == Verdict::CriticalFailure {
            self.misfire(who, arms, play)?;
        }

        let counts = self.is_fighting(who.id) && !self.is_waiting(who.id);
        *self.counters(who.id)?.attacks_made += counts.into();
        if self.roster.sheet(who.id)?.has_aimed(arms) {
            *self.counters(who.id)?.aiming = false;
        }
        let one = self.roster.get(who.id)?;
        let is_bare = one.can(Knack::NoModifier, Scene::using(hand))
            && !(one.can(Knack::TwoWeapons, Scene::using(hand)) && hand.is_with("off-hand"));
        let landed = hit.then(|| {
            let attribute = is_bare.then(|| one.sheet.damage_attribute(arms)).flatten();
            let lost = attribute.map_or(0, |it| one.sheet.modifier(it).max(0));
            let extra = one.damage_bonus(arms) - lost + i32::from(manner.power) * TABLES.combat.power_damage;
            Hit { arms, parts, extra }
        });
        hand.critical = critical;
        self.follow_attack([who, target], roll, landed, hand, play)?;
        if was_hidden {
            self.come_out_of_hiding(who, target, hand, play)?;
        }
        self.end_named(who, &ending, play)?;
        Ok((hit, readied.hand))
    }

    /// Dice and what is added to them. A critical hit counts them several `times`.
    pub(super) fn roll_harm(
        &self,
        who: &Who,
        name: &Name,
        (dice, extra): (Dice, i32),
        times: i32,
        maximized: bool,
        play: &mut Play<'_>,
    ) -> Done<i32> {
        let (dice, times) = match self.critical {
            Critical::Dice if times > 1 => {
                (Amount::dice_of(&dice).times(times - 2).added_to(&dice.doubled()), 1)
            }
            _ => (dice, times),
        };
        let most = maximized.then(|| i32::try_from(dice.odds().ok()?.max()).ok()).flatten();
        let thrown = if most.is_some() { None } else { Some(play.roll(who, "damage", &dice)?) };
        let once = thrown.as_ref().map(Thrown::total).or(most).unwrap_or(0).saturating_add(extra).max(0);
        let damage = once.saturating_mul(times);
        tell!(
            play,
            who,
            Roll,
            Plain,
            "{arms} {dice}{extra} = {doubled}{damage}",
            arms = name,
            dice = thrown.as_ref().map_or_else(|| format!("{dice} at its most"), Thrown::dice),
            extra = (extra != 0).then(|| phrase!(" {bonus:+}", bonus = extra)),
            doubled = match times {
                ..=1 => None,
                2 => Some(phrase!("{rolled}, doubled to ", rolled = once)),
                _ => Some(phrase!("{rolled}, times {times} is ", rolled = once, times)),
            },
            damage
        );
        Ok(damage)
    }

    /// Deals a blow, and tells the odds what came of it.
    pub(super) fn land(&mut self, target: &Who, blow: Blow, play: &mut Play<'_>) -> Done {
        self.land_all(target, vec![blow], None, &Hand::default(), play).map(drop)
    }
}
