//! How the dice log reads this game's lines. The first that fits decides.

use crate::engine::EventKind::{Result, Roll};
use crate::engine::event::Sense::{Hand, Plain, Triumph};
use crate::engine::event::{Saying, saying};

pub const SAYINGS: &[Saying] = &[
    saying(Roll, Hand, "rolls {faces} ({pool})").reads("rolls {faces}", "{pool}"),
    saying(Roll, Hand, "rolls {faces}"),
    saying(Roll, Hand, "is Tough: rerolls {_} and now has {faces}"),
    saying(Roll, Plain, "turns {_}"),
    saying(Result, Triumph, "lays {faces}: a triumph! {speed}").reads("triumphs with {faces}", "{speed}"),
    saying(Result, Hand, "lays {faces}: a success. {speed}").reads("lays {faces}", "{speed}"),
    saying(Result, Plain, "falters: {why}").reads("falters", "{why}"),
    saying(Result, Plain, "Setback: {damage}, Structure {change}")
        .reads("has a Setback: {damage}", "Structure {change}"),
    saying(Result, Plain, "Setback: {what}").reads("has a Setback: {what}", ""),
    saying(Result, Plain, "Engine Shed: rolls {roll}, {change}")
        .reads("rolls {roll} in the Engine Shed", "{change}"),
];
