//! Copper, silver and gold.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Chronicles;
use super::commands::{Earn, PayCoins};
use crate::dice::{Dice, NotationError};
use crate::engine::{Bounded, Counted, Done, Play, Value, Who, figures, refuse, rule, tell};

pub type Copper = Bounded<0, 999_999_999>;

const COINS: [(&str, i32); 3] = [("gold", 10_000), ("silver", 100), ("copper", 1)];

/// A sum of money as people say it: `2g 15s`, `40 copper`, or a bare number of copper.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coins(pub Copper);

impl fmt::Display for Coins {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut left = self.0.get();
        let counts = COINS.map(|(coin, worth)| {
            let count = left / worth;
            left %= worth;
            (count, coin)
        });
        let held =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, coin)| format!("{count} {coin}"));
        if self.0 == Copper::MIN { out.write_str("0 copper") } else { held.format(" ").fmt(out) }
    }
}

fn copper_in(text: &str) -> Option<i32> {
    let text = text.to_lowercase().replace(' ', "");
    let runs = text.chars().chunk_by(char::is_ascii_digit);
    let runs = runs.into_iter().map(|(_, run)| run.collect::<String>()).collect_vec();
    let total = runs.chunks(2).try_fold(0_i32, |total, part| {
        let unit = part.get(1).map_or("c", String::as_str);
        let (_, worth) = COINS.iter().find(|(coin, _)| coin.starts_with(unit))?;
        total.checked_add(part.first()?.parse::<i32>().ok()?.checked_mul(*worth)?)
    });
    total.filter(|total| !runs.is_empty() && Copper::RANGE.contains(total))
}

impl Value for Coins {
    fn read(word: &str) -> Result<Self, String> {
        let fault = || format!("must be {}, below 100000 gold, not \"{word}\"", Self::hint());
        copper_in(word).map(|copper| Self(copper.into())).ok_or_else(fault)
    }

    fn show(&self) -> String {
        self.to_string()
    }

    fn hint() -> String {
        "coins such as 1g20s5c".to_owned()
    }
}

impl Counted for Coins {
    const RANGE: RangeInclusive<i32> = Copper::RANGE;

    fn number(self) -> i32 {
        self.0.get()
    }

    /// A coin may follow the dice, as in `2d6g` or `3d6x10sp`.
    fn dice(word: &str) -> Result<Dice, NotationError> {
        let sum = word.trim_end_matches(char::is_alphabetic);
        let unit = word.get(sum.len()..).unwrap_or_default().to_lowercase();
        let unit = unit.strip_suffix('p').filter(|letter| letter.len() == 1).unwrap_or(&unit);
        match COINS.iter().find(|(coin, _)| !unit.is_empty() && coin.starts_with(unit)) {
            Some((_, worth)) => match sum.parse::<Dice>()? {
                dice if *worth == 1 || dice.is_a_number() => Ok(dice),
                dice => format!("({dice})*{worth}").parse(),
            },
            None => word.parse(),
        }
    }
}

impl Chronicles {
    pub(super) fn earn(&mut self, Earn { name: all, amount }: &Earn, play: &mut Play<'_>) -> Done {
        let coins = Coins(amount.roll("copper", all, play)?.into());
        all.iter().try_for_each(|who| self.credit(who, coins, play))
    }

    pub(super) fn pay_coins(
        &mut self,
        PayCoins { name: who, amount, to }: &PayCoins,
        play: &mut Play<'_>,
    ) -> Done {
        let price = Coins(amount.roll("copper", std::slice::from_ref(who), play)?.into());
        let paid = self.charge(who, price, play)?;
        to.iter().try_for_each(|to| self.credit(to, paid, play))
    }

    fn credit(&mut self, who: &Who, coins: Coins, play: &mut Play<'_>) -> Done {
        let purse = &mut self.sheet_mut(who)?.purse;
        if !Copper::RANGE.contains(&(purse.get() + coins.0.get())) {
            refuse!("A purse holds at most {}.", Coins(Copper::MAX));
        }
        *purse += coins.0.get();
        tell!(play, who, Result(Milestone), Good, "gains {coins}", coins);
        figures!(play, who, "has {purse}", purse = Coins(*purse));
        Ok(())
    }

    /// Gives what was paid, which is less only by the GM's ruling.
    pub(super) fn charge(&mut self, who: &Who, price: Coins, play: &mut Play<'_>) -> Done<Coins> {
        let purse = &mut self.sheet_mut(who)?.purse;
        rule!(play, *purse >= price.0, "{who} has {}, not {price}.", Coins(*purse));
        let paid = Coins(price.0.min(*purse));
        *purse -= paid.0.get();
        tell!(play, who, Result, Plain, "pays {paid}", paid);
        figures!(play, who, "has {purse}", purse = Coins(*purse));
        Ok(paid)
    }
}
