//! Arithmetic on two independent distributions.

use itertools::{Itertools, iproduct};

use super::series::{Total, both, merge};
use super::weights::Weights;
use super::{OddsError, Shape};
use crate::dice::distribution::{Beyond, Distribution};
use crate::dice::limits;
use crate::dice::roll::Fault;
use crate::dice::tree::Operator;

/// How the pairs of totals are gathered.
#[derive(Clone, Copy)]
enum Method {
    /// Adding or subtracting: a shifted copy of the right side for each total on the left.
    Shift,
    /// Into a slot for each total in range.
    Scatter,
    /// By sorting, when the totals are few and far apart.
    Sort,
}

/// One operation, with the cheapest method for the size of its operands.
pub struct Operation {
    operator: Operator,
    method: Method,
    pub shape: Shape,
}

impl Operation {
    pub fn new(left: Shape, operator: Operator, right: Shape) -> Result<Self, OddsError> {
        // The extremes lie at the corners, or where a divisor is nearest to zero.
        let rights = [right.low, right.high, -1, 1].into_iter().filter(|&value| {
            (right.low..=right.high).contains(&value) && (value, operator) != (0, Operator::Divide)
        });
        let corners = iproduct!([left.low, left.high], rights).map(|(a, b)| operator.apply(a, b));
        let ends = corners.process_results(|ends| ends.minmax().into_option())?;
        let (low, high) = ends.ok_or(Fault::DivisionByZero)?;

        let (pairs, span) = (left.totals * right.totals, high.abs_diff(low) as f64 + 1.0);
        let mut best = (Method::Sort, pairs * 100.0);
        if span <= limits::ODDS_TOTALS {
            let adds = matches!(operator, Operator::Add | Operator::Subtract);
            let shifts = left.totals * (10.0 + 0.6 * right.high.abs_diff(right.low) as f64);
            let scatter = (Method::Scatter, pairs * 10.0 + span * 20.0);
            let shift = adds.then_some((Method::Shift, shifts + span * 20.0));
            for other in shift.into_iter().chain([scatter]) {
                if other.1 < best.1 {
                    best = other;
                }
            }
        }
        let shape = Shape { low, high, totals: pairs.min(span), work: best.1 };
        Ok(Self { operator, method: best.0, shape })
    }

    pub fn odds(&self, left: &Distribution, right: &Distribution) -> Result<Distribution, Fault> {
        let outcomes = match self.method {
            Method::Shift => self.shift(left, right)?,
            Method::Scatter => self.scatter(left, right)?,
            Method::Sort => self.sort(left, right)?,
        };
        let mut odds = Distribution { outcomes, beyond: Beyond::default() };
        odds.beyond = self.beyond(left, right, &odds);
        Ok(odds)
    }

    fn shift(&self, left: &Distribution, right: &Distribution) -> Result<Vec<(i64, f64)>, Fault> {
        let first = match self.operator {
            Operator::Subtract => right.max(),
            _ => right.min(),
        };
        let mut copy = Weights::empty((0, right.max() - right.min()));
        for (value, chance) in right.outcomes() {
            copy.add((value - first).abs(), chance);
        }
        let mut weights = Weights::empty((self.shape.low, self.shape.high));
        for (value, chance) in left.outcomes() {
            weights.add_scaled(&copy, self.operator.apply(value, first)?, chance);
        }
        Ok(weights.outcomes().collect())
    }

    fn scatter(&self, left: &Distribution, right: &Distribution) -> Result<Vec<(i64, f64)>, Fault> {
        let Shape { low, high, .. } = self.shape;
        let mut slots = vec![Total::default(); high.abs_diff(low) as usize + 1];
        self.each_pair(left, right, |value, chance| {
            slots[value.abs_diff(low) as usize].add(chance);
        })?;
        let outcomes = (low..=high).zip(slots.into_iter().map(Total::value));
        Ok(outcomes.filter(|&(_, chance)| chance > 0.0).collect())
    }

    fn sort(&self, left: &Distribution, right: &Distribution) -> Result<Vec<(i64, f64)>, Fault> {
        let mut pairs = Vec::with_capacity(left.outcomes.len() * right.outcomes.len());
        self.each_pair(left, right, |value, chance| pairs.push((value, chance)))?;
        merge(&mut pairs);
        Ok(pairs)
    }

    fn each_pair(
        &self,
        left: &Distribution,
        right: &Distribution,
        mut visit: impl FnMut(i64, f64),
    ) -> Result<(), Fault> {
        for (a, a_chance) in left.outcomes() {
            for (b, b_chance) in right.outcomes() {
                visit(self.operator.apply(a, b)?, both(a_chance, b_chance));
            }
        }
        Ok(())
    }

    /// Where the totals that were cut from the operands end up.
    fn beyond(&self, left: &Distribution, right: &Distribution, result: &Distribution) -> Beyond {
        let scaled = |open: Beyond, by: &Distribution| {
            let positive = by.max() > 0 || by.beyond.above;
            let negative = by.min() < 0 || by.beyond.below;
            (
                open.below && positive || open.above && negative,
                open.above && positive || open.below && negative,
            )
        };
        let (a, b) = (left.beyond, right.beyond);
        let (from_left, from_right) = match self.operator {
            Operator::Add => ((a.below, a.above), (b.below, b.above)),
            Operator::Subtract => ((a.below, a.above), (b.above, b.below)),
            Operator::Multiply => (scaled(a, right), scaled(b, left)),
            // An ever larger divisor ends at 0, or at -1 when the signs differ.
            Operator::Divide => {
                let (to_minus_one, to_zero) = scaled(b, left);
                let ends = [(to_minus_one, -1), (to_zero, 0)];
                let below = ends.iter().any(|&(reached, end)| reached && end < result.min());
                let above = ends.iter().any(|&(reached, end)| reached && end > result.max());
                (scaled(a, right), (below, above))
            }
        };
        Beyond { cut: a.cut || b.cut, below: from_left.0 || from_right.0, above: from_left.1 || from_right.1 }
    }
}
