//! Rounds, reloading, jams and heat. They are counted only under `rule book yes`.

use serde::{Deserialize, Serialize};

use super::Ashfall;
use super::arms::Arms;
use super::attributes::{Ability, Skill};
use super::book::effect::Knack;
use super::commands::Reload;
use super::features::{Hand, Scene};
use super::gear::Item;
use super::sheet::{Sheet, Small};
use super::tables::TABLES;
use super::weapons::Property;
use crate::engine::fight::{self, Fighting};
use crate::engine::record::Whole;
use crate::engine::text::{counted, find};
use crate::engine::{Bounded, Done, Name, Play, Verdict, Who, figures, refuse, rule, tell, words};

pub type Rounds = Bounded<1, 99>;

/// What an effect of a weapon `spends` to fire it.
pub const ROUNDS: &str = "rounds";

/// The item that refills any weapon.
const MAGAZINE: &str = "magazine";

words! {
    pub enum Fault {
        Jammed,
        Broken,
        /// It cools at the end of the turn after the one on which it overheated.
        Overheated,
        Cooling,
    }
}

/// How a weapon stands that has been used.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gun {
    loaded: Small,
    spare: Bounded<0, 999>,
    #[serde(default, skip_serializing_if = "is_cold")]
    heat: Small,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fault: Option<Fault>,
}

impl Whole for Gun {}

fn is_cold(heat: &Small) -> bool {
    *heat == Small::MIN
}

/// How a weapon takes its rounds.
#[derive(Clone, Copy)]
struct Feed {
    /// The shots between reloads.
    holds: i32,
    magazine: i32,
    actions: i32,
}

impl Feed {
    fn of(item: &Item) -> Option<Self> {
        let magazine = item.magazine?.get();
        Some(match item.loading {
            Some(actions) => Self { holds: 1, magazine, actions: actions.get() },
            None => Self { holds: magazine, magazine, actions: 1 },
        })
    }
}

impl Gun {
    pub fn has_a_fault(&self) -> bool {
        self.fault.is_some()
    }
}

impl Sheet {
    /// Nothing, if nothing is counted for it. A weapon comes loaded, and with spare magazines.
    fn gun(&self, name: &Name) -> Option<(Gun, Option<Feed>, &Item)> {
        let item = self.by_the_book.then(|| self.pack.get(name))??.as_listed(name);
        let feed = Feed::of(item);
        let (loaded, spare) = feed.map_or((0, 0), |it| (it.holds, it.magazine * TABLES.gear.spare_magazines));
        let new = Gun { loaded: loaded.into(), spare: spare.into(), heat: Small::MIN, fault: None };
        let is_counted = feed.is_some() || item.is(Property::Unreliable) || item.is(Property::Overheat);
        is_counted.then(|| (self.guns.get(name).copied().unwrap_or(new), feed, item))
    }

    pub fn rounds_loaded(&self) -> Option<i32> {
        self.gun(&self.in_hand()?).and_then(|(gun, feed, _)| feed.map(|_| gun.loaded.get()))
    }

    pub fn set_rounds_loaded(&mut self, rounds: Small) -> Done {
        let found = self.in_hand().and_then(|name| self.gun(&name).map(|(gun, feed, _)| (name, gun, feed)));
        let Some((name, gun, Some(feed))) = found else {
            refuse!("Rounds are counted under `rule book yes`, for a weapon in hand that takes them.")
        };
        if rounds.get() > feed.holds {
            refuse!("{name} holds {}.", counted(feed.holds, "round", "rounds"));
        }
        self.guns.insert(name, Gun { loaded: rounds, ..gun });
        Ok(())
    }

    fn in_hand(&self) -> Option<Name> {
        self.worn().find(|(_, item)| item.kind.is_weapon()).map(|(name, _)| name.clone())
    }

    /// `4 loaded, 18 spare`
    pub fn gun_in_words(&self, name: &Name) -> Option<String> {
        match self.gun(name)? {
            (Gun { fault: Some(fault), .. }, ..) => Some(fault.to_string()),
            (gun, feed, _) => feed.map(|_| format!("{} loaded, {} spare", gun.loaded, gun.spare)),
        }
    }

    /// Why it cannot fire so many rounds, if it cannot.
    pub fn bar_to_firing(&self, name: &Name, rounds: i32) -> Option<String> {
        let (gun, feed, _) = self.gun(name)?;
        match (gun.fault, feed) {
            (Some(Fault::Broken), _) => Some(format!("{name} is broken. `reload` mends it after the fight.")),
            (Some(Fault::Jammed), _) => Some(format!("{name} is jammed. `reload` tries to clear it.")),
            (Some(_), _) => Some(format!("{name} is overheated. `reload` vents it, or it cools in a round.")),
            (None, Some(feed)) if gun.loaded.get() < rounds => Some(format!(
                "{name} has {} loaded, and that takes {rounds}. `reload` takes {}.",
                counted(gun.loaded, "round", "rounds"),
                counted(feed.actions, "action", "actions")
            )),
            (None, _) => None,
        }
    }

    /// The actions of any `reload` that it needs first, and the shots that it then has. Nothing, if it is of no
    /// more use in this fight.
    pub fn readiness(&self, name: &Name) -> Option<(Option<i32>, i32)> {
        let Some((gun, feed, item)) = self.gun(name) else { return Some((None, i32::MAX)) };
        let has_more = gun.spare.get() > 0 || self.pack.iter().any(|(name, ..)| name.as_str() == MAGAZINE);
        let cool = if item.is(Property::Overheat) {
            TABLES.gear.shots_to_overheat - gun.heat.get()
        } else {
            i32::MAX
        };
        match (gun.fault, feed) {
            (Some(Fault::Broken), _) => None,
            (Some(_), _) => Some((Some(1), 1)),
            (None, Some(feed)) if gun.loaded == Small::MIN => {
                has_more.then_some((Some(feed.actions), feed.holds))
            }
            (None, Some(feed)) if feed.actions > 0 || !has_more => {
                Some((None, gun.loaded.get().min(cool.max(1))))
            }
            (None, _) => Some((None, cool.max(1))),
        }
    }

    /// Fills it from its spare rounds, and then from a magazine in the pack. Says whether any went in.
    fn load_up(&mut self, name: &Name) -> bool {
        let Some((mut gun, Some(feed), _)) = self.gun(name) else { return false };
        let (room, magazine) = (feed.holds - gun.loaded.get(), Name::ours(MAGAZINE));
        if gun.spare.get() < room && self.pack.count(&magazine) > 0 {
            self.pack.take(&magazine, 1);
            gun.spare += feed.magazine;
        }
        let moved = room.min(gun.spare.get());
        (gun.loaded, gun.spare) = ((gun.loaded.get() + moved).into(), (gun.spare.get() - moved).into());
        self.guns.insert(name.clone(), gun);
        moved > 0
    }

    pub fn let_guns_cool(&mut self) {
        for gun in self.guns.values_mut() {
            match gun.fault {
                Some(Fault::Overheated) => gun.fault = Some(Fault::Cooling),
                Some(Fault::Cooling) => (gun.fault, gun.heat) = (None, Small::MIN),
                _ => {}
            }
        }
    }

    /// After a fight there is time to cool and load everything.
    pub fn ready_guns(&mut self) {
        for (name, gun) in self.guns.clone() {
            let fault = gun.fault.filter(|fault| matches!(fault, Fault::Jammed | Fault::Broken));
            self.guns.insert(name.clone(), Gun { heat: Small::MIN, fault, ..gun });
            self.load_up(&name);
        }
    }
}

impl Ashfall {
    pub(super) fn spend_rounds(&mut self, who: &Who, name: &Name, rounds: i32, play: &mut Play<'_>) -> Done {
        let (sheet, is_fighting) = (self.roster.sheet(who.id)?, self.is_fighting(who.id));
        let Some((mut gun, feed, item)) = sheet.gun(name) else { return Ok(()) };
        sheet.bar_to_firing(name, rounds).map_or(Ok(()), |why| play.breach(why))?;
        gun.loaded -= rounds;
        if is_fighting && item.is(Property::Overheat) {
            gun.heat += 1;
            if gun.heat.get() >= TABLES.gear.shots_to_overheat {
                gun.fault = Some(Fault::Overheated);
                tell!(play, who, Result, Warn, "overheats {name}", name);
            }
        }
        let sheet = self.roster.sheet_mut(who.id)?;
        sheet.guns.insert(name.clone(), gun);
        let Some(feed) = feed.filter(|_| gun.loaded == Small::MIN) else { return Ok(()) };
        let is_loaded_again = (feed.actions == 0 || !is_fighting) && sheet.load_up(name);
        if !is_loaded_again {
            tell!(play, who, Bookkeeping, Warn, "empties {name}", name);
        }
        Ok(())
    }

    /// For an attack that came up 1.
    pub(super) fn misfire(&mut self, who: &Who, arms: &Arms, play: &mut Play<'_>) -> Done {
        let (one, name) = (self.roster.get(who.id)?, &arms.name);
        let jams = || !one.can(Knack::NoJams, Scene::using(&Hand::of_attack(one, arms)));
        if let Some((gun, ..)) =
            one.sheet.gun(name).filter(|(.., item)| item.is(Property::Unreliable) && jams())
        {
            self.roster
                .sheet_mut(who.id)?
                .guns
                .insert(name.clone(), Gun { fault: Some(Fault::Jammed), ..gun });
            tell!(play, who, Result, Bad, "jams {name}", name);
        }
        Ok(())
    }

    pub(super) fn reload(&mut self, Reload { weapon, by }: &Reload, play: &mut Play<'_>) -> Done {
        if !self.by_the_book {
            refuse!("Ammunition is counted only under `rule book yes`.");
        }
        let who = fight::actor(self, by.as_ref(), None, play)?;
        let sheet = self.roster.sheet(who.id)?;
        let held = || sheet.pack.iter().filter(|(_, item, _)| item.kind.is_weapon());
        let name = match (weapon, sheet.in_hand()) {
            (Some(typed), _) => {
                find(typed, "weapon of theirs", held().map(|(name, ..)| (name, name.clone())))?
            }
            (None, Some(name)) => name,
            (None, None) => refuse!("{who} has no weapon in hand."),
        };
        match sheet.gun(&name).map(|(gun, feed, _)| (gun, gun.fault, feed)) {
            Some((gun, Some(fault), _)) => self.put_right(&who, &name, gun, fault, play),
            Some((gun, None, Some(feed))) if gun.loaded.get() < feed.holds => {
                if !self
                    .roster
                    .get(who.id)?
                    .can(Knack::FreeReload, Scene::acting(self, None, &Hand::of_cause(name.as_str(), &[])))
                {
                    self.pay(&who, feed.actions, play)?;
                }
                let sheet = self.roster.sheet_mut(who.id)?;
                if !sheet.load_up(&name) {
                    refuse!("{who} has no rounds left for {name}. `give` or `buy` a {MAGAZINE}.");
                }
                tell!(play, &who, Action, Plain, "reloads {name}", name);
                figures!(play, &who, "{state}", state = sheet.gun_in_words(&name).unwrap_or_default());
                Ok(())
            }
            Some((_, None, Some(_))) => refuse!("{name} is fully loaded."),
            _ => refuse!("{name} takes no ammunition."),
        }
    }

    fn put_right(&mut self, who: &Who, name: &Name, gun: Gun, fault: Fault, play: &mut Play<'_>) -> Done {
        rule!(
            play,
            fault != Fault::Broken || !self.is_fighting(who.id),
            "{name} cannot be mended in a fight."
        );
        self.pay(who, 1, play)?;
        let technology = Ability::Skill(Skill::Technology);
        let roll = self.roster.get(who.id)?.check(technology, false);
        let breaks = fault == Fault::Jammed
            && self.make_check(who, technology, &roll, TABLES.gear.jam_dc, play)? < Verdict::Success;
        let done = match fault {
            Fault::Jammed if breaks => "breaks",
            Fault::Jammed => "clears",
            Fault::Broken => "mends",
            Fault::Overheated | Fault::Cooling => "vents",
        };
        tell!(play, who, Action, Plain, "{done} {name}", done, name);
        let gun = Gun { heat: Small::MIN, fault: breaks.then_some(Fault::Broken), ..gun };
        self.roster.sheet_mut(who.id)?.guns.insert(name.clone(), gun);
        Ok(())
    }
}
