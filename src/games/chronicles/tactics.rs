//! What the player knows of this game.

use super::Chronicles;
use super::arms::{Arm, With};
use super::commands::{Cancel, Continue, Do, Finish, Release};
use super::conditions::{ENTANGLED, LYING};
use super::generic_actions::GenericAction;
use super::items::Weight;
use super::mapped::length;
use super::movement::Gait;
use super::payment::Task;
use super::plans;
use super::sheet::Adventurer;
use super::stats::Stat;
use super::tables::TABLES;
use super::teams::Team;
use crate::engine::bots::{Plan, Temperament};
use crate::engine::fight::Status;
use crate::engine::fight::tactics::{
    Angle, Budget, FLEEING, FightTactics, Means, Menace, Stride, holds_ground,
};
use crate::engine::{Character, map};
use crate::geometry::HalfCells;

type One = Character<Adventurer>;

/// The cost of an AP, in HP, to someone whom the next refills would leave tired.
const SHORT_OF_BREATH: f64 = 0.4;

impl FightTactics for Chronicles {
    const TURN_SECONDS: u32 = 60;
    const TACTICS: &'static str = "Each weighs harm against risk, by temperament. They take cover, flank and \
        backstab, keep AP for the next turn, prepare weapon actions, brace to block, reload, throw, cast with \
        spices, aim areas to spare their friends and spread out against the enemy's, summon, drink potions and bandage. Those in an ambush do nothing \
        until they know of an enemy, and foes may run. Nobody pushes, dodges, intercepts, lays traps or directs a \
        summons. Off the map, everyone is in reach.";

    fn budget(&self, one: &One) -> Budget {
        let (sheet, rate) = (&one.sheet, one.sheet.next_ap());
        let held_back = if sheet.turn.braced { TABLES.block_ap } else { 0 };
        Budget {
            points: (sheet.turn.ap.get() - held_back).max(0),
            kept: (sheet.stat(Stat::MaxAp) - rate).max(0),
            strain: if (0..2 * rate).contains(&sheet.stamina()) { SHORT_OF_BREATH } else { 0.0 },
        }
    }

    fn means<'g>(&'g self, one: &'g One) -> Vec<Means<'g, Self>> {
        self.all_means(one)
    }

    fn menace(&self, of: &One, to: &One) -> Menace {
        let sheet = &of.sheet;
        let kept = if self.has_the_turn(of.id) { 0 } else { sheet.turn.ap.get() };
        let points = (kept + sheet.next_ap()).min(sheet.stat(Stat::MaxAp));
        let gait = Gait::open_to(of).min().filter(|_| !of.has(ENTANGLED));
        let stride = HalfCells(gait.map_or(0, |gait| sheet.stride(gait).halves));
        Menace { stride, ..self.best_harm(sheet, &to.sheet, points) }
    }

    fn blast(&self, of: &One) -> Option<HalfCells> {
        self.usable_arms(&of.sheet).filter_map(Arm::radius).max().map(length)
    }

    /// Someone unseen sneaks a short way, and runs a longer.
    fn strides(&self, one: &One) -> Vec<Stride> {
        let open = Gait::open_to(one);
        let (Some(usual), Some(fastest), false) = (open.clone().next(), open.min(), one.sheet.is_busy())
        else {
            return Vec::new();
        };
        let by = |gait: Gait, most: u32| {
            let stride = one.sheet.stride(gait).halves;
            (1..=self.strides_left(one, gait).min(most)).map(move |ap| Stride {
                gait: gait.into(),
                price: ap.cast_signed(),
                up_to: HalfCells(stride * ap),
                is_safe: false,
            })
        };
        by(usual, u32::from(usual != fastest))
            .chain(by(fastest, self.budget(one).points.unsigned_abs()))
            .collect()
    }

    fn duties(&self, one: &One, seen: &[&One]) -> Vec<Plan<Self>> {
        let (turn, by) = (&one.sheet.turn, || Some(one.who()));
        if self.is_unaware(one) || self.follows_own_will(one.id) || one.sheet.status() != Status::Up {
            return vec![Plan::new(one.id, "")];
        }
        let give_up = |plan: &plans::Plan, why: &'static str| {
            Plan::new(one.id, format!("gives up the {}", plan.title()))
                .because(why)
                .by(Cancel { name: one.who() })
        };
        match (&turn.prepared, &turn.task) {
            (Some(plan), _) | (_, Some(Task { deed: plan, .. })) if one.has(FLEEING) => {
                vec![give_up(plan, "its nerve has gone")]
            }
            (Some(_), _) if self.has_just_prepared(one) => Vec::new(),
            (Some(plan), _) => match Arm::of(&one.sheet, plan) {
                Some(arm) if self.would_hurt(one, &arm, seen) || holds_ground(self, one) => Vec::new(),
                Some(_) => vec![give_up(plan, "nobody has come")],
                None => {
                    let release = Release { target: one.who().into(), finish: Finish::default(), by: by() };
                    let release = Plan::new(one.id, format!("releases the {}", plan.title())).by(release);
                    vec![release, give_up(plan, "it cannot be done")]
                }
            },
            _ if turn.ap.get() == 0 => Vec::new(),
            (None, Some(task)) => match Arm::of(&one.sheet, &task.deed).filter(|_| !task.prepares) {
                Some(arm) if !self.would_hurt(one, &arm, seen) => {
                    vec![give_up(&task.deed, "it has no clear target")]
                }
                Some(_) if task.owed.get() <= turn.ap.get() => Vec::new(),
                _ => {
                    let pay_on = Continue { by: by(), ..Continue::default() };
                    let pay_on =
                        Plan::new(one.id, format!("goes on with the {}", task.deed.title())).by(pay_on);
                    vec![pay_on, give_up(&task.deed, "it cannot be finished")]
                }
            },
            (None, None) => {
                let cure = |does, action| Plan::new(one.id, does).by(Do::of(action, by()));
                let stand = one.has(LYING).then(|| cure("gets up", GenericAction::StandUp));
                let is_held = one.has(ENTANGLED) && (one.has(FLEEING) || !self.has_a_mark(one));
                stand.into_iter().chain(is_held.then(|| cure("cuts free", GenericAction::CutFree))).collect()
            }
        }
    }

    /// By what they carry, so that the GM's own foes have one too.
    fn usual_temperament(&self, one: &One) -> Temperament {
        let sheet = &one.sheet;
        let is_a_beast = sheet.pack().iter().any(|(_, item, _)| item.is_natural());
        match sheet.weight() {
            _ if sheet.bond.is_some() => Temperament::Mindless,
            _ if is_a_beast && sheet.size.get() > 2 => Temperament::Fearless,
            _ if is_a_beast && sheet.size.get() > 1 => Temperament::Brute,
            None if is_a_beast || sheet.weapon_range() > TABLES.map.throw => Temperament::Skirmisher,
            Some(Weight::Heavy) => Temperament::Fearless,
            _ if sheet.in_hand().is_none() && !sheet.spells().is_empty() => Temperament::Coward,
            _ => Temperament::Steady,
        }
    }

    fn is_aware_of(&self, _: &One, enemy: &One) -> bool {
        !enemy.is_unknown()
    }
}

impl Chronicles {
    /// What so many AP would do from where they stand, with their best weapon or spell.
    pub(super) fn best_harm(&self, sheet: &Adventurer, to: &Adventurer, points: i32) -> Menace {
        let each = self.usable_arms(sheet).filter(|arm| !matches!(arm.with, With::Missile(_))).map(|arm| {
            let (blow, price, reload) = (self.plainly(arm, to, 0), arm.price, arm.reload);
            let loaded = if arm.is_empty(sheet) { 0 } else { reload };
            let harm = blow * f64::from(points + loaded) / f64::from((price + reload).max(1));
            Menace { harm, blow, points, reach: length(arm.reach()), ..Menace::default() }
        });
        each.reduce(|best, next| if next.harm > best.harm { next } else { best }).unwrap_or_default()
    }

    /// Whether what they hold ready could be let fly at someone from where they stand, with nothing else to weigh.
    fn would_hurt(&self, one: &One, arm: &Arm, seen: &[&One]) -> bool {
        let is_open = |enemy: &&One| {
            let angle = Angle { bearing: map::bearing(self, one.id, enemy.id), ..Angle::default() };
            let is_a_friend_caught = |radius| {
                let mut team = self.fighters().filter(|other| Team::of(other) == Team::of(one));
                team.any(|friend| self.reaches(enemy.id, friend.id, radius) == Some(true))
            };
            self.reaches(one.id, enemy.id, arm.reach()) != Some(false)
                && self.expected(one, arm, enemy, &angle).chance > 0.0
                && !arm.radius().is_some_and(is_a_friend_caught)
        };
        seen.iter().any(is_open)
    }
}
