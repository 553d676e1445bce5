//! Reading a sum: its operators, brackets, functions and terms.

use winnow::Parser;
use winnow::ascii::Caseless;
use winnow::combinator::{alt, opt, terminated};
use winnow::token::one_of;

use super::advice::{self, slip};
use super::error::{Refusal, refuse};
use super::rules::{keep, pick, rules};
use super::tokens::{MINUS, at_most, digits, eat, eat_spaced, in_range, is_times, spaces, thousands, word};
use crate::dice::limits;
use crate::dice::pool::{Die, Pick, Pool};
use crate::dice::tree::{Choice, Digits, Node, Operator, Rounding};

/// Reads a sum, holding it to the limits as it goes.
#[derive(Default)]
pub struct Reader {
    terms: u32,
    dice: u32,
    depth: u32,
    /// Here a comma parts totals, and not thousands.
    in_a_list: bool,
}

#[derive(Clone, Copy)]
enum Opener {
    Minus,
    Bracket,
    Brace,
    Extreme(Choice),
    Round(Rounding),
}

impl Reader {
    pub fn sum(&mut self, input: &mut &str) -> Result<Node, Refusal> {
        let sign = || alt(('+'.value(Operator::Add), one_of(MINUS).value(Operator::Subtract)));
        let mut node = self.product(input)?;
        while let Some(operator) = eat_spaced(input, sign()) {
            node = node.join(operator, self.product(input)?);
        }
        Ok(node)
    }

    fn product(&mut self, input: &mut &str) -> Result<Node, Refusal> {
        let mut node = self.factor(input)?;
        while let Some(operator) = product_sign(input)? {
            let at = input.trim_start();
            let right = self.factor(input)?;
            if operator == Operator::Divide && right == Node::Number(0) {
                return refuse(at, "nothing can be divided by zero; use another number");
            }
            node = node.join(operator, right);
        }
        Ok(node)
    }

    fn factor(&mut self, input: &mut &str) -> Result<Node, Refusal> {
        eat(input, (spaces, opt(terminated('+', spaces))));
        let at = *input;
        let Some(opener) = opener(input) else {
            return self.term(input);
        };
        let what = "brackets and minus signs inside one another";
        self.depth = at_most(limits::NESTING, (self.depth + 1).into(), at, what)?;
        let node = match opener {
            Opener::Minus => self.factor(input)?.negated(),
            Opener::Bracket => self.bracketed(input)?,
            Opener::Brace => self.braced(input, at)?,
            Opener::Extreme(choice) => match self.list(input, ')')? {
                totals if totals.len() > 1 => Node::Among(totals, choice),
                _ => return refuse(at, "this chooses among two totals or more, as in `max(1,1d4-2)`"),
            },
            Opener::Round(rounding) => rounded(rounding, self.bracketed(input)?, at)?,
        };
        self.depth -= 1;
        Ok(node)
    }

    fn bracketed(&mut self, input: &mut &str) -> Result<Node, Refusal> {
        let node = self.sum(input)?;
        close(input, ')')?;
        Ok(node)
    }

    fn braced(&mut self, input: &mut &str, at: &str) -> Result<Node, Refusal> {
        let totals = self.list(input, '}')?;
        // Roll20 would keep among the dice of a lone total.
        if totals.len() < 2 {
            return refuse(at, "braces keep among two totals or more, as in `{1d6,1d8}kh1`");
        }
        let at = input.trim_start();
        match eat_spaced(input, pick) {
            Some(pick) => Ok(Node::Among(totals, Choice::Keep(keep(pick, input, at)?))),
            None => refuse(at, "totals in braces can only be kept or dropped; add `kh`, `kl`, `dh` or `dl`"),
        }
    }

    fn list(&mut self, input: &mut &str, closer: char) -> Result<Vec<Node>, Refusal> {
        let outside = std::mem::replace(&mut self.in_a_list, true);
        let mut totals = vec![self.sum(input)?];
        while eat_spaced(input, ',').is_some() {
            if input.starts_with("00") {
                return refuse(input, "a comma parts the totals here; write thousands as `1000`");
            }
            totals.push(self.sum(input)?);
        }
        self.in_a_list = outside;
        close(input, closer)?;
        Ok(totals)
    }

    fn term(&mut self, input: &mut &str) -> Result<Node, Refusal> {
        let at = *input;
        self.terms = at_most(limits::TERMS, (self.terms + 1).into(), at, "terms")?;
        if let Some(number) = (!self.in_a_list).then(|| thousands(input)).flatten() {
            return in_range(number, at).map(Node::Number);
        }
        let named = alt((
            alt((Caseless("advantage"), Caseless("adv"))).value(Pick::KeepHighest),
            alt((Caseless("disadvantage"), Caseless("dis"))).value(Pick::KeepLowest),
        ));
        let pool = if let Some(pick) = eat(input, named) {
            Pool::keeping_one(2, 20, pick)
        } else {
            match (digits(input), die(input)?) {
                (count, Some(die)) => {
                    Pool::plain(at_most(limits::DICE, count.unwrap_or(1), at, "dice")?, die)
                }
                (Some(number), None) => return in_range(number, at).map(Node::Number),
                (None, None) => return refuse(at, advice::no_term(at)),
            }
        };
        self.dice = at_most(limits::DICE, (self.dice + pool.count).into(), at, "dice")?;
        let pool = rules(input, pool)?;
        // With a count or a rule, as in `1d66` or `d66!`, it is one die of so many sides.
        let written = at.get(..at.len() - input.len()).unwrap_or_default();
        let digits = [Digits::D66, Digits::D666];
        let digits = digits.into_iter().find(|digits| written.eq_ignore_ascii_case(digits.into()));
        Ok(digits.map_or(Node::Pool(pool), Node::Digits))
    }
}

fn product_sign(input: &mut &str) -> Result<Option<Operator>, Refusal> {
    let at = input.trim_start();
    if let Some(fix) = advice::doubled_sign(at) {
        return refuse(at, fix);
    }
    let mut rest = at.chars();
    let operator = match rest.next() {
        Some('*' | '×' | '✕' | '⋅' | '∗') => Operator::Multiply,
        Some('/' | '÷') => Operator::Divide,
        _ if is_times(at) => Operator::Multiply,
        _ => return Ok(None),
    };
    *input = rest.as_str();
    Ok(Some(operator))
}

fn opener(input: &mut &str) -> Option<Opener> {
    let name = word(input);
    let mut rest = input.get(name.len()..)?.trim_start().chars();
    let opener = match (name.to_lowercase().as_str(), rest.next()?) {
        ("", '(') => Opener::Bracket,
        ("", '{') => Opener::Brace,
        ("", sign) if MINUS.contains(&sign) => Opener::Minus,
        ("max", '(') => Opener::Extreme(Choice::Max),
        ("min", '(') => Opener::Extreme(Choice::Min),
        ("floor", '(') => Opener::Round(Rounding::Down),
        ("ceil", '(') => Opener::Round(Rounding::Up),
        _ => return None,
    };
    *input = rest.as_str();
    Some(opener)
}

fn close(input: &mut &str, closer: char) -> Result<(), Refusal> {
    if eat_spaced(input, closer).is_none() {
        let rest = input.trim_start();
        return match slip(input).filter(|_| !rest.starts_with([')', '}'])) {
            Some(fix) => refuse(rest, fix),
            None => refuse(rest, format!("a bracket is still open; add `{closer}`")),
        };
    }
    match word(input) {
        "d" | "D" | "dF" | "df" => refuse(input, advice::COMPUTED_DICE),
        _ => Ok(()),
    }
}

/// Other rollers keep fractions until the end. With just one division, that comes to the same.
fn rounded(rounding: Rounding, inner: Node, at: &str) -> Result<Node, Refusal> {
    match inner {
        Node::Binary(left, Operator::Divide, right) if !left.divides() && !right.divides() => {
            Ok(Node::Rounded(left, rounding, right))
        }
        _ => {
            refuse(at, format!("`{rounding}` takes one division, done last, as in `{rounding}((1d6+1)/2)+3`"))
        }
    }
}

fn die(input: &mut &str) -> Result<Option<Die>, Refusal> {
    if eat(input, one_of(['d', 'D'])).is_none() {
        return Ok(None);
    }
    let at = *input;
    let named = alt(('%'.value(Die::Sides(100)), one_of(['f', 'F']).value(Die::Fudge)));
    if let Some(die) = eat(input, named) {
        return Ok(Some(die));
    }
    match digits(input) {
        None => refuse(at, advice::no_sides(at)),
        Some(0) => refuse(at, "a die needs at least one side; try `d6`"),
        Some(sides) => Ok(Some(Die::Sides(at_most(limits::SIDES, sides, at, "sides")?))),
    }
}
