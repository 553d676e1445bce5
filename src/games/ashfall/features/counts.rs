//! Uses and pools, and what brings them back.

use itertools::Itertools;

use super::scene::{Hand, Scene};
use super::state::{Count, Live};
use crate::dice::Dice;
use crate::engine::{Done, Id, Name, Play, Who, figures, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Effect, EffectKind, Moment, Per, Stat};
use crate::games::ashfall::derived::note_fleeting;
use crate::games::ashfall::harm::DamageType;
use crate::games::ashfall::sheet::Person;
use crate::geometry::Cell;

const MOVED: &str = "feet moved";
const TAKEN: &str = "damage taken";
const FREE_FEET: &str = "free feet";
const REACTIONS: &str = "more reactions";

/// What the names of its counts begin with.
fn period(per: Per) -> &'static str {
    match per {
        Per::Turn => "turn ",
        Per::Round => "round ",
        Per::Recharge(_) => "recharge-",
        Per::Fight => "fight ",
        Per::Short => "short ",
        Per::Day => "day ",
        Per::Long => "long ",
        Per::Never => "never ",
    }
}

fn counter(per: Per, name: &str) -> Name {
    let least = if let Per::Recharge(least) = per { format!("{least} ") } else { String::new() };
    Name::ours([period(per), &least, name].concat())
}

/// The counter's name is written out only where it holds a number, or may have been cut short.
fn is_the_counter(key: &Name, per: Per, name: &str) -> bool {
    key.as_str().strip_prefix(period(per)).is_some_and(|rest| {
        match matches!(per, Per::Recharge(_)) || key.as_str().len() >= Name::LONGEST {
            true => *key == counter(per, name),
            false => rest == name,
        }
    })
}

fn is_of(key: &Name, periods: &[Per]) -> bool {
    periods.iter().any(|per| key.as_str().starts_with(period(*per)))
}

impl Live {
    pub(super) fn count(&self, per: Per, name: &str) -> i32 {
        note_fleeting();
        self.counts.iter().find(|(key, _)| is_the_counter(key, per, name)).map_or(0, |(_, count)| count.get())
    }

    pub(super) fn add(&mut self, per: Per, name: &str, amount: i32) {
        if amount == 0 {
            return;
        }
        let count = Count::new(self.count(per, name).saturating_add(amount));
        match count {
            Count::MIN => self.counts.retain(|key, _| !is_the_counter(key, per, name)),
            _ => self.counts.insert(counter(per, name), count),
        }
    }

    pub(super) fn regain(&mut self, periods: &[Per]) {
        self.counts.retain(|key, _| !is_of(key, periods));
    }

    pub(super) fn moved(&self) -> i32 {
        self.count(Per::Round, MOVED)
    }

    pub(super) fn taken(&self) -> i32 {
        self.count(Per::Turn, TAKEN)
    }

    pub(super) fn take(&mut self, damage: i32) {
        self.add(Per::Turn, TAKEN, damage);
    }

    pub(super) fn inured(&self, kind: DamageType) -> i32 {
        self.count(Per::Fight, &format!("inured to {kind}"))
    }

    pub(super) fn inure(&mut self, kind: DamageType) {
        self.add(Per::Fight, &format!("inured to {kind}"), 1);
    }

    /// Movement that costs no action, until the turn passes.
    pub fn free_feet(&self) -> i32 {
        self.count(Per::Turn, FREE_FEET)
    }

    pub(super) fn give_feet(&mut self, feet: i32) {
        self.add(Per::Turn, FREE_FEET, feet);
    }
}

/// A pool, or a feature's uses.
pub struct Reserve {
    pub name: Name,
    pub per: Per,
    pub size: i32,
    pub left: i32,
    pub die: i32,
    /// Its count is of what is held, and not of what is spent.
    pub empty: bool,
}

impl Reserve {
    pub(super) fn of(one: &Person, name: &Name, per: Per, size: i32, empty: bool) -> Self {
        let count = one.sheet.live.count(per, name.as_str()).min(size);
        Self { name: name.clone(), per, size, left: if empty { count } else { size - count }, die: 0, empty }
    }

    /// Gives the change that there was room for.
    pub(super) fn change(&self, live: &mut Live, by: i32) -> i32 {
        let left = self.left.saturating_add(by).clamp(0, self.size);
        let count = if self.empty { left } else { self.size - left };
        live.add(self.per, self.name.as_str(), count - live.count(self.per, self.name.as_str()));
        left - self.left
    }
}

impl Person {
    pub fn pools(&self) -> Vec<Reserve> {
        self.pools_where(&|_| true).unique_by(|pool| pool.name.clone()).collect()
    }

    fn pools_where(&self, is_wanted: &dyn Fn(&Name) -> bool) -> impl Iterator<Item = Reserve> {
        let scene = Scene::default();
        self.held_of(EffectKind::Pool, scene).into_iter().filter_map(move |held| match held.effect {
            Effect::Pool(pool) if is_wanted(&pool.name) => {
                let size = self.figure(&pool.name, "size", held.amount(&pool.size), scene).flat.clamp(0, 999);
                let die = self.figure(&pool.name, "die", i32::from(pool.die).into(), scene).flat;
                Some(Reserve { die, ..Reserve::of(self, &pool.name, pool.per, size, pool.empty) })
            }
            _ => None,
        })
    }

    pub(super) fn reserve(&self, name: &str) -> Option<Reserve> {
        self.pools_where(&|pool| pool.is(name)).next().or_else(|| {
            let acts = self.acts(Scene::default()).into_iter().filter(|it| it.origin.name.is(name));
            acts.filter_map(|it| self.uses_of(&it, Scene::default())).max_by_key(|uses| uses.per)
        })
    }
}

impl Ashfall {
    pub(super) fn regain(&mut self, id: Id, periods: &[Per]) -> Done {
        if self.roster.sheet(id)?.live.counts.keys().any(|key| is_of(key, periods)) {
            self.counters(id)?.regain(periods);
        }
        Ok(())
    }

    pub(super) fn recharge(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let (keys, start) = (self.roster.sheet(who.id)?.live.counts.keys(), period(Per::Recharge(0)));
        for key in keys.filter(|key| key.as_str().starts_with(start)).cloned().collect_vec() {
            let parts = key.as_str().strip_prefix(start).and_then(|rest| rest.split_once(' '));
            let Some((Ok(least), name)) = parts.map(|(least, name)| (least.parse::<i32>(), name)) else {
                continue;
            };
            let face =
                play.secretly_if(who.hidden, |play| play.roll(who, "recharge", &Dice::of(1, 6)))?.total();
            let result = if face >= least { "ready" } else { "not yet" };
            play.secretly_if(who.npc, |play| {
                tell!(play, who, Bookkeeping, Faint, "{name} recharge {face}: {result}", name, face, result);
            });
            if face >= least {
                self.roster.sheet_mut(who.id)?.live.counts.remove(&key);
            }
        }
        Ok(())
    }

    pub(super) fn gain(&mut self, who: &Who, name: &Name, amount: i32, play: &mut Play<'_>) -> Done {
        if name.is("slots") {
            return self.regain_slots(who, amount, play);
        } else if name.is("slot") {
            return self.regain_one_slot(who, amount, play);
        } else if name.is("burnout") {
            return self.burn_out(who, amount, play);
        } else if name.is("humanity") {
            tell!(play, who, Result, Warn, "Humanity {amount:+}", amount);
            return self.roster.sheet_mut(who.id).map(|sheet| sheet.humanity += amount);
        }
        let Some(reserve) = self.roster.get(who.id)?.reserve(name.as_str()) else {
            return self.gain_supplies(who, name, amount, play);
        };
        let change = reserve.change(&mut self.roster.sheet_mut(who.id)?.live, amount);
        tell!(play, who, Bookkeeping, Plain, "{name} {change:+}", name, change);
        figures!(play, who, "{left} of {size}", left = reserve.left + change, size = reserve.size);
        match change {
            1.. => self.fire(&Moment::Gains(reserve.name), who, None, &mut Hand::of_amount(change), play),
            _ => Ok(()),
        }
    }

    /// Says whether a feature has paid for this reaction.
    pub fn use_another_reaction(&mut self, who: &Who) -> Done<bool> {
        let one = self.roster.get(who.id)?;
        let has_one =
            one.bonus(Stat::Reactions, Scene::of(self)) > one.sheet.live.count(Per::Round, REACTIONS);
        if has_one {
            self.roster.sheet_mut(who.id)?.live.add(Per::Round, REACTIONS, 1);
        }
        Ok(has_one)
    }

    /// For a move that has been paid for, of which so many feet were free. `bound` is its end on the map.
    pub fn has_moved(
        &mut self,
        who: &Who,
        feet: i32,
        free: i32,
        bound: Option<Cell>,
        play: &mut Play<'_>,
    ) -> Done {
        if !self.has_features() {
            return Ok(());
        }
        let mut counters = self.counters(who.id)?;
        counters.add(Per::Round, MOVED, feet);
        counters.add(Per::Turn, FREE_FEET, -free);
        self.fire(&Moment::Moves, who, None, &mut Hand { bound, ..Hand::of_amount(feet) }, play)?;
        self.counters(who.id).map(|mut it| it.engage(None))
    }
}
