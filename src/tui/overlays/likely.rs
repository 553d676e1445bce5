//! What the GM most likely means, by the selection, the state of the fight and the latest entries.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use foldhash::fast::FixedState;
use itertools::Itertools;

use super::Context;
use crate::campaign::Standing;
use crate::engine::command::{Meant, Role, Slot, Style, Usage};
use crate::engine::event::{Person, Sense};
use crate::engine::fight::{EndFight, Status};
use crate::engine::text::{find, fold};
use crate::engine::{Draft, Event, EventKind, Gauge, Id, Mark, Pick, Rich, Row, Stage};
use crate::games::GameId;

/// How many entries back a habit is looked for.
const REMEMBERED: usize = 200;

#[derive(Clone, Default, PartialEq)]
pub struct Likely {
    pub values: Vec<String>,
    /// In two or three words, where that is not plain.
    pub why: &'static str,
    /// A weapon's figures, from its list.
    pub note: Rich,
}

impl Likely {
    fn one(value: impl ToString, why: &'static str) -> Self {
        Self { values: vec![value.to_string()], why, note: Rich::new() }
    }
}

/// A form starts with it filled in. Otherwise it is only highlighted when its list is reached.
pub fn is_filled_in(slot: &Slot) -> bool {
    slot.selected || matches!(slot.meant, Meant::Weapon(_))
}

/// For one slot of a command, given its other values.
pub fn value(usage: &Usage, at: usize, draft: &Draft, context: &Context<'_>) -> Option<Likely> {
    let slot = usage.slots.get(at)?;
    if context.preparing || !slot.selected && matches!(slot.meant, Meant::Anything | Meant::TakenUp) {
        return None;
    }
    let (listed, actor) = (context.campaign.picks(draft, at), actor_of(usage, draft, context));
    let is_listed = |word: &String| listed.iter().any(|pick| fold(&pick.value) == fold(word));
    match slot.meant {
        Meant::Weapon(_) => {
            let is_allowed = |weapon: &String| {
                let mut tried = draft.clone();
                tried.clear(at);
                tried.push(at, weapon);
                usage.check_whole(&tried).is_err() || context.campaign.trace(&tried).refusal.is_none()
            };
            let readiest = &listed.first()?.value;
            let last = last_word(usage, at, actor, context).filter(|last| last != readiest);
            let last = last.filter(is_listed).filter(is_allowed);
            let (weapon, why) = last.as_ref().map_or((readiest, ""), |last| (last, "last used"));
            let note = listed.iter().find(|pick| pick.value == *weapon).map(|pick| pick.note.clone());
            Some(Likely { note: note.unwrap_or_default(), ..Likely::one(weapon, why) })
        }
        Meant::Again(usual) => {
            let last = last_word(usage, at, actor, context).filter(|last| slot.open || is_listed(last));
            let usual = Some(usual.to_owned()).filter(is_listed).map(|usual| Likely::one(usual, ""));
            last.map(|last| Likely::one(last, "as before")).or(usual)
        }
        _ => person(slot, &listed, draft, actor, context),
    }
}

fn person(
    slot: &Slot,
    listed: &[Pick],
    draft: &Draft,
    actor: Option<Id>,
    context: &Context<'_>,
) -> Option<Likely> {
    let named = |ids: &[Id], why| {
        let names = ids.iter().filter_map(|id| context.campaign.name(*id));
        Some(Likely { values: names.map(String::from).collect(), why, note: Rich::new() })
    };
    // Nobody is their own rival.
    let is_free = |pick: &&Pick| slot.selected || draft.values().all(|given| given.as_str() != pick.value);
    let all = listed.iter().filter(is_free).filter_map(|pick| id_of(&pick.value, context)).collect_vec();
    let marked = context.marked.iter().copied().filter(|id| all.contains(id)).collect_vec();
    if slot.selected && slot.style == Style::Words && !context.marked.is_empty() {
        return named(&marked, "marked");
    }
    let selected = context.selected.filter(|id| all.contains(id));
    let is_foe = |id: Id| is_foe(id, context);
    let stands =
        |id: &Id| all.contains(id) && row(*id, context).is_some_and(|row| row.glance.status == Status::Up);
    let pointed = selected.filter(|id| is_pointed_at(*id, slot.meant, context)).map(|id| (id, "selected"));
    let of_a_side = |foes: bool| all.iter().copied().filter(move |id| is_foe(*id) == foes);
    let hero = || {
        let struck = || blows(context).flat_map(|blow| [blow.by, Some(blow.at)]).flatten();
        let at_hand = selected.into_iter().chain(context.view.active).chain(struck());
        at_hand.chain(all.iter().copied()).find(|id| !is_foe(*id) && all.contains(id)).or(selected)
    };
    let (id, why) = match slot.meant {
        Meant::Hero => pointed.or_else(|| Some((hero()?, "")))?,
        Meant::Patient => pointed.or_else(|| {
            let hurt =
                of_a_side(actor.is_some_and(is_foe)).filter_map(|id| Some((id, row(id, context)?.gauge?)));
            let share = |health: Gauge| i64::from(health.now) * 1000 / i64::from(health.most.max(1));
            let worst = hurt.filter(|(_, it)| it.now < it.most).min_by_key(|(_, it)| share(*it));
            worst.map(|(id, _)| (id, "worst hurt")).or_else(|| Some((hero()?, "")))
        })?,
        Meant::Victim => pointed.or_else(|| {
            let last = blows(context).next().filter(|it| stands(&it.at)).map(|it| (it.at, it.why(context)));
            let enemy = context.view.active.and_then(|active| of_a_side(!is_foe(active)).find(stands));
            last.or(enemy.or(selected).map(|id| (id, "")))
        })?,
        Meant::Target => {
            // The game puts first the side that the action is for.
            let first = *all.first()?;
            let is_hostile = actor.is_none_or(|actor| is_foe(actor) != is_foe(first));
            let is_fit = |id: &Id| is_hostile && is_foe(*id) == is_foe(first) && stands(id);
            let kept = selected.filter(|_| context.pointed.is_some()).filter(is_fit);
            let pointed = pointed.filter(|(id, _)| !is_hostile || Some(*id) != actor);
            let last = || last_target(actor, &is_fit, context).map(|id| (id, "last target"));
            pointed.or(kept.map(|id| (id, "selected"))).or_else(last).unwrap_or((first, ""))
        }
        _ => (selected?, ""),
    };
    named(&[id], why)
}

/// Their own latest, or else anyone's, of those who pass a test.
pub fn last_target(actor: Option<Id>, is_fit: &dyn Fn(&Id) -> bool, context: &Context<'_>) -> Option<Id> {
    let own = blows(context).find(|blow| blow.is_aimed && blow.by == actor).map(|blow| blow.at);
    own.filter(is_fit).or_else(|| blows(context).map(|blow| blow.at).find(is_fit))
}

/// The GM has selected them, and has since done nothing but the same kind of thing to them.
fn is_pointed_at(id: Id, meant: Meant, context: &Context<'_>) -> bool {
    let Some(then) = context.pointed else { return false };
    latest(context).take(context.campaign.standing().saturating_sub(then)).all(|entry| {
        read(&entry, context).is_some_and(|(usage, draft)| {
            people_in(usage, &draft, &|slot| slot.meant == meant, context).contains(&id)
        })
    })
}

pub fn is_foe(id: Id, context: &Context<'_>) -> bool {
    context.campaign.who(id).is_some_and(|who| who.npc)
}

pub fn id_of(name: &str, context: &Context<'_>) -> Option<Id> {
    context.campaign.find(name).ok().map(|who| who.id)
}

fn row<'c>(id: Id, context: &Context<'c>) -> Option<&'c Row> {
    let others = match &context.view.stage {
        Stage::Turns(turns) => turns.rows.as_slice(),
        Stage::Track(_) => &[],
    };
    context.view.party.iter().chain(others).find(|row| row.id == id)
}

fn actor_of(usage: &Usage, draft: &Draft, context: &Context<'_>) -> Option<Id> {
    people_in(usage, draft, &|slot| slot.role == Role::Actor, context).first().copied()
}

fn people_in(usage: &Usage, draft: &Draft, test: &dyn Fn(&Slot) -> bool, context: &Context<'_>) -> Vec<Id> {
    let given = usage.slots.iter().positions(test).flat_map(|at| draft.all(at));
    given.filter_map(|given| id_of(given.as_str(), context)).collect()
}

/// The newest first.
fn latest<'c>(context: &Context<'c>) -> impl Iterator<Item = Standing<'c>> + use<'c> {
    let campaign = context.campaign;
    (1..=campaign.standing()).rev().take(REMEMBERED).filter_map(move |number| campaign.entry(number))
}

type Read = (&'static Usage, Rc<Draft>);

/// The same lines are gone through after every command. How one reads depends on nothing but its
/// words and its game, so it is kept by those.
fn read(entry: &Standing<'_>, context: &Context<'_>) -> Option<Read> {
    type Lines = HashMap<String, (GameId, Option<Read>), FixedState>;
    thread_local!(static READ: RefCell<Lines> = RefCell::default());
    let (campaign, line) = (context.campaign, Some(entry.said).filter(|_| !entry.reversed)?);
    let game = campaign.header().game;
    READ.with_borrow_mut(|known| {
        if let Some((_, read)) = known.get(line).filter(|(its_game, _)| *its_game == game) {
            return read.clone();
        }
        if known.len() > 2 * REMEMBERED {
            known.clear();
        }
        let read =
            campaign.parse(line).ok().and_then(|draft| Some((campaign.usage(&draft)?, Rc::new(draft))));
        known.insert(line.to_owned(), (game, read.clone()));
        read
    })
}

fn doer(entry: &Standing<'_>) -> Option<Id> {
    entry.events.iter().find_map(|event| event.who.as_ref()).map(|Person(id, ..)| *id)
}

/// What one character has done lately, or anyone.
fn deeds<'c>(actor: Option<Id>, context: &'c Context<'c>) -> impl Iterator<Item = Read> + use<'c> {
    let own = latest(context).filter(move |entry| actor.is_none() || doer(entry) == actor);
    own.filter_map(|entry| read(&entry, context))
}

/// What this slot held the last time that it held anything.
fn last_word(usage: &Usage, at: usize, actor: Option<Id>, context: &Context<'_>) -> Option<String> {
    let meant = usage.slots.get(at)?.meant;
    let takes_up = |old: &Usage| old.slots.iter().any(|slot| slot.meant == Meant::TakenUp);
    let since =
        deeds(actor, context).take_while(|(old, _)| matches!(meant, Meant::Again(_)) || !takes_up(old));
    let old = since.map(|(_, old)| old).find(|old| old.verb == usage.name && old.has(at))?;
    let word = old.all(at).next()?.to_string();
    // A line may give the first letters of a name.
    let listed = context.campaign.picks(&old, at).into_iter().map(|pick| (pick.value.clone(), pick.value));
    let word = find(&word, "", listed).unwrap_or(word);
    (!matches!(meant, Meant::Weapon(none) if none == word)).then_some(word)
}

/// The spell or the ability with which they last aimed at someone, unless they have used a weapon since.
pub fn last_power(actor: Id, context: &Context<'_>) -> Option<String> {
    let is_aimed = |usage: &Usage| usage.slots.iter().any(|slot| slot.meant == Meant::Target);
    let (usage, draft) = deeds(Some(actor), context).find(|(usage, _)| is_aimed(usage))?;
    power_of(usage, &draft)
}

pub fn power_of(usage: &Usage, draft: &Draft) -> Option<String> {
    let at = usage.slots.iter().position(|slot| matches!(slot.meant, Meant::Again(_)))?;
    draft.all(at).next().map(|given| fold(given.as_str()))
}

struct Blow<'c> {
    by: Option<Id>,
    at: Id,
    /// It was someone's action, and not the GM's word.
    is_aimed: bool,
    /// All of its entry's.
    events: &'c [Event],
}

impl Blow<'_> {
    fn why(&self, context: &Context<'_>) -> &'static str {
        let sayings = context.campaign.header().game.about().sayings;
        let mut theirs = self.events.iter().filter(|it| it.who.as_ref().is_some_and(|who| who.0 == self.at));
        match theirs.any(|event| event.for_gm().meaning(sayings).sense == Sense::Harm) {
            true => "last hit",
            false if self.is_aimed => "last attacked",
            false => "as before",
        }
    }
}

/// Those of this fight or scene, the newest first.
fn blows<'c>(context: &'c Context<'c>) -> impl Iterator<Item = Blow<'c>> + use<'c> {
    let is_a_beginning = |entry: &Standing<'_>| entry.events.iter().any(|it| it.mark == Some(Mark::Chapter));
    let entries = latest(context).take_while(move |entry| !is_a_beginning(entry));
    let entries = entries.filter_map(|entry| Some((read(&entry, context)?, entry)));
    entries.take_while(|((_, draft), _)| !draft.is::<EndFight>()).flat_map(|((usage, draft), entry)| {
        let named = |meant| people_in(usage, &draft, &|slot| slot.meant == meant, context).first().copied();
        let by = actor_of(usage, &draft, context).or(doer(&entry));
        let is_an_enemy = |at: &Id| by.is_none_or(|by| is_foe(by, context) != is_foe(*at, context));
        let events = entry.events;
        match (named(Meant::Target), named(Meant::Victim)) {
            (Some(at), _) if is_an_enemy(&at) => vec![Blow { by, at, is_aimed: true, events }],
            (Some(_), _) => Vec::new(),
            (None, Some(at)) => vec![Blow { by: None, at, is_aimed: false, events }],
            // The line of a turn that Firebox played names nobody.
            (None, None) => events.iter().rev().filter_map(|event| told(event, events, context)).collect(),
        }
    })
}

fn told<'c>(event: &Event, events: &'c [Event], context: &Context<'_>) -> Option<Blow<'c>> {
    let (Person(by, ..), Person(at, ..)) = (event.who.as_ref()?, event.people.first()?);
    let is_a_deed = matches!(event.kind, EventKind::Action | EventKind::Roll);
    (is_a_deed && is_foe(*by, context) != is_foe(*at, context)).then_some(Blow {
        by: Some(*by),
        at: *at,
        is_aimed: true,
        events,
    })
}
