//! What the player knows of this game. Every weight here is a house value.

mod arms;
mod care;
mod outlook;
mod powers;

use itertools::chain;

pub use arms::Routine;
pub use outlook::{FURTHER_ATTACK, Outlook, Price, hindrance, remembering};

use super::Ashfall;
use super::arms::Delivery;
use super::attributes::Attribute;
use super::combat::{Actions, Effort};
use super::commands::{Escape, Situation, TakeAction};
use super::conditions::{Effect, PRONE};
use super::measures::Size;
use super::movement::Gait;
use super::sheet::Person;
use super::tables::{ActionEffect, TABLES};
use crate::engine::bots::{Plan, Temperament};
use crate::engine::fight::Status;
use crate::engine::fight::tactics::{Budget, FightTactics, Means, Menace, Stride};
use crate::engine::map::Mapped;
use crate::engine::offers::{Answer, Offer};
use crate::engine::{Done, Name, Play, Who};

/// The most Intellect of a creature that goes by instinct.
const INSTINCT: i32 = 4;
const FLEET: i32 = 40;
const MIGHTY: i32 = 16;
const USUAL_MEANS: usize = 8;

/// The command for one of the actions that anyone has, and its cost.
fn action(one: &Person, does: &ActionEffect) -> Option<(TakeAction, i32)> {
    let action = TABLES.actions.iter().find(|row| row.does.as_ref() == Some(does))?;
    Some((TakeAction { action, by: Some(one.who()) }, action.cost))
}

impl FightTactics for Ashfall {
    const TURN_SECONDS: u32 = 60;
    const TACTICS: &'static str = "All start with the HP, slots and conditions that they have now, which the budget \
        does not count. Each action goes on what should do most: a weapon, a spell, an ability, a grenade, a Trip, \
        Dodge, reloading, a stim or Medicine. They weigh cover, flanks, range and attacks of opportunity, know each \
        other's defences, and take every trigger. The party is sparing with what runs out, until it is outmatched. \
        Foes check morale, and spend legendary actions on their own turn. A use falls on one target, and off a map \
        so does an area. Nobody hides, readies, grapples, teleports, commands a drone or uses a lair.";
    const SPARE_POINT: f64 = 0.45;

    fn budget(&self, one: &Person) -> Budget {
        let is_able = one.cause_of(&Effect::NoActions).is_none();
        Budget { points: if is_able { one.sheet.actions.get() } else { 0 }, ..Budget::default() }
    }

    fn means<'g>(&'g self, one: &'g Person) -> Vec<Means<'g, Self>> {
        let mut all = Vec::with_capacity(USUAL_MEANS);
        self.add_means_of_features(one, &mut all);
        if self.first_bar_to_paying(one, 1, Effort::Acting).is_none() {
            self.add_means_of_arms(one, &mut all);
            self.add_means_of_powers(one, &mut all);
            self.add_means_of_care(one, &mut all);
        }
        all
    }

    fn menace(&self, of: &Person, to: &Person) -> Menace {
        let best = of.best_routine();
        let chance = of.aim().chance_against(to.dv()).value();
        // A caster's weapon says little of their aim.
        let chance = if best.is_a_weapon { chance } else { chance.max(0.55) };
        let is_able = of.sheet.status == Status::Up && of.cause_of(&Effect::NoActions).is_none();
        Menace {
            harm: best.in_a_turn(chance) * if is_able { 1.0 } else { 0.6 },
            blow: best.damage * chance,
            points: Actions::MAX.get(),
            reach: best.reach,
            stride: Self::SCALE.length(if is_able { self.speed(of) } else { 0 }),
        }
    }

    fn strides(&self, one: &Person) -> Vec<Stride> {
        let first = i32::from(one.sheet.live.free_feet() == 0);
        let strides = (first..)
            .zip(self.reaches_of(one, Gait::Stride))
            .map(|(price, (_, up_to))| (Gait::Stride, price, up_to));
        let step = self.reaches_of(one, Gait::Step).into_iter().map(|(_, up_to)| (Gait::Step, 1, up_to));
        let each = strides.chain(step).map(|(gait, price, up_to)| Stride {
            gait: gait.into(),
            price,
            up_to,
            is_safe: gait == Gait::Step,
        });
        each.collect()
    }

    fn duties(&self, one: &Person, _: &[&Person]) -> Vec<Plan<Self>> {
        let points = self.budget(one).points;
        if one.sheet.status != Status::Up || points == 0 {
            return Vec::new();
        }
        let escape = (one.is_held() && points == Actions::MAX.get()).then(|| {
            let escape = Escape { situation: Situation::default(), by: Some(one.who()) };
            Plan::new(one.id, "tries to break free").by(escape)
        });
        let stand = one.has(PRONE).then(|| action(one, &ActionEffect::Ends(Name::ours(PRONE)))).flatten();
        let stand = stand.map(|(it, _)| Plan::new(one.id, "gets up").by(it).because("the Prone fight badly"));
        chain(escape, stand).collect()
    }

    fn usual_temperament(&self, one: &Person) -> Temperament {
        let (sheet, Some(profile)) = (&one.sheet, &one.sheet.profile) else { return Temperament::Steady };
        let [might, agility, intellect] =
            [Attribute::Might, Attribute::Agility, Attribute::Intellect].map(|it| sheet.score(it).get());
        let (speed, is_dim) = (i32::from(profile.speed()), intellect <= INSTINCT);
        let shoots = sheet.natural.as_ref().is_some_and(|block| block.delivery == Delivery::Ranged);
        match speed == 0 || one.fearless_as().is_some() {
            true if is_dim => Temperament::Mindless,
            true => Temperament::Fearless,
            false if shoots => Temperament::Skirmisher,
            false if speed >= FLEET && agility > might => {
                if is_dim {
                    Temperament::Steady
                } else {
                    Temperament::Skirmisher
                }
            }
            false if is_dim || might >= MIGHTY && sheet.size >= Size::Large => Temperament::Brute,
            false if profile.cr.quarters() == 1 => Temperament::Coward,
            false => Temperament::Steady,
        }
    }

    fn keeps_nerve(&mut self, who: &Who, nerve: i32, play: &mut Play<'_>) -> Done<bool> {
        self.holds_by_morale(who, nerve, play)
    }

    fn answer_to(&self, offer: &Offer) -> Answer {
        let one = self.roster.get(offer.who).ok();
        Answer::taking(one.map_or(0, |one| one.strongest_trigger(&offer.options)))
    }
}
