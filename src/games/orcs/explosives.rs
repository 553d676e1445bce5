//! Explosives: set before a fight, and triggered at any time.

use super::Orcs;
use super::checks::Attempt;
use super::commands::{Detonate, NewScene, Plant};
use super::items::Item;
use super::orc::{Attribute, Orc};
use crate::engine::fight::{self, Status};
use crate::engine::{Character, Done, Inventory, Name, Play, refuse, rule, tell};

/// The first explosive in an inventory: its name, itself, its damage and its rating.
pub fn explosive_in(inventory: &Inventory<Item>) -> Option<(Name, Item, i32, i32)> {
    inventory.iter().find_map(|(name, item, _)| match item {
        Item::Explosive { damage, rating } => Some((name.clone(), item.clone(), damage.get(), rating.get())),
        _ => None,
    })
}

impl Orcs {
    /// Whoever is due to act, if they have an explosive in this inventory, or else the first who has.
    pub(super) fn sapper(&self, inventory: fn(&Orc) -> &Inventory<Item>) -> Option<&Character<Orc>> {
        let all = fight::due_to_act(self).into_iter().chain(self.roster.iter());
        let sappers = all.filter(|one| explosive_in(inventory(&one.sheet)).is_some());
        sappers.min_by_key(|one| one.status() != Status::Up || one.benched)
    }

    pub(super) fn plant(&mut self, Plant { by }: &Plant, play: &mut Play<'_>) -> Done {
        let by = by.clone().or_else(|| self.sapper(|orc| &orc.pack).map(Character::who));
        let who = fight::actor(self, by.as_ref(), None, play)?;
        let orc = self.roster.sheet(who.id)?;
        let Some((name, item, _, rating)) = explosive_in(&orc.pack) else {
            refuse!("{who} carries no explosive. `give` them one.");
        };
        rule!(play, !orc.botched_charge, "{who} has had this scene's one try. `new-scene` starts another.");
        let attempt = Attempt::new(Attribute::Craft, rating, "the explosive", [&"charge set", &"not set"]);
        let set = self.succeeds(&who, &attempt, play)?;
        let orc = self.roster.sheet_mut(who.id)?;
        orc.botched_charge = !set;
        if set {
            orc.pack.take(&name, 1);
            orc.charges.give(&name, &item, 1);
        } else {
            tell!(play, &who, Bookkeeping, Plain, "keeps the {name} for another scene", name);
        }
        Ok(())
    }

    /// It costs no action, and needs no turn.
    pub(super) fn detonate(
        &mut self,
        Detonate { target: caught, by }: &Detonate,
        play: &mut Play<'_>,
    ) -> Done {
        let Some(who) = by.clone().or_else(|| self.sapper(|orc| &orc.charges).map(Character::who)) else {
            refuse!("No explosive is set.");
        };
        let character = self.roster.get_mut(who.id)?;
        let Some((name, _, damage, _)) = explosive_in(&character.sheet.charges) else {
            refuse!("{who} has set no explosive, and only whoever sets one can trigger it.");
        };
        let status = character.status();
        rule!(play, status == Status::Up, "{who} is {status}, and cannot give the word.");
        character.sheet.charges.take(&name, 1);
        tell!(play, &who, Action, Strong, "triggers the {name}", name);
        caught.iter().try_for_each(|victim| self.wound(victim, damage, "from the blast", play).map(drop))
    }

    pub(super) fn new_scene(&mut self, _: &NewScene, play: &mut Play<'_>) -> Done {
        tell!(play, None, Result(Chapter), Accent, "A new scene");
        self.allow_new_tries()
    }

    pub(super) fn allow_new_tries(&mut self) -> Done {
        let botched: Vec<_> =
            self.roster.iter().filter(|one| one.sheet.botched_charge).map(|one| one.id).collect();
        botched.into_iter().try_for_each(|id| self.roster.sheet_mut(id).map(|orc| orc.botched_charge = false))
    }
}
