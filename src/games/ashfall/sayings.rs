//! How the dice log reads this game's lines. The first that fits decides.

use crate::engine::EventKind::{Action, Result, Roll};
use crate::engine::Verdict;
use crate::engine::event::Sense::{Attempt, Blow, Death, Detail, Harm, Outcome, Plain, Test};
use crate::engine::event::{Saying, saying};

pub const SAYINGS: &[Saying] = &[
    saying(Action, Detail, "adds {_}"),
    saying(Action, Attempt, "casts {what}"),
    saying(Action, Attempt, "uses {what}"),
    saying(Action, Attempt, "throws {what}"),
    saying(Action, Attempt, "makes an {what}"),
    saying(Action, Attempt, "shoves {_}"),
    saying(Action, Attempt, "checks {what}"),
    saying(Roll, Blow(Verdict::CriticalSuccess), "crits {target}: {sum}"),
    saying(Roll, Blow(Verdict::Success), "hits {target}: {sum}"),
    saying(Roll, Blow(Verdict::Failure), "misses {target}: {sum}"),
    saying(Roll, Blow(Verdict::CriticalFailure), "fumbles at {target}: {sum}"),
    saying(Roll, Plain, "cannot succeed: {_}"),
    saying(Roll, Plain, "natural 1: {_}"),
    saying(Roll, Plain, "is shot at: {_}"),
    saying(Roll, Test, "{sum}, so the die needs {_}: {verdict}"),
    saying(Result, Detail, "saves for half"),
    saying(Result, Detail, "sends the {_}"),
    saying(Result, Harm, "takes {amount}"),
    saying(Result, Outcome, "wins the contest"),
    saying(Result, Outcome, "holds: a tie {_}"),
    saying(Result, Outcome, "A tie: {_}"),
    saying(Result, Outcome, "Group {what} vs {against}: {count}, {verdict}")
        .reads("Group {what}: {verdict}", "{count} vs {against}"),
    saying(Result, Plain, "gains XP: {change}").reads("gains XP", "{change}"),
    saying(Result, Plain, "reaches level {level}: {gains}").reads("reaches level {level}", "{gains}"),
    saying(Result, Death, "is drained of all life"),
];
