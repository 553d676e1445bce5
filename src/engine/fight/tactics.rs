//! What the bots of the games with a turn list have in common: sides, targets and passing the turn.

use itertools::Itertools;

use super::{Fight, Fighting, Next, Side, Start, Status, order};
use crate::engine::bots::{BotNotes, Ending, Tactics, TurnState};
use crate::engine::{Character, Done, Id, Obeys, Ordered, Play, Runs, refuse};

pub trait FightTactics: Fighting {
    /// A house value: how long one character's turn takes at a real table.
    const TURN_SECONDS: u32;
    const TACTICS: &'static str;

    /// What someone would like to do now, best first, each naming them with `by`.
    /// The first that the rules allow is done; if
    /// none is, their turn is over.
    fn ideas(
        &self,
        one: &Character<Self::Sheet>,
        target: &Character<Self::Sheet>,
    ) -> Vec<Box<dyn Runs<Self>>>;
}

fn standing<G: FightTactics>(game: &G) -> impl Iterator<Item = &Character<G::Sheet>> {
    let fighters = game.fight().into_iter().flat_map(Fight::fighters);
    fighters.filter_map(|id| game.roster().get(id).ok()).filter(|one| game.status(one) == Status::Up)
}

/// The party gangs up on the weakest, and the GM spreads the blows about. On a map they choose
/// among those in range, or else the nearest.
fn target<'g, G: FightTactics>(
    game: &'g G,
    one: &Character<G::Sheet>,
    play: &mut Play<'_>,
) -> Option<&'g Character<G::Sheet>> {
    let side = game.side(one);
    let mut enemies = standing(game).filter(|other| game.side(other) != side).collect_vec();
    if let Some(map) = game.as_mapped().filter(|map| map.all_maps().current().is_some()) {
        enemies = enemies.into_iter().min_set_by_key(|enemy| map.bot_shortfall(one.id, enemy.id));
    }
    match side {
        Side::Party => enemies.into_iter().min_by_key(|enemy| game.hp(enemy).now),
        Side::Foes | Side::Third => play.draw("a target", &enemies).ok().copied(),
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

    fn play_on(&mut self, play: &mut Play<'_>) -> Done<TurnState> {
        let answers = self.as_mapped().map(|map| map.bot_answers()).unwrap_or_default();
        if answers.iter().any(|answer| self.attempt(&**answer, play)) {
            return Ok(TurnState::SameTurn);
        }
        let on_turn = |id: &Id| self.fight().is_some_and(|fight| fight.is_turn_of(*id));
        for id in standing(self).map(|one| one.id).filter(on_turn).collect_vec() {
            let one = self.roster().get(id)?;
            let Some(target) = target(self, one, play) else { continue };
            let (ideas, target) = (self.ideas(one, target), target.id);
            if ideas.iter().any(|idea| self.attempt(&**idea, play)) {
                return Ok(TurnState::SameTurn);
            }
            let approach = self.as_mapped().and_then(|map| map.bot_approach(id, target));
            if approach.is_some_and(|approach| self.attempt(&*approach, play)) {
                return Ok(TurnState::SameTurn);
            }
        }
        self.obey(&Next {}, play).map(|()| TurnState::TurnOver)
    }

    fn round_now(&self) -> Option<i32> {
        self.fight().map(Fight::round)
    }

    fn has_fallen(&self, id: Id) -> bool {
        self.roster().get(id).is_ok_and(|one| self.status(one) != Status::Up)
    }

    fn ending(&self) -> Option<Ending> {
        if !standing(self).any(|one| self.side(one) == Side::Party) {
            return Some(Ending::Lost);
        }
        standing(self).all(|one| self.side(one) == Side::Party).then_some(Ending::Won)
    }
}
