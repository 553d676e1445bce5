//! Which items there are: ours, the book's and the campaign's own.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::{Itertools, chain};

use super::{GearBonus, Item, Kind};
use crate::engine::text::{find, matching};
use crate::engine::{Carrying, Done, Inventory, Name, Ordered, Play, Who, asset, refuse, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::CommaList;
use crate::games::ashfall::book::effect::described;
use crate::games::ashfall::book::equipment;
use crate::games::ashfall::commands::DefineItem;
use crate::games::ashfall::sheet::Sheet;
use crate::games::ashfall::tables::TABLES;

static GEAR: LazyLock<BTreeMap<Name, Item>> =
    LazyLock::new(|| asset::built_in(include_str!("../../../../assets/ashfall/gear.ron")));

impl Item {
    /// Where to read its reach, range and magazine. A weapon from a save that is older than they are takes the
    /// catalogue's.
    pub fn as_listed(&self, name: &Name) -> &Self {
        if self.reach.is_some() || self.range.is_some() {
            return self;
        }
        GEAR.get(name).filter(|it| it.kind == self.kind && it.dice == self.dice).unwrap_or(self)
    }
}

impl Carrying for Ashfall {
    type Item = Item;

    /// Where an item of ours has a name of the book's, `rule book yes` gives the book's.
    fn catalogue(&self) -> impl Iterator<Item = (&Name, &Item)> {
        let ours = GEAR.iter().ordered_by(|(_, item)| (item.kind, item.price));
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
        self.weigh(who, play)
    }
}

impl Ashfall {
    pub fn define_item(&mut self, it: &DefineItem, play: &mut Play<'_>) -> Done {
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
