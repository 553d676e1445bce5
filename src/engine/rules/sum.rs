//! Derived numbers that can explain themselves. Rules compute with a `Sum`, so `why` shows the
//! very arithmetic that was used.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use serde::Deserialize;

use crate::engine::Name;

/// Whose rule something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display)]
pub enum Basis {
    #[strum(to_string = "the book")]
    Book,
    /// Our reading, where the book is unclear.
    #[strum(to_string = "our ruling")]
    Ruling,
    /// Our own value, where the book has none.
    #[strum(to_string = "our house value")]
    House,
}

#[derive(Clone, Debug, Default)]
pub struct Sum<T = Vec<Term>> {
    total: i32,
    terms: T,
}

/// Only the total is kept, for a rule that runs in every turn of a forecast. Such a rule is generic over
/// [`Terms`], and starts with [`Sum::starting`].
#[derive(Default)]
pub struct NoWords;

/// What a sum keeps of its terms.
pub trait Terms: Default {
    fn note(&mut self, term: impl FnOnce() -> Term);
}

impl Terms for Vec<Term> {
    fn note(&mut self, term: impl FnOnce() -> Term) {
        self.push(term());
    }
}

impl Terms for NoWords {
    #[inline]
    fn note(&mut self, _: impl FnOnce() -> Term) {}
}

/// What a term is called. It is written out only if it is kept.
pub trait Label {
    fn written(self) -> Cow<'static, str>;
}

macro_rules! labels {
    ($($kind:ty => $written:expr,)*) => {
        $(impl Label for $kind {
            fn written(self) -> Cow<'static, str> {
                let written: fn(Self) -> _ = $written;
                Cow::from(written(self))
            }
        })*
    };
}

labels! {
    &'static str => |text| text,
    String => |text| text,
    Cow<'static, str> => |text| text,
    &Name => |name| name.to_string(),
    Option<&Name> => |name| name.map(Name::to_string).unwrap_or_default(),
    fmt::Arguments<'_> => |text| text.to_string(),
}

#[derive(Clone, Debug)]
pub struct Term {
    pub amount: i32,
    pub label: Cow<'static, str>,
    pub rule: &'static str,
    pub basis: Basis,
}

impl<T: Terms> Sum<T> {
    /// The first term, which is shown even when it is nothing.
    pub fn starting(amount: i32, label: impl Label, basis: Basis, rule: &'static str) -> Self {
        let mut terms = T::default();
        terms.note(|| Term { amount, label: label.written(), rule, basis });
        Self { total: amount, terms }
    }

    /// A total whose terms nobody will read.
    pub fn unexplained(total: i32) -> Self {
        Self { total, terms: T::default() }
    }

    pub fn plus(mut self, amount: i32, label: impl Label, basis: Basis, rule: &'static str) -> Self {
        if amount != 0 {
            self.total = self.total.saturating_add(amount);
            self.terms.note(|| Term { amount, label: label.written(), rule, basis });
        }
        self
    }

    /// Adds a term for whatever is lost to a cap.
    pub fn at_most(self, cap: i32, label: impl Label, basis: Basis, rule: &'static str) -> Self {
        let lost = cap.saturating_sub(self.total()).min(0);
        self.plus(lost, label, basis, rule)
    }

    /// Adds a term for whatever a floor gives back.
    pub fn at_least(self, floor: i32, label: impl Label, basis: Basis, rule: &'static str) -> Self {
        let given = floor.saturating_sub(self.total()).max(0);
        self.plus(given, label, basis, rule)
    }

    pub fn total(&self) -> i32 {
        self.total
    }
}

impl Sum {
    pub fn of(amount: i32, label: impl Label, basis: Basis, rule: &'static str) -> Self {
        Self::starting(amount, label, basis, rule)
    }

    pub fn terms(&self) -> usize {
        self.terms.len()
    }

    pub fn each(&self) -> &[Term] {
        &self.terms
    }

    /// A line for each term, with its rule and whose rule that is.
    pub fn explained(&self) -> String {
        let line =
            |term: &Term| format!("{:+4}  {}: {} ({})", term.amount, term.label, term.rule, term.basis);
        self.terms.iter().map(line).join("\n")
    }
}

/// `6 base - 2 damage + 1 triumph`
impl fmt::Display for Sum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.terms.iter().enumerate().try_for_each(|(index, Term { amount, label, .. })| match index {
            0 => write!(out, "{amount} {label}"),
            _ => write!(out, " {} {} {label}", if *amount < 0 { '-' } else { '+' }, amount.unsigned_abs()),
        })
    }
}
