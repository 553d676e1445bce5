//! Gear, credits, augments and Humanity.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Ashfall;
use super::attributes::{Attribute, Scope};
use super::commands::{Buy, DefineItem, Equip, Unequip};
use super::harm::DamageType;
use super::measures::{Feet, Range};
use super::sheet::{Sheet, Small, Species};
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::record::Whole;
use crate::engine::text::{capital, find};
use crate::engine::{
    Basis, Bounded, Carrying, Done, Inventory, Name, Play, Sum, Value, Who, asset, figures, phrase, private,
    refuse, rule, tell, words,
};

pub type Credits = Bounded<0, 9_999_999>;
pub type Payment = Bounded<-9_999_999, 9_999_999>;
pub type Humanity = Bounded<0, 10>;
pub type Grade = Bounded<1, 5>;
pub type GearBonus = Bounded<0, 3>;
pub type Pounds = Bounded<0, 999>;
pub type Quantity = Bounded<1, 99>;

static GEAR: LazyLock<BTreeMap<Name, Item>> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/ashfall/gear.ron")));

words! {
    #[derive(Default)]
    pub enum Kind {
        Melee,
        Ranged,
        Light,
        Medium,
        Heavy,
        Shield,
        Stim,
        Augment,
        Grenade,
        #[default]
        Tool,
    }
}

impl Kind {
    pub fn is_weapon(self) -> bool {
        matches!(self, Self::Melee | Self::Ranged)
    }

    pub fn is_armor(self) -> bool {
        matches!(self, Self::Light | Self::Medium | Self::Heavy)
    }

    pub fn can_be_equipped(self) -> bool {
        !matches!(self, Self::Stim | Self::Grenade | Self::Tool)
    }

    fn displaces(self, other: Self) -> bool {
        [Self::is_weapon, Self::is_armor, |kind| kind == Self::Shield].iter().any(|is| is(self) && is(other))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    pub kind: Kind,
    pub tier: Grade,
    pub price: Credits,
    pub weight: Pounds,
    pub dice: Option<Dice>,
    pub damage: DamageType,
    pub dv: Small,
    pub bonus: GearBonus,
    /// What the bonus helps. A weapon that names nothing helps its own attacks.
    pub to: Option<Scope>,
    /// Of a melee weapon that reaches farther than an arm.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<Feet>,
    /// A ranged weapon with none carries as far as can be seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Range>,
    /// It has advantage within half its normal range.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub spread: bool,
    /// A grenade's radius.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub burst: Option<Feet>,
    /// On those who fail to save against a grenade.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inflicts: Option<Name>,
}

impl Item {
    /// Where to read its reach and range. A weapon from a save that is older than they are takes the
    /// catalogue's.
    pub fn as_listed(&self, name: &Name) -> &Self {
        let has_none = self.reach.is_none() && self.range.is_none();
        GEAR.get(name).filter(|it| has_none && it.kind == self.kind && it.dice == self.dice).unwrap_or(self)
    }

    fn check(&self) -> Done {
        let (kind, is_grenade) = (self.kind, self.kind == Kind::Grenade);
        if self.reach.is_some() && kind != Kind::Melee {
            refuse!("Only a melee weapon has a reach. A ranged one takes range=.");
        }
        if self.range.is_some() && kind != Kind::Ranged && !is_grenade {
            refuse!("Only a ranged weapon or a grenade has a range. A melee one takes reach=.");
        }
        if self.spread && (kind != Kind::Ranged || self.range.is_none()) {
            refuse!("`spread` is for a ranged weapon, and needs its range=.");
        }
        if !is_grenade && (self.burst.is_some() || self.inflicts.is_some()) {
            refuse!("Only a grenade takes burst= and inflicts=.");
        }
        if is_grenade && (self.burst.is_none() || self.dice.is_none() && self.inflicts.is_none()) {
            refuse!("A grenade needs burst=, such as 10, and dice= or inflicts=.");
        }
        if (kind.is_weapon() || kind == Kind::Stim) && self.dice.is_none() {
            refuse!("A {} item needs dice=, such as 1d8.", kind.show());
        }
        if self.bonus.get() > 0 && self.to.is_none() && !kind.is_weapon() && !is_grenade {
            refuse!("Say what the bonus helps with to=, such as to=stealth.");
        }
        Ok(())
    }
}

impl Whole for Item {}

impl Carrying for Ashfall {
    type Item = Item;

    fn catalogue(&self) -> impl Iterator<Item = (&Name, &Item)> {
        let ours = GEAR.iter().filter(|(name, _)| !self.items.keys().any(|own| own.is(name.as_str())));
        self.items.iter().chain(ours.sorted_by_key(|(_, item)| (item.kind, item.price)))
    }

    fn inventory(sheet: &Sheet) -> &Inventory<Item> {
        &sheet.pack
    }

    fn inventory_mut(sheet: &mut Sheet) -> &mut Inventory<Item> {
        &mut sheet.pack
    }

    fn describe(item: &Item) -> String {
        let own_bonus = if item.kind == Kind::Grenade { "DC" } else { "to hit" };
        let parts = [
            Some(item.kind.to_string()),
            item.dice.as_ref().map(Dice::to_string),
            (item.damage != DamageType::Physical).then(|| item.damage.to_string()),
            item.reach.map(|feet| format!("reach {feet} ft")),
            item.range.map(|range| format!("{range} ft")),
            item.spread.then(|| "spread".to_owned()),
            item.burst.map(|feet| format!("{feet} ft burst")),
            item.inflicts.as_ref().map(Name::to_string),
            (item.dv.get() > 0).then(|| format!("+{} DV", item.dv)),
            (item.bonus.get() > 0)
                .then(|| format!("+{} {}", item.bonus, item.to.map_or(own_bonus.to_owned(), String::from))),
            (item.kind == Kind::Augment).then(|| format!("-{} Humanity", item.tier)),
        ];
        parts.into_iter().flatten().join(" ")
    }

    fn check_load(&self, who: &Who, play: &mut Play<'_>) -> Done {
        let sheet = self.roster.sheet(who.id)?;
        let (load, [light, heavy, most]) = (sheet.load().total(), sheet.load_limits());
        rule!(play, load <= most, "{who} would carry {load} lb, and can bear {most}. `drop` something.");
        if load > light {
            let (word, limit) = if load > heavy { ("heavily laden", heavy) } else { ("laden", light) };
            tell!(
                play,
                who,
                Result,
                Warn,
                "is {word}{load}",
                word,
                load = private(who, phrase!(": {load} lb is over {limit}", load, limit))
            );
        }
        Ok(())
    }
}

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

    pub fn load(&self) -> Sum {
        let nothing = Sum::of(0, "lb", Basis::Book, "the limits are 5, 10 and 15 times the Might score");
        self.pack.iter().fold(nothing, |load, (name, item, count)| {
            load.plus(item.weight.get() * count, name.to_string(), Basis::House, "its weight")
        })
    }

    pub fn load_limits(&self) -> [i32; 3] {
        TABLES.load.map(|pounds| pounds * self.score(Attribute::Might).get())
    }
}

impl Ashfall {
    pub(super) fn put_away_lost_gear(&mut self, who: &Who) -> Done {
        let sheet = self.roster.sheet(who.id)?;
        if sheet.worn().count() < sheet.equipped.len() {
            let Sheet { equipped, pack, .. } = self.roster.sheet_mut(who.id)?;
            equipped.retain(|name| pack.count(name) > 0);
        }
        Ok(())
    }

    pub(super) fn equip(&mut self, Equip { name: who, item }: &Equip, play: &mut Play<'_>) -> Done {
        let (name, item) = self.item(self.roster.sheet(who.id)?, item)?;
        let sheet = self.roster.sheet_mut(who.id)?;
        if !item.kind.can_be_equipped() {
            refuse!("{name} works from the pack, so `give` it instead.");
        }
        if item.kind == Kind::Augment && sheet.equipped.contains(&name) {
            refuse!("{who} has {name} installed already.");
        }
        if item.kind.is_armor() || item.kind == Kind::Shield {
            let (chassis, kind) = (capital(sheet.chassis), item.kind);
            let allowed = who.npc || TABLES.chassis(sheet.chassis).wears.contains(&kind);
            rule!(
                play,
                allowed,
                "{who}'s {chassis} chassis is not trained for {kind} armour. Try something lighter."
            );
            let (needed, might) =
                (TABLES.armor.get(&kind).map_or(0, |row| row.might), sheet.score(Attribute::Might));
            rule!(play, might.get() >= needed, "{name} needs Might {needed}, and {who} has {might}.");
        }
        let displaced = sheet.worn().filter(|(_, old)| item.kind.displaces(old.kind));
        let displaced = displaced.map(|(name, _)| name.clone()).collect_vec();
        sheet.equipped.retain(|old| !displaced.contains(old));
        sheet.equipped.push(name.clone());
        let is_new = sheet.pack.count(&name) == 0;
        sheet.pack.give(&name, &item, is_new.into());
        let stats = || private(who, phrase!(": {stats}", stats = Self::describe(&item)));
        // What a player's character did not hold before is loot.
        match is_new && !who.npc {
            true => tell!(play, who, Result(Milestone), Plain, "equips {name}{stats}", name, stats = stats()),
            false => tell!(play, who, Result, Plain, "equips {name}{stats}", name, stats = stats()),
        }
        if item.kind == Kind::Augment && sheet.species != Species::Synthetic {
            let (before, cost) = (sheet.humanity, item.tier.get());
            rule!(play, before.get() >= cost, "{name} costs {cost} Humanity, and {who} has {before}.");
            sheet.humanity -= cost;
            tell!(play, who, Result, Warn, "loses Humanity");
            figures!(play, who, "{before} → {after}", before, after = sheet.humanity);
        }
        if is_new { self.check_load(who, play) } else { Ok(()) }
    }

    /// Humanity does not come back with an augment's removal.
    pub(super) fn unequip(&mut self, Unequip { name: who, item }: &Unequip, play: &mut Play<'_>) -> Done {
        let equipped = &mut self.roster.sheet_mut(who.id)?.equipped;
        let name = find(item, "equipped item", equipped.iter().map(|name| (name, name.clone())))?;
        equipped.retain(|other| *other != name);
        tell!(play, who, Result, Plain, "puts away {name}", name);
        Ok(())
    }

    /// Pays credits, or with a negative price earns them.
    pub(super) fn charge(&mut self, who: &Who, price: i32, play: &mut Play<'_>) -> Done {
        let credits = &mut self.roster.sheet_mut(who.id)?.credits;
        let before = *credits;
        rule!(play, before.get() >= price, "That costs {price} credits, and {who} has {before}.");
        if before.get() - price > Credits::MAX.get() {
            refuse!("Nobody can hold more than {} credits.", Credits::MAX);
        }
        *credits -= price;
        let amount = (before.get() - credits.get()).abs();
        match price {
            ..0 => tell!(play, who, Result(Milestone), Plain, "earns {credits} credits", credits = amount),
            _ => tell!(play, who, Bookkeeping, Plain, "pays {credits} credits", credits = amount),
        }
        figures!(play, who, "{before} → {after}", before, after = credits);
        Ok(())
    }

    pub(super) fn buy(&mut self, Buy { name: who, item, count, price }: &Buy, play: &mut Play<'_>) -> Done {
        let (name, item) = self.item(self.roster.sheet(who.id)?, item)?;
        let count = count.unwrap_or_default().get();
        let price = price.unwrap_or(item.price).get() * count;
        self.roster.sheet_mut(who.id)?.pack.give(&name, &item, count);
        tell!(play, who, Result, Plain, "buys {count} {name}", count, name);
        self.charge(who, price, play)?;
        self.check_load(who, play)
    }

    pub(super) fn define_item(&mut self, it: &DefineItem, play: &mut Play<'_>) -> Done {
        let name = &it.title;
        let item = Item {
            kind: it.kind,
            tier: it.tier.unwrap_or_default(),
            price: it.price.unwrap_or_default(),
            weight: it.weight.unwrap_or_default(),
            dice: it.dice.clone(),
            damage: it.damage.unwrap_or_default(),
            dv: it.dv.unwrap_or_default(),
            bonus: it.bonus.unwrap_or_default(),
            to: it.to,
            reach: it.reach,
            range: it.range,
            spread: it.spread,
            burst: it.burst,
            inflicts: it.inflicts.clone(),
        };
        item.check()?;
        // Campaigns had grenades of their own before the catalogue did, so theirs may take those names.
        let is_a_grenade_of_ours =
            GEAR.iter().any(|(ours, it)| it.kind == Kind::Grenade && ours.is(name.as_str()));
        if !is_a_grenade_of_ours || self.items.keys().any(|own| own.is(name.as_str())) {
            self.check_new(name)?;
        }
        tell!(
            play,
            None,
            Bookkeeping,
            Plain,
            "New item {name}: {stats}",
            name,
            stats = Self::describe(&item)
        );
        self.items.insert(name.clone(), item);
        Ok(())
    }
}
