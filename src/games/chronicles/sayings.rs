//! How the dice log reads this game's lines. The first that fits decides.

use crate::engine::EventKind::{Action, Bookkeeping, Result, Roll};
use crate::engine::event::Sense::{Amount, Attempt, Death, Detail, Harm, Plain, Turn};
use crate::engine::event::{Saying, saying};

pub const SAYINGS: &[Saying] = &[
    saying(Action, Detail, "strikes from hiding"),
    saying(Action, Detail, "lifts {_} with {_}"),
    saying(Action, Plain, "pays {ap} AP: walk {way}").reads("walks {way}", "{ap} AP"),
    saying(Action, Plain, "pays {ap} AP: run {way}").reads("runs {way}", "{ap} AP"),
    saying(Action, Plain, "pays {ap} AP: sneak {way}").reads("sneaks {way}", "{ap} AP"),
    saying(Action, Plain, "pays {ap} AP: jump {way}").reads("jumps {way}", "{ap} AP"),
    saying(Action, Plain, "pays {ap} AP: crawl {way}").reads("crawls {way}", "{ap} AP"),
    saying(Action, Plain, "pays {ap} AP: prepare {way}").reads("prepares {way}", "{ap} AP"),
    saying(Action, Plain, "pays {ap} AP: begin {way}").reads("begins {way}", "{ap} AP"),
    saying(Action, Plain, "pays {ap} AP: reload {way}").reads("reloads {way}", "{ap} AP"),
    saying(Action, Attempt, "pays {ap} AP: {what} at {place}").reads(": {what} at {place}", "{ap} AP"),
    saying(Action, Attempt, "pays {ap} AP: {what}").reads(": {what}", "{ap} AP"),
    saying(Action, Attempt, "acts: {what} at {place}").reads(": {what} at {place}", ""),
    saying(Action, Attempt, "acts: {what}").reads(": {what}", ""),
    saying(Action, Attempt, "releases {what} at {_}"),
    saying(Roll, Amount, "rolls {_}: {sum}"),
    saying(Roll, Plain, "Wild animals {_}"),
    saying(Roll, Plain, "No animal {_}"),
    saying(Result, Harm, "takes {amount} = {_}").reads("takes {amount}", ""),
    saying(Result, Harm, "takes {amount}"),
    saying(Result, Harm, "is unharmed{_}").reads("is unharmed", ""),
    saying(Result, Plain, "regains {amount} HP ({_})").reads("regains {amount} HP", ""),
    saying(Result, Death, "is overkilled{_}"),
    saying(Bookkeeping, Turn, "{_} to act"),
    saying(Bookkeeping, Detail, "refills"),
    saying(Bookkeeping, Detail, "{_} regrows: {_}"),
    saying(Bookkeeping, Detail, "knows of no enemy{_}"),
];
