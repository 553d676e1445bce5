//! What an attack may be expected to do, from the sums that the rules use. The exact odds replay a rule for
//! every roll, which is too slow for weighing every target.

use std::sync::LazyLock;

use super::Orcs;
use super::conditions::Barred;
use super::items::Weapon;
use super::orc::{Attribute, Flame, Level, Orc};
use super::tables::TABLES;
use crate::engine::fight::tactics::Expected;
use crate::engine::{Character, Name, NoWords};

/// A miss that wears armour down, beside a hit.
const WEAR: f64 = 0.15;
/// The share of a turn that is lost to smoke.
const BLINDING: f64 = 0.5;

/// The results of one level's dice.
struct Rolls {
    each: Vec<(i32, f64)>,
    /// By a number, the chance of rolling less.
    below: Vec<f64>,
}

static ROLLS: LazyLock<Vec<Rolls>> = LazyLock::new(|| {
    let results = |level| {
        let odds = TABLES.dice(level).odds().ok();
        let outcomes = odds.iter().flat_map(|odds| odds.outcomes());
        let each: Vec<_> = outcomes.map(|(total, chance)| (total as i32, chance)).collect();
        let below = |number| each.iter().filter(|(roll, _)| *roll < number).map(|(_, chance)| chance).sum();
        Rolls { below: (0..=TABLES.sides(level) + 1).map(below).collect(), each }
    };
    Level::RANGE.map(results).collect()
});

fn rolls(level: i32) -> impl Iterator<Item = (i32, f64)> + Clone {
    ROLLS[Level::new(level).count() as usize - 1].each.iter().copied()
}

fn chance_that(level: i32, test: impl Fn(i32) -> bool) -> f64 {
    rolls(level).filter(|(roll, _)| test(*roll)).map(|(_, chance)| chance).sum()
}

fn chance_below(level: i32, number: i32) -> f64 {
    let below = &ROLLS[Level::new(level).count() as usize - 1].below;
    below.get(number.max(0) as usize).or(below.last()).copied().unwrap_or_default()
}

pub fn mean(expected: Expected) -> f64 {
    expected.chance * (expected.least + expected.most) / 2.0
}

impl Orcs {
    pub(super) fn chance_to_beat(&self, level: i32, rating: i32) -> f64 {
        chance_that(level, |roll| self.beats(roll, rating))
    }

    pub(super) fn chance_of(&self, orc: &Orc, attribute: Attribute, rating: i32) -> f64 {
        self.chance_to_beat(orc.level(self, attribute, 0), rating)
    }

    pub(super) fn chance_to_hit(&self, one: &Character<Orc>, target: &Character<Orc>, weapon: Weapon) -> f64 {
        let (orc, armor) = (&one.sheet, target.defence::<NoWords>(target.sheet.flat_armor()).total());
        let agility = target.sheet.level(self, Attribute::Agility, 0);
        let gets_through = |force: i32| chance_below(agility, force - armor);
        match orc.penetration(weapon) {
            Some(penetration) => {
                self.chance_of(orc, Attribute::Senses, target.sheet.aim_rating()) * gets_through(penetration)
            }
            None => {
                let bonus = one.blow::<NoWords>(0, &target.sheet).total();
                let brawn = rolls(orc.level(self, Attribute::Brawn, 0));
                brawn.map(|(roll, chance)| chance * gets_through(roll + bonus)).sum()
            }
        }
    }

    /// Bleeding counts as a point, since it is taken before its victim next acts.
    pub(super) fn blow(&self, one: &Character<Orc>, target: &Character<Orc>, weapon: Weapon) -> Expected {
        let (hits, orc) = (self.chance_to_hit(one, target, weapon), &target.sheet);
        let wears = weapon.wears && orc.flat_armor() > orc.charm(|trinket| trinket.armor.get()).0;
        let damage = weapon.damage.get() + i32::from(one.sheet.draws_blood(weapon) && !orc.bleeding);
        let finishes = damage + target.harm_due() >= orc.hp.get();
        let damage = f64::from(if finishes { damage.max(orc.hp.get()) } else { damage });
        let chance = if wears { hits + (1.0 - hits) * WEAR } else { hits };
        Expected { chance, least: damage, most: damage, ..Expected::default() }
    }

    pub(super) fn fire(&self, one: &Character<Orc>, target: &Character<Orc>) -> Option<Expected> {
        one.sheet.base(Attribute::Arcane)?;
        let (flame, bonus) = (one.sheet.flame, one.attack_roll::<NoWords>(0).total());
        let (ward, lingers) = (target.sheet.ward().0, i32::from(flame == Flame::Cinder));
        let level = one.sheet.level(self, Attribute::Arcane, 0);
        let catches = rolls(level).map(|(roll, chance)| (TABLES.fire_damage(roll + bonus), chance));
        let dealt = catches
            .filter(|(full, _)| *full > 0)
            .map(|(full, chance)| (f64::from((flame.damage(full) - ward).max(0) + lingers), chance));
        let chance: f64 = dealt.clone().map(|(_, chance)| chance).sum();
        let usual = dealt.clone().map(|(damage, chance)| damage * chance).sum::<f64>() / chance.max(1e-9);
        let (least, most) = (dealt.clone().next()?.0, dealt.last()?.0);
        let spread = (most - usual).min(usual - least);
        let besides = match flame {
            Flame::Smoke => BLINDING,
            Flame::Magma => WEAR,
            Flame::Fire | Flame::Cinder => 0.0,
        };
        Some(Expected { chance, least: usual - spread, most: usual + spread, besides })
    }

    /// Whether their conditions and the raid's powder let them attack with it.
    pub(super) fn can_use(&self, one: &Character<Orc>, name: &Name, weapon: Weapon) -> bool {
        let is_barred = weapon.penetration.is_some() && one.is_barred_from(Barred::Shooting)
            || weapon.hands.get() == 2 && one.is_barred_from(Barred::TwoHands);
        !is_barred && self.has_powder_for(one, name)
    }

    /// The share of turns in which a weapon is clear of jams.
    pub(super) fn readiness(&self, orc: &Orc, weapon: Weapon) -> f64 {
        let Some(jam) = weapon.jam else { return 1.0 };
        let clears = self.chance_of(orc, Attribute::Craft, orc.unjam_rating(jam));
        if jam.takes_turn { clears / (1.0 + clears) } else { clears }
    }

    /// The damage of a turn, over several, by the best of what is in hand, fists and fire.
    pub(super) fn damage_rate(&self, one: &Character<Orc>, target: &Character<Orc>) -> f64 {
        let usable = one.sheet.weapons().filter(|(piece, weapon)| self.can_use(one, &piece.name, *weapon));
        let rate = |weapon| mean(self.blow(one, target, weapon)) * self.readiness(&one.sheet, weapon);
        let armed: f64 = usable.map(|(_, weapon)| rate(weapon)).sum();
        armed.max(rate(TABLES.unarmed.1)).max(self.fire(one, target).map_or(0.0, mean))
    }
}
