//! What to say of text that is not notation: a known slip, or another roller's habit.

use super::tokens::word;

const POWERS: &str = "powers are not supported; multiply instead, as in `2*2*2`";
const DATA: &str = "references to a character sheet are not supported; write the number itself";
pub const COMPUTED_DICE: &str =
    "the number of dice and of sides cannot be worked out; write them plainly, as in `2d6`";

/// For what is left after a whole expression. A tail that touches it was meant as notation, and
/// making a label of that would roll something else without a word.
pub fn trailing(left: &str) -> String {
    let text = excerpt(left.trim_start());
    match slip(left) {
        Some(fix) => fix.to_owned(),
        None if touches(left) => format!("`{text}` is not supported in dice notation; remove it"),
        None => format!("`{text}` is not dice notation; to label the roll, write `# {text}`"),
    }
}

fn touches(left: &str) -> bool {
    !left.starts_with(char::is_whitespace)
}

/// The fix for what follows a term, with any spaces before it.
pub fn slip(left: &str) -> Option<&'static str> {
    let rest = left.trim_start();
    let (word, first) = (word(rest).to_lowercase(), rest.chars().next()?);
    Some(match (word.as_str(), first) {
        ("d", _) => "write dice as `2d6` with `+` between groups, or `dl1` to drop the lowest",
        ("drop" | "pl" | "ph", _) => "to drop the lowest die write `dl1`, or `dh1` for the highest",
        ("keep", _) => "to keep the highest three write `kh3`, or `kl3` for the lowest",
        ("reroll", _) => "write `ro1` to reroll ones once, or `rr1` to reroll until clear",
        ("e" | "explode", _) => "to explode dice write `!`, as in `3d6!` or `3d6!{>=5}`",
        ("x", _) => "`x` multiplies, as in `1d6x10`; to explode dice write `3d6!` or `3d6!{>=5}`",
        ("mi" | "ma", _) => "to clamp each die write `min2` or `max5`",
        ("cs" | "cf", _) => "to count dice write `5d10>=6`, with `f1` to subtract the ones",
        ("adv" | "advantage" | "dis" | "disadvantage", _) => {
            "`adv` and `dis` stand for the dice themselves, as in `adv+5`"
        }
        ("kh" | "kl" | "k" | "dh" | "dl" | "ro" | "rr" | "min" | "max", _) | (_, '!') => {
            "this belongs straight after its dice, as in `4d6kh3+2`"
        }
        (_, '<' | '≤') => "only dice can be counted; to test the total use `under`, as in `3d6+1 under 12`",
        (_, '>' | '=' | '≥') => {
            "only dice can be counted; to test the total use `vs`, as in `1d20+5 vs 15`"
        }
        (_, ')') => "this bracket closes nothing; remove it, or add `(` before it",
        (_, '}') => "this brace closes nothing; remove it, or add `{` before it",
        (_, '(' | '{' | '0'..='9') => "an operator is missing; put `+`, `-`, `*` or `/` here",
        (_, '.' | '½') => "numbers are whole; for a half, write `/2`",
        (_, '^' | '²' | '³') => POWERS,
        (_, '%') => "remainders and percentages are not supported; `/` divides, and `d%` rolls 1 to 100",
        (_, ',' | ';') => "one roll has one total; add with `+`, or choose with `{1d6,1d8}kh1`",
        _ if touches(left) => return habit(&word, first),
        _ => return None,
    })
}

/// Other rollers' modifiers. After a space the same letters may be a word, as `m` is for metres.
fn habit(word: &str, first: char) -> Option<&'static str> {
    Some(match (word, first) {
        ("s" | "sa" | "sd", _) => "sorting is not supported, and changes no total; remove it",
        ("m" | "mt", _) => "matching dice are not looked for; remove it, and read the faces",
        ("xo" | "ra", _) => "exploding only once is not supported; `!` explodes again and again",
        ("p", _) => "dropping by face is not supported; write `dl1` to drop the lowest",
        ("df" | "sf", _) => "to count dice write `5d10>=6`, with `f1` to subtract the ones",
        ("ms", _) => "a margin of success is a subtraction, as in `3d6-10`",
        ("even" | "odd", _) => "counting even or odd faces is not supported; `5d2=2` has the same odds",
        ("u" | "uo", _) => "unique dice are not supported; remove it",
        ("t", _) => "a table cannot be rolled inside dice notation; roll it by itself",
        (_, '[') => "notes in square brackets are not supported; remove it",
        _ => return None,
    })
}

/// For what stands where dice or a number should.
pub fn no_term(rest: &str) -> &'static str {
    let name = word(rest);
    let is_call = rest.get(name.len()..).is_some_and(|after| after.starts_with('('));
    match (name.to_lowercase().as_str(), rest.chars().next()) {
        ("round", _) if is_call => "`round` is not supported; write `floor(1d6/2)` or `ceil(1d6/2)`",
        ("abs", _) if is_call => "`abs` is not supported; to stop at zero, write `max(0,1d6-3)`",
        (_, _) if is_call => "this function is not supported; there are `max`, `min`, `floor` and `ceil`",
        ("max" | "min" | "floor" | "ceil", _) => "this takes brackets, as in `max(1,1d4-2)` or `ceil(1d6/2)`",
        (_, Some('[')) => "square brackets are not supported; group with `(` and `)`",
        (_, Some('@' | '?' | '$')) => DATA,
        (_, Some('/' | '!')) if is_chat_command(rest) => {
            "leave out the chat command, and write just the dice"
        }
        (_, Some('.' | '½')) => "numbers are whole; for a half, write `/2`",
        _ => "dice or a number go here, such as `2d6` or `3`",
    }
}

fn is_chat_command(rest: &str) -> bool {
    let name = word(rest.get(1..).unwrap_or_default()).to_lowercase();
    matches!(name.as_str(), "r" | "roll" | "gr" | "gmr" | "gmroll")
}

/// For a sign written twice.
pub fn doubled_sign(rest: &str) -> Option<&'static str> {
    match rest.get(..2)? {
        "**" => Some(POWERS),
        "//" => Some("write one `/`, which rounds down already"),
        _ => None,
    }
}

/// For what follows `d` in place of the sides.
pub fn no_sides(rest: &str) -> &'static str {
    match (word(rest), rest.chars().next()) {
        (_, Some('(')) => COMPUTED_DICE,
        (_, Some('{' | '[')) => "dice with faces of your own are not supported; a table can hold them",
        ("c" | "C", _) => "coins are not supported; `d2-1` is 0 or 1",
        _ => "the sides go straight after `d`, as in `d6`, `d%` or `dF`",
    }
}

/// For what touches a `!`.
pub fn other_explosion(rest: &str) -> Option<&'static str> {
    Some(match (word(rest).to_lowercase().as_str(), rest.chars().next()?) {
        (_, '!') => "compounding dice are not supported; one `!` gives the same sum",
        ("p", _) => "penetrating dice are not supported; `!` alone adds each new die in full",
        ("o", _) => "exploding only once is not supported; `!` explodes again and again",
        (_, '0'..='9') => "the faces that explode go in braces, as in `1d6!{5}` or `1d6!{>=5}`",
        _ => return None,
    })
}

pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 24;
    let mut chars = text.trim_end().chars();
    let start: String = chars.by_ref().take(LONGEST).collect();
    start + chars.next().map_or("", |_| "…")
}
