//! The generic actions, which anyone can take.

use itertools::Itertools;

use super::Chronicles;
use super::coins::Coins;
use super::commands::{Do, Use};
use super::conditions::{ENTANGLED, LYING};
use super::items::{Hands, Kind, Kit, TORCH};
use super::movement::Gait;
use super::plans::{Act, Moment, Plan};
use super::sheet::Adventurer;
use super::tables::TABLES;
use crate::engine::fight::{self, Condition, Status, Until};
use crate::engine::map::Target;
use crate::engine::{
    Basis, Carrying, Done, Name, NoWords, Play, Sum, SumTerms, Who, phrase, refuse, rule, tell, words,
};

words! {
    pub enum GenericAction {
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
        Wear,
        CutFree,
        Kindle,
        ArmTrap,
        Disarm,
        Entrench,
    }
}

impl GenericAction {
    pub fn about(self) -> &'static str {
        match self {
            Self::SwitchOneHand | Self::SwitchTwoHand => "a spare weapon",
            Self::PickUp => "or loot someone",
            Self::Place => "put an item down",
            Self::Potion => "drink or give one",
            Self::Jump => "Movement less 2 m",
            Self::Throw => "or the item's cost",
            Self::Push => "3 m; 1 AP counters",
            Self::Search => "see their items, or find traps",
            Self::LieDown => "foes gain advantage",
            Self::StandUp => "after lying down",
            Self::PutOutFire => "ends Burning",
            Self::Backpack => "fetch or store",
            Self::FirstAid => "bandage a wound",
            Self::Reload => "the weapon in hand",
            Self::Wear => "a shield; armour takes longer",
            Self::CutFree => "ends Entangled",
            Self::Kindle => "a torch, or a fire of wood",
            Self::ArmTrap => "a jaw-trap, at a cell",
            Self::Disarm => "a known trap, at a cell",
            Self::Entrench => "build cover of wood, at a cell",
        }
    }

    pub fn can_be_prepared(self) -> bool {
        !matches!(
            self,
            Self::Reload
                | Self::Wear
                | Self::CutFree
                | Self::Kindle
                | Self::ArmTrap
                | Self::Disarm
                | Self::Entrench
        )
    }

    fn takes_a_cell(self) -> bool {
        matches!(self, Self::PutOutFire | Self::Kindle | Self::ArmTrap | Self::Disarm | Self::Entrench)
    }

    /// Whether an item is any use for this action.
    pub fn takes(self, name: &Name, kind: &Kind) -> bool {
        match (self, kind) {
            (Self::SwitchOneHand, Kind::Weapon(weapon)) => weapon.hands != Hands::Two,
            (Self::SwitchTwoHand, Kind::Weapon(weapon)) => weapon.hands == Hands::Two,
            (Self::Reload, Kind::Weapon(weapon)) => weapon.reload.get() > 0,
            (Self::Potion, Kind::Potion { .. }) | (Self::PickUp | Self::Place | Self::Throw, _) => true,
            (Self::Wear, Kind::Armor(_) | Kind::Shield { .. }) => true,
            (Self::Kindle, _) => name.is(TORCH),
            (Self::Backpack, kind) => !matches!(kind, Kind::Kit(_)),
            _ => false,
        }
    }
}

impl Adventurer {
    pub fn generic_price(&self, action: GenericAction, item: Option<&Name>) -> i32 {
        self.generic_price_sum::<NoWords>(action, item).total()
    }

    pub fn generic_price_sum<T: SumTerms>(&self, action: GenericAction, item: Option<&Name>) -> Sum<T> {
        let basis = match action {
            GenericAction::Search => Basis::Ruling,
            GenericAction::Wear
            | GenericAction::CutFree
            | GenericAction::Kindle
            | GenericAction::ArmTrap
            | GenericAction::Disarm
            | GenericAction::Entrench => Basis::House,
            _ => Basis::Book,
        };
        let listed = Sum::starting(TABLES.ap(action), format_args!("{action}"), basis, "the listed cost");
        let item = item.or(self.in_hand().filter(|_| action == GenericAction::Reload));
        let stowed = item.is_some_and(|name| !self.quick().contains(name) && self.in_hand() != Some(name));
        let fetched = |sum: Sum<T>| {
            let fetch = if stowed { TABLES.ap(GenericAction::Backpack) } else { 0 };
            sum.plus(fetch, "backpack", Basis::Ruling, "it is not in a quick slot")
        };
        match (action, item.and_then(|name| self.held(name)).map(|item| &item.kind)) {
            (GenericAction::Reload, Some(Kind::Weapon(weapon))) => self.with_pouch(Sum::starting(
                weapon.reload.get(),
                "reload",
                Basis::House,
                "the weapon's own cost",
            )),
            (GenericAction::Throw, Some(Kind::Missile(strike))) => {
                fetched(Sum::starting(strike.ap.get(), "throw", Basis::House, "the item's own cost"))
            }
            (GenericAction::Wear, Some(Kind::Armor(armor))) => {
                let ap = TABLES.wearing_ap.get(&armor.weight).copied().unwrap_or(0);
                Sum::starting(ap, "wear", Basis::House, "heavier armour takes longer")
            }
            (GenericAction::Potion | GenericAction::Throw, _) => fetched(listed),
            _ => listed,
        }
    }

    pub fn with_pouch<T: SumTerms>(&self, reload: Sum<T>) -> Sum<T> {
        let fumble = !self.has_kit(Kit::Ammunition);
        reload.plus(fumble.into(), "no pouch", Basis::Book, "ammunition is not in an ammo pouch")
    }
}

impl Chronicles {
    /// `do ACTION`, and the commands that are short for one.
    pub(super) fn take_generic(&mut self, typed: &Do, play: &mut Play<'_>) -> Done {
        let Do { action, target, item, countered, pay, by } = typed;
        let who = self.actor(by.as_ref(), target.as_ref().and_then(Target::who), play)?;
        let mut plan =
            self.amended(&who, Plan::of(Act::Generic(*action)), target.as_ref(), item.as_deref())?;
        if *action == GenericAction::Reload && plan.item.is_none() {
            plan.item = self.sheet(&who)?.in_hand().cloned();
        }
        self.undertake(&who, plan, Moment { resisted: *countered, ..Moment::default() }, *pay, play)
    }

    pub(super) fn use_item(&mut self, typed: &Use, play: &mut Play<'_>) -> Done {
        let Use { item, target, edges, distance, pay, by } = typed;
        let who = self.actor(by.as_ref(), target.as_ref(), play)?;
        let (name, held) = self.item(self.sheet(&who)?, item)?;
        let Some(action) = held.kind.use_as(&name) else {
            refuse!("Only potions, missiles, torches and weapons are used this way. See `do` for the rest.");
        };
        let plan = self.amended(
            &who,
            Plan::of(Act::Generic(action)),
            target.clone().map(Target::from).as_ref(),
            Some(item),
        )?;
        self.undertake(&who, plan, Moment::new(*edges, *distance), *pay, play)
    }

    pub(super) fn vet_generic(
        &self,
        who: &Who,
        action: GenericAction,
        plan: &Plan,
        moment: Moment,
        play: &mut Play<'_>,
    ) -> Done {
        let (sheet, target) = (self.sheet(who)?, self.target(plan)?);
        if plan.cell.is_some() && !action.takes_a_cell() {
            refuse!("The action {action} is not aimed at a cell.");
        }
        self.place_of(plan)?;
        if let Some(name) = &plan.item {
            let owner = if action == GenericAction::PickUp { target.as_ref() } else { Some(who) };
            let (_, item) = self.item(self.sheet(owner.unwrap_or(who))?, name.as_str())?;
            if !action.takes(name, &item.kind) {
                refuse!("The action {action} cannot be done with {name}.");
            }
            if let Some(owner) =
                owner.filter(|owner| self.sheet(owner).is_ok_and(|held| held.held(name).is_none()))
            {
                refuse!("{owner} holds no {name}. `give` hands one over.");
            }
        }
        match (action, &plan.item, target) {
            (GenericAction::Reload, None, _) => refuse!("{who} has no weapon in hand to reload."),
            (GenericAction::Reload, Some(name), _) if !sheet.unloaded.contains(name) => {
                refuse!("{who}'s {name} is loaded already.")
            }
            (GenericAction::Reload, Some(name), _) => self.check_ammunition(who, name, play),
            (GenericAction::PickUp, Some(name), Some(owner)) => {
                let held = self.sheet(&owner)?;
                let is_loose = held.status() != Status::Up || !held.equipped().contains(name);
                rule!(play, is_loose, "{owner} is on their feet, and will not let go of the {name}.");
                Ok(())
            }
            (GenericAction::Wear, Some(name), _) if !sheet.worn().contains(name) => {
                self.check_layers(who, name, play)
            }
            (GenericAction::Kindle, torch, _) => self.vet_kindling(who, torch.is_some(), plan.cell, play),
            (GenericAction::ArmTrap, ..) => self.vet_arming(who, plan.cell, play),
            (GenericAction::Disarm, ..) => self.vet_disarming(who, plan.cell),
            (GenericAction::Entrench, ..) => self.vet_entrenching(who, plan.cell, play),
            (GenericAction::PutOutFire, ..) => match plan.cell {
                Some(cell) if !self.flames().contains(cell) => refuse!("Nothing burns at {cell}."),
                _ => Ok(()),
            },
            (GenericAction::Jump, ..) => self.check_free_to_move(who, Gait::Jump, self.book, play),
            (GenericAction::FirstAid, _, Some(patient)) => self.vet_first_aid(who, &patient, play),
            (GenericAction::Potion, Some(_), Some(patient)) => self.check_alive(&patient, play),
            (GenericAction::Push, _, None) if moment.resisted => {
                refuse!("Say who counters: `do push at NAME countered`.")
            }
            _ => Ok(()),
        }
    }

    /// With no item or target named, an action is only paid for, and the GM tells the rest.
    pub(super) fn do_generic(
        &mut self,
        who: &Who,
        action: GenericAction,
        plan: &Plan,
        moment: Moment,
        play: &mut Play<'_>,
    ) -> Done {
        let target = self.target(plan)?;
        let subject = target.as_ref().unwrap_or(who);
        match (action, &plan.item, &target) {
            (GenericAction::SwitchOneHand | GenericAction::SwitchTwoHand, Some(name), _) => {
                self.ready_weapon(who, Some(name), false, play)?;
            }
            (GenericAction::PickUp, Some(name), from) => {
                let (_, item) = self.item(self.sheet(subject)?, name.as_str())?;
                if let Some(from) = from {
                    self.use_up(from, name, 1, play)?;
                    tell!(play, who, Result(Milestone), Plain, "takes {name} from {from}", name, from);
                }
                let sheet = self.sheet_mut(who)?;
                sheet.pack_mut().give(name, &item, 1);
                // What has just been picked up need not be dug out of the backpack.
                let is_used_up = matches!(item.kind, Kind::Potion { .. } | Kind::Missile(_));
                if is_used_up && !sheet.quick().contains(name) && sheet.has_a_free_quick_slot() {
                    self.toggle_quick(who, name, play)?;
                }
                self.check_load(who, play)?;
            }
            (GenericAction::Place, Some(name), _) | (GenericAction::Throw, Some(name), None) => {
                self.use_up(who, name, 1, play)?
            }
            (GenericAction::Throw, Some(name), Some(target)) => {
                let (_, item) = self.item(self.sheet(who)?, name.as_str())?;
                self.use_up(who, name, 1, play)?;
                if let Kind::Missile(strike) = &item.kind {
                    self.strike(who, strike, target, moment, play)?;
                }
            }
            (GenericAction::Potion, Some(name), _) => self.drink(who, name, subject, play)?,
            (GenericAction::Jump, ..) => {
                let metres = self.sheet(who)?.jump().total();
                tell!(play, who, Result, Faint, "clears up to {metres} m", metres);
            }
            (GenericAction::Push, _, Some(target)) => self.push(who, target, moment, play)?,
            (GenericAction::Search, _, Some(target)) => {
                let sheet = self.sheet(target)?;
                let loot = sheet.pack().iter().filter(|(_, item, _)| !item.is_natural());
                let loot = loot.map(|(name, _, count)| format!("{count} {name}"));
                let purse = std::iter::once_with(|| Coins(sheet.purse).to_string());
                tell!(play, target, Result, Plain, "carries {loot}", loot = loot.chain(purse).join(", "));
            }
            (GenericAction::Search, _, None) => self.search_for_traps(who, play)?,
            (GenericAction::ArmTrap, ..) => self.arm_trap(who, plan.cell, play)?,
            (GenericAction::Disarm, ..) => plan.cell.map_or(Ok(()), |cell| self.disarm(who, cell, play))?,
            (GenericAction::Entrench, ..) => self.entrench(who, plan.cell, play)?,
            (GenericAction::LieDown, ..) => {
                fight::impose(self, who, Condition { name: Name::ours(LYING), until: Until::Cleared }, play)?;
            }
            (GenericAction::StandUp, ..) => fight::clear(self, who, LYING, play)?,
            (GenericAction::PutOutFire, ..) => self.put_out_fire(subject, plan.cell, play)?,
            (GenericAction::CutFree, ..) => fight::clear(self, subject, ENTANGLED, play)?,
            (GenericAction::Kindle, torch, _) => self.kindle(who, torch.is_some(), plan.cell, play)?,
            (GenericAction::Wear, Some(name), _) => {
                let worn = self.sheet_mut(who)?.worn_mut();
                let was_on = worn.extract_if(.., |held| held == name).count() > 0;
                worn.extend((!was_on).then(|| name.clone()));
                tell!(
                    play,
                    who,
                    Result,
                    Plain,
                    "has the {name} {state}",
                    name,
                    state = if was_on { "off" } else { "on" }
                );
            }
            (GenericAction::Backpack, Some(name), _) => self.toggle_quick(who, name, play)?,
            (GenericAction::FirstAid, _, Some(patient)) => self.bandage(who, patient, play)?,
            (GenericAction::FirstAid, _, None) if self.sheet(who)?.can_bandage_self() => {
                self.bandage(who, who, play)?
            }
            (GenericAction::Reload, Some(name), _) => {
                self.sheet_mut(who)?.unloaded.retain(|empty| empty != name);
                tell!(play, who, Result, Good, "has the {name} loaded", name);
            }
            _ => {}
        }
        Ok(())
    }

    fn drink(&mut self, who: &Who, name: &Name, drinker: &Who, play: &mut Play<'_>) -> Done {
        let (_, item) = self.item(self.sheet(who)?, name.as_str())?;
        self.use_up(who, name, 1, play)?;
        if let Kind::Potion { heals, stamina } = &item.kind {
            if let Some(dice) = heals {
                let thrown = play.roll(who, name.as_str(), dice)?;
                self.restore(
                    drinker,
                    thrown.total(),
                    || phrase!("{dice}: {roll}", dice, roll = thrown),
                    play,
                )?;
            }
            if stamina.get() > 0 {
                self.shift_stamina(drinker, stamina.get(), name.as_str(), play)?;
            }
        }
        Ok(())
    }
}
