//! Planning a move, taking it step by step, and being pushed.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::fog::{is_watched, look, placed_at};
use super::measure::{needed_footprint, others, taken_as_known_to};
use super::waiting::{Remainder, Threats, stop_for};
use super::{Feature, FeatureKind, Mapped, Trigger, Zone, footprint, put_near};
use crate::engine::fight::Status;
use crate::engine::{Done, Id, Play, Who, refuse, tell};
use crate::geometry::{Cell, Footprint, Mover, Walk};

/// What a move is open to on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Going {
    pub provokes: bool,
    /// It meets traps and fires only where it lands.
    pub airborne: bool,
}

impl Going {
    pub const ON_FOOT: Self = Self { provokes: true, airborne: false };
}

/// Someone about to move, who knows of nothing hidden unless they are hidden too. The fallen can
/// be stepped over.
pub fn mover<'g, G: Mapped>(game: &'g G, who: &Who) -> Done<Mover<'g>> {
    let (map, side) = (game.maps().needed()?, game.side(game.roster().get(who.id)?));
    let mut mover = Mover::new(&map.ground, game.metric(), needed_footprint(game, who)?);
    mover.passage = game.passage(game.roster().get(who.id)?);
    mover.flies = mover.passage.flies;
    for (one, there) in others(game, who.id).filter(|(one, _)| who.hidden || !one.hidden) {
        let bars = !mover.passage.creatures && game.side(one) != side && game.status(one) == Status::Up;
        if bars { &mut mover.enemies } else { &mut mover.allies }.extend(there.cells());
    }
    let hazards = map.features.values().filter(|feature| feature.is_hazard() && !feature.hidden);
    mover.avoided.extend(hazards.flat_map(|feature| feature.cells.cells()));
    for zone in dangers(game, who)? {
        mover.avoided = mover.avoided.union(&zone.cells);
    }
    Ok(mover)
}

/// The known zones that would harm them.
fn dangers<G: Mapped>(game: &G, who: &Who) -> Done<Vec<Zone>> {
    let mut zones = game.zones(Some(game.roster().get(who.id)?));
    zones.retain(|zone| zone.kind.harms() && !zone.hidden);
    Ok(zones)
}

/// The cheapest way there, or why there is none.
pub fn route<G: Mapped>(game: &G, who: &Who, to: Cell, play: &mut Play<'_>) -> Done<Walk> {
    route_by(game, who, to, play, |mover| mover.path_to(to))
}

/// The same by another way, such as a straight line or a flight.
pub fn route_by<G: Mapped>(
    game: &G,
    who: &Who,
    to: Cell,
    play: &mut Play<'_>,
    way: impl FnOnce(&mut Mover<'_>) -> Option<Walk>,
) -> Done<Walk> {
    let mut mover = mover(game, who)?;
    let (ground, there) = (mover.ground, mover.from.moved_to(to));
    ground.check(to)?;
    if to == mover.from.at {
        refuse!("{who} is at {to} already.");
    }
    let is_in_the_way = |hidden: bool, place: Footprint| (who.hidden || !hidden) && place.overlaps(there);
    if let Some((other, _)) = others(game, who.id).find(|(one, place)| is_in_the_way(one.hidden, *place)) {
        refuse!("{} is in the way at {to}.", other.name);
    }
    let Some(walk) = way(&mut mover) else {
        match ground.tile(to).without_secrets().terrain {
            terrain if terrain.cost().is_none() => {
                refuse!("{who} cannot stand at {to}: it is a {}.", noun(terrain))
            }
            _ if !ground.can_stand(there) => refuse!("{who} has no room at {to}."),
            _ => refuse!("{who} has no way to {to}."),
        }
    };
    if let Some(trace) = &mut play.trace {
        (trace.path, trace.cost) = (walk.cells().collect(), walk.cost());
        trace.zones = dangers(game, who)?;
        trace.zones.retain(|zone| walk.cells().any(|at| zone.cells.meets(there.moved_to(at))));
    }
    Ok(walk)
}

pub(super) fn noun(terrain: crate::geometry::Terrain) -> String {
    terrain.name().replace('-', " ")
}

/// Takes a move that has been paid for and told. It may stop short, or stop to wait for a
/// reaction, so a rule does nothing after it.
pub fn walk<G: Mapped>(game: &mut G, who: &Who, walk: &Walk, going: Going, play: &mut Play<'_>) -> Done {
    let crawls = game.is_prone(game.roster().get(who.id)?);
    go_on(game, who, &walk.cells().collect_vec(), going, crawls, Vec::new(), play)
}

/// With `crawls` they were prone as they set out. `offered` holds the reactions that this move has set off already.
pub(super) fn go_on<G: Mapped>(
    game: &mut G,
    who: &Who,
    cells: &[Cell],
    going: Going,
    crawls: bool,
    mut offered: Vec<(Id, Trigger)>,
    play: &mut Play<'_>,
) -> Done {
    let threats = if going.provokes {
        Threats::to(game, who, &[Trigger::Leaving, Trigger::Entering])?
    } else {
        Threats::default()
    };
    let rest = |cells: &[Cell], offered: &[(Id, Trigger)]| Remainder::Steps {
        cells: cells.to_vec(),
        going,
        crawls,
        offered: offered.to_vec(),
    };
    // A move that the GM has forced on someone who cannot move goes on until they are worse off.
    let one = game.roster().get(who.id)?;
    let excused = (play.is_forced() && !game.can_go_on(one)).then(|| game.status(one));
    let may_be_prone = crawls || play.is_forced() && game.is_prone(one);
    for (index, &cell) in cells.iter().enumerate() {
        let here = needed_footprint(game, who)?;
        let (next, is_last) = (here.moved_to(cell), index + 1 == cells.len());
        if !play.is_preview() && is_barred(game, who, here, next, is_last, play)? {
            return halt(game, who, play);
        }
        let leaving = threats.set_off(game, Trigger::Leaving, here, next, &mut offered);
        if stop_for(game, who, leaving, |_| rest(&cells[index..], &offered), play)? {
            return Ok(());
        }
        if footprint(game, who.id) != Some(here) || !can_go_on(game, who, excused, may_be_prone) {
            return halt(game, who, play);
        }
        let map = game.maps_mut().current_mut()?;
        map.set_down(who.id, cell);
        if let Some((stance, heading)) =
            map.stance_mut(who.id).zip(here.direction_to(next)).filter(|_| G::HAS_FACING)
        {
            stance.facing = heading;
        }
        look(game, Some(who), play)?;
        let came_from = Some(here).filter(|_| !going.airborne);
        let sprung = (is_last || !going.airborne) && meet_features(game, who, came_from, next, play)?;
        let is_cut_short = !is_last && (sprung || footprint(game, who.id) != Some(next));
        if is_cut_short {
            halt(game, who, play)?;
        }
        let left = if is_cut_short { &[] } else { &cells[index + 1..] };
        game.stepped(who, play)?;
        let entering = threats.set_off(game, Trigger::Entering, here, next, &mut offered);
        if stop_for(game, who, entering, |_| rest(left, &offered), play)? || is_cut_short {
            return Ok(());
        }
        if !is_last && footprint(game, who.id) != Some(next) {
            return halt(game, who, play);
        }
    }
    Ok(())
}

fn can_go_on<G: Mapped>(game: &G, who: &Who, excused: Option<Status>, may_be_prone: bool) -> bool {
    game.roster().get(who.id).is_ok_and(|one| {
        excused == Some(game.status(one)) || game.can_go_on(one) && (may_be_prone || !game.is_prone(one))
    })
}

/// Whether something that the plan did not know of is in the way of a step.
fn is_barred<G: Mapped>(
    game: &G,
    who: &Who,
    here: Footprint,
    next: Footprint,
    is_last: bool,
    play: &mut Play<'_>,
) -> Done<bool> {
    let one = game.roster().get(who.id)?;
    let (side, passage) = (game.side(one), || game.passage(one));
    let mut there =
        others(game, who.id).filter(|(_, place)| place.overlaps(next) && (is_last || !place.overlaps(here)));
    let met = there.find(|(one, _)| {
        is_last || game.side(one) != side && game.status(one) == Status::Up && !passage().creatures
    });
    if let Some((other, place)) = met {
        tell!(play, who, Result, Warn, "runs into {other} at {cell}", other = other.who(), cell = place.at);
    }
    Ok(met.is_some() || !game.maps().needed()?.ground.can_shift(here, next) && !passage().walls)
}

/// Ends a move short of its goal, and out of the cell of any ally who was being passed.
pub(super) fn halt<G: Mapped>(game: &mut G, who: &Who, play: &mut Play<'_>) -> Done {
    let Some(here) = footprint(game, who.id) else { return Ok(()) };
    let at = if taken_as_known_to(game, who).meets(here) {
        put_near(game, who, here.at).unwrap_or(here.at)
    } else {
        here.at
    };
    tell!(play, who, Result, Warn, "stops{at}", at = placed_at(game, who, "at", at, play));
    Ok(())
}

/// Springs the traps and enters the fires that are under `now`. Says whether there was a trap.
pub(super) fn meet_features<G: Mapped>(
    game: &mut G,
    who: &Who,
    before: Option<Footprint>,
    now: Footprint,
    play: &mut Play<'_>,
) -> Done<bool> {
    let hazards = || {
        game.maps().current().into_iter().flat_map(|map| map.features.iter()).filter(|(_, it)| it.is_hazard())
    };
    if hazards().all(|(_, it)| !it.is_under(now)) {
        return Ok(false);
    }
    // A fire that has spread is many features, and burns once.
    let was_in_fire = hazards()
        .any(|(_, it)| it.kind == FeatureKind::Fire && before.is_some_and(|before| it.is_under(before)));
    let is_new = |it: &Feature| match it.kind {
        FeatureKind::Fire => !was_in_fire,
        _ => it.owner != Some(who.id),
    };
    let met = hazards().filter(|(_, it)| it.is_under(now) && is_new(it)).map(|(at, it)| (*at, it.clone()));
    let met = met.unique_by(|(at, it)| (it.kind == FeatureKind::Trap).then_some(*at)).collect_vec();
    if play.is_preview() {
        let known = met.into_iter().map(|(_, it)| it).filter(|it| !it.hidden).collect_vec();
        play.trace.iter_mut().for_each(|trace| trace.hazards.extend(known.iter().cloned()));
        return Ok(false);
    }
    for (at, feature) in &met {
        let is_seen = !who.npc || is_watched(game, now, play);
        let features = &mut game.maps_mut().current_mut()?.features;
        match feature.kind {
            // The players would see it go.
            FeatureKind::Trap if who.hidden && !feature.hidden => {}
            FeatureKind::Trap => drop(features.remove(at)),
            _ => features.get_mut(at).into_iter().for_each(|fire| fire.hidden &= who.hidden),
        }
        play.secretly_if(!is_seen, |play| {
            let verb = if feature.kind == FeatureKind::Trap { "springs" } else { "enters" };
            tell!(play, who, Result, Bad, "{verb} the {feature}", verb, feature);
            play.involving([who], |play| game.meets(who, feature, play))
        })?;
    }
    Ok(met.iter().any(|(_, feature)| feature.kind == FeatureKind::Trap))
}
