//! What defences take off a blow.

use super::scene::{Hand, Scene};
use super::standing::Held;
use crate::engine::{Basis, Done, Label, Name, NoWords, Play, Sum, SumTerms, Who};
use crate::games::ashfall::book::effect::{Effect, EffectKind, Knack, Stat, Topics};
use crate::games::ashfall::harm::{Blow, DamageType};
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::{Ashfall, conditions};

/// A kind of defence, and any feature that gives it.
struct Defence<'a>(&'static str, Option<&'a Name>);

impl Label for Defence<'_> {
    fn written(self) -> std::borrow::Cow<'static, str> {
        self.1.map_or(self.0.into(), |name| format!("{} ({name})", self.0).into())
    }
}

impl Person {
    fn defences_against(&self, kind: DamageType, skips_armor: bool, scene: Scene<'_>) -> Vec<Held<'_>> {
        let kinds = [EffectKind::Reduce, EffectKind::Resist, EffectKind::Immune, EffectKind::Vulnerable];
        let topics = kinds.into_iter().fold(Topics::default(), |all, kind| all | Topics::kind(kind));
        let mut held = self.held(topics, scene, &|effect| kinds.contains(&effect.into()));
        held.retain(|it| match it.effect {
            Effect::Reduce(..)
                if skips_armor && self.sheet.pack.get(it.name).is_some_and(|item| item.kind.is_armor()) =>
            {
                false
            }
            Effect::Reduce(_, harm)
            | Effect::Resist(harm)
            | Effect::Immune(harm)
            | Effect::Vulnerable(harm) => harm.covers(kind, it.feature),
            _ => false,
        });
        held
    }
}

impl Ashfall {
    /// [`Self::after_defences`], with its working if that will be read.
    pub(super) fn taken_of(
        &self,
        who: &Who,
        blows: &[Blow],
        by: Option<&Who>,
        hand: &Hand,
        play: &Play<'_>,
    ) -> Done<(Sum, Vec<Name>)> {
        let (one, by) = (self.roster.get(who.id)?, by.and_then(|by| self.roster.get(by.id).ok()));
        if play.is_logging() {
            return Ok(self.after_defences(one, blows, by, hand));
        }
        let (taken, once) = self.after_defences::<NoWords>(one, blows, by, hand);
        Ok((Sum::unexplained(taken.total()), once))
    }

    /// Reduction first, each source of it once, and then resistance or vulnerability. It also gives
    /// what this uses up.
    pub(super) fn after_defences<T: SumTerms>(
        &self,
        one: &Person,
        blows: &[Blow],
        by: Option<&Person>,
        hand: &Hand,
    ) -> (Sum<T>, Vec<Name>) {
        let dealt = blows.iter().fold(0, |sum: i32, blow| sum.saturating_add(blow.amount));
        let mut sum = Sum::<T>::starting(dealt, "dealt", Basis::Book, "the blow");
        let attacker = Scene::acting(self, Some(one), hand);
        let mut pierce = by.map_or(0, |by| by.bonus(Stat::Pierce, attacker)).max(0);

        let skips_armor = by.is_some_and(|by| by.can(Knack::IgnoreArmor, attacker));
        let (mut own, mut counted, mut once) = (one.sheet.reduction.get(), Vec::new(), Vec::new());
        for blow in blows {
            let Some(kind) = blow.kind else { continue };
            let retyped = (hand.kind != blow.kind).then(|| Hand { kind: blow.kind, ..hand.again() });
            let hand = retyped.as_ref().unwrap_or(hand);
            let held = one.defences_against(kind, skips_armor, Scene::facing(self, by, hand));
            once.extend(held.iter().filter(|it| it.is_once()).map(|it| it.name.clone()));
            let source = |kind| held.iter().find(|it| EffectKind::from(it.effect) == kind).map(|it| it.name);
            let mut left = blow.amount;
            if let name @ Some(_) = source(EffectKind::Immune) {
                sum = sum.plus(-left, Defence("immunity", name), Basis::Book, "none of that type");
                continue;
            }
            let mut reduce = |amount: i32| {
                let pierced = pierce.min(amount);
                let less = (amount - pierced).min(left);
                (pierce, left) = (pierce - pierced, left - less);
                -less
            };
            sum = sum.plus(reduce(std::mem::take(&mut own)), "reduction", Basis::Book, "first");
            for it in &held {
                if let Effect::Reduce(amount, _) = it.effect
                    && !counted.iter().any(|done| std::ptr::eq(*done, it.effect))
                {
                    counted.push(it.effect);
                    sum = sum.plus(
                        reduce(it.amount(amount).flat.max(0)),
                        it.name,
                        Basis::Book,
                        "reduction comes first",
                    );
                }
            }
            for (it, percent) in one.bonuses(&[Stat::DamageTaken], Scene::facing(self, by, hand)) {
                let more = (left.saturating_mul(percent.flat) / 100).max(-left);
                left = left.saturating_add(more);
                sum = sum.plus(more, it.name, Basis::Book, "a share of the damage");
            }
            let (resistance, weakness) = (source(EffectKind::Resist), source(EffectKind::Vulnerable));
            let resists = resistance.is_some()
                || one.sheet.resists.contains(&kind)
                || one.cause_of(&conditions::Effect::ResistsAll).is_some();
            let cuts_through =
                || by.is_some_and(|by| by.can(Knack::IgnoreResistance, Scene::acting(self, Some(one), hand)));
            sum = match (
                resists && !cuts_through(),
                weakness.is_some() || one.sheet.vulnerable.contains(&kind),
            ) {
                (true, false) => sum.plus(
                    left / 2 - left,
                    Defence("resistance", resistance),
                    Basis::Book,
                    "half, rounded down",
                ),
                (false, true) => sum.plus(left, Defence("vulnerability", weakness), Basis::Book, "double"),
                _ => sum,
            };
        }
        (sum, once)
    }
}
