//! One group of like dice and the rules that apply to each of them.

use std::fmt;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Die {
    Sides(u32),
    Fudge,
}

impl Die {
    pub fn faces(self) -> RangeInclusive<i32> {
        match self {
            Self::Sides(sides) => 1..=i32::try_from(sides).unwrap_or(i32::MAX),
            Self::Fudge => -1..=1,
        }
    }

    /// The face that a number read off a real die stands for: a d10 shows 0 for 10, and a d100 00.
    pub fn face_read_as(self, number: i32) -> Option<i32> {
        match (self, number) {
            (Self::Sides(10 | 100 | 1000), 0) => Some(self.top()),
            _ => self.faces().contains(&number).then_some(number),
        }
    }

    pub(super) fn sides(self) -> u32 {
        match self {
            Self::Sides(sides) => sides,
            Self::Fudge => 3,
        }
    }

    pub(super) fn top(self) -> i32 {
        *self.faces().end()
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sides(sides) => f.pad(&format!("d{sides}")),
            Self::Fudge => f.pad("dF"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum Comparison {
    #[strum(to_string = "=")]
    Equal,
    #[strum(to_string = "<")]
    Below,
    #[strum(to_string = "<=")]
    AtMost,
    #[strum(to_string = ">")]
    Above,
    #[strum(to_string = ">=")]
    AtLeast,
}

/// A test of one die, such as `<3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test(pub Comparison, pub i64);

impl Test {
    pub fn passes(self, value: i64) -> bool {
        let Self(comparison, number) = self;
        match comparison {
            Comparison::Equal => value == number,
            Comparison::Below => value < number,
            Comparison::AtMost => value <= number,
            Comparison::Above => value > number,
            Comparison::AtLeast => value >= number,
        }
    }

    /// How many faces of the die pass.
    pub fn faces_passing(self, die: Die) -> i64 {
        self.faces_passing_both(self, die)
    }

    pub fn faces_passing_both(self, other: Self, die: Die) -> i64 {
        let (bottom, top) = die.faces().into_inner();
        let (own, other) = (self.ends(), other.ends());
        (own.1.min(other.1).min(top.into()) - own.0.max(other.0).max(bottom.into()) + 1).max(0)
    }

    fn ends(self) -> (i64, i64) {
        let Self(comparison, number) = self;
        match comparison {
            Comparison::Equal => (number, number),
            Comparison::Below => (i64::MIN, number - 1),
            Comparison::AtMost => (i64::MIN, number),
            Comparison::Above => (number + 1, i64::MAX),
            Comparison::AtLeast => (number, i64::MAX),
        }
    }
}

/// The form that follows `ro`, `rr`, `f` or `!{`, where `=` goes without saying.
impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(Comparison::Equal, number) => write!(f, "{number}"),
            Self(comparison, number) => write!(f, "{comparison}{number}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reroll {
    Once(Test),
    UntilClear(Test),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum Pick {
    #[strum(to_string = "kh")]
    KeepHighest,
    #[strum(to_string = "kl")]
    KeepLowest,
    #[strum(to_string = "dh")]
    DropHighest,
    #[strum(to_string = "dl")]
    DropLowest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Keep(pub Pick, pub u32);

impl Keep {
    /// Whether the dice that stay are the high ones.
    pub fn favours_high(self) -> bool {
        matches!(self.0, Pick::KeepHighest | Pick::DropLowest)
    }

    /// How many stay out of those on the table.
    pub fn kept(self, on_table: usize) -> usize {
        let number = self.1 as usize;
        match self.0 {
            Pick::KeepHighest | Pick::KeepLowest => number.min(on_table),
            Pick::DropHighest | Pick::DropLowest => on_table.saturating_sub(number),
        }
    }

    /// The sum of those that stay.
    pub fn sum(self, mut totals: Vec<i128>) -> i128 {
        totals.sort_unstable();
        if self.favours_high() {
            totals.reverse();
        }
        totals.iter().take(self.kept(totals.len())).sum()
    }
}

/// Counting dice instead of adding them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    pub hit: Test,
    pub fail: Option<Test>,
}

/// The rules apply in the order of the fields, however they were written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    pub count: u32,
    pub die: Die,
    pub reroll: Option<Reroll>,
    /// The faces that add a die.
    pub explode: Option<Test>,
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub keep: Option<Keep>,
    pub tally: Option<Tally>,
}

impl Pool {
    pub const fn plain(count: u32, die: Die) -> Self {
        Self { count, die, reroll: None, explode: None, min: None, max: None, keep: None, tally: None }
    }

    pub const fn keeping_one(count: u32, sides: u32, pick: Pick) -> Self {
        Self { keep: Some(Keep(pick, 1)), ..Self::plain(count, Die::Sides(sides)) }
    }

    /// What a bare `!` explodes on.
    pub fn top_face(&self) -> Test {
        Test(Comparison::Equal, self.die.top().into())
    }

    pub fn explodes_on(&self, face: i32) -> bool {
        self.explode.is_some_and(|test| test.passes(face.into()))
    }

    pub fn clamped(&self, face: i32) -> i64 {
        let face = i64::from(face);
        let raised = self.min.map_or(face, |min| face.max(min));
        self.max.map_or(raised, |max| raised.min(max))
    }

    /// What a kept die adds to the total.
    #[inline]
    pub fn score(&self, face: i32) -> i64 {
        let value = self.clamped(face);
        match self.tally {
            None => value,
            Some(tally) if tally.fail.is_some_and(|fail| fail.passes(value)) => -1,
            Some(tally) => tally.hit.passes(value).into(),
        }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.count, self.die)?;
        match self.reroll {
            Some(Reroll::Once(test)) => write!(f, "ro{test}")?,
            Some(Reroll::UntilClear(test)) => write!(f, "rr{test}")?,
            None => {}
        }
        match self.explode {
            Some(test) if test == self.top_face() => f.write_str("!")?,
            Some(test) => write!(f, "!{{{test}}}")?,
            None => {}
        }
        if let Some(min) = self.min {
            write!(f, "min{min}")?;
        }
        if let Some(max) = self.max {
            write!(f, "max{max}")?;
        }
        if let Some(Keep(pick, number)) = self.keep {
            write!(f, "{pick}{number}")?;
        }
        if let Some(Tally { hit, fail }) = self.tally {
            write!(f, "{}{}", hit.0, hit.1)?;
            if let Some(fail) = fail {
                write!(f, "f{fail}")?;
            }
        }
        Ok(())
    }
}
