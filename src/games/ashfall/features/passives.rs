//! What standing effects do to the figures of a sheet.

use std::borrow::Cow;

use super::scene::{Hand, Scene};
use super::standing::{Held, Via};
use crate::engine::{Basis, Name, NoWords, Sum, SumTerms};
use crate::games::ashfall::arms::{Aim, Arms, Delivery};
use crate::games::ashfall::attributes::Scope;
use crate::games::ashfall::book::effect::{Amount, Effect, EffectKind, Harm, Knack, Stat, Topics};
use crate::games::ashfall::conditions::{self, BURNING};
use crate::games::ashfall::gear::Kind;
use crate::games::ashfall::harm::DamageType;
use crate::games::ashfall::measures::{Feet, Range};
use crate::games::ashfall::sheet::{Person, Sheet};

pub const DAMAGE: Stat = Stat::Scope(Scope::Damage);
pub const DV: Stat = Stat::Scope(Scope::Dv);

impl Sheet {
    /// Its DV.
    pub(super) fn shield(&self) -> Option<i32> {
        self.worn().find(|(_, item)| item.kind == Kind::Shield).map(|(_, item)| item.dv.get())
    }
}

impl Held<'_> {
    pub(super) fn bears_on(self, stat: Stat, stats: &[Stat]) -> bool {
        let is_picked = |it: &Stat| self.feature.picks().iter().any(|pick| Stat::named(pick) == Some(*it));
        if stat == Stat::Chosen { stats.iter().any(is_picked) } else { stats.contains(&stat) }
    }
}

impl Person {
    /// Of two spells that add to the same figure, only the greater counts.
    #[inline]
    pub(super) fn bonuses(&self, stats: &[Stat], scene: Scene<'_>) -> Vec<(Held<'_>, Amount)> {
        if self.may_have(Topics::stats(stats)) { self.bonuses_held(stats, scene) } else { Vec::new() }
    }

    fn bonuses_held(&self, stats: &[Stat], scene: Scene<'_>) -> Vec<(Held<'_>, Amount)> {
        let may_bear = |effect: &Effect| matches!(effect, Effect::Bonus(stat, _) if *stat == Stat::Chosen || stats.contains(stat));
        let all = self.held(Topics::stats(stats), scene, &may_bear).into_iter().filter_map(|held| match held
            .effect
        {
            Effect::Bonus(stat, formula) if held.bears_on(*stat, stats) => Some((held, held.amount(formula))),
            _ => None,
        });
        let (spells, mut others): (Vec<_>, Vec<_>) =
            all.partition(|(held, amount)| held.feature.spell().is_some() && amount.twice_the_mean() > 0);
        others.extend(spells.into_iter().max_by_key(|(_, amount)| amount.twice_the_mean()));
        others
    }

    #[inline]
    pub fn bonus(&self, stat: Stat, scene: Scene<'_>) -> i32 {
        self.bonuses(&[stat], scene).iter().map(|(_, amount)| amount.flat).sum()
    }

    pub fn with_bonuses<T: SumTerms>(&self, sum: Sum<T>, stat: Stat, scene: Scene<'_>) -> Sum<T> {
        self.bonuses(&[stat], scene).into_iter().fold(sum, |sum, (held, amount)| {
            let rule = if held.via == Via::Item { "gear" } else { "a feature" };
            sum.plus(amount.flat, held.name, Basis::Book, rule)
        })
    }

    pub(super) fn base(&self, stat: Stat, scene: Scene<'_>) -> Option<(&Name, Amount)> {
        let bases = self.held(
            Topics::stat(stat),
            scene,
            &|effect| matches!(effect, Effect::Base(own, _) if *own == stat),
        );
        let bases = bases.into_iter().filter_map(|held| match held.effect {
            Effect::Base(_, formula) => Some((held.name, held.amount(formula))),
            _ => None,
        });
        bases.max_by_key(|(_, amount)| amount.twice_the_mean())
    }

    /// Raises a figure to its best `Base`, with so much on top, and adds the bonuses.
    fn raised<T: SumTerms>(&self, sum: Sum<T>, stat: Stat, on_top: i32, scene: Scene<'_>) -> Sum<T> {
        let sum = match self.base(stat, scene) {
            Some((name, base)) => sum.at_least(base.flat + on_top, name, Basis::Book, "a better base"),
            None => sum,
        };
        self.with_bonuses(sum, stat, scene)
    }

    pub fn dv_with_features<T: SumTerms>(&self, dv: Sum<T>, scene: Scene<'_>) -> Sum<T> {
        if self.may_have(Topics::stat(DV)) {
            self.raised(dv, DV, self.sheet.shield().unwrap_or(0), scene)
        } else {
            dv
        }
    }

    pub fn dv_with_floor<T: SumTerms>(&self, mut dv: Sum<T>, scene: Scene<'_>) -> Sum<T> {
        for held in self.held(Topics::stat(DV), scene, &|effect| matches!(effect, Effect::Floor(DV, _))) {
            if let Effect::Floor(_, least) = held.effect {
                dv = dv.at_least(i32::from(*least), held.name, Basis::Book, "it goes no lower");
            }
        }
        dv
    }

    /// What their features say of augmentations: `most`, `discount` or `free`.
    pub fn of_augments(&self, figure: &str) -> i32 {
        self.rule_figure("augments", figure, 0)
    }

    pub fn speed_with_features<T: SumTerms>(&self, speed: Sum<T>) -> Sum<T> {
        let speed = self.raised(speed, Stat::Speed, 0, Scene::default());
        if let Some(name) = self.knack(Knack::NoSpeed, Scene::default()) {
            return speed.at_most(0, name, Basis::Book, "no speed");
        }
        let now = speed.total();
        match self.knack(Knack::HalfSpeed, Scene::default()) {
            Some(name) => speed.plus(now / 2 - now, name, Basis::Book, "half speed"),
            None => speed,
        }
    }

    pub fn darkvision(&self) -> Option<Feet> {
        let own = Sum::<NoWords>::unexplained(self.sheet.darkvision.map_or(0, Feet::get));
        let feet = *self
            .kept(|it| &it.darkvision, || self.raised(own, Stat::Darkvision, 0, Scene::default()).total());
        (feet > 0).then(|| feet.into())
    }

    pub fn spell_dc(&self) -> Sum {
        let hand = Hand::of_a_spell(self);
        self.sheet.burnt_out(self.with_bonuses(self.sheet.spell_dc_sum(), Stat::Dc, Scene::using(&hand)))
    }

    /// The weapon in hand, as their features leave it.
    pub fn arms(&self) -> Arms {
        self.kept_arms().into_owned()
    }

    pub fn kept_arms(&self) -> Cow<'_, Arms> {
        self.kept(|it| &it.arms, || self.honed(self.sheet.arms()))
    }

    pub fn honed(&self, mut arms: Arms) -> Arms {
        if !self.may_have(Topics::stats(&[DAMAGE, Stat::Reach, Stat::Range, Stat::RangeFeet])) {
            return arms;
        }
        let hand = Hand::of_attack(self, &arms);
        let scene = Scene::using(&hand);
        let own = || arms.dice.odds().map_or(0.0, |odds| 2.0 * odds.mean());
        let better = self.base(DAMAGE, scene).filter(|(_, base)| f64::from(base.twice_the_mean()) > own());
        if let Some((_, base)) = better.filter(|_| matches!(arms.aim, Aim::Weapon(_))) {
            arms.dice = base.dice();
        }
        let longer = |feet: Feet| match arms.delivery {
            Delivery::Melee => Feet::new(feet.get() + self.bonus(Stat::Reach, scene)),
            Delivery::Ranged => Feet::new(
                feet.get().saturating_mul(100 + self.bonus(Stat::Range, scene)) / 100
                    + self.bonus(Stat::RangeFeet, scene),
            ),
        };
        let range = arms.range.map(|range| Range { normal: longer(range.normal), long: longer(range.long) });
        Arms { range, ..arms }
    }

    /// What a hit adds whatever the target, for the meter.
    pub fn usual_damage(&self, arms: &Arms) -> Amount {
        let own = Amount::from(self.sheet.damage_bonus(arms));
        if !self.may_have(Topics::stat(DAMAGE)) {
            return own;
        }
        let bonuses = self.bonuses(&[DAMAGE], Scene::using(&Hand::of_attack(self, arms)));
        bonuses.iter().fold(own, |sum, (_, amount)| sum.plus(amount))
    }

    /// The feature that keeps a condition off them.
    pub fn immunity_to(&self, condition: &str) -> Option<&Name> {
        let topics = Topics::kind(EffectKind::Never)
            | Topics::kind(EffectKind::Immune)
            | Topics::knack(Knack::NoConditions);
        let bars = |effect: &Effect| match effect {
            Effect::Never(all) => all.iter().any(|it| it.is(condition)),
            Effect::Immune(Harm::Of(DamageType::Fire)) => condition.eq_ignore_ascii_case(BURNING),
            Effect::Can(Knack::NoConditions) => conditions::listed().any(|(name, ..)| name.is(condition)),
            _ => false,
        };
        self.held(topics, Scene::default(), &bars).first().map(|held| held.name)
    }
}
