//! The odds of a weapon action or a harmful spell at each target, with no run of the rule.

use std::collections::BTreeMap;

use super::Chronicles;
use super::advantage::Advantage;
use super::commands::{Attack, Cast};
use super::harm::Blow;
use super::mapped::length;
use super::plans::{Act, Moment, Plan};
use super::reach::{behind_total_cover, too_far};
use super::sheet::Adventurer;
use super::spells::Effect;
use crate::dice::Chance;
use crate::engine::map::{AimChoice, Bearing};
use crate::engine::{Character, Common, Done, Odds, Spread, Stop, Who, explore};
use crate::geometry::CoverGrade;

type One = Character<Adventurer>;

/// All of a blow that does not depend on its target.
pub struct Intended<'g> {
    game: &'g Chronicles,
    one: &'g One,
    who: Who,
    plan: Plan,
    /// As a refusal calls it.
    name: String,
    reach: i32,
    /// Whether it can be done at all, given the AP.
    allowed: Done,
    price: i32,
    is_timed: bool,
    anyone_is_prepared: bool,
    /// Each amount that it may roll, with its chance.
    amounts: Vec<(i32, f64)>,
}

impl<'g> Intended<'g> {
    /// Nothing for any other aim.
    pub fn of(game: &'g Chronicles, aim: &AimChoice, one: &'g One) -> Option<Self> {
        let (sheet, who) = (&one.sheet, one.who());
        if sheet.turn.prepared.is_some() {
            return None;
        }
        let (act, dice) = if aim.draft.is::<Attack>() {
            let act = sheet.find_strike(Some(aim.name.as_str())).ok()?;
            let Act::Strike { strike, .. } = &act else { return None };
            let dice = strike.dice.plus(sheet.bonus(strike));
            (act, dice)
        } else {
            let spell = sheet.spells().get(&aim.name).filter(|_| aim.draft.is::<Cast>())?;
            let Effect::Harm(dice) = &spell.effect else { return None };
            let is_plain = !spell.area && !spell.ritual && game.has_potential_for(spell);
            is_plain.then(|| (Act::Spell(aim.name.clone()), dice.clone()))?
        };
        let plan = Plan::of(act);
        let allowed = explore(&Common::default(), |play| {
            game.check_up(&who, play)?;
            game.check_turn(&who, play)?;
            game.vet(&who, &plan, Moment::default(), play)
        });
        let amount = |total: i64| Blow::of(i32::try_from(total.max(0)).unwrap_or(i32::MAX)).amount.get();
        Some(Self {
            name: sheet.means_in(&plan),
            reach: game.reach_of(&who, &plan).ok()?,
            allowed: allowed.map(drop),
            price: game.price(&who, &plan).ok()?,
            is_timed: game.is_timed(one.id),
            anyone_is_prepared: game.is_anyone_prepared(),
            amounts: dice.odds().ok()?.outcomes().map(|(total, weight)| (amount(total), weight)).collect(),
            game,
            one,
            who,
            plan,
        })
    }

    /// Nothing, where the blow would draw them into a fight, or a prepared attack or a block would come first.
    pub fn odds_against(&self, target: &One, bearing: &Bearing) -> Option<Done<Odds>> {
        let is_met = || {
            let first = self.game.first_strikers(&self.who, &self.aimed_at(target), Moment::default());
            !first.is_ok_and(|holders| holders.is_empty())
        };
        if !self.is_timed && self.game.is_timed(target.id)
            || target.sheet.turn.braced
            || self.anyone_is_prepared && is_met()
        {
            return None;
        }
        Some(self.check(target, bearing).map(|()| self.odds(target, bearing)))
    }

    fn aimed_at(&self, target: &One) -> Plan {
        Plan { targets: vec![target.id], ..self.plan.clone() }
    }

    fn check(&self, target: &One, bearing: &Bearing) -> Done {
        let Self { game, who, .. } = self;
        self.allowed.clone()?;
        if !bearing.is_within(length(self.reach)) {
            return Err(Stop::Rule(too_far(&self.name, self.reach, &target.name, bearing.distance)));
        }
        if bearing.cover == CoverGrade::Total {
            return Err(Stop::Rule(behind_total_cover(&target.name, who)));
        }
        if self.is_timed && self.price > self.one.sheet.turn.ap.get() {
            let caption = |game: &Chronicles| game.caption(who, &self.aimed_at(target));
            explore(&Common::default(), |play| game.check_ap(who, self.price, &caption, play))?;
        }
        Ok(())
    }

    fn odds(&self, target: &One, bearing: &Bearing) -> Odds {
        let game = self.game;
        let (advantage, pierce) = match &self.plan.act {
            Act::Strike { strike, .. } => {
                let advantage =
                    game.advantage_at(self.one, strike, target, Some(*bearing), Moment::default());
                let pierce = advantage.piercing(strike);
                (advantage, pierce)
            }
            _ if bearing.from.overlaps(bearing.to) => (Advantage::default(), None),
            _ => (Advantage::of_cover(bearing.cover), None),
        };
        let stopped = target.sheet.takes_off(pierce, advantage.cover, game.over_pierce);
        let (step, enough) = target.sheet.next_step_down(game.is_timed(target.id));
        let (mut weights, mut sides) = (BTreeMap::new(), [0.0; 2]);
        for &(amount, weight) in &self.amounts {
            let damage = if amount == 0 { 0 } else { (amount - stopped).max(0) };
            *weights.entry(damage).or_default() += weight;
            sides[usize::from(damage >= enough)] += weight;
        }
        Odds {
            chances: vec![(step, Chance::of(sides[1], sides[0]))],
            spreads: vec![Spread { what: "damage", weights }],
            exclusive: false,
            modifiers: advantage.named(),
        }
    }
}
