//! What is in hand, worn or installed.

use itertools::Itertools;

use super::{Item, Kind};
use crate::engine::fight::Fighting;
use crate::engine::text::{capital, find};
use crate::engine::{Carrying, Done, Name, Play, Who, phrase, private, refuse, rule, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Attribute, Scope};
use crate::games::ashfall::book::effect::Knack;
use crate::games::ashfall::commands::{Equip, Unequip};
use crate::games::ashfall::features::{Hand, Scene};
use crate::games::ashfall::sheet::Sheet;
use crate::games::ashfall::tables::TABLES;

impl Sheet {
    /// What is in hand, worn or installed.
    pub fn worn(&self) -> impl Iterator<Item = (&Name, &Item)> {
        self.pack.iter().filter(|(name, ..)| self.equipped.contains(name)).map(|(name, item, _)| (name, item))
    }

    /// The bonuses of gear that bear on any of these. A tool needs only to be carried.
    pub fn tools(&self, scopes: &[Scope]) -> impl Iterator<Item = (&Name, i32)> {
        let bearing = self.pack.iter().filter(|(_, item, _)| item.to.is_some_and(|to| scopes.contains(&to)));
        let in_use =
            bearing.filter(|(name, item, _)| item.kind == Kind::Tool || self.equipped.contains(name));
        in_use.map(|(name, item, _)| (name, item.bonus.get()))
    }
}

impl Ashfall {
    pub fn put_away_lost_gear(&mut self, who: &Who) -> Done {
        let sheet = self.roster.sheet(who.id)?;
        if sheet.worn().count() < sheet.equipped.len() {
            let Sheet { equipped, pack, .. } = self.roster.sheet_mut(who.id)?;
            equipped.retain(|name| pack.count(name) > 0);
        }
        Ok(())
    }

    pub fn equip(&mut self, Equip { name: who, item }: &Equip, play: &mut Play<'_>) -> Done {
        let (name, item) = self.item(self.roster.sheet(who.id)?, item)?;
        let sheet = self.roster.sheet(who.id)?;
        if !item.kind.can_be_equipped() {
            refuse!("{name} works from the pack, so `give` it instead.");
        }
        if item.kind == Kind::Augment && sheet.equipped.contains(&name) {
            refuse!("{who} has {name} installed already.");
        }
        if item.kind.is_armor() || item.kind == Kind::Shield {
            let (chassis, kind) = (capital(sheet.chassis), item.kind);
            let allowed = who.npc || sheet.can_wear(kind);
            rule!(
                play,
                allowed,
                "{who}'s {chassis} chassis is not trained for {kind} armour. Try something lighter."
            );
            let (needed, might) =
                (TABLES.armor.get(&kind).map_or(0, |row| row.might), sheet.score(Attribute::Might));
            rule!(play, might.get() >= needed, "{name} needs Might {needed}, and {who} has {might}.");
        }
        self.roster.get(who.id)?.bar_to_holding(&item).map_or(Ok(()), |why| play.breach(why))?;
        if !sheet.equipped.contains(&name) {
            self.pay_to_handle(who, &name, play)?;
        }
        let humanity = (item.kind == Kind::Augment).then(|| self.cost_of_installing(who, &name, &item, play));
        let (humanity, sheet) = (humanity.transpose()?, self.roster.sheet_mut(who.id)?);
        let displaced = sheet.worn().filter(|(_, old)| item.kind.displaces(old.kind));
        let displaced = displaced.map(|(name, _)| name.clone()).collect_vec();
        sheet.equipped.retain(|old| !displaced.contains(old) && *old != name);
        sheet.equipped.push(name.clone());
        let is_new = sheet.pack.count(&name) == 0;
        sheet.pack.give(&name, &item, is_new.into());
        let stats = || private(who, phrase!(": {stats}", stats = Self::describe(&item)));
        // What a player's character did not hold before is loot.
        match is_new && !who.npc {
            true => tell!(play, who, Result(Milestone), Plain, "equips {name}{stats}", name, stats = stats()),
            false => tell!(play, who, Result, Plain, "equips {name}{stats}", name, stats = stats()),
        }
        humanity.map_or(Ok(()), |cost| self.lose_humanity(who, &name, cost, play))?;
        if is_new { self.check_load(who, play) } else { Ok(()) }
    }

    /// Humanity does not come back with an augment's removal.
    pub fn unequip(&mut self, Unequip { name: who, item }: &Unequip, play: &mut Play<'_>) -> Done {
        let equipped = &self.roster.sheet(who.id)?.equipped;
        let name = find(item, "equipped item", equipped.iter().map(|name| (name, name.clone())))?;
        self.pay_to_handle(who, &name, play)?;
        self.roster.sheet_mut(who.id)?.equipped.retain(|other| *other != name);
        tell!(play, who, Result, Plain, "puts away {name}", name);
        Ok(())
    }

    /// By the book, readying or stowing a weapon of theirs on their turn takes an action.
    fn pay_to_handle(&mut self, who: &Who, name: &Name, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        let is_due = self.by_the_book && self.fight().is_some_and(|fight| fight.is_turn_of(who.id));
        let arms = one.sheet.pack.get(name).and_then(|item| one.sheet.wielding(name, item));
        let is_slow =
            |arms| !one.can(Knack::FreeDraw, Scene::facing(self, None, &Hand::of_attack(one, &arms)));
        if is_due && arms.is_some_and(is_slow) { self.pay(who, 1, play) } else { Ok(()) }
    }
}
