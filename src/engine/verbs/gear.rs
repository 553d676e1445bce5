//! Giving and dropping things: a game's own items, and story loot. Equipping is each game's own.

use std::collections::BTreeMap;
use std::mem::discriminant;

use itertools::Itertools;

use crate::engine::command::Meant;
use crate::engine::command::Param;
use crate::engine::command::param::option;
use crate::engine::fight::Fighting;
use crate::engine::record::Recorded;
use crate::engine::state::inventory::Count;
use crate::engine::text::{find, resembles};
use crate::engine::{
    Bounded, Character, Commands, Done, Game, Id, Inventory, Name, Pick, Play, Rollable, SoFar, Sought, Stop,
    Value, Who, aside, commands, only_if, refuse, tell,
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

    /// Claws and hides, which stay with the fallen.
    fn is_of_the_body(_name: &Name, _item: &Self::Item) -> bool {
        false
    }

    /// Runs after `give`, for rules about how much can be carried.
    fn check_load(&self, _who: &Who, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    /// What a typed word names, among what this character holds and then in the catalogue.
    fn item(&self, holder: &Self::Sheet, typed: &str) -> Done<(Name, Self::Item)> {
        let held = Self::inventory(holder).iter().map(|(name, item, _)| (name, item));
        // The bots name what is held exactly, and must not wait for a search of the catalogue.
        if let Some((name, item)) = held.clone().find(|(name, _)| name.as_str() == typed) {
            return Ok((name.clone(), item.clone()));
        }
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

/// A game's own items, for the commands that every game has.
pub struct Gear<G> {
    offered: fn(&G) -> Vec<Pick>,
    held: fn(&G, Id) -> Vec<Held>,
    /// The item that a typed word names, as this character would mean it.
    named: fn(&G, Id, &str) -> Done<Name>,
    /// Adds so many, which may be fewer than none. The second character's copy has the figures.
    add: fn(&mut G, Id, Id, &Name, i32) -> Done,
    check_load: fn(&G, &Who, &mut Play<'_>) -> Done,
}

struct Held {
    name: Name,
    count: i32,
    about: String,
    can_be_taken: bool,
}

impl<G: Carrying> Commands<G> {
    /// Gives `give`, `drop` and `get NAME ITEM` the game's items. Its `settle` unequips what is no longer held.
    pub fn with_gear(mut self) -> Self {
        self.gear = Some(Gear::<G> {
            offered: |game| game.offered(|_| true),
            held: |game, id| {
                let all = game.roster().sheet(id).into_iter().flat_map(|sheet| G::inventory(sheet).iter());
                let held = |(name, item, count): (&Name, _, _)| Held {
                    name: name.clone(),
                    count,
                    about: G::describe(item),
                    can_be_taken: !G::is_of_the_body(name, item),
                };
                all.map(held).collect()
            },
            named: |game, id, typed| Ok(game.item(game.roster().sheet(id)?, typed)?.0),
            add: |game, to, like, name, count| {
                let (_, item) = game.item(game.roster().sheet(like)?, name.as_str())?;
                let inventory = G::inventory_mut(game.roster_mut().sheet_mut(to)?);
                if count < 0 {
                    inventory.take(name, -count)
                } else {
                    inventory.give(name, &item, count)
                }
                Ok(())
            },
            check_load: G::check_load,
        });
        self
    }
}

commands! {
    pub fn verbs for [G: Game] in Characters;

    Give("give", "Give someone an item, or any named thing", give).for_the_gm().key('g') {
        name: Who = word("Who").a_hero(),
        item: Sought = word("Pick one, or type any name for story loot").picks(offered).open(),
        count: Option<Rollable<Several>> = word("How many, or dice; one if left out"),
        from: Option<Who> = option("Who hands it over").among(|_, _| true),
        story: bool = flag("Story loot, though its name is like an item's"),
    }

    DropItem("drop", "Take an item from someone", take).key('G').seldom() {
        name: Who = word("Who").someone(),
        item: Sought = word("What").picks(|game: &G, so_far| picks_of(game, so_far.named().as_ref())),
        count: Option<Rollable<Several>> = word("How many, or dice; one if left out"),
    }
}

commands! {
    pub fn spoils_verbs for [G: Game] in Characters;

    TakeSpoils("spoils", "Take what the fallen foes carried", take_spoils)
        .for_the_gm()
        .needs(|game, _| only_if(!spoils(game).is_empty(), "No fallen foe carries anything."))
    {
        name: Who = word("Who takes it").among(|_, one| !one.npc).selected().meant(Meant::Hero),
        item: Vec<Sought> = words("All of it, if left out; Space picks several").optional().picks(|game: &G, _| {
            spoils(game).into_iter().map(|(name, count)| Pick::new(name, format!("×{count}"))).collect()
        }),
    }
}

impl Give {
    pub fn one(name: Who, item: Sought) -> Self {
        Self { name, item, count: None, from: None, story: false }
    }
}

/// One of the game's items, or story loot, which has a name and no figures.
#[derive(Clone)]
enum Thing {
    Item(Name),
    Story(Name),
}

impl Thing {
    fn name(&self) -> &Name {
        let (Self::Item(name) | Self::Story(name)) = self;
        name
    }

    fn count<G: Game>(&self, game: &G, id: Id) -> i32 {
        let all = carried(game, id).into_iter();
        let is_it = |other: &Self| discriminant(self) == discriminant(other) && self.name() == other.name();
        all.filter(|(thing, _)| is_it(thing)).map(|(_, held)| held.count).sum()
    }

    fn add<G: Game>(&self, game: &mut G, to: Id, like: Id, count: i32) -> Done {
        match (self, &G::commands().gear) {
            (Self::Item(name), Some(gear)) => (gear.add)(game, to, like, name, count),
            _ => {
                let held = &mut game.roster_mut().get_mut(to)?.story_loot;
                *held.entry(self.name().clone()).or_insert(Count::MIN) += count;
                Ok(())
            }
        }
    }
}

const STORY_LOOT: &str = "story loot";

fn carried<G: Game>(game: &G, id: Id) -> Vec<(Thing, Held)> {
    let items = G::commands().gear.iter().flat_map(|gear| (gear.held)(game, id));
    let story = game.roster().get(id).into_iter().flat_map(Character::story_loot).map(|(name, count)| {
        let held = Held { name: name.clone(), count, about: STORY_LOOT.to_owned(), can_be_taken: true };
        (Thing::Story(name.clone()), held)
    });
    items.map(|held| (Thing::Item(held.name.clone()), held)).chain(story).collect()
}

/// Whatever anyone holds or has held.
fn story_names<G: Game>(game: &G) -> Vec<&Name> {
    game.roster().iter().flat_map(|one| one.story_loot.keys()).unique().collect()
}

/// A whole name comes first, then the game's items, and then the beginning of some story loot's name.
fn known<G: Game>(game: &G, holder: Id, typed: &str) -> Done<Thing> {
    let item = G::commands().gear.as_ref().map(|gear| (gear.named)(game, holder, typed));
    let names = story_names(game);
    let story = || find(typed, "item", names.iter().map(|name| (*name, Thing::Story((*name).clone()))));
    match item {
        Some(Ok(name)) if name.is(typed) => Ok(Thing::Item(name)),
        _ if names.iter().any(|name| name.is(typed)) => story(),
        Some(Ok(name)) => Ok(Thing::Item(name)),
        Some(Err(why)) if resembles(typed, &names.iter().map(ToString::to_string).collect_vec()) => {
            story().map_err(|nearer| if is_like_an_item(game, typed) { why } else { nearer })
        }
        Some(Err(why)) => Err(why),
        None => story(),
    }
}

fn is_like_an_item<G: Game>(game: &G, typed: &str) -> bool {
    let items = G::commands().gear.iter().flat_map(|gear| (gear.offered)(game));
    resembles(typed, &items.map(|pick| pick.value).collect_vec())
}

/// A name like no other is new story loot. One that may be a slip of the finger needs `story`.
fn to_give<G: Game>(game: &G, Give { name: who, item, from, story, .. }: &Give) -> Done<Thing> {
    let new =
        || Name::read(item).map(Thing::Story).map_err(|fault| Stop::Nonsense(format!("Its name {fault}.")));
    let is_like_story_loot =
        || resembles(item, &story_names(game).iter().map(ToString::to_string).collect_vec());
    match known(game, from.as_ref().unwrap_or(who).id, item) {
        found if from.is_some() => found,
        Ok(thing) if !story || thing.name().is(item) => Ok(thing),
        Err(why) if !story && (is_like_an_item(game, item) || is_like_story_loot()) => {
            refuse!("{why} {AS_STORY_LOOT}")
        }
        _ => new(),
    }
}

/// How the refusal of a name that is nearly a known one ends.
pub const AS_STORY_LOOT: &str = "Add `story` to give it as story loot.";

pub fn count_held<G: Game>(game: &G, id: Id, typed: &str) -> Option<i32> {
    let thing = known(game, id, typed).ok()?;
    // The beginning of a field's name never comes to mean story loot.
    (matches!(thing, Thing::Item(_)) || thing.name().is(typed)).then(|| thing.count(game, id))
}

fn picks_of<G: Game>(game: &G, holder: Option<&Who>) -> Vec<Pick> {
    let all = holder.into_iter().flat_map(|who| carried(game, who.id));
    all.map(|(_, held)| Pick::new(held.name, format!("×{} {}", held.count, held.about))).collect()
}

fn offered<G: Game>(game: &G, so_far: &SoFar<'_>) -> Vec<Pick> {
    if let Some(from) = so_far.of::<Give>().from {
        return picks_of(game, Some(&from));
    }
    let items = G::commands().gear.iter().flat_map(|gear| (gear.offered)(game));
    items.chain(story_names(game).into_iter().map(|name| Pick::new(name, STORY_LOOT))).collect()
}

fn how_many(count: Option<&Rollable<Several>>, item: &Name, who: &Who, play: &mut Play<'_>) -> Done<i32> {
    count.map_or(Ok(1), |count| count.roll(item.as_str(), std::slice::from_ref(who), play))
}

fn gain<G: Game>(game: &mut G, who: &Who, like: Id, thing: &Thing, count: i32, play: &mut Play<'_>) -> Done {
    let (name, before) = (thing.name(), thing.count(game, who.id));
    thing.add(game, who.id, like, count)?;
    let after = before + count;
    if thing.count(game, who.id) != after {
        refuse!("Nobody can hold more than {} of one item.", Several::MAX);
    }
    tell!(play, who, Result(Milestone), Plain, "gains {name}: {before} → {after}", name, before, after);
    if matches!(thing, Thing::Story(_)) {
        aside!(play, "story loot");
    }
    Ok(())
}

fn check_load<G: Game>(game: &G, who: &Who, play: &mut Play<'_>) -> Done {
    G::commands().gear.iter().try_for_each(|gear| (gear.check_load)(game, who, play))
}

fn give<G: Game>(game: &mut G, given: &Give, play: &mut Play<'_>) -> Done {
    let (who, thing) = (&given.name, to_give(game, given)?);
    if given.from.as_ref().is_some_and(|from| from.id == who.id) {
        refuse!("{who} cannot hand something to themselves.");
    }
    let count = match &given.from {
        Some(from) => part_with(game, from, &thing, given.count.as_ref(), play)?,
        None => how_many(given.count.as_ref(), thing.name(), who, play)?,
    };
    if count == 0 {
        return Ok(());
    }
    gain(game, who, given.from.as_ref().unwrap_or(who).id, &thing, count, play)?;
    given.from.iter().try_for_each(|from| thing.add(game, from.id, from.id, -count))?;
    if matches!(thing, Thing::Item(_)) { check_load(game, who, play) } else { Ok(()) }
}

/// Settles how many go, and tells of it. The caller takes them, once their figures have been copied.
fn part_with<G: Game>(
    game: &G,
    who: &Who,
    thing: &Thing,
    count: Option<&Rollable<Several>>,
    play: &mut Play<'_>,
) -> Done<i32> {
    let (name, before) = (thing.name(), thing.count(game, who.id));
    let is_rolled = matches!(count, Some(Rollable::Rolled(_)));
    let count = match how_many(count, name, who, play)? {
        0 => return Ok(0),
        count if is_rolled && before > 0 => count.min(before),
        count => count,
    };
    if before < count {
        refuse!("{who} holds {before} {name}, not {count}.");
    }
    let after = before - count;
    tell!(play, who, Result, Plain, "parts with {name}: {before} → {after}", name, before, after);
    Ok(count)
}

fn take<G: Game>(game: &mut G, DropItem { name: who, item, count }: &DropItem, play: &mut Play<'_>) -> Done {
    let thing = known(game, who.id, item)?;
    match part_with(game, who, &thing, count.as_ref(), play)? {
        0 => Ok(()),
        count => thing.add(game, who.id, who.id, -count),
    }
}

fn on_the_fallen<G: Game>(game: &G) -> Vec<(Id, Thing, i32)> {
    let fallen = game.roster().iter().filter(|one| one.npc && !one.hidden && game.has_fallen(one.id));
    let loose = |id| {
        let all = carried(game, id).into_iter().filter(|(_, held)| held.can_be_taken);
        all.map(move |(thing, held)| (id, thing, held.count))
    };
    fallen.flat_map(|one| loose(one.id)).collect()
}

/// All that the fallen foes carry, story loot first.
pub fn spoils<G: Game>(game: &G) -> Vec<(Name, i32)> {
    let mut all = BTreeMap::<(bool, Name), i32>::new();
    for (_, thing, count) in on_the_fallen(game) {
        *all.entry((matches!(thing, Thing::Item(_)), thing.name().clone())).or_default() += count;
    }
    all.into_iter().map(|((_, name), count)| (name, count)).collect()
}

fn take_spoils<G: Game>(
    game: &mut G,
    TakeSpoils { name: who, item }: &TakeSpoils,
    play: &mut Play<'_>,
) -> Done {
    let all = spoils(game);
    let pick = |typed: &Sought| find(typed, "item of the fallen", all.iter().map(|it| (&it.0, it)));
    let wanted: Vec<_> =
        if item.is_empty() { all.iter().collect() } else { item.iter().map(pick).try_collect()? };
    let mut lying = on_the_fallen(game);
    lying.retain(|(holder, ..)| *holder != who.id);
    let mut has_gear = false;
    for (name, _) in wanted.into_iter().unique() {
        let each = lying.iter().filter(|(_, thing, _)| thing.name() == name).collect_vec();
        let Some((like, thing, _)) = each.first() else { continue };
        gain(game, who, *like, thing, each.iter().map(|(.., count)| count).sum(), play)?;
        each.iter().try_for_each(|(holder, thing, count)| thing.add(game, *holder, *holder, -count))?;
        has_gear |= matches!(thing, Thing::Item(_));
    }
    if has_gear { check_load(game, who, play) } else { Ok(()) }
}
