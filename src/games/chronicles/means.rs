//! What the player may do with someone's AP, and what each thing is worth in HP.

use itertools::Itertools;

use super::Chronicles;
use super::arms::{Arm, Span, mean};
use super::commands::{Attack, Brace, Cast, Continue, Do, Edges, Finish, Prepare, Release, Summon, Use};
use super::conditions::BURNING;
use super::generic_actions::GenericAction;
use super::harm::Bandaging;
use super::items::Kind;
use super::magic::{Effect, Spell};
use super::mapped::length;
use super::sheet::Adventurer;
use super::stamina::Fatigue;
use super::stats::Stat;
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::bots::typical;
use crate::engine::fight::tactics::{self, Expect, Expected, FightTactics, Peril, Working, seen_by};
use crate::engine::map::Mapped;
use crate::engine::{Character, Name, Runs, Sought, Who};
use crate::geometry::Template;

type One = Character<Adventurer>;
type Means<'g> = tactics::Means<'g, Chronicles>;
type Order = Box<dyn Runs<Chronicles>>;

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

fn by_one<'g>(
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
fn instalment(one: &One, cost: i32) -> (i32, f64) {
    match one.sheet.turn.ap.get() {
        ap if ap >= cost => (cost, 1.0),
        ap => (ap.max(1), FINISHED * f64::from(ap) / f64::from(cost)),
    }
}

fn thrift(one: &One) -> f64 {
    if one.npc { 0.0 } else { THRIFT }
}

fn cast(spell: &Name, spice: Option<&Name>, target: Who, by: Option<Who>) -> Order {
    let (spell, spice, also) = (Sought::new(spell), spice.map(Sought::new), Vec::new());
    Box::new(Cast { spell, target: target.into(), spice, also, distance: None, cover: None, pay: None, by })
}

fn use_item(item: &Name, target: Who, by: Option<Who>) -> Order {
    let (item, edges) = (Sought::new(item), Edges::default());
    Box::new(Use { item, target: Some(target), edges, distance: None, pay: None, by })
}

impl Chronicles {
    pub(super) fn all_means<'g>(&'g self, one: &'g One) -> Vec<Means<'g>> {
        if one.sheet.is_busy() {
            return Vec::from_iter(self.to_finish(one));
        } else if self.budget(one).points == 0 {
            return Vec::new();
        }
        let (seen, arms) = (seen_by(self, one), self.arms(&one.sheet).collect_vec());
        let ready = || arms.iter().copied().filter(|arm| !arm.is_empty(&one.sheet));
        let mut all = ready().map(|arm| self.to_harm(one, arm)).collect_vec();
        all.extend(ready().filter_map(|arm| self.to_prepare(one, arm, &seen)));
        arms.iter().for_each(|arm| all.extend(self.to_reload(one, *arm, &seen)));
        all.extend(self.to_brace(one, &seen));
        all.extend(self.to_help(one));
        if !seen.is_empty() {
            all.extend(self.castable(&one.sheet).filter_map(|known| to_summon(one, known)));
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
        arm: Arm<'g>,
        (price, share): (i32, f64),
        order: impl Fn(Who) -> Order + 'g,
    ) -> Means<'g> {
        let roll = arm.roll(&one.sheet);
        let expect: Expect<'g, Self> = Box::new(move |target, angle| {
            let expected = self.expected(one, (arm, roll), target, angle);
            (expected.chance > 0.0).then_some(Expected { chance: expected.chance * share, ..expected })
        });
        let working = match arm.radius().map(length) {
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
        let does = match arm {
            _ if arm.radius().is_some() => "blasts",
            Arm::Strike(..) if !arm.is_melee() => "shoots",
            _ => "attacks",
        };
        Means { reach: length(arm.reach()), ..by_one(arm.name(), does, working, price, order) }
    }

    fn to_harm<'g>(&'g self, one: &'g One, arm: Arm<'g>) -> Means<'g> {
        let (sheet, cost) = (&one.sheet, arm.price(&one.sheet));
        let is_ritual = matches!(arm, Arm::Spell(_, spell, _) if spell.ritual);
        let order = move |target| match (arm, Some(one.who())) {
            (Arm::Strike(..), by) => {
                let (action, edges) = (Some(Sought::new(arm.name())), Edges::default());
                Box::new(Attack { target, action, edges, distance: None, intercept: None, pay: None, by })
                    as Order
            }
            (Arm::Missile(name, _), by) => use_item(name, target, by),
            (Arm::Spell(name, _, spice), by) => cast(name, spice, target, by),
        };
        let (uses, waste) = match arm {
            Arm::Strike(weapon, _) => {
                let ammo =
                    sheet.weapons().find(|(name, _)| Some(*name) == weapon).and_then(|it| it.1.ammo.as_ref());
                let shots =
                    if arm.reload(sheet) > 0 { 1 } else { ammo.map_or(i32::MAX, |it| sheet.pack.count(it)) };
                (shots, self.cost_of_switching(sheet, arm))
            }
            Arm::Missile(name, _) => (sheet.pack.count(name), 2.0 * thrift(one)),
            Arm::Spell(_, _, Some(_)) => (1, thrift(one)),
            Arm::Spell(_, spell, None) if spell.leaves.is_some() => (1, 0.0),
            Arm::Spell(_, spell, None) => {
                let spare = self.pool(spell.school).now.get() - spell.minimum.get();
                (spare.checked_div(spell.cost.get()).map_or(i32::MAX, |more| more + 1), 0.0)
            }
        };
        let payment = if is_ritual { instalment(one, cost) } else { (cost, 1.0) };
        Means {
            uses: uses.min(sheet.turn.ap.get() / cost.max(1)).max(1),
            waste,
            ..self.aimed(one, arm, payment, order)
        }
    }

    /// A bow that is put away for a dagger must be taken up again.
    fn cost_of_switching(&self, sheet: &Adventurer, arm: Arm<'_>) -> f64 {
        let is_another = matches!(arm, Arm::Strike(Some(name), _) if sheet.in_hand.as_ref() != Some(name));
        match is_another
            && sheet.has_both_hands_full()
            && sheet.in_hand.iter().all(|name| sheet.can_use(name))
        {
            true => SWITCHING_BACK * f64::from(TABLES.ap(GenericAction::SwitchTwoHand)),
            false => 0.0,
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
    fn against_any(&self, one: &One, arm: Arm<'_>, seen: &[&One], edge: i32) -> f64 {
        let each = seen.iter().map(|enemy| self.plainly(&one.sheet, arm, &enemy.sheet, edge));
        each.sum::<f64>() / seen.len().max(1) as f64
    }

    fn to_prepare<'g>(&'g self, one: &'g One, arm: Arm<'g>, seen: &[&One]) -> Option<Means<'g>> {
        let Arm::Strike(weapon, _) = arm else { return None };
        let is_expected =
            seen.iter().any(|enemy| !self.is_unaware(enemy) && enemy.sheet.turn.prepared.is_none());
        if weapon != one.sheet.in_hand.as_ref() || !is_expected || one.sheet.turn.braced {
            return None;
        }
        let share = if self.round().get() <= CLOSING_ROUNDS { PREPARED.0 } else { PREPARED.1 };
        let damage = share * self.against_any(one, arm, seen, 1);
        let is_in_range = seen.iter().any(|enemy| self.reaches(one.id, enemy.id, arm.reach()) == Some(true));
        // A guard does not go out to be charged.
        let stays = tactics::holds_ground(self, one);
        let worth = move |peril: &Peril| if stays && peril.is_sought { 0.0 } else { damage };
        let (does, worth) = match arm.is_melee() {
            true => (
                "readies a blow for whoever comes near",
                guard(move |peril| if peril.is_charged && !peril.is_engaged { worth(peril) } else { 0.0 }),
            ),
            false => {
                (
                    "readies a shot for the first to come or strike",
                    guard(move |peril| {
                        if peril.is_charged || peril.harm > 0.0 && is_in_range { worth(peril) } else { 0.0 }
                    }),
                )
            }
        };
        let order = move |who| -> Order {
            Box::new(Prepare { action: Sought::new(arm.name()), item: None, pay: None, by: Some(who) })
        };
        Some(by_one(
            Name::ours(format!("prepared {}", arm.name())),
            does,
            worth,
            arm.price(&one.sheet),
            order,
        ))
    }

    /// A reload takes all the AP in hand, so there is one for staying put and one for after a step.
    fn to_reload<'g>(&'g self, one: &'g One, arm: Arm<'g>, seen: &[&One]) -> Vec<Means<'g>> {
        let sheet = &one.sheet;
        let (Arm::Strike(Some(weapon), _), true) = (arm, arm.is_empty(sheet)) else { return Vec::new() };
        let damage = if seen.is_empty() { arm.roll(sheet).mean } else { self.against_any(one, arm, seen, 0) };
        let (cost, ap) = (arm.reload(sheet), sheet.turn.ap.get());
        let rate = damage / f64::from(cost + arm.price(sheet));
        let order = move |who| -> Order {
            Box::new(Do { item: Some(Sought::new(weapon)), ..Do::of(GenericAction::Reload, Some(who)) })
        };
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
        let armed = seen.iter().filter(|enemy| enemy.sheet.spells.is_empty());
        let blow = armed.map(|enemy| self.menace(enemy, one).blow).reduce(f64::max)?;
        let hp = f64::from(one.sheet.hp.get());
        // AP are no use to the fallen.
        let worth = move |peril: &Peril| match peril.is_sought {
            true => 0.0,
            false => BLOCKED * blow.min(peril.harm) * if peril.harm >= hp * 0.7 { 2.0 } else { 1.0 },
        };
        let order = |who| -> Order { Box::new(Brace { by: Some(who) }) };
        Some(by_one(Name::ours("brace"), "keeps AP back to block", guard(worth), TABLES.block_ap, order))
    }

    /// Potions, first aid and the spells that close a wound.
    fn to_help<'g>(&'g self, one: &'g One) -> Vec<Means<'g>> {
        let (sheet, by, touch) = (&one.sheet, move || Some(one.who()), length(TABLES.map.touch));
        let mut all = Vec::new();
        for (name, item, _) in sheet.pack.iter() {
            let Kind::Potion { heals, stamina } = &item.kind else { continue };
            let (price, share) =
                instalment(one, sheet.generic_price(GenericAction::Potion, Some(name)).total());
            let roll = heals.as_ref().map(|dice| Span::of(dice, 0)).unwrap_or_default();
            let working = Working::Help(Box::new(move |friend: &One, _| {
                let is_revived = friend.sheet.turn.fatigue != Fatigue::Fresh
                    && friend.sheet.stamina() + stamina.get() >= 0;
                let healed = healing(roll, i32::MAX, friend, share);
                if is_revived {
                    Some(Expected { chance: share, besides: 1.0, ..healed.unwrap_or_default() })
                } else {
                    healed
                }
            }));
            let means =
                by_one(name.clone(), "doses", working, price, move |friend| use_item(name, friend, by()));
            all.push(Means { reach: touch, waste: thrift(one), ..means });
        }
        let closing = |dice: &Dice, cost: i32, gives: Bandaging, needs_a_bandage: bool| {
            let ((price, share), roll) = (instalment(one, cost), Span::of(dice, 0));
            let working: Working<'g, Self> = Working::Help(Box::new(move |friend: &One, _| {
                let worst = friend.sheet.wounds.iter().max()?.get();
                let is_at_hand = !needs_a_bandage || self.bandage_owner(&one.who(), &friend.who()).is_some();
                healing(roll, if gives == Bandaging::Capped { worst } else { i32::MAX }, friend, share)
                    .filter(|_| is_at_hand)
            }));
            (working, price)
        };
        let action = GenericAction::FirstAid;
        let (working, price) = closing(&TABLES.bandage, TABLES.ap(action), self.bandaging, true);
        let order = move |friend: Who| -> Order {
            Box::new(Do { target: Some(friend.into()), ..Do::of(action, by()) })
        };
        all.push(Means { reach: touch, ..by_one(Name::ours(action), "tends", working, price, order) });
        for (name, spell, spice) in self.castable(sheet) {
            let Effect::Bind(dice) = &spell.effect else { continue };
            let (working, now) = closing(dice, spell.ap.get(), Bandaging::Capped, false);
            let price = if spell.ritual { now } else { spell.ap.get() };
            let means =
                by_one(name.clone(), "heals", working, price, move |friend| cast(name, spice, friend, by()));
            all.push(Means { reach: length(spell.range.get()), ..means });
        }
        all
    }
}

/// For the fallen, only what would bring them round counts.
fn healing(roll: Span, at_most: i32, friend: &One, share: f64) -> Option<Expected> {
    let hp = friend.sheet.hp.get();
    let owed = (-hp).max(0);
    let left = roll.less(owed);
    let cap = |amount: f64| amount.min(f64::from(at_most - owed));
    let expected =
        Expected { chance: left.chance * share, least: cap(left.least), most: cap(left.most), besides: 0.0 };
    (mean(expected) > 0.0 && hp < friend.sheet.stat(Stat::MaxHp)).then_some(expected)
}

fn to_summon<'g>(
    one: &'g One,
    (name, spell, spice): (&'g Name, &'g Spell, Option<&'g Name>),
) -> Option<Means<'g>> {
    let Effect::Summon { hp, attack } = &spell.effect else { return None };
    let (price, share) = if spell.ritual { instalment(one, spell.ap.get()) } else { (spell.ap.get(), 1.0) };
    let worth = share * (typical(attack) * TURNS + f64::from(hp.get()) / 3.0);
    let order = move |who| -> Order {
        Box::new(Summon {
            spell: Sought::new(name),
            cell: None,
            spice: spice.map(Sought::new),
            pay: None,
            by: Some(who),
        })
    };
    let waste = if spice.is_some() { thrift(one) } else { 0.0 };
    Some(Means { waste, ..by_one(name.clone(), "calls up help", guard(move |_| worth), price, order) })
}
