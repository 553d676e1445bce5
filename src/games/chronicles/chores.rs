//! The generic actions, which anyone can take.

use itertools::Itertools;

use super::Chronicles;
use super::coins::Coins;
use super::deeds::{Act, Deed, Moment};
use super::items::{Hands, Kind, Kit};
use super::sheet::Adventurer;
use super::tables::TABLES;
use super::teams::{BURNING, LYING};
use crate::engine::fight::{self, Condition, Status, Until};
use crate::engine::{Args, Basis, Carrying, Done, Name, Play, Sum, Who, refuse, rule, tell, words};

words! {
    pub enum Chore {
        SwitchOneHand,
        PickUp,
        Place,
        Potion,
        Jump,
        Throw,
        Push,
        Search,
        SwitchTwoHand,
        LieDown,
        StandUp,
        PutOutFire,
        Backpack,
        FirstAid,
        Reload,
    }
}

impl Chore {
    pub fn about(self) -> &'static str {
        match self {
            Self::SwitchOneHand | Self::SwitchTwoHand => "a spare weapon",
            Self::PickUp => "or loot someone",
            Self::Place => "put an item down",
            Self::Potion => "drink or give one",
            Self::Jump => "Movement less 2 m",
            Self::Throw => "or the item's cost",
            Self::Push => "3 m; 1 AP counters",
            Self::Search => "see their items",
            Self::LieDown => "foes gain advantage",
            Self::StandUp => "after lying down",
            Self::PutOutFire => "ends Burning",
            Self::Backpack => "fetch or store",
            Self::FirstAid => "bandage a wound",
            Self::Reload => "the weapon in hand",
        }
    }

    /// Whether an item is any use for this action.
    pub fn takes(self, kind: &Kind) -> bool {
        match (self, kind) {
            (Self::SwitchOneHand, Kind::Weapon(weapon)) => weapon.hands != Hands::Two,
            (Self::SwitchTwoHand, Kind::Weapon(weapon)) => weapon.hands == Hands::Two,
            (Self::Reload, Kind::Weapon(weapon)) => weapon.reload.get() > 0,
            (Self::Potion, Kind::Potion { .. }) | (Self::PickUp | Self::Place | Self::Throw, _) => true,
            (Self::Backpack, kind) => !matches!(kind, Kind::Kit(_)),
            _ => false,
        }
    }
}

impl Adventurer {
    pub fn chore_price(&self, chore: Chore, item: Option<&Name>) -> Sum {
        let basis = if chore == Chore::Search { Basis::Ruling } else { Basis::Book };
        let listed = Sum::of(TABLES.ap(chore), chore.to_string(), basis, "the listed cost");
        let item = item.or(self.in_hand.as_ref().filter(|_| chore == Chore::Reload));
        let stowed =
            item.is_some_and(|name| !self.quick.contains(name) && self.in_hand.as_ref() != Some(name));
        let fetched = |sum: Sum| {
            let fetch = if stowed { TABLES.ap(Chore::Backpack) } else { 0 };
            sum.plus(fetch, "backpack", Basis::Ruling, "it is not in a quick slot")
        };
        match (chore, item.and_then(|name| self.held(name)).map(|item| &item.kind)) {
            (Chore::Reload, Some(Kind::Weapon(weapon))) => {
                self.with_pouch(Sum::of(weapon.reload.get(), "reload", Basis::House, "the weapon's own cost"))
            }
            (Chore::Throw, Some(Kind::Missile(strike))) => {
                fetched(Sum::of(strike.ap.get(), "throw", Basis::House, "the item's own cost"))
            }
            (Chore::Potion | Chore::Throw, _) => fetched(listed),
            _ => listed,
        }
    }

    pub fn with_pouch(&self, reload: Sum) -> Sum {
        let fumble = !self.kits().contains(&Kit::Ammunition);
        reload.plus(fumble.into(), "no pouch", Basis::Book, "ammunition is not in an ammo pouch")
    }
}

impl Chronicles {
    /// `do ACTION`, and the commands that are short for one.
    pub(super) fn chore(&mut self, chore: Chore, args: &Args, play: &mut Play<'_>) -> Done {
        let who = self.actor(args, play)?;
        let mut deed = self.deed(&who, Act::Chore(chore), args)?;
        if chore == Chore::Reload && deed.item.is_none() {
            deed.item.clone_from(&self.sheet(&who)?.in_hand);
        }
        self.undertake(&who, deed, args, play)
    }

    pub(super) fn use_item(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let who = play.quietly(|play| self.doer(args, play))?;
        let (_, item) = self.item(self.sheet(&who)?, args.word("item")?)?;
        match item.kind.use_as() {
            Some(chore) => self.chore(chore, args, play),
            None => refuse!("Only potions, missiles and weapons are used this way. See `do` for the rest."),
        }
    }

    pub(super) fn vet_chore(
        &self,
        who: &Who,
        chore: Chore,
        deed: &Deed,
        moment: Moment,
        play: &mut Play<'_>,
    ) -> Done {
        let (sheet, target) = (self.sheet(who)?, self.target(deed)?);
        if let Some(name) = &deed.item {
            let owner = if chore == Chore::PickUp { target.as_ref() } else { Some(who) };
            let (_, item) = self.item(self.sheet(owner.unwrap_or(who))?, name.as_str())?;
            if !chore.takes(&item.kind) {
                refuse!("The action {chore} cannot be done with {name}.");
            }
            if let Some(owner) =
                owner.filter(|owner| self.sheet(owner).is_ok_and(|held| held.held(name).is_none()))
            {
                refuse!("{owner} holds no {name}. `give` hands one over.");
            }
            if let Kind::Missile(strike) = &item.kind {
                strike.check_reach(moment, play)?;
            }
        }
        match (chore, &deed.item, target) {
            (Chore::Reload, None, _) => refuse!("{who} has no weapon in hand to reload."),
            (Chore::Reload, Some(name), _) if !sheet.unloaded.contains(name) => {
                refuse!("{who}'s {name} is loaded already.")
            }
            (Chore::Reload, Some(name), _) => self.check_ammunition(who, name, play),
            (Chore::PickUp, Some(name), Some(owner)) => {
                let held = self.sheet(&owner)?;
                let is_loose = held.status() != Status::Up || !held.equipped().contains(name);
                rule!(play, is_loose, "{owner} is on their feet, and will not let go of the {name}.");
                Ok(())
            }
            (Chore::FirstAid, _, Some(patient)) => self.vet_first_aid(who, &patient, play),
            (Chore::Potion, Some(_), Some(patient)) => self.check_alive(&patient, play),
            (Chore::Push, _, None) if moment.resisted => {
                refuse!("Say who counters: `do push at NAME countered`.")
            }
            _ => Ok(()),
        }
    }

    /// With no item or target named, an action is only paid for, and the table tells the rest.
    pub(super) fn do_chore(
        &mut self,
        who: &Who,
        chore: Chore,
        deed: &Deed,
        moment: Moment,
        play: &mut Play<'_>,
    ) -> Done {
        let target = self.target(deed)?;
        let subject = target.as_ref().unwrap_or(who);
        match (chore, &deed.item, &target) {
            (Chore::SwitchOneHand | Chore::SwitchTwoHand, Some(name), _) => {
                self.ready_weapon(who, Some(name), false, play)?;
            }
            (Chore::PickUp, Some(name), from) => {
                let (_, item) = self.item(self.sheet(subject)?, name.as_str())?;
                from.iter().try_for_each(|from| self.use_up(from, name, 1, play))?;
                let sheet = self.sheet_mut(who)?;
                sheet.pack.give(name, &item, 1);
                // What has just been picked up need not be dug out of the backpack.
                let is_used_up = matches!(item.kind, Kind::Potion { .. } | Kind::Missile(_));
                if is_used_up && !sheet.quick.contains(name) && sheet.has_a_free_quick_slot() {
                    self.toggle_quick(who, name, play)?;
                }
                self.check_load(who, play)?;
            }
            (Chore::Place, Some(name), _) | (Chore::Throw, Some(name), None) => {
                self.use_up(who, name, 1, play)?
            }
            (Chore::Throw, Some(name), Some(target)) => {
                let (_, item) = self.item(self.sheet(who)?, name.as_str())?;
                self.use_up(who, name, 1, play)?;
                if let Kind::Missile(strike) = &item.kind {
                    self.strike(who, strike, target, moment, play)?;
                }
            }
            (Chore::Potion, Some(name), _) => self.drink(who, name, subject, play)?,
            (Chore::Jump, ..) => {
                tell!(play, who, Faint, "clears up to {} m", self.sheet(who)?.jump().total())
            }
            (Chore::Push, _, Some(target)) => self.push(who, target, moment, play)?,
            (Chore::Search, _, Some(target)) => {
                let sheet = self.sheet(target)?;
                let loot = sheet.pack.iter().filter(|(_, item, _)| !item.is_natural());
                let loot = loot.map(|(name, _, count)| format!("{count} {name}"));
                tell!(
                    play,
                    target,
                    Plain,
                    "carries {}",
                    loot.chain([Coins(sheet.purse).to_string()]).join(", ")
                );
            }
            (Chore::LieDown, ..) => {
                fight::impose(self, who, Condition { name: Name::ours(LYING), until: Until::Cleared }, play)?;
            }
            (Chore::StandUp, ..) => fight::clear(self, who, LYING, play)?,
            (Chore::PutOutFire, ..) => fight::clear(self, subject, BURNING, play)?,
            (Chore::Backpack, Some(name), _) => self.toggle_quick(who, name, play)?,
            (Chore::FirstAid, _, Some(patient)) => self.bandage(who, patient, play)?,
            (Chore::FirstAid, _, None) if self.sheet(who)?.can_bandage_self() => {
                self.bandage(who, who, play)?
            }
            (Chore::Reload, Some(name), _) => {
                self.sheet_mut(who)?.unloaded.retain(|empty| empty != name);
                tell!(play, who, Good, "has the {name} loaded");
            }
            _ => {}
        }
        Ok(())
    }

    fn push(&mut self, who: &Who, target: &Who, moment: Moment, play: &mut Play<'_>) -> Done {
        rule!(play, who.id != target.id, "{who} needs someone else to push.");
        if moment.resisted {
            self.react(target, Some(who), TABLES.counter_ap, "counter the push", play)?;
        }
        self.break_cover(&mut who.clone(), play)?;
        if !moment.resisted {
            tell!(play, target, Warn, "is pushed {} m", TABLES.push_metres);
        }
        Ok(())
    }

    fn drink(&mut self, who: &Who, name: &Name, drinker: &Who, play: &mut Play<'_>) -> Done {
        let (_, item) = self.item(self.sheet(who)?, name.as_str())?;
        self.use_up(who, name, 1, play)?;
        if let Kind::Potion { heals, stamina } = &item.kind {
            if let Some(dice) = heals {
                let thrown = play.roll(who, name.as_str(), dice)?;
                self.restore(drinker, thrown.total(), &format!("{dice}: {thrown}"), play)?;
            }
            if stamina.get() > 0 {
                self.shift_stamina(drinker, stamina.get(), name.as_str(), play)?;
            }
        }
        Ok(())
    }
}
