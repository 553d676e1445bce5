//! What a formula's names stand for, and the figures that one feature changes in another.

use std::cell::Cell;

use strum::VariantArray;

use super::scene::Scene;
use crate::dice::Dice;
use crate::engine::Name;
use crate::games::ashfall::attributes::Attribute;
use crate::games::ashfall::book::effect::{
    Amount, Effect, Feature, Figures, Formula, Giver, Topics, Variable,
};
use crate::games::ashfall::book::equipment::is_a_grenade;
use crate::games::ashfall::derived::fleeting;
use crate::games::ashfall::sheet::Person;

thread_local!(static DEPTH: Cell<u8> = const { Cell::new(0) });

/// Or within a figure that a formula names.
#[inline]
pub fn is_within_a_test() -> bool {
    DEPTH.get() > 0
}

/// A test or a figure can depend on itself, so the depth is limited.
pub(super) fn shallowly<T: Default>(work: impl FnOnce() -> T) -> T {
    const DEEPEST: u8 = 4;
    let depth = DEPTH.get();
    if depth >= DEEPEST {
        return T::default();
    }
    DEPTH.set(depth + 1);
    let result = work();
    DEPTH.set(depth);
    result
}

/// One feature's formulas, on one sheet.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub one: &'a Person,
    pub name: &'a Name,
    pub feature: &'a Feature,
    pub slot: i32,
    pub amount: i32,
}

impl<'a> Reading<'a> {
    pub fn of(one: &'a Person, name: &'a Name, feature: &'a Feature) -> Self {
        let own_level = feature.spell().map_or(0, i32::from);
        let (slot, amount) = feature.giver().map_or((own_level, 0), |giver| (giver.slot, giver.amount));
        Self { one, name, feature, slot, amount }
    }

    pub fn amount(&self, formula: &Formula) -> Amount {
        formula.amount(self)
    }

    pub fn number(&self, formula: &Formula) -> i32 {
        self.amount(formula).flat
    }

    fn own_figures(&self) -> impl Iterator<Item = (&'a Name, &'a Formula)> + use<'a> {
        self.feature.effects().iter().filter_map(|effect| match effect {
            Effect::Figure(name, formula) => Some((name, formula)),
            _ => None,
        })
    }

    /// These effects for someone else to bear, with the figures as they are now.
    pub fn give(&self, effects: &[Effect], dc: i32) -> Feature {
        let number = |variable| self.value(&variable).flat;
        let fresh = || {
            let figures = self.own_figures().filter_map(|(name, _)| {
                Some((
                    name.clone(),
                    self.value(&Variable::Figure(name.to_string())).to_string().parse().ok()?,
                ))
            });
            Giver {
                modifiers: Attribute::VARIANTS.iter().map(|it| number(Variable::Modifier(*it))).collect(),
                level: number(Variable::Level),
                proficiency: number(Variable::Proficiency),
                casting: number(Variable::Casting),
                invested: number(Variable::Invested),
                shield: number(Variable::Shield),
                figures: figures.collect(),
                dice: self.one.pools().into_iter().map(|pool| (pool.name, pool.die)).collect(),
                ..Giver::default()
            }
        };
        let giver = self.feature.giver().cloned().unwrap_or_else(fresh);
        self.feature.given(effects, Giver { slot: self.slot, amount: self.amount, dc, ..giver })
    }

    pub(super) fn figure(&self, wanted: &str) -> Amount {
        let given = self.feature.giver().into_iter().flat_map(|giver| &giver.figures);
        if let Some((_, formula)) = given.into_iter().find(|(name, _)| name.is(wanted)) {
            return self.amount(formula);
        }
        let own = self.own_figures().find(|(name, _)| name.is(wanted));
        let base = own.map(|(_, formula)| self.amount(formula)).unwrap_or_default();
        self.one.figure(self.name, wanted, base, Scene::default())
    }

    fn as_an_amount(&self, dice: &Dice) -> Amount {
        dice.to_string().parse().map_or_else(|_| Amount::dice_of(dice), |formula| self.amount(&formula))
    }

    fn unarmed(&self) -> Amount {
        let mut bare = self.one.clone();
        let weapons: Vec<_> =
            self.one.sheet.worn().filter(|(_, item)| item.kind.is_weapon()).map(|(name, _)| name).collect();
        bare.sheet.equipped.retain(|name| !weapons.contains(&name));
        let arms = bare.arms();
        self.as_an_amount(&arms.dice).plus(&bare.sheet.damage_bonus(&arms).into())
    }

    fn die(&self, pool: &str) -> Amount {
        let given = self.feature.giver().and_then(|giver| giver.dice.iter().find(|(name, _)| name.is(pool)));
        let sides = given.map(|(_, sides)| *sides).or_else(|| Some(self.one.reserve(pool)?.die));
        let low = self.one.rule_figure(pool, "reroll", 0);
        Amount::of(1, sides.unwrap_or(0)).rerolling(low)
    }
}

impl Figures for Reading<'_> {
    fn value(&self, variable: &Variable) -> Amount {
        let (one, sheet) = (self.one, &self.one.sheet);
        let number = match (variable, self.feature.giver()) {
            (Variable::Modifier(attribute), Some(giver)) => {
                giver.modifiers.get(*attribute as usize).copied().unwrap_or(0)
            }
            (Variable::Modifier(attribute), None) => sheet.modifier(*attribute),
            (Variable::Level, Some(giver)) => giver.level,
            (Variable::Level, None) => sheet.level.get(),
            (Variable::Proficiency, Some(giver)) => giver.proficiency,
            (Variable::Proficiency, None) => sheet.proficiency(),
            (Variable::Casting, Some(giver)) => giver.casting,
            (Variable::Casting, None) => sheet.modifier(sheet.casting_attribute()),
            (Variable::Invested, Some(giver)) => giver.invested,
            (Variable::Invested, None) => self.feature.tree().map_or(0, |tree| sheet.invested(tree)),
            (Variable::Shield, Some(giver)) => giver.shield,
            (Variable::Shield, None) => sheet.shield().unwrap_or(0),
            (Variable::Slot, _) => self.slot,
            (Variable::Upcast, _) => {
                self.slot.saturating_sub(self.feature.spell().map_or(0, i32::from)).max(0)
            }
            (Variable::Amount, _) => self.amount,
            (Variable::Taken, _) => sheet.live.taken(),
            (Variable::Weapon, _) => return shallowly(|| self.as_an_amount(&one.arms().dice)),
            (Variable::Unarmed, _) => return shallowly(|| self.unarmed()),
            (Variable::OwnAgility, _) => sheet.modifier(Attribute::Agility),
            (Variable::Hp, _) => fleeting(sheet.hp.get()),
            (Variable::TempHp, _) => fleeting(sheet.temp_hp.get()),
            (Variable::MaxHp, _) => shallowly(|| one.max_hp()),
            (Variable::Speed, _) => shallowly(|| one.simple_speed()),
            (Variable::Left(pool), _) => shallowly(|| one.reserve(pool).map_or(0, |it| it.left)),
            (Variable::Size(pool), _) => shallowly(|| one.reserve(pool).map_or(0, |it| it.size)),
            (Variable::Credits, _) => sheet.credits.get(),
            (Variable::Die(pool), _) => return shallowly(|| self.die(pool)),
            (Variable::Figure(name), _) => return shallowly(|| self.figure(name)),
        };
        number.into()
    }
}

/// Whether it is one of the spells that a `Set` or an `Add` names together.
fn is_a_spell_among(feature: &Feature, group: &Name) -> bool {
    let Some(level) = feature.spell() else { return false };
    let has_one_target = |effect: &Effect| matches!(effect, Effect::Use(act) if act.range > 0 && act.area.is_none() && act.targets.is_none());
    match group.as_str() {
        "spells" => true,
        "cantrips" => level == 0,
        "spells of one target" => feature.effects().iter().any(has_one_target),
        other => other
            .strip_prefix("spells to level ")
            .and_then(|most| most.parse().ok())
            .is_some_and(|most: u8| level <= most),
    }
}

impl Person {
    /// A number in one of the game's own rules, such as the `times` of `load`, as their features leave it.
    #[inline]
    pub fn rule_figure(&self, rule: &str, figure: &str, usual: i32) -> i32 {
        match self.may_have(Topics::figure(figure)) {
            true => self.figure(&Name::ours(rule), figure, usual.into(), Scene::default()).flat,
            false => usual,
        }
    }

    /// A figure of a feature or a pool, after the best `Set` and every `Add`.
    #[inline]
    pub(super) fn figure(&self, of: &Name, figure: &str, base: Amount, scene: Scene<'_>) -> Amount {
        if self.may_have(Topics::figure(figure)) {
            self.changed_figure(of, figure, base, scene)
        } else {
            base
        }
    }

    fn changed_figure(&self, of: &Name, figure: &str, base: Amount, scene: Scene<'_>) -> Amount {
        let is_among = |group: &Name| {
            self.sheet.features.get(of).is_some_and(|it| is_a_spell_among(it, group))
                || group.is("grenades") && is_a_grenade(of)
        };
        let bears = |effect: &Effect| match effect {
            Effect::Set(feature, name, _) | Effect::Add(feature, name, _) => {
                name.is(figure) && (feature.is(of.as_str()) || feature.is("chosen") || is_among(feature))
            }
            _ => false,
        };
        let (mut set, mut added) = (Vec::new(), Amount::default());
        for held in self.held(Topics::figure(figure), scene, &bears) {
            match held.effect {
                Effect::Set(feature, ..) | Effect::Add(feature, ..)
                    if feature.is("chosen") && !held.feature.picks().contains(of) => {}
                Effect::Set(.., formula) => set.push(held.amount(formula)),
                Effect::Add(.., formula) => added = added.plus(&held.amount(formula)),
                _ => {}
            }
        }
        let sign = if matches!(figure, "actions" | "reaction" | "cost" | "minutes") { -1 } else { 1 };
        set.into_iter().max_by_key(|amount| sign * amount.twice_the_mean()).unwrap_or(base).plus(&added)
    }
}
