//! What a game tells the player. Worth is counted in HP, and price in the game's own points.

use crate::engine::map::Bearing;
use crate::engine::{Character, Game, Name, Runs};
use crate::geometry::{Apart, CellSet, CoverGrade, Footprint, HalfCells};

/// Whatever reaches further is a shot.
pub(super) const MELEE: HalfCells = HalfCells::cells(4);

#[derive(Clone, Copy, Default)]
pub struct Budget {
    /// AP or actions in hand.
    pub points: i32,
    /// How many of them would still be there next turn.
    pub kept: i32,
    /// What spending one costs besides, such as in Stamina.
    pub strain: f64,
}

#[derive(Clone, Copy)]
pub struct Stride {
    pub gait: &'static str,
    pub price: i32,
    pub up_to: HalfCells,
    /// It sets off no reaction.
    pub is_safe: bool,
}

/// What one turn of someone's could do.
#[derive(Clone, Copy, Default)]
pub struct Menace {
    /// If all of it went on attacks.
    pub harm: f64,
    /// Of one attack, such as a reaction.
    pub blow: f64,
    pub points: i32,
    pub reach: HalfCells,
    /// How far one point takes them.
    pub stride: HalfCells,
}

impl Menace {
    /// The harm that is left once they have come within reach.
    #[inline]
    pub(super) fn at(&self, distance: HalfCells) -> f64 {
        let gap = (distance - self.reach.max(Apart::NEIGHBOUR)).0;
        match (gap, self.stride.0) {
            (0, _) => self.harm,
            _ if gap > self.stride.0.saturating_mul(self.points.max(1).unsigned_abs() - 1) => 0.0,
            (_, stride) => {
                self.harm * (1.0 - f64::from(gap.div_ceil(stride)) / f64::from(self.points.max(1))).max(0.0)
            }
        }
    }

    /// The distances past which that changes.
    pub(super) fn limits(&self) -> impl Iterator<Item = HalfCells> {
        let (reach, stride) = (self.reach.max(Apart::NEIGHBOUR), self.stride.0);
        (0..self.points.max(1).unsigned_abs())
            .map(move |strides| reach + HalfCells(stride.saturating_mul(strides)))
    }

    pub(super) fn is_ranged(&self) -> bool {
        self.reach > MELEE
    }
}

/// How a target would stand to someone.
#[derive(Clone, Copy, Default)]
pub struct Angle {
    /// Nothing off the map, and for a first rough look.
    pub bearing: Option<Bearing>,
    /// A friend stands on its far side. A rough look sets it for a blow from behind, too.
    pub is_flanked: bool,
    /// An enemy stands next to the one who acts.
    pub is_engaged: bool,
}

impl Angle {
    /// Whether the target is in reach, and in sight.
    pub(super) fn is_open(&self, reach: HalfCells) -> bool {
        self.bearing.is_none_or(|it| it.is_within(reach) && it.cover != CoverGrade::Total)
    }
}

/// What may come of one use.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Expected {
    /// That it works.
    pub chance: f64,
    /// The damage that gets through when it does, or the HP healed.
    pub least: f64,
    pub most: f64,
    /// The worth of what else it then does, as a share of one turn of the target's.
    pub besides: f64,
}

/// What threatens someone where they would end their turn.
#[derive(Clone, Copy, Default)]
pub struct Peril {
    /// To be expected before their next.
    pub harm: f64,
    /// The part of that which comes from afar.
    pub from_afar: f64,
    /// An enemy could come up and strike, who is not next to them yet.
    pub is_charged: bool,
    /// They would have moved to get there.
    pub is_sought: bool,
    pub is_engaged: bool,
}

type One<G> = Character<<G as Game>::Sheet>;

/// Nothing, where it cannot be used on them.
pub type Expect<'g, G> = Box<dyn Fn(&One<G>, &Angle) -> Option<Expected> + 'g>;

/// The cells that are covered, given where the user and the target stand.
pub type Covers<'g> = Box<dyn Fn(Footprint, Footprint) -> Option<CellSet> + 'g>;

pub type Commands<'g, G> = Box<dyn Fn(&One<G>) -> Vec<Box<dyn Runs<G>>> + 'g>;

pub enum Working<'g, G: Game> {
    Harm(Expect<'g, G>),
    /// It is aimed at an enemy. Off the map it catches only them.
    Area(Expect<'g, G>, Covers<'g>),
    /// On a friend or oneself, up or not.
    Help(Expect<'g, G>),
    /// It has no target, and this is its worth. The reckless, and those tired of waiting, see no peril until engaged.
    Guard(Box<dyn Fn(&Peril) -> f64 + 'g>),
}

pub struct Means<'g, G: Game> {
    pub name: Name,
    /// For the reason: "attacks", "heals", "takes cover".
    pub does: &'static str,
    pub working: Working<'g, G>,
    pub price: i32,
    /// The most in a row.
    pub uses: i32,
    /// What each use after the first takes off its chance.
    pub falloff: f64,
    pub reach: HalfCells,
    /// The worth of what a use takes from later fights, such as a slot or a spice.
    pub waste: f64,
    /// Within an enemy's reach it sets off their reaction.
    pub provokes: bool,
    /// Those of one use, on this target. A guard is given the user.
    pub commands: Commands<'g, G>,
}

impl<'g, G: Game> Means<'g, G> {
    /// One use, for one point, at any distance.
    pub fn new(name: Name, does: &'static str, working: Working<'g, G>, commands: Commands<'g, G>) -> Self {
        let reach = HalfCells::UNLIMITED;
        Self {
            name,
            does,
            working,
            price: 1,
            uses: 1,
            falloff: 0.0,
            reach,
            waste: 0.0,
            provokes: false,
            commands,
        }
    }
}
