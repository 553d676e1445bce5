use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::engine::{Bounded, Name, asset};

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    shapes: Vec<Shape>,
    by_name: BTreeMap<Name, Option<Bounded<0, 5>>>,
    span: RangeInclusive<i32>,
    wrapped: (Wrapped, Pair, Bare, ()),
    lenient: Lenient,
    any: serde_json::Value,
}

#[derive(Debug, PartialEq, Deserialize)]
enum Shape {
    Dot,
    Ring(Lenient),
    Line(i64, char),
    Block { side: f32, filled: bool },
}

#[derive(Debug, PartialEq, Deserialize)]
struct Wrapped(NonZeroU8);

#[derive(Debug, PartialEq, Deserialize)]
struct Pair(u32, String);

#[derive(Debug, PartialEq, Deserialize)]
struct Bare;

#[derive(Debug, PartialEq, Deserialize)]
struct Lenient {
    known: u64,
}

const SAMPLE: &str = r#"(
    shapes: [Dot, Ring(known: 1), Line(-2, 'x'), Block(side: 1.5, filled: true)],
    by_name: {"a": 5, "b": None, "c": Some(0)},
    span: 1..=4,
    wrapped: (Wrapped(10), (7, "a\nb"), Bare, ()),
    lenient: (known: 2, known2: [(a: 1)]),
    any: {"k": [1, -1, 0.5, "s", 'c', true, None, Some(1), ()]},
)"#;

#[test]
fn values_and_faults_are_the_same_as_without_the_relay() {
    assert!(asset::read::<Sample>(SAMPLE).is_ok());
    for at in 0..SAMPLE.len() {
        for put in ["", "9", "x", ",", ")", "\"", "\n"] {
            let text = format!("{}{put}{}", &SAMPLE[..at], &SAMPLE[at + 1..]);
            assert_eq!(asset::read::<Sample>(&text), asset::dialect().from_str(&text), "{text}");
        }
    }
}
