//! An amount that may be typed as a number, as a sum or as dice.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::dice::{Dice, NotationError};
use crate::engine::value::SpreadOf;
use crate::engine::{Bounded, Done, Play, Spread, Value, Who, phrase, tell};

/// What an amount is counted in.
pub trait Counted: Value + Copy {
    const RANGE: RangeInclusive<i32>;

    fn number(self) -> i32;

    fn dice(word: &str) -> Result<Dice, NotationError> {
        word.parse()
    }
}

impl<const MIN: i32, const MAX: i32> Counted for Bounded<MIN, MAX> {
    const RANGE: RangeInclusive<i32> = MIN..=MAX;

    fn number(self) -> i32 {
        self.get()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Rollable<T> {
    Number(T),
    Rolled(Dice),
}

impl<T: Counted> Rollable<T> {
    /// One roll for all whom it concerns. It may come to zero, even where zero cannot be typed.
    pub fn roll(&self, purpose: &str, concerning: &[Who], play: &mut Play<'_>) -> Done<i32> {
        match self {
            Self::Number(number) => Ok(number.number()),
            Self::Rolled(dice) => play.involving(concerning, |play| roll(dice, &T::RANGE, purpose, play)),
        }
    }
}

impl<T: Counted> Value for Rollable<T> {
    const SPREAD: Option<SpreadOf> = Some(|word| match Self::read(word) {
        Ok(Self::Rolled(dice)) => spread(&dice, &T::RANGE),
        _ => None,
    });

    fn read(word: &str) -> Result<Self, String> {
        T::read(word).map(Self::Number).or_else(|fault| as_dice(word, T::dice(word), fault).map(Self::Rolled))
    }

    fn show(&self) -> String {
        match self {
            Self::Number(number) => number.show(),
            Self::Rolled(dice) => dice.to_string(),
        }
    }

    fn hint() -> String {
        T::hint()
    }
}

/// A number out of range, or a word that is nothing like dice, keeps the `fault` of a number.
fn as_dice(word: &str, read: Result<Dice, NotationError>, fault: String) -> Result<Dice, String> {
    let has_a_die = word.as_bytes().windows(2).any(|pair| matches!(pair, [b'd' | b'D', b'0'..=b'9' | b'%']));
    match read {
        Ok(dice) if !dice.is_a_number() => Ok(dice),
        Err(error) if has_a_die || word.contains(['*', '/', '×', '÷', '^', '(', '{']) => {
            Err(format!("must be a number or dice: {}", error.message()))
        }
        _ => Err(fault),
    }
}

/// Dice cannot be refused for how they fall, so a total stops at the ends of the range.
fn held(total: i64, range: &RangeInclusive<i32>) -> i32 {
    let (low, high) = ((*range.start()).min(0), *range.end());
    i32::try_from(total).unwrap_or(if total < 0 { low } else { high }).max(low).min(high)
}

fn roll(dice: &Dice, range: &RangeInclusive<i32>, purpose: &str, play: &mut Play<'_>) -> Done<i32> {
    let total = play.roll(None, purpose, dice)?;
    let amount = held(total.exact_total(), range);
    let capped = (i64::from(amount) != total.exact_total()).then(|| phrase!(", taken as {amount}", amount));
    if dice.first_dice().is_empty() {
        tell!(play, None, Bookkeeping, Faint, "{total}{capped}", total, capped);
    } else {
        tell!(
            play,
            None,
            Roll,
            Strong,
            "{dice} for {purpose}: {total}{capped}",
            dice,
            purpose,
            total,
            capped
        );
    }
    Ok(amount)
}

fn spread(dice: &Dice, range: &RangeInclusive<i32>) -> Option<Spread> {
    let mut weights = BTreeMap::new();
    for (total, chance) in dice.odds().ok()?.outcomes() {
        *weights.entry(held(total, range)).or_default() += chance;
    }
    Some(Spread { what: "amount", weights })
}
