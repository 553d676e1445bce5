//! Fire on the map: it burns those in it, spreads through fuel, and goes out. The rules give only the
//! cost of putting it out, so the figures are ours.

use itertools::Itertools;

use super::Chronicles;
use super::conditions::BURNING;
use super::surroundings::Weather;
use super::tables::TABLES;
use crate::engine::fight::Status;
use crate::engine::map::verbs::features::MOST_FEATURES;
use crate::engine::map::{self, Feature, FeatureKind};
use crate::engine::{Basis, Done, Id, Play, Sum, Who, count, tell, words};
use crate::geometry::{Barrier, Cell, CellSet, Compass, Footprint, Ground, Terrain};

words! {
    #[derive(Default)]
    pub enum FireRule {
        #[default]
        Spreads,
        Stays,
    }
}

/// A hidden fire waits, as a trap does, until someone finds it.
fn is_alight(feature: &Feature) -> bool {
    feature.kind == FeatureKind::Fire && !feature.hidden
}

/// Brush and reeds, and crates and fences.
pub fn is_fuel(ground: &Ground, cell: Cell) -> bool {
    matches!(ground.terrain(cell), Terrain::Rough | Terrain::PartialCover)
}

impl Chronicles {
    /// The burning cells of the map in use.
    pub(super) fn flames(&self) -> CellSet {
        let features = self.maps.current().into_iter().flat_map(|map| map.features.values());
        features.filter(|it| is_alight(it)).flat_map(|fire| fire.cells.cells()).collect()
    }

    pub(super) fn stands_in_fire(&self, id: Id) -> bool {
        let is_in = |(map, here): (&map::BattleMap, Footprint)| {
            map.features.values().any(|it| is_alight(it) && it.is_under(here))
        };
        self.maps.current().zip(map::footprint(self, id)).is_some_and(is_in)
    }

    pub(super) fn enter_fire(&mut self, who: &Who, fire: &Feature, play: &mut Play<'_>) -> Done {
        let dice = fire.damage.as_ref().unwrap_or(&TABLES.map.fire);
        let thrown = play.roll(None, "the fire", dice)?;
        tell!(play, None, Roll, Strong, "The fire deals {dice}: {damage}", dice, damage = thrown);
        let flames = Sum::of(thrown.total(), "fire", Basis::House, "no armour stops it");
        self.hurt(who, &flames, false, " from the fire", play)?;
        if self.sheet(who)?.status() == Status::Up { self.afflict(who, BURNING, play) } else { Ok(()) }
    }

    /// Sets the fuel among these cells alight, unless it rains. Says how many caught.
    pub(super) fn ignite(&mut self, cells: &CellSet) -> Done<usize> {
        let (is_dry, unlit) = (self.surroundings.weather == Weather::Dry, cells.without(&self.flames()));
        let map = self.maps.current_mut()?;
        let caught: CellSet = unlit.iter().filter(|cell| is_dry && is_fuel(&map.ground, *cell)).collect();
        let (room, mut lit) = (MOST_FEATURES.saturating_sub(map.features.len()), 0);
        for cells in caught.rectangles().into_iter().take(room) {
            let rounds = Some(TABLES.map.fuel_rounds.into());
            map.features.push(Feature { rounds, ..Feature::new(FeatureKind::Fire, cells) });
            lit += cells.cells().count();
        }
        Ok(lit)
    }

    /// Puts out the fire in these cells, which keep their fuel. Says how many were burning.
    pub(super) fn douse(&mut self, cells: &CellSet) -> Done<usize> {
        let wet = cells.intersection(&self.flames());
        if wet.is_empty() {
            return Ok(0);
        }
        let features = &mut self.maps.current_mut()?.features;
        let hit =
            features.iter().filter(|(_, it)| is_alight(it) && it.cells.cells().any(|at| wet.contains(at)));
        for (at, fire) in hit.map(|(at, fire)| (*at, fire.clone())).collect_vec() {
            features.remove(&at);
            for cells in fire.cells.cells().collect::<CellSet>().without(&wet).rectangles() {
                features.push(Feature { cells, ..fire.clone() });
            }
        }
        Ok(wet.len())
    }

    /// As a round ends, fire crosses to the fuel on its four sides, and what has had its rounds goes out.
    pub(super) fn spread_fire(&mut self, play: &mut Play<'_>) -> Done {
        let flames = self.flames();
        let Some(map) = self.maps.current().filter(|_| !flames.is_empty()) else { return Ok(()) };
        let open_sides = flames.iter().cartesian_product(Compass::CARDINAL).filter(|(cell, side)| {
            !map.ground.barrier_beside(*cell, *side).is_some_and(Barrier::blocks_movement)
        });
        let beside: CellSet = open_sides.filter_map(|(cell, side)| cell.step(side)).collect();
        let is_raining = self.surroundings.weather == Weather::Rain;
        let out = self.burn_out(|fire| fire.rounds.is_some_and(|left| is_raining || left.get() <= 1))?;
        let features = &mut self.maps.current_mut()?.features;
        let timed = features.iter().filter(|(_, it)| is_alight(it) && it.rounds.is_some()).map(|(at, _)| *at);
        for at in timed.collect_vec() {
            features.get_mut(&at).into_iter().flat_map(|fire| &mut fire.rounds).for_each(|left| *left -= 1);
        }
        let caught = if self.fire == FireRule::Spreads { self.ignite(&beside)? } else { 0 };
        // The players have their map, and may not know of this fire.
        play.secretly(|play| {
            for (cells, does) in [(caught, "spreads to"), (out, "goes out in")] {
                if cells > 0 {
                    let cells = count(cells, "cell", "cells");
                    tell!(play, None, Result, Warn, "Fire {does} {cells}", does, cells);
                }
            }
        });
        let reached =
            if self.fire == FireRule::Spreads && !is_raining { flames.union(&beside) } else { flames };
        self.set_off_charges(reached, play)
    }

    /// Ends some fires, and leaves bare floor where they had fuel. Says how many cells that was.
    pub(super) fn burn_out(&mut self, is_spent: impl Fn(&Feature) -> bool) -> Done<usize> {
        let features = self.maps.current().into_iter().flat_map(|map| map.features.iter());
        let spent = features.filter(|(_, it)| is_alight(it) && is_spent(it)).map(|(at, it)| (*at, it.cells));
        let mut out = 0;
        for (at, cells) in spent.collect_vec() {
            let map = self.maps.current_mut()?;
            map.features.remove(&at);
            for cell in cells.cells() {
                if is_fuel(&map.ground, cell) {
                    map.ground.paint(cell, Terrain::Floor);
                }
                out += 1;
            }
        }
        Ok(out)
    }
}
