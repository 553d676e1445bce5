//! A formula for people to read, with as much of it worked out as is known.

use itertools::Itertools;

use super::{Amount, Formula, Node, Variable};
use crate::engine::text::all_of;

pub type Known<'a> = &'a dyn Fn(&Variable) -> Option<Amount>;

/// What it comes to, or else its words.
type Worded = Result<Amount, String>;

fn text(worded: &Worded) -> String {
    worded.as_ref().map_or_else(String::clone, Amount::to_string)
}

fn bracketed(worded: &Worded, signs: &[char]) -> String {
    match text(worded) {
        text if text.trim_start_matches('-').contains(signs) => format!("({text})"),
        text => text,
    }
}

impl Variable {
    fn in_words(&self) -> String {
        let words = match self {
            Self::Modifier(attribute) => return attribute.short(),
            Self::Left(pool) => return pool.clone(),
            Self::Size(pool) => return format!("the most {pool}"),
            Self::Die(pool) => return format!("one of {pool}"),
            Self::Figure(name) => return name.replace('_', " "),
            Self::OwnAgility => "their AGI",
            Self::Level => "level",
            Self::Proficiency => "proficiency",
            Self::Casting => "casting modifier",
            Self::Slot => "slot level",
            Self::Upcast => "slot levels above its own",
            Self::Invested => "CP in the tree",
            Self::Hp => "HP",
            Self::MaxHp => "max HP",
            Self::TempHp => "temporary HP",
            Self::Shield => "shield DV",
            Self::Speed => "speed",
            Self::Amount => "that amount",
            Self::Taken => "damage taken this turn",
            Self::Weapon => "weapon dice",
            Self::Unarmed => "unarmed damage",
            Self::Credits => "credits",
        };
        words.to_owned()
    }
}

impl Node {
    /// `grows` gathers the levels at which it is 1 more than it is said to be.
    fn worded(&self, known: Known<'_>, grows: &mut Vec<String>) -> Worded {
        match self {
            Self::Number(number) => Ok((*number).into()),
            Self::Variable(variable) => known(variable).ok_or_else(|| variable.in_words()),
            Self::Dice(count, sides) => match [count, sides].map(|it| it.worded(known, grows)) {
                [Ok(count), Ok(sides)] => Ok(Amount::of(count.flat, sides.flat)),
                parts => Err(parts
                    .map(|it| if it.is_ok() { text(&it) } else { format!("({})", text(&it)) })
                    .join("d")),
            },
            Self::Joined(left, operator, right) => match [left, right].map(|it| it.worded(known, grows)) {
                [Ok(left), Ok(right)] => Ok(left.joined(*operator, &right)),
                [Ok(nothing), right] if nothing == Amount::default() && *operator == '-' => {
                    Err(format!("-{}", bracketed(&right, &['+', '-'])))
                }
                [left, Ok(one)] if one == 1.into() && matches!(operator, '*' | '/') => left,
                [left, Ok(nothing)] if nothing == Amount::default() && matches!(operator, '+' | '-') => left,
                [left, Ok(two)] if two == 2.into() && *operator == '/' => {
                    Err(format!("half {}", bracketed(&left, &['+', '-'])))
                }
                [left, right] if *operator == '+' => Err(format!("{} + {}", text(&left), text(&right))),
                [left, right] if *operator == '-' => {
                    Err(format!("{} - {}", text(&left), bracketed(&right, &['+', '-'])))
                }
                parts => Err(parts.map(|it| bracketed(&it, &['+', '-'])).join(if *operator == '*' {
                    " × "
                } else {
                    "/"
                })),
            },
            Self::Most(all) | Self::Least(all) => {
                let is_most = matches!(self, Self::Most(_));
                let (numbers, others): (Vec<_>, Vec<_>) =
                    all.iter().map(|it| it.worded(known, grows).map(|it| it.flat)).partition_result();
                let limit = if is_most { numbers.iter().max() } else { numbers.iter().min() };
                let rest = match &others[..] {
                    [] => return Ok(limit.copied().unwrap_or(0).into()),
                    [only] => only.clone(),
                    _ => format!("the {} of {}", if is_most { "greater" } else { "lesser" }, all_of(&others)),
                };
                let limit =
                    limit.map(|limit| format!(" (at {} {limit})", if is_most { "least" } else { "most" }));
                Err(rest + &limit.unwrap_or_default())
            }
            Self::Steps(levels) => {
                let levels = levels.iter().map(|it| it.worded(known, grows)).collect_vec();
                let Some(own) = known(&Variable::Level) else {
                    grows.extend(levels.iter().map(text));
                    return Ok(1.into());
                };
                Ok(levels
                    .iter()
                    .flatten()
                    .fold(1, |sum, level| sum + i32::from(level.flat <= own.flat))
                    .into())
            }
        }
    }
}

impl Formula {
    pub fn in_words(&self, known: Known<'_>) -> String {
        let mut grows = Vec::new();
        let text = text(&self.0.1.worded(known, &mut grows));
        let (levels, more) =
            (if grows.len() > 1 { "levels" } else { "level" }, if self.has_dice() { "a die" } else { "1" });
        if grows.is_empty() { text } else { format!("{text} ({more} more at {levels} {})", all_of(&grows)) }
    }

    /// Nothing, if it names what is not known.
    pub fn worked_out(&self, known: Known<'_>) -> Option<Amount> {
        self.0.1.worded(known, &mut Vec::new()).ok()
    }
}
