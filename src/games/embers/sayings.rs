//! How the dice log reads this game's lines. The first that fits decides.

use crate::engine::EventKind::{Action, Bookkeeping, Result, Roll};
use crate::engine::event::Sense::{Attempt, Death, Harm, Plain, Revision, Terms, Test};
use crate::engine::event::{Saying, saying};

pub const SAYINGS: &[Saying] = &[
    saying(Action, Attempt, "attacks {target}"),
    saying(Action, Attempt, "scraps for {_}"),
    saying(Action, Attempt, "leads the party away from {_}"),
    saying(Roll, Test, "{sum}: {verdict}"),
    saying(Roll, Terms, "{pool} vs {against}"),
    saying(Roll, Terms, "{pool}"),
    // Format 1 kept the pool as bookkeeping.
    saying(Bookkeeping, Terms, "{pool} vs {against}"),
    saying(Result, Harm, "takes {amount} hit{_}"),
    saying(Result, Plain, "finds {item}: {count}").reads("finds {item}", "{count}"),
    saying(Result, Revision, "luck: {was} → {verdict}").reads("spends luck: {verdict}", "was {was}"),
    saying(Result, Revision, "{was} → {verdict}").reads("falls to {verdict}", "was {was}"),
    saying(Result, Plain, "danger: {danger}").reads("meets danger: {danger}", ""),
    saying(Result, Death, "is slain"),
];
