//! Gear, credits, augments and Humanity.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

use super::Ashfall;
use super::ammunition::Rounds;
use super::attributes::{Attribute, CommaList, Scope};
use super::augments::Place;
use super::book::effect::{Feature, Running, described};
use super::book::equipment;
use super::combat::Actions;
use super::commands::{Buy, DefineItem, Equip, Unequip};
use super::harm::DamageType;
use super::measures::{Feet, Range};
use super::sheet::{Person, Sheet, Small};
use super::tables::TABLES;
use super::weapons::Property;
use crate::dice::Dice;
use crate::engine::record::Whole;
use crate::engine::text::{capital, counted, find, matching};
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
        Consumable,
        /// Clothing, or an addition to armour.
        Worn,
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
        !matches!(self, Self::Stim | Self::Grenade | Self::Consumable | Self::Tool)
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
    /// Of a pound, on top of `weight`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tenths: Option<Bounded<1, 9>>,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub magazine: Option<Rounds>,
    /// The actions to reload, for a weapon that holds one round at a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loading: Option<Actions>,
    /// Added to the wearer's score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub might: Option<Small>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// What an augment costs, where that is not its tier.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub humanity: Option<Grade>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feature: Option<Feature>,
}

impl Item {
    /// Where to read its reach, range and magazine. A weapon from a save that is older than they are takes the
    /// catalogue's.
    pub fn as_listed(&self, name: &Name) -> &Self {
        let has_none = self.reach.is_none() && self.range.is_none();
        GEAR.get(name).filter(|it| has_none && it.kind == self.kind && it.dice == self.dice).unwrap_or(self)
    }

    /// Of so many together, rounded down.
    pub fn pounds(&self, count: i32) -> i32 {
        self.weight.get() * count + self.tenths.map_or(0, |tenths| tenths.get() * count / 10)
    }

    pub fn weight_in_words(&self) -> String {
        format!("{}{} lb", self.weight, self.tenths.map(|tenths| format!(".{tenths}")).unwrap_or_default())
    }

    /// Dice, DV and the like run by themselves.
    pub fn running(&self) -> Running {
        let own = if self.figures() == self.kind.to_string() { Running::Story } else { Running::Wholly };
        self.feature.iter().map(|it| Running::of(it.effects())).fold(own, Running::max)
    }

    /// Without its effects.
    pub fn figures(&self) -> String {
        let own_bonus = if self.kind == Kind::Grenade { "DC" } else { "to hit" };
        let parts = [
            Some(self.kind.to_string()),
            self.dice.as_ref().map(Dice::to_string),
            (self.damage != DamageType::Physical).then(|| self.damage.to_string()),
            self.reach.map(|feet| format!("reach {feet} ft")),
            self.range.map(|range| format!("{range} ft")),
            self.spread.then(|| "spread".to_owned()),
            self.burst.map(|feet| format!("{feet} ft burst")),
            self.inflicts.as_ref().map(Name::to_string),
            (self.dv.get() > 0).then(|| format!("+{} DV", self.dv)),
            (self.bonus.get() > 0)
                .then(|| format!("+{} {}", self.bonus, self.to.map_or(own_bonus.to_owned(), String::from))),
            self.might.map(|more| format!("+{more} Might")),
            self.place.map(|place| place.to_string()),
            (self.kind == Kind::Augment).then(|| format!("-{} Humanity", self.humanity_cost())),
        ];
        let loading = self.loading.filter(|actions| actions.get() > 0);
        let more = [
            self.magazine.map(|rounds| match self.loading {
                Some(_) => format!("holds 1 shot, ammunition in {rounds}s"),
                None => format!("magazine {rounds}"),
            }),
            loading.map(|actions| format!("reloads in {}", counted(actions, "action", "actions"))),
        ];
        let properties = self.properties.iter().map(Property::to_string);
        chain!([parts.into_iter().flatten().join(" ")], properties, more.into_iter().flatten()).join(", ")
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
        if !self.properties.is_empty() && !kind.is_weapon() {
            refuse!("Only a weapon has properties.");
        }
        if self.is(Property::Area) {
            refuse!("`area` is for a weapon that has effects of its own. For a burst, make a grenade.");
        }
        if self.magazine.is_some() && kind != Kind::Ranged
            || self.loading.is_some() && self.magazine.is_none()
        {
            refuse!("magazine= is for a ranged weapon, and loading= needs it.");
        }
        if self.place.is_some() && kind != Kind::Augment {
            refuse!("Only an augment has a place in the body.");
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

    /// Where an item of ours has a name of the book's, `rule book yes` gives the book's.
    fn catalogue(&self) -> impl Iterator<Item = (&Name, &Item)> {
        let ours = GEAR.iter().sorted_by_key(|(_, item)| (item.kind, item.price));
        let book = |first: bool| (self.by_the_book == first).then(equipment::all).into_iter().flatten();
        let built_in = chain!(book(true), ours, book(false)).unique_by(|(name, _)| *name);
        self.items
            .iter()
            .chain(built_in.filter(|(name, _)| !self.items.keys().any(|own| own.is(name.as_str()))))
    }

    /// The book's items come last, so that a word which meant an item without them still does.
    fn item(&self, holder: &Sheet, typed: &str) -> Done<(Name, Item)> {
        let held = || holder.pack.iter().map(|(name, item, _)| (name, item));
        let all = || held().chain(self.catalogue()).unique_by(|(name, _)| *name);
        let only = |names: Vec<&Name>| {
            let found = matching(typed, names.into_iter().unique().map(|name| (name, ())));
            found.into_iter().exactly_one().ok().map(|(name, ())| name.clone())
        };
        let is_the_books = |name: &Name| equipment::all().any(|(it, _)| it == name);
        let own =
            held().map(|(name, _)| name).filter(|name| !GEAR.contains_key(*name) && !is_the_books(name));
        let meant = only(chain!(own, self.items.keys(), GEAR.keys()).collect())
            .or_else(|| all().find(|(name, _)| name.is(typed)).map(|(name, _)| name.clone()))
            .or_else(|| only(held().map(|(name, _)| name).collect()));
        let (name, item) = match meant.and_then(|meant| all().find(|(name, _)| **name == meant)) {
            Some(found) => found,
            None => find(typed, "item", all().map(|it| (it.0, it)))?,
        };
        Ok((name.clone(), item.clone()))
    }

    /// Campaigns had items of their own before the book's and our grenades came, so they may take those names.
    fn check_new(&self, name: &Name) -> Done {
        let released = GEAR.iter().filter(|(_, it)| !matches!(it.kind, Kind::Grenade | Kind::Consumable));
        match self.items.iter().chain(released).find(|(listed, _)| listed.is(name.as_str())) {
            Some((listed, _)) => refuse!("There is an item called {listed} already. Choose another name."),
            None => Ok(()),
        }
    }

    fn inventory(sheet: &Sheet) -> &Inventory<Item> {
        &sheet.pack
    }

    fn inventory_mut(sheet: &mut Sheet) -> &mut Inventory<Item> {
        &mut sheet.pack
    }

    fn describe(item: &Item) -> String {
        let effects = item.feature.iter().map(|feature| described(feature.effects()));
        chain([item.figures()], effects).join("; ")
    }

    fn check_load(&self, who: &Who, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        let (load, [light, heavy, most]) = (one.sheet.load().total(), one.load_limits());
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
            load.plus(item.pounds(count), name.to_string(), Basis::House, "its weight")
        })
    }
}

impl Person {
    pub fn is_heavily_laden(&self) -> bool {
        let load: i32 = self.sheet.pack.iter().map(|(_, item, count)| item.pounds(count)).sum();
        let [_, heavy, _] = TABLES.load;
        // This is asked for every roll, and few carry enough for their features to matter.
        load > heavy * self.sheet.geared_score(Attribute::Might) && load > self.load_limits()[1]
    }

    pub fn load_limits(&self) -> [i32; 3] {
        let might = self.rule_figure("load", "might", self.sheet.geared_score(Attribute::Might)).clamp(1, 99);
        let times = self.rule_figure("load", "times", 1).clamp(1, 99);
        let percent = self.rule_figure("load", "percent", 100).clamp(100, 999);
        let more = self.rule_figure("load", "pounds", 0).clamp(0, 9999);
        TABLES.load.map(|pounds| pounds * might * times * percent / 100 + more)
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
            feature: it.feature.as_ref().map(|typed| self.own_feature(typed)).transpose()?.map(|(_, it)| it),
            properties: CommaList::items(&it.properties).to_vec(),
            magazine: it.magazine,
            loading: it.loading,
            place: it.place,
            ..Item::default()
        };
        item.check()?;
        self.check_new(name)?;
        if item.bonus == GearBonus::MAX && item.tier.get() < TABLES.gear.legendary_tier {
            let why = format!("+3 is for legendary gear, of tier {}.", TABLES.gear.legendary_tier);
            play.breach_of_the_book(self.by_the_book, why)?;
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
