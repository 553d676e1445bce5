//! Character sheets with what only the log knows of them, and the page that prints them.

use itertools::Itertools;

use super::entry::State;
use crate::campaign::Log;
use crate::campaign::reports::export;
use crate::engine::command::quoted;
use crate::engine::record::Way;
use crate::engine::sheet::Form;
use crate::engine::{Done, Event, Game, Id, Reading, only_if};

/// What an entry did to a field.
#[derive(Clone, Debug)]
pub struct Change {
    pub said: String,
    pub before: Reading,
    pub after: Reading,
}

impl<G: Game> Log<G> {
    pub(super) fn form_in(&self, state: &State<G>, id: Id) -> Done<Form> {
        let is_a_foe = state.game.roster().get(id)?.npc;
        let first = self.index.first_told(id).filter(|_| !is_a_foe).and_then(|number| self.numbered(number));
        let mut people = first.into_iter().flat_map(|entry| &entry.events).flat_map(Event::concerns);
        let joined = people.find(|person| person.0 == id);
        Form::of(&state.game, &state.common, id, joined.map(|person| &person.1))
    }

    pub(super) fn changes_to(&self, id: Id, name: &str) -> Vec<Change> {
        const ENTRIES: usize = 100;
        const MOST: usize = 5;
        let Some(field) = G::commands().fields.iter().find(|field| field.name == name) else {
            return Vec::new();
        };
        let (mut state, mut changes) = (self.state.clone(), Vec::new());
        let Ok(mut after) = (field.get)(&state.game, id) else { return changes };
        for entry in self.done().rev().take(ENTRIES) {
            let before = state.walk(entry, Way::Back).ok().and_then(|()| (field.get)(&state.game, id).ok());
            let Some(before) = before.filter(|_| changes.len() < MOST) else { break };
            if before != after {
                changes.push(Change { said: entry.said.to_string(), before: before.clone(), after });
            }
            after = before;
        }
        changes
    }

    /// Until anyone has joined, it prints those who are ready-made.
    pub(in crate::campaign) fn sheets_page(&self, of_foes: bool) -> Done<String> {
        let printed = |state: &State<G>| {
            let all = state.game.roster().iter().filter(|one| one.npc == of_foes && (of_foes || !one.hidden));
            all.map(|one| self.form_in(state, one.id)).collect::<Done<Vec<_>>>()
        };
        let mut forms = printed(&self.state)?;
        if forms.is_empty() {
            let prepared = &self.state.common.prepared;
            let (verb, cast) = match of_foes {
                true => ("foe", &*prepared.foes),
                false if prepared.heroes.is_empty() => ("hero", &G::commands().ready_made.heroes),
                false => ("hero", &*prepared.heroes),
            };
            let absent = cast.iter().filter(|made| self.state.game.roster().named(&made.name).is_none());
            let drafts = absent.map(|made| G::commands().parse(&format!("{verb} {}", quoted(&made.name))));
            forms = printed(&self.state_after(&{ drafts }.try_collect::<_, Vec<_>, _>()?)?)?;
        }
        only_if(!of_foes || !forms.is_empty(), "There are no foes to print. `foe` adds some.")?;
        let write = if of_foes { export::stat_blocks } else { export::sheets };
        Ok(write(&self.header.title, &G::ABOUT, &forms))
    }
}
