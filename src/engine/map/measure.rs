//! Who stands where, and how two of them stand to each other.

use super::{BattleMap, Mapped};
use crate::engine::fight::Status;
use crate::engine::{Character, Done, Id, Stop, Who};
use crate::geometry::{CellSet, CoverGrade, Footprint, HalfCells, flanks};

/// For [`crate::engine::Verb::when`].
pub fn on_a_map<G: Mapped>(game: &G) -> Done {
    game.maps().needed().map(drop)
}

impl BattleMap {
    /// The benched have none.
    #[inline]
    pub fn footprint_of<G: Mapped>(&self, game: &G, one: &Character<G::Sheet>) -> Option<Footprint> {
        Some(Footprint::new(self.stance(one.id).filter(|_| !one.benched)?.at, game.size(one)))
    }
}

/// Their cells on the current map.
#[inline]
pub fn footprint<G: Mapped>(game: &G, id: Id) -> Option<Footprint> {
    game.maps().current()?.footprint_of(game, game.roster().get(id).ok()?)
}

pub(super) fn needed_footprint<G: Mapped>(game: &G, who: &Who) -> Done<Footprint> {
    on_a_map(game)?;
    footprint(game, who.id)
        .ok_or_else(|| Stop::Nonsense(format!("{who} is not on the map. `put` sets them down.")))
}

/// Everyone on the current map, the hidden and the dead included, in the order added.
pub fn placed<G: Mapped>(game: &G) -> impl Iterator<Item = (&Character<G::Sheet>, Footprint)> {
    game.maps().current().map_or(&[][..], |map| map.stances.pairs()).iter().filter_map(|(id, stance)| {
        let one = game.roster().get(*id).ok().filter(|one| !one.benched)?;
        Some((one, Footprint::new(stance.at, game.size(one))))
    })
}

/// Those who take up room, which the dead do not, besides one.
pub(super) fn others<G: Mapped>(game: &G, id: Id) -> impl Iterator<Item = (&Character<G::Sheet>, Footprint)> {
    placed(game).filter(move |(one, _)| one.id != id && game.status(one) != Status::Dead)
}

pub(super) fn taken_by_others<G: Mapped>(game: &G, id: Id) -> CellSet {
    others(game, id).flat_map(|(_, there)| there.cells()).collect()
}

/// The same without the hidden, unless they are hidden too.
pub(super) fn taken_as_known_to<G: Mapped>(game: &G, who: &Who) -> CellSet {
    let known = others(game, who.id).filter(|(one, _)| who.hidden || !one.hidden);
    known.flat_map(|(_, there)| there.cells()).collect()
}

/// How a target stands to an attacker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bearing {
    pub from: Footprint,
    pub to: Footprint,
    pub distance: HalfCells,
    /// The target's. It is total just when they cannot see each other.
    pub cover: CoverGrade,
    /// How many levels higher the attacker stands.
    pub above: i32,
    /// Eighths of a turn between where the target faces and the attacker: 0 is ahead, 4 behind.
    pub off_facing: u8,
    /// They are neighbours, at most one level apart.
    is_beside: bool,
}

impl Bearing {
    /// Use this, and not `distance`, for a reach or a range: every neighbour is within one cell.
    pub fn is_within(&self, limit: HalfCells) -> bool {
        self.distance <= limit || self.is_beside && limit >= HalfCells::cells(1)
    }
}

/// Nothing, unless both are on the current map.
pub fn bearing<G: Mapped>(game: &G, attacker: Id, target: Id) -> Option<Bearing> {
    bearing_between(game, (footprint(game, attacker)?, footprint(game, target)?), target)
}

/// The same, as if they stood in these places.
pub fn bearing_between<G: Mapped>(
    game: &G,
    (from, to): (Footprint, Footprint),
    target: Id,
) -> Option<Bearing> {
    let map = game.maps().current()?;
    let (facing, apart) = (map.stance(target)?.facing, game.metric().apart(from, to));
    let above = map.ground.level(from) - map.ground.level(to);
    let rise = from.rise_over(to, above);
    Some(Bearing {
        from,
        to,
        distance: apart.distance.max(rise),
        cover: map.ground.cover(from, to),
        above,
        off_facing: to.direction_to(from).map_or(0, |direction| direction.eighths_to(facing)),
        is_beside: apart.touches && rise <= HalfCells::cells(1),
    })
}

/// An ally of the attacker on the target's far side, who is up and not hidden. `reach` gives how
/// far an ally threatens, or nothing for one who does not count.
pub fn flanker<G: Mapped>(
    game: &G,
    attacker: Id,
    target: Id,
    reach: impl Fn(&Character<G::Sheet>) -> Option<HalfCells>,
) -> Option<Who> {
    flanker_from(game, attacker, footprint(game, attacker)?, target, reach)
}

/// The same, as if the attacker stood there.
pub fn flanker_from<G: Mapped>(
    game: &G,
    attacker: Id,
    from: Footprint,
    target: Id,
    reach: impl Fn(&Character<G::Sheet>) -> Option<HalfCells>,
) -> Option<Who> {
    let to = footprint(game, target)?;
    let (ground, side) = (&game.maps().current()?.ground, game.side(game.roster().get(attacker).ok()?));
    let mut across =
        placed(game).filter(|(one, there)| flanks(from, *there, to) && ![attacker, target].contains(&one.id));
    let helps = |(one, there): &(&Character<G::Sheet>, Footprint)| {
        !one.hidden
            && game.side(one) == side
            && game.status(one) == Status::Up
            && reach(one).is_some_and(|reach| ground.reaches(game.metric(), *there, to, reach))
    };
    across.find(helps).map(|(one, _)| one.who())
}
