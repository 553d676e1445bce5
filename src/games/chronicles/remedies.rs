//! What the player may do for a friend: potions, first aid, and the spells that close a wound.

use super::Chronicles;
use super::arms::{Span, mean};
use super::commands::{Cast, Do};
use super::generic_actions::GenericAction;
use super::harm::Bandaging;
use super::items::{BANDAGE, Kind};
use super::mapped::length;
use super::means::{Means, Order, by_one, instalment, thrift, use_item};
use super::sheet::Adventurer;
use super::spells::Effect;
use super::stamina::Fatigue;
use super::stats::Stat;
use super::tables::TABLES;
use super::teams::Team;
use crate::dice::Dice;
use crate::engine::fight::tactics::{Expected, Working};
use crate::engine::{Character, Name, Who};

type One = Character<Adventurer>;

impl Chronicles {
    pub(super) fn to_help<'g>(&'g self, one: &'g One) -> Vec<Means<'g>> {
        let mut all =
            Vec::from_iter(one.sheet.pack().iter().filter_map(|(name, item, _)| match &item.kind {
                Kind::Potion { heals, stamina } => self.to_dose(one, name, heals.as_ref(), stamina.get()),
                _ => None,
            }));
        if self.living_team(one).any(|friend| !friend.sheet.wounds.is_empty()) {
            all.extend(self.to_bandage(one));
            all.extend(self.to_bind(one));
        }
        all
    }

    fn living_team(&self, of: &One) -> impl Iterator<Item = &One> {
        self.fighters().filter(move |other| Team::of(other) == Team::of(of) && !other.sheet.dead)
    }

    /// Nothing, if it would do none of their team any good.
    fn helping<'g>(
        &self,
        one: &One,
        does: impl Fn(&One) -> Option<Expected> + 'g,
    ) -> Option<Working<'g, Self>> {
        let is_of_use = self.living_team(one).any(|friend| does(friend).is_some());
        is_of_use.then(|| Working::Help(Box::new(move |friend, _| does(friend))))
    }

    fn to_dose<'g>(
        &self,
        one: &'g One,
        name: &'g Name,
        heals: Option<&Dice>,
        stamina: i32,
    ) -> Option<Means<'g>> {
        let (price, share) = instalment(one, one.sheet.generic_price(GenericAction::Potion, Some(name)));
        let roll = heals.map(|dice| Span::of(dice, 0)).unwrap_or_default();
        let working = self.helping(one, move |friend| {
            let healed = healing(roll, i32::MAX, friend, share);
            match friend.sheet.turn.fatigue != Fatigue::Fresh && friend.sheet.stamina() + stamina >= 0 {
                true => Some(Expected { chance: share, besides: 1.0, ..healed.unwrap_or_default() }),
                false => healed,
            }
        })?;
        let order = move |friend| use_item(name, friend, Some(one.who()));
        let means = by_one(name.clone(), "doses", working, price, order);
        Some(Means { reach: length(TABLES.map.touch), waste: thrift(one), ..means })
    }

    fn to_bandage<'g>(&self, one: &'g One) -> Option<Means<'g>> {
        let (action, gives, has_one) = (GenericAction::FirstAid, self.bandaging, one.sheet.holds(BANDAGE));
        let ((price, share), roll) = (instalment(one, TABLES.ap(action)), Span::of(&TABLES.bandage, 0));
        let working = self.helping(one, move |friend| {
            closing(roll, gives, friend, share).filter(|_| has_one || friend.sheet.holds(BANDAGE))
        })?;
        let order = move |friend: Who| -> Order {
            Box::new(Do { target: Some(friend.into()), ..Do::of(action, Some(one.who())) })
        };
        Some(Means {
            reach: length(TABLES.map.touch),
            ..by_one(Name::ours(action), "tends", working, price, order)
        })
    }

    fn to_bind<'g>(&'g self, one: &'g One) -> impl Iterator<Item = Means<'g>> {
        one.sheet.spells_within_skill().filter_map(move |(name, spell)| {
            let Effect::Bind(dice) = &spell.effect else { return None };
            let spice = self.can_power(&one.sheet, spell).then(|| self.spice_needed(&one.sheet, spell))?;
            let ((now, share), roll) = (instalment(one, spell.ap.get()), Span::of(dice, 0));
            let working = self.helping(one, move |friend| closing(roll, Bandaging::Capped, friend, share))?;
            let price = if spell.ritual { now } else { spell.ap.get() };
            let order = move |friend| -> Order { Box::new(Cast::of(name, spice, friend, Some(one.who()))) };
            Some(Means {
                reach: length(spell.range.get()),
                ..by_one(name.clone(), "heals", working, price, order)
            })
        })
    }
}

/// Of their worst wound.
fn closing(roll: Span, gives: Bandaging, friend: &One, share: f64) -> Option<Expected> {
    let worst = friend.sheet.wounds.iter().max()?.get();
    healing(roll, if gives == Bandaging::Capped { worst } else { i32::MAX }, friend, share)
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
