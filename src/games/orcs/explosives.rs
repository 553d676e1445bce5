//! Explosives: set before a fight, and triggered at any time.

use itertools::Itertools;

use super::Orcs;
use super::checks::Attempt;
use super::commands::{Detonate, NewScene, Plant};
use super::items::Item;
use super::orc::{Attribute, Orc};
use super::run::{RAID, check_leisure};
use super::tables::TABLES;
use crate::engine::fight::{self, Status};
use crate::engine::map::{self, Feature, FeatureKind, Mapped};
use crate::engine::{Character, Done, Inventory, Name, Ordinal, Play, Who, refuse, rule, tell};
use crate::geometry::{Cell, Template};

/// The first explosive in an inventory: its name, itself, its damage and its rating.
pub fn explosive_in(inventory: &Inventory<Item>) -> Option<(Name, Item, i32, i32)> {
    inventory.iter().find_map(|(name, item, _)| match item {
        Item::Explosive { damage, rating } => Some((name.clone(), item.clone(), damage.get(), rating.get())),
        _ => None,
    })
}

pub fn blast_at(centre: Cell) -> Template {
    Template::Burst { centre: centre.into(), radius: Orcs::SCALE.length(TABLES.blast_radius) }
}

impl Orcs {
    /// Whoever is due to act, if they have an explosive in this inventory, or else the first who has.
    pub(super) fn sapper(&self, inventory: fn(&Orc) -> &Inventory<Item>) -> Option<&Character<Orc>> {
        let all = fight::due_to_act(self).into_iter().chain(self.roster.iter());
        let sappers = all.filter(|one| explosive_in(inventory(&one.sheet)).is_some());
        sappers.min_by_key(|one| one.status() != Status::Up || one.benched)
    }

    pub(super) fn plant(&mut self, Plant { cell, by }: &Plant, play: &mut Play<'_>) -> Done {
        let by = by.clone().or_else(|| self.sapper(|orc| &orc.pack).map(Character::who));
        let who = fight::actor(self, by.as_ref(), None, play)?;
        let orc = self.roster.sheet(who.id)?;
        let Some((name, item, _, rating)) = explosive_in(&orc.pack) else {
            refuse!("{who} carries no explosive. `give` them one.");
        };
        rule!(play, !orc.botched_charge, "{who} has had this scene's one try. `new-scene` starts another.");
        self.check_powder(self.roster.get(who.id)?, &name, play)?;
        if let Some(cell) = *cell {
            let ground = &self.maps.needed()?.ground;
            ground.check(cell)?;
            if ground.terrain(cell).is_solid() {
                refuse!("{cell} is solid. Set the {name} beside it.");
            }
        }
        let cell = cell.or(map::footprint(self, who.id).map(|here| here.at));
        let attempt = Attempt::new(Attribute::Craft, rating, "the explosive", [&"charge set", &"not set"]);
        let set = self.succeeds(&who, &attempt, play)?;
        let orc = self.roster.sheet_mut(who.id)?;
        orc.botched_charge = !set;
        if set {
            orc.pack.take(&name, 1);
            orc.charges.give(&name, &item, 1);
            self.use_powder(who.npc, &name, play);
            if let Some(cell) = cell {
                let (radius, owner) = (Some(TABLES.blast_radius.into()), Some(who.id));
                let charge = Feature {
                    radius,
                    owner,
                    hidden: who.npc || who.hidden,
                    ..Feature::new(FeatureKind::Charge, cell)
                };
                self.maps.current_mut()?.features.push(charge);
                play.secretly_if(who.npc, |play| {
                    tell!(play, &who, Result, Plain, "leaves it at {cell}", cell)
                });
            }
        } else {
            tell!(play, &who, Bookkeeping, Plain, "keeps the {name} for another scene", name);
        }
        Ok(())
    }

    /// It costs no action, and needs no turn.
    pub(super) fn detonate(
        &mut self,
        Detonate { target: named, cell, by }: &Detonate,
        play: &mut Play<'_>,
    ) -> Done {
        let there = self.charges_on_the_map().find(|(_, charge)| Some(charge.cells.first()) == *cell);
        let owner = there.and_then(|(_, charge)| self.roster.who(charge.owner?).ok());
        let Some(who) = by.clone().or(owner).or_else(|| self.sapper(|orc| &orc.charges).map(Character::who))
        else {
            refuse!("No explosive is set.");
        };
        let most = RAID.blast_catches;
        rule!(
            play,
            !self.raid.is_in_a_fight() || named.len() <= most,
            "In a raid a blast catches {most} at most."
        );
        let blast = self.take_charge(&who, *cell, play)?;
        let character = self.roster.get_mut(who.id)?;
        let Some((name, _, damage, _)) = explosive_in(&character.sheet.charges) else {
            refuse!("{who} has set no explosive, and only whoever sets one can trigger it.");
        };
        let status = character.status();
        rule!(play, status == Status::Up, "{who} is {status}, and cannot give the word.");
        character.sheet.charges.take(&name, 1);
        tell!(play, &who, Action, Strong, "triggers the {name}", name);
        let caught = match blast {
            _ if !named.is_empty() => named.clone(),
            Some(blast) => map::catch(self, blast, play)?,
            None => refuse!("The {name} has no place on a map. Say who is caught, or where it is with `at`."),
        };
        map::each_caught(self, &caught, play, |game, victim, play| {
            game.wound(victim, damage, "from the blast", play).map(drop)
        })
    }

    pub(super) fn charges_on_the_map(&self) -> impl Iterator<Item = (Ordinal, &Feature)> {
        let features = self.maps.current().into_iter().flat_map(|map| map.features.iter());
        features.filter(|(_, it)| it.kind == FeatureKind::Charge).map(|(at, it)| (*at, it))
    }

    /// Takes one of their charges off the map, and gives its blast. One that was set with no map
    /// goes off wherever the GM says.
    fn take_charge(&mut self, who: &Who, cell: Option<Cell>, play: &mut Play<'_>) -> Done<Option<Template>> {
        let own = self.charges_on_the_map().filter(|(_, charge)| charge.owner == Some(who.id));
        let own = own.map(|(at, charge)| (at, charge.cells.first())).collect_vec();
        let mut taken = own.iter().find(|(_, place)| cell.is_none_or(|cell| cell == *place));
        if let Some(cell) = cell.filter(|_| taken.is_none()) {
            self.maps.needed()?.ground.check(cell)?;
            let set: i32 = self.roster.sheet(who.id)?.charges.iter().map(|(.., count)| count).sum();
            taken = own.first().filter(|_| own.len() >= set.unsigned_abs() as usize);
            if let Some((_, place)) = taken {
                rule!(play, false, "{who} has set no explosive at {cell}, but at {place}.");
            }
        }
        if let Some((at, _)) = taken {
            self.maps.current_mut()?.features.remove(at);
        }
        Ok(cell.or(taken.map(|(_, place)| *place)).map(blast_at))
    }

    pub(super) fn new_scene(&mut self, _: &NewScene, play: &mut Play<'_>) -> Done {
        check_leisure(play)?;
        tell!(play, None, Result(Chapter), Accent, "A new scene");
        self.bleed_unattended(play)?;
        self.allow_new_tries()
    }

    pub(super) fn allow_new_tries(&mut self) -> Done {
        let botched: Vec<_> =
            self.roster.iter().filter(|one| one.sheet.botched_charge).map(|one| one.id).collect();
        botched.into_iter().try_for_each(|id| self.roster.sheet_mut(id).map(|orc| orc.botched_charge = false))
    }
}
