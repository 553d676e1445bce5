//! Carrying plans out, to the end of a turn.

use super::{Order, Plan, Tried};
use crate::engine::{Done, Game, Id, Obeys, Play, Runs, Stop, Who, offers, refuse};

/// Content can make an action free, and then a turn would never end.
const MOST_PLANS: usize = 40;
/// For each who shares the turn, too.
const MOST_IN_ALL: usize = 1_000;
const MOST_QUESTIONS: usize = 100;

/// Who must act or choose now.
pub enum Due {
    Offer(Who),
    Reaction(Who),
    Turn(Who),
}

impl Due {
    pub fn who(&self) -> &Who {
        match self {
            Self::Offer(who) | Self::Reaction(who) | Self::Turn(who) => who,
        }
    }
}

fn question<G: Game>(game: &G) -> Option<Due> {
    if let Some(paused) = game.paused() {
        return game.roster().who(paused.offer.who).ok().map(Due::Offer);
    }
    game.roster().who(game.as_mapped()?.all_maps().waiting()?.reactor).ok().map(Due::Reaction)
}

pub fn due<G: Game>(game: &G) -> Done<Due> {
    question(game).map_or_else(|| game.roster().who(game.on_turn()?).map(Due::Turn), Ok)
}

/// Says whether the rules allowed it. In real play it is tried by other dice first, since a refusal half
/// way would use up the table's.
fn give<G: Game>(game: &mut G, command: &dyn Runs<G>, play: &mut Play<'_>) -> Done<bool> {
    match play.is_watched() {
        false => Ok(game.attempt(command, play)),
        true if game.allows_with(play.common.clone(), command) => {
            game.obey_openly(command, play).map(|()| true)
        }
        true => Ok(false),
    }
}

fn answer<G: Game>(game: &mut G, play: &mut Play<'_>) -> Done {
    match game.paused() {
        Some(paused) => offers::answer(game, game.answer(&paused.offer), play)?,
        None => {
            for answer in game.as_mapped().map(|map| map.bot_answers()).unwrap_or_default() {
                if give(game, &*answer, play)? {
                    break;
                }
            }
        }
    }
    game.settle(play)
}

/// Answers for the GM's characters and for one more. Says whether that has left nothing waiting.
fn answer_for<G: Game>(game: &mut G, one: Id, play: &mut Play<'_>) -> Done<bool> {
    for _ in 0..MOST_QUESTIONS {
        match question(game) {
            None => return Ok(true),
            Some(due) if due.who().npc || due.who().id == one || !play.is_watched() => answer(game, play)?,
            Some(_) => break,
        }
    }
    Ok(false)
}

pub(super) fn has_arrived<G: Game>(game: &G, plan: &Plan<G>, order: &Order<G>) -> bool {
    let at = || Some(game.as_mapped()?.all_maps().current()?.stance(plan.who?)?.at);
    order.moves_to.is_none() || order.moves_to == at()
}

/// "flanks Vesna with sword"
pub(super) fn in_words<G: Game>(game: &G, plan: &Plan<G>) -> String {
    let target = plan.target.filter(|id| Some(*id) != plan.who).and_then(|id| game.roster().get(id).ok());
    let target = target.map(|one| format!(" {}", one.name)).unwrap_or_default();
    let means = plan.means.iter().filter(|_| plan.target.is_some()).map(|means| format!(" with {means}"));
    format!("{}{target}{}", plan.does, means.collect::<String>())
}

/// [`take_turn`], or a tactic that it is measured against.
pub type TakeTurn<G> = fn(&mut G, &mut Play<'_>, &mut dyn FnMut(&G)) -> Done;

/// A turn by the first release's tactic.
#[cfg(any(test, feature = "bench"))]
pub fn take_plain_turn<G: Game>(game: &mut G, play: &mut Play<'_>, watch: &mut dyn FnMut(&G)) -> Done {
    loop {
        let state = game.play_on(play)?;
        watch(game);
        game.settle(play)?;
        if state == super::TurnState::TurnOver || game.ending().is_some() {
            return Ok(());
        }
    }
}

/// Plays whoever must act or choose now, to the end of their turn or until a player must choose. `watch`
/// sees the game after each command, before it has settled.
pub fn take_turn<G: Game>(game: &mut G, play: &mut Play<'_>, watch: &mut dyn FnMut(&G)) -> Done {
    let first = match due(game)? {
        Due::Turn(who) => who.id,
        question => return answer_for(game, question.who().id, play).map(drop),
    };
    let (mut tried, mut planners, was_decided) = (Tried::default(), Vec::new(), game.ending().is_some());
    let is_over = |game: &G, who: Id| !game.has_the_turn(who) || !was_decided && game.ending().is_some();
    let mut may_have_changed = true;
    'planning: for _ in 0..MOST_IN_ALL {
        if may_have_changed {
            game.look_about();
            game.take_heart(play)?;
            if is_over(game, first) {
                return Ok(());
            }
        }
        let plan = game.plan(&tried)?;
        may_have_changed = !plan.orders.is_empty();
        if tried.includes(&plan) {
            refuse!("The rules do not allow what Firebox would do here: {}.", in_words(game, &plan));
        }
        planners.push(plan.who);
        if plan.orders.is_empty() || planners.iter().filter(|who| **who == plan.who).count() == MOST_PLANS {
            tried.note_finished(plan.who);
        }
        let (who, was_down) = (plan.who.unwrap_or(first), plan.target.map(|id| game.has_fallen(id)));
        for order in &plan.orders {
            if !give(game, &*order.command, play)? {
                tried.note_refusal(&plan, order);
                continue 'planning;
            }
            watch(game);
            game.settle(play)?;
            if !answer_for(game, who, play)? || is_over(game, first) {
                return Ok(());
            }
            let has_changed = plan.target.map(|id| game.has_fallen(id)) != was_down || game.has_fallen(who);
            if !plan.ends_turn && (has_changed || !has_arrived(game, &plan, order)) {
                continue 'planning;
            }
        }
        if plan.ends_turn {
            return Ok(());
        }
    }
    Err(Stop::Nonsense("Firebox finds no end to this turn. Play it by hand.".to_owned()))
}
