//! How the dice log reads this game's lines. The first that fits decides.

use crate::engine::EventKind::{Action, Result, Roll};
use crate::engine::event::Sense::{Amount, Attempt, Death, Harm, Outcome, Plain, Test};
use crate::engine::event::{Saying, saying};

pub const SAYINGS: &[Saying] = &[
    saying(Action, Attempt, "attacks {target} with {what}"),
    saying(Action, Attempt, "shoots {target} with {what}"),
    saying(Action, Attempt, "casts {what} at {target}"),
    saying(Action, Attempt, "triggers the {what}"),
    saying(Roll, Outcome, "has penetration{_}: {verdict}"),
    saying(Roll, Test, "{sum}: it stops").reads("stops bleeding", ""),
    saying(Roll, Test, "{sum}: bleeds on").reads("bleeds on", ""),
    saying(Roll, Test, "{sum}: lives").reads("lives", ""),
    saying(Roll, Test, "{sum}: dies").reads("does not survive", ""),
    saying(Roll, Test, "{sum}: charge set").reads("sets the charge", ""),
    saying(Roll, Test, "{sum}: not set").reads("fails to set the charge", ""),
    saying(Result, Plain, "has armour worn down: {change}").reads("has armour worn down", "{change}"),
    saying(Roll, Amount, "{sum} deals {_}"),
    saying(Result, Harm, "takes {amount} {_}"),
    saying(Result, Outcome, "wins, {score}").reads("wins", "{score}"),
    saying(Result, Outcome, "holds on a tie at {_}"),
    saying(Result, Death, "is ash, {_}"),
];
