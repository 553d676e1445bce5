//! What the player means to do next.

use std::borrow::Cow;

use crate::engine::{Id, Name, Runs};
use crate::geometry::Cell;

/// One command of a plan.
pub struct Order<G> {
    pub command: Box<dyn Runs<G>>,
    /// Where it should leave them, if it is a move or opens the way for one.
    pub moves_to: Option<Cell>,
}

pub struct Plan<G> {
    pub who: Option<Id>,
    /// With none, they have nothing more to do in a turn that they share.
    pub orders: Vec<Order<G>>,
    /// The start of the reason, which the target and the means follow: "flanks".
    pub does: Cow<'static, str>,
    pub target: Option<Id>,
    /// The weapon, spell or action. If the rules refuse it, it is not tried again in this turn.
    pub means: Option<Name>,
    /// The end of the reason, in place of the odds.
    pub because: Cow<'static, str>,
    pub ends_turn: bool,
}

impl<G> Plan<G> {
    pub fn new(who: impl Into<Option<Id>>, does: impl Into<Cow<'static, str>>) -> Self {
        let (orders, target, means, because) = Default::default();
        Self { who: who.into(), orders, does: does.into(), target, means, because, ends_turn: false }
    }

    pub fn by(self, command: impl Runs<G> + 'static) -> Self {
        self.by_any(Box::new(command))
    }

    pub fn by_any(mut self, command: Box<dyn Runs<G>>) -> Self {
        self.orders.push(Order { command, moves_to: None });
        self
    }

    pub fn at(self, target: Id) -> Self {
        Self { target: Some(target), ..self }
    }

    pub fn with(self, means: Name) -> Self {
        Self { means: Some(means), ..self }
    }

    pub fn because(self, why: impl Into<Cow<'static, str>>) -> Self {
        Self { because: why.into(), ..self }
    }

    pub fn ending_the_turn(self) -> Self {
        Self { ends_turn: true, ..self }
    }
}

/// What has come to nothing in this turn.
#[derive(Default)]
pub struct Tried {
    means: Vec<(Option<Id>, Name)>,
    commands: Vec<(Option<Id>, &'static str)>,
    moves: Vec<Option<Id>>,
    finished: Vec<Option<Id>>,
}

impl Tried {
    pub fn has_used(&self, who: Id, means: &Name) -> bool {
        self.means.iter().any(|(by, tried)| *by == Some(who) && tried == means)
    }

    pub fn has_moved(&self, who: Id) -> bool {
        self.moves.contains(&Some(who))
    }

    pub fn has_finished(&self, who: Id) -> bool {
        self.finished.contains(&Some(who))
    }

    /// Whether the rules have refused this plan already.
    pub fn includes<G>(&self, plan: &Plan<G>) -> bool {
        match (&plan.means, plan.who) {
            (Some(means), Some(who)) => self.has_used(who, means),
            _ => plan.orders.iter().any(|order| self.commands.contains(&(plan.who, order.command.name()))),
        }
    }

    pub(super) fn note_refusal<G>(&mut self, plan: &Plan<G>, order: &Order<G>) {
        match &plan.means {
            _ if order.moves_to.is_some() => self.moves.push(plan.who),
            Some(means) => self.means.push((plan.who, means.clone())),
            None => self.commands.push((plan.who, order.command.name())),
        }
    }

    pub(super) fn note_finished(&mut self, who: Option<Id>) {
        self.finished.push(who);
    }
}
