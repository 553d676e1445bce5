//! Passing the turn.

use itertools::Itertools;
use smallvec::SmallVec;

use super::{Fight, Fighting, HandTurn, Status, conditions, current, current_mut, order};
use crate::engine::{Changed, Character, Done, Id, Play, Who, refuse, rule, tell};

/// Surprise can cost everyone a round, so a few are tried before giving up.
const IDLE_ROUNDS: u32 = 3;

/// Everyone in the fight who shares this character's turn, the character included.
#[inline]
pub(super) fn band<G: Fighting>(game: &G, id: Id) -> SmallVec<[Id; 8]> {
    let band_of = |id| game.roster().get(id).ok().and_then(|character| character.band);
    let mut all = SmallVec::new();
    match (game.fight(), band_of(id)) {
        (Some(fight), Some(band)) => {
            all.extend(fight.fighters().filter(|other| band_of(*other) == Some(band)))
        }
        (Some(fight), None) if fight.includes(id) => all.push(id),
        _ => {}
    }
    all
}

/// Who acts when nobody is named: in a shared turn, the first with something left to spend.
pub fn due_to_act<G: Fighting>(game: &G) -> Option<&Character<G::Sheet>> {
    let fight = game.fight()?;
    let active = fight.active?;
    let sharing = band(game, active).into_iter().filter(|id| fight.is_turn_of(*id));
    let mut all = std::iter::once(active).chain(sharing).filter_map(|id| game.roster().get(id).ok());
    all.find(|one| game.status(one) == Status::Up && game.can_act(one)).or(game.roster().get(active).ok())
}

/// Who takes an action: the one named with `by=`, or else whoever's turn it is.
pub fn actor<G: Fighting>(
    game: &mut G,
    by: Option<&Who>,
    target: Option<&Who>,
    play: &mut Play<'_>,
) -> Done<Who> {
    let alone = || game.roster().party().exactly_one().ok().filter(|_| game.fight().is_none());
    let who = by.cloned().or_else(|| due_to_act(game).or_else(alone).map(Character::who));
    let Some(who) = who else { refuse!("It is nobody's turn. Say who acts with by=NAME, or start a fight.") };
    let status = game.status(game.roster().get(who.id)?);
    rule!(play, status == Status::Up, "{who} is {status}, and cannot act.");
    let from_outside = game
        .fight()
        .zip(target)
        .is_some_and(|(fight, target)| fight.includes(target.id) && !fight.includes(who.id));
    rule!(play, !from_outside, "{who} is not in this fight. `join` brings them in.");
    let Some(fight) = game.fights_mut().now.as_mut() else { return Ok(who) };
    if let Some(target) = target {
        *fight.targets.get_or_insert(who.id, || target.id) = target.id;
    }
    if !fight.is_turn_of(who.id) {
        tell!(play, &who, Bookkeeping, Faint, "acts out of turn");
    } else if !who.id.is_in(&fight.acted) {
        fight.acted.push(who.id);
    }
    Ok(who)
}

fn takes_turns<G: Fighting>(game: &G, id: Id) -> bool {
    game.roster().get(id).is_ok_and(|character| game.takes_turns(character))
}

fn anyone_standing<G: Fighting>(game: &G) -> bool {
    let standing = |one: &Character<G::Sheet>| game.takes_turns(one) || game.status(one) == Status::Up;
    game.fight().is_some_and(|fight| fight.fighters().any(|id| game.roster().get(id).is_ok_and(standing)))
}

/// Starts the turn of a character and their band, unless it has started already.
fn begin<G: Fighting>(game: &mut G, id: Id, play: &mut Play<'_>) -> Done {
    for &member in &band(game, id) {
        let fight = current_mut(game)?;
        if member.is_in(&fight.paused) {
            fight.paused.retain(|paused| *paused != member);
        }
        if member.is_in(&fight.begun) || member.is_in(&fight.done) {
            continue;
        }
        fight.begun.push(member);
        let who = game.roster().who(member)?;
        if takes_turns(game, member) {
            game.turn_comes(&who, play)?;
        }
        let plays = takes_turns(game, member);
        conditions::turn_starts(game, &who, plays, play)?;
        if plays {
            play.takes_a_turn(&who);
            game.turn_starts(&who, play)?;
        }
    }
    Ok(())
}

/// Ends the turn of a character and their band.
fn finish<G: Fighting>(game: &mut G, id: Id, play: &mut Play<'_>) -> Done {
    for &member in &band(game, id) {
        if current(game)?.is_turn_of(member) {
            let who = game.roster().who(member)?;
            if takes_turns(game, member) {
                game.turn_ends(&who, play)?;
            }
            conditions::turn_ends(game, &who, play)?;
            current_mut(game)?.done.push(member);
        }
    }
    Ok(())
}

/// Gives the turn to the first who has not had one, starting a new round if need be.
pub(super) fn advance<G: Fighting>(game: &mut G, play: &mut Play<'_>) -> Done {
    let mut rounds = 0;
    current_mut(game)?.pause();
    while anyone_standing(game) && rounds <= IDLE_ROUNDS {
        let fight = current_mut(game)?;
        // Mostly those who are done are the first in the order.
        let passed = fight.fighters().zip(&fight.done).take_while(|(id, done)| id == *done).count();
        let waiting = fight.fighters().skip(passed).find(|id| !id.is_in(&fight.done));
        let Some(id) = waiting else {
            rounds += 1;
            fight.round += 1;
            [&mut fight.begun, &mut fight.paused, &mut fight.acted, &mut fight.done]
                .into_iter()
                .for_each(Vec::clear);
            let round = fight.round;
            tell!(play, None, Result(Round), Accent, "Round {round}", round);
            continue;
        };
        fight.active = Some(id);
        begin(game, id, play)?;
        let fight = current(game)?;
        let first = band(game, id).iter().copied().find(|id| takes_turns(game, *id) && fight.is_turn_of(*id));
        current_mut(game)?.active = first;
        match first {
            Some(first) => return announce(game, first, play),
            None => finish(game, id, play)?,
        }
    }
    tell!(play, None, Bookkeeping, Warn, "Nobody is left standing. `end` ends the fight");
    Ok(())
}

fn announce<G: Fighting>(game: &G, id: Id, play: &mut Play<'_>) -> Done {
    if !play.is_logging() {
        return Ok(());
    }
    let hidden = game.roster().get(id)?.hidden;
    let shared = band(game, id).into_iter().filter(|other| *other != id && takes_turns(game, *other));
    // Sharing it with someone hidden would give them away.
    let shared = { shared }.any(|other| game.roster().get(other).is_ok_and(|other| other.hidden == hidden));
    let (who, shared) = (game.roster().who(id)?, if shared { ", shared" } else { "" });
    tell!(play, &who, Bookkeeping, Faint, "takes the turn{shared}", shared);
    Ok(())
}

pub(super) fn next<G: Fighting>(game: &mut G, play: &mut Play<'_>) -> Done {
    let Some(active) = current(game)?.active else {
        refuse!("Nobody is left standing. `end` ends the fight.");
    };
    finish(game, active, play)?;
    advance(game, play)
}

/// Someone whose turn is over gets a fresh one. Whoever had the turn keeps theirs for later in the
/// round, unless they have already acted.
pub(super) fn hand_to<G: Fighting>(
    game: &mut G,
    HandTurn { name: who }: &HandTurn,
    play: &mut Play<'_>,
) -> Done {
    order::check_fighting(game, who)?;
    let being = match game.status(game.roster().get(who.id)?) {
        Status::Up => String::new(),
        status => format!(", being {status}"),
    };
    rule!(play, takes_turns(game, who.id), "{who} takes no turn now{being}.");
    let fight = current(game)?;
    let had_it = fight.active.filter(|active| !band(game, *active).contains(&who.id));
    if let Some(active) =
        had_it.filter(|active| band(game, *active).iter().any(|id| fight.acted.contains(id)))
    {
        finish(game, active, play)?;
    }
    let fight = current_mut(game)?;
    fight.pause();
    if fight.done.contains(&who.id) {
        [&mut fight.done, &mut fight.begun, &mut fight.acted]
            .into_iter()
            .for_each(|ids| ids.retain(|id| *id != who.id));
    }
    fight.active = Some(who.id);
    begin(game, who.id, play)?;
    announce(game, who.id, play)
}

/// Lets in new arrivals, drops those who have gone, and moves the turn on if its holder has.
pub fn settle<G: Fighting>(game: &mut G, play: &mut Play<'_>) -> Done {
    let Some(fight) = game.fight() else { return Ok(()) };
    let (known, active) = (fight.known, fight.active);
    let is_here = |id: &Id| game.roster().get(*id).is_ok_and(|character| !character.benched);
    if known != game.roster().last_id()
        || !fight.vacancies.is_empty()
        || !fight.fighters().all(|id| is_here(&id))
    {
        let gone: Vec<Id> = fight.fighters().filter(|id| !is_here(id)).collect();
        let new: Vec<Who> = game.roster().iter().filter(|one| one.id > known).map(Character::who).collect();
        gone.into_iter().try_for_each(|id| order::drop_out(game, id, play))?;
        order::fill_vacancies(game, play)?;
        new.iter().try_for_each(|who| order::reinforce(game, who, None, play))?;
        current_mut(game)?.known = game.roster().last_id();
    }
    match active {
        None if !anyone_standing(game) => Ok(()),
        Some(active) if current(game)?.includes(active) && anyone_standing(game) => Ok(()),
        _ => resume_or_advance(game, play),
    }
}

/// The same, which there is no need of while nobody has changed and someone has the turn.
#[inline]
pub fn settle_after<G: Fighting>(game: &mut G, changed: Changed, play: &mut Play<'_>) -> Done {
    let has_an_actor = |fight: &Fight| fight.active.is_some_and(|id| fight.includes(id));
    if changed.is_anyone() || !game.fight().is_some_and(has_an_actor) { settle(game, play) } else { Ok(()) }
}

/// When one of a band goes, the rest keep the turn that they are in.
fn resume_or_advance<G: Fighting>(game: &mut G, play: &mut Play<'_>) -> Done {
    let fight = current(game)?;
    let sharing = fight.fighters().find(|id| fight.is_turn_of(*id) && takes_turns(game, *id));
    current_mut(game)?.active = sharing;
    if sharing.is_some() { Ok(()) } else { advance(game, play) }
}
