//! The turn list, shared by the games that take turns in rounds.
//!
//! Turns follow identity. A round remembers who has had their turn, and the next turn goes to the
//! first in the order who has not, so arrivals, removals and moves never skip or repeat one.

mod conditions;
mod order;
pub mod tactics;
mod turns;
mod verbs;
mod view;

use serde::{Deserialize, Serialize};

pub use conditions::{Condition, Until, clear, impose};
use tactics::Knowledge;
pub use turns::{actor, due_to_act, settle, settle_after};
pub use verbs::{
    Cure, Damage, EndFight, GiveCondition, HandTurn, Heal, Next, StartFight, by, commands, in_a_fight, target,
};
pub use view::{subject, view};

use super::command::Params;
use super::glance::Brief;
use super::{Bounded, Character, Done, Game, Gauge, Id, Name, Pick, Play, SmallMap, Who, recorded, words};

/// A game's `fight` command.
pub type Start<G> = StartFight<<G as Fighting>::FightOptions>;

/// What a GM may deal or heal at once.
pub type Amount = Bounded<0, 9999>;

words! {
    #[derive(Default)]
    pub enum Status {
        #[default]
        Up,
        Dying,
        Down,
        Dead,
    }
}

words! {
    /// Each side fights all the others.
    #[derive(Default)]
    pub enum Side {
        #[default]
        Party,
        Foes,
        Third,
    }
}

/// Higher goes first. Full ties keep the order in which they came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Initiative {
    pub score: i32,
    pub tiebreak: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Place {
    id: Id,
    initiative: Option<Initiative>,
}

/// Where someone stood when they were removed, in case a reversal brings them back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Vacancy {
    place: Place,
    ahead_of: Option<Id>,
}

recorded! {
    #[derive(Default)]
    pub struct Fight {
        title: Option<Name>,
        order: Vec<Place>,
        round: Bounded<1, 99_999>,
        /// Nobody, when nobody is left standing.
        active: Option<Id>,
        /// Those whose turn has started this round.
        begun: Vec<Id>,
        /// Those whose turn has started, but has been set aside for someone else's.
        #[serde(default)]
        paused: Vec<Id>,
        /// Those who have acted in their turn.
        acted: Vec<Id>,
        /// Those whose turn is over or was passed over.
        done: Vec<Id>,
        /// Reinforcements roll initiative if the others did.
        rolled: bool,
        /// Anyone added to the campaign after this id has yet to join.
        known: Id,
        #[serde(default)]
        vacancies: Vec<Vacancy>,
        /// Each one's latest target, who is offered first the next time.
        #[serde(default)]
        targets: SmallMap<Id, Id>,
        #[serde(default, skip_serializing_if = "Knowledge::is_empty")]
        knowledge: Knowledge,
    }
}

impl Fight {
    pub fn round(&self) -> i32 {
        self.round.get()
    }

    pub fn active(&self) -> Option<Id> {
        self.active
    }

    /// In turn order.
    pub fn fighters(&self) -> impl Iterator<Item = Id> {
        self.order.iter().map(|place| place.id)
    }

    /// Their initiative, if they have one.
    pub fn score_of(&self, id: Id) -> Option<i32> {
        Some(self.order.get(self.position(id)?)?.initiative?.score)
    }

    #[inline]
    pub fn includes(&self, id: Id) -> bool {
        self.position(id).is_some()
    }

    /// Whether it is this character's turn, alone or shared.
    pub fn is_turn_of(&self, id: Id) -> bool {
        id.is_in(&self.begun) && !id.is_in(&self.done) && !id.is_in(&self.paused)
    }

    /// Whose turn it is, in turn order.
    fn on_turn(&self) -> impl Iterator<Item = Id> {
        // A turn is seldom shared, and then it is that of the latest to begin.
        let is_alone = self.paused.is_empty()
            && self.begun.len() == self.done.len() + 1
            && self.begun.starts_with(&self.done);
        let latest = self.begun.last().filter(|_| is_alone);
        self.fighters().filter(move |id| latest.is_none_or(|latest| latest == id) && self.is_turn_of(*id))
    }

    /// In this fight, one that is under way included.
    pub fn has_had_a_turn(&self, id: Id) -> bool {
        self.round() > 1 || self.begun.contains(&id)
    }

    /// Takes the turn from whoever has it, to be taken up again later in the round.
    fn pause(&mut self) {
        if self.begun != self.done {
            let playing: Vec<Id> = self.on_turn().collect();
            self.paused.extend(playing);
        }
        self.active = None;
    }

    fn position(&self, id: Id) -> Option<usize> {
        self.fighters().position(|fighter| fighter == id)
    }
}

recorded! {
    #[derive(Default)]
    pub struct Fights {
        pub now: Option<Fight>,
        parked: Vec<Fight>,
    }
}

impl Fights {
    pub fn parked_count(&self) -> usize {
        self.parked.len()
    }
}

/// A game with a turn list. It builds its command table with [`commands`] and its view with
/// [`view`], and calls [`settle`] from its own.
pub trait Fighting: Game {
    /// What `fight` takes in this game, besides names.
    type FightOptions: Params<Self> + Default;

    /// What `damage` takes in this game, besides names and an amount.
    type DamageOptions: Params<Self>;

    fn fights(&self) -> &Fights;

    fn fights_mut(&mut self) -> &mut Fights;

    fn hp(&self, character: &Character<Self::Sheet>) -> Gauge;

    fn status(&self, character: &Character<Self::Sheet>) -> Status;

    /// `start` is the `fight` command, and a bare one for a reinforcement.
    fn initiative(&mut self, who: &Who, start: &Start<Self>, play: &mut Play<'_>) -> Done<Initiative>;

    /// The GM's `damage`, with all its consequences.
    fn damage(&mut self, who: &Who, amount: i32, options: &Self::DamageOptions, play: &mut Play<'_>) -> Done;

    fn heal(&mut self, who: &Who, amount: i32, play: &mut Play<'_>) -> Done;

    /// Whether they still have something to spend this turn. In a shared turn, the first who has
    /// is the one who acts.
    fn can_act(&self, character: &Character<Self::Sheet>) -> bool;

    /// What a list tells of them.
    fn brief(&self, character: &Character<Self::Sheet>) -> Brief;

    /// Those who do not are passed over.
    fn takes_turns(&self, character: &Character<Self::Sheet>) -> bool {
        self.status(character) == Status::Up
    }

    fn side(&self, one: &Character<Self::Sheet>) -> Side {
        if one.npc { Side::Foes } else { Side::Party }
    }

    /// Headings for the turn list. A game that has them keeps each team together, and shows no initiative.
    fn team(&self, _character: &Character<Self::Sheet>) -> Option<String> {
        None
    }

    /// The conditions that the game knows, each with what it does. Any other may be typed.
    fn conditions() -> Vec<Pick> {
        Vec::new()
    }

    /// Refuses a name that the game tracks in another way, and says how.
    fn check_condition(_name: &Name) -> Done {
        Ok(())
    }

    /// After `condition` has given them one that they did not have.
    fn has_gained(&mut self, _who: &Who, _condition: &Name, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    /// Someone enters the fight, at its start or later.
    fn joins(&mut self, _who: &Who, _start: &Start<Self>, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    /// Everyone has joined, and the first turn is about to start.
    fn fight_starts(&mut self, _start: &Start<Self>, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    /// Ahead of all else in someone's turn, their conditions included: the place to open a team's turn.
    fn turn_comes(&mut self, _who: &Who, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    fn turn_starts(&mut self, _who: &Who, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    fn turn_ends(&mut self, _who: &Who, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    /// Someone is out of the fight, because it has ended or they have left it.
    fn leaves(&mut self, _who: &Who, _play: &mut Play<'_>) -> Done {
        Ok(())
    }

    fn fight(&self) -> Option<&Fight> {
        self.fights().now.as_ref()
    }

    fn is_fighting(&self, id: Id) -> bool {
        self.fight().is_some_and(|fight| fight.includes(id))
    }

    /// For what the rules allow only while no fight is on.
    fn at_peace(&self, otherwise: &str) -> Done {
        self.fight().map_or(Ok(()), |_| Err(super::Stop::Rule(otherwise.to_owned())))
    }
}

pub(super) fn parked_titles<G: Fighting>(game: &G) -> Vec<Name> {
    order::parked(game).map(|(title, _)| Name::ours(title)).collect()
}

fn no_fight() -> super::Stop {
    super::Stop::Nonsense("There is no fight on. Start one with `fight`.".to_owned())
}

fn current<G: Fighting>(game: &G) -> Done<&Fight> {
    game.fight().ok_or_else(no_fight)
}

fn current_mut<G: Fighting>(game: &mut G) -> Done<&mut Fight> {
    game.fights_mut().now.as_mut().ok_or_else(no_fight)
}
