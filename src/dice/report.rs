//! An expression's odds in words and bars.

use itertools::Itertools;

use super::{Expression, OddsError, histogram};

/// What the expression means, its mean and spread, and a histogram, in about `rows` rows all told.
pub fn odds_report(expression: &Expression, width: usize, rows: usize) -> Result<String, OddsError> {
    let odds = expression.dice.odds()?;
    let range = match odds.cut_off() {
        true => "exploding dice cut off where the rest is below 1e-12".to_owned(),
        false => format!("from {} to {}", odds.min(), odds.max()),
    };
    let lines = [
        Some(expression.in_words()),
        expression.hint(),
        Some(format!("mean {:.2}, spread ±{:.2}, {range}", odds.mean(), odds.deviation())),
        expression.target.map(|target| format!("succeeds {:.2}", target.chance(&odds))),
    ];
    let words = textwrap::fill(&lines.into_iter().flatten().join("\n"), width);
    let bars = histogram(&odds, width, rows.saturating_sub(words.lines().count() + 1).max(4));
    Ok(format!("{words}\n{}", bars.join("\n")))
}
