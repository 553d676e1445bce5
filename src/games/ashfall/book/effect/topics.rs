//! What effects are about, as bits. The rules ask a sheet dozens of questions in every command, and
//! these let nearly all of them be answered without reading an effect.

use std::ops::BitOr;

use super::act::MomentKind;
use super::named::StatKind;
use super::{Effect, EffectKind, Knack, Moment, Stat, Whom};
use crate::games::ashfall::attributes::ScopeKind;

/// Two topics may share a bit, so a meeting says only that the effects are worth reading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Topics([u64; 6]);

#[derive(Clone, Copy)]
enum Word {
    Kinds,
    Stats,
    Knacks,
    OwnMoments,
    OthersMoments,
    Figures,
}

/// Where the scopes start among the stats.
const SCOPES: u32 = 48;

impl Topics {
    /// Every feature has this, even one with no effects.
    pub const ANY: Self = Self::bit(Word::Kinds, u64::BITS - 1);

    const fn bits(word: Word, bits: u64) -> Self {
        let mut all = [0; 6];
        all[word as usize] = bits;
        Self(all)
    }

    const fn bit(word: Word, place: u32) -> Self {
        Self::bits(word, 1 << (place % u64::BITS))
    }

    #[inline]
    pub fn kind(kind: EffectKind) -> Self {
        Self::bit(Word::Kinds, kind as u32)
    }

    /// Whatever adds to it, sets it, or leans its roll.
    #[inline]
    pub fn stat(stat: Stat) -> Self {
        match stat {
            Stat::Scope(scope) => Self::bit(Word::Stats, SCOPES + ScopeKind::from(scope) as u32),
            Stat::Chosen => Self::bits(Word::Stats, u64::MAX << SCOPES),
            _ => Self::bit(Word::Stats, StatKind::from(stat) as u32),
        }
    }

    #[inline]
    pub fn stats(stats: &[Stat]) -> Self {
        Self::bits(
            Word::Stats,
            stats.iter().fold(0, |all, stat| all | Self::stat(*stat).0[Word::Stats as usize]),
        )
    }

    #[inline]
    pub fn knack(knack: Knack) -> Self {
        Self::bit(Word::Knacks, knack as u32)
    }

    /// What waits for such a moment of the bearer's own, or else of someone else's.
    #[inline]
    pub fn moment(moment: &Moment, is_own: bool) -> Self {
        let kind = if matches!(moment, Moment::Attacks) { MomentKind::Rolls } else { moment.into() };
        if is_own {
            Self::bit(Word::OwnMoments, kind as u32)
        } else {
            Self::bit(Word::OthersMoments, kind as u32)
        }
    }

    /// A `Set` or an `Add` of a figure of this name, in any case.
    #[inline]
    pub fn figure(name: &str) -> Self {
        let mixed = |sum: u32, byte: u8| sum.wrapping_mul(31).wrapping_add(byte.to_ascii_lowercase().into());
        match name.is_ascii() {
            true => Self::bit(Word::Figures, name.bytes().fold(0, mixed)),
            false => Self::bits(Word::Figures, u64::MAX),
        }
    }

    pub(super) fn of(effects: &[Effect]) -> Self {
        let about = |effect: &Effect| match effect {
            Effect::Bonus(stat, _)
            | Effect::Base(stat, _)
            | Effect::Advantage(stat)
            | Effect::Disadvantage(stat)
            | Effect::Floor(stat, _)
            | Effect::Shows(stat, _) => Self::stat(*stat),
            Effect::Can(knack) => Self::knack(*knack),
            Effect::On(moment, act) if act.whom.is_some_and(|whom| whom != Whom::Me) => {
                Self::moment(moment, true) | Self::moment(moment, false)
            }
            Effect::On(moment, _) | Effect::Remind(moment, _) | Effect::Until(moment) => {
                Self::moment(moment, true)
            }
            Effect::Set(_, figure, _) | Effect::Add(_, figure, _) => Self::figure(figure.as_str()),
            Effect::Aura(_, _, inner) if inner.contains(&Effect::Can(Knack::OnDifficultGround)) => {
                Self::knack(Knack::OnDifficultGround)
            }
            Effect::If(_, inner) => Self::of(inner),
            Effect::Choose(_, options) => {
                options.values().fold(Self::ANY, |all, inner| all | Self::of(inner))
            }
            _ => Self::ANY,
        };
        effects.iter().fold(Self::ANY, |all, effect| all | Self::kind(effect.into()) | about(effect))
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (0..self.0.len()).fold(0, |shared, word| shared | self.0[word] & other.0[word]) != 0
    }
}

impl BitOr for Topics {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}
