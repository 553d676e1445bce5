//! Choosing an enemy on the map and closing in: for Enter, the bots, and a summons left to itself.

use super::Chronicles;
use super::commands::MoveTo;
use super::mapped::length;
use super::movement::{Gait, Metres};
use super::sheet::Adventurer;
use super::spells::{Effect, Spell};
use super::stats::Stat;
use super::tables::TABLES;
use super::teams::Team;
use crate::engine::Character;
use crate::engine::fight::Status;
use crate::engine::map::{self, Mapped};
use crate::geometry::PathStep;

impl Chronicles {
    /// The shortest range among the harmful spells that they could cast here.
    pub(super) fn spell_range(&self, sheet: &Adventurer) -> Option<i32> {
        let is_castable = |spell: &&Spell| {
            matches!(spell.effect, Effect::Harm(_))
                && self.can_power(sheet, spell)
                && spell.level.get() <= sheet.stat(Stat::Spellcasting)
                && spell.ap.get() <= sheet.stat(Stat::MaxAp)
        };
        sheet.spells().values().filter(is_castable).map(|spell| spell.range.get()).min()
    }

    /// The weakest known enemy within so many metres, or else the nearest.
    pub(super) fn prey(&self, one: &Character<Adventurer>, metres: i32) -> Option<&Character<Adventurer>> {
        let known = self
            .enemies(Team::of(one))
            .filter(|it| it.sheet.status() == Status::Up && !self.is_unknown(it.id));
        known.min_by_key(|enemy| {
            let is_far = self.reaches(one.id, enemy.id, metres) == Some(false);
            let places = map::footprint(self, one.id).zip(map::footprint(self, enemy.id)).filter(|_| is_far);
            (places.map(|(here, there)| self.metric().distance(here, there)), enemy.sheet.hp)
        })
    }

    /// The move that the AP in hand allow toward being within so many metres of a target, and its
    /// price. It keeps out of known fires and traps if there is a way round.
    pub(super) fn close_in(
        &self,
        one: &Character<Adventurer>,
        target: &Character<Adventurer>,
        metres: i32,
    ) -> Option<(MoveTo, i32)> {
        let is_far = self.reaches(one.id, target.id, metres) == Some(false);
        let goal = map::footprint(self, target.id).filter(|_| is_far)?;
        let gait = Gait::open_to(one).next()?;
        let budget =
            Some(one.sheet.stride(gait).halves * self.strides_left(one, gait)).filter(|it| *it > 0)?;
        let mut mover = map::mover(self, &one.who()).ok()?;
        let enemies = mover.enemies.clone();
        mover.enemies = enemies.union(&mover.avoided);
        let way = mover.path_within(goal, length(metres)).or_else(|| {
            let is_another_try = std::mem::replace(&mut mover.enemies, enemies) != mover.enemies;
            is_another_try.then(|| mover.path_within(goal, length(metres)))?
        })?;
        // `move to` takes the cheapest path, so a way round is taken only as far as it is that too.
        let plain = map::mover(self, &one.who()).ok()?;
        let is_safe = |step: &&PathStep| {
            plain.avoided.is_empty() || plain.path_to(step.at).is_some_and(|walk| walk.cost() == step.cost)
        };
        let within = way.steps.iter().rev().filter(|step| step.cost.0 <= budget && mover.can_stop(step.at));
        let last = { within }.find(is_safe)?;
        let price = one.sheet.move_price(Metres { halves: last.cost.0 }, gait);
        Some((MoveTo { cell: last.at, gait: Some(gait), by: Some(one.who()) }, price))
    }
}

impl Adventurer {
    /// The reach of their readiest weapon action that has its ammunition.
    pub fn weapon_range(&self) -> i32 {
        let usable = self.weapon_actions().find(|(arm, weapon, _)| weapon.is_some() && arm.has_ammunition);
        usable.map_or(&TABLES.fists, |(.., strike)| strike).reach.get()
    }
}
