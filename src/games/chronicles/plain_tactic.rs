//! The first release's tactic, walk up and hit, which the player is measured against.

use itertools::Itertools;

use super::Chronicles;
use super::commands::{Attack, Cancel, Cast, Continue, Do, Edges, Finish, Release};
use super::conditions::{ENTANGLED, LYING};
use super::generic_actions::GenericAction;
use super::items::Strike;
use super::magic::Effect;
use super::plans::Act;
use super::sheet::Adventurer;
use super::stats::Stat;
use super::teams::Team;
use crate::engine::bots::typical;
use crate::engine::fight::tactics::PlainTactic;
use crate::engine::map;
use crate::engine::{Character, Name, Ordered, Runs, Sought};

type Idea = Box<dyn Runs<Chronicles>>;

/// A way to do harm, with the damage that it promises for each AP.
struct Means {
    worth: f64,
    /// Nothing, while the AP for it are being saved up.
    idea: Option<Idea>,
}

/// Armour that stops a middling blow may still let a good one through.
fn worth(damage: f64, stopped: i32, ap: i32) -> f64 {
    (damage - f64::from(stopped)).max(damage / 100.0) / f64::from(ap.max(1))
}

impl PlainTactic for Chronicles {
    fn ideas(&self, one: &Character<Adventurer>, target: &Character<Adventurer>) -> Vec<Idea> {
        let (turn, by) = (&one.sheet.turn, || Some(one.who()));
        let cancel = || -> Idea { Box::new(Cancel { name: one.who() }) };
        match (&turn.prepared, &turn.task) {
            (Some(_), _) if turn.just_prepared => Vec::new(),
            (Some(plan), _) => {
                let target = if one.sheet.is_hostile(&plan.act) { target } else { one }.who().into();
                vec![Box::new(Release { target, finish: Finish::default(), by: by() }), cancel()]
            }
            _ if turn.ap.get() == 0 => Vec::new(),
            (None, Some(task)) => {
                let pay_on =
                    |target| -> Idea { Box::new(Continue { target, by: by(), ..Continue::default() }) };
                // What was begun keeps its own target, unless it is a blow or that target has gone.
                let same = (!matches!(task.deed.act, Act::Strike { .. })).then(|| pay_on(None));
                same.into_iter().chain([pay_on(Some(target.who().into())), cancel()]).collect()
            }
            (None, None) => {
                let strikes = one.sheet.strikes().into_iter().filter_map(|act| match &act {
                    Act::Strike { weapon, strike } => {
                        self.by_arms(one, weapon.as_ref(), strike, act.name(), target)
                    }
                    Act::Spell(_) | Act::Generic(_) => None,
                });
                let all = self.by_magic(one, target).into_iter().chain(strikes);
                let best = all.ordered_with(|a, b| b.worth.total_cmp(&a.worth)).map_while(|means| means.idea);
                best.chain(self.getting_free(one)).collect()
            }
        }
    }
}

impl Chronicles {
    fn by_arms(
        &self,
        one: &Character<Adventurer>,
        weapon: Option<&Name>,
        strike: &Strike,
        action: String,
        target: &Character<Adventurer>,
    ) -> Option<Means> {
        let sheet = &one.sheet;
        let is_near = self.reaches(one.id, target.id, strike.reach.get()) != Some(false);
        let price = sheet.strike_price(weapon, strike).total();
        if price > sheet.stat(Stat::MaxAp) || !is_near || weapon.is_some_and(|name| !sheet.can_use(name)) {
            return None;
        }
        let empty = weapon.filter(|name| sheet.unloaded.contains(name));
        let by = Some(one.who());
        let (loading, idea): (_, Option<Idea>) = match empty {
            Some(name) => {
                let reload = Do { item: Some(Sought::new(name)), ..Do::of(GenericAction::Reload, by) };
                (sheet.generic_price(GenericAction::Reload, weapon).total(), Some(Box::new(reload)))
            }
            None if price > sheet.turn.ap.get() => (0, None),
            None => {
                let (target, action, edges) = (target.who(), Some(Sought::new(action)), Edges::default());
                (
                    0,
                    Some(Box::new(Attack {
                        target,
                        action,
                        edges,
                        distance: None,
                        intercept: None,
                        pay: None,
                        by,
                    })),
                )
            }
        };
        let stopped = match strike.magic {
            true => target.sheet.stat(Stat::MagicReduction),
            false => target.sheet.stops(strike.pierce.get(), self.over_pierce),
        };
        let damage = typical(&strike.dice) + f64::from(sheet.bonus(strike));
        Some(Means { worth: worth(damage, stopped, price + loading), idea })
    }

    /// Each harmful spell that the AP allow, bare and then with each spice. The rules judge the Potential.
    fn by_magic(&self, one: &Character<Adventurer>, target: &Character<Adventurer>) -> Vec<Means> {
        let (sheet, mut all) = (&one.sheet, Vec::new());
        for (name, spell) in sheet.spells.iter().filter(|(_, spell)| spell.ap.get() <= sheet.turn.ap.get()) {
            let Effect::Harm(dice) = &spell.effect else { continue };
            let is_caught = |other: &&Character<Adventurer>| {
                let is_inside = |radius| self.reaches(target.id, other.id, radius) == Some(true);
                other.id != target.id && !other.sheet.dead && spell.radius().is_some_and(is_inside)
            };
            let others = self.fighters().filter(is_caught).map(Team::of).collect_vec();
            if others.contains(&Team::of(one)) {
                continue;
            }
            let each = worth(typical(dice), target.sheet.stat(Stat::MagicReduction), spell.ap.get());
            let worth = others.iter().fold(each, |worth, _| worth + each);
            let cast = |spice| Cast {
                spell: Sought::new(name),
                target: target.who().into(),
                spice,
                also: Vec::new(),
                distance: None,
                cover: None,
                pay: None,
                by: Some(one.who()),
            };
            let spices = sheet.spices(spell.school).into_iter().map(|(spice, ..)| Some(Sought::new(spice)));
            all.extend(
                [None]
                    .into_iter()
                    .chain(spices)
                    .map(|spice| Means { worth, idea: Some(Box::new(cast(spice))) }),
            );
        }
        all
    }

    /// On a map, someone who can do no harm from where they are must be able to move.
    fn getting_free(&self, one: &Character<Adventurer>) -> Option<Idea> {
        map::footprint(self, one.id)?;
        let cures = [(ENTANGLED, GenericAction::CutFree), (LYING, GenericAction::StandUp)];
        let (_, action) = cures.into_iter().find(|(condition, _)| one.has(condition))?;
        Some(Box::new(Do::of(action, Some(one.who()))))
    }
}
