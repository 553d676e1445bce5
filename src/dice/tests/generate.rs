//! Generators of syntax trees.

use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use crate::dice::pool::{Comparison, Die, Keep, Pick, Pool, Reroll, Tally, Test};
use crate::dice::tree::{Node, Operator};
use crate::dice::{Dice, Expression};

fn test(sides: u32) -> impl Strategy<Value = Test> {
    use Comparison::*;
    (select(&[Equal, Below, AtMost, Above, AtLeast]), -1..=i64::from(sides))
        .prop_map(|(comparison, number)| Test(comparison, number))
}

/// Any mix of rules that lets the dice come to rest.
pub fn pool(count: u32, sides: u32) -> impl Strategy<Value = Pool> {
    use Pick::*;
    let die = prop_oneof![5 => (1..=sides).prop_map(Die::Sides), 1 => Just(Die::Fudge)];
    let reroll = prop_oneof![test(sides).prop_map(Reroll::Once), test(sides).prop_map(Reroll::UntilClear)];
    let clamp = || weighted(0.2, -1..=i64::from(sides) + 1);
    let keep = (select(&[KeepHighest, KeepLowest, DropHighest, DropLowest]), 0..=count + 1);
    let tally = (test(sides), weighted(0.5, test(sides)));
    (
        prop_oneof![1 => Just(0), 20 => 1..=count],
        die,
        weighted(0.4, reroll),
        proptest::bool::weighted(0.4),
        (clamp(), clamp()),
        weighted(0.7, keep),
        weighted(0.3, tally),
    )
        .prop_map(|(count, die, reroll, explode, (min, max), keep, tally)| Pool {
            count,
            die,
            reroll,
            explode,
            min,
            max,
            keep: keep.map(|(pick, number)| Keep(pick, number)),
            tally: tally.map(|(hit, fail)| Tally { hit, fail }),
        })
        .prop_filter("the rules must make sense", |pool| {
            let rests = |&face: &i32| !(rerolled_away(pool, face) || pool.explode && face == pool.die.top());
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
    let page = prop_oneof![2 => pool.prop_map(Node::Pool), 1 => number.prop_map(Node::Number)];
    page.prop_recursive(depth, 8, 2, |inner| {
        let binary = (inner.clone(), select(&[Add, Subtract, Multiply, Divide]), inner.clone()).prop_map(
            |(left, operator, right)| match (operator, &right) {
                (Divide, Node::Number(0)) => left,
                _ => left.join(operator, right),
            },
        );
        prop_oneof![5 => binary, 1 => inner.prop_map(Node::negated)]
    })
    .prop_map(Dice)
}

pub fn expression() -> impl Strategy<Value = Expression> {
    let label = weighted(0.3, "[a-z#é火]([a-z0-9 #+]{0,8}[a-z])?");
    let repeats = prop_oneof![Just(1), 1..=100_u32];
    (repeats, sum(pool(300, 1000), 4), weighted(0.4, -50..50_i64), label)
        .prop_map(|(repeats, dice, target, label)| Expression { repeats, dice, target, label })
}

/// Text that is often nearly notation, with numbers at and past the limits.
pub fn near_notation() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "d", "d6", "2d6", "4dF", "d%", "adv", "0", "1", "3", "10000", "1000001", "1000000000000",
        "99999999999999999999", "+", "-", "*", "/", "(", ")", "kh", "kl", "dh", "dl", "!", "r",
        "ro", "rr", "min", "max", ">=", "<", "=", "f", "x", " vs ", "#", " ", "\t", "\n", "火", "İ",
        "*1000000000000", "min1000000000000", "max-1000000000000",
    ];
    let start = select(&["", "d6", "3d4", "(2d6!"]);
    (start, proptest::collection::vec(select(PIECES), 0..6))
        .prop_map(|(start, pieces)| start.to_owned() + &pieces.concat())
}
