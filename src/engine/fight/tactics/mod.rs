//! The player, in the games with a turn list.
//!
//! A game lists someone's [`Means`], and what each may be expected to do. `weighing` gives each use a worth in
//! HP, `scoring` one to each cell, `survey` and `spots` pick the cells worth scoring,
//! `choosing` finds the best of both together, and `seeking` moves whoever sees no enemy or is running.

mod choosing;
mod knowledge;
mod means;
mod morale;
#[cfg(any(test, feature = "bench"))]
mod plain;
mod reasons;
mod scoring;
mod seeking;
mod spots;
mod survey;
mod weighing;

use itertools::Itertools;
use smallvec::SmallVec;

pub(super) use knowledge::Knowledge;
pub use knowledge::seen_by;
pub use means::{Angle, Budget, Expect, Expected, Means, Menace, Peril, Stride, Working};
pub use morale::{FLEEING, HOLDS, roll_nerve};
pub use weighing::holds_ground;

use super::{EndFight, Fight, Fighting, Next, Side, Start, Status, current, due_to_act, order};
use crate::engine::bots::{BotNotes, Ending, Plan, Tactics, Temperament, Tried};
use crate::engine::map::Mapped;
use crate::engine::offers::{Answer, Offer};
use crate::engine::{Character, Done, Id, Ordered, Play, Runs, Who, refuse};
use crate::geometry::HalfCells;

pub type Ideas<G> = SmallVec<[Box<dyn Runs<G>>; 4]>;

/// Walk up and hit. It is what the player is measured against, and how a summons acts when left to itself.
pub trait PlainTactic: Mapped {
    /// What someone would like to do now, best first, each naming them with `by`. The first that the rules
    /// allow is done; if none is, their turn is over.
    fn ideas(&self, one: &Character<Self::Sheet>, target: &Character<Self::Sheet>) -> Ideas<Self>;
}

pub trait FightTactics: Mapped + PlainTactic {
    /// A house value: how long one character's turn takes at a real table.
    const TURN_SECONDS: u32;
    const TACTICS: &'static str;

    /// Without it a map is only scenery, and everyone is in reach.
    const HAS_DISTANCE: bool = true;

    /// What a point that is left after an act should still be worth in this turn, beside a first attack.
    const SPARE_POINT: f64 = 0.0;

    /// What they have left to spend in this turn.
    fn budget(&self, one: &Character<Self::Sheet>) -> Budget;

    /// All that they could do with it. Each command names them with `by`.
    fn means<'g>(&'g self, one: &'g Character<Self::Sheet>) -> Vec<Means<'g, Self>>;

    /// What a fresh turn of theirs could do to someone. It is asked of everyone in sight, so it must be quick.
    fn menace(&self, of: &Character<Self::Sheet>, to: &Character<Self::Sheet>) -> Menace;

    /// The radius of the widest area that they could harm, which their enemies spread out against.
    fn blast(&self, _of: &Character<Self::Sheet>) -> Option<HalfCells> {
        None
    }

    /// How far they can move for each price, the cheapest first.
    fn strides(&self, _one: &Character<Self::Sheet>) -> Vec<Stride> {
        Vec::new()
    }

    /// What comes before any choice, such as standing up or paying for what was begun. The first that has not
    /// been refused is done. It is asked of the dying too.
    fn duties(&self, _one: &Character<Self::Sheet>, _seen: &[&Character<Self::Sheet>]) -> Vec<Plan<Self>> {
        Vec::new()
    }

    /// For someone whom the GM has given none.
    fn usual_temperament(&self, _one: &Character<Self::Sheet>) -> Temperament {
        Temperament::Steady
    }

    /// False where the game's own rules keep an enemy from their notice, though in sight.
    fn is_aware_of(&self, _one: &Character<Self::Sheet>, _enemy: &Character<Self::Sheet>) -> bool {
        true
    }

    /// A check of morale, which reports [`HOLDS`] to the odds.
    fn keeps_nerve(&mut self, who: &Who, nerve: i32, play: &mut Play<'_>) -> Done<bool> {
        roll_nerve(who, nerve, play)
    }

    /// Whether to take up something that the rules offer half way through a command.
    fn answer_to(&self, _offer: &Offer) -> Answer {
        Answer::taking(0)
    }
}

pub fn temperament<G: FightTactics>(game: &G, one: &Character<G::Sheet>) -> Temperament {
    one.temperament.unwrap_or_else(|| if one.npc { game.usual_temperament(one) } else { Temperament::Steady })
}

/// In turn order.
pub fn fighters<G: Fighting>(game: &G) -> impl Iterator<Item = &Character<G::Sheet>> {
    let order = game.fight().map_or(&[][..], |fight| &fight.order);
    order.iter().filter_map(|place| game.roster().get(place.id).ok())
}

fn standing<G: Fighting>(game: &G) -> impl Iterator<Item = &Character<G::Sheet>> {
    fighters(game).filter(|one| game.status(one) == Status::Up)
}

/// Several, in a turn that is shared.
fn playing<G: Fighting>(game: &G) -> impl Iterator<Item = &Character<G::Sheet>> {
    game.fight().into_iter().flat_map(Fight::on_turn).filter_map(|id| game.roster().get(id).ok())
}

fn plan_for<G: FightTactics>(game: &G, one: &Character<G::Sheet>, tried: &Tried) -> Option<Plan<G>> {
    let seen = knowledge::seen_by(game, one);
    let duty = game.duties(one, &seen).into_iter().find(|duty| !tried.includes(duty));
    match duty {
        Some(duty) => Some(duty),
        None if game.status(one) != Status::Up => None,
        None if one.has(FLEEING) => seeking::flight(game, one, &seen, tried),
        None if seen.is_empty() => {
            choosing::best(game, one, &seen, tried).or_else(|| seeking::search(game, one, tried))
        }
        None => choosing::best(game, one, &seen, tried),
    }
}

impl<G: FightTactics> Tactics for G {
    fn bot_notes(&self) -> BotNotes {
        BotNotes {
            encounter: "fight",
            rounds: "rounds",
            longest: 50,
            turn: "turn",
            turn_seconds: G::TURN_SECONDS,
            falling: "reaching 0 HP",
            tactics: G::TACTICS,
        }
    }

    fn engage(&mut self, play: &mut Play<'_>) -> Done {
        let takes_part = |one: &&Character<G::Sheet>| match self.fight() {
            Some(fight) => fight.includes(one.id),
            None => order::is_available(self, one),
        };
        let up = self.roster().iter().filter(takes_part).filter(|one| self.status(one) == Status::Up);
        let of_party = up.map(|one| self.side(one) == Side::Party).collect_vec();
        match of_party.into_iter().all_equal_value().ok() {
            Some(false) => refuse!("None of the party is standing, so there is no fight to forecast."),
            Some(true) => refuse!("No foe is standing. Add some with `foe`, or name a prepared scene."),
            None if self.fight().is_some() => Ok(()),
            None => order::start(self, &Start::<G>::default(), play),
        }
    }

    fn stand_down(&mut self, play: &mut Play<'_>) -> Done {
        if self.fight().is_some() {
            order::end(self, play)?;
        }
        let enemies = self.roster().iter().filter(|one| self.side(one) != Side::Party);
        enemies.map(|one| one.id).collect_vec().into_iter().for_each(|id| self.roster_mut().remove(id));
        Ok(())
    }

    fn cast(&self) -> Vec<Id> {
        self.fight().into_iter().flat_map(Fight::fighters).ordered().collect()
    }

    fn on_turn(&self) -> Done<Id> {
        current(self)?;
        match due_to_act(self).or(fighters(self).next()) {
            Some(one) => Ok(one.id),
            None => refuse!("Nobody is in this fight. `end` ends it."),
        }
    }

    fn has_the_turn(&self, id: Id) -> bool {
        self.fight().is_some_and(|fight| fight.active.is_none() || fight.is_turn_of(id))
    }

    fn look_about(&mut self) {
        knowledge::look_about(self);
    }

    fn take_heart(&mut self, play: &mut Play<'_>) -> Done {
        morale::take_heart(self, play)
    }

    fn plan(&self, tried: &Tried) -> Done<Plan<Self>> {
        let is_dying = |one: &Character<G::Sheet>| !one.npc && self.status(one) == Status::Dying;
        if current(self)?.active.is_none() || self.ending().is_some() && !fighters(self).any(is_dying) {
            return Ok(Plan::new(None, "ends the fight").by(EndFight {}).ending_the_turn());
        }
        let mut left = playing(self).filter(|one| !tried.has_finished(one.id));
        Ok(match left.next() {
            Some(one) => plan_for(self, one, tried).unwrap_or_else(|| Plan::new(one.id, "")),
            None => Plan::new(self.on_turn()?, "passes the turn").by(Next {}).ending_the_turn(),
        })
    }

    fn answer(&self, offer: &Offer) -> Answer {
        self.answer_to(offer)
    }

    #[cfg(any(test, feature = "bench"))]
    fn play_on(&mut self, play: &mut Play<'_>) -> Done<crate::engine::bots::TurnState> {
        plain::play_on(self, play)
    }

    fn round_now(&self) -> Option<i32> {
        self.fight().map(Fight::round)
    }

    fn has_fallen(&self, id: Id) -> bool {
        self.roster().get(id).is_ok_and(|one| self.status(one) != Status::Up)
    }

    fn ending(&self) -> Option<Ending> {
        let mut of_party = standing(self).map(|one| self.side(one) == Side::Party);
        match of_party.next() {
            None => Some(Ending::Lost),
            Some(first) if of_party.any(|other| other != first) => None,
            Some(is_party) => Some(if is_party { Ending::Won } else { Ending::Lost }),
        }
    }
}
