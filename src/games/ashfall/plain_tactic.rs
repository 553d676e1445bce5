//! The first release's tactic, walk up and hit, which the player is measured against.

use itertools::chain;

use super::Ashfall;
use super::combat::Actions;
use super::commands::{Attack, Cast, Escape, Manner, Position, Reload, TakeAction};
use super::conditions::PRONE;
use super::powers::{Power, Working};
use super::sheet::Person;
use super::tables::{ActionEffect, TABLES};
use crate::engine::bots::typical;
use crate::engine::fight::tactics::PlainTactic;
use crate::engine::fight::{Fighting, Status};
use crate::engine::map::{self, Mapped};
use crate::engine::{Name, Ordered, Runs, Sought};

impl PlainTactic for Ashfall {
    fn ideas(&self, one: &Person, target: &Person) -> Vec<Box<dyn Runs<Self>>> {
        let sheet = &one.sheet;
        let actions = sheet.actions.get();
        if actions == 0 {
            return Vec::new();
        }
        // A power that costs no action could be used without end.
        let usable = sheet.powers.iter().filter(|(_, power)| {
            (1..=actions).contains(&power.actions.get()) && power.uses_left() != Some(0)
        });
        let (manner, by) = (Manner::default(), || Some(one.who()));
        let cast = |name, at: &Person| {
            let Manner { position, situation, .. } = manner;
            Box::new(Cast {
                spell: Sought::new(name),
                target: at.who().into(),
                extras: Default::default(),
                position,
                situation,
                by: by(),
            }) as _
        };

        let is_dying_ally = |other: &&Person| {
            other.npc == one.npc && other.sheet.status == Status::Dying && self.is_fighting(other.id)
        };
        let patient = self.roster.iter().find(is_dying_ally);
        let cures = usable.clone().filter(|(_, power)| power.working == Some(Working::Heal));
        let cures = cures.filter_map(|(name, _)| Some(cast(name, patient?)));
        let more_cures = patient.into_iter().flat_map(|patient| self.ways_to_heal(one, patient));
        let cures = cures.chain(more_cures.map(|it| Box::new(it) as _));

        let blow = if sheet.has_no_attack() { 0.0 } else { one.typical_blow() };
        let worth = |power: &Power| {
            let each = power.dice.as_ref().map_or(0.0, typical) / f64::from(power.actions.get());
            Some(each * f64::from(self.enemies_hit(one, target, power)?))
        };
        let hostile = usable.filter(|(_, power)| power.is_hostile());
        let hostile = hostile.filter_map(|(name, power)| Some((cast(name, target), worth(power)?)));
        let features =
            self.ways_to_harm(one, target).into_iter().map(|(it, worth)| (Box::new(it) as _, worth));
        let ranked = hostile.chain(features).ordered_with(|(_, a), (_, b)| b.total_cmp(a));
        let (stronger, weaker): (Vec<_>, Vec<_>) = ranked.partition(|(_, worth)| *worth >= blow);
        let casts = |ways: Vec<(Box<dyn Runs<Self>>, f64)>| ways.into_iter().map(|(way, _)| way);

        let is_on_the_map = map::footprint(self, one.id).is_some();
        let stand = TABLES.actions.iter().find(|row| row.does == Some(ActionEffect::Ends(Name::ours(PRONE))));
        let stand = stand.filter(|_| is_on_the_map && one.has(PRONE));
        let stand = stand.map(|action| Box::new(TakeAction { action, by: by() }) as _);
        let attack = Box::new(Attack { target: target.who(), weapon: None, manner, by: by() }) as _;
        let attack = (!sheet.has_no_attack()).then_some(attack);
        let is_empty = sheet.bar_to_firing(&sheet.arms().name, 1).is_some();
        let reload = is_empty.then(|| Box::new(Reload { weapon: None, by: by() }) as _);
        let escape = Escape { situation: manner.situation, by: by() };
        let escape = (one.is_held() && sheet.actions == Actions::MAX).then(|| Box::new(escape) as _);
        // A weaker power may reach where the weapon does not.
        let weaker = casts(weaker).filter(|_| is_on_the_map || is_empty);
        chain!(cures, escape, stand, casts(stronger), attack, reload, weaker).collect()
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
