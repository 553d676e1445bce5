//! What the advisor takes things to be worth, in Turns. These are our estimates.

use serde::Deserialize;

use crate::games::engines::solo::{FIGURES, Good, Pay};

/// What lies beyond the Problem in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Horizon {
    /// Only its own Turns count, as in the printed game and on the short line.
    Problem,
    LongLine,
    Finale,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prices {
    /// A point of Structure that a mark gives or takes, and of that, what is felt after this Problem.
    structure: f64,
    pub wear: f64,
    pub deed: f64,
    pub spare_deed: f64,
    brass: f64,
    pub dice: f64,
    power: f64,
    pub jack: f64,
    /// With one more for each space left.
    pub wreck: f64,
}

impl Horizon {
    pub fn prices(self) -> &'static Prices {
        match self {
            Self::Problem => &Prices {
                structure: 0.0,
                wear: 0.0,
                deed: 0.0,
                spare_deed: 0.0,
                brass: 0.0,
                dice: 0.0,
                power: 0.0,
                jack: 0.0,
                wreck: 15.0,
            },
            Self::LongLine => &FIGURES.ahead,
            Self::Finale => &FIGURES.finale,
        }
    }
}

impl Prices {
    /// A gift has a price below zero. Speed has none, since the solver plays it out.
    pub fn of(&self, pay: Pay) -> f64 {
        let each = |good| match good {
            Good::Lead => 1.0,
            Good::Structure => self.structure,
            Good::Deed => self.deed,
            Good::Brass => self.brass,
            Good::Dice => self.dice,
            Good::Power | Good::Boon => self.power,
            Good::Jack => self.jack,
            Good::Speed => 0.0,
        };
        pay.each().map(|(good, amount)| -each(good) * f64::from(amount)).sum()
    }
}
