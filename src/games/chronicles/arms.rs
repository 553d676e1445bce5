//! The ways that someone has of doing harm, and what the player expects of each.

use super::Chronicles;
use super::conditions::{BURNING, ENTANGLED, LYING};
use super::generic_actions::GenericAction;
use super::items::{Bonus, Kind, Strike};
use super::plans::{Act, Moment, Plan};
use super::sheet::Adventurer;
use super::spells::{Effect, Spell};
use super::stats::Stat;
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::bots::typical;
use crate::engine::fight::tactics::{Angle, Expected};
use crate::engine::{Character, Name};

type One = Character<Adventurer>;

/// What a condition is worth, as a share of one turn of its bearer's.
const HINDRANCES: [(&str, f64); 3] = [(BURNING, 0.6), (LYING, 0.7), (ENTANGLED, 0.5)];

/// One way of doing harm, with its figures for the one who has it.
pub struct Arm {
    /// As it is typed.
    pub name: Name,
    pub with: With,
    pub price: i32,
    /// The AP of the reload that each use calls for.
    pub reload: i32,
    pub roll: Span,
    /// Fists are, for someone with no weapon in hand.
    pub is_in_hand: bool,
    /// Or it needs none.
    pub has_ammunition: bool,
}

pub enum With {
    /// With no weapon, bare hands.
    Weapon(Option<Name>, Strike),
    Missile(Strike),
    Spell(Spell),
}

/// A roll, as an even spread with the same mean and variance.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub mean: f64,
    half: f64,
}

impl Span {
    pub fn of(dice: &Dice, bonus: i32) -> Self {
        let each = dice.first_dice().into_iter().map(|(count, die)| {
            let sides = f64::from(die.faces().end() - die.faces().start() + 1);
            f64::from(count) * (sides * sides - 1.0) / 4.0
        });
        Self { mean: typical(dice) + f64::from(bonus), half: each.sum::<f64>().sqrt() }
    }

    /// What is left once so much has been taken off.
    pub fn less(self, stopped: i32) -> Expected {
        let (least, most) =
            (self.mean - self.half - f64::from(stopped), self.mean + self.half - f64::from(stopped));
        let chance = if least > 0.0 { 1.0 } else { most.max(0.0) / (most - least).max(f64::EPSILON) };
        Expected { chance, least: least.max(0.0), most: most.max(0.0), besides: 0.0 }
    }
}

pub fn mean(expected: Expected) -> f64 {
    expected.chance * (expected.least + expected.most) / 2.0
}

impl Arm {
    fn new(sheet: &Adventurer, name: Name, with: With) -> Self {
        let price = match &with {
            With::Weapon(weapon, strike) => sheet.strike_price(weapon.as_ref(), strike),
            With::Missile(_) => sheet.generic_price(GenericAction::Throw, Some(&name)),
            With::Spell(spell) => spell.ap.get(),
        };
        let roll = match &with {
            With::Weapon(_, strike) | With::Missile(strike) => Span::of(&strike.dice, sheet.bonus(strike)),
            With::Spell(Spell { effect: Effect::Harm(dice), .. }) => Span::of(dice, 0),
            With::Spell(_) => Span::default(),
        };
        let weapon = with.weapon();
        let loads = weapon.and_then(|name| sheet.weapon_called(name)).is_some_and(|it| it.reload.get() > 0);
        Self {
            reload: if loads { sheet.generic_price(GenericAction::Reload, weapon) } else { 0 },
            is_in_hand: matches!(with, With::Weapon(..)) && weapon == sheet.in_hand(),
            has_ammunition: weapon.is_none_or(|name| sheet.can_use(name)),
            name,
            with,
            price,
            roll,
        }
    }

    fn of_a_weapon(sheet: &Adventurer, weapon: Option<&Name>, strike: &Strike) -> Self {
        let name = Name::ours(Act::strike(weapon, strike).name());
        Self::new(sheet, name, With::Weapon(weapon.cloned(), strike.clone()))
    }

    /// Use [`Adventurer::arms`].
    pub fn all_of(sheet: &Adventurer) -> Vec<Self> {
        let mut all = Vec::new();
        for (name, weapon) in sheet.weapons() {
            all.extend(weapon.actions.iter().map(|strike| Self::of_a_weapon(sheet, Some(name), strike)));
        }
        for (name, item, _) in sheet.pack().iter() {
            if let Kind::Missile(strike) = &item.kind {
                all.push(Self::new(sheet, name.clone(), With::Missile(strike.clone())));
            }
        }
        for (name, spell) in sheet.spells_within_skill().filter(|(_, spell)| spell.is_hostile()) {
            all.push(Self::new(sheet, name.clone(), With::Spell(spell.clone())));
        }
        all.push(Self::of_a_weapon(sheet, None, &TABLES.fists));
        all
    }

    /// Nothing, for a plan that harms nobody.
    pub fn of(sheet: &Adventurer, plan: &Plan) -> Option<Self> {
        let (name, with) = match &plan.act {
            Act::Strike { weapon, strike } => return Some(Self::of_a_weapon(sheet, weapon.as_ref(), strike)),
            Act::Spell(name) => {
                (name, With::Spell(sheet.spells().get(name).filter(|it| it.is_hostile())?.clone()))
            }
            Act::Generic(_) => (plan.item.as_ref()?, With::Missile(sheet.strike_in(plan)?.clone())),
        };
        Some(Self::new(sheet, name.clone(), with))
    }

    pub fn is_empty(&self, sheet: &Adventurer) -> bool {
        self.with.weapon().is_some_and(|name| sheet.unloaded.contains(name))
    }

    /// In metres, as is the radius.
    pub fn reach(&self) -> i32 {
        match &self.with {
            With::Weapon(_, strike) | With::Missile(strike) => strike.reach.get(),
            With::Spell(spell) => spell.range.get(),
        }
    }

    pub fn radius(&self) -> Option<i32> {
        match &self.with {
            With::Weapon(_, strike) | With::Missile(strike) => strike.blast.map(|radius| radius.get()),
            With::Spell(spell) => spell.radius(),
        }
    }

    pub fn is_ritual(&self) -> bool {
        matches!(&self.with, With::Spell(spell) if spell.ritual)
    }

    pub fn is_melee(&self) -> bool {
        matches!(&self.with, With::Weapon(_, strike) if strike.bonus == Bonus::Melee)
    }
}

impl With {
    pub fn weapon(&self) -> Option<&Name> {
        match self {
            Self::Weapon(weapon, _) => weapon.as_ref(),
            Self::Missile(_) | Self::Spell(_) => None,
        }
    }
}

impl Adventurer {
    pub fn spells_within_skill(&self) -> impl Iterator<Item = (&Name, &Spell)> {
        self.spells().iter().filter(|(_, spell)| spell.level.get() <= self.stat(spell.art()))
    }
}

impl Chronicles {
    /// All that they have the ammunition or the Potential for, loaded or not.
    pub(super) fn usable_arms<'g>(&'g self, sheet: &'g Adventurer) -> impl Iterator<Item = &'g Arm> {
        sheet.arms().iter().filter(|arm| match &arm.with {
            With::Spell(spell) => self.can_power(sheet, spell),
            With::Weapon(..) | With::Missile(_) => arm.has_ammunition,
        })
    }

    /// What their armour or ward stops of it in the open, with so much added to its piercing.
    pub(super) fn stopped(&self, arm: &Arm, target: &Adventurer, edge: i32) -> i32 {
        match &arm.with {
            With::Weapon(_, strike) | With::Missile(strike) if !strike.magic => {
                target.stops(strike.pierce.get() + edge, self.over_pierce)
            }
            _ => target.stat(Stat::MagicReduction),
        }
    }

    /// The mean damage of such a blow.
    pub(super) fn plainly(&self, arm: &Arm, target: &Adventurer, edge: i32) -> f64 {
        match &arm.with {
            With::Spell(spell) if !matches!(spell.effect, Effect::Harm(_)) => 0.0,
            _ => mean(arm.roll.less(self.stopped(arm, target, edge))),
        }
    }

    pub(super) fn expected(&self, one: &One, arm: &Arm, target: &One, angle: &Angle) -> Expected {
        let (strike, spell) = match &arm.with {
            With::Weapon(_, strike) | With::Missile(strike) => (Some(strike), None),
            With::Spell(spell) => (None, Some(spell)),
        };
        let moment = Moment {
            advantage: angle.bearing.is_none() && angle.is_flanked && arm.is_melee(),
            prepared: one.sheet.turn.prepared.is_some(),
            ..Moment::default()
        };
        let pierce =
            strike.and_then(|it| self.advantage_at(one, it, target, angle.bearing, moment).piercing(it));
        let cover = angle.bearing.map(|bearing| bearing.cover).unwrap_or_default();
        let damage = match spell.map(|spell| &spell.effect) {
            None | Some(Effect::Harm(_)) => {
                arm.roll.less(target.sheet.takes_off(pierce, cover, self.over_pierce))
            }
            Some(_) => Expected::default(),
        };
        let left = spell.and_then(|spell| spell.leaves.as_ref()).filter(|name| !target.has(name.as_str()));
        match HINDRANCES.into_iter().find(|(name, _)| left.is_some_and(|left| left.is(name))) {
            // It does nothing to an archer, or to someone who need not move.
            Some((ENTANGLED, _)) if self.has_a_mark(target) => damage,
            Some((_, besides)) => {
                Expected { chance: 1.0, least: damage.least, most: damage.most * damage.chance, besides }
            }
            None => damage,
        }
    }

    /// Whether an enemy is within reach of their readiest weapon.
    pub(super) fn has_a_mark(&self, one: &One) -> bool {
        let range = self.spell_range(&one.sheet).unwrap_or_else(|| one.sheet.weapon_range());
        self.prey(one, range).is_some_and(|prey| self.reaches(one.id, prey.id, range) != Some(false))
    }
}
