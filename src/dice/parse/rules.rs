//! What may follow `NdM`: rerolls, explosions, clamps, keeping and counting.

use winnow::Parser;
use winnow::ascii::Caseless;
use winnow::combinator::alt;
use winnow::error::EmptyError;

use super::advice::other_explosion;
use super::error::{Refusal, refuse};
use super::tokens::{at_most, comparison, digits, eat, eat_spaced, is_times, signed, word};
use crate::dice::limits;
use crate::dice::pool::{Comparison, Keep, Pick, Pool, Reroll, Tally, Test};

#[derive(Clone, Copy)]
enum Rule {
    Keep(Pick),
    RerollOnce,
    RerollUntilClear,
    BareReroll,
    Explode,
    Min,
    Max,
    Count(Comparison),
    Fail,
}

pub fn pick(input: &mut &str) -> Result<Pick, EmptyError> {
    alt((
        Caseless("kl").value(Pick::KeepLowest),
        alt((Caseless("kh"), Caseless("k"))).value(Pick::KeepHighest),
        Caseless("dh").value(Pick::DropHighest),
        Caseless("dl").value(Pick::DropLowest),
    ))
    .parse_next(input)
}

/// The count that follows `kh` and its like.
pub fn keep(pick: Pick, input: &mut &str, at: &str) -> Result<Keep, Refusal> {
    Ok(Keep(pick, at_most(limits::DICE, digits(input).unwrap_or(1), at, "dice kept or dropped")?))
}

fn rule(input: &mut &str) -> Result<Rule, EmptyError> {
    alt((
        pick.map(Rule::Keep),
        Caseless("ro").value(Rule::RerollOnce),
        Caseless("rr").value(Rule::RerollUntilClear),
        Caseless("r").value(Rule::BareReroll),
        '!'.value(Rule::Explode),
        Caseless("min").value(Rule::Min),
        Caseless("max").value(Rule::Max),
        comparison.map(Rule::Count),
        Caseless("f").value(Rule::Fail),
    ))
    .parse_next(input)
}

/// Whether the text opens with a word that only starts like a rule: `fire`, `kobold`, `radiant`.
fn is_other_word(text: &str) -> bool {
    let mut letters = word(text);
    let length = letters.len();
    while eat(&mut letters, rule).is_some() {}
    let may_follow = ["", "vs", "under"].iter().any(|word| letters.eq_ignore_ascii_case(word));
    !may_follow && !text.get(length - letters.len()..).is_some_and(is_times)
}

/// Adds every rule that follows to the pool.
pub fn rules(input: &mut &str, mut pool: Pool) -> Result<Pool, Refusal> {
    loop {
        let at = input.trim_start();
        if is_other_word(at) {
            return Ok(pool);
        }
        let Some(rule) = eat_spaced(input, rule) else {
            return Ok(pool);
        };
        add(rule, input, &mut pool, at)?;
        check(&pool, at)?;
    }
}

fn add(rule: Rule, input: &mut &str, pool: &mut Pool, at: &str) -> Result<(), Refusal> {
    const ONE_REROLL: &str = "these dice already reroll; name several faces at once, as in `ro<3`";
    match rule {
        Rule::Keep(pick) => {
            let keep = keep(pick, input, at)?;
            let twice = "these dice already keep or drop; use one of `kh`, `kl`, `dh` and `dl`";
            set(&mut pool.keep, keep, at, twice)
        }
        Rule::RerollOnce => {
            let reroll = Reroll::Once(test(input, "ro1")?);
            set(&mut pool.reroll, reroll, at, ONE_REROLL)
        }
        Rule::RerollUntilClear => {
            let reroll = Reroll::UntilClear(test(input, "rr1")?);
            set(&mut pool.reroll, reroll, at, ONE_REROLL)
        }
        Rule::BareReroll => {
            let faces = test(input, "").unwrap_or(Test(Comparison::Equal, 1));
            let fix = format!("`ro{faces}` to reroll once or `rr{faces}` to reroll until clear");
            refuse(at, format!("dice rollers disagree about `r`; write {fix}"))
        }
        Rule::Explode => {
            let faces = exploding_faces(input)?.unwrap_or(pool.top_face());
            set(&mut pool.explode, faces, at, "these dice already explode; write one `!`")
        }
        Rule::Min => {
            let twice = "these dice already have a `min`; write one";
            set(&mut pool.min, signed(input, "min2")?, at, twice)
        }
        Rule::Max => {
            let twice = "these dice already have a `max`; write one";
            set(&mut pool.max, signed(input, "max5")?, at, twice)
        }
        Rule::Count(comparison) => {
            let hit = Test(comparison, signed(input, "5d10>=6")?);
            let twice = "these dice are already counted; to test the count, write `vs 2`";
            set(&mut pool.tally, Tally { hit, fail: None }, at, twice)
        }
        Rule::Fail => {
            let Some(tally) = &mut pool.tally else {
                return refuse(at, "`f` subtracts from a count; write one first, as in `5d10>=6f1`");
            };
            let twice = "these dice already have an `f`; name several faces at once, as in `f<3`";
            set(&mut tally.fail, test(input, "f1")?, at, twice)
        }
    }
}

/// The braces after `!`. Without them, `1d6!>=5` explodes on a six and counts dice.
fn exploding_faces(input: &mut &str) -> Result<Option<Test>, Refusal> {
    if let Some(fix) = other_explosion(input) {
        return refuse(input, fix);
    }
    if eat_spaced(input, '{').is_none() {
        return Ok(None);
    }
    let faces = test(input, "1d6!{>=5}")?;
    match eat_spaced(input, '}') {
        Some(_) => Ok(Some(faces)),
        None => refuse(input.trim_start(), "the braces hold one comparison, as in `1d6!{>=5}`; add `}`"),
    }
}

fn set<T>(slot: &mut Option<T>, rule: T, at: &str, if_twice: &str) -> Result<(), Refusal> {
    match slot.replace(rule) {
        Some(_) => refuse(at, if_twice),
        None => Ok(()),
    }
}

fn test(input: &mut &str, example: &str) -> Result<Test, Refusal> {
    let comparison = eat_spaced(input, comparison).unwrap_or(Comparison::Equal);
    Ok(Test(comparison, signed(input, example)?))
}

/// Refuses rules that contradict each other or would never let the dice come to rest.
fn check(pool: &Pool, at: &str) -> Result<(), Refusal> {
    let rerolled = match pool.reroll {
        Some(Reroll::UntilClear(test)) => Some(test),
        _ => None,
    };
    let clear = i64::from(pool.die.sides()) - rerolled.map_or(0, |test| test.faces_passing(pool.die));
    if clear == 0 {
        return refuse(at, "every face would be rerolled for ever; leave one clear, or use `ro`");
    }
    let exploding = pool.explode.map_or(0, |faces| {
        faces.faces_passing(pool.die) - rerolled.map_or(0, |test| test.faces_passing_both(faces, pool.die))
    });
    if exploding == clear {
        return refuse(at, "this die would explode for ever; leave it a face to rest on, or remove `!`");
    }
    match (pool.min, pool.max) {
        (Some(min), Some(max)) if min > max => {
            refuse(at, format!("`min` is above `max`; write `min{max}max{min}`"))
        }
        _ => Ok(()),
    }
}
