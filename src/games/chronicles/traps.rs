//! Traps and defences on the map. The rules only name them, so the figures are ours.

use itertools::Itertools;

use super::Chronicles;
use super::harm::Blow;
use super::items::{TRAP, WOOD};
use super::mapped::length;
use super::tables::TABLES;
use crate::engine::map::verbs::features::MOST_FEATURES;
use crate::engine::map::{self, Feature, FeatureKind, Mapped};
use crate::engine::{Done, Name, Play, Who, refuse, rule, tell};
use crate::geometry::{Cell, Terrain};

fn is_known_trap(feature: &Feature, cell: Cell, who: &Who) -> bool {
    feature.kind == FeatureKind::Trap && feature.cells.contains(cell) && (who.npc || !feature.hidden)
}

impl Chronicles {
    /// Its rating is its piercing class.
    pub(super) fn spring_trap(&mut self, who: &Who, trap: &Feature, play: &mut Play<'_>) -> Done {
        let dice = trap.damage.as_ref().unwrap_or(&TABLES.map.trap);
        let thrown = play.roll(None, "the trap", dice)?;
        tell!(play, None, Roll, Strong, "The trap deals {dice}: {damage}", dice, damage = thrown);
        let pierce = trap.rating.map_or(TABLES.map.trap_pierce, |rating| rating.get());
        self.land(who, Blow { pierce: Some(pierce), ..Blow::of(thrown.total()) }, play)
    }

    /// For a trap, cover or a camp fire.
    pub(super) fn check_free_ground(&self, cell: Cell) -> Done {
        let map = self.maps.needed()?;
        if !map.ground.can_stand(cell) {
            refuse!("There is no ground at {cell} to set that on.");
        }
        if let Some((one, _)) = map::placed(self).find(|(one, there)| there.contains(cell) && !one.hidden) {
            refuse!("{} is in the way at {cell}.", one.name);
        }
        if map.features.len() >= MOST_FEATURES {
            refuse!("A map holds at most {MOST_FEATURES} features.");
        }
        Ok(())
    }

    pub(super) fn vet_arming(&self, who: &Who, cell: Option<Cell>, play: &mut Play<'_>) -> Done {
        rule!(play, self.sheet(who)?.holds(TRAP), "{who} has no {TRAP}.");
        match cell {
            Some(cell) => self.check_free_ground(cell),
            None if map::footprint(self, who.id).is_some() => refuse!("Say where: `do arm-trap at CELL`."),
            None => Ok(()),
        }
    }

    /// The party's is on their map, and a foe's is not.
    pub(super) fn arm_trap(&mut self, who: &Who, cell: Option<Cell>, play: &mut Play<'_>) -> Done {
        self.use_up(who, &Name::ours(TRAP), 1, play)?;
        let Some(cell) = cell else { return Ok(()) };
        let (owner, hidden) = (Some(who.id), who.npc || who.hidden);
        let trap = Feature { owner, hidden, text: TRAP.into(), ..Feature::new(FeatureKind::Trap, cell) };
        self.maps.current_mut()?.features.push(trap);
        Ok(())
    }

    pub(super) fn vet_disarming(&self, who: &Who, cell: Option<Cell>) -> Done {
        match (cell, self.maps.current()) {
            (Some(cell), Some(map)) if !map.features.values().any(|it| is_known_trap(it, cell, who)) => {
                refuse!("{who} knows of no trap at {cell}. `do search` looks for them.")
            }
            (None, _) if map::footprint(self, who.id).is_some() => refuse!("Say where: `do disarm at CELL`."),
            _ => Ok(()),
        }
    }

    pub(super) fn disarm(&mut self, who: &Who, cell: Cell, play: &mut Play<'_>) -> Done {
        let features = &mut self.maps.current_mut()?.features;
        let found = features.iter().find(|(_, it)| is_known_trap(it, cell, who)).map(|(at, _)| *at);
        if let Some(trap) = found.and_then(|at| features.remove(&at)) {
            play.secretly_if(trap.hidden, |play| tell!(play, who, Result, Good, "disarms the {trap}", trap));
        }
        Ok(())
    }

    pub(super) fn vet_entrenching(&self, who: &Who, cell: Option<Cell>, play: &mut Play<'_>) -> Done {
        let (needed, held) = (TABLES.map.cover_wood, self.sheet(who)?.pack().count(&Name::ours(WOOD)));
        rule!(play, held >= needed, "Cover takes {needed} {WOOD}, and {who} has {held}.");
        match cell {
            Some(cell) if self.maps.needed()?.ground.terrain(cell) == Terrain::HeavyCover => {
                refuse!("{cell} is heavy cover already.")
            }
            Some(cell) if matches!(self.maps.needed()?.ground.terrain(cell), Terrain::Door(_)) => {
                refuse!("{cell} is a doorway. Build the cover beside it.")
            }
            Some(cell) => self.check_free_ground(cell),
            None if map::footprint(self, who.id).is_some() => refuse!("Say where: `do entrench at CELL`."),
            None => Ok(()),
        }
    }

    /// Open ground becomes partial cover, and that becomes heavy.
    pub(super) fn entrench(&mut self, who: &Who, cell: Option<Cell>, play: &mut Play<'_>) -> Done {
        self.use_up(who, &Name::ours(WOOD), TABLES.map.cover_wood, play)?;
        let Some(cell) = cell else { return Ok(()) };
        let ground = &mut self.maps.current_mut()?.ground;
        let (terrain, grade) = match ground.terrain(cell) {
            Terrain::PartialCover => (Terrain::HeavyCover, "heavy"),
            _ => (Terrain::PartialCover, "partial"),
        };
        ground.paint(cell, terrain);
        tell!(play, who, Result, Plain, "has built {grade} cover", grade);
        Ok(())
    }

    /// A player's search of the ground shows the hidden traps near them.
    pub(super) fn search_for_traps(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let searching = self.maps.current().zip(map::footprint(self, who.id));
        let Some((map, here)) = searching.filter(|_| !who.npc && !who.hidden) else { return Ok(()) };
        let near = map.ground.field_of_view(here, self.metric(), length(TABLES.map.search));
        let is_found = |it: &Feature| {
            it.kind == FeatureKind::Trap && it.hidden && it.cells.cells().any(|cell| near.contains(cell))
        };
        let found = map.features.iter().filter(|(_, it)| is_found(it)).map(|(at, _)| *at).collect_vec();
        if found.is_empty() {
            tell!(play, who, Result, Plain, "finds no trap within {metres} m", metres = TABLES.map.search);
        }
        for at in found {
            if let Some(trap) = self.maps.current_mut()?.features.get_mut(&at) {
                trap.hidden = false;
                tell!(play, who, Result, Good, "finds a {trap}", trap);
            }
        }
        Ok(())
    }
}
