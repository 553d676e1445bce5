//! Derived numbers that can explain themselves. Rules compute with a `Sum`, so `why` shows the
//! very arithmetic that was used.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use serde::Deserialize;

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
pub struct Sum {
    terms: Vec<Term>,
}

#[derive(Clone, Debug)]
pub struct Term {
    pub amount: i32,
    pub label: Cow<'static, str>,
    pub rule: &'static str,
    pub basis: Basis,
}

impl Sum {
    /// The first term, which is shown even when it is nothing.
    pub fn of(amount: i32, label: impl Into<Cow<'static, str>>, basis: Basis, rule: &'static str) -> Self {
        // Room for most sums at once: the forecast makes millions.
        let mut terms = Vec::with_capacity(4);
        terms.push(Term { amount, label: label.into(), rule, basis });
        Self { terms }
    }

    pub fn plus(
        mut self,
        amount: i32,
        label: impl Into<Cow<'static, str>>,
        basis: Basis,
        rule: &'static str,
    ) -> Self {
        if amount != 0 {
            self.terms.push(Term { amount, label: label.into(), rule, basis });
        }
        self
    }

    /// Adds a term for whatever is lost to a cap.
    pub fn at_most(
        self,
        cap: i32,
        label: impl Into<Cow<'static, str>>,
        basis: Basis,
        rule: &'static str,
    ) -> Self {
        let lost = cap.saturating_sub(self.total()).min(0);
        self.plus(lost, label, basis, rule)
    }

    /// Adds a term for whatever a floor gives back.
    pub fn at_least(
        self,
        floor: i32,
        label: impl Into<Cow<'static, str>>,
        basis: Basis,
        rule: &'static str,
    ) -> Self {
        let given = floor.saturating_sub(self.total()).max(0);
        self.plus(given, label, basis, rule)
    }

    pub fn terms(&self) -> usize {
        self.terms.len()
    }

    pub fn each(&self) -> &[Term] {
        &self.terms
    }

    pub fn total(&self) -> i32 {
        self.terms.iter().fold(0, |total, term| total.saturating_add(term.amount))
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
