//! Where the results of rolls come from.

use std::fmt::{self, Display};

use crate::dice::{Dice, Rolled, Stream};
use crate::engine::{Common, Done, Roll, Typed, Who};

/// A request for dice.
pub struct Call<'a> {
    pub who: Option<&'a Who>,
    pub purpose: &'a str,
    pub dice: &'a Dice,
    pub stream: Stream,
}

/// The result of a roll. It prints its dice and arithmetic, or the bare total if that is all there is.
#[derive(Clone, Debug)]
pub struct Thrown {
    pub(in crate::engine) total: i64,
    pub(in crate::engine) rolled: Option<Rolled>,
}

impl Thrown {
    /// Held within a billion, so that rules can add to it freely.
    pub fn total(&self) -> i32 {
        self.total.clamp(-1_000_000_000, 1_000_000_000) as i32
    }

    /// The dice as they fell, without their total.
    pub fn dice(&self) -> String {
        self.working().unwrap_or_else(|| self.total.to_string())
    }

    /// Nothing, if only the total is known.
    pub fn working(&self) -> Option<String> {
        self.rolled.as_ref().map(Rolled::working)
    }

    pub fn exact_total(&self) -> i64 {
        self.total
    }
}

impl Display for Thrown {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.rolled {
            Some(rolled) => rolled.fmt(out),
            None => self.total.fmt(out),
        }
    }
}

/// Sorts hands, given as counts of each face, into the kinds that a rule can tell apart.
pub type Judge<'a> = &'a dyn Fn(&[u32]) -> u32;

/// Where results come from: the table's dice, or the odds trying each result in turn.
pub trait Dealer {
    fn total(&mut self, call: &Call<'_>, common: &mut Common) -> Done<Thrown>;

    fn hand(&mut self, call: &Call<'_>, judge: Judge<'_>, common: &mut Common) -> Done<Vec<i32>>;

    /// Whether the odds have worked through a result of this kind already, and count this one with it.
    fn has_covered(&mut self, _kind: u32) -> bool {
        false
    }

    /// Whether anyone will read the log.
    fn is_watched(&self) -> bool;

    /// Says that the command will roll just these dice, so many times.
    fn make_ready(&mut self, _dice: &Dice, _times: u32) {}

    /// Holds typed faces back, if there are no more than so many, and lets the program roll meanwhile.
    fn hold_back(&mut self, _faces: usize) {}

    /// Deals the faces that were held back, or if they are not `wanted`, forgets them.
    fn let_go(&mut self, _wanted: bool) {}

    fn set_faces_aside(&mut self) -> Vec<Typed> {
        Vec::new()
    }

    /// An action goes on after a reaction: with any faces that are left over, or else with these,
    /// and then by the program's dice.
    fn go_on_with(&mut self, _faces: Vec<Typed>) {}

    /// The rolls that were made, once the command is over.
    fn take_rolls(&mut self) -> Done<Vec<Roll>> {
        Ok(Vec::new())
    }
}
