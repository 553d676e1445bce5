//! The play screen's part in the map: who acts on it, what a click means, and what it shows.

use super::PlayScreen;
use crate::engine::command::{Given, Named};
use crate::engine::map::verbs::{Accept, Decline, Put};
use crate::engine::map::{AimChoice, Token};
use crate::engine::{Action, Draft, Id};
use crate::tui::input::{Button, Spot};
use crate::tui::overlays::map::{Aiming, FollowUp, MOVE, Moving};
use crate::tui::overlays::{self, Reply};
use crate::tui::panes::map::Highlights;

impl PlayScreen {
    pub fn has_map_cursor(&self) -> bool {
        self.players_view.is_none() && self.overlays.last().is_some_and(|overlay| overlay.is_on_the_map())
    }

    pub(super) fn can_have_a_map(&self) -> bool {
        self.save.campaign().usage(&Draft::blank(Accept::NAME)).is_some()
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.view.map.as_ref().is_some_and(|map| map.waiting.is_some())
    }

    /// As in a form: whoever has the turn, or else the selected character.
    pub(super) fn actor(&self) -> Option<Id> {
        self.view.active.or(self.focus.selected)
    }

    /// Starts on a command: on the map, if the actor can aim it there, and otherwise with its form.
    pub(super) fn aim_or_form(&self, given: &Draft, at_once: bool) -> Reply {
        if let ([who], [], true) = (&people(given)[..], &words(given)[..], given.is::<Put>()) {
            return FollowUp::Move(*who).begin(&self.context());
        }
        match self.aiming(given) {
            Some(aiming) => Reply::Open(Box::new(aiming)),
            None => overlays::form(given, at_once, &self.context()),
        }
    }

    pub(super) fn aiming(&self, given: &Draft) -> Option<Aiming> {
        let (actor, named) = (self.actor()?, words(given));
        let selected = self.focus.selected.filter(|id| self.is_an_enemy(*id));
        let target = people(given).into_iter().chain(selected).find(|id| *id != actor);
        // Anything given besides a target and the name of an aim is for the form to show.
        let is_wanted = |aim: &AimChoice| {
            aim.draft.verb == given.verb && (named.is_empty() || words(&aim.draft) == named)
        };
        Aiming::new(actor, is_wanted, target, &self.context())
    }

    /// Of whoever has the turn.
    fn is_an_enemy(&self, id: Id) -> bool {
        let side = |id| Some(self.view.map.as_ref()?.token(id)?.side);
        self.view.active.and_then(side).zip(side(id)).is_some_and(|(own, theirs)| own != theirs)
    }

    pub(super) fn point(&mut self, button: Button, spot: Spot) {
        let Some(map) = self.view.map.as_ref().filter(|map| map.waiting.is_none()) else { return };
        let (token, context) = (map.token_at(spot.cell).filter(|it| it.is_up()), self.context());
        let moving =
            |who: Option<Id>| Reply::open(who.and_then(|who| Moving::new(who, Some(spot.cell), &context)));
        let reply = match (button, token) {
            (Button::Released, _) => Reply::Stay,
            (Button::Dragged, _) | (Button::Pressed, None) => moving(self.focus.selected),
            (Button::Pressed, Some(&Token { id, .. })) => {
                match self.view.active.filter(|_| self.is_an_enemy(id)) {
                    Some(who) => Moving::toward(who, id, &context).unwrap_or(Reply::Select(id)),
                    None if self.focus.selected == Some(id) => FollowUp::Move(id).begin(&context),
                    None => Reply::Select(id),
                }
            }
        };
        self.obey(reply);
    }

    /// A command has been done. What was to follow it waits until every reaction is answered.
    pub(super) fn follow_up(&mut self, then: Option<FollowUp>, done: Option<&Draft>) {
        let is_answer = done.is_some_and(|draft| draft.is::<Accept>() || draft.is::<Decline>());
        self.then = then.or(self.then.filter(|_| is_answer));
        let is_waiting = self.is_waiting();
        let is_able = |then: &FollowUp| match *then {
            FollowUp::Move(_) => true,
            FollowUp::Aim { who, .. } => {
                self.view.map.as_ref().and_then(|map| map.token(who)).is_some_and(Token::is_up)
                    && self.view.active.is_none_or(|active| active == who)
            }
        };
        if let Some(then) = self.then.take_if(|_| !is_waiting).filter(is_able) {
            self.obey(then.begin(&self.context()));
        }
    }

    /// Those of the topmost overlay that has any. A form, or a move that Enter would make,
    /// shows what it would do.
    pub(super) fn highlights(&self) -> Highlights {
        let (Some(map), context) = (&self.view.map, self.context()) else { return Highlights::default() };
        let own = self.overlays.iter().rev().find_map(|overlay| overlay.highlights(&context));
        let traced = || {
            let draft = match (self.overlays.last(), self.highlighted().map(|choice| &choice.action)) {
                (Some(overlay), _) => overlay.highlighted_command()?,
                (None, Some(Action::Run(draft))) if draft.verb.starts_with(MOVE) => draft.clone(),
                (None, _) => return None,
            };
            Some(Highlights::of(&self.save.campaign().trace(&draft), self.actor(), map))
        };
        own.or_else(traced).unwrap_or_default()
    }
}

fn people(draft: &Draft) -> Vec<Id> {
    draft
        .values()
        .filter_map(|value| if let Given::Person(who) = value { Some(who.id) } else { None })
        .collect()
}

fn words(draft: &Draft) -> Vec<&Given> {
    draft.values().filter(|value| matches!(value, Given::Word(_))).collect()
}
