//! The first release's tactic, walk up and hit, which the player is measured against.

use smallvec::SmallVec;

use super::Chronicles;
use super::arms::{Arm, With};
use super::commands::{Attack, Cancel, Cast, Continue, Do, Finish, Release};
use super::conditions::{ENTANGLED, LYING};
use super::generic_actions::GenericAction;
use super::plans::Act;
use super::sheet::Adventurer;
use super::spells::{Effect, Spell};
use super::stats::Stat;
use super::teams::Team;
use crate::engine::fight::tactics::{Ideas, PlainTactic};
use crate::engine::{Character, Name, Runs, map};

type One = Character<Adventurer>;
type Idea = Box<dyn Runs<Chronicles>>;

#[derive(Clone, Copy)]
enum Step<'g> {
    Attack(&'g Name),
    Reload(&'g Name),
    /// With any spice.
    Cast(&'g Name, Option<&'g Name>),
    /// Nothing worse is done while the AP for it are being saved up.
    SaveUp,
}

/// A way to do harm, after the damage that it promises for each AP.
type Way<'g> = (f64, Step<'g>);

impl PlainTactic for Chronicles {
    fn ideas(&self, one: &One, target: &One) -> Ideas<Self> {
        let (turn, by) = (&one.sheet.turn, || Some(one.who()));
        let cancel = || -> Idea { Box::new(Cancel { name: one.who() }) };
        match (&turn.prepared, &turn.task) {
            (Some(_), _) if turn.just_prepared => Ideas::new(),
            (Some(plan), _) => {
                let target = if one.sheet.is_hostile(&plan.act) { target } else { one }.who().into();
                Ideas::from_iter([
                    Box::new(Release { target, finish: Finish::default(), by: by() }),
                    cancel(),
                ])
            }
            _ if turn.ap.get() == 0 => Ideas::new(),
            (None, Some(task)) => {
                let pay_on =
                    |target| -> Idea { Box::new(Continue { target, by: by(), ..Continue::default() }) };
                // What was begun keeps its own target, unless it is a blow or that target has gone.
                let same = (!matches!(task.deed.act, Act::Strike { .. })).then(|| pay_on(None));
                same.into_iter().chain([pay_on(Some(target.who().into())), cancel()]).collect()
            }
            (None, None) if self.follows_own_will(one.id) => Ideas::new(),
            (None, None) => {
                let mut ways = SmallVec::<[_; 8]>::new();
                let spells = one.sheet.arms().iter().filter_map(|arm| self.by_magic(one, arm, target));
                spells.for_each(|way| ways.push(way));
                let arms = one.sheet.weapon_actions().filter_map(|(arm, ..)| self.by_arms(one, arm, target));
                arms.for_each(|way| ways.push(way));
                ways.sort_by(|a, b| b.0.total_cmp(&a.0));
                let mut ideas = Ideas::<Self>::new();
                for (_, step) in &ways {
                    ideas.push(match *step {
                        Step::Attack(action) => Box::new(Attack::with(action, target.who(), by())),
                        Step::Reload(weapon) => Box::new(Do::reload(weapon, by())),
                        Step::Cast(spell, spice) => Box::new(Cast::of(spell, spice, target.who(), by())),
                        Step::SaveUp => break,
                    });
                }
                ideas.extend(self.getting_free(one));
                ideas
            }
        }
    }
}

impl Chronicles {
    /// Armour that stops a middling blow may still let a good one through.
    fn worth(&self, arm: &Arm, target: &One, ap: i32) -> f64 {
        let (damage, stopped) = (arm.roll.mean, self.stopped(arm, &target.sheet, 0));
        (damage - f64::from(stopped)).max(damage / 100.0) / f64::from(ap.max(1))
    }

    fn by_arms<'g>(&self, one: &One, arm: &'g Arm, target: &One) -> Option<Way<'g>> {
        if arm.price > one.sheet.stat(Stat::MaxAp)
            || !arm.has_ammunition
            || self.is_out_of_reach(one, arm, target)
        {
            return None;
        }
        let (loading, step) = match arm.with.weapon() {
            Some(weapon) if arm.is_empty(&one.sheet) => (arm.reload, Step::Reload(weapon)),
            _ if arm.price > one.sheet.turn.ap.get() => (0, Step::SaveUp),
            _ => (0, Step::Attack(&arm.name)),
        };
        Some((self.worth(arm, target, arm.price + loading), step))
    }

    /// A harmful spell that they can pay for and that catches no friend, with the weakest spice that it needs.
    fn by_magic<'g>(&self, one: &'g One, arm: &'g Arm, target: &One) -> Option<Way<'g>> {
        let With::Spell(spell @ Spell { effect: Effect::Harm(_), .. }) = &arm.with else { return None };
        let is_affordable = arm.price <= one.sheet.turn.ap.get() && self.can_power(&one.sheet, spell);
        if !is_affordable || self.is_out_of_reach(one, arm, target) {
            return None;
        }
        let is_caught = |other: &&One| {
            let is_inside = |radius| self.reaches(target.id, other.id, radius) == Some(true);
            other.id != target.id && !other.sheet.dead && spell.radius().is_some_and(is_inside)
        };
        let each = self.worth(arm, target, arm.price);
        let worth = (self.fighters().filter(is_caught))
            .try_fold(each, |worth, other| (Team::of(other) != Team::of(one)).then_some(worth + each))?;
        Some((worth, Step::Cast(&arm.name, self.spice_needed(&one.sheet, spell))))
    }

    fn is_out_of_reach(&self, one: &One, arm: &Arm, target: &One) -> bool {
        self.reaches(one.id, target.id, arm.reach()) == Some(false)
    }

    /// On a map, someone who can do no harm from where they are must be able to move.
    fn getting_free(&self, one: &One) -> Option<Idea> {
        map::footprint(self, one.id)?;
        let cures = [(ENTANGLED, GenericAction::CutFree), (LYING, GenericAction::StandUp)];
        let (_, action) = cures.into_iter().find(|(condition, _)| one.has(condition))?;
        Some(Box::new(Do::of(action, Some(one.who()))))
    }
}
