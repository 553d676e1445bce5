//! A whole line of dice notation.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::chance::Chance;
use super::distribution::Distribution;
use super::parse::{self, NotationError};
use super::tree::Dice;

/// A dice sum with its repeats, target and label: `6x 2d6+1 vs 8 # climb`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Expression {
    pub repeats: u32,
    pub dice: Dice,
    pub target: Option<Target>,
    pub label: Option<String>,
}

/// What a total must be for the roll to succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    AtLeast(i64),
    AtMost(i64),
}

impl Target {
    pub fn is_met_by(self, total: i64) -> bool {
        match self {
            Self::AtLeast(number) => total >= number,
            Self::AtMost(number) => total <= number,
        }
    }

    pub fn chance(self, odds: &Distribution) -> Chance {
        match self {
            Self::AtLeast(number) => odds.at_least(number),
            Self::AtMost(number) => odds.at_most(number),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtLeast(number) => write!(f, "vs {number}"),
            Self::AtMost(number) => write!(f, "under {number}"),
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = match self.repeats {
            1 => self.dice.to_string(),
            repeats => format!("{repeats}x {}", self.dice),
        };
        if let Some(target) = self.target {
            line += &format!(" {target}");
        }
        if let Some(label) = &self.label {
            line += &format!(" # {label}");
        }
        f.pad(&line)
    }
}

impl FromStr for Expression {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        parse::expression(text)
    }
}

impl From<Expression> for String {
    fn from(expression: Expression) -> Self {
        expression.to_string()
    }
}

impl TryFrom<String> for Expression {
    type Error = NotationError;

    fn try_from(text: String) -> Result<Self, NotationError> {
        text.parse()
    }
}
