//! How the forecast's bots fight.

use itertools::Itertools;

use super::Chronicles;
use super::chores::Chore;
use super::deeds::Act;
use super::items::Strike;
use super::magic::Effect;
use super::sheet::Adventurer;
use super::stats::Stat;
use crate::engine::bots::{Order, typical};
use crate::engine::fight::FightTactics;
use crate::engine::{Character, Name};

/// A way to do harm, with the damage that it promises for each AP.
struct Means {
    worth: f64,
    /// Nothing, while the AP for it are being saved up.
    order: Option<Order>,
}

/// Armour that stops a middling blow may still let a good one through.
fn worth(damage: f64, stopped: i32, ap: i32) -> f64 {
    (damage - f64::from(stopped)).max(damage / 100.0) / f64::from(ap.max(1))
}

impl FightTactics for Chronicles {
    const TURN_SECONDS: u32 = 60;
    const TACTICS: &'static str = "The party attacks the weakest enemy, and other teams pick at random. All \
        finish what they have begun, then use the attack or spell that gets most through armour for its AP, \
        reloading or saving up if they must. Everyone is in reach; nobody blocks, heals, summons or flees.";

    fn ideas(&self, one: &Character<Adventurer>, target: &Character<Adventurer>) -> Vec<Order> {
        let turn = &one.sheet.turn;
        // What was begun keeps its own target, unless it is a blow or that target has gone.
        let finish = |verb, act: &Act| {
            let (same, aimed) = (Order::new(verb), Order::new(verb).with("target", &target.name));
            let cancel = Order::new("cancel").with("name", &one.name);
            if matches!(act, Act::Strike { .. }) { vec![aimed, cancel] } else { vec![same, aimed, cancel] }
        };
        match (&turn.prepared, &turn.task) {
            (Some(_), _) if turn.just_prepared => Vec::new(),
            (Some(deed), _) => finish("release", &deed.act),
            _ if turn.ap.get() == 0 => Vec::new(),
            (None, Some(task)) => finish("continue", &task.deed.act),
            (None, None) => {
                let strikes = one.sheet.strikes().into_iter().filter_map(|act| match &act {
                    Act::Strike { weapon, strike } => {
                        self.by_arms(&one.sheet, weapon.as_ref(), strike, act.name(), target)
                    }
                    Act::Spell(_) | Act::Chore(_) => None,
                });
                let all = by_magic(&one.sheet, target).into_iter().chain(strikes);
                all.sorted_by(|a, b| b.worth.total_cmp(&a.worth)).map_while(|means| means.order).collect()
            }
        }
    }
}

impl Chronicles {
    fn by_arms(
        &self,
        sheet: &Adventurer,
        weapon: Option<&Name>,
        strike: &Strike,
        action: String,
        target: &Character<Adventurer>,
    ) -> Option<Means> {
        let ammo =
            sheet.weapons().find(|(name, _)| Some(*name) == weapon).and_then(|held| held.1.ammo.as_ref());
        let price = sheet.strike_price(weapon, strike).total();
        if price > sheet.stat(Stat::MaxAp) || ammo.is_some_and(|ammo| sheet.pack.count(ammo) == 0) {
            return None;
        }
        let empty = weapon.filter(|name| sheet.unloaded.contains(name));
        let (loading, order) = match empty {
            Some(name) => (
                sheet.chore_price(Chore::Reload, weapon).total(),
                Some(Order::new("reload").with("item", name)),
            ),
            None => {
                let attack = || Order::new("attack").with("target", &target.name).with("action", action);
                (0, (price <= sheet.turn.ap.get()).then(attack))
            }
        };
        let stopped = match strike.magic {
            true => target.sheet.stat(Stat::MagicReduction),
            false => target.sheet.stops(strike.pierce.get(), self.over_pierce),
        };
        let damage = typical(&strike.dice) + f64::from(sheet.bonus(strike));
        Some(Means { worth: worth(damage, stopped, price + loading), order })
    }
}

/// Each harmful spell that the AP allow, bare and then with each spice. The rules judge the Potential.
fn by_magic(sheet: &Adventurer, target: &Character<Adventurer>) -> Vec<Means> {
    let mut all = Vec::new();
    for (name, spell) in sheet.spells.iter().filter(|(_, spell)| spell.ap.get() <= sheet.turn.ap.get()) {
        let Effect::Harm(dice) = &spell.effect else { continue };
        let worth = worth(typical(dice), target.sheet.stat(Stat::MagicReduction), spell.ap.get());
        let cast = || Order::new("cast").with("spell", name).with("target", &target.name);
        let spiced = sheet.spices(spell.school).into_iter().map(|(spice, ..)| cast().with("spice", spice));
        all.extend([cast()].into_iter().chain(spiced).map(|order| Means { worth, order: Some(order) }));
    }
    all
}
