//! Moves and attacks that someone is made to make.

use std::cmp::Reverse;

use itertools::Itertools;

use super::scene::{Hand, Scene};
use super::task::Run;
use crate::engine::fight::{Fighting, Status};
use crate::engine::map::{self, Mapped};
use crate::engine::{Done, Ordered, Play, Who, tell};
use crate::games::ashfall::book::effect::{Duty, Knack, Whom};
use crate::games::ashfall::commands::Manner;
use crate::games::ashfall::conditions::Effect;
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::{Ashfall, measures};
use crate::geometry::HalfCells;

impl Ashfall {
    /// Sorts others by how near they are, on a map and without one.
    pub(super) fn remoteness(&self, one: &Person, other: &Person) -> (bool, Option<HalfCells>) {
        let distance = self.places(one, other).map(|(here, there)| self.metric().distance(here, there));
        (!self.is_within(one, other, 5), distance)
    }

    pub(super) fn compel(&mut self, run: &Run, duty: Duty, who: &Who, play: &mut Play<'_>) -> Done {
        let (one, source) = (self.roster.get(who.id)?, self.giver_for(run)?);
        if play.is_preview() || one.sheet.status != Status::Up || one.cause_of(&Effect::NoActions).is_some() {
            return Ok(());
        }
        tell!(play, who, Result, Warn, "{duty}", duty = duty.in_words());
        let speed = self.speed(one);
        let whom = match duty {
            Duty::Approach | Duty::Flee | Duty::AttackGiver if source == *who => return Ok(()),
            Duty::Approach => return self.close_in(who, &source, speed, play),
            Duty::Flee => return self.flee(who, &source, speed, play),
            Duty::Wander => return self.wander(run, who, speed, play),
            Duty::AttackGiver => return self.attack_unasked(who, &source, play),
            Duty::AttackNearest | Duty::AttackAnyone => Whom::Others,
            Duty::AttackAlly => Whom::Allies,
            Duty::AttackEnemy => Whom::Enemies,
        };
        let is_there = |other: &&Person| {
            whom.admits(one, other)
                && other.sheet.status == Status::Up
                && !other.hidden
                && !other.benched
                && self.is_fighting(other.id) == self.is_fighting(one.id)
        };
        let others =
            self.roster.iter().filter(is_there).ordered_by(|other| self.remoteness(one, other)).collect_vec();
        let index = if duty == Duty::AttackAnyone { self.at_random(run, others.len(), play)? } else { 0 };
        let Some(victim) = others.get(index) else { return Ok(()) };
        let (is_in_reach, victim) = (self.can_strike(one, victim, &one.arms()), victim.who());
        if !is_in_reach {
            self.close_in(who, &victim, speed, play)?;
        }
        self.attack_unasked(who, &victim, play)
    }

    fn attack_unasked(&mut self, who: &Who, victim: &Who, play: &mut Play<'_>) -> Done {
        let (one, other) = (self.roster.get(who.id)?, self.roster.get(victim.id)?);
        let arms = one.arms();
        let is_barred =
            one.can(Knack::NoAttacks, Scene::acting(self, Some(other), &Hand::of_attack(one, &arms)));
        if is_barred
            || one.sheet.status != Status::Up
            || one.sheet.has_no_attack()
            || !self.can_strike(one, other, &arms)
        {
            tell!(play, who, Result, Faint, "cannot attack {victim}", victim);
            return Ok(());
        }
        match self.own_attack(one, None) {
            Some(usable) => self.react_with(who, usable, victim, play),
            None => self.strike(who, victim, &arms, Manner::default(), play).map(drop),
        }
    }

    fn flee(&mut self, who: &Who, source: &Who, feet: i32, play: &mut Play<'_>) -> Done {
        let Some((here, there)) = self.places(self.roster.get(who.id)?, self.roster.get(source.id)?) else {
            return self.move_off(who, feet, play);
        };
        let mover = map::mover(self, who)?;
        let flood = mover.flood(measures::length(feet));
        let farthest = flood
            .iter()
            .max_by_key(|(cell, cost)| (self.metric().distance(here.moved_to(*cell), there), Reverse(*cost)));
        let way = farthest.and_then(|(cell, _)| mover.path_to(cell));
        self.go(who, way, feet, play)
    }

    fn wander(&mut self, run: &Run, who: &Who, feet: i32, play: &mut Play<'_>) -> Done {
        let Some(here) = map::footprint(self, who.id) else { return self.move_off(who, feet, play) };
        let (direction, mover) = (self.random_direction(run, play)?, map::mover(self, who)?);
        let line = std::iter::successors(here.at.step(direction), |cell| cell.step(direction))
            .take(feet as usize / 5)
            .collect_vec();
        let way = (1..=line.len()).rev().find_map(|length| mover.follow(line[..length].iter().copied()));
        self.go(who, way, feet, play)
    }

    fn move_off(&mut self, who: &Who, feet: i32, play: &mut Play<'_>) -> Done {
        tell!(play, who, Result, Plain, "moves {feet} ft", feet);
        self.roster.sheet_mut(who.id).map(|sheet| sheet.live.engaged = None)
    }
}
