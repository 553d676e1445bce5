//! Bounded accuracy: what a d20 roll adds, and the caps on it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::attributes::Attribute;
use super::sheet::Sheet;
use super::tables::TABLES;
use crate::engine::record::Whole;
use crate::engine::text::capital;
use crate::engine::{Basis, Bounded, Label, Name, NoWords, Sum, SumTerms};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    Attribute(Attribute),
    Proficiency,
    Gear,
    Boon,
    StatBlock,
    Expertise,
    Adept,
    Feature(Name),
    Situation,
    Flanking,
    HighGround,
    Aim,
    Penalty,
    FurtherAttack,
    PowerStrike,
    Condition(Name),
    PartialCover,
    HeavyCover,
    /// A feature of the book or a pack.
    Effect(Name),
    Item(Name),
}

/// In the order that they are added.
#[derive(Clone, Copy, PartialEq)]
enum Category {
    Attribute,
    Proficiency,
    Equipment,
    Boon,
    Other,
    Penalty,
}

impl Source {
    fn category(&self, amount: i32) -> Category {
        match self {
            Self::Attribute(_) => Category::Attribute,
            Self::Proficiency => Category::Proficiency,
            Self::Gear => Category::Equipment,
            Self::Boon => Category::Boon,
            Self::Item(_) if amount > 0 => Category::Equipment,
            _ if amount < 0 => Category::Penalty,
            _ => Category::Other,
        }
    }

    pub fn label(&self) -> Cow<'static, str> {
        match self {
            Self::Attribute(attribute) => capital(attribute).into(),
            Self::Feature(name) | Self::Effect(name) | Self::Item(name) | Self::Condition(name) => {
                name.written()
            }
            _ => self.explained().0.into(),
        }
    }

    /// Its label, unless it holds one, and its rule.
    #[inline]
    fn explained(&self) -> (&'static str, Basis, &'static str) {
        const LAST: &str = "a penalty comes off after the caps";
        match self {
            Self::Attribute(_) => ("", Basis::Book, "(score - 10) / 2, rounded down"),
            Self::Feature(_) => ("", Basis::House, "a feature on the sheet"),
            Self::Effect(_) => ("", Basis::Book, "a feature"),
            Self::Item(_) => ("", Basis::Book, "equipment"),
            Self::Condition(_) => ("", Basis::Book, LAST),
            Self::Proficiency => ("proficiency", Basis::Book, "by level, when trained"),
            Self::Gear => ("gear", Basis::Book, "equipment that helps this roll"),
            Self::Boon => ("Boon", Basis::Ruling, "adds 1 to a category, and to its cap"),
            Self::StatBlock => ("stat block", Basis::Book, "a foe's whole bonus"),
            Self::Expertise => ("expertise", Basis::Ruling, "proficiency again, counted as a feature"),
            Self::Adept => ("Adept", Basis::Book, "the chassis helps spells"),
            Self::Situation => ("bonus", Basis::Book, "a buff or a situation, given at the table"),
            Self::Flanking => ("flanking", Basis::Book, "in melee"),
            Self::HighGround => ("high ground", Basis::Book, "at range"),
            Self::PartialCover => ("partial cover", Basis::Book, "against an area"),
            Self::HeavyCover => ("heavy cover", Basis::Book, "against an area"),
            Self::Aim => ("aim", Basis::Book, "an action spent aiming"),
            Self::Penalty => ("penalty", Basis::Ruling, LAST),
            Self::FurtherAttack => ("further attack", Basis::Book, "-3 for each attack before it this turn"),
            Self::PowerStrike => ("Power Strike", Basis::Book, "accuracy traded for damage"),
        }
    }
}

impl Label for &Source {
    fn written(self) -> Cow<'static, str> {
        self.label()
    }
}

/// The terms of a roll's bonus, before any cap.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    terms: Vec<(Source, Bounded<-9999, 9999>)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    mythic: bool,
}

impl Whole for Bonus {}

/// Most rolls have no more terms than this.
const FEW: usize = 8;

/// A copy is made to be added to, so it has room to spare.
impl Clone for Bonus {
    fn clone(&self) -> Self {
        let mut copy = Self { terms: Vec::with_capacity(FEW), mythic: false };
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        self.terms.clear();
        self.terms.extend_from_slice(&other.terms);
        self.mythic = other.mythic;
    }
}

impl Bonus {
    pub fn of(sheet: &Sheet, source: Source, amount: i32) -> Self {
        let mut terms = Vec::with_capacity(FEW);
        terms.push((source, amount.into()));
        Self { terms, mythic: sheet.is_mythic() }
    }

    #[inline]
    pub fn add(&mut self, source: Source, amount: i32) {
        if amount != 0 {
            self.add_term(source, amount);
        }
    }

    fn add_term(&mut self, source: Source, amount: i32) {
        match self.terms.iter_mut().find(|(held, _)| *held == source) {
            Some((_, held)) => *held += amount,
            None => self.terms.push((source, amount.into())),
        }
    }

    /// With each term, for `why`.
    pub fn sum(&self) -> Sum {
        self.capped()
    }

    pub fn total(&self) -> i32 {
        self.capped::<NoWords>().total()
    }

    /// Each category is capped, then the three together, then the whole. Penalties come last.
    fn capped<T: SumTerms>(&self) -> Sum<T> {
        let (caps, tier, mut is_first) = (&TABLES.caps, usize::from(self.mythic), true);
        let categories = self.terms.iter().map(|(source, amount)| source.category(amount.get()));
        let present = categories.fold(0u8, |all, category| all | 1 << category as u8);
        let mut with = |sum: Sum<T>, category: Category| {
            let terms = if present & 1 << category as u8 == 0 { &[][..] } else { &self.terms };
            let terms = terms.iter().filter(|(source, amount)| source.category(amount.get()) == category);
            terms.fold(sum, |sum, (source, amount)| {
                match (source.explained(), std::mem::take(&mut is_first)) {
                    ((_, basis, rule), true) => Sum::starting(amount.get(), source, basis, rule),
                    ((_, basis, rule), false) => sum.plus(amount.get(), source, basis, rule),
                }
            })
        };
        let ceiling = |sum: Sum<T>, cap: i32, rule| {
            sum.at_most(cap, format_args!("over the +{cap} ceiling"), Basis::Book, rule)
        };

        let mut sum = Sum::<T>::default();
        for (category, cap) in [
            (Category::Attribute, caps.attribute),
            (Category::Proficiency, caps.proficiency[tier]),
            (Category::Equipment, caps.equipment),
        ] {
            let most = sum.total() + cap;
            sum = with(sum, category).at_most(
                most,
                format_args!("over the +{cap} cap"),
                Basis::Book,
                "on that category",
            );
        }
        let core = ceiling(sum, caps.core[tier], "on attribute, proficiency and gear together");
        let blessed = with(core, Category::Boon);
        let all = ceiling(with(blessed, Category::Other), caps.roll[tier], "the excess is lost");
        with(all, Category::Penalty)
    }
}

impl Sheet {
    /// The most that any of their rolls can add.
    pub fn ceiling(&self) -> Sum {
        let [core, mythic] = TABLES.caps.roll;
        let more = if self.is_mythic() { mythic - core } else { 0 };
        Sum::of(core, "core tier", Basis::Book, "levels 1 to 20").plus(
            more,
            "mythic",
            Basis::Ruling,
            "levels 21 to 30",
        )
    }

    pub fn latest_bonus(&self) -> Sum {
        self.latest
            .as_ref()
            .map_or_else(|| Sum::of(0, "so far", Basis::Book, "no d20 rolled yet"), Bonus::sum)
    }
}
