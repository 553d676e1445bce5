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
//! walking into them, by an area, or by a threat of theirs that is automatic. They step aside for
//! whoever is pushed or summoned into their place.
//!
//! **The screen** draws a [`MapView`], and asks the campaign for previews, which run the real
//! rules and read the [`Trace`] that these functions leave.

mod any;
mod areas;
pub mod bots;
pub(in crate::engine) mod doors;
mod drawing;
mod feature;
mod fog;
mod light;
mod measure;
mod memory;
mod places;
mod preview;
mod pushing;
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
mod zone;

pub use any::AnyMapped;
pub use areas::{catch, each_caught};
pub use feature::{Feature, FeatureKind};
pub use fog::to_cell;
pub use light::{Light, light_on};
pub use measure::{Bearing, bearing, bearing_between, flanker, flanker_from, footprint, on_a_map, placed};
pub use places::Places;
pub use preview::{AimChoice, Band, Course, Prospect, Provoked, QuickOdds, Reachable, Trace};
pub use pushing::push;
pub use scale::{Scale, Span, reaches};
pub use settling::{drop_secrets, settle};
pub use state::{BattleMap, Maps};
pub use values::{Brush, Patch, Target};
pub use verbs::placing::{put_near, turn_toward};
pub use view::{MapView, Token};
pub use waiting::{Threat, Trigger, Waiting, provoke};
pub use walking::{Going, mover, route, route_by, walk};
pub use written::{MapFault, MapText};
pub use zone::{Zone, ZoneKind};

use super::fight::{Fighting, Status};
use super::{Character, Done, Play, Runs, Who};
use crate::geometry::{Cell, HalfCells, Metric, Passage, Rectangle};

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

    /// Puts out a light of that kind which they hold.
    fn put_out_light(&mut self, _who: &Who) -> Done {
        Ok(())
    }

    /// The areas that the game's own rules have laid on the current map, or those that would work on someone.
    fn zones(&self, _felt_by: Option<&Character<Self::Sheet>>) -> Vec<Zone> {
        Vec::new()
    }

    /// Hides the traps among them that touch some cells, or shows them. Gives those that it changed.
    fn hide_zones(&mut self, _cells: Rectangle, _hidden: bool) -> Done<Vec<Zone>> {
        Ok(Vec::new())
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

    fn passage(&self, _one: &Character<Self::Sheet>) -> Passage {
        Passage::default()
    }

    /// Whether a move goes on after a reaction, a fire or a step.
    fn can_go_on(&self, one: &Character<Self::Sheet>) -> bool {
        self.status(one) == Status::Up
    }

    /// Whoever comes to be so during a move stops there.
    fn is_prone(&self, _one: &Character<Self::Sheet>) -> bool {
        false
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

    /// Which ways a gait may take.
    fn course(&self, _gait: &str) -> Course {
        Course::Any
    }

    /// How near they must come to attack. With nothing, the plain tactic never moves.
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
    fn quick_odds<'g>(
        &'g self,
        _aim: &'g AimChoice,
        _one: &'g Character<Self::Sheet>,
    ) -> Option<QuickOdds<'g, Self::Sheet>> {
        None
    }
}
