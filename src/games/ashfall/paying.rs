//! Paying with actions or the reaction, and what stands against that.

use std::fmt;

use super::Ashfall;
use super::book::effect::Moment;
use super::combat::{Effort, Reaction};
use super::conditions::Effect;
use super::sheet::Person;
use crate::engine::fight::Fighting;
use crate::engine::text::counted;
use crate::engine::{Done, Id, Play, Who, tell};

/// Why someone cannot pay. The bots ask often, and never read the words.
pub struct Unpaid<'a>(&'a Person, Lack);

enum Lack {
    /// Each of these three has its cause.
    Actions(&'static str),
    Reactions(&'static str),
    MovesOrActs(&'static str),
    HasReacted,
    Short {
        cost: i32,
        is_waiting: bool,
    },
}

impl fmt::Display for Unpaid<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (who, actions) = (&self.0.name, self.0.sheet.actions);
        match self.1 {
            Lack::Actions(cause) => write!(out, "{who} is {cause}, and has no actions. `cure` ends it."),
            Lack::Reactions(cause) => write!(out, "{who} has no reactions: {cause}."),
            Lack::MovesOrActs(cause) => {
                write!(out, "{who} is {cause}, and cannot both Stride and act in one turn.")
            }
            Lack::HasReacted => write!(out, "{who} has reacted, and cannot again until their turn starts."),
            Lack::Short { cost, is_waiting } => {
                let advice = if is_waiting { "It is not their turn" } else { "`next` passes the turn" };
                write!(
                    out,
                    "That takes {}, and {who} has {actions}. {advice}.",
                    counted(cost, "action", "actions")
                )
            }
        }
    }
}

impl Person {
    pub fn bars_to_reacting(&self) -> impl Iterator<Item = Unpaid<'_>> {
        let unable = self.cause_of(&Effect::NoReactions).map(Lack::Reactions);
        let spent = (self.sheet.reaction == Reaction::Spent).then_some(Lack::HasReacted);
        unable.into_iter().chain(spent).map(|lack| Unpaid(self, lack))
    }

    fn bar_to_effort(&self, effort: Effort) -> Option<Unpaid<'_>> {
        self.sheet.effort.filter(|spent_on| *spent_on != effort)?;
        Some(Unpaid(self, Lack::MovesOrActs(self.cause_of(&Effect::MovesOrActs)?)))
    }
}

impl Ashfall {
    /// Actions are counted only in a fight.
    fn bars_to_paying<'p>(&self, one: &'p Person, cost: i32) -> impl Iterator<Item = Unpaid<'p>> + use<'p> {
        let unable = one.cause_of(&Effect::NoActions).map(Lack::Actions);
        let short = (one.sheet.actions.get() < cost && self.is_fighting(one.id))
            .then(|| Lack::Short { cost, is_waiting: self.is_waiting(one.id) });
        unable.into_iter().chain(short).map(move |lack| Unpaid(one, lack))
    }

    pub(super) fn first_bar_to_paying<'p>(
        &self,
        one: &'p Person,
        cost: i32,
        effort: Effort,
    ) -> Option<Unpaid<'p>> {
        let mixed = || one.bar_to_effort(effort).filter(|_| self.by_the_book && cost > 0);
        self.bars_to_paying(one, cost).next().or_else(mixed)
    }

    pub(super) fn first_bar_to_acting<'p>(&self, one: &'p Person, cost: i32) -> Option<Unpaid<'p>> {
        match self.takes_the_reaction(one.id, cost) {
            true => one.bars_to_reacting().next(),
            false => self.first_bar_to_paying(one, cost, Effort::Acting),
        }
    }

    pub(super) fn is_waiting(&self, id: Id) -> bool {
        self.fight().is_some_and(|fight| !fight.is_turn_of(id) && fight.includes(id))
    }

    pub(super) fn pay(&mut self, who: &Who, cost: i32, play: &mut Play<'_>) -> Done {
        self.pay_as(who, cost, Effort::Acting, play)
    }

    pub(super) fn pay_as(&mut self, who: &Who, cost: i32, effort: Effort, play: &mut Play<'_>) -> Done {
        self.bars_to_paying(self.roster.get(who.id)?, cost)
            .try_for_each(|why| play.breach(why.to_string()))?;
        if !self.is_fighting(who.id) || cost == 0 {
            return Ok(());
        }
        let person = self.roster.get(who.id)?;
        person
            .bar_to_effort(effort)
            .map_or(Ok(()), |why| play.breach_of_the_book(self.by_the_book, why.to_string()))?;
        let is_dazed = person.cause_of(&Effect::MovesOrActs).is_some();
        let counters = self.counters(who.id)?;
        if is_dazed {
            *counters.effort = Some(effort);
        }
        *counters.actions -= cost;
        Ok(())
    }

    /// Out of turn, the reaction pays for what takes one action.
    fn takes_the_reaction(&self, id: Id, cost: i32) -> bool {
        cost <= 1 && self.is_waiting(id)
    }

    pub(super) fn pay_or_react(&mut self, who: &Who, cost: i32, play: &mut Play<'_>) -> Done {
        if self.takes_the_reaction(who.id, cost) {
            self.use_reaction(who, play)
        } else {
            self.pay(who, cost, play)
        }
    }

    pub(super) fn use_reaction(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        self.roster.get(who.id)?.bars_to_reacting().try_for_each(|why| play.breach(why.to_string()))?;
        if !self.use_another_reaction(who)? {
            *self.counters(who.id)?.reaction = Reaction::Spent;
        }
        tell!(play, who, Bookkeeping, Plain, "uses their reaction");
        self.moment(&Moment::Reacts, who, play)
    }
}
