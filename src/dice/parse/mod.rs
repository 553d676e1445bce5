//! Reading dice notation.

mod advice;
mod error;
mod rules;
mod sum;
mod tokens;

use winnow::ascii::{Caseless, digit1};
use winnow::token::one_of;

use advice::{excerpt, slip, trailing};
pub use error::NotationError;
use error::{Refusal, refuse};
use sum::Reader;
use tokens::{digits, eat, eat_spaced, signed, skip_spaces, spaces, word};

use super::expression::{Expression, Target};
use super::limits;
use super::tree::Dice;

pub fn expression(text: &str) -> Result<Expression, NotationError> {
    line(&mut { text }).map_err(|refusal| refusal.within(text))
}

pub fn dice(text: &str) -> Result<Dice, NotationError> {
    bare_sum(&mut { text }).map_err(|refusal| refusal.within(text))
}

fn bare_sum(input: &mut &str) -> Result<Dice, Refusal> {
    const ONLY_DICE: &str = "only a dice sum fits here, such as `2d6+1`";
    skip_spaces(input);
    let at = *input;
    let dice = Dice(Reader::default().sum(input)?);
    // `7x2` can only multiply here, but `2x d6` is two rolls elsewhere.
    if !matches!(repeats(&mut { at }), Ok(None)) && !dice.first_dice().is_empty() {
        return refuse(at, format!("{ONLY_DICE}; remove the repeats, or multiply with `*`"));
    }
    match (input.trim_start(), slip(input)) {
        ("", _) => Ok(dice),
        (rest, Some(fix)) => refuse(rest, fix),
        (rest, None) => refuse(rest, format!("{ONLY_DICE}; remove `{}`", excerpt(rest))),
    }
}

fn line(input: &mut &str) -> Result<Expression, Refusal> {
    let repeats = repeats(input)?.unwrap_or(1);
    let dice = Dice(Reader::default().sum(input)?);
    let target = target(input)?;
    let is_a_word = |rest: &str| !["", "vs", "under"].contains(&word(rest).to_lowercase().as_str());
    let label = match (input.trim_start(), target) {
        ("", _) => None,
        (rest, _) if rest.starts_with('#') => label(rest)?,
        (rest, Some(Target::AtLeast(_))) if !is_a_word(rest) => {
            return refuse(rest, "`vs` takes one whole number and comes last, as in `2d6+1 vs 8`");
        }
        (rest, Some(Target::AtMost(_))) if !is_a_word(rest) => {
            return refuse(rest, "`under` takes one whole number and comes last, as in `3d6 under 12`");
        }
        (rest, _) => return refuse(rest, trailing(input)),
    };
    Ok(Expression { repeats, dice, target, label })
}

fn target(input: &mut &str) -> Result<Option<Target>, Refusal> {
    let is_under = word(input.trim_start()).eq_ignore_ascii_case("under");
    Ok(match eat_spaced(input, Caseless(if is_under { "under" } else { "vs" })) {
        Some(_) if is_under => Some(Target::AtMost(signed(input, "3d6 under 12")?)),
        Some(_) => Some(Target::AtLeast(signed(input, "2d6 vs 8")?)),
        None => None,
    })
}

fn repeats(input: &mut &str) -> Result<Option<u32>, Refusal> {
    skip_spaces(input);
    let mut at = *input;
    if eat(input, (digit1, spaces, one_of(['x', 'X']))).is_none() {
        return Ok(None);
    }
    let start = at;
    match digits(&mut at) {
        None | Some(0) => refuse(start, "nothing would be rolled; repeat at least once"),
        Some(number) if number > limits::REPEATS.into() => {
            refuse(start, format!("too many repeats; use at most {}, or multiply with `*`", limits::REPEATS))
        }
        Some(number) => Ok(u32::try_from(number).ok()),
    }
}

fn label(from_hash: &str) -> Result<Option<String>, Refusal> {
    let rest = from_hash.strip_prefix('#').unwrap_or(from_hash).trim_start();
    let label = rest.trim_end();
    if let Some(place) = label.find(char::is_control) {
        let at = rest.get(place..).unwrap_or(rest);
        return refuse(at, "a label is one line of text; remove this control character");
    }
    Ok((!label.is_empty()).then(|| label.to_owned()))
}
