//! How the forecast's bots fight.

use itertools::Itertools;

use super::Ashfall;
use super::commands::{Attack, Cast, Manner, Position, TakeAction};
use super::conditions::PRONE;
use super::powers::{Power, Working};
use super::sheet::Person;
use super::tables::{ActionEffect, TABLES};
use crate::engine::bots::typical;
use crate::engine::fight::{FightTactics, Fighting, Status};
use crate::engine::map::{self, Mapped};
use crate::engine::{Name, Runs, Sought};

impl FightTactics for Ashfall {
    const TURN_SECONDS: u32 = 60;
    const TACTICS: &'static str = "The party attacks the weakest foe, and foes pick at random. Each action \
        goes on a spell that heals a dying ally, or else on the weapon in hand or the power that deals most \
        for its actions. On a map they stand up, close to range, take attacks of opportunity and keep areas \
        off their allies. Nobody seeks cover or a flank, shoves, flees, or uses a stim or a grenade.";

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

        let arms = sheet.arms();
        let blow = typical(&arms.dice) + f64::from(sheet.damage_bonus(&arms).total());
        let worth = |power: &Power| {
            let each = power.dice.as_ref().map_or(0.0, typical) / f64::from(power.actions.get());
            Some(each * f64::from(self.enemies_hit(one, target, power)?))
        };
        let hostile = usable.filter(|(_, power)| power.is_hostile());
        let hostile = hostile.filter_map(|(name, power)| Some((name, worth(power)?)));
        let (stronger, weaker): (Vec<_>, Vec<_>) =
            hostile.sorted_by(|(_, a), (_, b)| b.total_cmp(a)).partition(|(_, worth)| *worth >= blow);
        let casts = |powers: Vec<_>| powers.into_iter().map(|(name, _)| cast(name, target));

        let is_on_the_map = map::footprint(self, one.id).is_some();
        let stand = TABLES.actions.iter().find(|row| row.does == Some(ActionEffect::Ends(Name::ours(PRONE))));
        let stand = stand.filter(|_| is_on_the_map && one.has(PRONE));
        let stand = stand.map(|action| Box::new(TakeAction { action, by: by() }) as _);
        let attack = Box::new(Attack { target: target.who(), weapon: None, manner, by: by() }) as _;
        // A weaker power may reach where the weapon does not.
        let weaker = casts(weaker).filter(|_| is_on_the_map);
        cures.chain(stand).chain(casts(stronger)).chain([attack]).chain(weaker).collect()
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
