//! What the screen shows of an action before it is taken, as plain data.

use super::{Bearing, Feature, Trigger, Zone};
use crate::engine::{Character, Done, Draft, Id, Name, Odds, Stop};
use crate::geometry::{Cell, CellSet, CoverGrade, HalfCells, Mover};

/// How far someone gets for one price.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    /// Such as "2 AP".
    pub price: String,
    pub up_to: HalfCells,
}

/// The ways that a gait may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    Any,
    Straight,
    /// Straight through the air, rising so many levels at most.
    Leap(i32),
}

/// Where someone can move now.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reachable {
    /// The usual one first. With none, moving is free and has no limit.
    pub gaits: Vec<&'static str>,
    /// Each with the cells where a move at that price, and no less, can put their top left cell.
    pub bands: Vec<(Band, CellSet)>,
}

/// Sorts the cells where a move can end by its price.
pub(super) fn banded(mover: &Mover<'_>, course: Course, bands: Vec<Band>) -> Vec<(Band, CellSet)> {
    let furthest = bands.iter().map(|band| band.up_to).max().unwrap_or_default();
    let flood = match course {
        Course::Leap(_) => Mover { flies: true, ..mover.clone() }.flood(furthest),
        Course::Any | Course::Straight => mover.flood(furthest),
    };
    let mut bands: Vec<_> = bands.into_iter().map(|band| (band, CellSet::new())).collect();
    for (cell, cheapest) in flood.iter().filter(|(cell, _)| *cell != mover.from.at) {
        let cost = match course {
            Course::Any => Some(cheapest),
            Course::Straight => mover.straight_to(cell).map(|way| way.cost()),
            Course::Leap(most) => {
                mover.leap_to(cell).filter(|(_, rise)| *rise <= most).map(|(way, _)| way.cost())
            }
        };
        if let Some((_, cells)) = cost.and_then(|cost| bands.iter_mut().find(|(band, _)| cost <= band.up_to))
        {
            cells.insert(cell);
        }
    }
    bands
}

/// An action that is aimed at someone or somewhere.
#[derive(Clone, Debug, PartialEq)]
pub struct AimChoice {
    /// The weapon, the spell or the action.
    pub name: Name,
    /// Its price and its range, in a few words.
    pub note: String,
    /// With `by`, and all else but its first `involved` slot.
    pub draft: Draft,
    /// It covers an area, and so can be aimed at a cell.
    pub is_area: bool,
}

/// One aim's odds against any target, with what they have in common worked out already. It gives
/// nothing where only the rule can tell.
pub type QuickOdds<'g, Sheet> = Box<dyn Fn(&Character<Sheet>, &Bearing) -> Option<Done<Odds>> + 'g>;

/// How an aim stands against one target.
#[derive(Clone, Debug)]
pub struct Prospect {
    pub id: Id,
    pub is_ally: bool,
    pub distance: HalfCells,
    pub cover: CoverGrade,
    /// Why it would be refused, or else its odds if it has any. They may hold only the chance to hit.
    pub odds: Done<Option<Odds>>,
}

/// A reaction that an action would set off.
#[derive(Clone, Debug)]
pub struct Provoked {
    pub reactor: Id,
    pub name: String,
    pub trigger: Trigger,
    /// Where the actor would be.
    pub at: Cell,
    pub odds: Option<Odds>,
}

/// What a command would do on the map. It holds nothing hidden.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// The mover's top left cell after each step. It is there even if the move costs too much.
    pub path: Vec<Cell>,
    pub cost: HalfCells,
    pub provoked: Vec<Provoked>,
    /// The known traps and fires on the way.
    pub hazards: Vec<Feature>,
    /// The known zones on the way that would harm the mover.
    pub zones: Vec<Zone>,
    pub area: CellSet,
    pub caught: Vec<Id>,
    /// Who is pushed, and by which cells.
    pub pushed: Vec<(Id, Vec<Cell>)>,
    pub refusal: Option<Stop>,
}

impl Trace {
    /// Adds what the same actor's next command would do.
    pub fn go_on(&mut self, next: Self) {
        self.path.extend(next.path);
        self.provoked.extend(next.provoked);
        self.caught.extend(next.caught);
        self.pushed.extend(next.pushed);
        self.area = self.area.union(&next.area);
    }
}
