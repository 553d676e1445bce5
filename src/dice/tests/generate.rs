//! Generators of syntax trees.

use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use crate::dice::pool::{Comparison, Die, Keep, Pick, Pool, Reroll, Tally, Test};
use crate::dice::tree::{Choice, Digits, Node, Operator, Rounding};
use crate::dice::{Dice, Expression, Target};

fn test(sides: u32) -> impl Strategy<Value = Test> {
    use Comparison::*;
    (select(&[Equal, Below, AtMost, Above, AtLeast]), -1..=i64::from(sides))
        .prop_map(|(comparison, number)| Test(comparison, number))
}

fn keep(most: u32) -> impl Strategy<Value = Keep> {
    use Pick::*;
    (select(&[KeepHighest, KeepLowest, DropHighest, DropLowest]), 0..=most)
        .prop_map(|(pick, number)| Keep(pick, number))
}

/// Any mix of rules that lets the dice come to rest.
pub fn pool(count: u32, sides: u32) -> impl Strategy<Value = Pool> {
    let die = prop_oneof![5 => (1..=sides).prop_map(Die::Sides), 1 => Just(Die::Fudge)];
    let reroll = prop_oneof![test(sides).prop_map(Reroll::Once), test(sides).prop_map(Reroll::UntilClear)];
    let clamp = || weighted(0.2, -1..=i64::from(sides) + 1);
    let tally = (test(sides), weighted(0.5, test(sides)));
    (
        prop_oneof![1 => Just(0), 20 => 1..=count],
        die,
        weighted(0.4, reroll),
        weighted(0.5, weighted(0.6, test(sides))),
        (clamp(), clamp()),
        weighted(0.7, keep(count + 1)),
        weighted(0.3, tally),
    )
        .prop_map(|(count, die, reroll, explode, (min, max), keep, tally)| Pool {
            count,
            die,
            reroll,
            explode: explode.map(|faces| faces.unwrap_or(Pool::plain(count, die).top_face())),
            min,
            max,
            keep,
            tally: tally.map(|(hit, fail)| Tally { hit, fail }),
        })
        .prop_filter("the rules must make sense", |pool| {
            let rests = |&face: &i32| !(rerolled_away(pool, face) || pool.explodes_on(face));
            pool.die.faces().any(|face| rests(&face))
                && pool.min.unwrap_or(i64::MIN) <= pool.max.unwrap_or(i64::MAX)
        })
}

pub fn rerolled_away(pool: &Pool, face: i32) -> bool {
    matches!(pool.reroll, Some(Reroll::UntilClear(test)) if test.passes(face.into()))
}

pub fn sum(pool: impl Strategy<Value = Pool> + 'static, depth: u32) -> impl Strategy<Value = Dice> {
    use Operator::*;
    let number = prop_oneof![8 => -4..=9_i64, 1 => Just(3_000_000)];
    let page = prop_oneof![
        12 => pool.prop_map(Node::Pool),
        6 => number.prop_map(Node::Number),
        1 => select(&[Digits::D66, Digits::D666]).prop_map(Node::Digits),
    ];
    page.prop_recursive(depth, 8, 2, |inner| {
        let binary = (inner.clone(), select(&[Add, Subtract, Multiply, Divide]), inner.clone()).prop_map(
            |(left, operator, right)| match (operator, &right) {
                (Divide, Node::Number(0)) => left,
                _ => left.join(operator, right),
            },
        );
        let rounded = (inner.clone(), select(&[Rounding::Down, Rounding::Up]), inner.clone()).prop_map(
            |(left, rounding, right)| match left.divides() || right.divides() || right == Node::Number(0) {
                true => left,
                false => Node::Rounded(left.into(), rounding, right.into()),
            },
        );
        let choice =
            prop_oneof![1 => select(&[Choice::Max, Choice::Min]), 3 => keep(3).prop_map(Choice::Keep)];
        let among = (proptest::collection::vec(inner.clone(), 2..=4), choice)
            .prop_map(|(totals, choice)| Node::Among(totals, choice));
        prop_oneof![5 => binary, 1 => rounded, 3 => among, 1 => inner.prop_map(Node::negated)]
    })
    .prop_map(Dice)
}

pub fn expression() -> impl Strategy<Value = Expression> {
    let label = weighted(0.3, "[a-z#é火]([a-z0-9 #+]{0,8}[a-z])?");
    let repeats = prop_oneof![Just(1), 1..=100_u32];
    let target = prop_oneof![(-50..50_i64).prop_map(Target::AtLeast), (-50..50_i64).prop_map(Target::AtMost)];
    (repeats, sum(pool(300, 1000), 3), weighted(0.4, target), label)
        .prop_map(|(repeats, dice, target, label)| Expression { repeats, dice, target, label })
}

/// Text that is often nearly notation, with numbers at and past the limits.
pub fn near_notation() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "d", "d6", "2d6", "4dF", "d%", "adv", "0", "1", "3", "10000", "1000001", "1000000000000",
        "99999999999999999999", "+", "-", "*", "/", "(", ")", "kh", "kl", "dh", "dl", "!", "r",
        "ro", "rr", "min", "max", ">=", "<", "=", "f", "x", " vs ", "#", " ", "\t", "\n", "火", "İ",
        "*1000000000000", "min1000000000000", "max-1000000000000", "×", "÷", "–", "{", "}", ",", ",000",
        "!{>=2}", "!{<3}", "!{2}", "max(", "ceil(", "/2)", ",d4}", "d66", " under ", "^", "%", "[", "p",
    ];
    let start = select(&["", "d6", "3d4", "(2d6!", "{d6,2", "min(d8,"]);
    (start, proptest::collection::vec(select(PIECES), 0..6))
        .prop_map(|(start, pieces)| start.to_owned() + &pieces.concat())
}
