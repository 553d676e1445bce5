//! What a character wears, wields and carries, and where it is stowed.

use itertools::Itertools;

use super::Chronicles;
use super::commands::{Do, Equip, Quick, Unequip};
use super::generic_actions::GenericAction;
use super::items::{Armor, Hands, ITEMS, Item, Kind, Kit, Weapon, Weight};
use super::sheet::Adventurer;
use super::tables::TABLES;
use crate::engine::text::{all_of, capital, find};
use crate::engine::verbs::gear::Charge;
use crate::engine::{Carrying, Done, Inventory, Name, Play, Sought, Who, count, figures, refuse, rule, tell};

/// The quick slots, or one of the packs.
pub struct Compartment {
    pub title: String,
    pub slots: i32,
    pub used: i32,
    pub lots: Vec<(Name, i32)>,
}

impl Compartment {
    fn new(title: impl Into<String>, slots: i32) -> Self {
        Self { title: title.into(), slots, used: 0, lots: Vec::new() }
    }

    fn put(&mut self, name: &Name, count: i32, stack: i32) {
        if count > 0 {
            self.used += (count + stack - 1) / stack;
            self.lots.push((name.clone(), count));
        }
    }

    /// Gives back what does not fit.
    fn fill(&mut self, name: &Name, count: i32, stack: i32) -> i32 {
        let fits = count.min((self.slots - self.used) * stack);
        self.put(name, fits, stack);
        count - fits
    }
}

impl Adventurer {
    pub fn held(&self, name: &Name) -> Option<&Item> {
        self.pack().get(name)
    }

    /// Whether they have any of a built-in item.
    pub fn holds(&self, item: &str) -> bool {
        self.pack().iter().any(|(name, ..)| name.as_str() == item)
    }

    pub fn has_a_free_quick_slot(&self) -> bool {
        self.quick().len() < TABLES.quick_slots.unsigned_abs() as usize
    }

    pub fn worn_items(&self) -> impl Iterator<Item = (&Name, &Item)> {
        self.worn().iter().filter_map(|name| Some((name, self.held(name)?)))
    }

    pub fn layers(&self) -> impl Iterator<Item = (&Name, &Armor)> {
        self.worn_items().filter_map(|(name, item)| match &item.kind {
            Kind::Armor(armor) => Some((name, armor)),
            _ => None,
        })
    }

    /// That of the heaviest layer.
    pub fn weight(&self) -> Option<Weight> {
        self.layers().map(|(_, armor)| armor.weight).max()
    }

    pub fn weapons(&self) -> impl Iterator<Item = (&Name, &Weapon)> {
        self.pack().iter().filter_map(|(name, item, _)| match &item.kind {
            Kind::Weapon(weapon) => Some((name, weapon)),
            _ => None,
        })
    }

    pub fn weapon(&self) -> Option<(&Name, &Weapon)> {
        let name = self.in_hand()?;
        Some((name, self.weapon_called(name)?))
    }

    pub fn weapon_called(&self, name: &Name) -> Option<&Weapon> {
        match &self.held(name)?.kind {
            Kind::Weapon(weapon) => Some(weapon),
            _ => None,
        }
    }

    pub fn has_both_hands_full(&self) -> bool {
        self.weapon().is_some_and(|(_, weapon)| weapon.hands == Hands::Two)
    }

    pub fn has_kit(&self, kit: Kit) -> bool {
        self.pack().iter().any(|(_, item, _)| matches!(item.kind, Kind::Kit(held) if held == kit))
    }

    /// One for each special pack held.
    pub fn kits(&self) -> Vec<Kit> {
        let kits = self.pack().iter().filter_map(|(_, item, count)| match item.kind {
            Kind::Kit(kit) => Some(std::iter::repeat_n(kit, count.unsigned_abs() as usize)),
            _ => None,
        });
        kits.flatten().collect()
    }

    pub fn equipped(&self) -> impl Iterator<Item = &Name> {
        self.in_hand().into_iter().chain(self.worn())
    }

    /// Each item goes to its own pack while there is room, and the rest to the general inventory,
    /// which alone can overflow. What is equipped takes no slot.
    pub fn stowage(&self) -> Vec<Compartment> {
        let mut quick = Compartment::new("Quick", TABLES.quick_slots);
        let mut general = Compartment::new("General", TABLES.general_slots);
        let mut rations = Compartment::new("Rations", TABLES.ration_slots);
        let special = |kit| (kit, Compartment::new(capital(kit), TABLES.special_slots));
        let mut packs = self.kits().into_iter().unique().map(special).collect_vec();
        for (name, item, count) in
            self.pack().iter().filter(|(_, item, _)| !matches!(item.kind, Kind::Kit(_)))
        {
            let (count, stack) = (count - i32::from(self.equipped().contains(name)), item.stack.get());
            let left = match packs.iter_mut().find(|(kit, _)| item.pack == Some(*kit)) {
                _ if item.is_natural() => 0,
                _ if self.quick().contains(name) => quick.fill(name, count, count.max(1)),
                _ if item.kind == Kind::Provision => rations.fill(name, count, stack),
                Some((_, pack)) => pack.fill(name, count, stack),
                None => count,
            };
            general.put(name, left, stack);
        }
        [quick, general, rations].into_iter().chain(packs.into_iter().map(|(_, pack)| pack)).collect()
    }
}

impl Carrying for Chronicles {
    type Item = Item;

    fn catalogue(&self) -> impl Iterator<Item = (&Name, &Item)> {
        self.items.iter().chain(ITEMS.iter())
    }

    fn inventory(sheet: &Adventurer) -> &Inventory<Item> {
        sheet.pack()
    }

    fn inventory_mut(sheet: &mut Adventurer) -> &mut Inventory<Item> {
        sheet.pack_mut()
    }

    fn is_of_the_body(_: &Name, item: &Item) -> bool {
        item.is_natural()
    }

    fn describe(item: &Item) -> String {
        item.describe()
    }

    /// Without the book's limits, slots only warn: the rules do not say how much one holds.
    fn check_load(&self, who: &Who, play: &mut Play<'_>) -> Done {
        let sheet = self.sheet(who)?;
        let (kits, most) = (sheet.kits(), TABLES.special_packs);
        rule!(
            play,
            kits.len() <= most,
            "{who} can carry {most} special packs, not {} ({}). `drop` one first.",
            kits.len(),
            all_of(kits.iter().unique())
        );
        for full in sheet.stowage().iter().filter(|compartment| compartment.used > compartment.slots) {
            let slots = count(full.used - full.slots, "slot", "slots");
            let over = full.used - full.slots;
            rule!(
                play,
                !self.book,
                "{who} has no room for that: {over} too many for the {} slots. `drop` something.",
                full.slots
            );
            tell!(play, who, Bookkeeping, Warn, "is overloaded by {slots}", slots);
        }
        Ok(())
    }
}

impl Chronicles {
    /// In a fight it is an action if it is paid, and otherwise the GM's word.
    pub(super) fn equip(&mut self, Equip { name: who, item, cost }: &Equip, play: &mut Play<'_>) -> Done {
        let (name, item) = self.item(self.sheet(who)?, item)?;
        if !item.kind.is_equipment() {
            refuse!("{name} is no weapon, armour or shield. `give` hands it over.");
        }
        let sheet = self.sheet_mut(who)?;
        let is_new = sheet.held(&name).is_none();
        sheet.pack_mut().give(&name, &item, is_new.into());
        let is_in_use = sheet.equipped().contains(&name);
        if self.is_timed(who.id) && Charge::is_paid(*cost, self.book) && !is_in_use {
            return self.change_gear(
                who,
                item.kind.use_as(&name).unwrap_or(GenericAction::Wear),
                &name,
                play,
            );
        }
        if !is_in_use {
            self.check_layers(who, &name, play)?;
        }
        let sheet = self.sheet_mut(who)?;
        tell!(play, who, Action, Plain, "equips {name}", name);
        figures!(play, who, "{item}", item = item.describe());
        match item.kind {
            Kind::Weapon(_) => sheet.set_in_hand(Some(name)),
            _ if sheet.worn().contains(&name) => {}
            _ => sheet.worn_mut().push(name),
        }
        if sheet.has_both_hands_full()
            && sheet.worn_items().any(|(_, item)| matches!(item.kind, Kind::Shield { .. }))
        {
            tell!(play, who, Bookkeeping, Warn, "has no hand free for the shield");
        }
        Ok(())
    }

    fn change_gear(&mut self, who: &Who, action: GenericAction, name: &Name, play: &mut Play<'_>) -> Done {
        self.take_generic(&Do { item: Some(Sought::new(name)), ..Do::of(action, Some(who.clone())) }, play)
    }

    /// With the book's limits, one light layer goes under one heavier, with one shield.
    pub(super) fn check_layers(&self, who: &Who, name: &Name, play: &mut Play<'_>) -> Done {
        let sheet = self.sheet(who)?;
        let clashes = |(_, worn): &(&Name, &Item)| match (sheet.held(name).map(|item| &item.kind), &worn.kind)
        {
            (Some(Kind::Armor(new)), Kind::Armor(old)) => {
                (new.weight == Weight::Light) == (old.weight == Weight::Light)
            }
            (Some(Kind::Shield { .. }), Kind::Shield { .. }) => true,
            _ => false,
        };
        match sheet.worn_items().find(clashes).filter(|_| self.book) {
            Some((worn, _)) => play.breach(format!(
                "{who} can wear one light layer, one heavier and one shield. `unequip` the {worn} first."
            )),
            None => Ok(()),
        }
    }

    pub(super) fn unequip(
        &mut self,
        Unequip { name: who, item, cost }: &Unequip,
        play: &mut Play<'_>,
    ) -> Done {
        let sheet = self.sheet(who)?;
        let name = find(item, "equipped item", sheet.equipped().map(|name| (name, name.clone())))?;
        if self.is_timed(who.id) && Charge::is_paid(*cost, self.book) && sheet.worn().contains(&name) {
            return self.change_gear(who, GenericAction::Wear, &name, play);
        }
        let sheet = self.sheet_mut(who)?;
        sheet.worn_mut().retain(|worn| *worn != name);
        sheet.set_in_hand(sheet.in_hand().filter(|held| **held != name).cloned());
        tell!(play, who, Action, Plain, "puts away {name}", name);
        Ok(())
    }

    pub(super) fn quick(&mut self, Quick { name: who, item }: &Quick, play: &mut Play<'_>) -> Done {
        let held = self.sheet(who)?.pack().iter().filter(|(_, item, _)| !matches!(item.kind, Kind::Kit(_)));
        let name = find(item, "item of theirs", held.map(|(name, ..)| (name, name.clone())))?;
        rule!(play, !self.is_timed(who.id), "In a fight that takes AP: `do backpack item={name}`.");
        self.toggle_quick(who, &name, play)
    }

    pub(super) fn toggle_quick(&mut self, who: &Who, name: &Name, play: &mut Play<'_>) -> Done {
        let free = self.sheet(who)?.has_a_free_quick_slot();
        let quick = self.sheet_mut(who)?.quick_mut();
        if quick.extract_if(.., |held| held == name).count() > 0 {
            tell!(play, who, Bookkeeping, Plain, "stores {name} in the backpack", name);
            return Ok(());
        }
        rule!(play, free, "{who}'s quick slots are full, with {}. Store one first.", all_of(&*quick));
        quick.push(name.clone());
        tell!(play, who, Bookkeeping, Plain, "has {name} in a quick slot", name);
        Ok(())
    }

    pub(super) fn use_up(&mut self, who: &Who, name: &Name, count: i32, play: &mut Play<'_>) -> Done {
        let sheet = self.sheet_mut(who)?;
        tell!(
            play,
            who,
            Bookkeeping,
            Faint,
            "uses {used} {name}",
            used = count.min(sheet.pack().count(name)),
            name
        );
        sheet.use_up(name, count);
        figures!(play, who, "{left} left", left = sheet.pack().count(name));
        Ok(())
    }
}
