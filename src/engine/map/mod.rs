//! The battle map, for the games that have one. What can be worked out on a grid is in
//! [`crate::geometry`]; here are who stands where, the shared commands, and the parts of a rule.
//!
//! A game keeps [`Maps`] in its state, implements [`Mapped`], builds its commands `with_map`, gives
//! itself from `Game::as_mapped`, and calls [`settle`] and [`drop_secrets`] from its own.
//!
//! | A rule that | Calls |
//! |---|---|
//! | Moves | [`route`] (or [`route_by`]), pays for its cost, tells of it with [`to_cell`], and last of all [`walk`] |
//! | Attacks | [`bearing`], [`flanker`] and [`light_on`]. They give nothing when someone is off the map |
//! | Provokes by acting | [`provoke`] before it pays, and returns at once if that says it has stopped |
//! | Pushes | [`push`], and deals any fall itself |
//! | Covers an area | Takes a [`Target`], makes a template, and calls [`catch`] and then [`each_caught`] |
//! | Looks about | [`footprint`], [`placed`], and [`Maps::current`] for the ground and its features |
//!
//! **Reactions.** A game says who [threatens](Mapped::threat) whom, and what a [reaction](Mapped::react)
//! does. The action stops as a recorded [`Waiting`], and goes on after `accept` or `decline`.
//!
//! **The hidden** are left out of every path, flank, preview and offer. They are met only by
//! walking or being pushed into them, by an area, or by a threat of theirs that is automatic.
//!
//! **The screen** draws a [`MapView`], and asks the campaign for previews, which run the real
//! rules and read the [`Trace`] that these functions leave.

mod any;
mod areas;
mod bots;
mod drawing;
mod feature;
mod fog;
mod light;
mod measure;
mod places;
mod preview;
mod scale;
mod settling;
mod state;
mod values;
pub mod verbs;
mod view;
mod waiting;
mod walking;
mod words;
mod written;

pub use any::AnyMapped;
pub use areas::{catch, each_caught};
pub use feature::{Feature, FeatureKind};
pub use fog::to_cell;
pub use light::{Light, light_on};
pub use measure::{Bearing, bearing, flanker, footprint, on_a_map, placed};
pub use places::Places;
pub use preview::{AimChoice, Band, Prospect, Provoked, Reachable, Trace};
pub use scale::{Scale, Span};
pub use settling::{drop_secrets, settle};
pub use state::{BattleMap, Maps};
pub use values::{Brush, Patch, Target};
pub use verbs::placing::{put_near, turn_toward};
pub use view::{MapView, Token};
pub use waiting::{Threat, Trigger, Waiting, provoke};
pub use walking::{Going, mover, push, route, route_by, walk};
pub use written::{MapFault, MapText};

use super::fight::{Fighting, Status};
use super::{Character, Done, Odds, Play, Runs, Who};
use crate::geometry::{Cell, HalfCells, Metric};

/// A game with a battle map. With the defaults, the map is scenery.
pub trait Mapped: Fighting {
    const SCALE: Scale;

    /// Whether the way that someone faces bears on any rule, and so is shown.
    const HAS_FACING: bool = false;

    fn maps(&self) -> &Maps;

    fn maps_mut(&mut self) -> &mut Maps;

    fn metric(&self) -> Metric;

    /// Cells along a side.
    fn size(&self, _one: &Character<Self::Sheet>) -> u8 {
        1
    }

    /// How far they see with no light.
    fn dark_sight(&self, _one: &Character<Self::Sheet>) -> HalfCells {
        HalfCells::cells(1)
    }

    /// The bright radius of a light that the game's own rules give them.
    fn own_light(&self, _one: &Character<Self::Sheet>) -> HalfCells {
        HalfCells(0)
    }

    /// The reaction that `reactor` has ready for an enemy. Both are on the map and `reactor` is up;
    /// whether `actor` is in its reach and in sight is worked out from the answer.
    fn threat(
        &self,
        _reactor: &Character<Self::Sheet>,
        _actor: &Character<Self::Sheet>,
        _trigger: Trigger,
    ) -> Option<Threat> {
        None
    }

    /// Pays for that reaction and makes it, reporting its odds as any attack does.
    fn react(&mut self, _reactor: &Who, _actor: &Who, _trigger: Trigger, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    /// Whether a move goes on after a reaction, a fire or a step.
    fn can_go_on(&self, one: &Character<Self::Sheet>) -> bool {
        self.status(one) == Status::Up
    }

    /// Someone has taken one step of a move: the place for being spotted.
    fn stepped(&mut self, _who: &Who, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    /// Someone has sprung a trap or entered a fire, which has been told already. This deals its harm.
    fn meets(&mut self, _who: &Who, _feature: &Feature, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    /// The ways that they can move, the usual one first. With none, the screen uses `put`.
    fn gaits(&self, _one: &Character<Self::Sheet>) -> Vec<&'static str> {
        Vec::new()
    }

    /// The command that moves them there, naming them with `by`.
    fn move_command(&self, _who: &Who, _to: Cell, _gait: &str) -> Option<Box<dyn Runs<Self>>> {
        None
    }

    /// How far they get for each price that they can pay now, the cheapest first.
    fn bands(&self, _one: &Character<Self::Sheet>, _gait: &str) -> Vec<Band> {
        Vec::new()
    }

    /// How near a bot must come to attack. With nothing, it never moves.
    fn attack_range(&self, _one: &Character<Self::Sheet>) -> Option<HalfCells> {
        None
    }

    /// What they can aim on the map, their readiest attack first.
    fn aims(&self, _one: &Character<Self::Sheet>) -> Vec<AimChoice> {
        Vec::new()
    }

    /// The chance to hit, or why there is none, from the sums that the rule itself uses. Without it
    /// each of fifty targets costs a run of the whole rule for every result of every roll. A
    /// conformance test holds its first outcome to the rule's.
    fn quick_odds(
        &self,
        _aim: &AimChoice,
        _one: &Character<Self::Sheet>,
        _target: &Character<Self::Sheet>,
        _bearing: &Bearing,
    ) -> Option<Done<Odds>> {
        None
    }
}
