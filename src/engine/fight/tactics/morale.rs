//! Morale, our house rule for foes whom the program plays. A foe checks when half its side is out, and again
//! when it is badly hurt. One that fails runs for a turn, and is then gone.

use smallvec::SmallVec;

use super::knowledge::{place, sees};
use super::{FightTactics, fighters, playing, standing, temperament};
use crate::dice::Dice;
use crate::engine::fight::{Condition, Side, Status, Until, current, current_mut, impose, order};
use crate::engine::{Character, Done, Id, Name, Outcome, Play, Tone, Who, tell};

pub const FLEEING: &str = "Fleeing";
pub const HOLDS: Outcome = Outcome::new("holds", Tone::Plain);

pub fn roll_nerve(who: &Who, nerve: i32, play: &mut Play<'_>) -> Done<bool> {
    let thrown = play.secretly(|play| play.roll(who, "morale", &Dice::of(2, 6)))?;
    play.secretly(|play| {
        tell!(play, who, Roll, Faint, "checks morale: {thrown}, to hold on {nerve} or less", thrown, nerve)
    });
    play.chance(HOLDS, thrown.total() <= nerve);
    Ok(thrown.total() <= nerve)
}

fn causes<G: FightTactics>(game: &G, one: &Character<G::Sheet>) -> Done<u32> {
    let (fight, side, hp) = (current(game)?, game.side(one), game.hp(one));
    let gone = fight.knowledge.broken.keys().filter(|id| !fight.includes(**id));
    let gone = gone.filter_map(|id| game.roster().get(*id).ok());
    let band = fighters(game).chain(gone).filter(|other| game.side(other) == side).count();
    let holding = standing(game).filter(|other| game.side(other) == side && !other.has(FLEEING)).count();
    let is_hurt = f64::from(hp.now) <= f64::from(hp.most) * temperament(game, one).leanings().hurt;
    Ok(u32::from(holding * 2 <= band) + u32::from(is_hurt))
}

pub(super) fn take_heart<G: FightTactics>(game: &mut G, play: &mut Play<'_>) -> Done {
    let foes = playing(game)
        .filter(|one| one.npc && game.side(one) != Side::Party && game.status(one) == Status::Up);
    for id in foes.map(|one| one.id).collect::<SmallVec<[Id; 8]>>() {
        let one = game.roster().get(id)?;
        let who = one.who();
        let (causes, checked) = (causes(game, one)?, current(game)?.knowledge.checked.get(&who.id).copied());
        let nerve = temperament(game, one).leanings().nerve;
        if let Some(nerve) = nerve.filter(|_| !one.has(FLEEING) && causes > checked.unwrap_or(0)) {
            current_mut(game)?.knowledge.checked.insert(who.id, causes);
            if !game.keeps_nerve(&who, nerve, play)? {
                tell!(play, &who, Result, Good, "breaks and runs");
                play.quietly(|play| {
                    impose(game, &who, Condition { name: Name::ours(FLEEING), until: Until::Cleared }, play)
                })?;
            }
        }
        run_on(game, &who, play)?;
    }
    Ok(())
}

fn run_on<G: FightTactics>(game: &mut G, who: &Who, play: &mut Play<'_>) -> Done {
    let (one, round) = (game.roster().get(who.id)?, current(game)?.round());
    if !one.has(FLEEING) {
        return Ok(());
    }
    let is_watched = standing(game).any(|other| game.side(other) != game.side(one) && sees(game, other, one));
    let is_away = place(game, who.id).is_none() || !is_watched;
    let can_run = game.can_go_on(one);
    let since = *current_mut(game)?.knowledge.broken.entry(who.id).or_insert(round);
    if can_run && (is_away || since < round) {
        tell!(play, who, Result, Good, "has fled");
        order::drop_out(game, who.id, play)?;
        let one = game.roster_mut().get_mut(who.id)?;
        one.conditions.retain(|held| !held.name.is(FLEEING));
        one.benched = true;
        game.settle(play)?;
    }
    Ok(())
}
