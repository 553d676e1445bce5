//! Numbers and dice that depend on a sheet, such as `steps(5,11,17)d8+WIS`.

mod wording;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smallvec::SmallVec;
use winnow::Parser;
use winnow::ascii::{alpha1, digit1, space0};
use winnow::combinator::{alt, delimited, opt, preceded, repeat, separated};
use winnow::error::EmptyError;
use winnow::token::{one_of, take_till, take_while};

use crate::dice::Dice;
use crate::games::ashfall::attributes::Attribute;

const LONGEST: usize = 120;
const MOST_BRACKETS: usize = 8;
const MOST_DICE: i32 = 200;
const LARGEST: i32 = 99_999;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula(Arc<(String, Node)>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variable {
    Modifier(Attribute),
    /// The bearer's modifier, whoever gave the effect.
    OwnAgility,
    Level,
    Proficiency,
    Casting,
    Slot,
    Upcast,
    /// Character Points in the feature's tree.
    Invested,
    Hp,
    MaxHp,
    TempHp,
    /// Its DV.
    Shield,
    Speed,
    /// The damage or healing in hand, or else the last that was rolled.
    Amount,
    /// The damage that the bearer has taken in this turn.
    Taken,
    /// The dice of the weapon in hand.
    Weapon,
    /// The damage of a blow with no weapon.
    Unarmed,
    Credits,
    Left(String),
    Size(String),
    Die(String),
    Figure(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Node {
    Number(i32),
    Variable(Variable),
    Dice(Box<Node>, Box<Node>),
    Joined(Box<Node>, char, Box<Node>),
    Most(Vec<Node>),
    Least(Vec<Node>),
    /// One, and one more for each of these levels that is reached.
    Steps(Vec<Node>),
}

/// What a formula's names stand for.
pub trait Figures {
    fn value(&self, variable: &Variable) -> Amount;
}

/// Dice and a number. A negative count of dice is taken away.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Amount {
    /// Each with its count.
    dice: SmallVec<[(i32, Die); 2]>,
    pub flat: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Die {
    sides: i32,
    /// A face of at most this is rolled again, once.
    low: i32,
}

impl From<i32> for Amount {
    fn from(flat: i32) -> Self {
        Self { dice: SmallVec::new(), flat: flat.clamp(-LARGEST, LARGEST) }
    }
}

impl Amount {
    pub fn of(count: i32, sides: i32) -> Self {
        let dice =
            (count > 0 && sides > 0).then_some((count.min(MOST_DICE), Die { sides: sides.min(100), low: 0 }));
        Self { dice: dice.into_iter().collect(), flat: 0 }
    }

    #[must_use]
    pub fn plus(mut self, other: &Self) -> Self {
        for &(count, die) in &other.dice {
            match self.dice.iter_mut().find(|(_, held)| *held == die) {
                Some((held, _)) => *held = (*held + count).clamp(-MOST_DICE, MOST_DICE),
                None => self.dice.push((count, die)),
            }
        }
        self.dice.retain(|(count, _)| *count != 0);
        Self { dice: self.dice, ..Self::from(self.flat + other.flat) }
    }

    fn joined(self, operator: char, right: &Self) -> Self {
        match operator {
            '+' => self.plus(right),
            '-' => self.plus(&right.times(-1)),
            '*' if right.has_dice() => right.times(self.flat),
            '*' => self.times(right.flat),
            _ => self.flat.checked_div_euclid(right.flat).unwrap_or(0).into(),
        }
    }

    /// So many times the dice, and the number.
    #[must_use]
    pub fn times(&self, factor: i32) -> Self {
        let scaled = |count: i32| count.saturating_mul(factor).clamp(-MOST_DICE, MOST_DICE);
        let dice = self.dice.iter().map(|&(count, die)| (scaled(count), die));
        Self {
            dice: dice.filter(|(count, _)| *count != 0).collect(),
            ..Self::from(self.flat.saturating_mul(factor))
        }
    }

    /// A face of at most `low` is rolled again, once.
    #[must_use]
    pub fn rerolling(mut self, low: i32) -> Self {
        self.dice.iter_mut().for_each(|(_, die)| die.low = low.min(die.sides - 1).max(0));
        self
    }

    /// With so many more of its first dice.
    #[must_use]
    pub fn with_more_dice(self, count: i32) -> Self {
        let more = Self::of(count, self.dice.first().map_or(0, |(_, die)| die.sides));
        self.plus(&more)
    }

    pub fn has_dice(&self) -> bool {
        !self.dice.is_empty()
    }

    /// The dice that these would throw, without any number.
    pub fn dice_of(dice: &Dice) -> Self {
        let each = dice.first_dice().into_iter();
        each.fold(Self::default(), |all, (count, die)| {
            all.plus(&Self::of(count.try_into().unwrap_or(MOST_DICE), *die.faces().end()))
        })
    }

    pub fn count(&self) -> i32 {
        self.dice.iter().map(|(count, _)| count.max(&0)).sum()
    }

    pub fn most(&self) -> i32 {
        self.flat + self.dice.iter().map(|&(count, die)| count.max(count * die.sides)).sum::<i32>()
    }

    pub fn twice_the_mean(&self) -> i32 {
        2 * self.flat + self.dice.iter().map(|(count, die)| count * (die.sides + 1)).sum::<i32>()
    }

    #[must_use]
    pub fn without_number(&self) -> Self {
        Self { dice: self.dice.clone(), flat: 0 }
    }

    pub fn added_to(&self, dice: &Dice) -> Dice {
        if !self.has_dice() {
            return dice.plus(self.flat);
        }
        Dice::try_from(format!("{dice}+{self}").replace("+-", "-")).unwrap_or_else(|_| dice.clone())
    }

    pub fn dice(&self) -> Dice {
        match self.dice[..] {
            [] => Dice::flat(self.flat),
            [(count @ 1.., Die { sides: sides @ 2..=20, low: 0 })] => {
                Dice::of(count.unsigned_abs(), sides.unsigned_abs()).plus(self.flat)
            }
            _ => Dice::try_from(self.to_string()).unwrap_or(Dice::flat(self.flat)),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dice = self.dice.iter().map(|(count, Die { sides, low })| match low {
            0 => format!("{count:+}d{sides}"),
            _ => format!("{count:+}d{sides}ro<{}", low + 1),
        });
        let flat = (self.flat != 0 || !self.has_dice()).then(|| format!("{:+}", self.flat));
        out.pad(dice.chain(flat).join("").trim_start_matches('+'))
    }
}

impl Node {
    fn amount(&self, figures: &dyn Figures) -> Amount {
        let number = |node: &Self| node.amount(figures).flat;
        match self {
            Self::Number(number) => (*number).into(),
            Self::Variable(variable) => figures.value(variable),
            Self::Dice(count, sides) => Amount::of(number(count), number(sides)),
            Self::Joined(left, operator, right) => {
                left.amount(figures).joined(*operator, &right.amount(figures))
            }
            Self::Most(all) => all.iter().map(number).max().unwrap_or(0).into(),
            Self::Least(all) => all.iter().map(number).min().unwrap_or(0).into(),
            Self::Steps(levels) => {
                let level = figures.value(&Variable::Level).flat;
                (1 + levels.iter().map(|step| i32::from(number(step) <= level)).sum::<i32>()).into()
            }
        }
    }

    fn names(&self, is: fn(&Variable) -> bool) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Variable(variable) => is(variable),
            Self::Dice(left, right) | Self::Joined(left, _, right) => left.names(is) || right.names(is),
            Self::Most(all) | Self::Least(all) | Self::Steps(all) => all.iter().any(|node| node.names(is)),
        }
    }

    /// Whether it holds dice. Nothing, if they stand where only a number can.
    fn holds_dice(&self) -> Option<bool> {
        let plain = |node: &Self| node.holds_dice() == Some(false);
        match self {
            Self::Number(_) => Some(false),
            Self::Variable(variable) => {
                Some(matches!(variable, Variable::Die(_) | Variable::Weapon | Variable::Unarmed))
            }
            Self::Dice(count, sides) => (plain(count) && plain(sides)).then_some(true),
            Self::Joined(left, operator, right) => {
                match (left.holds_dice()?, operator, right.holds_dice()?) {
                    (true, '*', true) | (true, '/', _) | (_, '/', true) => None,
                    (left, _, right) => Some(left || right),
                }
            }
            Self::Most(all) | Self::Least(all) | Self::Steps(all) => all.iter().all(plain).then_some(false),
        }
    }
}

type Parsed = Result<Node, EmptyError>;

fn chain(input: &mut &str, operators: [char; 2], mut part: fn(&mut &str) -> Parsed) -> Parsed {
    let first = part.parse_next(input)?;
    let rest: Vec<_> = repeat(0.., (one_of(operators), part)).parse_next(input)?;
    Ok(rest
        .into_iter()
        .fold(first, |left, (operator, right)| Node::Joined(left.into(), operator, right.into())))
}

fn sum(input: &mut &str) -> Parsed {
    chain(input, ['+', '-'], |input| chain(input, ['*', '/'], signed))
}

fn signed(input: &mut &str) -> Parsed {
    let minus = preceded(space0, opt(one_of(['+', '-']))).parse_next(input)? == Some('-');
    let (count, sides, _) = (atom, opt(preceded('d', atom)), space0).parse_next(input)?;
    let node = match sides {
        Some(sides) => Node::Dice(count.into(), sides.into()),
        None => count,
    };
    Ok(if minus { Node::Joined(Node::Number(0).into(), '-', node.into()) } else { node })
}

fn atom(input: &mut &str) -> Parsed {
    let figure = preceded('$', take_while(1.., |letter: char| letter.is_ascii_lowercase() || letter == '_'));
    alt((
        digit1.parse_to().map(Node::Number),
        delimited('(', sum, ')'),
        figure.map(|name: &str| Node::Variable(Variable::Figure(name.to_owned()))),
        word,
    ))
    .parse_next(input)
}

fn word(input: &mut &str) -> Parsed {
    let list = |input: &mut &str| delimited('(', separated(1.., sum, ','), ')').parse_next(input);
    let pool =
        |input: &mut &str| delimited('(', take_till(1.., ')'), ')').map(str::to_owned).parse_next(input);
    Ok(Node::Variable(match alpha1.parse_next(input)? {
        "max" => return list(input).map(Node::Most),
        "min" => return list(input).map(Node::Least),
        "steps" => return list(input).map(Node::Steps),
        "left" => Variable::Left(pool(input)?),
        "size" => Variable::Size(pool(input)?),
        "die" => Variable::Die(pool(input)?),
        "credits" => Variable::Credits,
        "MIG" => Variable::Modifier(Attribute::Might),
        "AGI" => Variable::Modifier(Attribute::Agility),
        "END" => Variable::Modifier(Attribute::Endurance),
        "INT" => Variable::Modifier(Attribute::Intellect),
        "WIS" => Variable::Modifier(Attribute::Wisdom),
        "PRE" => Variable::Modifier(Attribute::Presence),
        "ownAGI" => Variable::OwnAgility,
        "level" => Variable::Level,
        "prof" => Variable::Proficiency,
        "cast" => Variable::Casting,
        "slot" => Variable::Slot,
        "upcast" => Variable::Upcast,
        "invested" => Variable::Invested,
        "hp" => Variable::Hp,
        "maxhp" => Variable::MaxHp,
        "temp" => Variable::TempHp,
        "shield" => Variable::Shield,
        "speed" => Variable::Speed,
        "amount" => Variable::Amount,
        "taken" => Variable::Taken,
        "weapon" => Variable::Weapon,
        "unarmed" => Variable::Unarmed,
        _ => return Err(EmptyError),
    }))
}

impl Formula {
    pub fn amount(&self, figures: &dyn Figures) -> Amount {
        self.0.1.amount(figures)
    }

    pub fn has_dice(&self) -> bool {
        self.0.1.holds_dice() == Some(true)
    }

    /// The number, if it is nothing else.
    pub fn constant(&self) -> Option<i32> {
        if let Node::Number(number) = self.0.1 { Some(number) } else { None }
    }

    pub fn names_the_weapon(&self) -> bool {
        self.0.1.names(|variable| *variable == Variable::Weapon)
    }
}

impl From<i32> for Formula {
    fn from(number: i32) -> Self {
        Self(Arc::new((number.to_string(), Node::Number(number))))
    }
}

impl FromStr for Formula {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST || text.matches('(').count() > MOST_BRACKETS {
            return Err(format!("a formula has at most {LONGEST} characters and {MOST_BRACKETS} brackets"));
        }
        if let Ok(number) = text.parse::<i32>() {
            return Ok(number.clamp(-LARGEST, LARGEST).into());
        }
        let node = sum.parse(text).map_err(|fault| {
            let rest = text.get(fault.offset()..).unwrap_or(text);
            format!("the formula \"{text}\" cannot be read from \"{rest}\"")
        })?;
        match node.holds_dice() {
            Some(_) => Ok(Self(Arc::new((text.to_owned(), node)))),
            None => Err(format!("the formula \"{text}\" has dice where only a number can stand")),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0.0)
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0.1 {
            Node::Number(number) => out.serialize_i32(number),
            _ => out.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Written;

        impl de::Visitor<'_> for Written {
            type Value = Formula;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a whole number, or a formula in quotes")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Formula, E> {
                self.visit_str(&number.to_string())
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Formula, E> {
                self.visit_str(&number.to_string())
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Formula, E> {
                text.parse().map_err(E::custom)
            }
        }

        input.deserialize_any(Written)
    }
}
