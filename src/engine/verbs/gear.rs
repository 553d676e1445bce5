//! Giving and dropping items, for the games that have them. Equipping is each game's own.

use itertools::Itertools;

use crate::engine::command::Group;
use crate::engine::record::Recorded;
use crate::engine::text::find;
use crate::engine::{
    Args, Bounded, Commands, Done, Game, Inventory, Name, Param, Pick, Play, Verb, Who, refuse, tell,
};

type Several = Bounded<1, 9999>;

pub trait Carrying: Game {
    type Item: Recorded;

    /// Everything that can be given: the campaign's own items first, then the built-in ones.
    fn catalogue(&self) -> impl Iterator<Item = (&Name, &Self::Item)>;

    fn pack(sheet: &Self::Sheet) -> &Inventory<Self::Item>;

    fn pack_mut(sheet: &mut Self::Sheet) -> &mut Inventory<Self::Item>;

    /// Its figures, in a few words.
    fn describe(item: &Self::Item) -> String;

    /// Runs after `give`, for rules about how much can be carried.
    fn check_load(&self, _who: &Who, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    /// What a typed word names, among what this character holds and then in the catalogue.
    fn item(&self, holder: &Self::Sheet, typed: &str) -> Done<(Name, Self::Item)> {
        let held = Self::pack(holder).iter().map(|(name, item, _)| (name, item));
        let all = held.chain(self.catalogue()).unique_by(|(name, _)| *name);
        find(typed, "item", all.map(|(name, item)| (name, (name, item))))
            .map(|(name, item)| (name.clone(), item.clone()))
    }

    /// One item of a pack, for a form.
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

impl<G: Carrying> Commands<G> {
    /// Adds `give`, `drop` and `get NAME ITEM`. The game's `settle` unequips what is no longer held.
    pub fn with_gear(mut self) -> Self {
        let name = || Param::word("name", "Who").someone();
        let count = || Param::word("count", "How many; one if left out").optional().of::<Several>();
        self.verbs.extend([
            Verb::new("give", "Give someone an item", give::<G>).group(Group::Characters).key('g').params([
                name(),
                Param::word("item", "What").picks(|game: &G, _| game.offered(|_| true)),
                count(),
            ]),
            Verb::new("drop", "Take an item from someone", take::<G>)
                .group(Group::Characters)
                .key('G')
                .seldom()
                .params([name(), Param::word("item", "What").picks(held::<G>), count()]),
        ]);
        self.holds = Some(|game, character, typed| {
            Ok(G::pack(&character.sheet).count(&game.item(&character.sheet, typed)?.0))
        });
        self
    }
}

fn held<G: Carrying>(game: &G, args: &Args) -> Vec<Pick> {
    let holder = args.who("name", game.roster()).and_then(|who| game.roster().sheet(who.id));
    let held = holder.into_iter().flat_map(|sheet| G::pack(sheet).iter());
    held.map(G::held_pick).collect()
}

fn named<G: Carrying>(game: &G, args: &Args) -> Done<(Who, Name, G::Item, i32)> {
    let who = args.who("name", game.roster())?;
    let (name, item) = game.item(game.roster().sheet(who.id)?, args.word("item")?)?;
    Ok((who, name, item, args.get::<Several>("count")?.unwrap_or_default().get()))
}

fn give<G: Carrying>(game: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let (who, name, item, count) = named(game, args)?;
    let pack = G::pack_mut(game.roster_mut().sheet_mut(who.id)?);
    let before = pack.count(&name);
    pack.give(&name, &item, count);
    if pack.count(&name) != before + count {
        refuse!("Nobody can hold more than {} of one item.", Several::MAX);
    }
    tell!(play, &who, Plain, "gains {name}: {before} → {}", before + count);
    game.check_load(&who, play)
}

fn take<G: Carrying>(game: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let (who, name, _, count) = named(game, args)?;
    let pack = G::pack_mut(game.roster_mut().sheet_mut(who.id)?);
    let before = pack.count(&name);
    if before < count {
        refuse!("{who} holds {before} {name}, not {count}.");
    }
    pack.take(&name, count);
    tell!(play, &who, Plain, "parts with {name}: {before} → {}", before - count);
    Ok(())
}
