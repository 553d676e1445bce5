//! The syntax tree of one dice sum.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::parse::{self, NotationError};
use super::pool::{Comparison, Die, Keep, Pick, Pool, Tally, Test};
use super::roll::Fault;

/// One dice sum, such as `4d6kh3+2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Dice(pub(super) Node);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Number(i64),
    Pool(Pool),
    Digits(Digits),
    Negate(Box<Node>),
    Binary(Box<Node>, Operator, Box<Node>),
    /// A division that says which way it rounds.
    Rounded(Box<Node>, Rounding, Box<Node>),
    /// Two totals or more, of which some are kept.
    Among(Vec<Node>, Choice),
}

/// Six-sided dice that are read as the digits of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Digits {
    D66,
    D666,
}

impl Digits {
    pub fn pool(self) -> Pool {
        Pool::plain(if self == Self::D66 { 2 } else { 3 }, Die::Sides(6))
    }

    pub fn as_a_sum(self) -> Node {
        let die = || Node::Pool(Pool::plain(1, Die::Sides(6)));
        (1..self.pool().count)
            .fold(die(), |sum, _| sum.join(Operator::Multiply, Node::Number(10)).join(Operator::Add, die()))
    }

    fn as_one_die(self) -> Node {
        Node::Pool(Pool::plain(1, Die::Sides(if self == Self::D66 { 66 } else { 666 })))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum Rounding {
    #[strum(to_string = "floor")]
    Down,
    #[strum(to_string = "ceil")]
    Up,
}

impl Rounding {
    pub fn divide(self, left: i64, right: i64) -> Result<i64, Fault> {
        let opposite = |number| Operator::Subtract.apply(0, number);
        match self {
            Self::Down => Operator::Divide.apply(left, right),
            Self::Up => opposite(Operator::Divide.apply(opposite(left)?, right)?),
        }
    }
}

/// Which of several totals count, as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    Max,
    Min,
    Keep(Keep),
}

impl Choice {
    pub fn keep(self) -> Keep {
        match self {
            Self::Max => Keep(Pick::KeepHighest, 1),
            Self::Min => Keep(Pick::KeepLowest, 1),
            Self::Keep(keep) => keep,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum Operator {
    #[strum(to_string = "+")]
    Add,
    #[strum(to_string = "-")]
    Subtract,
    #[strum(to_string = "*")]
    Multiply,
    #[strum(to_string = "/")]
    Divide,
}

impl Operator {
    pub fn apply(self, left: i64, right: i64) -> Result<i64, Fault> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide if right == 0 => return Err(Fault::DivisionByZero),
            Self::Divide => left
                .checked_div(right)
                .map(|towards_zero| towards_zero - i64::from(left % right != 0 && (left < 0) != (right < 0))),
        }
        .ok_or(Fault::Overflow)
    }

    fn binding(self) -> Binding {
        match self {
            Self::Add | Self::Subtract => Binding::Sum,
            Self::Multiply | Self::Divide => Binding::Product,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Sum,
    Product,
    Term,
}

/// A way of writing a tree out: as notation, in words, or as the dice fell.
pub trait Style {
    const MINUS: &str = "-";
    const COMMA: &str = ", ";

    fn pool(&mut self, pool: &Pool, out: &mut String);

    fn digits(&mut self, digits: Digits, out: &mut String) {
        out.push_str(digits.into());
    }

    fn operator(operator: Operator, out: &mut String);

    /// What stands before, between and after the two sides.
    fn rounded(rounding: Rounding) -> [String; 3] {
        let mut sign = String::new();
        Self::operator(Operator::Divide, &mut sign);
        [format!("{rounding}("), sign, ")".to_owned()]
    }

    /// What stands before and after the totals.
    fn among(choice: Choice) -> (&'static str, String) {
        match choice {
            Choice::Max => ("max(", ")".to_owned()),
            Choice::Min => ("min(", ")".to_owned()),
            Choice::Keep(Keep(pick, number)) => ("{", format!("}}{pick}{number}")),
        }
    }
}

struct Notation;

impl Style for Notation {
    const COMMA: &str = ",";

    fn pool(&mut self, pool: &Pool, out: &mut String) {
        out.push_str(&pool.to_string());
    }

    fn operator(operator: Operator, out: &mut String) {
        out.push_str(&operator.to_string());
    }
}

impl Node {
    pub fn join(self, operator: Operator, right: Self) -> Self {
        Self::Binary(Box::new(self), operator, Box::new(right))
    }

    /// A negative number is a number, so that it has one tree however it was made.
    pub fn negated(self) -> Self {
        match self {
            Self::Number(number) => Self::Number(-number),
            other => Self::Negate(Box::new(other)),
        }
    }

    /// Visits the groups of dice from left to right.
    pub fn each_pool(&self, visit: &mut impl FnMut(&Pool)) {
        match self {
            Self::Number(_) => {}
            Self::Pool(pool) => visit(pool),
            Self::Digits(digits) => visit(&digits.pool()),
            Self::Negate(inner) => inner.each_pool(visit),
            Self::Binary(left, _, right) | Self::Rounded(left, _, right) => {
                left.each_pool(visit);
                right.each_pool(visit);
            }
            Self::Among(totals, _) => totals.iter().for_each(|total| total.each_pool(visit)),
        }
    }

    /// Whether it holds a `/` that is not in a `floor` or `ceil` of its own.
    pub fn divides(&self) -> bool {
        match self {
            Self::Number(_) | Self::Pool(_) | Self::Digits(_) | Self::Rounded(..) => false,
            Self::Negate(inner) => inner.divides(),
            Self::Binary(left, operator, right) => {
                *operator == Operator::Divide || left.divides() || right.divides()
            }
            Self::Among(totals, _) => totals.iter().any(Self::divides),
        }
    }

    /// Writes the tree with only the brackets that it needs.
    pub fn written(&self, style: &mut impl Style) -> String {
        let mut out = String::new();
        self.write(false, style, &mut out);
        out
    }

    fn write<S: Style>(&self, bracketed: bool, style: &mut S, out: &mut String) {
        if bracketed {
            out.push('(');
        }
        match self {
            Self::Number(number) => out.push_str(&number.to_string()),
            Self::Pool(pool) => style.pool(pool, out),
            Self::Digits(digits) => style.digits(*digits, out),
            Self::Rounded(left, rounding, right) => {
                let [before, between, after] = S::rounded(*rounding);
                out.push_str(&before);
                left.write(left.binding() < Binding::Product, style, out);
                out.push_str(&between);
                right.write(right.binding() <= Binding::Product, style, out);
                out.push_str(&after);
            }
            Self::Among(totals, choice) => {
                let (before, after) = S::among(*choice);
                for (place, total) in totals.iter().enumerate() {
                    out.push_str(if place == 0 { before } else { S::COMMA });
                    total.write(false, style, out);
                }
                out.push_str(&after);
            }
            Self::Negate(inner) => {
                out.push_str(S::MINUS);
                inner.write(inner.binding() < Binding::Term, style, out);
            }
            Self::Binary(left, operator, right) => {
                left.write(left.binding() < operator.binding(), style, out);
                S::operator(*operator, out);
                right.write(right.binding() <= operator.binding(), style, out);
            }
        }
        if bracketed {
            out.push(')');
        }
    }

    fn binding(&self) -> Binding {
        match self {
            Self::Binary(_, operator, _) => operator.binding(),
            _ => Binding::Term,
        }
    }

    /// The same arithmetic, with each group of dice changed.
    fn with_dice(&self, change: &dyn Fn(&Self) -> Self) -> Self {
        let changed = |node: &Self| Box::new(node.with_dice(change));
        match self {
            Self::Number(number) => Self::Number(*number),
            Self::Pool(_) | Self::Digits(_) => change(self),
            Self::Negate(inner) => Self::Negate(changed(inner)),
            Self::Binary(left, operator, right) => Self::Binary(changed(left), *operator, changed(right)),
            Self::Rounded(left, rounding, right) => Self::Rounded(changed(left), *rounding, changed(right)),
            Self::Among(totals, choice) => {
                Self::Among(totals.iter().map(|total| total.with_dice(change)).collect(), *choice)
            }
        }
    }
}

impl Dice {
    /// `NdM`.
    pub const fn of(count: u32, sides: u32) -> Self {
        Self(Node::Pool(Pool::plain(count, Die::Sides(sides))))
    }

    /// `NdMkh1`.
    pub const fn highest_of(count: u32, sides: u32) -> Self {
        Self(Node::Pool(Pool::keeping_one(count, sides, Pick::KeepHighest)))
    }

    /// `NdMkl1`.
    pub const fn lowest_of(count: u32, sides: u32) -> Self {
        Self(Node::Pool(Pool::keeping_one(count, sides, Pick::KeepLowest)))
    }

    /// `NdM>=Tf1`: the dice that reach `at_least`, less the ones. A one is never a hit.
    pub const fn hits(count: u32, sides: u32, at_least: u32) -> Self {
        Self(Node::Pool(Pool {
            tally: Some(Tally {
                hit: Test(Comparison::AtLeast, at_least as i64),
                fail: Some(Test(Comparison::Equal, 1)),
            }),
            ..Pool::plain(count, Die::Sides(sides))
        }))
    }

    pub const fn flat(n: i32) -> Self {
        Self(Node::Number(n as i64))
    }

    #[must_use]
    pub fn plus(&self, n: i32) -> Self {
        let operator = match n {
            0 => return self.clone(),
            1.. => Operator::Add,
            _ => Operator::Subtract,
        };
        Self((self.0.clone()).join(operator, Node::Number(n.unsigned_abs().into())))
    }

    /// Twice as many of each die, with twice as many kept or dropped. Numbers stay as they are.
    #[must_use]
    pub fn doubled(&self) -> Self {
        Self(self.0.with_dice(&|dice| match *dice {
            Node::Pool(pool) => Node::Pool(Pool {
                count: pool.count.saturating_mul(2),
                keep: (pool.keep).map(|Keep(pick, number)| Keep(pick, number.saturating_mul(2))),
                ..pool
            }),
            _ => dice.clone().join(Operator::Add, dice.clone()),
        }))
    }

    /// If this holds a `d66`, the same with `1d66` in its place, for a result typed as one face.
    pub fn with_whole_faces(&self) -> Option<Self> {
        let whole = self.0.with_dice(&|dice| match dice {
            Node::Digits(digits) => digits.as_one_die(),
            _ => dice.clone(),
        });
        (whole != self.0).then_some(Self(whole))
    }

    /// Whether it is one number, with no dice and no arithmetic.
    pub fn is_a_number(&self) -> bool {
        matches!(self.0, Node::Number(_))
    }

    /// The dice thrown before any reroll or explosion, from left to right.
    pub fn first_dice(&self) -> Vec<(u32, Die)> {
        let mut dice = Vec::new();
        self.0.each_pool(&mut |pool| {
            if pool.count > 0 {
                dice.push((pool.count, pool.die));
            }
        });
        dice
    }

    /// So many dice of one kind, if that is all there is to it.
    pub fn plain(&self) -> Option<(u32, Die)> {
        match self.0 {
            Node::Pool(pool) if pool == Pool::plain(pool.count, pool.die) => Some((pool.count, pool.die)),
            _ => None,
        }
        .filter(|_| self.checked_size().is_ok())
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.written(&mut Notation))
    }
}

impl FromStr for Dice {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        parse::dice(text)
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        dice.to_string()
    }
}

impl TryFrom<String> for Dice {
    type Error = NotationError;

    fn try_from(text: String) -> Result<Self, NotationError> {
        text.parse()
    }
}
