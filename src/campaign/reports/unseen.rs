//! The foes whom the fog has kept from the party so far. It is read off the log, and never recorded.

use std::borrow::Cow;
use std::cell::RefMut;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::campaign::Log;
use crate::campaign::log::entry::State;
use crate::engine::event::{Known, Person};
use crate::engine::map::AnyMapped;
use crate::engine::record::Way;
use crate::engine::{Done, Event, EventKind, Game, Id};

#[derive(Default)]
pub(super) struct Unseen(BTreeSet<Id>);

impl Unseen {
    pub fn includes(&self, id: Id) -> bool {
        self.0.contains(&id)
    }

    pub fn are_in(&self, event: &Event) -> bool {
        event.concerns().any(|person| self.includes(person.0))
    }

    /// The event as it would be had they been hidden.
    pub fn hidden_in<'e>(&self, event: &'e Event) -> Cow<'e, Event> {
        if !self.are_in(event) {
            return Cow::Borrowed(event);
        }
        let mut event = event.clone();
        let unseen = event.who.iter_mut().chain(&mut event.people).filter(|person| self.includes(person.0));
        unseen.for_each(|person| person.2 = Known::Hidden);
        Cow::Owned(event)
    }
}

/// A roll between a foe and one of the party gives the foe away, wherever it stands.
fn given_away(event: &Event) -> impl Iterator<Item = Id> {
    let is_met = event.kind == EventKind::Roll
        && event.concerns().any(|person| person.2 == Known::Player)
        && event.concerns().any(|person| person.2 == Known::Foe)
        && !event.is_secret();
    event.concerns().filter(move |person| is_met && person.2 == Known::Foe).map(|Person(id, ..)| *id)
}

/// What the party has made of each foe, by the numbers of the entries, so that an undo can take it back.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::campaign) struct Sightings {
    /// How many of the entries that stand have been gone through.
    followed: usize,
    met: BTreeMap<Id, usize>,
    /// Each time that the fog came over someone or lifted, by turns.
    fogged: BTreeMap<Id, Vec<usize>>,
}

impl Sightings {
    pub fn forget_beyond(&mut self, standing: usize) {
        if self.followed > standing {
            self.followed = standing;
            self.met.retain(|_, number| *number <= standing);
            self.fogged.values_mut().for_each(|turns| turns.retain(|number| *number <= standing));
        }
    }

    fn meet(&mut self, ids: impl IntoIterator<Item = Id>) {
        for id in ids {
            self.met.entry(id).or_insert(self.followed);
        }
    }

    fn set_fogged(&mut self, id: Id, is_fogged: bool) {
        if self.fogged.get(&id).is_some_and(|turns| ends_in_fog(turns)) != is_fogged {
            self.fogged.entry(id).or_default().push(self.followed);
        }
    }

    /// Takes in the next entry, by its events and the game that it left.
    fn follow<G: Game>(&mut self, events: &[Event], mapped: &dyn AnyMapped<G>, has_changed: bool) {
        self.followed += 1;
        self.meet(events.iter().flat_map(given_away));
        let mut strangers = mapped.open_foes();
        strangers.retain(|id| !self.met.contains_key(id));
        if is_an_open_fight(mapped) {
            return self.meet(strangers);
        }
        strangers.iter().for_each(|id| self.set_fogged(*id, mapped.is_in_fog()));
        // Lines of sight are slow to work out.
        if has_changed && !strangers.is_empty() {
            self.meet(mapped.in_sight(&strangers));
        }
    }
}

fn ends_in_fog(turns: &[usize]) -> bool {
    turns.len() % 2 == 1
}

fn is_an_open_fight<G: Game>(mapped: &dyn AnyMapped<G>) -> bool {
    !mapped.is_in_fog() && mapped.is_fighting()
}

impl<G: Game> Log<G> {
    pub(super) fn unseen(&self) -> Done<Unseen> {
        if self.state.game.as_mapped().is_none_or(|it| it.all_maps().iter().next().is_none()) {
            return Ok(Unseen::default());
        }
        let sightings = self.sightings_now()?;
        let fogged = sightings.fogged.iter().filter(|(_, turns)| ends_in_fog(turns)).map(|(id, _)| *id);
        Ok(Unseen(fogged.filter(|id| !sightings.met.contains_key(id)).collect()))
    }

    /// It goes through only the entries that are new since it was last asked.
    pub(in crate::campaign) fn sightings_now(&self) -> Done<RefMut<'_, Sightings>> {
        let mut sightings = self.sightings.borrow_mut();
        if self.state.game.as_mapped().is_none() {
            return Ok(sightings);
        }
        let mut state = State::<G>::default();
        if sightings.followed > 0 {
            state = self.state.clone();
            self.done_after(sightings.followed).rev().try_for_each(|(_, it)| state.walk(it, Way::Back))?;
        }
        let layout = |game: &G| {
            let mapped = game.as_mapped().filter(|mapped| !is_an_open_fight(*mapped))?;
            Some(mapped.open_foes()).filter(|foes| !foes.is_empty()).map(|it| (it, mapped.all_maps().clone()))
        };
        let mut before = layout(&state.game);
        for (_, entry) in self.done_after(sightings.followed) {
            state.walk(entry, Way::Forward)?;
            let (Some(mapped), now) = (state.game.as_mapped(), layout(&state.game)) else { break };
            sightings.follow(&entry.events, mapped, now != before);
            before = now;
        }
        Ok(sightings)
    }
}
