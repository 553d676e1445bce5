//! Exact odds. An expression is first planned and measured, so that one too large is refused
//! before the work starts.

mod among;
mod combine;
mod handful;
mod keep;
mod pool;
mod series;
mod tiers;
mod weights;

use combine::Operation;
use pool::PoolPlan;
pub use series::{TINY, Total, binomial};
use tiers::TieredPlan;

use super::distribution::{Beyond, Distribution};
use super::limits;
use super::pool::{Keep, Pool};
use super::roll::Fault;
use super::tree::{Dice, Node, Operator, Rounding};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OddsError {
    #[error("odds take at most {} dice in one term; use fewer", limits::ODDS_DICE)]
    TooManyDice,
    #[error("odds cover at most {} different totals; use fewer or smaller dice", limits::ODDS_TOTALS)]
    TooManyTotals,
    #[error("these odds would take too long to work out; use fewer or smaller dice")]
    TooMuchWork,
    /// At least one way that the dice can fall has no total.
    #[error("there are no odds, since this can fail: {0}")]
    Fault(#[from] Fault),
}

impl Dice {
    pub fn odds(&self) -> Result<Distribution, OddsError> {
        self.checked_size()?;
        let mut exploding = 0;
        self.0.each_pool(&mut |pool| exploding += u32::from(pool.explode.is_some()));
        let mut planner = Planner { cut_off: limits::CUT_OFF / f64::from(exploding.max(1)), work: 0.0 };
        let (plan, _) = planner.plan(&self.0)?;
        Ok(plan.odds()?)
    }
}

/// Upper bounds on one stage, known before it is worked out.
#[derive(Clone, Copy)]
struct Shape {
    low: i64,
    high: i64,
    totals: f64,
    work: f64,
}

enum Plan {
    Number(i64),
    Pool(PoolPlan),
    Tiered(TieredPlan),
    Among(Vec<Plan>, Keep),
    Binary(Box<Plan>, Operation, Box<Plan>),
}

impl Plan {
    fn odds(&self) -> Result<Distribution, Fault> {
        match self {
            Self::Number(number) => {
                Ok(Distribution { outcomes: vec![(*number, 1.0)], beyond: Beyond::default() })
            }
            Self::Pool(pool) => Ok(pool.odds()),
            Self::Tiered(pool) => Ok(pool.odds()),
            Self::Among(parts, keep) => {
                among::odds(&parts.iter().map(Self::odds).collect::<Result<Vec<_>, _>>()?, *keep)
            }
            Self::Binary(left, step, right) => step.odds(&left.odds()?, &right.odds()?),
        }
    }
}

struct Planner {
    /// Each exploding term's share of what may be left out.
    cut_off: f64,
    work: f64,
}

impl Planner {
    fn plan(&mut self, node: &Node) -> Result<(Plan, Shape), OddsError> {
        let (plan, shape) = match node {
            &Node::Number(number) => {
                let shape = Shape { low: number, high: number, totals: 1.0, work: 0.0 };
                (Plan::Number(number), shape)
            }
            Node::Pool(pool) => self.pool(pool)?,
            Node::Digits(digits) => return self.plan(&digits.as_a_sum()),
            Node::Among(totals, choice) if choice.keep().kept(totals.len()) == totals.len() => {
                let add = |sum: Node, total: &Node| sum.join(Operator::Add, total.clone());
                return self.plan(&totals.iter().fold(Node::Number(0), add));
            }
            Node::Among(totals, choice) => self.among(totals, choice.keep())?,
            Node::Rounded(left, Rounding::Down, right) => self.binary(left, Operator::Divide, right)?,
            Node::Rounded(left, Rounding::Up, right) => {
                let opposite = Node::Negate(left.clone()).join(Operator::Divide, (**right).clone());
                self.binary(&Node::Number(0), Operator::Subtract, &opposite)?
            }
            Node::Negate(inner) => self.binary(&Node::Number(0), Operator::Subtract, inner)?,
            Node::Binary(left, operator, right) => self.binary(left, *operator, right)?,
        };
        if shape.totals > limits::ODDS_TOTALS {
            return Err(OddsError::TooManyTotals);
        }
        self.spend(shape.work)?;
        Ok((plan, shape))
    }

    fn pool(&mut self, pool: &Pool) -> Result<(Plan, Shape), OddsError> {
        // Planning itself looks at every face.
        self.spend(40.0 * f64::from(pool.die.sides()))?;
        if pool.count > limits::ODDS_DICE {
            return Err(OddsError::TooManyDice);
        }
        Ok(if PoolPlan::suits(pool) {
            let plan = PoolPlan::new(pool, self.cut_off);
            let shape = plan.shape();
            (Plan::Pool(plan), shape)
        } else {
            let plan = TieredPlan::new(pool, self.cut_off)?;
            let shape = plan.shape;
            (Plan::Tiered(plan), shape)
        })
    }

    fn among(&mut self, totals: &[Node], keep: Keep) -> Result<(Plan, Shape), OddsError> {
        let parts = totals.iter().map(|total| self.plan(total));
        let (plans, shapes): (Vec<_>, Vec<_>) = parts.collect::<Result<_, _>>()?;
        Ok((Plan::Among(plans, keep), among::shape(&shapes, keep)?))
    }

    fn binary(&mut self, left: &Node, operator: Operator, right: &Node) -> Result<(Plan, Shape), OddsError> {
        let ((left, left_shape), (right, right_shape)) = (self.plan(left)?, self.plan(right)?);
        let step = Operation::new(left_shape, operator, right_shape)?;
        let shape = step.shape;
        Ok((Plan::Binary(Box::new(left), step, Box::new(right)), shape))
    }

    fn spend(&mut self, work: f64) -> Result<(), OddsError> {
        self.work += work;
        if self.work > limits::ODDS_WORK {
            return Err(OddsError::TooMuchWork);
        }
        Ok(())
    }
}
