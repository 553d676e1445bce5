//! What the player may do with someone's AP, and what each thing is worth in HP.

use std::borrow::Borrow;

use itertools::Itertools;
use smallvec::SmallVec;

use super::Chronicles;
use super::arms::{Arm, With};
use super::commands::{Attack, Brace, Cast, Continue, Do, Edges, Finish, Prepare, Release, Summon, Use};
use super::conditions::BURNING;
use super::generic_actions::GenericAction;
use super::mapped::length;
use super::sheet::Adventurer;
use super::spells::{Effect, Spell};
use super::tables::TABLES;
use crate::engine::bots::typical;
use crate::engine::fight::tactics::{self, Expect, Expected, FightTactics, Peril, Working, seen_by};
use crate::engine::map::Mapped;
use crate::engine::{Character, Name, Runs, Sought, Who};
use crate::geometry::Template;

type One = Character<Adventurer>;
pub type Means<'g> = tactics::Means<'g, Chronicles>;
pub type Order = Box<dyn Runs<Chronicles>>;

/// What the party loses for later fights with a spice, a bomb or a potion.
const THRIFT: f64 = 1.5;
/// Of an AP that must be spent later on going back to the usual weapon.
const SWITCHING_BACK: f64 = 1.5;
/// That what is paid for across turns comes off.
const FINISHED: f64 = 0.8;
/// What a prepared attack is worth beside one that is aimed now: while the sides are closing, and after.
const PREPARED: (f64, f64) = (0.8, 0.5);
const CLOSING_ROUNDS: i32 = 2;
/// What a block is worth, as a share of the blow. Harm that is spared wins no fight.
const BLOCKED: f64 = 0.4;
/// How many turns a summons is reckoned to fight, and someone to burn.
const TURNS: f64 = 2.0;

pub fn by_one<'g>(
    name: Name,
    does: &'static str,
    working: Working<'g, Chronicles>,
    price: i32,
    order: impl Fn(Who) -> Order + 'g,
) -> Means<'g> {
    Means { price, ..Means::new(name, does, working, Box::new(move |target| vec![order(target.who())])) }
}

fn guard<'g>(worth: impl Fn(&Peril) -> f64 + 'g) -> Working<'g, Chronicles> {
    Working::Guard(Box::new(worth))
}

/// What can be paid now of an action that is spread over turns, and the share of its worth that this buys.
pub fn instalment(one: &One, cost: i32) -> (i32, f64) {
    match one.sheet.turn.ap.get() {
        ap if ap >= cost => (cost, 1.0),
        ap => (ap.max(1), FINISHED * f64::from(ap) / f64::from(cost)),
    }
}

pub fn thrift(one: &One) -> f64 {
    if one.npc { 0.0 } else { THRIFT }
}

/// A bow that is put away for a dagger must be taken up again.
fn cost_of_switching(sheet: &Adventurer, arm: &Arm) -> f64 {
    let is_another = arm.with.weapon().is_some() && !arm.is_in_hand;
    match is_another && sheet.has_both_hands_full() && sheet.in_hand().is_none_or(|name| sheet.can_use(name))
    {
        true => SWITCHING_BACK * f64::from(TABLES.ap(GenericAction::SwitchTwoHand)),
        false => 0.0,
    }
}

pub fn use_item(item: &Name, target: Who, by: Option<Who>) -> Order {
    let (item, edges) = (Sought::new(item), Edges::default());
    Box::new(Use { item, target: Some(target), edges, distance: None, pay: None, by })
}

impl Chronicles {
    pub(super) fn all_means<'g>(&'g self, one: &'g One) -> Vec<Means<'g>> {
        let (sheet, points) = (&one.sheet, self.budget(one).points);
        if sheet.is_busy() {
            return Vec::from_iter(self.to_finish(one));
        } else if points == 0 {
            return Vec::new();
        }
        let (seen, arms) = (seen_by(self, one), self.usable_arms(sheet).collect::<SmallVec<[_; 12]>>());
        let is_affordable = |arm: &Arm| arm.price <= points || arm.is_ritual();
        let ready = || arms.iter().copied().filter(|arm| is_affordable(arm) && !arm.is_empty(sheet));
        let mut all = Vec::with_capacity(arms.len() + 4);
        all.extend(ready().map(|arm| self.to_harm(one, arm)));
        all.extend(ready().filter_map(|arm| self.to_prepare(one, arm, &seen)));
        arms.iter().for_each(|arm| all.extend(self.to_reload(one, arm, &seen)));
        all.extend(self.to_brace(one, &seen));
        all.extend(self.to_help(one));
        if !seen.is_empty() {
            all.extend(
                sheet.spells_within_skill().filter_map(|(name, spell)| self.to_summon(one, name, spell)),
            );
        }
        if one.has(BURNING) {
            let action = GenericAction::PutOutFire;
            let is_fatal = one.sheet.hp.get() <= TABLES.burning_hp;
            let worth = f64::from(TABLES.burning_hp) * TURNS * if is_fatal { 3.0 } else { 1.0 };
            let order = move |who| -> Order { Box::new(Do::of(action, Some(who))) };
            all.push(by_one(
                Name::ours(action),
                "beats out the flames",
                guard(move |_| worth),
                TABLES.ap(action),
                order,
            ));
        }
        all
    }

    /// `share` is how much of its worth the price buys.
    fn aimed<'g>(
        &'g self,
        one: &'g One,
        held: impl Borrow<Arm> + 'g,
        (price, share): (i32, f64),
        order: impl Fn(Who) -> Order + 'g,
    ) -> Means<'g> {
        let arm: &Arm = held.borrow();
        let (name, reach, radius) = (arm.name.clone(), length(arm.reach()), arm.radius().map(length));
        let does = match arm.with {
            _ if radius.is_some() => "blasts",
            With::Weapon(..) if !arm.is_melee() => "shoots",
            _ => "attacks",
        };
        let expect: Expect<'g, Self> = Box::new(move |target, angle| {
            let expected = self.expected(one, held.borrow(), target, angle);
            (expected.chance > 0.0).then_some(Expected { chance: expected.chance * share, ..expected })
        });
        let working = match radius {
            Some(radius) => Working::Area(
                expect,
                Box::new(move |_, centre| {
                    Some(
                        Template::Burst { centre, radius }.cells(&self.maps.current()?.ground, self.metric()),
                    )
                }),
            ),
            None => Working::Harm(expect),
        };
        Means { reach, ..by_one(name, does, working, price, order) }
    }

    fn to_harm<'g>(&'g self, one: &'g One, arm: &'g Arm) -> Means<'g> {
        let (sheet, cost) = (&one.sheet, arm.price);
        let order = move |target| -> Order {
            match (&arm.with, Some(one.who())) {
                (With::Weapon(..), by) => Box::new(Attack::with(&arm.name, target, by)),
                (With::Missile(_), by) => use_item(&arm.name, target, by),
                (With::Spell(spell), by) => {
                    Box::new(Cast::of(&arm.name, self.spice_needed(sheet, spell), target, by))
                }
            }
        };
        let (uses, waste) = match &arm.with {
            With::Weapon(weapon, _) => {
                let ammo = weapon.as_ref().and_then(|name| sheet.weapon_called(name)?.ammo.as_ref());
                let shots =
                    if arm.reload > 0 { 1 } else { ammo.map_or(i32::MAX, |it| sheet.pack().count(it)) };
                (shots, cost_of_switching(sheet, arm))
            }
            With::Missile(_) => (sheet.pack().count(&arm.name), 2.0 * thrift(one)),
            With::Spell(spell) if !self.has_potential_for(spell) => (1, thrift(one)),
            With::Spell(spell) if spell.leaves.is_some() => (1, 0.0),
            With::Spell(spell) => {
                let spare = self.pool(spell.school).now.get() - spell.minimum.get();
                (spare.checked_div(spell.cost.get()).map_or(i32::MAX, |more| more + 1), 0.0)
            }
        };
        let payment = if arm.is_ritual() { instalment(one, cost) } else { (cost, 1.0) };
        Means {
            uses: uses.min(sheet.turn.ap.get() / cost.max(1)).max(1),
            waste,
            ..self.aimed(one, arm, payment, order)
        }
    }

    /// An attack that is prepared, or whose last AP are in hand.
    fn to_finish<'g>(&'g self, one: &'g One) -> Option<Means<'g>> {
        let (turn, by) = (&one.sheet.turn, move || Some(one.who()));
        if let Some(plan) = turn.prepared.as_ref().filter(|_| !self.has_just_prepared(one)) {
            let order = move |target: Who| -> Order {
                Box::new(Release { target: target.into(), finish: Finish::default(), by: by() })
            };
            return Some(self.aimed(one, Arm::of(&one.sheet, plan)?, (0, 1.0), order));
        }
        let task = turn.task.as_ref()?;
        let order = move |target: Who| -> Order {
            Box::new(Continue { target: Some(target.into()), by: by(), ..Continue::default() })
        };
        Some(self.aimed(one, Arm::of(&one.sheet, &task.deed)?, (task.owed.get(), 1.0), order))
    }

    /// The mean, over the enemies in sight, of what a blow would do.
    fn against_any(&self, arm: &Arm, seen: &[&One], edge: i32) -> f64 {
        let each = seen.iter().map(|enemy| self.plainly(arm, &enemy.sheet, edge));
        each.sum::<f64>() / seen.len().max(1) as f64
    }

    fn to_prepare<'g>(&'g self, one: &'g One, arm: &'g Arm, seen: &[&One]) -> Option<Means<'g>> {
        let is_expected = |enemy: &&One| enemy.sheet.turn.prepared.is_none() && !self.is_unaware(enemy);
        if !arm.is_in_hand || one.sheet.turn.braced || !seen.iter().any(is_expected) {
            return None;
        }
        let share = if self.round().get() <= CLOSING_ROUNDS { PREPARED.0 } else { PREPARED.1 };
        let damage = share * self.against_any(arm, seen, 1);
        // A guard does not go out to be charged.
        let stays = tactics::holds_ground(self, one);
        let worth = move |peril: &Peril| if stays && peril.is_sought { 0.0 } else { damage };
        let (does, worth) = match arm.is_melee() {
            true => (
                "readies a blow for whoever comes near",
                guard(move |peril| if peril.is_charged && !peril.is_engaged { worth(peril) } else { 0.0 }),
            ),
            false => {
                let is_in_range =
                    seen.iter().any(|enemy| self.reaches(one.id, enemy.id, arm.reach()) == Some(true));
                (
                    "readies a shot for the first to come or strike",
                    guard(move |peril| {
                        if peril.is_charged || peril.harm > 0.0 && is_in_range { worth(peril) } else { 0.0 }
                    }),
                )
            }
        };
        let order = move |who| -> Order {
            Box::new(Prepare { action: Sought::new(&arm.name), item: None, pay: None, by: Some(who) })
        };
        Some(by_one(Name::ours(format_args!("prepared {}", arm.name)), does, worth, arm.price, order))
    }

    /// A reload takes all the AP in hand, so there is one for staying put and one for after a step.
    fn to_reload<'g>(&'g self, one: &'g One, arm: &'g Arm, seen: &[&One]) -> Vec<Means<'g>> {
        let sheet = &one.sheet;
        let Some(weapon) = arm.with.weapon().filter(|_| arm.is_empty(sheet)) else { return Vec::new() };
        let damage = if seen.is_empty() { arm.roll.mean } else { self.against_any(arm, seen, 0) };
        let (cost, ap) = (arm.reload, sheet.turn.ap.get());
        let rate = damage / f64::from(cost + arm.price);
        let order = move |who| -> Order { Box::new(Do::reload(weapon, Some(who))) };
        let prices = [ap, ap - 1].map(|ap| ap.min(cost)).into_iter().filter(|price| *price > 0).dedup();
        let name = Name::ours(GenericAction::Reload);
        prices
            .map(|price| {
                by_one(name.clone(), "reloads", guard(move |_| rate * f64::from(price)), price, order)
            })
            .collect()
    }

    fn to_brace<'g>(&'g self, one: &'g One, seen: &[&One]) -> Option<Means<'g>> {
        if one.sheet.turn.braced || one.sheet.turn.ap.get() < TABLES.block_ap {
            return None;
        }
        let armed = seen.iter().filter(|enemy| enemy.sheet.spells().is_empty());
        let blow = armed.map(|enemy| self.menace(enemy, one).blow).reduce(f64::max)?;
        let hp = f64::from(one.sheet.hp.get());
        // AP are no use to the fallen.
        let worth = move |peril: &Peril| match peril.is_sought {
            true => 0.0,
            false => BLOCKED * blow.min(peril.harm) * if peril.harm >= hp * 0.7 { 2.0 } else { 1.0 },
        };
        let order = |who| -> Order { Box::new(Brace { by: Some(who) }) };
        Some(by_one(Name::fixed("brace"), "keeps AP back to block", guard(worth), TABLES.block_ap, order))
    }

    fn to_summon<'g>(&'g self, one: &'g One, name: &'g Name, spell: &Spell) -> Option<Means<'g>> {
        let Effect::Summon { hp, attack } = &spell.effect else { return None };
        let spice = self.can_power(&one.sheet, spell).then(|| self.spice_needed(&one.sheet, spell))?;
        let (price, share) =
            if spell.ritual { instalment(one, spell.ap.get()) } else { (spell.ap.get(), 1.0) };
        let worth = share * (typical(attack) * TURNS + f64::from(hp.get()) / 3.0);
        let order = move |who| -> Order {
            let (spell, spice) = (Sought::new(name), spice.map(Sought::new));
            Box::new(Summon { spell, cell: None, spice, pay: None, by: Some(who) })
        };
        let waste = if spice.is_some() { thrift(one) } else { 0.0 };
        Some(Means { waste, ..by_one(name.clone(), "calls up help", guard(move |_| worth), price, order) })
    }
}
