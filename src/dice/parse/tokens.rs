//! The smallest pieces of the notation.

use winnow::Parser;
use winnow::ascii::digit1;
use winnow::combinator::{alt, opt, preceded};
use winnow::error::EmptyError;
use winnow::token::{one_of, take_while};

use super::error::{Refusal, refuse};
use crate::dice::limits;
use crate::dice::pool::Comparison;

/// Books print a true minus sign or a dash.
pub const MINUS: [char; 7] = ['-', '−', '–', '—', '‐', '‑', '‒'];

/// Runs a parser, leaving the input alone if it does not match. The grammar never needs to go
/// back further than that, so each refusal can say just what was wanted.
pub fn eat<'a, O>(input: &mut &'a str, parser: impl Parser<&'a str, O, EmptyError>) -> Option<O> {
    opt(parser).parse_next(input).ok().flatten()
}

/// The same, after any spaces.
pub fn eat_spaced<'a, O>(input: &mut &'a str, parser: impl Parser<&'a str, O, EmptyError>) -> Option<O> {
    eat(input, preceded(spaces, parser))
}

pub fn spaces(input: &mut &str) -> Result<(), EmptyError> {
    take_while(0.., char::is_whitespace).void().parse_next(input)
}

pub fn skip_spaces(input: &mut &str) {
    *input = input.trim_start();
}

/// The letters at the start of the text.
pub fn word(mut text: &str) -> &str {
    eat(&mut text, take_while(0.., char::is_alphabetic)).unwrap_or_default()
}

pub fn comparison(input: &mut &str) -> Result<Comparison, EmptyError> {
    alt((
        alt((">=", "≥")).value(Comparison::AtLeast),
        alt(("<=", "≤")).value(Comparison::AtMost),
        '>'.value(Comparison::Above),
        '<'.value(Comparison::Below),
        '='.value(Comparison::Equal),
    ))
    .parse_next(input)
}

/// A whole number, if one is next. Too many digits give the largest, which every limit refuses.
pub fn digits(input: &mut &str) -> Option<i64> {
    eat(input, digit1).map(|digits: &str| digits.parse().unwrap_or(i64::MAX))
}

/// A number with commas, such as `1,000`, if one is next.
pub fn thousands(input: &mut &str) -> Option<i64> {
    let mut rest = *input;
    let group = |digits: &str| digits.len() == 3;
    let first = eat(&mut rest, digit1).filter(|digits: &&str| digits.len() <= 3)?;
    let mut number = first.to_owned();
    while let Some(more) = eat(&mut rest, preceded(',', digit1.verify(group))) {
        number += more;
    }
    (number.len() > first.len()).then(|| {
        *input = rest;
        number.parse().unwrap_or(i64::MAX)
    })
}

/// Whether the text opens with an `x` that multiplies, and not with `xp` or another roller's `x>5`.
pub fn is_times(text: &str) -> bool {
    let Some(rest) = text.strip_prefix(['x', 'X']).map(str::trim_start) else {
        return false;
    };
    match word(rest).to_lowercase().as_str() {
        "" => rest.starts_with(|c: char| c.is_ascii_digit() || "({+".contains(c) || MINUS.contains(&c)),
        "d" | "max" | "min" | "floor" | "ceil" => true,
        name => ["df", "adv", "dis"].iter().any(|start| name.starts_with(start)),
    }
}

/// Refuses a count past its limit, naming `what` was counted.
pub fn at_most(limit: u32, number: i64, at: &str, what: &str) -> Result<u32, Refusal> {
    match u32::try_from(number) {
        Ok(number) if number <= limit => Ok(number),
        _ => refuse(at, format!("too many {what}; use at most {limit}")),
    }
}

pub fn in_range(number: i64, at: &str) -> Result<i64, Refusal> {
    if number > limits::NUMBER {
        let limit = limits::NUMBER;
        return refuse(at, format!("this number is too large; use at most {limit}"));
    }
    Ok(number)
}

/// A number that must be there, and may be negative.
pub fn signed(input: &mut &str, example: &str) -> Result<i64, Refusal> {
    skip_spaces(input);
    let at = *input;
    let sign = eat(input, one_of(MINUS)).map_or(1, |_| -1);
    match digits(input) {
        Some(number) => Ok(sign * in_range(number, at)?),
        None => refuse(at, format!("a number goes here, as in `{example}`")),
    }
}
