//! The foes whom the fog has kept from the party so far. It is read off the log, and never recorded.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::campaign::Log;
use crate::campaign::log::entry::State;
use crate::engine::event::{Known, Person};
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

impl<G: Game> Log<G> {
    pub(super) fn unseen(&self) -> Done<Unseen> {
        let (mut unseen, mut met) = (BTreeSet::new(), BTreeSet::new());
        if self.state.game.as_mapped().is_none_or(|it| it.all_maps().iter().next().is_none()) {
            return Ok(Unseen(unseen));
        }
        let (mut state, mut looked_at) = (State::<G>::default(), None);
        for entry in self.done() {
            state.walk(entry, Way::Forward)?;
            let Some(mapped) = state.game.as_mapped() else { break };
            met.extend(entry.events.iter().flat_map(given_away));
            let mut strangers = mapped.open_foes();
            strangers.retain(|id| !met.contains(id));
            if mapped.is_in_fog() {
                unseen.extend(strangers.iter().copied());
            } else if mapped.is_fighting() {
                met.extend(strangers);
                continue;
            } else {
                unseen.retain(|id| !strangers.contains(id));
            }
            if strangers.is_empty() {
                continue;
            }
            // Lines of sight are slow to work out.
            let now = (strangers, mapped.all_maps().clone());
            if looked_at.as_ref() != Some(&now) {
                met.extend(mapped.in_sight(&now.0));
                looked_at = Some(now);
            }
        }
        Ok(Unseen(&unseen - &met))
    }
}
