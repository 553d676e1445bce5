//! Riding. The book says only that every orc can ride a dire wolf, so the figures are ours.

use itertools::Itertools;

use super::Orcs;
use super::commands::{Dismount, Mount};
use super::orc::{Orc, Subrace};
use super::tables::TABLES;
use crate::engine::fight::Status;
use crate::engine::{Basis, Character, Done, Id, Play, Sum, SumTerms, refuse, rule, tell};

impl Orcs {
    pub(super) fn rider_of(&self, beast: Id) -> Option<&Character<Orc>> {
        self.roster.iter().find(|one| one.sheet.mount == Some(beast))
    }

    pub(super) fn mount(&mut self, Mount { name: rider, beast }: &Mount, play: &mut Play<'_>) -> Done {
        let (orc, animal) = (self.roster.get(rider.id)?, self.roster.get(beast.id)?);
        if animal.sheet.subrace != Subrace::Beast || orc.sheet.subrace == Subrace::Beast {
            refuse!("Only a beast is ridden, and never by another. `foe \"Dire wolf\"` adds one.");
        }
        if let Some(other) = self.rider_of(beast.id) {
            refuse!("{} rides {beast} already.", other.name);
        }
        if let Some(fallen) = [orc, animal].into_iter().find(|one| one.status() != Status::Up) {
            refuse!("{} is {}.", fallen.name, fallen.status());
        }
        rule!(play, orc.sheet.subrace.is_orc(), "Only an orc is raised to ride a dire wolf.");
        self.take_action(rider, "Mounting", play)?;
        self.roster.sheet_mut(rider.id)?.mount = Some(beast.id);
        tell!(play, rider, Action, Plain, "mounts {beast}", beast);
        Ok(())
    }

    pub(super) fn dismount(&mut self, Dismount { name: rider }: &Dismount, play: &mut Play<'_>) -> Done {
        if self.roster.sheet_mut(rider.id)?.mount.take().is_none() {
            refuse!("{rider} is on foot.");
        }
        tell!(play, rider, Action, Plain, "dismounts");
        Ok(())
    }

    /// A rider comes down when either of the two falls or leaves.
    pub(super) fn unseat_riders(&mut self, play: &mut Play<'_>) -> Done {
        let is_up = |id| self.roster.get(id).is_ok_and(|one| one.status() == Status::Up);
        let unseated =
            |one: &&Character<Orc>| one.sheet.mount.is_some_and(|beast| !is_up(beast) || !is_up(one.id));
        for rider in self.roster.iter().filter(unseated).map(Character::who).collect_vec() {
            self.roster.sheet_mut(rider.id)?.mount = None;
            tell!(play, &rider, Result, Warn, "is unseated");
        }
        Ok(())
    }
}

impl Character<Orc> {
    pub fn blow<T: SumTerms>(&self, rolled: i32, target: &Orc) -> Sum<T> {
        let bonus =
            if self.sheet.mount.is_some() && target.mount.is_none() { TABLES.mounted_bonus } else { 0 };
        let blow = self.attack_roll(rolled);
        blow.plus(bonus, "mounted", Basis::House, "a rider strikes down at someone on foot")
    }
}
