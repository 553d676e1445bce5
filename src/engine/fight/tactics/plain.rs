//! The first release's tactic, walk up and hit, which the player is measured against.

use itertools::Itertools;
use smallvec::SmallVec;

use super::{PlainTactic, standing};
use crate::engine::bots::TurnState;
use crate::engine::fight::{Next, Side, Status, current};
use crate::engine::map::{AnyMapped, bots};
use crate::engine::{Character, Done, Id, Obeys, Play};

/// The party gangs up on the weakest, and the GM spreads the blows about. On a map they choose
/// among those in range, or else the nearest.
fn target<'g, G: PlainTactic>(
    game: &'g G,
    one: &Character<G::Sheet>,
    play: &mut Play<'_>,
) -> Option<&'g Character<G::Sheet>> {
    let (side, mut enemies) = (game.side(one), SmallVec::<[_; 8]>::new());
    standing(game).filter(|other| game.side(other) != side).for_each(|enemy| enemies.push(enemy));
    if game.maps().current().is_some() {
        enemies = enemies.into_iter().min_set_by_key(|enemy| bots::shortfall(game, one.id, enemy.id)).into();
    }
    match side {
        Side::Party => enemies.iter().min_by_key(|enemy| game.hp(enemy).now).copied(),
        Side::Foes | Side::Third => play.draw("a target", &enemies).ok().copied(),
    }
}

pub fn play_on<G: PlainTactic>(game: &mut G, play: &mut Play<'_>) -> Done<TurnState> {
    if game.maps().waiting().is_some()
        && game.bot_answers().iter().any(|answer| game.attempt(&**answer, play))
    {
        return Ok(TurnState::SameTurn);
    }
    let is_up = |id: &Id| game.roster().get(*id).is_ok_and(|one| game.status(one) == Status::Up);
    let mut on_turn = SmallVec::<[Id; 8]>::new();
    current(game)?.on_turn().filter(is_up).for_each(|id| on_turn.push(id));
    for &id in &on_turn {
        let one = game.roster().get(id)?;
        let Some(target) = target(game, one, play) else { continue };
        let (ideas, target) = (game.ideas(one, target), target.id);
        if ideas.iter().any(|idea| game.attempt(&**idea, play))
            || game.maps().current().is_some()
                && bots::approach(game, id, target).is_some_and(|approach| game.attempt(&*approach, play))
        {
            return Ok(TurnState::SameTurn);
        }
    }
    game.obey(&Next {}, play).map(|()| TurnState::TurnOver)
}
