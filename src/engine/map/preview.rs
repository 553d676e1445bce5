//! What the screen shows of an action before it is taken, as plain data.

use super::{Feature, Trigger};
use crate::engine::{Done, Draft, Id, Name, Odds, Stop};
use crate::geometry::{Cell, CellSet, CoverGrade, HalfCells};

/// How far someone gets for one price.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    /// Such as "2 AP".
    pub price: String,
    pub up_to: HalfCells,
}

/// Where someone can move now.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reachable {
    /// The usual one first. With none, moving is free and has no limit.
    pub gaits: Vec<&'static str>,
    /// Each with the cells where a move at that price, and no less, can put their top left cell.
    pub bands: Vec<(Band, CellSet)>,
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
    pub area: CellSet,
    pub caught: Vec<Id>,
    /// Who is pushed, and by which cells.
    pub pushed: Vec<(Id, Vec<Cell>)>,
    pub refusal: Option<Stop>,
}
