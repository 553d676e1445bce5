//! Hands, armour and the one trinket; repairs; and trinkets of the campaign's own.

use itertools::Itertools;

use super::Orcs;
use super::checks::Attempt;
use super::commands::{Equip, InventTrinket, Repair, Stow};
use super::items::{Bonus, Figure, Item, Piece, Trinket};
use super::orc::{Attribute, Orc, Subrace};
use super::run::check_leisure;
use super::tables::TABLES;
use super::wounds::change;
use crate::engine::fight::{self, Fighting};
use crate::engine::text::{all_of, find};
use crate::engine::verbs::gear::Charge;
use crate::engine::{
    Carrying, Done, Inventory, Name, Phrase, Play, Who, phrase, private, refuse, rule, tell,
};

const HANDS: i32 = 2;
const NO_TIME: &str = "There is no time to change armour in a fight.";

impl Carrying for Orcs {
    type Item = Item;

    fn catalogue(&self) -> impl Iterator<Item = (&Name, &Item)> {
        self.trinkets.iter().chain(TABLES.items.iter().map(|(name, item)| (name, item)))
    }

    fn inventory(orc: &Orc) -> &Inventory<Item> {
        &orc.pack
    }

    fn inventory_mut(orc: &mut Orc) -> &mut Inventory<Item> {
        &mut orc.pack
    }

    fn is_of_the_body(name: &Name, item: &Item) -> bool {
        !matches!(item, Item::Trinket(_)) && !TABLES.prices.contains_key(name)
    }

    fn describe(item: &Item) -> String {
        item.to_string()
    }
}

fn is_shield(item: &Item) -> bool {
    matches!(item, Item::Shield { .. })
}

/// ": 8 armour, Agility up to 1", which the players do not read of a foe's gear.
fn in_figures(holder: &Who, item: &Item) -> Phrase {
    private(holder, phrase!(": {item}", item))
}

impl Orc {
    pub fn has_room_for(&self, item: &Item) -> bool {
        let full: i32 = self.in_hand().map(|(_, held)| held.hands()).sum();
        full + item.hands() <= HANDS && !(is_shield(item) && self.in_hand().any(|(_, held)| is_shield(held)))
    }

    /// The names of what is in hand or worn.
    pub fn equipped(&self) -> impl Iterator<Item = &Name> {
        self.hands.iter().map(|piece| &piece.name).chain(&self.armor).chain(&self.trinket)
    }
}

impl Orcs {
    pub(super) fn equip(
        &mut self,
        Equip { name: who, item, swap, cost }: &Equip,
        play: &mut Play<'_>,
    ) -> Done {
        let (name, item) = self.item(self.roster.sheet(who.id)?, item)?;
        if self.is_fighting(who.id) && Charge::is_paid(*cost, self.book) && !item.is_explosive() {
            rule!(play, !matches!(item, Item::Armor { .. }), "{NO_TIME}");
            self.take_action(who, format_args!("Taking up the {name}"), play)?;
        }
        let orc = self.roster.sheet_mut(who.id)?;
        if item.flat() > 0 {
            orc.wear.get_or_insert(name.clone(), Default::default);
        }
        let slot = match item {
            Item::Explosive { .. } => refuse!("An explosive is not held ready: `give` it, then `plant` it."),
            Item::Armor { .. } => &mut orc.armor,
            Item::Trinket(_) => &mut orc.trinket,
            Item::Weapon(_) | Item::Shield { .. } => {
                rule!(
                    play,
                    *swap || orc.has_room_for(&item),
                    "{who} has two hands, for one shield at most, and holds {}. `stow` one, or add `swap`.",
                    all_of(&orc.hands)
                );
                self.take_in_hand(who, &name, &item, play)?;
                return self.warn_of_limits(who, [(&name, &item)], play);
            }
        };
        match slot.replace(name.clone()) {
            Some(old) if old == name => refuse!("{who} has the {name} on already."),
            Some(old) => tell!(
                play,
                who,
                Action,
                Plain,
                "changes {old} for {name}{figures}",
                old,
                name,
                figures = in_figures(who, &item)
            ),
            None => tell!(
                play,
                who,
                Action,
                Plain,
                "puts on {name}{figures}",
                name,
                figures = in_figures(who, &item)
            ),
        }
        orc.pack.give(&name, &item, i32::from(orc.pack.count(&name) == 0));
        if orc.subrace == Subrace::Ogrillon && item.flat() > 0 {
            tell!(play, who, Bookkeeping, Faint, "needs it refitted, being an Ogrillon");
        }
        Ok(())
    }

    /// Stows what is in the way, longest held first, and gives a copy if no spare one is carried.
    pub(super) fn take_in_hand(
        &mut self,
        who: &Who,
        name: &Name,
        item: &Item,
        play: &mut Play<'_>,
    ) -> Done<Piece> {
        let orc = self.roster.sheet_mut(who.id)?;
        while !orc.has_room_for(item) {
            let old_shield = orc.in_hand().position(|(_, held)| is_shield(held) && is_shield(item));
            let stowed = orc.hands.remove(old_shield.unwrap_or_default());
            tell!(play, who, Action, Plain, "stows the {stowed}", stowed);
        }
        let copy = |copy: i32| Piece { name: name.clone(), copy: copy.into() };
        let carried = orc.pack.count(name);
        let spares = (1..=carried).map(copy).filter(|piece| !orc.hands.contains(piece));
        let piece = spares.min_by_key(|piece| orc.jammed.contains(piece)).unwrap_or(copy(carried + 1));
        orc.pack.give(name, item, i32::from(piece.copy.get() > carried));
        orc.hands.push(piece.clone());
        tell!(play, who, Action, Plain, "takes up {piece}{figures}", piece, figures = in_figures(who, item));
        Ok(piece)
    }

    pub(super) fn stow(&mut self, Stow { name: who, item }: &Stow, play: &mut Play<'_>) -> Done {
        let hurried = self.book && self.is_fighting(who.id);
        let orc = self.roster.sheet_mut(who.id)?;
        let names = orc.equipped().unique().map(|name| (name, name.clone()));
        let name = find(item, format_args!("item in use by {who}"), names)?;
        rule!(play, !hurried || orc.armor.as_ref() != Some(&name), "{NO_TIME}");
        orc.armor.take_if(|worn| *worn == name);
        orc.trinket.take_if(|worn| *worn == name);
        if let Some(at) = orc.hands.iter().rposition(|piece| piece.name == name) {
            orc.hands.remove(at);
        }
        tell!(play, who, Action, Plain, "stows the {name}", name);
        Ok(())
    }

    pub(super) fn repair(&mut self, Repair { name: owner, by }: &Repair, play: &mut Play<'_>) -> Done {
        if !self.roster.sheet(owner.id)?.is_worn() {
            refuse!("{owner} has no worn armour to repair.");
        }
        check_leisure(play)?;
        let smith = fight::actor(self, by.as_ref().or(Some(owner)), None, play)?;
        let attempt = Attempt::new(
            Attribute::Craft,
            TABLES.repair_rating,
            "the repair",
            [&"repaired", &"not repaired"],
        );
        if self.succeeds(&smith, &attempt, play)? {
            let orc = self.roster.sheet_mut(owner.id)?;
            let before = orc.flat_armor();
            orc.wear.values_mut().for_each(|wear| *wear = Figure::MIN);
            let after = orc.flat_armor();
            tell!(
                play,
                owner,
                Result,
                Good,
                "has whole armour again{change}",
                change = change(owner, before, after)
            );
        }
        Ok(())
    }

    pub(super) fn invent_trinket(&mut self, typed: &InventTrinket, play: &mut Play<'_>) -> Done {
        let name = &typed.name;
        self.check_new(name)?;
        if TABLES.unarmed.0.is(name.as_str()) {
            refuse!("{name} already stands for bare hands. Choose another name.");
        }
        let boost = match (typed.boost, typed.levels) {
            (None, Some(_)) => refuse!("Say which attribute gains the levels, with boost=."),
            (attribute, levels) => attribute.map(|attribute| (attribute, levels.unwrap_or(Bonus::new(1)))),
        };
        let trinket = Trinket {
            penetration: typed.penetration.unwrap_or_default(),
            shrapnel: typed.shrapnel,
            smaller: typed.smaller.unwrap_or_default(),
            unjam: typed.unjam.unwrap_or_default(),
            ward: typed.ward.unwrap_or_default(),
            armor: typed.armor.unwrap_or_default(),
            boost,
            perk: typed.perk.clone(),
        };
        tell!(play, None, Bookkeeping, Plain, "A new trinket, {name}: {trinket}", name, trinket);
        self.trinkets.insert(name.clone(), Item::Trinket(trinket));
        Ok(())
    }
}
