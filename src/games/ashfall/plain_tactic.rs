//! The first release's tactic, walk up and hit, which the player is measured against.

use super::Ashfall;
use super::combat::Actions;
use super::commands::{Attack, Cast, Escape, Manner, Position, Reload, TakeAction};
use super::conditions::PRONE;
use super::powers::{Power, Working};
use super::sheet::Person;
use super::tables::{ActionEffect, TABLES};
use crate::engine::bots::typical;
use crate::engine::fight::tactics::{Ideas, PlainTactic};
use crate::engine::fight::{Fighting, Status};
use crate::engine::map::{self, Mapped};
use crate::engine::{Name, Ordered, Runs, Sought};

impl PlainTactic for Ashfall {
    fn ideas(&self, one: &Person, target: &Person) -> Ideas<Self> {
        let sheet = &one.sheet;
        let actions = sheet.actions.get();
        if actions == 0 {
            return Ideas::new();
        }
        // A power that costs no action could be used without end.
        let usable = sheet.powers.iter().filter(|(_, power)| {
            (1..=actions).contains(&power.actions.get()) && power.uses_left() != Some(0)
        });
        let (manner, by) = (Manner::default(), || Some(one.who()));
        let cast = |name, at: &Person| -> Box<dyn Runs<Self>> {
            let Manner { position, situation, .. } = manner;
            Box::new(Cast {
                spell: Sought::new(name),
                target: at.who().into(),
                extras: Default::default(),
                position,
                situation,
                by: by(),
            })
        };

        let mut all = Ideas::<Self>::new();
        let is_dying_ally = |other: &&Person| {
            other.sheet.status == Status::Dying && other.npc == one.npc && self.is_fighting(other.id)
        };
        if let Some(patient) = self.roster.iter().find(is_dying_ally) {
            let cures = usable.clone().filter(|(_, power)| power.working == Some(Working::Heal));
            all.extend(cures.map(|(name, _)| cast(name, patient)));
            all.extend(self.ways_to_heal(one, patient).into_iter().map(|it| Box::new(it) as _));
        }
        if sheet.actions == Actions::MAX && one.is_held() {
            all.push(Box::new(Escape { situation: manner.situation, by: by() }));
        }
        let is_on_the_map = map::footprint(self, one.id).is_some();
        if is_on_the_map && one.has(PRONE) {
            let stand =
                TABLES.actions.iter().find(|row| row.does == Some(ActionEffect::Ends(Name::ours(PRONE))));
            all.extend(stand.map(|action| Box::new(TakeAction { action, by: by() }) as _));
        }

        let worth = |power: &Power| {
            let each = power.dice.as_ref().map_or(0.0, typical) / f64::from(power.actions.get());
            Some(each * f64::from(self.enemies_hit(one, target, power)?))
        };
        let hostile = usable.filter(|(_, power)| power.is_hostile());
        let mut ways: Vec<_> =
            hostile.filter_map(|(name, power)| Some((cast(name, target), worth(power)?))).collect();
        ways.extend(self.ways_to_harm(one, target).into_iter().map(|(it, worth)| (Box::new(it) as _, worth)));
        if !ways.is_empty() {
            let blow = if sheet.has_no_attack() { 0.0 } else { one.typical_blow() };
            ways = ways.into_iter().ordered_with(|(_, a), (_, b)| b.total_cmp(a)).collect();
            all.extend(ways.extract_if(.., |(_, worth)| *worth >= blow).map(|(way, _)| way));
        }
        if !sheet.has_no_attack() {
            all.push(Box::new(Attack { target: target.who(), weapon: None, manner, by: by() }));
        }
        let is_empty = sheet.by_the_book
            && sheet.weapon_in_hand().is_some_and(|(name, _)| sheet.bar_to_firing(name, 1).is_some());
        if is_empty {
            all.push(Box::new(Reload { weapon: None, by: by() }));
        }
        // A weaker power may reach where the weapon does not.
        if is_on_the_map || is_empty {
            all.extend(ways.into_iter().map(|(way, _)| way));
        }
        all
    }
}

impl Ashfall {
    /// Nothing, if it would hit an ally.
    fn enemies_hit(&self, one: &Person, target: &Person, power: &Power) -> Option<i32> {
        let laid = |extent| self.area(one, extent, &target.who().into(), Position::default()).ok()?.template;
        let Some((map, template)) = self.maps.current().zip(power.area.and_then(laid)) else {
            return Some(1);
        };
        let cells = template.cells(&map.ground, self.metric());
        let inside = map::placed(self)
            .filter(|(other, there)| cells.meets(*there) && other.sheet.status != Status::Dead);
        inside.map(|(other, _)| (self.side(other) != self.side(one)).then_some(1)).sum()
    }
}
