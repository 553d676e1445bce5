//! What `learn` has entered, and our own grenades.

use super::arms::reach_of;
use super::{FURTHER_ATTACK, Outlook, Price, Routine, remembering};
use crate::engine::bots::typical;
use crate::engine::fight::Status;
use crate::engine::fight::tactics::{Angle, Means, Working};
use crate::engine::{Runs, Sought};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::arms::Delivery;
use crate::games::ashfall::book::effect::Area;
use crate::games::ashfall::casting::Casting;
use crate::games::ashfall::commands::{Cast, Manner, ThrowGrenade};
use crate::games::ashfall::features::Hand;
use crate::games::ashfall::measures::{Extent, Pattern};
use crate::games::ashfall::powers::{self, Power};
use crate::games::ashfall::sheet::Person;

/// The turns that a condition is reckoned to last, when nothing ends it.
const LINGERING: f64 = 2.0;

fn mean(power: &Power) -> f64 {
    power.dice.as_ref().map_or(0.0, typical)
}

fn area_of(Extent { pattern, feet }: Extent) -> Area {
    let feet = u16::try_from(feet.get()).unwrap_or(u16::MAX);
    match pattern {
        Pattern::Burst => Area::Burst(feet),
        Pattern::Cone => Area::Cone(feet),
        Pattern::Line => Area::Line(feet),
    }
}

impl Person {
    pub(super) fn routines_of_powers(&self) -> impl Iterator<Item = Routine> {
        let at_will = self.sheet.powers.values().filter(|it| it.is_hostile() && it.allowance.is_none());
        at_will.map(|it| Routine {
            damage: mean(it),
            actions: it.actions.get(),
            reach: reach_of(it.range),
            is_a_weapon: false,
        })
    }

    /// Nothing, if it cannot be paid for. One that costs nothing at all could be used without end.
    fn price_of_power(&self, casting: &Casting) -> Option<Price> {
        let power = &casting.power;
        match power.spell.map(|level| level.get()) {
            _ if casting.bars(self).next().is_some() => None,
            _ if power.allowance.is_some() => Some(Price::UntilARest),
            Some(level @ 1..) if self.sheet.by_the_book => {
                self.slot_for(&"", level, None).ok().map(Price::Slot)
            }
            _ => (power.actions.get() > 0).then_some(Price::Nothing),
        }
    }
}

impl Ashfall {
    fn outlook_of_power(&self, [one, target]: [&Person; 2], casting: &Casting, angle: &Angle) -> Outlook {
        let power = &casting.power;
        let harm = || {
            let dealt = self.gets_through([one, target], mean(power), Some(power.damage), &Hand::default());
            Outlook::sure(dealt, power.inflicts.as_ref().map_or(0.0, |it| target.loss_to(it, LINGERING)))
        };
        match (power.working, power.save()) {
            _ if target.sheet.status == Status::Dead => Outlook::default(),
            (Some(powers::Working::Heal), _) => Outlook::sure(mean(power), 0.0),
            (Some(powers::Working::TempHp), _) => Outlook::sure(0.0, target.gain_from_temp_hp(mean(power))),
            (Some(powers::Working::Attack), _) => {
                self.if_it_hits([one, target], &casting.arms(), angle, harm())
            }
            (_, Some(save)) => {
                harm().unless_saved(target.save(save).chance_to_fail(casting.dc).value(), true)
            }
            _ => harm(),
        }
    }

    fn casting<'g>(&'g self, one: &'g Person, casting: Casting, price: Price) -> Means<'g, Self> {
        let (name, power, is_grenade) = (casting.name.clone(), casting.power.clone(), casting.is_explosive);
        let (range, is_attack) = (casting.range(), power.working == Some(powers::Working::Attack));
        let provokes = is_attack && casting.arms().delivery == Delivery::Ranged;
        let expect = remembering(
            is_attack.then_some(range),
            Box::new(move |target, angle| self.outlook_of_power([one, target], &casting, angle)),
        );
        let (does, working) = match power.area {
            _ if !power.is_hostile() => (
                if power.working == Some(powers::Working::Heal) { "heals" } else { "shields" },
                Working::Help(expect),
            ),
            Some(extent) => ("catches", Working::Area(expect, self.covering(area_of(extent), true))),
            None => ("attacks", Working::Harm(expect)),
        };
        let sought = Sought::new(&name);
        let commands = Box::new(move |target: &Person| {
            let (what, target, by) = (sought.clone(), target.who().into(), Some(one.who()));
            let Manner { position, situation, .. } = Manner::default();
            let command: Box<dyn Runs<Self>> = match is_grenade {
                true => Box::new(ThrowGrenade { grenade: what, target, distance: None, by }),
                false => Box::new(Cast {
                    spell: what,
                    target,
                    extras: Default::default(),
                    position,
                    situation,
                    by,
                }),
            };
            vec![command]
        });
        Means {
            price: power.actions.get(),
            uses: if matches!(price, Price::Nothing) && power.inflicts.is_none() { 3 } else { 1 },
            falloff: if is_attack { FURTHER_ATTACK } else { 0.0 },
            reach: reach_of(range),
            waste: self.waste(one, price),
            provokes,
            ..Means::new(name, does, working, commands)
        }
    }

    pub(super) fn add_means_of_powers<'g>(&'g self, one: &'g Person, all: &mut Vec<Means<'g, Self>>) {
        let sheet = &one.sheet;
        let powers =
            sheet.powers.iter().filter(|(_, power)| power.working.is_some() && power.uses_left() != Some(0));
        let powers = powers.map(|(name, power)| Casting::of(sheet, name, power));
        let powers = powers.filter_map(|casting| one.price_of_power(&casting).map(|price| (casting, price)));
        let grenades = sheet.pack.iter().filter(|(_, item, _)| item.burst.is_some());
        let grenades =
            grenades.filter_map(|(name, item, _)| Some((Casting::of_grenade(name, item)?, Price::ForGood)));
        all.extend(powers.chain(grenades).map(|(casting, price)| self.casting(one, casting, price)));
    }
}
