//! The dice of an entry, for playing its command again.

use crate::dice::Rolled;
use crate::engine::rules::dealer::{Call, Dealer, Judge};
use crate::engine::{Common, Done, Roll, Stop, Thrown};

/// It rolls nothing new. A modifier may have changed, but the dice and who threw them may not.
pub struct RecordedDice<'a>(std::slice::Iter<'a, Roll>);

impl<'a> RecordedDice<'a> {
    pub fn new(rolls: &'a [Roll]) -> Self {
        Self(rolls.iter())
    }

    fn deal(&mut self, call: &Call<'_>) -> Done<Thrown> {
        let is_it = |roll: &&Roll| {
            roll.by == call.who.map(|who| who.id) && roll.dice.first_dice() == call.dice.first_dice()
        };
        let thrown = match self.0.find(is_it) {
            Some(roll) if roll.faces.is_empty() && *roll.dice == *call.dice => {
                Some(Thrown { total: roll.total, rolled: None })
            }
            roll => {
                let mut faces = roll.into_iter().flat_map(|roll| &roll.faces);
                let rolled = call.dice.roll(&mut |_| faces.next().copied().ok_or(())).ok();
                rolled.map(|rolled: Rolled| Thrown { total: rolled.total(), rolled: Some(rolled) })
            }
        };
        thrown.ok_or_else(|| Stop::Nonsense(format!("{} was never rolled for {}.", call.dice, call.purpose)))
    }
}

impl Dealer for RecordedDice<'_> {
    fn total(&mut self, call: &Call<'_>, _: &mut Common) -> Done<Thrown> {
        self.deal(call)
    }

    fn hand(&mut self, call: &Call<'_>, _: Judge<'_>, _: &mut Common) -> Done<Vec<i32>> {
        Ok(self.deal(call)?.rolled.map(|rolled| rolled.faces()).unwrap_or_default())
    }

    fn is_watched(&self) -> bool {
        true
    }
}
