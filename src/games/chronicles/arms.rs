//! The ways that someone has of doing harm, and what the player expects of each.

use super::Chronicles;
use super::conditions::{BURNING, ENTANGLED, LYING};
use super::generic_actions::GenericAction;
use super::items::{Bonus, Kind, Strike};
use super::magic::{Effect, Spell};
use super::plans::{Act, Moment, Plan};
use super::sheet::Adventurer;
use super::stats::Stat;
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::bots::typical;
use crate::engine::fight::tactics::{Angle, Expected};
use crate::engine::{Character, Name};

type One = Character<Adventurer>;

/// What a condition is worth, as a share of one turn of its bearer's.
const HINDRANCES: [(&str, f64); 3] = [(BURNING, 0.6), (LYING, 0.7), (ENTANGLED, 0.5)];

#[derive(Clone, Copy)]
pub enum Arm<'g> {
    /// With no weapon, bare hands.
    Strike(Option<&'g Name>, &'g Strike),
    Missile(&'g Name, &'g Strike),
    /// With the spice that it needs here.
    Spell(&'g Name, &'g Spell, Option<&'g Name>),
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

impl<'g> Arm<'g> {
    /// Nothing, for a plan that harms nobody.
    pub fn of(sheet: &'g Adventurer, plan: &'g Plan) -> Option<Self> {
        match &plan.act {
            Act::Strike { weapon, strike } => Some(Self::Strike(weapon.as_ref(), strike)),
            Act::Spell(name) => {
                let spell = sheet.spells.get(name).filter(|spell| spell.is_hostile())?;
                Some(Self::Spell(name, spell, plan.item.as_ref()))
            }
            Act::Generic(_) => Some(Self::Missile(plan.item.as_ref()?, sheet.strike_in(plan)?)),
        }
    }

    pub fn name(self) -> Name {
        match self {
            Self::Strike(weapon, strike) => {
                Name::ours(Act::Strike { weapon: weapon.cloned(), strike: strike.clone() }.name())
            }
            Self::Missile(name, _) | Self::Spell(name, ..) => name.clone(),
        }
    }

    pub fn price(self, sheet: &Adventurer) -> i32 {
        match self {
            Self::Strike(weapon, strike) => sheet.strike_price(weapon, strike).total(),
            Self::Missile(name, _) => sheet.generic_price(GenericAction::Throw, Some(name)).total(),
            Self::Spell(_, spell, _) => spell.price().total(),
        }
    }

    /// The AP of the reload that each use calls for.
    pub fn reload(self, sheet: &Adventurer) -> i32 {
        let Self::Strike(Some(name), _) = self else { return 0 };
        let loads = sheet.weapons().any(|(held, weapon)| held == name && weapon.reload.get() > 0);
        if loads { sheet.generic_price(GenericAction::Reload, Some(name)).total() } else { 0 }
    }

    pub fn is_empty(self, sheet: &Adventurer) -> bool {
        matches!(self, Self::Strike(Some(name), _) if sheet.unloaded.contains(name))
    }

    /// In metres, as is the radius.
    pub fn reach(self) -> i32 {
        match self {
            Self::Strike(_, strike) | Self::Missile(_, strike) => strike.reach.get(),
            Self::Spell(_, spell, _) => spell.range.get(),
        }
    }

    pub fn radius(self) -> Option<i32> {
        match self {
            Self::Strike(_, strike) | Self::Missile(_, strike) => strike.blast.map(|radius| radius.get()),
            Self::Spell(_, spell, _) => spell.radius(),
        }
    }

    pub fn is_melee(self) -> bool {
        matches!(self, Self::Strike(_, strike) if strike.bonus == Bonus::Melee)
    }

    pub fn roll(self, sheet: &Adventurer) -> Span {
        match self {
            Self::Strike(_, strike) | Self::Missile(_, strike) => Span::of(&strike.dice, sheet.bonus(strike)),
            Self::Spell(_, Spell { effect: Effect::Harm(dice), .. }, _) => Span::of(dice, 0),
            Self::Spell(..) => Span::default(),
        }
    }
}

impl Chronicles {
    /// The spells that they could cast now, each with the weakest spice that it needs.
    pub(super) fn castable<'g>(
        &'g self,
        sheet: &'g Adventurer,
    ) -> impl Iterator<Item = (&'g Name, &'g Spell, Option<&'g Name>)> {
        sheet.spells.iter().filter(|(_, spell)| spell.level.get() <= sheet.stat(spell.art())).filter_map(
            |(name, spell)| match self.pool(spell.school).now >= spell.minimum {
                true => Some((name, spell, None)),
                false => Some((name, spell, Some(*self.spices_for(sheet, spell).first()?))),
            },
        )
    }

    /// All that they have the ammunition or the Potential for, loaded or not.
    pub(super) fn arms<'g>(&'g self, sheet: &'g Adventurer) -> impl Iterator<Item = Arm<'g>> {
        let weapons = sheet.weapons().filter(|(name, _)| sheet.can_use(name));
        let strikes =
            weapons.flat_map(|(name, it)| it.actions.iter().map(move |it| Arm::Strike(Some(name), it)));
        let missiles = sheet.pack.iter().filter_map(|(name, item, _)| match &item.kind {
            Kind::Missile(strike) => Some(Arm::Missile(name, strike)),
            _ => None,
        });
        let spells = self.castable(sheet).filter(|(_, spell, _)| spell.is_hostile());
        let spells = spells.map(|(name, spell, spice)| Arm::Spell(name, spell, spice));
        strikes.chain(missiles).chain(spells).chain([Arm::Strike(None, &TABLES.fists)])
    }

    /// The mean damage of a blow in the open, with so much added to its piercing.
    pub(super) fn plainly(&self, sheet: &Adventurer, arm: Arm<'_>, target: &Adventurer, edge: i32) -> f64 {
        let stopped = match arm {
            Arm::Strike(_, strike) | Arm::Missile(_, strike) if !strike.magic => {
                target.stops(strike.pierce.get() + edge, self.over_pierce)
            }
            Arm::Spell(_, spell, _) if !matches!(spell.effect, Effect::Harm(_)) => return 0.0,
            _ => target.stat(Stat::MagicReduction),
        };
        mean(arm.roll(sheet).less(stopped))
    }

    pub(super) fn expected(
        &self,
        one: &One,
        (arm, roll): (Arm<'_>, Span),
        target: &One,
        angle: &Angle,
    ) -> Expected {
        let (strike, spell) = match arm {
            Arm::Strike(_, strike) | Arm::Missile(_, strike) => (Some(strike), None),
            Arm::Spell(_, spell, _) => (None, Some(spell)),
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
                roll.less(target.sheet.takes_off(pierce.map(|sum| sum.total()), cover, self.over_pierce))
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
