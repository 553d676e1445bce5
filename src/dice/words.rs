//! What an expression means, in words.

use super::expression::{Expression, Target};
use super::pool::{Comparison, Keep, Pick, Pool, Reroll, Tally, Test};
use super::tree::{Choice, Dice, Digits, Node, Operator, Rounding, Style};

struct Words {
    /// Inside a longer sum, brackets show how far a group's rules reach.
    alone: bool,
}

impl Style for Words {
    const MINUS: &str = "minus ";

    fn pool(&mut self, pool: &Pool, out: &mut String) {
        let (dice, rules) = (Pool::plain(pool.count, pool.die), rules(pool).join(", "));
        out.push_str(&match (rules.is_empty(), self.alone) {
            (true, true) if pool.count > 1 => format!("the sum of {dice}"),
            (true, _) => dice.to_string(),
            (false, true) => format!("{dice}, {rules}"),
            (false, false) => format!("{dice} ({rules})"),
        });
    }

    fn digits(&mut self, digits: Digits, out: &mut String) {
        out.push_str(match digits {
            Digits::D66 => "two d6 (as tens and units)",
            Digits::D666 => "three d6 (as hundreds, tens and units)",
        });
    }

    fn rounded(rounding: Rounding) -> [String; 3] {
        let way = if rounding == Rounding::Up { "up" } else { "down" };
        ["(".to_owned(), " divided by ".to_owned(), format!(", rounding {way})")]
    }

    fn among(choice: Choice) -> (&'static str, String) {
        match choice {
            Choice::Max => ("the highest of (", ")".to_owned()),
            Choice::Min => ("the lowest of (", ")".to_owned()),
            Choice::Keep(keep) => ("(", format!("; {})", keeping(keep))),
        }
    }

    fn operator(operator: Operator, out: &mut String) {
        out.push_str(match operator {
            Operator::Add => " plus ",
            Operator::Subtract => " minus ",
            Operator::Multiply => " times ",
            Operator::Divide => " divided (rounding down) by ",
        });
    }
}

fn rules(pool: &Pool) -> Vec<String> {
    let reroll = pool.reroll.map(|reroll| match reroll {
        Reroll::Once(test) => format!("rerolling {} once", faces(test)),
        Reroll::UntilClear(test) => format!("rerolling {} until clear", faces(test)),
    });
    let explode = pool.explode.map(|test| match test {
        Test(Comparison::Equal, face) => format!("adding a die for each {face}"),
        _ => format!("adding a die for each that shows {}", faces(test)),
    });
    let min = pool.min.map(|min| format!("each die at least {min}"));
    let max = pool.max.map(|max| format!("each die at most {max}"));
    let keep = pool.keep.map(keeping);
    let hit = (pool.tally).map(|tally| format!("counting the dice that show {}", faces(tally.hit)));
    let fail =
        (pool.tally.and_then(|tally| tally.fail)).map(|fail| format!("less those that show {}", faces(fail)));
    let rules = [reroll, explode, min, max, keep, hit, fail];
    rules.into_iter().flatten().collect()
}

fn keeping(Keep(pick, number): Keep) -> String {
    let which = match pick {
        Pick::KeepHighest => "keeping the highest",
        Pick::KeepLowest => "keeping the lowest",
        Pick::DropHighest => "dropping the highest",
        Pick::DropLowest => "dropping the lowest",
    };
    match number {
        1 => which.to_owned(),
        _ => format!("{which} {number}"),
    }
}

fn faces(Test(comparison, number): Test) -> String {
    match comparison {
        Comparison::Equal => number.to_string(),
        Comparison::Below => format!("less than {number}"),
        Comparison::AtMost => format!("{number} or less"),
        Comparison::Above => format!("more than {number}"),
        Comparison::AtLeast => format!("{number} or more"),
    }
}

impl Dice {
    pub fn in_words(&self) -> String {
        let alone = matches!(self.0, Node::Pool(_));
        self.0.written(&mut Words { alone })
    }
}

impl Expression {
    pub fn in_words(&self) -> String {
        let mut words = self.dice.in_words();
        match self.target {
            Some(Target::AtLeast(number)) => words += &format!("; succeeds on a total of {number} or more"),
            Some(Target::AtMost(number)) => words += &format!("; succeeds on a total of {number} or less"),
            None => {}
        }
        if self.repeats != 1 {
            words += &format!("; rolled {} times", self.repeats);
        }
        words
    }

    /// A word of warning where a count of dice may have been meant as a test of the total.
    pub fn hint(&self) -> Option<String> {
        let (Node::Pool(pool), None) = (&self.dice.0, self.target) else {
            return None;
        };
        let Some(Tally { hit, fail: None }) = pool.tally else {
            return None;
        };
        let summed = Pool { tally: None, ..*pool };
        let test = match hit {
            Test(Comparison::AtLeast, number) => format!("vs {number}"),
            Test(Comparison::Above, number) => format!("vs {}", number + 1),
            Test(Comparison::AtMost, number) => format!("under {number}"),
            Test(Comparison::Below, number) => format!("under {}", number - 1),
            Test(Comparison::Equal, number) => format!("vs {number}` or `{summed} under {number}"),
        };
        let mut hint = format!("`{pool}` counts dice; `{summed} {test}` tests the total");
        // Roll20 reads a comparison after `!` as the faces that explode.
        let exploding = Pool { explode: Some(hit), ..summed };
        if pool.explode == Some(pool.top_face())
            && exploding != summed
            && exploding.to_string().parse::<Dice>().is_ok()
        {
            hint += &format!(", and `{exploding}` explodes on {}", faces(hit));
        }
        Some(hint)
    }
}
