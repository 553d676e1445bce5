//! Rain, darkness, torches and camp fires, and what fire does to the place's Potential.

use super::Chronicles;
use super::conditions::BURNING;
use super::fire::is_fuel;
use super::items::{GAUGE, Kit, TORCH, WOOD};
use super::mapped::length;
use super::potential::{Potential, School};
use super::sheet::Adventurer;
use super::stats::Stat;
use super::tables::TABLES;
use super::teams::Team;
use crate::engine::fight;
use crate::engine::map::{self, Feature, FeatureKind, Light, Mapped};
use crate::engine::{Done, Id, Name, Play, Who, count, recorded, refuse, rule, tell, words};
use crate::geometry::{Cell, Footprint, Terrain};

words! {
    #[derive(Default)]
    pub enum Weather {
        #[default]
        Dry,
        Rain,
    }
}

recorded! {
    #[derive(Default)]
    pub struct Surroundings {
        pub weather: Weather,
        /// For those who are on no map.
        pub dark: bool,
        pub camp_fire: bool,
        /// How much of the natural Fire Potential comes from what is burning.
        pub kindled: Potential,
    }
}

impl Adventurer {
    fn can_make_fire(&self) -> bool {
        self.torch
            || self.has_kit(Kit::Cooking)
            || self.spells().values().any(|spell| spell.school == School::Fire)
    }

    fn reads_potential(&self) -> bool {
        self.stat(Stat::Spellcasting) > 0 || self.stat(Stat::Summoning) > 0 || self.holds(GAUGE)
    }
}

impl Chronicles {
    /// By the book it takes a wizard or a tool.
    pub(super) fn party_reads_potential(&self) -> bool {
        !self.book || self.company(Team::Party).any(|one| one.sheet.reads_potential())
    }

    /// Off the map, one torch or fire serves all who are there.
    pub(super) fn is_in_the_dark(&self, id: Id) -> bool {
        let Surroundings { dark, camp_fire, .. } = self.surroundings;
        match map::footprint(self, id) {
            Some(_) => map::light_on(self, id) == Light::Dark,
            None => dark && !camp_fire && !self.roster.iter().any(|one| one.sheet.torch && !one.benched),
        }
    }

    pub(super) fn check_light_to_work_by(&self, who: &Who, play: &mut Play<'_>) -> Done {
        let is_dark = self.is_in_the_dark(who.id);
        rule!(play, !is_dark, "It is too dark to work. `use torch`, or `do kindle` for a fire.");
        Ok(())
    }

    /// How many fires there are, counting each burning cell of the map as one.
    pub(super) fn fires(&self) -> usize {
        self.maps.current().map_or(0, |_| self.flames().len()).max(self.surroundings.camp_fire.into())
    }

    /// Fuel on the map takes the place of wood.
    fn is_fuel(&self, cell: Option<Cell>) -> bool {
        self.maps.current().zip(cell).is_some_and(|(map, cell)| is_fuel(&map.ground, cell))
    }

    pub(super) fn vet_kindling(
        &self,
        who: &Who,
        torch: bool,
        cell: Option<Cell>,
        play: &mut Play<'_>,
    ) -> Done {
        let (sheet, team) = (self.sheet(who)?, self.team_of(who.id)?);
        if torch && sheet.torch {
            refuse!("{who} holds a lit torch already.");
        }
        match cell {
            Some(_) if torch => refuse!("A torch is lit in the hand, not at a cell."),
            Some(cell) if self.flames().contains(cell) => refuse!("{cell} is burning already."),
            Some(cell) if !self.is_fuel(Some(cell)) => self.check_hearth(cell)?,
            _ => {}
        }
        let has_flame = self.fires() > 0 || self.company(team).any(|one| one.sheet.can_make_fire());
        rule!(
            play,
            has_flame,
            "Nobody with {who} has a flame, a fire spell, or the cooking-pack's firestarter."
        );
        if self.is_fuel(cell) {
            if self.surroundings.weather == Weather::Rain {
                refuse!("Nothing on the ground catches in the rain.");
            }
        } else if !torch {
            rule!(play, sheet.holds(WOOD), "A fire takes 1 {WOOD}, and {who} has none.");
            let is_dry = self.surroundings.weather == Weather::Dry || self.has_tent(team);
            rule!(play, is_dry, "No fire catches in the rain without a tent.");
        }
        Ok(())
    }

    pub(super) fn has_tent(&self, team: Team) -> bool {
        self.comforts(team).contains(&Kit::Camping)
    }

    fn check_hearth(&self, cell: Cell) -> Done {
        if matches!(self.maps.needed()?.ground.terrain(cell), Terrain::Water | Terrain::DeepWater) {
            refuse!("No fire burns in the water at {cell}.");
        }
        self.check_free_ground(cell)
    }

    /// A place for a camp fire beside someone, as near as may be to where they face.
    fn hearth_beside(&self, who: &Who) -> Option<Cell> {
        let (map, here) = (self.maps.current()?, map::footprint(self, who.id)?);
        let (facing, flames) = (map.stance(who.id)?.facing, self.flames());
        let free = here.rectangle().grown(1, map.ground.bounds()).cells().filter(|cell| {
            self.check_hearth(*cell).is_ok() && !flames.contains(*cell) && map.ground.sees(here, *cell)
        });
        free.min_by_key(|cell| {
            here.direction_to((*cell).into()).map_or(u8::MAX, |way| way.eighths_to(facing))
        })
    }

    pub(super) fn kindle(&mut self, who: &Who, torch: bool, cell: Option<Cell>, play: &mut Play<'_>) -> Done {
        if self.is_fuel(cell) {
            tell!(play, who, Result, Accent, "sets the ground alight");
            return self.ignite(&cell.into_iter().collect()).map(drop);
        }
        self.use_up(who, &Name::ours(if torch { TORCH } else { WOOD }), 1, play)?;
        tell!(play, who, Result, Accent, "lights a {what}", what = if torch { TORCH } else { "fire" });
        match cell.or_else(|| self.hearth_beside(who)) {
            _ if torch => self.sheet_mut(who)?.torch = true,
            Some(cell) => {
                let fire = Feature { owner: Some(who.id), ..Feature::new(FeatureKind::Fire, cell) };
                self.maps.current_mut()?.features.push(fire);
            }
            None => self.surroundings.camp_fire = true,
        }
        Ok(())
    }

    /// The fire at a cell and round it. With no cell: the flames on someone, or else their torch, or
    /// the fire beside them, or the camp fire.
    pub(super) fn put_out_fire(&mut self, subject: &Who, cell: Option<Cell>, play: &mut Play<'_>) -> Done {
        if cell.is_none() && self.roster.get(subject.id)?.has(BURNING) {
            return fight::clear(self, subject, BURNING, play);
        }
        if cell.is_none() && std::mem::take(&mut self.sheet_mut(subject)?.torch) {
            tell!(play, subject, Result, Plain, "has no lit torch any more");
            return Ok(());
        }
        let place = cell.map(Footprint::from).or(map::footprint(self, subject.id));
        let reach = length(TABLES.map.touch);
        let near = self
            .maps
            .current()
            .zip(place)
            .map(|(map, at)| map.ground.field_of_view(at, self.metric(), reach));
        match self.douse(&near.unwrap_or_default())? {
            0 if std::mem::take(&mut self.surroundings.camp_fire) => {
                tell!(play, None, Result, Plain, "The camp fire is out");
            }
            0 => {}
            cells => tell!(
                play,
                subject,
                Result,
                Good,
                "puts out {cells} of fire",
                cells = count(cells, "cell", "cells")
            ),
        }
        Ok(())
    }

    /// Keeps the natural Fire Potential in step with what is burning.
    pub(super) fn feel_the_fires(&mut self, play: &mut Play<'_>) {
        let burning = self.fires();
        let levels: i32 = TABLES.fires_for_potential.iter().map(|least| i32::from(burning >= *least)).sum();
        let change = levels - std::mem::replace(&mut self.surroundings.kindled, levels.into()).get();
        if change == 0 {
            return;
        }
        let unread = !self.party_reads_potential();
        let pool = self.potential.entry(School::Fire).or_default();
        let before = pool.natural;
        pool.natural += change;
        pool.now += change.max(0);
        let (after, cause) =
            (pool.natural, if change > 0 { "The flames raise" } else { "Dying flames lower" });
        play.secretly_if(unread, |play| {
            tell!(
                play,
                None,
                Bookkeeping,
                Accent,
                "{cause} Fire Potential: {before} → {after}",
                cause,
                before,
                after
            );
        });
    }
}
