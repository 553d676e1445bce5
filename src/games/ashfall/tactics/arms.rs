//! Attacks with a weapon, and the aiming and reloading that go with them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use super::{FURTHER_ATTACK, Outlook, action, remembering};
use crate::engine::bots::typical;
use crate::engine::fight::Fighting;
use crate::engine::fight::tactics::{Angle, Means, Working};
use crate::engine::{Name, Runs, SmallMap, Sought};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::arms::{Aim, Arms, Delivery};
use crate::games::ashfall::bonus::Source;
use crate::games::ashfall::book::effect::{Stat, Topics};
use crate::games::ashfall::chances::Faces;
use crate::games::ashfall::combat::Actions;
use crate::games::ashfall::commands::{Attack, Manner, Reload, UseFeature};
use crate::games::ashfall::d20::{Cause, D20, Edge};
use crate::games::ashfall::features::{Hand, Scene};
use crate::games::ashfall::gear::Item;
use crate::games::ashfall::measures::{self, Range};
use crate::games::ashfall::position::Readied;
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::tables::{ActionEffect, TABLES};
use crate::games::ashfall::weapons::Property;
use crate::geometry::HalfCells;

/// One hit in twenty rolls is doubled.
const CRITICAL: f64 = 0.05;
/// A gun that is ready for next turn, beside a hit with it.
const LOADED: f64 = 0.5;
/// The chance to hit by which ways of attacking are compared, with no target in mind.
const USUAL_CHANCE: f64 = 0.6;

/// Something that they can do all fight long.
#[derive(Clone, Copy, PartialEq)]
pub struct Routine {
    pub damage: f64,
    /// For each use, with any reloading.
    pub actions: i32,
    pub reach: HalfCells,
    pub is_a_weapon: bool,
}

impl Routine {
    pub fn in_a_turn(self, chance: f64) -> f64 {
        let uses = f64::from(Actions::MAX.get()) / f64::from(self.actions.max(1));
        self.damage * uses * (chance - FURTHER_ATTACK * (uses - 1.0) / 2.0).max(CRITICAL)
    }

    pub fn usual_harm(self) -> f64 {
        self.in_a_turn(USUAL_CHANCE)
    }

    pub fn of_an_item(item: &Item) -> Option<Self> {
        let damage = typical(item.dice.as_ref()?) + f64::from(item.bonus.get());
        let actions = 1 + item.loading.map_or(0, |actions| actions.get());
        Some(Self { damage, actions, reach: HalfCells::UNLIMITED, is_a_weapon: true })
    }
}

/// A weapon, with all that is the same for every style and target.
struct Armed {
    arms: Arms,
    /// Before any attempt.
    roll: D20,
    readied: RefCell<Readied>,
    blow: f64,
}

/// What goes before the roll.
#[derive(Clone)]
enum Style {
    Plain,
    Aimed,
    /// By a feature that gives advantage.
    Steadied(Rc<UseFeature>),
    Power,
}

pub(super) fn reach_of(range: Option<Range>) -> HalfCells {
    range.map_or(HalfCells::UNLIMITED, |range| measures::length(range.long.get()))
}

impl Person {
    pub fn typical_blow(&self) -> f64 {
        self.typical_blow_with(&self.kept_arms())
    }

    fn typical_blow_with(&self, arms: &Arms) -> f64 {
        let blow = || typical(&arms.dice) + f64::from(self.usual_damage(arms).twice_the_mean()) / 2.0;
        *self.kept_for(arms, |it| &it.typical_blow, blow)
    }

    fn strikes_with(&self, arms: &Arms) -> f64 {
        let more = self
            .may_have(Topics::stat(Stat::Strikes))
            .then(|| self.bonus(Stat::Strikes, Scene::using(&Hand::of_attack(self, arms))));
        f64::from(1 + more.unwrap_or(0).clamp(0, 9))
    }

    /// Those that an attack can be made with, now or after reloading, and that no feature stands for.
    fn useful_arms(&self) -> Cow<'_, Box<[Arms]>> {
        let sheet = &self.sheet;
        let is_a_feature = |arms: &Arms| match arms.aim {
            Aim::Given(_) => sheet.natural.as_ref().is_some_and(|block| block.feature.is_some()),
            _ => sheet.weapon_of(arms).map_or(sheet.has_no_attack(), |item| item.is(Property::Area)),
        };
        let is_useful = |arms: &Arms| !is_a_feature(arms) && sheet.readiness(&arms.name).is_some();
        self.kept(
            |it| &it.useful_arms,
            || sheet.all_arms().filter(is_useful).map(|arms| self.honed(arms)).collect(),
        )
    }

    /// Of their next attack with the weapon in hand, with no target in mind.
    pub fn aim(&self) -> Faces {
        let made = self.sheet.attacks_that_count().unsigned_abs() as usize;
        *self.kept(
            |it| &it.aim[usize::from(self.sheet.aiming)][made],
            || self.bare_attack_roll(&self.kept_arms()).faces(),
        )
    }

    pub fn best_routine(&self) -> Routine {
        *self.kept(|it| &it.routine, || self.best_routine_anew())
    }

    fn best_routine_anew(&self) -> Routine {
        let useful = self.useful_arms();
        let weapons = useful.iter().map(|arms| {
            let loading =
                self.sheet.weapon_of(arms).and_then(|item| item.loading).filter(|_| self.sheet.by_the_book);
            let (actions, strikes) = loading.map_or((1, self.strikes_with(arms)), |it| (1 + it.get(), 1.0));
            let reach = arms.range.map_or(HalfCells::UNLIMITED, |range| measures::length(range.normal.get()));
            Routine { damage: self.typical_blow_with(arms) * strikes, actions, reach, is_a_weapon: true }
        });
        let all = weapons.chain(self.routines_of_powers()).chain(self.routines_of_features());
        let feeble = Routine { damage: 1.0, actions: 1, reach: HalfCells::cells(1), is_a_weapon: false };
        all.max_by(|a, b| a.usual_harm().total_cmp(&b.usual_harm())).unwrap_or(feeble)
    }
}

impl Ashfall {
    /// What a hit would bring, by the chance of one.
    pub fn if_it_hits(&self, both: [&Person; 2], arms: &Arms, angle: &Angle, hit: Outlook) -> Outlook {
        self.if_it_hits_in(&Style::Plain, both, (arms, &mut Readied::of(both[0], arms)), angle, hit)
    }

    fn if_it_hits_in(
        &self,
        style: &Style,
        [one, target]: [&Person; 2],
        (arms, readied): (&Arms, &mut Readied),
        angle: &Angle,
        hit: Outlook,
    ) -> Outlook {
        if hit.chance == 0.0 || one.bar_to_harming(target).is_some() {
            return Outlook::default();
        }
        let attempt = self.attempt_from(angle, [one, target], arms, readied, matches!(style, Style::Power));
        match style {
            Style::Aimed => readied.roll.bonus.add(Source::Aim, TABLES.combat.aim),
            Style::Steadied(_) => readied.roll.lean(Edge::Advantage, Cause::Plain("")),
            Style::Plain | Style::Power => {}
        }
        let chance = readied.roll.chance_against(attempt.dv).value();
        let doubled = if attempt.helpless { chance } else { CRITICAL.min(chance) };
        hit.if_by(chance).and(Outlook { amount: hit.amount * doubled, ..Outlook::default() })
    }

    /// The damage of a hit that gets through.
    pub fn weapon_hit(&self, [one, target]: [&Person; 2], arms: &Arms) -> Outlook {
        let (dealt, hand) = (one.typical_blow_with(arms), Hand::kept_of_attack(one, arms));
        Outlook::sure(self.gets_through([one, target], dealt, Some(arms.kind), &hand), 0.0)
    }

    pub(super) fn add_means_of_arms<'g>(&'g self, one: &'g Person, all: &mut Vec<Means<'g, Self>>) {
        let is_armoured =
            |it: &Person| it.npc != one.npc && it.sheet.reduction.get() > 0 && self.is_fighting(it.id);
        for arms in one.useful_arms().iter() {
            let Some((reloading, shots)) = one.sheet.readiness(&arms.name) else { continue };
            let other_style = match arms.delivery {
                Delivery::Melee => self.roster.iter().any(is_armoured).then_some(Style::Power),
                Delivery::Ranged if one.sheet.aiming => None,
                Delivery::Ranged => {
                    Some(self.steadying(one).map_or(Style::Aimed, |it| Style::Steadied(it.into())))
                }
            };
            let (readied, blow) = (Readied::of(one, arms), one.typical_blow_with(arms));
            let armed = Rc::new(Armed {
                roll: readied.roll.clone(),
                readied: readied.into(),
                blow,
                arms: arms.clone(),
            });
            for style in [Style::Plain].into_iter().chain(other_style) {
                all.push(self.attacking(one, armed.clone(), style, (reloading, shots)));
            }
            if let Some(price) = reloading {
                let worth = LOADED * armed.blow;
                let (name, guard) = (
                    Name::ours(format!("reload {}", armed.arms.name)),
                    Working::Guard(Box::new(move |_| worth)),
                );
                let commands = Box::new(move |_: &Person| vec![reload(one, &armed.arms)]);
                all.push(Means { price, ..Means::new(name, "reloads", guard, commands) });
            }
        }
    }

    fn attacking<'g>(
        &'g self,
        one: &'g Person,
        armed: Rc<Armed>,
        style: Style,
        (reloading, shots): (Option<i32>, i32),
    ) -> Means<'g, Self> {
        let arms = &armed.arms;
        let (is_shot, is_power) = (arms.delivery == Delivery::Ranged, matches!(style, Style::Power));
        let strikes = if is_power { 1.0 } else { one.strikes_with(arms).min(shots.into()) };
        let (does, actions) = match (&style, reloading) {
            (Style::Power, _) => ("makes a Power Strike at", TABLES.combat.power_actions),
            (Style::Plain, Some(_)) => ("reloads and shoots", 1),
            (Style::Plain, None) => (if is_shot { "shoots" } else { "attacks" }, 1),
            (Style::Aimed | Style::Steadied(_), _) => ("takes aim at", 2),
        };
        let uses = if actions > 1 || reloading.is_some() {
            1
        } else {
            (shots / strikes as i32).min(Actions::MAX.get())
        };
        // A plain stat block's attack is called only "shot" or "strike".
        let name = if matches!(arms.aim, Aim::Given(_)) {
            Name::fixed("its usual attack")
        } else {
            arms.name.clone()
        };
        let (reach, held, way) = (reach_of(arms.range), armed.clone(), style.clone());
        let hits = RefCell::new(SmallMap::default());
        let expect = remembering(
            Some(arms.range),
            Box::new(move |target, angle| {
                let (Armed { arms, roll, readied, blow }, both) = (&*held, [one, target]);
                let (readied, mut hits) = (&mut *readied.borrow_mut(), hits.borrow_mut());
                // It is the same from every cell.
                let hit = *hits.get_or_insert(target.id, || {
                    let dealt = blow + f64::from(i32::from(is_power) * TABLES.combat.power_damage);
                    let hand = Hand::kept_of_attack(one, arms);
                    Outlook::sure(self.gets_through(both, dealt, Some(arms.kind), &hand), 0.0)
                });
                let mut made = |style: &Style| {
                    readied.reset_to(roll);
                    self.if_it_hits_in(style, both, (arms, readied), angle, hit)
                };
                match way {
                    Style::Plain => made(&way).times(strikes),
                    _ if strikes > 1.0 => made(&way).and(made(&Style::Plain).times(strikes - 1.0)),
                    _ => made(&way),
                }
            }),
        );
        let commands = Box::new(move |target: &Person| {
            let mut all = Vec::from_iter(reloading.map(|_| reload(one, &armed.arms)));
            match &style {
                Style::Aimed => all.extend(
                    action(one, &ActionEffect::Aim).map(|(it, _)| Box::new(it) as Box<dyn Runs<Self>>),
                ),
                Style::Steadied(feature) => all.push(Box::new(UseFeature::clone(feature))),
                Style::Plain | Style::Power => {}
            }
            let manner = Manner { power: is_power, ..Manner::default() };
            all.push(Box::new(Attack {
                target: target.who(),
                weapon: named(one, &armed.arms),
                manner,
                by: Some(one.who()),
            }));
            all
        });
        Means {
            price: actions + reloading.unwrap_or(0),
            uses,
            falloff: FURTHER_ATTACK,
            reach,
            provokes: is_shot,
            ..Means::new(name, does, Working::Harm(expect), commands)
        }
    }
}

/// Nothing, for the one in hand.
fn named(one: &Person, arms: &Arms) -> Option<Sought> {
    (one.kept_arms().name != arms.name).then(|| Sought::new(&arms.name))
}

fn reload(one: &Person, arms: &Arms) -> Box<dyn Runs<Ashfall>> {
    Box::new(Reload { weapon: named(one, arms), by: Some(one.who()) })
}
