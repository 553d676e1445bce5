//! Giving and dropping items, for the games that have them. Equipping is each game's own.

use itertools::Itertools;

use super::campaign::Undo;
use crate::engine::command::param::option;
use crate::engine::command::{Named, Param};
use crate::engine::fight::Fighting;
use crate::engine::record::Recorded;
use crate::engine::text::find;
use crate::engine::{
    Bounded, Commands, Done, Game, Inventory, Name, Pick, Play, Rollable, SoFar, Sought, Who, commands,
    refuse, tell,
};

pub type Several = Bounded<1, 9999>;

crate::engine::words! {
    /// Whether a change of gear in a fight is an action, or the GM's word.
    pub enum Charge {
        Paid,
        Free,
    }
}

impl Charge {
    /// The form starts as paid in a fight. A typed line is paid only where the book's limits hold.
    pub fn param<G: Fighting>() -> Param<G> {
        option("In a fight: an action, or the GM's gift")
            .start(|game: &G| game.fight().map(|_| Self::Paid.to_string()))
    }

    pub fn is_paid(typed: Option<Self>, by_the_book: bool) -> bool {
        typed.map_or(by_the_book, |typed| typed == Self::Paid)
    }
}

pub trait Carrying: Game {
    type Item: Recorded;

    /// Everything that can be given: the campaign's own items first, then the built-in ones.
    fn catalogue(&self) -> impl Iterator<Item = (&Name, &Self::Item)>;

    fn inventory(sheet: &Self::Sheet) -> &Inventory<Self::Item>;

    fn inventory_mut(sheet: &mut Self::Sheet) -> &mut Inventory<Self::Item>;

    /// Its figures, in a few words.
    fn describe(item: &Self::Item) -> String;

    /// Runs after `give`, for rules about how much can be carried.
    fn check_load(&self, _who: &Who, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    /// What a typed word names, among what this character holds and then in the catalogue.
    fn item(&self, holder: &Self::Sheet, typed: &str) -> Done<(Name, Self::Item)> {
        let held = Self::inventory(holder).iter().map(|(name, item, _)| (name, item));
        let all = held.chain(self.catalogue()).unique_by(|(name, _)| *name);
        find(typed, "item", all.map(|(name, item)| (name, (name, item))))
            .map(|(name, item)| (name.clone(), item.clone()))
    }

    /// One item of an inventory, for a form.
    fn held_pick((name, item, count): (&Name, &Self::Item, i32)) -> Pick {
        Pick::new(name, format!("×{count} {}", Self::describe(item)))
    }

    /// Refuses to define an item under a name that one has already.
    fn check_new(&self, name: &Name) -> Done {
        match self.catalogue().find(|(listed, _)| listed.is(name.as_str())) {
            Some((listed, _)) => refuse!("There is an item called {listed} already. Choose another name."),
            None => Ok(()),
        }
    }

    /// The catalogue's items that pass a test, for a form.
    fn offered(&self, test: impl Fn(&Self::Item) -> bool) -> Vec<Pick> {
        let all = self.catalogue().unique_by(|(name, _)| *name).filter(|(_, item)| test(item));
        all.map(|(name, item)| Pick::new(name, Self::describe(item))).collect()
    }
}

commands! {
    fn verbs for [G: Carrying] in Characters;

    Give("give", "Give someone an item", give).for_the_gm().key('g') {
        name: Who = word("Who").someone(),
        item: Sought = word("What").picks(|game: &G, _| game.offered(|_| true)),
        count: Option<Rollable<Several>> = word("How many, or dice; one if left out"),
    }

    DropItem("drop", "Take an item from someone", take).key('G').seldom() {
        name: Who = word("Who").someone(),
        item: Sought = word("What").picks(held),
        count: Option<Rollable<Several>> = word("How many, or dice; one if left out"),
    }
}

impl<G: Carrying> Commands<G> {
    /// Adds `give`, `drop` and `get NAME ITEM`. The game's `settle` unequips what is no longer held.
    pub fn with_gear(mut self) -> Self {
        self.insert(Undo::NAME, verbs());
        self.count_held = Some(|game, character, typed| {
            Ok(G::inventory(&character.sheet).count(&game.item(&character.sheet, typed)?.0))
        });
        self
    }
}

fn held<G: Carrying>(game: &G, so_far: &SoFar<'_>) -> Vec<Pick> {
    let holder = so_far.named().and_then(|who| game.roster().sheet(who.id).ok());
    holder.into_iter().flat_map(|sheet| G::inventory(sheet).iter()).map(G::held_pick).collect()
}

fn how_many(count: Option<&Rollable<Several>>, item: &Name, who: &Who, play: &mut Play<'_>) -> Done<i32> {
    count.map_or(Ok(1), |count| count.roll(item.as_str(), std::slice::from_ref(who), play))
}

fn give<G: Carrying>(game: &mut G, Give { name: who, item, count }: &Give, play: &mut Play<'_>) -> Done {
    let (name, item) = game.item(game.roster().sheet(who.id)?, item)?;
    let count = how_many(count.as_ref(), &name, who, play)?;
    if count == 0 {
        return Ok(());
    }
    let inventory = G::inventory_mut(game.roster_mut().sheet_mut(who.id)?);
    let before = inventory.count(&name);
    inventory.give(&name, &item, count);
    let after = before + count;
    if inventory.count(&name) != after {
        refuse!("Nobody can hold more than {} of one item.", Several::MAX);
    }
    tell!(play, who, Result(Milestone), Plain, "gains {name}: {before} → {after}", name, before, after);
    game.check_load(who, play)
}

fn take<G: Carrying>(
    game: &mut G,
    DropItem { name: who, item, count }: &DropItem,
    play: &mut Play<'_>,
) -> Done {
    let (name, _) = game.item(game.roster().sheet(who.id)?, item)?;
    let inventory = G::inventory_mut(game.roster_mut().sheet_mut(who.id)?);
    let (before, is_rolled) = (inventory.count(&name), matches!(count, Some(Rollable::Rolled(_))));
    let count = match how_many(count.as_ref(), &name, who, play)? {
        0 => return Ok(()),
        count if is_rolled && before > 0 => count.min(before),
        count => count,
    };
    if before < count {
        refuse!("{who} holds {before} {name}, not {count}.");
    }
    inventory.take(&name, count);
    tell!(
        play,
        who,
        Result,
        Plain,
        "parts with {name}: {before} → {after}",
        name,
        before,
        after = before - count
    );
    Ok(())
}
